#include "model/registry.h"

#include "model/type_table.h"

#include "base/level_table.h"
#include "model/code.h"

enum { MAX_HANDLER_STATE = 1 << 16 };

deem_status deem_registry_create(const deem_registry_desc *given, deem_registry **registry) {
    deem_registry_desc desc;
    if (!registry) return DEEM_ERROR_ARGUMENT;
    *registry = NULL;
    if (!deem_sized_read(&desc, sizeof desc, given) ||
        (desc.levels && !level_table_fits(desc.levels)))
        return DEEM_ERROR_ARGUMENT;
    Allocator allocator = {desc.allocate, desc.allocate_user};
    *registry = deem_allocate(&allocator, sizeof **registry);
    if (!*registry) return DEEM_ERROR_MEMORY;
    (*registry)->arena.allocator = allocator;
    (*registry)->log = (Log){desc.log, desc.log_user};
    (*registry)->levels = desc.levels;
    return DEEM_OK;
}

void deem_registry_destroy(deem_registry *registry) {
    if (!registry) return;
    Allocator allocator = registry->arena.allocator;
    deem_arena_free(&registry->arena);
    deem_free(&allocator, registry, sizeof *registry);
}

static bool is_passable(deem_type type) {
    return deem_type_info(type) && type != DEEM_ENUM;
}

static bool are_passable(const deem_type *types, uint32_t count) {
    if (count > MAX_PARAMETERS || (count && !types)) return false;
    for (uint32_t i = 0; i < count; i++) {
        if (!is_passable(types[i])) return false;
    }
    return true;
}

static bool are_names(const char *const *texts, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (!texts || !deem_name_of(texts[i])) return false;
    }
    return true;
}

static const char *keep_text(Arena *arena, const char *text) {
    return text ? deem_arena_text(arena, text, strlen(text)) : "";
}

/* Each of these makes the name known last, so that running out of memory adds nothing. */
static void keep_method(deem_registry *registry, const void *given) {
    Arena *arena = &registry->arena;
    deem_method_desc desc = *(const deem_method_desc *)given;
    const char **reads = ARENA_NEW(arena, const char *, desc.read_count);
    for (uint32_t i = 0; i < desc.read_count; i++) reads[i] = keep_text(arena, desc.reads[i]);
    desc.reads = reads;
    desc.name = keep_text(arena, desc.name);
    desc.doc = keep_text(arena, desc.doc);
    desc.params = arena_copy(arena, desc.params, desc.param_count, sizeof *desc.params);
    ARENA_RESERVE(arena, registry->methods, registry->methods.count + 1);
    deem_map_put(arena, &registry->method_index, deem_name_of(desc.name), registry->methods.count);
    ARENA_PUSH(arena, registry->methods, desc);
}

static void keep_handler(deem_registry *registry, const void *given) {
    Arena *arena = &registry->arena;
    deem_handler_desc desc = *(const deem_handler_desc *)given;
    desc.name = keep_text(arena, desc.name);
    desc.doc = keep_text(arena, desc.doc);
    desc.params = arena_copy(arena, desc.params, desc.param_count, sizeof *desc.params);
    ARENA_RESERVE(arena, registry->handlers, registry->handlers.count + 1);
    deem_map_put(arena, &registry->handler_index, deem_name_of(desc.name),
                 registry->handlers.count);
    ARENA_PUSH(arena, registry->handlers, desc);
}

static void keep_heuristic(deem_registry *registry, const void *given) {
    Arena *arena = &registry->arena;
    deem_heuristic_desc desc = *(const deem_heuristic_desc *)given;
    desc.name = keep_text(arena, desc.name);
    ARENA_RESERVE(arena, registry->heuristics, registry->heuristics.count + 1);
    deem_map_put(arena, &registry->heuristic_index, deem_name_of(desc.name),
                 registry->heuristics.count);
    ARENA_PUSH(arena, registry->heuristics, desc);
}

static deem_status add(deem_registry *registry, const Map *index, const char *name,
                       void (*keep)(deem_registry *, const void *), const void *desc) {
    if (!deem_name_of(name)) return DEEM_ERROR_ARGUMENT;
    if (map_get(index, deem_name_of(name)) != NO_INDEX) return DEEM_ERROR_DUPLICATE;
    jmp_buf escape;
    registry->arena.escape = &escape;
    if (ARENA_FAILED(escape)) {
        registry->arena.escape = NULL;
        return DEEM_ERROR_MEMORY;
    }
    keep(registry, desc);
    registry->arena.escape = NULL;
    return DEEM_OK;
}

deem_status deem_registry_add_method(deem_registry *registry, const deem_method_desc *given) {
    deem_method_desc desc;
    if (!registry || !deem_sized_read(&desc, sizeof desc, given)) return DEEM_ERROR_ARGUMENT;
    if ((!desc.call && (!desc.call_batch || desc.read_count)) || !is_passable(desc.returns) ||
        (desc.call_batch && desc.returns > DEEM_FLOAT) ||
        !are_passable(desc.params, desc.param_count) || !are_names(desc.reads, desc.read_count)) {
        return DEEM_ERROR_ARGUMENT;
    }
    return add(registry, &registry->method_index, desc.name, keep_method, &desc);
}

deem_status deem_registry_add_handler(deem_registry *registry, const deem_handler_desc *given) {
    deem_handler_desc desc;
    if (!registry || !deem_sized_read(&desc, sizeof desc, given) ||
        !are_passable(desc.params, desc.param_count) || desc.state_size > MAX_HANDLER_STATE) {
        return DEEM_ERROR_ARGUMENT;
    }
    return add(registry, &registry->handler_index, desc.name, keep_handler, &desc);
}

deem_status deem_registry_add_heuristic(deem_registry *registry, const deem_heuristic_desc *given) {
    deem_heuristic_desc desc;
    if (!registry || !deem_sized_read(&desc, sizeof desc, given) || !desc.estimate) {
        return DEEM_ERROR_ARGUMENT;
    }
    return add(registry, &registry->heuristic_index, desc.name, keep_heuristic, &desc);
}
