/* A world's insides, shared by the files of this layer.
 *
 * Work that changes a world never jumps: when memory runs out it notes the failure, leaves the
 * world whole and goes on. Columns move when an entity is spawned, so no pointer into one is held
 * across a handler. */
#ifndef DEEM_WORLD_STATE_H
#define DEEM_WORLD_STATE_H

#include <deem/deem.h>

#include "base/maths.h"
#include "base/recycler.h"
#include "base/threads.h"
#include "planner/planner.h"
#include "utility/decide.h"
#include "world/agent.h"
#include "world/observer.h"
#include "world/percepts.h"

typedef struct deem_world World;

enum { MAX_ENTITIES = 1 << 24, SEARCH_SEATS = 8, MASS_SPAWN = 1024 };

/* Bits of `alertness`. */
enum {
    IS_WOKEN = 1,    /* thinks in the next tick */
    IS_DORMANT = 2,  /* never thinks */
    HAS_THOUGHT = 4, /* so its timer runs */
    IS_DISTANT = 8,  /* has less than full detail */
    IS_MISSED = 16,  /* is dead, and some agent's argument */
    /* Of an entity whose type the model lacks. */
    WAS_PASSIVE = 32,
    AWAITS_STATE = 64 /* it has never had that type */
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
    deem_event told;
    const deem_plan_step *steps;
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

/* One of the searches that run at a time. */
typedef struct Seat {
    Planner *planner;
    Slot agent; /* 0 while it is free */
    uint32_t began_in;
    bool has_begun;
    uint64_t allowance, work; /* for this round, and done before it */
    deem_status status;
} Seat;

typedef struct Turn {
    deem_entity agent;
    uint64_t number; /* stale unless the agent's pursuit has the same */
} Turn;

typedef struct MapClock {
    double updated_at, due_at;
} MapClock;

/* An `emit` of this tick, for sensors to hear. */
typedef struct Cry {
    Slot agent;
    deem_name signal;
} Cry;

/* An action that succeeded or failed in this tick, for onlookers to learn from. */
typedef struct Deed {
    Slot agent, target;
    uint32_t type; /* of the agent, which may be gone by the end of the tick */
    uint32_t action;
    bool has_succeeded;
    uint32_t earlier; /* 1 more than the index of the same agent's one before, or 0 */
    Slot learner;     /* the last that learned from it */
} Deed;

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
    void *columns; /* one block for the view's items of each slot, and for these: */
    double *think_at, *act_at, *sense_at;
    uint32_t *thought_in; /* the tick of the last decision under a budget, or of death */
    Slot *first_child, *next_sibling;
    uint8_t *alertness;

    Slots agents;
    Slots *members; /* one for each agent type */
    Slots fallen;   /* despawned, and perhaps still referred to */
    Slots buried;   /* no longer referred to, but still named by events */
    Slots vacant;
    Slots askers;         /* those that may have duties, oldest first */
    MapClock *map_clocks; /* one for each map */
    Map by_name, tag_set_by_hash, ticket_holders;

    uint64_t seed, birth_count, agent_count, ticket_count, turn_count;
    Random random;
    ARRAY(Playback) playbacks;
    ARRAY(Turn) queue;
    uint32_t queue_head, next_seat;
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
    deem_navigation navigation;
    deem_jobs jobs;
    uint32_t capacity, planning_budget, decision_budget;

    uint32_t worker_count;
    Worker *workers;
    Team *team;
    struct Errand *errand; /* what the workers are sharing out */
    void *worker_tables;
    size_t worker_tables_size;
    Seat seats[SEARCH_SEATS];
    deem_search *searches;     /* the game's, linked */
    Observer *observers;       /* linked */
    ARRAY(Slot) rethinkers;    /* have just found that their goal has no plan */
    ARRAY(deem_entity) doomed; /* despawned by handlers */
    ARRAY(Cry) cries;
    ARRAY(Deed) deeds;
    Draft draft;

    EventLog events, next_events;
    ARRAY(Model *) retired; /* replaced, but events may point into them */
    uint32_t retired_before_tick, events_at_retirement;
    ARRAY(uint64_t) warned; /* keys of what has been logged */

    uint64_t births_seen;
    uint32_t ticks_to_trim;

    double tick_start, tick_end;
    bool is_ticking, is_acting, is_busy, is_in_handler, is_timing;
    Meter phases[TICK_PHASES];
    deem_status failure; /* the first of the call under way */
    char error[256];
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
    PlannedStep last_step; /* of an errand */
    deem_value exported[MAX_PARAMETERS], exported_arguments[MAX_PARAMETERS];
};

static inline Agent *agent_of(const World *world, Slot slot) {
    return (Agent *)world->state.view.memories[slot];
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
    world->state.alertness[agent] |= IS_WOKEN;
}

/* The bits of `alertness` that follow from the game's say over an agent. */
static inline uint8_t restfulness(const Agent *agent) {
    return (agent->is_passive || agent->detail <= 0 ? IS_DORMANT : 0) |
           (agent->detail < 1 ? IS_DISTANT : 0);
}

/* When a timer that was due at `due` fires next. It keeps its beat unless it has fallen behind. */
static inline double next_beat(double due, double period, double now) {
    return is_due(due + period, now) ? now + period : due + period;
}

static inline double think_period(const View *view, const AgentType *type, Slot agent) {
    return setting_for(view, agent, type->varied.think_every, type->think_every);
}

typedef enum MeterKind {
    METER_METHOD,
    METER_HANDLER,
    METER_DECIDE,
    METER_PLAN,
    METER_END
} MeterKind;

static inline uint32_t meter_index(const Model *model, MeterKind kind, uint32_t index) {
    const uint32_t counts[] = {model->methods.count, model->handlers.count, model->agents.count,
                               model->agents.count};
    for (uint32_t i = 0; i < kind; i++) index += counts[i];
    return index;
}

static inline double timing_start(const World *world) {
    return world->is_timing ? deem_clock() : 0;
}

static inline void timing_stop(Worker *worker, MeterKind kind, uint32_t index, double began,
                               uint32_t count) {
    if (!worker->world->is_timing) return;
    Meter *meter = &worker->meters.methods[meter_index(worker->world->state.model, kind, index)];
    meter->calls += count;
    meter->seconds += deem_clock() - began;
}

/* calls.c: entering and leaving the library, and telling of trouble. */

typedef struct Visit {
    bool was_busy, was_in_handler;
    deem_status earlier_failure;
    FloatMode game_mode;
} Visit;

typedef enum Access { FROM_GAME_OR_HANDLER, FROM_GAME_ONLY } Access;

static inline deem_status check_access(const World *world, Access access) {
    if (!world) return DEEM_ERROR_ARGUMENT;
    bool is_allowed = !world->is_busy || (world->is_in_handler && access == FROM_GAME_OR_HANDLER);
    return is_allowed ? DEEM_OK : DEEM_ERROR_BUSY;
}

/* After DEEM_OK, deem_leave must follow. It returns `status`, or else a failure that was noted. */
deem_status deem_enter(World *world, Access access, Visit *visit);
deem_status deem_leave(World *world, const Visit *visit, deem_status status);

/* Sets the text of deem_world_error, and returns `status`. */
deem_status deem_refuse(World *world, deem_status status, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* Notes that memory ran out unless `has_memory`, which it returns. */
bool deem_afford(World *world, bool has_memory);

/* Logs a warning about a place in the definitions, once for each place. */
void deem_warn(World *world, Place place, Slot agent, const char *format, ...) PRINTF_LIKE(4, 5);

/* The slot of a living entity or agent; else sets the error. */
deem_status deem_find_entity(World *world, deem_entity entity, Slot *slot);
deem_status deem_find_agent(World *world, deem_entity entity, Slot *slot);

/* storage.c: a state's memory. */

/* On failure, deem_state_free must still follow. */
bool deem_state_begin(State *state, World *world, Model *model, uint32_t slot_room);
void deem_state_free(State *state, const Allocator *allocator);
bool deem_state_reserve(State *state, const Allocator *allocator, uint32_t slot_room);

/* Gives slots every variable's default, and no name, tag, brain or timer. */
void deem_state_clear_slots(State *state, Slot first, Slot end);

static inline void deem_state_clear_slot(State *state, Slot slot) {
    deem_state_clear_slots(state, slot, slot + 1);
}

/* tags.c */

/* The set of `texts`, which are strings, in the order given. NO_INDEX if there is no memory. */
uint32_t deem_tag_set(State *state, const uint32_t *texts, uint32_t count, uint32_t name);

/* Moves an entity to another set and its lists. False, with nothing done, if there is no memory. */
bool deem_retag(State *state, const Allocator *allocator, Slot slot, uint32_t tag_set);

/* entities.c */

typedef struct Newcomer {
    uint32_t agent_type;
    bool is_passive;
    const char *name;
    SLICE(const char *) tags;
    Indexes model_tags;
    uint64_t id;
    const char *awaited_type; /* a type that a later model may have */
} Newcomer;

deem_status deem_add_entity(World *world, const Newcomer *newcomer, Slot *slot);

/* Gives an entity the brain `agent`. The lists of agents must have room. */
void deem_enlist(State *state, Slot slot, uint32_t type, Agent *agent);

/* Starts the timers and the random stream of a brain that is new. */
void deem_rouse(State *state, Slot slot, bool is_passive);

/* Lets an entity be found by its name. `by_name` must have room. */
void deem_announce_name(State *state, Slot slot);

void deem_remove_entity(World *world, Slot slot);
void deem_remove_doomed(World *world);

/* mourning.c: clears what refers to despawned entities, and frees their slots a tick later. */
void deem_mourn(World *world);
void deem_free_buried(World *world);

/* texts.c */
void deem_sweep_texts(World *world);

/* variables.c */

/* Writes a value that is ready to be stored, and carries children along. */
void deem_store(World *world, uint32_t variable, Slot owner, Value stored);

/* All or none. Returns the effect that was refused, or null. */
const Effect *deem_apply_effects(World *world, Scope scope, Effects effects, Slot subject);

void deem_link_child(State *state, Slot child);

/* True if `slot` is `ancestor`, or is carried along by it. */
bool deem_carries(const View *view, Slot ancestor, Slot slot);

/* profiles.c: `owner` is 0 for the world, and `profile` is as its variables hold it. */
void deem_note_profile(World *world, Slot owner, uint32_t profile);

/* Sets it unless there is one already. */
void deem_offer_profile(World *world, Slot owner, uint32_t profile);

/* mapping.c */
void deem_update_maps(World *world, bool ignores_timers);

/* drift.c */
void deem_drift(World *world, double dt);

/* spawning.c */

/* Makes the entities of all the lists before it gives any its state, so that they can name each
 * other. In a step, `actor` is the agent's scope; elsewhere it is null. */
deem_status deem_spawn_all(World *world, const Spawns *lists, uint32_t count, const Scope *actor);

/* Applies each effect that can be, and logs the others. */
void deem_apply_state(World *world, Scope scope, Effects effects, Slot subject);

void deem_apply_type_state(World *world, Slot slot);

/* A point drawn evenly from a disc on the ground. */
Vec3 deem_point_around(Vec3 centre, float radius, Random *random);

/* scenarios.c */
void deem_play_scenarios(World *world);

/* events.c */

/* `told` needs no time, id or handles for the agent. Its arguments are copied. */
void deem_tell(World *world, Slot agent, deem_event told);
void deem_tell_of_option(World *world, Slot agent, deem_event told, const Option *option,
                         const Value *arguments);
void deem_tell_of_ending(World *world, Slot agent, deem_event_kind kind, const Option *option,
                         const Value *arguments, Ending ending);
void deem_turn_event_page(World *world);
void deem_free_event_log(World *world, EventLog *log);

/* Copies the texts too, as the world may sweep its own before the game has read them. */
const deem_value *deem_keep_values(Arena *arena, const deem_value *values, uint32_t count);

/* workers.c */

typedef void Task(Worker *worker, void *context, uint32_t index);

/* Runs `task` for each index, on all threads if `may_share`. If memory runs out in a task, the
 * failure is noted and that task is left unfinished. */
void deem_share_out(World *world, Task *task, void *context, uint32_t count, bool may_share);

/* Runs `work` on the ticking thread, where the first worker's arenas may jump. */
bool deem_work_alone(World *world, Task *work, void *context);

void deem_forget_results(World *world);
bool deem_workers_create(World *world, uint32_t count);
void deem_workers_destroy(World *world);

/* Sizes the workers' tables for a model. False, with nothing changed, if there is no memory. */
bool deem_workers_fit(World *world, const Model *model);

/* tick.c: updates maps, has sensors look, and shares what they find. */
void deem_perceive(World *world, bool ignores_timers);

/* sensing.c */
void deem_sense_all(World *world, bool ignores_timers);

/* percepts.c */
void deem_report_percept(World *world, Slot agent, uint32_t sensor, Slot target);

/* Adds to a sensor, or refreshes what it holds. Unless `may_displace`, a full one takes no more. */
void deem_take_percepts(Worker *worker, Slot agent, uint32_t sensor, Percepts news,
                        bool may_displace);

/* Drops an entity from an agent's sensors, or with 0 all that are dead. */
void deem_forget(World *world, Slot agent, Slot entity);

/* thinking.c */
void deem_think_all(World *world);
void deem_think_again(World *world);
void deem_log_mishaps(World *world);

/* The share of a period after which an agent's timer first repeats. */
double deem_stagger(uint32_t ordinal);

/* planning.c */
void deem_plan_all(World *world, uint64_t new_requests);

/* Has an agent wait for an option, or for none with NO_INDEX, and for a search if it is a goal. */
void deem_wait_for(World *world, Slot slot, uint32_t ability, const Value *arguments);
bool deem_queue_for_search(World *world, Slot slot);
void deem_leave_queue(World *world, Slot slot);
bool deem_seat_agent(World *world, Seat *seat, Slot agent);

/* 0 if the turn is stale. */
Slot deem_holder_of(const World *world, Turn turn);

/* True if what the agent waits for is a new plan for its running goal. */
bool deem_is_replanning(const World *world, Slot agent);
PlanRequest deem_request_of(const World *world, Slot slot);

/* bars.c */
Bar *deem_bar(World *world, Slot agent, uint32_t ability, const Value *arguments, deem_drop reason,
              double seconds);
void deem_unpin_bars(World *world, Slot agent);
void deem_prune_bars(World *world, Slot agent);

/* So that whoever takes a despawned entity's slot does not take its bars too. */
void deem_lift_bars_on_the_dead(const View *view, Slot agent);

/* conduct.c: what an agent does in a tick. */
void deem_act(World *world, Slot slot);

/* Ends the running action, and moves its plan on. */
void deem_conclude_action(World *world, Slot slot, Ending ending);

/* lifecycle.c: how actions and goals begin and end. */
void deem_begin_action(World *world, Slot slot, uint32_t ability, const Value *arguments,
                       bool is_filling);
void deem_end_action(World *world, Slot slot, Ending ending);
void deem_take_up_awaited(World *world, Slot slot);
void deem_end_goal(World *world, Slot slot, Ending ending);
void deem_demote_to_filling(World *world, Slot slot);
void deem_drop_plan(World *world, Slot slot);

/* Ends the running action and goal, if any. */
void deem_end_all(World *world, Slot agent, deem_reason reason);

/* With the agent's captures, if it pursues a goal, and its random stream. */
Scope deem_conduct_scope(const World *world, Slot slot, const Value *arguments);

/* claims.c */

/* Takes or gives up the claims of the running option, plan and default action. */
void deem_set_claims(const View *view, Slot slot, bool holds);

/* replay.c */

/* A search meets the conditions of an action on request, and the action itself comes last. */
PlannedStep deem_last_step_of_errand(const World *world, Slot slot, const Option *errand,
                                     const Value *arguments);

/* Imagines a step on the scope's draft. False if it could not be taken. */
bool deem_imagine_step(World *world, Scope *scope, const Option *action);

/* True if the rest of the running plan still leads to the goal. */
bool deem_plan_holds(World *world, Slot slot);

/* search.c */
void deem_orphan_searches(World *world);

/* world.c */
void deem_stop_all_steps(World *world, deem_reason reason);

#endif
