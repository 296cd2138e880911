/* Walking among others. */
#ifndef DEEM_NAVIGATION_STEER_H
#define DEEM_NAVIGATION_STEER_H

#include "navigation/geometry.h"

Steered deem_level_steer(LevelQuery *query, const SteerDesc *desc);

#endif
