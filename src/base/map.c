#include "base/map.h"

/* At most half full, so that probes stay short. */
static size_t room_for(const Map *map, uint32_t count) {
    size_t room = MAX(map->room, 8);
    while (room < (size_t)count * 2) room *= 2;
    return room;
}

static void move_into(Map *map, MapEntry *entries, size_t room) {
    Map old = *map;
    *map = (Map){entries, old.count, (uint32_t)room};
    for (uint32_t i = 0; i < old.room; i++) {
        if (old.entries[i].successor) *map_entry(map, old.entries[i].key) = old.entries[i];
    }
}

void deem_map_set(Map *map, uint64_t key, uint32_t index) {
    MapEntry *entry = map_entry(map, key);
    map->count += !entry->successor;
    *entry = (MapEntry){key, index + 1};
}

void deem_map_expect(Arena *arena, Map *map, uint32_t count) {
    size_t room = room_for(map, count);
    if (room != map->room) move_into(map, ARENA_NEW(arena, MapEntry, room), room);
}

void deem_map_put(Arena *arena, Map *map, uint64_t key, uint32_t index) {
    if (map->count >= map->room / 2) deem_map_expect(arena, map, map->count + 1);
    deem_map_set(map, key, index);
}

bool deem_map_reserve(const Allocator *allocator, Map *map, uint32_t count) {
    size_t room = room_for(map, count);
    if (room == map->room) return true;
    MapEntry *entries = deem_allocate(allocator, room * sizeof *entries);
    if (!entries) return false;
    Map old = *map;
    move_into(map, entries, room);
    deem_map_free(allocator, &old);
    return true;
}

void deem_map_remove(Map *map, uint64_t key) {
    if (map_get(map, key) == NO_INDEX) return;
    uint32_t mask = map->room - 1;
    uint32_t hole = (uint32_t)(map_entry(map, key) - map->entries);
    /* Later entries of the run move up, so that no probe stops short at the hole. */
    for (uint32_t at = (hole + 1) & mask; map->entries[at].successor; at = (at + 1) & mask) {
        uint32_t home = map_home(map, map->entries[at].key);
        if (((at - home) & mask) < ((at - hole) & mask)) continue;
        map->entries[hole] = map->entries[at];
        hole = at;
    }
    map->entries[hole] = (MapEntry){0};
    map->count--;
}

void deem_map_clear(Map *map) {
    if (map->count) memset(map->entries, 0, map->room * sizeof *map->entries);
    map->count = 0;
}

void deem_map_free(const Allocator *allocator, Map *map) {
    deem_free(allocator, map->entries, map->room * sizeof *map->entries);
    *map = (Map){0};
}
