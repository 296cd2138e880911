/* A world and one agent in it, as a tool looks at them. */
#ifndef DEEM_HOST_TEXT_INSPECTOR_H
#define DEEM_HOST_TEXT_INSPECTOR_H

#include "world/core/tools.h"

/* Zeroed, with `arena` and `model` set, is ready to open. */
typedef struct Inspector {
    Arena *arena; /* holds every text that is read from the inspector */
    Model *model;
    deem_world *world;
    uint64_t seed; /* of the world */
    deem_entity agent;
    deem_search *search;     /* made by the first request for a plan */
    deem_decision *decision; /* the latest */
    const char *error;       /* why a function returned false */
} Inspector;

/* These two set `error`. The first is true for DEEM_OK, the second always false. */
bool deem_inspector_check(Inspector *inspector, deem_status status);
bool deem_inspector_fail(Inspector *inspector, const char *format, ...) PRINTF_LIKE(2, 3);

/* Null, with `error` set, if the inspector's agent is gone or has no brain. */
const AgentType *deem_inspector_agent_type(Inspector *inspector);

/* Whether it is the agent's default action, which it would not take otherwise. */
bool deem_is_fallback(const Model *model, deem_name type, deem_name action);

/* One of the last tick's, with what the API does not tell of it. */
const struct Event *deem_inspector_event(const Inspector *inspector, uint32_t index);

/* The type that its entity had then, or "". */
const char *deem_type_at_event(const Inspector *inspector, const struct Event *event);

static inline const View *inspector_view(const Inspector *inspector) {
    return deem_world_view(inspector->world);
}

/* Two options of a type that have one of these in common cannot run side by side. It is `main` for
 * a type or a name that the model does not have. */
Channels deem_channels_held(const Model *model, deem_name type, deem_name option);

#endif
