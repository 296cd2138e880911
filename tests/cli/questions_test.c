/* why, sweep, diff and tune, and the flags that came with them. */
#include "cli/shell.h"

static const char farm[] =
    "constants: {greed: 1, full: 30}\n"
    "tables: {crops: {rows: [oats, rye]}}\n"
    "variables:\n"
    "  hunger: {type: float, min: 0, max: 100, default: 40, rate: 1}\n"
    "  fatigue: {type: float, min: 0, max: 200, default: 100}\n"
    "  store: {type: int, per: crops, min: 0, max: 9}\n"
    "methods: {is_dark: {returns: bool}}\n"
    "profiles: {lazy: {priorities: {eat: 0.1}}}\n"
    "actions:\n"
    "  eat:\n"
    "    priority: greed\n"
    "    requires: [hunger > full]\n"
    "    considerations: [{input: hunger, bookends: [0, 100]}]\n"
    "    do: {wait: 100}\n"
    "  nap: {considerations: [{input: fatigue, bookends: [0, 200]}], do: {wait: 100}}\n"
    "  steal: {priority: 3, params: {crop: crops}, requires: [store(crop) >= 3, is_dark()]}\n"
    "  sneak: {options: [steal]}\n"
    "agents: {pig: {actions: [eat, nap, sneak], inertia: 0}}\n"
    "scenarios: {sty: {spawn: {name: babe, agent: pig}}}\n";

static const char *ask(int code, const char *words) {
    Outcome outcome = shell("deem %s --format json", words);
    ck_assert_msg(outcome.code == code, "%s: %d, %s", words, outcome.code, outcome.err);
    return code == 2 ? outcome.err : outcome.out;
}

SHELL_TEST(why_gives_the_smallest_change_first) {
    put_file("ai.yaml", farm);
    const char *why = ask(0, "why ai.yaml --agent pig eat --set hunger=40 --set fatigue=120");
    ASSERT_JSON(why, "picked", "false");
    ASSERT_JSON(why, "beaten_by", "\"nap\"");
    ASSERT_JSON(why, "ways.#", "2");
    ASSERT_JSON(ask(0, "why ai.yaml --agent pig eat --set hunger=10 --set fatigue=0"),
                "ways.0.0.to", "30.1");
    ASSERT_JSON(ask(0, "why ai.yaml --agent pig nap"), "picked", "true");
    ASSERT_JSON(ask(0, "why ai.yaml --agent pig nap --set hunger=90"), "ways.2.0",
                "{\"variable\":\"profile\",\"from\":\"none\",\"to\":\"lazy\"}");
    ASSERT_JSON(ask(0, "why ai.yaml --agent pig 'steal(rye)'"), "ways.0",
                "[{\"variable\":\"store(rye)\",\"from\":0,\"to\":3},"
                "{\"method\":\"is_dark\",\"from\":false,\"to\":true}]");
    ASSERT_HAS(ask(2, "why ai.yaml --agent pig eet"), "did you mean `eat`");
}

SHELL_TEST(why_finds_two_changes_among_costly_ones_and_leaves_what_is_carried_in_place) {
    const char *flee = ask(0, "why defs/squad --scenario outpost --agent ash --at 3 flee");
    ASSERT_JSON(flee, "ways.0.#", "2");
    ASSERT_LACKS(ask(0, "why defs/chess_horse --scenario distraction --agent knight --at 1 wander"),
                 "-2.01");
}

SHELL_TEST(why_tells_of_an_action_that_a_plan_leaves_out) {
    const char *dear = ask(0, "why defs/village --agent worker --goal seek_work look_for_seeds");
    ASSERT_JSON(dear, "cost", "23");
    ASSERT_JSON(dear, "cost_with", "25");
    const char *barred = ask(0, "why defs/village --agent worker --goal seek_work chat");
    ASSERT_JSON(barred, "cost_with", "null");
    ASSERT_HAS(barred, "may not use chat");
    put_file("ai.yaml", "variables: {fed: bool, gay: bool, rich: bool}\n"
                        "actions: {eat: {effects: fed = true}, sing: {effects: gay = true},\n"
                        "          dine: {requires: rich, effects: fed = true}}\n"
                        "goals: {sup: {conditions: fed}}\n"
                        "agents: {elf: {actions: [eat, sing, dine], goals: sup}}\n");
    ASSERT_HAS(ask(0, "why ai.yaml --agent elf --goal sup sing"),
               "cannot help: it changes only gay");
    ASSERT_HAS(ask(0, "why ai.yaml --agent elf --goal sup dine"), "rich");
    ASSERT_JSON(ask(0, "why ai.yaml --agent elf --goal sup eat"), "cost_with", "1");
}

SHELL_TEST(a_question_may_be_asked_later_or_in_a_save) {
    put_file("ai.yaml", farm);
    ASSERT_JSON(ask(0, "decide ai.yaml --scenario sty --agent babe --at 11"), "pick.name",
                "\"eat\"");
    output_of(0, "deem run ai.yaml --scenario sty --seconds 6 --quiet --save six.deem");
    ASSERT_JSON(ask(0, "why ai.yaml --load six.deem --agent babe eat"), "picked", "false");
    ASSERT_JSON(ask(0, "why ai.yaml --load six.deem --at 5 --agent babe eat"), "picked", "true");
    ASSERT_HAS(ask(2, "decide ai.yaml --load six.deem --agent bab"), "did you mean `babe`");
    ASSERT_JSON(ask(0, "decide ai.yaml --agent pig --const greed=2"), "pick.name", "\"eat\"");
    ASSERT_HAS(ask(2, "decide ai.yaml --agent pig --const gred=2"), "did you mean `greed`");
    ASSERT_HAS(ask(2, "lint ai.yaml --fix --const greed=2"), "do not go together");
}

SHELL_TEST(a_sweep_finds_the_edges) {
    put_file("ai.yaml", farm);
    const char *line = ask(0, "sweep ai.yaml --agent pig --over hunger=0:100");
    ASSERT_JSON(line, "regions.1", "{\"from\":50,\"to\":100,\"pick\":\"eat\",\"picks\":[\"eat\"]}");
    const char *map = ask(0, "sweep ai.yaml --agent pig --over hunger=0:100 --over fatigue=0:200");
    ASSERT_JSON(map, "x.#", "200");
    ASSERT_JSON(map, "picks.0.0", "null");
    ASSERT_JSON(map, "picks.0.199", "\"eat\"");
    ASSERT_JSON(map, "picks.199.0", "\"nap\"");
    ASSERT_HAS(output_of(0, "deem sweep ai.yaml --agent pig --over hunger --format svg"), "</svg>");
    ASSERT_HAS(ask(2, "sweep ai.yaml --agent pig --over hunger=9:1"), "backward");
    ASSERT_HAS(ask(2, "sweep ai.yaml --agent pig --over hunger=1:1"), "empty");
    ASSERT_HAS(ask(2, "sweep ai.yaml --agent pig --over hungr=0:1"), "did you mean `hunger`");
}

SHELL_TEST(a_diff_finds_a_threshold_that_has_hardly_moved) {
    put_file("ai.yaml", farm);
    output_of(0, "sed 's/full: 30/full: 30.001/' ai.yaml > new.yaml; "
                 "deem convert ai.yaml --output same.json");
    ASSERT_JSON(ask(0, "diff ai.yaml same.json --seconds 1"), "differences", "[]");
    const char *diff = ask(1, "diff ai.yaml new.yaml --seconds 1");
    ASSERT_JSON(diff, "differences.0.old", "\"eat\"");
    ASSERT_HAS(json_at(diff, "differences.0.set"), "hunger=30.00");
    ASSERT_HAS(ask(2, "diff ai.yaml defs/hanoi"), "no agent type in common");
}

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

SHELL_TEST(an_interrupted_tune_gives_the_best_so_far) {
    put_file("ai/ai.yaml", farm);
    put_file("ai/tests.yaml", "tests: {never: {agent: pig, run: 1e6, expect: {never: nap}}}\n");
    Outcome outcome =
        shell("timeout --preserve-status -s INT 0.5 deem tune ai --write --format json");
    ck_assert_int_eq(outcome.code, 1);
    ASSERT_JSON(outcome.out, "interrupted", "true");
    ck_assert_str_eq(file_text("ai/ai.yaml"), farm);
}

SHELL_TEST(a_run_plots_expressions) {
    put_file("ai.yaml", farm);
    ck_assert_str_eq(output_of(0,
                               "deem run ai.yaml --scenario sty --seconds 1 --dt 0.5 --format csv "
                               "--plot hunger --plot 'min(babe.hunger, 40.5) > 40'"),
                     "time,hunger,\"min(babe.hunger, 40.5) > 40\"\n0,40,0\n0.5,40.5,1\n1,41,1\n");
    ASSERT_HAS(ask(2, "run ai.yaml --scenario sty --plot hungr"), "did you mean `hunger`");
    ASSERT_HAS(shell("deem run ai.yaml --format csv").err, "needs a --plot");
}
