/* deem tune. */
#include <stdio.h>

#include "cli/asking.h"

SHELL_TEST(tune_changes_the_least_and_names_tests_that_contradict) {
    put_file("ai/ai.yaml", farm);
    put_file("ai/tests.yaml", "tests: {eats: {agent: pig, expect: {picks: eat}}}\n");
    const char *tuned = ask(0, "tune ai --vary greed=0:4 --vary full=0:50 --write");
    ASSERT_JSON(tuned, "changes",
                "[{\"name\":\"greed\",\"file\":\"ai/ai.yaml\",\"line\":1,\"from\":1,\"to\":1.3}]");
    ASSERT_HAS(file_text("ai/ai.yaml"), "constants: {greed: 1.3, full: 30}\n");
    put_file("ai/more.yaml",
             "tests: {naps: {agent: pig, expect: {picks: nap}},\n"
             "        tires: {agent: pig, state: {hunger: 0}, expect: {picks: nap}}}\n");
    const char *torn = ask(1, "tune ai --vary greed=0:4 --write");
    ASSERT_JSON(torn, "conflict", "[\"naps\",\"eats\"]");
    ASSERT_JSON(torn, "written", "false");
    ASSERT_HAS(ask(2, "tune ai --vary greed=4:0"), "backward");
    ASSERT_HAS(ask(2, "tune ai --vary gred=0:4"), "did you mean `greed`");
}

SHELL_TEST(tune_gives_one_answer_on_any_number_of_threads) {
    put_file("ai/ai.yaml", farm);
    put_file("ai/tests.yaml",
             "tests: {eats: {agent: pig, expect: {scores: {eat: 0.9, nap: 0.2}}}}\n");
    ck_assert_str_eq(ask(0, "tune ai --threads 1"), ask(0, "tune ai --threads 3"));
}

SHELL_TEST(tune_shares_the_seeds_of_a_test_out_with_the_same_answer) {
    put_file("ai.yaml",
             "actions: {walk: {priority: 0.1, do: {wait: 0.1}}, nap: {do: {wait: 0.1}}}\n"
             "agents: {a: {actions: [walk, nap], select: weighted_random}}\n"
             "tests: {t: {agent: a, seeds: 20, expect: {picks: walk, chance: [0.4, 0.6]}}}\n");
    ck_assert_str_eq(ask(0, "tune ai.yaml --threads 1"), ask(0, "tune ai.yaml --threads 3"));
    ASSERT_JSON(ask(0, "tune ai.yaml --threads 3 --write"), "written", "true");
    ask(0, "test ai.yaml");
}

SHELL_TEST(an_interrupted_tune_gives_the_best_so_far) {
    put_file("ai/ai.yaml", farm);
    put_file("ai/tests.yaml", "tests: {never: {agent: pig, run: 1e6, expect: {never: nap}}}\n");
    Outcome outcome = shell(
        "timeout --foreground --preserve-status -s INT 0.5 deem tune ai --write --format json");
    ck_assert_int_eq(outcome.code, 1);
    ASSERT_JSON(outcome.out, "interrupted", "true");
    ck_assert_str_eq(file_text("ai/ai.yaml"), farm);
}

SHELL_TEST(a_test_that_tune_did_not_finish_has_not_failed) {
    put_file("ai.yaml", "actions: {walk: {do: {wait: 0.1}}}\n"
                        "agents: {a: {actions: walk}}\n"
                        "tests: {long: {agent: a, run: 1e6, seeds: 1000, expect: {did: walk}},\n"
                        "        short: {agent: a, expect: {picks: walk}}}\n");
    const char *tuned = output_of(1, "timeout --foreground --preserve-status -s INT 1 "
                                     "deem tune ai.yaml --threads 1 --format json");
    ASSERT_JSON(tuned, "passed", "1");
    ASSERT_JSON(tuned, "failed", "0");
    ASSERT_JSON(tuned, "not_run", "[\"long\"]");
}

SHELL_TEST(tune_varies_what_a_profile_gives_a_constant) {
    put_file("ai.yaml", timid);
    ASSERT_HAS(ask(0, "tune ai.yaml"), "\"timid.fear\"");
    ASSERT_HAS(ask(2, "tune ai.yaml --vary timd.fear=0:1"), "did you mean `timid`");
    ASSERT_HAS(ask(2, "tune ai.yaml --vary timid.spare=0:1"), "does not set");
    ASSERT_HAS(ask(2, "tune ai.yaml --vary timid.fear=0:1 --write --const spare=2"),
               "do not go together");
    ck_assert_str_eq(file_text("ai.yaml"), timid);
    ask(0, "tune ai.yaml --vary timid.fear=0:1 --write");
    ASSERT_HAS(file_text("ai.yaml"), "{timid: {constants: {fear: 0.5");
    ask(0, "test ai.yaml");
}

SHELL_TEST(tune_varies_an_anchor_first_and_then_writes_its_alias_out) {
    static const char project[] =
        "actions:\n"
        "  fight: {priority: &p 0.5}\n"
        "  hide: {priority: *p}\n"
        "  flee: {priority: 0.8}\n"
        "agents: {a: {actions: [fight, hide]}, b: {actions: [hide, flee]}}\n";
    put_file("ai/ai.yaml", project);
    put_file("ai/tests.yaml", "tests: {t: {agent: b, expect: {scores: {hide: 0.7}}}}\n");
    ask(0, "tune ai --write");
    ASSERT_HAS(file_text("ai/ai.yaml"), "{priority: &p 0.7}\n  hide: {priority: *p}\n");
    put_file("ai/ai.yaml", project);
    put_file("ai/tests.yaml", "tests: {t: {agent: a, expect: {picks: hide}}}\n");
    const char *tuned = ask(0, "tune ai --write");
    ASSERT_JSON(tuned, "changes.0.name", "\"actions.hide.priority\"");
    ASSERT_JSON(tuned, "changes.0.line", "3");
    ASSERT_HAS(file_text("ai/ai.yaml"), "{priority: &p 0.5}\n  hide: {priority: 0.5");
    ask(0, "test ai");
}

SHELL_TEST(tune_varies_numbers_within_expressions) {
    put_file("ai.yaml", "variables: {hp2: {type: int, default: 3}}\n"
                        "expressions: {dread: 0.25 * hp2}\n"
                        "actions:\n"
                        "  flee:\n"
                        "    priority: 2.0 * hp2 + 1e-1 # mine\n"
                        "  hide: {priority: dread}\n"
                        "agents: {a: {actions: [flee, hide]}}\n"
                        "tests:\n"
                        "  t: {agent: a, expect: {scores: {flee: 6.5, hide: 1.5}}}\n"
                        "  u: {agent: a, state: {hp2: 0}, expect: {scores: {flee: 0.5}}}\n");
    const char *tuned = ask(0, "tune ai.yaml --write");
    ASSERT_JSON(tuned, "changes.0.name", "\"actions.flee.priority#2\"");
    ASSERT_JSON(tuned, "changes.0.expression", "\"2.0 * hp2 + 0.5\"");
    ASSERT_HAS(file_text("ai.yaml"), "    priority: 2.0 * hp2 + 0.5 # mine\n");
    ASSERT_HAS(file_text("ai.yaml"), "{dread: 0.5 * hp2}");
}

SHELL_TEST(tune_tells_what_it_could_not_vary) {
    put_file("ai.yaml", "actions: {fight: &all {priority: 0.5}, hide: *all}\n"
                        "agents: {a: {actions: [fight, hide]}}\n"
                        "tests: {hides: {agent: a, expect: {picks: hide}}}\n");
    ASSERT_HAS(shell("deem tune ai.yaml").err, "did not vary `actions.hide.priority`");
}

SHELL_TEST(tune_keeps_passing_the_tests_that_run_a_world) {
    put_file("ai/ai.yaml", farm);
    put_file("ai/tests.yaml",
             "tests:\n"
             "  naps: {agent: pig, state: {hunger: 60}, expect: {picks: nap}}\n"
             "  eats: {agent: pig, state: {fatigue: 90}, run: 10, expect: {picks: eat}}\n"
             "  lives: {agent: pig, run: 1, expect: {never: sneak}}\n");
    const char *torn = ask(1, "tune ai --vary greed=0:4");
    ASSERT_JSON(torn, "conflict", "[\"naps\",\"eats\"]");
    ASSERT_JSON(torn, "passed", "2");
    ASSERT_JSON(ask(0, "tune ai --write"), "passed", "3");
    ask(0, "test ai");
}

SHELL_TEST(tune_mends_a_score_and_a_run_that_hang_on_one_number) {
    shell("cp -r defs/shooter/ ai && sed -i 's/priority: 0.2/priority: 0.8/' ai/shooter.yaml");
    const char *tuned = ask(0, "tune ai");
    ASSERT_JSON(tuned, "changes.#", "1");
    ASSERT_JSON(tuned, "changes.0.to", "0.2");
}

SHELL_TEST(tune_leaves_no_pick_to_the_order_of_a_list) {
    put_file(
        "ai.yaml",
        "actions: {fight: {}, flee: {priority: 0.2},\n"
        "          grp: {options: [fight, {flee: {priority: 0.3}}]}}\n"
        "agents: {a: {actions: [fight, flee]}, c: {actions: [grp]},\n"
        "         b: {actions: [fight, {flee: {priority: 0.1}}]}}\n"
        "tests: {a: {agent: a, expect: {picks: fight}}, b: {agent: b, expect: {picks: flee}},\n"
        "        c: {agent: c, expect: {picks: flee}}}\n");
    ask(0, "tune ai.yaml --write");
    shell("sed 's/\\[fight, flee]/[flee, fight]/' ai.yaml >turned.yaml");
    ASSERT_HAS(file_text("turned.yaml"), "[flee, fight]");
    ask(0, "test turned.yaml");
}

SHELL_TEST(a_tune_that_fails_still_changes_little_and_to_round_numbers) {
    put_file("ai/ai.yaml", farm);
    put_file("ai/tests.yaml", "tests:\n"
                              "  eats: {agent: pig, expect: {picks: eat}}\n"
                              "  steals: {agent: pig, expect: {picks: steal}}\n");
    const char *tuned = ask(1, "tune ai --vary greed=0:4 --vary full=0:50");
    ASSERT_JSON(tuned, "conflict", "[\"steals\"]");
    ASSERT_JSON(tuned, "changes.#", "1");
    ASSERT_JSON(tuned, "changes.0.to", "1.3");
}

static const char derived[] =
    "constants: {base: 0.3, double: base * 2}\n"
    "actions: {walk: {priority: base}, rest: {priority: double}, idle: {priority: 0.4}}\n"
    "agents: {a: {actions: [rest, idle, walk]}}\n"
    "tests: {walks: {agent: a, expect: {picks: walk}}}\n";

SHELL_TEST(tune_follows_a_derived_constant_to_what_it_is_made_from) {
    put_file("ai.yaml", derived);
    ASSERT_HAS(ask(0, "tune ai.yaml --write"), "\"constants.double\"");
    ASSERT_HAS(file_text("ai.yaml"), "double: base * 0.");
    ask(0, "test ai.yaml");
}

SHELL_TEST(a_derived_constant_follows_its_inputs_until_tune_changes_it) {
    put_file("ai.yaml", derived);
    ASSERT_JSON(ask(0, "tune ai.yaml --vary base=0:1 --vary double=0.5:0.7 --write"), "changes.#",
                "2");
    ask(0, "test ai.yaml");
    put_file("ai.yaml", derived);
    shell("sed -i 's/picks: walk/scores: {walk: 0.35, rest: 0.7}/' ai.yaml");
    ask(0, "tune ai.yaml --vary base=0:1 --vary double=0:1 --write");
    ASSERT_HAS(file_text("ai.yaml"), "{base: 0.35, double: base * 2}");
}

SHELL_TEST_LOOP(tune_leaves_alone_what_a_test_measures_by, 5) {
    static const char *const yardsticks[] = {"hp >= full", "hp >= most", "is_well",
                                             "\"hp > 0 and\n    a.is_well\""};
    char text[768];
    snprintf(text, sizeof text,
             "constants: {full: 100, most: full * 0.9}\n"
             "profiles: {hard: {constants: {full: 200}}}\n"
             "variables: {hp: {type: float, default: 50}}\n"
             "expressions: {is_well: hp > full - 1}\n"
             "actions: {rest: {priority: 'full / 1000 + choose(is_well, 1, 0)'}}\n"
             "agents: {elf: {actions: rest}}\n"
             "entities: {a: {agent: elf}}\n"
             "tests: {heals: {agent: a, run: 0.1, profile: %s, expect: {holds: %s}}}\n",
             _i == 4 ? "hard" : "none", yardsticks[_i % 4]);
    put_file("ai.yaml", text);
    const Outcome outcome = shell("deem tune ai.yaml");
    ck_assert_int_eq(outcome.code, 1);
    ASSERT_HAS(outcome.err, "did not vary `full`, as the test `heals` reads it");
    ask(0, _i == 4 ? "tune ai.yaml --vary hard.full=0:200" : "tune ai.yaml --vary full=0:100");
}

SHELL_TEST(tune_varies_a_constant_that_only_shares_a_name_or_that_no_chosen_test_reads) {
    put_file("ai.yaml", "constants: {flee: 0.2}\n"
                        "actions: {fight: {}, flee: {priority: flee}}\n"
                        "agents: {a: {actions: [fight, flee]}}\n"
                        "tests: {runs: {agent: a, expect: {scores: {flee: 2}, picks: flee}},\n"
                        "        other: {agent: a, run: 0, expect: {holds: flee > 0}}}\n");
    ASSERT_JSON(ask(0, "tune ai.yaml --filter runs"), "changes.0.name", "\"flee\"");
    ASSERT_JSON(ask(1, "tune ai.yaml"), "failing", "[\"runs\"]");
}
