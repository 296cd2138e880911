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
    DEEM_TIMING_PHASE = 1,   /* `name` is "sense", "decide", "plan", "act" or "upkeep" */
    DEEM_TIMING_DECIDE = 2,  /* the decisions of the agent type `name` */
    DEEM_TIMING_PLAN = 3,    /* the searches of the agent type `name` */
    DEEM_TIMING_METHOD = 4,  /* the calls of the method `name` */
    DEEM_TIMING_HANDLER = 5, /* the calls of the handler `name` */
    DEEM_TIMING_ACT = 6,     /* the turns of the agent type `name` */
    DEEM_TIMING_SCORE = 7,   /* the scoring of the action or goal `name` */
    DEEM_TIMING_RUN = 8,     /* the turns of agents that carry out the action `name` */
    DEEM_TIMING_SEARCH = 9,  /* the searches for the goal or lookahead `name` */
    DEEM_TIMING_SENSOR = 10, /* the looks of the sensor `name` */
    DEEM_TIMING_RATE = 11,   /* the `rate` of the variable `name` */
    DEEM_TIMING_MAP = 12     /* the updates of the influence map `name` */
};

/* The time that one part of the work has taken since timing started. */
typedef struct deem_timing {
    uint32_t size;
    deem_timing_kind kind;
    const char *name; /* lasts as long as the world's model */
    uint64_t count;   /* ticks, decisions, searches, calls, turns, looks or updates */
    double seconds;   /* by the clock for a phase; summed over threads otherwise */
    double worst;     /* of a phase: the most seconds that it took in one tick; else 0 */
} deem_timing;

/* Starts timing from zero, or stops it when `enabled` is 0. A reload starts it from zero too. */
DEEM_API deem_status deem_world_set_timing(deem_world *world, uint32_t enabled);

/* The number of timings; 0 while timing is off. */
DEEM_API uint32_t deem_world_timing_count(const deem_world *world);

/* Reads one timing. */
DEEM_API deem_status deem_world_get_timing(const deem_world *world, uint32_t index,
                                           deem_timing *timing);

/* What a use of memory is of. Later releases may add kinds: skip those you do not know. */
typedef uint32_t deem_memory_kind;
enum {
    /* These add up to what the world holds. `name` is "entities", "variables", "agents", "space",
     * "maps", "planner", "events", "scratch" or "spare". The other kinds are shares of these. */
    DEEM_MEMORY_PART = 1,
    DEEM_MEMORY_AGENT = 2,    /* the agents of the type `name`, without their variables */
    DEEM_MEMORY_VARIABLE = 3, /* the values of the variable `name` */
    DEEM_MEMORY_SENSOR = 4,   /* what the sensor `name` holds, for all agents */
    DEEM_MEMORY_MAP = 5       /* the cells of the influence map `name` */
};

/* The bytes that one part of a world holds now. */
typedef struct deem_memory_use {
    uint32_t size;
    deem_memory_kind kind;
    const char *name; /* lasts as long as the world's model */
    uint64_t bytes;
} deem_memory_use;

/* Receives one use of memory, which lasts until it returns. */
typedef void deem_memory_fn(void *user, const deem_memory_use *use);

/* Tells `tell` where the world's memory is; the model's is not counted. This visits every agent, so
 * it is not for every frame. */
DEEM_API deem_status deem_world_measure_memory(const deem_world *world, deem_memory_fn *tell,
                                               void *user);

/* A profiler's zones. Both functions are called on whichever thread does the work, and must not
 * call the world. */
typedef struct deem_profiler {
    uint32_t size;
    /* `name` is a constant text: "tick", a phase, or for a thread's share of one also "rates".
     * `detail` is an agent type, a goal or empty, and lasts as long as the world's model. Returns a
     * token for `end`. */
    void *(*begin)(void *user, const char *name, const char *detail);
    void (*end)(void *user, void *token);
    void *user;
} deem_profiler;

/* Has each tick open and close zones, or no longer if `profiler` is null. */
DEEM_API deem_status deem_world_set_profiler(deem_world *world, const deem_profiler *profiler);

#ifdef __cplusplus
}
#endif

#endif
