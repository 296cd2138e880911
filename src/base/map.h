/* A hash table from 64-bit keys, such as names, to indexes. */
#ifndef DEEM_BASE_MAP_H
#define DEEM_BASE_MAP_H

#include "base/arena.h"

typedef struct MapEntry {
    uint64_t key;
    uint32_t successor; /* the index plus 1, so that a zeroed entry is free */
} MapEntry;

/* Zeroed is empty. Like an ARRAY, it grows through an Arena or an Allocator, never both. */
typedef struct Map {
    MapEntry *entries;
    uint32_t count, room;
} Map;

static inline uint32_t map_home(const Map *map, uint64_t key) {
    return (uint32_t)((key ^ key >> 32) * 0x9e3779b97f4a7c15u >> 32) & (map->room - 1);
}

/* The entry of `key`, or the free one where it would go. The map must have room. */
static inline MapEntry *map_entry(const Map *map, uint64_t key) {
    uint32_t at = map_home(map, key);
    while (map->entries[at].successor && map->entries[at].key != key) {
        at = (at + 1) & (map->room - 1);
    }
    return &map->entries[at];
}

/* NO_INDEX if the key is absent. */
static inline uint32_t map_get(const Map *map, uint64_t key) {
    return map->room ? map_entry(map, key)->successor - 1 : NO_INDEX;
}

/* Adds or replaces, growing in an arena. */
void deem_map_put(Arena *arena, Map *map, uint64_t key, uint32_t index);

/* Makes room in an arena for `count` keys in all, which saves growing step by step. */
void deem_map_expect(Arena *arena, Map *map, uint32_t count);

/* Makes room for `count` keys in all, so that deem_map_set cannot fail. */
bool deem_map_reserve(const Allocator *allocator, Map *map, uint32_t count);
void deem_map_set(Map *map, uint64_t key, uint32_t index);
void deem_map_remove(Map *map, uint64_t key);
void deem_map_clear(Map *map);
void deem_map_free(const Allocator *allocator, Map *map);

#endif
