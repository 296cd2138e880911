#include "world/twins.h"

#include <stdlib.h>

#include "base/hash.h"
#include "world/core/world.h"

/* Whom an input was first NaN for depends on how the agents are shared out. */
static void note_warning(void *user, deem_severity severity, const char *message) {
    (void)severity;
    Twin *twin = user;
    if (strstr(message, "is NaN, so it scores 0")) return;
    twin->warnings = hash_add(twin->warnings, NAME(message));
    twin->warning_count++;
}

void twin_open(Twin *twin, const char *yaml, deem_world_desc desc) {
    deem_registry *registry;
    ASSERT_OK(deem_registry_create(SIZED(deem_registry_desc, .log = note_warning, .log_user = twin),
                                   &registry));
    *twin = (Twin){0};
    desc.size = sizeof desc;
    twin->world = world_from(load_text_with(registry, yaml), &desc);
    deem_registry_destroy(registry);
}

static uint64_t digest_of_value(const deem_value *value) {
    uint32_t word;
    memcpy(&word, &value->number, sizeof word);
    if (value->type == DEEM_ENTITY) return value->entity;
    return value->type == DEEM_FLOAT ? word
           : value->type == DEEM_INT ? (uint64_t)value->integer
                                     : 0;
}

void twin_tick(Twin *twin, double dt) {
    twin->world->lone_ticks = 0;
    REQUIRE_OK(deem_world_tick(twin->world, dt));
    for (uint32_t i = 0; i < deem_world_event_count(twin->world); i++) {
        const deem_event event = event_at(twin->world, i);
        const uint64_t words[] = {event.kind,   (uint64_t)(event.time * 1e12),
                                  event.entity, event.target,
                                  event.name,   event.reason,
                                  event.parent, NAME(event.detail)};
        for (size_t at = 0; at < COUNT_OF(words); at++)
            twin->events = hash_add(twin->events, words[at]);
        for (uint32_t at = 0; at < event.arg_count; at++)
            twin->events = hash_add(twin->events, digest_of_value(&event.args[at]));
    }
}

uint64_t twin_shared_turns(const Twin *twin) {
    return twin->world->shared_turns;
}

/* What does not suit the entity is refused, alike in each twin. */
static void stir_entity(deem_world *world, deem_entity entity, deem_entity other, uint32_t way) {
    switch (way) {
    case 0:
    case 1: deem_world_set_tag(world, entity, "red", way); break;
    case 2: deem_world_set_tag(world, entity, "thing", other % 2); break;
    case 3: deem_world_set(world, entity, NAME("friend"), ENTITY(other)); break;
    case 4: deem_world_set(world, entity, NAME("r1"), FLOAT(0.25f)); break;
    case 5: deem_world_set(world, entity, NAME("parent"), ENTITY(other)); break;
    case 6: deem_world_set_keyed(world, entity, NAME("threat"), ENTITY(other), FLOAT(2)); break;
    case 7: deem_world_set_paused(world, entity, other % 2); break;
    case 8: deem_world_set_detail(world, entity, 0.5f); break;
    case 9: deem_world_set_agent_type(world, entity, NAME("type1")); break;
    case 10: deem_world_spawn(world, SIZED(deem_spawn_desc, .agent = "type0"), NULL); break;
    case 11:
        deem_world_spawn(
            world, SIZED(deem_spawn_desc, .tags = (const char *[]){"thing"}, .tag_count = 1), NULL);
        break;
    default: deem_world_despawn(world, entity);
    }
}

void twin_stir(Twin *twin, Random random) {
    const uint32_t count = deem_world_list(twin->world, 0, NULL, 0);
    deem_entity *all = malloc(count * sizeof *all);
    deem_world_list(twin->world, 0, all, count);
    for (uint32_t left = random_below(&random, 12); left; left--) {
        const deem_entity entity = all[random_below(&random, count)];
        const deem_entity other = all[random_below(&random, count)];
        stir_entity(twin->world, entity, other, random_below(&random, 15));
    }
    free(all);
}

void twin_save_and_restore(Twin *twin) {
    const Snapshot snapshot = save(twin->world);
    ASSERT_OK(deem_world_restore(twin->world, snapshot.bytes, snapshot.length));
    free(snapshot.bytes);
}

const char *twins_differ(const Twin *one, const Twin *other) {
    if (one->events != other->events) return "events";
    if (one->warnings != other->warnings) return "warnings";
    return deem_world_hash(one->world) != deem_world_hash(other->world) ? "hashes" : NULL;
}
