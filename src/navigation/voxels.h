/* Recast, for one tile. Lengths are in voxels, from the tile's corner, and y is up. */
#ifndef DEEM_NAVIGATION_VOXELS_H
#define DEEM_NAVIGATION_VOXELS_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { TILE_SIDE = 64, TILE_POLYGON_CORNERS = 6 };

typedef struct TileDesc {
    const float *vertices;   /* nine for each triangle */
    const uint8_t *walkable; /* for each triangle */
    int triangle_count;
    int border, erosion;
    float top, layer;        /* the space is cut into layers this thick, from 0 to `top` */
    int agent_height, climb; /* in layers */
} TileDesc;

typedef struct TilePolygon {
    int corner_count;
    int corners[TILE_POLYGON_CORNERS][2];
    const float *vertices;    /* of its relief */
    const uint8_t *triangles; /* four bytes for each, of which three are indexes */
    uint32_t triangle_count;
} TilePolygon;

typedef struct Tile Tile;

/* Null if Recast fails. It allocates through its own hooks, which belong to the game. */
Tile *deem_tile_build(const TileDesc *desc);
void deem_tile_free(Tile *tile);

/* False past the last one. */
bool deem_tile_polygon(const Tile *tile, int index, TilePolygon *polygon);

#ifdef __cplusplus
}
#endif

#endif
