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

static bool wants_good(const Planner *planner) {
    return planner->request.settings.quality == DEEM_QUALITY_GOOD;
}

void deem_begin_window_trial(Planner *planner) {
    Progress *progress = &planner->progress;
    progress->stage = STAGE_TRIAL;
    progress->trial_ends_at =
        progress->effort + EFFORT_OF_WINDOW + EFFORT_AN_ARGUMENT * progress->kept->task.left_out;
    deem_judge_window(planner);
}

static const Sequence *best_in_sight(const Planner *planner) {
    const Portfolio *portfolio = &planner->progress.portfolio;
    /* A long route takes too long to wait for, so the work that it is being made of has to do. */
    const bool is_routing = wants_good(planner) && planner->result.outcome == DEEM_PLAN_SEARCHING &&
                            isinf(portfolio->best.cost) && portfolio->counting &&
                            counting_is_close(portfolio->counting);
    return is_routing ? &portfolio->counting->tree.best : &portfolio->best;
}

static void widen(Planner *planner, uint32_t window) {
    planner->progress.stage = STAGE_WIDENING;
    planner->progress.next_window = window;
    planner->result = (PlanResult){DEEM_PLAN_SEARCHING, DEEM_DIRECTION_FORWARD};
}

void deem_judge_window(Planner *planner) {
    Progress *progress = &planner->progress;
    const Task *task = &progress->kept->task;
    const PlanResult *result = &planner->result;
    const bool is_good = wants_good(planner), is_over = result->outcome != DEEM_PLAN_SEARCHING;
    const double enough = is_good ? INFINITY : task->far_cost;
    if (is_half_way(progress) && !is_over) return;
    if (!is_over && progress->effort < progress->trial_ends_at &&
        !(progress->portfolio.best.cost < enough) && progress->portfolio.bound < enough)
        return;
    const Sequence *best = best_in_sight(planner);
    const bool is_found = result->outcome == DEEM_PLAN_FOUND;
    const double cost = is_found ? result->cost : best->cost;
    const Indexes path = is_found ? progress->path : (Indexes){best->ops.items, best->ops.count};
    const bool will_do =
        cost < INFINITY &&
        (cost <= task->far_cost || (is_good && count_entities(planner, path) <= task->window / 2));
    const bool is_too_hard = result->outcome != DEEM_PLAN_IMPOSSIBLE && isinf(cost) &&
                             progress->portfolio.bound < enough && !is_good;
    if (will_do || (is_over && progress->limit == LIMIT_MEMORY)) {
        progress->stage = STAGE_SEARCH;
    } else if (!is_too_hard) {
        widen(planner, task->window * WINDOW_GROWTH);
    } else if (planner->request.reads_in_steps) {
        /* More targets would make it no easier, and can still be had if the search calls for them.
         */
        progress->trial_ends_at = UINT64_MAX;
    } else {
        widen(planner, 0);
    }
}
