/* The game pauses, interrupts and commands an agent, and changes its type. */
#include "state/call.h"
#include "world/act/act.h"
#include "world/act/steps.h"
#include "world/core/api.h"
#include "world/entity/entities.h"

/* If it fills in the actor, `leave` must follow. */
static deem_status enter(World *world, deem_entity agent, ApiCall *api_call, Actor *actor) {
    deem_status status = deem_enter(world, FROM_GAME_ONLY, api_call);
    if (status != DEEM_OK) return status;
    Slot slot;
    status = deem_find_agent(world, agent, &slot);
    if (status != DEEM_OK) return deem_leave(world, api_call, status);
    *actor = deem_actor_of(world, &agent_of(world, slot)->track);
    return DEEM_OK;
}

static deem_status leave(const Actor *actor, const ApiCall *api_call, deem_status status) {
    World *world = actor->world;
    if (status == DEEM_OK) attend_soon(&world->state, actor->slot);
    deem_run_deferred_despawns(world);
    return deem_leave(world, api_call, status);
}

static void cancel_moves(const Actor *actor) {
    World *world = actor->world;
    bool is_moving = false;
    EACH_TRACK (const Track, track, actor->agent) {
        const Steps steps =
            track->action == NO_INDEX ? (Steps){0} : option_at(actor->type, track->action)->steps;
        for (uint32_t i = 0; i < steps.count; i++) {
            if (track->steps[i].phase == PHASE_RUNNING &&
                step_kind_has(steps.items[i].kind, STEP_MOVES))
                is_moving = track->steps[i].is_restored = true;
        }
    }
    if (!is_moving || !world->space.game.cancel) return;
    world->is_in_handler = true;
    world->space.game.cancel(world->space.game.user, handle_of(actor->view, actor->slot));
    world->is_in_handler = false;
}

deem_status deem_world_set_paused(deem_world *world, deem_entity agent, uint32_t is_paused) {
    ApiCall api_call;
    Actor actor = {0};
    deem_status status = enter(world, agent, &api_call, &actor);
    if (!actor.world) return status;
    if (is_paused && !actor.agent->is_paused) cancel_moves(&actor);
    actor.agent->is_paused = is_paused;
    uint8_t *flags = &world->state.think_flags[actor.slot];
    *flags = (*flags & (IS_WOKEN | HAS_THOUGHT)) | rest_flags(actor.agent);
    return leave(&actor, &api_call, DEEM_OK);
}

deem_status deem_world_interrupt(deem_world *world, deem_entity agent) {
    ApiCall api_call;
    Actor actor = {0};
    deem_status status = enter(world, agent, &api_call, &actor);
    if (!actor.world) return status;
    deem_stop_all_tracks(&actor, INTERRUPTION);
    /* A goal whose step is still leaving is to end after it. */
    EACH_SIBLING (Track, track, &actor.agent->track) {
        track->is_commanded = false;
        if (track->running != NO_INDEX) deem_set_pending(world, track, PENDING_STOP, NULL);
    }
    wake(world, actor.slot);
    return leave(&actor, &api_call, DEEM_OK);
}

deem_status deem_world_set_agent_type(deem_world *world, deem_entity agent, deem_name type) {
    ApiCall api_call;
    Actor actor = {0};
    deem_status status = enter(world, agent, &api_call, &actor);
    if (!actor.world) return status;
    const uint32_t index = model_find(world->state.model, NAME_AGENT, type);
    if (index == NO_INDEX) {
        status = deem_refuse(world, DEEM_ERROR_UNKNOWN_NAME, "there is no such agent type");
    } else if (deem_check_memory(world, deem_agent_extras(&world->state.small, actor.agent))) {
        actor.agent->extras->becomes = index + 1;
        deem_go_on_becoming(&actor);
    }
    return leave(&actor, &api_call, status);
}

static deem_status refuse_command(const Actor *actor, const Option *option, Obstacle obstacle) {
    if (obstacle.unmet)
        return deem_refuse(actor->world, DEEM_ERROR_REFUSED, "`%s` needs `%s`", option->label.text,
                           obstacle.unmet->text);
    return deem_refuse(actor->world, DEEM_ERROR_REFUSED, "`%s` %s", option->label.text,
                       obstacle.drop == DEEM_DROP_NO_ARGUMENTS
                           ? "is given what another agent has claimed"
                           : "is cooling down");
}

/* The one that runs it already, or else one that is to. Null if there is no memory. */
static Track *track_for_command(const Actor *actor, uint32_t ability, const Value *arguments) {
    const Option *option = option_at(actor->type, ability);
    Track *own = option->channels & MAIN_CHANNEL ? actor->track : NULL;
    EACH_SIBLING (Track, track, actor->track) {
        if (track->pending < PENDING_STOP &&
            are_rivals(option, option_at(actor->type, track->pending)))
            deem_set_pending(actor->world, track, NO_INDEX, NULL);
        if (track->running == ability && !is_leaving(track) &&
            same_arguments(option, track->arguments, arguments))
            own = track;
    }
    return own ? own : deem_add_track(actor->world, actor->slot, NULL, 0);
}

static deem_status command(const Actor *actor, deem_name name, const deem_value *args,
                           uint32_t count) {
    World *world = actor->world;
    uint32_t ability = deem_ability_find(actor->type, name, false);
    if (ability == NO_INDEX) ability = deem_ability_find(actor->type, name, true);
    if (ability == NO_INDEX)
        return deem_refuse(world, DEEM_ERROR_UNKNOWN_NAME, "`%s` has no such action or goal",
                           actor->type->label.text);
    const Option *option = option_at(actor->type, ability);
    if (option->is_on_request)
        return deem_refuse(world, DEEM_ERROR_REFUSED,
                           "`%s` is done only when another agent asks for it", option->label.text);
    Value arguments[MAX_PARAMETERS];
    deem_status status = deem_import_arguments(world, option, args, count, arguments);
    if (status != DEEM_OK) return status;
    Scope scope = scope_of(world, actor->slot, arguments);
    if (option->is_goal && !deem_first_false(&scope, option->conditions)) return DEEM_OK;
    const Obstacle obstacle = deem_obstacle_to(actor, ability, arguments, NULL, IGNORES_RETRY);
    if (obstacle.drop) return refuse_command(actor, option, obstacle);
    Track *track = track_for_command(actor, ability, arguments);
    if (!track)
        return deem_refuse(world, DEEM_ERROR_MEMORY, "the agent has no room for another action");
    const bool is_running = track->running == ability && !is_leaving(track) &&
                            same_arguments(option, track->arguments, arguments);
    deem_set_pending(world, track, is_running ? NO_INDEX : ability, arguments);
    track->is_commanded |= is_running;
    track->is_pending_commanded = track->pending != NO_INDEX;
    track->pending_score = 0;
    note_track_changed(actor->view, track);
    return DEEM_OK;
}

deem_status deem_world_command(deem_world *world, deem_entity agent, deem_name option,
                               const deem_value *args, uint32_t arg_count) {
    ApiCall api_call;
    Actor actor = {0};
    deem_status status = enter(world, agent, &api_call, &actor);
    return actor.world ? leave(&actor, &api_call, command(&actor, option, args, arg_count))
                       : status;
}
