/* Adds vertices and edges to the faces of one patch, as a constrained Delaunay triangulation does.
 * A new vertex snaps to a vertex or an edge that is near, so no face ever turns over. */
#ifndef DEEM_NAVIGATION_IMPRINT_H
#define DEEM_NAVIGATION_IMPRINT_H

#include "navigation/build.h"

typedef struct Imprinter {
    Build *build;
    uint32_t face; /* any of the patch's; the search for the next point starts there */
    uint64_t steps;
    ARRAY(uint32_t) unsettled;
} Imprinter;

/* Gives an edge that starts at the vertex. */
uint32_t deem_imprint_point(Imprinter *imprinter, Vec point);

void deem_imprint_segment(Imprinter *imprinter, Vec from, Vec to);

/* Refuses the level once carving has taken too long. */
void deem_imprint_count_step(Imprinter *imprinter);

#endif
