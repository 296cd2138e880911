/* The step that ends an action with a `request`: it asks, and waits for the outcome. */
#include "state/inbox.h"
#include "world/act/act.h"
#include "world/act/steps.h"
#include "world/entity/entities.h"
#include "world/intent/intent.h"
#include "world/social/requests.h"

AgentRequest deem_draft_request(Run *run, uint32_t step, Slot helper, uint32_t option, Expr timeout,
                                Expr patience) {
    /* MAX takes its second operand for a NaN. */
    float seconds = deem_evaluate_float(&run->scope, patience);
    AgentRequest request = {helper, option, step, NO_INDEX, .patience = MAX(seconds, 0)};
    request.answer_by = run->now + request.patience;
    seconds = deem_evaluate_float(&run->scope, timeout);
    request.done_by = run->now + MAX(seconds, 0);
    request.arguments[0] = word_value(run->slot);
    return request;
}

static const AgentRequest *latest_of(const Social *social, uint32_t step) {
    const AgentRequest *latest = NULL;
    EACH (const AgentRequest, request, social->requests) {
        if (step_of_request(request) == step) latest = request;
    }
    return latest;
}

static bool is_doing_a_favour(const View *view, Slot agent) {
    Inbox inbox = {view, agent};
    for (const AgentRequest *request; (request = deem_inbox_next(&inbox)) != NULL;) {
        if (request->is_favour) return true;
    }
    return false;
}

static deem_name action_name(const World *world, const Track *track) {
    return track->action == NO_INDEX
               ? 0
               : option_at(type_of_track(world, track), track->action)->label.name;
}

/* The helper has done its part, so the asker's `effects` are due, though its action is over. */
static void honour(World *world, Slot asker, const AgentRequest *request) {
    const AgentType *type = type_of(&world->state.view, asker);
    uint32_t ability = deem_ability_find(type, request->asking, false);
    const Option *action = ability == NO_INDEX ? NULL : option_at(type, ability);
    if (!action || !action->request || action->request->action != request->option) return;
    Value arguments[MAX_PARAMETERS];
    copy_arguments(action, arguments, request->arguments);
    arguments[0] = word_value(request->helper);
    deem_apply_effects(world, deem_action_scope(world, &agent_of(world, asker)->track, arguments),
                       action->effects, 0);
}

void deem_drop_parked(World *world, Slot asker) {
    const AgentRequest *parked = latest_of(social_of(&world->state.view, asker), NO_INDEX);
    if (!parked) return;
    if (parked->status == REQUEST_IS_DONE) honour(world, asker, parked);
    deem_drop_requests(world, asker, NO_INDEX);
}

void deem_park_request(World *world, Slot asker) {
    const View *view = &world->state.view;
    deem_drop_parked(world, asker);
    const AgentRequest *awaited = awaited_request(view, asker);
    const uint32_t step = awaited->step;
    const deem_name asking = action_name(world, asking_track(agent_of(world, asker), awaited));
    EACH (AgentRequest, request, social_of(view, asker)->requests) {
        request->is_parked = request->step == step;
        request->asking = asking;
    }
}

bool deem_is_asking_again(const World *world, Slot asker) {
    const AgentRequest *parked = latest_of(social_of(&world->state.view, asker), NO_INDEX);
    if (!parked || parked->status != REQUEST_IS_DONE) return false;
    EACH_TRACK (const Track, track, agent_of(world, asker)) {
        if (parked->asking == action_name(world, track)) return true;
    }
    return false;
}

/* After a favour, the agent goes back to what it had asked, unless it now wants another thing. */
static bool resume_parked(Run *run, const AgentRequest *wanted) {
    const View *view = run->scope.view;
    Social *social = run->agent->memory.social;
    const AgentRequest *parked = latest_of(social, NO_INDEX);
    if (!parked || is_doing_a_favour(view, run->slot)) return false;
    bool stands = is_open(parked) || deem_is_asking_again(run->world, run->slot);
    if (!stands || parked->option != wanted->option ||
        !deem_has_asked(social, NO_INDEX, wanted->helper) ||
        !same_arguments(asked_option(view, wanted), parked->arguments, wanted->arguments)) {
        deem_drop_parked(run->world, run->slot);
        return false;
    }
    EACH (AgentRequest, request, social->requests) {
        if (!request->is_parked) continue;
        request->step = wanted->step;
        request->is_parked = false;
        review_anew(request);
    }
    return true;
}

static bool ask(Run *run, uint32_t index) {
    const RequestSpec *spec = run->action->request;
    const Value *arguments = run->track->action_arguments;
    AgentRequest request =
        deem_draft_request(run, index, arguments[0].u, spec->action, spec->timeout, spec->patience);
    for (uint32_t i = 1; i < run->action->parameters.count; i++)
        request.arguments[i] = arguments[i];
    return resume_parked(run, &request) || deem_open_request(run->world, run->slot, &request, "");
}

Phase deem_run_request(Run *run, uint32_t step) {
    const uint32_t index = request_step(run->track, step);
    const Social *social = run->agent->memory.social;
    const char *name =
        run->scope.view->model->options.items[run->action->request->action].label.text;
    if (!latest_of(social, index) && !ask(run, index))
        return fail(run, name, "cannot be asked for");
    const AgentRequest *request = latest_of(social, index);
    if (is_open(request)) return go_on_at(run, INFINITY);
    run_until(run, request->done_by);
    run->helper = request->helper;
    Phase phase = request->status == REQUEST_IS_DONE
                      ? PHASE_SUCCEEDED
                      : fail(run, name, deem_request_verdict(request));
    deem_drop_requests(run->world, run->slot, index);
    return phase;
}
