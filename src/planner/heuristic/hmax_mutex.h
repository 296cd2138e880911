/* What the start says of a subgoal: at least how far off it is, and whether its parts can hold
 * together at all. Without the second, a backward search drowns in states that cannot exist. */
#ifndef DEEM_PLANNER_HEURISTIC_HMAX_MUTEX_H
#define DEEM_PLANNER_HEURISTIC_HMAX_MUTEX_H

#include "planner/heuristic/heuristics.h"

typedef struct FieldCosts {
    uint32_t start;
    float *costs;                   /* of each code, for an enumerable field; else: */
    float rise, fall, cheapest_set; /* the least that a unit up or down costs, or a jump */
    uint32_t first_fact; /* its codes' place among the facts that are paired, or NO_INDEX */
} FieldCosts;

typedef struct Hmax {
    FieldCosts *fields;
    uint32_t fact_words;
    uint64_t *companions; /* for each fact, those that can hold with it */
    uint64_t *allowed;    /* room for one such set */
    uint64_t effort;
} Hmax;

Hmax deem_hmax_make(const Task *task, const Rules *rules, const uint64_t *start, Arena *arena);

/* For a state that passes all of `tests`. Infinite if there can be none. */
float deem_hmax_distance(const Hmax *hmax, FieldTests tests);

#endif
