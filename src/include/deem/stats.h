/* What a world's ticks have cost. */
#ifndef DEEM_STATS_H
#define DEEM_STATS_H

#include <deem/common.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Totals since the world began. A snapshot keeps them. */
typedef struct deem_stats {
    uint32_t size;
    uint32_t entities; /* living now */
    uint32_t agents;   /* living now */
    uint32_t planning; /* agents that wait for a search now */
    uint64_t ticks;
    uint64_t looks; /* by one sensor of one agent */
    uint64_t decisions;
    uint64_t deferred; /* decisions put off by a tick, for the budget */
    uint64_t searches;
    uint64_t nodes;   /* of the planning budget */
    uint64_t actions; /* started */
} deem_stats;

/* Reads the counters, which are always kept. */
DEEM_API deem_status deem_world_get_stats(const deem_world *world, deem_stats *stats);

/* What a timing measures. Later releases may add kinds: skip those you do not know. */
typedef uint32_t deem_timing_kind;
enum {
    DEEM_TIMING_PHASE = 1,  /* `name` is "sense", "decide", "plan", "act" or "upkeep" */
    DEEM_TIMING_DECIDE = 2, /* the decisions of the agent type `name` */
    DEEM_TIMING_PLAN = 3,   /* the searches of the agent type `name` */
    DEEM_TIMING_METHOD = 4, /* the calls of the method `name` */
    DEEM_TIMING_HANDLER = 5 /* the calls of the handler `name` */
};

/* The time that one part of the work has taken since timing started. */
typedef struct deem_timing {
    uint32_t size;
    deem_timing_kind kind;
    const char *name; /* lasts as long as the world's model */
    uint64_t count;   /* ticks, decisions, searches or calls */
    double seconds;   /* by the clock for a phase; summed over threads otherwise */
} deem_timing;

/* Starts timing from zero, or stops it when `enabled` is 0. A reload starts it from zero too. */
DEEM_API deem_status deem_world_set_timing(deem_world *world, uint32_t enabled);

/* The number of timings; 0 while timing is off. */
DEEM_API uint32_t deem_world_timing_count(const deem_world *world);

/* Reads one timing. */
DEEM_API deem_status deem_world_get_timing(const deem_world *world, uint32_t index,
                                           deem_timing *timing);

#ifdef __cplusplus
}
#endif

#endif
