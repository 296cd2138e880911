/* What a tour does at a stop, and how it finds the next. */
#include "planner/counting/routing.h"

enum { MAX_WAYPOINTS = 32768, MAX_KEPT_COSTS = 256 };

static bool overflows(const Task *task, const Operator *op, const uint64_t *state) {
    EACH (const Change, change, op->changes) {
        const Field *field = &task->fields.items[change->field];
        if (change->kind == CHANGE_ADD && code_in(field, state) + change->amount > field->last &&
            field->cap == field->last)
            return true;
    }
    return false;
}

static bool run_anywhere(Router *router, uint32_t column, uint64_t *state, uint64_t *next) {
    const NumericTask *numeric = router->program->numeric;
    const size_t size = router_task(router)->words * sizeof *state;
    evaluator_enter(numeric->evaluator, state);
    EACH (const uint32_t, op, router->program->columns.items[column].members) {
        memcpy(next, state, size);
        router->effort += 3;
        if (!deem_apply_loosely(numeric, *op, true, next)) continue;
        memcpy(state, next, size);
        return true;
    }
    return false;
}

/* Whether the rest of the work can be done from `after`, once a column has been brought forward. */
static bool leaves_a_way(Router *router, const Tour *tour, uint32_t column, const uint64_t *after) {
    const NumericTask *numeric = router->program->numeric;
    const uint32_t words = router_task(router)->words;
    if (tour->witness.items[0] == column) return true;
    const uint64_t *entered = numeric->evaluator->state;
    uint64_t *state = memcpy(router->spare + words, after, words * sizeof *after);
    bool is_sound = true;
    for (uint32_t i = 0; i < tour->witness.count && is_sound; i++) {
        if (tour->witness.items[i] == column) {
            column = NO_INDEX;
        } else {
            is_sound = run_anywhere(router, tour->witness.items[i], state, state + words);
        }
    }
    evaluator_enter(numeric->evaluator, state);
    is_sound = is_sound && !first_unmet(numeric, numeric->goal, true);
    evaluator_enter(numeric->evaluator, entered);
    return is_sound;
}

/* Tries an operator as work, from the evaluator's state into the first spare one. */
static bool try_work(Router *router, const Tour *tour, uint32_t index, float *cost) {
    Evaluator *evaluator = router->program->numeric->evaluator;
    const Task *task = evaluator->task;
    const Operator *op = &task->operators.items[index];
    router->effort++;
    if (router->is_banned[index] || !has_needs(&task->moves->items[index], evaluator->state))
        return false;
    *cost = op->cost;
    memcpy(router->spare, evaluator->state, task->words * sizeof *router->spare);
    router->effort += 2 + 3 * op->checks.count;
    if (!deem_operator_apply(evaluator, op, router->spare, cost)) return false;
    return router->is_careful
               ? leaves_a_way(router, tour, router->program->column_of[index], router->spare)
               : !overflows(task, op, evaluator->state);
}

static bool is_work(const Router *router, const Tour *tour, uint32_t op) {
    const uint32_t column = router->program->column_of[op];
    return column != NO_INDEX && tour->left[column];
}

static void add_step(Router *router, Tour *tour, uint32_t op, float cost) {
    sequence_add(router->arena, &tour->steps, op, cost);
    if (!is_work(router, tour, op)) return;
    const uint32_t column = router->program->column_of[op];
    tour->left[column]--;
    tour->work_left -= router->program->costs[column];
    if (!router->is_careful) return;
    uint32_t *first = tour->witness.items;
    while (*first != column) first++;
    memmove(first, first + 1, (size_t)(tour->witness.items + --tour->witness.count - first) * 4);
}

/* The member that can run here for least, or NO_INDEX. One that travels is a way to a stop. */
static uint32_t choose_member(Router *router, const Tour *tour, uint32_t column, float *least) {
    uint32_t chosen = NO_INDEX;
    EACH (const uint32_t, op, router->program->columns.items[column].members) {
        float cost;
        if (router->is_switch[*op] || !try_work(router, tour, *op, &cost)) continue;
        if (chosen != NO_INDEX && cost >= *least) continue;
        chosen = *op;
        *least = cost;
        if (!router_task(router)->operators.items[*op].cost_term) break;
    }
    return chosen;
}

static bool is_ready(Router *router, const Tour *tour, uint32_t column) {
    if (!tour->left[column]) return false;
    router->effort++;
    return !first_unmet(router->program->numeric, router->program->columns.items[column].needs,
                        true);
}

void deem_tour_work(Router *router, Tour *tour) {
    Evaluator *evaluator = router->program->numeric->evaluator;
    const Task *task = evaluator->task;
    evaluator_enter(evaluator, tour->state);
    for (uint32_t before = NO_INDEX; before != tour->steps.ops.count;) {
        before = tour->steps.ops.count;
        EACH (const uint32_t, column, router->columns) {
            float cost = 0;
            for (uint32_t op; is_ready(router, tour, *column) &&
                              (op = choose_member(router, tour, *column, &cost)) != NO_INDEX;) {
                if (task->operators.items[op].cost_term) try_work(router, tour, op, &cost);
                memcpy(tour->state, router->spare, task->words * sizeof *tour->state);
                add_step(router, tour, op, cost);
                evaluator_enter(evaluator, tour->state);
                if (meets_goal(evaluator, task->moves, tour->state)) return;
            }
        }
    }
}

static void add_waypoint(Router *router, Waypoint waypoint) {
    heap_add(router->arena, &router->open,
             (Ranked){rank_of(waypoint.cost), router->waypoints.count});
    ARENA_PUSH(router->arena, router->waypoints, waypoint);
    router->effort++;
}

/* Walks from one place are priced again and again, so a cost that reads one field is kept. */
static float cost_of_switch(Router *router, uint32_t index) {
    Evaluator *evaluator = router->program->numeric->evaluator;
    const Task *task = evaluator->task;
    const Operator *op = &task->operators.items[index];
    if (!op->cost_term) return op->cost;
    const uint32_t read = term_field(&task->terms, op->cost_term);
    float *known = NULL;
    if (read < SEVERAL_FIELDS && task->fields.items[read].coding == CODING_LISTED &&
        task->fields.items[read].last < MAX_KEPT_COSTS) {
        const Field *field = &task->fields.items[read];
        if (!router->costs[index])
            router->costs[index] = ARENA_NEW(router->arena, float, field->last + 1);
        known = &router->costs[index][code_in(field, evaluator->state)];
        if (*known != 0) return *known;
    }
    const float cost = deem_evaluator_value(evaluator, op->cost_term).f + 0.0f;
    router->effort += 3;
    if (evaluator->has_faulted) return NAN;
    if (known) *known = cost;
    return cost;
}

static bool set_the_same(const Operator *a, const Operator *b) {
    for (uint32_t i = 0; a->changes.count == b->changes.count && i < a->changes.count; i++) {
        if (a->changes.items[i].field != b->changes.items[i].field) return false;
    }
    return a->changes.count == b->changes.count;
}

/* Where one walk leads straight from the stop, two walks are taken to be no shorter. */
static void expand(Router *router, uint32_t from, const uint64_t *state) {
    Evaluator *evaluator = router->program->numeric->evaluator;
    const Task *task = evaluator->task;
    const Waypoint parent = router->waypoints.items[from];
    router->effort += router->switches.count / 4;
    EACH (const uint32_t, op, router->switches) {
        if (from && router->stamps[*op] == router->stamp &&
            set_the_same(&task->operators.items[*op], &task->operators.items[parent.op]))
            continue;
        if (!has_needs(&task->moves->items[*op], state) ||
            !deem_operator_applies(evaluator, &task->operators.items[*op]))
            continue;
        const float cost = cost_of_switch(router, *op);
        if (!(cost >= 0 && cost < INFINITY)) continue;
        if (!from) router->stamps[*op] = router->stamp;
        add_waypoint(router, (Waypoint){parent.cost + cost, from, *op, cost});
    }
}

static uint64_t *state_of(const Router *router, uint32_t waypoint) {
    return router->states.items +
           (size_t)router->waypoints.items[waypoint].state * router_task(router)->words;
}

/* Keeps a waypoint's state, unless a shorter way has led there. */
static bool keep_state(Router *router, uint32_t at, const uint64_t *state) {
    const uint32_t words = router_task(router)->words;
    uint64_t hash = 0;
    for (uint32_t i = 0; i < words; i++)
        hash = (hash ^ state[i] ^ hash >> 29) * 0x9e3779b97f4a7c15u;
    router->effort += 3 + words / 4;
    if (map_get(&router->seen, hash) != NO_INDEX) return false;
    router->waypoints.items[at].state = router->seen.count;
    deem_map_put(router->arena, &router->seen, hash, at);
    ARENA_RESERVE(router->arena, router->states, (size_t)router->seen.count * words);
    router->states.count += words;
    memcpy(state_of(router, at), state, words * sizeof *state);
    return true;
}

/* Most waypoints are never the nearest, so each gets its state only when it is. */
static bool arrive(Router *router, const Tour *tour, uint32_t at) {
    Evaluator *evaluator = router->program->numeric->evaluator;
    const Task *task = evaluator->task;
    if (!at) return keep_state(router, at, tour->state);
    const uint32_t op = router->waypoints.items[at].op;
    const uint64_t *before = state_of(router, router->waypoints.items[at].parent);
    const Operator changes = {.changes = task->operators.items[op].changes};
    float cost;
    evaluator_enter(evaluator, before);
    memcpy(router->spare, before, task->words * sizeof *before);
    return (is_work(router, tour, op)
                ? try_work(router, tour, op, &cost)
                : deem_operator_apply(evaluator, &changes, router->spare, &cost)) &&
           keep_state(router, at, router->spare);
}

static bool has_work(Router *router, const Tour *tour, const uint64_t *state) {
    Evaluator *evaluator = router->program->numeric->evaluator;
    float cost = 0;
    EACH (const uint32_t, column, router->ready) {
        if (choose_member(router, tour, *column, &cost) != NO_INDEX) return true;
    }
    return meets_goal(evaluator, evaluator->task->moves, state);
}

static void follow(Router *router, Tour *tour, uint32_t to) {
    const Waypoint *waypoints = router->waypoints.items;
    router->ready.count = 0;
    for (; to; to = waypoints[to].parent) ARENA_PUSH(router->arena, router->ready, to);
    while (router->ready.count) {
        const Waypoint *step = &waypoints[router->ready.items[--router->ready.count]];
        add_step(router, tour, step->op, step->step_cost);
    }
}

bool deem_tour_travel(Router *router, Tour *tour, uint32_t choice) {
    Evaluator *evaluator = router->program->numeric->evaluator;
    const uint32_t words = evaluator->task->words;
    evaluator_enter(evaluator, tour->state);
    router->ready.count = router->waypoints.count = router->states.count = router->open.count = 0;
    EACH (const uint32_t, column, router->columns) {
        if (is_ready(router, tour, *column)) ARENA_PUSH(router->arena, router->ready, *column);
    }
    deem_map_clear(&router->seen);
    router->effort += router->seen.room / 16;
    router->stamp++;
    add_waypoint(router, (Waypoint){0});
    while (router->open.count && router->waypoints.count < MAX_WAYPOINTS + router->switches.count) {
        const uint32_t at = heap_take(&router->open).item;
        if (!arrive(router, tour, at)) continue;
        const uint64_t *state = state_of(router, at);
        evaluator_enter(evaluator, state);
        const bool has_worked = at && is_work(router, tour, router->waypoints.items[at].op);
        if (at && (has_worked || has_work(router, tour, state)) && !choice--) {
            memcpy(tour->state, state, words * sizeof *state);
            follow(router, tour, at);
            return true;
        }
        if (!has_worked) expand(router, at, state);
    }
    return false;
}
