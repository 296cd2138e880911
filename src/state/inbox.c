#include "state/inbox.h"

AgentRequest *deem_inbox_next(Inbox *inbox) {
    const Social *own = social_of(inbox->view, inbox->helper);
    for (; own && inbox->next_asker < own->askers.count; inbox->next_asker++) {
        inbox->asker = own->askers.items[inbox->next_asker];
        const Social *theirs = social_of(inbox->view, inbox->asker);
        while (inbox->next_request < theirs->requests.count) {
            AgentRequest *request = &theirs->requests.items[inbox->next_request++];
            if (request->helper == inbox->helper && is_open(request)) return request;
        }
        inbox->next_request = 0;
    }
    return NULL;
}

AgentRequest *deem_inbox_find(Inbox *inbox, const Option *option, const Value *arguments) {
    for (AgentRequest *request; (request = deem_inbox_next(inbox)) != NULL;) {
        if (request->option == option->definition &&
            same_arguments(option, request->arguments, arguments))
            return request;
    }
    return NULL;
}

Slot deem_requester_of(const View *view, Slot agent) {
    Inbox inbox = {view, agent};
    for (const AgentRequest *request; (request = deem_inbox_next(&inbox)) != NULL;) {
        if (request->status == REQUEST_IS_TAKEN && !request->is_parked) return inbox.asker;
    }
    return 0;
}

bool deem_works_for(const View *view, Slot agent, Slot requester) {
    EACH_REQUESTER (above, view, agent) {
        if (above == requester) return true;
    }
    return false;
}

uint32_t deem_offer_to(const View *view, Slot helper, uint32_t definition, Slot asker) {
    if (helper == asker || !social_of(view, helper)) return NO_INDEX;
    const AgentType *type = type_of(view, helper);
    uint32_t ability = deem_offer_find(type, definition);
    bool is_offered = ability != NO_INDEX &&
                      view_has_tags(view, asker, type->abilities.items[ability].option->offered_to);
    return is_offered ? ability : NO_INDEX;
}

bool deem_may_ask(const View *view, Slot asker, Slot helper, uint32_t definition) {
    if (deem_offer_to(view, helper, definition, asker) == NO_INDEX) return false;
    EACH (const AgentRequest, request, social_of(view, helper)->requests) {
        if (request->helper == asker && request->option == definition && is_open(request))
            return false;
    }
    return true;
}

static bool is_on_main(Agent *agent, const AgentRequest *request) {
    const Track *track = asking_track(agent, request);
    while (track && track->nesting->parent) track = track->nesting->parent;
    return !track || track == &agent->track;
}

AgentRequest *deem_next_awaited(const View *view, Slot agent, const AgentRequest *last) {
    const Social *social = social_of(view, agent);
    for (uint32_t i = last ? (uint32_t)(last - social->requests.items) + 1 : 0;
         social && i < social->requests.count; i++) {
        AgentRequest *request = &social->requests.items[i];
        if (is_open(request) && request->role == NO_INDEX && !request->is_parked &&
            is_on_main(agent_in(view, agent), request))
            return request;
    }
    return NULL;
}
