/* An influence map as a game would write it by hand. */
#ifndef DEEM_BENCH_BASELINE_MAP_H
#define DEEM_BENCH_BASELINE_MAP_H

enum { MAP_SIDE = 256 };

/* In cells, from the map's corner. */
typedef struct Stamp {
    float x, z, radius, strength;
} Stamp;

/* Clears the cells, and adds each stamp with a straight falloff. */
void stamp_by_hand(float *cells, const Stamp *stamps, int count);

#endif
