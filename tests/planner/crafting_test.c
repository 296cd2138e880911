/* Crafting that no search of states could finish, with the right answers worked out by hand. */
#include <math.h>
#include <stdio.h>

#include "planner/oracle.h"
#include "planner/rig.h"
#include "support/ledger.h"
#include "support/test.h"

#define ITEM "{type: int, min: 0}"
#define PROJECT(variables, actions, conditions, names)     \
    "variables: {" variables "}\nactions: {" actions "}\n" \
    "goals: {win: {conditions: [" conditions "]}}\n" DOER(names)

/* Three numbers that can be anything, so that the states never run out. */
#define CLUTTER_ITEMS ", a: " ITEM ", b: " ITEM ", c: " ITEM
#define CLUTTER                                                                                   \
    ", get_a: {effects: [a += 1]}, get_b: {effects: [b += 1]}, get_c: {effects: [c += 1]}, "      \
    "mix: {requires: [a >= 20, b >= 20, c >= 20], effects: [a -= 20, b -= 20, c -= 20, mixed += " \
    "1]}"
#define BOOK(variables, actions, conditions, names)                                               \
    PROJECT(variables CLUTTER_ITEMS ", mixed: " ITEM, actions CLUTTER, conditions ", mixed >= 2", \
            names ", get_a, get_b, get_c, mix")
enum { COST_OF_CLUTTER = 122 };

static const struct {
    const char *yaml;
    double cost;
} books[] = {
    /* Batches: 3 lots of sticks need 6 planks, which are 2 logs. */
    {BOOK("log: " ITEM ", plank: " ITEM ", stick: " ITEM,
          "chop: {cost: 3, effects: [log += 1]}, "
          "saw: {requires: [log >= 1], effects: [log -= 1, plank += 4]}, "
          "whittle: {requires: [plank >= 2], effects: [plank -= 2, stick += 4]}",
          "stick >= 9", "chop, saw, whittle"),
     11},
    /* A tool is paid for once, and only if it pays: 12 + 10 × 1 against 10 × 3. */
    {BOOK("axe: " ITEM ", log: " ITEM,
          "drag: {cost: 3, effects: [log += 1]}, forge: {cost: 12, effects: [axe += 1]}, "
          "chop: {requires: [axe >= 1], effects: [log += 1]}",
          "log >= 10", "drag, forge, chop"),
     22},
    {BOOK("axe: " ITEM ", log: " ITEM,
          "drag: {cost: 3, effects: [log += 1]}, forge: {cost: 12, effects: [axe += 1]}, "
          "chop: {requires: [axe >= 1], effects: [log += 1]}",
          "log >= 5", "drag, forge, chop"),
     15},
    /* A cake gives its buckets back, but all three are full at once. */
    {BOOK("bucket: " ITEM ", milk: " ITEM ", cake: " ITEM,
          "smith: {cost: 10, effects: [bucket += 1]}, "
          "fill: {requires: [bucket >= 1], effects: [bucket -= 1, milk += 1]}, "
          "bake: {requires: [milk >= 3], effects: [milk -= 3, bucket += 3, cake += 1]}",
          "cake >= 2", "smith, fill, bake"),
     38},
    /* Nuggets and ingots go round, and make nothing by it. */
    {BOOK("nugget: " ITEM ", ingot: " ITEM,
          "smelt: {cost: 7, effects: [ingot += 1]}, "
          "cut: {requires: [ingot >= 1], effects: [ingot -= 1, nugget += 9]}, "
          "weld: {requires: [nugget >= 9], effects: [nugget -= 9, ingot += 1]}",
          "nugget >= 10, ingot >= 1", "smelt, cut, weld"),
     23},
    /* This circle gains, once it has a seed. */
    {BOOK("seed: " ITEM ", wheat: " ITEM,
          "buy: {cost: 50, effects: [seed += 1]}, "
          "sow: {requires: [seed >= 1], effects: [seed -= 1, wheat += 1]}, "
          "thresh: {requires: [wheat >= 1], effects: [wheat -= 1, seed += 2]}",
          "wheat >= 5", "buy, sow, thresh"),
     63},
    /* A bag of 4 holds the makings of one wall at a time. */
    {BOOK("wood: " ITEM ", stone: " ITEM ", wall: " ITEM,
          "chop: {requires: [wood + stone < 4], effects: [wood += 1]}, "
          "dig: {requires: [wood + stone < 4], effects: [stone += 1]}, "
          "build: {requires: [wood >= 1, stone >= 3], effects: [wood -= 1, stone -= 3, wall += 1]}",
          "wall >= 6", "chop, dig, build"),
     30},
    /* Money: two swords at 7.5 take 6 fish at 2.5. */
    {BOOK("cash: {type: float, step: 0.5, min: 0}, fish: {type: int, min: 0, max: 2}, sword: " ITEM,
          "angle: {cost: 2, effects: [fish += 1]}, "
          "sell: {requires: [fish >= 1], effects: [fish -= 1, cash += 2.5]}, "
          "buy: {requires: [cash >= 7.5], effects: [cash -= 7.5, sword += 1]}",
          "sword >= 2", "angle, sell, buy"),
     20},
    /* Near the end of the ints. */
    {BOOK("gold: {type: int, default: 2147483000}", "dig: {effects: [gold += 100]}",
          "gold >= 2147483647", "dig"),
     7},
    {BOOK("gold: " ITEM ", gem: " ITEM,
          "dig: {effects: [gold += 1000000000]}, "
          "buy: {requires: [gold >= 2000000000], effects: [gold -= 2000000000, gem += 1]}",
          "gem >= 3", "dig, buy"),
     9},
};

static deem_plan plan_soundly(const Rig *rig, deem_search_desc request) {
    request = rig_request(rig, request);
    const deem_plan plan = rig_plan(rig, request);
    ck_assert_msg(plan.outcome == DEEM_PLAN_FOUND, "%s", rig_why(rig));
    ck_assert_pstr_eq(oracle_fault(rig->world, &request, rig->search), NULL);
    return plan;
}

TEST_LOOP(a_book_is_planned_at_its_least_cost_with_proof, COUNT_OF(books)) {
    Rig rig = rig_open(NULL, books[_i].yaml);
    const deem_plan plan = plan_soundly(&rig, (deem_search_desc){.max_nodes = 2000});
    ck_assert_double_eq(plan.cost, books[_i].cost + COST_OF_CLUTTER);
    ck_assert(plan.is_cheapest);
    ck_assert_double_eq(plan.bound, plan.cost);
    const deem_plan good = plan_soundly(&rig, (deem_search_desc){.quality = DEEM_QUALITY_GOOD});
    ck_assert_double_le(good.cost, 1.1 * plan.cost);
    ck_assert_double_le(good.bound, plan.cost);
    rig_close(&rig);
}

static const struct {
    const char *yaml;
    deem_plan_outcome outcome;
    const char *why;
} hopeless[] = {
    {BOOK("ore: " ITEM ", bar: " ITEM,
          "smelt: {requires: [ore >= 1], effects: [ore -= 1, bar += 1]}", "bar >= 1", "smelt"),
     DEEM_PLAN_IMPOSSIBLE, "`ore >= 1`"},
    {BOOK("tongs: " ITEM, "forge: {requires: [tongs >= 1], effects: [tongs += 1]}", "tongs >= 1",
          "forge"),
     DEEM_PLAN_IMPOSSIBLE, "`tongs >= 1` cannot be met"},
    {BOOK("coin: {type: int, min: 0, default: 25}, hat: " ITEM,
          "buy: {requires: [coin >= 10], effects: [coin -= 10, hat += 1]}, "
          "sell: {requires: [hat >= 1], effects: [hat -= 1, coin += 9]}",
          "hat >= 3", "buy, sell"),
     DEEM_PLAN_IMPOSSIBLE, "no order of actions meets all the conditions"},
    {BOOK("stock: {type: int, min: 0, default: 30}, gem: " ITEM,
          "buy: {requires: [stock >= 1], effects: [stock -= 1, gem += 1]}", "gem >= 32", "buy"),
     DEEM_PLAN_IMPOSSIBLE, "\n  `stock` would run out :1\n"},
    {BOOK("nail: " ITEM, "forge: {effects: [nail += 4]}", "nail >= 1000000", "forge"),
     DEEM_PLAN_LIMIT,
     "no plan has as few steps as `max_steps`, which is 500 :4\n"
     "  if there is a longer one, the cheapest takes about 250122 :4\n"},
    {BOOK("gold: " ITEM, "dig: {effects: [gold += 1]}", "gold >= 2147483647", "dig"),
     DEEM_PLAN_LIMIT, "no plan has as few steps as `max_steps`"},
};

TEST_LOOP(a_hopeless_order_gets_its_reason_with_little_work, 2 * COUNT_OF(hopeless)) {
    Ledger ledger = {0};
    deem_registry *registry = counted_registry(&ledger);
    Rig rig = rig_open(registry, hopeless[_i / 2].yaml);
    const deem_plan plan = rig_plan(
        &rig, (deem_search_desc){.quality = _i % 2 ? DEEM_QUALITY_GOOD : DEEM_QUALITY_CHEAPEST});
    ck_assert_uint_eq(plan.outcome, hopeless[_i / 2].outcome);
    ck_assert_msg(strstr(rig_why(&rig), hopeless[_i / 2].why), "%s", rig_why(&rig));
    ck_assert_uint_lt(plan.expanded, 10000);
    ck_assert_uint_lt(ledger.peak_bytes, 4 << 20);
    rig_close(&rig);
    deem_registry_destroy(registry);
}

TEST(a_million_items_are_planned_where_the_limits_allow_it) {
    Rig rig = rig_open(NULL, hopeless[4].yaml);
    const deem_plan plan =
        rig_plan(&rig, (deem_search_desc){.max_steps = 300000, .max_nodes = 300000});
    ck_assert_uint_eq(plan.step_count, 250122);
    ck_assert(plan.is_cheapest);
    rig_close(&rig);
}

#define AT(tag) "params: {p: {tag: " tag "}}, requires: ['distance(self, p) < 1'"
#define TOWN(pile, wood)                                                                       \
    "entities: {forest: {tags: [place, forest], position: [10, 0, 0]},\n"                      \
    "  mill: {tags: [place, mill], position: [12, 0, 0]},\n"                                   \
    "  pile: {tags: [place, pile], position: [" pile ", 0, 0], state: {log: 9}}}\n" BOOK(      \
        "log: " wood ", plank: " ITEM,                                                         \
        "walk: {params: {p: {tag: place}}, cost: 'distance(self, p)', "                        \
        "  effects: [position = p.position]}, "                                                \
        "chop: {" AT(                                                                          \
            "forest") "], cost: 3, effects: [log += 1]}, "                                     \
                      "take: {" AT(                                                            \
                          "pile") ", p.log >= 1], effects: [p.log -= 1, log += 1]}, "          \
                                  "saw: {" AT(                                                 \
                                      "mill") ", log >= 1], effects: [log -= 1, plank += 2]}", \
        "plank >= 24", "walk, chop, take, saw")

static const struct {
    const char *yaml;
    double cost;
} towns[] = {
    {TOWN("5", ITEM), 12 + 9 + 3 * 3 + 12},
    /* The pile saves 18, and the way there and back costs 60. */
    {TOWN("-30", ITEM), 12 + 12 * 3 + 12},
    /* With 9 logs at a time it takes one more trip from the mill to the forest. */
    {TOWN("-30", "{type: int, min: 0, max: 9}"), 12 + 4 + 12 * 3 + 12},
};

TEST_LOOP(a_route_weighs_stockpiles_and_capacities_against_the_walk, COUNT_OF(towns)) {
    Rig rig = rig_open(NULL, towns[_i].yaml);
    const deem_plan plan = plan_soundly(&rig, (deem_search_desc){.quality = DEEM_QUALITY_GOOD});
    ck_assert_double_eq(plan.cost, towns[_i].cost + COST_OF_CLUTTER);
    rig_close(&rig);
}

TEST(a_limit_tells_of_the_plan_that_could_not_be_proved) {
    Rig rig = rig_open(NULL, towns[1].yaml);
    const deem_plan plan = rig_plan(&rig, (deem_search_desc){.max_nodes = 2000});
    ck_assert_uint_eq(plan.outcome, DEEM_PLAN_LIMIT);
    ck_assert_msg(strstr(rig_why(&rig), "there is a plan that costs 182.00, and none costs less "
                                        "than 152.00; with `quality: good`"),
                  "%s", rig_why(&rig));
    rig_close(&rig);
}

/* Foraging at level 3 takes 2 + 4 forages to train for, and 40 more: 46 × 4 + 2 × 5. */
static const char foraging[] =
    BOOK("level: {type: int, default: 1, min: 1, max: 3}, xp: " ITEM ", herb: " ITEM,
         "forage: {cost: 4, effects: [herb += level, xp += 1]}, "
         "train: {cost: 5, requires: [xp >= level * 2, level < 3], "
         "  effects: [xp -= level * 2, level += 1]}",
         "herb >= 130", "forage, train");

TEST_LOOP(every_way_to_plan_outlives_any_refused_allocation, 3) {
    const char *const projects[] = {books[3].yaml, towns[2].yaml, foraging};
    Ledger ledger = {0};
    deem_registry *registry = counted_registry(&ledger);
    deem_status status = DEEM_ERROR_MEMORY;
    double cost = 0;
    for (size_t refusal = 1; status != DEEM_OK; refusal++) {
        Rig rig = rig_open(registry, projects[_i]);
        const deem_search_desc request =
            rig_request(&rig, (deem_search_desc){.max_nodes = 5000, .quality = DEEM_QUALITY_GOOD});
        ledger.refused_request = ledger.requests + refusal;
        status = deem_search_start(rig.search, &request);
        if (status == DEEM_OK) status = deem_search_advance(rig.search, 0, NULL);
        ck_assert_int_eq(status, ledger_has_refused(&ledger) ? DEEM_ERROR_MEMORY : DEEM_OK);
        ledger.refused_request = 0;
        const deem_plan plan = plan_soundly(&rig, request);
        if (refusal > 1) ck_assert_double_eq(plan.cost, cost);
        cost = plan.cost;
        rig_close(&rig);
    }
    deem_registry_destroy(registry);
    ck_assert_uint_eq(ledger.bytes, 0);
}

TEST(a_tool_that_must_be_held_is_made_first) {
    Rig rig = rig_open(
        NULL, BOOK("held: {type: enum, values: [hands, pick]}, picks: " ITEM ", ore: " ITEM
                   ", bar: " ITEM,
                   "make: {cost: 5, effects: [picks += 1]}, "
                   "draw: {requires: [picks >= 1], effects: [held = pick]}, "
                   "stow: {effects: [held = hands]}, "
                   "mine: {requires: [held == pick], effects: [ore += 1]}, "
                   "smelt: {requires: [held == hands, ore >= 2], effects: [ore -= 2, bar += 1]}",
                   "bar >= 10", "make, draw, stow, mine, smelt"));
    const deem_plan plan = plan_soundly(&rig, (deem_search_desc){.quality = DEEM_QUALITY_GOOD});
    ck_assert_double_eq(plan.cost, 5 + 2 + 20 + 10 + COST_OF_CLUTTER);
    rig_close(&rig);
}

TEST(a_number_may_be_set_from_one_with_other_limits) {
    Rig rig = rig_open(NULL, BOOK("x: {type: int, min: 0, max: 5}, y: " ITEM,
                                  "up: {effects: [y += 1]}, copy: {effects: [x = y - 10]}",
                                  "x >= 3", "up, copy"));
    const deem_plan plan = plan_soundly(&rig, (deem_search_desc){.quality = DEEM_QUALITY_GOOD});
    ck_assert_double_eq(plan.cost, 14 + COST_OF_CLUTTER);
    rig_close(&rig);
}

TEST(a_good_plan_pays_for_an_upgrade_that_raises_a_yield) {
    Rig rig = rig_open(NULL, foraging);
    const deem_plan plan = plan_soundly(&rig, (deem_search_desc){.quality = DEEM_QUALITY_GOOD});
    ck_assert_double_eq(plan.cost, 194 + COST_OF_CLUTTER);
    rig_close(&rig);
}

TEST(a_small_space_is_still_proved_to_have_no_plan_of_any_length) {
    Rig rig =
        rig_open(NULL, PROJECT("x: {type: int, min: 0, max: 4000}, y: {type: int, min: 0, max: 3}",
                               "hop: {effects: [x += 2]}, turn: {effects: [y += 1]}",
                               "x >= 1300, x % 2 == 1, y >= 2", "hop, turn"));
    ck_assert_uint_eq(rig_plan(&rig, (deem_search_desc){0}).outcome, DEEM_PLAN_IMPOSSIBLE);
    rig_close(&rig);
}

/* Forward, each of 24 free switches doubles the states, and none is a number. */
TEST(auto_solves_what_only_backward_can) {
    static char yaml[8192];
    int at = sprintf(yaml, "variables: {done: bool");
    for (int i = 0; i < 24; i++) at += sprintf(yaml + at, ", s%d: bool", i);
    at += sprintf(yaml + at, "}\nactions: {slow: {cost: 9, effects: [done = true]}");
    for (int i = 0; i < 24; i++) {
        at += sprintf(yaml + at,
                      ", f%d: {cost: 0.1, effects: [s%d = true]}, "
                      "u%d: {cost: 50, requires: [s%d], effects: [done = true]}",
                      i, i, i, i);
    }
    at += sprintf(yaml + at, "}\ngoals: {win: {conditions: [done]}}\n"
                             "agents: {doer: {goals: [win], actions: [slow");
    for (int i = 0; i < 24; i++) at += sprintf(yaml + at, ", f%d, u%d", i, i);
    (void)sprintf(yaml + at, "]}}\n");
    Rig rig = rig_open(NULL, yaml);
    deem_search_desc request = {.max_nodes = 60, .direction = DEEM_DIRECTION_FORWARD};
    ck_assert_uint_eq(rig_plan(&rig, request).outcome, DEEM_PLAN_LIMIT);
    request.direction = DEEM_DIRECTION_AUTO;
    ck_assert_double_eq(plan_soundly(&rig, request).cost, 9);
    rig_close(&rig);
}
