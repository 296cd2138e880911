#include "base/arena.h"

#include <stdio.h>

struct ArenaBlock {
    ArenaBlock *next;
    uint64_t size; /* with this header */
};

enum { HEADER_SIZE = 16, SMALLEST_BLOCK = 4096, LARGEST_GROWTH = 1 << 20 };

void deem_arena_fail(const Arena *arena) {
    longjmp(*arena->escape, 1);
}

/* Unlinks the first spare block that is large enough. */
static ArenaBlock *take_spare(ArenaBlock **link, size_t size) {
    while (*link && (*link)->size < size) link = &(*link)->next;
    ArenaBlock *block = *link;
    if (block) *link = block->next;
    return block;
}

void *deem_arena_take_block(Arena *arena, size_t size) {
    ArenaBlock **link = arena->current ? &arena->current->next : &arena->first;
    ArenaBlock *block = take_spare(link, HEADER_SIZE + size);
    if (!block) {
        size_t growth = arena->current ? (size_t)arena->current->size * 2 : SMALLEST_BLOCK;
        size_t block_size = MAX(HEADER_SIZE + size, MIN(growth, LARGEST_GROWTH));
        block = deem_reallocate(&arena->allocator, NULL, 0, block_size);
        if (!block) deem_arena_fail(arena);
        block->size = block_size;
    }
    ARENA_FORBID((char *)block + HEADER_SIZE, block->size - HEADER_SIZE);
    block->next = *link;
    *link = arena->current = block;
    arena->next = (char *)block + HEADER_SIZE + size;
    arena->end = (char *)block + block->size;
    return (char *)block + HEADER_SIZE;
}

void deem_arena_grow(Arena *arena, void *items_address, uint32_t *room, size_t wanted,
                     size_t item_size) {
    size_t new_room = MAX(MAX(wanted, 4), (size_t)*room * 2);
    if (new_room >= UINT32_MAX) deem_arena_fail(arena);
    void *old_items;
    memcpy(&old_items, items_address, sizeof old_items);
    void *items = arena_take(arena, new_room, item_size);
    if (*room) memcpy(items, old_items, *room * item_size);
    memcpy(items_address, &items, sizeof items);
    *room = (uint32_t)new_room;
}

char *deem_arena_text(Arena *arena, const char *text, size_t length) {
    char *copy = arena_take(arena, length + 1, 1);
    if (length) memcpy(copy, text, length);
    copy[length] = '\0';
    return copy;
}

char *deem_arena_vformat(Arena *arena, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(NULL, 0, format, again);
    va_end(again);
    size_t size = (size_t)MAX(length, 0) + 1;
    char *text = arena_zeroed(arena, size, 1);
    (void)vsnprintf(text, size, format, arguments);
    return text;
}

char *deem_arena_format(Arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = deem_arena_vformat(arena, format, arguments);
    va_end(arguments);
    return text;
}

void deem_arena_free(Arena *arena) {
    Arena old = *arena;
    *arena = (Arena){.allocator = old.allocator, .escape = old.escape};
    for (ArenaBlock *block = old.first, *next; block; block = next) {
        next = block->next;
        deem_free(&old.allocator, block, (size_t)block->size);
    }
}

/* Aligned as malloc's blocks are, which a jmp_buf on Windows needs. */
static void *allocate_in(void *arena, void *block, size_t old_size, size_t new_size) {
    if (!new_size) return NULL;
    if (new_size > SIZE_MAX - 8) deem_arena_fail(arena);
    char *larger = arena_take(arena, new_size + 8, 1);
    larger += (uintptr_t)larger & 8;
    return block ? memcpy(larger, block, MIN(old_size, new_size)) : larger;
}

Allocator deem_arena_allocator(Arena *arena) {
    return (Allocator){allocate_in, arena};
}

size_t deem_arena_size(const Arena *arena) {
    size_t size = 0;
    for (const ArenaBlock *block = arena->first; block; block = block->next)
        size += (size_t)block->size;
    return size;
}
