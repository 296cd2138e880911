#include "planner/search/space.h"

enum { FIRST_TABLE = 256, SMALL_TABLE = 1 << 16 };

/* However many nodes are allowed, a search stops before its states alone take a gibibyte. */
#define MAX_STATE_BYTES ((size_t)1 << 30)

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
    space->limit = (uint32_t)MIN(MAX(limit, 1), MAX_STATE_BYTES / (words * sizeof(uint64_t)));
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
        room = MIN(MAX(room + (room < SMALL_TABLE ? room : room / 4), 64), space->limit);
        space->nodes = resize(space, space->nodes, &space->nodes_size, room * node_size(space));
    }
    space->grow_at = (uint32_t)MIN(MIN(room, space->limit), table_capacity(space->table_mask));
    return true;
}

static void *grow_if_full(Space *space, void *items, uint32_t count, uint32_t *room,
                          size_t item_size) {
    if (count < *room) return items;
    size_t size = *room * item_size;
    size_t wanted = (size_t)*room + (*room < SMALL_TABLE ? MAX(*room, 64) : *room / 4);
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
}
