/* Once agents have decided: a request that its helper has not picked is declined, or passed on. */
#include "model/operations.h"
#include "state/domain.h"
#include "state/inbox.h"
#include "world/act/act.h"
#include "world/core/workers.h"
#include "world/intent/intent.h"
#include "world/social/requests.h"

enum { MAX_PASSES = 16, MOST_FORKS = 64 };

static bool is_option(const View *view, Slot agent, uint32_t ability, const Value *arguments,
                      const AgentRequest *request) {
    if (ability >= PENDING_STOP) return false;
    const Option *option = option_at(type_of(view, agent), ability);
    return option->definition == request->option &&
           same_arguments(option, arguments, request->arguments);
}

static bool has_parked(const View *view, Slot agent) {
    EACH (const AgentRequest, request, social_of(view, agent)->requests) {
        if (request->is_parked && is_open(request)) return true;
    }
    return false;
}

/* The helper leaves off waiting, and weighs the favour against all but what it was doing. Its own
 * request stands meanwhile. */
static void make_way_for(World *world, AgentRequest *favour) {
    const View *view = &world->state.view;
    Slot helper = favour->helper;
    Track *track = asking_track(agent_of(world, helper), awaited_request(view, helper));
    deem_park_request(world, helper);
    favour->is_favour = true;
    if (track->running != NO_INDEX)
        deem_add_cooldown(world, helper, track->running, track->arguments, DEEM_DROP_SET_ASIDE,
                          favour->done_by - view->time);
    Actor actor = deem_actor_of(world, track);
    deem_stop_track(
        &actor, (Ending){DEEM_REASON_INTERRUPTED, {.verdict = "its helper needs a favour first"}});
    if (has_nesting(track)) attend_soon(&world->state, helper);
    wake(world, helper);
}

/* To leave off would end the actions around it too, and they would begin again for ever. */
static bool asks_from_within(const World *world, Slot agent) {
    const AgentRequest *own = awaited_request(&world->state.view, agent);
    return asking_track(agent_of(world, agent), own)->nesting->parent != NULL;
}

/* A search for a circle of agents that wait for each other. */
typedef struct Circle {
    const View *view;
    Slot asker;
    uint32_t links_left; /* it may run into a circle of other agents */
    bool are_all_taken;
} Circle;

/* `forks` counts the requests on the way that were not their asker's first, and bounds the stack.
 */
static bool leads_back(Circle *circle, Slot agent, bool are_all_taken, uint32_t forks) {
    while (agent != circle->asker) {
        const AgentRequest *first = awaited_request(circle->view, agent);
        if (!first || !circle->links_left) return false;
        circle->links_left--;
        for (const AgentRequest *other = first;
             forks < MOST_FORKS &&
             (other = deem_next_awaited(circle->view, agent, other)) != NULL;) {
            if (leads_back(circle, other->helper,
                           are_all_taken && other->status == REQUEST_IS_TAKEN, forks + 1))
                return true;
        }
        are_all_taken &= first->status == REQUEST_IS_TAKEN;
        agent = first->helper;
    }
    circle->are_all_taken = are_all_taken;
    return true;
}

/* One favour may be asked in return for a request, but none in return for a favour. */
static void untangle(World *world, Slot asker, AgentRequest *request) {
    const View *view = &world->state.view;
    const AgentRequest *own = awaited_request(view, asker);
    while (own && own != request) own = deem_next_awaited(view, asker, own);
    Circle circle = {view, asker, 2 * world->state.askers.count};
    if (!own || !social_of(view, asker)->askers.count ||
        !leads_back(&circle, request->helper, true, 0))
        return;
    if (request->status == REQUEST_IS_TAKEN && !circle.are_all_taken) return;
    if (request->status == REQUEST_IS_TAKEN || has_parked(view, asker) ||
        has_parked(view, request->helper) || asks_from_within(world, request->helper)) {
        deem_close_request(world, asker, request, REQUEST_IS_DEADLOCKED);
    } else {
        make_way_for(world, request);
    }
}

typedef struct Referral {
    Slot asker;
    const AgentRequest *request;
    const Parameter *domain;
    Slot next;
} Referral;

static void find_next_helper(Worker *worker, void *context, uint32_t unused) {
    (void)unused;
    Referral *referral = context;
    const View *view = &worker->world->state.view;
    const AgentRequest *request = referral->request;
    Scope scope = scope_of(worker->world, request->helper, NULL);
    Candidates known = deem_domain_collect(&scope, referral->domain, NULL, &worker->scratch);
    float nearest = INFINITY;
    for (uint32_t i = 0; i < known.count; i++) {
        Slot other = known.items[i].u;
        float distance =
            distance_between(position_of(view, request->helper), position_of(view, other));
        if ((referral->next && distance >= nearest) ||
            deem_offer_to(view, other, request->option, referral->asker) == NO_INDEX ||
            deem_has_asked(social_of(view, referral->asker), step_of_request(request), other))
            continue;
        nearest = distance;
        referral->next = other;
    }
}

static void decline(World *world, Slot asker, AgentRequest *request, const Option *offer) {
    const View *view = &world->state.view;
    Referral referral = {asker, request, offer->pass_on};
    if (offer->pass_on && request->role == NO_INDEX &&
        social_of(view, asker)->requests.count <= MAX_PASSES)
        deem_run_on_tick_thread(world, find_next_helper, &referral);
    AgentRequest passed = *request;
    deem_close_request(world, asker, request,
                       referral.next ? REQUEST_IS_PASSED_ON : REQUEST_IS_DECLINED);
    if (!referral.next) return;
    passed.helper = referral.next;
    passed.is_favour = false;
    passed.answer_by = view->time + passed.patience;
    deem_open_request(world, asker, &passed, "");
}

static bool has_lost_argument(const View *view, const AgentRequest *request) {
    const Value *argument = request->arguments;
    EACH (const Parameter, parameter, asked_option(view, request)->parameters) {
        Slot entity = argument++->u;
        if (parameter->type == DEEM_ENTITY && entity && !view->is_alive[entity]) return true;
    }
    return false;
}

static bool is_met(World *world, const AgentRequest *request, const Option *goal) {
    Scope scope = scope_of(world, request->helper, request->arguments);
    return !goal->is_action_goal && !deem_first_false(&scope, goal->conditions);
}

static bool may_yet_take(const World *world, Slot asker, const AgentRequest *request,
                         uint32_t ability) {
    const View *view = &world->state.view;
    Slot helper = request->helper;
    const Agent *agent = agent_of(world, helper);
    uint8_t think_flags = world->state.think_flags[helper];
    /* To take it up, it would withdraw the very order that the request serves. */
    if (!request->is_parked && deem_works_for(view, asker, helper)) return false;
    return !is_due(request->answer_by, view->time) ||
           ((think_flags & IS_WOKEN) && !(think_flags & IS_DORMANT)) || deem_is_planning(agent) ||
           is_option(view, helper, agent->track.pending, agent->track.pending_arguments, request) ||
           view_cooldown(view, helper, ability, request->arguments, 0) == DEEM_DROP_SET_ASIDE;
}

static void review(World *world, Slot asker, uint32_t index) {
    const View *view = &world->state.view;
    AgentRequest *request = &social_of(view, asker)->requests.items[index];
    /* One that is taken stays so until its helper settles it. */
    if (!is_open(request) ||
        (request->status == REQUEST_IS_TAKEN && !is_due(request->done_by, view->time)))
        return;
    uint32_t ability = deem_offer_to(view, request->helper, request->option, asker);
    if (ability == NO_INDEX || is_due(request->done_by, view->time)) {
        deem_close_request(world, asker, request,
                           !view->is_alive[request->helper] ? REQUEST_IS_LOST
                           : ability == NO_INDEX            ? REQUEST_IS_DECLINED
                                                            : REQUEST_IS_TIMED_OUT);
        return;
    }
    const Track *track = &agent_of(world, request->helper)->track;
    bool is_served = is_option(view, request->helper, track->running, track->arguments, request);
    request->status = is_served ? REQUEST_IS_TAKEN : REQUEST_IS_ASKED;
    untangle(world, asker, request);
    if (request->status != REQUEST_IS_ASKED) return;
    const Option *offer = option_at(type_of(view, request->helper), ability);
    if (is_met(world, request, offer)) {
        deem_close_request(world, asker, request, REQUEST_IS_DONE);
    } else if (has_lost_argument(view, request)) {
        deem_close_request(world, asker, request, REQUEST_IS_LOST);
    } else if (!may_yet_take(world, asker, request, ability)) {
        decline(world, asker, request, offer);
    }
}

/* Each asker is three cache misses away from its helpers, which overlap if each is asked for a
 * little sooner than the next. */
static void prefetch_requests(const State *state, uint32_t at) {
    const View *view = &state->view;
    const Slots askers = state->askers;
    if (at + 6 < askers.count) prefetch_agent(view, askers.items[at + 6]);
    const Social *social = at + 4 < askers.count ? social_of(view, askers.items[at + 4]) : NULL;
    for (uint32_t i = 0; social && i < social->requests.count; i++)
        PREFETCH(&social->requests.items[i]);
    social = at + 2 < askers.count ? social_of(view, askers.items[at + 2]) : NULL;
    for (uint32_t i = 0; social && i < social->requests.count; i++)
        prefetch_agent(view, social->requests.items[i].helper);
}

void deem_review_requests(World *world) {
    State *state = &world->state;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < state->askers.count; i++) {
        Slot asker = state->askers.items[i];
        prefetch_requests(state, i);
        const Social *social = social_of(&state->view, asker);
        for (uint32_t at = 0; social && at < social->requests.count; at++) review(world, asker, at);
        if (social && !has_parked(&state->view, asker) && !deem_is_asking_again(world, asker))
            deem_drop_parked(world, asker);
    }
    EACH (const Slot, asker, state->askers) {
        const Social *social = social_of(&state->view, *asker);
        if (social && social->requests.count) state->askers.items[kept++] = *asker;
    }
    state->askers.count = kept;
}
