/* A priority queue in an arena: the lowest rank comes first, and of equals the lowest item. */
#ifndef DEEM_BASE_HEAP_H
#define DEEM_BASE_HEAP_H

#include "base/arena.h"
#include "base/order.h"

typedef ARRAY(Ranked) Heap;

/* Numbers that are not negative sort as their bits do. */
static inline uint64_t rank_of(double number) {
    uint64_t bits;
    number += 0.0;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

static inline bool ranks_before(Ranked a, Ranked b) {
    return a.rank != b.rank ? a.rank < b.rank : a.item < b.item;
}

static inline void heap_add(Arena *arena, Heap *heap, Ranked entry) {
    ARENA_RESERVE(arena, *heap, (size_t)heap->count + 1);
    uint32_t at = heap->count++;
    for (; at && ranks_before(entry, heap->items[(at - 1) / 2]); at = (at - 1) / 2)
        heap->items[at] = heap->items[(at - 1) / 2];
    heap->items[at] = entry;
}

/* The heap must not be empty. */
static inline Ranked heap_take(Heap *heap) {
    Ranked *items = heap->items;
    const Ranked first = items[0], last = items[--heap->count];
    uint32_t at = 0;
    for (uint32_t child = 1; child < heap->count; at = child, child = 2 * at + 1) {
        child += ranks_before(items[child + 1], items[child]) && child + 1 < heap->count;
        if (!ranks_before(items[child], last)) break;
        items[at] = items[child];
    }
    items[at] = last;
    return first;
}

#endif
