#include <stdlib.h>

#include "cli/shell.h"

#define DAY "deem run defs/village --scenario day --seconds 20 "

static long number_of(const char *flags, const char *path) {
    return strtol(json_at(shell(DAY "--format json %s", flags).out, path), NULL, 10);
}

SHELL_TEST(a_report_tells_where_time_and_memory_went) {
    const char *text = output_of(0, DAY "--report --all");
    ASSERT_HAS(text, "time by phase");
    ASSERT_HAS(text, "turns of worker");
    ASSERT_HAS(text, "time by definition");
    ASSERT_HAS(text, "agents of worker");
    ASSERT_HAS(text, "variable money");
    const char *json = output_of(0, DAY "--report --format json");
    ASSERT_JSON(json, "timings.0.count", "1000");
    const double mean = strtod(json_at(json, "timings.0.seconds"), NULL) / 1000;
    ck_assert_double_ge(strtod(json_at(json, "timings.0.worst"), NULL), mean);
    ASSERT_HAS(json_at(json, "timings"), "\"kind\":\"act\",\"name\":\"worker\"");
    ASSERT_HAS(json_at(json, "memory"), "\"kind\":\"part\",\"name\":\"agents\"");
    ASSERT_JSON(json, "counters.deferred", "0");
}

SHELL_TEST(a_quiet_report_and_one_of_several_seeds_are_the_same_in_every_run) {
    const char *quiet = output_of(0, DAY "--report --quiet");
    ASSERT_LACKS(quiet, "time by");
    ck_assert_str_eq(output_of(0, DAY "--report --quiet --threads 2"), quiet);
    ck_assert(!strncmp(output_of(0, DAY "--report"), quiet, strlen(quiet)));
    ASSERT_LACKS(output_of(0, DAY "--seeds 2 --format json"), "timings");
}

SHELL_TEST(budgets_put_work_off) {
    ck_assert_int_eq(number_of("--quiet", "deferred"), 0);
    ck_assert_int_gt(number_of("--quiet --thinking-budget 1", "deferred"), 0);
    ck_assert_int_gt(number_of("--quiet --decision-budget 1", "deferred"), 0);
    ASSERT_HAS(output_of(0, DAY "--quiet --decision-budget 1"), " deferred (hash");
    ck_assert_int_gt(number_of("--report --planning-budget 1 --dt 20", "counters.planning"),
                     number_of("--report --dt 20", "counters.planning"));
    ck_assert_int_eq(shell(DAY "--thinking-budget 0").code, 2);
}
