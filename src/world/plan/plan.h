/* The phase in which agents plan. */
#ifndef DEEM_WORLD_PLAN_PLAN_H
#define DEEM_WORLD_PLAN_PLAN_H

#include "world/snapshot/snapshot.h"

/* The nodes that planning may use in one tick. */
typedef struct PlanningBudget {
    uint64_t total, left;
    uint64_t spent[SEARCH_BANDS];
    unsigned
        closed; /* a bit for each band that had to drop a search for memory, and begins no more */
} PlanningBudget;

/* For a tick in which so many searches were newly asked for. */
PlanningBudget deem_planning_budget(const World *world, uint64_t new_requests);

/* Has the searches of one band take a share of `budget`. False if that is used up, or nobody waits.
 */
bool deem_plan_round(World *world, PlanningBudget *budget);

/* Once a tick. Now and then, it has planners give back what they have not needed for a while. */
void deem_sweep_planners(World *world);

/* The bytes that the world's planners hold now, with those of the game's own searches. */
size_t deem_planner_bytes(const World *world);

void deem_free_search_slots(World *world);

/* Leaves one of the game's own searches idle. */
void deem_drop_search(deem_search *search);

/* Cuts the game's own searches loose from a world that is ending. */
void deem_orphan_searches(World *world);

extern const SectionCode deem_searches_section, deem_bands_section;

/* Once a restored state is the world's. */
void deem_resume_searches(Restorer *restorer);

#endif
