/* Influence maps: grids on the ground that entities stamp. */
#ifndef DEEM_MODEL_INFLUENCE_H
#define DEEM_MODEL_INFLUENCE_H

#include "model/curve.h"
#include "model/label.h"

enum { MAX_MAP_CELLS = 1 << 24 }; /* of all maps together */

/* The entities that stamp a map in one way. In the expressions, `self` is each of them. */
typedef struct MapSource {
    Indexes tags;
    Conditions where;
    Formula strength, radius; /* floats */
    const Curve *falloff;     /* from 0 at the entity to 1 at the radius */
    Place falloff_place;
} MapSource;

typedef struct MapLayer {
    uint32_t map;
    float weight;
} MapLayer;

typedef enum Blend { BLEND_SUM, BLEND_MAX } Blend;

/* Cells lie in rows along X, from the lowest X and Z on. */
typedef struct MapShape {
    uint32_t columns, rows;
    float west, south; /* the lowest X and Z of the area */
    float cell;        /* the side of one */
    bool is_z_up;      /* then Y stands in for Z */
} MapShape;

typedef struct InfluenceMap {
    Label label;
    MapShape shape;
    SLICE(MapSource) sources;
    SLICE(MapLayer) layers;
    Blend blend;
    double half_life, every;
} InfluenceMap;

static inline uint32_t cell_count(const MapShape *shape) {
    return shape->columns * shape->rows;
}

static inline bool same_shape(const MapShape *a, const MapShape *b) {
    return a->columns == b->columns && a->rows == b->rows && a->west == b->west &&
           a->south == b->south && a->cell == b->cell;
}

/* The middle of a column or row, from the `edge` of the area. */
static inline float cell_middle(const MapShape *shape, float edge, uint32_t index) {
    return edge + ((float)index + 0.5f) * shape->cell;
}

/* Blends the four cells around a point. Outside the area it is 0. */
float deem_influence_at(const MapShape *shape, const float *cells, Vec3 point);

#endif
