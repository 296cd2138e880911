#include "studio/visit.h"

#define MEASURE "{'command': 'measure'}"

static void attach_to_game(void) {
    deem_load_desc desc = {sizeof desc, DEEM_LOAD_ALLOW_UNBOUND, "defs/shooter"};
    deem_model *model;
    ASSERT_OK(deem_model_load(NULL, &desc, &model, NULL));
    ASSERT_OK(deem_world_create(model, NULL, &game_world));
    deem_model_release(model);
    ASSERT_OK(deem_world_start_scenario(game_world, deem_name_of("field")));
    ASSERT_OK(deem_studio_create(NULL, &studio));
}

STUDIO_TEST(the_sandbox_is_timed_from_when_the_page_asks) {
    open_sandbox("defs/shooter");
    step_by(2);
    ASSERT_JSON(get(200, "/api/cost"), "timings", "[]");
    step_by(3);
    const char *cost = get(200, "/api/cost");
    ASSERT_JSON(cost, "timings.0.count", "3");
    ASSERT_JSON(cost, "counters.ticks", "5");
    ASSERT_HAS(json_at(cost, "memory"), "\"kind\":\"agent\",\"name\":\"shooter\"");
    post(200, "/api/world", MEASURE);
    ASSERT_JSON(get(200, "/api/cost"), "timings", "[]");
}

STUDIO_TEST(a_game_is_timed_only_while_the_page_asks) {
    attach_to_game();
    ASSERT_JSON(get(200, "/api/cost"), "timedByGame", "false");
    ASSERT_OK(deem_world_tick(game_world, 0.1));
    ASSERT_JSON(get(200, "/api/cost"), "timings.0.count", "1");
    studio->timing_until -= 60;
    pump();
    ck_assert_uint_eq(deem_world_timing_count(game_world), 0);
    get(200, "/api/cost");
    close_studio();
    ck_assert_uint_eq(deem_world_timing_count(game_world), 0);
}

STUDIO_TEST(a_games_own_timing_is_shown_and_left_alone) {
    attach_to_game();
    ASSERT_OK(deem_world_set_timing(game_world, 1));
    ASSERT_OK(deem_world_tick(game_world, 0.1));
    post(409, "/api/world", MEASURE);
    const char *cost = get(200, "/api/cost");
    ASSERT_JSON(cost, "timedByGame", "true");
    ASSERT_JSON(cost, "timings.0.count", "1");
    close_studio();
    ck_assert_uint_gt(deem_world_timing_count(game_world), 0);
}

STUDIO_TEST(without_a_world_there_is_no_cost) {
    ASSERT_OK(deem_studio_create(NULL, &studio));
    get(409, "/api/cost");
    post(409, "/api/world", MEASURE);
}
