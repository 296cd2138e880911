#include "world/stage.h"

#include <stdlib.h>

deem_world *world_from(deem_model *model, const deem_world_desc *desc) {
    deem_world *world;
    ASSERT_OK(deem_world_create(model, desc, &world));
    deem_model_release(model);
    deem_status status = deem_world_start_scenario(world, NAME("main"));
    ck_assert_msg(status == DEEM_OK || status == DEEM_ERROR_UNKNOWN_NAME, "%s",
                  deem_world_error(world));
    return world;
}

deem_world *world_of(const char *yaml) {
    return world_from(load_text(yaml), NULL);
}

deem_world *world_with(deem_registry *registry, const char *yaml) {
    deem_model *model = load_text_with(registry, yaml);
    deem_registry_destroy(registry);
    return world_from(model, NULL);
}

deem_registry *new_registry(void) {
    deem_registry *registry;
    ASSERT_OK(deem_registry_create(NULL, &registry));
    return registry;
}

deem_entity named(const deem_world *world, const char *name) {
    deem_entity entity = deem_world_find(world, NAME(name));
    ck_assert_msg(entity != DEEM_NONE, "there is no `%s`", name);
    return entity;
}

deem_entity spawn(deem_world *world, const char *agent) {
    deem_entity entity;
    ASSERT_OK(deem_world_spawn(world, SIZED(deem_spawn_desc, .agent = agent), &entity));
    return entity;
}

deem_value get(const deem_world *world, deem_entity entity, const char *variable) {
    deem_value value;
    ASSERT_OK(deem_world_get(world, entity, NAME(variable), &value));
    return value;
}

void set(deem_world *world, deem_entity entity, const char *variable, const deem_value *value) {
    ASSERT_OK(deem_world_set(world, entity, NAME(variable), value));
}

const char *action_of(const deem_world *world, deem_entity agent) {
    deem_activity activity = {sizeof activity};
    ASSERT_OK(deem_world_get_activity(world, agent, &activity));
    return activity.action_text;
}

deem_stats stats_of(const deem_world *world) {
    deem_stats stats = {sizeof stats};
    ASSERT_OK(deem_world_get_stats(world, &stats));
    return stats;
}

void run_ticks(deem_world *world, uint32_t count, double dt) {
    for (uint32_t i = 0; i < count; i++) ASSERT_OK(deem_world_tick(world, dt));
}

deem_status keep_snapshot(void *user, const void *bytes, size_t length) {
    unsigned char *copy = malloc(length);
    if (!copy) abort();
    *(Snapshot *)user = (Snapshot){memcpy(copy, bytes, length), length};
    return DEEM_OK;
}

Snapshot save(deem_world *world) {
    Snapshot snapshot;
    ASSERT_OK(deem_world_save(world, keep_snapshot, &snapshot));
    return snapshot;
}

void reload(deem_world *world, deem_model *model) {
    ASSERT_OK(deem_world_reload(world, model));
    deem_model_release(model);
}

deem_event event_at(const deem_world *world, uint32_t index) {
    deem_event event = {sizeof event};
    /* A passing assertion costs a system call, and crowds have many events. */
    if (deem_world_get_event(world, index, &event) != DEEM_OK) ck_abort_msg("no event %u", index);
    return event;
}

uint32_t count_events(const deem_world *world, deem_event_kind kind) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < deem_world_event_count(world); i++) {
        count += event_at(world, i).kind == kind;
    }
    return count;
}

deem_event only_event(const deem_world *world, deem_event_kind kind) {
    ck_assert_uint_eq(count_events(world, kind), 1);
    uint32_t index = 0;
    while (event_at(world, index).kind != kind) index++;
    return event_at(world, index);
}
