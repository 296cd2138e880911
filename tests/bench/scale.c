/* What happens to a tick when there are very many agents. */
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

enum { RUSH_TICKS = 300, VILLAGERS = 10000 };

/* It lasts until all have had their search, so that putting work off cannot hide it. */
static void play_rush(double *seconds) {
    deem_world *world = world_of(model_of_path(NULL, VILLAGE), NULL, 1);
    spawn_villagers(world);
    bool has_served_all = false;
    for (int tick = 0; tick < RUSH_TICKS; tick++) {
        seconds[tick] = run_ticks(world, 1);
        deem_stats stats = stats_of(world);
        has_served_all |= !stats.planning && stats.searches >= VILLAGERS;
    }
    if (!has_served_all) die("villagers still wait for their plans");
    deem_world_destroy(world);
}

Result measure_rush(void) {
    double seconds[RUSH_TICKS];
    time_each_tick(play_rush, seconds, RUSH_TICKS);
    return worst_tick_of(seconds, RUSH_TICKS);
}
