/* The commands that make files: init, curve, convert, import, header, pack and declare. */
#include <stdlib.h>
#include <string.h>

#include "base/common.h"
#include "cli/shell.h"

SHELL_TEST(a_new_project_is_clean_and_passes_its_tests) {
    output_of(0, "deem init 'my game/é ai' | grep '^  deem' >try.sh && sh -e try.sh");
    ASSERT_HAS(output_of(0, "deem lint 'my game/é ai' --strict"), "no findings");
    ASSERT_HAS(output_of(0, "deem test 'my game/é ai'"), "3 passed, 0 failed");
    ASSERT_HAS(file_text("my game/é ai/villager.yaml"), "quality: good");
    ASSERT_JSON(file_text("my game/é ai/.vscode/settings.json"), "[yaml].#", "2");
    output_of(0, "deem schema | cmp - 'my game/é ai/.deem.schema.json'");
}

SHELL_TEST(init_replaces_nothing) {
    put_file("ai/.editorconfig", "mine");
    ASSERT_HAS(output_of(0, "deem init ai"), "kept  ai/.editorconfig");
    ck_assert_str_eq(file_text("ai/.editorconfig"), "mine");
    ASSERT_HAS(shell("deem init ai").err, "not an empty folder");
}

static double score_at(const char *arguments, const char *input) {
    Outcome outcome = shell("deem curve %s --at %s --format json", arguments, input);
    return strtod(json_at(outcome.out, "curves.0.points.0.1"), NULL);
}

SHELL_TEST(a_plot_scores_as_an_agent_does) {
    ck_assert_double_eq(score_at("quadratic", "0.5"), 0.25);
    ck_assert_double_eq(score_at("defs/shooter target_is_close", "15"), 0.4375);
    ck_assert_double_eq(score_at("defs/shooter target_is_close", "-3"), 1);
    put_file("a.yaml", "curves: {linear: [[-2, 0], [4, 3]]}");
    ck_assert_double_eq(score_at("a.yaml linear", "3"), 1);
    const char *all = output_of(0, "deem curve a.yaml --format json");
    ASSERT_JSON(all, "curves.0.points.0", "[-2,0]");
    ASSERT_JSON(all, "curves.0.points.-1", "[4,1]");
    ASSERT_JSON(output_of(0, "deem curve defs/shooter shoot --format json"), "curves.#", "2");
}

static const char *const projects[] = {"defs/hanoi", "defs/shooter"};

SHELL_TEST_LOOP(a_converted_project_behaves_the_same, COUNT_OF(projects)) {
    const char *expected = shell("deem test %s | tail -n 1", projects[_i]).out;
    ASSERT_HAS(expected, " 0 failed");
    ck_assert_int_eq(shell("deem convert %s --to json --output j", projects[_i]).code, 0);
    output_of(0, "deem convert j --to yaml --output y && deem convert y --to json --output k");
    output_of(0, "diff -r j k");
    ck_assert_str_eq(output_of(0, "deem test j | tail -n 1"), expected);
    ck_assert_str_eq(output_of(0, "deem test y | tail -n 1"), expected);
}

SHELL_TEST(a_converted_world_runs_to_the_same_hash) {
    output_of(0, "deem convert defs/village --to json --output j");
    const char *run = "--scenario day --seconds 5 --quiet --format json";
    ASSERT_JSON(shell("deem run j %s", run).out, "hash",
                json_at(shell("deem run defs/village %s", run).out, "hash"));
}

SHELL_TEST(convert_tells_what_it_leaves_out) {
    put_file("a.yaml", "a: &x {b: 'c # d', e: Null}\nf: {<<: *x, e: 0x1}\n");
    Outcome outcome = shell("deem convert a.yaml");
    ck_assert_str_eq(outcome.err, "");
    ASSERT_JSON(outcome.out, "a.e", "\"Null\"");
    ASSERT_JSON(outcome.out, "f", "{\"b\":\"c # d\",\"e\":\"0x1\"}");
    put_file("a.yaml", "a: 1 # why\n");
    ASSERT_HAS(shell("deem convert a.yaml").err, "comments");
    put_file("a.json", "{\"a\": 1 /* why */,}");
    ASSERT_HAS(shell("deem convert a.json --to json").err, "comments");
    ASSERT_HAS(shell("mkdir ai; cp a.* ai; deem convert ai --to json --output out").err,
               "would both become");
    ASSERT_HAS(shell("cd ai; deem convert . --to json --output out").err, "lie outside it");
    put_file("a.yaml", "a: [1\n");
    ck_assert_str_eq(output_of(1, "deem convert a.yaml"), "");
}

SHELL_TEST(convert_keeps_comments_in_yaml) {
    const char *yaml = "# top\na: &x {b: 1} # why\nc: *x\n";
    put_file("a.yaml", yaml);
    ck_assert_str_eq(output_of(0, "deem convert a.yaml --to yaml 2>&1"), yaml);
    put_file("a.json", "// top\n{\"a\": {\"url\": \"x//y\", // beside\n"
                       "  /* two\n     lines */\n  \"b\": [[0, 1], // first\n [1, 0]]},\n"
                       "  // above\n  \"c\": 1 /* last */\n}\n// end");
    ck_assert_str_eq(output_of(0, "deem convert a.json 2>&1"),
                     "# top\na: # beside\n  url: x//y\n  # two\n  # lines\n  b: # first\n"
                     "    - [0, 1]\n    - [1, 0]\n\n# above\nc: 1 # last\n# end\n");
}

SHELL_TEST(convert_leaves_a_line_end_comment_with_the_first_key_of_its_line) {
    put_file("a.json",
             "{\"actions\": {\n"
             "  \"a\": {\"priority\": 2, /* low */ \"cooldown\": 1}, /* all */\n"
             "  \"b\": {\"do\": [{\"wait\": 1}], \"cooldown\": 1}, // deem: ignore unused\n"
             "  \"c\": {\"considerations\": [\n"
             "    {\"input\": 1, \"bookends\": [0, 2]}, // short\n"
             "    {\"input\": \"1 + 1\", \"curve\": [ // long\n"
             "      [0, 0], // key\n      [1, 1]]}]}},\n"
             "\"agents\": {\"cat\": {\"actions\": [\"a\", \"c\"]}}}\n");
    output_of(0, "deem convert a.json --output a.yaml");
    ck_assert_str_eq(file_text("a.yaml"),
                     "actions:\n  a: # all\n    priority: 2 # low\n    cooldown: 1\n"
                     "  b: # deem: ignore unused\n    do:\n      - wait: 1\n    cooldown: 1\n"
                     "  c:\n    considerations:\n      - {input: 1, bookends: [0, 2]} # short\n"
                     "      - input: 1 + 1 # long\n        curve:\n          - [0, 0] # key\n"
                     "          - [1, 1]\n\nagents:\n  cat: {actions: [a, c]}\n");
    ck_assert_ptr_null(strstr(shell("deem check a.yaml 2>&1").out, "unused"));
}

#define KEY(time, value, mode)                                                         \
    "    - serializedVersion: 3\r\n      time: " time "\r\n      value: " value "\r\n" \
    "      inSlope: 0\r\n      outSlope: 0\r\n      weightedMode: " mode "\r\n"        \
    "      inWeight: 0.25\r\n      outWeight: 0.75\r\n"
#define CURVE(field, keys) "  " field ":\r\n    m_Curve:\r\n" keys
#define OBJECT(name) "--- !u!114 &1 stripped\r\nMonoBehaviour:\r\n  m_Name: " name "\r\n"

SHELL_TEST(weights_count_only_where_the_mode_says) {
    put_file("a.asset", OBJECT("A") CURVE("c", KEY("0", "0", "0") KEY("1", "0", "1")
                                                   KEY("2", "0", "2") KEY("3", "0", "3")));
    const char *curves = output_of(0, "deem import a.asset --output a.yaml && deem convert a.yaml");
    ASSERT_JSON(curves, "curves.a.0", "[0,0,0,0]");
    ASSERT_JSON(curves, "curves.a.1.in_weight", "0.25");
    ASSERT_JSON(curves, "curves.a.1.#", "5");
    ASSERT_JSON(curves, "curves.a.2.out_weight", "0.75");
    ASSERT_JSON(curves, "curves.a.2.#", "5");
    ASSERT_JSON(curves, "curves.a.3.#", "6");
}

SHELL_TEST(imported_curves_get_distinct_names_that_load) {
#define ONE KEY("0", "1", "0")
    put_file("9 Lives.asset", OBJECT("'NPCFlee: far'") CURVE("m_ByRange", ONE) CURVE("byRange", ONE)
                                  OBJECT("") CURVE("c", ONE) OBJECT("Not") CURVE("c", ONE));
    put_file("b.json",
             "{\"ease\": {\"keys\": [{\"time\": 0, \"value\": 1, \"inTangent\": "
             "\"-Infinity\", \"outTangent\": 2}]}, \"x\": [{\"time\": 0, \"value\": 1}]}");
    output_of(0, "deem import '9 Lives.asset' b.json --output a.yaml && deem lint a.yaml");
    ck_assert_str_eq(output_of(0, "grep '^  [a-z]' a.yaml | tr -d '\\n'"),
                     "  npc_flee_far_by_range:  npc_flee_far_by_range_2:  curve_9_lives:"
                     "  not_curve:  b:");
}

SHELL_TEST(two_keys_at_one_time_are_a_jump) {
    put_file("a.asset", OBJECT("A") CURVE("c", KEY("0", "0", "0")
                                                   KEY("0", "1", "0")) "    m_PostInfinity: 1\r\n");
    ASSERT_HAS(shell("deem import a.asset --output a.yaml").err, "repeats beyond its keys");
    ck_assert_double_eq(score_at("a.yaml", "0.001"), 1);
}

static const struct {
    const char *text, *complaint;
} bad_assets[] = {
    {"", "no curve"},
    {OBJECT("A") CURVE("c", KEY("1", "0", "0") KEY("0", "0", "0")), "a.asset:15: the times"},
    {OBJECT("A") CURVE("c", KEY("0", "0,5", "0")), "a.asset:8: `value` is `0,5`"},
    {OBJECT("A") CURVE("c", KEY("1e99", "0", "0")), "finite"},
    {OBJECT("A") CURVE("c", "    - time: 0\n      value: 1\n      inSlope: 0\n"), "`outSlope`"},
    {OBJECT("A") CURVE("c", KEY("0", "{x: 0, y: 1}", "0")), "vectors"},
    {"[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[", "limit"},
};

SHELL_TEST_LOOP(a_bad_asset_is_refused_with_its_place, COUNT_OF(bad_assets)) {
    put_file("a.asset", bad_assets[_i].text);
    Outcome outcome = shell("deem import a.asset");
    ASSERT_HAS(outcome.err, bad_assets[_i].complaint);
    ck_assert_str_eq(outcome.out, "");
    ck_assert_int_eq(outcome.code, 1);
}

SHELL_TEST(a_header_compiles_whatever_the_names) {
    put_file("a.yaml",
             "variables: {größe: int, isArmed: bool, mood: {type: enum, values: [calm]}}\n"
             "actions: {moveTo: {}, move_to: {do: {emit: done}}}\n");
    put_file("a.c", "#include \"a.h\"\n"
                    "const uint64_t all[] = {G_VARIABLE_GRu00F6u00DFE, G_VARIABLE_POSITION,\n"
                    "                        G_VARIABLE_IS_ARMED, G_VALUE_CALM, G_SIGNAL_DONE};\n");
    output_of(0, "deem header a.yaml --prefix G --output a.h && ${CC:-cc} -Werror -c a.c");
    const char *line = strstr(file_text("a.h"), "G_VALUE_CALM UINT64_C(");
    ck_assert(strtoull(strchr(line, '(') + 1, NULL, 16) == deem_name_of("calm"));
    ck_assert_str_eq(output_of(0, "grep -c G_ACTION_MOVE_TO_x a.h"), "2\n");
    output_of(0, "touch -t 200001010000 a.h && deem header a.yaml --prefix G --output a.h && "
                 "test a.yaml -nt a.h");
}

SHELL_TEST(a_header_names_rows_and_columns_after_their_tables) {
    put_file("a.yaml",
             "tables:\n"
             "  items: {columns: {weight: float}, from: items.csv}\n"
             "  a: {rows: [b_c, log]}\n"
             "  a_b: {rows: [c]}\n"
             "variables: {stock: {type: int, per: items}, held: {type: a, default: log}}\n");
    put_file("items.csv", "name,weight\nlog,4\nironBar,9\n");
    put_file("a.c", "#include \"a.h\"\n"
                    "const uint64_t all[] = {AI_TABLE_ITEMS, AI_ROW_ITEMS_IRON_BAR, AI_ROW_NONE,\n"
                    "                        AI_COLUMN_ITEMS_WEIGHT, AI_VARIABLE_STOCK};\n"
                    "_Static_assert(AI_ROW_ITEMS_LOG == AI_ROW_A_LOG, \"\");\n");
    output_of(0, "deem header a.yaml --output a.h && ${CC:-cc} -Werror -c a.c");
    const char *line = strstr(file_text("a.h"), "AI_ROW_ITEMS_LOG UINT64_C(");
    ck_assert(strtoull(strchr(line, '(') + 1, NULL, 16) == deem_name_of("log"));
    ck_assert_str_eq(output_of(0, "grep -c AI_ROW_A_B_C_x a.h"), "2\n");
    ck_assert(!strstr(file_text("a.h"), "AI_VALUE_"));
}

SHELL_TEST(a_header_names_what_is_only_run_or_in_a_group) {
    put_file("a.yaml", "variables: {fed: bool}\n"
                       "actions:\n"
                       "  knock: {params: {n: int, door: entity}, on_exit: {emit: knocked(n)}}\n"
                       "  visit: {do: {repeat: {times: 2, do: {run: 'knock(3, self)'}}}}\n"
                       "  nap: {channels: [eyes], do: {become: ghost}}\n"
                       "  day: {options: [visit, {nap: {do: {emit: snore}}}, eat]}\n"
                       "goals: {eat: {conditions: [fed]}}\n"
                       "agents: {a: {actions: [day]}, ghost: {}}\n");
    put_file("a.c", "#include \"a.h\"\n"
                    "const uint64_t all[] = {AI_ACTION_KNOCK, AI_ACTION_VISIT, AI_ACTION_DAY,\n"
                    "    AI_GOAL_EAT, AI_AGENT_GHOST, AI_SIGNAL_KNOCKED, AI_SIGNAL_SNORE};\n");
    output_of(0, "deem header a.yaml --output a.h && ${CC:-cc} -Werror -c a.c");
    ck_assert_str_eq(output_of(0, "grep -c AI_ACTION_ a.h"), "4\n");
}

SHELL_TEST(a_row_can_be_given_for_a_method) {
    put_file("a.yaml",
             "tables: {other: {rows: [x]}, items: {rows: [log, nail]}}\n"
             "methods: {pick: items}\nentities: {ana: {agent: ant}}\n"
             "actions: {hammer: {requires: pick() == nail}}\n"
             "agents: {ant: {actions: hammer}}\n"
             "tests: {a: {agent: ant, methods: {pick: nail}, expect: {picks: hammer}}}\n");
    ASSERT_HAS(output_of(0, "deem decide a.yaml --agent ana --method pick=nail"), "picks hammer");
    output_of(0, "deem test a.yaml");
}

SHELL_TEST(what_a_plugin_declares_agrees_with_it) {
    output_of(0, "deem declare --plugin build/examples/fog.so --output game.yaml");
    ASSERT_HAS(file_text("game.yaml"), "line_of_sight:");
    output_of(0, "deem lint game.yaml --plugin build/examples/fog.so");
}

static const char *const strippings[] = {"", "--strip"};

SHELL_TEST_LOOP(the_commands_take_a_packed_file_as_its_project, COUNT_OF(strippings)) {
    ck_assert_int_eq(shell("deem pack defs/boss_fight --output a/b.deem %s", strippings[_i]).code,
                     0);
    static const char *const commands[] = {"run %s --scenario unhealed --seconds 2",
                                           "decide %s --agent dragon", "header %s | grep VARIABLE"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        const Outcome packed = shell("sh -c \"$(printf 'deem %s' %s)\"", commands[i], "a/b.deem");
        ck_assert_msg(packed.code == 0, "%s: %s", commands[i], packed.err);
        ck_assert_str_eq(
            packed.out,
            shell("sh -c \"$(printf 'deem %s' %s)\"", commands[i], "defs/boss_fight").out);
    }
    output_of(
        0, "deem lint a/b.deem && deem convert a/b.deem --to yaml --output back && deem lint back");
    ASSERT_HAS(shell("deem pack a/b.deem --output a/b.deem").err, "error");
    ASSERT_HAS(shell("head -c 99 a/b.deem >c.deem; deem run c.deem").err, "cut short");
}

SHELL_TEST(a_constant_can_be_set_in_a_stripped_file) {
    put_file("a.yaml", "constants: {urge: 0.5}\nactions: {nap: {priority: urge}}\nagents: {cat: "
                       "{actions: [nap]}}");
    output_of(0, "deem pack a.yaml --strip --const urge=0.25 --output a.deem");
    ASSERT_HAS(output_of(0, "deem decide a.deem --agent cat"), "0.250");
    ASSERT_HAS(output_of(0, "deem decide a.deem --agent cat --const urge=0.75"), "0.750");
}

SHELL_TEST(one_file_is_packed_with_its_mesh_and_without_the_paths_in_that) {
    put_file("in/a.yaml", "levels: {yard: {mesh: yard.obj}}");
    put_file("in/yard.obj",
             "# /home/a.blend\nmtllib /home/a.mtl\nv 0 0 0\nv 0 0 9\nv 9 0 0\nf 1 2 3");
    output_of(0, "deem pack in/a.yaml --output a.deem && grep -q /home a.deem");
    output_of(0, "deem pack a.deem --strip --output b.deem && ! grep -q /home b.deem");
    ASSERT_HAS(output_of(0, "deem lint b.deem --strict"), "no findings");
    ASSERT_HAS(shell("deem pack in --output in/b.yaml").err, "taken for a definition file");
    ASSERT_HAS(shell("cp a.deem in/b.yaml; deem run in").err, "this is a packed file");
}

SHELL_TEST(nothing_is_written_into_a_packed_file) {
    put_file(
        "in/a.yaml",
        "constants: {urge: 0.5}\nactions: {nap: {priority: urge}, eat: {}}\n"
        "agents: {cat: {actions: [nap, eat]}}\ntests: {naps: {agent: cat, expect: {picks: nap}}}");
    output_of(0, "deem pack in --output a.deem");
    ASSERT_HAS(shell("deem tune a.deem --write --vary urge=0:5 2>&1").out, "lies in a packed file");
}
