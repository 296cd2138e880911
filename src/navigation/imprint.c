#include "navigation/imprint.h"

#include "base/hash.h"

enum { MOST_STEPS = 100000000 };

/* What lies across an edge, to be carried over when its face is remade. */
typedef struct Beyond {
    uint32_t twin;
    bool is_fixed;
} Beyond;

void deem_imprint_count_step(Imprinter *imprinter) {
    if (++imprinter->steps < MOST_STEPS) return;
    deem_build_refuse(imprinter->build, LEVEL_PART_WALLS, "the walls are too many and too tangled",
                      "remove those that repeat, shorten the longest, or split the level");
}

static Beyond beyond(const Face *faces, uint32_t edge) {
    return (Beyond){twin_of(faces, edge), faces[edge / 4].fixed >> edge % 4 & 1};
}

static void attach_half(Face *faces, uint32_t edge, Beyond other) {
    Face *face = &faces[edge / 4];
    face->twins[edge % 4] = other.twin;
    face->fixed = (face->fixed & ~(1u << edge % 4)) | (uint32_t)other.is_fixed << edge % 4;
}

static void attach(Face *faces, uint32_t edge, Beyond other) {
    attach_half(faces, edge, other);
    if (other.twin != NO_INDEX) attach_half(faces, other.twin, (Beyond){edge, other.is_fixed});
}

static void fix(Face *faces, uint32_t edge) {
    attach(faces, edge, (Beyond){twin_of(faces, edge), true});
}

static bool is_inner(const Face *faces, uint32_t edge) {
    uint32_t twin = twin_of(faces, edge);
    return twin != NO_INDEX && faces[twin / 4].patch == faces[edge / 4].patch;
}

static void reshape(Face *face, Vec a, Vec b, Vec c) {
    face->at[0] = a, face->at[1] = b, face->at[2] = c;
}

static void unsettle(Imprinter *imprinter, uint32_t face) {
    ARENA_PUSH(&imprinter->build->scratch, imprinter->unsettled, face);
}

/* Every face that these make has the new vertex last, so its first edge lies opposite. */
static void split_face(Imprinter *imprinter, uint32_t index, Vec point) {
    Build *build = imprinter->build;
    Face old = build->faces.items[index];
    uint32_t parts[3] = {index};
    for (int i = 1; i < 3; i++) {
        parts[i] = deem_add_face(build, old.at[i], old.at[(i + 1) % 3], point, old.patch);
    }
    Face *faces = build->faces.items;
    faces[index].at[2] = point;
    for (uint32_t i = 0; i < 3; i++) {
        attach(faces, 4 * parts[i], beyond(&old, i));
        attach(faces, 4 * parts[i] + 1, (Beyond){4 * parts[(i + 1) % 3] + 2});
        unsettle(imprinter, parts[i]);
    }
}

/* The old face keeps the edge's first half. Gives the new one. */
static uint32_t split_one_side(Imprinter *imprinter, uint32_t edge, Vec point) {
    Build *build = imprinter->build;
    uint32_t index = edge / 4, own = edge % 4;
    Face old = build->faces.items[index];
    Vec apex = old.at[previous_edge(own)];
    uint32_t added = deem_add_face(build, old.at[next_edge(own)], apex, point, old.patch);
    Face *faces = build->faces.items;
    reshape(&faces[index], apex, old.at[own], point);
    attach(faces, 4 * index, beyond(&old, previous_edge(own)));
    attach(faces, 4 * added, beyond(&old, next_edge(own)));
    attach(faces, 4 * index + 2, (Beyond){4 * added + 1});
    unsettle(imprinter, index);
    unsettle(imprinter, added);
    return added;
}

static void split_edge(Imprinter *imprinter, uint32_t edge, Vec point) {
    Beyond other = beyond(imprinter->build->faces.items, edge);
    Beyond first = other, second = other;
    uint32_t added = split_one_side(imprinter, edge, point);
    if (other.twin != NO_INDEX) {
        first.twin = 4 * split_one_side(imprinter, other.twin, point) + 2;
        second.twin = other.twin / 4 * 4 + 1;
    }
    attach(imprinter->build->faces.items, edge / 4 * 4 + 1, first);
    attach(imprinter->build->faces.items, 4 * added + 2, second);
}

static Vec apex_of(const Face *faces, uint32_t edge) {
    return start_of(faces, previous_edge(edge));
}

static bool can_flip(const Build *build, uint32_t edge) {
    const Face *faces = build->faces.items;
    if (!is_inner(faces, edge) || beyond(faces, edge).is_fixed) return false;
    Vec near = apex_of(faces, edge), far = apex_of(faces, twin_of(faces, edge));
    double least = build->level->snap * rough_length(minus(far, near));
    return turn(start_of(faces, edge), far, near) > least &&
           turn(far, end_of(faces, edge), near) > least;
}

/* Both faces then have the edge's old apex last. */
static void flip(Face *faces, uint32_t edge) {
    uint32_t twin = twin_of(faces, edge), first = edge / 4, second = twin / 4;
    Vec a = start_of(faces, edge), b = end_of(faces, edge);
    Vec near = apex_of(faces, edge), far = apex_of(faces, twin);
    Beyond rim[4] = {beyond(faces, next_edge(twin)), beyond(faces, previous_edge(edge)),
                     beyond(faces, previous_edge(twin)), beyond(faces, next_edge(edge))};
    reshape(&faces[first], a, far, near);
    reshape(&faces[second], far, b, near);
    attach(faces, 4 * first, rim[0]);
    attach(faces, 4 * first + 2, rim[1]);
    attach(faces, 4 * second, rim[2]);
    attach(faces, 4 * second + 1, rim[3]);
    attach(faces, 4 * first + 1, (Beyond){4 * second + 2});
}

static bool circle_holds(const Face *face, Vec point) {
    Vec a = minus(face->at[0], point), b = minus(face->at[1], point), c = minus(face->at[2], point);
    return dot(a, a) * cross(b, c) + dot(b, b) * cross(c, a) + dot(c, c) * cross(a, b) > 0;
}

/* Each flip adds an edge to the new vertex, so this ends however the test was rounded. */
static void settle(Imprinter *imprinter) {
    Face *faces = imprinter->build->faces.items;
    while (imprinter->unsettled.count) {
        uint32_t face = imprinter->unsettled.items[--imprinter->unsettled.count];
        uint32_t twin = faces[face].twins[0];
        deem_imprint_count_step(imprinter);
        if (!can_flip(imprinter->build, 4 * face)) continue;
        if (!circle_holds(&faces[face], apex_of(faces, twin))) continue;
        flip(faces, 4 * face);
        unsettle(imprinter, face);
        unsettle(imprinter, twin / 4);
    }
}

/* Trying the edges in a shuffled order keeps the walk from going round in circles. */
static uint32_t walk_to(Imprinter *imprinter, Vec point) {
    const Face *faces = imprinter->build->faces.items;
    double margin = 1e-3 * imprinter->build->level->snap;
    for (bool has_moved = true; has_moved;) {
        deem_imprint_count_step(imprinter);
        uint32_t edge = 4 * imprinter->face + (uint32_t)(scramble(imprinter->steps) % 3);
        has_moved = false;
        for (int i = 0; i < 3 && !has_moved; i++, edge = next_edge(edge)) {
            Vec a = start_of(faces, edge), along = minus(end_of(faces, edge), a);
            if (cross(along, minus(point, a)) >= -margin * rough_length(along)) continue;
            has_moved = is_inner(faces, edge);
            if (has_moved) imprinter->face = twin_of(faces, edge) / 4;
        }
    }
    return imprinter->face;
}

uint32_t deem_imprint_point(Imprinter *imprinter, Vec point) {
    uint32_t index = walk_to(imprinter, point), nearest = 0;
    Face face = imprinter->build->faces.items[index];
    double snap = imprinter->build->level->snap, least = INFINITY;
    point = closest_in_triangle(face.at, point);
    Vec on_edge = point;
    for (uint32_t i = 0; i < 3; i++) {
        if (distance(face.at[i], point) <= 2 * snap) return 4 * index + i;
        Vec near = closest_on_segment(face.at[i], face.at[next_edge(i)], point);
        double gap = distance(near, point);
        if (gap < least) least = gap, nearest = i, on_edge = near;
    }
    if (least <= snap) {
        split_edge(imprinter, 4 * index + nearest, on_edge);
    } else {
        split_face(imprinter, index, point);
    }
    settle(imprinter);
    return 4 * index + 2;
}

/* The most clockwise of the patch's edges that start where this one does. */
static uint32_t first_around(const Face *faces, uint32_t start) {
    uint32_t edge = start;
    while (is_inner(faces, edge)) {
        edge = next_edge(twin_of(faces, edge));
        if (edge == start) break;
    }
    return edge;
}

/* Flips the edge opposite a vertex out of the way, or else splits it where the line crosses. */
static uint32_t cross_edge(Imprinter *imprinter, uint32_t edge, Vec from, Vec direction) {
    Face *faces = imprinter->build->faces.items;
    if (can_flip(imprinter->build, edge)) {
        flip(faces, edge);
    } else {
        Vec a = start_of(faces, edge), b = end_of(faces, edge);
        double right = cross(direction, minus(a, from)), left = cross(direction, minus(b, from));
        split_edge(imprinter, edge, between(a, b, right / (right - left)));
        fix(imprinter->build->faces.items, edge / 4 * 4 + 2);
        settle(imprinter);
    }
    return edge / 4 * 4 + 2;
}

/* One step from the start of an edge. Gives an edge from where it got to, or NO_INDEX. */
static uint32_t step_toward(Imprinter *imprinter, uint32_t start, Vec to) {
    Face *faces = imprinter->build->faces.items;
    Vec from = start_of(faces, start), direction = unit(minus(to, from));
    double snap = 2 * imprinter->build->level->snap, left = distance(from, to);
    if (left <= snap) return NO_INDEX;
    uint32_t first = first_around(faces, start), edge = first, crossed = NO_INDEX;
    do {
        deem_imprint_count_step(imprinter);
        double aside[2];
        for (int i = 0; i < 2; i++) {
            uint32_t other = i ? previous_edge(edge) : next_edge(edge);
            Vec offset = minus(start_of(faces, other), from);
            double ahead = dot(direction, offset);
            aside[i] = cross(direction, offset);
            if (fabs(aside[i]) > snap || ahead <= 0) continue;
            if (distance(start_of(faces, other), to) >= left) continue;
            fix(faces, i ? other : edge);
            return other;
        }
        if (aside[0] < 0 && aside[1] > 0) crossed = next_edge(edge);
        edge = is_inner(faces, previous_edge(edge)) ? swing(faces, edge) : first;
    } while (edge != first);
    if (crossed == NO_INDEX || !is_inner(faces, crossed)) return NO_INDEX;
    if (turn(start_of(faces, crossed), end_of(faces, crossed), to) >= 0) return NO_INDEX;
    return cross_edge(imprinter, crossed, from, direction);
}

void deem_imprint_segment(Imprinter *imprinter, Vec from, Vec to) {
    uint32_t edge = deem_imprint_point(imprinter, to);
    to = start_of(imprinter->build->faces.items, edge);
    edge = deem_imprint_point(imprinter, from);
    while (edge != NO_INDEX) {
        imprinter->face = edge / 4;
        edge = step_toward(imprinter, edge, to);
    }
}
