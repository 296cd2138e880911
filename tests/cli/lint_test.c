#include "base/common.h"
#include "cli/shell.h"

static const char *const shipped[] = {"shooter", "hanoi", "village"};

SHELL_TEST_LOOP(a_shipped_project_is_clean, COUNT_OF(shipped)) {
    Outcome outcome = shell("deem lint defs/%s --strict --format json", shipped[_i]);
    ASSERT_LACKS(outcome.out, "\"warning\"");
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
