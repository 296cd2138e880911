#include "planner/counting/counting.h"

#define NO_HORIZON 1e18

/* How long counts that are in order are improved, where they need not be the cheapest. That is less
 * if there is walking to come, which they know nothing of. */
static const struct {
    double gap; /* the most that they may cost, as a share of the bound */
    uint32_t effort, effort_before_routing;
} PATIENCE[] = {
    {1.01, 0, 0}, {1.08, 8000, 8000}, {1.15, 1000000, 24000}, {INFINITY, 1000000, 400000}};

enum { EFFORT_OF_TRIAL = 4000, EFFORT_WITHOUT_ORDER = 1000000 };

/* A first tour with a ban is improved only if it is this near to the best. */
#define PROMISING_TOUR 1.1

/* As shares of the bound. */
#define TRUSTED_PLAN 1.1
#define TRUSTED_WORK 1.5
enum { FEW_COLUMNS = 32 };

enum {
    BYTES_OF_TRANSLATION = 256, /* these two are for each operator and each field */
    BYTES_OF_PROGRAM = 384,
    BYTES_OF_ROW = 512,  /* beside its cells and its sum */
    BYTES_OF_STEP = 192, /* of the longest order, with its copies */
    BYTES_OF_BRANCH = 160
};

static uint64_t size_of_task(const Counting *counting) {
    const Task *task = counting->evaluator->task;
    return (uint64_t)task->operators.count + task->fields.count;
}

uint64_t deem_counting_bytes(const Counting *counting) {
    const Simplex *lp = &counting->tree.lp;
    return counting->earlier_bytes + BYTES_OF_BRANCH * (uint64_t)counting->tree.branches.room +
           lp->rows.count * (BYTES_OF_ROW + 9 * (uint64_t)lp->width) + 16 * lp->coefficient_count +
           BYTES_OF_STEP * (uint64_t)counting->tree.ordering.order.ops.room;
}

static bool is_routed(const Counting *counting) {
    return counting->pass < PASS_WHOLE;
}

static bool is_worth_making(const Counting *counting) {
    const bool has_none = isinf(counting->best->cost), *has_kind = counting->modes.has_kind;
    const bool has_modes = has_kind[GUARDED_MODE] || has_kind[FREE_MODE];
    if (isinf(counting->bound)) return counting->pass == PASS_ENDLESS && !counting->excess_length;
    switch (counting->pass) {
    case PASS_WITHOUT_MODES: return has_modes;
    case PASS_WITHOUT_FREE_MODES: return has_kind[GUARDED_MODE] && !counting->has_routed;
    case PASS_WHOLE: return has_none || counting->wants_proof;
    default: return false;
    }
}

static void translate(Counting *counting) {
    static const ModeKind IGNORED[] = {GUARDED_MODE, FREE_MODE, MODE_KINDS, MODE_KINDS};
    const bool is_endless = counting->pass == PASS_ENDLESS;
    if (!counting->numbers.task || (is_endless && is_worth_making(counting))) {
        const double horizon = is_endless ? NO_HORIZON : horizon_for(counting->max_steps);
        counting->numbers =
            deem_numbers_make(counting->reach, counting->start, horizon, counting->arena);
        counting->modes = deem_modes_find(&counting->numbers);
        counting->effort += 4 * (uint64_t)counting->evaluator->task->operators.count;
        counting->excess_cost = INFINITY;
    }
    if (is_worth_making(counting)) {
        counting->numeric = deem_numeric_task_make(
            &counting->numbers, &counting->modes,
            is_endless ? counting->ignored : IGNORED[counting->pass], counting->evaluator);
        counting->effort += counting->numeric.effort;
        counting->earlier_bytes += BYTES_OF_TRANSLATION * size_of_task(counting);
        counting->ignored = IGNORED[counting->pass];
        if (counting->numeric.actions) counting->stage = TO_PROGRAM;
    }
    counting->pass += counting->stage == TO_TRANSLATE;
}

static void make_program(Counting *counting) {
    Arena *arena = counting->arena, *scratch = counting->scratch;
    arena_reset(scratch);
    counting->earlier_bytes =
        deem_counting_bytes(counting) + BYTES_OF_PROGRAM * size_of_task(counting);
    counting->program = deem_program_make(&counting->numeric, arena, scratch);
    const Ordering ordering = {&counting->program, counting->start, counting->pass != PASS_WHOLE,
                               arena, scratch};
    counting->tree =
        (Tree){&counting->program, ordering, counting->max_steps, counting->max_branches};
    deem_tree_begin(&counting->tree);
    counting->effort += tree_effort(&counting->tree);
    counting->is_banned = ARENA_NEW(arena, uint8_t, counting->evaluator->task->operators.count);
    counting->router = (Router){&counting->program, counting->start, counting->max_steps, arena,
                                counting->is_banned};
    counting->route.cost = INFINITY;
    counting->visits.count = counting->trials = 0;
    counting->solving_since = counting->effort;
    counting->stage = TO_SOLVE;
}

static void offer(Counting *counting, const Sequence *plan) {
    if (!is_cheaper(plan->cost, counting->best->cost)) return;
    sequence_copy(counting->arena, counting->best, plan);
    counting->got_further_at = counting->effort;
}

static void end_pass(Counting *counting) {
    counting->pass++;
    counting->stage = TO_TRANSLATE;
}

static void note_bound(Counting *counting) {
    const Tree *tree = &counting->tree;
    const double bound = deem_tree_bound(tree);
    if (tree->excess_length) counting->excess_length = tree->excess_length;
    if (counting->pass == PASS_ENDLESS) {
        counting->is_impossible = isinf(bound) && !tree->excess_length;
        if (counting->is_impossible) deem_shortages_find(counting);
    } else if (bound > counting->bound) {
        counting->bound = bound;
        counting->got_further_at = counting->effort;
        counting->excess_cost = tree->excess_cost;
    }
}

static bool has_done_enough(const Counting *counting) {
    const Tree *tree = &counting->tree;
    const uint64_t spent = counting->effort - counting->solving_since;
    if (counting->trials) return spent > counting->trial_effort * (isinf(tree->best.cost) ? 2 : 1);
    if (counting->pass == PASS_ENDLESS && tree->excess_length) return true;
    if (isinf(tree->best.cost)) return counting->pass != PASS_WHOLE && spent > EFFORT_WITHOUT_ORDER;
    if (counting->wants_proof && counting->pass == PASS_WHOLE) return false;
    const double bound = deem_tree_bound(tree);
    size_t at = 0;
    while (at + 1 < COUNT_OF(PATIENCE) && tree->ceiling > bound * PATIENCE[at].gap) at++;
    return spent > (is_routed(counting) ? PATIENCE[at].effort_before_routing : PATIENCE[at].effort);
}

static void solve(Counting *counting) {
    Tree *tree = &counting->tree;
    const uint64_t before = tree_effort(tree), branches = tree->branches.count;
    if (counting->pass == PASS_WHOLE) tree->ceiling = MIN(tree->ceiling, counting->best->cost);
    const TreeNews news = deem_tree_advance(tree);
    counting->effort += 1 + tree_effort(tree) - before;
    counting->branches += tree->branches.count - branches;
    if (news == TREE_HAS_IMPROVED && counting->pass == PASS_WHOLE) offer(counting, &tree->best);
    if (!counting->trials) note_bound(counting);
    if (news != TREE_HAS_ENDED && !has_done_enough(counting)) return;
    if (!counting->trials)
        counting->trial_effort = EFFORT_OF_TRIAL + (counting->effort - counting->solving_since) / 8;
    if (!is_routed(counting)) {
        end_pass(counting);
    } else if (isinf(tree->best.cost)) {
        counting->stage = TO_BAN;
    } else {
        const uint64_t routed = counting->router.effort;
        deem_router_begin(&counting->router, &tree->best, counting->route.cost * PROMISING_TOUR);
        counting->effort += counting->router.effort - routed;
        counting->stage = TO_ROUTE;
    }
}

static void route(Counting *counting) {
    Router *router = &counting->router;
    const uint64_t before = router->effort;
    if (!deem_router_advance(router)) counting->stage = TO_BAN;
    counting->effort += 1 + router->effort - before;
    if (router->excess_length) counting->excess_length = router->excess_length;
    if (!counting->has_routed) counting->got_further_at = counting->effort;
    counting->has_routed |= !isinf(router->best.cost);
    offer(counting, &router->best);
}

static void ban(Counting *counting) {
    deem_bans_judge(counting);
    const double ceiling = deem_bans_try_next(counting);
    if (ceiling < 0) {
        end_pass(counting);
        return;
    }
    deem_tree_restart(&counting->tree, counting->is_banned, ceiling);
    counting->solving_since = counting->effort += 8 + counting->program.columns.count / 2;
    counting->stage = TO_SOLVE;
}

bool deem_counting_is_trusted(const Counting *counting) {
    const bool makes_trips =
        counting->was_careful && counting->program.columns.count <= FEW_COLUMNS;
    if (counting->has_routed && !counting->modes.has_kind[GUARDED_MODE] && !makes_trips)
        return counting->route_work <= TRUSTED_WORK * counting->bound;
    return counting->best->cost <= TRUSTED_PLAN * counting->bound && !isinf(counting->best->cost);
}

bool deem_counting_advance(Counting *counting) {
    switch (counting->stage) {
    case TO_TRANSLATE: translate(counting); break;
    case TO_PROGRAM: make_program(counting); break;
    case TO_SOLVE: solve(counting); break;
    case TO_ROUTE: route(counting); break;
    case TO_BAN: ban(counting); break;
    }
    return counting->pass < PASS_COUNT;
}
