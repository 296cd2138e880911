#include "navigation/reference.h"
#include "support/test.h"

static uint32_t blocker(Scene *scene, Point3 from, Point3 to) {
    return LEVELS->sight(&scene->query, from, to, NULL);
}

TEST(the_nearest_wall_that_stands_and_is_high_enough_blocks_the_view) {
    Scene *scene = scene_create(40, 40);
    add_wall(scene, 8, -1, 8, 1);
    add_door(scene, 5, -1, 5, 1);
    add_wall(scene, 2, -1, 2, 1)->height = 1.5f;
    ck_assert(scene_build(scene));
    float share;
    ck_assert_uint_eq(LEVELS->sight(&scene->query, AT(0, 0, 0), AT(10, 0, 0), &share), 1);
    ck_assert_float_eq_tol(share, 0.49f, 1e-5f);
    ck_assert_uint_eq(blocker(scene, AT(10, 0, 0), AT(0, 0, 0)), 0);
    ck_assert_uint_eq(blocker(scene, AT(0, 0, 0), AT(4, 0, -1)), 2);
    ck_assert_uint_eq(blocker(scene, AT(0, 0, 0), AT(10, 0, 4)), BLOCKER_NONE);
    scene->doors[0] = 0;
    ck_assert_uint_eq(blocker(scene, AT(0, 0, 0), AT(10, 0, 0)), 0);
    ck_assert_uint_eq(LEVELS->sight(&scene->query, AT(0, 0, 0), AT(7, 0, 0), &share), BLOCKER_NONE);
    ck_assert_float_eq(share, 1);
    ck_assert_uint_eq(blocker(scene, AT(1, 1, 0), AT(1, 1, 0)), BLOCKER_NONE);
    ck_assert_uint_eq(blocker(scene, AT(-1e9f, 0, 0), AT(1e9f, 0, 0)), 0);
    ck_assert_uint_eq(blocker(scene, AT(NAN, 0, 0), AT(1, 1, 0)), BLOCKER_GROUND);
    scene_destroy(scene);
}

TEST(nothing_is_seen_through_the_joint_of_two_walls) {
    Scene *scene = scene_create(40, 40);
    add_wall(scene, 5, -3, 5, 0.1f)->thickness = 0;
    add_wall(scene, 5, 0.1f, 5, 3)->thickness = 0;
    ck_assert(scene_build(scene));
    ck_assert_uint_ne(blocker(scene, AT(0, 0.1f, 0), AT(10, 0.1f, 0)), BLOCKER_NONE);
    scene_destroy(scene);
}

/* Walls far off leave the others in one crowded cell. */
TEST_LOOP(sight_agrees_with_trying_every_wall, 2) {
    Random random = random_stream(8, (uint64_t)_i);
    Scene *scene = scene_create(100, 100);
    scatter_walls(scene, &random, 150, 6);
    if (_i) add_wall(scene, -3000, -2000, -3000, -2001), add_wall(scene, 900, 4000, 901, 4000);
    ck_assert(scene_build(scene));
    uint32_t clear = 0;
    for (int i = 0; i < 1000; i++) {
        Point3 from = random_point(scene, &random), to = random_point(scene, &random);
        if (i % 4 == 0) to.x = from.x;
        uint32_t wall = blocker(scene, from, to);
        clear += wall == BLOCKER_NONE;
        REQUIRE(wall == BLOCKER_NONE ? clearance_along(scene, from, to) > 0
                                     : gap_to_wall(&scene->walls.items[wall], from, to) < 1e-4);
    }
    ck_assert_uint_gt(clear, 100);
    ck_assert_uint_lt(scene->query.work, 1000 * 40);
    scene_destroy(scene);
}
