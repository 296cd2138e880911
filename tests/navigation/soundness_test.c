/* Levels too tangled for a reference. What can be reached must have a way that can be walked. */
#include "navigation/crowd.h"
#include "navigation/reference.h"
#include "support/test.h"

static float jittered(Random *random, float value) {
    static const float sizes[] = {0, 0, 1e-6f, 4e-6f, 1e-5f, 1e-4f, 1e-2f};
    return value + sizes[random_below(random, COUNT_OF(sizes))] * random_between(random, -1, 1);
}

static void check_jittered_walls(uint64_t seed) {
    static const float steps[][2] = {{1, 0}, {0, 1}, {1, 0}, {0, 1}, {1, 1}, {-1, 1}};
    Random random = random_stream(30, seed);
    Scene *scene = scene_create(24, 24);
    while (scene->walls.count < 80) {
        float x = (float)random_below(&random, 25) - 12, y = (float)random_below(&random, 25) - 12;
        const float *step = steps[random_below(&random, COUNT_OF(steps))];
        for (uint32_t copies = 1 + random_below(&random, 3); copies; copies--) {
            float length = 1 + (float)random_below(&random, 3);
            float ends[4] = {x, y, x + step[0] * length, y + step[1] * length};
            for (int i = 0; i < 4; i++) ends[i] = jittered(&random, ends[i]);
            LevelWall *wall = add_wall(scene, ends[0], ends[1], ends[2], ends[3]);
            if (!random_below(&random, 3)) wall->door = random_below(&random, 64);
        }
    }
    ck_assert(scene_build(scene));
    for (int i = 0; i < 100; i++) {
        scene->doors[0] = random_next(&random);
        Point3 from = random_point(scene, &random), to = random_point(scene, &random);
        double clearance = clearance_along(scene, from, from) / RADIUS;
        REQUIRE(LEVELS->can_stand(&scene->query, from) ? clearance > 0.995 : clearance < 1.036);
        LevelWay way;
        bool is_found = LEVELS->find_way(&scene->query, from, to, &way);
        REQUIRE(is_found == LEVELS->reachable(&scene->query, from, to));
        for (uint32_t k = 1; k < way.corners.count; k++) {
            const Point3 *leg = way.corners.items + k - 1;
            REQUIRE(clearance_along(scene, leg[0], leg[1]) > 0.995 * RADIUS);
        }
        float there = way.length, back = way_length(scene, to, from);
        REQUIRE(there <= 1.026f * back && back <= 1.026f * there);
    }
    scene_destroy(scene);
}

TEST_ROUNDS(walls_that_almost_coincide_neither_leak_nor_cut_off, 10) {
    check_jittered_walls((uint64_t)_i);
}

TEST(a_sliver_along_the_edge_of_the_floor_is_no_way_through_a_wall) {
    check_jittered_walls(159);
}

static void add_clutter(Scene *scene, Random *random) {
    Point3 low = random_point(scene, random), high = low;
    high.x += random_between(random, 0.1f, 5);
    high.y += random_between(random, 0.1f, 5);
    switch (random_below(random, 4)) {
    case 0: add_box(scene, low, AT(high.x, high.y, random_between(random, 0.05f, 2))); break;
    case 1: add_ramp(scene, low, AT(high.x + 2, high.y, 2.5f)); break;
    case 2: add_ramp(scene, AT(low.x, low.y, 2.5f), AT(high.x + 2, high.y + 2, 2.5f)); break;
    default: add_triangle(scene, low, AT(high.x, low.y + 1, 1), AT(low.x - 1, high.y, 0.3f));
    }
}

static void check_cluttered_mesh(uint64_t seed) {
    Random random = random_stream(31, seed);
    Scene *scene = scene_create(24, 24);
    add_ramp(scene, AT(-12, -12, 0), AT(12, 12, 0));
    for (int i = 0; i < 25; i++) add_clutter(scene, &random);
    scatter_walls(scene, &random, 8, 5);
    for (uint32_t i = 0; i < 4; i++) scene->walls.items[i].door = i;
    scene->doors[0] = random_next(&random);
    Crowd *crowd = crowd_create(scene, 0.1f);
    for (int i = 0; i < 40; i++) {
        Point3 ends[2];
        for (int k = 0; k < 2; k++) {
            Point3 near = random_point(scene, &random);
            near.z = random_between(&random, 0, 3);
            REQUIRE(LEVELS->nearest(&scene->query, near, INFINITY, &ends[k]));
            REQUIRE(LEVELS->can_stand(&scene->query, ends[k]));
        }
        float length = way_length(scene, ends[0], ends[1]);
        REQUIRE(!isinf(length) == LEVELS->reachable(&scene->query, ends[0], ends[1]));
        if (isinf(length)) continue;
        crowd->count = crowd->tick = 0;
        add_member(crowd, ends[0], ends[1]);
        REQUIRE(crowd_run(crowd, 60) < length / 3 + 0.5f);
    }
    ck_assert(!crowd->has_left_ground);
    ck_assert_float_lt(crowd->most_haste, 1.01f);
    crowd_destroy(crowd);
}

TEST_ROUNDS(what_can_be_reached_on_a_cluttered_mesh_can_be_walked_to, 5) {
    check_cluttered_mesh((uint64_t)_i);
}

TEST(one_who_stands_on_a_square_corner_gets_round_it) {
    check_cluttered_mesh(57);
}
