/* Finding a point on the ground, and moving straight over it. */
#ifndef DEEM_NAVIGATION_GROUND_H
#define DEEM_NAVIGATION_GROUND_H

#include "navigation/geometry.h"

/* A point that is strictly within its face. */
typedef struct Footing {
    Raised point;
    uint32_t face;
} Footing;

/* By the patch's relief, and by the mesh itself. */
double deem_rough_height(const LevelGeometry *level, uint32_t patch, Vec at);
double deem_ground_height(const LevelGeometry *level, uint32_t patch, Vec at);

/* Whether the mesh or the floor lies between two heights, whether or not it can be stood on. */
bool deem_has_surface(const LevelGeometry *level, Vec at, double low, double high);

/* How far from a point to look for the ground. */
typedef struct Leeway {
    double aside, down, up;
} Leeway;

/* How far off the ground a point on it can be, once it is rounded to floats. */
static inline double rounding_at(const LevelGeometry *level, Vec at) {
    return 1e-3 * level->radius + 2e-7 * rough_length(at);
}

static inline Leeway leeway_of(const LevelGeometry *level, double aside) {
    return (Leeway){aside, level->agent_height, MAX(level->max_climb, 2 * level->radius)};
}

bool deem_find_footing(LevelQuery *query, Raised point, Leeway leeway, Footing *footing);

/* For an end of a way. */
bool deem_find_end(LevelQuery *query, Point3 point, Footing *footing);

/* Walks straight as far as it can, and leaves the height as it was. Gives the edge that stopped
 * it, or NO_INDEX. */
uint32_t deem_walk_straight(LevelQuery *query, Footing *footing, Vec to);

/* The same, but it slides along what is in the way. */
void deem_slide(LevelQuery *query, Footing *footing, Vec to);

bool deem_level_can_stand(LevelQuery *query, Point3 point);
bool deem_level_nearest(LevelQuery *query, Point3 point, float within, Point3 *found);
uint32_t deem_level_blame_point(LevelQuery *query, Point3 point);
Point3 deem_level_push_out(LevelQuery *query, Point3 position);

#endif
