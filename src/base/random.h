/* A small seeded generator (SplitMix64), so that each agent can own a stream. */
#ifndef DEEM_BASE_RANDOM_H
#define DEEM_BASE_RANDOM_H

#include "base/hash.h"

typedef struct Random {
    uint64_t state;
} Random;

static inline Random random_stream(uint64_t seed, uint64_t stream) {
    return (Random){hash_add(scramble(seed), stream)};
}

static inline uint64_t random_next(Random *random) {
    random->state += 0x9e3779b97f4a7c15u;
    return scramble(random->state);
}

/* In [0, 1). */
static inline float random_unit(Random *random) {
    return (float)(random_next(random) >> 40) * (1.0f / 16777216.0f);
}

/* In [0, bound). */
static inline uint32_t random_below(Random *random, uint32_t bound) {
    return (uint32_t)((random_next(random) >> 32) * bound >> 32);
}

#endif
