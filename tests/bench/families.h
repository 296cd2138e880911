/* Generated planning problems. One seed gives one task. */
#ifndef DEEM_BENCH_FAMILIES_H
#define DEEM_BENCH_FAMILIES_H

#include "bench/task.h"

/* Tasks over bools. Each move needs 1 to 3 values, sets 1 to 3 and costs 1 to 9. */
typedef struct Family {
    uint32_t bools, moves;
    long least_expanded, most_expanded; /* by the baseline */
    bool is_solvable;
} Family;

/* Draws tasks until one fits. In the unsolvable task of an even seed, each part of the goal can be
 * reached alone. It replaces the baseline's task. */
Task random_task(const Family *family, uint64_t seed);

/* Hanoi as a programmer would encode it for the baseline: one variable a disc, which is its rod. */
Task hanoi_task(int discs);

/* Hanoi as a designer writes it: one action with three entity parameters. */
Text hanoi_definitions(int discs);

/* Bools that are set one at a time, and must all be: a blind search meets every state. */
Task switches_task(int count);

#endif
