/* Switching profiles. */
#include "world/core/api.h"
#include "world/core/events.h"
#include "world/core/timers.h"
#include "world/entity/entities.h"

/* A timer that was set for a longer period is not sat out. */
static void hasten(double *due_at, double every, const Agent *agent, double now) {
    double period = every / agent->detail;
    if (*due_at > now + period) *due_at = now + period * deem_stagger(agent->ordinal);
}

static void hasten_timers(World *world, Slot slot) {
    const View *view = &world->state.view;
    const AgentType *type = type_of(view, slot);
    const Agent *agent = agent_of(world, slot);
    if (type->varied.think_every)
        hasten(&world->state.think_at[brain_of(&world->state.view, slot)],
               think_period(view, type, slot), agent, view->time);
    for (uint32_t i = 0; i < type->sensors.count; i++) {
        const Sensor *sensor = &view->model->sensors.items[type->sensors.items[i]];
        if (!sensor->varied.every) continue;
        hasten(&agent->memory.senses[i].look_at,
               setting_for(view, slot, sensor->varied.every, sensor->every), agent, view->time);
    }
}

static void outdate_plan_costs(const View *view, Slot agent) {
    Social *social = social_of(view, agent);
    if (!social) return;
    EACH (CachedPlanCost, cached, social->plan_costs) cached->until = view->time;
}

static void follow_profile(World *world, Slot agent) {
    if (!agent_of(world, agent)) return;
    hasten_timers(world, agent);
    outdate_plan_costs(&world->state.view, agent);
    wake(world, agent);
    attend_soon(&world->state, agent);
    world->state.sense_at[brain_of(&world->state.view, agent)] =
        deem_next_sensing(&world->state.view, agent);
}

void deem_note_profile(World *world, Slot owner, uint32_t profile) {
    const Model *model = world->state.model;
    const Label *label =
        profile ? &model->profiles.items[profile - 1].label : &(const Label){"none"};
    deem_post_event(
        world, owner,
        (deem_event){.kind = DEEM_EVENT_PROFILE, .name = label->name, .text = label->text});
    if (owner) {
        follow_profile(world, owner);
    } else {
        EACH (const Slot, agent, world->state.agents) follow_profile(world, *agent);
    }
}

static uint32_t profile_variable(const World *world, Slot owner) {
    return owner ? world->state.model->own_profile : world->state.model->world_profile;
}

void deem_offer_profile(World *world, Slot owner, uint32_t profile) {
    if (!profile) return;
    const View *view = &world->state.view;
    uint32_t variable = profile_variable(world, owner);
    if (!view_stored(view, &view->model->variables.items[variable], owner).u)
        deem_store(world, variable, owner, word_value(profile));
}

deem_status deem_world_set_profile(deem_world *world, deem_entity entity, deem_name profile) {
    ApiCall api_call;
    deem_status status = deem_enter(world, FROM_GAME_OR_HANDLER, &api_call);
    if (status != DEEM_OK) return status;
    Slot owner = 0;
    uint32_t index = model_find(world->state.model, NAME_PROFILE, profile);
    if (entity != DEEM_NONE) status = deem_find_entity(world, entity, &owner);
    if (status == DEEM_OK && profile && index == NO_INDEX)
        status = deem_refuse(world, DEEM_ERROR_UNKNOWN_NAME, "the model has no such profile");
    if (status == DEEM_OK && world->state.model->profiles.count)
        deem_store(world, profile_variable(world, owner), owner,
                   word_value(profile ? index + 1 : 0));
    return deem_leave(world, &api_call, status);
}
