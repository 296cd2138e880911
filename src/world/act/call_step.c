/* The `call:` step. */
#include "state/call.h"
#include "world/act/steps.h"
#include "world/core/api.h"
#include "world/core/events.h"
#include "world/core/meters.h"

char *deem_handler_state(const Model *model, const Option *action, const Track *track,
                         uint32_t index) {
    char *state = (char *)(track->steps + action->steps.count);
    for (const Step *step = action->steps.items; step < action->steps.items + index; step++) {
        if (step->kind == STEP_CALL)
            state += handler_state_size(&model->handlers.items[step->handler]);
    }
    return state;
}

typedef struct HandlerCall {
    const Handler *handler;
    Call call;
    Slot target; /* also if it has been despawned */
    deem_value args[MAX_PARAMETERS];
} HandlerCall;

/* Arguments are worked out for every callback. What they draw at random is drawn alike each time.
 */
static void prepare(Run *run, uint32_t index, HandlerCall *out) {
    const View *view = run->scope.view;
    const Step *step = &run->action->steps.items[index];
    StepState *state = &run->track->steps[index];
    const Handler *handler = out->handler = &view->model->handlers.items[step->handler];
    Scope scope = run->scope;
    Random random = {state->goal.u};
    scope.random = &random;
    for (uint32_t i = 0; i < step->arguments.count; i++) {
        Expr argument = step->arguments.items[i];
        if (state->phase == PHASE_WAITING && !state->goal.u &&
            (model_node(view->model, argument)->traits & TRAIT_RANDOM)) {
            random.state = state->goal.u = (uint32_t)random_next(run->scope.random) | 1;
        }
        out->args[i] =
            deem_value_export(view, handler->params.items[i], 0, deem_evaluate(&scope, argument));
    }
    if (scope.warnings) deem_warn_of_evaluation(run->world, &scope, step->place);
    out->target = run->action->target == NO_INDEX ? 0 : scope.arguments[run->action->target].u;
    out->call = call_for(view, handler->user, run->slot, living(view, out->target));
    deem_call *call = &out->call.public_part;
    call->args = out->args;
    call->arg_count = step->arguments.count;
    call->dt = run->world->tick_end - run->world->tick_start;
    if (handler->state_size)
        call->state = deem_handler_state(view->model, run->action, run->track, index);
}

static void tell_game(Run *run, const HandlerCall *prepared, deem_event details) {
    const deem_call *call = &prepared->call.public_part;
    details.name = prepared->handler->label.name;
    details.text = prepared->handler->label.text;
    details.target = handle_of(run->scope.view, prepared->target);
    details.args = call->args;
    details.arg_count = call->arg_count;
    deem_post_step_event(run->world, run->track, details);
}

static Phase invoke(Run *run, const HandlerCall *prepared, deem_handler_fn *function) {
    World *world = run->world;
    double began = timing_start(world);
    world->is_in_handler = true;
    Phase phase = phase_of(function(&prepared->call.public_part));
    world->is_in_handler = false;
    timing_stop(world->workers, METER_HANDLER,
                (uint32_t)(prepared->handler - world->state.model->handlers.items), began, 1);
    return phase;
}

static void finish(Run *run, const HandlerCall *prepared, const StepState *state,
                   deem_reason reason) {
    World *world = run->world;
    if (is_polled(prepared->handler)) deem_map_remove(&world->state.ticket_holders, state->ticket);
    if (!prepared->handler->stop) return;
    world->is_in_handler = true;
    prepared->handler->stop(&prepared->call.public_part, reason);
    world->is_in_handler = false;
}

static Phase request(Run *run, const HandlerCall *prepared, StepState *state) {
    State *world_state = &run->world->state;
    Map *holders = &world_state->ticket_holders;
    if (!deem_check_memory(run->world,
                           deem_map_reserve(&run->world->allocator, holders, holders->count + 1))) {
        return PHASE_FAILED;
    }
    state->ticket = ++world_state->ticket_count;
    deem_map_set(holders, state->ticket, run->slot);
    tell_game(run, prepared, (deem_event){.kind = DEEM_EVENT_CALL, .ticket = state->ticket});
    return PHASE_RUNNING;
}

Phase deem_run_call(Run *run, uint32_t index) {
    const Model *model = run->scope.view->model;
    const Handler *handler = &model->handlers.items[run->action->steps.items[index].handler];
    StepState *state = &run->track->steps[index];
    bool is_new = state->phase == PHASE_WAITING;
    if (!handler->is_bound) return deem_pass_time(run, state, handler->takes);
    if (is_polled(handler) && !is_new && state->outcome == DEEM_RUNNING) return PHASE_RUNNING;

    HandlerCall prepared;
    prepare(run, index, &prepared);
    if (is_new && handler->state_size)
        memset(prepared.call.public_part.state, 0, handler->state_size);
    Phase phase = PHASE_RUNNING;
    if (is_polled(handler)) {
        phase = is_new ? request(run, &prepared, state) : phase_of(state->outcome);
    } else if (is_new && handler->start) {
        phase = invoke(run, &prepared, handler->start);
    } else if (handler->update) {
        phase = invoke(run, &prepared, handler->update);
        if (phase != PHASE_RUNNING && !is_new) run_until(run, run->deadline);
    }
    if (phase == PHASE_RUNNING) return handler->update ? go_on_at(run, -INFINITY) : phase;
    finish(run, &prepared, state,
           phase == PHASE_SUCCEEDED ? DEEM_REASON_SUCCEEDED : DEEM_REASON_FAILED);
    return phase == PHASE_FAILED ? fail(run, handler->label.text, "failed") : phase;
}

void deem_stop_call(Run *run, uint32_t index, deem_reason reason) {
    const Model *model = run->scope.view->model;
    if (!model->handlers.items[run->action->steps.items[index].handler].is_bound) return;
    const StepState *state = &run->track->steps[index];
    HandlerCall prepared;
    prepare(run, index, &prepared);
    /* The game must know what to let go of, also when the target's end is the cause. */
    if (prepared.target)
        prepared.call.public_part.target_id = run->scope.view->ids[prepared.target];
    if (is_polled(prepared.handler) && state->outcome == DEEM_RUNNING) {
        tell_game(
            run, &prepared,
            (deem_event){.kind = DEEM_EVENT_CANCEL, .reason = reason, .ticket = state->ticket});
    }
    finish(run, &prepared, state, reason);
}

static StepState *holder_of(const World *world, Slot slot, uint64_t ticket) {
    EACH_TRACK (const Track, track, agent_of(world, slot)) {
        if (track->action == NO_INDEX) continue;
        const Option *action = option_at(type_of(&world->state.view, slot), track->action);
        for (uint32_t i = 0; i < action->steps.count; i++) {
            const Step *step = &action->steps.items[i];
            StepState *state = &track->steps[i];
            if (step->kind == STEP_CALL &&
                is_polled(&world->state.model->handlers.items[step->handler]) &&
                state->phase == PHASE_RUNNING && state->ticket == ticket) {
                return state;
            }
        }
    }
    return NULL;
}

deem_status deem_world_complete(deem_world *world, uint64_t ticket, deem_progress outcome) {
    deem_status status = check_access(world, FROM_GAME_ONLY);
    if (status != DEEM_OK) return status;
    if (outcome != DEEM_SUCCEEDED && outcome != DEEM_FAILED) {
        return deem_refuse(world, DEEM_ERROR_ARGUMENT, "a call ends as succeeded or as failed");
    }
    Slot slot = map_get(&world->state.ticket_holders, ticket);
    StepState *state = slot == NO_INDEX ? NULL : holder_of(world, slot, ticket);
    if (!state || state->outcome != DEEM_RUNNING) {
        return deem_refuse(world, DEEM_ERROR_STALE, "that call is over");
    }
    state->outcome = (uint8_t)outcome;
    attend_soon(&world->state, slot);
    return DEEM_OK;
}
