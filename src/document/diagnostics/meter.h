/* Keeps a load within its memory, and lets a tool cut it short. Either way the load's arenas jump,
 * as they do when memory runs out, and the meter tells why. */
#ifndef DEEM_DOCUMENT_METER_H
#define DEEM_DOCUMENT_METER_H

#include "document/diagnostics/diagnostics.h"

/* What is left of 1 GiB is for the process itself. */
enum { LOAD_BYTE_LIMIT = 1000 << 20 };

/* Asked many times a millisecond. Zeroed never interrupts. */
typedef struct Interruption {
    bool (*is_due)(void *user);
    void *user;
} Interruption;

static inline bool is_interrupted(Interruption interruption) {
    return interruption.is_due && interruption.is_due(interruption.user);
}

typedef struct LoadMeter {
    Allocator source;
    size_t held, limit;
    Interruption interruption;
    Place place;   /* that the load has come to */
    bool is_spent; /* a block was refused for the limit */
} LoadMeter;

/* Its blocks are the source's own, so an arena may go from either to the other. */
Allocator deem_load_meter_allocator(LoadMeter *meter);

/* Whatever is written out in full must load, so a large project's limit follows its text. */
static inline void meter_allow_for_text(LoadMeter *meter, size_t bytes) {
    enum { BYTES_FOR_EACH_OF_TEXT = 48 };
    meter->limit += MAX(bytes * BYTES_FOR_EACH_OF_TEXT, LOAD_BYTE_LIMIT) - LOAD_BYTE_LIMIT;
}

/* `meter` may be null. */
static inline void meter_pause(const LoadMeter *meter, const Arena *arena) {
    if (meter && is_interrupted(meter->interruption)) deem_arena_fail(arena);
}

void deem_grow_gently(const Arena *arena, void *items_address, uint32_t *room, size_t wanted,
                      size_t item_size);

/* For an ARRAY that may come to be much of a load. In an arena it would leave its earlier copies
 * behind, so it grows through the arena's allocator, and jumps as the arena does. Free it with
 * ARRAY_FREE. */
#define GROW_GENTLY(arena, array, wanted) \
    ((size_t)(wanted) <= (array).room     \
         ? (void)0                        \
         : deem_grow_gently(arena, &(array).items, &(array).room, wanted, ITEM_SIZE(array)))

/* Reports where the memory was spent, and lifts the limit so that the findings can be finished. */
void deem_load_meter_report(LoadMeter *meter, deem_diagnostics *diagnostics);

#endif
