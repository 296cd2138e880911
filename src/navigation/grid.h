/* Finds the shapes that are near a box or a ray. A crowded cell holds a finer grid, so a town in
 * the middle of a plain costs no more than the town alone. */
#ifndef DEEM_NAVIGATION_GRID_H
#define DEEM_NAVIGATION_GRID_H

#include "base/arena.h"
#include "navigation/plane.h"

/* Convex. A triangle repeats a corner. */
typedef struct Quad {
    Vec corners[4];
} Quad;

typedef struct GridCell GridCell;

/* Zeroed is empty. */
typedef struct Grid {
    Box box;
    Vec density; /* cells to a unit of length */
    int columns, rows;
    GridCell *cells;
} Grid;

Grid deem_shapes_build(Arena *arena, const Quad *shapes, uint32_t count);

/* A shape may be visited more than once. Both give the number of cells and shapes visited. */
uint32_t deem_shapes_visit(const Grid *grid, Box box, void (*visit)(void *context, uint32_t shape),
                           void *context);

typedef struct GridRay {
    Vec from, delta;
    double reach; /* as a share of `delta`; `visit` lowers it when it hits something */
    void (*visit)(struct GridRay *ray, uint32_t shape);
} GridRay;

uint32_t deem_shapes_cast(const Grid *grid, GridRay *ray);

#endif
