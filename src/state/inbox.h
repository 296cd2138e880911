/* Who may be asked for what, and what an agent has been asked. */
#ifndef DEEM_STATE_INBOX_H
#define DEEM_STATE_INBOX_H

#include "state/agent.h"
#include "state/view.h"

/* Walks the open requests that are laid on one agent. Zeroed, with these two set, is ready. */
typedef struct Inbox {
    const View *view;
    Slot helper;
    Slot asker; /* of the request that was found last */
    uint32_t next_asker, next_request;
} Inbox;

/* Null at the end. */
AgentRequest *deem_inbox_next(Inbox *inbox);

/* The next that asks for `option` with these arguments. */
AgentRequest *deem_inbox_find(Inbox *inbox, const Option *option, const Value *arguments);

static inline bool is_asked_for(const View *view, Slot helper, const Option *option,
                                const Value *arguments) {
    return deem_inbox_find(&(Inbox){view, helper}, option, arguments) != NULL;
}

enum { TRACK_ID_SHIFT = 20 };

/* What a request has as its `step`: that of the action, and which track that is on. */
static inline uint32_t request_step(const Track *track, uint32_t index) {
    return (uint32_t)track->nesting->id << TRACK_ID_SHIFT | index;
}

static inline uint32_t asking_step(const AgentRequest *request) {
    return request->step & ((1u << TRACK_ID_SHIFT) - 1);
}

/* Null if there is none. */
static inline Track *asking_track(Agent *asker, const AgentRequest *request) {
    EACH_TRACK (Track, track, asker) {
        if (track->nesting->id == request->step >> TRACK_ID_SHIFT) return track;
    }
    return NULL;
}

/* The next after `last`, or the first for null, that keeps the agent from serving others. Those
 * that it makes beside `main` do not. */
AgentRequest *deem_next_awaited(const View *view, Slot agent, const AgentRequest *last);

/* The first of those, or null. */
static inline AgentRequest *awaited_request(const View *view, Slot agent) {
    return deem_next_awaited(view, agent, NULL);
}

/* The agent that waits for what this one is doing, or 0. */
Slot deem_requester_of(const View *view, Slot agent);

/* Its requester, that one's, and so on. The count ends a circle, which only a forged save can hold.
 */
#define EACH_REQUESTER(requester, view, agent)                                                  \
    for (Slot requester = deem_requester_of(view, agent), requesters_left = (view)->slot_count; \
         (requester) && requesters_left;                                                        \
         (requester) = deem_requester_of(view, requester), requesters_left--)

/* True if `requester` waits for what the agent is doing, itself or through other agents. */
bool deem_works_for(const View *view, Slot agent, Slot requester);

/* The ability by which `helper` would take on the option `definition` for `asker`, or NO_INDEX. */
uint32_t deem_offer_to(const View *view, Slot helper, uint32_t definition, Slot asker);

/* True if `helper` offers it, and is not itself asking `asker` for that very option. */
bool deem_may_ask(const View *view, Slot asker, Slot helper, uint32_t definition);

#endif
