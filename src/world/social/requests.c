/* How requests and orders open and close. Each that opens closes once. */
#include "world/social/requests.h"
#include "state/format.h"
#include "state/inbox.h"
#include "world/core/api.h"
#include "world/core/events.h"

#define VERDICT(text) text, "it " text

static const struct {
    deem_reason reason;
    const char *verdict, *sentence;
} closings[REQUEST_STATUS_COUNT] = {
    [REQUEST_IS_DONE] = {DEEM_REASON_SUCCEEDED, VERDICT("is done")},
    [REQUEST_IS_DECLINED] = {DEEM_REASON_FAILED, VERDICT("is declined")},
    [REQUEST_IS_PASSED_ON] = {DEEM_REASON_INTERRUPTED, VERDICT("is passed on")},
    [REQUEST_IS_FAILED] = {DEEM_REASON_FAILED, VERDICT("could not be done")},
    [REQUEST_IS_LOST] = {DEEM_REASON_TARGET_LOST, VERDICT("has lost its helper or its target")},
    [REQUEST_IS_TIMED_OUT] = {DEEM_REASON_FAILED, VERDICT("has timed out")},
    [REQUEST_IS_DEADLOCKED] = {DEEM_REASON_FAILED, VERDICT("would have them wait for each other")},
    [REQUEST_IS_WITHDRAWN] = {DEEM_REASON_INTERRUPTED, VERDICT("is withdrawn")},
};

const char *deem_request_verdict(const AgentRequest *request) {
    return closings[request->status].verdict;
}

RequestStatus deem_closing_of(const deem_event *event) {
    RequestStatus status = REQUEST_STATUS_COUNT - 1;
    while (status > REQUEST_IS_DONE && strcmp(event->detail, closings[status].sentence) != 0)
        status--;
    return status;
}

static void post_request_event(World *world, Slot agent, Slot other, const AgentRequest *request,
                               deem_event details) {
    const View *view = &world->state.view;
    const Option *option = asked_option(view, request);
    deem_value args[MAX_PARAMETERS];
    deem_export_arguments(view, option, request->arguments, args);
    details.name = option->label.name;
    details.text = option->label.text;
    details.args = args + names_asker(option);
    details.arg_count = option->parameters.count - names_asker(option);
    details.target = handle_of(view, other);
    deem_post_event(world, agent, details);
}

/* Keeps a list in order of creation, with nobody twice. */
static bool enter(const View *view, const Allocator *allocator, Slots *list, Slot slot) {
    uint32_t low = 0;
    for (uint32_t high = list->count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (view->births[list->items[middle]] < view->births[slot]) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    if (low < list->count && list->items[low] == slot) return true;
    if (!ARRAY_RESERVE(allocator, *list, list->count + 1)) return false;
    memmove(list->items + low + 1, list->items + low, (list->count++ - low) * sizeof(Slot));
    list->items[low] = slot;
    return true;
}

static bool link_request(State *state, const Allocator *allocator, Slot asker,
                         const AgentRequest *request) {
    Social *helper = is_open(request) ? social_of(&state->view, request->helper) : NULL;
    return enter(&state->view, allocator, &state->askers, asker) &&
           (!helper || enter(&state->view, &state->small, &helper->askers, asker));
}

bool deem_link_requests(State *state, const Allocator *allocator, Slot asker) {
    EACH (const AgentRequest, request, social_of(&state->view, asker)->requests) {
        if (!link_request(state, allocator, asker, request)) return false;
    }
    return true;
}

bool deem_open_request(World *world, Slot asker, const AgentRequest *request, const char *detail) {
    State *state = &world->state;
    Social *social = social_of(&state->view, asker);
    if (!deem_check_memory(
            world, ARRAY_RESERVE(&state->small, social->requests, social->requests.count + 1) &&
                       link_request(state, &world->allocator, asker, request)))
        return false;
    social->requests.items[social->requests.count++] = *request;
    note_any_reference(&state->view, asker);
    post_request_event(world, asker, request->helper, request,
                       (deem_event){.kind = DEEM_EVENT_ASK, .detail = detail});
    if (social_of(&state->view, request->helper)) wake(world, request->helper);
    return true;
}

static void leave_inbox(const View *view, Slot asker, Slot helper) {
    EACH (const AgentRequest, other, social_of(view, asker)->requests) {
        if (other->helper == helper && is_open(other)) return;
    }
    Slots *askers = &social_of(view, helper)->askers;
    uint32_t kept = 0;
    EACH (const Slot, slot, *askers) {
        if (*slot != asker) askers->items[kept++] = *slot;
    }
    askers->count = kept;
}

static void take_back_up(World *world, Slot agent) {
    EACH (Cooldown, cooldown, memory_of(&world->state.view, agent)->cooldowns) {
        if (cooldown->reason == DEEM_DROP_SET_ASIDE) cooldown->until = world->tick_start;
    }
}

void deem_close_request(World *world, Slot asker, AgentRequest *request, RequestStatus status) {
    State *state = &world->state;
    bool was_taken = request->status == REQUEST_IS_TAKEN;
    request->status = (uint8_t)status;
    request->done_by = state->view.time;
    post_request_event(
        world, asker, request->helper, request,
        (deem_event){.kind = DEEM_EVENT_ASK_END,
                     .reason = closings[status].reason,
                     .detail = status == REQUEST_IS_DONE ? "" : closings[status].sentence});
    attend_soon(state, asker);
    /* The action's `helper` has played its part, and may as well go. */
    if ((status == REQUEST_IS_DONE || status == REQUEST_IS_PASSED_ON) &&
        request->role == NO_INDEX && !request->is_parked)
        asking_track(agent_of(world, asker), request)->spared |= 1;
    if (!social_of(&state->view, request->helper)) return;
    leave_inbox(&state->view, asker, request->helper);
    if (request->is_favour) take_back_up(world, request->helper);
    if (was_taken || request->is_favour ||
        agent_of(world, request->helper)->track.pending != NO_INDEX) {
        wake(world, request->helper);
        attend_soon(state, request->helper);
    }
}

void deem_drop_requests(World *world, Slot asker, uint32_t step) {
    Social *social = social_of(&world->state.view, asker);
    EACH (AgentRequest, request, social->requests) {
        if (step_of_request(request) == step && is_open(request))
            deem_close_request(world, asker, request, REQUEST_IS_WITHDRAWN);
    }
    uint32_t kept = 0;
    EACH (const AgentRequest, request, social->requests) {
        if (step_of_request(request) != step) social->requests.items[kept++] = *request;
    }
    social->requests.count = kept;
}

bool deem_has_asked(const Social *social, uint32_t step, Slot helper) {
    EACH (const AgentRequest, request, social->requests) {
        if (step_of_request(request) == step && request->helper == helper) return true;
    }
    return false;
}

static AgentRequest *next_served(Inbox *inbox) {
    const View *view = inbox->view;
    const Track *track = &agent_in(view, inbox->helper)->track;
    return deem_inbox_find(inbox, option_at(type_of(view, inbox->helper), track->running),
                           track->arguments);
}

void deem_accept_requests(World *world, Slot helper) {
    Inbox inbox = {&world->state.view, helper};
    for (AgentRequest *request; (request = next_served(&inbox)) != NULL;) {
        request->status = REQUEST_IS_TAKEN;
        post_request_event(world, helper, inbox.asker, request,
                           (deem_event){.kind = DEEM_EVENT_ACCEPT});
    }
}

/* One piece of work answers one request of an agent that has asked for it twice. */
static bool has_just_been_served(const View *view, Slot asker, const AgentRequest *request) {
    EACH (const AgentRequest, other, social_of(view, asker)->requests) {
        if (other->status == REQUEST_IS_DONE && other->done_by == view->time &&
            other->role == NO_INDEX && other->helper == request->helper &&
            other->option == request->option)
            return true;
    }
    return false;
}

void deem_settle_requests(World *world, Slot helper, deem_reason reason) {
    const Inbox whole = {&world->state.view, helper};
    Inbox inbox = whole;
    for (AgentRequest *request; (request = next_served(&inbox)) != NULL;) {
        if (reason == DEEM_REASON_INTERRUPTED || reason == DEEM_REASON_RELOADED ||
            has_just_been_served(inbox.view, inbox.asker, request)) {
            request->status = REQUEST_IS_ASKED;
            request->answer_by = world->state.view.time + request->patience;
            continue;
        }
        deem_close_request(world, inbox.asker, request,
                           reason == DEEM_REASON_SUCCEEDED ? REQUEST_IS_DONE
                           : reason == DEEM_REASON_FAILED  ? REQUEST_IS_FAILED
                                                           : REQUEST_IS_LOST);
        /* Closing one moves the list. */
        inbox = whole;
    }
}

static uint16_t arguments_that_are(const Option *option, const Value *arguments, Slot entity) {
    uint16_t bits = 0;
    for (uint32_t i = 0; i < option->parameters.count; i++) {
        if (option->parameters.items[i].type == DEEM_ENTITY && arguments[i].u == entity) {
            bits |= (uint16_t)(1u << i);
        }
    }
    return bits;
}

static void spare(const View *view, Track *track, Slot entity) {
    const AgentType *type = type_of(view, track->slot);
    if (track->action != NO_INDEX)
        track->spared |=
            arguments_that_are(option_at(type, track->action), track->action_arguments, entity);
    if (track->running != NO_INDEX)
        track->spared_by_goal |=
            arguments_that_are(option_at(type, track->running), track->arguments, entity);
}

void deem_spare_target(World *world, Track *track, Slot entity) {
    const View *view = &world->state.view;
    const Slot agent = track->slot;
    for (; track; track = track->nesting->parent) spare(view, track, entity);
    Slot helper = agent;
    EACH_REQUESTER (requester, view, agent) {
        EACH_TRACK (Track, asking, agent_of(world, requester)) spare(view, asking, entity);
        /* Nothing is left to do for the other members that were set on it. */
        EACH (AgentRequest, request, social_of(view, requester)->requests) {
            if (is_open(request) && request->role != NO_INDEX && request->helper != helper &&
                entity != requester &&
                arguments_that_are(asked_option(view, request), request->arguments, entity))
                deem_close_request(world, requester, request, REQUEST_IS_DONE);
        }
        helper = requester;
    }
}
