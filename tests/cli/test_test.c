#include "cli/shell.h"

static const char ant[] = "actions: {dig: {}, nap: {priority: 0.5}}\n"
                          "agents: {ant: {actions: [dig, nap]}}\n"
                          "tests:\n"
                          "  it digs (at once): {agent: ant, expect: {picks: dig}}\n"
                          "  it naps:\n"
                          "    agent: ant\n"
                          "    expect: {picks: nap}\n";

SHELL_TEST(the_shipped_projects_and_the_cases_pass) {
    ASSERT_HAS(output_of(0, "deem test --quiet defs/* '" SOURCE_ROOT "'/tests/cases/*.yaml"),
               levels_if_built() ? " passed, 0 failed\n" : " passed, 0 failed, ");
}

SHELL_TEST(a_failure_is_told_with_its_place) {
    put_file("ant.yaml", ant);
    ck_assert_str_eq(output_of(1, "deem test ant.yaml"),
                     "ant.yaml\n"
                     "  ok    it digs (at once)\n"
                     "  FAIL  it naps\n"
                     "        ant.yaml:7: expected nap, but it picks dig, which scores 1; nap "
                     "scores 0.5\n"
                     "1 passed, 1 failed\n");
    const char *json = output_of(1, "deem test ant.yaml --format json");
    ASSERT_JSON(json, "passed", "1");
    ASSERT_JSON(json, "failed", "1");
    ASSERT_JSON(json, "tests.0",
                "{\"name\":\"it digs (at once)\",\"file\":\"ant.yaml\",\"line\":4,\"ok\":true,"
                "\"message\":\"\"}");
    ASSERT_JSON(json, "tests.1.ok", "false");
    ASSERT_HAS(json_at(json, "tests.1.message"), "expected nap");
}

SHELL_TEST(a_filter_is_text_or_a_pattern) {
    put_file("ant.yaml", ant);
    ASSERT_HAS(output_of(0, "deem test ant.yaml --filter 'digs (at'\\ 'once)'"), "1 passed, 0");
    ASSERT_HAS(output_of(1, "deem test ant.yaml --filter '^it n.ps$'"), "0 passed, 1");
    ASSERT_HAS(output_of(2, "deem test ant.yaml --filter flies"), "0 passed, 0");
    ASSERT_HAS(output_of(0, "deem test defs/shooter --scenario ambush"), "1 passed, 0");
}

SHELL_TEST(a_project_that_does_not_load_fails_and_the_next_still_runs) {
    put_file("bad.yaml", "\nagents: {ant: {sped: 2}}");
    const char *json = output_of(1, "deem test bad.yaml defs/hanoi --format json");
    ASSERT_JSON(json, "failed", "1");
    ASSERT_JSON(json, "passed", "2");
    ASSERT_JSON(json, "tests.0.file", "\"bad.yaml\"");
    ASSERT_JSON(json, "tests.0.line", "2");
}

SHELL_TEST(tests_use_a_plugins_functions) {
    output_of(0, "deem test defs/shooter --filter 'nearest target'");
    ASSERT_HAS(output_of(1, "deem test defs/shooter --filter 'nearest target' "
                            "--plugin build/examples/fog.so"),
               "target_is_visible scores 0");
}
