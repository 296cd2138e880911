/* Points that are picked around a centre, and walls, on ground that is not flat. */
#include <stdio.h>

#include "navigation/scene.h"
#include "world/stage.h"

/* It rises by 0.5 for each unit of x. A block stands on it, and is hollow as any mesh is. */
static const char hillside[] =
    "v -30 -30 -15\nv 30 -30 15\nv 30 30 15\nv -30 30 -15\nf 1 2 3 4\n"
    "v 3 -3 0\nv 9 -3 0\nv 9 3 0\nv 3 3 0\nv 3 -3 7\nv 9 -3 7\nv 9 3 7\nv 3 3 7\n"
    "f 9 10 11 12\nf 5 6 10 9\nf 6 7 11 10\nf 7 8 12 11\nf 8 5 9 12\n";

static deem_world *world_with_spawn(const char *level, const char *spawn) {
    char yaml[1024];
    (void)snprintf(yaml, sizeof yaml,
                   "up: z\n"
                   "levels:\n"
                   "  hill: {mesh: hill.obj}\n"
                   "  yard: {size: [24, 24], walls: {from: [3, 0], to: [9, 0], thickness: 6}}\n"
                   "actions:\n"
                   "  roam: {do: {wander: {radius: 14, around: 'vec3(0, 0)'}}}\n"
                   "  mark:\n"
                   "    params: {spot: {around: self, radius: 14, spacing: 4}}\n"
                   "    requires: count(e for e in tagged(dot) if distance(e, spot) < 1) == 0\n"
                   "    do: {spawn: {tags: dot, position: spot}}\n"
                   "agents:\n"
                   "  rover: {actions: roam, speed: 1000}\n"
                   "  marker: {actions: mark}\n"
                   "scenarios: {main: {level: %s, spawn: %s}}\n",
                   level, spawn);
    const deem_source sources[] = {{"hill.yaml", yaml, strlen(yaml)},
                                   {"hill.obj", hillside, strlen(hillside)}};
    deem_registry *registry = registry_with_levels();
    deem_model *model;
    ASSERT_OK(deem_model_load(
        registry, SIZED(deem_load_desc, .sources = sources, .source_count = 2), &model, NULL));
    deem_registry_destroy(registry);
    return world_from(model, NULL);
}

typedef struct Dots {
    uint32_t count;
    float least_x, most_x;
} Dots;

/* Each must stand on the ground, outside the block. */
static void add_dots(const deem_world *world, float slope, Dots *dots) {
    deem_entity found[256];
    const size_t count = deem_world_list(world, NAME("dot"), found, COUNT_OF(found));
    for (size_t i = 0; i < count; i++, dots->count++) {
        const deem_value at = get(world, found[i], "position");
        const float x = at.vector[0], y = at.vector[1];
        REQUIRE(fabsf(at.vector[2] - slope * x) < 0.05f);
        REQUIRE(fabsf(x - 6) > 3 || fabsf(y) > 3);
        REQUIRE(slope > 0 || (fabsf(x) < 11.61f && fabsf(y) < 11.61f));
        dots->least_x = MIN(dots->least_x, x), dots->most_x = MAX(dots->most_x, x);
    }
}

TEST_LOOP(a_spread_lands_where_one_can_stand, 2) {
    deem_world *world =
        world_with_spawn(_i ? "hill" : "yard", "{tags: dot, count: 200, spread: 14}");
    Dots dots = {0};
    add_dots(world, _i ? 0.5f : 0, &dots);
    ck_assert_uint_eq(dots.count, 200);
    ck_assert(dots.least_x < -10 && dots.most_x > 10);
    deem_world_destroy(world);
}

TEST(what_is_spread_in_the_air_stays_there) {
    deem_world *world = world_with_spawn("hill", "{name: kite, position: [-9, 0, 20], spread: 40}");
    ck_assert_float_eq(get(world, named(world, "kite"), "position").vector[2], 20);
    deem_world_destroy(world);
}

/* The lattice has 37 points in the circle, of which the block covers 2. */
TEST(points_around_follow_a_slope_and_keep_out_of_a_block) {
    deem_world *world = world_with_spawn("hill", "{agent: marker}");
    run_ticks(world, 200, 0.1);
    Dots dots = {0};
    add_dots(world, 0.5f, &dots);
    ck_assert_uint_eq(dots.count, 35);
    deem_world_destroy(world);
}

TEST(a_wanderer_goes_up_and_down_a_slope) {
    deem_world *world = world_with_spawn("hill", "{agent: rover, tags: dot}");
    Dots dots = {0};
    for (int tick = 0; tick < 200; tick++) {
        run_ticks(world, 1, 0.1);
        add_dots(world, 0.5f, &dots);
    }
    ck_assert(dots.least_x < -10 && dots.most_x > 10);
    deem_world_destroy(world);
}

/* How far the ground is above the wall's foot where it leaks, or 0. A ridge of 5 lies along y, and
 * beside it is a deck at 4. */
static float leak_of(Point3 from, Point3 to) {
    Scene *scene = scene_create(0, 0);
    add_ramp(scene, AT(-10, -10, 0), AT(0, 10, 5));
    add_ramp(scene, AT(0, -10, 5), AT(10, 10, 0));
    add_ramp(scene, AT(10, -10, 0), AT(30, 10, 0));
    add_ramp(scene, AT(15, -5, 4), AT(25, 5, 4));
    LevelWall *wall = add_wall(scene, 0, 0, 0, 0);
    wall->from = from, wall->to = to;
    ck_assert(scene_build(scene));
    Point3 foot;
    float rise = 0;
    const bool leaks = LEVELS->find_leak(&scene->query, 0, &foot, &rise);
    scene_destroy(scene);
    return leaks ? rise : 0;
}

TEST(a_wall_leaks_where_it_is_buried_or_hangs) {
    ck_assert_float_eq_tol(leak_of(AT(-10, 0, 0), AT(10, 0, 0)), 5, 0.25f);
    ck_assert_float_eq_tol(leak_of(AT(0, 8, 5), AT(20, 8, 5)), -5, 0.01f);
    ck_assert_float_eq(leak_of(AT(-10, 0, 0), AT(0, 0, 5)), 0);
    ck_assert_float_eq(leak_of(AT(20, -10, 0), AT(20, 10, 0)), 0);
    ck_assert_float_eq(leak_of(AT(14.9f, -5.5f, 4), AT(14.9f, 5.5f, 4)), 0);
}

TEST(an_end_under_a_mesh_is_named_as_such) {
    Scene *scene = scene_create(0, 0);
    add_ramp(scene, AT(-10, -10, 5), AT(10, 10, 5));
    ck_assert(scene_build(scene));
    ck_assert_uint_eq(LEVELS->blame_way(&scene->query, AT(0, 0, 5), AT(4, 0, 0)), BLOCKER_BELOW);
    scene_destroy(scene);
}
