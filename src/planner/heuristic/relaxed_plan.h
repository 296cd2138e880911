/* A plan for the task as it would be if nothing were ever used up, with each operator repeated as
 * often as its need asks. Its cost is a guess that may be too high. */
#ifndef DEEM_PLANNER_HEURISTIC_RELAXED_PLAN_H
#define DEEM_PLANNER_HEURISTIC_RELAXED_PLAN_H

#include "base/heap.h"
#include "planner/heuristic/numeric_task.h"

/* An operator, so many times running. */
typedef struct Repeat {
    uint32_t op, times;
} Repeat;

typedef struct Relaxation {
    const NumericTask *numeric;
    Arena *arena;
    ARRAY(struct RelaxedNeed) needs;
    ARRAY(struct RelaxedAction) actions; /* the operators, the goal, and the ways of conditions */
    struct RelaxedQuantity *quantities;
    double step_weight; /* is added to each cost, so that free actions count as well */
    Heap open;
    ARRAY(uint32_t) pending;
    ARRAY(Ranked) chosen;

    /* Of the last state: */
    double *values;     /* for each quantity */
    ARRAY(Repeat) plan; /* in an order that would do */
    uint64_t effort;
} Relaxation;

void deem_relaxation_begin(Relaxation *relaxation, const NumericTask *numeric, Arena *arena);

/* For the state that the evaluator has entered. Infinite if there seems to be no plan. */
double deem_relaxed_plan(Relaxation *relaxation);

/* How far the last state's quantities are from what the goal needs, all added up. */
double deem_goal_distance(const Relaxation *relaxation);

#endif
