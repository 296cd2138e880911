#include "navigation/open_ground.h"

#include "base/hash.h"

static Polygon clip_to_side(const Polygon *polygon, Vec normal, double least) {
    Polygon kept = {.count = 0};
    for (int i = 0; i < polygon->count && kept.count + 2 <= (int)COUNT_OF(kept.corners); i++) {
        Raised a = polygon->corners[i], b = polygon->corners[(i + 1) % polygon->count];
        double here = dot(a.at, normal) - least, there = dot(b.at, normal) - least;
        if (here >= 0) kept.corners[kept.count++] = a;
        if (here * there < 0)
            kept.corners[kept.count++] = raised_between(a, b, here / (here - there));
    }
    return kept;
}

Polygon deem_clip_triangle(const Triangle *triangle, Box box) {
    const Raised *at = triangle->corners;
    Polygon polygon = {{at[0], at[1], at[2]}, 3};
    Box own = box_with(box_with(box_around(at[0].at, 0), at[1].at), at[2].at);
    if (own.low.x > box.high.x || own.high.x < box.low.x || own.low.y > box.high.y ||
        own.high.y < box.low.y) {
        polygon.count = 0;
        return polygon;
    }
    if (own.low.x < box.low.x) polygon = clip_to_side(&polygon, (Vec){1, 0}, box.low.x);
    if (own.low.y < box.low.y) polygon = clip_to_side(&polygon, (Vec){0, 1}, box.low.y);
    if (own.high.x > box.high.x) polygon = clip_to_side(&polygon, (Vec){-1, 0}, -box.high.x);
    if (own.high.y > box.high.y) polygon = clip_to_side(&polygon, (Vec){0, -1}, -box.high.y);
    return polygon;
}

double deem_polygon_area(const Polygon *polygon) {
    double twice = 0;
    for (int i = 2; i < polygon->count; i++) {
        twice += turn(polygon->corners[0].at, polygon->corners[i - 1].at, polygon->corners[i].at);
    }
    return twice / 2;
}

double deem_slope_of(const Triangle *triangle) {
    const Raised *at = triangle->corners;
    Vec b = minus(at[1].at, at[0].at), c = minus(at[2].at, at[0].at);
    Vec lean = minus(times(b, at[2].height - at[0].height), times(c, at[1].height - at[0].height));
    return cross(b, c) == 0 ? INFINITY : length_of(lean) / fabs(cross(b, c));
}

static double area_of_box(Box box) {
    return (box.high.x - box.low.x) * (box.high.y - box.low.y);
}

bool deem_is_bare(const Plot *plot, const Triangle *plane) {
    const LevelGeometry *level = plot->level;
    double covered[2] = {0, 0}, margin = plot->voxel / 8;
    for (uint32_t i = 0; i < plot->count; i++) {
        Polygon part = deem_clip_triangle(&level->triangles.items[plot->triangles[i]], plot->box);
        bool is_on_plane = true;
        for (const Raised *at = part.corners; at < part.corners + part.count; at++) {
            double above = at->height - plane_height(plane->corners, at->at);
            if (above > margin || above < -level->agent_height) return false;
            is_on_plane &= above >= -margin;
        }
        double area = deem_polygon_area(&part);
        if (is_on_plane) covered[area > 0] += fabs(area);
    }
    double whole = area_of_box(plot->box);
    return MIN(fabs(covered[0] - whole), fabs(covered[1] - whole)) < plot->voxel * plot->voxel;
}

static uint64_t hash_of(uint64_t hash, Raised point) {
    uint64_t bits[3];
    memcpy(bits, &(Raised){{point.at.x + 0.0, point.at.y + 0.0}, point.height + 0.0}, sizeof bits);
    return hash_add(hash_add(hash_add(hash, bits[0]), bits[1]), bits[2]);
}

/* A digest of an edge that runs through the box, which that of its reverse cancels. */
static uint64_t seam_of(Raised from, Raised to, Box box) {
    if (from.at.x > to.at.x || (from.at.x == to.at.x && from.at.y > to.at.y))
        return 0 - seam_of(to, from, box);
    Vec along = minus(to.at, from.at);
    Stretch part = stretch_within((Stretch){0, 1}, from.at.x, along.x, box.low.x, box.high.x);
    part = stretch_within(part, from.at.y, along.y, box.low.y, box.high.y);
    return part.from < part.to ? hash_of(hash_of(0, from), to) : 0;
}

/* If each edge has a neighbour on its other side, every point is covered equally often. What stands
 * on the plot's very edge does not count, as agents keep away from there. */
bool deem_is_terrain(const Plot *plot) {
    Box inner = box_grown(plot->box, -plot->voxel / 8);
    uint64_t seams = 0;
    double area = 0, whole = area_of_box(inner);
    for (uint32_t i = 0; i < plot->count; i++) {
        const Triangle *triangle = &plot->level->triangles.items[plot->triangles[i]];
        const Raised *at = triangle->corners;
        Polygon part = deem_clip_triangle(triangle, inner);
        if (deem_slope_of(triangle) > plot->level->steepest) {
            if (part.count >= 3) return false;
            continue;
        }
        area += fabs(deem_polygon_area(&part));
        uint64_t own = seam_of(at[0], at[1], inner) + seam_of(at[1], at[2], inner) +
                       seam_of(at[2], at[0], inner);
        seams += turn(at[0].at, at[1].at, at[2].at) > 0 ? own : 0 - own;
    }
    return !seams && fabs(area - whole) < whole / 2;
}
