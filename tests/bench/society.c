/* What agents that live together cost. */
#include <math.h>
#include <stdlib.h>

#include "base/random.h"
#include "bench/baseline_map.h"
#include "bench/fixture.h"
#include "bench/rows.h"

enum { SOURCES = 1000 };

typedef struct HandMap {
    Stamp stamps[SOURCES];
    float cells[MAP_SIDE * MAP_SIDE];
} HandMap;

static double time_hand_map(void *user) {
    HandMap *map = user;
    double began = now();
    stamp_by_hand(map->cells, map->stamps, SOURCES);
    return now() - began;
}

static double time_tick(void *world) {
    return run_ticks(world, 1);
}

static void check_maps_agree(const deem_world *world, const HandMap *map) {
    for (int z = 0; z < MAP_SIDE; z++) {
        for (int x = 0; x < MAP_SIDE; x++) {
            float ours;
            const float middle[] = {(float)x + 0.5f, 0, (float)z + 0.5f};
            MUST(deem_world_sample_map(world, deem_name_of("threat"), middle, &ours));
            if (!(fabsf(ours - map->cells[z * MAP_SIDE + x]) < 1e-3f))
                die("the maps differ at %d, %d", x, z);
        }
    }
}

static Result measure_map_of(int radius) {
    Text yaml = {0};
    text_add(&yaml,
             "variables: {power: float}\n"
             "maps: {threat: {size: [256, 256], center: [128, 0, 128], every: 0, sources: {radius: "
             "%d, strength: power}}}\n",
             radius);
    deem_world *world = world_of(model_of_text(NULL, &yaml), NULL, 1);
    free(yaml.bytes);
    HandMap *map = resize(NULL, sizeof *map);
    Random random = random_stream(1, 0);
    for (Stamp *stamp = map->stamps; stamp < map->stamps + SOURCES; stamp++) {
        stamp->x = MAP_SIDE * random_unit(&random);
        stamp->z = MAP_SIDE * random_unit(&random);
        stamp->radius = (float)radius;
        stamp->strength = 0.5f + random_unit(&random);
        MUST(deem_world_set(world, spawn_agent(world, NULL, stamp->x, stamp->z),
                            deem_name_of("power"),
                            &(deem_value){DEEM_FLOAT, .number = stamp->strength}));
    }
    Result result = compare((Trial){time_tick, world}, (Trial){time_hand_map, map}, 31);
    check_maps_agree(world, map);
    free(map);
    deem_world_destroy(world);
    return result;
}

Result measure_map(void) {
    Means means = {0};
    for (int radius = 2; radius <= 32; radius *= 2)
        means_add(&means, measure_map_of(radius), "radius %d", radius);
    return means_result(&means);
}

/* Ticks of a sixtieth of a second: enough to get under way, and for everyone to sense and think. */
enum { COLONY_WARM_UP = 3600, COLONY_PERIOD = 60 };

static double time_colonist(void *world) {
    return run_ticks(world, COLONY_PERIOD) / COLONY_PERIOD / stats_of(world).agents;
}

/* The planning budget grows with the colony, or the large one would save time by waiting. */
static deem_world *colony(const char *scenario, uint32_t colonists) {
    deem_model *model = model_of_path(NULL, SOURCE_ROOT "/defs/colony");
    deem_world *world;
    MUST(deem_world_create(
        model, &(deem_world_desc){sizeof(deem_world_desc), .planning_budget = 20 * colonists},
        &world));
    deem_model_release(model);
    MUST(deem_world_start_scenario(world, deem_name_of(scenario)));
    if (stats_of(world).agents < colonists) die("`%s` has too few colonists", scenario);
    run_ticks(world, COLONY_WARM_UP);
    return world;
}

Result measure_colony(void) {
    deem_world *city = colony("city", 10000), *town = colony("town", 1000);
    Result result = compare((Trial){time_colonist, city}, (Trial){time_colonist, town}, 9);
    deem_world_destroy(city);
    deem_world_destroy(town);
    return result;
}
