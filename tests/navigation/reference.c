#include "navigation/reference.h"

#include <stdlib.h>

#include "base/bits.h"

enum { ARC_POINTS = 9, MOST_NODES = 1200, MOST_LINKS = 64 };

/* A chord of the circle comes this near. */
#define LEAST_CLEARANCE (RADIUS * 0.995)

typedef struct Pair {
    double x, y;
} Pair;

typedef struct Node {
    Point3 at;
    Pair outward;
    int link_count, links[MOST_LINKS];
} Node;

struct Reference {
    const Scene *scene;
    int count;
    Node nodes[MOST_NODES];
};

static double side_of(Pair a, Pair b, Pair point) {
    return (b.x - a.x) * (point.y - a.y) - (b.y - a.y) * (point.x - a.x);
}

static double gap_to_segment(Pair a, Pair b, Pair point) {
    double x = b.x - a.x, y = b.y - a.y, square = x * x + y * y;
    double share = square > 0 ? ((point.x - a.x) * x + (point.y - a.y) * y) / square : 0;
    share = MAX(0, MIN(share, 1));
    x = a.x + x * share - point.x, y = a.y + y * share - point.y;
    return sqrt(x * x + y * y);
}

/* Anticlockwise, from the one ahead and to the left. */
static void corners_of(const LevelWall *wall, Pair corners[4]) {
    double scale = wall->thickness / 2 / apart(wall->from, wall->to);
    double x = (wall->from.y - wall->to.y) * scale, y = (wall->to.x - wall->from.x) * scale;
    corners[0] = (Pair){wall->to.x + x, wall->to.y + y};
    corners[1] = (Pair){wall->from.x + x, wall->from.y + y};
    corners[2] = (Pair){wall->from.x - x, wall->from.y - y};
    corners[3] = (Pair){wall->to.x - x, wall->to.y - y};
}

double gap_to_wall(const LevelWall *wall, Point3 from, Point3 to) {
    Pair corners[4], a = {from.x, from.y}, b = {to.x, to.y};
    corners_of(wall, corners);
    double least = INFINITY;
    bool is_inside = true;
    for (int i = 0; i < 4; i++) {
        Pair c = corners[i], d = corners[(i + 1) % 4];
        if (side_of(a, b, c) * side_of(a, b, d) < 0 && side_of(c, d, a) * side_of(c, d, b) < 0) {
            return 0;
        }
        is_inside &= side_of(c, d, a) > 0;
        double ends = fmin(gap_to_segment(c, d, a), gap_to_segment(c, d, b));
        least = fmin(least, fmin(ends, gap_to_segment(a, b, c)));
    }
    return is_inside ? 0 : least;
}

static bool stands(const Scene *scene, const LevelWall *wall) {
    return wall->door == NO_INDEX || bit_get(scene->doors, wall->door);
}

static bool is_far(const LevelWall *wall, Point3 a, Point3 b) {
    float margin = 1 + wall->thickness;
    return MIN(wall->from.x, wall->to.x) > MAX(a.x, b.x) + margin ||
           MAX(wall->from.x, wall->to.x) < MIN(a.x, b.x) - margin ||
           MIN(wall->from.y, wall->to.y) > MAX(a.y, b.y) + margin ||
           MAX(wall->from.y, wall->to.y) < MIN(a.y, b.y) - margin;
}

double clearance_along(const Scene *scene, Point3 from, Point3 to) {
    double least = fminf(scene->desc.size[0] / 2 - fmaxf(fabsf(from.x), fabsf(to.x)),
                         scene->desc.size[1] / 2 - fmaxf(fabsf(from.y), fabsf(to.y)));
    EACH (const LevelWall, wall, scene->walls) {
        if (least <= 0 || !stands(scene, wall) || is_far(wall, from, to)) continue;
        least = fmin(least, gap_to_wall(wall, from, to));
    }
    return least;
}

static bool is_doubtful(double gap) {
    return fabs(gap / (2 * RADIUS) - 1) < 0.04;
}

bool leaves_doubtful_gap(const Scene *scene) {
    const LevelWall *last = &scene->walls.items[scene->walls.count - 1];
    Pair corners[4];
    corners_of(last, corners);
    for (const LevelWall *wall = scene->walls.items; wall < last; wall++) {
        double least = INFINITY;
        for (int i = 0; i < 4; i++) {
            Pair a = corners[i], b = corners[(i + 1) % 4];
            least = fmin(least, gap_to_wall(wall, AT(a.x, a.y, 0), AT(b.x, b.y, 0)));
        }
        if (is_doubtful(least)) return true;
    }
    for (int i = 0; i < 4; i++) {
        if (is_doubtful(scene->desc.size[0] / 2 - fabs(corners[i].x))) return true;
        if (is_doubtful(scene->desc.size[1] / 2 - fabs(corners[i].y))) return true;
    }
    return false;
}

static void add_nodes(Reference *reference, const LevelWall *wall) {
    Pair corners[4];
    corners_of(wall, corners);
    double heading = atan2((double)wall->to.y - wall->from.y, (double)wall->to.x - wall->from.x);
    for (int i = 0; i < 4 * ARC_POINTS; i++) {
        int corner = i / ARC_POINTS;
        double angle = heading + (corner + i % ARC_POINTS / (ARC_POINTS - 1.0)) * acos(0);
        Pair outward = {cos(angle), sin(angle)};
        Point3 at = {corners[corner].x + RADIUS * outward.x,
                     corners[corner].y + RADIUS * outward.y};
        if (clearance_along(reference->scene, at, at) < LEAST_CLEARANCE) continue;
        if (reference->count == MOST_NODES) abort();
        reference->nodes[reference->count++] = (Node){at, outward};
    }
}

/* A shortest way only touches the circles. */
static bool is_tangent(const Node *node, Point3 other) {
    double outward =
        node->outward.x * (other.x - node->at.x) + node->outward.y * (other.y - node->at.y);
    return fabs(outward) <= 0.11 * apart(node->at, other) + 0.005;
}

static bool is_free(const Reference *reference, Point3 from, Point3 to) {
    return clearance_along(reference->scene, from, to) >= LEAST_CLEARANCE;
}

Reference *reference_create(const Scene *scene) {
    Reference *reference = calloc(1, sizeof *reference);
    if (!reference) abort();
    reference->scene = scene;
    EACH (const LevelWall, wall, scene->walls) {
        if (stands(scene, wall)) add_nodes(reference, wall);
    }
    for (int i = 0; i < reference->count; i++) {
        for (int k = 0; k < i; k++) {
            Node *a = &reference->nodes[i], *b = &reference->nodes[k];
            if (!is_tangent(a, b->at) || !is_tangent(b, a->at)) continue;
            if (!is_free(reference, a->at, b->at)) continue;
            if (a->link_count == MOST_LINKS || b->link_count == MOST_LINKS) abort();
            a->links[a->link_count++] = k;
            b->links[b->link_count++] = i;
        }
    }
    return reference;
}

void reference_destroy(Reference *reference) {
    free(reference);
}

static double direct_length(const Reference *reference, const Node *node, Point3 end) {
    bool is_linked = is_tangent(node, end) && is_free(reference, node->at, end);
    return is_linked ? apart(node->at, end) : INFINITY;
}

double reference_length(const Reference *reference, Point3 from, Point3 to) {
    if (is_free(reference, from, to)) return apart(from, to);
    double costs[MOST_NODES], best = INFINITY;
    bool is_done[MOST_NODES] = {false};
    for (int i = 0; i < reference->count; i++) {
        costs[i] = direct_length(reference, &reference->nodes[i], from);
    }
    for (;;) {
        int next = -1;
        for (int i = 0; i < reference->count; i++) {
            if (!is_done[i] && costs[i] < (next < 0 ? best : costs[next])) next = i;
        }
        if (next < 0) return best;
        const Node *node = &reference->nodes[next];
        is_done[next] = true;
        best = fmin(best, costs[next] + direct_length(reference, node, to));
        for (const int *link = node->links; link < node->links + node->link_count; link++) {
            costs[*link] =
                fmin(costs[*link], costs[next] + apart(node->at, reference->nodes[*link].at));
        }
    }
}
