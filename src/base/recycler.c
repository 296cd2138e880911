#include "base/recycler.h"

#include <string.h>

#include "base/bits.h"

/* Sizes go up by 16 bytes at first, and then by doubling. */
enum { GRAIN = 16, FINE_LIMIT = 512, FINE_CLASSES = FINE_LIMIT / GRAIN };

enum { SMALLEST_CHUNK = 4096, LARGEST_CHUNK = 65536 };

struct RecyclerChunk {
    RecyclerChunk *next;
    uint64_t size;
};

static uint32_t class_of(size_t size) {
    if (size <= FINE_LIMIT) return (uint32_t)(size - 1) / GRAIN;
    return FINE_CLASSES + bit_width((size - 1) / FINE_LIMIT) - 1;
}

static size_t size_of(uint32_t size_class) {
    if (size_class < FINE_CLASSES) return ((size_t)size_class + 1) * GRAIN;
    return (size_t)FINE_LIMIT << (size_class - FINE_CLASSES + 1);
}

/* Chunks grow only so far, so that little of the last one lies unused. */
static void *carve(Recycler *recycler, size_t size) {
    if (size > (size_t)(recycler->end - recycler->next)) {
        size_t room = MAX(size, MIN(MAX(recycler->taken, SMALLEST_CHUNK), LARGEST_CHUNK));
        RecyclerChunk *chunk = deem_reallocate(&recycler->source, NULL, 0, sizeof *chunk + room);
        recycler->has_refused |= !chunk;
        if (!chunk) return NULL;
        *chunk = (RecyclerChunk){recycler->chunks, sizeof *chunk + room};
        recycler->chunks = chunk;
        recycler->taken += room;
        if (size == room) return chunk + 1;
        recycler->next = (char *)(chunk + 1);
        recycler->end = recycler->next + room;
    }
    recycler->next += size;
    return recycler->next - size;
}

void deem_recycler_free(Recycler *recycler) {
    for (RecyclerChunk *chunk; (chunk = recycler->chunks) != NULL;) {
        recycler->chunks = chunk->next;
        deem_free(&recycler->source, chunk, (size_t)chunk->size);
    }
}

static void *take(Recycler *recycler, size_t size) {
    if (size > SIZE_MAX / 4) return NULL;
    void **vacant = &recycler->vacant[class_of(size)];
    void *block = *vacant;
    if (!block) return carve(recycler, size_of(class_of(size)));
    *vacant = *(void **)block;
    return block;
}

static void *recycle(void *user, void *block, size_t old_size, size_t new_size) {
    Recycler *recycler = user;
    if (!block || !old_size) return new_size ? take(recycler, new_size) : NULL;
    if (new_size && class_of(new_size) == class_of(old_size)) return block;
    void *moved = new_size ? take(recycler, new_size) : NULL;
    if (new_size && !moved) return NULL;
    if (moved) memcpy(moved, block, MIN(old_size, new_size));
    *(void **)block = recycler->vacant[class_of(old_size)];
    recycler->vacant[class_of(old_size)] = block;
    return moved;
}

Allocator deem_recycler_allocator(Recycler *recycler) {
    return (Allocator){recycle, recycler};
}
