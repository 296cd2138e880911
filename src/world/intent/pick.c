/* An agent's pick: the option that it has chosen, and waits to start. */
#include "world/core/api.h"
#include "world/intent/intent.h"

bool deem_is_replanning(const World *world, const Track *track) {
    if (track->pending >= PENDING_STOP || track->pending != track->running) return false;
    const Option *option = option_at(type_of_track(world, track), track->pending);
    return option->is_goal && same_arguments(option, track->arguments, track->pending_arguments);
}

bool deem_is_pending_ready(const AgentType *type, const Track *track) {
    if (track->pending >= PENDING_STOP) return track->pending == PENDING_STOP;
    const Option *option = option_at(type, track->pending);
    if (option->is_goal) return track->goal_state->proposal.length;
    return !option->has_lookahead || track->nesting->inherits_script ||
           track->nesting->rehearsal->is_ready;
}

static bool has_capture(Captures captures, Expr start) {
    EACH (const Capture, capture, captures) {
        if (capture->node == start) return true;
    }
    return false;
}

bool deem_capture_starts(World *world, Slot slot, uint32_t goal, const Value *arguments,
                         Captures *captures) {
    const AgentType *type = type_of(&world->state.view, slot);
    const Indexes lists[] = {type->abilities.items[goal].starts,
                             {type->tables->step_starts.items, type->tables->step_starts.count}};
    Scope scope = scope_of(world, slot, arguments);
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        EACH (const Expr, start, lists[i]) {
            if (has_capture(*captures, *start)) continue;
            Capture capture = {*start, deem_evaluate(&scope, *start)};
            if (model_node(scope.view->model, *start)->type == DEEM_ENTITY)
                note_reference(scope.view, slot, capture.value.u);
            if (!deem_check_memory(world, ARRAY_PUSH(&world->state.small, *captures, capture)))
                return false;
        }
    }
    return true;
}

static bool begin_search(World *world, Track *track, const Option *option) {
    if (!option->is_goal) {
        track->nesting->rehearsal->seed = random_next(&agent_of(world, track->slot)->memory.random);
    } else if (!deem_is_replanning(world, track) &&
               !deem_capture_starts(world, track->slot, track->pending, track->pending_arguments,
                                    &track->goal_state->pending_captures)) {
        return false;
    }
    return deem_queue_for_search(world, track);
}

void deem_set_pending(World *world, Track *track, uint32_t ability, const Value *arguments) {
    const AgentType *type = type_of_track(world, track);
    const Option *option = ability < PENDING_STOP ? option_at(type, ability) : NULL;
    if (track->pending == ability &&
        (!option || same_arguments(option, track->pending_arguments, arguments)))
        return;
    if (track->nesting->children) deem_drop_early_picks(world, track);
    deem_leave_queue(world, track);
    if (track->goal_state) track->goal_state->pending_captures.count = 0;
    Rehearsal *rehearsal = track->nesting->rehearsal;
    if (rehearsal) {
        rehearsal->is_ready = rehearsal->is_at_limit = false;
        rehearsal->nodes = rehearsal->proposal.count = rehearsal->path.count = 0;
    }
    track->pending = ability;
    track->is_pending_commanded = false;
    note_track_changed(&world->state.view, track);
    if (!option) return;
    copy_arguments(option, track->pending_arguments, arguments);
    note_arguments(&world->state.view, track->slot, option, arguments);
    if (deem_is_pending_ready(type, track) || begin_search(world, track, option)) return;
    deem_set_pending(world, track, NO_INDEX, NULL);
    wake(world, track->slot);
}

void deem_give_up_pending(World *world, Track *track, Obstacle obstacle) {
    NOTIFY_OBSERVERS(world, cannot_start, track, obstacle);
    const bool is_of_plan = obstacle.ability != track->pending;
    /* Nothing would pick it again. */
    if (is_of_plan && (track->nesting->is_called || track->is_pending_commanded) &&
        deem_queue_for_search(world, track))
        return;
    deem_set_pending(world, track, NO_INDEX, NULL);
    if (track->nesting->parent && track->running == NO_INDEX &&
        (track->nesting->is_called || obstacle.drop == DEEM_DROP_MET))
        track->nesting->outcome =
            obstacle.drop == DEEM_DROP_MET ? DEEM_REASON_SUCCEEDED : DEEM_REASON_FAILED;
    if (!track->nesting->is_called) wake(world, track->slot);
}

PlanRequest deem_plan_request_of(const World *world, const Track *track) {
    const GoalState *goal_state = track->goal_state;
    return (PlanRequest){track->slot, track->pending, track->pending_arguments,
                         deem_is_replanning(world, track) ? &goal_state->captures
                                                          : &goal_state->pending_captures,
                         type_of_track(world, track)->planner};
}
