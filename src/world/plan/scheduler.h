/* What the files that share out planning have in common. */
#ifndef DEEM_WORLD_PLAN_SCHEDULER_H
#define DEEM_WORLD_PLAN_SCHEDULER_H

#include "world/intent/intent.h"
#include "world/plan/plan.h"

// NOLINTBEGIN(bugprone-macro-parentheses): a declared name cannot be parenthesised.
#define EACH_SEARCH_SLOT(T, each, world) \
    for (T *each = (world)->search_slots; each < (world)->search_slots + SEARCH_SLOTS; each++)
// NOLINTEND(bugprone-macro-parentheses)

/* The searches that take a turn together. */
typedef struct Round {
    SearchBand band;
    uint64_t budget;
    bool is_share;   /* a later band waits for the rest of the tick's budget */
    bool is_crowded; /* a search that has proved long waits for a slot */
    bool is_closed;  /* its band begins no searches */
    uint32_t running[SEARCH_BANDS];
    SearchSlot *search_slots[SEARCH_SLOTS];
    uint32_t count;
} Round;

static inline bool is_rehearsing(const World *world, const SearchSlot *search_slot) {
    return !search_slot->goals.is_searching &&
           !option_at(type_of_track(world, search_slot->track), search_slot->track->pending)
                ->is_goal;
}

/* planning.c */
PlanRequest deem_request_in_slot(const World *world, const SearchSlot *search_slot);

/* bands.c: chooses the band and its searches, and their allowances. False if none may run. */
bool deem_form_round(World *world, const PlanningBudget *budget, Round *round);

/* For a search that has had its turn and goes on. It may lose its slot. */
void deem_review_band(World *world, const Round *round, SearchSlot *search_slot);

/* Drops a search, which will begin again in that band or, if it is the first, in the next. */
void deem_requeue(World *world, SearchSlot *search_slot, SearchBand band);

/* For a search that has just ended. */
void deem_note_setback(World *world, const SearchSlot *search_slot, bool is_found);
bool deem_has_failed_before(const World *world, const Track *track);

/* search_memory.c */
uint64_t deem_memory_unit(const World *world);
uint32_t deem_units_for(const World *world, uint64_t bytes);
uint64_t deem_memory_of_own_search(const World *world);

/* Takes what a search needs from its planner, or from its lead. */
void deem_note_needs(const World *world, SearchSlot *search_slot);

/* Drops searches until the others have what they need. Returns a bit for each band that they wait
 * in. */
unsigned deem_fit_searches(World *world);
void deem_deal_memory(const World *world, const Round *round);

/* True if another long search is likely to have the memory to end. */
bool deem_has_spare_memory(const World *world);

/* For a rehearsal, once the goals that it has run are over. */
void deem_trim_to_one_unit(const World *world, SearchSlot *search_slot);

/* Gives back what free slots hold beyond their share. */
void deem_tidy_planners(World *world);

/* lead.c: turns a search's lead on if it is time to. */
void deem_consider_lead(const World *world, SearchSlot *search_slot);

/* Takes the search's turn, and leaves what the world may know of it in `told`. */
void deem_lead_a_while(const World *world, SearchSlot *search_slot);

/* rethinking.c: what it is worth in nodes that the rethinkers decide again. */
uint64_t deem_work_of_rethinking(World *world);

#endif
