/* What agents do with each other: requests, orders, shared senses, calls and lessons. */
#ifndef DEEM_WORLD_SOCIETY_H
#define DEEM_WORLD_SOCIETY_H

#include "model/duties.h"
#include "world/runner.h"

static inline const Option *asked_option(const View *view, const Duty *duty) {
    return &view->model->options.items[duty->option];
}

/* At a detail of 0, what an agent's sensors hold is out of date, and stays so. */
static inline bool has_its_senses(const World *world, Slot slot) {
    const Agent *agent = agent_of(world, slot);
    return agent && agent->detail > 0;
}

/* duties.c: how requests and orders open and close. Opening one moves its asker's others. */

bool deem_open_duty(World *world, Slot asker, const Duty *duty, const char *detail);
void deem_close_duty(World *world, Slot asker, Duty *duty, DutyStanding standing);

/* What became of a closed one, such as "is declined". */
const char *deem_duty_verdict(const Duty *duty);

/* Enters an asker's duties in the lists that follow from them. False if there is no memory. */
bool deem_link_duties(State *state, const Allocator *allocator, Slot asker);

/* Withdraws and forgets the duties of one running step, or with NO_INDEX those that are parked. */
void deem_drop_duties(World *world, Slot asker, uint32_t step);

/* True if that step, or with NO_INDEX what is parked, has asked this agent. */
bool deem_has_asked(const Ties *ties, uint32_t step, Slot helper);

/* Has the next review find out whether it is taken, and whether it closes a circle. */
static inline void review_anew(Duty *duty) {
    if (duty->standing == DUTY_TAKEN) duty->standing = DUTY_ASKED;
}

static inline uint32_t step_of_duty(const Duty *duty) {
    return duty->is_parked ? NO_INDEX : duty->step;
}

/* The agent has just taken up, or is about to end, its running goal, which is on request. */
void deem_accept_duties(World *world, Slot helper);
void deem_settle_duties(World *world, Slot helper, deem_reason reason);

/* The agent is about to despawn `entity`. That loses no target for it, nor for those it works for.
 */
void deem_spare_target(World *world, Slot agent, Slot entity);

/* answering.c: closes the duties that helpers have not picked, or that time or death has ended. */
void deem_review_duties(World *world);

/* asking.c and squads.c: the steps that wait for other agents. */
Phase deem_run_request(Run *run, uint32_t index);
Phase deem_run_roles(Run *run, uint32_t index);

/* Leaves the request that the agent waits for standing, so that its action can be interrupted. */
void deem_park_request(World *world, Slot asker);

/* Withdraws a parked request, or applies the asker's effects if it has been done. */
void deem_drop_parked(World *world, Slot asker);

/* True if its parked request has been done, and it is running the action that will find it so. */
bool deem_is_asking_again(const World *world, Slot asker);

/* A request with the running agent as its first argument, and no others yet. */
Duty deem_draft_duty(Run *run, uint32_t step, Slot helper, uint32_t option, Expr timeout,
                     Expr patience);

/* sharing.c */
void deem_share_senses(World *world);

/* hearing.c */
void deem_note_cry(World *world, Slot agent, deem_name signal);
void deem_hear_cries(World *world);

/* learning.c */
void deem_learn_from_own(World *world, Slot agent, const Option *action, const Value *arguments,
                         bool has_succeeded);
void deem_learn_from_others(World *world);
void deem_forget_lessons_on_the_dead(const View *view, Lessons *lessons);

/* quotes.c: what goals' plans cost, for the scores that ask. */
bool deem_note_quote(World *world, Slot agent, float cost);
void deem_prune_quotes(World *world, Slot agent);
void deem_outdate_quotes(World *world, Slot agent);
void deem_note_cost_left(World *world, Slot agent);

#endif
