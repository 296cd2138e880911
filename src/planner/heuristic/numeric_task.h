/* A task as resources: every condition asks for enough of some quantity, and every operator adds
 * to some quantities and takes from others. Where that cannot be said exactly, it is said in the
 * operator's favour, so what is impossible here is impossible. */
#ifndef DEEM_PLANNER_HEURISTIC_NUMERIC_TASK_H
#define DEEM_PLANNER_HEURISTIC_NUMERIC_TASK_H

#include "planner/ground/moves.h"
#include "planner/heuristic/modes.h"

typedef struct Need {
    uint32_t quantity;
    double least; /* with less, the condition surely fails */
    double aim;   /* with this much it holds, but for the rounding of floats */
} Need;

typedef SLICE(Need) Needs;

typedef struct Gain {
    uint32_t op, quantity;
    double most;  /* negative for what is used up */
    double usual; /* where no bound stops it; NaN if it depends on the state */
} Gain;

/* All but a sum are 1 while something holds, and else 0. */
typedef enum QuantityKind { QUANTITY_SUM, QUANTITY_TEST, QUANTITY_TERM } QuantityKind;

typedef struct Quantity {
    QuantityKind kind;
    bool is_mode;
    Coefficients sum;
    FieldTest test;
    Term term;
    bool is_negated;
    SLICE(Needs) ways; /* of a term that holds if any one of these is met */
    SLICE(Gain) gains;
    double start, lowest;
} Quantity;

typedef struct NumericAction {
    bool is_possible;
    double cost; /* at the least */
    Needs needs; /* one a quantity at most */
    ARRAY(Gain) gains;
} NumericAction;

typedef struct NumericTask {
    Evaluator *evaluator;
    Modes *modes;
    ARRAY(Quantity) quantities;
    NumericAction *actions; /* one for each operator; null if the task is too large for this */
    Needs goal;
    uint64_t effort;
} NumericTask;

/* Leaves out the conditions on modes of the kind `ignored` or higher. */
NumericTask deem_numeric_task_make(Numbers *numbers, Modes *modes, ModeKind ignored,
                                   Evaluator *evaluator);

/* gains.c: fills in what each operator does to each quantity. False if that is too much. */
bool deem_gains_find(NumericTask *numeric, Numbers *numbers);

/* In the state that the evaluator has entered. */
static inline double quantity_now(Evaluator *evaluator, const Quantity *quantity) {
    const Field *fields = evaluator->task->fields.items;
    if (quantity->kind == QUANTITY_TEST)
        return test_allows(&quantity->test,
                           code_in(&fields[quantity->test.field], evaluator->state));
    if (quantity->kind == QUANTITY_TERM) {
        const bool is_false = !deem_evaluator_value(evaluator, quantity->term).i;
        return is_false == quantity->is_negated && !evaluator->has_faulted;
    }
    double total = 0;
    EACH (const Coefficient, weight, quantity->sum) {
        const Field *field = &fields[weight->index];
        total += weight->value * amount_in(field, code_in(field, evaluator->state));
    }
    return total;
}

static inline bool is_met_now(const NumericTask *numeric, const Need *need) {
    return quantity_now(numeric->evaluator, &numeric->quantities.items[need->quantity]) >=
           need->least;
}

/* What these needs ask of a quantity; minus infinity if nothing. */
static inline double least_needed(Needs needs, uint32_t quantity) {
    EACH (const Need, need, needs) {
        if (need->quantity == quantity) return need->least;
    }
    return -INFINITY;
}

static inline uint64_t hash_number(uint64_t hash, double number) {
    uint64_t bits;
    number += 0.0;
    memcpy(&bits, &number, sizeof bits);
    return hash_add(hash, bits ^ bits >> 32);
}

#endif
