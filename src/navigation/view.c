#include "navigation/view.h"

#include "navigation/build.h"

/* In radians. Walls are often in line, and a ray along one must count as passing it. */
#define GRAZE 1e-7

static double graze_of(Vec a, Vec b) {
    return GRAZE * rough_length(a) * rough_length(b);
}

/* The cone is at most half a turn wide, and its sides belong to it. */
static bool is_between(Vec right, Vec left, Vec direction) {
    return cross(right, direction) >= -graze_of(right, direction) &&
           cross(direction, left) >= -graze_of(left, direction) &&
           (dot(right, left) <= 0 || dot(right, direction) > 0);
}

/* The directions in which one may leave a node without cutting its corner. */
static Cone exits_of(const Corner *corner, uint32_t hand) {
    return hand == ON_RIGHT ? (Cone){corner->first, times(corner->last, -1)}
                            : (Cone){times(corner->first, -1), corner->last};
}

static inline void see_vertex(View *view, uint32_t edge, uint32_t gate) {
    uint32_t mark = view->query->level->faces.items[edge / 4].marks[edge % 4];
    ARENA_RESERVE(view->arena, view->vertices, (size_t)view->vertices.count + 1);
    view->vertices.items[view->vertices.count] = (SeenVertex){mark, gate};
    view->vertices.count += mark != 0;
}

/* Most corners face the viewer, and which do is a toss-up, so this avoids branching on it. */
static void see_corner(View *view, uint32_t index, uint32_t gate) {
    const Corner *corner = &view->query->level->corners.items[index];
    if (!view->build && !door_stands(view->query->doors, corner->door)) return;
    Vec back = minus(view->from, corner->point.at);
    double graze = GRAZE * rough_length(back);
    double first = cross(corner->first, back), last = cross(corner->last, back);
    bool on_right = MAX(first, last) <= graze, on_left = MIN(first, last) >= -graze;
    if (on_right & on_left && dot(corner->first, corner->last) < 0) {
        /* It is all but straight, and the viewer is in line with it. */
        on_left = dot(corner->first, back) > 0;
        on_right = !on_left;
    }
    ARENA_RESERVE(view->arena, view->seen, (size_t)view->seen.count + 2);
    Sighting *seen = view->seen.items + view->seen.count;
    seen[0] = (Sighting){2 * index + ON_RIGHT, gate};
    seen[on_right] = (Sighting){2 * index + ON_LEFT, gate};
    view->seen.count += (uint32_t)on_right + on_left;
}

static void see_corners(View *view) {
    const CornerMark *marks = view->query->level->marks.items;
    EACH (const SeenVertex, vertex, view->vertices) {
        for (uint32_t i = vertex->mark; i; i = marks[i].next) {
            see_corner(view, marks[i].corner, vertex->gate);
        }
    }
}

static bool may_enter(View *view, const Face *face, uint32_t *gate) {
    if (!face->gate) return true;
    if (!view->build) return gate_is_open(view->query, face->gate);
    for (uint32_t part = face->gate; part; part = view->build->gates.items[part].next) {
        *gate = deem_gate_with(view->build, *gate, view->build->gates.items[part].wall);
    }
    return true;
}

/* The shortest way from one point to another that touches the segment. */
static double detour_by(Vec from, Vec to, Vec a, Vec b) {
    Vec along = unit(minus(b, a));
    double near = fabs(cross(along, minus(from, a))), far = fabs(cross(along, minus(to, a)));
    Vec crossing = near + far > 0 ? between(from, to, near / (near + far)) : from;
    Vec touch = closest_on_segment(a, b, crossing);
    return distance(from, touch) + distance(touch, to);
}

static bool is_too_far(View *view, uint32_t edge) {
    const Face *faces = view->query->level->faces.items;
    double least = detour_by(view->from, view->goal, start_of(faces, edge), end_of(faces, edge));
    view->was_cut |= least > view->limit;
    return least > view->limit;
}

static void follow(View *view, Cone cone) {
    const Face *faces = view->query->level->faces.items;
    uint32_t steps = 0, most = view->query->level->faces.count;
    for (; steps < most; steps++) {
        uint32_t entry = twin_of(faces, cone.edge);
        if (entry == NO_INDEX || !may_enter(view, &faces[entry / 4], &cone.gate)) break;
        if (view->limit != INFINITY && is_too_far(view, entry)) break;
        uint32_t right_exit = next_edge(entry), left_exit = previous_edge(entry);
        Vec apex = minus(start_of(faces, left_exit), view->from);
        double right = cross(cone.right, apex), right_graze = graze_of(cone.right, apex);
        if (right < -right_graze) {
            cone.edge = left_exit;
            continue;
        }
        double left = cross(apex, cone.left), left_graze = graze_of(cone.left, apex);
        if (left >= -left_graze) see_vertex(view, left_exit, cone.gate);
        if (left > left_graze && right > right_graze) {
            if (twin_of(faces, left_exit) != NO_INDEX) {
                PREFETCH(&faces[twin_of(faces, left_exit) / 4]);
                PREFETCH(&faces[twin_of(faces, left_exit) / 4].marks[2]);
                ARENA_PUSH(view->arena, view->cones, (Cone){apex, cone.left, left_exit, cone.gate});
            }
            cone.left = apex;
        }
        cone.edge = right > right_graze || left < -left_graze ? right_exit : left_exit;
    }
    view->query->work += steps;
}

static void spread(View *view, Cone cone) {
    follow(view, cone);
    while (view->cones.count) follow(view, view->cones.items[--view->cones.count]);
}

static void begin(View *view, Vec from) {
    view->from = from;
    view->seen.count = view->vertices.count = view->cones.count = 0;
}

void deem_view_from_point(View *view, const Footing *footing) {
    const Face *faces = view->query->level->faces.items;
    begin(view, footing->point.at);
    for (uint32_t edge = 4 * footing->face; edge < 4 * footing->face + 3; edge++) {
        see_vertex(view, edge, 0);
        spread(view, (Cone){minus(start_of(faces, edge), view->from),
                            minus(end_of(faces, edge), view->from), edge});
    }
    see_corners(view);
}

/* Looks across one of the faces round a corner, as far as it lies within `exits`. */
static void look_across(View *view, uint32_t edge, Cone exits) {
    const Face *faces = view->query->level->faces.items;
    Cone cone = {minus(end_of(faces, edge), view->from),
                 minus(start_of(faces, previous_edge(edge)), view->from), next_edge(edge)};
    bool has_right = is_between(exits.right, exits.left, cone.right);
    bool has_left = is_between(exits.right, exits.left, cone.left);
    if (!has_right && !is_between(cone.right, cone.left, exits.right)) return;
    if (!may_enter(view, &faces[edge / 4], &cone.gate)) return;
    if (has_right) see_vertex(view, next_edge(edge), cone.gate);
    if (has_left) see_vertex(view, previous_edge(edge), cone.gate);
    if (!has_right) cone.right = exits.right;
    if (!has_left) cone.left = exits.left;
    spread(view, cone);
}

void deem_view_from_node(View *view, uint32_t node) {
    const LevelGeometry *level = view->query->level;
    const Corner *corner = &level->corners.items[node / 2];
    begin(view, corner->point.at);
    uint32_t edge = corner->edge;
    for (uint32_t i = 0; i < corner->face_count; i++, edge = swing(level->faces.items, edge)) {
        look_across(view, edge, exits_of(corner, node % 2));
    }
    see_corners(view);
}
