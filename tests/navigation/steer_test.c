#include "navigation/crowd.h"
#include "support/test.h"

enum { SEEDS = 6 };

static const float frames[] = {1 / 30.0f, 1 / 60.0f, 0.1f};

static Crowd *crowd_on(Scene *scene, int seed) {
    return crowd_create(scene, frames[seed % 3]);
}

/* Two halls, and a corridor between them from x = -length / 2 to length / 2. */
static Scene *corridor(float length, float width) {
    Scene *scene = scene_create(length + 20, 12);
    add_wall(scene, 0, width / 2, 0, 6)->thickness = length;
    add_wall(scene, 0, -width / 2, 0, -6)->thickness = length;
    return scene;
}

static void add_crossers(Crowd *crowd, int seed, int east, int west) {
    Random random = random_stream(20, (uint64_t)seed);
    float edge = crowd->scene->desc.size[0] / 2;
    for (int i = 0; i < east + west; i++) {
        Point3 a = vacant_point(crowd, &random, AT(-edge, -6, 0), AT(8 - edge, 6, 0));
        Point3 b = vacant_point(crowd, &random, AT(edge - 8, -6, 0), AT(edge, 6, 0));
        Member *member = i < east ? add_member(crowd, a, b) : add_member(crowd, b, a);
        member->walker.priority = (uint32_t)random_next(&random);
        if (seed % 2) member->speed = random_between(&random, 1.5f, 5);
    }
}

static void assert_all_arrive(Crowd *crowd, float seconds) {
    ck_assert_float_lt(crowd_run(crowd, seconds), seconds);
    ck_assert_float_gt(crowd->least_gap, 1.995f * RADIUS);
    ck_assert_float_lt(crowd->most_haste, 1.01f);
    ck_assert(!crowd->has_left_ground);
    crowd_destroy(crowd);
}

TEST_LOOP(one_alone_walks_its_way_at_full_speed, 3) {
    Random random = random_stream(21, 0);
    Scene *scene = scene_create(36, 36);
    add_rooms(scene, &random, 6, false);
    Crowd *crowd = crowd_on(scene, _i);
    float seconds = way_length(scene, AT(-15, -15, 0), AT(15, 15, 0)) / 3;
    add_member(crowd, AT(-15, -15, 0), AT(15, 15, 0));
    ck_assert_float_eq_tol(crowd_run(crowd, 60), seconds, 0.11f);
    ck_assert_uint_eq(crowd->ways_found, 1);
    crowd_destroy(crowd);
}

TEST_LOOP(two_that_meet_head_on_in_the_open_hardly_slow_down, 3) {
    Crowd *crowd = crowd_on(scene_create(20, 20), _i);
    add_member(crowd, AT(-6, 0, 0), AT(6, 0, 0));
    add_member(crowd, AT(6, 0, 0), AT(-6, 0, 0));
    assert_all_arrive(crowd, 4.3f);
}

TEST_LOOP(two_pass_in_a_corridor_two_wide, 3) {
    Crowd *crowd = crowd_on(corridor(20, 1.7f), _i);
    add_member(crowd, AT(-9, 0, 0), AT(9, 0, 0));
    add_member(crowd, AT(9, 0, 0), AT(-9, 0, 0));
    assert_all_arrive(crowd, 6.5f);
}

TEST_LOOP(in_a_corridor_one_wide_the_later_backs_out, 3) {
    Crowd *crowd = crowd_on(corridor(10, 0.9f), _i);
    add_member(crowd, AT(-7, 0, 0), AT(7, 0, 0));
    add_member(crowd, AT(7, 0, 0), AT(-7, 0, 0));
    assert_all_arrive(crowd, 11);
}

TEST_ROUNDS(crowds_cross_in_a_corridor_two_wide, SEEDS) {
    Crowd *crowd = crowd_on(corridor(10, 1.7f), _i);
    add_crossers(crowd, _i, 10, 10);
    assert_all_arrive(crowd, 60);
}

TEST_ROUNDS(crowds_cross_in_a_corridor_one_wide, SEEDS) {
    Crowd *crowd = crowd_on(corridor(8, 1), _i);
    add_crossers(crowd, _i, 5, 5);
    assert_all_arrive(crowd, 60);
}

TEST_ROUNDS(crowds_cross_in_a_doorway, SEEDS) {
    Crowd *crowd = crowd_on(corridor(0.2f, 1.1f), _i);
    add_crossers(crowd, _i, 10, 10);
    assert_all_arrive(crowd, 30);
}

TEST_ROUNDS(a_crowd_leaves_by_a_doorway, SEEDS) {
    Crowd *crowd = crowd_on(corridor(0.2f, 1.1f), _i);
    add_crossers(crowd, _i, 30, 0);
    assert_all_arrive(crowd, 30);
}

TEST_ROUNDS(two_pairs_cross_in_a_corridor_one_wide_that_bends, SEEDS) {
    Scene *scene = scene_create(26, 12);
    static const float sides[][4] = {{-3, -6, -3, -2.6f},       {-3, -2.6f, 0.6f, -2.6f},
                                     {0.6f, -2.6f, 0.6f, 1.4f}, {0.6f, 1.4f, 3, 1.4f},
                                     {-3, -1.4f, -0.6f, -1.4f}, {-0.6f, -1.4f, -0.6f, 2.6f},
                                     {-0.6f, 2.6f, 3, 2.6f},    {3, 2.6f, 3, 6}};
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        add_wall(scene, sides[i][0], sides[i][1], sides[i][2], sides[i][3]);
    }
    Crowd *crowd = crowd_on(scene, _i);
    add_crossers(crowd, _i, 2, 2);
    assert_all_arrive(crowd, 60);
}

static void cross_small_rooms(int seed) {
    Random random = random_stream(23, (uint64_t)seed);
    Scene *scene = scene_create(16, 16);
    add_rooms(scene, &random, 4, false);
    Crowd *crowd = crowd_create(scene, seed % 2 ? 0.05f : 0.5f);
    while (crowd->count < 24) {
        Point3 from = vacant_point(crowd, &random, AT(-8, -8, 0), AT(8, 8, 0));
        Point3 to = vacant_point(crowd, &random, AT(-8, -8, 0), AT(8, 8, 0));
        add_member(crowd, from, LEVELS->reachable(&scene->query, from, to) ? to : from);
    }
    assert_all_arrive(crowd, 120);
}

TEST_ROUNDS(a_crowd_goes_every_way_through_small_rooms, SEEDS) {
    cross_small_rooms(_i);
}

/* In these, a long step slides into another, and veering leads nowhere. */
TEST_LOOP(so_does_it_in_awkward_cases, 2) {
    cross_small_rooms(_i ? 235 : 80);
}

TEST_ROUNDS(many_get_to_one_point, SEEDS) {
    Random random = random_stream(22, (uint64_t)_i);
    Crowd *crowd = crowd_on(scene_create(20, 20), _i);
    crowd->within = _i % 2 ? 0.5f : 0;
    for (int i = 0; i < 20; i++) {
        add_member(crowd, vacant_point(crowd, &random, AT(-9, -9, 0), AT(9, 9, 0)), AT(0, 0, 0));
    }
    assert_all_arrive(crowd, 20);
}

TEST_ROUNDS(the_idle_make_room, SEEDS) {
    Crowd *crowd = crowd_on(corridor(8, _i % 2 ? 1 : 1.7f), _i);
    for (int i = -3; i <= 3; i += 2) add_member(crowd, AT(i, 0, 0), AT(i, 0, 0));
    add_crossers(crowd, _i, 2, 1);
    assert_all_arrive(crowd, 30);
}

TEST_LOOP(one_is_let_out_of_a_dead_end_by_one_who_goes_first, 3) {
    Scene *scene = corridor(10, 1);
    add_wall(scene, 5, -1, 5, 1);
    Crowd *crowd = crowd_on(scene, _i);
    add_member(crowd, AT(-7, 0, 0), AT(4.4f, 0, 0));
    add_member(crowd, AT(4, 0, 0), AT(-9, 0, 0));
    assert_all_arrive(crowd, 15);
}

TEST_LOOP(one_who_idles_in_a_corner_is_let_out_of_it, 3) {
    Crowd *crowd = crowd_on(scene_create(10, 10), _i);
    add_member(crowd, AT(0, 0, 0), AT(4.5f, 4.5f, 0));
    add_member(crowd, AT(4.6f, 4.6f, 0), AT(4.6f, 4.6f, 0));
    assert_all_arrive(crowd, 8);
}

TEST(one_that_cannot_get_past_tells_how_long_it_has_waited) {
    Crowd *crowd = crowd_on(corridor(10, 1), 0);
    add_member(crowd, AT(-3, 0, 0), AT(9, 0, 0));
    add_member(crowd, AT(0, 0, 0), AT(0, 0, 0))->speed = 0;
    ck_assert(isinf(crowd_run(crowd, 10)));
    ck_assert_float_gt(crowd->members[0].walker.steering.waited, 8);
    ck_assert_float_gt(crowd->least_gap, 1.995f * RADIUS);
    crowd_destroy(crowd);
}

TEST(those_that_start_in_one_place_part) {
    Crowd *crowd = crowd_on(scene_create(20, 20), 0);
    for (int i = 0; i < 5; i++) add_member(crowd, AT(0, 0, 0), AT(8, 2 * i - 4, 0));
    ck_assert_float_lt(crowd_run(crowd, 10), 5);
    crowd_destroy(crowd);
}

TEST(one_walks_up_a_ramp_and_over_the_head_of_another) {
    Scene *scene = scene_create(0, 0);
    add_ramp(scene, AT(-8, -2, 0), AT(8, 2, 0));
    add_ramp(scene, AT(-5, -2, 0), AT(1, 2, 3));
    add_ramp(scene, AT(1, -2, 3), AT(8, 2, 3));
    Crowd *crowd = crowd_on(scene, 0);
    add_member(crowd, AT(-7, 0, 0), AT(7, 0, 3));
    add_member(crowd, AT(4, 0, 0), AT(4, 0, 0));
    assert_all_arrive(crowd, 5);
}
