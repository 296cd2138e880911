/* Sharing a tick's work out fairly, and ticks of odd lengths. */
#include <math.h>

#include "world/stage.h"

static const char yaml[] =
    "variables: {a: int, b: int, c: int, done: bool, thoughts: int}\n"
    "sensors: {hearing: {manual: true, remember: 99}, sight: {radius: 5}}\n"
    "actions:\n"
    "  count: {effects: [thoughts += 1]}\n"
    "  listen: {target: {sensor: hearing}, do: [{wait: 99}]}\n"
    "  stare: {target: {sensor: sight}, do: [{wander: 1}, {wait: 1}]}\n"
    "  up_a: {effects: [a += 1], do: [{wait: 99}]}\n"
    "  up_b: {effects: [b += 1], do: [{wait: 99}]}\n"
    "  up_c: {effects: [c += 1], do: [{wait: 99}]}\n"
    "  finish: {effects: [done = true]}\n"
    "goals:\n"
    "  long: {conditions: [a >= 15, b >= 15, c >= 15]}\n"
    "  other: {conditions: [a >= 16, b >= 15, c >= 15]}\n"
    "  short: {conditions: [done]}\n"
    "agents:\n"
    "  counter: {think_every: 0, actions: [count]}\n"
    "  eager: {think_every: 0, sensors: [hearing], actions: [listen]}\n"
    "  calm: {think_every: 1, sensors: [hearing], actions: [listen]}\n"
    "  gazer: {sensors: [sight], actions: [stare]}\n"
    "  slow: {actions: [up_a, up_b, up_c], goals: [long], planner: {heuristic: none, search: "
    "forward}}\n"
    "  fickle: {extends: slow, goals: [other], select: random, think_every: 0}\n"
    "  quick: {actions: [finish], goals: [short]}\n";

static deem_world *budgeted(uint32_t decisions, uint32_t nodes) {
    return world_from(load_text(yaml), SIZED(deem_world_desc, .decision_budget = decisions,
                                             .planning_budget = nodes));
}

static void spawn_many(deem_world *world, const char *type, deem_entity *agents, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        deem_entity agent = spawn(world, type);
        if (agents) agents[i] = agent;
    }
}

TEST(a_decision_budget_is_kept_and_shared_evenly) {
    deem_world *world = budgeted(7, 0);
    deem_entity agents[70];
    spawn_many(world, "counter", agents, 70);
    run_ticks(world, 100, 0.25);
    ck_assert(stats_of(world).decisions == 700 && stats_of(world).deferred == 6300);
    for (int i = 0; i < 70; i++) {
        ck_assert_double_eq_tol(get(world, agents[i], "thoughts").integer, 10, 1.5);
    }
    deem_world_destroy(world);
}

TEST(news_goes_first_under_a_decision_budget) {
    deem_world *world = budgeted(1, 0);
    deem_entity agents[50];
    spawn_many(world, "eager", agents, 50);
    run_ticks(world, 75, 0.25);
    ASSERT_OK(deem_world_sense(world, agents[20], NAME("hearing"), agents[0]));
    run_ticks(world, 1, 0.25);
    ck_assert_str_eq(action_of(world, agents[20]), "listen");
    deem_world_destroy(world);
}

static void count_call(const deem_call *call, deem_value *result) {
    ++*(uint32_t *)call->user;
    result->integer = 0;
}

TEST(endless_news_starves_nobody) {
    uint32_t calls = 0;
    deem_registry *registry = new_registry();
    ASSERT_OK(deem_registry_add_method(registry, SIZED(deem_method_desc, .name = "is_ready",
                                                       .returns = DEEM_BOOL, .call = count_call,
                                                       .user = &calls)));
    deem_model *model = load_text_with(
        registry,
        "actions: {fidget: {}, wait: {requires: [is_ready()]}}\n"
        "agents: {busy: {think_every: 0, actions: [fidget]}, quiet: {actions: [wait]}}\n");
    deem_registry_destroy(registry);
    deem_world *world = world_from(model, SIZED(deem_world_desc, .decision_budget = 1));
    spawn_many(world, "busy", NULL, 5);
    spawn(world, "quiet");
    run_ticks(world, 1000, 0.25);
    ck_assert_uint_ge(calls, 3);
    deem_world_destroy(world);
}

TEST(a_storm_of_reports_costs_one_decision) {
    deem_world *world = budgeted(0, 0);
    deem_entity agent = spawn(world, "calm");
    run_ticks(world, 1, 0.01);
    for (int i = 0; i < 100; i++)
        ASSERT_OK(deem_world_sense(world, agent, NAME("hearing"), spawn(world, NULL)));
    run_ticks(world, 5, 0.01);
    ck_assert_uint_eq(stats_of(world).decisions, 2);
    deem_world_destroy(world);
}

TEST(timers_are_staggered) {
    deem_world *world = budgeted(0, 0);
    spawn_many(world, "calm", NULL, 1000);
    run_ticks(world, 1, 0.1);
    for (int i = 0; i < 30; i++) {
        uint64_t before = stats_of(world).decisions;
        run_ticks(world, 1, 0.1);
        ck_assert_double_eq_tol((double)(stats_of(world).decisions - before), 100, 5);
    }
    deem_world_destroy(world);
}

TEST_LOOP(a_level_of_detail_scales_how_often_an_agent_thinks, 2) {
    deem_world *world = budgeted(0, 0);
    ASSERT_OK(deem_world_set_detail(world, spawn(world, _i ? "eager" : "calm"), 0.25f));
    run_ticks(world, 160, 0.25);
    ck_assert_uint_eq(stats_of(world).decisions, _i ? 40 : 10);
    deem_world_destroy(world);
}

static bool is_planning(const deem_world *world, deem_entity agent) {
    deem_activity activity = {sizeof activity};
    ASSERT_OK(deem_world_get_activity(world, agent, &activity));
    return activity.is_planning;
}

TEST(a_long_search_does_not_block_short_ones) {
    deem_world *world = budgeted(0, 1000);
    deem_entity slow = spawn(world, "slow");
    deem_entity quick = spawn(world, "quick");
    run_ticks(world, 2, 0.25);
    ck_assert(get(world, quick, "done").integer && is_planning(world, slow));
    deem_world_destroy(world);
}

static const uint32_t node_budgets[] = {1, 63, 500, 5000};

TEST_LOOP(everyone_gets_a_plan_under_any_budget, COUNT_OF(node_budgets)) {
    deem_world *world = budgeted(0, node_budgets[_i]);
    const uint32_t slow_count = _i ? 10 : 1;
    spawn_many(world, "slow", NULL, slow_count);
    spawn(world, "fickle");
    spawn_many(world, "quick", NULL, 20);
    uint32_t plans = 0;
    uint64_t ticks = 0;
    for (; plans < slow_count + 21 && ticks < 200000; ticks++) {
        if (deem_world_tick(world, 0.001) != DEEM_OK) break;
        plans += count_events(world, DEEM_EVENT_PLAN);
    }
    ck_assert_uint_eq(plans, slow_count + 21);
    ck_assert_uint_eq(stats_of(world).searches, plans);
    if (node_budgets[_i] >= 500)
        ck_assert_uint_le(stats_of(world).nodes, ticks * node_budgets[_i] * 5 / 4);
    deem_world_destroy(world);
}

TEST(agents_that_are_despawned_leave_the_queue) {
    deem_world *world = budgeted(0, 100);
    deem_entity agents[100];
    spawn_many(world, "slow", agents, 100);
    run_ticks(world, 3, 0.25);
    for (int i = 0; i < 100; i++) ASSERT_OK(deem_world_despawn(world, agents[i]));
    ck_assert_uint_eq(stats_of(world).planning, 0);
    deem_entity quick = spawn(world, "quick");
    run_ticks(world, 2, 0.25);
    ck_assert(get(world, quick, "done").integer);
    deem_world_destroy(world);
}

TEST(a_goal_that_comes_true_during_its_search_is_not_pursued) {
    deem_world *world = budgeted(0, 500);
    deem_entity slow = spawn(world, "slow");
    run_ticks(world, 2, 0.25);
    set(world, slow, "a", INT(15));
    set(world, slow, "b", INT(15));
    set(world, slow, "c", INT(15));
    run_ticks(world, 200, 0.25);
    ck_assert(!is_planning(world, slow) && !stats_of(world).actions);
    deem_world_destroy(world);
}

TEST(a_reload_starts_searches_over) {
    deem_world *world = budgeted(0, 500);
    deem_entity slow = spawn(world, "slow");
    run_ticks(world, 2, 0.25);
    reload(world, load_text("variables: {a: int}\n"
                            "actions: {leap: {effects: [a += 15], do: [{wait: 9}]}}\n"
                            "goals: {long: {conditions: [a >= 15]}}\n"
                            "agents: {slow: {actions: [leap], goals: [long]}}\n"));
    run_ticks(world, 1, 0.25);
    ck_assert_str_eq(action_of(world, slow), "leap");
    deem_world_destroy(world);
}

TEST(a_time_step_that_is_negative_or_not_finite_is_refused) {
    deem_world *world = budgeted(0, 0);
    spawn(world, "counter");
    uint64_t hash = deem_world_hash(world);
    const double steps[] = {-1e-9, NAN, INFINITY, 1e300};
    for (size_t i = 0; i < COUNT_OF(steps); i++)
        ck_assert_int_eq(deem_world_tick(world, steps[i]), DEEM_ERROR_ARGUMENT);
    ck_assert_uint_eq(deem_world_hash(world), hash);
    deem_world_destroy(world);
}

TEST_LOOP(a_tick_of_no_time_or_of_ages_is_one_tick, 2) {
    deem_world *world = budgeted(0, 0);
    deem_entity counter = spawn(world, "counter");
    spawn_many(world, "gazer", NULL, 3);
    double dt = _i ? 1e13 : 0;
    run_ticks(world, 10, dt);
    ck_assert(deem_world_time(world) == 10 * dt && get(world, counter, "thoughts").integer == 10);
    deem_world_destroy(world);
}

TEST(ten_thousand_agents_may_share_one_spot) {
    deem_world *world = budgeted(0, 0);
    spawn_many(world, "gazer", NULL, 10000);
    run_ticks(world, 1, 0.01);
    ck_assert_uint_eq(count_events(world, DEEM_EVENT_START), 10000);
    deem_world_destroy(world);
}

TEST(timings_count_phases_and_agent_types) {
    deem_world *world = budgeted(0, 0);
    spawn_many(world, "counter", NULL, 3);
    ck_assert_uint_eq(deem_world_timing_count(world), 0);
    ASSERT_OK(deem_world_set_timing(world, 1));
    run_ticks(world, 4, 0.25);
    uint64_t counts[DEEM_TIMING_MAP + 1] = {0};
    for (uint32_t i = 0; i < deem_world_timing_count(world); i++) {
        deem_timing timing = {sizeof timing};
        ASSERT_OK(deem_world_get_timing(world, i, &timing));
        counts[timing.kind] += timing.count;
    }
    ck_assert(counts[DEEM_TIMING_PHASE] == 5 * 4 && counts[DEEM_TIMING_DECIDE] == 3 * 4);
    deem_world_destroy(world);
}

TEST(a_lookahead_that_is_sliced_finds_its_way_within_the_same_max_nodes) {
    deem_world *world = world_of(
        "variables: {n: int}\n"
        "actions:\n"
        "  guess:\n"
        "    lookahead: true\n"
        "    cooldown: 99\n"
        "    do:\n"
        "      - repeat: {times: 2000, do: {first_of: [{check: n >= 0}, {check: n < 0}]}}\n"
        "      - repeat: {times: 15, do: {first_of: [{set: n = n * 2}, {set: n = n * 2 + 1}]}}\n"
        "      - check: n == 32767\n"
        "agents: {a: {actions: guess}}\n"
        "scenarios: {main: {spawn: [{agent: a, name: ana}, {agent: a, count: 7}]}}\n");
    for (int tick = 0; tick < 200 && !get(world, named(world, "ana"), "n").integer; tick++) {
        run_ticks(world, 1, 0.01);
        ck_assert_uint_eq(count_events(world, DEEM_EVENT_NO_PLAN), 0);
    }
    ck_assert_int_eq(get(world, named(world, "ana"), "n").integer, 32767);
    deem_world_destroy(world);
}
