/* The snapshot format, which docs/saving.md describes: a stream of little-endian 32-bit words. A
 * reload goes through it too, so the two cannot disagree on what carries over. */
#ifndef DEEM_WORLD_SNAPSHOT_H
#define DEEM_WORLD_SNAPSHOT_H

#include "model/fingerprint.h"
#include "world/state.h"

enum { SNAPSHOT_VERSION = 1, HEADER_WORDS = 8 };

#define SNAPSHOT_MAGIC "deemsnap"

typedef enum SnapshotKind { SNAPSHOT_OF_WORLD, SNAPSHOT_OF_AGENT } SnapshotKind;

/* Bits of an agent's record. */
enum { SAVED_FILLING = 1, SAVED_PASSIVE = 2, SAVED_PURSUIT = 4, SAVED_TIES = 8 };

/* Bits of a duty's record, above its standing. */
enum { SAVED_PARKED = 0x100, SAVED_FAVOUR = 0x200, SAVED_OF_GOAL = 0x400 };

typedef ARRAY(uint32_t) Words;

/* What follows the header, in this machine's byte order. Only `only` is saved if it is not 0. */
Words deem_snapshot_body(const World *world, Slot only, Arena *arena);

/* Only the part that describes the definitions. */
Words deem_snapshot_legend(const World *world, Arena *arena);

/* Builds the world's new state aside from such a body, and swaps it in if all goes well. */
deem_status deem_restore_world(World *world, Model *model, Indexes body, bool is_reload,
                               Arena *arena);

deem_status deem_restore_agent(World *world, Indexes body, deem_entity *agent, Arena *arena);

/* Lets go of the model that was just retired, unless an event may point into it. */
void deem_release_unheard_models(World *world);

/* True if a step's `goal` is an entity. */
static inline bool follows_entity(const Model *model, const Step *step) {
    return step->kind == STEP_MOVE_TO && model_node(model, step->subject)->type == DEEM_ENTITY;
}

#endif
