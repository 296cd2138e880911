/* Levels on the map, and moving their walls. */
#include <stdio.h>
#include <stdlib.h>

#include "studio/visit.h"
#include "support/project.h"

#define STUDIO_LEVEL_TEST_LOOP(name, repeats) \
    STUDIO_TEST_LOOP(name, levels_if_built() ? (repeats) : 0)
#define STUDIO_LEVEL_TEST(name) STUDIO_LEVEL_TEST_LOOP(name, 1)

#define HALL(walls)                                                                    \
    "up: z\n"                                                                          \
    "constants: {corner: 9}\n"                                                         \
    "variables: {raised: {type: bool, shared: true}}\n"                                \
    "levels:\n"                                                                        \
    "  hall:\n"                                                                        \
    "    size: [40, 20]\n"                                                             \
    "    walls:\n" walls "  cellar: {mesh: cellar.obj}\n"                              \
    "sensors: {eyes: {radius: 10, fov: 60, occluded: true}, nose: {box: [2, 4, 6]}}\n" \
    "entities: {gold: {position: [10, 1]}}\n"                                          \
    "actions: {fetch: {do: {move_to: gold}}}\n"                                        \
    "agents: {thief: {sensors: [eyes, nose], actions: fetch}}\n"                       \
    "scenarios:\n"                                                                     \
    "  walk: {level: hall, spawn: {name: tom, agent: thief, position: [0, 1]}}\n"      \
    "  below: {level: cellar}\n"                                                       \
    "  plain: {}\n"

#define GATE(x)                                  \
    "      - from: [" x ",  -4]   # the hinge\n" \
    "        to: [" x ", 4.0]\n"                 \
    "        # Raised by the winch.\n"           \
    "        while: not raised\n"
#define FENCE "      - {from: [-5, -4], to: [-5, 4], height: 1, name: fence}\n"
#define NAMED "      - {from: [corner, 8], to: [12, 8]}\n"
#define OTHER "      - {from: [5, -9], to: [5, -7]}\n"

static void open_hall(void) {
    put_file("ai/a.yaml", HALL(GATE("5") FENCE NAMED));
    put_file("ai/cellar.obj", "v -9 -9 0\nv 9 -9 0\nv 9 9 0\nv -9 9 0\nf 1 2 3 4\n"
                              "v 2 0 0\nv 2 3 0\nv 2 3 3\nf 5 6 7\n");
    open_sandbox("ai");
}

static const char *hall(void) {
    return get(200, "/api/level?name=hall");
}

static const char *frame(void) {
    return get(200, "/api/frame");
}

static void edit(int status, const char *command) {
    post(status, "/api/edit", "{'command': '%s'}", command);
}

static void move_gate(int status, const char *from, const char *to) {
    const char *level = hall();
    post(status, "/api/edit",
         "{'command': 'set', 'setting': %s, 'from': %s, 'value': {'from': %s, 'to': %s}}",
         json_at(level, "walls.0.ends.id"), json_at(level, "walls.0.ends.value"), from, to);
}

/* The largest of every second number of a flat list, from one on. */
static double largest(const char *list, int first) {
    double most = -1e9;
    char *at = (char *)list;
    for (int i = 0; *at != ']'; i++) {
        double number = strtod(at + 1, &at);
        if (i >= first && (i - first) % 2 == 0 && number > most) most = number;
    }
    return most;
}

#define ASSERT_SEES_TO(x) ck_assert_double_eq_tol(largest(json_at(frame(), "sights.0"), 2), x, 0.02)

STUDIO_LEVEL_TEST(a_level_has_its_floor_and_its_walls_from_above) {
    open_hall();
    ASSERT_JSON(hall(), "bounds", "[-20,-10,20,10]");
    ASSERT_JSON(hall(), "walls.0.from", "[5,-4]");
    ASSERT_JSON(hall(), "walls.0.while", "[\"not raised\"]");
    ASSERT_JSON(hall(), "walls.0.place.line", "8");
    ASSERT_JSON(hall(), "walls.1.blocks", "\"ways\"");
    ASSERT_JSON(hall(), "walls.2.from", "[9,8]");
    ASSERT_JSON(hall(), "walls.2.ends", "null");
    ASSERT_HAS(json_at(hall(), "walls.2.locked"), "not written as plain numbers");
    const char *cellar = get(200, "/api/level?name=cellar");
    ASSERT_JSON(cellar, "mesh.ground.0.#", "12");
    ASSERT_JSON(cellar, "mesh.steep", "[2,0,2,3,2,3]");
    get(404, "/api/level?name=attic");
    get(400, "/api/level");
}

STUDIO_LEVEL_TEST(the_map_follows_which_way_is_up) {
    open_hall();
    ASSERT_JSON(get(200, "/api/project"), "up", "\"z\"");
    ASSERT_JSON(get(200, "/api/type?name=thief"), "sensors.1.box", "[2,4]");
    post(200, "/api/world", "{'command': 'move', 'id': %s, 'to': [-2, 7]}", id_named("tom"));
    ASSERT_JSON(frame(), "z", "[1,7]");
    ASSERT_HAS(get(200, "/api/entity?id=%s", id_named("tom")), "[-2, 7");
    step_by(1);
    ASSERT_JSON(frame(), "moves", "[1,10,1]");
    step_by(50);
    const char *past = get(200, "/api/frame?time=0.6");
    ck_assert_double_gt(largest(json_at(past, "z"), 1), 6);
}

STUDIO_LEVEL_TEST(a_frame_follows_doors_and_levels) {
    open_hall();
    ASSERT_JSON(frame(), "level", "{\"name\":\"hall\",\"open\":[]}");
    ASSERT_SEES_TO(4.9);
    post(200, "/api/world", "{'command': 'set', 'variable': 'raised', 'value': 'true'}");
    ASSERT_JSON(frame(), "level.open", "[0]");
    ASSERT_SEES_TO(10);
    post(200, "/api/world", "{'command': 'restart', 'scenario': 'below'}");
    ASSERT_JSON(frame(), "level.name", "\"cellar\"");
    post(200, "/api/world", "{'command': 'restart', 'scenario': 'plain'}");
    ASSERT_LACKS(frame(), "\"level\"");
}

STUDIO_LEVEL_TEST_LOOP(the_past_has_its_own_doors_and_views, 2) {
    static const char *const radii[] = {"10", "'6 + 4 * raised'"};
    char yaml[1024];
    (void)snprintf(
        yaml, sizeof yaml,
        "up: z\n"
        "variables: {raised: {type: bool, shared: true}}\n"
        "levels: {hall: {size: [40, 20], walls: {from: [5, -4], to: [5, 4], while: not raised}}}\n"
        "sensors: {eyes: {radius: %s, fov: 60, occluded: true}}\n"
        "agents: {cat: {sensors: eyes}}\n"
        "scenarios: {watch: {level: hall, spawn: {name: tom, agent: cat}}}\n",
        radii[_i]);
    put_file("ai/a.yaml", yaml);
    open_sandbox("ai");
    get(200, "/api/frame?id=%s", id_named("tom"));
    for (int i = 0; i < 2; i++) {
        step_by(60);
        post(200, "/api/world", "{'command': 'set', 'variable': 'raised', 'value': '%s'}",
             i ? "false" : "true");
    }
    step_by(60);
    for (int second = 0; second < 3; second++) {
        const char *past = get(200, "/api/frame?time=%d.5", second);
        ASSERT_JSON(past, "level.open", second == 1 ? "[0]" : "[]");
        ck_assert_double_eq_tol(largest(json_at(past, "sights.0"), 2), second == 1 ? 10 : 4.9,
                                0.02);
    }
}

STUDIO_LEVEL_TEST(the_sandbox_may_be_put_into_another_level) {
    open_hall();
    studio->sandbox.level = deem_name_of("cellar");
    post(200, "/api/world", "{'command': 'restart'}");
    ASSERT_JSON(frame(), "level.name", "\"cellar\"");
}

STUDIO_LEVEL_TEST(a_way_follows_a_wall_that_is_moved_while_the_world_is_paused) {
    open_hall();
    step_by(2);
    ck_assert_double_eq_tol(largest(json_at(frame(), "ways.0"), 2), 4.5, 0.2);
    move_gate(200, "[5, -6]", "[5, 6]");
    uint64_t hash = deem_world_hash(studio->inspector.world);
    ck_assert_double_eq_tol(largest(json_at(frame(), "ways.0"), 2), 6.5, 0.2);
    ck_assert_uint_eq(deem_world_hash(studio->inspector.world), hash);
}

STUDIO_LEVEL_TEST(a_moved_wall_is_saved_with_its_comments_and_can_be_undone) {
    open_hall();
    move_gate(200, "[3, -4]", "[3, 4]");
    ASSERT_SEES_TO(2.9);
    ck_assert_str_eq(file_text("ai/a.yaml"), HALL(GATE("5") FENCE NAMED));
    edit(200, "save");
    ck_assert_str_eq(file_text("ai/a.yaml"), HALL(GATE("3") FENCE NAMED));
    ASSERT_JSON(frame(), "status.undo", "\"wall 1 of level `hall`\"");
    edit(200, "undo");
    ck_assert_str_eq(file_text("ai/a.yaml"), HALL(GATE("5") FENCE NAMED));
    ASSERT_SEES_TO(4.9);
}

STUDIO_LEVEL_TEST(a_wall_of_no_length_is_refused) {
    open_hall();
    move_gate(422, "[5, 4]", "[5, 4]");
    ASSERT_JSON(frame(), "status.unsaved", "[]");
}

STUDIO_LEVEL_TEST(an_unsaved_move_stays_with_its_wall_when_the_list_changes_on_disk) {
    open_hall();
    move_gate(200, "[7, -4]", "[7, 4]");
    put_file("ai/a.yaml", HALL(OTHER FENCE GATE("5")));
    edit(200, "save");
    ck_assert_str_eq(file_text("ai/a.yaml"), HALL(OTHER FENCE GATE("7")));
}

STUDIO_LEVEL_TEST_LOOP(a_wall_that_was_moved_replaced_or_removed_on_disk_is_a_conflict, 3) {
    static const char *const texts[] = {HALL(GATE("6") FENCE NAMED), HALL(OTHER FENCE NAMED),
                                        HALL(FENCE NAMED)};
    open_hall();
    move_gate(200, "[7, -4]", "[7, 4]");
    put_file("ai/a.yaml", texts[_i]);
    edit(409, "save");
    ASSERT_JSON(frame(), "status.conflicts.0.gone", _i == 2 ? "true" : "false");
    edit(200, "yield");
    ASSERT_JSON(frame(), "status.unsaved", "[]");
    ck_assert_str_eq(file_text("ai/a.yaml"), texts[_i]);
}

STUDIO_LEVEL_TEST(a_test_that_is_made_in_a_level_names_it) {
    open_sandbox("defs/shooter");
    post(200, "/api/world", "{'command': 'restart', 'scenario': 'yard'}");
    const char *test = json_at(post(200, "/api/test", "{'id': %s}", id_named("sam")), "text");
    ASSERT_HAS(test, "level: yard");
    ASSERT_HAS(test, "shoot(exposed)");
}

STUDIO_LEVEL_TEST_LOOP(beside_a_game_tests_with_a_level_run_only_if_it_has_the_library, 2) {
    deem_registry *registry = _i ? registry_with_levels() : NULL;
    deem_model *model;
    deem_load_desc load = {sizeof load, DEEM_LOAD_ALLOW_UNBOUND, "defs/shooter"};
    ASSERT_OK(deem_model_load(registry, &load, &model, NULL));
    ASSERT_OK(deem_world_create(model, NULL, &game_world));
    deem_model_release(model);
    open_studio((deem_studio_desc){.path = load.path, .registry = registry},
                (StudioSetup){MODE_GAME});
    const char *project = project_with("\"ok\":true");
    ASSERT_JSON(project, "tests.9.ok", _i ? "true" : "null");
    ASSERT_JSON(project, "tests.9.message",
                _i ? "\"\"" : "\"levels need the library deem-navigation\"");
    end_visit();
    deem_registry_destroy(registry);
}

static uint32_t sees_to_three(void *user, const deem_span *span) {
    (void)user;
    return span->to[0] <= 3;
}

static deem_progress stay(void *user, deem_move *move) {
    (void)user, (void)move;
    return DEEM_RUNNING;
}

STUDIO_TEST(a_game_that_answers_for_itself_cuts_the_cone_and_keeps_its_walls) {
    put_file("ai/a.yaml", HALL(GATE("5")));
    put_file("ai/cellar.obj", "v 0 0 0\nv 9 0 0\nv 9 9 0\nf 1 2 3\n");
    deem_model *model;
    ASSERT_OK(
        deem_model_load(NULL, &(deem_load_desc){sizeof(deem_load_desc), 0, "ai"}, &model, NULL));
    deem_navigation own = {sizeof own, stay, .visible = sees_to_three};
    deem_world_desc desc = {sizeof desc, .navigation = &own};
    ASSERT_OK(deem_world_create(model, &desc, &game_world));
    deem_model_release(model);
    ASSERT_OK(deem_world_start_scenario(game_world, deem_name_of("walk")));
    open_studio((deem_studio_desc){.path = "ai"}, (StudioSetup){MODE_GAME});
    const char *chosen = get(200, "/api/frame?id=%s", id_named("tom"));
    ck_assert_double_eq_tol(largest(json_at(chosen, "sights.0"), 2), 3, 0.05);
    ASSERT_LACKS(chosen, "\"ways\"");
    ASSERT_HAS(json_at(hall(), "walls.0.locked"), "the game has walls of its own");
}
