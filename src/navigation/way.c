#include "navigation/way.h"

#include "navigation/rooms.h"
#include "navigation/scratch.h"

enum { MOST_SAMPLES = 4096 };

static void add_corner(LevelQuery *query, Raised point) {
    LevelScratch *scratch = query->scratch;
    ARENA_PUSH(&scratch->arena, scratch->way, point_of(query->level, point));
}

/* Adds those of the samples between two that the ground bends at. */
static void add_bends(LevelQuery *query, uint32_t first, uint32_t last) {
    const Raised *samples = query->scratch->samples.items;
    double most = MAX(query->level->max_climb / 2, query->level->radius / 4);
    uint32_t worst = NO_INDEX;
    for (uint32_t i = first + 1; i < last; i++) {
        double share = (double)(i - first) / (last - first);
        double gap =
            samples[i].height - raised_between(samples[first], samples[last], share).height;
        if (fabs(gap) > most) most = fabs(gap), worst = i;
    }
    if (worst == NO_INDEX) return;
    add_bends(query, first, worst);
    add_corner(query, samples[worst]);
    add_bends(query, worst, last);
}

/* Follows the ground's height along a leg, in steps too short to mistake the storey. */
static void drape(LevelQuery *query, Raised from, Raised to) {
    const LevelGeometry *level = query->level;
    LevelScratch *scratch = query->scratch;
    double step =
        clamped(level->agent_height / (3 * level->steepest), level->radius / 2, 2 * level->radius);
    uint32_t count = (uint32_t)clamped(ceil(distance(from.at, to.at) / step), 1, MOST_SAMPLES);
    double leap = MAX(level->agent_height, distance(from.at, to.at) / count * level->steepest);
    scratch->samples.count = 0;
    Raised sample = from;
    for (uint32_t i = 1; i <= count; i++) {
        ARENA_PUSH(&scratch->arena, scratch->samples, sample);
        sample.at = between(from.at, to.at, (double)i / count);
        Footing footing;
        Leeway leeway = {rounding_at(level, sample.at), leap, leap};
        if (i < count && deem_find_footing(query, sample, leeway, &footing)) {
            sample.height = footing.point.height;
        }
    }
    ARENA_PUSH(&scratch->arena, scratch->samples, to);
    add_bends(query, 0, count);
}

static void add_leg(LevelQuery *query, Raised from, Raised to) {
    if (query->level->triangles.count) drape(query, from, to);
    add_corner(query, to);
}

static bool is_in_line(LevelQuery *query, Footing walker, const Footing *goal) {
    return walker.face == goal->face ||
           (deem_walk_straight(query, &walker, goal->point.at) == NO_INDEX &&
            walker.face == goal->face);
}

/* An end that can be stood on stays just where it is. */
static Raised end_at(const LevelGeometry *level, const Footing *footing, Point3 given) {
    Vec at = raised_of(level, given).at;
    bool is_on_ground = distance(at, footing->point.at) <= rounding_at(level, at);
    return (Raised){is_on_ground ? at : footing->point.at, footing->point.height};
}

static float length_of_way(const LevelGeometry *level, const Point3 *corners, uint32_t count) {
    double length = 0;
    for (uint32_t i = 1; i < count; i++) {
        length += raised_distance(raised_of(level, corners[i - 1]), raised_of(level, corners[i]));
    }
    return (float)length;
}

bool deem_level_find_way(LevelQuery *query, Point3 from, Point3 to, LevelWay *way) {
    const LevelGeometry *level = query->level;
    LevelScratch *scratch = query->scratch;
    *way = (LevelWay){.length = INFINITY};
    Footing start, goal;
    if (!deem_find_ends(query, from, to, &start, &goal)) return false;
    scratch->bends.count = scratch->way.count = 0;
    if (!is_in_line(query, start, &goal) &&
        !(deem_are_connected(query, &start, &goal) && deem_search_bends(query, &start, &goal))) {
        return false;
    }
    Raised last = end_at(level, &start, from), end = end_at(level, &goal, to);
    add_corner(query, last);
    for (uint32_t i = scratch->bends.count; i--;) {
        Raised bend = scratch->bends.items[i];
        if (raised_distance(bend, last) <= rounding_at(level, bend.at)) continue;
        add_leg(query, last, bend);
        last = bend;
    }
    add_leg(query, last, end);
    *way = (LevelWay){{scratch->way.items, scratch->way.count},
                      length_of_way(level, scratch->way.items, scratch->way.count)};
    return true;
}
