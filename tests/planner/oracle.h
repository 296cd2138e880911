/* Planning by brute force, with the plain evaluator and no part of the planner. */
#ifndef DEEM_TESTS_ORACLE_H
#define DEEM_TESTS_ORACLE_H

#include <deem/deem.h>

typedef struct Verdict {
    deem_plan_outcome outcome; /* DEEM_PLAN_LIMIT if there were too many states to tell */
    double cost;
    uint32_t steps, states;
} Verdict;

/* Dijkstra's search over every action with every choice of arguments. */
Verdict oracle_solve(deem_world *world, const deem_search_desc *request, uint32_t max_states);

/* Takes the steps of a found plan. Returns what is wrong with it, or null. */
const char *oracle_fault(deem_world *world, const deem_search_desc *request, deem_search *search);

#endif
