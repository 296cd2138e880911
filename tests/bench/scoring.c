/* Whole ticks of crowds that decide in every tick, as seconds a decision. */
#include <stdlib.h>

#include "base/random.h"
#include "bench/inputs.h"
#include "bench/rows.h"

enum { WARMING_TICKS = 30, ROUNDS = 41 };

/* A few ticks, as the first one after other work finds the caches cold. */
static double time_decision(void *world) {
    uint64_t before = stats_of(world).decisions;
    double seconds = run_ticks(world, 8);
    uint64_t decisions = stats_of(world).decisions - before;
    if (!decisions) die("the crowd makes no decisions");
    return seconds / (double)decisions;
}

static double time_baseline(void *user) {
    (void)user;
    double begun = now();
    long picks = baseline_score_all();
    double seconds = now() - begun;
    if (picks <= 0) die("the baseline picks nothing");
    return seconds / AGENTS;
}

/* The crowds spawn their agents last. */
static const deem_entity *entities_of(const deem_world *world, uint32_t *count) {
    static deem_entity entities[3 * AGENTS];
    *count = deem_world_list(world, 0, entities, COUNT_OF(entities));
    if (*count > COUNT_OF(entities)) die("the crowd is larger than expected");
    return entities;
}

/* How many considerations a traced decision goes through, on average. */
static double considerations_of(deem_world *world) {
    uint32_t count, agents = stats_of(world).agents, total = 0;
    const deem_entity *entities = entities_of(world, &count);
    for (uint32_t i = count - agents; i < count; i++) {
        deem_decision *decision;
        MUST(deem_world_decide(world, entities[i], &decision));
        for (uint32_t j = 0; j < deem_decision_option_count(decision); j++) {
            deem_option option = {.size = sizeof option};
            MUST(deem_decision_get_option(decision, j, &option));
            total += option.consideration_count;
        }
        deem_decision_destroy(decision);
    }
    return (double)total / agents;
}

/* Destroys the world. The baseline's time is scaled to as many considerations as ours. */
static Result compare_with_baseline(deem_world *world, bool is_same_work) {
    baseline_score_set_up();
    run_ticks(world, WARMING_TICKS);
    Result result = compare((Trial){time_decision, world}, (Trial){time_baseline}, ROUNDS);
    double share = considerations_of(world) / CONSIDERATIONS;
    if (is_same_work && share != 1) die("the crowd does %g of the baseline's work", share);
    result.reference *= share;
    deem_world_destroy(world);
    return result;
}

static deem_world *crowd_of_file(const char *path, uint32_t threads) {
    return world_of(model_of_path(NULL, path), "crowd", threads);
}

static deem_world *crowd_of_text(const deem_registry *registry, Text yaml) {
    deem_world *world = world_of(model_of_text(registry, &yaml), "crowd", 1);
    free(yaml.bytes);
    return world;
}

Result measure_crowd(void) {
    return compare_with_baseline(crowd_of_file(BENCH_FILE("crowd.yaml"), 1), true);
}

Result measure_skirmish(void) {
    return compare_with_baseline(crowd_of_file(BENCH_FILE("skirmish.yaml"), 1), false);
}

static Result measure_methods(bool in_batches) {
    Crowd crowd = baseline_score_set_up();
    Text yaml = text_of_file(BENCH_FILE("crowd.yaml"));
    deem_registry *registry;
    MUST(deem_registry_create(NULL, &registry));
    inputs_bind(&crowd, in_batches, registry, &yaml);
    deem_world *world = crowd_of_text(registry, yaml);
    deem_registry_destroy(registry);

    uint32_t count;
    const deem_entity *entities = entities_of(world, &count);
    for (uint32_t i = 0; i < count; i++) {
        MUST(deem_world_set_id(world, entities[i], i < TARGETS ? i : i - TARGETS));
    }
    return compare_with_baseline(world, true);
}

Result measure_crowd_methods(void) {
    return measure_methods(false);
}

Result measure_crowd_batches(void) {
    return measure_methods(true);
}

/* The game reports the targets once and they are never forgotten, so no tick senses. */
Result measure_crowd_sensed(void) {
    Text yaml = text_of_file(BENCH_FILE("crowd.yaml"));
    text_replace(&yaml, "{tag: mark}", "{sensor: sight}");
    text_replace(&yaml, "count: 8\n", "count: 4096\n");
    text_replace(&yaml, "think_every: 0\n", "think_every: 0\n    sensors: [sight]\n");
    text_add(&yaml, "sensors:\n  sight: {manual: true, remember: .inf}\n");
    deem_world *world = crowd_of_text(NULL, yaml);

    uint32_t count, share = AGENTS / TARGETS;
    const deem_entity *marks = entities_of(world, &count), *agents = marks + count - AGENTS;
    Random random = random_stream(0, 0);
    for (uint32_t i = 0; i < AGENTS; i++) {
        for (uint32_t j = 0; j < TARGETS; j++) {
            deem_entity mark = marks[j * share + random_below(&random, share)];
            MUST(deem_world_sense(world, agents[i], deem_name_of("sight"), mark));
        }
    }
    return compare_with_baseline(world, true);
}

static Result measure_threads(const char *path) {
    deem_world *two = crowd_of_file(path, 2), *one = crowd_of_file(path, 1);
    run_ticks(two, WARMING_TICKS);
    run_ticks(one, WARMING_TICKS);
    Result result = compare((Trial){time_decision, two}, (Trial){time_decision, one}, ROUNDS);
    if (deem_world_hash(two) != deem_world_hash(one)) die("threads changed the world");
    deem_world_destroy(two);
    deem_world_destroy(one);
    return result;
}

Result measure_crowd_threads(void) {
    return measure_threads(BENCH_FILE("crowd.yaml"));
}

Result measure_skirmish_threads(void) {
    return measure_threads(BENCH_FILE("skirmish.yaml"));
}

Result measure_crowd_memory(void) {
    Ledger ledger = {0};
    deem_registry *registry = counting_registry(&ledger);
    deem_model *model = model_of_path(registry, BENCH_FILE("crowd.yaml"));
    size_t before = ledger.bytes;
    deem_world *world = world_of(model, "crowd", 1);
    run_ticks(world, WARMING_TICKS);
    Result result = {(double)(ledger.bytes - before) / AGENTS};
    deem_world_destroy(world);
    deem_registry_destroy(registry);
    return result;
}
