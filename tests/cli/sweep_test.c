/* deem sweep. */
#include <stdio.h>

#include "cli/asking.h"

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

LEVEL_TEST(a_map_keeps_a_thin_ring_and_an_option_that_only_a_move_allows) {
    put_guard("ai.yaml",
              "target: {tag: foe}, requires: ['position.y > 0 and distance(self, target) > 6', "
              "'distance(self, target) < 6.3']",
              "", "");
#define RING "sweep ai.yaml" GUARD "--over position.x=-19:19 --over position.y=-19:19"
    ASSERT_HAS(ask(0, RING), "shoot(orc)");
    ck_assert(!strcmp(ask(0, RING), ask(0, RING " --all")));
}

SHELL_TEST(a_sweep_names_choices_and_plots_only_what_scores) {
    put_file("ai.yaml", farm);
    const char *text = output_of(0, "deem sweep ai.yaml --agent pig --over is_dark");
    ASSERT_HAS(text, "  false                      is_dark                      true\n");
    ASSERT_HAS(text, "never above 0: sneak, steal(oats), steal(rye)\n");
    ASSERT_HAS(output_of(0, "deem sweep ai.yaml --agent pig --over profile --format svg"),
               ">lazy</text>");
}

/* `--all` takes the same shortcuts, so only `decide` is a second opinion. */
SHELL_TEST(the_cells_of_a_map_are_what_decide_picks) {
    put_file("ai.yaml",
             "tables: {crops: {rows: [oats, rye]}}\n"
             "variables: {x: {type: int, min: 0, max: 3}, y: {type: int, min: 0, max: 3}}\n"
             "actions:\n"
             "  flee: {tier: 1, requires: [x == 3, y >= 2], priority: 0.1}\n"
             "  reap: {params: {crop: crops}, requires: x > 0, priority: x}\n"
             "  nap: {priority: y * 0.9}\n"
             "agents: {pig: {actions: [nap, reap, flee]}}\n");
    const char *map = ask(0, "sweep ai.yaml --agent pig --over x --over y");
    for (int cell = 0; cell < 16; cell++) {
        char words[96], path[32];
        snprintf(words, sizeof words, "decide ai.yaml --agent pig --set x=%d --set y=%d", cell % 4,
                 cell / 4);
        snprintf(path, sizeof path, "picks.%d.%d", cell / 4, cell % 4);
        const char *name = json_at(ask(0, words), cell ? "pick.name" : "pick");
        ck_assert_str_eq(json_at(map, path), strcmp(name, "\"reap\"") ? name : "\"reap(oats)\"");
    }
}

SHELL_TEST(a_map_keeps_the_thresholds_of_what_runs_in_a_group_though_it_could_not_start) {
    put_file(
        "ai.yaml",
        "variables: {x: float, y: float, fresh: {type: bool, default: true}}\n"
        "actions:\n"
        "  dig: {requires: fresh, priority: 'choose(abs(x - 50.5) < 0.4, 2, 0.5)', do: {wait: 9}}\n"
        "  work: {options: dig}\n"
        "  nap: {priority: y}\n"
        "agents: {pig: {actions: [work, nap], inertia: 0}}\n");
#define BAND "sweep ai.yaml --agent pig --at 1 --set fresh=false --over x=0:100 --over y=1:1.5"
    ASSERT_HAS(ask(0, BAND), "dig");
    ck_assert(!strcmp(ask(0, BAND), ask(0, BAND " --all")));
}
