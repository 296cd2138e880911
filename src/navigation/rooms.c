#include "navigation/rooms.h"

#include "navigation/build.h"
#include "navigation/scratch.h"
#include "navigation/walls.h"

static void flood_room(Face *faces, uint32_t *stack, uint32_t seed, uint32_t room) {
    faces[seed].room = room;
    stack[0] = seed;
    for (uint32_t count = 1; count;) {
        const Face *face = &faces[stack[--count]];
        for (int i = 0; i < 3; i++) {
            if (face->twins[i] == NO_INDEX) continue;
            Face *next = &faces[face->twins[i] / 4];
            if (next->room != NO_INDEX || next->gate != face->gate) continue;
            next->room = room;
            stack[count++] = face->twins[i] / 4;
        }
    }
}

static void flood_island(Room *rooms, uint32_t *stack, uint32_t seed) {
    rooms[seed].island = stack[0] = seed;
    for (uint32_t count = 1; count;) {
        const Room *room = &rooms[stack[--count]];
        EACH (const uint32_t, next, room->neighbours) {
            if (rooms[*next].island != NO_INDEX) continue;
            rooms[*next].island = seed;
            stack[count++] = *next;
        }
    }
}

static void join_rooms(Build *build, Room *rooms) {
    Map joined = {0};
    EACH (const Face, face, build->faces) {
        for (int i = 0; i < 3; i++) {
            if (face->twins[i] == NO_INDEX) continue;
            uint32_t other = build->faces.items[face->twins[i] / 4].room;
            uint64_t pair = (uint64_t)face->room << 32 | other;
            if (other == face->room || map_get(&joined, pair) != NO_INDEX) continue;
            deem_map_put(&build->scratch, &joined, pair, 0);
            ARENA_PUSH(build->arena, rooms[face->room].neighbours, other);
        }
    }
}

void deem_find_rooms(Build *build) {
    Face *faces = build->faces.items;
    uint32_t *stack = ARENA_RAW(&build->scratch, uint32_t, build->faces.count);
    ARRAY(Room) rooms = {0};
    EACH (Face, face, build->faces) face->room = NO_INDEX;
    for (uint32_t i = 0; i < build->faces.count; i++) {
        if (faces[i].room != NO_INDEX) continue;
        flood_room(faces, stack, i, rooms.count);
        ARENA_PUSH(&build->scratch, rooms, (Room){faces[i].gate, NO_INDEX});
    }
    if (!rooms.count) return;
    join_rooms(build, rooms.items);
    for (uint32_t i = 0; i < rooms.count; i++) {
        if (rooms.items[i].island == NO_INDEX) flood_island(rooms.items, stack, i);
    }
    ARENA_KEEP(build->arena, build->level->rooms, rooms);
}

/* Looks for the way through the fewest shut rooms, or for one through none. */
static bool search_rooms(LevelQuery *query, uint32_t from, uint32_t to, bool may_open) {
    const Room *rooms = query->level->rooms.items;
    LevelScratch *scratch = query->scratch;
    if (rooms[from].island != rooms[to].island) return false;
    begin_search(scratch, query->level->rooms.count);
    visit_of(scratch, from)->cost = 0;
    add_open(scratch, from, 0);
    while (scratch->open.count) {
        uint32_t room = heap_take(&scratch->open).item;
        if (room == to) return true;
        EACH (const uint32_t, next, rooms[room].neighbours) {
            Visit *visit = visit_of(scratch, *next);
            if (visit->cost != INFINITY) continue;
            query->work++;
            bool is_shut = !gate_is_open(query, rooms[*next].gate);
            visit->cost = visit_of(scratch, room)->cost + (float)is_shut;
            visit->parent = room;
            if (may_open || !is_shut) add_open(scratch, *next, visit->cost);
            if (*next == to && !may_open) return !is_shut;
        }
    }
    return false;
}

static uint32_t room_of(const LevelQuery *query, const Footing *footing) {
    return query->level->faces.items[footing->face].room;
}

bool deem_are_connected(LevelQuery *query, const Footing *from, const Footing *to) {
    uint32_t first = room_of(query, from), last = room_of(query, to);
    return first == last || search_rooms(query, first, last, false);
}

/* What stands in the middle of a wall, as a door does, is beside both of its sides. Returns how
 * many it found. */
static uint32_t find_sides(LevelQuery *query, Point3 point, Footing sides[2]) {
    if (!deem_find_end(query, point, &sides[0])) return 0;
    const LevelGeometry *level = query->level;
    const Raised given = raised_of(level, point);
    const double depth = distance(given.at, sides[0].point.at);
    if (depth <= level->radius / 2) return 1;
    const Raised mirrored = {minus(given.at, minus(sides[0].point.at, given.at)), given.height};
    return 1 + (deem_find_end(query, point_of(level, mirrored), &sides[1]) &&
                distance(given.at, sides[1].point.at) <= depth + level->radius / 8);
}

bool deem_find_ends(LevelQuery *query, Point3 from, Point3 to, Footing *start, Footing *goal) {
    Footing starts[2], goals[2];
    const uint32_t start_count = find_sides(query, from, starts);
    const uint32_t pair_count = start_count ? start_count * find_sides(query, to, goals) : 0;
    if (!pair_count) return false;
    *start = starts[0], *goal = goals[0];
    double least = INFINITY;
    for (uint32_t i = 0; pair_count > 1 && i < pair_count; i++) {
        const Footing *first = &starts[i % start_count], *last = &goals[i / start_count];
        const double apart = distance(first->point.at, last->point.at);
        if (apart >= least || !deem_are_connected(query, first, last)) continue;
        least = apart;
        *start = *first, *goal = *last;
    }
    return true;
}

bool deem_level_reachable(LevelQuery *query, Point3 from, Point3 to) {
    Footing start, goal;
    return deem_find_ends(query, from, to, &start, &goal) &&
           deem_are_connected(query, &start, &goal);
}

/* An end may be deep inside a door. */
static bool find_end_through_doors(LevelQuery *query, Point3 point, Footing *footing) {
    if (deem_find_end(query, point, footing)) return true;
    LevelQuery unshut = {query->level};
    bool is_found = deem_find_end(&unshut, point, footing);
    query->work += unshut.work;
    return is_found;
}

uint32_t deem_level_blame_way(LevelQuery *query, Point3 from, Point3 to) {
    const LevelGeometry *level = query->level;
    if (deem_level_reachable(query, from, to)) return BLOCKER_NONE;
    Footing start, goal;
    if (!find_end_through_doors(query, from, &start)) return deem_level_blame_point(query, from);
    if (!find_end_through_doors(query, to, &goal)) return deem_level_blame_point(query, to);
    uint32_t room = room_of(query, &goal), first = BLOCKER_GROUND;
    if (!search_rooms(query, room_of(query, &start), room, true)) {
        return deem_first_bar(query, start.point, goal.point);
    }
    for (; room != NO_INDEX; room = visit_of(query->scratch, room)->parent) {
        uint32_t wall = shutter_of(query, level->rooms.items[room].gate);
        if (wall != NO_INDEX) first = wall;
    }
    return first;
}
