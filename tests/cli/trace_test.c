#include <string.h>

#include "cli/shell.h"

#define RUN "deem run defs/village --scenario day --seconds 5 --quiet "
#define SAMPLE "'" SOURCE_ROOT "/tests/host/format_1.trace'"

SHELL_TEST(a_traced_run_is_the_same_run_and_has_every_decision) {
    const char *end = output_of(0, RUN "--format json");
    ck_assert_str_eq(output_of(0, RUN "--format json --threads 2 --trace t"), end);
    ck_assert_str_eq(
        output_of(0, "deem trace t --format json | grep -c '\"decision\"' | tr -d '\\n'"),
        json_at(end, "decisions"));
}

SHELL_TEST(follow_chooses_whom_to_record_and_whom_to_print) {
    output_of(0, RUN "--trace all && " RUN "--trace some --follow worker");
    const char *picks = output_of(0, "deem trace some | grep ' picks ' | cut -c7- | tr -s ' '");
    ASSERT_HAS(picks, "wanda picks");
    ASSERT_LACKS(picks, "cleo picks");
    ck_assert_str_eq(
        output_of(0, "deem trace all --follow worker | grep ' picks ' | cut -c7- | tr -s ' '"),
        picks);
    ASSERT_HAS(shell("deem trace all --follow nobody").err, "the trace tells nothing of nobody");
}

SHELL_TEST(one_record_is_shown_in_full) {
    ASSERT_HAS(output_of(0, "deem trace " SAMPLE " --record 4"),
               "    `rich` is false, and no action");
    ASSERT_HAS(output_of(0, "deem trace " SAMPLE " --record 5"), "it waits to be tried again");
    ASSERT_HAS(output_of(0, "deem trace " SAMPLE " --record 0"), "pie  [1, 0, 2]");
    ASSERT_JSON(output_of(0, "deem trace " SAMPLE " --record 5 --format json"), "choice.name",
                "\"dine\"");
    ASSERT_LACKS(output_of(0, "deem trace " SAMPLE), "map of");
    ASSERT_HAS(output_of(0, "deem trace " SAMPLE " --all"), "map of 2 entities");
    Outcome beyond = shell("deem trace " SAMPLE " --record 999");
    ck_assert_int_eq(beyond.code, 2);
    ASSERT_HAS(beyond.err, "numbered from 0");
}

SHELL_TEST(a_run_that_is_killed_leaves_a_trace_that_opens) {
    output_of(0, AWAIT_IN_LOG "deem run defs/shooter --scenario field --realtime --trace t >log &\n"
                              "await reload; kill -9 $!; wait; true");
    Outcome outcome = shell("deem trace t");
    ck_assert_int_eq(outcome.code, 0);
    ASSERT_HAS(outcome.out, "picks reload");
    ASSERT_HAS(outcome.err, "`t` is cut short");
}

static const char *const refusals[][2] = {
    {"deem trace nowhere", "cannot read `nowhere`: it does not exist"},
    {"deem trace defs/shooter/tests.yaml", "it is not a trace"},
    {"sed s/hunger/hungry/ " SAMPLE " >t && deem trace t", "it is damaged"},
    {RUN "--trace defs", "--trace: cannot write `defs`"},
    {RUN "--trace t --seeds 2", "--trace is for one world"},
};

SHELL_TEST_LOOP(what_cannot_be_read_or_written_is_told, sizeof refusals / sizeof *refusals) {
    Outcome outcome = shell("export LC_ALL=C; %s", refusals[_i][0]);
    ck_assert_int_eq(outcome.code, 2);
    ASSERT_HAS(outcome.err, refusals[_i][1]);
}
