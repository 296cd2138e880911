/* How requests and orders open and close. */
#ifndef DEEM_WORLD_SOCIAL_REQUESTS_H
#define DEEM_WORLD_SOCIAL_REQUESTS_H

#include "state/inbox.h"
#include "world/snapshot/snapshot.h"

static inline const Option *asked_option(const View *view, const AgentRequest *request) {
    return &view->model->options.items[request->option];
}

/* Opening one moves its asker's others. */
bool deem_open_request(World *world, Slot asker, const AgentRequest *request, const char *detail);
void deem_close_request(World *world, Slot asker, AgentRequest *request, RequestStatus status);

/* What became of a closed one, such as "is declined". */
const char *deem_request_verdict(const AgentRequest *request);

/* Enters an asker's requests in the lists that follow from them. False if there is no memory. */
bool deem_link_requests(State *state, const Allocator *allocator, Slot asker);

/* Withdraws and forgets the requests of one running step, or with NO_INDEX those that are parked.
 */
void deem_drop_requests(World *world, Slot asker, uint32_t step);

/* True if that step, or with NO_INDEX what is parked, has asked this agent. */
bool deem_has_asked(const Social *social, uint32_t step, Slot helper);

/* Has the next review find out whether it is taken, and whether it closes a circle. */
static inline void review_anew(AgentRequest *request) {
    if (request->status == REQUEST_IS_TAKEN) request->status = REQUEST_IS_ASKED;
}

static inline uint32_t step_of_request(const AgentRequest *request) {
    return request->is_parked ? NO_INDEX : request->step;
}

/* The agent has just taken up, or is about to end, its running goal, which is on request. */
void deem_accept_requests(World *world, Slot helper);
void deem_settle_requests(World *world, Slot helper, deem_reason reason);

/* The agent is about to despawn `entity`. That loses no target for it, nor for those it works for.
 */
void deem_spare_target(World *world, Track *track, Slot entity);

extern const SectionCode deem_requests_section;

#endif
