/* Planning on request: a search that the game, or a handler, advances at its own pace. */
#ifndef DEEM_SEARCH_H
#define DEEM_SEARCH_H

#include <deem/common.h>

#ifdef __cplusplus
extern "C" {
#endif

/* One request for a plan at a time, and the memory to answer it. */
typedef struct deem_search deem_search;

/* Whether a search sets out from the present state or from the goal. */
typedef uint32_t deem_direction;
enum { DEEM_DIRECTION_AUTO = 1, DEEM_DIRECTION_FORWARD = 2, DEEM_DIRECTION_BACKWARD = 3 };

/* What a plan must be: a cheapest one, or a good one that is found soon. */
typedef uint32_t deem_quality;
enum { DEEM_QUALITY_CHEAPEST = 1, DEEM_QUALITY_GOOD = 2 };

/* How a search stands. */
typedef uint32_t deem_plan_outcome;
enum {
    DEEM_PLAN_IDLE = 0,      /* not started, or cancelled */
    DEEM_PLAN_SEARCHING = 1, /* it needs to be advanced */
    DEEM_PLAN_FOUND = 2,
    DEEM_PLAN_IMPOSSIBLE = 3, /* proved */
    DEEM_PLAN_LIMIT = 4       /* it gave up; there may be a plan */
};

/* What to plan. `direction`, `weight`, `heuristic`, `quality` and the limits default to the agent's
 * `planner:` settings. */
typedef struct deem_search_desc {
    uint32_t size;
    deem_direction direction;
    deem_entity agent;
    deem_name goal;         /* one of the agent's */
    const deem_value *args; /* the goal's; default: those that score best */
    uint32_t arg_count;
    float weight;          /* of the heuristic; at least 1 */
    const char *heuristic; /* "auto", "none", "unmet", "distance" or a registered one */
    uint32_t max_steps;
    uint32_t max_nodes;
    deem_quality quality;
    uint32_t reserved; /* leave it 0 */
} deem_search_desc;

/* The result of a search. */
typedef struct deem_plan {
    uint32_t size;
    deem_plan_outcome outcome;
    deem_direction direction; /* the one that ran */
    uint32_t is_cheapest;     /* 1 if no plan costs less */
    double cost;
    uint32_t step_count;
    uint32_t why_count;     /* lines that explain a missing plan */
    uint64_t expanded;      /* nodes so far */
    const deem_value *args; /* the goal's; they last until the search is next used */
    uint32_t arg_count;     /* 0 if some parameter has no value to take */
    /* Proved: no plan within `max_steps` costs less. `cost` if `is_cheapest`; infinite if
     * impossible. */
    double bound;
} deem_plan;

/* One step of a plan. What it points to lasts until the search is next used. */
typedef struct deem_plan_step {
    uint32_t size;
    float cost;
    deem_name name;   /* the action's */
    const char *text; /* `name`, spelled out */
    const deem_value *args;
    uint32_t arg_count;
} deem_plan_step;

/* One line of an explanation. Its text lasts until the search is next started. */
typedef struct deem_why {
    uint32_t size;
    uint32_t depth; /* a line explains the last one of smaller depth */
    const char *text;
    const char *file; /* the definition that it is about; empty if there is none */
    uint32_t line;
    uint32_t column;
} deem_why;

/* Makes a search, which keeps its memory from one request to the next. Destroy it before its
 * world, and use it on the thread that ticks the world. */
DEEM_API deem_status deem_search_create(deem_world *world, deem_search **search);

/* Frees a search; null is ignored. */
DEEM_API void deem_search_destroy(deem_search *search);

/* Begins a request on a copy of the present state, dropping any earlier one. */
DEEM_API deem_status deem_search_start(deem_search *search, const deem_search_desc *desc);

/* Works for about `nodes` nodes, or to the end if that is 0, and tells how things stand.
 * `outcome` may be null. The plan is the same however the work is sliced. */
DEEM_API deem_status deem_search_advance(deem_search *search, uint32_t nodes,
                                         deem_plan_outcome *outcome);

/* Drops the request, and keeps the memory for the next. */
DEEM_API deem_status deem_search_cancel(deem_search *search);

/* Reads the result so far. A missing plan is explained by the first such call. */
DEEM_API deem_status deem_search_get_plan(deem_search *search, deem_plan *plan);

/* Reads one step of a found plan. */
DEEM_API deem_status deem_search_get_step(deem_search *search, uint32_t index,
                                          deem_plan_step *step);

/* Reads one line of the explanation of a missing plan. */
DEEM_API deem_status deem_search_get_why(deem_search *search, uint32_t index, deem_why *why);

#ifdef __cplusplus
}
#endif

#endif
