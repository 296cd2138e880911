/* The memory that one thread's questions work in. Nothing in it bears on the next answer. */
#ifndef DEEM_NAVIGATION_SCRATCH_H
#define DEEM_NAVIGATION_SCRATCH_H

#include "base/heap.h"
#include "navigation/view.h"

/* What a search knows of a node, a room or a face. */
typedef struct Visit {
    uint32_t search; /* the rest is stale unless this is the scratch's */
    uint32_t parent;
    float cost;
    float estimate; /* negative until it is worked out */
    float to_goal;  /* in a straight line, if that is free */
    bool is_done;
} Visit;

struct LevelScratch {
    Arena arena;
    jmp_buf escape;
    uint32_t search;
    ARRAY(Visit) visits;
    Heap open;
    View view;
    ARRAY(Raised) bends, samples;
    ARRAY(Point3) way;
};

/* Forgets all visits, and makes room for `count`. */
static inline void begin_search(LevelScratch *scratch, uint32_t count) {
    ARENA_RESERVE(&scratch->arena, scratch->visits, count);
    if (!++scratch->search) scratch->visits.count = 0, scratch->search = 1;
    while (scratch->visits.count < count) scratch->visits.items[scratch->visits.count++].search = 0;
    scratch->open.count = 0;
}

static inline Visit *visit_of(LevelScratch *scratch, uint32_t index) {
    Visit *visit = &scratch->visits.items[index];
    if (visit->search != scratch->search) {
        *visit = (Visit){scratch->search, NO_INDEX, INFINITY, -1, INFINITY, false};
    }
    return visit;
}

static inline void add_open(LevelScratch *scratch, uint32_t index, double rank) {
    heap_add(&scratch->arena, &scratch->open, (Ranked){rank_of(rank), index});
}

#endif
