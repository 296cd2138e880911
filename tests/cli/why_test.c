/* deem why. */
#include <math.h>
#include <stdlib.h>

#include "cli/asking.h"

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

SHELL_TEST(why_tells_when_a_step_is_only_added_to_the_plan) {
    put_file("ai.yaml", errand);
    ASSERT_HAS(ask(0, "why ai.yaml --agent elf --goal 'get(ale)' 'buy(wine)'"), "spares no step");
    ASSERT_LACKS(ask(0, "why ai.yaml --agent elf --goal 'get(ale)' 'buy(ale)'"), "spares no step");
}

SHELL_TEST(a_condition_shows_the_value_of_a_constant_that_a_profile_changes) {
    put_file("ai.yaml",
             "constants: {low: 20, lower: low / 2}\n"
             "profiles: {timid: {constants: {low: 40}}}\n"
             "variables: {hp: {type: float, default: 50}}\n"
             "expressions: {is_hurt: hp < low}\n"
             "entities: {pal: {state: {profile: timid}}}\n"
             "actions: {flee: {requires: hp < low}, hide: {requires: hp < lower},\n"
             "          heal: {requires: pal.is_hurt}, cower: {requires: profile == timid}}\n"
             "agents: {elf: {actions: [flee, hide, heal, cower]}}\n");
    ASSERT_HAS(ask(0, "why ai.yaml --agent elf flee"), "(hp is 50, low is 20)");
    ASSERT_HAS(ask(0, "why ai.yaml --agent elf flee --profile timid"), "(hp is 50, low is 40)");
    ASSERT_HAS(ask(0, "why ai.yaml --agent elf hide"), "(hp is 50, lower is 10)");
    ASSERT_HAS(ask(0, "why ai.yaml --agent elf heal"), "pal.hp is 50, low is 40)");
    ASSERT_HAS(ask(0, "why ai.yaml --agent elf cower"), "(profile is none)");
}
