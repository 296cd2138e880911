/* The planner that a good C programmer would write by hand for one game: Dijkstra over packed
 * bits, with a binary heap and an open-addressing table. It holds one task at a time. */
#ifndef DEEM_BENCH_BASELINE_PLAN_H
#define DEEM_BENCH_BASELINE_PLAN_H

#include "bench/task.h"

enum { BASELINE_NO_PLAN = -1, BASELINE_GAVE_UP = -2 };

/* Also frees the memory that earlier searches grew, so the next one is a first request. */
void baseline_plan_load(const Task *task);

/* The cheapest cost, found within `limit` expansions. */
long baseline_plan_search(long limit, long *expanded);

#endif
