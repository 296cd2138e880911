/* What an agent means to do: its pick, its plan, its claims and its cooldowns. Deciding, planning
 * and acting all work on these, and so need not know each other. */
#ifndef DEEM_WORLD_INTENT_INTENT_H
#define DEEM_WORLD_INTENT_INTENT_H

#include "world/snapshot/snapshot.h"

static inline const AgentType *type_of_track(const World *world, const Track *track) {
    return type_of(&world->state.view, track->slot);
}

/* tracks.c: a new, idle one that serves a step of `parent`, or stands beside the main one if that
 * is null. Null if the agent has too many, or there is no memory. */
Track *deem_add_track(World *world, Slot slot, Track *parent, uint32_t step);

/* It must run nothing. What it waits for is given up. */
void deem_remove_track(World *world, Track *track);

/* Removes the tracks that wait for their parent to start. */
void deem_drop_early_picks(World *world, Track *parent);

/* The first track within `parent`, or the main one for null. */
static inline Track *first_track(Agent *agent, const Track *parent) {
    return parent ? parent->nesting->children : &agent->track;
}

/* following.c: has the agent's tracks wait for what it has picked. */
void deem_follow_pick(World *world, const Pick *pick);

/* The same for what a running group has. */
void deem_follow_decision(World *world, Track *group, const Decision *decision);

/* Has an agent decide now, and follows its pick. False if it does not think, or no budget is left.
 */
bool deem_decide_at_once(World *world, Slot agent);

/* Whether one of a running group's options could start, if only after a rest. */
bool deem_group_has_option(World *world, const Track *group);

/* thinking_budget.c: leaves in the lists, one for each type, those whom the tick's budgets reach.
 */
void deem_hold_to_budget(World *world, Slots *due, uint32_t total, Arena *scratch);

/* False, with nothing spent, if they do not reach for one more decision of this agent. */
bool deem_spend_on_thinking(World *world, Slot agent);

/* Has a track wait for an option, or for none with NO_INDEX, and for a search if that needs one. */
void deem_set_pending(World *world, Track *track, uint32_t ability, const Value *arguments);
bool deem_queue_for_search(World *world, Track *track);
void deem_leave_queue(World *world, Track *track);

/* The same in any band. A search that the track has under way is dropped. */
bool deem_queue_in_band(World *world, Track *track, SearchBand band);

/* The track whose turn is next, or null. */
Track *deem_first_in_band(World *world, SearchBand band);
bool deem_assign_search_slot(World *world, SearchSlot *search_slot, Track *track, SearchBand band);

/* What it waits for needs no search, or has had it. */
bool deem_is_pending_ready(const AgentType *type, const Track *track);

/* Notes the present value of each `start(x)` of a goal that `captures` lacks. False if there is no
 * memory. */
bool deem_capture_starts(World *world, Slot slot, uint32_t goal, const Value *arguments,
                         Captures *captures);

/* Null if the entry is stale. */
Track *deem_queued_track(const World *world, QueueEntry entry);

/* True if what a track waits for is a new plan for its running goal. */
bool deem_is_replanning(const World *world, const Track *track);

/* And the old one still stands, unless that finds a better. */
static inline bool is_seeking_better_plan(const World *world, const Track *track) {
    return track->goal_state && track->goal_state->plan.length && deem_is_replanning(world, track);
}

PlanRequest deem_plan_request_of(const World *world, const Track *track);

Cooldown *deem_add_cooldown(World *world, Slot agent, uint32_t ability, const Value *arguments,
                            deem_drop reason, double seconds);

/* Unless the agent is still looking for a goal with a plan. */
void deem_unpin_cooldowns(World *world, Slot agent);
void deem_prune_cooldowns(World *world, Slot agent);

/* So that whoever takes a despawned entity's slot does not take its cooldowns too. */
void deem_drop_cooldowns_on_despawned(const View *view, Slot agent);

void deem_start_pending(World *world, Track *track);
void deem_end_goal(World *world, Track *track, Ending ending);
void deem_drop_plan(World *world, Track *track);

/* Gives up what a track waits for, as it cannot be started or has no need to be. */
void deem_give_up_pending(World *world, Track *track, Obstacle obstacle);

/* With the track's captures, if it pursues a goal, and the agent's random stream. */
Scope deem_action_scope(const World *world, const Track *track, const Value *arguments);

/* A bit for each argument in the fog that its sensor does not hold. */
uint16_t deem_unsensed_arguments(const View *view, Slot agent, const Option *option,
                                 const Value *arguments);

/* A search meets the conditions of an action on request, and the action itself comes last. */
PlannedStep deem_last_step_of_action_goal(const World *world, Slot slot, const Option *goal,
                                          const Value *arguments);

/* Imagines a step on the scope's draft. False if it could not be taken. */
bool deem_imagine_step(World *world, Scope *scope, const Option *action);

/* What a plan for the running goal would now cost from the word `from` on, or infinity if it no
 * longer leads there. `has_begun` lets its first step do without its `requires`. */
double deem_plan_cost_now(World *world, const Track *track, const Plan *plan, uint32_t from,
                          bool has_begun);

/* What goals' plans cost, for the scores that ask. */
bool deem_cache_plan_cost(World *world, const Track *track, float cost);

void deem_prune_plan_costs(World *world, Slot agent);

void deem_note_cost_left(World *world, const Track *track);

/* Starts the cooldown or retry of an action or goal that has ended, and learns from it. One that
 * `is_fleeting` has ended in the tick in which it began. */
void deem_note_end(World *world, Track *track, uint32_t ability, const Value *arguments,
                   deem_reason reason, bool is_fleeting);

/* Leaves a track without a running option, which has ended for this reason. */
void deem_clear_option(World *world, Track *track, deem_reason reason);

/* One track's part of the sections of these names. */
void deem_save_pick(Saver *saver, const Track *track);
void deem_restore_pick(AgentRestorer *restoring);
void deem_save_plan(Saver *saver, const Track *track);
void deem_restore_plan(AgentRestorer *restoring);

extern const SectionCode deem_cooldowns_section, deem_pick_section, deem_plan_costs_section,
    deem_plan_section;

#endif
