#include "host/testing/test_capture.h"

#include "base/attempt.h"
#include "host/testing/test.h"
#include "support/ledger.h"
#include "support/workbench.h"

typedef struct Game {
    deem_registry *registry;
    Load load;
    deem_world *world;
} Game;

static void open_game(Game *game, deem_load_desc desc, const char *scenario) {
    desc.size = sizeof desc;
    desc.flags = DEEM_LOAD_ALLOW_UNBOUND;
    ASSERT_OK(deem_load_open(game->registry, &desc, &game->load));
    ASSERT_OK(deem_world_create(game->load.model, NULL, &game->world));
    if (scenario) ASSERT_OK(deem_world_start_scenario(game->world, deem_name_of(scenario)));
}

static void open_text(Game *game, const char *path, const char *text) {
    deem_source source = {path, text, strlen(text)};
    open_game(game, (deem_load_desc){.sources = &source, .source_count = 1}, "s");
}

static void close_game(Game *game) {
    deem_world_destroy(game->world);
    deem_load_close(&game->load);
    deem_registry_destroy(game->registry);
}

static void play(const Game *game, int ticks) {
    while (ticks--) REQUIRE_OK(deem_world_tick(game->world, 0.02));
}

/* Loads the files as `deem test` would after the save, without the game. */
static void check_passes(Arena *arena, const Game *game, const TestCapture *moment) {
    uint32_t count = game->load.project.files.count;
    deem_source *sources = ARENA_NEW(arena, deem_source, count);
    EACH (const SourceFile, file, game->load.project.files) {
        FileBytes bytes = file == moment->file ? moment->after : deem_source_bytes(arena, file);
        sources[file->index] = (deem_source){file->path, bytes.data, bytes.length};
    }
    deem_load_desc desc = {sizeof desc, DEEM_LOAD_ALLOW_UNBOUND, NULL, sources, count};
    deem_model *model;
    REQUIRE_OK(deem_model_load(NULL, &desc, &model, NULL));
    REQUIRE(model->tests.count == game->load.model->tests.count + 1);
    uint32_t passed = 0;
    EACH (const Test, test, model->tests) {
        if (strcmp(test->label.text, moment->name) != 0) continue;
        REQUIRE(test->label.place.line == moment->place.line);
        passed += !deem_test_run(arena, model, test).count;
    }
    REQUIRE(passed == 1);
    deem_model_release(model);
}

/* The entry and its notes, or the refusal. */
static const char *capture(Arena *arena, const Game *game, deem_entity agent, const char *name) {
    uint64_t hash = deem_world_hash(game->world);
    CaptureRequest request = {game->world, agent, &game->load, game->registry, name};
    TestCapture moment;
    const char *refusal = deem_test_capture(arena, &request, &moment);
    REQUIRE(deem_world_hash(game->world) == hash);
    if (refusal) return refusal;
    check_passes(arena, game, &moment);
    return deem_arena_format(arena, "%s\n%s", moment.text, deem_join(arena, moment.notes, "\n"));
}

static const char *capture_ann(Arena *arena, const Game *game) {
    return capture(arena, game, deem_world_find(game->world, deem_name_of("ann")), NULL);
}

#define ASSERT_SAYS(text, part) ck_assert_msg(strstr(text, part), "%s", text)

#define HUNT                                                                                     \
    "variables: {ammo: int, mood: float, alarm: {type: bool, shared: true}}\n"                   \
    "methods: {sees: {returns: bool, default: true}}\n"                                          \
    "sensors: {eyes: {tags: prey, radius: 10, remember: 5}}\n"                                   \
    "actions:\n"                                                                                 \
    "  shoot:\n"                                                                                 \
    "    target: {sensor: eyes}\n"                                                               \
    "    requires: [ammo > 0, sees()]\n"                                                         \
    "    considerations: {input: 'distance(self, target)', bookends: [0, 20], curve: inverse}\n" \
    "    do: {wait: 9}\n"                                                                        \
    "  hide: {requires: alarm, priority: 0.3, do: {wait: 9}}\n"                                  \
    "agents: {hunter: {sensors: eyes, actions: [shoot, hide]}}\n"                                \
    "scenarios:\n"                                                                               \
    "  s:\n"                                                                                     \
    "    state: {alarm: true}\n"                                                                 \
    "    spawn:\n"                                                                               \
    "      - {name: ann, agent: hunter, state: {ammo: 3, mood: 0.7}}\n"                          \
    "      - {tags: prey, position: [2.01234, 0, 0], state: {mood: 1}}\n"                        \
    "      - {name: far, tags: prey, position: [0, 0, 6]}\n"                                     \
    "      - {tags: prey, position: [0, 0, 8]}\n"                                                \
    "      - {tags: rock, count: 1000, spread: 30}\n"

ARENA_TEST(a_moment_keeps_what_matters_and_nothing_else) {
    Game game = {0};
    open_text(&game, "a.yaml", HUNT);
    play(&game, 3);
    ck_assert_str_eq(
        capture_ann(arena, &game),
        "hunter picks shoot:\n"
        "  spawn:\n"
        "    - {name: ann, agent: hunter}\n"
        "    - {name: prey_2, tags: [prey], position: [2, 0, 0]}\n"
        "    - {name: far, tags: [prey], position: [0, 0, 6]}\n"
        "  agent: ann\n"
        "  state: {ammo: 3, alarm: true}\n"
        "  expect: {picks: shoot(prey_2)}\n"
        "The agent is running `shoot(prey#2)`, which gives that its inertia and spares "
        "it its `requires`; the test's agent is idle.");
    close_game(&game);
}

static void sees_only_far(const deem_call *call, deem_value *result) {
    ck_assert_ptr_eq(call->world, *(deem_world **)call->user);
    result->integer = call->target == deem_world_find(call->world, deem_name_of("far"));
}

ARENA_TEST(the_games_answers_are_written_down_and_it_is_asked_of_no_other_world) {
    Game game = {0};
    ASSERT_OK(deem_registry_create(NULL, &game.registry));
    deem_method_desc method = {.size = sizeof method,
                               .name = "sees",
                               .returns = DEEM_BOOL,
                               .call = sees_only_far,
                               .user = &game.world};
    ASSERT_OK(deem_registry_add_method(game.registry, &method));
    open_text(&game, "a.yaml", HUNT);
    play(&game, 1);
    const char *text = capture_ann(arena, &game);
    ASSERT_SAYS(text, "  methods: {sees: true}\n  expect: {picks: shoot(far)}");
    ASSERT_SAYS(text, "The game's answer to `sees` depends on what is asked");
    ASSERT_SAYS(text, "`prey_2` is left out");
    close_game(&game);
}

static void move(const Game *game, const char *name, float z) {
    deem_value place = {.type = DEEM_VEC3, .vector = {0, 0, z}};
    ASSERT_OK(deem_world_set(game->world, deem_world_find(game->world, deem_name_of(name)),
                             deem_name_of("position"), &place));
}

ARENA_TEST(a_pick_that_rests_on_inertia_is_tested_with_the_running_option) {
    Game game = {0};
    open_text(&game, "a.yaml", HUNT);
    play(&game, 1);
    move(&game, "far", 1.9f);
    play(&game, 20);
    const char *text = capture_ann(arena, &game);
    ASSERT_SAYS(text, "  running: shoot(prey_2)\n  expect: {picks: shoot(prey_2)}");
    ASSERT_SAYS(text, "name: far");
    close_game(&game);
}

ARENA_TEST(a_pick_that_rests_on_memory_is_tested_with_what_was_sensed) {
    Game game = {0};
    open_text(&game, "a.yaml", HUNT);
    ASSERT_OK(deem_world_look(game.world));
    move(&game, "ann", -9.9f);
    ASSERT_OK(deem_world_look(game.world));
    const char *text = capture_ann(arena, &game);
    ASSERT_SAYS(text, "- {agent: self, sensor: eyes, target: prey_2}");
    ASSERT_SAYS(text, "expect: {picks: shoot(prey_2)}");
    close_game(&game);
}

#define SOLO(actions, settings)                                              \
    "actions: {" actions "}\nagents: {one: {actions: [a, b]" settings "}}\n" \
    "scenarios: {s: {spawn: {name: ann, agent: one}}}\n"

ARENA_TEST(a_pick_that_rests_on_a_cooldown_is_tested_with_it) {
    Game game = {0};
    open_text(&game, "a.yaml", SOLO("a: {priority: 2, cooldown: 9}, b: {do: {wait: 9}}", ""));
    play(&game, 5);
    ASSERT_SAYS(capture_ann(arena, &game), "  cooling_down: [a]\n  expect: {picks: b}");
    close_game(&game);
}

ARENA_TEST(a_pick_that_rests_on_the_time_is_replaced_with_a_note) {
    Game game = {0};
    open_text(&game, "a.yaml", SOLO("a: {priority: time() * 9, do: {wait: 9}}, b: {tier: -1}", ""));
    play(&game, 50);
    const char *text = capture_ann(arena, &game);
    ASSERT_SAYS(text, "one picks b:");
    ASSERT_SAYS(text, "would pick here, and not `a`");
    close_game(&game);
}

ARENA_TEST(profiles_are_part_of_a_moment) {
    Game game = {0};
    open_text(
        &game, "a.yaml",
        SOLO("a: {priority: 2}, b: {}", ", profile: meek") "profiles: {meek: {priorities: {a: 3}}, "
                                                           "bold: {priorities: {b: 4}}}\n");
    ASSERT_OK(deem_world_set_profile(game.world, DEEM_NONE, deem_name_of("bold")));
    ASSERT_SAYS(capture_ann(arena, &game), "state: {world_profile: bold}\n  expect: {picks: b}");
    deem_entity ann = deem_world_find(game.world, deem_name_of("ann"));
    ASSERT_OK(deem_world_set_profile(game.world, ann, 0));
    ASSERT_SAYS(capture_ann(arena, &game), "state: {profile: none, world_profile: bold}");
    close_game(&game);
}

ARENA_TEST(a_pick_that_rests_on_a_request_is_tested_with_it) {
    Game game = {0};
    open_text(&game, "a.yaml",
              "actions: {help: {on_request: true, do: {wait: 9}}, beg: {request: help}}\n"
              "agents: {kind: {actions: help}, poor: {actions: beg}}\n"
              "scenarios: {s: {spawn: [{name: ann, agent: kind}, {name: bob, agent: poor}]}}\n");
    play(&game, 5);
    const char *text = capture_ann(arena, &game);
    ASSERT_SAYS(text, "  asked: [help(bob)]\n  expect: {picks: help(bob)}");
    close_game(&game);
}

ARENA_TEST(a_random_pick_gets_a_seed_that_gives_it) {
    Game game = {0};
    open_text(&game, "a.yaml", SOLO("a: {}, b: {}", ", select: random"));
    bool has_seed = false;
    for (int i = 0; i < 20; i++) {
        deem_entity agent;
        deem_spawn_desc spawn = {.size = sizeof spawn, .agent = "one"};
        ASSERT_OK(deem_world_spawn(game.world, &spawn, &agent));
        const char *text = capture(arena, &game, agent, NULL);
        ASSERT_SAYS(text, "holds for its seed only");
        ck_assert_ptr_null(strstr(text, "name: ann"));
        has_seed |= strstr(text, "seed: ") != NULL;
    }
    ck_assert(has_seed);
    close_game(&game);
}

ARENA_TEST(json_gets_json_and_names_are_made_to_fit) {
    Game game = {0};
    open_text(&game, "a.json",
              "{\n\t\"actions\": {\"a\": {}},\n\t\"agents\": {\"one\": {\"actions\": \"a\"}},\n"
              "\t\"scenarios\": {\"s\": {}},\n\t\"tests\": {\n\t\t\"one picks a\": "
              "{\"agent\": \"one\", \"expect\": {\"picks\": \"a\"}}\n\t}\n}");
    deem_entity agent;
    deem_spawn_desc spawn = {.size = sizeof spawn, .agent = "one", .name = "7 \"of\" 9"};
    ASSERT_OK(deem_world_spawn(game.world, &spawn, &agent));
    ck_assert_str_eq(capture(arena, &game, agent, NULL),
                     "\"one picks a 2\": {\n"
                     "\t\"spawn\": [{\"name\": \"_7__of__9_1\", \"agent\": \"one\"}],\n"
                     "\t\"agent\": \"_7__of__9_1\",\n"
                     "\t\"expect\": {\"picks\": \"a\"}\n}\n");
    ASSERT_SAYS(capture(arena, &game, agent, "\"<b>: #\n"), "\"\\\"<b>: #\\n\": {");
    ASSERT_SAYS(capture(arena, &game, agent, "one picks a"), "already");
    ASSERT_SAYS(capture(arena, &game, DEEM_NONE, NULL), "the agent is not in the world");
    close_game(&game);
}

static const char *const shipped[][2] = {
    {SOURCE_ROOT "/defs/shooter", "field"},         {SOURCE_ROOT "/defs/village", "day"},
    {SOURCE_ROOT "/defs/chess_horse", NULL},        {SOURCE_ROOT "/defs/squad", "outpost"},
    {SOURCE_ROOT "/defs/colony", "hamlet"},         {SOURCE_ROOT "/defs/boss_fight", "raid"},
    {SOURCE_ROOT "/defs/crafting_town", "workday"}, {SOURCE_ROOT "/defs/guard", "break_in"},
    {SOURCE_ROOT "/defs/tank", "gauntlet"},
};

ARENA_TEST_LOOP(moments_of_the_shipped_projects_become_tests_that_pass, COUNT_OF(shipped)) {
    Game game = {0};
    open_game(&game, (deem_load_desc){.path = shipped[_i][0]}, shipped[_i][1]);
    const View *view = deem_world_view(game.world);

    for (uint32_t i = 0; i < 12; i++) {
        play(&game, 37);
        Slot slot = view->entities.items[i % view->entities.count];
        for (uint32_t at = i; type_index_of(view, slot) == NO_INDEX || !living(view, slot); at++) {
            slot = view->entities.items[at % view->entities.count];
        }
        const char *text = capture(arena, &game, handle_of(view, slot), NULL);
        ASSERT_SAYS(text, "picks: ");
        ck_assert_msg(!strstr(text, "which a new agent would pick"), "%s", text);
    }

    close_game(&game);
}

ARENA_TEST(a_squads_moment_keeps_its_orders_its_plan_and_the_state_of_its_entities) {
    static const char *const expected[][2] = {{"ash", "picks: 'suppress(alpha, wolf)'"},
                                              {"ash", "barrels: {holder: ash}"},
                                              {"bo", "picks: flank(wolf)"},
                                              {"bo", "assault(wolf)"},
                                              {"cy", "picks: shoot(wolf)"}};
    Game game = {0};
    open_game(&game, (deem_load_desc){.path = SOURCE_ROOT "/defs/squad"}, "foxholes");
    play(&game, 200);
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        deem_entity agent = deem_world_find(game.world, deem_name_of(expected[i][0]));
        const char *text = capture(arena, &game, agent, NULL);
        ASSERT_SAYS(text, expected[i][1]);
    }
    close_game(&game);
}

ARENA_TEST(a_goal_is_tested_with_its_plan_and_what_that_rests_on) {
    Game game = {0};
    open_text(&game, "a.yaml",
              "variables: {fed: bool, coins: int}\n"
              "actions:\n"
              "  buy: {requires: coins > 0, effects: fed = true, do: {wait: 9}}\n"
              "  hunt: {cost: 5, effects: fed = true}\n"
              "goals: {eat: {conditions: fed}}\n"
              "agents: {one: {actions: [buy, hunt], goals: eat}}\n"
              "scenarios: {s: {spawn: {name: ann, agent: one, state: {coins: 2}}}}\n");
    play(&game, 2);
    const char *text = capture_ann(arena, &game);
    ASSERT_SAYS(text, "  state: {coins: 2}\n  goal: eat\n");
    ASSERT_SAYS(text, "plan: [buy]");
    close_game(&game);
}

ARENA_TEST(a_pick_that_rests_on_anothers_claim_is_tested_with_it) {
    Game game = {0};
    open_text(
        &game, "a.yaml",
        "actions: {nap: {target: {tag: bed, claim: true}, do: {wait: 9}}, pace: {priority: 0.1}}\n"
        "agents: {cat: {actions: [nap, pace]}}\n"
        "entities: {mat: {tags: bed}}\n"
        "scenarios: {s: {spawn: [{agent: cat}, {name: ann, agent: cat}]}}\n");
    play(&game, 1);
    ASSERT_SAYS(capture_ann(arena, &game), "  claimed: [mat]\n  expect: {picks: pace}");
    close_game(&game);
}

typedef struct Attempt {
    Arena *arena;
    Game *game;
} Attempt;

static void attempt_capture(void *context) {
    const Attempt *attempt = context;
    const Game *game = attempt->game;
    CaptureRequest request = {game->world, deem_world_find(game->world, deem_name_of("ann")),
                              &game->load, game->registry};
    TestCapture moment;
    const char *refusal = deem_test_capture(attempt->arena, &request, &moment);
    REQUIRE(!refusal || strstr(refusal, "memory") || strstr(refusal, "does not pass"));
}

TEST(a_moment_without_memory_leaks_nothing) {
    Ledger ledger = {0};
    Game game = {0};
    deem_registry_desc desc = {
        .size = sizeof desc, .allocate = ledger_allocate, .allocate_user = &ledger};
    ASSERT_OK(deem_registry_create(&desc, &game.registry));
    open_text(&game, "a.yaml", SOLO("a: {}, b: {}", ""));
    size_t refused = 0;
    do {
        jmp_buf escape;
        Arena arena = {ledger_allocator(&ledger), &escape};
        ledger.refused_request = ledger.requests + ++refused;
        deem_attempt(&arena, attempt_capture, &(Attempt){&arena, &game});
        deem_arena_free(&arena);
    } while (ledger_has_refused(&ledger));
    close_game(&game);
    ck_assert_uint_eq(ledger.bytes, 0);
}

#define STORE                                            \
    "tables: {items: {rows: [log, plank, bread]}}\n"     \
    "variables:\n"                                       \
    "  stock: {type: int, per: items}\n"                 \
    "  price: {type: float, per: items, shared: true}\n" \
    "  foe: entity\n"                                    \
    "  threat: {type: float, per: entity}\n"

ARENA_TEST(a_moment_keeps_the_keys_that_matter_and_those_that_went_back_to_the_default) {
    Game game = {0};
    open_text(&game, "a.yaml",
              STORE "entities: {shed: {state: {stock: {plank: 4}}}}\n"
                    "actions:\n"
                    "  saw:\n"
                    "    requires: [stock(log) > 1, stock(plank) + shed.stock(plank) == 0]\n"
                    "    priority: price(plank)\n"
                    "agents: {smith: {actions: saw, state: {stock: {plank: 2}}}}\n"
                    "scenarios:\n"
                    "  s:\n"
                    "    state: {price: {plank: 0.5, log: 9}}\n"
                    "    spawn: {name: ann, agent: smith,\n"
                    "            state: {stock: {log: 3, bread: 7, plank: 0}}}\n"
                    "    events: {at: 0, set: shed.stock(plank) = 0}\n");
    ASSERT_OK(deem_world_look(game.world));
    const char *text = capture_ann(arena, &game);
    ASSERT_SAYS(text, "stock: {log: 3, plank: 0}");
    ASSERT_SAYS(text, "price: {plank: 0.5}");
    ASSERT_SAYS(text, "stock: {plank: 0}");
    ASSERT_SAYS(text, "picks: saw");
    ck_assert_msg(!strstr(text, "otherwise"), "%s", text);
    close_game(&game);
}

ARENA_TEST(a_moment_keeps_keys_that_are_entities_whenever_they_were_spawned) {
    Game game = {0};
    open_text(
        &game, "a.yaml",
        STORE
        "actions:\n"
        "  hit:\n"
        "    target: {tag: orc}\n"
        "    priority: threat(target) + sum(a.threat(a.foe) + a.threat(target)\n"
        "                                   for a in tagged(ally))\n"
        "agents: {boss: {actions: hit}}\n"
        "scenarios:\n"
        "  s:\n"
        "    spawn: [{name: ally, tags: ally}, {name: ann, agent: boss}, {tags: orc, count: 3}]\n"
        "    events:\n"
        "      at: 0\n"
        "      set: [ann.threat(e) = 1 for e in tagged(orc), ally.foe = e for e in tagged(orc),\n"
        "            ally.threat(e) = count(keys(ally.threat)) for e in tagged(orc),\n"
        "            ally.threat(e) += count(keys(ally.threat)) + 1 for e in tagged(orc)]\n");
    ASSERT_OK(deem_world_look(game.world));
    const char *text = capture_ann(arena, &game);
    ASSERT_SAYS(text, "threat: {orc_4: 1, orc_5: 1}");
    ASSERT_SAYS(text, "threat: {orc_4: 2, orc_5: 3}");
    ASSERT_SAYS(text, "foe: orc_5");
    ASSERT_SAYS(text, "picks: hit(orc_5)");
    ck_assert_msg(!strstr(text, "otherwise"), "%s", text);
    close_game(&game);
}

ARENA_TEST(a_moment_keeps_a_cooldown_for_its_arguments_alone) {
    Game game = {0};
    open_text(&game, "a.yaml",
              STORE "actions:\n"
                    "  cry:\n"
                    "    params: {what: items}\n"
                    "    priority: choose(what == log, 2, 1)\n"
                    "    cooldown: 9\n"
                    "    cooldown_per: what\n"
                    "    do: {wait: 'choose(what == log, 0.02, 9)'}\n"
                    "agents: {crier: {actions: cry}}\n"
                    "scenarios: {s: {spawn: {name: ann, agent: crier}}}\n");
    play(&game, 30);
    const char *text = capture_ann(arena, &game);
    ASSERT_SAYS(text, "cooling_down: [cry(log)]");
    ASSERT_SAYS(text, "picks: cry(plank)");
    close_game(&game);
}

ARENA_TEST(a_moment_counts_the_claims_of_others) {
    Game game = {0};
    open_text(&game, "a.yaml",
              "variables: {warmth: float, tired: bool}\n"
              "entities:\n"
              "  bench: {tags: seat, state: {warmth: 2}}\n"
              "  log: {tags: seat, state: {warmth: 1}}\n"
              "actions:\n"
              "  sit:\n"
              "    target: {tag: seat, claim: true, capacity: 2}\n"
              "    priority: target.warmth\n"
              "    do: {wait: 9}\n"
              "agents: {guest: {actions: sit}}\n"
              "scenarios:\n"
              "  s:\n"
              "    spawn: [{name: bo, agent: guest}, {agent: guest}]\n"
              "    events: {at: 0.5, spawn: {name: ann, agent: guest}}\n");
    play(&game, 60);
    const char *text = capture_ann(arena, &game);
    ASSERT_SAYS(text, "claimed: [bench, bench]");
    ASSERT_SAYS(text, "picks: sit(log)");
    text = capture(arena, &game, deem_world_find(game.world, deem_name_of("bo")), NULL);
    ASSERT_SAYS(text, "picks: sit(bench)");
    ck_assert_msg(!strstr(text, "claimed"), "%s", text);
    close_game(&game);
}
