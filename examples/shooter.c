/* The smallest game: it gives defs/shooter one method and one handler, and runs five seconds. */
#include <stdio.h>
#include <stdlib.h>

#include <deem/deem.h>

static void check(deem_status status) {
    if (status == DEEM_OK) return;
    (void)fprintf(stderr, "shooter: %s\n", deem_status_text(status));
    exit(EXIT_FAILURE);
}

/* A method answers a question. This level has one wall, along z = 10. */
static void line_of_sight(const deem_call *call, deem_value *result) {
    deem_value from;
    deem_value to;
    if (deem_call_get(call, call->agent, deem_name_of("position"), &from) ||
        deem_call_get(call, call->target, deem_name_of("position"), &to)) {
        return;
    }
    result->integer = (from.vector[2] < 10) == (to.vector[2] < 10);
}

/* A handler does something over time. The world keeps its state, zeroed at the start. */
static deem_progress fire(const deem_call *call) {
    double *elapsed = call->state;
    *elapsed += call->dt;
    if (*elapsed < 0.25) return DEEM_RUNNING;
    char target[64];
    deem_world_label(call->world, call->target, target, sizeof target);
    printf("       bang! %s is hit\n", target);
    return DEEM_SUCCEEDED;
}

static deem_model *load(const char *path) {
    deem_method_desc method = {.size = sizeof method,
                               .name = "line_of_sight",
                               .returns = DEEM_BOOL,
                               .call = line_of_sight};
    deem_handler_desc handler = {
        .size = sizeof handler, .name = "fire", .state_size = sizeof(double), .update = fire};
    deem_registry *registry;
    check(deem_registry_create(NULL, &registry));
    check(deem_registry_add_method(registry, &method));
    check(deem_registry_add_handler(registry, &handler));

    deem_load_desc project = {.size = sizeof project, .path = path};
    deem_model *model;
    deem_diagnostics *diagnostics;
    deem_model_load(registry, &project, &model, &diagnostics);
    char findings[4096] = "";
    deem_diagnostics_format(diagnostics, findings, sizeof findings);
    (void)fputs(findings, stderr);
    deem_diagnostics_destroy(diagnostics);
    deem_registry_destroy(registry);
    return model;
}

static void spawn_enemy(deem_world *world, const char *name, float x, float z) {
    const char *tag = "enemy";
    deem_spawn_desc enemy = {
        .size = sizeof enemy, .name = name, .tags = &tag, .tag_count = 1, .position = {x, 0, z}};
    check(deem_world_spawn(world, &enemy, NULL));
}

int main(int argc, char **argv) {
    deem_model *model = load(argc > 1 ? argv[1] : "defs/shooter");
    if (!model) return EXIT_FAILURE;
    deem_world *world;
    check(deem_world_create(model, NULL, &world));
    deem_model_release(model);

    deem_spawn_desc shooter = {.size = sizeof shooter, .agent = "shooter"};
    check(deem_world_spawn(world, &shooter, NULL));
    spawn_enemy(world, "orc", 15, 0);
    spawn_enemy(world, "goblin", 0, 12); /* nearer, but behind the wall */

    for (int frame = 0; frame < 5 * 60; frame++) {
        check(deem_world_tick(world, 1.0 / 60));
        for (uint32_t i = 0; i < deem_world_event_count(world); i++) {
            deem_event event = {.size = sizeof event};
            check(deem_world_get_event(world, i, &event));
            if (event.kind == DEEM_EVENT_START) printf("%5.2f  %s\n", event.time, event.text);
        }
    }
    deem_world_destroy(world);
    return EXIT_SUCCESS;
}
