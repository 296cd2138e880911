/* A long search runs ahead of the work that is counted for it, so that it can be restored slowly.
 *
 * A restored search has to be run again, and yet must end in the tick in which it would have. So a
 * snapshot says how far it is known to go on, what memory it needs on the way and, once that is
 * known, how it ends. The restored search has until then to catch up. The world goes by counted
 * work alone, so it makes no difference to it how far the planner really is. */
#include "world/plan/scheduler.h"

enum {
    LEAST_WORK = 4096,
    SMALL_BUDGET = 512,
    MOST_PACE = 2 /* times its allowance, unless it is too far behind */
};

/* Searches with less work than this are quick enough to restore at once. */
static uint64_t work_without_lead(const World *world) {
    /* Ticks overshoot so small a budget as a rule. With a lead that is paid for, which is slower.
     */
    if (world->planning_budget < SMALL_BUDGET) return 16 * (uint64_t)LEAST_WORK;
    return MAX(world->planning_budget / SEARCH_SLOTS, LEAST_WORK);
}

static uint64_t real_work(const SearchSlot *search_slot) {
    return deem_planner_result(search_slot->planner)->work;
}

void deem_consider_lead(const World *world, SearchSlot *search_slot) {
    if (search_slot->lead.is_on || search_slot->work < work_without_lead(world) ||
        is_rehearsing(world, search_slot) || !deem_planner_is_sealed(search_slot->planner))
        return;
    search_slot->lead = (Lead){true, DEEM_PLAN_SEARCHING, search_slot->work, search_slot->units};
}

static void note_frontier(const World *world, SearchSlot *search_slot) {
    Lead *lead = &search_slot->lead;
    const PlanResult *result = deem_planner_result(search_slot->planner);
    if (result->outcome == DEEM_PLAN_SEARCHING && result->work < lead->frontier) return;
    lead->outcome = result->outcome;
    lead->frontier = result->work;
    const uint32_t units = deem_units_for(world, deem_planner_needs(search_slot->planner).memory);
    while (lead->units < units) lead->grows_at[lead->units++] = result->work;
}

/* It stops at each further unit of memory, to note where that is needed. */
static void run_to(const World *world, SearchSlot *search_slot, uint64_t work, uint64_t bytes) {
    while (search_slot->lead.outcome == DEEM_PLAN_SEARCHING && real_work(search_slot) < work &&
           deem_planner_needs(search_slot->planner).memory <= bytes) {
        const uint32_t units =
            deem_units_for(world, deem_planner_needs(search_slot->planner).memory);
        const PlanNeeds most = {MIN(units * deem_memory_unit(world), bytes), UINT64_MAX};
        search_slot->status =
            deem_planner_step_within(search_slot->planner, work - real_work(search_slot), most);
        note_frontier(world, search_slot);
    }
}

/* Returns the counted work after this turn. */
static uint64_t take_turn(const World *world, SearchSlot *search_slot) {
    const Lead *lead = &search_slot->lead;
    uint64_t work = search_slot->work + search_slot->allowance;
    if (work > lead->frontier)
        run_to(world, search_slot, work, search_slot->most_units * deem_memory_unit(world));
    if (search_slot->most_units < lead->units)
        work = MIN(work, lead->grows_at[search_slot->most_units]);
    if (lead->outcome != DEEM_PLAN_SEARCHING) work = MIN(work, lead->frontier + 1);
    return MAX(work, search_slot->work + 1);
}

/* The real work that it may do in a turn, so as to be at the frontier when the counted work is. */
static uint64_t stride_of(const SearchSlot *search_slot) {
    const uint64_t frontier = search_slot->lead.frontier;
    const uint64_t behind = frontier - MIN(frontier, real_work(search_slot));
    const uint64_t ahead = MAX(frontier - MIN(frontier, search_slot->work), 1);
    return search_slot->allowance * MAX(8 * behind / ahead + 1, 8 * (uint64_t)MOST_PACE) / 8;
}

void deem_lead_a_while(const World *world, SearchSlot *search_slot) {
    Lead *lead = &search_slot->lead;
    const uint64_t furthest = real_work(search_slot) + stride_of(search_slot);
    const uint64_t work = take_turn(world, search_slot);
    const uint64_t wanted = work + (work - MIN(work, work_without_lead(world))) / 2;
    run_to(world, search_slot, MIN(furthest, lead->frontier), UINT64_MAX);
    run_to(world, search_slot, MIN(furthest, wanted), lead->most_bytes);
    if (search_slot->status != DEEM_OK) {
        lead->told = (PlanResult){DEEM_PLAN_IDLE};
    } else if (lead->outcome == DEEM_PLAN_SEARCHING || work <= lead->frontier) {
        lead->told = (PlanResult){DEEM_PLAN_SEARCHING};
    } else {
        lead->told = *deem_planner_result(search_slot->planner);
        lead->told.outcome = lead->outcome;
    }
    lead->told.work = work;
}
