/* How one agent plans, begins and ends what it does. */
#ifndef DEEM_WORLD_CONDUCT_H
#define DEEM_WORLD_CONDUCT_H

#include "world/state.h"

/* planning.c */
void deem_plan_all(World *world, uint64_t new_requests);

/* Has an agent wait for an option, or for none with NO_INDEX, and for a search if it is a goal. */
void deem_wait_for(World *world, Slot slot, uint32_t ability, const Value *arguments);
bool deem_queue_for_search(World *world, Slot slot);
void deem_leave_queue(World *world, Slot slot);
bool deem_seat_agent(World *world, Seat *seat, Slot agent);

/* Notes the present value of each `start(x)` of a goal that `captures` lacks. False if there is no
 * memory. */
bool deem_capture_starts(World *world, Slot slot, uint32_t goal, const Value *arguments,
                         Captures *captures);

/* 0 if the turn is stale. */
Slot deem_holder_of(const World *world, Turn turn);

/* True if what the agent waits for is a new plan for its running goal. */
bool deem_is_replanning(const World *world, Slot agent);
PlanRequest deem_request_of(const World *world, Slot slot);

/* bars.c */
Bar *deem_bar(World *world, Slot agent, uint32_t ability, const Value *arguments, deem_drop reason,
              double seconds);
void deem_unpin_bars(World *world, Slot agent);
void deem_prune_bars(World *world, Slot agent);

/* So that whoever takes a despawned entity's slot does not take its bars too. */
void deem_lift_bars_on_the_dead(const View *view, Slot agent);

/* conduct.c: what an agent does in a tick. */
void deem_act(World *world, Slot slot);

/* Ends the running action, and moves its plan on. */
void deem_conclude_action(World *world, Slot slot, Ending ending);

/* lifecycle.c: how actions and goals begin and end. */
void deem_begin_action(World *world, Slot slot, uint32_t ability, const Value *arguments,
                       bool is_filling);
void deem_end_action(World *world, Slot slot, Ending ending);
void deem_take_up_awaited(World *world, Slot slot);
void deem_end_goal(World *world, Slot slot, Ending ending);
void deem_demote_to_filling(World *world, Slot slot);
void deem_drop_plan(World *world, Slot slot);

/* Ends the running action and goal, if any. */
void deem_end_all(World *world, Slot agent, deem_reason reason);

/* With the agent's captures, if it pursues a goal, and its random stream. */
Scope deem_conduct_scope(const World *world, Slot slot, const Value *arguments);

/* claims.c */

/* Takes or gives up the claims of the running option, plan and default action. */
void deem_set_claims(const View *view, Slot slot, bool holds);

/* replay.c */

/* A search meets the conditions of an action on request, and the action itself comes last. */
PlannedStep deem_last_step_of_errand(const World *world, Slot slot, const Option *errand,
                                     const Value *arguments);

/* Imagines a step on the scope's draft. False if it could not be taken. */
bool deem_imagine_step(World *world, Scope *scope, const Option *action);

/* True if the rest of the running plan still leads to the goal. */
bool deem_plan_holds(World *world, Slot slot);

#endif
