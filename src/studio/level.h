/* What a frame tells of its level, as JSON. */
#ifndef DEEM_STUDIO_LEVEL_H
#define DEEM_STUDIO_LEVEL_H

#include "studio/scene.h"

/* Its name and its open doors. Null if there is no world, or it has no level. */
const char *deem_wire_level_state(Arena *arena, const World *world);

/* The level that a recorded scene was in. */
typedef struct PastLevel {
    const GameLevel *level; /* null if there was none, or the project lacks it */
    bool has_doors;         /* they were recorded */
    Doors doors;
} PastLevel;

PastLevel deem_past_level(const Model *model, const Scene *scene);
const char *deem_wire_past_level(Arena *arena, const PastLevel *past);

#endif
