/* why, sweep, diff and tune, and the flags that came with them. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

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
    Outcome outcome = shell(
        "timeout --foreground --preserve-status -s INT 0.5 deem tune ai --write --format json");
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
    ASSERT_HAS(ask(2, "run ai.yaml --scenario sty --plot profile"), "only a number or a bool");
    ASSERT_HAS(shell("deem run ai.yaml --format csv").err, "needs a --plot");
}

/* A guard `g` at the origin, and an `orc` 9 along x. */
static void put_guard(const char *path, const char *shoot, const char *eyes, const char *wall) {
    char text[1024];
    snprintf(text, sizeof text,
             "up: z\n"
             "variables: {open: {type: bool, shared: true, external: true}, foe: entity,\n"
             "            hp: {type: float, default: 50, min: 0, max: 100}}\n"
             "methods: {danger: {returns: float, default: 1}}\n"
             "levels: {room: {size: [40, 40], walls: [%s]}}\n"
             "sensors: {eyes: {tags: [foe], radius: 30, %s}}\n"
             "actions: {shoot: {%s, do: {wait: 1}}, idle: {do: {wait: 1}},\n"
             "          rest: {priority: danger() / 10, do: {wait: 1}}}\n"
             "agents: {guard: {sensors: [eyes], actions: [shoot, rest], default_action: idle}}\n"
             "scenarios: {s: {level: room, spawn: [{name: g, agent: guard},\n"
             "                                     {name: orc, tags: [foe], position: [9, 0]}]}}\n",
             wall, eyes, shoot);
    put_file(path, text);
}

#define GUARD " --scenario s --agent g "
#define AT_SIGHT "target: {sensor: eyes}"
#define DOOR "{from: [5, -20], to: [5, 20], while: not open}"

LEVEL_TEST(questions_see_through_a_door_that_they_open) {
    put_guard("door.yaml", AT_SIGHT, "occluded: true", DOOR);
    put_guard("wall.yaml", AT_SIGHT, "occluded: true", "{from: [5, -20], to: [5, 20]}");
    ASSERT_JSON(ask(0, "sweep door.yaml" GUARD "--over open"), "regions.1.pick", "\"shoot(orc)\"");
    ASSERT_JSON(ask(0, "why door.yaml" GUARD "shoot"), "ways.0",
                "[{\"variable\":\"open\",\"from\":false,\"to\":true}]");
    ASSERT_JSON(ask(1, "diff door.yaml wall.yaml --seconds 1"), "differences.0.set",
                "[\"open=true\"]");
    put_guard("blind.yaml", "requires: [count(eyes) == 0, open]", "occluded: true", DOOR);
    ASSERT_LACKS(json_at(ask(0, "why blind.yaml" GUARD "shoot"), "ways"),
                 "[{\"variable\":\"open\",\"from\":false,\"to\":true}]");
}

LEVEL_TEST_LOOP(why_steps_round_a_wall_and_stays_on_the_floor, 2) {
    const char *shoot = _i ? AT_SIGHT : "target: {tag: foe}, requires: 'visible(self, target)'";
    put_guard("post.yaml", shoot, "occluded: true", "{from: [5, -0.5], to: [5, 0.5]}");
    const char *why = ask(0, "why post.yaml" GUARD "shoot");
    ASSERT_JSON(why, "ways.#", "2");
    ck_assert_double_lt(fabs(strtod(json_at(why, "ways.1.0.to.1"), NULL)), 1.3);
    ck_assert_double_gt(fabs(strtod(json_at(why, "ways.1.0.to.1"), NULL)), 0.5);
    put_guard("far.yaml", "requires: position.x > 25", "", "");
    ASSERT_JSON(ask(0, "why far.yaml" GUARD "shoot"), "ways", "[]");
}

SHELL_TEST(why_meets_a_condition_for_each_member_of_a_loop) {
    put_file("ai.yaml", "tables: {parts: {rows: [a, b, c, d, e]}}\n"
                        "variables: {has: {type: int, per: parts, min: 0, max: 9}}\n"
                        "actions: {build: {requires: all(has(p) >= 2 for p in parts)}}\n"
                        "agents: {elf: {actions: build}}\n");
    const char *why = ask(0, "why ai.yaml --agent elf build");
    ASSERT_JSON(why, "ways.0.#", "5");
    ASSERT_JSON(why, "ways.0.4", "{\"variable\":\"has(e)\",\"from\":0,\"to\":2}");
}

LEVEL_TEST(why_changes_what_is_read_through_none) {
    put_guard("ai.yaml", "requires: foe.hp < 20", "", "");
    const char *why = ask(0, "why ai.yaml" GUARD "shoot");
    ASSERT_JSON(why, "ways.0.0.to", "\"orc\"");
    ASSERT_JSON(why, "ways.0.1.variable", "\"orc.hp\"");
}

LEVEL_TEST(why_tells_what_makes_the_default_action_run) {
    put_guard("ai.yaml", "requires: open", "", "");
    const char *why = ask(0, "why ai.yaml" GUARD "idle");
    ASSERT_JSON(why, "beaten_by", "\"rest\"");
    ASSERT_JSON(why, "ways.0", "[{\"method\":\"danger\",\"from\":1,\"to\":0}]");
    ck_assert_str_eq(output_of(0, "deem why ai.yaml" GUARD "idle --method danger=0"),
                     "g (guard) picks nothing, and falls back on idle\n");
}

LEVEL_TEST(questions_take_a_method_as_printed_and_suggest_an_entity) {
    put_guard("ai.yaml", AT_SIGHT, "", "");
    ASSERT_JSON(ask(0, "sweep ai.yaml" GUARD "--over 'danger()=0:20'"), "regions.1.pick",
                "\"rest\"");
    ASSERT_HAS(ask(2, "why ai.yaml" GUARD "'shoot(ork)'"), "did you mean `orc`");
    ASSERT_HAS(ask(2, "sweep ai.yaml" GUARD "--over ork.hp"), "did you mean `orc`");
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

SHELL_TEST(another_default_action_is_a_difference_where_it_runs) {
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

SHELL_TEST(a_map_keeps_a_thin_ring_and_an_option_that_only_a_move_allows) {
    put_guard("ai.yaml",
              "target: {tag: foe}, requires: ['position.y > 0 and distance(self, target) > 6', "
              "'distance(self, target) < 6.3']",
              "", "");
#define RING "sweep ai.yaml" GUARD "--over position.x=-19:19 --over position.y=-19:19"
    ASSERT_HAS(ask(0, RING), "shoot(orc)");
    ck_assert(!strcmp(ask(0, RING), ask(0, RING " --all")));
}

SHELL_TEST(diff_finds_a_threshold_of_a_step_that_few_plans_take) {
    shell("cp -r defs/squad/ new && sed -i 's/position)) < 0.1$/position)) < 0.1001/' new/*.yaml");
    const char *diff = ask(1, "diff defs/squad new --scenario setback --agent ash --seconds 0.1");
    ASSERT_JSON(diff, "differences.0.goal", "\"flank(wolf)\"");
}

static const char timid[] = "constants: {fear: 0.2, spare: 1}\n"
                            "profiles: {timid: {constants: {fear: 0.1}}}\n"
                            "actions: {fight: {priority: 0.5}, flee: {priority: fear}}\n"
                            "agents: {a: {actions: [fight, flee]}}\n"
                            "tests: {fights: {agent: a, expect: {picks: fight}},\n"
                            "        flees: {agent: a, profile: timid, expect: {picks: flee}}}\n";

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

SHELL_TEST(coverage_claims_nothing_of_a_project_that_does_not_load) {
    put_file("ai.yaml", "actions: {x: {prio: 1}}\n");
    ASSERT_LACKS(output_of(1, "deem test ai.yaml --coverage"), "in some test");
    ASSERT_JSON(ask(1, "test ai.yaml --coverage"), "coverage", "null");
}

LEVEL_TEST(why_tells_what_keeps_an_argument_out) {
    put_guard("ai.yaml", AT_SIGHT, "occluded: true", DOOR);
    shell("sed 's/\\[shoot, rest\\]/[fight, rest]/; s/^actions: {/&fight: {options: shoot}, /; "
          "s/{name: orc,/{name: cow}, {name: imp, tags: [foe], position: [-3, 4]}, &/' "
          "ai.yaml >herd.yaml");
    ASSERT_HAS(ask(0, "why ai.yaml" GUARD "'shoot(orc)'"), "`target` cannot be orc: the wall ");
    ASSERT_HAS(ask(0, "why herd.yaml" GUARD "'shoot(orc)'"), "`target` cannot be orc: the wall ");
    ASSERT_HAS(ask(0, "why herd.yaml" GUARD "'shoot(cow)'"), "none of the tags that `eyes`");
    ASSERT_HAS(ask(0, "why herd.yaml" GUARD "'shoot(g)'"), "it is the agent itself");
    ASSERT_HAS(ask(0, "why herd.yaml" GUARD "'shoot(orc)' --set orc.position=-35,0"),
               "it is 35 away, and `eyes` reaches 30");
    const char *alone = ask(0, "why herd.yaml" GUARD "'shoot(cow)' --set imp.position=9,1");
    ASSERT_JSON(alone, "dropped", "\"no_arguments\"");
    ASSERT_HAS(alone, "`target` cannot be cow");
}

SHELL_TEST(why_exchanges_changes_for_others_and_for_fewer) {
    put_file("ai.yaml", "variables: {a: bool, x: {type: float, min: 0, max: 100, default: 50},\n"
                        "            y: {type: float, min: 0, max: 100, default: 40}}\n"
                        "actions: {go: {requires: a, priority: y}, stay: {priority: x / 2 + 25}}\n"
                        "agents: {elf: {actions: [stay, go]}}\n");
    const char *why = ask(0, "why ai.yaml --agent elf go");
    ASSERT_JSON(why, "ways.#", "2");
    ASSERT_JSON(why, "ways.0.1.variable", "\"y\"");
    ASSERT_HAS(json_at(why, "ways.1"), "\"x\"");
    ASSERT_JSON(ask(0, "why defs/colony --scenario hamlet --agent dot tidy_up"), "ways.0.#", "3");
}

/* To buy is cheapest only far from the well, and only the cost of its rival reads the place. */
static const char errand[] =
    "up: z\n"
    "tables: {wares: {rows: [ale, wine]}}\n"
    "variables: {has: {type: int, per: wares, min: 0, max: 3}}\n"
    "entities: {well: {position: [15, 0]}}\n"
    "levels: {maze: {size: [60, 60], walls: {from: [5, -18.2], to: [5, 30]}}}\n"
    "actions:\n"
    "  fetch: {params: {w: wares}, cost: 'path_length(self, well)', effects: has(w) += 1}\n"
    "  buy: {params: {w: wares}, cost: 40, effects: has(w) += 1}\n"
    "goals: {get: {params: {w: wares}, conditions: has(w) >= 1}}\n"
    "agents: {elf: {actions: [fetch, buy], goals: get}}\n"
    "tests: {buys: {agent: elf, goal: get(ale), expect: {plan: [buy(ale)]}}}\n";

SHELL_TEST(why_tells_when_a_step_is_only_added_to_the_plan) {
    put_file("ai.yaml", errand);
    ASSERT_HAS(ask(0, "why ai.yaml --agent elf --goal 'get(ale)' 'buy(wine)'"), "spares no step");
    ASSERT_LACKS(ask(0, "why ai.yaml --agent elf --goal 'get(ale)' 'buy(ale)'"), "spares no step");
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

LEVEL_TEST(diff_and_tune_take_a_level) {
    put_file("old.yaml", errand);
    shell("sed 's/-18.2/-30/' old.yaml >new.yaml");
    ASSERT_JSON(ask(0, "diff old.yaml new.yaml"), "differences", "[]");
    ASSERT_JSON(ask(1, "diff old.yaml new.yaml --level maze"), "differences.0.level", "\"maze\"");
    ASSERT_JSON(ask(1, "tune new.yaml"), "failed", "1");
    ASSERT_JSON(ask(0, "tune new.yaml --level maze"), "failed", "0");
    ASSERT_HAS(ask(2, "tune new.yaml --level mase"), "did you mean `maze`");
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

SHELL_TEST(a_sweep_names_choices_and_plots_only_what_scores) {
    put_file("ai.yaml", farm);
    const char *text = output_of(0, "deem sweep ai.yaml --agent pig --over is_dark");
    ASSERT_HAS(text, "  false                      is_dark                      true\n");
    ASSERT_HAS(text, "never above 0: sneak, steal(oats), steal(rye)\n");
    ASSERT_HAS(output_of(0, "deem sweep ai.yaml --agent pig --over profile --format svg"),
               ">lazy</text>");
}
