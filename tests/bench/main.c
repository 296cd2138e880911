/* The benchmarks. A missed target is shown, but only a wrong answer fails the run. */
#define _POSIX_C_SOURCE 200809L

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "bench/fixture.h"
#include "bench/report.h"
#include "bench/rows.h"

/* A target comes from a baseline, from a share of a frame, or from what the game asked for. It is
 * never moved to fit a result. */

/* What a game at 60 Hz can spare for its AI in one frame. */
#define TICK_BUDGET (FRAME / 4)

/* Linear growth would be 1, but the larger project fits no cache. */
#define LINEAR 1.5

static const Row rows[] = {
    {"mixed", measure_mixed, SLOWDOWN, 1, "the mean tick of a game of 5,000; hand-written C"},
    {"mixed-worst", measure_mixed_worst, SECONDS, TICK_BUDGET, "its worst tick once under way"},
    {"mixed-opening", measure_mixed_opening, SECONDS, TICK_BUDGET, "its worst tick as all begin"},
    {"realm", measure_realm, SECONDS, TICK_BUDGET,
     "the mean tick of 10,000 of 30 types among 50,000 props"},
    {"realm-worst", measure_realm_worst, SLOWDOWN, 3, "its worst tick once under way; its median"},
    {"realm-opening", measure_realm_opening, SECONDS, NO_TARGET, "its worst tick as all begin"},
    {"realm-threads", measure_realm_threads, SLOWDOWN, 0.56, "two threads; one"},
    {"cliff-props", measure_cliff_props, SLOWDOWN, 1.5,
     "1,000 villagers among 50,000 props; alone"},
    {"cliff-prop-memory", measure_cliff_prop_memory, BYTES, 100,
     "a prop that uses none of 300 variables"},
    {"cliff-prop-snapshot", measure_cliff_prop_snapshot, BYTES, 100, "the same prop in a snapshot"},
    {"cliff-churn", measure_cliff_churn, SLOWDOWN, 1.5,
     "a spawn and a despawn a tick among 100,000, less 10 us; none"},
    {"cliff-types", measure_cliff_types, SLOWDOWN, 3, "10,000 agents of 100 types; of one"},
    {"cliff-nearest", measure_cliff_nearest, SLOWDOWN, 2, "the 3 nearest of 50,000 bushes; of 500"},
    {"cliff-squads", measure_cliff_squads, SLOWDOWN, 15, "1,000 squads that give orders; 100"},
    {"cliff-claims", measure_cliff_claims, TICK_COUNT, 3,
     "until 1,000 who prefer the same job each have one"},
    {"cliff-parameters", measure_cliff_parameters, SLOWDOWN, 3,
     "4,096 combinations of three parameters; of one"},
    {"cliff-too-many", measure_cliff_too_many, SLOWDOWN, 2,
     "an option with too many combinations; with none"},
    {"cliff-sensor-static", measure_cliff_sensor_static, SLOWDOWN, 2,
     "500 guards among 100,000 crates; among 500"},
    {"cliff-sensor-giant", measure_cliff_sensor_giant, SLOWDOWN, 2,
     "one guard sees all by the common sensor; by its own"},
    {"cliff-sensor-tags", measure_cliff_sensor_tags, SLOWDOWN, 2,
     "either of two tags among 100,000 props; one tag"},
    {"cliff-sensor-cluster", measure_cliff_sensor_cluster, SLOWDOWN, 2,
     "5,000 guards and crates in one spot; spread out"},
    {"cliff-hopeless", measure_cliff_hopeless, SHARE, 1 / 0.9,
     "the plans of 200 workers alone, over those beside 80 hopeless traders"},
    {"cliff-trees-1000", measure_cliff_trees_1000, SLOWDOWN, 3,
     "the worst tick of gathering among 1,000 trees; among 50"},
    {"cliff-trees-5000", measure_cliff_trees_5000, SLOWDOWN, 3, "among 5,000 trees; among 50"},
    {"cliff-trees-memory", measure_cliff_trees_memory, BYTES, 64e6,
     "the peak among 5,000 trees, beyond that among 50"},
    {"cliff-no-plan", measure_cliff_no_plan, SLOWDOWN, 3,
     "the worst tick as 500 targets have no plan; as 10 have none"},
    {"cliff-restore", measure_cliff_restore, SLOWDOWN, 3,
     "the longest call from a restore on, with searches under way; with none"},
    {"crowd", measure_crowd, SPEEDUP, 8, "a decision, where agents only score; hand-written C"},
    {"crowd-methods", measure_crowd_methods, SPEEDUP, 1.5, "every input is a C method"},
    {"crowd-batches", measure_crowd_batches, SPEEDUP, 5, "every input is a batched C method"},
    {"crowd-sensed", measure_crowd_sensed, SPEEDUP, 4, "8 targets of its own, without the sensing"},
    {"crowd-threads", measure_crowd_threads, SPEEDUP, 1.7, "two threads; one"},
    {"crowd-memory", measure_crowd_memory, BYTES, 511, "the whole world, for each agent"},
    {"skirmish", measure_skirmish, SPEEDUP, 6,
     "three agent types; the C scorer, scaled to as many considerations"},
    {"skirmish-threads", measure_skirmish_threads, SPEEDUP, NO_TARGET, "two threads; one"},
    {"scale", measure_scale, SLOWDOWN, 1.5, "an agent's tick among 100,000; among 10,000"},
    {"rush", measure_rush, SECONDS, TICK_BUDGET, "the worst tick as 10,000 villagers plan at once"},
    {"colony", measure_colony, SLOWDOWN, 1.5, "a colonist's tick among 10,000; among 1,000"},
    {"map", measure_map, SLOWDOWN, 3, "256 by 256 cells, 1,000 sources; a plain C loop"},
    {"plan-tiny", measure_plan_tiny, SPEEDUP, 0.8, "8 bools, 8 actions; hand-written Dijkstra"},
    {"plan-random", measure_plan_random, SPEEDUP, 5, "32 bools, 40 actions"},
    {"plan-unsolvable", measure_plan_unsolvable, SPEEDUP, 5, "the same, with no plan"},
    {"plan-hanoi", measure_plan_hanoi, SPEEDUP, 1, "6 to 9 discs, with entity parameters"},
    {"plan-hanoi-8", measure_plan_hanoi_8, SPEEDUP, 1, "8 discs alone"},
    {"plan-hanoi-first", measure_plan_hanoi_first, SPEEDUP, 1, "6 to 9 discs, first requests"},
    {"plan-village", measure_plan_village, SECONDS, FRAME / 100, "the slowest of four requests"},
    {"plan-memory", measure_plan_memory, BYTES, 48, "a node beyond its state, at worst"},
    {"plan-chain", measure_plan_chain, SLOWDOWN, LINEAR, "preparing a link of 8,000; of 1,000"},
    {"craft-book", measure_craft_book, SLOWDOWN, NO_TARGET, "600 items; a recursive resolver"},
    {"craft-good", measure_craft_good, SLOWDOWN, NO_TARGET, "the same with `quality: good`"},
    {"craft-saving", measure_craft_saving, SHARE, 1, "the plan's cost, of the resolver's"},
    {"craft-tables", measure_craft_tables, SLOWDOWN, 1.2, "the book as tables; written out"},
    {"craft-trees", measure_craft_trees, SLOWDOWN, 10, "felling 10 of 5,000 trees; of 50"},
    {"craft-town", measure_craft_town, SECONDS, TICK_BUDGET, "the worst tick of 20 crafters"},
    {"named-expression", measure_named_expression, SLOWDOWN, 1,
     "a tick of 4,096 that score by them; by their text in place"},
    {"loop-sum", measure_loop_sum, SLOWDOWN, 1.5,
     "a tick of 10,000 that sum 1,000 stockpiles; that read a shared total"},
    {"loop-near", measure_loop_near, SLOWDOWN, 2,
     "a tick of one that sums its neighbours, among 100,000; among 1,000"},
    {"keyed-memory", measure_keyed_memory, BYTES, 200, "5 keys of 1,000 rows, for each entity"},
    {"plain-groups", measure_plain_groups, SLOWDOWN, 1.15,
     "a tick of 10,000 with 12 options in 3 groups; with them flat"},
    {"tree", measure_tree, SECONDS, NO_TARGET, "a tick of one of 10,000 with a tree of 39 nodes"},
    {"tree-memory", measure_tree_memory, BYTES, NO_TARGET, "the whole world, for each agent"},
    {"lookahead", measure_lookahead, SPEEDUP, 1, "32 tasks; a plain recursive HTN planner"},
#ifdef HAS_LEVEL_ROWS
    {"level-sight", measure_level_sight, SLOWDOWN, 2,
     "a line of sight among 5,000 walls; among 50"},
    {"level-ways", measure_level_ways, SLOWDOWN, 1.3, "1,000 ways among 500 walls; Detour alone"},
    {"level-walk", measure_level_walk, SLOWDOWN, 1.3,
     "all ticks of 1,000 agents who walk those ways; Detour finding and walking them"},
    {"level-walk-bare", measure_level_walk_bare, SLOWDOWN, 1.3,
     "the same ticks; Detour only finding the ways"},
    {"level-build", measure_level_build, SECONDS, NO_TARGET, "building a level of 5,000 walls"},
#endif
#ifdef DEEM_COMMAND
    {"why", measure_why, SLOWDOWN, 3, "the whole command, on projects in defs/; deem decide"},
    {"sweep", measure_sweep, SLOWDOWN, 3, "the same for a map of 200 by 200, as JSON"},
#endif
    {"watch-save", measure_save, SECONDS, 0.3, "from a save to its effect, among 30 files"},
    {"watch-save-1000", measure_save_among_many, SECONDS, 0.3, "among 1,000 files"},
    {"watch-poll", measure_poll, SECONDS, FRAME / 100, "a frame's poll of 1,000 unchanged files"},
    {"reload-village", measure_swap_village, SLOWDOWN, 5, "a swap under 10,000 villagers; a tick"},
    {"reload-herd", measure_swap_herd, SLOWDOWN, 5, "a swap under 10,000 moving agents; a tick"},
    {"reload-memory", measure_reload_memory, BYTES, 0, "all growth over 10,000 reloads"},
#ifdef DEEM_HAS_STUDIO
    {"studio-watch", measure_studio_watch, SLOWDOWN, 1.05,
     "10,000 agents, one watched by a page; unwatched"},
    {"studio-frame", measure_studio_frame, SECONDS, FRAME / 20, "serving a map of 1,000 agents"},
    {"studio-timeline", measure_studio_timeline, BYTES, 1 << 20,
     "all it takes in an hour, with 1 MiB for the timeline"},
#endif
    {"record-crowd", measure_record_crowd, SLOWDOWN, 1.05, "one of 4,096 is recorded; none is"},
    {"record-herd", measure_record_herd, SLOWDOWN, 1.05, "one of 10,000 that move and sense"},
    {"record-village", measure_record_village, SLOWDOWN, 1.05, "one of 10,000 that plan"},
#ifdef DEEM_COMMAND
    {"key", measure_keystroke, SLOWDOWN, 3, "a keystroke's findings among 500 files; among 5"},
    {"key-5000", measure_keystroke_among_more, SLOWDOWN, 3, "among 5,000 files"},
    {"key-core", measure_keystroke_in_core, SLOWDOWN, 3, "in the file that all depend on"},
    {"key-slip", measure_keystroke_with_slip, SLOWDOWN, 3, "that leaves an unknown name"},
    {"key-hover", measure_keystroke_and_hover, SLOWDOWN, 3, "a keystroke and a hover"},
    {"key-completion", measure_keystroke_and_completion, SLOWDOWN, 3, "and a completion"},
#endif
    {"load", measure_load, SLOWDOWN, 4, "a megabyte of a 2 MB project; libyaml alone"},
    {"load-growth", measure_load_growth, SLOWDOWN, LINEAR, "a megabyte of 20 MB; of 2 MB"},
    {"packed", measure_packed, SPEEDUP, 3, "loading the 2 MB project packed; as YAML"},
    {"packed-stripped", measure_packed_stripped, SPEEDUP, 3, "the same, stripped"},
    {"packed-defs", measure_packed_defs, SPEEDUP, 3, "all projects in defs/, from memory"},
    {"packed-defs-stripped", measure_packed_defs_stripped, SPEEDUP, 3, "the same, stripped"},
    {"lint", measure_lint, SLOWDOWN, 10, "loading and linting; libyaml alone"},
    {"lint-growth", measure_lint_growth, SLOWDOWN, LINEAR, "a megabyte of 20 MB; of 2 MB"},
};

static const Row task_files = {"task-files", NULL, SPEEDUP, 3, "first requests, tables included"};

static void print_usage(void) {
    puts("usage: bench [--verbose] [--effort N] [ROW...] [FILE.task...]\n\n"
         "  ROW         a name below, or a pattern such as 'plan-*'; the default is all\n"
         "  FILE.task   a planning task to time as a first request: see task.h\n"
         "  --verbose   show each member of a family\n"
         "  --effort N  take N times as many samples, to steady a figure or to profile\n");
    for (const Row *row = rows; row < rows + COUNT_OF(rows); row++) {
        printf("  %-20s %s\n", row->name, row->about);
    }
}

typedef struct Choice {
    bool has_row[COUNT_OF(rows)];
    ARRAY(const char *) files;
} Choice;

static void choose_rows(Choice *choice, const char *pattern) {
    bool is_known = false;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        if (fnmatch(pattern, rows[i].name, 0) == 0) choice->has_row[i] = is_known = true;
    }
    if (!is_known) die("no row is called `%s`; --help lists them", pattern);
}

static uint32_t read_effort(const char *text) {
    char *end = NULL;
    long effort = text ? strtol(text, &end, 10) : 0;
    if (effort < 1 || effort > 10000 || *end) die("--effort takes a number from 1 to 10000");
    return (uint32_t)effort;
}

static Choice read_arguments(char **arguments) {
    Choice choice = {0};
    bool has_pattern = false;
    for (const char *argument; (argument = *arguments++);) {
        if (!strcmp(argument, "--help") || !strcmp(argument, "-h")) {
            print_usage();
            exit(EXIT_SUCCESS);
        } else if (!strcmp(argument, "--verbose") || !strcmp(argument, "-v")) {
            settings.is_verbose = true;
        } else if (!strcmp(argument, "--effort")) {
            settings.effort = read_effort(*arguments++);
        } else if (fnmatch("*.task", argument, 0) == 0) {
            PUSH(choice.files, argument);
        } else {
            choose_rows(&choice, argument);
            has_pattern = true;
        }
    }
    if (!has_pattern && !choice.files.count) choose_rows(&choice, "*");
    return choice;
}

static Result measure_task_files(const Choice *choice) {
    Means means = {0};
    settings.is_verbose = true;
    EACH (const char *, path, choice->files) {
        const char *slash = strrchr(*path, '/'), *name = slash ? slash + 1 : *path;
        int length = (int)(strlen(name) - strlen(".task"));
        means_add(&means, measure_task_file(*path), "%.*s", length, name);
    }
    return means_result(&means);
}

int main(int argc, char **argv) {
    Choice choice = read_arguments(argv + (argc > 0));
    Text missed = {0};
    report_heading();
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        if (choice.has_row[i] && !report_row(&rows[i], rows[i].measure()))
            text_add(&missed, " %s", rows[i].name);
    }
    if (choice.files.count && !report_row(&task_files, measure_task_files(&choice)))
        text_add(&missed, " %s", task_files.name);
    printf("\ntargets missed:%s\n", missed.length ? missed.bytes : " none");
    free(missed.bytes);
    ARRAY_FREE(&heap_allocator, choice.files);
    return EXIT_SUCCESS;
}
