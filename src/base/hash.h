/* Hashes that are the same on every machine. */
#ifndef DEEM_BASE_HASH_H
#define DEEM_BASE_HASH_H

#include "base/common.h"

/* SplitMix64's finaliser: every input bit reaches every output bit. */
static inline uint64_t scramble(uint64_t x) {
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9u;
    x = (x ^ x >> 27) * 0x94d049bb133111ebu;
    return x ^ x >> 31;
}

static inline uint64_t hash_add(uint64_t hash, uint64_t word) {
    return scramble(hash + 0x9e3779b97f4a7c15u + word * 0xd6e8feb86659fd93u);
}

/* FNV-1a. Games compile the resulting handles in, so this can never change. */
static inline deem_name name_of(const char *text, size_t length) {
    uint64_t hash = 0xcbf29ce484222325u;
    for (size_t i = 0; i < length; i++) hash = (hash ^ (unsigned char)text[i]) * 0x100000001b3u;
    return length ? hash : 0;
}

#endif
