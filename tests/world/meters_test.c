/* Where memory is, what the timings count, and a profiler's zones. */
#include <stdatomic.h>

#include "support/ledger.h"
#include "world/stage.h"

static const char meadow[] =
    "variables:\n"
    "  hunger: {type: float, min: 0, max: 100, rate: 'has_tag(self, cow) * 20'}\n"
    "  milk: int\n"
    "  unused: vec3\n"
    "  fondness: {type: float, per: entity}\n"
    "sensors: {sight: {tags: [grass], radius: 8, max: 4, every: 0.2}}\n"
    "maps: {herd: {size: [64, 64], sources: {tag: cow, radius: 4}}}\n"
    "actions:\n"
    "  graze:\n"
    "    target: {sensor: sight}\n"
    "    considerations: [{input: hunger, bookends: [0, 50]}]\n"
    "    do: [{move_to: target}, {set: [hunger = 0, 'fondness(target) += 1']}]\n"
    "  chew: {effects: [milk += 1], do: {wait: 0.2}}\n"
    "goals: {give: {priority: 0.3, conditions: [milk >= start(milk) + 2]}}\n"
    "agents:\n"
    "  cow: {tags: [cow], speed: 20, sensors: [sight], actions: [graze, chew], goals: [give]}\n"
    "scenarios:\n"
    "  main:\n"
    "    spawn:\n"
    "      - {agent: cow, count: 2000, spread: 100}\n"
    "      - {tags: [grass], count: 10000, spread: 100}\n";

typedef struct Uses {
    deem_memory_use items[64];
    uint32_t count;
} Uses;

static void keep_use(void *user, const deem_memory_use *use) {
    Uses *uses = user;
    ck_assert_uint_eq(use->size, sizeof *use);
    ck_assert_uint_lt(uses->count, COUNT_OF(uses->items));
    uses->items[uses->count++] = *use;
}

/* Of all of that kind, if `name` is null. */
static uint64_t bytes_of(const deem_world *world, deem_memory_kind kind, const char *name) {
    Uses uses = {0};
    ASSERT_OK(deem_world_measure_memory(world, keep_use, &uses));
    uint64_t bytes = 0;
    EACH (const deem_memory_use, use, uses) {
        if (use->kind == kind && (!name || !strcmp(use->name, name))) bytes += use->bytes;
    }
    return bytes;
}

static void assert_parts_add_up(const deem_world *world, size_t held) {
    const double told = (double)bytes_of(world, DEEM_MEMORY_PART, NULL);
    ck_assert_double_eq_tol(told / (double)held, 1, 0.01);
}

TEST(the_parts_of_memory_add_up_to_what_the_allocator_gave) {
    Ledger ledger = {0};
    deem_registry *registry;
    ASSERT_OK(deem_registry_create(
        SIZED(deem_registry_desc, .allocate = ledger_allocate, .allocate_user = &ledger),
        &registry));
    const deem_source source = {"meadow.yaml", meadow, strlen(meadow)};
    deem_model *model;
    ASSERT_OK(deem_model_load(
        registry, SIZED(deem_load_desc, .sources = &source, .source_count = 1), &model, NULL));
    const size_t before = ledger.bytes;
    deem_world *world = world_from(model, NULL);
    assert_parts_add_up(world, ledger.bytes - before);
    run_ticks(world, 30, 0.1);
    assert_parts_add_up(world, ledger.bytes - before);

    static deem_entity cows[1500];
    deem_world_list(world, NAME("cow"), cows, COUNT_OF(cows));
    for (size_t i = 0; i < COUNT_OF(cows); i++) ASSERT_OK(deem_world_despawn(world, cows[i]));
    assert_parts_add_up(world, ledger.bytes - before);
    run_ticks(world, 2, 0.1);
    assert_parts_add_up(world, ledger.bytes - before);
    deem_world_destroy(world);
    deem_registry_destroy(registry);
}

TEST(types_and_definitions_have_shares_of_the_parts) {
    deem_world *world = world_of(meadow);
    run_ticks(world, 10, 0.1);
    const uint64_t cows = bytes_of(world, DEEM_MEMORY_AGENT, "cow");
    ck_assert_uint_le(cows, bytes_of(world, DEEM_MEMORY_PART, "agents"));
    ck_assert_uint_lt(bytes_of(world, DEEM_MEMORY_SENSOR, "sight"), cows);
    ck_assert_uint_gt(bytes_of(world, DEEM_MEMORY_SENSOR, "sight"), 2000 * 4);
    ck_assert_uint_ge(bytes_of(world, DEEM_MEMORY_VARIABLE, "milk"), 2000 * 4);
    ck_assert_uint_lt(bytes_of(world, DEEM_MEMORY_VARIABLE, "milk"), 12000 * 4);
    ck_assert_uint_eq(bytes_of(world, DEEM_MEMORY_VARIABLE, "unused"), 0);
    ck_assert_uint_eq(bytes_of(world, DEEM_MEMORY_MAP, "herd"), sizeof(float[64][64]));
    deem_world_destroy(world);
}

static deem_timing timing_of(const deem_world *world, deem_timing_kind kind, const char *name) {
    deem_timing timing = {.size = sizeof timing};
    uint32_t index = 0;
    do {
        ASSERT_OK(deem_world_get_timing(world, index++, &timing));
    } while (timing.kind != kind || strcmp(timing.name, name) != 0);
    return timing;
}

TEST(timings_reach_each_definition_and_keep_the_worst_tick) {
    deem_world *world = world_of(meadow);
    ASSERT_OK(deem_world_set_timing(world, 1));
    run_ticks(world, 10, 0.1);
    const deem_timing act = timing_of(world, DEEM_TIMING_PHASE, "act");
    ck_assert(act.worst >= act.seconds / 10 && act.worst <= act.seconds);
    ck_assert_uint_eq(timing_of(world, DEEM_TIMING_SENSOR, "sight").count, stats_of(world).looks);
    ck_assert_uint_eq(timing_of(world, DEEM_TIMING_RATE, "hunger").count, 10);
    ck_assert_uint_eq(timing_of(world, DEEM_TIMING_RATE, "milk").count, 0);
    ck_assert_uint_gt(timing_of(world, DEEM_TIMING_ACT, "cow").count, 0);
    ck_assert_uint_gt(timing_of(world, DEEM_TIMING_SCORE, "graze").count, 0);
    ck_assert_uint_gt(timing_of(world, DEEM_TIMING_RUN, "chew").count, 0);
    ck_assert_uint_gt(timing_of(world, DEEM_TIMING_MAP, "herd").count, 0);
    ck_assert_uint_gt(timing_of(world, DEEM_TIMING_SEARCH, "give").count, 0);

    reload(world, load_text(meadow));
    ck_assert_double_eq(timing_of(world, DEEM_TIMING_PHASE, "act").worst, 0);
    ck_assert_uint_eq(timing_of(world, DEEM_TIMING_SENSOR, "sight").count, 0);
    deem_world_destroy(world);
}

/* Check's assertions are for one thread, so faults are counted. */
typedef struct Zones {
    atomic_int open, faults, ticks, of_cows, of_rates;
} Zones;

static _Thread_local const char *open_zones[8];
static _Thread_local size_t depth;

static void *begin_zone(void *user, const char *name, const char *detail) {
    Zones *zones = user;
    const bool is_tick = !strcmp(name, "tick");
    zones->faults += is_tick != !zones->open++ || depth + 1 == COUNT_OF(open_zones);
    zones->ticks += is_tick;
    zones->of_cows += !strcmp(detail, "cow");
    zones->of_rates += !strcmp(name, "rates");
    open_zones[depth] = name;
    return (void *)&open_zones[depth++];
}

static void end_zone(void *user, void *token) {
    Zones *zones = user;
    zones->faults += !depth || token != (void *)&open_zones[--depth];
    zones->open--;
}

TEST_LOOP(zones_nest_and_balance_on_each_thread_and_change_nothing, 3) {
    deem_world *world = world_from(load_text(meadow), SIZED(deem_world_desc, .threads = 1 + _i));
    deem_world *plain = world_of(meadow);
    Zones zones = {0};
    ASSERT_OK(deem_world_set_profiler(world, SIZED(deem_profiler, begin_zone, end_zone, &zones)));
    for (int tick = 0; tick < 10; tick++) {
        run_ticks(world, 1, 0.1);
        ck_assert_int_eq(zones.open, 0);
    }
    ASSERT_OK(deem_world_set_profiler(world, NULL));
    run_ticks(world, 1, 0.1);
    ck_assert_int_eq(zones.faults, 0);
    ck_assert_int_eq(zones.ticks, 10);
    ck_assert_int_gt(zones.of_cows, 0);
    ck_assert_int_gt(zones.of_rates, 0);
    run_ticks(plain, 11, 0.1);
    ck_assert_uint_eq(deem_world_hash(world), deem_world_hash(plain));
    deem_world_destroy(world);
    deem_world_destroy(plain);
}

TEST(bad_meters_are_refused_and_leave_the_profiler_in_place) {
    deem_world *world = world_of("agents: {a: {}}");
    Uses uses = {0};
    ck_assert_int_eq(deem_world_measure_memory(NULL, keep_use, &uses), DEEM_ERROR_ARGUMENT);
    ck_assert_int_eq(deem_world_measure_memory(world, NULL, &uses), DEEM_ERROR_ARGUMENT);
    ck_assert_uint_eq(uses.count, 0);
    ck_assert_uint_gt(bytes_of(world, DEEM_MEMORY_PART, NULL), 0);

    Zones zones = {0};
    const deem_profiler good = {sizeof good, begin_zone, end_zone, &zones};
    const deem_profiler bad[] = {
        {0, begin_zone, end_zone}, {sizeof good, NULL, end_zone}, {sizeof good, begin_zone}};
    ck_assert_int_eq(deem_world_set_profiler(NULL, &good), DEEM_ERROR_ARGUMENT);
    ASSERT_OK(deem_world_set_profiler(world, &good));
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        ck_assert_int_eq(deem_world_set_profiler(world, &bad[i]), DEEM_ERROR_ARGUMENT);
    run_ticks(world, 1, 0.1);
    ck_assert_int_eq(zones.ticks, 1);
    deem_world_destroy(world);
}
