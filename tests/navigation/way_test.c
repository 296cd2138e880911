#include <string.h>

#include "navigation/reference.h"
#include "support/test.h"

static void assert_walkable(Scene *scene, const LevelWay *way) {
    for (uint32_t i = 1; i < way->corners.count; i++) {
        const Point3 *leg = way->corners.items + i - 1;
        REQUIRE(clearance_along(scene, leg[0], leg[1]) > 0.995 * RADIUS);
    }
}

static void assert_near_shortest(Scene *scene, const Reference *reference, Point3 from, Point3 to) {
    LevelWay way;
    bool is_found = LEVELS->find_way(&scene->query, from, to, &way);
    double shortest = reference_length(reference, from, to);
    REQUIRE(is_found == LEVELS->reachable(&scene->query, from, to));
    if (is_found != isfinite(shortest) || way.length > 1.05 * shortest ||
        way.length < 0.998 * shortest) {
        ck_abort_msg("%.9g, %.9g to %.9g, %.9g is %g long, not %g", from.x, from.y, to.x, to.y,
                     way.length, shortest);
    }
    assert_walkable(scene, &way);
}

static void check_against_reference(Scene *scene, Random *random) {
    ck_assert(scene_build(scene));
    scene->doors[0] = random_next(random);
    Reference *reference = reference_create(scene);
    for (int i = 0; i < 40; i++) {
        Point3 from = standing_point(scene, random), to = standing_point(scene, random);
        /* Short ways round the end of a wall are the hardest. */
        for (int k = 0; i % 2 && k < 200 && apart(from, to) > 2.5f; k++) {
            to = standing_point(scene, random);
        }
        assert_near_shortest(scene, reference, from, to);
    }
    reference_destroy(reference);
    scene_destroy(scene);
}

TEST_ROUNDS(ways_among_scattered_walls_are_within_5_percent_of_the_shortest, 20) {
    Random random = random_stream(1, (uint64_t)_i);
    Scene *scene = scene_create(24, 20);
    while (scene->walls.count < 20) {
        scatter_walls(scene, &random, 1, 9);
        LevelWall *wall = &scene->walls.items[scene->walls.count - 1];
        wall->thickness = random_between(&random, 0.01f, 1);
        if (!random_below(&random, 3)) wall->door = random_below(&random, 8);
        scene->walls.count -= leaves_doubtful_gap(scene);
    }
    check_against_reference(scene, &random);
}

TEST_ROUNDS(so_are_ways_among_walls_that_meet_overlap_and_line_up, 20) {
    static const float steps[][2] = {{1, 0}, {0, 1}, {1, 0}, {0, -1}, {1, 1}, {-1, 1}};
    Random random = random_stream(2, (uint64_t)_i);
    Scene *scene = scene_create(16, 16);
    /* Turned, they are in line only as nearly as floats allow. */
    float angle = _i % 2 ? random_unit(&random) : 0, c = cosf(angle), s = sinf(angle);
    while (scene->walls.count < 24) {
        float x = 2 * (float)random_below(&random, 9) - 8,
              y = 2 * (float)random_below(&random, 9) - 8;
        const float *step = steps[random_below(&random, COUNT_OF(steps))];
        float length = 2 + 2 * (float)random_below(&random, 3);
        float u = x + step[0] * length, v = y + step[1] * length;
        LevelWall *wall =
            add_wall(scene, c * x - s * y, s * x + c * y, c * u - s * v, s * u + c * v);
        if (!random_below(&random, 3)) wall->door = random_below(&random, 8);
        scene->walls.count -= leaves_doubtful_gap(scene);
    }
    check_against_reference(scene, &random);
}

TEST_ROUNDS(so_are_ways_through_rooms, 5) {
    Random random = random_stream(3, (uint64_t)_i);
    Scene *scene = scene_create(24, 24);
    add_rooms(scene, &random, 4, true);
    check_against_reference(scene, &random);
}

TEST(a_way_can_start_and_end_at_the_corners_of_another) {
    Random random = random_stream(4, 0);
    Scene *scene = scene_create(60, 60);
    add_rooms(scene, &random, 10, false);
    scatter_walls(scene, &random, 20, 4);
    ck_assert(scene_build(scene));
    for (int i = 0; i < 300; i++) {
        LevelWay way;
        Point3 from = standing_point(scene, &random), to = standing_point(scene, &random);
        if (!LEVELS->find_way(&scene->query, from, to, &way)) continue;
        assert_walkable(scene, &way);
        Point3 middle = way.corners.items[way.corners.count / 2];
        float halves = way_length(scene, from, middle) + way_length(scene, middle, to);
        REQUIRE(fabsf(halves - way.length) <= 0.026f * way.length);
    }
    scene_destroy(scene);
}

TEST(an_answer_does_not_depend_on_what_was_asked_before) {
    Random random = random_stream(5, 0);
    Scene *scene = scene_create(48, 48), *other = scene_create(90, 90);
    add_rooms(scene, &random, 8, true);
    scatter_walls(other, &random, 100, 8);
    ck_assert(scene_build(scene) && scene_build(other));
    for (int i = 0; i < 100; i++) {
        scene->doors[0] = random_next(&random);
        Point3 from = random_point(scene, &random), to = random_point(scene, &random);
        way_length(other, to, from);
        LevelQuery used = {scene->level, scene->doors, other->query.scratch};
        LevelQuery fresh = {scene->level, scene->doors, LEVELS->create_scratch(&(Allocator){0})};
        LevelWay a, b;
        bool is_found = LEVELS->find_way(&used, from, to, &a);
        REQUIRE(is_found == LEVELS->find_way(&fresh, from, to, &b));
        REQUIRE(used.work == fresh.work && a.length == b.length);
        REQUIRE(a.corners.count == b.corners.count);
        for (uint32_t k = 0; k < a.corners.count; k++) {
            REQUIRE(apart(a.corners.items[k], b.corners.items[k]) == 0);
        }
        LEVELS->destroy_scratch(fresh.scratch);
    }
    scene_destroy(scene);
    scene_destroy(other);
}

TEST(an_end_moves_to_the_ground_if_that_is_within_twice_the_radius) {
    Scene *scene = scene_create(20, 20);
    add_wall(scene, 5, -3, 5, 3)->thickness = 4;
    ck_assert(scene_build(scene));
    ck_assert_float_eq_tol(way_length(scene, AT(0, 0, 0), AT(3.3f, 0, 0)), 2.6f, 0.001f);
    ck_assert(isinf(way_length(scene, AT(0, 0, 0), AT(3.5f, 0, 0))));
    ck_assert_float_eq_tol(way_length(scene, AT(-10.3f, 0, 0), AT(0, 0, 0)), 9.6f, 0.001f);
    ck_assert(isinf(way_length(scene, AT(-10.5f, 0, 0), AT(0, 0, 0))));
    ck_assert_float_eq(way_length(scene, AT(0, 0, 1.5f), AT(0, 2, 0)), 2);
    ck_assert(isinf(way_length(scene, AT(0, 0, 5), AT(0, 2, 0))));
    ck_assert(isinf(way_length(scene, AT(NAN, 0, 0), AT(0, INFINITY, 0))));
    ck_assert_float_eq(way_length(scene, AT(1, 1, 0), AT(1, 1, 0)), 0);

    Point3 found;
    ck_assert(!LEVELS->nearest(&scene->query, AT(4, 0, 0), 1, &found));
    ck_assert(LEVELS->nearest(&scene->query, AT(4, 0, 0), 2, &found));
    ck_assert_float_lt(apart(found, AT(2.6f, 0, 0)), 0.001f);
    ck_assert(LEVELS->nearest(&scene->query, AT(900, 0, 70), INFINITY, &found));
    ck_assert_float_lt(apart(found, AT(9.6f, 0, 0)), 0.001f);
    ck_assert(LEVELS->can_stand(&scene->query, found));
    ck_assert_uint_eq(LEVELS->blame_point(&scene->query, AT(2.7f, 0, 0)), 0);
    ck_assert_uint_eq(LEVELS->blame_point(&scene->query, AT(2.5f, 0, 0)), BLOCKER_NONE);
    ck_assert_uint_eq(LEVELS->blame_point(&scene->query, AT(-9.9f, 0, 0)), BLOCKER_GROUND);
    scene_destroy(scene);
}

static const struct {
    float foot, height, gap;
    bool is_passable;
} barriers[] = {{0, 0.39f, 0, true}, {0, 0.4f, 0, false},  {1.7f, 1, 0, false}, {1.9f, 1, 0, true},
                {-4, 3, 0, true},    {0, 3, 0.79f, false}, {0, 3, 0.8f, true}};

TEST_LOOP(a_wall_bars_the_way_unless_one_fits_over_under_or_through, COUNT_OF(barriers)) {
    Scene *scene = scene_create(10, 10);
    for (int side = -1; side <= 1; side += 2) {
        LevelWall *wall = add_wall(scene, 0, 5.0f * side, 0, barriers[_i].gap / 2 * side);
        wall->from.z = wall->to.z = barriers[_i].foot;
        wall->height = barriers[_i].height;
    }
    ck_assert(scene_build(scene));
    ck_assert_int_eq(isfinite(way_length(scene, AT(-3, 2, 0), AT(3, 2, 0))) != 0,
                     barriers[_i].is_passable);
    scene_destroy(scene);
}

TEST(with_y_up_the_ground_is_x_and_z) {
    Scene *scene = scene_create(60, 40);
    scene->desc.is_z_up = false;
    *add_wall(scene, 0, 0, 0, 0) = (LevelWall){{10, 0, -20}, {10, 0, 15}, 0.2f, 3, NO_INDEX};
    ck_assert(scene_build(scene));
    ck_assert(LEVELS->can_stand(&scene->query, AT(29, 0, 19)));
    ck_assert(!LEVELS->can_stand(&scene->query, AT(19, 0, 21)));
    LevelWay way;
    ck_assert(LEVELS->find_way(&scene->query, AT(0, 0, 0), AT(15, 0, 0), &way));
    ck_assert_float_eq_tol(way.length, 34.9f, 0.2f);
    EACH (const Point3, corner, way.corners) ck_assert_float_eq(corner->y, 0);
    ck_assert_uint_eq(LEVELS->sight(&scene->query, AT(0, 0, 0), AT(15, 0, 0), NULL), 0);
    ck_assert_uint_eq(LEVELS->sight(&scene->query, AT(0, 2, 0), AT(15, 2, 0), NULL), BLOCKER_NONE);
    scene_destroy(scene);
}

TEST(a_place_that_is_walled_off_is_answered_without_a_search) {
    Random random = random_stream(6, 0);
    Scene *scene = scene_create(100, 100);
    scatter_walls(scene, &random, 200, 4);
    add_wall(scene, 0, -50, 0, 0);
    add_door(scene, 0, 0, 0, 50);
    ck_assert(scene_build(scene));
    Point3 from, to;
    ck_assert(LEVELS->nearest(&scene->query, AT(-40, 10, 0), INFINITY, &from));
    ck_assert(LEVELS->nearest(&scene->query, AT(40, 10, 0), INFINITY, &to));
    scene->query.work = 0;
    ck_assert(isinf(way_length(scene, from, to)));
    ck_assert_uint_lt(scene->query.work, 200);
    scene->doors[0] = 0;
    ck_assert_float_lt(way_length(scene, from, to), 90);
    scene_destroy(scene);
}

/* No call to the C library's mathematics goes into this level. */
TEST(ways_have_the_same_bits_with_every_compiler) {
    Random random = random_stream(14, 0);
    Scene *scene = scene_create(48, 48);
    add_rooms(scene, &random, 8, true);
    for (int i = 0; i < 20; i++) {
        Point3 a = random_point(scene, &random), b = random_point(scene, &random);
        add_wall(scene, a.x, a.y, a.x + b.x / 8, a.y + b.y / 8);
    }
    ck_assert(scene_build(scene));
    uint64_t hash = 0;
    for (int i = 0; i < 200; i++) {
        scene->doors[0] = random_next(&random);
        Point3 from = random_point(scene, &random), to = random_point(scene, &random);
        float length = way_length(scene, from, to);
        uint32_t bits;
        memcpy(&bits, &length, sizeof bits);
        hash = hash_add(hash_add(hash, bits), scene->query.work);
    }
    ck_assert_uint_eq(hash, 17620542985268393051u);
    scene_destroy(scene);
}
