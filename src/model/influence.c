#include "model/influence.h"

/* Where a point lies between the middles of two neighbouring columns or rows. */
typedef struct Straddle {
    uint32_t low, high;
    float share; /* of the high one */
} Straddle;

static bool straddle(float offset, float cell, uint32_t count, Straddle *found) {
    float along = offset / cell;
    if (!(along >= 0 && along <= (float)count)) return false;
    along = MAX(along - 0.5f, 0);
    uint32_t low = MIN((uint32_t)along, count - 1);
    *found = (Straddle){low, MIN(low + 1, count - 1), along - (float)low};
    return true;
}

static float between(float low, float high, float share) {
    return low + (high - low) * share;
}

float deem_influence_at(const MapShape *shape, const float *cells, Vec3 point) {
    Straddle x;
    Straddle z;
    if (!straddle(point.x - shape->west, shape->cell, shape->columns, &x) ||
        !straddle(ground_depth(point, shape->is_z_up) - shape->south, shape->cell, shape->rows,
                  &z)) {
        return 0;
    }
    const float *low = cells + (size_t)z.low * shape->columns;
    const float *high = cells + (size_t)z.high * shape->columns;
    return between(between(low[x.low], low[x.high], x.share),
                   between(high[x.low], high[x.high], x.share), z.share);
}
