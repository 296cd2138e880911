/* Runs a colony within budgets, at two levels of detail, and shows where its time and memory go. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <deem/deem.h>

static void check(deem_status status) {
    if (status == DEEM_OK) return;
    (void)fprintf(stderr, "%s\n", deem_status_text(status));
    exit(EXIT_FAILURE);
}

/* A game would open one of its profiler's zones here. With threads, this must be thread-safe. */
static void *begin_zone(void *user, const char *name, const char *detail) {
    (void)detail;
    *(int *)user += !strcmp(name, "tick");
    return NULL;
}

static void end_zone(void *user, void *token) {
    (void)user;
    (void)token;
}

/* The camera is at the origin. */
static void set_detail(deem_world *world, deem_entity agent) {
    deem_value place;
    check(deem_world_get(world, agent, deem_name_of("position"), &place));
    float x = place.vector[0], z = place.vector[2];
    check(deem_world_set_detail(world, agent, x * x + z * z < 50 * 50 ? 1 : 0.25f));
}

static void print_part(void *user, const deem_memory_use *use) {
    (void)user;
    if (use->kind == DEEM_MEMORY_PART)
        printf("%s: %llu bytes\n", use->name, (unsigned long long)use->bytes);
}

static void print_costs(const deem_world *world) {
    deem_timing timing = {.size = sizeof timing};
    for (uint32_t i = 0; i < deem_world_timing_count(world); i++) {
        check(deem_world_get_timing(world, i, &timing));
        if (timing.kind == DEEM_TIMING_PHASE)
            printf("%s: %.3f ms at worst\n", timing.name, timing.worst * 1000);
    }
    check(deem_world_measure_memory(world, print_part, NULL));
}

int main(void) {
    deem_load_desc project = {.size = sizeof project, .path = "defs/colony"};
    deem_model *model;
    check(deem_model_load(NULL, &project, &model, NULL));

    deem_world_desc desc = {.size = sizeof desc, .planning_budget = 5000, .thinking_budget = 2000};
    deem_world *world;
    check(deem_world_create(model, &desc, &world));
    deem_model_release(model);
    check(deem_world_start_scenario(world, deem_name_of("town")));

    static deem_entity colonists[2000];
    uint32_t count = deem_world_list(world, deem_name_of("colonist"), colonists, 2000);
    for (uint32_t i = 0; i < count && i < 2000; i++) set_detail(world, colonists[i]);

    int zones = 0;
    deem_profiler profiler = {sizeof profiler, begin_zone, end_zone, &zones};
    check(deem_world_set_profiler(world, &profiler));
    check(deem_world_set_timing(world, 1));
    for (int tick = 0; tick < 60; tick++) check(deem_world_tick(world, 1.0 / 60));

    printf("%u colonists, and %d ticks in the profiler\n", count, zones);
    print_costs(world);
    deem_world_destroy(world);
    return 0;
}
