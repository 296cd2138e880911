/* Evaluates terms in a state. */
#ifndef DEEM_PLANNER_GROUND_EVALUATE_H
#define DEEM_PLANNER_GROUND_EVALUATE_H

#include "planner/ground/task.h"

typedef struct TermMemo {
    uint64_t stamp;
    Value value;
    bool has_faulted;
} TermMemo;

/* Zeroed, with the first three set, is ready for use. */
typedef struct Valuer {
    const Task *task;
    Facts *facts; /* for methods */
    Arena *arena;
    ARRAY(TermMemo) memos;
    uint64_t stamp;
    const uint64_t *state;
    Value lone; /* without a state: the value of any field */
    bool has_faulted;
} Valuer;

/* Nothing is remembered from one of these calls to the next. */
static inline void valuer_enter(Valuer *valuer, const uint64_t *state) {
    valuer->state = state;
    valuer->stamp++;
}

static inline void valuer_suppose(Valuer *valuer, Value lone) {
    valuer_enter(valuer, NULL);
    valuer->lone = lone;
}

/* Sets `has_faulted`. */
Value deem_valuer_value(Valuer *valuer, Term term);

static inline bool valuer_holds(Valuer *valuer, Term term) {
    return deem_valuer_value(valuer, term).i && !valuer->has_faulted;
}

/* How far a condition is from holding: 0 if it does, else the gap between the numbers that it
 * compares, or 1. */
double deem_valuer_gap(Valuer *valuer, Term condition);

/* Lets a callback read the valuer's state. */
bool deem_valuer_read(const void *valuer, uint32_t variable, Slot owner, Value *stored);

#endif
