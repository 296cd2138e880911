/* Puts counted work in an order in which it can be done. */
#ifndef DEEM_PLANNER_COUNTING_ORDERING_H
#define DEEM_PLANNER_COUNTING_ORDERING_H

#include "planner/counting/program.h"
#include "planner/ground/sequence.h"

/* So many runs of one column. */
typedef struct Chore {
    uint32_t column, count;
} Chore;

typedef SLICE(Chore) Chores;

/* Zeroed, with the first five set, is ready for use. */
typedef struct Ordering {
    const Program *program;
    const uint64_t *start;
    bool skips_modes; /* so the order is no plan until it has been routed */
    Arena *arena, *scratch;

    Sequence order;
    /* After a failure: what first ran short, and by how much. NO_INDEX if nothing did. */
    Coefficient shortage;
    uint64_t effort;
} Ordering;

/* The chores are in the order of their columns. Those that prove needless are left out. */
bool deem_ordering_find(Ordering *ordering, Chores chores);

/* The first of the needs that the evaluator's state does not meet, or null. */
static inline const Need *first_unmet(const NumericTask *numeric, Needs needs, bool skips_modes) {
    EACH (const Need, need, needs) {
        if (skips_modes && numeric->quantities.items[need->quantity].is_mode) continue;
        if (!is_met_now(numeric, need)) return need;
    }
    return NULL;
}

/* As deem_operator_apply, but as if every condition on a mode held. */
bool deem_apply_anywhere(const NumericTask *numeric, uint32_t op, uint64_t *next);

#endif
