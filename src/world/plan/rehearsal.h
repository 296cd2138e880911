/* `lookahead`: an action is played through on an imagined state, to find a way before it starts. */
#ifndef DEEM_WORLD_PLAN_REHEARSAL_H
#define DEEM_WORLD_PLAN_REHEARSAL_H

#include "world/core/world.h"

typedef struct RehearsalRequest {
    PlanRequest plan; /* whose `goal` is the action */
    Planner *planner; /* for the goals that it runs */
    uint64_t seed;    /* for the groups that select at random */
    /* Where an earlier call broke off. The way there is played again, on the world as it now is. */
    Indexes path;
    uint64_t nodes;
    uint64_t allowance; /* how many more it may take in this call */
    bool is_at_limit;   /* an earlier call gave a way up at one */
    bool explains;
} RehearsalRequest;

/* The result lasts as long as `arena`. It uses the worker's scratch. */
Rehearsed deem_rehearse(Worker *worker, const RehearsalRequest *request, Arena *arena);

#endif
