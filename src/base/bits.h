/* Bit tricks, and sets of small numbers held in 64-bit words. */
#ifndef DEEM_BASE_BITS_H
#define DEEM_BASE_BITS_H

#include "base/common.h"

#if !defined(__GNUC__)
#include <intrin.h>
#endif

/* `word` must not be 0. */
static inline uint32_t lowest_bit(uint64_t word) {
#if defined(__GNUC__)
    return (uint32_t)__builtin_ctzll(word);
#else
    unsigned long index;
    _BitScanForward64(&index, word);
    return index;
#endif
}

/* How many bits it takes to write `word`: 0 for 0. */
static inline uint32_t bit_width(uint64_t word) {
#if defined(__GNUC__)
    return word ? 64 - (uint32_t)__builtin_clzll(word) : 0;
#else
    unsigned long index;
    return _BitScanReverse64(&index, word) ? index + 1 : 0;
#endif
}

static inline uint32_t bit_count(uint64_t word) {
    word -= word >> 1 & 0x5555555555555555u;
    word = (word & 0x3333333333333333u) + (word >> 2 & 0x3333333333333333u);
    return (uint32_t)(((word + (word >> 4)) & 0x0f0f0f0f0f0f0f0fu) * 0x0101010101010101u >> 56);
}

static inline uint32_t words_for(uint32_t bits) {
    return (bits + 63) / 64;
}

static inline bool bit_get(const uint64_t *set, uint32_t index) {
    return set[index / 64] >> index % 64 & 1;
}

static inline void bit_set(uint64_t *set, uint32_t index) {
    set[index / 64] |= (uint64_t)1 << index % 64;
}

static inline void bit_clear(uint64_t *set, uint32_t index) {
    set[index / 64] &= ~((uint64_t)1 << index % 64);
}

#endif
