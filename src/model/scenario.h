/* Scenarios, and the tests that designers write. */
#ifndef DEEM_MODEL_SCENARIO_H
#define DEEM_MODEL_SCENARIO_H

#include <deem/search.h>

#include "model/option.h"

/* The game's report to a sensor, as a scenario's `sense:` writes it. */
typedef struct Stimulus {
    Expr agent; /* if left out, every agent that has the sensor */
    uint32_t sensor;
    Expr target;
} Stimulus;

typedef SLICE(Stimulus) Stimuli;

/* Its parts happen in the order of these fields, with `self` none. */
typedef struct ScenarioEvent {
    double at;
    Spawns spawns;
    Effects effects;
    Stimuli stimuli;
    Indexes despawns; /* expressions */
    Place place;
} ScenarioEvent;

/* By time, and as written within one time. */
typedef SLICE(ScenarioEvent) ScenarioEvents;

typedef struct Scenario {
    Label label;
    bool has_seed;
    uint64_t seed;
    uint32_t profile; /* as its variable holds it */
    uint32_t level;   /* 1 more than its index; 0 for none */
    Effects state;    /* of shared variables */
    Spawns spawns;
    ScenarioEvents events;
} Scenario;

/* An option as a test writes it, such as `shoot(orc)`. Arguments are spelled as the tools print
 * them. Without parentheses it matches any arguments. */
typedef struct Mention {
    const char *text;
    const char *name; /* "none" in `picks: none` */
    bool has_arguments;
    SLICE(const char *) arguments;
    uint32_t wildcards; /* a bit for each argument that is `_`, and matches any */
    float score;        /* in `scores` */
    Place place;
} Mention;

typedef SLICE(Mention) Mentions;

typedef struct MethodOverride {
    uint32_t method;
    Expr value; /* a constant or a named entity */
} MethodOverride;

typedef struct EntityState {
    uint32_t name; /* an index into `entity_names` */
    Effects state;
} EntityState;

/* A range of shares, with both ends. */
typedef struct ShareRange {
    double low, high;
    Place place;
} ShareRange;

typedef struct TimeShare {
    Mention action;
    ShareRange range;
} TimeShare;

/* An expectation was given if its place has a line. */
typedef struct Expectations {
    Mention picks;
    Mentions scores;

    deem_plan_outcome status;
    double cost;
    uint32_t steps;
    Mentions plan;
    Place status_place, cost_place, steps_place, plan_place;

    Conditions holds, always, eventually;
    Mentions did, failed, never, emits;

    SLICE(TimeShare) shares;
    ShareRange chance;
} Expectations;

typedef struct Test {
    Label label;
    uint32_t scenario;
    uint32_t profile;  /* as its variable holds it */
    bool says_profile; /* which may be `none`, in place of the scenario's */
    uint32_t level;    /* as a scenario's, in place of which it stands */
    bool has_seed;
    uint64_t seed;
    uint32_t more_seeds; /* that it runs with after its own */
    const char *save;    /* the path of the world that it starts from, or null */
    Spawns spawns;       /* made together with the scenario's, after them */
    uint32_t agent_name; /* an index into `entity_names`, or else: */
    uint32_t agent_type; /* a type to spawn at the origin; a run may have neither */
    Effects state;       /* for the agent, applied after the spawns */
    SLICE(EntityState) entities;
    ScenarioEvents events; /* its own, beside the scenario's */
    Mentions asked, cooling_down;
    Mention running;
    Indexes claimed; /* expressions */
    Stimuli stimuli;
    SLICE(MethodOverride) methods;
    Mention goal;
    bool runs;
    double seconds;
    Expectations expect;
} Test;

#endif
