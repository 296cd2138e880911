#include <stddef.h>

#include "navigation/reference.h"
#include "support/ledger.h"
#include "support/test.h"

TEST(the_table_is_the_one_that_the_core_knows) {
    ck_assert(level_table_fits(LEVELS));
    deem_levels other = *LEVELS;
    other.revision++;
    ck_assert(!level_table_fits(&other));
}

static const struct {
    size_t offset;
    float value;
    LevelPart part;
} bad_numbers[] = {
    {offsetof(LevelDesc, size), 0.7f, LEVEL_PART_SIZE},
    {offsetof(LevelDesc, size), 1e9f, LEVEL_PART_SIZE},
    {offsetof(LevelDesc, size), NAN, LEVEL_PART_SIZE},
    {offsetof(LevelDesc, agent_radius), 0, LEVEL_PART_AGENT_RADIUS},
    {offsetof(LevelDesc, agent_height), -1, LEVEL_PART_AGENT_HEIGHT},
    {offsetof(LevelDesc, eye_height), INFINITY, LEVEL_PART_EYE_HEIGHT},
    {offsetof(LevelDesc, max_climb), NAN, LEVEL_PART_MAX_CLIMB},
    {offsetof(LevelDesc, max_slope), 91, LEVEL_PART_MAX_SLOPE},
};

TEST_LOOP(a_number_out_of_range_is_named, COUNT_OF(bad_numbers)) {
    Scene *scene = scene_create(10, 10);
    *(float *)((char *)&scene->desc + bad_numbers[_i].offset) = bad_numbers[_i].value;
    ck_assert(!scene_build(scene));
    ck_assert_int_eq(scene->fault.part, bad_numbers[_i].part);
    scene_destroy(scene);
}

static const LevelWall bad_walls[] = {{{1, 1, 0}, {1, 1, 0}, 0.2f, 3},
                                      {{1, 1, 0}, {1, 1, 2}, 0.2f, 3},
                                      {{1, 1, 0}, {1e12f, 1, 0}, 0.2f, 3},
                                      {{1, 1, 0}, {2, 1, 0}, -1, 3},
                                      {{1, 1, 0}, {2, 1, 0}, 0.2f, NAN}};

TEST_LOOP(a_bad_wall_is_named, COUNT_OF(bad_walls)) {
    Scene *scene = scene_create(10, 10);
    add_wall(scene, 0, 0, 1, 0);
    *add_wall(scene, 0, 0, 0, 0) = bad_walls[_i];
    ck_assert(!scene_build(scene));
    ck_assert_int_eq(scene->fault.part, LEVEL_PART_WALL);
    ck_assert_uint_eq(scene->fault.wall, 1);
    scene_destroy(scene);
}

TEST(a_floor_that_is_all_wall_has_no_ground) {
    Scene *scene = scene_create(4, 4);
    add_wall(scene, -9, 0, 9, 0)->thickness = 9;
    ck_assert(scene_build(scene));
    ck_assert_uint_eq(LEVELS->facts(scene->level).triangle_count, 0);
    ck_assert(!LEVELS->nearest(&scene->query, AT(0, 0, 0), INFINITY, &AT(0)));
    ck_assert_uint_eq(LEVELS->blame_way(&scene->query, AT(0, 0, 0), AT(1, 0, 0)), 0);
    scene_destroy(scene);
}

TEST(the_triangles_cover_the_ground) {
    Scene *scene = scene_create(10.8f, 10.8f);
    add_wall(scene, 0, -9, 0, 9);
    ck_assert(scene_build(scene));
    float area = 0;
    for (uint32_t i = 0; i < LEVELS->facts(scene->level).triangle_count; i++) {
        Point3 at[3];
        LEVELS->triangle(scene->level, i, at);
        area +=
            (at[1].x - at[0].x) * (at[2].y - at[0].y) - (at[1].y - at[0].y) * (at[2].x - at[0].x);
    }
    ck_assert_float_eq_tol(area / 2, 90, 0.05f);
    scene_destroy(scene);
}

TEST(a_wide_open_field_does_without_a_graph) {
    Random random = random_stream(11, 0);
    Scene *scene = scene_create(8000, 8000);
    Ledger ledger = {.most_bytes = 40 << 20};
    scene->desc.allocator = ledger_allocator(&ledger);
    scatter_walls(scene, &random, 1200, 12);
    add_wall(scene, 0, -300, 0, 300);
    ck_assert(scene_build(scene));
    ck_assert(!LEVELS->facts(scene->level).has_graph);
    ck_assert_float_eq_tol(way_length(scene, AT(-400, 0, 0), AT(400, 0, 0)), 1005, 5);
    for (const LevelWall *wall = scene->walls.items; wall < scene->walls.items + 50; wall++) {
        Point3 middle = {(wall->from.x + wall->to.x) / 2, (wall->from.y + wall->to.y) / 2, 0};
        Point3 from = {middle.x * 0.9f, middle.y * 0.9f, 0};
        Point3 to = {middle.x * 1.005f, middle.y * 1.005f, 0};
        if (!LEVELS->can_stand(&scene->query, to) || fabsf(middle.x) < 1) continue;
        LevelWay way;
        REQUIRE(LEVELS->find_way(&scene->query, from, to, &way));
        REQUIRE(way.corners.count > 2 && way.length < apart(from, to) + 12);
        for (uint32_t i = 1; i < way.corners.count; i++) {
            const Point3 *leg = way.corners.items + i - 1;
            REQUIRE(clearance_along(scene, leg[0], leg[1]) > 0.99 * RADIUS);
        }
    }
    scene_destroy(scene);
}

TEST_LOOP(many_walls_get_a_graph_only_where_they_hide_each_other, 2) {
    Random random = random_stream(11, 1);
    Scene *scene = _i ? scene_create(1000, 1000) : scene_create(300, 300);
    scatter_walls(scene, &random, 5000, 6);
    ck_assert(scene_build(scene));
    ck_assert_int_eq(LEVELS->facts(scene->level).has_graph, !_i);
    scene_destroy(scene);
}

TEST_LOOP(each_allocation_of_a_build_may_fail, 2) {
    Random random = random_stream(12, 0);
    Scene *scene = scene_create(12, 12);
    add_rooms(scene, &random, 2, true);
    if (_i) add_ramp(scene, AT(-3, -3, 0), AT(3, 3, 1));
    Ledger ledger;
    scene->desc.allocator = ledger_allocator(&ledger);
    for (size_t refused = 1;; refused++) {
        ledger = (Ledger){.refused_request = refused};
        if (scene_build(scene)) break;
        REQUIRE(scene->fault.part == LEVEL_PART_MEMORY && !ledger.bytes);
    }
    ck_assert(!ledger_has_refused(&ledger));
    scene_destroy(scene);
    ck_assert_uint_eq(ledger.bytes, 0);
}

TEST(a_query_that_runs_out_of_memory_says_so_and_can_be_asked_again) {
    Random random = random_stream(13, 0);
    Scene *scene = scene_create(60, 60);
    scatter_walls(scene, &random, 60, 6);
    ck_assert(scene_build(scene));
    Point3 from = {-29, -29, 0}, to = {29, 29, 0};
    float length = way_length(scene, from, to);
    bool has_failed = true;
    for (size_t refused = 2; has_failed; refused++) {
        Ledger ledger = {.refused_request = refused};
        Allocator allocator = ledger_allocator(&ledger);
        LevelQuery query = {scene->level, NULL, LEVELS->create_scratch(&allocator)};
        LevelWay way;
        has_failed = !LEVELS->find_way(&query, from, to, &way);
        ck_assert(has_failed == query.is_out_of_memory && (has_failed || refused > 2));
        ledger.refused_request = 0;
        ck_assert(LEVELS->find_way(&query, from, to, &way) && way.length == length);
        LEVELS->destroy_scratch(query.scratch);
        ck_assert_uint_eq(ledger.bytes, 0);
    }
    scene_destroy(scene);
}

TEST(a_curve_of_many_short_walls_is_built) {
    Scene *scene = scene_create(60, 60);
    for (int i = 0; i < 980; i++) {
        float from = (float)i * 0.006283f, to = (float)(i + 1) * 0.006283f;
        add_wall(scene, 20 * cosf(from), 20 * sinf(from), 20 * cosf(to), 20 * sinf(to));
    }
    ck_assert(scene_build(scene));
    /* To the gap, round its edge, and about half way round the outside. */
    ck_assert_float_eq_tol(way_length(scene, AT(0, 0, 0), AT(-21, 0, 0)), 83, 1.5f);
    scene_destroy(scene);
}

TEST(a_heap_of_doors_is_refused_at_one_of_them) {
    Scene *scene = scene_create(10, 10);
    for (int i = 0; i < 40; i++) add_door(scene, 0, 0, 1, 0);
    ck_assert(!scene_build(scene));
    ck_assert_int_eq(scene->fault.part, LEVEL_PART_WALL);
    ck_assert_uint_eq(scene->fault.wall, 32);
    scene_destroy(scene);
}
