/* Whether the nearest targets are enough to plan with. */
#include "planner/counting/counting.h"
#include "planner/ground/window.h"
#include "planner/search/search.h"

/* What a window may spend on finding a first plan, before a wider one is tried. */
enum { EFFORT_OF_WINDOW = 60000, EFFORT_AN_ARGUMENT = 32 };

static uint32_t count_entities(Planner *planner, Indexes path) {
    const Task *task = &planner->progress.kept->task;
    Map entities = {0};
    EACH (const uint32_t, op, path) {
        const Clause *clause = task->operators.items[*op].clause;
        const Option *action = task->type->abilities.items[clause->ability].option;
        for (uint32_t i = 0; i < action->parameters.count; i++) {
            if (action->parameters.items[i].type == DEEM_ENTITY)
                deem_map_put(&planner->arena, &entities, clause->arguments[i].u, 0);
        }
    }
    return entities.count;
}

uint32_t deem_try_window(Planner *planner) {
    const Progress *progress = &planner->progress;
    const Task *task = &progress->kept->task;
    const PlanResult *result = &planner->result;
    const Sequence *best = &progress->portfolio.best;
    const bool is_good = planner->request.settings.quality == DEEM_QUALITY_GOOD;
    const uint64_t until =
        progress->effort + EFFORT_OF_WINDOW + EFFORT_AN_ARGUMENT * task->left_out;
    const double enough = is_good ? INFINITY : task->far_cost;
    while (result->outcome == DEEM_PLAN_SEARCHING && progress->effort < until &&
           !(best->cost < enough) && progress->portfolio.bound < enough)
        deem_portfolio_advance(planner, until);
    const bool is_found = result->outcome == DEEM_PLAN_FOUND;
    if (task->too_big != NO_INDEX) return task->window;
    /* A long route takes too long to wait for, so the work that it is being made of has to do. */
    const Counting *counting = progress->portfolio.counting;
    if (is_good && result->outcome == DEEM_PLAN_SEARCHING && isinf(best->cost) && counting &&
        counting_is_close(counting))
        best = &counting->tree.best;
    const double cost = is_found ? result->cost : best->cost;
    const Indexes path = is_found ? progress->path : (Indexes){best->ops.items, best->ops.count};
    if (cost < INFINITY &&
        (cost <= task->far_cost || (is_good && count_entities(planner, path) <= task->window / 2)))
        return task->window;
    const bool is_too_hard = result->outcome != DEEM_PLAN_IMPOSSIBLE && isinf(cost) &&
                             progress->portfolio.bound < enough && !is_good;
    return is_too_hard ? 0 : task->window * WINDOW_GROWTH;
}
