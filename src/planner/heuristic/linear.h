/* Terms as weighted sums of fields, and what each change can add to its field. */
#ifndef DEEM_PLANNER_HEURISTIC_LINEAR_H
#define DEEM_PLANNER_HEURISTIC_LINEAR_H

#include "planner/heuristic/reachability.h"
#include "planner/solver/simplex.h"

/* A field's number as it is stored, so a stepped float is its count of steps. */
static inline double amount_in(const Field *field, uint32_t code) {
    Value value = field_value(field, code);
    return field->coding == CODING_FLOAT ? (double)value.f : (double)value.i;
}

/* True for a number that actions work out, and do not only set to constants. */
static inline bool is_number(const Task *task, const Field *field) {
    deem_type type = field_variable(task, field)->type;
    return field->is_kept && field->coding != CODING_LISTED &&
           (type == DEEM_INT || type == DEEM_FLOAT);
}

/* Where a number stays in any plan of at most `horizon` steps. */
typedef struct Extent {
    Interval amounts;
    double rounding; /* the most that one addition to it can be off */
    bool is_known;
} Extent;

/* One operator's change of a field. */
typedef struct FieldChange {
    uint32_t op;
    const Change *change;
} FieldChange;

/* Ints are taken not to overflow, and floats to be rounded no more, than in so many steps. */
static inline double horizon_for(uint32_t max_steps) {
    return MAX(max_steps, 1024);
}

typedef struct Numbers {
    const Task *task;
    Reach *reach;
    const uint64_t *start;
    double horizon;
    Arena *arena;
    ARRAY(FieldChange) *writers; /* for each field: by the operators that are within reach */
    Extent *extents;             /* for each field, made as they are asked for */
} Numbers;

Numbers deem_numbers_make(Reach *reach, const uint64_t *start, double horizon, Arena *arena);

const Extent *deem_extent_of(Numbers *numbers, uint32_t index);

/* What a change of a number adds to it, at the least and at the most. */
Interval deem_change_delta(Numbers *numbers, const Operator *op, const Change *change);

/* The term's value is within `error` of the sum plus the constant. */
typedef struct LinearForm {
    CoefficientList sum; /* by field, in rising order */
    double constant, error;
    bool is_whole; /* so it is exact */
} LinearForm;

/* The form of `a - b`. False if it has none. */
bool deem_linear_difference(Numbers *numbers, Term a, Term b, LinearForm *form);

/* The greatest number that both are whole multiples of. */
static inline double common_divisor(double a, double b) {
    while (b > 0) {
        double rest = fmod(a, b);
        a = b;
        b = rest;
    }
    return a;
}

#endif
