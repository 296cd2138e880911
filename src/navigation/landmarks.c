/* Measures the way from every corner to a few far ones. No way between two corners is shorter than
 * the difference of theirs to a landmark, which steers a search far better than the straight line.
 * Shutting a door shortens no way, so that holds whichever doors stand. */
#include "base/heap.h"
#include "navigation/build.h"

typedef struct Surveyor {
    Build *build;
    Landmarks *landmarks;
    double *distances; /* infinite for corners of parts that are yet to be measured */
    Heap open;
    ARRAY(uint32_t) reached; /* nearest first */
} Surveyor;

static void measure_from(Surveyor *surveyor, uint32_t source) {
    const LevelGeometry *level = surveyor->build->level;
    Arena *arena = &surveyor->build->scratch;
    double *distances = surveyor->distances;
    EACH (const uint32_t, corner, surveyor->reached) distances[*corner] = INFINITY;
    surveyor->reached.count = 0;
    distances[source] = 0;
    heap_add(arena, &surveyor->open, (Ranked){0, source});
    while (surveyor->open.count) {
        Ranked next = heap_take(&surveyor->open);
        if (next.rank != rank_of(distances[next.item])) continue;
        ARENA_PUSH(arena, surveyor->reached, next.item);
        const Link *end = level->links + level->first_links[2 * next.item + 2];
        for (const Link *link = level->links + level->first_links[2 * next.item]; link < end;
             link++) {
            double length = distances[next.item] + link->length;
            if (length >= distances[link->node / 2]) continue;
            distances[link->node / 2] = length;
            heap_add(arena, &surveyor->open, (Ranked){rank_of(length), link->node / 2});
        }
    }
}

/* Notes the distances just measured, and gives the corner farthest from all landmarks so far. */
static uint32_t note_landmark(Surveyor *surveyor, int index) {
    uint32_t farthest = 0;
    float most = -1;
    EACH (const uint32_t, corner, surveyor->reached) {
        float *own = surveyor->landmarks[*corner].distances, least = INFINITY;
        own[index] = (float)surveyor->distances[*corner];
        for (int i = 0; i <= index; i++) least = MIN(least, own[i]);
        if (least > most) most = least, farthest = *corner;
    }
    return farthest;
}

/* Each connected part of the graph has landmarks of its own. */
void deem_place_landmarks(Build *build) {
    uint32_t count = build->level->corners.count;
    Surveyor surveyor = {build, ARENA_NEW(build->arena, Landmarks, count),
                         ARENA_RAW(&build->scratch, double, count)};
    for (uint32_t i = 0; i < count; i++) surveyor.distances[i] = INFINITY;
    for (uint32_t seed = 0; seed < count; seed++) {
        if (surveyor.distances[seed] != INFINITY) continue;
        surveyor.reached.count = 0;
        measure_from(&surveyor, seed);
        uint32_t landmark = note_landmark(&surveyor, 0);
        for (int i = 0; i < LANDMARK_COUNT; i++) {
            measure_from(&surveyor, landmark);
            landmark = note_landmark(&surveyor, i);
        }
    }
    build->level->landmarks = surveyor.landmarks;
}
