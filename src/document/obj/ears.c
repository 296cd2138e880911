#include "document/obj/ears.h"

#include <math.h>

enum { MOST_WORK = 100000000 };

/* Drops the axis that the face looks along most, so that it runs anticlockwise in the other two. */
static void flatten(EarCutter *cutter) {
    RingCorner *ring = cutter->ring.items;
    uint32_t count = cutter->ring.count;
    double normal[3] = {0, 0, 0};
    for (uint32_t i = 0; i < count; i++) {
        ring[i].previous = (i + count - 1) % count;
        ring[i].next = (i + 1) % count;
        const float *a = cutter->vertices + 3 * ring[i].vertex;
        const float *b = cutter->vertices + 3 * ring[ring[i].next].vertex;
        for (int k = 0; k < 3; k++) {
            int u = (k + 1) % 3, v = (k + 2) % 3;
            normal[k] += ((double)a[u] - b[u]) * ((double)a[v] + b[v]);
        }
    }
    int axis = fabs(normal[1]) > fabs(normal[0]);
    if (fabs(normal[2]) > fabs(normal[axis])) axis = 2;
    EACH (RingCorner, corner, cutter->ring) {
        const float *at = cutter->vertices + 3 * corner->vertex;
        corner->x = at[(axis + 1) % 3];
        corner->y = normal[axis] < 0 ? -at[(axis + 2) % 3] : at[(axis + 2) % 3];
    }
}

static double turn(const RingCorner *a, const RingCorner *b, const RingCorner *c) {
    return (b->x - a->x) * (c->y - a->y) - (b->y - a->y) * (c->x - a->x);
}

static double turn_at(const RingCorner *ring, const RingCorner *corner) {
    return turn(&ring[corner->previous], corner, &ring[corner->next]);
}

static bool coincide(const RingCorner *a, const RingCorner *b) {
    return a->x == b->x && a->y == b->y;
}

/* A face with a hole visits the ends of the cut to it twice, so those do not count as inside. */
static bool is_ear(EarCutter *cutter, const RingCorner *tip) {
    const RingCorner *ring = cutter->ring.items, *a = &ring[tip->previous], *b = &ring[tip->next];
    double area = turn(a, tip, b);
    cutter->work++;
    if (area <= 0) return area == 0;
    for (const RingCorner *other = &ring[b->next]; other != a; other = &ring[other->next]) {
        cutter->work++;
        if (turn(b, a, other) < 0 || turn(a, tip, other) < 0 || turn(tip, b, other) < 0) continue;
        if (!coincide(other, a) && !coincide(other, tip) && !coincide(other, b)) return false;
    }
    return true;
}

/* Gives the next corner. */
static RingCorner *cut_off(EarCutter *cutter, const RingCorner *tip) {
    RingCorner *a = &cutter->ring.items[tip->previous], *b = &cutter->ring.items[tip->next];
    ARENA_PUSH(cutter->arena, cutter->indices, a->vertex);
    ARENA_PUSH(cutter->arena, cutter->indices, tip->vertex);
    ARENA_PUSH(cutter->arena, cutter->indices, b->vertex);
    a->next = tip->next;
    b->previous = tip->previous;
    return b;
}

bool deem_cut_ears(EarCutter *cutter) {
    flatten(cutter);
    RingCorner *ring = cutter->ring.items, *tip = &ring[1];
    bool is_convex = true;
    EACH (const RingCorner, corner, cutter->ring) is_convex &= turn_at(ring, corner) >= 0;
    for (uint32_t left = cutter->ring.count; left > 2; left--) {
        /* A face that crosses itself may have no ear, and then loses any corner. */
        for (uint32_t i = 0; !is_convex && left > 3 && i < left && !is_ear(cutter, tip); i++) {
            if (cutter->work > MOST_WORK) return false;
            tip = &ring[tip->next];
        }
        if (cutter->work > MOST_WORK) return false;
        tip = cut_off(cutter, tip);
    }
    return true;
}
