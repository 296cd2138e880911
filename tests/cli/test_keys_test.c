/* Tests over time and over seeds, and what `deem test` can tell of them. */
#include "cli/shell.h"

static const char mill[] =
    "variables: {flour: int, luck: float}\n"
    "actions:\n"
    "  grind: {params: {at: {tag: mill}, turns: {range: [1, 1]}}, requires: [flour < 9, luck < "
    "2],\n"
    "          cooldown: 3, do: {wait: 1}, effects: flour += 1}\n"
    "  rest: {priority: 0.5, do: {wait: 3}}\n"
    "  fly: {priority: 0, requires: flour < 0}\n"
    "agents: {miller: {actions: [grind, rest, fly], state: {luck: 'random(0, 1)'}}}\n"
    "scenarios: {day: {spawn: [{name: max, agent: miller}, {name: stone, tags: mill}]}}\n";

static const char *run_tests(int code, const char *tests, const char *flags) {
    put_file("ai/mill.yaml", mill);
    put_file("ai/tests.yaml", tests);
    Outcome outcome = shell("deem test ai %s 2>&1", flags);
    ck_assert_msg(outcome.code == code, "%d: %s", outcome.code, outcome.out);
    return outcome.out;
}

#define MAX_IN_DAY "tests:\n  it:\n    scenario: day\n    agent: max\n    "

SHELL_TEST(a_run_is_asked_at_its_end_and_watched_on_the_way) {
    run_tests(0, MAX_IN_DAY "run: 1.5\n    expect: {picks: rest, scores: {grind: 0}}", "");
    run_tests(0,
              MAX_IN_DAY "run: 8\n    expect: {eventually: [flour == 1, flour == 2], "
                         "did: ['grind(_, 1)'], share: {grind: [0.25, 0.25]}}",
              "");
    const char *out = run_tests(1,
                                MAX_IN_DAY "run: 4\n    expect: {eventually: flour == 2, "
                                           "share: {rest: [0, 0.5]}, did: ['grind(_, 2)']}",
                                "");
    ASSERT_HAS(out, "flour == 2 never holds in 4 s");
    ASSERT_HAS(out, "from 0 to 0.5 of the time, but it takes 0.75");
    ASSERT_HAS(out, "expected grind(_, 2) to succeed");
    run_tests(0,
              MAX_IN_DAY "run: 0\n    state: {stone.flour: 4}\n"
                         "    expect: {holds: [stone.flour == 4, flour == 0]}",
              "");
    ASSERT_HAS(run_tests(1, MAX_IN_DAY "run: 1\n    expect: {share: {rest: [1, 0]}}", ""),
               "no share lies");
}

SHELL_TEST(seeds_count_alike_on_any_number_of_threads) {
    static const char lucky[] =
        MAX_IN_DAY "run: 0\n    seeds: 200\n    expect: {holds: luck < 0.3}";
    const char *alone = run_tests(1, lucky, "--threads 1");
    ASSERT_HAS(alone, "of 200 seeds");
    ASSERT_HAS(alone, "with seed ");
    ck_assert_str_eq(alone, run_tests(1, lucky, "--threads 3"));
    run_tests(
        0, MAX_IN_DAY "run: 0\n    seeds: 200\n    expect: {holds: luck < 0.3, chance: [0.2, 0.4]}",
        "");
    run_tests(1, MAX_IN_DAY "seeds: 3\n    expect: {picks: grind, chance: [0, 0.9]}", "");
}

SHELL_TEST(a_test_starts_from_a_save_inside_the_project) {
    put_file("ai/mill.yaml", mill);
    output_of(0, "deem run ai --scenario day --seconds 2 --quiet --save ai/two.deem");
    run_tests(0,
              "tests:\n  rests: {load: two.deem, agent: max, expect: {picks: rest}}\n"
              "  goes on: {load: two.deem, run: 1, events: {at: 0.5, set: stone.flour = 7},\n"
              "    expect: {holds: [max.flour == 1, stone.flour == 7], share: {rest: [1, 1]},\n"
              "             eventually: stone.flour == 0}}\n",
              "");
    ASSERT_HAS(
        run_tests(1, "tests: {it: {load: ../two.deem, agent: max, expect: {picks: rest}}}", ""),
        "outside the project");
    ASSERT_HAS(
        run_tests(1, "tests: {it: {load: gone.deem, agent: max, expect: {picks: rest}}}", ""),
        "ai/gone.deem");
    ASSERT_HAS(
        run_tests(1, "tests: {it: {load: two.deem, agent: moritz, expect: {picks: rest}}}", ""),
        "no entity called `moritz`");
}

SHELL_TEST(coverage_and_junit) {
    const char *json = run_tests(0, MAX_IN_DAY "state: {flour: 9}\n    expect: {picks: rest}",
                                 "--coverage --format json");
    ASSERT_JSON(json, "coverage.never_picked.#", "2");
    ASSERT_JSON(
        json, "coverage.never_false",
        "[{\"name\":\"grind\",\"condition\":\"luck < 2\",\"file\":\"ai/mill.yaml\",\"line\":3}]");
    const char *xml = run_tests(1, "tests: {'a < \"b\"': {agent: miller, expect: {picks: fly}}}",
                                "--format junit");
    ASSERT_HAS(xml, "<testsuite name=\"ai\" tests=\"1\" failures=\"1\"");
    ASSERT_HAS(xml, "<testcase name=\"a &#60; &#34;b&#34;\"");
    ASSERT_HAS(xml, "<failure message=\"expected fly");
}
