/* Ways by Recast and Detour alone, set up as their own sample sets up a mesh of one tile. */
#ifndef DEEM_BENCH_BASELINE_DETOUR_H
#define DEEM_BENCH_BASELINE_DETOUR_H

#ifdef __cplusplus
extern "C" {
#endif

typedef struct Detour Detour;

/* Nine floats for each triangle, with y up. Null if it fails. */
Detour *detour_create(const float *triangles, int count, float radius);
void detour_destroy(Detour *detour);

/* Infinite if there is no way. */
float detour_way_length(Detour *detour, const float from[3], const float to[3]);

/* Finds the way and moves along the mesh, a stride at a time. Gives how far from `to` it ends. */
float detour_walk(Detour *detour, const float from[3], const float to[3], float stride);

#ifdef __cplusplus
}
#endif

#endif
