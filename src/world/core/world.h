/* A world's insides, shared by the files of this layer.
 *
 * Work that changes a world never jumps: when memory runs out it notes the failure, leaves the
 * world whole and goes on. Columns move when an entity is spawned, so no pointer into one is held
 * across a handler. */
#ifndef DEEM_WORLD_CORE_WORLD_H
#define DEEM_WORLD_CORE_WORLD_H

#include <deem/deem.h>

#include "base/maths.h"
#include "base/os/threads.h"
#include "base/recycler.h"
#include "planner/planner.h"
#include "state/agent.h"
#include "state/claims.h"
#include "state/loops.h"
#include "state/quadtree.h"
#include "state/space.h"
#include "utility/decide.h"
#include "world/core/observer.h"
#include "world/core/search_slot.h"
#include "world/core/tools.h"

typedef struct deem_world World;

enum { MAX_ENTITIES = 1 << 24, MASS_SPAWN = 1024 };

/* Bits of `think_flags`. */
enum {
    IS_WOKEN = 1,        /* thinks in the next tick */
    IS_DORMANT = 2,      /* never thinks */
    HAS_THOUGHT = 4,     /* so its timer runs */
    IS_DISTANT = 8,      /* has less than full detail */
    IS_REFERRED_TO = 16, /* is dead, and some agent's argument */
    /* Of an entity whose type the model lacks. */
    WAS_PASSIVE = 32,
    AWAITS_STATE = 64,   /* it has never had that type */
    HAS_LOST_CLAIM = 128 /* an agent has, and has started nothing since */
};

#define MAX_TIME 1e15

/* What went wrong, in two parts: "ammo > 0" and "is false". Either may be null. */
typedef struct Cause {
    const char *subject, *verdict;
} Cause;

typedef struct Ending {
    deem_reason reason; /* 0 if there is none yet */
    Cause cause;
} Ending;

typedef struct Event {
    deem_event details;
    const deem_plan_step *steps;
    /* For the tools, as things stood when it happened. */
    const Label *type;  /* the agent's; null for any other entity */
    const char *action; /* that a nested agent emits from, or null */
    Channels channels;  /* of the picked option that it belongs to; else `main` */
} Event;

typedef ARRAY(Event) Events;

typedef struct EventLog {
    Arena arena;
    Events early, late; /* of a tick's first moment, and of its last */
} EventLog;

/* A scenario that was started. */
typedef struct Playback {
    uint32_t scenario;
    uint32_t next_event;
    double began;
    double played_to; /* the `at` of the last event that was played, or minus infinity */
} Playback;

typedef struct MapClock {
    double updated_at, due_at;
} MapClock;

/* An `emit` of this tick, for sensors to hear. */
typedef struct Signal {
    Slot agent;
    deem_name signal;
} Signal;

/* An action that succeeded or failed in this tick, for onlookers to learn from. */
typedef struct ActionResult {
    Slot agent, target;
    uint32_t type; /* of the agent, which may be gone by the end of the tick */
    uint32_t action;
    bool has_succeeded;
    uint32_t earlier; /* 1 more than the index of the same agent's one before, or 0 */
    Slot learner;     /* the last that learned from it */
} ActionResult;

/* An agent that only has to walk on in a straight line. This is all that its turn then needs, so
 * that the agent itself is not visited. It is no part of the state, but follows from it. */
typedef struct Cruise {
    Vec3 destination;    /* unless it has a target */
    float within, speed; /* a speed of 0 if it does not cruise */
    Slot target;
    Slot arguments[2]; /* the entities that it cannot do without, or 0 */
} Cruise;

/* How an agent walks through a level, or makes room for those who do. */
typedef struct Way {
    Vec3 goal;           /* that the corners lead to */
    ARRAY(Vec3) corners; /* none if it has to be found */
    uint32_t next;       /* the corner that it walks towards */
    float rest;          /* the length from that one on */
    double exact_rest;   /* the same, however many corners have been taken off it */
    float within;        /* of its move, while it cruises */
    uint32_t walked_in;  /* 1 more than the last tick in which it did, cut to 32 bits */
    bool is_stale;       /* a door has opened that may offer a shorter one */
    Steering steering;
} Way;

typedef ARRAY(Clamp) Clamps;

/* What one thread works with. */
typedef struct Worker {
    World *world;
    Decider decider;
    Arena results; /* emptied when a phase begins */
    Arena scratch;
    jmp_buf escape;
    bool has_failed;
    Meters meters; /* `methods` goes on with the other kinds: see meter_index */
    uint64_t looks;
    EventLog events; /* these two are for the turns that it takes */
    Draft draft;
    void *job_token;
} Worker;

typedef enum TickPhase {
    TICK_SENSE,
    TICK_DECIDE,
    TICK_PLAN,
    TICK_ACT,
    TICK_UPKEEP,
    TICK_PHASES
} TickPhase;

/* All that a snapshot holds or that follows from it. A reload or a restore builds a new one aside.
 */
typedef struct State {
    View view;
    Model *model;
    Recycler *recycler;
    Allocator small; /* from the recycler: for agents and their arrays */
    Arena tables;    /* what is sized by the model */

    uint32_t slot_room;
    void *columns;        /* one block for the view's items of each slot, and for these: */
    uint32_t *thought_in; /* the tick of the last decision under a budget, or of death */
    uint8_t *think_flags;

    uint32_t brain_room, brain_count; /* with brain 0, and those that are free */
    uint32_t free_brain;              /* the first, or 0; each has the next for its slot */
    void *brain_columns;              /* the same for each brain: */
    Slot *brain_slots;
    double *think_at, *act_at, *sense_at;
    Cruise *cruises;
    Way **ways; /* null unless it has one */

    Slots agents;
    Slots *members;  /* one for each agent type */
    Slots despawned; /* despawned, and perhaps still referred to; it has room for every slot */
    Slots released;  /* no longer referred to, but still named by events */
    Slots vacant;
    uint32_t *hole_counts; /* in the list of each tag, and then in that of all entities */
    Slots askers;          /* those that may have requests, oldest first */
    Quadtree bodies; /* the agents that keep out of each other's way, if the level has them do so */
    uint32_t
        level; /* 1 more than its index, or 0; the view lacks it if the game stands in for it */
    uint64_t
        first_unserved;   /* the birth of the first agent that got no way in the last tick, or 0 */
    MapClock *map_clocks; /* one for each map */
    Map by_name, tag_set_by_hash, ticket_holders;

    uint64_t birth_count, agent_count, ticket_count, queued_count;
    Random random;
    ARRAY(Playback) playbacks;
    SearchQueue queues[SEARCH_BANDS];
    uint32_t next_search_slot;
    uint32_t swept_strings; /* how many there were after the last sweep */
    deem_stats stats;
    SLICE(deem_change) changes; /* from the state before */
} State;

struct deem_world {
    const char *release; /* first in every release, for the studio, which has code of its own */
    State state;
    Allocator allocator;
    Log log;
    const Kernels *kernels;
    Surroundings space;
    struct {
        uint64_t sensed, allowed, used, first_unserved;
    } way_budget;    /* of this tick, in nodes */
    Slot walker;     /* who is being moved along its way */
    char cause[160]; /* why the last move failed */
    deem_jobs jobs;
    deem_profiler profiler;
    uint32_t capacity, planning_budget, decision_budget, thinking_budget;
    uint32_t decisions_left, thinking_left; /* of those two, in this tick */
    uint64_t planner_memory;                /* 0 for the default */

    uint32_t worker_count, ticks_to_trim;
    Worker *workers;
    Team *team;
    struct SharedJob *shared_job; /* what the workers are sharing out */
    void *worker_tables;
    size_t worker_tables_size;
    SearchSlot search_slots[SEARCH_SLOTS];
    deem_search *searches;      /* the game's, linked */
    ScenarioEvents test_events; /* those still to come; a test's world is never saved or reloaded */
    Observer *observers;        /* linked */
    ARRAY(Slot) rethinkers;     /* have just found that their goal has no plan */
    ARRAY(deem_entity) deferred_despawns; /* despawned by handlers */
    ARRAY(Signal) signals;
    ARRAY(ActionResult) results;
    Slot acting;          /* the agent whose turn it is, or 0 */
    uint32_t steps_taken; /* by it, in this tick */
    bool has_despawned_itself, has_lost_claim;
    bool is_shadow;        /* a copy in which one thread takes turns: see act/shared_turns.c */
    Cruise cruise;         /* how its last move went on */
    uint64_t shared_turns; /* taken on any thread so far */
    uint32_t lone_ticks;   /* before sharing turns among threads is tried again */
    uint64_t ending_count; /* of actions; only ever compared with an earlier count */
    Draft draft;
    Clamps clamps; /* of the last tick, if a tool has asked for them */

    EventLog events, next_events;
    ARRAY(Model *) retired; /* replaced, but events may point into them */
    uint32_t retired_before_tick, events_at_retirement;
    ARRAY(uint64_t) warned; /* keys of what has been logged */

    uint64_t births_seen;

    double tick_start, tick_end;
    bool is_ticking, is_acting, is_busy, is_in_handler, is_timing, keeps_clamps;
    Meter phases[TICK_PHASES];
    double worst_phases[TICK_PHASES];
    deem_status failure; /* the first of the call under way */
    char error[256];
    uint32_t refusals; /* how often `error` was written */
    Atomic
        plain_failure; /* the status of a later call without details, perhaps on another thread */
};

struct deem_search {
    World *world; /* null once that is destroyed */
    Allocator allocator;
    deem_search *next;
    Planner *planner;
    const AgentType *type;
    const Option *goal;
    PlanRequest request;
    uint64_t births; /* how many there had been when it began */
    Value arguments[MAX_PARAMETERS];
    PlannedStep last_step; /* of an action goal */
    bool is_rehearsal;     /* of a lookahead; then these stand in for the planner: */
    Rehearsed rehearsed;
    Arena arena;
    deem_value exported[MAX_PARAMETERS], exported_arguments[MAX_PARAMETERS];
};

static inline Agent *agent_of(const World *world, Slot slot) {
    return agent_in(&world->state.view, slot);
}

static inline const Meters *meters_of(const Worker *worker) {
    return worker->world->is_timing ? &worker->meters : NULL;
}

/* For expressions on the ticking thread. */
static inline Scope scope_of(const World *world, Slot self, const Value *arguments) {
    return (Scope){&world->state.view, self, arguments, .meters = meters_of(world->workers)};
}

/* For states and scenarios, which draw from the world's own random stream. */
static inline Scope set_up_scope(World *world, Slot self) {
    Scope scope = scope_of(world, self, NULL);
    scope.random = &world->state.random;
    return scope;
}

static inline void wake(World *world, Slot agent) {
    world->state.think_flags[agent] |= IS_WOKEN;
}

/* Has an agent take a whole turn when it next can. */
static inline void attend_soon(const State *state, Slot agent) {
    const uint32_t brain = brain_of(&state->view, agent);
    state->act_at[brain] = -INFINITY;
    state->cruises[brain].speed = 0;
}

/* The bits of `think_flags` that follow from the game's say over an agent. */
static inline uint8_t rest_flags(const Agent *agent) {
    return (agent->is_passive || agent->is_paused || agent->detail <= 0 ? IS_DORMANT : 0) |
           (agent->detail < 1 ? IS_DISTANT : 0);
}

#endif
