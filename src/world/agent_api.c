/* The game's say over single agents. */
#include "world/core/api.h"
#include "world/core/timers.h"

deem_status deem_world_wake(deem_world *world, deem_entity agent) {
    Slot slot;
    deem_status status = check_access(world, FROM_GAME_OR_HANDLER);
    if (status == DEEM_OK) status = deem_find_agent(world, agent, &slot);
    if (status == DEEM_OK) wake(world, slot);
    return status;
}

/* What was left of a timer runs at the new speed. */
static double rescaled(double moment, double now, float old_detail, float detail) {
    if (!isfinite(moment) || moment <= now || detail <= 0) return moment;
    return old_detail > 0 ? now + (moment - now) * old_detail / detail : now;
}

deem_status deem_world_set_detail(deem_world *world, deem_entity entity, float detail) {
    Slot slot;
    deem_status status = check_access(world, FROM_GAME_OR_HANDLER);
    if (status == DEEM_OK) status = deem_find_agent(world, entity, &slot);
    if (status != DEEM_OK) return status;
    if (!(detail >= 0 && detail <= 1)) {
        return deem_refuse(world, DEEM_ERROR_ARGUMENT, "a level of detail lies between 0 and 1");
    }
    State *state = &world->state;
    Agent *agent = agent_of(world, slot);
    if (detail == agent->detail) return DEEM_OK;
    double now = state->view.time;
    state->think_at[brain_of(&state->view, slot)] =
        rescaled(state->think_at[brain_of(&state->view, slot)], now, agent->detail, detail);
    for (uint32_t i = 0; i < type_of(&state->view, slot)->sensors.count; i++) {
        Sense *sense = &agent->memory.senses[i];
        sense->look_at = rescaled(sense->look_at, now, agent->detail, detail);
    }
    agent->detail = detail;
    state->think_flags[slot] =
        (state->think_flags[slot] & (IS_WOKEN | HAS_THOUGHT)) | rest_flags(agent);
    state->sense_at[brain_of(&state->view, slot)] = deem_next_sensing(&state->view, slot);
    return DEEM_OK;
}

deem_status deem_world_get_activity(const deem_world *world, deem_entity entity,
                                    deem_activity *activity) {
    if (!world) return DEEM_ERROR_ARGUMENT;
    const View *view = &world->state.view;
    Slot slot = slot_of(view, entity);
    const Agent *agent = agent_of(world, slot);
    if (!agent) return deem_plain_status(world, slot ? DEEM_ERROR_NOT_AGENT : DEEM_ERROR_STALE);
    const AgentType *type = type_of(view, slot);
    deem_activity found = {.is_planning = deem_is_planning(agent),
                           .action_text = "",
                           .goal_text = "",
                           .is_paused = agent->is_paused};
    const Track *track = deem_innermost_track(type, agent);
    if (track->action != NO_INDEX) {
        const Option *action = option_at(type, track->action);
        found.action = action->label.name;
        found.action_text = action->label.text;
        found.target = handle_of(view, living(view, first_entity(action, track->action_arguments)));
    }
    while (track && (track->running == NO_INDEX || !option_at(type, track->running)->is_goal))
        track = track->nesting->parent;
    if (track) {
        found.goal = option_at(type, track->running)->label.name;
        found.goal_text = option_at(type, track->running)->label.text;
        found.step = track->goal_state->step;
        found.step_count = track->goal_state->plan.length;
    }
    return deem_plain_status(
        world, deem_sized_write(activity, &found, sizeof found) ? DEEM_OK : DEEM_ERROR_ARGUMENT);
}
