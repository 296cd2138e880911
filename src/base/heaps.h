/* Many priority queues of indexes in one array. A heap is named by its root, and 0 is empty. They
 * are skew heaps, which need no room of their own and take logarithmic time on average. */
#ifndef DEEM_BASE_HEAPS_H
#define DEEM_BASE_HEAPS_H

#include "base/arena.h"

typedef uint32_t Heap;

typedef struct HeapNode {
    uint32_t key, item;
    Heap left, right;
} HeapNode;

/* Zeroed is ready for use. */
typedef ARRAY(HeapNode) Heaps;

/* The node with the least key. */
static inline HeapNode *heap_top(const Heaps *heaps, Heap heap) {
    return &heaps->items[heap - 1];
}

static inline Heap heap_merge(const Heaps *heaps, Heap a, Heap b) {
    Heap merged = 0;
    Heap *link = &merged;
    while (a && b) {
        Heap *lesser = heap_top(heaps, b)->key < heap_top(heaps, a)->key ? &b : &a;
        HeapNode *node = heap_top(heaps, *lesser);
        *link = *lesser;
        *lesser = node->right;
        node->right = node->left;
        link = &node->left;
    }
    *link = a ? a : b;
    return merged;
}

static inline void heap_push(Arena *arena, Heaps *heaps, Heap *heap, uint32_t key, uint32_t item) {
    ARENA_PUSH(arena, *heaps, (HeapNode){key, item});
    *heap = heap_merge(heaps, *heap, heaps->count);
}

static inline uint32_t heap_pop(const Heaps *heaps, Heap *heap) {
    const HeapNode *top = heap_top(heaps, *heap);
    *heap = heap_merge(heaps, top->left, top->right);
    return top->item;
}

#endif
