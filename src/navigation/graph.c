/* The visibility graph: the corners that ways bend round, and the straight links between them. */
#include "navigation/build.h"
#include "navigation/view.h"

/* An open field of pillars has a link for every pair of them, so it goes without a graph. Past this
 * much work for each node, one no longer makes searches much faster. A small one does no harm. */
enum { WORK_A_NODE = 64, LITTLE_WORK = 3000000, MOST_WORK = 40000000 };
enum { MOST_LINKS = 2000000, MOST_GATES = 1000000, SAMPLES = 256 };

typedef struct Finder {
    Build *build;
    ARRAY(Corner) corners;
    ARRAY(CornerMark) marks;
} Finder;

static void add_corner(Finder *finder, Corner corner) {
    Build *build = finder->build;
    Face *faces = build->faces.items;
    uint32_t edge = corner.edge;
    corner.point.height = deem_ground_height(build->level, faces[edge / 4].patch, corner.point.at);
    for (uint32_t i = 0; i < corner.face_count; i++, edge = swing(faces, edge)) {
        uint32_t *first = &faces[edge / 4].marks[edge % 4];
        ARENA_PUSH(&build->scratch, finder->marks, (CornerMark){finder->corners.count, *first});
        *first = finder->marks.count - 1;
    }
    ARENA_PUSH(&build->scratch, finder->corners, corner);
}

/* Swings from an edge with a door, or nothing, on its right, until that comes again. */
static void try_corner(Finder *finder, uint32_t start, uint32_t door) {
    const Face *faces = finder->build->faces.items;
    Vec at = start_of(faces, start);
    Corner corner = {{at}, unit(minus(end_of(faces, start), at)), .edge = start, .door = door};
    bool juts = false;
    uint32_t edge = start;
    do {
        corner.last = unit(minus(start_of(faces, previous_edge(edge)), at));
        juts |= cross(corner.first, corner.last) < -1e-9;
        corner.face_count++;
        edge = swing(faces, edge);
    } while (edge != NO_INDEX && !gate_has(finder->build->gates.items, faces[edge / 4].gate, door));
    /* Where a door meets a wall, the wall's own corner serves. */
    if (juts && (edge == NO_INDEX) == (door == NO_INDEX)) add_corner(finder, corner);
}

void deem_find_corners(Build *build) {
    Finder finder = {build};
    const Face *faces = build->faces.items;
    const Gate *gates = build->gates.items;
    ARENA_PUSH(&build->scratch, finder.marks, (CornerMark){0});
    for (uint32_t i = 0; i < 3 * build->faces.count; i++) {
        uint32_t edge = i / 3 * 4 + i % 3, twin = twin_of(faces, edge);
        if (twin == NO_INDEX) {
            try_corner(&finder, edge, NO_INDEX);
            continue;
        }
        for (uint32_t gate = faces[twin / 4].gate; gate; gate = gates[gate].next) {
            uint32_t door = gates[gate].door;
            if (!gate_has(gates, faces[edge / 4].gate, door)) try_corner(&finder, edge, door);
        }
    }
    ARENA_KEEP(build->arena, build->level->corners, finder.corners);
    ARENA_KEEP(build->arena, build->level->marks, finder.marks);
}

typedef struct Pair {
    uint32_t from, to, gate;
} Pair;

typedef ARRAY(Pair) Pairs;

static uint64_t work_allowed(uint32_t node_count) {
    return MIN(MAX((uint64_t)node_count * WORK_A_NODE, LITTLE_WORK), MOST_WORK);
}

static bool seems_affordable(View *view, uint32_t node_count) {
    if (node_count <= SAMPLES) return true;
    uint64_t stride = node_count / SAMPLES, seen = 0;
    for (uint32_t i = 0; i < SAMPLES; i++) {
        deem_view_from_node(view, (uint32_t)(i * stride));
        seen += view->seen.count;
    }
    return view->query->work * stride <= work_allowed(node_count) &&
           seen * stride / 2 <= MOST_LINKS;
}

/* Each pair is taken from its lower corner only, so that every link has its reverse. */
static bool find_pairs(View *view, uint32_t node_count, Pairs *pairs) {
    uint32_t *last_pair = ARENA_NEW(view->arena, uint32_t, node_count);
    for (uint32_t node = 0; node < node_count; node++) {
        uint32_t first = pairs->count;
        deem_view_from_node(view, node);
        EACH (const Sighting, seen, view->seen) {
            if (seen->node / 2 <= node / 2) continue;
            uint32_t known = last_pair[seen->node];
            if (known > first && pairs->items) {
                Pair *pair = &pairs->items[known - 1];
                if (!seen->gate) pair->gate = 0;
                if (!pair->gate || pair->gate == seen->gate) continue;
            }
            ARENA_PUSH(view->arena, *pairs, (Pair){node, seen->node, seen->gate});
            last_pair[seen->node] = pairs->count;
        }
        if (view->query->work > 2 * work_allowed(node_count) || pairs->count > 2 * MOST_LINKS ||
            view->build->gates.count > MOST_GATES) {
            return false;
        }
    }
    return true;
}

void deem_link_corners(Build *build) {
    LevelGeometry *level = build->level;
    uint32_t node_count = 2 * level->corners.count, face_gates = build->gates.count;
    View view = {&build->scratch, &(LevelQuery){level}, build, INFINITY};
    Pairs pairs = {0};
    if (!seems_affordable(&view, node_count) || !find_pairs(&view, node_count, &pairs)) {
        build->gates.count = face_gates;
        return;
    }
    uint32_t *firsts = ARENA_NEW(build->arena, uint32_t, node_count + 1);
    Link *links = ARENA_RAW(build->arena, Link, 2 * (size_t)pairs.count);
    EACH (const Pair, pair, pairs) firsts[pair->from]++, firsts[pair->to ^ 1]++;
    for (uint32_t node = 0; node < node_count; node++) firsts[node + 1] += firsts[node];
    EACH (const Pair, pair, pairs) {
        const Corner *corners = level->corners.items;
        float length =
            (float)raised_distance(corners[pair->from / 2].point, corners[pair->to / 2].point);
        links[--firsts[pair->from]] = (Link){pair->to, pair->gate, length};
        links[--firsts[pair->to ^ 1]] = (Link){pair->from ^ 1, pair->gate, length};
    }
    level->first_links = firsts;
    level->links = links;
}
