/* Finds the corners that can be walked to in a straight line and then rounded. A cone spreads from
 * face to face, and splits at each vertex within it. */
#ifndef DEEM_NAVIGATION_VIEW_H
#define DEEM_NAVIGATION_VIEW_H

#include "navigation/ground.h"

typedef struct Cone {
    Vec right, left;
    uint32_t edge; /* by which it leaves a face */
    uint32_t gate; /* all that it has come through */
} Cone;

typedef struct SeenVertex {
    uint32_t mark, gate;
} SeenVertex;

typedef struct Sighting {
    uint32_t node, gate;
} Sighting;

typedef struct View {
    Arena *arena;
    LevelQuery *query;
    struct Build *build; /* if set, cones go through all doors and note them */

    /* Unless it is infinite, cones stop where a way on to `goal` would be longer than `limit`. */
    double limit;
    Vec goal;
    bool was_cut;

    Vec from;
    ARRAY(Cone) cones;
    ARRAY(SeenVertex) vertices;
    ARRAY(Sighting) seen; /* a node may repeat */
} View;

void deem_view_from_point(View *view, const Footing *footing);
void deem_view_from_node(View *view, uint32_t node);

#endif
