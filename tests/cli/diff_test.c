/* deem diff. */
#include <stdio.h>
#include <stdlib.h>

#include "cli/asking.h"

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

LEVEL_TEST_LOOP(diff_finds_edits_that_the_scenario_never_meets, 6) {
    static const char *const edits[][4] = {
        {AT_SIGHT, "fov: 90", AT_SIGHT, "fov: 120"},
        {AT_SIGHT, "fov: 200", AT_SIGHT, "fov: 200.2"},
        {"requires: foe.hp < 21", "", "requires: foe.hp < 20", ""},
        {"requires: time() > 100", "", "requires: time() > 200", ""},
        {"requires: time() / 60 > hp / 10", "", "requires: time() / 60 > hp / 10 + 0.005", ""},
        {"requires: time() % 240 > 200", "", "requires: time() % 240 > 200.2", ""}};
    put_guard("old.yaml", edits[_i][0], edits[_i][1], "");
    put_guard("new.yaml", edits[_i][2], edits[_i][3], "");
    ASSERT_JSON(ask(1, "diff old.yaml new.yaml --seconds 1"),
                _i < 2 ? "differences.0.old" : "differences.0.new", "\"rest\"");
}

SHELL_TEST(diff_names_edits_for_which_it_has_no_example) {
    put_file("old.yaml",
             "actions: {a: {}, idle: {}}\nagents: {elf: {actions: a, default_action: idle}}\n");
    put_file("new.yaml", "actions: {a: {}, idle: {}}\nagents: {elf: {actions: a}}\n");
    const char *text = output_of(0, "deem diff old.yaml new.yaml");
    ASSERT_HAS(text, "elf falls back on idle in the old, and on nothing in the new");
    ASSERT_HAS(text, "these definitions differ: agents.elf\n");
    ASSERT_LACKS(text, "no differences");
    ASSERT_HAS(output_of(0, "deem diff old.yaml old.yaml"), "no differences");
}

LEVEL_TEST(another_default_action_is_a_difference_where_it_runs) {
    put_guard("old.yaml", "requires: open", "", "");
    shell("sed 's/, default_action: idle//' old.yaml >new.yaml");
    const char *diff = ask(1, "diff old.yaml new.yaml --seconds 1");
    ASSERT_JSON(diff, "differences.0.old_default", "\"idle\"");
    ASSERT_JSON(diff, "differences.0.new_default", "null");
    ASSERT_JSON(diff, "differences.0.method", "[\"danger=0\"]");
    ASSERT_HAS(output_of(1, "deem diff old.yaml new.yaml --seconds 1"),
               "old   nothing, and falls back on idle\n");
}

SHELL_TEST_LOOP(diff_waits_for_what_an_agent_has_done_to_wear_off, 2) {
    static const char *const waits[] = {"requires: since(howl) > 90", "cooldown: 90"};
    char text[256];
    snprintf(text, sizeof text,
             "actions: {howl: {%s, do: {wait: 1}}, doze: {priority: 0.1, do: {wait: 500}}}\n"
             "agents: {wolf: {actions: [howl, doze]}}\n"
             "scenarios: {s: {spawn: {name: w, agent: wolf}}}\n",
             waits[_i]);
    put_file("old.yaml", text);
    shell("sed 's/90/90.09/' old.yaml >new.yaml");
    const char *diff = ask(1, "diff old.yaml new.yaml --seconds 5");
    ASSERT_JSON(diff, "differences.0.old", "\"howl\"");
    ck_assert_double_eq_tol(strtod(json_at(diff, "differences.0.at"), NULL), 91.045, 0.045);
}

SHELL_TEST(diff_compares_the_plans_of_a_goal_that_must_be_given_its_arguments) {
    put_file("old.yaml",
             "tables: {crops: {rows: [oats, rye]}}\n"
             "variables: {has: {type: bool, per: crops}}\n"
             "actions: {reap: {params: {c: crops}, cost: 2, effects: has(c) = true},\n"
             "          buy: {cost: 3, effects: has(rye) = true}}\n"
             "goals: {get: {on_request: true, params: {c: crops}, conditions: has(c)}}\n"
             "agents: {elf: {actions: [reap, buy], goals: get}}\n");
    shell("sed 's/cost: 3/cost: 1/' old.yaml >new.yaml");
    const char *diff = ask(1, "diff old.yaml new.yaml");
    ASSERT_JSON(diff, "differences.0.goal", "\"get(rye)\"");
    ASSERT_JSON(diff, "differences.0.new", "[\"buy\"]");
}

SHELL_TEST(diff_finds_a_threshold_of_a_step_that_few_plans_take) {
    shell("cp -r defs/squad/ new && sed -i 's/position)) < 0.1$/position)) < 0.1001/' new/*.yaml");
    const char *diff = ask(1, "diff defs/squad new --scenario setback --agent ash --seconds 0.1");
    ASSERT_JSON(diff, "differences.0.goal", "\"flank(wolf)\"");
}

SHELL_TEST(an_example_of_diff_has_every_flag_that_it_needs) {
    put_file("old.yaml", timid);
    shell("sed 's/fear: 0.1/fear: 0.9/' old.yaml >new.yaml");
    ASSERT_HAS(output_of(1, "deem diff old.yaml new.yaml --profile timid --seed 7 --const spare=2"),
               "--agent a --profile timid --seed 7 --const spare=2\n");
    const char *diff = ask(1, "diff old.yaml new.yaml --profile timid --seed 7 --const spare=2");
    ASSERT_JSON(diff, "differences.0.profile", "\"timid\"");
    ASSERT_JSON(diff, "differences.0.seed", "7");
    ASSERT_JSON(diff, "differences.0.const", "[\"spare=2\"]");
}

SHELL_TEST(diff_turns_what_the_rivals_of_a_cost_read_and_prints_flags_that_a_shell_takes) {
    put_file("old.yaml", errand);
    shell("sed 's/cost: 40/cost: 39/' old.yaml >new.yaml");
    ASSERT_HAS(json_at(ask(1, "diff old.yaml new.yaml"), "differences.0.new"), "buy(");
    const char *flags = "--set 'well.has(ale)=1' --set 'well.has(wine)=2' --set forward=0,1";
    const char *text = shell("deem diff old.yaml new.yaml %s", flags).out;
    ASSERT_HAS(text, " \\\n");
    Outcome pasted = shell("deem diff old.yaml new.yaml %s | "
                           "sed -n '/^  with /,/^$/p' | sed '/^$/q' | "
                           "sed 's|^  with |deem plan new.yaml|' >flags; . ./flags",
                           flags);
    ASSERT_HAS(pasted.out, "1  buy(");
    ASSERT_HAS(ask(2, "diff old.yaml new.yaml --agent efl"), "did you mean `elf`");
}

SHELL_TEST(diff_tells_of_the_cooldown_of_an_action_that_never_runs) {
    put_file("old.yaml", "variables: {moon: bool}\n"
                         "actions: {howl: {requires: moon, cooldown: 5, do: {wait: 1}},\n"
                         "          doze: {priority: 0.1, do: {wait: 99}}}\n"
                         "agents: {wolf: {actions: [howl, doze]}}\n"
                         "scenarios: {s: {spawn: {name: w, agent: wolf}}}\n");
    shell("sed 's/cooldown: 5/cooldown: 50/' old.yaml >new.yaml");
    ASSERT_HAS(json_at(ask(0, "diff old.yaml new.yaml --seconds 1"), "remarks.0"),
               "howl has a cooldown of 5 s in the old, and of 50 s in the new");
    ASSERT_HAS(output_of(0, "deem diff old.yaml new.yaml --seconds 1"), "a cooldown of 5 s");
    shell("sed -i 's/moon: bool/moon: {type: bool, default: true}/' old.yaml new.yaml");
    ASSERT_JSON(ask(1, "diff old.yaml new.yaml --seconds 3"), "remarks", "[]");
}
