/* The phase in which agents act, and whatever else ends an action. */
#ifndef DEEM_WORLD_ACT_ACT_H
#define DEEM_WORLD_ACT_ACT_H

#include "world/act/actor.h"

/* Closes the requests that helpers have not picked, or that time or death has ended. */
void deem_review_requests(World *world);

void deem_act_all(World *world);

/* What an agent does in a tick. */
void deem_act(World *world, Slot slot);

/* The same, which need not visit an agent that cruises. */
void deem_take_turn(World *world, Slot slot);

/* cruising.c: turns an agent to a finite direction, and moves it for so long. */
void deem_walk_on(World *world, Slot slot, Vec3 direction, float speed, double seconds);

/* False if it arrives in this tick, or has to stop. */
bool deem_cruise_direction(const World *world, Slot slot, const Cruise *cruise, Vec3 *direction);

/* Takes the turn of one who cruises. False, with nothing done, if it must be a whole one. */
bool deem_cruise(World *world, Slot slot);

/* Whether nothing follows agents' steps in this tick: no index, no loop and no clock. */
bool deem_may_glide(const World *world);

/* If so, this takes the turns of the world's agents from `first` on, for as long as they only walk
 * straight or have nothing to do. Gives the first that needs more, or `end`. */
uint32_t deem_glide(World *world, uint32_t first, uint32_t end);

/* move_steps.c: takes the turn of one who cruises up to a corner of its way. False, with nothing
 * done, if it may arrive in this tick. */
bool deem_round_corner(World *world, Slot slot, Cruise *cruise);

/* Without a speed if its next turn must be a whole one. */
Cruise deem_cruise_after_turn(const Actor *actor);

/* shared_turns.c: has the agents take their turns, some on other threads. False, with nothing done,
 * if that would not pay. */
bool deem_share_turns(World *world);

/* Gives an agent the type that it is to become, once all that it does has ended. */
void deem_go_on_becoming(Actor *actor);

void deem_stop_all_steps(World *world, deem_reason reason);

/* Ends what it is doing, and removes it. An entity that is gone already is ignored. */
void deem_despawn(World *world, Slot slot);

/* Despawns those that handlers have asked to. */
void deem_run_deferred_despawns(World *world);

/* Clears what refers to despawned entities, and frees their slots a tick later. */
void deem_release_despawned(World *world);

void deem_recycle_slots(World *world);

/* Leaves the request that the agent waits for standing, so that its action can be interrupted. */
void deem_park_request(World *world, Slot asker);

/* Withdraws a parked request, or applies the asker's effects if it has been done. */
void deem_drop_parked(World *world, Slot asker);

/* True if its parked request has been done, and it is running the action that will find it so. */
bool deem_is_asking_again(const World *world, Slot asker);

/* One track's part of the first of these sections. */
void deem_save_action(Saver *saver, const Track *track);
void deem_restore_action(AgentRestorer *restoring);

/* With a null `action` they are passed over. */
void deem_save_steps(Saver *saver, const Track *track, const Option *action);
void deem_restore_steps(const AgentRestorer *restoring, const Option *action);

extern const SectionCode deem_action_section, deem_nesting_section;

#endif
