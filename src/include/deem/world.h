/* Worlds: entities, their variables, and time.
 *
 * A function that takes a const world only reads it, so any callback may call it, and so may
 * several threads while nothing changes the world. The others give DEEM_ERROR_BUSY inside a
 * callback, except that handlers and `move` and `cancel` of deem_navigation may call those marked
 * "Also from handlers". */
#ifndef DEEM_WORLD_H
#define DEEM_WORLD_H

#include <deem/common.h>
#include <deem/registry.h>

#ifdef __cplusplus
extern "C" {
#endif

/* One tick of a `move_to` or `wander` step. */
typedef struct deem_move {
    deem_entity agent;
    uint64_t agent_id;
    deem_entity target;   /* what is followed, or DEEM_NONE when going to a point */
    float destination[3]; /* where that is now */
    float within;         /* how near counts as there */
    float speed;          /* units a second */
    uint32_t is_new;      /* 1 in the step's first tick, and in the first after a restore */
    double dt;
    float position[3]; /* the agent's; change these two to move and turn it */
    float forward[3];
} deem_move;

/* A question about the space between two points, each at an entity's own position. */
typedef struct deem_span {
    deem_entity agent; /* who asks */
    uint64_t agent_id;
    deem_entity target; /* what stands at `to`, or DEEM_NONE for a point or an imagined place */
    uint64_t target_id;
    float from[3];
    float to[3];
} deem_span;

/* The `flags` of a deem_navigation. */
enum {
    /* `visible`, `path_length` and `can_stand` may be called on several threads at once. */
    DEEM_NAVIGATION_THREAD_SAFE = 1
};

/* The game's path-finding and physics. Each function that is given goes before the world's level.
 * They run on the ticking thread, as handlers do; the last three may only read the world. */
typedef struct deem_navigation {
    uint32_t size;
    /* Moves the agent for one tick. The default walks straight. */
    deem_progress (*move)(void *user, deem_move *move);
    /* Optional: told when a move is given up before it ends. */
    void (*cancel)(void *user, deem_entity agent);
    /* Optional: may move the random `point` of a `wander` to somewhere walkable. */
    void (*place)(void *user, deem_entity agent, float point[3]);
    void *user;
    /* 1 if nothing blocks the view, for `visible` and for sensors that are `occluded`. */
    uint32_t (*visible)(void *user, const deem_span *span);
    /* The length of the way on foot, or INFINITY if there is none. */
    float (*path_length)(void *user, const deem_span *span);
    /* 1 if a point of an `around` domain can be stood on. It may change the point's height. */
    uint32_t (*can_stand)(void *user, deem_entity agent, float point[3]);
    uint64_t flags; /* DEEM_NAVIGATION_* */
} deem_navigation;

/* A share of a tick's work. */
typedef void deem_job_fn(void *job);

/* The game's job system. */
typedef struct deem_jobs {
    uint32_t size;
    /* Has `run(job)` called once, on any thread, now or later. Returns a token for `finish`, or
     * null if it has already run. */
    void *(*enqueue)(void *user, deem_job_fn *run, void *job);
    /* Returns when that job has run. */
    void (*finish)(void *user, void *token);
    void *user;
} deem_jobs;

/* How a world runs. */
typedef struct deem_world_desc {
    uint32_t size;
    uint32_t capacity;        /* entities to make room for at once; the world grows past it */
    uint64_t seed;            /* of every random choice */
    uint32_t planning_budget; /* search nodes a tick, for all agents together; default 20,000 */
    uint32_t decision_budget; /* decisions a tick; default no limit */
    uint32_t threads;         /* that share a tick, with the caller's; default 1, at most 256 */
    const deem_jobs *jobs;    /* default: the world starts `threads - 1` threads of its own */
    const deem_navigation *navigation;
    deem_name profile; /* the world's from the start; default none */
    /* Options and considerations scored a tick, for each choice of arguments; default no limit. */
    uint64_t thinking_budget;
    /* Bytes for the searches of all agents together; default 80 MiB, at least 4 MiB. If it is set,
     * it also caps each deem_search, which may otherwise take 1 GiB. */
    uint64_t planner_memory;
} deem_world_desc;

/* Makes a world holding the model's `entities`, which the caller destroys. It takes its own
 * reference to the model. `desc` may be null. The reason for a failure goes to the log. */
DEEM_API deem_status deem_world_create(deem_model *model, const deem_world_desc *desc,
                                       deem_world **world);

/* Stops every running handler and frees the world. Null is ignored, as is a call from inside one
 * of the world's callbacks. */
DEEM_API void deem_world_destroy(deem_world *world);

/* Why the last failed call on the world, its searches or its recorders failed, for people. It lasts
 * until another fails. Where there is no more to say, it is the text of that call's status. */
DEEM_API const char *deem_world_error(const deem_world *world);

/* The model that the world runs, for reading its tables. It is borrowed until the next reload. Null
 * for a null world. */
DEEM_API const deem_model *deem_world_model(const deem_world *world);

/* Applies a scenario's state and spawns, and schedules its events from the present time. Its
 * `seed:` is for the tools: a world keeps the seed that it was made with. */
DEEM_API deem_status deem_world_start_scenario(deem_world *world, deem_name scenario);

/* Puts the world into one of the model's `levels`, or with 0 into none. The model's registry must
 * have been given `levels`, unless the world's navigation has `move` and so stands in for them. */
DEEM_API deem_status deem_world_set_level(deem_world *world, deem_name level);

/* Advances by `dt` seconds, which must be finite and not negative: agents sense, decide, plan
 * and act. If memory runs out, some of that is left undone, and the world stays usable. */
DEEM_API deem_status deem_world_tick(deem_world *world, double dt);

/* Seconds that the world has run. */
DEEM_API double deem_world_time(const deem_world *world);

/* A digest of the whole state: equal inputs give equal hashes on every machine. */
DEEM_API uint64_t deem_world_hash(const deem_world *world);

/* The `flags` of a deem_spawn_desc. */
enum {
    DEEM_SPAWN_PASSIVE = 1,   /* the agent senses, but decides and plans only when the game asks */
    DEEM_SPAWN_AWAIT_TYPE = 2 /* if the model lacks the type, the entity waits for a reload */
};

/* What a new entity is. */
typedef struct deem_spawn_desc {
    uint32_t size;
    uint32_t flags;    /* DEEM_SPAWN_* */
    const char *agent; /* a type from `agents`; null for a plain entity */
    const char *name;  /* optional; no two living entities share one */
    const char *const *tags;
    uint32_t tag_count;
    float position[3];
    uint64_t id; /* the game's own */
} deem_spawn_desc;

/* Adds an entity. `desc` and `entity` may be null. Also from handlers. */
DEEM_API deem_status deem_world_spawn(deem_world *world, const deem_spawn_desc *desc,
                                      deem_entity *entity);

/* Removes an entity. Its action ends, and references to it read as none. Also from handlers, where
 * it takes effect when acting ends. */
DEEM_API deem_status deem_world_despawn(deem_world *world, deem_entity entity);

/* 1 if the entity is in the world, else 0. */
DEEM_API uint32_t deem_world_has(const deem_world *world, deem_entity entity);

/* The living entity of that name, or DEEM_NONE. */
DEEM_API deem_entity deem_world_find(const deem_world *world, deem_name name);

/* Fills `entities` with up to `capacity` living entities that have `tag` (0 for all), oldest
 * first. Returns how many there are. */
DEEM_API uint32_t deem_world_list(const deem_world *world, deem_name tag, deem_entity *entities,
                                  uint32_t capacity);

/* Writes an entity's name, or a label such as "guard#12" if it has none. Like snprintf, it cuts
 * the text to fit and returns the length of the whole. */
DEEM_API size_t deem_world_label(const deem_world *world, deem_entity entity, char *buffer,
                                 size_t capacity);

/* Attaches the game's own id to an entity. Callbacks and events carry it. Also from handlers. */
DEEM_API deem_status deem_world_set_id(deem_world *world, deem_entity entity, uint64_t id);

/* Reads the game's own id of an entity; 0 if it was given none. */
DEEM_API deem_status deem_world_get_id(const deem_world *world, deem_entity entity, uint64_t *id);

/* Gives an entity a tag, or takes it away when `present` is 0. Also from handlers. */
DEEM_API deem_status deem_world_set_tag(deem_world *world, deem_entity entity, const char *tag,
                                        uint32_t present);

/* Reads a variable. For a shared one, `entity` may be DEEM_NONE. */
DEEM_API deem_status deem_world_get(const deem_world *world, deem_entity entity, deem_name variable,
                                    deem_value *value);

/* Writes a variable, clamped to its `min` and `max`. An int may be written to a float. Also from
 * handlers. */
DEEM_API deem_status deem_world_set(deem_world *world, deem_entity entity, deem_name variable,
                                    const deem_value *value);

/* Reads one key of a variable that has `per`. The key is a row or an entity. One that was never
 * written gives the default, and so does `none`; a despawned one gives DEEM_ERROR_STALE. */
DEEM_API deem_status deem_world_get_keyed(const deem_world *world, deem_entity entity,
                                          deem_name variable, const deem_value *key,
                                          deem_value *value);

/* Writes one key, as deem_world_set writes a variable. The key `none` gives DEEM_ERROR_REFUSED. A
 * key takes memory while it differs from the default. Also from handlers. */
DEEM_API deem_status deem_world_set_keyed(deem_world *world, deem_entity entity, deem_name variable,
                                          const deem_value *key, const deem_value *value);

/* Fills `keys` with up to `capacity` of the keys that differ from the default: rows in the order of
 * their table, or entities, oldest first. `count` receives how many there are. */
DEEM_API deem_status deem_world_list_keys(const deem_world *world, deem_entity entity,
                                          deem_name variable, deem_value *keys, uint32_t capacity,
                                          uint32_t *count);

/* One variable of many entities, in the game's own memory. It must have no keys. An item is an
 * int32_t (bool, int), a float, three floats (vec3), a deem_name (enum, row), a deem_entity or a
 * const char * (string). */
typedef struct deem_column {
    uint32_t size;
    deem_type type; /* the variable's */
    deem_name variable;
    const deem_entity *entities;
    uint32_t count;
    void *data;
    size_t stride; /* bytes from one item to the next; default: packed */
} deem_column;

/* Reads a variable of many entities. A stale entity's item is left alone, and gives its status
 * after the others are done. */
DEEM_API deem_status deem_world_read(const deem_world *world, const deem_column *column);

/* Writes a variable of many entities. A stale entity or a refused value is skipped, and gives its
 * status after the others are done. Also from handlers. */
DEEM_API deem_status deem_world_write(deem_world *world, const deem_column *column);

/* Tells an agent's sensor of an entity, as if it had just sensed it. Also from handlers. */
DEEM_API deem_status deem_world_sense(deem_world *world, deem_entity agent, deem_name sensor,
                                      deem_entity target);

/* Has the agent think in the next tick. Also from handlers. */
DEEM_API deem_status deem_world_wake(deem_world *world, deem_entity agent);

/* Sets an agent's level of detail, from 0 to 1. At 1, the default, it follows its definition; at
 * 0.25 its timers for thinking and sensing run at a quarter of the speed. At 0 it sleeps: it
 * neither senses nor thinks, though its running action goes on. Also from handlers. */
DEEM_API deem_status deem_world_set_detail(deem_world *world, deem_entity agent, float detail);

/* Switches an entity's profile, or the world's for DEEM_NONE; 0 is no profile. An entity's own goes
 * before the world's. They are read as the variables `profile` and `world_profile`. Also from
 * handlers. */
DEEM_API deem_status deem_world_set_profile(deem_world *world, deem_entity entity,
                                            deem_name profile);

/* Reads an influence map at a position, as of its last update; 0 outside the map. */
DEEM_API deem_status deem_world_sample_map(const deem_world *world, deem_name map,
                                           const float position[3], float *value);

/* What an agent is doing: its innermost action on the channel `main`, and the goal nearest around
 * that. Names are 0 and texts are empty where there is nothing. */
typedef struct deem_activity {
    uint32_t size;
    uint32_t is_planning; /* 1 while it waits for a search */
    deem_name action;
    const char *action_text; /* both texts last as long as the world's model */
    deem_name goal;
    const char *goal_text;
    deem_entity target;  /* the action's first entity argument */
    uint32_t step;       /* the action's place in the plan, from 0 */
    uint32_t step_count; /* the plan's length */
    uint32_t is_paused;
    uint32_t reserved;
} deem_activity;

/* Reads what an agent is doing. */
DEEM_API deem_status deem_world_get_activity(const deem_world *world, deem_entity agent,
                                             deem_activity *activity);

#ifdef __cplusplus
}
#endif

#endif
