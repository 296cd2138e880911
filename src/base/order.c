#include "base/order.h"

static bool precedes(Ranked a, Ranked b) {
    return a.rank < b.rank || (a.rank == b.rank && a.item < b.item);
}

/* Sinks `item` from `at` in a heap whose highest is on top. */
static void sink(Ranked *heap, size_t count, size_t at, Ranked item) {
    for (size_t child = 2 * at + 1; child < count; child = 2 * at + 1) {
        child += child + 1 < count && precedes(heap[child], heap[child + 1]);
        if (!precedes(item, heap[child])) break;
        heap[at] = heap[child];
        at = child;
    }
    heap[at] = item;
}

static void make_heap(Ranked *items, uint32_t count) {
    for (uint32_t at = count / 2; at--;) sink(items, count, at, items[at]);
}

void deem_sort_ranked(Ranked *items, uint32_t count) {
    if (count > 32) {
        make_heap(items, count);
        while (--count) {
            Ranked last = items[count];
            items[count] = items[0];
            sink(items, count, 0, last);
        }
        return;
    }
    for (uint32_t i = 1; i < count; i++) {
        Ranked item = items[i];
        uint32_t at = i;
        for (; at && precedes(item, items[at - 1]); at--) items[at] = items[at - 1];
        items[at] = item;
    }
}

void deem_select_lowest(Ranked *items, uint32_t count, uint32_t wanted) {
    if (!wanted || wanted >= count) return;
    make_heap(items, wanted);
    for (uint32_t i = wanted; i < count; i++) {
        Ranked item = items[i];
        if (!precedes(item, items[0])) continue;
        items[i] = items[0];
        sink(items, wanted, 0, item);
    }
}
