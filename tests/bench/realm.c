/* A world with something of everything: many types, scenery, planners, squads, births and deaths.
 */
#include <string.h>

#include "base/random.h"
#include "bench/fixture.h"
#include "bench/rows.h"

/* In the opening, every agent begins at once and asks for its first plan. */
enum { OPENING = 300, TICKS = 900, TURN = 60 };

/* The game drops loot in each tick, and takes it away a second later. */
enum { DROPS_A_TICK = 4, DROPS = 60 * DROPS_A_TICK };

typedef struct Realm {
    deem_world *world;
    Random random;
    deem_entity drops[DROPS];
    uint64_t despawns, requests, plans;
} Realm;

static Realm realm_on(uint32_t threads) {
    deem_model *model = model_of_path(NULL, BENCH_FILE("realm.yaml"));
    return (Realm){world_of(model, "realm", threads), random_stream(1, 0)};
}

static void replace_drop(Realm *realm, deem_entity *drop) {
    const char *tag = "loot";
    deem_spawn_desc desc = {.size = sizeof desc, .tags = &tag, .tag_count = 1};
    desc.position[0] = 700 * random_unit(&realm->random) - 350;
    desc.position[2] = 700 * random_unit(&realm->random) - 350;
    if (deem_world_has(realm->world, *drop)) MUST(deem_world_despawn(realm->world, *drop));
    MUST(deem_world_spawn(realm->world, &desc, drop));
}

static void count_events(Realm *realm) {
    deem_event event = {.size = sizeof event};
    for (uint32_t i = 0; i < deem_world_event_count(realm->world); i++) {
        MUST(deem_world_get_event(realm->world, i, &event));
        realm->despawns += event.kind == DEEM_EVENT_DESPAWN;
        realm->requests += event.kind == DEEM_EVENT_ASK;
        realm->plans += event.kind == DEEM_EVENT_PLAN;
    }
}

static void play_turn(Realm *realm, int first, double *seconds) {
    for (int tick = first; tick < first + TURN; tick++) {
        double begun = now();
        for (int i = 0; i < DROPS_A_TICK; i++)
            replace_drop(realm, &realm->drops[(tick * DROPS_A_TICK + i) % DROPS]);
        MUST(deem_world_tick(realm->world, FRAME));
        seconds[tick] = now() - begun;
        count_events(realm);
    }
}

static void check_life(const Realm *realm) {
    const deem_stats stats = stats_of(realm->world);
    if (settings.is_verbose)
        printf("  %u agents among %u entities: %llu plans, %llu orders, %llu despawns\n",
               stats.agents, stats.entities, (unsigned long long)realm->plans,
               (unsigned long long)realm->requests, (unsigned long long)realm->despawns);
    if (stats.agents != 10000 || stats.entities < 60000) die("the realm has not kept its size");
    if (realm->plans < 3000 || realm->requests < 1000 || realm->despawns < 5 * TICKS)
        die("too little happens in the realm");
}

/* The two worlds take turns of a second. */
static void play(double *seconds) {
    Realm one = realm_on(1), two = realm_on(2);
    for (int first = 0; first < TICKS; first += TURN) {
        play_turn(&one, first, seconds);
        play_turn(&two, first, seconds + TICKS);
    }
    check_life(&one);
    if (deem_world_hash(two.world) != deem_world_hash(one.world)) die("threads changed the world");
    deem_world_destroy(one.world);
    deem_world_destroy(two.world);
}

/* From the start of the game. The rows share one measurement. */
static const double *seconds_on(uint32_t threads) {
    static double seconds[2 * TICKS];
    if (!seconds[0]) time_each_tick(play, seconds, 2 * TICKS);
    return seconds + (size_t)(threads - 1) * TICKS;
}

static TickTimes ticks_on(uint32_t threads) {
    return tick_times_of(seconds_on(threads) + OPENING, TICKS - OPENING);
}

Result measure_realm(void) {
    return (Result){mean_tick(ticks_on(1)), 0, ticks_on(1)};
}

Result measure_realm_worst(void) {
    double sorted[TICKS - OPENING];
    memcpy(sorted, seconds_on(1) + OPENING, sizeof sorted);
    return (Result){ticks_on(1).worst, median(sorted, COUNT_OF(sorted)), ticks_on(1)};
}

Result measure_realm_opening(void) {
    return worst_tick_of(seconds_on(1), OPENING);
}

Result measure_realm_threads(void) {
    return (Result){mean_tick(ticks_on(2)), mean_tick(ticks_on(1)), ticks_on(2)};
}
