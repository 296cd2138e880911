/* Tries a route without each of its visits: a stockpile may save less work than the walk to it. */
#include "planner/counting/counting.h"

enum { MAX_TRIALS_OF_BANS = 12 };

static void list_visits(Counting *counting) {
    const Sequence *route = &counting->route;
    const uint8_t *is_switch = counting->router.is_switch;
    counting->visits.count = 0;
    counting->route_work = 0;
    double travel = 0;
    for (uint32_t i = 0; i < route->ops.count; i++) {
        if (is_switch[route->ops.items[i]]) {
            travel += route->costs.items[i];
            if (counting->visits.count)
                counting->visits.items[counting->visits.count - 1].travel += route->costs.items[i];
            continue;
        }
        if (!i || is_switch[route->ops.items[i - 1]]) {
            ARENA_PUSH(counting->arena, counting->visits, (Visit){i, i, travel});
            travel = 0;
        }
        counting->visits.items[counting->visits.count - 1].end++;
        counting->route_work += route->costs.items[i];
    }
}

static void lift_trial_bans(Counting *counting) {
    EACH (const uint32_t, op, counting->on_trial) counting->is_banned[*op] = false;
    counting->on_trial.count = 0;
}

void deem_bans_judge(Counting *counting) {
    const Sequence *found = &counting->router.best;
    if (!isinf(counting->tree.best.cost) && is_cheaper(found->cost, counting->route.cost)) {
        sequence_copy(counting->arena, &counting->route, found);
        counting->was_careful = counting->router.is_careful;
        list_visits(counting);
        counting->on_trial.count = 0;
    } else {
        lift_trial_bans(counting);
    }
}

static void ban(Counting *counting, uint32_t op) {
    if (counting->is_banned[op]) return;
    counting->is_banned[op] = true;
    ARENA_PUSH(counting->arena, counting->on_trial, op);
}

static bool is_tied_to_a_mode(Counting *counting, const Operator *op) {
    EACH (const FieldTest, test, op->tests) {
        if (counting->modes.kinds[test->field]) return true;
    }
    EACH (const Term, check, op->checks) {
        if (deem_mode_of_term(&counting->modes, *check)) return true;
    }
    return false;
}

/* Whether the rest of a column's members could do all its work, as a second well can. */
static bool is_covered(const Counting *counting, uint32_t column) {
    const Program *program = &counting->program;
    double spare = 0;
    EACH (const uint32_t, op, program->columns.items[column].members)
        spare += counting->is_banned[*op] ? 0 : program->limits[*op];
    EACH (const uint32_t, op, counting->route.ops) spare -= program->column_of[*op] == column;
    return spare >= 0;
}

static void ban_visit(Counting *counting, Visit visit) {
    const Program *program = &counting->program;
    const Operator *operators = counting->evaluator->task->operators.items;
    const uint32_t *ops = counting->route.ops.items;
    for (uint32_t i = visit.first; i < visit.end; i++) {
        if (is_tied_to_a_mode(counting, &operators[ops[i]])) ban(counting, ops[i]);
    }
    const uint32_t own_count = counting->on_trial.count;
    counting->effort += (uint64_t)own_count * counting->route.ops.count / 8;
    for (uint32_t i = 0; i < own_count; i++) {
        if (!is_covered(counting, program->column_of[counting->on_trial.items[i]])) return;
    }
    /* The router has weighed those other members already, so the counts must do without all. */
    for (uint32_t i = 0; i < own_count; i++) {
        const uint32_t column = program->column_of[counting->on_trial.items[i]];
        EACH (const uint32_t, op, program->columns.items[column].members) ban(counting, *op);
    }
}

static Visit take_farthest(Counting *counting) {
    Visit *farthest = counting->visits.items;
    EACH (Visit, visit, counting->visits) {
        if (visit->travel > farthest->travel) farthest = visit;
    }
    const Visit taken = *farthest;
    *farthest = counting->visits.items[--counting->visits.count];
    return taken;
}

double deem_bans_try_next(Counting *counting) {
    while (counting->visits.count && counting->trials < MAX_TRIALS_OF_BANS) {
        const Visit visit = take_farthest(counting);
        ban_visit(counting, visit);
        uint64_t hash = 0;
        EACH (const uint32_t, op, counting->on_trial) hash += hash_add(0, *op);
        if (hash && map_get(&counting->tried, hash) == NO_INDEX) {
            deem_map_put(counting->arena, &counting->tried, hash, 0);
            counting->trials++;
            return counting->route_work + visit.travel;
        }
        lift_trial_bans(counting);
    }
    return -1;
}
