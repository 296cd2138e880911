/* What the commands say of levels. */
#include "cli/shell.h"

static void put_vault(void) {
    put_file("ai/a.yaml",
             "up: z\n"
             "levels:\n"
             "  vault:\n"
             "    size: [40, 20]\n"
             "    walls: {from: [5, -10], to: [5, 10], name: dam}\n"
             "  open: {mesh: art/floor.obj}\n"
             "variables: {done: bool}\n"
             "entities: {gold: {tags: loot, position: [9, 0]}}\n"
             "sensors: {sight: {tags: loot, occluded: true}}\n"
             "actions:\n"
             "  grab: {target: {sensor: sight}}\n"
             "  stare: {requires: 'visible(self, gold)'}\n"
             "  fetch: {do: {move_to: gold}}\n"
             "  lurk:\n"
             "    considerations: {input: 'path_length(self, gold)', bookends: [0, 20]}\n"
             "    priority: 0.1\n"
             "  take: {use: step, requires: 'path_length(self, gold) < 99', effects: done = true}\n"
             "  step: {use: step, effects: 'position = vec3(1, 1)'}\n"
             "goals: {get: {conditions: done}}\n"
             "agents:\n"
             "  thief: {sensors: sight, actions: [grab, stare, fetch, lurk]}\n"
             "  sitter: {actions: take, goals: get}\n"
             "  walker: {actions: [take, step], goals: get}\n"
             "tests:\n"
             "  t:\n"
             "    level: vault\n"
             "    agent: thief\n"
             "    run: 1\n"
             "    expect: {did: fetch, holds: [count(sight) == 1, 'age(sight, gold) == 0']}\n");
    put_file("ai/art/floor.obj", "v -20 -9 0\nv 20 -9 0\nv 20 9 0\nv -20 9 0\nf 1 2 3 4\n");
}

#define DAM "the wall `dam` at ai/a.yaml:5"

LEVEL_TEST(decide_names_the_wall) {
    put_vault();
    const char *text = output_of(0, "deem decide ai --agent thief --level vault | tr -s ' \n' ' '");
    ASSERT_HAS(text, "nothing fits `target`: " DAM " hides gold");
    ASSERT_HAS(text, "visible(self, gold) is false, as " DAM " blocks the view");
    ASSERT_HAS(text, ", as " DAM " blocks the way");
    ASSERT_HAS(output_of(0, "deem decide ai --agent thief --level vault --format json"),
               "\"" DAM " blocks the way\"");
    ASSERT_LACKS(output_of(0, "deem decide ai --agent thief --level open"), "wall");
    ASSERT_LACKS(output_of(0, "deem decide ai --agent thief --level vault --set position=7,0"),
                 "wall");
    ASSERT_HAS(shell("deem decide ai --agent thief --level valt").err, "`vault`");
}

LEVEL_TEST(plan_names_the_wall) {
    put_vault();
    const char *const agents[] = {"sitter", "walker"};
    for (int i = 0; i < 2; i++) {
        const char *text = shell("deem plan ai --agent %s --goal get --level vault", agents[i]).out;
        ASSERT_HAS(text, "the wall `dam` blocks a way");
        ASSERT_HAS(text, "ai/a.yaml:5");
        ASSERT_LACKS(text, "method");
    }
}

LEVEL_TEST(a_failed_test_names_the_wall) {
    put_vault();
    const char *text = output_of(1, "deem test ai");
    ASSERT_HAS(text, "found no way past " DAM);
    ASSERT_HAS(text, "count(sight) is 0, as " DAM " hides gold");
    ASSERT_HAS(text, "age(sight, gold) is ");
}

static void put_field(void) {
    put_file("ai/a.yaml", "up: z\n"
                          "levels:\n"
                          "  lawn: {size: [20, 20], center: [5, 0]}\n"
                          "  pit: {size: [20, 20], center: [5, 0, -3]}\n"
                          "entities: {ball: {position: [14, 0]}}\n"
                          "actions: {fetch: {do: {move_to: ball}}}\n"
                          "agents: {dog: {speed: 20, actions: fetch}}\n"
                          "scenarios: {noon: {level: lawn}}\n"
                          "tests:\n"
                          "  plays: {scenario: noon, agent: dog, run: 1, expect: {did: fetch}}\n"
                          "  stays: {level: lawn, agent: dog, run: 1, expect: {did: fetch}}\n"
                          "  roams: {agent: dog, expect: {picks: fetch}}\n");
}

LEVEL_TEST(tests_that_name_no_level_take_that_of_the_flag) {
    put_field();
    ASSERT_HAS(output_of(0, "deem test ai"), "3 passed, 0 failed\n");
    const char *text = output_of(1, "deem test ai --level pit");
    ASSERT_HAS(text, "FAIL  plays");
    ASSERT_HAS(text, "found no way, because of the height of one end above the ground");
    ASSERT_HAS(text, "ok    stays");
    ASSERT_HAS(shell("deem test ai --level pot").err, "`pit`");
}

SHELL_TEST_LOOP(without_the_library_only_what_needs_a_level_says_so, levels_if_built() == NULL) {
    put_field();
    const char *text = output_of(0, "deem test ai");
    ASSERT_HAS(text, "skip  plays\n        levels need the library deem-navigation\n");
    ASSERT_HAS(text, "1 passed, 0 failed, 2 skipped\n");
    ASSERT_HAS(output_of(0, "deem test ai --format junit"), "<skipped message=\"levels need");
    ASSERT_HAS(output_of(0, "deem test ai --format json"), "\"skipped\": 2");
    ck_assert_str_eq(shell("deem decide ai --agent dog").err, "");
    ASSERT_HAS(shell("deem diff ai ai").err, "`noon` is skipped");
    ASSERT_HAS(shell("deem run ai --scenario noon").err, "built without deem-navigation");
}

LEVEL_TEST(convert_copies_a_mesh) {
    put_vault();
    output_of(0, "deem convert ai --to json --output j && cmp ai/art/floor.obj j/art/floor.obj");
    ASSERT_HAS(output_of(0, "deem run j --level open --seconds 1 --quiet --format json"), "hash");
}

LEVEL_TEST(an_edit_to_a_mesh_is_taken_in) {
    put_vault();
    ASSERT_HAS(output_of(0, AWAIT_IN_LOG "deem lint ai --watch > log 2>&1 & await .\n"
                                         "echo 'f 1 2 9' >> ai/art/floor.obj\n"
                                         "await floor.obj:6; kill $!; cat log"),
               "ai/art/floor.obj:6:7");
}

SHELL_TEST(with_z_up_sheets_and_maps_follow) {
    put_file("ai/a.yaml",
             "up: z\n"
             "tables: {spots: {columns: {at: vec3}, from: s.csv}}\n"
             "entities: {fire: {tags: hot, position: [3, 40]}}\n"
             "maps: {heat: {size: [20, 20], center: [0, 40], sources: {tag: hot, radius: 4}}}\n"
             "tests:\n"
             "  t:\n"
             "    spawn: {name: puff, spread: 9}\n"
             "    run: 1\n"
             "    expect:\n"
             "      holds:\n"
             "        - spots.near.at == vec3(3, 41, 0) and puff.position.z == 0\n"
             "        - influence(heat, spots.near.at) > 0.5 and influence(heat, vec3(3, 0, 40)) "
             "== 0\n");
    put_file("ai/s.csv", "name,at\nnear,\"3, 41\"\n");
    output_of(0, "deem test ai");
}
