/* Events: what happened in a world, for the game to read after a tick. */
#ifndef DEEM_EVENTS_H
#define DEEM_EVENTS_H

#include <deem/common.h>
#include <deem/registry.h>
#include <deem/search.h>

#ifdef __cplusplus
extern "C" {
#endif

/* What an event tells of. Later releases may add kinds: skip those you do not know. */
typedef uint32_t deem_event_kind;
enum {
    DEEM_EVENT_START = 1,    /* the action `name` began, with `args` */
    DEEM_EVENT_STOP = 2,     /* it ended, for `reason` */
    DEEM_EVENT_PLAN = 3,     /* a plan of `step_count` steps was adopted for the goal `name` */
    DEEM_EVENT_NO_PLAN = 4,  /* none was found for the goal `name` */
    DEEM_EVENT_GOAL_END = 5, /* the goal `name` is no longer pursued, for `reason` */
    DEEM_EVENT_EMIT = 6,     /* an `emit:` step told of `name`, with `args` */
    DEEM_EVENT_SPAWN = 7,    /* `entity` came into the world */
    DEEM_EVENT_DESPAWN = 8,  /* `entity` left it */
    DEEM_EVENT_CALL = 9,     /* the polled handler `name` was called, with `args` and `ticket` */
    DEEM_EVENT_CANCEL = 10,  /* that call was given up, for `reason` */
    DEEM_EVENT_ASK = 11,     /* `target` was asked for `name`; `detail` is the role, in a squad */
    DEEM_EVENT_ACCEPT = 12,  /* `entity` took up what `target` had asked */
    DEEM_EVENT_ASK_END = 13, /* what `target` was asked for is over, for `reason` */
    DEEM_EVENT_LEARN = 14,   /* the factor on the action `name` became `cost` */
    DEEM_EVENT_PROFILE = 15, /* `entity`, or the world for DEEM_NONE, took the profile `name` */
    DEEM_EVENT_BECOME = 16   /* `entity` took the agent type `name` */
};

/* Something that happened. Fields that its kind does not use are 0 or empty.
 *
 * `target` is the first entity among the arguments of the action or goal, also for an emit. For a
 * call and a cancel it is the action's `target`, as in deem_call. It may have been despawned. */
typedef struct deem_event {
    uint32_t size;
    deem_event_kind kind;
    double time;        /* the world's */
    deem_entity entity; /* the agent that it is about */
    deem_entity target; /* or DEEM_NONE */
    uint64_t entity_id; /* the game's own ids of those two */
    uint64_t target_id;
    deem_name name;
    const char *text; /* `name`, spelled out */
    const deem_value *args;
    uint32_t arg_count;
    deem_reason reason;
    uint64_t ticket;
    uint32_t step_count;
    float cost;         /* of the plan */
    const char *detail; /* what went wrong, for people, such as "`ammo > 0` is false"; or empty */
    deem_name parent;   /* what the action or goal runs inside, or 0 */
    const char *parent_text;
    deem_name type; /* the agent type of `entity`, or 0 */
    const char *type_text;
    float position[3];        /* where `entity` stood; for a spawn, where it was put */
    float target_position[3]; /* where `target` stood */
    deem_name action;         /* whose step made an emit, a call or a cancel */
    const char *action_text;
    const char *channels;    /* that the action or goal runs on, such as "main, arms" */
    const uint64_t *arg_ids; /* the game's own id of each argument that is an entity; else 0 */
    /* The rest are for a spawn and a despawn. */
    const char *entity_name;
    const char *const *tags;
    uint32_t tag_count;
    float forward[3];
    deem_entity spawner; /* the agent whose `spawn:` step made it, or DEEM_NONE */
    uint64_t spawner_id;
} deem_event;

/* The number of events of the last tick, led by those that the game caused before it. They, and
 * all that they point to, last until the next tick. */
DEEM_API uint32_t deem_world_event_count(const deem_world *world);

/* Reads one event. They are in the order in which they happened. */
DEEM_API deem_status deem_world_get_event(const deem_world *world, uint32_t index,
                                          deem_event *event);

/* Reads one step of the plan that a DEEM_EVENT_PLAN tells of. It lasts as long as the event. */
DEEM_API deem_status deem_world_get_event_step(const deem_world *world, uint32_t event_index,
                                               uint32_t index, deem_plan_step *step);

/* Ends a polled handler's call with DEEM_SUCCEEDED or DEEM_FAILED, between ticks; the agent goes on
 * in the next. A call that has ended or was cancelled gives DEEM_ERROR_STALE. */
DEEM_API deem_status deem_world_complete(deem_world *world, uint64_t ticket, deem_progress outcome);

#ifdef __cplusplus
}
#endif

#endif
