/* The registry: the game's functions, by the names that definitions use. */
#ifndef DEEM_REGISTRY_H
#define DEEM_REGISTRY_H

#include <deem/common.h>

#ifdef __cplusplus
extern "C" {
#endif

/* These hooks serve the registry, the models loaded with it and the worlds made from those. While a
 * project loads, libyaml and cJSON use malloc, and the C library does to read files. */
typedef struct deem_registry_desc {
    uint32_t size;
    deem_allocate_fn *allocate; /* default: realloc and free */
    void *allocate_user;
    deem_log_fn *log; /* default: silence */
    void *log_user;
    /* From deem_navigation_levels() of <deem/navigation.h>; default: worlds cannot use `levels`. */
    const struct deem_levels *levels;
} deem_registry_desc;

/* Makes an empty registry, which the caller destroys. `desc` may be null. */
DEEM_API deem_status deem_registry_create(const deem_registry_desc *desc, deem_registry **registry);

/* Frees a registry; null is ignored. Models keep their own copy of what they bound. */
DEEM_API void deem_registry_destroy(deem_registry *registry);

/* What a callback is told. It lasts until the callback returns. */
typedef struct deem_call {
    deem_world *world;
    void *user;
    deem_entity agent;
    deem_entity target; /* the parameter named `target`, or DEEM_NONE */
    uint64_t agent_id;  /* the game's own ids of those two: see deem_world_set_id */
    uint64_t target_id; /* a handler's `stop` gets it also if the target has been despawned */
    const deem_value *args;
    uint32_t arg_count;
    void *state; /* handlers: `state_size` bytes, aligned to 8 and zeroed before `start` */
    double dt;   /* handlers: the length of this tick; 0 between ticks */
} deem_call;

/* Reads a variable from inside a callback. While an agent plans, a method gets the imagined
 * value of each variable in its `reads`, which deem_world_get would not give. `call` must be the
 * pointer that the callback was given, and not one to a copy. Thread-safe. */
DEEM_API deem_status deem_call_get(const deem_call *call, deem_entity entity, deem_name variable,
                                   deem_value *value);

/* The same for one key of a variable, which is given as to deem_world_get_keyed. */
DEEM_API deem_status deem_call_get_keyed(const deem_call *call, deem_entity entity,
                                         deem_name variable, const deem_value *key,
                                         deem_value *value);

/* Lists keys as deem_world_list_keys does, but by the values that deem_call_get_keyed gives. */
DEEM_API deem_status deem_call_list_keys(const deem_call *call, deem_entity entity,
                                         deem_name variable, deem_value *keys, uint32_t capacity,
                                         uint32_t *count);

/* Computes an input. `result` comes zeroed, with its `type` set. A method must not change the
 * world, and may be skipped or called again for the same arguments. It is not called once its
 * target, or a parameter that it is given, is despawned. A string result is copied after the method
 * returns, so its text must not be on the method's stack. */
typedef void deem_method_fn(const deem_call *call, deem_value *result);

/* Many calls of one method at once. Every array has `count` items. */
typedef struct deem_batch {
    deem_world *world;
    void *user;
    uint32_t count;
    const deem_entity *agents;
    const deem_entity *targets;
    const uint64_t *agent_ids;
    const uint64_t *target_ids;
    const deem_value *args; /* `arg_count` values for each item, one item after another */
    uint32_t arg_count;
} deem_batch;

/* Fills one result for each item: an int32_t for a bool or an int, a float for a float. They come
 * zeroed. A batch cannot read imagined values, so a method with `reads` needs `call` too. */
typedef void deem_batch_fn(const deem_batch *batch, void *results);

/* The `flags` of a deem_method_desc. */
enum {
    DEEM_METHOD_THREAD_SAFE = 1,   /* may run on several threads, unless it gives a string */
    DEEM_METHOD_IGNORES_TARGET = 2 /* is given no target, so one call serves every target */
};

/* Something the game knows, for expressions and considerations. `doc` is optional.
 *
 * A row comes and goes as a DEEM_STRING with its name, or "none". A result is a row if the method's
 * declaration `returns` a table; text that names none of its rows is then `none`. */
typedef struct deem_method_desc {
    uint32_t size;
    uint32_t flags; /* DEEM_METHOD_* */
    const char *name;
    const char *doc;
    deem_type returns;        /* any type but DEEM_ENUM */
    uint32_t param_count;     /* at most 16 */
    const deem_type *params;  /* no DEEM_ENUM: an enum value can be passed for a DEEM_STRING */
    const char *const *reads; /* the variables whose imagined values it sees while planning */
    uint32_t read_count;
    deem_method_fn *call;
    deem_batch_fn *call_batch; /* optional, for bool, int and float: used when scoring crowds */
    void *user;
} deem_method_desc;

/* Registers a method, which needs `call`, `call_batch` or both. Its `user` must outlast every world
 * that may call it. A second method of one name gives DEEM_ERROR_DUPLICATE. */
DEEM_API deem_status deem_registry_add_method(deem_registry *registry,
                                              const deem_method_desc *desc);

/* How something that takes time stands. */
typedef uint32_t deem_progress;
enum { DEEM_RUNNING = 0, DEEM_SUCCEEDED = 1, DEEM_FAILED = 2 };

/* Why an action, a goal or a handler stopped. Later releases may add reasons. */
typedef uint32_t deem_reason;
enum {
    DEEM_REASON_SUCCEEDED = 1,
    DEEM_REASON_FAILED = 2,
    DEEM_REASON_INTERRUPTED = 3,
    DEEM_REASON_TARGET_LOST = 4,
    DEEM_REASON_RELOADED = 5,
    DEEM_REASON_DESPAWNED = 6
};

/* A reason as definitions and tools spell it, such as "target_lost". Static text; any thread. */
DEEM_API const char *deem_reason_text(deem_reason reason);

/* Does one tick of a handler's work. */
typedef deem_progress deem_handler_fn(const deem_call *call);

/* Cleans up after a handler. It may also run between ticks: as DEEM_REASON_RELOADED in a reload or
 * a restore, and as DEEM_REASON_DESPAWNED in a despawn or when the world is destroyed. */
typedef void deem_handler_stop_fn(const deem_call *call, deem_reason reason);

/* Something the game does over time, for a `call:` step. Handlers run on the ticking thread.
 * They may write variables and spawn; their despawns take effect when acting ends. Without
 * `update`, a `start` that gives DEEM_RUNNING lasts until the step is given up.
 *
 * A handler with neither `start` nor `update` is polled: each call raises DEEM_EVENT_CALL,
 * and lasts until the game passes its ticket to deem_world_complete. */
typedef struct deem_handler_desc {
    uint32_t size;
    uint32_t state_size; /* at most 65,536 bytes for each call, which are saved: no pointers */
    const char *name;
    const char *doc;
    const deem_type *params; /* as a method's */
    uint32_t param_count;
    deem_handler_fn *start;     /* in the step's first tick */
    deem_handler_fn *update;    /* in each later tick, and in the first if there is no `start` */
    deem_handler_stop_fn *stop; /* exactly once, however the call ends */
    void *user;
} deem_handler_desc;

/* Registers a handler, on the same terms as a method. */
DEEM_API deem_status deem_registry_add_handler(deem_registry *registry,
                                               const deem_handler_desc *desc);

/* An estimate of the cost still to pay, from the imagined state that deem_call_get reads. */
typedef float deem_heuristic_fn(const deem_call *call, deem_name goal);

/* A guide for the planner, written by the game. */
typedef struct deem_heuristic_desc {
    uint32_t size;
    uint32_t flags; /* DEEM_METHOD_THREAD_SAFE */
    const char *name;
    deem_heuristic_fn *estimate;
    void *user;
} deem_heuristic_desc;

/* Registers a function for `planner: {heuristic: NAME}`, on the same terms as a method. */
DEEM_API deem_status deem_registry_add_heuristic(deem_registry *registry,
                                                 const deem_heuristic_desc *desc);

/* Writes the registry as a YAML definition file of `methods:` and `handlers:`, with which the tools
 * check a project without the game. Like snprintf, it cuts the text to fit and returns the length
 * of the whole; 0 for a null registry. Any thread, while nothing is being added to the registry. */
DEEM_API size_t deem_registry_format(const deem_registry *registry, char *buffer, size_t capacity);

/* A plugin for `deem --plugin` is a shared library that exports a function of this type under
 * the name `deem_plugin_register`, with C linkage. The registry is borrowed. */
typedef deem_status deem_plugin_fn(deem_registry *registry);

#ifdef __cplusplus
}
#endif

#endif
