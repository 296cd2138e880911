/* What the studio shows of groups, calls and channels. */
#include "studio/visit.h"

static void open_tank(void) {
    put_file(
        "ai.yaml",
        "variables: {shells: {type: int, default: 1}, there: bool}\n"
        "actions:\n"
        "  aim: {do: {wait: 0.5}}\n"
        "  fire: {requires: [shells > 0], effects: [shells -= 1], do: [{run: aim}, {wait: 0.5}]}\n"
        "  scan: {do: {wait: 9}}\n"
        "  gun: {channels: [turret], options: [scan: {priority: 0.2}, fire]}\n"
        "  drive: {use: step, effects: [there = true], do: {wait: 9}}\n"
        "  travel: {options: [arrive]}\n"
        "goals: {arrive: {conditions: [there]}}\n"
        "agents: {tank: {actions: [travel, gun, drive]}}\n"
        "entities: {t: {agent: tank}}\n");
    open_sandbox("ai.yaml");
    mind_of("t");
}

/* Such as "0 gun, 1 fire, ". */
static const char *stack_of(const char *mind) {
    const char *text = "";
    for (int i = 0; i < *json_at(mind, "stack.#") - '0'; i++) {
        const char *row = json_at(mind, text_of("stack.%d", i));
        const char *name = json_at(row, "name");
        text = text_of("%s%s %.*s, ", text, json_at(row, "depth"), (int)strlen(name) - 2, name + 1);
    }
    return text;
}

STUDIO_TEST(the_stack_of_each_channel_is_shown_now_and_in_the_past) {
    open_tank();
    step_by(10);
    ck_assert_str_eq(stack_of(mind_of("t")), "0 travel, 1 arrive, 2 drive, 0 gun, 1 fire, 2 aim, ");
    step_by(70);
    const char *mind = mind_of("t");
    ck_assert_str_eq(stack_of(mind), "0 travel, 1 arrive, 2 drive, 0 gun, 1 scan, ");
    ASSERT_JSON(mind, "stack.3.channels", "[\"turret\"]");
    ASSERT_JSON(mind, "options.4.depth", "1");
    ASSERT_JSON(mind, "options.4.why", "\"requires shells > 0 (shells is 0)\"");

    const char *times[] = {"0.04", "0.52"};
    for (int i = 0; i < 2; i++) {
        mind = get(200, "/api/mind?id=%s&time=%s", id_named("t"), times[i]);
        ASSERT_HAS(stack_of(mind), "0 travel, 1 arrive, 2 drive, ");
        ASSERT_HAS(stack_of(mind), "0 gun, 1 fire, ");
        ASSERT_JSON(mind, "stack.#", i ? "5" : "6");
        ASSERT_JSON(mind, "action.name", "\"drive\"");
        ASSERT_JSON(mind, "plan.steps.0.name", "\"drive\"");
    }
}

STUDIO_TEST(the_graph_has_what_runs_what) {
    open_tank();
    const char *graph = get(200, "/api/graph?name=tank");
    ASSERT_JSON(graph, "nodes.#", "7");
    ASSERT_HAS(json_at(graph, "nodes"), "\"runs\":[\"scan\",\"fire\"]");
    ASSERT_HAS(json_at(graph, "nodes"), "\"runs\":[\"aim\"]");
}

STUDIO_TEST(a_made_test_expects_the_innermost_pick_and_tells_of_other_channels) {
    open_tank();
    step_by(10);
    ASSERT_HAS(post(200, "/api/test", "{'id': %s}", id_named("t")),
               "On other channels it picks `gun`");
    ASSERT_HAS(file_text("ai.yaml"), "picks: arrive");
    output_of(0, "deem test ai.yaml");
}

STUDIO_TEST(a_made_test_states_the_inner_option_that_runs) {
    put_file("ai.yaml", "variables: {fresh: {type: bool, default: true}}\n"
                        "actions:\n"
                        "  dig: {requires: [fresh], do: [{set: fresh = false}, {wait: 9}]}\n"
                        "  rest: {priority: 0.5, do: {wait: 9}}\n"
                        "  work: {options: [dig, rest]}\n"
                        "agents: {ant: {actions: [work]}}\n"
                        "entities: {a: {agent: ant}}\n");
    open_sandbox("ai.yaml");
    step_by(10);
    ASSERT_LACKS(post(200, "/api/test", "{'id': %s}", id_named("a")), "cannot state");
    ASSERT_HAS(file_text("ai.yaml"), "running: dig");
    ASSERT_HAS(file_text("ai.yaml"), "picks: dig");
    output_of(0, "deem test ai.yaml");
}

STUDIO_TEST(a_pick_is_not_started_until_every_exit_is_taken) {
    put_file("ai.yaml", "variables: {alarm: {type: bool, wakes: true}}\n"
                        "actions:\n"
                        "  read: {do: [{set: alarm = true}, {wait: 9}], on_exit: {wait: 0.1}}\n"
                        "  study: {options: [read], on_exit: {wait: 0.1}}\n"
                        "  flee: {tier: 1, requires: [alarm], do: {wait: 9}}\n"
                        "agents: {monk: {think_every: 9, actions: [study, flee]}}\n"
                        "entities: {m: {agent: monk}}\n");
    open_sandbox("ai.yaml");
    mind_of("m");
    step_by(20);
    const char *times[] = {"0.06", "0.18", "0.3"};
    for (int i = 0; i < 3; i++) {
        ASSERT_JSON(get(200, "/api/mind?id=%s&time=%s", id_named("m"), times[i]), "hindrance",
                    i < 2 ? "\"`study` takes its `on_exit` first\"" : "null");
    }
}
