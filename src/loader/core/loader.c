#include "loader/core/loader.h"

#include "base/hash.h"

enum { BASE_ALLOWANCE = 32 << 20, ALLOWANCE_PER_BYTE = 16, BYTES_PER_NODE = 16 };
enum { WORK_BETWEEN_LOOKS = 2048, MOST_RESERVED_NODES = 1 << 19 };

/* Returns the bytes of them all. */
static uint64_t keep_files(Loader *loader) {
    const Project *project = loader->project;
    const char **files = ARENA_NEW(loader->kept, const char *, project->files.count);
    loader->model->files.items = files;
    loader->model->files.count = project->files.count;
    uint64_t bytes = project->stripped_bytes;
    EACH (const SourceFile, file, project->files) {
        files[file->index] = deem_arena_text(loader->kept, file->path, strlen(file->path));
        bytes += file->length;
    }
    return bytes;
}

void deem_loader_begin(Loader *loader) {
    const Extract *extract = loader->extract;
    uint64_t bytes = extract ? extract->bytes : keep_files(loader);
    loader->allowance =
        BASE_ALLOWANCE + (extract ? extract->catalog->bytes + bytes : bytes) * ALLOWANCE_PER_BYTE;
    loader->code.arena = loader->arena;
    /* Enough for most projects, so that the table is seldom copied. */
    ARENA_RESERVE(loader->arena, loader->code.nodes,
                  MIN(bytes / BYTES_PER_NODE, MOST_RESERVED_NODES));
    loader->self = deem_code_add(&loader->code, (Node){OP_SELF, DEEM_ENTITY});
    deem_intern(loader, "", 0);
}

void deem_loader_publish(Loader *loader) {
    Model *model = loader->model;
    ARENA_KEEP(loader->kept, model->nodes, loader->code.nodes);
    ARENA_KEEP(loader->kept, model->strings, loader->strings);
    ARENA_KEEP(loader->kept, model->recodings, loader->recodings);
    ARENA_KEEP(loader->kept, model->enumerations, loader->enumerations);
    ARENA_KEEP(loader->kept, model->heuristics, loader->heuristics);
    ARENA_KEEP(loader->kept, model->tags, loader->tags);
    ARENA_KEEP(loader->kept, model->considerations, loader->considerations);
    ARENA_KEEP(loader->kept, model->entity_names, loader->entity_names);
    ARENA_KEEP(loader->kept, model->map_order, loader->map_order);
}

void deem_loader_end(Loader *loader) {
    SymbolSet *seen = &loader->symbols_seen;
    deem_free(&loader->scratch.allocator, seen->slots, seen->room * sizeof *seen->slots);
    *seen = (SymbolSet){0};
    deem_map_free(&loader->scratch.allocator, &loader->code_index);
    deem_arena_free(&loader->scratch);
    deem_arena_free(loader->arena);
}

void deem_loader_stop(Loader *loader) {
    loader->is_past_limit = true;
    deem_arena_fail(loader->arena);
}

/* The code's index would grow in the arena, which keeps each outgrown table. So a large one is
 * moved out shortly before it is full. */
static void widen_code_index(Loader *loader) {
    enum { HEADROOM = 1 << 14 };
    Map *index = &loader->code.by_hash;
    if (index->count < HEADROOM || index->count + HEADROOM < index->room / 2) return;
    Map wider = {0};
    if (!deem_map_reserve(&loader->scratch.allocator, &wider, index->room))
        deem_arena_fail(loader->arena);
    for (const MapEntry *at = index->entries; at < index->entries + index->room; at++) {
        if (at->successor) deem_map_set(&wider, at->key, at->successor - 1);
    }
    deem_map_free(&loader->scratch.allocator, &loader->code_index);
    *index = loader->code_index = wider;
}

void *deem_keep_large(Loader *loader, size_t count, size_t item_size) {
    enum { LEAST_SHARED = 32 << 10, MOST_SHARED = 2 << 20, MOST_SHARERS = 16 };
    size_t size = (count * item_size + 7) & ~(size_t)7;
    if (size < LEAST_SHARED || size > MOST_SHARED)
        return arena_take(loader->kept, count, item_size);
    if (size > loader->large.left) {
        loader->large.left = size * MIN(1 + loader->large.count / 4, MOST_SHARERS);
        loader->large.next = arena_take(loader->kept, loader->large.left, 1);
    }
    loader->large.count++;
    loader->large.left -= size;
    return (loader->large.next += size) - size;
}

void deem_spend(Loader *loader, uint64_t work, Place place) {
    loader->spent += work;
    loader->meter->place = place;
    if (loader->spent <= loader->next_look) return;
    meter_pause(loader->meter, loader->arena);
    widen_code_index(loader);
    loader->next_look = MIN(loader->spent + WORK_BETWEEN_LOOKS, loader->allowance);
    if (loader->spent <= loader->allowance) return;
    Diagnostic *found = REPORT(loader, RULE_LIMIT, place,
                               "written out in full, the project would pass the limit of 32 MiB "
                               "plus 16 times its size");
    HELP(loader, found,
         "aliases, `extends`, named parts and patterns each count in full wherever they are used");
    deem_loader_stop(loader);
}

const char *deem_keep_text(Loader *loader, const Tree *scalar) {
    if (scalar->kind != TREE_SCALAR) return "";
    deem_spend(loader, scalar->length, scalar->place);
    return deem_arena_text(loader->kept, scalar->text, scalar->length);
}

uint32_t deem_intern(Loader *loader, const char *text, size_t length) {
    /* Texts whose hashes collide take the keys that follow. */
    uint64_t key = name_of(text, length);
    for (uint32_t index; (index = map_get(&loader->string_index, key)) != NO_INDEX; key++) {
        const char *known = loader->strings.items[index];
        if (!strncmp(known, text, length) && !known[length]) return index;
    }
    deem_map_put(loader->arena, &loader->string_index, key, loader->strings.count);
    ARENA_PUSH(loader->arena, loader->strings, deem_arena_text(loader->kept, text, length));
    return loader->strings.count - 1;
}

void deem_stop_at_parameter(Loader *loader, Place place) {
    Diagnostic *found = REPORT(loader, RULE_LIMIT, place, "this is past the limit of %d parameters",
                               MAX_PARAMETERS);
    HELP(loader, found, "keep some of the values in variables");
    deem_loader_stop(loader);
}
