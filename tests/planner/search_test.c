/* Bad input, proofs, limits and the life of a search. */
#include <math.h>

#include "planner/rig.h"
#include "support/ledger.h"
#include "support/test.h"

typedef struct Example {
    const char *yaml;
    deem_plan_outcome outcome;
    const char *steps;
} Example;

static const Example examples[] = {
    /* A cycle that costs nothing, with a way out and without. */
    {"variables: {lit: bool, won: bool}\n"
     "actions: {flip: {cost: 0, effects: [lit = not lit]},\n"
     "  end: {requires: [lit], effects: [won = true]}}\n"
     "goals: {win: {conditions: [won]}}\n" DOER("flip, end"),
     DEEM_PLAN_FOUND, "flip end"},
    {"variables: {a: {type: bool, default: true}, b: bool}\n"
     "actions: {swap: {cost: 0, effects: [a = not a, b = not b]}}\n"
     "goals: {win: {conditions: [a, b]}}\n" DOER("swap"),
     DEEM_PLAN_IMPOSSIBLE},
    /* Wood is endless, but there is not money for both the axe and the meal. */
    {"variables: {money: {type: int, default: 12}, wood: int, axe: bool, warm: bool, fed: bool}\n"
     "actions: {buy: {requires: [money >= 10], effects: [axe = true, money -= 10]},\n"
     "  chop: {requires: [axe], effects: [wood += 2]},\n"
     "  burn: {requires: [wood >= 3], effects: [wood -= 3, warm = true]},\n"
     "  eat: {requires: [money >= 5], effects: [fed = true, money -= 5]}}\n"
     "goals: {win: {conditions: [warm, fed]}}\n" DOER("buy, chop, burn, eat"),
     DEEM_PLAN_IMPOSSIBLE},
    /* Of two that are alike, the earlier is taken. */
    {"variables: {won: bool}\n"
     "actions: {say: {params: {n: {range: [1, 2]}}, effects: [won = true]}}\n"
     "goals: {win: {conditions: [won]}}\n" DOER("say"),
     DEEM_PLAN_FOUND, "say(1)"},
    /* Huge numbers. */
    {"variables: {n: int}\nactions: {leap: {effects: [n += 2000000000]}}\n"
     "goals: {win: {conditions: [n == 2147483647]}}\n" DOER("leap"),
     DEEM_PLAN_FOUND, "leap leap"},
    {"variables: {n: int}\nactions: {pay: {cost: 3e38, effects: [n += 1]}}\n"
     "goals: {win: {conditions: [n >= 3]}}\n" DOER("pay"),
     DEEM_PLAN_FOUND, "pay pay pay"},
    {"variables: {x: {type: float, default: 1e30}}\nactions: {blow: {effects: [x *= 1e30]}}\n"
     "goals: {win: {conditions: [x > 2e30]}}\n" DOER("blow"),
     DEEM_PLAN_IMPOSSIBLE},
    /* What is refused makes an action unusable only there. */
    {"variables: {n: int, share: int}\n"
     "actions: {split: {effects: [share = 7 % n]}, join: {effects: [n += 4]}}\n"
     "goals: {win: {conditions: [share == 3]}}\n" DOER("split, join"),
     DEEM_PLAN_FOUND, "join split"},
    {"variables: {n: int, won: bool}\n"
     "actions: {end: {cost: n - 2, effects: [won = true]}, up: {effects: [n += 1]}}\n"
     "goals: {win: {conditions: [won]}}\n" DOER("end, up"),
     DEEM_PLAN_FOUND, "up up end"},
    /* Ten tenths make one. */
    {"variables: {x: {type: float, step: 0.1}}\nactions: {a: {effects: [x += 0.1]}}\n"
     "goals: {win: {conditions: [x == 1]}}\n" DOER("a"),
     DEEM_PLAN_FOUND, "a a a a a a a a a a"},
    /* Endless spaces: the wrong way, a missing key, a ceiling, and a gain that has a condition. */
    {"variables: {n: int}\nactions: {up: {effects: [n += 1]}}\n"
     "goals: {win: {conditions: [n == -1]}}\n" DOER("up"),
     DEEM_PLAN_IMPOSSIBLE},
    {"variables: {x: float, key: bool, won: bool}\n"
     "actions: {up: {effects: [x += 0.37]}, down: {effects: [x -= 1.01]},\n"
     "  lose: {effects: [key = false]}, end: {requires: [key, x == 5], effects: [won = true]}}\n"
     "goals: {win: {conditions: [won]}}\n" DOER("up, down, lose, end"),
     DEEM_PLAN_IMPOSSIBLE},
    {"variables: {n: {type: int, max: 9}, m: int}\n"
     "actions: {up: {effects: [n += 1, m -= 1]}, down: {effects: [n -= 1]}}\n"
     "goals: {win: {conditions: [n + m > 20]}}\n" DOER("up, down"),
     DEEM_PLAN_IMPOSSIBLE},
    {"variables: {n: int}\n"
     "actions: {up: {requires: [n < 10], effects: [n += 3]}, down: {effects: [n -= 1]}}\n"
     "goals: {win: {conditions: [n >= 13]}}\n" DOER("up, down"),
     DEEM_PLAN_IMPOSSIBLE},
    /* A thousand million combinations, and a million of which fixed conditions leave one. */
    {"variables: {n: int}\n"
     "actions: {set: {params: {a: {range: [1, 1000]}, b: {range: [1, 1000]}, c: {range: [1, "
     "1000]}},"
     "  effects: [n = a * b + c]}}\n"
     "goals: {win: {conditions: [n == 77]}}\n" DOER("set"),
     DEEM_PLAN_LIMIT},
    {"variables: {n: int}\n"
     "actions: {set: {params: {a: {range: [1, 1000]}, b: {range: [1, 1000]}},\n"
     "  requires: [a == 7, b == a + 4], effects: [n = a * b]}}\n"
     "goals: {win: {conditions: [n == 77]}}\n" DOER("set"),
     DEEM_PLAN_FOUND, "set(7, 11)"},
};

TEST_LOOP(each_example_ends_in_a_plan_or_a_reason, COUNT_OF(examples) * 3) {
    const Example *example = &examples[_i / 3];
    Rig rig = rig_open(NULL, example->yaml);
    deem_plan plan = rig_plan(&rig, (deem_search_desc){.direction = DEEM_DIRECTION_AUTO + _i % 3});
    ck_assert_uint_eq(plan.outcome, example->outcome);
    ck_assert_str_eq(rig_steps(&rig), example->steps ? example->steps : "");
    ck_assert_int_eq(plan.why_count > 0, !example->steps);
    if (plan.outcome == DEEM_PLAN_IMPOSSIBLE) ck_assert_uint_lt(plan.expanded, 1000);
    rig_close(&rig);
}

static void give_nan(const deem_call *call, deem_value *result) {
    ++*(int *)call->user;
    result->number = NAN;
}

TEST(a_method_that_gives_nan_spoils_only_its_actions_and_is_called_once) {
    int calls = 0;
    deem_registry *registry;
    ASSERT_OK(deem_registry_create(NULL, &registry));
    deem_method_desc method = {sizeof method, .name = "odd", .returns = DEEM_FLOAT,
                               .call = give_nan, .user = &calls};
    ASSERT_OK(deem_registry_add_method(registry, &method));
    Rig rig = rig_open(
        registry, "variables: {x: float}\nactions:\n"
                  "  priced: {cost: odd(), effects: [x = 2]}\n"
                  "  written: {effects: [x += odd()]}\n"
                  "  guarded: {requires: [odd() > x], effects: [x = 2]}\n"
                  "  plain: {cost: 9, effects: [x += 1]}\n"
                  "goals: {win: {conditions: [x >= 2]}}\n" DOER("priced, written, guarded, plain"));
    rig_plan(&rig, (deem_search_desc){0});
    ck_assert_str_eq(rig_steps(&rig), "plain plain");
    ck_assert_int_eq(calls, 1);
    rig_close(&rig);
    deem_registry_destroy(registry);
}

static const char counting[] = "variables: {n: int}\nactions: {up: {effects: [n += 1]}}\n"
                               "goals: {win: {conditions: [n == 300]}}\n" DOER("up");

TEST_LOOP(a_plan_may_have_exactly_max_steps, 3) {
    Rig rig = rig_open(NULL, counting);
    deem_search_desc request = {.direction = DEEM_DIRECTION_AUTO + _i, .max_steps = 300};
    ck_assert_uint_eq(rig_plan(&rig, request).step_count, 300);
    request.max_steps--;
    ck_assert_uint_eq(rig_plan(&rig, request).outcome, DEEM_PLAN_LIMIT);
    rig_close(&rig);
}

TEST_LOOP(too_few_nodes_is_a_limit_and_never_a_proof, 3) {
    Rig rig = rig_open(NULL, counting);
    for (uint32_t nodes = 1; nodes < 300; nodes *= 3) {
        deem_search_desc request = {.direction = DEEM_DIRECTION_AUTO + _i, .max_nodes = nodes};
        ck_assert_uint_eq(rig_plan(&rig, request).outcome, DEEM_PLAN_LIMIT);
    }
    rig_close(&rig);
}

static void begin_counting(const Rig *rig) {
    deem_search_desc request = rig_request(rig, (deem_search_desc){0});
    deem_plan_outcome outcome;
    ASSERT_OK(deem_search_start(rig->search, &request));
    ASSERT_OK(deem_search_advance(rig->search, 10, &outcome));
    ck_assert_uint_eq(outcome, DEEM_PLAN_SEARCHING);
}

TEST(a_cancelled_search_is_idle_and_can_start_again) {
    Rig rig = rig_open(NULL, counting);
    begin_counting(&rig);
    ASSERT_OK(deem_search_cancel(rig.search));
    deem_plan_outcome outcome;
    ASSERT_OK(deem_search_advance(rig.search, 0, &outcome));
    ck_assert_uint_eq(outcome, DEEM_PLAN_IDLE);
    ck_assert_str_eq(rig_steps(&rig), "");
    ck_assert_uint_eq(rig_plan(&rig, (deem_search_desc){0}).step_count, 300);
    rig_close(&rig);
}

TEST(a_search_keeps_the_state_that_it_began_with) {
    Rig rig = rig_open(NULL, counting);
    begin_counting(&rig);
    ASSERT_OK(
        deem_world_set(rig.world, rig.agent, deem_name_of("n"), &(deem_value){DEEM_INT, 299}));
    ASSERT_OK(deem_search_advance(rig.search, 0, NULL));
    deem_plan plan = {sizeof plan};
    ASSERT_OK(deem_search_get_plan(rig.search, &plan));
    ck_assert_uint_eq(plan.step_count, 300);
    ck_assert_uint_eq(rig_plan(&rig, (deem_search_desc){0}).step_count, 1);
    rig_close(&rig);
}

/* Two ints, so one word a state, and no end to them. */
static const char wandering[] =
    "variables: {x: int, y: int}\n"
    "actions: {e: {effects: [x += 1]}, w: {effects: [x -= 1]},\n"
    "  n: {effects: [y += 1]}, s: {effects: [y -= 1]}}\n"
    "goals: {win: {conditions: [x * y == 1000003 and x > 1 and y > 1]}}\n" DOER("e, w, n, s");

TEST_LOOP(a_node_takes_at_most_48_bytes_beside_its_state, 4) {
    static const uint32_t sizes[] = {70000, 132000, 200000, 270000};
    Ledger ledger = {0};
    deem_registry *registry = counted_registry(&ledger);
    Rig rig = rig_open(registry, wandering);
    const size_t before = ledger.peak_bytes = ledger.bytes;
    deem_plan plan = rig_plan(
        &rig, (deem_search_desc){.max_nodes = sizes[_i], .direction = DEEM_DIRECTION_FORWARD});
    ck_assert_uint_eq(plan.outcome, DEEM_PLAN_LIMIT);
    ck_assert_uint_le(ledger.peak_bytes - before, (48 + sizeof(uint64_t)) * sizes[_i]);
    rig_close(&rig);
    deem_registry_destroy(registry);
    ck_assert_uint_eq(ledger.bytes, 0);
}

TEST_LOOP(a_search_outlives_any_refused_allocation, 3) {
    Ledger ledger = {0};
    deem_registry *registry = counted_registry(&ledger);
    deem_status status = DEEM_ERROR_MEMORY;
    for (size_t refusal = 1; status != DEEM_OK; refusal++) {
        Rig rig = rig_open(registry, counting);
        deem_search_desc request =
            rig_request(&rig, (deem_search_desc){.direction = DEEM_DIRECTION_AUTO + _i});
        ledger.refused_request = ledger.requests + refusal;
        status = deem_search_start(rig.search, &request);
        if (status == DEEM_OK) status = deem_search_advance(rig.search, 0, NULL);
        ck_assert_int_eq(status, ledger_has_refused(&ledger) ? DEEM_ERROR_MEMORY : DEEM_OK);
        ledger.refused_request = 0;
        ck_assert_uint_eq(rig_plan(&rig, request).step_count, 300);
        rig_close(&rig);
    }
    deem_registry_destroy(registry);
    ck_assert_uint_eq(ledger.bytes, 0);
}
