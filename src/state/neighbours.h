/* Finds the entities of a population that are near a point. */
#ifndef DEEM_STATE_NEIGHBOURS_H
#define DEEM_STATE_NEIGHBOURS_H

#include "state/quadtree.h"

typedef struct Neighbour {
    uint64_t birth;
    uint32_t rank; /* the bits of a float */
    Slot slot;
    Vec3 position;
} Neighbour;

/* Which to keep, if there are too many. Of two alike, the older stays. */
typedef enum Nearness { BY_SQUARE, BY_DISTANCE, BY_AGE } Nearness;

typedef struct NearSearch NearSearch;

struct NearSearch {
    Vec3 centre;
    float reach; /* none lies further, squared */
    Nearness nearness;
    /* Optional. It is asked only of those that would be kept, in no certain order. */
    bool (*admits)(const NearSearch *search, const Neighbour *neighbour, float square);
    void *context;
    Neighbour *found; /* they are left oldest first */
    uint32_t room;    /* at least 1 */
    Slot excluded;
    uint32_t count;
};

void deem_search_tree(const Quadtree *tree, NearSearch *search);
void deem_search_population(const View *view, uint32_t population, NearSearch *search);

/* How many a search can find at most. */
static inline uint32_t population_size(const View *view, uint32_t population) {
    const Quadtree *tree = &view->quadtrees[population];
    return tree->is_broken ? view->entities.count : tree->count;
}

/* A `reach` that takes in all whose distance, once it is rounded, is within this. */
static inline float reach_of(float distance) {
    return distance * distance * (1 + 0x1p-20f) + 0x1p-126f;
}

#endif
