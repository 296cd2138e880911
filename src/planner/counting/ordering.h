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
    bool is_loose; /* only the numeric task's needs count, so the order has yet to be routed */
    Arena *arena, *scratch;

    const uint32_t *recipes; /* for each quantity: the column that makes it if no other will */
    Sequence order;
    /* After a failure: what first ran short, and by how much. NO_INDEX if nothing did. */
    Coefficient shortage;
    uint64_t effort;
} Ordering;

/* The chores are in the order of their columns. Those that prove needless are left out. */
bool deem_ordering_find(Ordering *ordering, Chores chores, bool turns_back);

/* completion.c: takes the counts as advice, and runs whatever else the goal turns out to need. */
bool deem_ordering_complete(Ordering *ordering, Coefficients counts, uint32_t max_steps);

/* Runs a column from the evaluator's state, and returns the member that it took, or NO_INDEX.
 * `next` has room for two states. */
uint32_t deem_ordering_run(Ordering *ordering, uint32_t column, uint64_t *next, float *cost);

/* The evaluator must have entered the state. */
bool deem_ordering_is_at_goal(const Ordering *ordering, const uint64_t *state);

/* The first of the needs that the evaluator's state does not meet, or null. */
static inline const Need *first_unmet(const NumericTask *numeric, Needs needs, bool skips_modes) {
    EACH (const Need, need, needs) {
        if (skips_modes && numeric->quantities.items[need->quantity].is_mode) continue;
        if (!is_met_now(numeric, need)) return need;
    }
    return NULL;
}

/* As deem_operator_apply, but with the numeric task's needs for conditions. */
bool deem_apply_loosely(const NumericTask *numeric, uint32_t op, bool skips_modes, uint64_t *next);

#endif
