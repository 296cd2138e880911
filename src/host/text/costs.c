#include "host/text/costs.h"

#include <stdlib.h>

static const char *const timing_words[] = {
    [DEEM_TIMING_PHASE] = "phase",     [DEEM_TIMING_DECIDE] = "decide",
    [DEEM_TIMING_PLAN] = "plan",       [DEEM_TIMING_METHOD] = "method",
    [DEEM_TIMING_HANDLER] = "handler", [DEEM_TIMING_ACT] = "act",
    [DEEM_TIMING_SCORE] = "score",     [DEEM_TIMING_RUN] = "run",
    [DEEM_TIMING_SEARCH] = "search",   [DEEM_TIMING_SENSOR] = "sensor",
    [DEEM_TIMING_RATE] = "rate",       [DEEM_TIMING_MAP] = "map",
};

static const char *const memory_words[] = {
    [DEEM_MEMORY_PART] = "part",         [DEEM_MEMORY_AGENT] = "agent",
    [DEEM_MEMORY_VARIABLE] = "variable", [DEEM_MEMORY_SENSOR] = "sensor",
    [DEEM_MEMORY_MAP] = "map",
};

typedef struct Gathering {
    Arena *arena;
    MemoryUses uses;
} Gathering;

static int compare_timings(const void *left, const void *right) {
    const deem_timing *a = left, *b = right;
    if (a->kind != b->kind) return a->kind < b->kind ? -1 : 1;
    if (a->seconds != b->seconds) return a->seconds < b->seconds ? 1 : -1;
    return strcmp(a->name, b->name);
}

static int compare_uses(const void *left, const void *right) {
    const deem_memory_use *a = left, *b = right;
    if (a->kind != b->kind) return a->kind < b->kind ? -1 : 1;
    if (a->bytes != b->bytes) return a->bytes < b->bytes ? 1 : -1;
    return strcmp(a->name, b->name);
}

static Timings timings_of(Arena *arena, const deem_world *world) {
    Timings timings = {0};
    deem_timing timing = {.size = sizeof timing};
    for (uint32_t i = 0, count = deem_world_timing_count(world); i < count; i++) {
        deem_world_get_timing(world, i, &timing);
        if (timing.count && timing.kind < COUNT_OF(timing_words))
            ARENA_PUSH(arena, timings, timing);
    }
    if (timings.count) qsort(timings.items, timings.count, sizeof timing, compare_timings);
    return timings;
}

static void gather_use(void *user, const deem_memory_use *use) {
    Gathering *gathering = user;
    if (use->bytes && use->kind < COUNT_OF(memory_words))
        ARENA_PUSH(gathering->arena, gathering->uses, *use);
}

static MemoryUses memory_uses_of(Arena *arena, const deem_world *world) {
    Gathering gathering = {arena};
    deem_world_measure_memory(world, gather_use, &gathering);
    MemoryUses uses = gathering.uses;
    if (uses.count) qsort(uses.items, uses.count, sizeof *uses.items, compare_uses);
    return uses;
}

Costs deem_costs_of(Arena *arena, const deem_world *world) {
    Costs costs = {{sizeof costs.stats}, timings_of(arena, world), memory_uses_of(arena, world)};
    deem_world_get_stats(world, &costs.stats);
    EACH (const deem_timing, timing, costs.timings) {
        if (timing->kind != DEEM_TIMING_PHASE) continue;
        costs.ticks = timing->count;
        costs.seconds += timing->seconds;
    }
    EACH (const deem_memory_use, use, costs.memory) {
        if (use->kind == DEEM_MEMORY_PART) costs.bytes += use->bytes;
    }
    return costs;
}

static void write_timings(Json *json, Timings timings) {
    deem_json_array(json, "timings");
    EACH (const deem_timing, timing, timings) {
        deem_json_object(json, NULL);
        deem_json_text(json, "kind", timing_words[timing->kind]);
        deem_json_text(json, "name", timing->name);
        deem_json_int(json, "count", (int64_t)timing->count);
        deem_json_double(json, "seconds", timing->seconds);
        if (timing->kind == DEEM_TIMING_PHASE) deem_json_double(json, "worst", timing->worst);
        deem_json_end(json);
    }
    deem_json_end(json);
}

static void write_memory(Json *json, MemoryUses uses) {
    deem_json_array(json, "memory");
    EACH (const deem_memory_use, use, uses) {
        deem_json_object(json, NULL);
        deem_json_text(json, "kind", memory_words[use->kind]);
        deem_json_text(json, "name", use->name);
        deem_json_int(json, "bytes", (int64_t)use->bytes);
        deem_json_end(json);
    }
    deem_json_end(json);
}

static void write_counters(Json *json, const deem_stats *stats) {
    deem_json_object(json, "counters");
    deem_json_int(json, "entities", stats->entities);
    deem_json_int(json, "agents", stats->agents);
    deem_json_int(json, "planning", stats->planning);
    deem_json_int(json, "ticks", (int64_t)stats->ticks);
    deem_json_int(json, "looks", (int64_t)stats->looks);
    deem_json_int(json, "decisions", (int64_t)stats->decisions);
    deem_json_int(json, "deferred", (int64_t)stats->deferred);
    deem_json_int(json, "searches", (int64_t)stats->searches);
    deem_json_int(json, "nodes", (int64_t)stats->nodes);
    deem_json_int(json, "actions", (int64_t)stats->actions);
    deem_json_end(json);
}

void deem_costs_write(Json *json, const Costs *costs) {
    write_timings(json, costs->timings);
    write_memory(json, costs->memory);
    write_counters(json, &costs->stats);
}
