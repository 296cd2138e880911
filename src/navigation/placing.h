/* Putting points on uneven ground, and checking that walls stand on it. */
#ifndef DEEM_NAVIGATION_PLACING_H
#define DEEM_NAVIGATION_PLACING_H

#include "navigation/geometry.h"

bool deem_level_ground_aside(LevelQuery *query, Point3 walker, Point3 point, float run,
                             Point3 *found);
bool deem_level_find_leak(LevelQuery *query, uint32_t wall, Point3 *foot, float *rise);

#endif
