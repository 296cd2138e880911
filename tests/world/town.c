#include "world/town.h"

#include <stdio.h>

int town_handlers_running;

static void danger(const deem_call *call, deem_value *result) {
    deem_value hunger = {0};
    deem_call_get(call, call->args[0].entity, NAME("hunger"), &hunger);
    result->number = hunger.number / 50;
}

static deem_progress start_playing(const deem_call *call) {
    (void)call;
    town_handlers_running++;
    return DEEM_RUNNING;
}

static deem_progress play(const deem_call *call) {
    uint8_t *ticks = call->state;
    return ++*ticks < 3 ? DEEM_RUNNING : DEEM_SUCCEEDED;
}

static void stop_playing(const deem_call *call, deem_reason reason) {
    (void)call;
    (void)reason;
    town_handlers_running--;
}

deem_registry *town_registry(const deem_registry_desc *desc) {
    static const deem_type entity = DEEM_ENTITY;
    static const deem_type string = DEEM_STRING;
    deem_registry *registry;
    ASSERT_OK(deem_registry_create(desc, &registry));
    ASSERT_OK(deem_registry_add_method(registry, SIZED(deem_method_desc, .name = "danger",
                                                       .flags = DEEM_METHOD_THREAD_SAFE,
                                                       .returns = DEEM_FLOAT, .params = &entity,
                                                       .param_count = 1, .call = danger)));
    ASSERT_OK(deem_registry_add_handler(registry, SIZED(deem_handler_desc, .name = "play",
                                                        .params = &string, .param_count = 1,
                                                        .state_size = 1, .start = start_playing,
                                                        .update = play, .stop = stop_playing)));
    ASSERT_OK(deem_registry_add_handler(
        registry, SIZED(deem_handler_desc, .name = "ask", .params = &string, .param_count = 1)));
    return registry;
}

void project_text(const char *name, char text[TOWN_ROOM]) {
    (void)snprintf(text, TOWN_ROOM, "%s/tests/world/%s.yaml", SOURCE_ROOT, name);
    FILE *file = fopen(text, "rb");
    ck_assert_ptr_nonnull(file);
    text[fread(text, 1, TOWN_ROOM - 1, file)] = 0;
    (void)fclose(file);
}

static deem_model *project_model(const char *name, const deem_registry_desc *desc) {
    char text[TOWN_ROOM];
    project_text(name, text);
    deem_registry *registry = town_registry(desc);
    deem_model *model = load_text_with(registry, text);
    deem_registry_destroy(registry);
    return model;
}

deem_model *town_model(const deem_registry_desc *desc) {
    return project_model("town", desc);
}

static deem_world *started(deem_model *model, const char *scenario, deem_world_desc desc) {
    desc.size = sizeof desc;
    deem_world *world = world_from(model, &desc);
    ASSERT_OK(deem_world_start_scenario(world, NAME(scenario)));
    return world;
}

deem_world *town(const char *scenario, deem_world_desc desc) {
    return started(town_model(NULL), scenario, desc);
}

deem_world *guild(const char *scenario, deem_world_desc desc) {
    return started(project_model("guild", NULL), scenario, desc);
}

deem_status town_tick(deem_world *world) {
    deem_status status = deem_world_tick(world, 0.1);
    for (uint32_t i = 0; i < deem_world_event_count(world); i++) {
        deem_event event = event_at(world, i);
        if (event.kind != DEEM_EVENT_CALL || event.ticket % 3 == 0) continue;
        deem_world_complete(world, event.ticket,
                            event.ticket % 3 == 1 ? DEEM_SUCCEEDED : DEEM_FAILED);
    }
    return status;
}

void run_town(deem_world *world, uint32_t ticks) {
    for (uint32_t i = 0; i < ticks; i++) ASSERT_OK(town_tick(world));
}
