/* Where a world's time and memory went, as the command and the studio tell it. */
#ifndef DEEM_HOST_TEXT_COSTS_H
#define DEEM_HOST_TEXT_COSTS_H

#include <deem/stats.h>

#include "document/json/json_writer.h"

typedef ARRAY(deem_timing) Timings;
typedef ARRAY(deem_memory_use) MemoryUses;

/* Of what ran or holds anything at all: by kind, and the dearest first. */
typedef struct Costs {
    deem_stats stats;
    Timings timings;
    MemoryUses memory;
    uint64_t ticks; /* that were timed */
    double seconds; /* of those ticks */
    uint64_t bytes;
} Costs;

Costs deem_costs_of(Arena *arena, const deem_world *world);

/* Adds `timings`, `memory` and `counters` to an open object. */
void deem_costs_write(Json *json, const Costs *costs);

#endif
