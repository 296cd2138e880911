/* The ground that a wall keeps an agent's centre from, and what a wall or the mesh hides. */
#ifndef DEEM_NAVIGATION_WALLS_H
#define DEEM_NAVIGATION_WALLS_H

#include "navigation/geometry.h"

/* Three to each rounded corner make a way round it at most 2.4% too long. */
enum { OUTLINE_POINTS = 12 };

/* A little less than the radius, so that a gap which is just as wide as an agent stays open. */
static inline double clearance_of(const LevelGeometry *level) {
    return 0.999 * level->radius;
}

/* Anticlockwise. */
void deem_wall_outline(const LevelGeometry *level, const Wall *wall, Vec points[OUTLINE_POINTS]);
Quad deem_wall_bounds(const LevelGeometry *level, const Wall *wall);
bool deem_outline_holds(const LevelGeometry *level, const Wall *wall, Vec point);

/* Whether the wall is too high to step over and too low to walk under, from ground at `point`. */
bool deem_wall_bars(const LevelGeometry *level, const Wall *wall, Raised point);

uint32_t deem_level_sight(LevelQuery *query, Point3 from, Point3 to, float *share);

/* The first wall that one would bump into on a straight line, or BLOCKER_GROUND. */
uint32_t deem_first_bar(LevelQuery *query, Raised from, Raised to);

/* The nearest wall whose outline holds the point, or BLOCKER_GROUND. */
uint32_t deem_bar_at(LevelQuery *query, Raised point);

#endif
