/* The shortest way between two points. */
#ifndef DEEM_NAVIGATION_WAY_H
#define DEEM_NAVIGATION_WAY_H

#include "navigation/ground.h"

/* Sets the scratch's `bends` to the corners between two connected points, from the last to the
 * first. */
bool deem_search_bends(LevelQuery *query, const Footing *start, const Footing *goal);

bool deem_level_find_way(LevelQuery *query, Point3 from, Point3 to, LevelWay *way);

#endif
