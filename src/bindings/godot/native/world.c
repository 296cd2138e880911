/* Makes, ticks, saves and directs the world. */
#include "core.h"

#define ENTITY ((deem_entity)args[0].integer)
#define NAME(index) deem_name_of(args[index].text)

/* A function that only passes its arguments on, and gives an Error. */
#define PASS_ON(name, ...)                                                   \
    static Variant name(Core *core, const Argument *args) {                  \
        return of_status(core, deem_world_##name(core->world, __VA_ARGS__)); \
    }

PASS_ON(despawn, ENTITY)
PASS_ON(wake, ENTITY)
PASS_ON(interrupt, ENTITY)
PASS_ON(set_paused, ENTITY, (uint32_t)args[1].integer)
PASS_ON(set_detail, ENTITY, (float)args[1].number)
PASS_ON(set_agent_type, ENTITY, NAME(1))
PASS_ON(set_profile, ENTITY, NAME(1))
PASS_ON(set_tag, ENTITY, args[1].text, (uint32_t)args[2].integer)
PASS_ON(sense, ENTITY, NAME(1), (deem_entity)args[2].integer)
PASS_ON(set_level, NAME(0))
PASS_ON(start_scenario, NAME(0))
PASS_ON(restore, bytes_of(args[0].variant), size_of(args[0].variant))

/* (host, seed, planning budget, thinking budget, whether Godot finds ways) */
static Variant open_world(Core *core, const Argument *args) {
    if (core->world) return of_bool(false);
    if (args[2].integer < 0 || args[2].integer > UINT32_MAX || args[3].integer < 0) {
        report_error("cannot make the world: planning_budget or thinking_budget is out of range");
        return of_bool(false);
    }
    core->host = (uint64_t)args[0].integer;
    deem_navigation navigation = navigation_for(core);
    deem_world_desc desc = {.size = sizeof desc,
                            .seed = (uint64_t)args[1].integer,
                            .planning_budget = (uint32_t)args[2].integer,
                            .thinking_budget = (uint64_t)args[3].integer,
                            .navigation = args[4].integer ? &navigation : NULL};
    deem_status status = deem_world_create(core->model, &desc, &core->world);
    if (status) report_error("cannot make the world: %s", deem_status_text(status));
    return of_bool(!status);
}

static Variant tick(Core *core, const Argument *args) {
    read_bodies(core);
    deem_status status = deem_world_tick(core->world, args[0].number);
    move_bodies(core);
    return of_status(core, status);
}

/* (type, name). One whose type is missing waits for it, so a reload can mend a slip. */
static Variant spawn(Core *core, const Argument *args) {
    deem_spawn_desc desc = {.size = sizeof desc,
                            .flags = DEEM_SPAWN_AWAIT_TYPE,
                            .agent = NAME(0) ? args[0].text : NULL,
                            .name = NAME(1) ? args[1].text : NULL};
    deem_entity entity = DEEM_NONE;
    drop(of_status(core, deem_world_spawn(core->world, &desc, &entity)));
    return of_int((int64_t)entity);
}

static Variant find(Core *core, const Argument *args) {
    return of_int((int64_t)deem_world_find(core->world, NAME(0)));
}

static Variant has(Core *core, const Argument *args) {
    return of_bool(deem_world_has(core->world, ENTITY));
}

/* (tag, whether to list only those without a node) */
static Variant list(Core *core, const Argument *args) {
    Variant found = empty(KIND(ARRAY));
    uint32_t count = deem_world_list(core->world, NAME(0), NULL, 0);
    deem_entity *entities = allocate(NULL, NULL, 0, count * sizeof *entities);
    count = entities ? deem_world_list(core->world, NAME(0), entities, count) : 0;
    for (uint32_t i = 0; i < count; i++) {
        if (!args[1].integer || !link_of(core, entities[i]))
            push(&found, of_int((int64_t)entities[i]));
    }
    release(entities);
    return found;
}

static Variant describe(Core *core, const Argument *args) {
    deem_entity_info info = {.size = sizeof info};
    deem_world_get_entity_info(core->world, ENTITY, &info);
    Variant tags = empty(KIND(ARRAY));
    deem_value tag;
    for (uint32_t i = 0; i < info.tag_count && !deem_world_get_tag(core->world, ENTITY, i, &tag);
         i++) {
        push(&tags, of_name(tag.text));
    }
    return DICTIONARY({"type", of_name(info.type_text)}, {"name", of_name(info.name_text)},
                      {"tags", tags});
}

static Variant sample_map(Core *core, const Argument *args) {
    deem_value place;
    float value = 0;
    if (to_value(core, args[1].variant, DEEM_VEC3, &place)) {
        refuse(core, "a place must be %s", wanted_text(DEEM_VEC3, args[1].variant));
    } else if (deem_world_sample_map(core->world, NAME(0), place.vector, &value)) {
        refuse(core, "there is no map `%s`", args[0].text);
    }
    return of_float(value);
}

static Variant get_time(Core *core, const Argument *args) {
    (void)args;
    return of_float(deem_world_time(core->world));
}

static Variant get_error(Core *core, const Argument *args) {
    (void)args;
    return of_text(core->error);
}

static Variant save(Core *core, const Argument *args) {
    (void)args;
    Variant bytes = NOTHING;
    if (core->depth == 1) read_bodies(core);
    drop(of_status(core, deem_world_save(core->world, keep_bytes, &bytes)));
    return kind_of(&bytes) == KIND(NIL) ? empty(KIND(PACKED_BYTE_ARRAY)) : bytes;
}

const Function world_functions[] = {
    {"open", "b:oiiib", open_world},
    {"tick", "i:f", tick},
    {"spawn", "i:ss", spawn},
    {"despawn", "i:i", despawn},
    {"find", "i:s", find},
    {"has", "b:i", has},
    {"list", "a:sb", list},
    {"describe", "d:i", describe},
    {"wake", "i:i", wake},
    {"interrupt", "i:i", interrupt},
    {"set_paused", "i:ib", set_paused},
    {"set_detail", "i:if", set_detail},
    {"set_agent_type", "i:is", set_agent_type},
    {"set_profile", "i:is", set_profile},
    {"set_tag", "i:isb", set_tag},
    {"sense", "i:isi", sense},
    {"set_level", "i:s", set_level},
    {"start_scenario", "i:s", start_scenario},
    {"sample_map", "f:sv", sample_map},
    {"get_time", "f:", get_time},
    {"get_error", "s:", get_error},
    {"save", "y:", save},
    {"restore", "i:y", restore},
    {NULL},
};
