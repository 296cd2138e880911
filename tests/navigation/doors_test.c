#include "navigation/reference.h"
#include "support/test.h"

/* Three rooms in a row. Wall 1 is door 0, and wall 4 is door 1. */
static Scene *two_doors(void) {
    Scene *scene = scene_create(30, 10);
    for (int side = -1; side <= 1; side += 2) {
        float x = 5.0f * (float)side;
        add_wall(scene, x, -5, x, -1);
        add_door(scene, x, -1, x, 1);
        add_wall(scene, x, 1, x, 5);
    }
    return scene;
}

TEST(a_way_needs_every_door_on_it_open) {
    Scene *scene = two_doors();
    ck_assert(scene_build(scene));
    static const uint32_t blamed[4] = {BLOCKER_NONE, 1, 4, 1};
    Point3 from = {-10, 4, 0}, to = {10, 4, 0};
    for (uint32_t doors = 0; doors < 4; doors++) {
        scene->doors[0] = doors;
        ck_assert_int_eq(LEVELS->reachable(&scene->query, from, to), !doors);
        ck_assert_int_eq(isinf(way_length(scene, from, to)) != 0, doors != 0);
        ck_assert_uint_eq(LEVELS->blame_way(&scene->query, from, to), blamed[doors]);
    }
    ck_assert_uint_eq(LEVELS->blame_way(&scene->query, to, from), 4);
    scene->query.doors = NULL;
    ck_assert_float_eq_tol(way_length(scene, from, to), 22.1f, 0.2f);
    scene_destroy(scene);
}

TEST(where_no_door_would_help_a_wall_is_to_blame) {
    Scene *scene = two_doors();
    add_wall(scene, 12, -5, 12, 5)->height = 1;
    add_wall(scene, 0, -2, 0, 2)->thickness = 4;
    ck_assert(scene_build(scene));
    scene->doors[0] = 0;
    ck_assert_uint_eq(LEVELS->blame_way(&scene->query, AT(8, 0, 0), AT(14, 0, 0)), 6);
    ck_assert_uint_eq(LEVELS->blame_way(&scene->query, AT(-10, 0, 0), AT(0, 0, 0)), 7);
    ck_assert_uint_eq(LEVELS->blame_way(&scene->query, AT(8, 0, 0), AT(8, 9, 0)), BLOCKER_GROUND);
    scene_destroy(scene);
}

TEST(an_end_at_the_wrong_height_is_to_blame) {
    Scene *scene = two_doors();
    ck_assert(scene_build(scene));
    ck_assert_uint_eq(LEVELS->blame_way(&scene->query, AT(8, 0, 0), AT(9, 0, 5)), BLOCKER_ABOVE);
    ck_assert_uint_eq(LEVELS->blame_way(&scene->query, AT(8, 0, -2), AT(9, 0, 0)), BLOCKER_BELOW);
    ck_assert_uint_eq(LEVELS->blame_way(&scene->query, AT(8, 0, 0), AT(9, 9, 5)), BLOCKER_GROUND);
    ck_assert_uint_eq(LEVELS->blame_point(&scene->query, AT(8, 4.9f, 1)), BLOCKER_GROUND);
    scene_destroy(scene);
}

TEST(one_on_whom_a_door_shuts_leaves_by_the_nearest_side) {
    Scene *scene = two_doors();
    scene->walls.items[1].thickness = 3;
    ck_assert(scene_build(scene));
    Point3 out = LEVELS->push_out(&scene->query, AT(-5.1f, 0, 0));
    ck_assert_float_eq_tol(apart(out, AT(-5.1f, 0, 0)), 1.46f, 0.05f);
    ck_assert(out.x < -5 && LEVELS->can_stand(&scene->query, out));
    out = LEVELS->push_out(&scene->query, AT(5.01f, 0.5f, 0));
    ck_assert_float_lt(apart(out, AT(5.5f, 0.5f, 0)), 0.001f);
    ck_assert_float_eq(apart(LEVELS->push_out(&scene->query, out), out), 0);
    ck_assert_uint_eq(LEVELS->blame_way(&scene->query, AT(-10, 0, 0), AT(0, 0, 0)), 1);
    scene_destroy(scene);
}

TEST(a_door_pushes_nobody_through_a_wall) {
    Scene *scene = scene_create(20, 20);
    add_wall(scene, -10, -0.6f, 10, -0.6f);
    add_wall(scene, -10, 0.6f, 10, 0.6f);
    add_door(scene, -4, 0, 4, 0);
    ck_assert(scene_build(scene));
    ck_assert_float_lt(apart(LEVELS->push_out(&scene->query, AT(1, 0, 0)), AT(4.4f, 0, 0)), 0.001f);
    scene_destroy(scene);
}

TEST_ROUNDS(open_doors_are_as_no_doors, 5) {
    Random random = random_stream(7, (uint64_t)_i);
    Scene *scene = scene_create(60, 60), *plain = scene_create(60, 60);
    add_rooms(scene, &random, 10, true);
    scatter_walls(scene, &random, 30, 6);
    for (uint32_t i = 1; i <= 30; i++) scene->walls.items[scene->walls.count - i].door = i;
    scene->doors[0] = random_next(&random), scene->doors[1] = random_next(&random);
    EACH (const LevelWall, wall, scene->walls) {
        if (wall->door != NO_INDEX && !(scene->doors[wall->door / 64] >> wall->door % 64 & 1))
            continue;
        add_wall(plain, wall->from.x, wall->from.y, wall->to.x, wall->to.y);
    }
    ck_assert(scene_build(scene) && scene_build(plain));
    for (int i = 0; i < 300; i++) {
        Point3 from = standing_point(plain, &random), to = standing_point(plain, &random);
        float gated = way_length(scene, from, to), fixed = way_length(plain, from, to);
        REQUIRE(gated <= 1.026f * fixed && fixed <= 1.026f * gated);
    }
    scene_destroy(scene);
    scene_destroy(plain);
}
