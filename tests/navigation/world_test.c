/* Whole worlds in levels. What a designer's test can say is in tests/cases/doors.yaml. */
#include <stdio.h>
#include <stdlib.h>

#include "support/ledger.h"
#include "world/forgery.h"
#include "world/snapshot/snapshot.h"

#define JAIL "tests/world/jail.yaml"

static const char *const scenarios[] = {"main", "busy"};

static deem_world *start(deem_model *model, const char *scenario, deem_world_desc desc) {
    deem_world *world;
    desc.size = sizeof desc;
    ASSERT_OK(deem_world_create(model, &desc, &world));
    ASSERT_OK(deem_world_start_scenario(world, NAME(scenario)));
    return world;
}

static const float *place_of(const deem_world *world, deem_entity entity) {
    static deem_value value;
    REQUIRE_OK(deem_world_get(world, entity, NAME("position"), &value));
    return value.vector;
}

/* The budget is so small that searches and ways are put off. */
TEST_LOOP(snapshots_reloads_and_threads_make_no_difference, 2 * COUNT_OF(scenarios)) {
    deem_model *model = load_path(JAIL), *again = load_path(JAIL);
    const uint32_t budget = _i < 2 ? 0 : 30;
    deem_world *worlds[4];
    for (uint32_t i = 0; i < COUNT_OF(worlds); i++) {
        worlds[i] = start(model, scenarios[_i % 2],
                          (deem_world_desc){.planning_budget = budget, .threads = i == 3 ? 3 : 1});
    }
    for (int tick = 0; tick < 120; tick++) {
        Snapshot snapshot;
        REQUIRE_OK(deem_world_save(worlds[1], keep_snapshot, &snapshot));
        REQUIRE_OK(deem_world_restore(worlds[1], snapshot.bytes, snapshot.length));
        free(snapshot.bytes);
        if (tick % 5 == 0) REQUIRE_OK(deem_world_reload(worlds[2], tick % 2 ? model : again));
        for (size_t i = 0; i < COUNT_OF(worlds); i++) {
            REQUIRE_OK(deem_world_tick(worlds[i], 0.1));
            if (deem_world_hash(worlds[i]) != deem_world_hash(worlds[0]))
                ck_abort_msg("world %zu differs after tick %d", i, tick);
        }
    }
    ck_assert(get(worlds[0], named(worlds[0], "thief"), "has_gold").integer);
    for (size_t i = 0; i < COUNT_OF(worlds); i++) deem_world_destroy(worlds[i]);
    deem_model_release(model);
    deem_model_release(again);
}

static const char *errand_with(const char *level) {
    static char yaml[1024];
    (void)snprintf(
        yaml, sizeof yaml,
        "up: z\n"
        "variables: {done: bool}\n"
        "levels: {%s}\n"
        "actions: {go: {requires: not done, effects: done = true, do: {move_to: [10, 0]}}}\n"
        "agents: {runner: {speed: 2, actions: go}}\n"
        "scenarios: {main: {spawn: {agent: runner, name: ann}}}\n",
        level);
    return yaml;
}

static deem_world *half_way(void) {
    deem_world *world = world_of(errand_with("yard: {size: [30, 20]}"));
    ASSERT_OK(deem_world_set_level(world, NAME("yard")));
    run_ticks(world, 20, 0.1);
    return world;
}

static float widest_swerve(deem_world *world) {
    float widest = 0;
    for (int i = 0; i < 80; i++) {
        REQUIRE_OK(deem_world_tick(world, 0.1));
        widest = MAX(widest, fabsf(place_of(world, deem_world_find(world, NAME("ann")))[1]));
    }
    ck_assert(get(world, named(world, "ann"), "done").integer);
    deem_world_destroy(world);
    return widest;
}

TEST(a_wall_that_a_reload_adds_is_walked_round) {
    deem_world *world = half_way();
    reload(world,
           load_text(errand_with("yard: {size: [30, 20], walls: {from: [7, -3], to: [7, 4]}}")));
    ck_assert_float_eq_tol(widest_swerve(world), 3.4f, 0.1f);
}

TEST(a_wall_that_a_reload_puts_across_fails_the_move_by_name) {
    deem_world *world = half_way();
    reload(world, load_text(errand_with(
                      "yard: {size: [30, 20], walls: {from: [7, -10], to: [7, 10], name: dam}}")));
    run_ticks(world, 1, 0.1);
    ck_assert_str_eq(only_event(world, DEEM_EVENT_STOP).detail,
                     "`move_to` found no way past the wall `dam`");
    deem_world_destroy(world);
}

TEST(a_level_that_a_reload_drops_leaves_a_plain) {
    deem_world *world = half_way();
    reload(world, load_text(errand_with("")));
    ck_assert_float_eq(widest_swerve(world), 0);
}

TEST(a_level_is_refused_without_the_library_or_by_an_unknown_name) {
    deem_world *world = world_with(new_registry(), errand_with("yard: {size: [30, 20]}"));
    ck_assert_int_eq(deem_world_set_level(world, NAME("moat")), DEEM_ERROR_UNKNOWN_NAME);
    ck_assert_int_eq(deem_world_set_level(world, NAME("yard")), DEEM_ERROR_REFUSED);
    ck_assert_ptr_nonnull(strstr(deem_world_error(world), "deem-navigation"));
    ASSERT_OK(deem_world_set_level(world, 0));
    deem_world_destroy(world);
}

typedef struct Game {
    uint64_t target_id;
    int moves;
} Game;

static uint32_t sees_the_west(void *user, const deem_span *span) {
    if (span->to[0] == -4) ((Game *)user)->target_id = span->target_id;
    return span->to[0] < 0;
}

static float walks_thrice_as_far(void *user, const deem_span *span) {
    (void)user;
    return 3 * fabsf(span->to[0] - span->from[0]);
}

static uint32_t stands_in_the_north(void *user, deem_entity agent, float point[3]) {
    (void)user, (void)agent;
    point[2] = 5;
    return point[1] > 1.5f;
}

static deem_progress arrives_at_once(void *user, deem_move *move) {
    (void)move;
    ((Game *)user)->moves++;
    return DEEM_SUCCEEDED;
}

/* Without the library, and then with a level that says otherwise. */
TEST_LOOP(the_game_answers_in_place_of_a_level, 2) {
    deem_registry *registry = _i ? registry_with_levels() : new_registry();
    deem_model *model = load_text_with(
        registry, "up: z\n"
                  "variables: {seen: int, far: float, sees: bool, at: vec3}\n"
                  "levels: {yard: {size: [30, 20], walls: {from: [-2, -10], to: [-2, 10]}}}\n"
                  "entities: {east: {tags: thing, position: [4, 0]}}\n"
                  "sensors: {sight: {tags: thing, occluded: true}}\n"
                  "actions:\n"
                  "  look:\n"
                  "    params: {spot: {around: self, radius: 2, spacing: 2}}\n"
                  "    do: {move_to: spot}\n"
                  "    effects:\n"
                  "      - seen = count(sight)\n"
                  "      - far = path_length(self, east)\n"
                  "      - sees = visible(self, east)\n"
                  "      - at = spot\n"
                  "agents: {owl: {sensors: sight, actions: look}}\n"
                  "scenarios: {main: {level: yard, spawn: {agent: owl, name: owl}}}\n");
    deem_registry_destroy(registry);
    Game game = {0};
    deem_navigation *hooks =
        SIZED(deem_navigation, .move = arrives_at_once, .user = &game, .visible = sees_the_west,
              .path_length = walks_thrice_as_far, .can_stand = stands_in_the_north);
    deem_world *world =
        world_from(model, SIZED(deem_world_desc, .navigation = hooks, .threads = 2));
    ASSERT_OK(deem_world_spawn(world,
                               SIZED(deem_spawn_desc, .tags = (const char *[]){"thing"},
                                     .tag_count = 1, .position = {-4}, .id = 77),
                               NULL));
    run_ticks(world, 2, 0.1);
    const deem_entity owl = named(world, "owl");
    ck_assert(game.moves > 0 && game.target_id == 77);
    ck_assert(get(world, owl, "seen").integer == 1 && !get(world, owl, "sees").integer);
    ck_assert_float_eq(get(world, owl, "far").number, 12);
    const deem_value at = get(world, owl, "at");
    ck_assert(at.vector[0] == 0 && at.vector[1] == 2 && at.vector[2] == 5);
    deem_world_destroy(world);
}

static const char *const meshes[] = {"blender.obj", "godot.obj"};

static deem_model *load_with_mesh(const char *yaml, const char *name) {
    static char text[1 << 14], path[1024];
    (void)snprintf(path, sizeof path, SOURCE_ROOT "/tests/navigation/meshes/%s", name);
    FILE *stream = fopen(path, "rb");
    ck_assert_ptr_nonnull(stream);
    const deem_source sources[] = {{"keep.yaml", yaml, strlen(yaml)},
                                   {"keep.obj", text, fread(text, 1, sizeof text, stream)}};
    ck_assert_int_eq(fclose(stream), 0);
    deem_registry *registry = registry_with_levels();
    deem_model *model;
    ASSERT_OK(deem_model_load(
        registry, SIZED(deem_load_desc, .sources = sources, .source_count = 2), &model, NULL));
    deem_registry_destroy(registry);
    return model;
}

TEST_LOOP(an_agent_climbs_a_ramp_to_the_storey_above_it, 2 * COUNT_OF(meshes)) {
    char yaml[1024];
    (void)snprintf(yaml, sizeof yaml,
                   "variables: {done: bool, far: float, sees: bool}\n"
                   "levels: {keep: {mesh: keep.obj, avoidance: %s}}\n"
                   "entities: {flag: {position: [8, 3, 6]}}\n"
                   "actions:\n"
                   "  climb:\n"
                   "    requires: not done\n"
                   "    effects: done = true\n"
                   "    do:\n"
                   "      - set: far = path_length(self, flag)\n"
                   "      - set: sees = visible(self, flag)\n"
                   "      - move_to: flag\n"
                   "agents: {page: {speed: 4, actions: climb}}\n"
                   "scenarios:\n"
                   "  main: {level: keep, spawn: {agent: page, name: page, position: [8, 0, 6]}}\n",
                   _i / 2 ? "true" : "false");
    deem_world *world = world_from(load_with_mesh(yaml, meshes[_i % 2]), NULL);
    const deem_entity page = named(world, "page");
    float height = 0;
    int ticks = 0;
    for (; ticks < 400 && !get(world, page, "done").integer; ticks++) {
        REQUIRE_OK(deem_world_tick(world, 0.05));
        REQUIRE(fabsf(place_of(world, page)[1] - height) < 0.45f);
        height = place_of(world, page)[1];
    }
    ck_assert_float_eq_tol(height, 3, 0.15f);
    ck_assert(!get(world, page, "sees").integer);
    const float far = get(world, page, "far").number;
    ck_assert_float_gt(far, 30);
    ck_assert_float_eq_tol((float)ticks * 0.05f * 4, far, 2);
    deem_world_destroy(world);
}

/* The oldest agents want a new way in every tick, and could use the whole budget up. */
TEST_LOOP(ways_keep_to_the_budget_and_nobody_starves, 2) {
    enum { LATE = 60, DEAREST_WAY = 20 };
    const uint32_t budget = _i ? 40 : 1;
    deem_world *world = world_from(
        load_text(
            "up: z\n"
            "levels: {yard: {size: [60, 40], walls: {from: [5, -10], to: [5, 10]}}}\n"
            "actions:\n"
            "  go: {do: {move_to: [20, 0]}}\n"
            "  fidget: {do: {repeat: {race: [{move_to: [20, 0]}, {wait: 0.1}]}}}\n"
            "agents: {runner: {tags: late, actions: go}, child: {speed: 0.01, actions: fidget}}\n"
            "scenarios:\n"
            "  main:\n"
            "    level: yard\n"
            "    spawn: [{agent: child, count: 200}, {agent: runner, count: 60}]\n"),
        SIZED(deem_world_desc, .planning_budget = budget));
    for (int tick = 0; tick < 270; tick++) {
        const uint64_t before = stats_of(world).nodes;
        run_ticks(world, 1, 0.1);
        const uint64_t spent = stats_of(world).nodes - before;
        ck_assert_msg(spent > 0 && spent < budget + 2 * DEAREST_WAY, "tick %d spent %u", tick,
                      (unsigned)spent);
    }
    deem_entity late[LATE];
    ck_assert_uint_eq(deem_world_list(world, NAME("late"), late, LATE), LATE);
    for (int i = 0; i < LATE; i++) REQUIRE(place_of(world, late[i])[0] > 0);
    deem_world_destroy(world);
}

static size_t level_section_of(Snapshot snapshot) {
    size_t at = snapshot.length / 4;
    while (at-- && memcmp(snapshot.bytes + 4 * at, "LEVL", 4) != 0) {
    }
    ck_assert(at < snapshot.length / 4);
    return at;
}

TEST_ROUNDS(a_forged_level_section_does_no_harm, COUNT_OF(scenarios)) {
    static const uint32_t extremes[] = {0x7f7fffff, 0xff7fffff, 0x7fc00000, 0x5f000000, 1};
    enum { FORGERIES = 400 };
    deem_model *model = load_path(JAIL);
    deem_world *world = start(model, scenarios[_i], (deem_world_desc){0});
    run_ticks(world, 12, 0.1);
    Snapshot snapshot = save(world);
    const size_t first = level_section_of(snapshot) + 1;
    Random random = random_stream(19, (uint64_t)_i);
    int accepted = 0;
    for (int i = 0; i < FORGERIES; i++) {
        const size_t at =
            first + (i < 40 ? (size_t)i : random_next(&random) % (snapshot.length / 4 - first));
        const uint32_t word = word_at(snapshot, at);
        set_word(snapshot, at,
                 i % 2 ? extremes[random_next(&random) % COUNT_OF(extremes)]
                       : lie_about(&random, word));
        seal(snapshot);
        if (deem_world_restore(world, snapshot.bytes, snapshot.length) == DEEM_OK) {
            accepted++;
            for (int tick = 0; tick < 2; tick++) REQUIRE_OK(deem_world_tick(world, 0.1));
            REQUIRE(isfinite(place_of(world, deem_world_find(world, NAME("thief")))[0]));
        }
        set_word(snapshot, at, word);
    }
    ck_assert(accepted > 0 && accepted < FORGERIES);
    free(snapshot.bytes);
    deem_world_destroy(world);
    deem_model_release(model);
}

static deem_registry *counting_registry(Ledger *ledger) {
    deem_registry *registry;
    REQUIRE_OK(deem_registry_create(SIZED(deem_registry_desc, .allocate = ledger_allocate,
                                          .allocate_user = ledger, .levels = levels_if_built()),
                                    &registry));
    return registry;
}

TEST(any_allocation_of_a_load_may_be_refused) {
    Ledger ledger = {0};
    deem_registry *registry = counting_registry(&ledger);
    const size_t bytes = ledger.bytes;
    for (size_t turn = 1; turn == 1 || ledger.refusals; turn++) {
        ledger = (Ledger){.refused_request = turn, .bytes = bytes};
        deem_model *model;
        const deem_status status = deem_model_load(
            registry, SIZED(deem_load_desc, .path = SOURCE_ROOT "/" JAIL), &model, NULL);
        REQUIRE(status == (ledger.refusals ? DEEM_ERROR_MEMORY : DEEM_OK));
        deem_model_release(model);
        REQUIRE(ledger.bytes == bytes);
    }
    deem_registry_destroy(registry);
}

TEST_ROUNDS(any_allocation_of_a_tick_may_be_refused, 2) {
    Ledger ledger = {0};
    deem_registry *registry = counting_registry(&ledger);
    deem_model *model = load_path_with(registry, JAIL);
    deem_registry_destroy(registry);
    const size_t bytes = ledger.bytes;
    for (size_t turn = 1; turn == 1 || ledger.refusals; turn++) {
        ledger = (Ledger){.bytes = bytes};
        deem_world *world = start(model, "busy", (deem_world_desc){0});
        ledger.refused_request = ledger.requests + turn;
        ledger.stays_refusing = _i;
        bool has_told = false;
        for (int i = 0; i < 4; i++) has_told |= deem_world_tick(world, 0.3) == DEEM_ERROR_MEMORY;
        REQUIRE(has_told == (ledger.refusals > 0));
        ledger.refused_request = 0;
        REQUIRE_OK(deem_world_tick(world, 0.3));
        deem_world_destroy(world);
        REQUIRE(ledger.bytes == bytes);
    }
    deem_model_release(model);
}

/* The last already stands where the others would be put. */
TEST(a_door_that_shuts_puts_nobody_into_another) {
    deem_world *world =
        world_of("up: z\n"
                 "variables: {is_shut: {type: bool, shared: true}}\n"
                 "levels:\n"
                 "  hall:\n"
                 "    size: [20, 3]\n"
                 "    avoidance: true\n"
                 "    walls: {from: [0, -2], to: [0, 2], thickness: 4, while: is_shut}\n"
                 "actions: {go: {requires: position.x > 99, do: {move_to: [9, 0]}}}\n"
                 "agents: {idler: {tags: idler, actions: go}}\n"
                 "scenarios:\n"
                 "  main:\n"
                 "    level: hall\n"
                 "    spawn:\n"
                 "      - {agent: idler, position: [0.5, 0]}\n"
                 "      - {agent: idler, position: [1.5, 0]}\n"
                 "      - {agent: idler, position: [2.5, 0]}\n");
    set(world, DEEM_NONE, "is_shut", BOOL(1));
    run_ticks(world, 1, 0.1);
    deem_entity idlers[3];
    float places[3][3];
    ck_assert_uint_eq(deem_world_list(world, NAME("idler"), idlers, 3), 3);
    for (int i = 0; i < 3; i++) {
        memcpy(places[i], place_of(world, idlers[i]), sizeof places[i]);
        ck_assert(places[i][0] > 2.39f && places[i][0] < 3.5f && fabsf(places[i][1]) < 1.11f);
        for (int k = 0; k < i; k++)
            ck_assert_float_ge(hypotf(places[i][0] - places[k][0], places[i][1] - places[k][1]),
                               0.8f);
    }
    deem_world_destroy(world);
}
