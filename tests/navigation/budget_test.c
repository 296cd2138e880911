/* What ways cost a tick, wherever they are asked for. */
#include "world/stage.h"

#define YARD                                                            \
    "up: z\n"                                                           \
    "variables: {is_shut: {type: bool, shared: true}, is_rich: bool}\n" \
    "levels:\n"                                                         \
    "  yard:\n"                                                         \
    "    size: [100, 100]\n"                                            \
    "    walls:\n"                                                      \
    "      - {from: [5, -20], to: [5, 20]}\n"                           \
    "      - {from: [-45, 45], to: [-40, 45], while: is_shut}\n"

static deem_world *yard_with(const char *yaml, uint32_t budget) {
    return world_from(load_text(yaml), SIZED(deem_world_desc, .planning_budget = budget));
}

static uint64_t nodes_of_tick(deem_world *world) {
    const uint64_t before = stats_of(world).nodes;
    run_ticks(world, 1, 0.1);
    return stats_of(world).nodes - before;
}

TEST(a_door_far_from_all_ways_has_none_found_anew) {
    deem_world *world =
        yard_with(YARD "actions: {go: {do: {move_to: [20, 0]}}}\n"
                       "agents: {runner: {actions: go}}\n"
                       "scenarios: {main: {level: yard, spawn: {agent: runner, count: 50}}}\n",
                  0);
    ck_assert_uint_gt(nodes_of_tick(world), 0);
    run_ticks(world, 5, 0.1);
    for (int tick = 0; tick < 10; tick++) {
        set(world, DEEM_NONE, "is_shut", BOOL(tick % 2 == 0));
        ck_assert_uint_eq(nodes_of_tick(world), 0);
    }
    deem_world_destroy(world);
}

TEST(sensors_that_ask_for_ways_look_in_turn) {
    enum { AGENTS = 40, BUDGET = 200 };
    deem_world *world = yard_with(
        YARD "sensors: {ear: {tags: loot, every: 0, where: 'path_length(self, target) < 99'}}\n"
             "actions: {cheer: {requires: count(ear) > 0, effects: is_rich = true}}\n"
             "agents: {spy: {tags: spy, sensors: ear, actions: cheer}}\n"
             "scenarios:\n"
             "  main:\n"
             "    level: yard\n"
             "    spawn: [{agent: spy, count: 40}, {tags: loot, count: 10, position: [20, 0]}]\n",
        BUDGET);
    for (int tick = 0; tick < AGENTS + 5; tick++) ck_assert_uint_le(nodes_of_tick(world), BUDGET);
    ck_assert_uint_lt(stats_of(world).looks, AGENTS * AGENTS / 4);
    deem_entity spies[AGENTS];
    ck_assert_uint_eq(deem_world_list(world, NAME("spy"), spies, AGENTS), AGENTS);
    for (int i = 0; i < AGENTS; i++) ck_assert(get(world, spies[i], "is_rich").integer);
    deem_world_destroy(world);
}

TEST(the_ways_of_one_expansion_are_spread_over_ticks) {
    enum { TARGETS = 60 };
    deem_world *world = yard_with(
        YARD "actions:\n"
             "  take: {use: step, target: {tag: loot}, cost: 'path_length(self, target)',\n"
             "         effects: [is_rich = true, position = target.position]}\n"
             "goals: {rob: {conditions: is_rich}}\n"
             "agents: {thief: {actions: take, goals: rob}}\n"
             "scenarios:\n"
             "  main:\n"
             "    level: yard\n"
             "    spawn:\n"
             "      - {name: thief, agent: thief}\n"
             "      - {tags: loot, count: 60, position: [20, 0], spread: 5}\n",
        8);
    uint64_t most = 0;
    for (int tick = 0; tick < 300; tick++) {
        const uint64_t nodes = nodes_of_tick(world);
        /* The first binds the actions, in one piece. */
        if (tick > 0) most = MAX(most, nodes);
    }
    ck_assert_uint_lt(most, TARGETS);
    ck_assert(get(world, named(world, "thief"), "is_rich").integer);
    deem_world_destroy(world);
}

TEST_LOOP(a_while_that_asks_for_ways_is_checked_in_turns_only_past_the_budget, 2) {
    enum { AGENTS = 40, TURNS = 5 };
    deem_world *world = yard_with(
        YARD
        "actions:\n"
        "  lurk: {while: 'path_length(self, vec3(20, 0)) < 99 - 99 * is_shut', do: {wait: 99}}\n"
        "agents: {spy: {think_every: 99, actions: lurk}}\n"
        "scenarios: {main: {level: yard, spawn: {agent: spy, count: 40}}}\n",
        _i ? 4 * AGENTS * 32 / (TURNS - 1) : 0);
    run_ticks(world, 2, 0.1);
    set(world, DEEM_NONE, "is_shut", BOOL(1));
    const uint32_t ticks = _i ? TURNS : 1;
    for (uint32_t tick = 0; tick < ticks; tick++) {
        run_ticks(world, 1, 0.1);
        ck_assert_uint_eq(count_events(world, DEEM_EVENT_STOP), AGENTS / ticks);
    }
    deem_world_destroy(world);
}

#define SPIES "scenarios: {main: {level: yard, spawn: {agent: spy, count: 40}}}\n"

static uint32_t count_rich(deem_world *world) {
    deem_entity spies[40];
    uint32_t rich = 0;
    ck_assert_uint_eq(deem_world_list(world, NAME("spy"), spies, 40), 40);
    for (int i = 0; i < 40; i++) rich += get(world, spies[i], "is_rich").integer != 0;
    return rich;
}

static float ten_metres(void *user, const deem_span *span) {
    (void)user, (void)span;
    return 10;
}

#define MEASURERS                                                                         \
    "actions:\n"                                                                          \
    "  measure: {do: {repeat: {set: 'is_rich = path_length(self, vec3(20, 0)) < 99'}}}\n" \
    "agents: {spy: {tags: spy, actions: measure}}\n"

/* The oldest ask again in every tick. A game without a level is asked no more than a level. */
TEST_LOOP(steps_that_ask_for_ways_wait_for_the_budget_and_none_starves, 2) {
    enum { BUDGET = 100, DEAREST_WAY = 32 };
    const char *yaml = _i ? YARD MEASURERS "scenarios: {main: {spawn: {agent: spy, count: 40}}}\n"
                          : YARD MEASURERS SPIES;
    deem_world *world = world_from(
        load_text(yaml),
        SIZED(deem_world_desc, .planning_budget = BUDGET,
              .navigation = _i ? SIZED(deem_navigation, .path_length = ten_metres) : NULL));
    ck_assert_uint_ge(nodes_of_tick(world), BUDGET);
    ck_assert_uint_lt(count_rich(world), 40);
    for (int tick = 0; tick < 40; tick++) {
        reload(world, load_text(yaml));
        ck_assert_uint_le(nodes_of_tick(world), BUDGET + 2 * DEAREST_WAY);
    }
    ck_assert_uint_eq(count_rich(world), 40);
    deem_world_destroy(world);
}

#define SMOOTHED(keys, self)                                                     \
    "up: z\n"                                                                    \
    "variables:\n"                                                               \
    "  dread: {type: float, " keys "\n"                                          \
    "          rate: '15 * (path_length(self, vec3(-20, 0)) - " self ")'}\n"     \
    "tables: {sides: {rows: {left: {}}}}\n"                                      \
    "levels: {yard: {size: [100, 100], walls: {from: [5, -20], to: [5, 20]}}}\n" \
    "agents: {spy: {tags: spy}}\n" SPIES

/* Several ticks' worth of such a rate at once would overshoot by more each time. */
TEST_LOOP(a_rate_that_asks_for_ways_counts_them_and_is_the_same_under_any_budget, 2) {
    enum { AGENTS = 40 };
    const char *yaml = _i ? SMOOTHED("per: sides,", "dread(key)") : SMOOTHED("", "dread");
    deem_world *world = yard_with(yaml, 1);
    for (int tick = 0; tick < 30; tick++) ck_assert_uint_ge(nodes_of_tick(world), AGENTS);
    deem_entity spies[AGENTS];
    ck_assert_uint_eq(deem_world_list(world, NAME("spy"), spies, AGENTS), AGENTS);
    for (int i = 0; i < AGENTS; i++) {
        deem_value dread;
        ASSERT_OK(_i ? deem_world_get_keyed(world, spies[i], NAME("dread"), ROW("left"), &dread)
                     : deem_world_get(world, spies[i], NAME("dread"), &dread));
        ck_assert_float_eq_tol(dread.number, 20, 1e-3f);
    }
    deem_world_destroy(world);
}
