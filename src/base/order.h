/* Sorting and selecting without the C library, whose qsort may allocate. */
#ifndef DEEM_BASE_ORDER_H
#define DEEM_BASE_ORDER_H

#include "base/common.h"

/* Ordered by rank, and then by item. */
typedef struct Ranked {
    uint64_t rank;
    uint32_t item;
} Ranked;

void deem_sort_ranked(Ranked *items, uint32_t count);

/* Moves the `wanted` lowest to the front, in no particular order. */
void deem_select_lowest(Ranked *items, uint32_t count, uint32_t wanted);

#endif
