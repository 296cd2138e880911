/* What happens to a tick when there are very many agents. */
#include <string.h>

#include "bench/fixture.h"
#include "bench/rows.h"

/* The herd senses and thinks once in this many ticks. */
enum { HERD_PERIOD = 12 };

static double time_agent_tick(void *world) {
    return run_ticks(world, HERD_PERIOD) / HERD_PERIOD / stats_of(world).agents;
}

static deem_world *herd(const char *scenario) {
    deem_world *world = world_of(model_of_path(NULL, BENCH_FILE("herd.yaml")), scenario, 1);
    run_ticks(world, 2 * HERD_PERIOD);
    return world;
}

Result measure_scale(void) {
    deem_world *large = herd("large"), *small = herd("small");
    Result result = compare((Trial){time_agent_tick, large}, (Trial){time_agent_tick, small}, 7);
    deem_world_destroy(large);
    deem_world_destroy(small);
    return result;
}

enum { RUSH_TICKS = 60, RUSH_RUNS = 5, DEFAULT_PLANNING_BUDGET = 20000 };

static double planning_seconds(const deem_world *world) {
    for (uint32_t i = 0; i < deem_world_timing_count(world); i++) {
        deem_timing timing = {.size = sizeof timing};
        MUST(deem_world_get_timing(world, i, &timing));
        if (timing.kind == DEEM_TIMING_PHASE && !strcmp(timing.name, "plan")) return timing.seconds;
    }
    die("planning was not timed");
}

/* The budget's time is what its nodes cost, on average, in the planning phase of these ticks. Runs
 * do the same work, so each tick's median over them leaves out the machine's hiccups. */
Result measure_rush(void) {
    double ticks[RUSH_TICKS][RUSH_RUNS], budgets[RUSH_RUNS];
    for (int run = 0; run < RUSH_RUNS; run++) {
        deem_world *world = world_of(model_of_path(NULL, VILLAGE), NULL, 1);
        spawn_villagers(world);
        MUST(deem_world_set_timing(world, 1));
        for (int tick = 0; tick < RUSH_TICKS; tick++) ticks[tick][run] = run_ticks(world, 1);
        uint64_t nodes = stats_of(world).nodes;
        if (nodes < DEFAULT_PLANNING_BUDGET) die("the villagers do not use up the budget");
        budgets[run] = planning_seconds(world) / (double)nodes * DEFAULT_PLANNING_BUDGET;
        deem_world_destroy(world);
    }
    Result result = {.reference = median(budgets, RUSH_RUNS)};
    for (int tick = 0; tick < RUSH_TICKS; tick++) {
        double seconds = median(ticks[tick], RUSH_RUNS);
        result.ours = MAX(result.ours, seconds);
    }
    return result;
}
