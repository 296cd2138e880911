#include "navigation/placing.h"

#include "navigation/ground.h"

enum { MOST_PROBES = 256 };

static uint32_t island_of(const LevelGeometry *level, const Footing *footing) {
    return level->rooms.items[level->faces.items[footing->face].room].island;
}

/* Nothing is, from one who is not on the ground. */
static bool is_cut_off(LevelQuery *query, Point3 walker, const Footing *footing) {
    Footing own;
    return deem_find_end(query, walker, &own) &&
           island_of(query->level, &own) != island_of(query->level, footing);
}

bool deem_level_ground_aside(LevelQuery *query, Point3 walker, Point3 point, float run,
                             Point3 *found) {
    const LevelGeometry *level = query->level;
    const Raised given = raised_of(level, point);
    const Leeway usual = leeway_of(level, rounding_at(level, given.at));
    const double slope = run * level->steepest;
    Footing footing;
    if (!deem_find_footing(query, given,
                           (Leeway){usual.aside, usual.down + slope, usual.up + slope}, &footing))
        return false;
    const double height = footing.point.height, rise = height - given.height;
    const bool is_doubtful =
        rise > usual.up || -rise > usual.down ||
        deem_has_surface(level, given.at, height + level->agent_height / 2, INFINITY);
    if (is_doubtful && is_cut_off(query, walker, &footing)) return false;
    *found = point_of(level, (Raised){given.at, height});
    return true;
}

/* A parapet may stand just off the edge of its storey, so the ground beside it counts too. */
static bool meets_ground(const LevelGeometry *level, const Wall *wall, Raised foot) {
    const double low = foot.height - level->agent_height;
    const double high = foot.height + wall->height - level->max_climb;
    for (int side = -1; side <= 1; side++) {
        Vec at =
            moved(foot.at, left_of(wall->along), side * (wall->half_thickness + level->radius));
        if (deem_has_surface(level, at, low, high)) return true;
    }
    return false;
}

/* The last stretch at each end is too short for an agent to get through. */
bool deem_level_find_leak(LevelQuery *query, uint32_t index, Point3 *foot, float *rise) {
    const LevelGeometry *level = query->level;
    const Wall *wall = &level->walls.items[index];
    if (wall->height < level->max_climb || wall->height == 0) return false;
    const double reach = MAX(wall->half_length - 2 * level->radius, 0);
    const int probes = (int)MIN(ceil(reach / level->radius), MOST_PROBES);
    *rise = 0;
    for (int i = 0; i <= probes; i++) {
        const double along = probes ? reach * (2.0 * i / probes - 1) : 0;
        const Raised at = {moved(wall->middle, wall->along, along),
                           wall->base + wall->rise * along};
        Footing footing;
        query->work++;
        if (meets_ground(level, wall, at) ||
            !deem_find_footing(query, at, (Leeway){rounding_at(level, at.at), INFINITY, INFINITY},
                               &footing) ||
            fabs(footing.point.height - at.height) <= fabsf(*rise))
            continue;
        *rise = (float)(footing.point.height - at.height);
        *foot = point_of(level, at);
    }
    return *rise != 0;
}
