/* Cliffs where planning might slip past its budget. */
#include <math.h>

#include "bench/rows.h"
#include "bench/twins.h"

#define TREE_DENSITY 0.01

enum { GATHERERS = 8, PUZZLERS = 8 };

Result measure_cliff_hopeless(void) {
    Twins twins = twins_of(CLIFF_FILE("hopeless.yaml"), 1000);
    play_once(&twins);
    const uint64_t alone = tally_of(&twins.easy, "succeeded work");
    const uint64_t beside = tally_of(&twins.hard, "succeeded work");
    if (alone < 4000) die("the workers do too little alone");
    if (!tally_of(&twins.hard, "no_plan trade")) die("no trader's search ever ends");
    return conclude(&twins, (double)alone / (double)MAX(beside, 1), 0);
}

static double radius_for(uint32_t trees) {
    return sqrt(trees / TREE_DENSITY / acos(-1));
}

static Twin forest(uint32_t trees, const char *type, uint32_t agents, const char *until,
                   uint32_t count) {
    Text spawns = {0};
    text_add(&spawns,
             "scenarios:\n  forest:\n    spawn:\n      - {agent: puzzler}\n"
             "      - {agent: %s, count: %u, spread: %f}\n"
             "      - {tags: [tree], count: %u, spread: %f, state: {logs: 3}}\n",
             type, agents, radius_for(50), trees, radius_for(trees));
    return (Twin){{CLIFF_FILE("puzzle.yaml"), CLIFF_FILE("forest.yaml"), spawns},
                  "forest",
                  .ticks = 75,
                  until,
                  count,
                  6000};
}

static Result conclude_with_worst_ticks(Twins *twins) {
    return conclude(twins, ticks_of(&twins->hard, WARM_UP).worst,
                    ticks_of(&twins->easy, WARM_UP).worst);
}

static Twins gather_among(uint32_t trees, void (*play)(Twins *twins)) {
    Twins twins = {forest(50, "gatherer", GATHERERS, "succeeded gather", GATHERERS),
                   forest(trees, "gatherer", GATHERERS, "succeeded gather", GATHERERS)};
    play(&twins);
    check_finished(&twins, "succeeded gather", GATHERERS);
    return twins;
}

Result measure_cliff_trees_1000(void) {
    Twins twins = gather_among(1000, play_timed);
    return conclude_with_worst_ticks(&twins);
}

Result measure_cliff_trees_5000(void) {
    Twins twins = gather_among(5000, play_timed);
    return conclude_with_worst_ticks(&twins);
}

Result measure_cliff_trees_memory(void) {
    Twins twins = gather_among(5000, play_once);
    return conclude(&twins, (double)twins.hard.peak - (double)twins.easy.peak, 0);
}

Result measure_cliff_no_plan(void) {
    enum { FEW = 10, MANY = 500 };
    Twins twins = {forest(FEW, "feller", 1, "no_plan fell", FEW),
                   forest(MANY, "feller", 1, "no_plan fell", MANY)};
    play_timed(&twins);
    if (tally_of(&twins.easy, "no_plan fell") < FEW || tally_of(&twins.hard, "no_plan fell") < MANY)
        die("targets were left untried");
    return conclude_with_worst_ticks(&twins);
}

/* The world is saved after two seconds. */
static Twin puzzlers_who_begin(const char *when) {
    Text yaml = CLIFF_FILE("puzzle.yaml");
    text_replace(&yaml, "time() >= 0.6", when);
    return (Twin){{yaml}, "puzzlers", .until = "succeeded solve", PUZZLERS, 3000, .saved_in = 100};
}

static double longest_call_from_restore(const Twin *twin) {
    return fmax(twin->restore_seconds, ticks_of(twin, twin->saved_in).worst);
}

Result measure_cliff_restore(void) {
    Twins twins = {puzzlers_who_begin("time() >= 2.1"), puzzlers_who_begin("time() >= 1.2")};
    play_timed(&twins);
    if (twins.easy.stats_at_save.planning || !twins.hard.stats_at_save.planning)
        die("the searches were not under way at the save");
    check_finished(&twins, "succeeded solve", PUZZLERS);
    return conclude(&twins, longest_call_from_restore(&twins.hard),
                    longest_call_from_restore(&twins.easy));
}
