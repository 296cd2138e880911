#include "planner/search/space.h"

enum { FIRST_TABLE = 256, SMALL_TABLE = 1 << 16 };

/* Up to this size an array doubles, and from there on it grows by a quarter. */
enum { DOUBLED_BYTES = 1 << 17 };

static uint64_t growth_of(uint64_t bytes) {
    return MAX(MIN(bytes, DOUBLED_BYTES), bytes / 4);
}

uint64_t deem_space_bytes(const Space *space) {
    const uint64_t nodes = space->count * ((uint64_t)space->words + 2) * sizeof(uint64_t);
    const uint64_t queue = 16 * (uint64_t)space->queue.count,
                   links = 8 * (uint64_t)space->links.count;
    const uint64_t table = MIN(32 * (uint64_t)space->count,
                               MAX(11 * (uint64_t)space->count, 8 * (uint64_t)SMALL_TABLE));
    return nodes + growth_of(nodes) + queue + growth_of(queue) + links + growth_of(links) + table;
}

static void *resize(Space *space, void *block, size_t *size, size_t wanted) {
    if (wanted <= *size) return block;
    block = deem_reallocate(&space->arena->allocator, block, *size, wanted);
    if (!block) deem_arena_fail(space->arena);
    *size = wanted;
    return block;
}

static size_t node_size(const Space *space) {
    return ((size_t)space->words + 2) * sizeof(uint64_t);
}

/* A small table is kept sparse, for speed; a large one is let fill, for memory. */
static uint32_t table_capacity(uint32_t mask) {
    return mask < SMALL_TABLE ? mask / 2 : mask / 4 * 3;
}

static void rebuild_table(Space *space, size_t entries) {
    space->table = resize(space, space->table, &space->table_size, entries * sizeof *space->table);
    memset(space->table, 0, entries * sizeof *space->table);
    const uint32_t mask = space->table_mask = (uint32_t)entries - 1;
    for (uint32_t i = 0; i < space->count; i++) {
        uint32_t hash = (uint32_t)state_hash(space_node(space, i)->state, space->words);
        uint32_t at = hash & mask;
        while (space->table[at]) at = (at + 1) & mask;
        space->table[at] = (hash & ~mask) | (i + 1);
    }
}

void deem_space_begin(Space *space, uint32_t words, uint32_t limit) {
    space->words = words;
    space->limit = (uint32_t)MAX(MIN(limit, space->most_bytes / bytes_of_node(words)), 1);
    space->count = space->grow_at = 0;
    deem_space_empty_queue(space);
    rebuild_table(space, FIRST_TABLE);
    deem_space_grow(space);
}

bool deem_space_grow(Space *space) {
    if (space->count >= space->limit) return false;
    size_t entries = (size_t)space->table_mask + 1;
    if (space->count >= table_capacity(space->table_mask)) {
        rebuild_table(space, entries * (entries < SMALL_TABLE ? 4 : 2));
    }
    size_t room = space->nodes_size / node_size(space);
    if (space->count >= room) {
        room += (size_t)growth_of(room * node_size(space)) / node_size(space) + 16;
        room = MIN(room, space->limit);
        space->nodes = resize(space, space->nodes, &space->nodes_size, room * node_size(space));
    }
    space->grow_at = (uint32_t)MIN(MIN(room, space->limit), table_capacity(space->table_mask));
    return true;
}

static void *grow_if_full(Space *space, void *items, uint32_t count, uint32_t *room,
                          size_t item_size) {
    if (count < *room) return items;
    size_t size = *room * item_size;
    size_t wanted = *room + MAX((size_t)growth_of(size) / item_size, 64);
    if (wanted > UINT32_MAX / 2) deem_arena_fail(space->arena);
    items = resize(space, items, &size, wanted * item_size);
    *room = (uint32_t)wanted;
    return items;
}

void deem_space_grow_queue(Space *space) {
    space->queue.items = grow_if_full(space, space->queue.items, space->queue.count,
                                      &space->queue.room, sizeof(Queued));
    space->links.items = grow_if_full(space, space->links.items, space->links.count,
                                      &space->links.room, sizeof(Link));
}

void deem_space_empty_queue(Space *space) {
    space->queue.count = space->links.count = 0;
    memset(space->run_ends, 0xff, sizeof space->run_ends);
}

void deem_space_free(Space *space) {
    const Allocator *allocator = &space->arena->allocator;
    deem_free(allocator, space->nodes, space->nodes_size);
    deem_free(allocator, space->table, space->table_size);
    ARRAY_FREE(allocator, space->queue);
    ARRAY_FREE(allocator, space->links);
    *space = (Space){space->arena};
}
