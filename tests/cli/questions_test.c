/* What why, sweep, diff and tune have in common, and the flags that came with them. */
#include "cli/asking.h"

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

LEVEL_TEST(questions_take_a_method_as_printed_and_suggest_an_entity) {
    put_guard("ai.yaml", AT_SIGHT, "", "");
    ASSERT_JSON(ask(0, "sweep ai.yaml" GUARD "--over 'danger()=0:20'"), "regions.1.pick",
                "\"rest\"");
    ASSERT_HAS(ask(2, "why ai.yaml" GUARD "'shoot(ork)'"), "did you mean `orc`");
    ASSERT_HAS(ask(2, "sweep ai.yaml" GUARD "--over ork.hp"), "did you mean `orc`");
}

SHELL_TEST(coverage_claims_nothing_of_a_project_that_does_not_load) {
    put_file("ai.yaml", "actions: {x: {prio: 1}}\n");
    ASSERT_LACKS(output_of(1, "deem test ai.yaml --coverage"), "in some test");
    ASSERT_JSON(ask(1, "test ai.yaml --coverage"), "coverage", "null");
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
