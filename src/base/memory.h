/* The game's allocator, and arrays that grow through it. */
#ifndef DEEM_BASE_MEMORY_H
#define DEEM_BASE_MEMORY_H

#include "base/common.h"

/* A zeroed allocator uses realloc and free. */
typedef struct Allocator {
    deem_allocate_fn *allocate;
    void *user;
} Allocator;

/* Zeroed memory, or null. */
void *deem_allocate(const Allocator *allocator, size_t size);

/* Null, with `block` untouched, when there is no memory. New bytes are not zeroed. */
void *deem_reallocate(const Allocator *allocator, void *block, size_t old_size, size_t new_size);

void deem_free(const Allocator *allocator, void *block, size_t size);

/* A growing array; zeroed is empty. It grows through an Allocator (the ARRAY_ macros) or an Arena
 * (the ARENA_ macros), never both. */
#define ARRAY(T)              \
    struct {                  \
        T *items;             \
        uint32_t count, room; \
    }

bool deem_array_grow(const Allocator *allocator, void *items_address, uint32_t *room, size_t wanted,
                     size_t item_size);

// NOLINTBEGIN(bugprone-sizeof-expression): an array's items may be pointers.
#define ITEM_SIZE(array) sizeof(*(array).items)
// NOLINTEND(bugprone-sizeof-expression)

/* These two are false when there is no memory. */
#define ARRAY_RESERVE(allocator, array, wanted) \
    ((size_t)(wanted) <= (array).room ||        \
     deem_array_grow(allocator, &(array).items, &(array).room, wanted, ITEM_SIZE(array)))
#define ARRAY_PUSH(allocator, array, ...)                          \
    (ARRAY_RESERVE(allocator, array, (size_t)(array).count + 1) && \
     ((array).items[(array).count] = (__VA_ARGS__), ++(array).count))

#define ARRAY_FREE(allocator, array)                                                             \
    (deem_free(allocator, (array).items, (array).room * ITEM_SIZE(array)), (array).items = NULL, \
     (array).count = (array).room = 0)

#endif
