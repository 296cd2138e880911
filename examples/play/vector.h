/* Points on the ground, in tiles. deem's Y is up, so the ground is X and Z. */
#ifndef PLAY_VECTOR_H
#define PLAY_VECTOR_H

#include <math.h>

typedef struct Vector {
    float x, z;
} Vector;

static inline Vector on_ground(const float point[3]) {
    return (Vector){point[0], point[2]};
}

static inline void put_on_ground(float point[3], Vector ground) {
    point[0] = ground.x;
    point[2] = ground.z;
}

static inline float distance(Vector a, Vector b) {
    return hypotf(b.x - a.x, b.z - a.z);
}

/* Of length 1, or zero where the two are one point. */
static inline Vector heading(Vector from, Vector to) {
    float length = distance(from, to);
    return length > 0 ? (Vector){(to.x - from.x) / length, (to.z - from.z) / length} : (Vector){0};
}

static inline Vector advance(Vector from, Vector direction, float length) {
    return (Vector){from.x + direction.x * length, from.z + direction.z * length};
}

#endif
