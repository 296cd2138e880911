/* Running actions and how far their steps have come, in a snapshot. */
#include "world/act/act.h"
#include "world/act/steps.h"
#include "world/snapshot/restorer.h"
#include "world/snapshot/saver.h"

void deem_save_steps(Saver *saver, const Track *track, const Option *action) {
    const Model *model = saver->view->model;
    put(saver, action->steps.count);
    for (uint32_t i = 0; i < action->steps.count; i++) {
        const Step *step = &action->steps.items[i];
        const StepState *state = &track->steps[i];
        bool has_details =
            state->phase == PHASE_RUNNING && step_kind_has(step->kind, STEP_HAS_STATE);
        put(saver, state->phase | (uint32_t)state->outcome << 8 | (uint32_t)has_details << 16);
        if (!has_details) continue;
        bool is_move = step_kind_has(step->kind, STEP_MOVES);
        put_long(saver, is_move ? float_value(state->move.within).u |
                                      (uint64_t)float_value(state->move.speed).u << 32
                                : state->ticket);
        if (saver->references && follows_entity(model, step))
            bit_set(saver->references, state->goal.u);
        put_value(saver, DEEM_VEC3, state->goal);
        uint32_t size =
            step->kind == STEP_CALL ? model->handlers.items[step->handler].state_size : 0;
        put_bytes(saver, size ? deem_handler_state(model, action, track, i) : NULL, size);
    }
}

void deem_save_action(Saver *saver, const Track *track) {
    const AgentType *type = type_of(saver->view, track->slot);
    if (track->action != NO_INDEX) {
        put_option(saver, type, track->action, track->action_arguments);
        deem_save_steps(saver, track, option_at(type, track->action));
    }
    /* A hash needs no end after an action, which says its own length. */
    if (saver->arena || track->action == NO_INDEX) put(saver, NO_INDEX);
}

static void save_main_action(Saver *saver, Slot slot, const Agent *agent) {
    (void)slot;
    deem_save_action(saver, &agent->track);
}

/* A reload leaves the game's navigation as it is. */
static bool was_told_of_move(const AgentRestorer *restoring, uint32_t index) {
    const Agent *old = restoring->restorer->is_reload
                           ? agent_of(restoring->restorer->world, restoring->slot)
                           : NULL;
    if (!old) return false;
    uint32_t number = 0;
    EACH_TRACK (const Track, track, old) {
        if (number++ == restoring->track_number) return !track->steps[index].is_restored;
    }
    return false;
}

static void resume_step(const AgentRestorer *restoring, const Option *action, uint32_t index,
                        const char *bytes, uint32_t size) {
    Restorer *restorer = restoring->restorer;
    const Model *model = restoring->reader->model;
    const Step *step = &action->steps.items[index];
    StepState *state = &restoring->track->steps[index];
    const Handler *handler = step->kind == STEP_CALL ? &model->handlers.items[step->handler] : NULL;
    if (step_kind_has(step->kind, STEP_MOVES)) {
        uint64_t both = state->ticket;
        state->move.within = word_value((uint32_t)both).f;
        state->move.speed = word_value((uint32_t)(both >> 32)).f;
        state->is_restored = !was_told_of_move(restoring, index);
        if (follows_entity(model, step)) state->goal.u = restored_entity(restorer, state->goal.u);
    } else if (!handler || !handler->is_bound) {
        state->until = comparable(state->until + restorer->time_shift);
    } else if (is_polled(handler) && restorer->is_single_agent) {
        /* The game that was asked is not this one. */
        *state = (StepState){.phase = PHASE_WAITING};
    } else if (is_polled(handler)) {
        Map *holders = &restorer->state->ticket_holders;
        require(restoring->reader,
                map_get(holders, state->ticket) == NO_INDEX &&
                    state->ticket <= restorer->state->ticket_count,
                "a ticket is false");
        check_memory(restorer,
                     deem_map_reserve(&restorer->world->allocator, holders, holders->count + 1));
        deem_map_set(holders, state->ticket, restoring->slot);
    }
    require(restoring->reader, size == (handler ? handler->state_size : 0),
            "a handler's state has the wrong size");
    if (size) memcpy(deem_handler_state(model, action, restoring->track, index), bytes, size);
}

/* That of a race is the phase that it ends in. */
static bool can_have_outcome(const Step *step, uint8_t outcome) {
    return (step->kind != STEP_RACE && step->kind != STEP_TOGETHER) || !outcome ||
           outcome == PHASE_SUCCEEDED || outcome == PHASE_FAILED;
}

void deem_restore_steps(const AgentRestorer *restoring, const Option *action) {
    Reader *reader = restoring->reader;
    uint32_t count = get_count(reader);
    require(reader, !action || count == action->steps.count,
            "an action has the wrong number of steps");
    for (uint32_t i = 0; i < count; i++) {
        uint32_t bits = get(reader);
        StepState state = {.phase = (uint8_t)bits, .outcome = (uint8_t)(bits >> 8)};
        bool has_details = bits >> 16 & 1;
        require(reader,
                state.phase <= PHASE_FAILED &&
                    (!action || can_have_outcome(&action->steps.items[i], state.outcome)) &&
                    (!action ||
                     has_details == (state.phase == PHASE_RUNNING &&
                                     step_kind_has(action->steps.items[i].kind, STEP_HAS_STATE))),
                "a step is in no known phase");
        uint32_t size = 0;
        const char *bytes = NULL;
        if (has_details) {
            state.ticket = get_long(reader);
            state.goal = get_value(reader, DEEM_VEC3);
            bytes = deem_get_bytes(reader, &size);
        }
        // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): an action has a track.
        if (action) restoring->track->steps[i] = state;
        if (action && has_details) resume_step(restoring, action, i, bytes, size);
    }
}

static void resume_option(AgentRestorer *restoring, const RestoredOption *running,
                          const RestoredOption *action, bool is_in_default_action) {
    Track *track = restoring->track;
    Fixup *fixup = &restoring->fixup;
    const bool has_goal = running->saved && running->saved->is_goal;
    const RunningAs role = role_of(track, restoring->flags & SAVED_COMMANDED);
    if (action->saved) {
        fixup->ends_action = deem_why_not_resumed(restoring, action,
                                                  is_in_default_action ? AS_DEFAULT_ACTION
                                                  : has_goal           ? AS_STEP
                                                                       : role);
        if (action->ability == NO_INDEX) fixup->lost_action = action->saved->name;
    }
    if (has_goal) {
        fixup->ends_goal = deem_why_not_resumed(restoring, running, role);
        if (running->ability == NO_INDEX) fixup->lost_goal = running->saved->name;
        if (action->saved && !is_in_default_action && !fixup->ends_action)
            fixup->ends_action = fixup->ends_goal;
    }
    if (action->saved && action->ability != NO_INDEX) {
        set_action(track, restoring->type, action->ability, action->arguments);
        track->is_in_default_action = is_in_default_action;
    }
    if (running->saved && running->ability != NO_INDEX && (has_goal || track->action != NO_INDEX)) {
        track->running = running->ability;
        track->is_commanded = restoring->flags & SAVED_COMMANDED;
        copy_arguments(option_at(restoring->type, running->ability), track->arguments,
                       running->arguments);
    }
}

void deem_restore_action(AgentRestorer *restoring) {
    const RestoredOption *running = &restoring->running;
    RestoredOption action;
    deem_get_option(restoring, &action);
    bool is_in_default_action = restoring->flags & SAVED_IN_DEFAULT_ACTION;
    bool runs_action = running->saved && !running->saved->is_goal;
    require(restoring->reader,
            (runs_action ? action.saved == running->saved && !is_in_default_action
                         : !action.saved || running->saved || is_in_default_action) &&
                !(action.saved && action.saved->is_goal),
            "an agent's action does not fit its option");
    if (restoring->track) {
        resume_option(restoring, running, &action, is_in_default_action);
    } else {
        restoring->fixup.lost_action = action.saved ? action.saved->name : NULL;
        restoring->fixup.lost_goal =
            running->saved && running->saved->is_goal ? running->saved->name : NULL;
    }
    if (!action.saved) return;
    if (restoring->track && !restoring->fixup.ends_action)
        restoring->resumed = option_at(restoring->type, action.ability);
    deem_restore_steps(restoring, restoring->resumed);
    require(restoring->reader, get(restoring->reader) == NO_INDEX,
            "an action goes on past its end");
}

const SectionCode deem_action_section = {"ACTN", .save_agent = save_main_action,
                                         .restore_agent = deem_restore_action};
