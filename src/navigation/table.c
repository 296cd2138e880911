/* The library's one entry, and the queries' way out when their scratch cannot grow. */
#include <deem/navigation.h>

#include "navigation/build.h"
#include "navigation/placing.h"
#include "navigation/rooms.h"
#include "navigation/scratch.h"
#include "navigation/steer.h"
#include "navigation/walls.h"
#include "navigation/way.h"

static LevelFacts facts(const LevelGeometry *level) {
    return (LevelFacts){level->faces.count, (float)level->voxel_size, level->links != NULL};
}

static void triangle(const LevelGeometry *level, uint32_t index, Point3 corners[3]) {
    const Face *face = &level->faces.items[index];
    for (int i = 0; i < 3; i++) {
        Raised corner = {face->at[i], deem_ground_height(level, face->patch, face->at[i])};
        corners[i] = point_of(level, corner);
    }
}

static LevelScratch *create_scratch(const Allocator *allocator) {
    LevelScratch *scratch = deem_allocate(allocator, sizeof *scratch);
    if (!scratch) return NULL;
    scratch->arena = (Arena){*allocator, &scratch->escape};
    scratch->view.arena = &scratch->arena;
    return scratch;
}

static void destroy_scratch(LevelScratch *scratch) {
    if (!scratch) return;
    Allocator allocator = scratch->arena.allocator;
    deem_arena_free(&scratch->arena);
    deem_free(&allocator, scratch, sizeof *scratch);
}

static bool give_up(LevelQuery *query) {
    query->is_out_of_memory = true;
    return false;
}

static bool reachable(LevelQuery *query, Point3 from, Point3 to) {
    if (ARENA_FAILED(query->scratch->escape)) return give_up(query);
    return deem_level_reachable(query, from, to);
}

static bool find_way(LevelQuery *query, Point3 from, Point3 to, LevelWay *way) {
    if (ARENA_FAILED(query->scratch->escape)) return give_up(query);
    return deem_level_find_way(query, from, to, way);
}

static uint32_t blame_way(LevelQuery *query, Point3 from, Point3 to) {
    if (ARENA_FAILED(query->scratch->escape)) return give_up(query), BLOCKER_GROUND;
    return deem_level_blame_way(query, from, to);
}

static Point3 push_out(LevelQuery *query, Point3 position) {
    if (ARENA_FAILED(query->scratch->escape)) return give_up(query), position;
    return deem_level_push_out(query, position);
}

const deem_levels *deem_navigation_levels(void) {
    static const deem_levels table = {
        .size = sizeof table,
        .revision = LEVEL_TABLE_REVISION,
        .build = deem_level_build,
        .destroy = deem_level_destroy,
        .facts = facts,
        .triangle = triangle,
        .create_scratch = create_scratch,
        .destroy_scratch = destroy_scratch,
        .sight = deem_level_sight,
        .can_stand = deem_level_can_stand,
        .nearest = deem_level_nearest,
        .ground_aside = deem_level_ground_aside,
        .find_leak = deem_level_find_leak,
        .blame_point = deem_level_blame_point,
        .reachable = reachable,
        .find_way = find_way,
        .blame_way = blame_way,
        .push_out = push_out,
        .steer = deem_level_steer,
    };
    return &table;
}
