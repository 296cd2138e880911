/* How a request ends: with a plan, with a bound, or by being dropped. */
#include "planner/search/search.h"

void deem_raise_bound(Planner *planner, double bound) {
    const Task *task = &planner->progress.kept->task;
    Portfolio *portfolio = &planner->progress.portfolio;
    if (!(bound > portfolio->bound && bound < INFINITY)) return;
    portfolio->bound = bound;
    planner->result.bound = task->left_out ? MIN(bound, task->far_cost) : bound;
}

void deem_finish_with_plan(Planner *planner, Indexes path, const float *costs, bool is_proved) {
    double cost = 0;
    for (uint32_t i = 0; i < path.count; i++) cost += costs[i];
    if (is_proved) deem_raise_bound(planner, cost);
    if (path.count > planner->request.settings.max_steps) {
        planner->progress.length = path.count;
        finish_without_plan(planner, LIMIT_STEPS);
        return;
    }
    PlanResult *result = &planner->result;
    PlannedStep *steps = ARENA_RAW(&planner->arena, PlannedStep, path.count);
    for (uint32_t i = 0; i < path.count; i++) {
        const Clause *clause = planner->progress.kept->task.operators.items[path.items[i]].clause;
        steps[i] = (PlannedStep){clause->ability, costs[i], clause->arguments};
    }
    planner->progress.path = path;
    result->outcome = DEEM_PLAN_FOUND;
    result->cost = cost;
    result->is_cheapest = !is_cheaper(result->bound, cost);
    if (result->is_cheapest) result->bound = cost;
    result->steps.items = steps;
    result->steps.count = path.count;
}

void deem_planner_visit_path(const Planner *planner, void (*visit)(void *context, uint32_t word),
                             void *context) {
    for (uint32_t i = 0; i < planner->result.steps.count; i++) {
        visit(context, planner->progress.path.items[i]);
        visit(context, float_value(planner->result.steps.items[i].cost).u);
    }
}

static void take_path(Planner *planner, void *context) {
    const Indexes *words = context;
    const uint32_t length = words->count / 2;
    uint32_t *path = ARENA_RAW(&planner->arena, uint32_t, length);
    float *costs = ARENA_RAW(&planner->arena, float, length);
    for (size_t i = 0; i < length; i++) {
        path[i] = words->items[2 * i];
        costs[i] = word_value(words->items[2 * i + 1]).f;
        if (path[i] >= planner->progress.kept->task.operators.count ||
            !(costs[i] >= 0 && costs[i] < INFINITY))
            return;
    }
    deem_finish_with_plan(planner, (Indexes){path, length}, costs, false);
}

deem_status deem_planner_take_path(Planner *planner, Indexes words) {
    if (!deem_planner_is_sealed(planner)) return DEEM_OK;
    return deem_planner_attempt(planner, take_path, &words);
}

deem_status deem_planner_attempt(Planner *planner, void (*work)(Planner *planner, void *context),
                                 void *context) {
    if (ARENA_FAILED(planner->escape)) {
        deem_planner_forget(planner);
        deem_planner_cancel(planner);
        return DEEM_ERROR_MEMORY;
    }
    work(planner, context);
    return DEEM_OK;
}

void deem_planner_cancel(Planner *planner) {
    planner->result = (PlanResult){DEEM_PLAN_IDLE};
    planner->facts.words.count = 0;
}

void deem_planner_forget(Planner *planner) {
    for (int i = 0; i < KEPT_TASKS; i++) planner->kept[i].is_kept = false;
}
