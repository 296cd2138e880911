/* Goal-oriented planning: a search that is begun on a copy of the state and stepped at will. */
#ifndef DEEM_PLANNER_PLANNER_H
#define DEEM_PLANNER_PLANNER_H

#include "base/text.h"
#include "state/evaluate.h"

/* Keeps its memory, and what it has worked out about the model, from one request to the next.
 * Neither changes a result, nor the work that is counted for it. */
typedef struct Planner Planner;

typedef struct PlanRequest {
    Slot agent;
    uint32_t goal;            /* one of the agent's abilities */
    const Value *arguments;   /* null if some parameter has no value to take */
    const Captures *captures; /* null if the goal is being chosen now */
    PlannerSettings settings;
    const Meters *meters;
    /* If not null, what deem_planner_facts gave: the search begins from that state again. */
    const Indexes *facts;
    Draft *draft;    /* if not null, the imagined state that it begins from, until it has ended */
    Indexes texts;   /* what each string in those facts is now */
    uint64_t memory; /* the most bytes that it may need, as the planner counts them */
    /* A large task is then bound over several steps, each of which reads the world as it is then.
     * So is a wider window. All that the request points to must last until it has ended. */
    bool reads_in_steps;
    bool has_failed_before; /* for its explanation */
} PlanRequest;

typedef struct PlannedStep {
    uint32_t ability;
    float cost;
    const Value *arguments;
} PlannedStep;

typedef struct PlanResult {
    deem_plan_outcome outcome;
    deem_direction direction;
    bool is_cheapest;
    double cost;
    double bound; /* no plan costs less; infinite if there is none */
    SLICE(PlannedStep) steps;
    uint64_t expanded;
    uint64_t work; /* in nodes: those expanded, and as many as the rest of the work is worth */
} PlanResult;

typedef struct WhyLine {
    uint32_t depth;
    const char *text;
    Place place;
} WhyLine;

typedef ARRAY(WhyLine) WhyLines;

/* Null if there is no memory. The view must outlive it. */
Planner *deem_planner_create(const View *view, const Allocator *allocator);
void deem_planner_destroy(Planner *planner);

/* Drops the request. */
void deem_planner_cancel(Planner *planner);

/* Has the next request work everything out anew, as it must once the view has another model or its
 * strings were swept. */
void deem_planner_forget(Planner *planner);

/* When memory runs out, these drop the request. */
deem_status deem_planner_start(Planner *planner, const PlanRequest *request);
deem_status deem_planner_step(Planner *planner, uint64_t work);

/* What a search takes to go on. Both are counted, and so are the same on every machine. */
typedef struct PlanNeeds {
    uint64_t memory; /* bytes, with all that it has so far */
    uint64_t work;   /* about the longest that it may go on without a break, in nodes */
} PlanNeeds;

PlanNeeds deem_planner_needs(const Planner *planner);

/* A step that ends early once the search needs more than `most`. */
deem_status deem_planner_step_within(Planner *planner, uint64_t work, PlanNeeds most);

/* True if it will read nothing more of the world, so that when it runs makes no difference. */
bool deem_planner_is_sealed(const Planner *planner);

/* A plan that was found, as words: each step's operator, and its cost. */
void deem_planner_visit_path(const Planner *planner, void (*visit)(void *context, uint32_t word),
                             void *context);

/* Ends a sealed search with such a plan. It goes on as it was if the words do not fit its task. */
deem_status deem_planner_take_path(Planner *planner, Indexes words);

/* The bytes that it has from its allocator. */
size_t deem_planner_held(const Planner *planner);

/* These two drop the request. The first frees all but the tasks that can be used again. The second
 * also frees those that no request has used since it was last called, or all of them. */
void deem_planner_free_workspace(Planner *planner);
void deem_planner_free_tasks(Planner *planner, bool spares_recent);

/* For a search that goes on in another thread than it began in. */
void deem_planner_set_meters(Planner *planner, const Meters *meters);

const PlanResult *deem_planner_result(const Planner *planner);

/* All that the request has read of the world, in an order that only this release understands. */
Indexes deem_planner_facts(const Planner *planner);

/* Lets go of the request's `facts` and `texts`. What it has not yet come to of those is dropped. */
void deem_planner_end_recall(Planner *planner);

/* Changes with every release that reads facts in another order, or searches in another way. */
enum { PLANNER_REVISION = 2 };

/* Why an ended search has no plan. The lines last until the next request. */
deem_status deem_planner_explain(Planner *planner, WhyLines *lines);

/* Draws an ended search for Graphviz. */
deem_status deem_planner_write_dot(Planner *planner, Writer *writer);

#endif
