/* The few searches that a world runs at a time, and the queues for them. */
#ifndef DEEM_WORLD_CORE_SEARCH_SLOT_H
#define DEEM_WORLD_CORE_SEARCH_SLOT_H

#include "planner/planner.h"
#include "state/track.h"

enum { SEARCH_SLOTS = 8 };

/* Searches compete only with those that have proved about as long. Each begins as a quick one. */
typedef enum SearchBand {
    BAND_QUICK,
    BAND_MEDIUM,
    BAND_LONG,
    BAND_LONGEST,
    BAND_FAILING,
    SEARCH_BANDS
} SearchBand;

/* The cap on memory is dealt out in units, of which one search may have only so many. */
enum { MEMORY_UNITS = 64, UNITS_OF_ONE_SEARCH = 36 };

/* What a lookahead has come to. */
typedef struct Rehearsed {
    PlanResult result; /* whose steps are the actions that ran no other */
    SLICE(Value) script;
    Indexes path;     /* where it has broken off, while it is still searching */
    bool is_at_limit; /* then: it has given a way up at one */
    WhyLines why;
    uint32_t awaited_goal; /* 1 more than a goal whose search it has left in the planner, or 0 */
    uint64_t awaited_call;
    uint64_t recalled_work; /* of its work, that of searches which were counted as they ran */
} Rehearsed;

/* The long searches for goals that a lookahead runs: see rehearsed_goals.c. */
typedef struct RehearsedGoals {
    bool is_searching; /* for this goal, in place of the rehearsal */
    uint32_t goal;
    uint64_t call;
    uint64_t work;      /* of those that have ended */
    ARRAY(Value) words; /* what they came to */
} RehearsedGoals;

/* What is known of a search that runs ahead of the work that is counted for it: see lead.c. */
typedef struct Lead {
    bool is_on;
    deem_plan_outcome outcome;              /* at the frontier */
    uint64_t frontier;                      /* the work up to which the rest is known */
    uint32_t units;                         /* of memory that it needs there */
    uint64_t grows_at[UNITS_OF_ONE_SEARCH]; /* the work from which it needs more than 0, 1... */
    uint64_t most_bytes;                    /* for running ahead in this round */
    PlanResult told;                        /* as far as the counted work goes */
} Lead;

typedef struct SearchSlot {
    Planner *planner;
    size_t retained; /* the bytes that the planner kept when it was last free */
    bool is_untidy;  /* it has had a search since */
    bool is_due_for_sweep;

    Slot agent; /* 0 while it is free */
    Track *track;
    uint32_t began_in;
    SearchBand band;
    uint32_t units;      /* of memory that it needs */
    uint32_t most_units; /* for this round */
    uint64_t piece;      /* the work that it may have to do without a break */
    bool has_begun;
    uint64_t allowance, work; /* for this round, and done before it */
    deem_status status;
    Rehearsed rehearsed; /* in place of the planner's result, for a lookahead */
    RehearsedGoals goals;
    Lead lead;
} SearchSlot;

typedef struct QueueEntry {
    deem_entity agent;
    uint64_t number; /* stale unless the agent's goal state has the same */
} QueueEntry;

typedef struct SearchQueue {
    QueueEntry *items;
    uint32_t count, room, head;
} SearchQueue;

#endif
