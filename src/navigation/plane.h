/* Geometry as seen from above. It is in doubles, so that rounding is far below a float's. */
#ifndef DEEM_NAVIGATION_PLANE_H
#define DEEM_NAVIGATION_PLANE_H

#include <math.h>

#include "base/common.h"

typedef struct Vec {
    double x, y;
} Vec;

/* A point in space. */
typedef struct Raised {
    Vec at;
    double height;
} Raised;

typedef struct Box {
    Vec low, high;
} Box;

#define EMPTY_BOX ((Box){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}})

static inline double clamped(double value, double low, double high) {
    return value > low ? MIN(value, high) : low;
}

static inline Vec minus(Vec a, Vec b) {
    return (Vec){a.x - b.x, a.y - b.y};
}

static inline Vec times(Vec a, double factor) {
    return (Vec){a.x * factor, a.y * factor};
}

static inline Vec moved(Vec from, Vec direction, double amount) {
    return (Vec){from.x + direction.x * amount, from.y + direction.y * amount};
}

static inline Vec between(Vec a, Vec b, double share) {
    return moved(a, minus(b, a), share);
}

static inline Vec left_of(Vec a) {
    return (Vec){-a.y, a.x};
}

static inline double dot(Vec a, Vec b) {
    return a.x * b.x + a.y * b.y;
}

/* Positive if `b` points to the left of `a`. */
static inline double cross(Vec a, Vec b) {
    return a.x * b.y - a.y * b.x;
}

/* Twice the triangle's area; positive if it runs anticlockwise. */
static inline double turn(Vec a, Vec b, Vec c) {
    return cross(minus(b, a), minus(c, a));
}

static inline double length_of(Vec a) {
    return sqrt(dot(a, a));
}

/* Good enough to scale a tolerance. */
static inline double rough_length(Vec a) {
    return fabs(a.x) + fabs(a.y);
}

static inline double distance(Vec a, Vec b) {
    return length_of(minus(a, b));
}

static inline Vec unit(Vec a) {
    double length = length_of(a);
    return length > 0 ? times(a, 1 / length) : a;
}

static inline bool same_point(Vec a, Vec b) {
    return a.x == b.x && a.y == b.y;
}

static inline Vec closest_on_segment(Vec a, Vec b, Vec point) {
    Vec along = minus(b, a);
    double square = dot(along, along);
    return square > 0 ? moved(a, along, clamped(dot(minus(point, a), along) / square, 0, 1)) : a;
}

/* The corners run anticlockwise. */
static inline Vec closest_in_triangle(const Vec *corners, Vec point) {
    Vec best = point;
    double least = INFINITY;
    for (int i = 0; i < 3; i++) {
        Vec a = corners[i], b = corners[(i + 1) % 3];
        if (turn(a, b, point) >= 0) continue;
        Vec near = closest_on_segment(a, b, point), gap = minus(near, point);
        if (dot(gap, gap) < least) least = dot(gap, gap), best = near;
    }
    return best;
}

static inline double raised_distance(Raised a, Raised b) {
    Vec gap = minus(a.at, b.at);
    return sqrt(dot(gap, gap) + (a.height - b.height) * (a.height - b.height));
}

static inline Raised raised_between(Raised a, Raised b, double share) {
    return (Raised){between(a.at, b.at, share), a.height + (b.height - a.height) * share};
}

/* The height of a triangle's plane, which must not be upright. */
static inline double plane_height(const Raised *corners, Vec at) {
    Vec a = corners[0].at, b = corners[1].at, c = corners[2].at;
    return corners[0].height + (turn(a, at, c) * (corners[1].height - corners[0].height) +
                                turn(a, b, at) * (corners[2].height - corners[0].height)) /
                                   turn(a, b, c);
}

static inline Box box_with(Box box, Vec point) {
    return (Box){{MIN(box.low.x, point.x), MIN(box.low.y, point.y)},
                 {MAX(box.high.x, point.x), MAX(box.high.y, point.y)}};
}

static inline Box box_grown(Box box, double margin) {
    return (Box){{box.low.x - margin, box.low.y - margin},
                 {box.high.x + margin, box.high.y + margin}};
}

static inline Box box_around(Vec point, double margin) {
    return box_grown((Box){point, point}, margin);
}

/* A stretch of a line's parameter. It is empty if `from` exceeds `to`. */
typedef struct Stretch {
    double from, to;
} Stretch;

/* The part of `stretch` where `start + t * rate` lies between `low` and `high`. */
static inline Stretch stretch_within(Stretch stretch, double start, double rate, double low,
                                     double high) {
    if (rate == 0) return start < low || start > high ? (Stretch){1, 0} : stretch;
    double inverse = 1 / rate, a = (low - start) * inverse, b = (high - start) * inverse;
    double enter = MIN(a, b), leave = MAX(a, b);
    return (Stretch){MAX(stretch.from, enter), MIN(stretch.to, leave)};
}

#endif
