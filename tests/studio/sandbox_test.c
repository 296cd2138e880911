#include <stdlib.h>

#include "host/testing/test_world.h"
#include "studio/scene.h"
#include "studio/visit.h"

static void open_field(void) {
    open_sandbox("defs/shooter");
    post(200, "/api/world", "{'command': 'restart', 'scenario': 'field'}");
}

static double number_at(const char *document, const char *path) {
    return strtod(json_at(document, path), NULL);
}

/* The first entry of this kind in an agent's timeline. */
static const char *entry_of(const char *label, const char *kind) {
    const char *timeline = get(200, "/api/timeline?id=%s&after=0", id_named(label));
    for (int i = 0;; i++) {
        const char *entry = json_at(timeline, text_of("entries.%d", i));
        if (!strcmp(json_at(entry, "kind"), text_of("\"%s\"", kind))) return entry;
    }
}

#define SET "{'command': 'set', 'id': %s, 'variable': '%s', 'value': '%s'}"

#define BAKER                                                                            \
    "variables: {flour: bool, bread: bool, shop_is_open: {type: bool, default: true}}\n" \
    "actions:\n"                                                                         \
    "  buy: {requires: [shop_is_open], effects: [flour = true], do: [wait: 1]}\n"        \
    "  bake: {requires: [flour], effects: [bread = true], do: [wait: 1]}\n"              \
    "goals: {eat: {conditions: [bread]}}\n"                                              \
    "agents: {baker: {actions: [buy, bake], goals: [eat]}}\n"                            \
    "entities: {bo: {agent: baker}}\n"

STUDIO_TEST(a_frame_has_each_entity_where_it_is) {
    open_field();
    step_by(1);
    const char *frame = get(200, "/api/frame");
    ASSERT_JSON(frame, "roster.labels", "[\"sam\",\"far\",\"near\",\"tree\",\"beyond\"]");
    ASSERT_JSON(frame, "x", "[0,0,5,1,0]");
    ASSERT_JSON(frame, "z", "[0,15,0,0,-90]");
    ASSERT_JSON(frame, "bounds", "[0,-90,5,15]");
    ASSERT_JSON(frame, "roster.kind", "[0,1,2,3,1]");
    ASSERT_JSON(frame, "roster.kinds.1", "{\"type\":null,\"tags\":[\"enemy\"]}");
    ASSERT_JSON(frame, "actions", "[\"shoot\"]");
    ASSERT_JSON(frame, "action", "[0,-1,-1,-1,-1]");
    ASSERT_JSON(frame, "target", "[2,-1,-1,-1,-1]");
    ASSERT_JSON(frame, "heading.0", "0");
    ASSERT_JSON(frame, "status.scenario", "\"field\"");

    const char *known =
        text_of("%.0f", strtod(strstr(frame, "\"number\":") + strlen("\"number\":"), NULL));
    ASSERT_LACKS(get(200, "/api/frame?roster=%s", known), "roster");
    const char *near =
        get(200, "/api/frame?roster=%s&view=0.5,-1,2,1&id=%s", known, id_named("sam"));
    ASSERT_JSON(near, "roster.labels", "[\"sam\",\"near\",\"tree\"]");
    ASSERT_JSON(near, "total", "5");
}

STUDIO_TEST(coordinates_keep_three_places) {
    open_field();
    post(200, "/api/world", "{'command': 'move', 'id': %s, 'to': [-0.0504, 1234.5]}",
         id_named("sam"));
    const char *frame = get(200, "/api/frame");
    ASSERT_HAS(frame, "\"x\":[-0.05,");
    ASSERT_HAS(frame, "\"z\":[1234.5,");
    post(200, "/api/world", "{'command': 'move', 'id': %s, 'to': [3e38, 0]}", id_named("sam"));
    ck_assert_double_ge(number_at(get(200, "/api/frame"), "x.0"), 1e15);
    post(422, "/api/world", "{'command': 'move', 'id': %s, 'to': [1e300, 0]}", id_named("sam"));
}

STUDIO_TEST(an_agent_on_its_way_shows_where_to) {
    open_sandbox("defs/shooter");
    post(200, "/api/world", "{'command': 'restart', 'scenario': 'ambush'}");
    step_by(2);
    const char *frame = get(200, "/api/frame");
    ASSERT_JSON(frame, "moves", "[0,0,19]");
    ASSERT_JSON(frame, "heading.0", "90");
}

STUDIO_TEST(a_crowd_is_thinned_but_keeps_the_chosen_agent) {
    put_file("crowd.yaml", "agents: {ant: {actions: [rest]}}\nactions: {rest: {do: [wait: 1]}}\n"
                           "scenarios: {s: {spawn: [{agent: ant, count: 9000, spread: 99},"
                           " {agent: ant, name: last}]}}\n");
    open_sandbox("crowd.yaml");
    uint32_t id = (uint32_t)deem_world_find(studio->inspector.world, deem_name_of("last"));
    const char *own = get(200, "/api/frame?view=0,0,0,0");
    ASSERT_JSON(own, "roster.labels", "[\"last\"]");
    ck_assert_uint_eq((uint64_t)number_at(own, "roster.ids.0") & 0xffffff, id);
    const char *frame = get(200, "/api/frame?id=%s", json_at(own, "roster.ids.0"));
    ASSERT_JSON(frame, "total", "9001");
    ASSERT_JSON(frame, "roster.labels.-1", "\"last\"");
    ck_assert_double_le(number_at(frame, "x.#"), FIGURE_LIMIT);
    ck_assert_double_ge(number_at(frame, "x.#"), FIGURE_LIMIT / 4.0);
}

STUDIO_TEST(a_mind_ranks_as_the_command_does) {
    open_field();
    const char *mind = mind_of("sam");
    const char *decided = output_of(0, "deem decide defs/shooter --scenario field --agent sam "
                                       "--format json");
    ASSERT_JSON(mind, "options.0.args", json_at(decided, "pick.args"));
    ASSERT_JSON(mind, "options.0.picked", "true");
    ASSERT_HAS(decided, text_of("\"score\": %s,", json_at(mind, "options.0.score")));
    ASSERT_JSON(mind, "options.1.args", "[\"far\"]");
    ASSERT_JSON(mind, "options.0.considerations.0.input", "5");
    ASSERT_JSON(mind, "options.0.considerations.0.normalized", "0.25");
    ASSERT_JSON(mind, "options.2.why", "\"ammo_is_low scores 0\"");
    ASSERT_JSON(mind, "memory.#", "2");
    ASSERT_JSON(mind, "memory.0.position", "[0,15]");
    ASSERT_JSON(mind, "memory.0.id", id_named("far"));
    get(404, "/api/mind?id=%s", id_named("tree"));
    get(404, "/api/mind?id=999999");
}

STUDIO_TEST(dragging_and_setting_change_the_ranking_while_paused) {
    open_field();
    post(200, "/api/world", "{'command': 'move', 'id': %s, 'to': [0, -1]}", id_named("beyond"));
    ASSERT_JSON(mind_of("sam"), "options.0.args", "[\"beyond\"]");
    post(200, "/api/world", SET, id_named("sam"), "ammo", "0");
    ASSERT_JSON(mind_of("sam"), "options.0.name", "\"reload\"");
    ASSERT_HAS(mind_of("sam"), "requires ammo > 0 (ammo is 0)");
    ASSERT_HAS(
        get(200, "/api/entity?id=%s", id_named("sam")),
        "{\"name\":\"ammo\",\"doc\":\"\",\"type\":\"int\",\"value\":\"0\",\"min\":0,\"max\":4,");
    ASSERT_HAS(post(422, "/api/world", SET, id_named("sam"), "ammo", "lots"), "not a whole number");
    ASSERT_HAS(post(422, "/api/world", SET, id_named("sam"), "ammo", "99"),
               "the max of `ammo` is 4");
    post(200, "/api/world", SET, id_named("sam"), "ammo", " 3 ");
    ASSERT_HAS(mind_of("sam"), "{\"name\":\"ammo\",\"value\":\"3\"}");
    post(404, "/api/world", SET, id_named("sam"), "luck", "1");
}

STUDIO_TEST(a_shared_variable_needs_no_entity) {
    put_file("sky.yaml", "variables: {sky: {type: enum, values: [day, night], shared: true}}\n");
    open_sandbox("sky.yaml");
    post(200, "/api/world", "{'command': 'set', 'variable': 'sky', 'value': 'night'}");
    const char *shared = get(200, "/api/entity");
    ASSERT_JSON(shared, "variables.0.value", "\"night\"");
    ASSERT_JSON(shared, "variables.0.values", "[\"day\",\"night\"]");
}

STUDIO_TEST(a_plan_shows_its_step_and_what_each_step_waits_for) {
    put_file("baker.yaml", BAKER);
    open_sandbox("baker.yaml");
    ASSERT_JSON(mind_of("bo"), "plan.steps.#", "2");
    step_by(60);
    const char *mind = mind_of("bo");
    ASSERT_JSON(mind, "goal.name", "\"eat\"");
    ASSERT_JSON(mind, "plan.step", "1");
    ASSERT_JSON(mind, "plan.steps.1.after", "[{\"step\":0,\"variable\":\"flour\"}]");
    const char *past = get(200, "/api/mind?id=%s&entry=%s", id_named("bo"),
                           json_at(entry_of("bo", "decision"), "entry"));
    ASSERT_JSON(past, "plan.steps.0.name", "\"buy\"");
    ASSERT_JSON(past, "plan.step", "0");
}

STUDIO_TEST(a_missing_plan_is_explained_now_and_later) {
    put_file("baker.yaml", BAKER);
    open_sandbox("baker.yaml");
    const char *id = id_named("bo");
    post(200, "/api/world",
         "{'command': 'set', 'id': %s, 'variable': 'shop_is_open', 'value': 'false'}", id);
    step_by(2);
    const char *entry = json_at(entry_of("bo", "no_plan"), "entry");
    const char *const minds[] = {mind_of("bo"), get(200, "/api/mind?id=%s&entry=%s", id, entry)};
    for (size_t i = 0; i < COUNT_OF(minds); i++) {
        ASSERT_JSON(minds[i], "plan.status", "\"impossible\"");
        ASSERT_HAS(json_at(minds[i], "plan.why"), "shop_is_open");
        ASSERT_HAS(json_at(minds[i], "plan.why"), "\"file\":\"baker.yaml\"");
    }
}

STUDIO_TEST(a_type_has_the_edges_of_its_graph_and_the_engines_curves) {
    open_field();
    const char *shoot = json_at(get(200, "/api/type?name=shooter"), "options.0");
    ASSERT_JSON(shoot, "needs", "[\"ammo\",\"health\"]");
    ASSERT_JSON(shoot, "writes", "[\"ammo\",\"health\"]");
    ASSERT_JSON(shoot, "weighs", "[\"position\"]");
    const char *close = json_at(shoot, "considerations.0");
    ASSERT_JSON(close, "span", "[0,20]");
    ASSERT_JSON(close, "written_bookends", "[0,\"sight_range\"]");
    ASSERT_JSON(close, "keys.1.in_slope", "-2");
    ASSERT_JSON(close, "samples.64", "0.75");
    ASSERT_JSON(close, "curve.place.file", "\"considerations.json\"");
    get(404, "/api/type?name=nobody");
}

STUDIO_TEST(the_timeline_goes_back_to_a_decision_and_its_map) {
    open_sandbox("defs/shooter");
    post(200, "/api/world", "{'command': 'restart', 'scenario': 'ambush'}");
    step_by(80);
    ASSERT_JSON(mind_of("sam"), "options.0.args", "[\"raider\"]");
    const char *first = entry_of("sam", "decision");
    ASSERT_JSON(first, "text", "\"shoot(scout)\"");
    const char *past =
        get(200, "/api/mind?id=%s&entry=%s", id_named("sam"), json_at(first, "entry"));
    ASSERT_JSON(past, "options.0.considerations.0.input", "19");
    ASSERT_JSON(past, "options.0.considerations.0.span", "[0,20]");
    ASSERT_JSON(first, "scores.shoot(scout)", json_at(past, "options.0.score"));
    ASSERT_JSON(entry_of("sam", "stop"), "reason", "\"interrupted\"");

    const char *then = get(200, "/api/frame?time=0.55");
    ASSERT_JSON(then, "roster.labels", "[\"sam\",\"scout\"]");
    ck_assert_double_eq_tol(number_at(then, "z.0"), 4 * number_at(then, "time"), 0.01);
    const char *last = json_at(get(200, "/api/timeline"), "entries.-1.entry");
    ASSERT_JSON(get(200, "/api/timeline?after=%s", last), "entries", "[]");
}

STUDIO_TEST(the_timeline_forgets_the_oldest) {
    open_studio((deem_studio_desc){.path = "defs/village", .timeline_memory = 64 << 10},
                (StudioSetup){MODE_SANDBOX});
    for (int i = 0; i < 3000; i++) REQUIRE_OK(deem_world_tick(studio->inspector.world, 0.02));
    const char *timeline = get(200, "/api/timeline?after=0");
    ck_assert_double_gt(number_at(timeline, "from"), 1);
    get(404, "/api/mind?id=%s&entry=1", json_at(timeline, "entries.0.id"));
}

STUDIO_TEST(a_saved_timeline_opens_as_a_trace) {
    open_field();
    step_by(30);
    const char *id = id_named("sam");
    const char *timeline = get(200, "/api/timeline");
    Reply file = request_of("GET", "/api/trace", admission(), "");
    close_studio();

    Arena arena = {0};
    Trace trace;
    ck_assert_pstr_eq(deem_trace_open(&arena, (FileBytes){(char *)file.body, file.length}, &trace),
                      NULL);
    open_studio((deem_studio_desc){.path = "defs/shooter"},
                (StudioSetup){MODE_TRACE, .trace = &trace});
    ASSERT_JSON(get(200, "/api/project"), "mode", "\"trace\"");
    ASSERT_JSON(get(200, "/api/timeline"), "entries", json_at(timeline, "entries"));
    ASSERT_JSON(get(200, "/api/mind?id=%s", id), "options.0.name", "\"shoot\"");
    ck_assert_str_eq(id_named("sam"), id);
    post(409, "/api/world", "{'command': 'play'}");
    get(409, "/api/entity?id=%s", id);
    close_studio();
    deem_arena_free(&arena);
}

STUDIO_TEST(it_plays_pauses_and_restarts) {
    open_field();
    const char *run = json_at(get(200, "/api/frame"), "status.run");
    post(422, "/api/world", "{'command': 'speed', 'speed': 0}");
    ASSERT_JSON(post(200, "/api/world", "{'command': 'speed', 'speed': 64}"), "speed", "64");
    ASSERT_JSON(post(200, "/api/world", "{'command': 'play'}"), "playing", "true");
    while (number_at(get(200, "/api/frame"), "time") < 1) continue;
    const char *time = json_at(post(200, "/api/world", "{'command': 'pause'}"), "time");
    pump();
    ASSERT_JSON(get(200, "/api/frame"), "time", time);
    post(404, "/api/world", "{'command': 'restart', 'scenario': 'moon'}");
    const char *status = post(200, "/api/world", "{'command': 'restart', 'scenario': null}");
    ASSERT_JSON(status, "time", "0");
    ck_assert_str_ne(json_at(status, "run"), run);
    ASSERT_JSON(get(200, "/api/frame"), "roster.kinds.0.type", "\"shooter\"");
}

static const char *status_once_paused(void) {
    const char *status;
    do {
        status = json_at(get(200, "/api/frame"), "status");
    } while (strstr(status, "\"playing\":true"));
    return status;
}

STUDIO_TEST(a_breakpoint_pauses_in_the_tick_that_starts_its_action) {
    put_file("baker.yaml", BAKER);
    open_sandbox("baker.yaml");
    const char *id = id_named("bo");
    post(200, "/api/world", "{'command': 'speed', 'speed': 64}");
    post(200, "/api/world", "{'command': 'break', 'id': %s, 'names': ['bake']}", id);
    post(200, "/api/world", "{'command': 'break', 'id': %s, 'names': [], 'once': true}", id);
    const char *status = status_once_paused();
    ASSERT_JSON(status, "time", "0.02");
    ASSERT_JSON(status, "breakpoints.names", "[\"bake\"]");
    post(200, "/api/world", "{'command': 'play'}");
    ck_assert_double_eq_tol(number_at(status_once_paused(), "time"), 1.01, 0.011);
    ASSERT_JSON(mind_of("bo"), "action.name", "\"bake\"");
    post(400, "/api/world", "{'command': 'break', 'id': %s, 'names': [1]}", id);
    status = post(200, "/api/world", "{'command': 'break', 'id': %s, 'names': []}", id);
    ASSERT_JSON(status, "breakpoints", "null");
}

STUDIO_TEST(a_breakpoint_stays_with_its_agents_name_through_restarts) {
    put_file("cats.yaml", "actions: {nap: {do: {wait: 1}}}\n"
                          "agents: {cat: {actions: [nap]}}\n"
                          "scenarios:\n"
                          "  alone: {spawn: {name: tom, agent: cat}}\n"
                          "  second: {spawn: [{name: kit, agent: cat}, {name: tom, agent: cat}]}\n"
                          "  away: {spawn: {name: kit, agent: cat}}\n");
    open_sandbox("cats.yaml");
    post(200, "/api/world", "{'command': 'break', 'id': %s, 'names': ['nap']}", id_named("tom"));
    const char *status = post(200, "/api/world", "{'command': 'restart', 'scenario': 'second'}");
    ASSERT_JSON(status, "breakpoints.id", id_named("tom"));
    ASSERT_JSON(status, "breakpoints.label", "\"tom\"");
    post(200, "/api/world", "{'command': 'play'}");
    ASSERT_JSON(status_once_paused(), "time", "0.02");
    status = post(200, "/api/world", "{'command': 'restart', 'scenario': 'away'}");
    ASSERT_JSON(status, "breakpoints",
                "{\"id\":null,\"label\":\"tom\",\"names\":[\"nap\"],\"others\":[]}");
}

STUDIO_TEST(breakpoints_of_several_agents_wait_for_them_to_come) {
    put_file("cats.yaml", "actions: {nap: {do: {wait: 99}}}\n"
                          "agents: {cat: {actions: [nap]}}\n"
                          "scenarios:\n"
                          "  s:\n"
                          "    spawn: {name: tom, agent: cat}\n"
                          "    events: {at: 0.1, spawn: {agent: cat}}\n");
    open_sandbox("cats.yaml");
    step_by(9);
    post(200, "/api/world", "{'command': 'break', 'id': %s, 'names': ['nap']}", id_named("cat#2"));
    post(200, "/api/world", "{'command': 'break', 'label': 'tom', 'names': ['nap']}");
    ASSERT_JSON(post(200, "/api/world", "{'command': 'restart'}"), "breakpoints.others.0.label",
                "\"cat#2\"");
    for (int i = 0; i < 2; i++) {
        post(200, "/api/world", "{'command': 'play'}");
        ck_assert_double_eq_tol(number_at(status_once_paused(), "time"), i ? 0.12 : 0.02, 1e-6);
    }
}

STUDIO_TEST(a_new_plan_for_the_same_goal_hits_no_breakpoint) {
    put_file("baker.yaml", BAKER);
    open_sandbox("baker.yaml");
    const char *id = id_named("bo");
    post(200, "/api/world", "{'command': 'break', 'id': %s, 'names': ['eat']}", id);
    post(200, "/api/world", "{'command': 'play'}");
    ASSERT_JSON(status_once_paused(), "time", "0.02");
    step_by(49);
    post(200, "/api/world", SET, id, "flour", "false");
    pace_play(&studio->pace);
    for (int i = 0; i < 5; i++) ASSERT_OK(deem_world_tick(studio->inspector.world, 0.02));
    ck_assert(!studio->pace.is_paused);
    ASSERT_HAS(strstr(get(200, "/api/timeline"), "\"kind\":\"stop\""), "\"kind\":\"plan\"");
}

STUDIO_TEST(no_test_passes_while_the_project_has_errors) {
    put_file("baker.yaml", BAKER "tests: {eats: {agent: bo, expect: {picks: eat}}}\n");
    open_sandbox("baker.yaml");
    project_with("\"ok\":true");
    put_file("baker.yaml", BAKER "tests: {eats: {agent: bo, expect: {picks: eta}}}\n");
    const char *test = json_at(project_with("\"severity\":\"error\""), "tests.0");
    ASSERT_JSON(test, "ok", "null");
    ASSERT_JSON(test, "message", "\"the project has errors\"");
    put_file("baker.yaml", BAKER "tests: {eats: {agent: bo, expect: {picks: eat}}}\n\n");
    project_with("\"ok\":true");
}

STUDIO_TEST(an_option_lists_its_conditions_and_effects_wherever_they_are_written) {
    put_file("cook.yaml", "variables: {fed: bool, lit: bool, hot: bool, stirred: bool}\n"
                          "actions:\n"
                          "  cook:\n"
                          "    requires: not fed\n"
                          "    while: lit\n"
                          "    do: [{check: hot}, {set: stirred = true}]\n"
                          "    effects: fed = true\n"
                          "    finally: lit = false\n"
                          "agents: {chef: {actions: [cook]}}\n");
    open_sandbox("cook.yaml");
    const char *cook = json_at(get(200, "/api/type?name=chef"), "options.0");
    ASSERT_JSON(cook, "needs", "[\"fed\",\"lit\",\"hot\"]");
    ASSERT_JSON(cook, "conditions", "[\"not fed\",\"lit\",\"hot\"]");
    ASSERT_JSON(cook, "effects", "[\"fed = true\",\"stirred = true\",\"lit = false\"]");
}

STUDIO_TEST_LOOP(the_sandbox_runs_as_the_command_does, 2) {
    static const char *const runs[][2] = {{"defs/village", "day"}, {"defs/shooter", "ambush"}};
    const char *const *run = runs[_i];
    open_sandbox(run[0]);
    post(200, "/api/world", "{'command': 'restart', 'scenario': '%s', 'seed': 7}", run[1]);
    const char *id = json_at(get(200, "/api/frame"), _i ? "roster.ids.0" : "roster.ids.-1");
    for (int i = 0; i < 20; i++) {
        get(200, "/api/mind?id=%s", id);
        step_by(10);
    }
    const char *end = output_of(0, text_of("deem run %s --scenario %s --seed 7 --seconds 4 --quiet "
                                           "--format json",
                                           run[0], run[1]));
    ASSERT_HAS(end,
               text_of("%016llx", (unsigned long long)deem_world_hash(studio->inspector.world)));
}

static void keep_answer(void *user, Request *request) {
    *(const char **)user =
        text_of("%d %.*s", (int)request->status, (int)request->length, (char *)request->content);
}

static const char *answer_to(Request request) {
    const char *answer = NULL;
    ck_assert_int_eq(deem_studio_answer(studio, request, keep_answer, &answer), DEEM_OK);
    return answer;
}

STUDIO_TEST(a_request_without_http_gets_the_same_answer) {
    open_field();
    QueryItem name = {"name", "shooter"};
    ck_assert_str_eq(answer_to((Request){.path = "/api/type", .query = {&name, 1}}),
                     text_of("200 %s", get(200, "/api/type?name=shooter")));
    ck_assert_str_eq(answer_to((Request){.path = "/api/world"}),
                     text_of("405 %s", get(405, "/api/world")));
    static char body[BODY_LIMIT + 1] = "{\"command\": \"play\"}";
    Request order = {.path = "/api/world", .is_post = true, .body = {body, sizeof body}};
    ASSERT_HAS(answer_to(order), "413 {");
    order.body.length = strlen(body);
    ASSERT_HAS(answer_to(order), "200 {");
    double rest = INFINITY;
    while (deem_studio_time(studio) == 0)
        ck_assert_int_eq(deem_studio_advance(studio, &rest), DEEM_OK);
    ck_assert(rest >= 0 && rest <= DEFAULT_TICK_SECONDS);
}
