/* An allocator for many small blocks that come and go. It keeps what is freed for the next block
 * of that size, and asks its source for more only past its own high-water mark. One thread at a
 * time. */
#ifndef DEEM_BASE_RECYCLER_H
#define DEEM_BASE_RECYCLER_H

#include "base/memory.h"

enum { RECYCLER_CLASSES = 96 };

typedef struct RecyclerChunk RecyclerChunk;

/* Zeroed, with `source` set, is ready for use. */
typedef struct Recycler {
    Allocator source;
    RecyclerChunk *chunks;
    size_t taken;
    char *next, *end; /* what is left of the last chunk */
    bool has_refused; /* until its owner has taken note */
    void *vacant[RECYCLER_CLASSES];
} Recycler;

/* Frees every block at once. */
void deem_recycler_free(Recycler *recycler);

/* Its blocks are aligned to 8 bytes. */
Allocator deem_recycler_allocator(Recycler *recycler);

#endif
