/* deem inside a game that has its own entities and its own threads. Data crosses in bulk, once a
 * frame in each direction, and the only game code that deem calls is one batched method.
 *
 * usage: entity-system [DEFINITIONS [WORKERS]] */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include <deem/deem.h>

#include "components.h"
#include "jobs.h"

typedef struct Game {
    Components components;
    deem_entity minds[ENTITIES]; /* one more component: each entity's handle in the world */
    deem_world *world;
    Jobs jobs;
} Game;

static const char *const task_names[] = {[DRIVE] = "drive", [DRILL] = "drill", [CHARGE] = "charge"};

static void check(deem_status status) {
    if (status == DEEM_OK) return;
    (void)fprintf(stderr, "entity-system: %s\n", deem_status_text(status));
    exit(EXIT_FAILURE);
}

/* One call scores many drones. The ids are the game's own indexes, so nothing is looked up. */
static void ore_left(const deem_batch *batch, void *results) {
    const Components *components = batch->user;
    float *loads = results;
    for (uint32_t i = 0; i < batch->count; i++) {
        loads[i] = (float)components->stocks[batch->target_ids[i]].ore;
    }
}

static deem_model *load(Game *game, const char *path) {
    deem_registry *registry;
    check(deem_registry_create(NULL, &registry));
    deem_method_desc method = {.size = sizeof method,
                               .flags = DEEM_METHOD_THREAD_SAFE, /* it only reads */
                               .name = "ore_left",
                               .returns = DEEM_FLOAT,
                               .call_batch = ore_left,
                               .user = &game->components};
    check(deem_registry_add_method(registry, &method));
    for (Task task = DRIVE; task <= CHARGE; task++) {
        /* With no functions, a handler is polled: its calls arrive as events. */
        deem_handler_desc handler = {.size = sizeof handler, .name = task_names[task]};
        check(deem_registry_add_handler(registry, &handler));
    }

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

static void *enqueue(void *jobs, deem_job_fn *run, void *job) {
    return jobs_add(jobs, run, job);
}

static void finish(void *jobs, void *token) {
    jobs_wait(jobs, token);
}

static void create_world(Game *game, deem_model *model) {
    deem_jobs jobs = {sizeof jobs, enqueue, finish, &game->jobs};
    deem_world_desc desc = {.size = sizeof desc,
                            .capacity = ENTITIES,
                            .threads = 1 + game->jobs.worker_count,
                            .jobs = &jobs};
    check(deem_world_create(model, &desc, &game->world));
    for (uint32_t i = 0; i < ENTITIES; i++) {
        const char *tag = i < DOCKS ? "dock" : "deposit";
        deem_spawn_desc site = {.size = sizeof site, .id = i, .tags = &tag, .tag_count = 1};
        deem_spawn_desc drone = {.size = sizeof drone, .id = i, .agent = "drone"};
        check(deem_world_spawn(game->world, i < SITES ? &site : &drone, &game->minds[i]));
    }
}

/* Each column points into a component array, and its stride steps over the other fields. */
static void write_bodies(Game *game, const char *variable, deem_type type, void *first) {
    deem_column column = {.size = sizeof column,
                          .type = type,
                          .variable = deem_name_of(variable),
                          .entities = game->minds,
                          .count = ENTITIES,
                          .data = first,
                          .stride = sizeof(Body)};
    check(deem_world_write(game->world, &column));
}

static void read_drone_stocks(Game *game, const char *variable, void *first) {
    deem_column column = {.size = sizeof column,
                          .type = DEEM_INT,
                          .variable = deem_name_of(variable),
                          .entities = game->minds + SITES,
                          .count = DRONES,
                          .data = first,
                          .stride = sizeof(Stock)};
    check(deem_world_read(game->world, &column));
}

static void tell_minds(Game *game) {
    write_bodies(game, "position", DEEM_VEC3, game->components.bodies[0].position);
    write_bodies(game, "battery", DEEM_FLOAT, &game->components.bodies[0].battery);
    for (uint32_t i = SITES; i < ENTITIES; i++) {
        Order *order = &game->components.orders[i];
        if (!order->is_over) continue;
        deem_progress outcome = order->has_failed ? DEEM_FAILED : DEEM_SUCCEEDED;
        check(deem_world_complete(game->world, order->ticket, outcome));
        *order = (Order){IDLE};
    }
}

static Order order_of(const Game *game, const deem_event *request) {
    Order order = {.ticket = request->ticket};
    for (Task task = DRIVE; task <= CHARGE; task++) {
        if (request->name == deem_name_of(task_names[task])) order.task = task;
    }
    uint64_t site = 0;
    if (request->target) check(deem_world_get_id(game->world, request->target, &site));
    order.site = (uint32_t)site;
    return order;
}

static void hear_minds(Game *game) {
    read_drone_stocks(game, "cargo", &game->components.stocks[SITES].ore);
    read_drone_stocks(game, "delivered", &game->components.stocks[SITES].delivered);
    for (uint32_t i = 0; i < deem_world_event_count(game->world); i++) {
        deem_event event = {.size = sizeof event};
        check(deem_world_get_event(game->world, i, &event));
        Order *order = &game->components.orders[event.entity_id];
        if (event.kind == DEEM_EVENT_CALL) *order = order_of(game, &event);
        if (event.kind == DEEM_EVENT_CANCEL && event.ticket == order->ticket)
            *order = (Order){IDLE};
    }
}

static void report(const Game *game) {
    int buried = 0, aboard = 0, delivered = 0;
    for (uint32_t i = 0; i < ENTITIES; i++) {
        const Stock *stock = &game->components.stocks[i];
        *(i < SITES ? &buried : &aboard) += stock->ore;
        delivered += stock->delivered;
    }
    printf("%3.0f s: %5d buried, %5d aboard, %5d delivered\n", deem_world_time(game->world), buried,
           aboard, delivered);
}

int main(int argc, char **argv) {
    static Game game;
    components_populate(&game.components);
    deem_model *model = load(&game, argc > 1 ? argv[1] : "examples/entity_system/drones.yaml");
    if (!model) return EXIT_FAILURE;
    jobs_start(&game.jobs, argc > 2 ? (int)strtol(argv[2], NULL, 10) : 3);
    create_world(&game, model);
    deem_model_release(model);

    const float dt = 0.05f;
    for (int frame = 1; frame <= 1200; frame++) {
        components_work(&game.components, dt);
        tell_minds(&game);
        check(deem_world_tick(game.world, dt));
        hear_minds(&game);
        if (frame % 200 == 0) report(&game);
    }
    printf("hash %016" PRIx64 "\n", deem_world_hash(game.world));
    deem_world_destroy(game.world);
    jobs_stop(&game.jobs);
    return EXIT_SUCCESS;
}
