/* Shares the work among the three ways to plan, and decides when a plan will do.
 *
 * The search has the first turn, so a small problem never pays for more. Then it takes turns with
 * counting, if the task has numbers, and with the greedy search, if a good plan is enough. Each
 * round is twice as long as the last. Turns end by counted work alone, however it is sliced. */
#include "planner/counting/counting.h"
#include "planner/search/greedy.h"
#include "planner/search/search.h"

enum {
    FIRST_TURN = 4096,
    FIRST_TURN_AN_OPERATOR = 8,
    /* How much longer than the search's the other turns are. */
    SHARE_FOR_GOOD = 16,
    FIRST_SHARE_OF_COUNTING = 16,
    EFFORT_OF_COUNTING = 400 /* in all, for each of `max_nodes` */
};

static bool is_good_enough(const Planner *planner) {
    return planner->request.settings.quality == DEEM_QUALITY_GOOD;
}

static bool has_numbers(const Task *task) {
    EACH (const Field, field, task->fields) {
        if (is_number(task, field)) return true;
    }
    return false;
}

void deem_portfolio_begin(Planner *planner) {
    const PlannerSettings *settings = &planner->request.settings;
    const Task *task = &planner->progress.kept->task;
    Portfolio *portfolio = &planner->progress.portfolio;
    portfolio->best.cost = INFINITY;
    portfolio->is_over[BY_GREEDY] = !is_good_enough(planner);
    portfolio->is_over[BY_COUNTING] =
        !is_good_enough(planner) &&
        (settings->heuristic != HEURISTIC_AUTO || settings->direction == DEEM_DIRECTION_BACKWARD);
    portfolio->turn = FIRST_TURN + FIRST_TURN_AN_OPERATOR * (uint64_t)task->operators.count;
    portfolio->turn_ends_at = planner->progress.effort + portfolio->turn;
    deem_strategy_begin(planner);
}

/* A plan has a state for each step and one more. */
static uint32_t most_steps(const PlannerSettings *settings) {
    return MIN(settings->max_steps, MAX(settings->max_nodes, 1) - 1);
}

static void finish_with_best(Planner *planner) {
    const Sequence *best = &planner->progress.portfolio.best;
    planner->result.direction = DEEM_DIRECTION_FORWARD;
    deem_finish_with_plan(planner, (Indexes){best->ops.items, best->ops.count}, best->costs.items,
                          false);
}

static bool is_best_proved(const Portfolio *portfolio) {
    return portfolio->best.cost < INFINITY && !is_cheaper(portfolio->bound, portfolio->best.cost);
}

static void finish_at_limit(Planner *planner) {
    Progress *progress = &planner->progress;
    const Counting *counting = progress->portfolio.counting;
    const bool is_too_long = counting && isinf(counting->bound);
    const bool has_room = planner->request.settings.max_nodes > planner->request.settings.max_steps;
    if (is_too_long && has_room && progress->limit != LIMIT_STEPS) {
        progress->limit = LIMIT_ANY_STEPS;
        progress->length = (uint32_t)MIN(counting->steps_over, UINT32_MAX);
    }
    finish_without_plan(planner, progress->limit ? progress->limit : LIMIT_NODES);
}

static void search(Planner *planner, uint64_t until_effort) {
    Portfolio *portfolio = &planner->progress.portfolio;
    PlanResult *result = &planner->result;
    deem_strategy_advance(planner, MIN(until_effort, portfolio->turn_ends_at));
    /* A rough estimate may have led the search to a worse plan. */
    if (result->outcome == DEEM_PLAN_FOUND && is_cheaper(portfolio->best.cost, result->cost))
        finish_with_best(planner);
    if (result->outcome != DEEM_PLAN_LIMIT) return;
    result->outcome = DEEM_PLAN_SEARCHING;
    portfolio->is_over[BY_SEARCH] = true;
    /* The cheapest plan is known, and is too long. */
    portfolio->is_over[BY_COUNTING] |=
        planner->progress.limit == LIMIT_STEPS && !is_good_enough(planner);
}

static void count(Planner *planner) {
    Progress *progress = &planner->progress;
    Portfolio *portfolio = &progress->portfolio;
    const PlannerSettings *settings = &planner->request.settings;
    Counting *counting = portfolio->counting;
    if (!counting) {
        counting = portfolio->counting = ARENA_NEW(&planner->arena, Counting, 1);
        *counting = (Counting){&planner->evaluator, progress->reach,          progress->start,
                               &planner->arena,     &planner->scratch,        most_steps(settings),
                               settings->max_nodes, !is_good_enough(planner), &portfolio->best};
    }
    const uint64_t before = counting->effort;
    portfolio->is_over[BY_COUNTING] =
        !deem_counting_advance(counting) ||
        counting->effort > EFFORT_OF_COUNTING * ((uint64_t)settings->max_nodes + 1024);
    progress->effort += counting->effort - before;
    deem_raise_bound(planner, MIN(counting->bound, counting->too_long));
    if (counting->is_impossible) {
        finish_without_plan(planner, LIMIT_NONE);
    } else if (portfolio->is_over[BY_COUNTING] && isinf(counting->bound)) {
        /* A search that has little left to do can tell more: how long the plan is, or that none is.
         */
        portfolio->is_over[BY_GREEDY] = true;
        portfolio->is_last_round = true;
    }
}

static void go_greedily(Planner *planner) {
    Progress *progress = &planner->progress;
    Portfolio *portfolio = &progress->portfolio;
    const PlannerSettings *settings = &planner->request.settings;
    Greedy *greedy = portfolio->greedy;
    if (!greedy) {
        greedy = portfolio->greedy = ARENA_NEW(&planner->arena, Greedy, 1);
        *greedy = (Greedy){&planner->evaluator, progress->reach, progress->start, &planner->arena,
                           &planner->greedy,    settings,        &portfolio->best};
    }
    const uint64_t before = greedy->effort;
    portfolio->is_over[BY_GREEDY] = !deem_greedy_advance(greedy);
    progress->effort += greedy->effort - before;
    portfolio->is_last_round = portfolio->is_over[BY_GREEDY] && !isinf(portfolio->best.cost);
}

static uint64_t length_of_turn(const Planner *planner) {
    const Portfolio *portfolio = &planner->progress.portfolio;
    const bool is_alone = portfolio->is_over[BY_COUNTING] && portfolio->is_over[BY_GREEDY];
    switch (portfolio->method) {
    case BY_SEARCH:
        if (portfolio->is_last_round) return SHARE_FOR_GOOD * portfolio->turn / 4;
        return is_alone ? UINT64_MAX / 2 : portfolio->turn;
    case BY_COUNTING:
        return MAX(portfolio->turn * (is_good_enough(planner) ? SHARE_FOR_GOOD / 4 : 1),
                   portfolio->counting ? 0 : portfolio->turn * FIRST_SHARE_OF_COUNTING);
    default: return portfolio->turn * SHARE_FOR_GOOD;
    }
}

/* Whether a plan that is not known to be the cheapest ends the request. */
static bool will_do(const Planner *planner) {
    const Portfolio *portfolio = &planner->progress.portfolio;
    if (isinf(portfolio->best.cost)) return false;
    if (!is_good_enough(planner))
        return portfolio->best.cost <= portfolio->bound * planner->request.settings.weight;
    return portfolio->is_over[BY_COUNTING] && portfolio->is_over[BY_GREEDY] &&
           !portfolio->is_last_round;
}

static void end_turn(Planner *planner) {
    Progress *progress = &planner->progress;
    Portfolio *portfolio = &progress->portfolio;
    bool *is_over = portfolio->is_over;
    if (portfolio->method == BY_SEARCH) {
        deem_raise_bound(planner, deem_forward_bound(planner));
        is_over[BY_COUNTING] |= !portfolio->counting && !has_numbers(&progress->kept->task);
        is_over[BY_SEARCH] |= portfolio->is_last_round;
        portfolio->is_last_round = false;
    }
    is_over[BY_GREEDY] |= portfolio->counting && counting_is_trusted(portfolio->counting);
    is_over[BY_COUNTING] |=
        portfolio->is_last_round && portfolio->counting && portfolio->counting->pass >= PASS_WHOLE;
    if (is_over[BY_SEARCH]) portfolio->is_last_round = false;
    const bool is_all_over = is_over[BY_SEARCH] && is_over[BY_COUNTING] && is_over[BY_GREEDY];
    if (will_do(planner) || is_best_proved(portfolio)) {
        finish_with_best(planner);
        return;
    }
    if (is_all_over) {
        finish_at_limit(planner);
        return;
    }
    const bool keeps_turn = is_good_enough(planner) && !is_over[BY_COUNTING] &&
                            portfolio->counting && counting_is_close(portfolio->counting);
    do {
        portfolio->method = (portfolio->method + 1) % PLANNING_METHODS;
        if (portfolio->method == BY_SEARCH) portfolio->turn = MIN(2 * portfolio->turn, 1u << 30);
    } while (is_over[portfolio->method] || (keeps_turn && portfolio->method != BY_COUNTING));
    if (portfolio->method != BY_SEARCH && deem_is_proved_impossible(planner)) return;
    portfolio->turn_ends_at = progress->effort + length_of_turn(planner);
}

void deem_portfolio_advance(Planner *planner, uint64_t until_effort) {
    Portfolio *portfolio = &planner->progress.portfolio;
    switch (portfolio->method) {
    case BY_SEARCH: search(planner, until_effort); break;
    case BY_COUNTING: count(planner); break;
    default: go_greedily(planner); break;
    }
    if (planner->result.outcome == DEEM_PLAN_SEARCHING &&
        (portfolio->is_over[portfolio->method] ||
         planner->progress.effort >= portfolio->turn_ends_at || is_best_proved(portfolio)))
        end_turn(planner);
    if (planner->result.outcome == DEEM_PLAN_SEARCHING) return;
    if (portfolio->counting) planner->result.expanded += portfolio->counting->branches + 1;
    if (portfolio->greedy) planner->result.expanded += portfolio->greedy->expanded;
}
