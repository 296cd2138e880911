/* An allocator for many small blocks that come and go. It keeps what is freed for the next block
 * of that size, and asks its source for more only past its own high-water mark. One thread at a
 * time. */
#ifndef DEEM_BASE_RECYCLER_H
#define DEEM_BASE_RECYCLER_H

#include "base/arena.h"

enum { RECYCLER_CLASSES = 96 };

/* Zeroed, with `arena.allocator` set, is ready for use. Freeing the arena frees every block. */
typedef struct Recycler {
    Arena arena;
    void *vacant[RECYCLER_CLASSES];
} Recycler;

/* Its blocks are aligned to 8 bytes. */
Allocator deem_recycler_allocator(Recycler *recycler);

#endif
