/* Entering and leaving the library, and telling of trouble. */
#ifndef DEEM_WORLD_CORE_API_H
#define DEEM_WORLD_CORE_API_H

#include "world/core/world.h"

typedef struct ApiCall {
    bool was_busy, was_in_handler;
    deem_status earlier_failure;
    FloatMode game_mode;
    uint32_t refusals;
} ApiCall;

typedef enum Access { FROM_GAME_OR_HANDLER, FROM_GAME_ONLY } Access;

/* Returns `status`. If that is a failure, deem_world_error tells of it and no earlier one. */
deem_status deem_plain_status(const World *world, deem_status status);

static inline deem_status check_access(const World *world, Access access) {
    if (!world) return DEEM_ERROR_ARGUMENT;
    bool is_allowed = !world->is_busy || (world->is_in_handler && access == FROM_GAME_OR_HANDLER);
    return is_allowed ? DEEM_OK : deem_plain_status(world, DEEM_ERROR_BUSY);
}

/* After DEEM_OK, deem_leave must follow. It returns `status`, or else a failure that was noted. */
deem_status deem_enter(World *world, Access access, ApiCall *api_call);
deem_status deem_leave(World *world, const ApiCall *api_call, deem_status status);

/* Sets the text of deem_world_error, and returns `status`. */
deem_status deem_refuse(World *world, deem_status status, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* Notes that memory ran out unless `has_memory`, which it returns. */
bool deem_check_memory(World *world, bool has_memory);

/* The same for what the state has done without, as a quadtree can, since this was last called. */
bool deem_check_refusals(World *world);

/* Logs a warning about a place in the definitions, once for each place. */
void deem_warn(World *world, Place place, Slot agent, const char *format, ...) PRINTF_LIKE(4, 5);

void deem_log_once(World *world, uint64_t key, const char *message);

/* Logs that an effect of a state or an event is left out, and why. */
void deem_warn_of_refusal(World *world, const Effect *effect, Slot subject);

/* Logs and clears what the expressions at `place` ran into, but for clamps. */
void deem_warn_of_evaluation(World *world, Scope *scope, Place place);

/* The slot of a living entity or agent; else sets the error. */
deem_status deem_find_entity(World *world, deem_entity entity, Slot *slot);
deem_status deem_find_agent(World *world, deem_entity entity, Slot *slot);

/* Takes in all of an option's arguments; else sets the error. */
deem_status deem_import_arguments(World *world, const Option *option, const deem_value *args,
                                  uint32_t count, Value *arguments);

#endif
