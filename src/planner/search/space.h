/* The states that a search has met, each with its cheapest way there, and the queue of those that
 * it has yet to expand. Beyond its state a node takes 16 bytes, at most 16 in the queue, and at
 * most 11 in the hash table. */
#ifndef DEEM_PLANNER_SEARCH_SPACE_H
#define DEEM_PLANNER_SEARCH_SPACE_H

#include <math.h>

#include "base/arena.h"

typedef struct SpaceNode {
    double cost;
    uint32_t parent;
    uint32_t move; /* with IS_CLOSED added once the node has been expanded */
    uint64_t state[];
} SpaceNode;

#define IS_CLOSED 0x80000000u

/* One node, or a run of nodes with one key. With whole-number costs most share a few keys, and then
 * hardly touch the heap. */
typedef struct Queued {
    uint64_t key;
    uint32_t node; /* the first that it ever held */
    uint32_t link; /* the first of a run, or NO_INDEX */
} Queued;

typedef struct Link {
    uint32_t node, next;
} Link;

/* Where the next node with this key goes. */
typedef struct RunEnd {
    uint64_t key;
    uint32_t link; /* NO_INDEX if no run is open */
} RunEnd;

enum { RUN_END_BITS = 6 };

/* Zeroed, with `arena` and `most_bytes` set, is ready for deem_space_begin. The arena gives only
 * its allocator and its escape. */
typedef struct Space {
    const Arena *arena;
    uint64_t most_bytes; /* as counted */
    uint32_t words;
    uint32_t count, limit;
    uint32_t grow_at; /* the count at which the nodes or the table need more room */
    uint64_t *nodes;
    size_t nodes_size;
    /* A node's number plus 1 in the bits of `table_mask`, and more of its hash in the others. */
    uint32_t *table;
    uint32_t table_mask;
    size_t table_size;
    ARRAY(Queued) queue;
    ARRAY(Link) links;
    RunEnd run_ends[1 << RUN_END_BITS];
} Space;

void deem_space_begin(Space *space, uint32_t words, uint32_t limit);

/* Leaves it ready for deem_space_begin. */
void deem_space_free(Space *space);

/* At least what it has needed since it began, whatever room it had from before. */
uint64_t deem_space_bytes(const Space *space);

/* The same for one more node of a large space. */
static inline uint64_t bytes_of_node(uint32_t words) {
    return 10 * ((uint64_t)words + 2) + 31;
}

/* False if the space is at its limit. */
bool deem_space_grow(Space *space);
void deem_space_grow_queue(Space *space);
void deem_space_empty_queue(Space *space);

static ALWAYS_INLINE SpaceNode *space_node_of(const Space *space, uint32_t words, uint32_t index) {
    return (SpaceNode *)(space->nodes + (size_t)index * (words + 2));
}

static inline SpaceNode *space_node(const Space *space, uint32_t index) {
    return space_node_of(space, space->words, index);
}

/* Its low half finds a place in the table. */
static ALWAYS_INLINE uint64_t state_hash(const uint64_t *state, uint32_t words) {
    uint64_t hash = 0;
    for (uint32_t i = 0; i < words; i++) {
        hash = (hash ^ state[i]) * 0x9e3779b97f4a7c15u;
        hash ^= hash >> 32;
    }
    hash *= 0xd6e8feb86659fd93u;
    return hash >> 32 | hash << 32;
}

/* The node of a state, which is added with an infinite cost if it is new. NO_INDEX at the limit. */
static ALWAYS_INLINE uint32_t space_reach(Space *space, const uint64_t *state, uint32_t words,
                                          uint64_t hash) {
    for (;;) {
        const uint32_t mask = space->table_mask;
        const uint32_t tag = (uint32_t)hash & ~mask;
        uint32_t at = (uint32_t)hash & mask;
        for (uint32_t entry; (entry = space->table[at]) != 0; at = (at + 1) & mask) {
            if ((entry & ~mask) != tag) continue;
            const uint64_t *other = space_node_of(space, words, (entry & mask) - 1)->state;
            uint64_t difference = 0;
            for (uint32_t i = 0; i < words; i++) difference |= other[i] ^ state[i];
            if (!difference) return (entry & mask) - 1;
        }
        if (space->count < space->grow_at) {
            SpaceNode *node = space_node_of(space, words, space->count);
            *node = (SpaceNode){INFINITY};
            for (uint32_t i = 0; i < words; i++) node->state[i] = state[i];
            space->table[at] = tag | ++space->count;
            return space->count - 1;
        }
        if (!deem_space_grow(space)) return NO_INDEX;
    }
}

/* By the whole estimate, then by what is still to pay. Both sort as their bits do. */
static ALWAYS_INLINE uint64_t queue_key(double cost, float remaining) {
    double total = cost + remaining;
    uint64_t total_bits;
    uint32_t remaining_bits;
    memcpy(&total_bits, &total, sizeof total);
    memcpy(&remaining_bits, &remaining, sizeof remaining);
    return total_bits >> 19 << 20 | remaining_bits >> 11;
}

/* The whole estimate of the node that comes next. The queue must not be empty. */
static inline double space_next_total(const Space *space) {
    uint64_t bits = space->queue.items[0].key >> 20 << 19;
    double total;
    memcpy(&total, &bits, sizeof total);
    return total;
}

/* Of equals the older comes first, so that free actions cannot lead a search astray for ever. */
static ALWAYS_INLINE bool comes_before(Queued a, Queued b) {
    return a.key < b.key + (a.node < b.node);
}

static ALWAYS_INLINE void queue_settle(Queued *queue, uint32_t at, Queued entry) {
    for (; at && comes_before(entry, queue[(at - 1) / 2]); at = (at - 1) / 2)
        queue[at] = queue[(at - 1) / 2];
    queue[at] = entry;
}

static ALWAYS_INLINE RunEnd *run_end_for(Space *space, uint64_t key) {
    return &space->run_ends[(key ^ key >> 31) * 0x9e3779b97f4a7c15u >> (64 - RUN_END_BITS)];
}

static ALWAYS_INLINE void space_push(Space *space, uint32_t node, uint64_t key) {
    if (space->queue.count == space->queue.room || space->links.count == space->links.room)
        deem_space_grow_queue(space);
    RunEnd *end = run_end_for(space, key);
    uint32_t link = NO_INDEX;
    if (end->key == key) {
        link = space->links.count++;
        space->links.items[link] = (Link){node, NO_INDEX};
    }
    if (end->key == key && end->link != NO_INDEX) {
        space->links.items[end->link].next = link;
    } else {
        queue_settle(space->queue.items, space->queue.count++, (Queued){key, node, link});
    }
    *end = (RunEnd){key, link};
}

/* What space_pop would give. */
static inline uint32_t space_peek(const Space *space) {
    const Queued *first = space->queue.items;
    return first->link == NO_INDEX ? first->node : space->links.items[first->link].node;
}

/* The hole sinks all the way, which takes no branch that is hard to predict. */
static ALWAYS_INLINE uint32_t space_pop(Space *space) {
    Queued *queue = space->queue.items;
    uint32_t node = queue[0].node;
    if (queue[0].link != NO_INDEX) {
        const Link link = space->links.items[queue[0].link];
        RunEnd *end = run_end_for(space, queue[0].key);
        if (end->link == queue[0].link) end->link = NO_INDEX;
        node = link.node;
        queue[0].link = link.next;
        if (link.next != NO_INDEX) return node;
    }
    const uint32_t count = --space->queue.count;
    uint32_t at = 0;
    for (uint32_t child = 1; child < count; child = 2 * at + 1) {
        child += comes_before(queue[child + 1], queue[child]);
        if (child == count) break;
        queue[at] = queue[child];
        at = child;
    }
    queue_settle(queue, at, queue[count]);
    return node;
}

#endif
