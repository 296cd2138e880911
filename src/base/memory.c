#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

void *deem_reallocate(const Allocator *allocator, void *block, size_t old_size, size_t new_size) {
    new_size = MAX(new_size, 1);
    if (!allocator->allocate) return realloc(block, new_size);
    return allocator->allocate(allocator->user, block, block ? MAX(old_size, 1) : 0, new_size);
}

void *deem_allocate(const Allocator *allocator, size_t size) {
    void *block = deem_reallocate(allocator, NULL, 0, size);
    return block ? memset(block, 0, size) : NULL;
}

void deem_free(const Allocator *allocator, void *block, size_t size) {
    if (!block) return;
    if (allocator->allocate) {
        allocator->allocate(allocator->user, block, MAX(size, 1), 0);
    } else {
        free(block);
    }
}

bool deem_array_grow(const Allocator *allocator, void *items_address, uint32_t *room, size_t wanted,
                     size_t item_size) {
    size_t new_room = MAX(MAX(wanted, 8), (size_t)*room * 2);
    if (new_room >= UINT32_MAX || new_room > SIZE_MAX / item_size) return false;
    void *items;
    memcpy(&items, items_address, sizeof items);
    items = deem_reallocate(allocator, items, *room * item_size, new_room * item_size);
    if (!items) return false;
    memcpy(items_address, &items, sizeof items);
    *room = (uint32_t)new_room;
    return true;
}
