/* A spatial index of one population, over the ground. It follows every move, and splits wherever
 * entities crowd. What a search finds never depends on its shape. */
#ifndef DEEM_STATE_QUADTREE_H
#define DEEM_STATE_QUADTREE_H

#include "state/view.h"

enum { LEAF_ROOM = 32, PLACES_A_PAGE = 256 };

/* A square of 2^shift a side. The high half of each coordinate is a place on the ground, and the
 * low half tells apart those who share one: `u` by their age, and `v` by their slot. */
typedef struct Square {
    uint64_t u, v;
    uint32_t shift;
} Square;

typedef struct QuadLeaf {
    Square square;
    uint32_t parent; /* a node, or NO_INDEX */
    uint32_t count;
    float x[LEAF_ROOM], y[LEAF_ROOM], z[LEAF_ROOM];
    Slot slots[LEAF_ROOM];
    uint64_t births[LEAF_ROOM];
} QuadLeaf;

/* Twice the number of a node, or twice that of a leaf and 1; 0 is nothing. */
typedef uint32_t QuadLink;

/* It has two children at least, so its square may be far smaller than its parent's quarter. */
typedef struct QuadNode {
    float low[2], middle[2], high[2];
    QuadLink children[4];
    Square square;
    uint32_t parent;
} QuadNode;

/* Zeroed, with the first two set, is empty. Its allocator frees what is left all at once. */
typedef struct Quadtree {
    Allocator allocator;
    bool is_z_up;
    bool is_broken; /* memory has run out, so searches look at every entity until it is mended */
    QuadLink root;
    uint32_t count;
    ARRAY(QuadNode) nodes;
    ARRAY(QuadLeaf *) leaves;
    QuadLink free_links[2]; /* the first node and leaf; each has the next for its parent */
    ARRAY(uint32_t *)
    places; /* pages, by slot: 1 more than its leaf times LEAF_ROOM and its index */
} Quadtree;

/* It must not be there yet. */
void deem_quadtree_add(Quadtree *tree, Slot slot, uint64_t birth, Vec3 position);
void deem_quadtree_move(Quadtree *tree, Slot slot, Vec3 position);

/* Adds, moves or removes it, as need be. */
void deem_quadtree_enrol(Quadtree *tree, const View *view, Slot slot, bool belongs);

static inline bool is_in_population(const Population *population, const uint64_t *tags) {
    uint32_t count = 0;
    EACH (const uint32_t, tag, population->tags) count += bit_get(tags, *tag);
    return count >=
           (population->needs_all ? population->tags.count : MIN(population->tags.count, 1));
}

/* After an entity has come, gone or changed its tags. */
void deem_quadtrees_enrol(const View *view, Slot slot);

/* After it has moved. Without `quadtrees`, the view is of a thread that leaves this for later. */
static inline void quadtrees_follow(const View *view, Slot slot) {
    if (!view->model->populations.count || !view->quadtrees) return;
    EACH (const uint32_t, population, view->tag_sets.items[view->tag_set_of[slot]].populations)
        deem_quadtree_move(&view->quadtrees[*population], slot, position_of(view, slot));
}

/* Some turns before it moves. */
void deem_quadtrees_prefetch(const View *view, Slot slot);

void deem_quadtrees_mend(const View *view);

#endif
