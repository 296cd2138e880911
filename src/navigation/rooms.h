/* Whether there is a way at all, which takes only the rooms between the doors. */
#ifndef DEEM_NAVIGATION_ROOMS_H
#define DEEM_NAVIGATION_ROOMS_H

#include "navigation/ground.h"

bool deem_are_connected(LevelQuery *query, const Footing *from, const Footing *to);
bool deem_find_ends(LevelQuery *query, Point3 from, Point3 to, Footing *start, Footing *goal);
bool deem_level_reachable(LevelQuery *query, Point3 from, Point3 to);
uint32_t deem_level_blame_way(LevelQuery *query, Point3 from, Point3 to);

#endif
