/* Tells where a mesh is plain enough to need no voxels. */
#ifndef DEEM_NAVIGATION_OPEN_GROUND_H
#define DEEM_NAVIGATION_OPEN_GROUND_H

#include "navigation/geometry.h"

typedef struct Polygon {
    Raised corners[12];
    int count;
} Polygon;

Polygon deem_clip_triangle(const Triangle *triangle, Box box);

/* From above; positive if it runs anticlockwise. */
double deem_polygon_area(const Polygon *polygon);

/* The most rise over a unit. */
double deem_slope_of(const Triangle *triangle);

/* All that the mesh has within some box. */
typedef struct Plot {
    const LevelGeometry *level;
    const uint32_t *triangles;
    uint32_t count;
    Box box; /* no larger than what they take of it */
    double voxel;
} Plot;

/* Whether a triangle's plane covers the plot, with nothing on it and no room beneath it. */
bool deem_is_bare(const Plot *plot, const Triangle *plane);

/* Whether one unbroken layer covers it, of which nothing is too steep. */
bool deem_is_terrain(const Plot *plot);

#endif
