/* Shares the work among the ways to plan, and decides when a plan will do.
 *
 * The search has the first turn, so a small problem never pays for more. Then it takes turns with
 * counting, if the task has numbers, and with the greedy search and annealing, if a good plan is
 * enough. A short greedy search also stands in where counting has a bound and no plan. Each round
 * is twice as long as the last. Turns end by counted work alone, however that is sliced. */
#include "planner/counting/counting.h"
#include "planner/search/annealing.h"
#include "planner/search/greedy.h"
#include "planner/search/search.h"

enum {
    FIRST_TURN = 4096,
    FIRST_TURN_AN_OPERATOR = 8,
    /* How much longer than the search's the other turns are. */
    SHARE_FOR_GOOD = 16,
    FIRST_SHARE_OF_COUNTING = 16,
    /* The search's last turn, once the others have done what they can. */
    LAST_SHARE = 4,
    LAST_TURN_IN_SMALL_SPACE = 250000,
    BITS_OF_SMALL_SPACE = 22,
    LONGEST_AGENDA = 2048, /* in steps, as each is carried out in one piece of work */
    /* What counting may spend for each of `max_nodes`: in all, and without getting any further. */
    EFFORT_OF_COUNTING = 400,
    EFFORT_OF_STALLING = 16,
    /* The greedy search has this much fewer nodes where its plan must meet the bound. */
    SHARE_OF_MEETING = 64
};

static bool wants_good(const Planner *planner) {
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
    portfolio->is_over[BY_GREEDY] = portfolio->is_over[BY_ANNEALING] = !wants_good(planner);
    portfolio->is_over[BY_COUNTING] =
        !wants_good(planner) &&
        (settings->heuristic != HEURISTIC_AUTO || settings->direction == DEEM_DIRECTION_BACKWARD);
    portfolio->turn = FIRST_TURN + FIRST_TURN_AN_OPERATOR * (uint64_t)task->operators.count;
    portfolio->turn_ends_at = planner->progress.effort + portfolio->turn;
    deem_strategy_begin(planner);
}

/* A plan has a state for each step and one more. */
static uint32_t most_steps(const PlannerSettings *settings) {
    return MIN(settings->max_steps, MAX(settings->max_nodes, 1) - 1);
}

static bool has_plan(const Portfolio *portfolio) {
    return portfolio->best.cost < INFINITY;
}

static bool is_best_proved(const Portfolio *portfolio) {
    return has_plan(portfolio) && !is_cheaper(portfolio->bound, portfolio->best.cost);
}

static bool is_any_plan_too_long(const Portfolio *portfolio) {
    return portfolio->counting && isinf(portfolio->counting->bound);
}

static void finish_with_best(Planner *planner) {
    const Sequence *best = &planner->progress.portfolio.best;
    planner->result.direction = DEEM_DIRECTION_FORWARD;
    deem_finish_with_plan(planner, (Indexes){best->ops.items, best->ops.count}, best->costs.items,
                          false);
}

static void finish_at_limit(Planner *planner) {
    Progress *progress = &planner->progress;
    if (is_any_plan_too_long(&progress->portfolio) && progress->limit != LIMIT_STEPS) {
        progress->limit = LIMIT_ANY_STEPS;
        progress->length = progress->portfolio.counting->excess_length;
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
        planner->progress.limit == LIMIT_STEPS && !wants_good(planner);
}

static void count(Planner *planner) {
    Progress *progress = &planner->progress;
    Portfolio *portfolio = &progress->portfolio;
    const PlannerSettings *settings = &planner->request.settings;
    Counting *counting = portfolio->counting;
    if (!counting) {
        counting = portfolio->counting = ARENA_RAW(&planner->arena, Counting, 1);
        *counting = (Counting){.evaluator = &planner->evaluator,
                               .reach = progress->reach,
                               .start = progress->start,
                               .arena = &planner->arena,
                               .scratch = &planner->scratch,
                               .max_steps = most_steps(settings),
                               .max_branches = settings->max_nodes,
                               .wants_proof = !wants_good(planner),
                               .best = &portfolio->best};
    }
    const uint64_t before = counting->effort, nodes = (uint64_t)settings->max_nodes + 16384;
    portfolio->is_over[BY_COUNTING] =
        !deem_counting_advance(counting) || counting->effort > EFFORT_OF_COUNTING * nodes ||
        counting->effort > 3 * counting->got_further_at + EFFORT_OF_STALLING * nodes;
    progress->effort += counting->effort - before;
    deem_raise_bound(planner, MIN(counting->bound, counting->excess_cost));
    if (portfolio->is_over[BY_COUNTING] && !has_plan(portfolio) && !portfolio->greedy)
        portfolio->is_over[BY_GREEDY] = false;
    if (counting->is_impossible) finish_without_plan(planner, LIMIT_NONE);
}

static void go_greedily(Planner *planner) {
    Progress *progress = &planner->progress;
    Portfolio *portfolio = &progress->portfolio;
    Greedy *greedy = portfolio->greedy;
    if (!greedy) {
        deem_allot_memory(planner, &planner->greedy);
        greedy = portfolio->greedy = ARENA_RAW(&planner->arena, Greedy, 1);
        *greedy = (Greedy){.evaluator = &planner->evaluator,
                           .reach = progress->reach,
                           .start = progress->start,
                           .arena = &planner->arena,
                           .space = &planner->greedy,
                           .max_steps = most_steps(&planner->request.settings),
                           .max_nodes = planner->request.settings.max_nodes /
                                        (wants_good(planner) ? 1 : SHARE_OF_MEETING),
                           .best = &portfolio->best};
    }
    const uint64_t before = greedy->effort;
    portfolio->is_over[BY_GREEDY] = !deem_greedy_advance(greedy);
    progress->effort += greedy->effort - before;
    greedy->most_nodes = MAX(greedy->most_nodes, greedy->nodes.count);
}

/* It works on the numeric task that the greedy search has made. */
static void anneal(Planner *planner) {
    Progress *progress = &planner->progress;
    Portfolio *portfolio = &progress->portfolio;
    Annealing *annealing = portfolio->annealing;
    if (!annealing) {
        annealing = portfolio->annealing = ARENA_RAW(&planner->arena, Annealing, 1);
        const PlannerSettings *settings = &planner->request.settings;
        *annealing =
            (Annealing){.runner = {&portfolio->greedy->numeric, progress->start,
                                   MIN(most_steps(settings), LONGEST_AGENDA), &planner->arena},
                        .best = &portfolio->best,
                        .max_nodes = MAX(settings->max_nodes, 1)};
    }
    const uint64_t before = annealing->runner.effort;
    portfolio->is_over[BY_ANNEALING] = !deem_annealing_advance(annealing);
    progress->effort += annealing->runner.effort - before;
}

/* True if the search could go through every state, and so prove that there is no plan at all. */
static bool has_few_amounts(const Planner *planner) {
    const Task *task = &planner->progress.kept->task;
    for (uint32_t i = 0; i < task->fields.count; i++) {
        const Field *field = &task->fields.items[i];
        const Span span = planner->progress.reach->spans[i];
        if (is_number(task, field) && held_code(field, span.high) - held_code(field, span.low) >
                                          planner->request.settings.max_nodes)
            return false;
    }
    return true;
}

/* Ends the methods that are unlikely to add to what is known. */
static void retire_methods(Planner *planner) {
    Portfolio *portfolio = &planner->progress.portfolio;
    const Counting *counting = portfolio->counting;
    bool *is_over = portfolio->is_over;
    if (!counting && !has_numbers(&planner->progress.kept->task))
        is_over[BY_COUNTING] = is_over[BY_ANNEALING] = true;
    if (counting && is_over[BY_COUNTING] &&
        (deem_counting_is_trusted(counting) || is_any_plan_too_long(portfolio)))
        is_over[BY_GREEDY] = is_over[BY_ANNEALING] = true;
    is_over[BY_ANNEALING] |= is_over[BY_GREEDY] && !portfolio->greedy;
    if (portfolio->annealing && portfolio->greedy && is_over[BY_ANNEALING] && has_plan(portfolio) &&
        !portfolio->greedy->round)
        is_over[BY_GREEDY] = true;
    if (portfolio->greedy && is_over[BY_GREEDY] && has_plan(portfolio))
        is_over[BY_COUNTING] |= counting && counting->pass >= PASS_WHOLE;
    is_over[BY_SEARCH] |= portfolio->is_last_turn;
}

/* Among many numbers it is very unlikely to better a good plan. */
static bool is_search_outdone(const Planner *planner) {
    const Portfolio *portfolio = &planner->progress.portfolio;
    return wants_good(planner) && has_plan(portfolio) && portfolio->counting &&
           (!portfolio->greedy || planner->progress.kept->task.words > 1);
}

/* What the search gets when only it is left. It goes on to the end if nothing else will do. */
static uint64_t length_of_last_turn(Planner *planner) {
    Portfolio *portfolio = &planner->progress.portfolio;
    portfolio->is_last_turn = is_any_plan_too_long(portfolio)
                                  ? !has_few_amounts(planner)
                                  : wants_good(planner) && has_plan(portfolio);
    if (!portfolio->is_last_turn) return UINT64_MAX / 2;
    if (planner->progress.kept->task.bits <= BITS_OF_SMALL_SPACE && has_plan(portfolio) &&
        portfolio->best.cost > 1.05 * portfolio->bound)
        return LAST_TURN_IN_SMALL_SPACE;
    return is_search_outdone(planner) ? 0 : LAST_SHARE * portfolio->turn;
}

static uint64_t length_of_turn(Planner *planner) {
    const Portfolio *portfolio = &planner->progress.portfolio;
    const bool *is_over = portfolio->is_over;
    switch (portfolio->method) {
    case BY_SEARCH:
        if (is_over[BY_COUNTING] && is_over[BY_GREEDY] && is_over[BY_ANNEALING])
            return length_of_last_turn(planner);
        return is_search_outdone(planner) ? 0 : portfolio->turn;
    case BY_COUNTING:
        if (!portfolio->counting) return portfolio->turn * FIRST_SHARE_OF_COUNTING;
        return portfolio->turn * (wants_good(planner) ? SHARE_FOR_GOOD / 4 : 1);
    default: return portfolio->turn * SHARE_FOR_GOOD;
    }
}

/* Whether a plan that is not known to be the cheapest ends the request. */
static bool will_do(const Planner *planner, bool is_all_over) {
    const Portfolio *portfolio = &planner->progress.portfolio;
    if (wants_good(planner)) return has_plan(portfolio) && is_all_over;
    return portfolio->best.cost <= portfolio->bound * planner->request.settings.weight;
}

static void end_turn(Planner *planner) {
    Progress *progress = &planner->progress;
    Portfolio *portfolio = &progress->portfolio;
    const bool *is_over = portfolio->is_over;
    if (portfolio->method == BY_SEARCH) deem_raise_bound(planner, deem_forward_bound(planner));
    retire_methods(planner);
    const bool is_all_over =
        is_over[BY_SEARCH] && is_over[BY_COUNTING] && is_over[BY_GREEDY] && is_over[BY_ANNEALING];
    if (is_best_proved(portfolio) || will_do(planner, is_all_over)) {
        finish_with_best(planner);
        return;
    }
    if (is_all_over) {
        finish_at_limit(planner);
        return;
    }
    const bool keeps_turn =
        wants_good(planner) && !is_over[BY_COUNTING] && portfolio->counting &&
        (counting_is_close(portfolio->counting) || deem_counting_is_trusted(portfolio->counting));
    do {
        portfolio->method = (portfolio->method + 1) % PLANNING_METHODS;
        if (portfolio->method == BY_SEARCH) portfolio->turn = MIN(2 * portfolio->turn, 1u << 30);
    } while (is_over[portfolio->method] || (keeps_turn && portfolio->method != BY_COUNTING));
    if (portfolio->method != BY_SEARCH && deem_is_proved_impossible(planner)) return;
    portfolio->turn_ends_at = progress->effort + length_of_turn(planner);
}

static void add_up_expansions(Planner *planner) {
    const Portfolio *portfolio = &planner->progress.portfolio;
    if (portfolio->counting) planner->result.expanded += portfolio->counting->branches + 1;
    if (portfolio->greedy) planner->result.expanded += portfolio->greedy->expanded;
}

void deem_portfolio_give_up(Planner *planner) {
    if (will_do(planner, true)) {
        finish_with_best(planner);
    } else if (!deem_is_proved_impossible(planner) || planner->progress.kept->task.left_out) {
        if (isinf(planner->result.bound)) planner->result.bound = 0;
        finish_without_plan(planner, LIMIT_MEMORY);
    }
    add_up_expansions(planner);
}

void deem_portfolio_advance(Planner *planner, uint64_t until_effort) {
    Portfolio *portfolio = &planner->progress.portfolio;
    const bool has_time =
        planner->progress.effort < portfolio->turn_ends_at || is_half_way(&planner->progress);
    if (has_time && portfolio->method == BY_SEARCH) search(planner, until_effort);
    if (has_time && portfolio->method == BY_COUNTING) count(planner);
    if (has_time && portfolio->method == BY_GREEDY) go_greedily(planner);
    if (has_time && portfolio->method == BY_ANNEALING) anneal(planner);
    if (planner->result.outcome == DEEM_PLAN_SEARCHING && !is_half_way(&planner->progress) &&
        (portfolio->is_over[portfolio->method] ||
         planner->progress.effort >= portfolio->turn_ends_at || is_best_proved(portfolio)))
        end_turn(planner);
    if (planner->result.outcome != DEEM_PLAN_SEARCHING) add_up_expansions(planner);
}
