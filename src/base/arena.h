/* Memory that is handed out piece by piece and freed all at once.
 *
 * An arena never returns null: when its allocator refuses, it jumps to `escape`. So work that
 * keeps all it owns in arenas needs no checks, only one ARENA_FAILED where it begins. */
#ifndef DEEM_BASE_ARENA_H
#define DEEM_BASE_ARENA_H

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include "base/memory.h"

/* AddressSanitizer sees only whole blocks, unless it is told which of their bytes are in use. */
#ifdef DEEM_GUARD_ARENAS
#include <sanitizer/asan_interface.h>
enum { ARENA_GAP = 8 };
#define ARENA_FORBID(bytes, size) __asan_poison_memory_region(bytes, size)
#define ARENA_ALLOW(bytes, size) __asan_unpoison_memory_region(bytes, size)
#else
enum { ARENA_GAP = 0 };
#define ARENA_FORBID(bytes, size) ((void)0)
#define ARENA_ALLOW(bytes, size) ((void)0)
#endif

typedef struct ArenaBlock ArenaBlock;

/* Zeroed, with `allocator` and `escape` set, is ready for use. Arenas may share an escape. */
typedef struct Arena {
    Allocator allocator;
    jmp_buf *escape;
    ArenaBlock *first, *current;
    char *next, *end;
} Arena;

/* `if (ARENA_FAILED(escape)) return DEEM_ERROR_MEMORY;` Keep it in a small function that changes
 * no local variable after it. */
#define ARENA_FAILED(escape) setjmp(escape)

/* An empty one with the same allocator and escape. */
static inline Arena arena_like(const Arena *arena) {
    return (Arena){arena->allocator, arena->escape};
}

/* Leaves as a failed allocation does. */
_Noreturn void deem_arena_fail(const Arena *arena);

void *deem_arena_take_block(Arena *arena, size_t size);

/* Memory that is not zeroed, aligned to 8 bytes. */
static inline void *arena_take(Arena *arena, size_t count, size_t item_size) {
    if (item_size && count > SIZE_MAX / 2 / item_size) deem_arena_fail(arena);
    size_t size = (count * item_size + ARENA_GAP + 7) & ~(size_t)7;
    char *bytes = arena->next;
    if (bytes && size <= (size_t)(arena->end - bytes)) {
        arena->next += size;
    } else {
        bytes = deem_arena_take_block(arena, size);
    }
    ARENA_ALLOW(bytes, count * item_size);
    return bytes;
}

static inline void *arena_zeroed(Arena *arena, size_t count, size_t item_size) {
    void *block = arena_take(arena, count, item_size);
    return memset(block, 0, count * item_size);
}

static inline void *arena_copy(Arena *arena, const void *items, size_t count, size_t item_size) {
    void *block = arena_take(arena, count, item_size);
    return count ? memcpy(block, items, count * item_size) : block;
}

// NOLINTBEGIN(bugprone-macro-parentheses,bugprone-sizeof-expression): T is a type.
#define ARENA_NEW(arena, T, count) ((T *)arena_zeroed(arena, count, sizeof(T)))
#define ARENA_RAW(arena, T, count) ((T *)arena_take(arena, count, sizeof(T)))
// NOLINTEND(bugprone-macro-parentheses,bugprone-sizeof-expression)

/* Copies `length` bytes and adds a NUL. */
char *deem_arena_text(Arena *arena, const char *text, size_t length);

/* Floats must not go through these, as printf follows the locale: see base/number.h. */
char *deem_arena_format(Arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);
char *deem_arena_vformat(Arena *arena, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

void deem_arena_grow(Arena *arena, void *items_address, uint32_t *room, size_t wanted,
                     size_t item_size);

#define ARENA_RESERVE(arena, array, wanted) \
    ((size_t)(wanted) <= (array).room       \
         ? (void)0                          \
         : deem_arena_grow(arena, &(array).items, &(array).room, wanted, ITEM_SIZE(array)))

/* The value must not itself push to the same array. */
#define ARENA_PUSH(arena, array, ...)                        \
    (ARENA_RESERVE(arena, array, (size_t)(array).count + 1), \
     (array).items[(array).count] = (__VA_ARGS__), (void)(array).count++)

/* Sets a SLICE to a copy of an ARRAY or of another SLICE. */
#define ARENA_KEEP(arena, slice, list)                                               \
    ((slice).items = arena_copy(arena, (list).items, (list).count, ITEM_SIZE(list)), \
     (slice).count = (list).count)

/* A point to return to: what was taken since is given back, and its blocks are kept for reuse. */
typedef struct ArenaMark {
    ArenaBlock *block;
    char *next, *end;
} ArenaMark;

static inline ArenaMark arena_mark(const Arena *arena) {
    return (ArenaMark){arena->current, arena->next, arena->end};
}

static inline void arena_rewind(Arena *arena, ArenaMark mark) {
    ARENA_FORBID(mark.next, (uintptr_t)(arena->current == mark.block ? arena->next : mark.end) -
                                (uintptr_t)mark.next);
    arena->current = mark.block;
    arena->next = mark.next;
    arena->end = mark.end;
}

static inline void arena_reset(Arena *arena) {
    arena_rewind(arena, (ArenaMark){0});
}

/* The bytes that it has from its allocator. */
size_t deem_arena_size(const Arena *arena);

/* Frees every block. The arena itself may lie in one of them. */
void deem_arena_free(Arena *arena);

/* For an ARRAY that is to grow in an arena. It frees nothing, and jumps as the arena does. */
Allocator deem_arena_allocator(Arena *arena);

#endif
