/* Snapshots: a whole world, or one agent, as bytes that every later release can read. */
#ifndef DEEM_SAVING_H
#define DEEM_SAVING_H

#include <deem/common.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Receives bytes, and copies them: a snapshot whole, or a trace piece by piece. Any status but
 * DEEM_OK is passed on to the caller. */
typedef deem_status deem_write_fn(void *user, const void *bytes, size_t length);

/* Saves the world between two ticks. Events that the game has not read yet are not saved. */
DEEM_API deem_status deem_world_save(deem_world *world, deem_write_fn *write, void *user);

/* Replaces all that is in the world with a snapshot, and keeps the world's model and hooks. Under
 * the same definitions it goes on bit for bit, with the handles that it had when it was saved;
 * under others it follows the rules of a reload. The handlers that were running here are stopped,
 * and the saved ones resume without `start`. No event tells of either. Handles and tickets from
 * after the save must be dropped, as they are given out again.
 *
 * A refused snapshot leaves the world untouched. If memory runs out, the world may hold the old
 * state or the saved one: restore it again. */
DEEM_API deem_status deem_world_restore(deem_world *world, const void *bytes, size_t length);

/* Saves the world to a file, which is replaced whole or not at all. */
DEEM_API deem_status deem_world_save_file(deem_world *world, const char *path);

/* Restores the world from a file, as deem_world_restore does from bytes. */
DEEM_API deem_status deem_world_restore_file(deem_world *world, const char *path);

/* Saves one agent: its variables, its sensors' contents, its cooldowns and what it is doing. */
DEEM_API deem_status deem_world_save_agent(deem_world *world, deem_entity agent,
                                           deem_write_fn *write, void *user);

/* Adds a saved agent to this world, as a new entity. The entities that it referred to are found by
 * name, or else by the game's id; the others read as none. `agent` may be null. */
DEEM_API deem_status deem_world_restore_agent(deem_world *world, const void *bytes, size_t length,
                                              deem_entity *agent);

#ifdef __cplusplus
}
#endif

#endif
