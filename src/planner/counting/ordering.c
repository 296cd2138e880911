/* Each thing is made just when something asks for it, which keeps stocks low. Where that fails, a
 * depth-first search tries other orders for a while. */
#include "planner/counting/ordering.h"

enum { EFFORT_OF_SEARCH = 40000 };

typedef struct Supplier {
    uint32_t chore, next;
} Supplier;

/* A chore that is being worked towards, for the sake of a need. */
typedef struct Request {
    uint32_t chore;
    const Need *need;
} Request;

/* One step of the order so far. */
typedef struct Frame {
    uint32_t chore, op;
    float cost;
    uint32_t preferred, tried; /* the chore that was asked for, and how many have been tried */
    uint64_t hash;             /* of the chores done before it */
} Frame;

typedef struct Orderer {
    Ordering *ordering;
    const NumericTask *numeric;
    const Task *task;
    Chores chores;
    uint32_t *left;
    uint32_t *first_supplier; /* for each quantity: a place in `suppliers`, of which 0 is none */
    ARRAY(Supplier) suppliers;
    ARRAY(Request) requests;
    uint8_t *is_requested, *has_started;
    double *hoped; /* for each quantity */
    Frame *frames;
    uint64_t *states;
    Map seen;
} Orderer;

bool deem_apply_loosely(const NumericTask *numeric, uint32_t op, bool skips_modes, uint64_t *next) {
    if (first_unmet(numeric, numeric->actions[op].needs, skips_modes)) return false;
    const Operator changes = {.changes = numeric->evaluator->task->operators.items[op].changes};
    float cost;
    return deem_operator_apply(numeric->evaluator, &changes, next, &cost);
}

static const Column *column_of_chore(const Orderer *orderer, uint32_t chore) {
    return &orderer->ordering->program->columns.items[orderer->chores.items[chore].column];
}

static const Need *lack_of(const Orderer *orderer, Needs needs) {
    orderer->ordering->effort += 1 + needs.count / 2;
    return first_unmet(orderer->numeric, needs, false);
}

/* One that can run now, or else the one that comes first within reach. */
static uint32_t choose_supplier(const Orderer *orderer, uint32_t quantity) {
    uint32_t chosen = NO_INDEX;
    for (uint32_t at = orderer->first_supplier[quantity]; at;) {
        const Supplier supplier = orderer->suppliers.items[at];
        at = supplier.next;
        if (!orderer->left[supplier.chore] || orderer->is_requested[supplier.chore]) continue;
        if (!lack_of(orderer, column_of_chore(orderer, supplier.chore)->needs))
            return supplier.chore;
        chosen = MIN(chosen, supplier.chore);
    }
    return chosen;
}

static void drop_requests(Orderer *orderer, uint32_t kept) {
    while (orderer->requests.count > kept)
        orderer->is_requested[orderer->requests.items[--orderer->requests.count].chore] = false;
}

/* Follows what is lacking from the goal down to a chore that can run. */
static uint32_t find_requested(Orderer *orderer) {
    const NumericTask *numeric = orderer->numeric;
    for (;;) {
        const uint32_t count = orderer->requests.count;
        const Request top = count ? orderer->requests.items[count - 1] : (Request){NO_INDEX};
        if (count && (!orderer->left[top.chore] || is_met_now(numeric, top.need))) {
            drop_requests(orderer, count - 1);
            continue;
        }
        const Need *lack =
            lack_of(orderer, count ? column_of_chore(orderer, top.chore)->needs : numeric->goal);
        if (!lack) return top.chore;
        const uint32_t supplier = choose_supplier(orderer, lack->quantity);
        if (supplier == NO_INDEX) {
            const double now =
                quantity_now(numeric->evaluator, &numeric->quantities.items[lack->quantity]);
            if (orderer->ordering->shortage.index == NO_INDEX)
                orderer->ordering->shortage = (Coefficient){lack->quantity, lack->aim - now};
            drop_requests(orderer, 0);
            return NO_INDEX;
        }
        orderer->is_requested[supplier] = true;
        ARENA_PUSH(orderer->ordering->scratch, orderer->requests, (Request){supplier, lack});
    }
}

static bool is_hopeful(const Orderer *orderer, Needs needs) {
    EACH (const Need, need, needs) {
        const Quantity *quantity = &orderer->numeric->quantities.items[need->quantity];
        const double now = quantity_now(orderer->numeric->evaluator, quantity);
        if (now + orderer->hoped[need->quantity] < need->least) return false;
    }
    return true;
}

/* False if some chore could not run even if nothing more were used up. */
static bool may_finish(Orderer *orderer) {
    uint32_t waiting = 0;
    for (uint32_t i = 0; i < orderer->chores.count; i++) {
        waiting += !(orderer->has_started[i] = !orderer->left[i]);
        EACH (const Coefficient, gain, column_of_chore(orderer, i)->gains)
            orderer->hoped[gain->index] = 0;
    }
    for (uint32_t before = 0; waiting && waiting != before;) {
        before = waiting;
        orderer->ordering->effort += 2 * (uint64_t)orderer->chores.count;
        for (uint32_t i = 0; i < orderer->chores.count; i++) {
            const Column *column = column_of_chore(orderer, i);
            if (orderer->has_started[i] || !is_hopeful(orderer, column->needs)) continue;
            orderer->has_started[i] = true;
            waiting--;
            EACH (const Coefficient, gain, column->gains)
                orderer->hoped[gain->index] += MAX(gain->value, 0) * orderer->left[i];
        }
    }
    return !waiting;
}

/* Takes the first member that applies, or the cheapest if their costs depend on the state. */
uint32_t deem_ordering_run(Ordering *ordering, uint32_t column, uint64_t *next, float *cost) {
    const NumericTask *numeric = ordering->program->numeric;
    const Task *task = numeric->evaluator->task;
    uint64_t *trial = next + task->words;
    uint32_t chosen = NO_INDEX;
    EACH (const uint32_t, member, ordering->program->columns.items[column].members) {
        const Operator *op = &task->operators.items[*member];
        float own = (float)numeric->actions[*member].cost;
        memcpy(trial, numeric->evaluator->state, task->words * sizeof *next);
        ordering->effort += 3;
        if (!(ordering->is_loose ? deem_apply_loosely(numeric, *member, false, trial)
                                 : deem_operator_apply(numeric->evaluator, op, trial, &own)) ||
            (chosen != NO_INDEX && own >= *cost))
            continue;
        chosen = *member;
        *cost = own;
        memcpy(next, trial, task->words * sizeof *next);
        if (!op->cost_term || ordering->is_loose) break;
    }
    return chosen;
}

/* The chore that is asked for comes first, and then the others, from products to raw materials. */
static bool run_next(Orderer *orderer, Frame *frame, uint64_t *state) {
    if (!frame->tried) frame->preferred = find_requested(orderer);
    while (frame->tried <= orderer->chores.count) {
        const bool is_first = !frame->tried++;
        frame->chore = is_first ? frame->preferred : orderer->chores.count + 1 - frame->tried;
        if (frame->chore == NO_INDEX || !orderer->left[frame->chore]) continue;
        if (!is_first && (frame->chore == frame->preferred ||
                          lack_of(orderer, column_of_chore(orderer, frame->chore)->needs)))
            continue;
        frame->op = deem_ordering_run(orderer->ordering, orderer->chores.items[frame->chore].column,
                                      state + orderer->task->words, &frame->cost);
        if (frame->op != NO_INDEX) return true;
    }
    return false;
}

bool deem_ordering_is_at_goal(const Ordering *ordering, const uint64_t *state) {
    const NumericTask *numeric = ordering->program->numeric;
    if (ordering->is_loose) return !first_unmet(numeric, numeric->goal, false);
    return meets_goal(numeric->evaluator, numeric->evaluator->task->moves, state);
}

static bool is_worth_going_on(Orderer *orderer, uint64_t hash, const uint64_t *state) {
    for (uint32_t i = 0; i < orderer->task->words; i++) hash = hash_add(hash, state[i]);
    if (map_get(&orderer->seen, hash) != NO_INDEX) return false;
    deem_map_put(orderer->ordering->scratch, &orderer->seen, hash, 0);
    return may_finish(orderer);
}

/* Returns the length of the order, or NO_INDEX. Without an effort to spend, it never turns back. */
static uint32_t search(Orderer *orderer, uint64_t effort) {
    const uint64_t until = orderer->ordering->effort + effort;
    for (uint32_t i = 0; i < orderer->chores.count; i++)
        orderer->left[i] = orderer->chores.items[i].count;
    orderer->frames[0] = (Frame){0};
    for (uint32_t depth = 0; !effort || orderer->ordering->effort < until;) {
        Frame *frame = &orderer->frames[depth];
        uint64_t *state = orderer->states + (size_t)depth * orderer->task->words;
        evaluator_enter(orderer->numeric->evaluator, state);
        if (!frame->tried && deem_ordering_is_at_goal(orderer->ordering, state)) return depth;
        if ((!effort || frame->tried || is_worth_going_on(orderer, frame->hash, state)) &&
            run_next(orderer, frame, state)) {
            orderer->left[frame->chore]--;
            orderer->frames[++depth] = (Frame){.hash = frame->hash + hash_add(0, frame->chore)};
            continue;
        }
        drop_requests(orderer, 0);
        if (!effort || !depth) break;
        orderer->left[orderer->frames[--depth].chore]++;
    }
    return NO_INDEX;
}

bool deem_ordering_find(Ordering *ordering, Chores chores, bool turns_back) {
    const NumericTask *numeric = ordering->program->numeric;
    const Task *task = numeric->evaluator->task;
    Arena *scratch = ordering->scratch;
    Orderer orderer = {ordering,
                       numeric,
                       task,
                       chores,
                       ARENA_RAW(scratch, uint32_t, chores.count),
                       ARENA_NEW(scratch, uint32_t, numeric->quantities.count)};
    orderer.is_requested = ARENA_NEW(scratch, uint8_t, chores.count);
    ARENA_PUSH(scratch, orderer.suppliers, (Supplier){0});
    size_t length = 0;
    for (uint32_t i = chores.count; i--;) {
        length += chores.items[i].count;
        EACH (const Coefficient, gain, column_of_chore(&orderer, i)->gains) {
            if (gain->value < 0) continue;
            uint32_t *first = &orderer.first_supplier[gain->index];
            ARENA_PUSH(scratch, orderer.suppliers, (Supplier){i, *first});
            *first = orderer.suppliers.count - 1;
        }
    }
    orderer.frames = ARENA_RAW(scratch, Frame, length + 1);
    orderer.states = arena_take(scratch, length + 3, task->words * sizeof(uint64_t));
    memcpy(orderer.states, ordering->start, task->words * sizeof(uint64_t));
    ordering->shortage.index = NO_INDEX;
    orderer.has_started = ARENA_RAW(scratch, uint8_t, chores.count);
    orderer.hoped = ARENA_NEW(scratch, double, turns_back ? numeric->quantities.count : 0);
    const uint64_t effort = EFFORT_OF_SEARCH + 8 * (uint64_t)length * MIN(chores.count, 64);
    const uint32_t found = search(&orderer, turns_back ? effort : 0);
    sequence_clear(&ordering->order);
    for (uint32_t i = 0; found != NO_INDEX && i < found; i++)
        sequence_add(ordering->arena, &ordering->order, orderer.frames[i].op,
                     orderer.frames[i].cost);
    return found != NO_INDEX;
}
