#include "base/common.h"
#include "cli/shell.h"

static const char *const shipped[] = {"shooter", "hanoi",  "village",       "chess_horse",
                                      "squad",   "colony", "crafting_town", "boss_fight",
                                      "guard",   "tank"};

SHELL_TEST_LOOP(a_shipped_project_is_clean, COUNT_OF(shipped)) {
    Outcome outcome = shell("deem lint defs/%s --strict --format json", shipped[_i]);
    ASSERT_LACKS(outcome.out, "\"warning\"");
    ASSERT_LACKS(outcome.out, "may-idle");
    ck_assert_int_eq(outcome.code, 0);
}

SHELL_TEST(an_error_has_its_place_and_its_help) {
    put_file("bad.yaml", "actions:\n  nap: {priorty: 2}\n");
    const char *json = output_of(1, "deem lint bad.yaml --format json");
    ASSERT_JSON(json, "diagnostics.#", "1");
    ASSERT_JSON(json, "diagnostics.0.rule", "\"unknown-key\"");
    ASSERT_JSON(json, "diagnostics.0.severity", "\"error\"");
    ASSERT_JSON(json, "diagnostics.0.file", "\"bad.yaml\"");
    ASSERT_JSON(json, "diagnostics.0.line", "2");
    ASSERT_JSON(json, "diagnostics.0.column", "9");
    ASSERT_HAS(json_at(json, "diagnostics.0.message"), "priorty");
    ASSERT_HAS(json_at(json, "diagnostics.0.help"), "priority");
    ASSERT_HAS(output_of(1, "deem lint bad.yaml"), "bad.yaml: 1 error\n");
}

SHELL_TEST(a_warning_fails_only_when_strict) {
    put_file("old.yaml", "# caf\xe9\n");
    ASSERT_HAS(output_of(0, "deem lint old.yaml"), "1 warning");
    ASSERT_HAS(output_of(1, "deem lint old.yaml --strict"), "1 warning");
}

SHELL_TEST(a_plugin_must_register_all_that_the_project_uses) {
    output_of(0, "deem lint defs/shooter --plugin build/examples/fog.so");
    ASSERT_HAS(
        output_of(1, "deem lint defs/shooter --plugin '" BUILD_ROOT "/tests/cli/heuristic.so'"),
        "line_of_sight");
}

SHELL_TEST(other_commands_show_load_errors_on_the_error_stream) {
    put_file("bad.yaml", "agents: {ant: {sped: 2}}");
    Outcome outcome = shell("deem decide bad.yaml --agent ant --format json");
    ASSERT_HAS(outcome.err, "bad.yaml:1:16");
    ck_assert_str_eq(outcome.out, "");
    ck_assert_int_eq(outcome.code, 1);
}

static const char idle[] = "variables:\n  idle: int\n";

SHELL_TEST(a_rule_that_is_made_an_error_fails_the_lint_but_not_the_load) {
    put_file("ai/idle.yaml", idle);
    put_file("ai/lint.json",
             "{\"lint\": {\"rules\": {\"unused\": \"error\"}}, \"agents\": {\"ant\": {}}}");
    ASSERT_HAS(output_of(1, "deem lint ai"), "error[unused]");
    output_of(0, "deem decide ai --agent ant");
}

SHELL_TEST(fix_writes_only_when_asked) {
    const char *written = "entities:  # here\r\n  well: {Tags: [a], position:[1, 2, 3]}\r\n";
    put_file("ai.yaml", written);
    ASSERT_HAS(output_of(1, "deem lint ai.yaml"), "`--fix` mends");
    ck_assert_str_eq(file_text("ai.yaml"), written);
    ASSERT_HAS(output_of(0, "deem lint ai.yaml --fix"), "no findings\nfixed 2\n");
    ck_assert_str_eq(file_text("ai.yaml"),
                     "entities:  # here\r\n  well: {tags: [a], position: [1, 2, 3]}\r\n");
}

SHELL_TEST(sarif_names_files_by_uri_and_rules_by_index) {
    put_file("my ai/é.yaml", idle);
    const char *json = output_of(0, "deem lint './my ai' --format sarif");
    ASSERT_JSON(json, "version", "\"2.1.0\"");
    ASSERT_JSON(json, "runs.0.results.0.level", "\"warning\"");
    ASSERT_JSON(json, "runs.0.results.0.locations.0.physicalLocation",
                "{\"artifactLocation\":{\"uri\":\"my%20ai/%C3%A9.yaml\"},"
                "\"region\":{\"startLine\":2,\"startColumn\":3,\"endColumn\":7}}");
    const char *path =
        shell("printf runs.0.tool.driver.rules.%s.id", json_at(json, "runs.0.results.0.ruleIndex"))
            .out;
    ASSERT_JSON(json, path, "\"unused\"");
}

SHELL_TEST(sarif_doubles_the_braces_in_every_text) {
    put_file("a.yaml", "variables: {squad: {type: string, pattern: '[A-Z]{2}', default: A}}\n");
    const char *json = output_of(1, "deem lint \"$PWD/a.yaml\" --format sarif");
    ASSERT_HAS(json_at(json, "runs.0.results.0.message.text"), "[A-Z]{{2}}");
    ASSERT_HAS(json_at(json, "runs.0.results.0.locations"), "\"uri\":\"file:///");
    ASSERT_HAS(json_at(json, "runs.0.tool.driver.rules"), "{{");
}

SHELL_TEST(github_commands_are_escaped) {
    put_file("a,b:100%.yaml", idle);
    ck_assert_str_eq(output_of(0, "deem lint a,b* --format github"),
                     "::warning file=a%2Cb%3A100%25.yaml,line=2,col=3,endColumn=7,title=unused::"
                     "nothing uses the variable `idle`%0Ahelp: use it, or remove it\n");
}

SHELL_TEST(a_missing_project_is_wrong_usage) {
    Outcome outcome = shell("deem lint nowhere --fix --format json");
    ASSERT_HAS(outcome.err, "nowhere");
    ck_assert_int_eq(outcome.code, 2);
}

SHELL_TEST(explain_shows_a_rule_at_work) {
    ASSERT_HAS(output_of(0, "deem explain dead-action"), "`unlock` can never start");
    ASSERT_HAS(output_of(0, "deem explain"), "yaml-trap");
    ASSERT_HAS(shell("deem explain deadAction").err, "did you mean `dead-action`?");
    output_of(2, "deem explain nothing");
}

SHELL_TEST(the_manual_lists_every_rule) {
    output_of(0, "for rule in $(deem explain | grep -o '^[a-z-]*'); do "
                 "grep -q \"\\`$rule\\`\" '" SOURCE_ROOT "/docs/linting.md' || exit 1; done");
}
