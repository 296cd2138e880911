/* A designer's questions in the studio's protocol. */
#include "studio/visit.h"

static const char farm[] = "constants: {zeal: 1}\n"
                           "variables:\n"
                           "  hunger: {type: float, min: 0, max: 100, default: 20, rate: 10}\n"
                           "  fatigue: {type: float, min: 0, max: 100, default: 50}\n"
                           "methods: {is_dark: {returns: bool}}\n"
                           "actions:\n"
                           "  eat:\n"
                           "    considerations: [{input: hunger, bookends: [0, 100]}]\n"
                           "    do: {wait: 100}\n"
                           "  nap:\n"
                           "    priority: zeal\n"
                           "    considerations: [{input: fatigue, bookends: [0, 100]}]\n"
                           "    do: {wait: 100}\n"
                           "  howl: {priority: 5, requires: is_dark()}\n"
                           "agents: {pig: {actions: [eat, nap, howl], inertia: 0}}\n"
                           "scenarios: {sty: {spawn: {name: babe, agent: pig}}}\n";

static const char *open_farm(void) {
    put_file("ai.yaml", farm);
    open_sandbox("ai.yaml");
    return id_named("babe");
}

STUDIO_TEST(why_not_leaves_the_world_alone_until_a_way_is_tried) {
    const char *id = open_farm();
    const uint64_t hash = deem_world_hash(studio->inspector.world);
    const char *why = get(200, "/api/why?id=%s&option=eat", id);
    ASSERT_JSON(why, "picks", "\"nap\"");
    ASSERT_JSON(why, "reasons.0.place.line", "7");
    ASSERT_JSON(why, "ways.#", "2");
    ASSERT_JSON(get(200, "/api/why?id=%s&option=howl", id), "ways.0.0",
                "{\"name\":\"is_dark\",\"is_method\":true,\"from\":\"false\",\"to\":\"true\"}");
    ck_assert(hash == deem_world_hash(studio->inspector.world));

    post(200, "/api/try", "{'id': %s, 'set': {'is_dark': 'true'}}", id);
    ASSERT_JSON(get(200, "/api/why?id=%s&option=howl", id), "picked", "true");
    post(200, "/api/try", "{'id': %s, 'set': {'is_dark': null, 'hunger': '60'}}", id);
    ASSERT_JSON(get(200, "/api/why?id=%s&option=eat", id), "picked", "true");
    ASSERT_HAS(post(404, "/api/try", "{'id': %s, 'set': {'hungr': '1'}}", id), "`hunger`");
    post(422, "/api/try", "{'id': %s, 'set': {'hunger': '1', 'fatigue': '101'}}", id);
    ASSERT_JSON(get(200, "/api/why?id=%s&option=eat", id), "picked", "true");
    get(404, "/api/why?id=%s&option=fly", id);
    get(404, "/api/why?id=999&option=eat");
}

STUDIO_TEST(the_past_is_asked_as_it_was_with_what_was_changed_by_hand) {
    const char *id = open_farm();
    step_by(25);
    post(200, "/api/try", "{'id': %s, 'set': {'fatigue': '28'}}", id);
    step_by(25);
    ASSERT_JSON(get(200, "/api/why?id=%s&option=eat", id), "picked", "true");
    ASSERT_HAS(get(200, "/api/why?id=%s&option=eat&time=0.2", id), "for an input of 22");
    ASSERT_HAS(get(200, "/api/why?id=%s&option=eat&time=0.6", id), "for an input of 28");

    post(200, "/api/try", "{'id': %s, 'time': 0.2, 'set': {'fatigue': '10'}}", id);
    ck_assert_double_eq_tol(deem_world_time(studio->inspector.world), 0.2, 1e-6);
    ASSERT_HAS(get(200, "/api/why?id=%s&option=nap", id), "for an input of 22");
}

STUDIO_TEST(the_map_and_the_differences_follow_an_unsaved_edit) {
    const char *id = open_farm();
    const char *before = get(200, "/api/sweep?id=%s&x=hunger&y=fatigue", id);
    ASSERT_JSON(before, "rows.#", "120");
    ASSERT_JSON(before, "y.here", "59.5");
    ASSERT_JSON(before, "rows.60.0.1", "60");
    ASSERT_JSON(get(200, "/api/diff"), "differences", "[]");
    post(200, "/api/edit", "{'command': 'set', 'setting': 'actions/eat/priority', 'value': 2}");
    ASSERT_JSON(get(200, "/api/sweep?id=%s&x=hunger&y=fatigue", id), "rows.60.0.1", "30");
    const char *diff = get(200, "/api/diff");
    ASSERT_JSON(diff, "differences.0.old", "\"nap\"");
    ASSERT_JSON(diff, "differences.0.new", "\"eat\"");
    ASSERT_JSON(get(200, "/api/sweep?id=%s&x=gone", id), "x.name", "\"fatigue\"");
}

STUDIO_TEST(a_map_of_places_lies_on_the_ground) {
    put_file("ai.yaml", "up: z\n"
                        "actions: {rest: {requires: position.x > 1}}\n"
                        "agents: {pig: {actions: rest}}\n"
                        "scenarios: {sty: {spawn: {name: babe, agent: pig}}}\n");
    open_sandbox("ai.yaml");
    ASSERT_JSON(get(200, "/api/sweep?id=%s", id_named("babe")), "y.name", "\"position.y\"");
}

STUDIO_TEST(a_wish_makes_a_test_that_fails_and_numbers_that_pass_it) {
    const char *id = open_farm();
    step_by(50);
    const char *test = post(200, "/api/test", "{'id': %s, 'picks': 'eat', 'time': 0.5}", id);
    ASSERT_HAS(test, "hunger: 25");
    ASSERT_HAS(output_of(1, "deem test ai.yaml"), "expected eat, but it picks nap");
    const char *tuning = post(200, "/api/tune", "{}");
    ASSERT_JSON(tuning, "failing", "[]");
    ASSERT_JSON(tuning, "edits.#", "1");
    post(200, "/api/edit", "{'command': 'set', 'setting': %s, 'value': %s}",
         json_at(tuning, "edits.0.setting"), json_at(tuning, "edits.0.value"));
    post(200, "/api/edit", "{'command': 'save'}");
    output_of(0, "deem test ai.yaml");
    post(422, "/api/test", "{'id': %s, 'picks': 'fly'}", id);
}

STUDIO_TEST(the_numbers_for_a_wish_overcome_inertia) {
    put_file("ai.yaml", farm);
    shell("sed -i 's/inertia: 0/inertia: 0.5/' ai.yaml");
    open_sandbox("ai.yaml");
    const char *id = id_named("babe");
    step_by(5);
    ASSERT_HAS(post(200, "/api/test", "{'id': %s, 'picks': 'eat'}", id), "running: nap");
    const char *tuning = post(200, "/api/tune", "{}");
    ASSERT_JSON(tuning, "edits.#", "1");
    post(200, "/api/edit", "{'command': 'set', 'setting': %s, 'value': %s}",
         json_at(tuning, "edits.0.setting"), json_at(tuning, "edits.0.value"));
    ASSERT_JSON(get(200, "/api/why?id=%s&option=eat", id), "picked", "true");
}

STUDIO_TEST(a_constant_from_the_command_line_holds_through_edits_and_is_never_saved) {
    const char *constants[] = {"zeal=0.1"};
    put_file("ai.yaml", farm);
    open_studio((deem_studio_desc){.path = "ai.yaml", .load_flags = DEEM_LOAD_ALLOW_UNBOUND},
                (StudioSetup){MODE_SANDBOX, .constants = {constants, 1}});
    const char *id = id_named("babe");
    ASSERT_JSON(get(200, "/api/why?id=%s&option=eat", id), "picked", "true");
    post(200, "/api/edit", "{'command': 'set', 'setting': 'actions/eat/priority', 'value': 0.5}");
    ASSERT_JSON(get(200, "/api/why?id=%s&option=eat", id), "picked", "true");
    post(200, "/api/edit", "{'command': 'save'}");
    ASSERT_HAS(file_text("ai.yaml"), "{zeal: 1}");
}

STUDIO_TEST(beside_a_game_the_questions_are_asked_of_a_copy) {
    put_file("ai.yaml", farm);
    deem_model *model;
    ASSERT_OK(deem_model_load(
        NULL, &(deem_load_desc){sizeof(deem_load_desc), DEEM_LOAD_ALLOW_UNBOUND, "ai.yaml"}, &model,
        NULL));
    ASSERT_OK(deem_world_create(model, NULL, &game_world));
    deem_model_release(model);
    ASSERT_OK(deem_world_start_scenario(game_world, deem_name_of("sty")));
    open_studio((deem_studio_desc){.path = "ai.yaml", .load_flags = DEEM_LOAD_ALLOW_UNBOUND},
                (StudioSetup){MODE_GAME});
    const char *id = id_named("babe");
    pump();
    ASSERT_OK(deem_world_tick(game_world, 4));
    const uint64_t hash = deem_world_hash(game_world);
    ASSERT_JSON(get(200, "/api/why?id=%s&option=eat", id), "picked", "true");
    const char *past = get(200, "/api/why?id=%s&option=eat&time=1", id);
    ASSERT_JSON(past, "picked", "false");
    ASSERT_JSON(past, "time", "0");
    get(200, "/api/sweep?id=%s", id);
    post(409, "/api/try", "{'id': %s, 'time': 1, 'set': {'hunger': '1'}}", id);
    post(409, "/api/try", "{'id': %s, 'set': {'is_dark': 'true'}}", id);
    ck_assert(hash == deem_world_hash(game_world));
}
