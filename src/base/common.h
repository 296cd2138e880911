/* The few macros that every layer uses. */
#ifndef DEEM_BASE_COMMON_H
#define DEEM_BASE_COMMON_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <deem/common.h>

#define NO_INDEX UINT32_MAX

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

/* A run of items that someone else owns. */
#define SLICE(T)        \
    struct {            \
        T const *items; \
        uint32_t count; \
    }

/* Visits a SLICE or an ARRAY by pointer: `EACH (const Step, step, action->steps)`. The end goes
 * through `void *` because a star in T belongs to the first name only. */
// NOLINTBEGIN(bugprone-macro-parentheses): a type and a declared name cannot be parenthesised.
#define EACH(T, item, list)                                                                 \
    for (T *item = (list).items, *item##_end = item ? (void *)(item + (list).count) : NULL; \
         (const void *)item != item##_end; item++)
// NOLINTEND(bugprone-macro-parentheses)

/* To MinGW's gcc, `printf` means the one from before C99. */
#if defined(__MINGW32__) && !defined(__clang__)
#define PRINTF_DIALECT gnu_printf
#else
#define PRINTF_DIALECT printf
#endif

#if defined(__GNUC__)
#define PRINTF_LIKE(format_at, first_at) \
    __attribute__((format(PRINTF_DIALECT, format_at, first_at)))
#define ALWAYS_INLINE inline __attribute__((always_inline))
#define NEVER_INLINE __attribute__((noinline))
#define PREFETCH(address) __builtin_prefetch(address)
#else
#define PRINTF_LIKE(format_at, first_at)
#define ALWAYS_INLINE __forceinline
#define NEVER_INLINE __declspec(noinline)
#define PREFETCH(address) ((void)(address))
#endif

/* Copies a caller's struct that begins with its size into this release's layout, zeroing the
 * fields it lacks. A null `given` is all defaults. False if the size is unset. */
bool deem_sized_read(void *ours, size_t our_size, const void *given);

/* Fills as much of a caller's struct as it has room for, keeping its size. False if it is null or
 * its size is unset. */
bool deem_sized_write(void *given, const void *ours, size_t our_size);

#endif
