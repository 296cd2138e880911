/* A* over the visibility graph. Without a stored graph, it looks round from each node it takes. */
#include "navigation/scratch.h"
#include "navigation/way.h"

/* Ways may be this much longer than the shortest, which saves looking at most of its rivals. */
#define GREED 1.025f

enum { LANES = 4 };

typedef struct Search {
    LevelQuery *query;
    const LevelGeometry *level;
    LevelScratch *scratch;
    const Footing *start, *goal;
    uint32_t goal_node;
    double limit; /* longer ways are not looked for */

    /* A corner whose distance to a landmark is below the first, or above the second, is at least
     * that much from the goal. */
    Landmarks least, most;
} Search;

static float estimate(const Search *search, uint32_t corner) {
    const LevelGeometry *level = search->level;
    float straight =
        (float)raised_distance(level->corners.items[corner].point, search->goal->point);
    if (!level->landmarks) return straight;
    const float *own = level->landmarks[corner].distances;
    float bounds[LANDMARK_COUNT];
    for (int i = 0; i < LANDMARK_COUNT; i++) {
        float nearer = search->least.distances[i] - own[i];
        float farther = own[i] - search->most.distances[i];
        bounds[i] = MAX(nearer, farther);
    }
    for (int i = 0; i < LANDMARK_COUNT / 2; i++) {
        bounds[i] = MAX(bounds[i], bounds[i + LANDMARK_COUNT / 2]);
    }
    for (int i = 0; i < LANES; i++) bounds[i] = MAX(bounds[i], bounds[i + LANES]);
    for (int i = 0; i < LANES; i++) straight = MAX(straight, bounds[i]);
    return straight;
}

static void reach(Search *search, uint32_t node, uint32_t parent, float cost) {
    Visit *visit = visit_of(search->scratch, node);
    if (cost >= visit->cost || visit->is_done) return;
    if (visit->estimate < 0) visit->estimate = estimate(search, node / 2);
    if (cost + visit->estimate > search->limit) {
        search->scratch->view.was_cut = true;
        return;
    }
    visit->cost = cost;
    visit->parent = parent;
    /* What ranks after a way that is already found would never be taken. */
    float rank = cost + GREED * visit->estimate;
    if (rank <= search->scratch->visits.items[search->goal_node].cost) {
        add_open(search->scratch, node, rank);
    }
}

/* A search mostly waits for memory. */
static ALWAYS_INLINE void prefetch_node(const Search *search, uint32_t node) {
    PREFETCH(&search->scratch->visits.items[node]);
    PREFETCH(&search->level->corners.items[node / 2]);
    if (!search->level->links) return;
    PREFETCH(search->level->landmarks[node / 2].distances);
    PREFETCH(search->level->landmarks[node / 2].distances + LANDMARK_COUNT - 1);
    PREFETCH(search->level->links + search->level->first_links[node]);
}

static float length_to(const Search *search, Raised from, uint32_t node) {
    return (float)raised_distance(from, search->level->corners.items[node / 2].point);
}

static void reach_seen(Search *search, Raised from, uint32_t parent, float cost) {
    EACH (const Sighting, seen, search->scratch->view.seen) prefetch_node(search, seen->node);
    EACH (const Sighting, seen, search->scratch->view.seen) {
        reach(search, seen->node, parent, cost + length_to(search, from, seen->node));
    }
}

static View *aim_view(Search *search, const Footing *goal, double cost) {
    View *view = &search->scratch->view;
    view->query = search->query;
    view->goal = goal->point.at;
    view->limit = search->limit - cost;
    return view;
}

static void link_goal(Search *search) {
    View *view = aim_view(search, search->start, 0);
    deem_view_from_point(view, search->goal);
    EACH (const Sighting, seen, view->seen) prefetch_node(search, seen->node ^ 1);
    Landmarks least, most;
    for (int i = 0; i < LANDMARK_COUNT; i++) {
        least.distances[i] = INFINITY, most.distances[i] = -INFINITY;
    }
    EACH (const Sighting, seen, view->seen) {
        float length = length_to(search, search->goal->point, seen->node);
        visit_of(search->scratch, seen->node ^ 1)->to_goal = length;
        if (!search->level->landmarks) continue;
        const float *own = search->level->landmarks[seen->node / 2].distances;
        for (int i = 0; i < LANDMARK_COUNT; i++) {
            least.distances[i] = MIN(least.distances[i], own[i] + length);
            most.distances[i] = MAX(most.distances[i], own[i] - length);
        }
    }
    search->least = least, search->most = most;
    visit_of(search->scratch, search->goal_node)->estimate = 0;
}

static void expand(Search *search, uint32_t node, const Visit *visit) {
    const LevelGeometry *level = search->level;
    LevelQuery *query = search->query;
    reach(search, search->goal_node, node, visit->cost + visit->to_goal);
    if (!level->links) {
        deem_view_from_node(aim_view(search, search->goal, visit->cost), node);
        reach_seen(search, level->corners.items[node / 2].point, node, visit->cost);
        return;
    }
    const Link *link = level->links + level->first_links[node];
    const Link *end = level->links + level->first_links[node + 1];
    query->work += (uint64_t)(end - link);
    for (const Link *ahead = link; ahead < end; ahead++) prefetch_node(search, ahead->node);
    for (; link < end; link++) {
        if (!gate_is_open(query, link->gate)) continue;
        if (!door_stands(query->doors, level->corners.items[link->node / 2].door)) continue;
        reach(search, link->node, node, visit->cost + link->length);
    }
}

static bool search_within_limit(Search *search) {
    LevelScratch *scratch = search->scratch;
    begin_search(scratch, search->goal_node + 1);
    scratch->view.was_cut = false;
    link_goal(search);
    deem_view_from_point(aim_view(search, search->goal, 0), search->start);
    reach_seen(search, search->start->point, NO_INDEX, 0);
    while (scratch->open.count) {
        uint32_t node = heap_take(&scratch->open).item;
        if (node == search->goal_node) return true;
        Visit *visit = visit_of(scratch, node);
        if (visit->is_done) continue;
        visit->is_done = true;
        search->query->work++;
        expand(search, node, visit);
    }
    return false;
}

bool deem_search_bends(LevelQuery *query, const Footing *start, const Footing *goal) {
    const LevelGeometry *level = query->level;
    LevelScratch *scratch = query->scratch;
    Search search = {query, level, scratch, start, goal, 2 * level->corners.count, INFINITY};
    /* In the open a view takes in most of the level, unless it keeps near the straight line. */
    double straight = raised_distance(start->point, goal->point);
    for (double slack = 0.002 * straight + level->radius;; slack *= 4) {
        if (!level->links) search.limit = straight + slack;
        if (search_within_limit(&search)) break;
        if (!scratch->view.was_cut) return false;
    }
    uint32_t node = visit_of(scratch, search.goal_node)->parent;
    for (; node != NO_INDEX; node = visit_of(scratch, node)->parent) {
        ARENA_PUSH(&scratch->arena, scratch->bends, level->corners.items[node / 2].point);
    }
    return true;
}
