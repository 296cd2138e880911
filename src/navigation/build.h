/* The steps that build a level, in the order in which they run. */
#ifndef DEEM_NAVIGATION_BUILD_H
#define DEEM_NAVIGATION_BUILD_H

#include "base/map.h"
#include "navigation/geometry.h"

typedef struct Build {
    const LevelDesc *desc;
    LevelGeometry *level;
    Arena *arena;  /* the level's */
    Arena scratch; /* freed when the build ends */
    LevelFault *fault;
    ARRAY(Patch) patches;
    ARRAY(Face) faces;
    ARRAY(Gate) gates;
    Map gate_by_parts;
} Build;

/* Ends the build as a failed allocation does, but with another fault. */
_Noreturn void deem_build_refuse(Build *build, LevelPart part, const char *message,
                                 const char *help);

/* A gate that also waits for the door of `wall`. */
uint32_t deem_gate_with(Build *build, uint32_t gate, uint32_t wall);

/* Adds a face without neighbours. */
uint32_t deem_add_face(Build *build, Vec a, Vec b, Vec c, uint32_t patch);

void deem_find_patches(Build *build);
void deem_stitch_patches(Build *build);
void deem_carve_walls(Build *build);
void deem_find_rooms(Build *build);
void deem_find_corners(Build *build);
void deem_link_corners(Build *build);
void deem_place_landmarks(Build *build);

LevelGeometry *deem_level_build(const LevelDesc *desc, LevelFault *fault);
void deem_level_destroy(LevelGeometry *level);

#endif
