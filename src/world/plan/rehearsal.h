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
    const RehearsedGoals *goals; /* if null, each goal that it runs is planned in one go */
} RehearsalRequest;

/* rehearsed_goals.c: false if no search for that call has ended. The steps are in `arena`. */
bool deem_recall_goal(const RehearsedGoals *goals, const AgentType *type, uint64_t call,
                      PlanResult *result, Arena *arena);

/* Takes the result of the search under way. False if there is no memory. */
bool deem_remember_goal(World *world, SearchSlot *search_slot, const PlanResult *result);

/* Whether a search for one of the type's goals can be remembered. */
bool deem_may_remember_goal(const AgentType *type);

/* Whether they are such as a world could have, as a snapshot may have been tampered with. */
bool deem_are_sound_goals(const RehearsedGoals *goals, const View *view, const AgentType *type);

/* The result lasts as long as `arena`. It uses the worker's scratch. */
Rehearsed deem_rehearse(Worker *worker, const RehearsalRequest *request, Arena *arena);

#endif
