/* Deciding and planning when the game asks. */
#include <math.h>
#include <stdio.h>

#include "world/stage.h"

static const char yaml[] =
    "variables: {ammo: int, health: {type: int, default: 3}, flying: bool, word: string}\n"
    "actions:\n"
    "  hit: {target: {tag: foe}, cost: 2, effects: [target.health -= 1], do: [{wait: 1}]}\n"
    "  shoot: {use: option, requires: [ammo > 0]}\n"
    "  rest: {considerations: [{input: health, bookends: [0, 12], curve: inverse}]}\n"
    "  say: {params: {it: {wanted: word}}, effects: [word = it]}\n"
    "goals:\n"
    "  slay: {target: {tag: foe}, priority: 0.1 * target.health, conditions: [target.health <= "
    "0]}\n"
    "  fly: {priority: 0.1, conditions: [flying]}\n"
    "  utter: {params: {it: {values: ['\"a\"']}}, priority: 0.1, conditions: [word == it]}\n"
    "agents: {hero: {actions: [hit, shoot, rest, say], goals: [slay, fly, utter]}}\n"
    "entities: {elf: {tags: [foe]}, orc: {tags: [foe], state: {health: 5}}}\n";

typedef struct Fixture {
    deem_world *world;
    deem_entity hero;
    deem_search *search;
} Fixture;

static Fixture set_up(void) {
    Fixture fixture = {world_of(yaml)};
    ASSERT_OK(deem_world_spawn(fixture.world,
                               SIZED(deem_spawn_desc, .agent = "hero", .flags = DEEM_SPAWN_PASSIVE),
                               &fixture.hero));
    ASSERT_OK(deem_search_create(fixture.world, &fixture.search));
    return fixture;
}

static void tear_down(Fixture fixture) {
    deem_search_destroy(fixture.search);
    deem_world_destroy(fixture.world);
}

static deem_status ask(Fixture fixture, const char *goal, deem_search_desc desc) {
    desc.size = sizeof desc;
    desc.agent = fixture.hero;
    desc.goal = NAME(goal);
    return deem_search_start(fixture.search, &desc);
}

static deem_plan finish(Fixture fixture) {
    deem_plan plan = {sizeof plan};
    ASSERT_OK(deem_search_advance(fixture.search, 0, NULL));
    ASSERT_OK(deem_search_get_plan(fixture.search, &plan));
    return plan;
}

static deem_option option_at(const deem_decision *decision, uint32_t index) {
    deem_option option = {sizeof option};
    ASSERT_OK(deem_decision_get_option(decision, index, &option));
    return option;
}

TEST(a_passive_agent_does_nothing_by_itself) {
    Fixture fixture = set_up();
    ASSERT_OK(deem_world_wake(fixture.world, fixture.hero));
    run_ticks(fixture.world, 9, 0.25);
    ck_assert(!stats_of(fixture.world).decisions && !stats_of(fixture.world).actions);
    tear_down(fixture);
}

TEST(a_decision_shows_every_option_changes_nothing_and_outlives_its_world) {
    Fixture fixture = set_up();
    uint64_t hash = deem_world_hash(fixture.world);
    deem_decision *decision;
    ASSERT_OK(deem_world_decide(fixture.world, fixture.hero, &decision));
    ck_assert_uint_eq(deem_world_hash(fixture.world), hash);
    deem_entity orc = named(fixture.world, "orc");
    tear_down(fixture);

    ck_assert(deem_decision_option_count(decision) == 6 && deem_decision_pick(decision) == 1);
    ck_assert_uint_eq(option_at(decision, 0).dropped, DEEM_DROP_REQUIRES);
    ck_assert_str_eq(option_at(decision, 0).detail, "ammo > 0");
    deem_consideration reading = {sizeof reading};
    ASSERT_OK(deem_decision_get_consideration(decision, 1, 0, &reading));
    ck_assert(reading.input == 3 && reading.normalized == 0.25f && reading.score == 0.75f);
    deem_option slay = option_at(decision, 3);
    ck_assert(slay.is_goal && slay.args[0].entity == orc && slay.score == 0.5f);
    ck_assert_int_eq(deem_decision_get_consideration(decision, 1, 1, &reading),
                     DEEM_ERROR_ARGUMENT);
    ck_assert_int_eq(deem_decision_get_option(decision, 6, &slay), DEEM_ERROR_ARGUMENT);
    ck_assert_int_eq(deem_decision_get_option(NULL, 0, &slay), DEEM_ERROR_ARGUMENT);
    ck_assert_int_eq(deem_decision_pick(NULL), -1);
    deem_decision_destroy(decision);
}

TEST(a_search_takes_the_arguments_that_score_best) {
    Fixture fixture = set_up();
    ASSERT_OK(ask(fixture, "slay", (deem_search_desc){0}));
    deem_plan plan = finish(fixture);
    ck_assert(plan.outcome == DEEM_PLAN_FOUND && plan.is_cheapest && plan.cost == 10 &&
              plan.step_count == 5);
    ck_assert(plan.arg_count == 1 && plan.args[0].entity == named(fixture.world, "orc"));
    deem_plan_step step = {sizeof step};
    ASSERT_OK(deem_search_get_step(fixture.search, 4, &step));
    ck_assert(step.name == NAME("hit") && step.cost == 2 &&
              step.args[0].entity == plan.args[0].entity);
    ck_assert_int_eq(deem_search_get_step(fixture.search, 5, &step), DEEM_ERROR_ARGUMENT);
    tear_down(fixture);
}

TEST(a_search_works_on_the_state_that_it_began_with) {
    Fixture fixture = set_up();
    deem_entity elf = named(fixture.world, "elf");
    ASSERT_OK(ask(fixture, "slay", (deem_search_desc){.args = ENTITY(elf), .arg_count = 1}));
    ASSERT_OK(deem_world_despawn(fixture.world, elf));
    run_ticks(fixture.world, 3, 0.25);
    spawn(fixture.world, NULL);
    deem_plan plan = finish(fixture);
    ck_assert(plan.step_count == 3 && plan.args[0].entity == DEEM_NONE);
    tear_down(fixture);
}

TEST(a_search_keeps_a_text_that_nothing_else_holds) {
    Fixture fixture = set_up();
    ASSERT_OK(ask(fixture, "utter", (deem_search_desc){.args = TEXT("rare"), .arg_count = 1}));
    for (int i = 0; i < 500; i++) {
        char word[24];
        (void)snprintf(word, sizeof word, "word %d", i);
        set(fixture.world, fixture.hero, "word", TEXT(word));
        run_ticks(fixture.world, 1, 0.25);
    }
    ck_assert_str_eq(finish(fixture).args[0].text, "rare");
    tear_down(fixture);
}

TEST(a_missing_plan_is_explained) {
    Fixture fixture = set_up();
    ASSERT_OK(ask(fixture, "fly", (deem_search_desc){0}));
    deem_plan plan = finish(fixture);
    ck_assert_uint_eq(plan.outcome, DEEM_PLAN_IMPOSSIBLE);
    deem_why why = {sizeof why};
    ASSERT_OK(deem_search_get_why(fixture.search, 0, &why));
    ck_assert(strstr(why.text, "flying") && why.line == 9);
    ck_assert_int_eq(deem_search_get_why(fixture.search, plan.why_count, &why),
                     DEEM_ERROR_ARGUMENT);
    ASSERT_OK(ask(fixture, "slay", (deem_search_desc){.max_steps = 2}));
    ck_assert_uint_eq(finish(fixture).outcome, DEEM_PLAN_LIMIT);
    tear_down(fixture);
}

TEST_LOOP(a_search_is_idle_once_it_is_cancelled_or_the_world_reloads, 2) {
    Fixture fixture = set_up();
    ck_assert_uint_eq(finish(fixture).outcome, DEEM_PLAN_IDLE);
    ASSERT_OK(ask(fixture, "slay", (deem_search_desc){0}));
    finish(fixture);
    if (_i) {
        reload(fixture.world, load_text("{}"));
    } else {
        ASSERT_OK(deem_search_cancel(fixture.search));
    }
    deem_plan plan = finish(fixture);
    ck_assert(plan.outcome == DEEM_PLAN_IDLE && !plan.step_count && !plan.arg_count);
    tear_down(fixture);
}

TEST(a_faulty_request_is_refused) {
    Fixture fixture = set_up();
    const struct {
        const char *goal;
        deem_search_desc desc;
        deem_status status;
    } cases[] = {{"hit", {0}, DEEM_ERROR_UNKNOWN_NAME},
                 {"fly", {.heuristic = "best"}, DEEM_ERROR_UNKNOWN_NAME},
                 {"fly", {.weight = 0.5f}, DEEM_ERROR_ARGUMENT},
                 {"fly", {.weight = NAN}, DEEM_ERROR_ARGUMENT},
                 {"fly", {.direction = 9}, DEEM_ERROR_ARGUMENT},
                 {"fly", {.quality = 3}, DEEM_ERROR_ARGUMENT},
                 {"fly", {.args = INT(1), .arg_count = 1}, DEEM_ERROR_ARGUMENT},
                 {"slay", {.arg_count = 1}, DEEM_ERROR_ARGUMENT},
                 {"slay", {.args = INT(1), .arg_count = 1}, DEEM_ERROR_TYPE},
                 {"slay", {.args = ENTITY(999), .arg_count = 1}, DEEM_ERROR_STALE}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ck_assert_int_eq(ask(fixture, cases[i].goal, cases[i].desc), cases[i].status);
        ck_assert_uint_eq(finish(fixture).outcome, DEEM_PLAN_IDLE);
    }
    ck_assert_int_eq(deem_search_start(fixture.search, NULL), DEEM_ERROR_ARGUMENT);
    ck_assert_int_eq(deem_search_get_plan(fixture.search, NULL), DEEM_ERROR_ARGUMENT);
    ck_assert_int_eq(deem_search_advance(NULL, 0, NULL), DEEM_ERROR_ARGUMENT);
    tear_down(fixture);
}

TEST(a_search_that_outlives_its_world_is_refused_and_can_be_freed) {
    Fixture fixture = set_up();
    ASSERT_OK(ask(fixture, "slay", (deem_search_desc){0}));
    deem_world_destroy(fixture.world);
    ck_assert_int_eq(deem_search_advance(fixture.search, 0, NULL), DEEM_ERROR_ARGUMENT);
    deem_search_destroy(fixture.search);
}
