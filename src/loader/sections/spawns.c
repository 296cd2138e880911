/* Entities, the spawns of scenarios, tests and steps, and the names that they give. */
#include <stdlib.h>

#include "loader/sections/definitions.h"

uint32_t deem_entity_name(Loader *loader, Name name) {
    uint32_t index = map_get(&loader->entity_name_index, name.handle);
    if (index != NO_INDEX) return index;
    deem_map_put(loader->arena, &loader->entity_name_index, name.handle,
                 loader->entity_names.count);
    ARENA_PUSH(loader->arena, loader->entity_names, deem_label(loader, name));
    return loader->entity_names.count - 1;
}

Spawned deem_spawned_as(const Loader *loader, const Tree *spawn, uint32_t name, Place place) {
    const TreeEntry *agent = deem_tree_find(spawn, "agent");
    Spawned spawned = {0, name, NO_INDEX, agent != NULL, .place = place};
    if (agent && agent->value.kind == TREE_SCALAR) {
        spawned.agent = deem_lookup(loader, SYMBOL_AGENT, name_in(&agent->value));
    }
    return spawned;
}

static void declare(Loader *loader, const Context *context, const Tree *item, bool is_later) {
    const TreeEntry *entry = deem_tree_find(item, "name");
    if (!entry || entry->value.kind != TREE_SCALAR || tree_is_missing(&entry->value)) return;
    Name name = name_in(&entry->value);
    deem_spend(loader, name.length, item->place);
    if (!deem_check_name(loader, SYMBOL_SPAWNED, name) || !deem_check_name_is_free(loader, name))
        return;
    uint32_t owner = context->cast_count ? context->casts[context->cast_count - 1] : NO_INDEX;
    const Spawned *earlier = deem_spawned_find(loader, context, name);
    /* A name may be given again later, once its first bearer is gone. */
    if (earlier && !earlier->is_later && !is_later) deem_report_twice(loader, name, earlier->place);
    if (earlier && earlier->owner != NO_INDEX) owner = earlier->owner;
    deem_note(loader, SYMBOL_SPAWNED, ROLE_DEFINITION, owner, name);
    if (deem_spawned_by(loader, owner, name)) return;

    Spawned spawned =
        deem_spawned_as(loader, item, deem_entity_name(loader, name), entry->value.place);
    spawned.owner = owner;
    spawned.is_later = is_later;
    deem_map_put(loader->arena, &loader->spawned_index, hash_add(name.handle, owner),
                 loader->spawned.count);
    ARENA_PUSH(loader->arena, loader->spawned, spawned);
}

static bool may_hide_name(const Tree *item) {
    if (item->kind != TREE_MAPPING || item->incomplete) return true;
    EACH (const TreeEntry, entry, item->mapping) {
        uint32_t key = deem_key_position(&deem_spawn_step_keys, entry->key.text);
        if (key == NO_INDEX || (key == SPAWN_NAME && entry->value.kind != TREE_SCALAR)) return true;
    }
    return false;
}

bool deem_spawns_declare(Loader *loader, const Context *context, const Tree *tree, bool is_later) {
    uint32_t errors = diagnostics_errors(loader->diagnostics);
    bool has_all = true;
    Items items = deem_items(loader, tree);
    EACH (const Tree, item, items) {
        declare(loader, context, item, is_later);
        has_all &= !may_hide_name(item);
    }
    return has_all && diagnostics_errors(loader->diagnostics) == errors;
}

static void read_name(Loader *loader, Fields *fields, Spawn *spawn) {
    const Tree *tree = fields->values[SPAWN_NAME];
    if (!deem_expect_scalar(loader, tree, "a name")) return;
    spawn->name = map_get(&loader->entity_name_index, name_in(tree).handle);
    Node count = loader_node(loader, spawn->count);
    if (count.op == OP_CONSTANT && count.constant.i <= 1) return;
    deem_refuse_key(loader, fields, SPAWN_NAME, "can name only one entity, but `count` makes more");
}

static Spawn read_spawn(Loader *loader, const Context *outer, Fields *fields) {
    Context context = *outer;
    context.may_draw = true;
    Spawn spawn = {NO_INDEX, deem_reference(loader, SYMBOL_AGENT, fields->values[SPAWN_AGENT])};
    spawn.place = fields->place;
    spawn.profile = deem_profile_read(loader, fields->values[SPAWN_PROFILE], 0);
    spawn.says_profile = fields->values[SPAWN_PROFILE] != NULL;
    spawn.into = deem_compile_destination(loader, &context, fields->values[SPAWN_INTO]);
    spawn.tags = deem_field_references(loader, fields, SPAWN_TAGS, (Indexes){0});
    /* Outside of a step, `self` is the new entity, which is not there until these are known. */
    context.has_self = outer->option != NULL;
    spawn.position = deem_compile_field(loader, &context, fields, SPAWN_POSITION);
    if (fields->values[SPAWN_COUNT]) {
        spawn.count = deem_compile_field(loader, &context, fields, SPAWN_COUNT);
    }
    if (fields->values[SPAWN_SPREAD]) {
        spawn.spread = deem_compile_field(loader, &context, fields, SPAWN_SPREAD);
    }
    if (expr_type(loader, spawn.position) == DEEM_ENTITY) {
        Node node = {OP_VARIABLE, DEEM_VEC3, .subject = VARIABLE_POSITION,
                     .operands = {spawn.position}};
        spawn.position = deem_code_add(&loader->code, node);
    }
    deem_check_fits(loader, &loader->model->variables.items[VARIABLE_POSITION], spawn.position,
                    fields->values[SPAWN_POSITION]);
    context.has_self = true;
    spawn.state = deem_state_read(loader, &context, fields->values[SPAWN_STATE], (Effects){0});
    read_name(loader, fields, &spawn);
    return spawn;
}

Spawns deem_spawns_read(Loader *loader, const Context *context, const KeyTable *table,
                        const Tree *tree) {
    Items items = deem_items(loader, tree);
    Spawn *spawns = ARENA_RAW(loader->kept, Spawn, items.count);
    for (uint32_t i = 0; i < items.count; i++) {
        const Tree *item = &items.items[i];
        Fields fields;
        if (deem_tree_is_null(item)) deem_report_shape(loader, item, "the keys of a spawn");
        deem_fields_read(loader, table, item, item->place, &fields);
        spawns[i] = read_spawn(loader, context, &fields);
    }
    return (Spawns){spawns, items.count};
}

static int compare_names(const void *left, const void *right) {
    const Definition *const *a = left;
    const Definition *const *b = right;
    return strcmp((*a)->label.text, (*b)->label.text);
}

void deem_load_entities(Loader *loader) {
    uint32_t count = definition_count(loader, SYMBOL_ENTITY);
    const Definition **sorted = ARENA_RAW(loader->arena, const Definition *, count);
    for (uint32_t i = 0; i < count; i++) sorted[i] = definition_at(loader, SYMBOL_ENTITY, i);
    qsort(sorted, count, sizeof(const Definition *), compare_names);
    Spawn *entities = ARENA_RAW(loader->kept, Spawn, count);
    for (uint32_t i = 0; i < count; i++) {
        Fields fields;
        definition_fields(loader, &deem_entity_keys, sorted[i], &fields);
        entities[i] = read_spawn(loader, &(Context){0}, &fields);
        entities[i].name = (uint32_t)(sorted[i] - definition_at(loader, SYMBOL_ENTITY, 0));
    }
    loader->model->entities = (Spawns){entities, count};
}
