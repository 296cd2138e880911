#include "navigation/ground.h"

#include "navigation/scratch.h"
#include "navigation/walls.h"

enum { MOST_SLIDES = 8 };

typedef struct Plumb {
    const Triangle *triangles;
    Vec at;
    double low, high; /* `low` rises to the highest surface between them */
    bool has_hit;
} Plumb;

static void try_surface(void *context, uint32_t index) {
    Plumb *plumb = context;
    const Raised *at = plumb->triangles[index].corners;
    double area = turn(at[0].at, at[1].at, at[2].at);
    if (area == 0) return;
    for (int i = 0; i < 3; i++) {
        if (turn(at[i].at, at[(i + 1) % 3].at, plumb->at) * area < -1e-9 * area * area) return;
    }
    double height = plane_height(at, plumb->at);
    if (height >= plumb->low && height <= plumb->high) plumb->low = height, plumb->has_hit = true;
}

static Plumb drop_plumb(const LevelGeometry *level, Vec at, double low, double high) {
    Plumb plumb = {level->triangles.items, at, low, high};
    deem_shapes_visit(&level->triangle_grid, box_around(at, 0), try_surface, &plumb);
    return plumb;
}

bool deem_has_surface(const LevelGeometry *level, Vec at, double low, double high) {
    if (level->triangles.count) return drop_plumb(level, at, low, high).has_hit;
    return level->patches.items[0].low >= low && level->patches.items[0].low <= high;
}

/* The height of the mesh's highest surface within `error` of a guess, or else the guess. */
static double surface_near(const LevelGeometry *level, Vec at, double guess, double error) {
    Plumb plumb = drop_plumb(level, at, guess - error, guess + error);
    return plumb.has_hit ? plumb.low : guess;
}

double deem_rough_height(const LevelGeometry *level, uint32_t patch, Vec at) {
    const Patch *own = &level->patches.items[patch];
    if (own->low == own->high) return own->low;
    if (!own->relief.count)
        return surface_near(level, at, (own->low + own->high) / 2, own->high - own->low);
    double height = 0, least = INFINITY;
    EACH (const Triangle, triangle, own->relief) {
        const Raised *corners = triangle->corners;
        Vec near = closest_in_triangle((Vec[]){corners[0].at, corners[1].at, corners[2].at}, at);
        double gap = rough_length(minus(near, at));
        if (gap < least) least = gap, height = plane_height(corners, near);
        if (gap == 0) break;
    }
    return height;
}

double deem_ground_height(const LevelGeometry *level, uint32_t patch, Vec at) {
    double rough = deem_rough_height(level, patch, at);
    if (!level->patches.items[patch].relief.count) return rough;
    return surface_near(level, at, rough, level->agent_height / 2);
}

/* Lines from a point that is on an edge could leave by either side of it. */
static Vec drawn_inside(const LevelGeometry *level, const Face *face, Vec at) {
    double margin = 1e-3 * level->snap;
    for (uint32_t i = 0; i < 3; i++) {
        Vec side = minus(face->at[next_edge(i)], face->at[i]);
        if (cross(side, minus(at, face->at[i])) > margin * rough_length(side)) continue;
        Vec inward = minus(centre_of(face), at);
        return moved(at, inward, level->snap / MAX(rough_length(inward), level->snap));
    }
    return at;
}

typedef struct Finding {
    const LevelQuery *query;
    Raised point;
    Leeway leeway;
    double least; /* the square of the distance to `best` */
    Footing best;
} Finding;

static void try_face(void *context, uint32_t index) {
    Finding *finding = context;
    const LevelGeometry *level = finding->query->level;
    const Face *face = &level->faces.items[index];
    Leeway leeway = finding->leeway;
    Vec at = finding->point.at;
    if (finding->least == 0) return;
    for (uint32_t i = 0; i < 3; i++) {
        Vec side = minus(face->at[(i + 1) % 3], face->at[i]);
        if (cross(side, minus(at, face->at[i])) < -leeway.aside * rough_length(side)) return;
    }
    Vec near = closest_in_triangle(face->at, at), gap = minus(near, at);
    double square = dot(gap, gap);
    if (square >= finding->least || square > leeway.aside * leeway.aside) return;
    if (!gate_is_open(finding->query, face->gate)) return;
    double height = deem_ground_height(level, face->patch, near);
    double rise = height - finding->point.height;
    if (rise > leeway.up || -rise > leeway.down) return;
    /* A step's worth of height must not draw a point aside from the ground that it is over. */
    double excess = MAX(fabs(rise) - level->agent_height / 2, 0);
    square += excess * excess;
    if (square >= finding->least) return;
    finding->least = square;
    finding->best = (Footing){{near, height}, index};
}

bool deem_find_footing(LevelQuery *query, Raised point, Leeway leeway, Footing *footing) {
    const LevelGeometry *level = query->level;
    if (!isfinite(point.at.x + point.at.y + point.height)) return false;
    Finding finding = {query, point, leeway, INFINITY};
    Box all = box_with(level->face_grid.box, point.at);
    double most = MIN(leeway.aside, rough_length(minus(all.high, all.low)));
    /* Most points are on the ground, so the search starts small. */
    for (double reach = rounding_at(level, point.at);;) {
        finding.leeway.aside = reach = MIN(reach, most);
        query->work +=
            deem_shapes_visit(&level->face_grid, box_around(point.at, reach), try_face, &finding);
        if (finding.least <= reach * reach || reach == most) break;
        reach = MAX(4 * reach, 2 * level->radius);
    }
    if (finding.least == INFINITY) return false;
    *footing = finding.best;
    footing->point.at = drawn_inside(level, &level->faces.items[footing->face], footing->point.at);
    return true;
}

bool deem_find_end(LevelQuery *query, Point3 point, Footing *footing) {
    const LevelGeometry *level = query->level;
    return deem_find_footing(query, raised_of(level, point), leeway_of(level, 2 * level->radius),
                             footing);
}

/* The edge by which a line leaves a face, or NO_INDEX if it misses the face. */
static uint32_t exit_of(const Face *faces, uint32_t face, Vec from, Vec delta) {
    bool is_left[3];
    for (int i = 0; i < 3; i++) is_left[i] = cross(delta, minus(faces[face].at[i], from)) > 0;
    for (uint32_t i = 0; i < 3; i++) {
        if (!is_left[i] && is_left[next_edge(i)]) return 4 * face + i;
    }
    return NO_INDEX;
}

uint32_t deem_walk_straight(LevelQuery *query, Footing *footing, Vec to) {
    const LevelGeometry *level = query->level;
    const Face *faces = level->faces.items;
    Vec from = footing->point.at, delta = minus(to, from);
    uint32_t stop = NO_INDEX;
    for (uint32_t steps = 0; steps < level->faces.count; steps++) {
        query->work++;
        uint32_t edge = exit_of(faces, footing->face, from, delta);
        if (edge == NO_INDEX) break;
        Vec a = start_of(faces, edge), b = end_of(faces, edge);
        double after = turn(a, b, to);
        if (after >= 0) break;
        uint32_t twin = twin_of(faces, edge);
        if (twin == NO_INDEX || !gate_is_open(query, faces[twin / 4].gate)) {
            double before = MAX(turn(a, b, from), 0);
            to = moved(from, delta, before / (before - after));
            stop = edge;
            break;
        }
        footing->face = twin / 4;
    }
    const Face *face = &faces[footing->face];
    footing->point.at = drawn_inside(level, face, closest_in_triangle(face->at, to));
    return stop;
}

/* Steps just past an end of an edge, which lies `onward` from the rest of it. */
static void step_round(LevelQuery *query, Footing *footing, Vec end, Vec onward, Vec inward) {
    Vec past = moved(end, onward, query->level->snap);
    deem_walk_straight(query, footing, moved(past, inward, query->level->snap));
    deem_walk_straight(query, footing, past);
}

/* A corner that only rounding put in the way is stepped round: either one that the line runs up
 * to along the edge, or, just once, one that it runs into. */
void deem_slide(LevelQuery *query, Footing *footing, Vec to) {
    const LevelGeometry *level = query->level;
    Vec from = footing->point.at;
    bool may_clip = true;
    for (int i = 0; i < MOST_SLIDES; i++) {
        uint32_t edge = deem_walk_straight(query, footing, to);
        if (edge == NO_INDEX) return;
        Vec a = start_of(level->faces.items, edge), b = end_of(level->faces.items, edge);
        Vec along = unit(minus(b, a)), inward = left_of(along), end = closest_on_segment(a, b, to);
        Vec at = footing->point.at;
        double beyond = dot(minus(to, end), along), rounding = rounding_at(level, at);
        if (fabs(beyond) > level->snap &&
            distance(closest_on_segment(from, to, end), end) <= rounding) {
            step_round(query, footing, end, times(along, beyond > 0 ? 1 : -1), inward);
        } else if (may_clip && MIN(distance(at, a), distance(at, b)) <= rounding) {
            bool is_at_start = distance(at, a) < distance(at, b);
            step_round(query, footing, is_at_start ? a : b, times(along, is_at_start ? -1 : 1),
                       inward);
            may_clip = false;
        } else {
            to = moved(to, inward, level->snap - dot(minus(to, a), inward));
        }
    }
}

static bool find_underfoot(LevelQuery *query, Point3 point, Footing *footing) {
    Raised raised = raised_of(query->level, point);
    Leeway leeway = leeway_of(query->level, rounding_at(query->level, raised.at));
    return deem_find_footing(query, raised, leeway, footing);
}

bool deem_level_can_stand(LevelQuery *query, Point3 point) {
    return find_underfoot(query, point, &(Footing){0});
}

bool deem_level_nearest(LevelQuery *query, Point3 point, float within, Point3 *found) {
    const LevelGeometry *level = query->level;
    Raised raised = raised_of(level, point);
    Leeway leeway = leeway_of(level, MAX(within, rounding_at(level, raised.at)));
    leeway.up = MAX(leeway.up, leeway.aside);
    leeway.down = MAX(leeway.down, leeway.aside);
    Footing footing;
    if (!deem_find_footing(query, raised, leeway, &footing)) return false;
    if (distance(footing.point.at, raised.at) <= 2 * level->snap) footing.point.at = raised.at;
    *found = point_of(level, footing.point);
    return true;
}

static uint32_t blame_height(const LevelGeometry *level, Raised point) {
    const Leeway usual = leeway_of(level, 2 * level->radius);
    Footing footing;
    if (!deem_find_footing(&(LevelQuery){level}, point, (Leeway){usual.aside, INFINITY, INFINITY},
                           &footing)) {
        return BLOCKER_GROUND;
    }
    double rise = footing.point.height - point.height;
    if (-rise > usual.down) return BLOCKER_ABOVE;
    return rise > usual.up ? BLOCKER_BELOW : BLOCKER_GROUND;
}

uint32_t deem_level_blame_point(LevelQuery *query, Point3 point) {
    if (deem_level_can_stand(query, point)) return BLOCKER_NONE;
    if (!point_is_finite(point)) return BLOCKER_GROUND;
    Raised raised = raised_of(query->level, point);
    uint32_t wall = deem_bar_at(query, raised);
    return wall == BLOCKER_GROUND ? blame_height(query->level, raised) : wall;
}

/* Spreads over the faces under the doors, nearest first, until it comes to an open one. */
static bool find_way_out(LevelQuery *query, Footing *footing) {
    const LevelGeometry *level = query->level;
    LevelScratch *scratch = query->scratch;
    Vec from = footing->point.at;
    begin_search(scratch, level->faces.count);
    visit_of(scratch, footing->face)->is_done = true;
    add_open(scratch, footing->face, 0);
    while (scratch->open.count) {
        const Face *face = &level->faces.items[heap_take(&scratch->open).item];
        query->work++;
        if (gate_is_open(query, face->gate)) {
            Vec at = drawn_inside(level, face, closest_in_triangle(face->at, from));
            footing->point = (Raised){at, deem_ground_height(level, face->patch, at)};
            return true;
        }
        for (int i = 0; i < 3; i++) {
            uint32_t next = face->twins[i] / 4;
            if (face->twins[i] == NO_INDEX || visit_of(scratch, next)->is_done) continue;
            visit_of(scratch, next)->is_done = true;
            Vec near = closest_in_triangle(level->faces.items[next].at, from);
            add_open(scratch, next, distance(near, from));
        }
    }
    return false;
}

Point3 deem_level_push_out(LevelQuery *query, Point3 position) {
    if (!query->doors || deem_level_can_stand(query, position)) return position;
    LevelQuery unshut = {query->level};
    Footing footing;
    bool is_on_ground = deem_find_end(&unshut, position, &footing);
    query->work += unshut.work;
    if (!is_on_ground || gate_is_open(query, query->level->faces.items[footing.face].gate)) {
        return position;
    }
    return find_way_out(query, &footing) ? point_of(query->level, footing.point) : position;
}
