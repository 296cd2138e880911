/* A world from above, for those who draw it: its level, and its agents' ways and fields of view. */
#ifndef DEEM_HOST_TEXT_FLOOR_PLAN_H
#define DEEM_HOST_TEXT_FLOOR_PLAN_H

#include "world/core/world.h"

/* The same point with y as its height, whichever way is up in the project. */
static inline Vec3 from_above(Vec3 point, bool is_z_up) {
    return (Vec3){point.x, height_of(point, is_z_up), ground_depth(point, is_z_up)};
}

/* All points below are as `from_above` gives them. */
typedef ARRAY(Vec3) Outline;

typedef struct Area {
    float low_x, low_z, high_x, high_z;
} Area;

#define NO_AREA ((Area){INFINITY, INFINITY, -INFINITY, -INFINITY})

static inline void area_widen(Area *area, Vec3 point) {
    *area = (Area){MIN(area->low_x, point.x), MIN(area->low_z, point.z), MAX(area->high_x, point.x),
                   MAX(area->high_z, point.z)};
}

/* Also one that only the game gives answers about. Null if there is none. */
static inline const GameLevel *level_of_world(const World *world) {
    const State *state = &world->state;
    return state->level ? &state->model->levels.items[state->level - 1] : NULL;
}

/* Of one without a mesh. */
Area deem_floor_area(const GameLevel *level);

/* Of its floor or mesh, and its walls. */
Area deem_level_area(const GameLevel *level);

typedef enum WallHeight {
    WALL_IS_TALL,
    WALL_IS_SEEN_OVER,
    WALL_IS_STEPPED_OVER,
} WallHeight;

WallHeight deem_wall_height(const GameLevel *level, const Wall *wall);

static inline bool is_open_door(const Doors *doors, const Wall *wall) {
    return wall->shape.door != NO_INDEX && !bit_get(doors->stand, wall->shape.door);
}

enum { FACET_LIMIT = 20000, FACET_SHADES = 6 };

typedef struct Facet {
    Vec3 corners[3]; /* they turn from x toward z */
    uint32_t shade;  /* from 0 for the lowest ground; FACET_SHADES if it is too steep to walk */
} Facet;

typedef ARRAY(Facet) Facets;

/* A mesh's triangles; past FACET_LIMIT, the largest, and squares for the rest of the ground. */
Facets deem_level_facets(Arena *arena, const GameLevel *level);

/* The corners that an agent has yet to walk to. Empty if it knows none. */
Outline deem_way_ahead(Arena *arena, const World *world, Slot agent);

/* Those that it would find, which changes nothing in the world. `goal` is in the project's axes. */
Outline deem_way_to(Arena *arena, const View *view, Slot agent, Vec3 goal);

/* The far edge of what a sensor reaches at eye height, from one side of its cone to the other.
 * If it is occluded, that is cut by what the game's `visible` says, or else by the level. */
Outline deem_field_of_view(Arena *arena, const World *world, Slot agent, const Sensor *sensor);

/* The same for an agent that stood so while these doors did. The level must have its geometry. */
Outline deem_past_field_of_view(Arena *arena, const Model *model, const GameLevel *level,
                                const Doors *doors, Vec3 feet, Vec3 forward, const Sensor *sensor);

#endif
