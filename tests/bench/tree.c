/* A crowd that runs a reactive behaviour tree in every tick. */
#include "bench/fixture.h"
#include "bench/rows.h"

enum { WARMING_TICKS = 120, PERIOD = 10 };

static double time_guard(void *world) {
    return run_ticks(world, PERIOD) / PERIOD / stats_of(world).agents;
}

static deem_world *camp_of(deem_model *model) {
    deem_world *world = world_of(model, "camp", 1);
    run_ticks(world, WARMING_TICKS);
    const deem_stats stats = stats_of(world);
    if (stats.actions <= stats.agents) die("the guards do too little");
    return world;
}

Result measure_tree(void) {
    deem_world *world = camp_of(model_of_path(NULL, BENCH_FILE("tree.yaml")));
    Result result = compare((Trial){time_guard, world}, (Trial){0}, 21);
    deem_world_destroy(world);
    return result;
}

Result measure_tree_memory(void) {
    Ledger ledger = {0};
    deem_registry *registry = counting_registry(&ledger);
    deem_model *model = model_of_path(registry, BENCH_FILE("tree.yaml"));
    const size_t before = ledger.bytes;
    deem_world *world = camp_of(model);
    Result result = {(double)(ledger.bytes - before) / stats_of(world).agents};
    deem_world_destroy(world);
    deem_registry_destroy(registry);
    return result;
}
