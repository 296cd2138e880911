/* What a frame tells of its level, as JSON. */
#ifndef DEEM_STUDIO_LEVEL_H
#define DEEM_STUDIO_LEVEL_H

#include "host/text/floor_plan.h"

/* Its name and its open doors. Null if there is no world, or it has no level. */
const char *deem_wire_level_state(Arena *arena, const World *world, bool is_live);

#endif
