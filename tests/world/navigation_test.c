#include <stdlib.h>

#include "world/stage.h"

typedef struct Navigator {
    deem_progress answer;
    deem_move last;
    uint32_t moves, beginnings, cancels;
} Navigator;

static deem_progress sidestep(void *user, deem_move *move) {
    Navigator *navigator = user;
    navigator->last = *move;
    navigator->moves++;
    navigator->beginnings += move->is_new;
    move->position[0] += 1;
    move->forward[0] = 1;
    return navigator->answer;
}

static void cancel(void *user, deem_entity agent) {
    Navigator *navigator = user;
    ck_assert_uint_eq(agent, navigator->last.agent);
    navigator->cancels++;
}

static void place(void *user, deem_entity agent, float point[3]) {
    (void)user;
    (void)agent;
    point[0] = point[1] = point[2] = 7;
}

static const char yaml[] =
    "actions:\n"
    "  go: {cooldown: 99, do: [{move_to: {to: well, within: 2}}]}\n"
    "  roam: {cooldown: 99, do: [{wander: 3}]}\n"
    "  hurry: {cooldown: 99, do: [{race: [{move_to: well}, {wait: 0.75}]}]}\n"
    "agents: {goer: {speed: 3, actions: [go]}, roamer: {actions: [roam]}, hurrier: {actions: "
    "[hurry]}}\n"
    "entities: {well: {position: [0, 0, 9]}}\n";

static deem_world *world_for(Navigator *navigator, const char *agent_type) {
    deem_navigation navigation = {sizeof navigation, sidestep, cancel, place, navigator};
    deem_world *world =
        world_from(load_text(yaml), SIZED(deem_world_desc, .navigation = &navigation));
    spawn(world, agent_type);
    return world;
}

TEST_LOOP(a_restored_move_is_new_to_the_game_and_a_reloaded_one_is_not, 2) {
    Navigator navigator = {DEEM_RUNNING};
    deem_world *world = world_for(&navigator, "goer");
    run_ticks(world, 2, 0.5);
    if (_i) {
        Snapshot snapshot = save(world);
        ASSERT_OK(deem_world_restore(world, snapshot.bytes, snapshot.length));
        free(snapshot.bytes);
    }
    reload(world, load_text(yaml));
    run_ticks(world, 2, 0.5);
    ck_assert(navigator.moves == 4 && navigator.beginnings == 1u + _i &&
              navigator.cancels == 0u + _i);
    deem_world_destroy(world);
}

TEST(the_game_moves_the_agent_until_it_says_that_it_is_there) {
    Navigator navigator = {DEEM_RUNNING};
    deem_world *world = world_for(&navigator, "goer");
    run_ticks(world, 2, 0.5);
    const deem_move *move = &navigator.last;
    ck_assert(move->target == named(world, "well") && move->destination[2] == 9);
    ck_assert(move->within == 2 && move->speed == 3 && move->dt == 0.5 && move->position[0] == 1);
    navigator.answer = DEEM_SUCCEEDED;
    run_ticks(world, 1, 0.5);
    ck_assert_uint_eq(only_event(world, DEEM_EVENT_STOP).reason, DEEM_REASON_SUCCEEDED);
    ck_assert_float_eq(get(world, move->agent, "position").vector[0], 3);
    ck_assert_float_eq(get(world, move->agent, "forward").vector[0], 1);
    deem_world_destroy(world);
    ck_assert(navigator.moves == 3 && navigator.beginnings == 1 && navigator.cancels == 0);
}

TEST(a_move_that_the_game_gives_up_fails_the_action) {
    Navigator navigator = {DEEM_FAILED};
    deem_world *world = world_for(&navigator, "goer");
    run_ticks(world, 1, 0.5);
    ck_assert_str_eq(only_event(world, DEEM_EVENT_STOP).detail, "`move_to` found no way");
    deem_world_destroy(world);
    ck_assert_uint_eq(navigator.cancels, 0);
}

TEST_LOOP(a_move_that_is_cut_short_is_cancelled_once, 3) {
    Navigator navigator = {DEEM_RUNNING};
    deem_world *world = world_for(&navigator, "goer");
    run_ticks(world, 1, 0.5);
    if (_i < 2)
        ASSERT_OK(deem_world_despawn(world, _i ? navigator.last.agent : navigator.last.target));
    run_ticks(world, 1, 0.5);
    deem_world_destroy(world);
    ck_assert_uint_eq(navigator.cancels, 1);
}

TEST(a_move_gets_only_the_time_that_a_race_leaves_it) {
    Navigator navigator = {DEEM_RUNNING};
    deem_world *world = world_for(&navigator, "hurrier");
    run_ticks(world, 2, 0.5);
    ck_assert(navigator.last.dt == 0.25 && navigator.cancels == 1);
    deem_world_destroy(world);
}

TEST(the_game_may_place_the_point_of_a_wander) {
    Navigator navigator = {DEEM_RUNNING};
    deem_world *world = world_for(&navigator, "roamer");
    run_ticks(world, 1, 0.5);
    ck_assert(navigator.last.target == DEEM_NONE && navigator.last.destination[1] == 7);
    deem_world_destroy(world);
}

TEST_LOOP(a_straight_walk_ends_within_reach_however_floats_round, 20) {
    deem_world *world = world_of("variables: {gap: float, reach: float}\n"
                                 "actions:\n"
                                 "  go: {cooldown: 999, effects: ['gap = distance(self, well)'], "
                                 "do: [{move_to: {to: well, within: reach}}]}\n"
                                 "agents: {goer: {speed: 777, actions: [go]}}\n"
                                 "entities: {ana: {agent: goer}, well: {}}\n");
    deem_entity ana = named(world, "ana");
    float far = 1234.567f * (float)(_i + 1);
    float reach = 0.013f * (float)(_i * _i);
    set(world, named(world, "well"), "position",
        &(deem_value){DEEM_VEC3, .vector = {far, 3.3f, -far / 7}});
    set(world, ana, "reach", FLOAT(reach));
    set(world, ana, "gap", FLOAT(1e9f));
    run_ticks(world, 40, 1);
    ck_assert_float_le(get(world, ana, "gap").number, reach);
    deem_world_destroy(world);
}
