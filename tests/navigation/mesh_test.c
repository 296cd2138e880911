#include <string.h>

#include "navigation/scene.h"
#include "support/test.h"

/* A yard with a deck 3 high over its east, and a ramp up to that along its north. */
static Scene *two_storeys(void) {
    Scene *scene = scene_create(24, 16);
    add_box(scene, AT(-12, -8, -1), AT(12, 8, 0));
    add_box(scene, AT(2, -8, 2.8f), AT(12, 8, 3));
    add_ramp(scene, AT(-6, 5, 0), AT(2, 8, 3));
    return scene;
}

TEST(a_way_takes_the_ramp_to_the_storey_above) {
    Scene *scene = two_storeys();
    ck_assert(scene_build(scene));
    LevelWay way;
    ck_assert(LEVELS->find_way(&scene->query, AT(8, 0, 0), AT(8, 0, 3), &way));
    ck_assert_float_eq_tol(way.length, 30.5f, 1);
    for (uint32_t i = 1; i < way.corners.count; i++) {
        Point3 a = way.corners.items[i - 1], b = way.corners.items[i], ground;
        Point3 middle = {(a.x + b.x) / 2, (a.y + b.y) / 2, (a.z + b.z) / 2};
        ck_assert(LEVELS->nearest(&scene->query, middle, 0, &ground));
        ck_assert_float_eq_tol(ground.z, middle.z, 0.4f);
    }
    Point3 ground;
    ck_assert(LEVELS->nearest(&scene->query, AT(-2, 6.5f, 1.2f), 0, &ground));
    ck_assert_float_lt(apart(ground, AT(-2, 6.5f, 1.5f)), 1e-5f);
    ck_assert_float_eq_tol(way_length(scene, AT(-10, 0, 0), AT(10, 0, 0)), 20, 1e-4f);
    ck_assert_float_eq_tol(way_length(scene, AT(-11, 6.5f, 0), AT(11, 6.5f, 3)), 22.54f, 0.1f);
    ck_assert_uint_eq(LEVELS->sight(&scene->query, AT(8, 0, 0), AT(8, 0, 3), NULL), BLOCKER_GROUND);
    ck_assert_uint_eq(LEVELS->sight(&scene->query, AT(-10, 0, 0), AT(3, 0, 3), NULL), BLOCKER_NONE);
    scene_destroy(scene);
}

TEST(a_wall_bars_only_its_own_storey) {
    Scene *scene = two_storeys();
    LevelWall *door = add_door(scene, 6, -8, 6, 8);
    door->from.z = door->to.z = 3;
    add_wall(scene, 9, -8, 9, 8)->height = 2.8f;
    ck_assert(scene_build(scene));
    ck_assert_float_eq_tol(way_length(scene, AT(4, 0, 0), AT(8, 0, 0)), 4, 1e-4f);
    ck_assert_uint_eq(LEVELS->blame_way(&scene->query, AT(4, 0, 0), AT(11, 0, 0)), 1);
    ck_assert_uint_eq(LEVELS->blame_way(&scene->query, AT(4, 0, 0), AT(11, 0, 3)), 0);
    scene->doors[0] = 0;
    ck_assert_float_eq_tol(way_length(scene, AT(4, 0, 3), AT(11, 0, 3)), 7, 1e-4f);
    scene_destroy(scene);
}

static const struct {
    float rise, run, max_climb;
    bool is_passable;
} climbs[] = {{0.3f, 0, 0.4f, true}, {0.4f, 0, 0.4f, true}, {0.5f, 0, 0.4f, false},
              {3, 3, 0.4f, true},    {3, 3, 0, true},       {3, 2.5f, 0.4f, false}};

TEST_LOOP(steps_and_slopes_are_taken_up_to_their_limits, COUNT_OF(climbs)) {
    Scene *scene = scene_create(0, 0);
    float rise = climbs[_i].rise, run = climbs[_i].run;
    scene->desc.max_climb = climbs[_i].max_climb;
    add_ramp(scene, AT(-4, -2, 0), AT(0, 2, 0));
    add_ramp(scene, AT(0, -2, 0), AT(run, 2, rise));
    add_ramp(scene, AT(run, -2, rise), AT(7, 2, rise));
    ck_assert(scene_build(scene));
    ck_assert_int_eq(LEVELS->reachable(&scene->query, AT(-2, 0, 0), AT(5, 0, rise)),
                     climbs[_i].is_passable);
    scene_destroy(scene);
}

TEST(stairs_are_climbed_and_low_ceilings_are_not_crawled_under) {
    Scene *scene = scene_create(0, 0);
    add_ramp(scene, AT(-8, -1, 0), AT(8, 1, 0));
    for (int i = 0; i < 12; i++) add_box(scene, AT(0.28f * i, -1, 0), AT(8, 1, 0.18f * (i + 1)));
    add_box(scene, AT(-5, -1, 1.6f), AT(-4, 1, 2));
    ck_assert(scene_build(scene));
    ck_assert_float_eq_tol(way_length(scene, AT(-2, 0, 0), AT(6, 0, 2.16f)), 8.65f, 0.2f);
    ck_assert(!LEVELS->reachable(&scene->query, AT(-2, 0, 0), AT(-7, 0, 0)));
    scene_destroy(scene);
}

/* Sizes that no voxel divides, so that the doorways fall on the lattice in every way. */
TEST_ROUNDS(boxes_are_walked_round_as_walls_are, 3) {
    Random random = random_stream(9, (uint64_t)_i);
    float side = 24.13f + (float)_i * 0.21f;
    Scene *flat = scene_create(side, side), *solid = scene_create(side, side);
    add_rooms(flat, &random, 4, false);
    add_ramp(solid, AT(-side / 2, -side / 2, 0), AT(side / 2, side / 2, 0));
    EACH (const LevelWall, wall, flat->walls) {
        float x = wall->from.x == wall->to.x ? 0.1f : 0, y = 0.1f - x;
        add_box(solid, AT(wall->from.x - x, wall->from.y - y, 0),
                AT(wall->to.x + x, wall->to.y + y, 3));
    }
    ck_assert(scene_build(flat) && scene_build(solid));
    for (int i = 0; i < 300; i++) {
        Point3 from = standing_point(flat, &random), to = standing_point(flat, &random);
        float exact = way_length(flat, from, to), rough = way_length(solid, from, to);
        if (isinf(exact) != isinf(rough) || fabsf(rough - exact) > 0.05f * exact + 0.2f) {
            ck_abort_msg("%g, %g to %g, %g is %g, not %g", from.x, from.y, to.x, to.y, rough,
                         exact);
        }
    }
    scene_destroy(flat);
    scene_destroy(solid);
}

static Point3 on_hills(float x, float y) {
    return AT(x, y, 1.5f * sinf(x / 4) * cosf(y / 5));
}

/* A square of so many cells to a side, around the origin. */
static void add_terrain(Scene *scene, Point3 (*on)(float x, float y), int cells, float cell) {
    for (int row = 0; row < cells; row++) {
        for (int column = 0; column < cells; column++) {
            float half = cell * (float)cells / 2;
            float x = cell * (float)column - half, y = cell * (float)row - half;
            add_triangle(scene, on(x, y), on(x + cell, y), on(x + cell, y + cell));
            add_triangle(scene, on(x, y), on(x, y + cell), on(x + cell, y + cell));
        }
    }
}

/* A roof leaves them to Recast, all over or in part. */
TEST_LOOP(hills_hang_together_across_the_tiles, 3) {
    Random random = random_stream(10, 0);
    Scene *scene = scene_create(28, 28);
    add_terrain(scene, on_hills, 15, 2);
    if (_i) add_ramp(scene, AT(_i == 1 ? -15 : 1, -15, 9), AT(15, 15, 9));
    ck_assert(scene_build(scene));
    for (int i = 0; i < 200; i++) {
        Point3 a = random_point(scene, &random), b = random_point(scene, &random);
        LevelWay way;
        REQUIRE(LEVELS->find_way(&scene->query, on_hills(a.x, a.y), on_hills(b.x, b.y), &way));
        float from_above = 0;
        for (uint32_t k = 1; k < way.corners.count; k++) {
            Point3 last = way.corners.items[k - 1], at = way.corners.items[k];
            REQUIRE(fabsf(at.z - on_hills(at.x, at.y).z) < 0.15f);
            from_above += hypotf(at.x - last.x, at.y - last.y);
        }
        REQUIRE(from_above < 1.0001f * apart(a, b) && way.length >= 0.9999f * from_above);
    }
    scene_destroy(scene);
}

TEST(degenerate_triangles_are_ignored_and_a_mesh_without_ground_is_refused) {
    Scene *scene = scene_create(0, 0);
    scene->desc.has_mesh = true;
    ck_assert(!scene_build(scene) && strstr(scene->fault.message, "no faces"));
    add_triangle(scene, AT(1, 1, 1), AT(1, 1, 1), AT(1, 1, 1));
    add_triangle(scene, AT(0, -5, 1), AT(0, 0, 1), AT(0, 5, 1));
    ck_assert(!scene_build(scene) && strstr(scene->fault.message, "no faces"));
    add_triangle(scene, AT(0, 4, 0), AT(1, 4, 0), AT(0, 4, 5));
    ck_assert(!scene_build(scene) && strstr(scene->fault.help, "`up`"));
    ck_assert_int_eq(scene->fault.part, LEVEL_PART_MESH);
    add_ramp(scene, AT(-5, -5, 0), AT(5, 5, 0));
    ck_assert(scene_build(scene));
    ck_assert_float_eq(way_length(scene, AT(-3, 0, 0), AT(3, 0, 0)), 6);
    scene->indices.items[0] = 999;
    ck_assert(!scene_build(scene) && strstr(scene->fault.message, "vertex"));
    scene->indices.items[0] = 0;
    scene->vertices.items[0] = NAN;
    ck_assert(!scene_build(scene) && scene->fault.part == LEVEL_PART_MESH);
    scene_destroy(scene);
}

static Point3 on_downs(float x, float y) {
    return AT(x, y, 6 * sinf(x / 40) * cosf(y / 50));
}

/* Its doorway is 1.2 wide, in the middle of its west side. */
static void add_hut(Scene *scene, float low, float high) {
    add_box(scene, AT(-3, -3, low), AT(3, -2.8f, high));
    add_box(scene, AT(-3, 2.8f, low), AT(3, 3, high));
    add_box(scene, AT(2.8f, -3, low), AT(3, 3, high));
    add_box(scene, AT(-3, -3, low), AT(-2.8f, -0.6f, high));
    add_box(scene, AT(-3, 0.6f, low), AT(-2.8f, 3, high));
}

TEST(kilometres_of_hills_are_walked_and_a_hut_on_them_is_entered) {
    Scene *scene = scene_create(0, 0);
    add_terrain(scene, on_downs, 200, 10);
    add_hut(scene, -2, 4);
    ck_assert(scene_build(scene));
    ck_assert_float_eq(LEVELS->facts(scene->level).voxel_size, RADIUS / 4);
    LevelWay way;
    ck_assert(LEVELS->find_way(&scene->query, on_downs(990, 0), on_downs(0, 0), &way));
    /* The slopes add 0.56%, and the way round the hut 10. */
    ck_assert_float_eq_tol(way.length, 1005, 2);
    EACH (const Point3, at, way.corners) REQUIRE(fabsf(at->z - on_downs(at->x, at->y).z) < 0.1f);
    ck_assert(LEVELS->can_stand(&scene->query, on_downs(999.5f, 0)));
    ck_assert(!LEVELS->can_stand(&scene->query, on_downs(999.7f, 0)));
    scene_destroy(scene);
}

TEST(a_doorway_stays_open_on_a_plain_of_ten_kilometres) {
    Scene *scene = scene_create(0, 0);
    add_box(scene, AT(-5000, -5000, -1), AT(5000, 5000, 0));
    add_hut(scene, 0, 3);
    ck_assert(scene_build(scene));
    ck_assert_float_eq_tol(way_length(scene, AT(-4999, 0, 0), AT(0, 0, 0)), 4999, 0.01f);
    scene_destroy(scene);
}

TEST(a_wall_on_hills_bars_only_where_it_stands_out_of_them) {
    Scene *scene = scene_create(0, 0);
    add_terrain(scene, on_downs, 40, 10);
    add_wall(scene, -200, 0, 200, 0);
    ck_assert(scene_build(scene));
    ck_assert_float_lt(way_length(scene, on_downs(63, -2), on_downs(63, 2)), 4.1f);
    ck_assert_float_gt(way_length(scene, on_downs(3, -2), on_downs(3, 2)), 15);
    scene_destroy(scene);
}

/* From above, each of these covers the ground just once. */
TEST_LOOP(a_break_in_terrain_is_not_walked_over, 2) {
    Scene *scene = scene_create(0, 0);
    add_ramp(scene, AT(-20, -20, 0), AT(0, 20, 1));
    add_ramp(scene, AT(0, -20, _i ? 2 : 1), AT(20, 20, _i ? 3 : 40));
    add_ramp(scene, AT(20, -20, _i ? 3 : 40), AT(30, 20, _i ? 3 : 40));
    ck_assert(scene_build(scene));
    ck_assert(LEVELS->can_stand(&scene->query, AT(25, 0, _i ? 3 : 40)));
    ck_assert(!LEVELS->reachable(&scene->query, AT(-10, 0, 0.5f), AT(25, 0, _i ? 3 : 40)));
    scene_destroy(scene);
}

TEST(kilometres_of_rough_ground_are_refused) {
    Scene *scene = scene_create(0, 0);
    for (int i = -400; i < 400; i++) {
        add_ramp(scene, AT(10.0f * i, -4000, 0), AT(10.0f * i + 10, 4000, 1));
    }
    ck_assert(!scene_build(scene) && strstr(scene->fault.message, "too much rough ground"));
    scene_destroy(scene);
}

TEST(a_wide_plain_with_a_hut_is_measured_finely) {
    Scene *scene = scene_create(0, 0);
    add_ramp(scene, AT(-500, -100, 0), AT(500, 100, 0));
    add_box(scene, AT(-2, -2, 0), AT(2, 2, 3));
    ck_assert(scene_build(scene));
    ck_assert_float_eq(LEVELS->facts(scene->level).voxel_size, RADIUS / 4);
    ck_assert_float_eq_tol(way_length(scene, AT(-499, 0, 0), AT(499, 0, 0)), 998.01f, 0.02f);
    ck_assert_float_eq_tol(way_length(scene, AT(-4, 0, 0), AT(4, 0, 0)), 10.34f, 0.2f);
    scene_destroy(scene);
}

TEST(more_storeys_than_recast_can_join_are_refused) {
    Scene *scene = scene_create(0, 0);
    for (int i = 0; i < 70; i++) add_ramp(scene, AT(0, 0, 3 * i), AT(2, 2, 3 * i));
    ck_assert(!scene_build(scene) && strstr(scene->fault.help, "60 storeys"));
    scene->indices.count = 60 * 6;
    ck_assert(scene_build(scene));
    ck_assert_float_eq(way_length(scene, AT(1, 0.5f, 177), AT(1, 1.5f, 177)), 1);
    scene_destroy(scene);
}

TEST(a_level_in_centimetres_and_far_from_the_origin_gives_the_same_ways) {
    Scene *scene = two_storeys();
    for (uint32_t i = 0; i < scene->vertices.count; i++) {
        scene->vertices.items[i] = 100 * scene->vertices.items[i] + 300000;
    }
    scene->desc.agent_radius = scene->desc.max_climb = 40;
    scene->desc.agent_height = 180;
    ck_assert(scene_build(scene));
    Point3 below = {300800, 300000, 300000}, above = {300800, 300000, 300300};
    ck_assert_float_eq_tol(way_length(scene, below, above), 3050, 100);
    scene_destroy(scene);
}
