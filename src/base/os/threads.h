/* A small team of threads that all run one function, and the clock that times them. */
#ifndef DEEM_BASE_OS_THREADS_H
#define DEEM_BASE_OS_THREADS_H

#include "base/memory.h"

typedef struct Team Team;

/* Null if memory or threads cannot be had. */
Team *deem_team_create(const Allocator *allocator, uint32_t size);
void deem_team_destroy(Team *team);

/* Runs `work(context, 0)` on this thread, and `work(context, n)` on each thread n of the team,
 * from 1, that wakes before that returns. So the calls must share the work out among themselves. */
void deem_team_run(Team *team, void (*work)(void *context, uint32_t member), void *context);

void deem_thread_yield(void);

/* Seconds from some fixed moment. */
double deem_clock(void);

#endif
