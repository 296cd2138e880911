/* Loads and lints a project, and runs its scenarios and tests for a few ticks. If a second project
 * follows a VERSION_BREAK, each world is also reloaded with that one. */
#include "fuzz/living.h"
#include "fuzz/loading.h"
#include "fuzz/seeds.h"
#include "fuzz/words.h"
#include "support/ledger.h"
#include "world/tools.h"

#define VERSION_BREAK '\v'

enum { MOST_SET_UPS = 2, LONGEST_DOUBLED = 1000 };

/* Spawns can be refused for what the definitions say, and the world must go on all the same. */
static void live(Arena *arena, deem_world *world, Model *model, Model *edited) {
    if (!play(world, 4)) return;
    check_copy(world, model);
    if (edited && deem_world_reload(world, edited) == DEEM_OK) {
        if (!play(world, 2)) return;
        check_copy(world, edited);
    }
    if (!play(world, 0)) return;
    question_agents(arena, world);
    play(world, 2);
}

/* Without a scenario or a test, each type gets one agent. */
static void set_up(deem_world *world, const Model *model, uint32_t index) {
    if (index < model->scenarios.count) {
        deem_world_start_scenario(world, model->scenarios.items[index].label.name);
    } else if (index - model->scenarios.count < model->tests.count) {
        deem_entity agent;
        deem_world_start_test(world, &model->tests.items[index - model->scenarios.count], &agent);
    } else {
        EACH (const AgentType, type, model->agents) {
            deem_world_spawn(world, SIZED(deem_spawn_desc, .agent = type->label.text), NULL);
        }
    }
}

static void run(Arena *arena, FileBytes input) {
    Ledger ledger = {0};
    deem_registry *registry;
    REQUIRE_OK(deem_registry_create(
        SIZED(deem_registry_desc, .allocate = ledger_allocate, .allocate_user = &ledger),
        &registry));
    size_t length = input.length;
    Model *model = load_and_lint(arena, registry, take_piece(&input, VERSION_BREAK));
    Model *edited = model && input.data ? load_and_lint(arena, registry, input) : NULL;
    ledger.most_bytes = ledger.bytes + BYTES_AFFORDED;
    uint32_t count = model ? model->scenarios.count + model->tests.count + 1 : 0;
    for (uint32_t i = 0; i < MIN(count, MOST_SET_UPS); i++) {
        deem_world *world = frugal_world(model);
        if (!world) break;
        set_up(world, model, i ? 1 + (uint32_t)(length % (count - 1)) : 0);
        live(arena, world, model, edited);
        deem_world_destroy(world);
    }
    deem_model_release(model);
    deem_model_release(edited);
    deem_registry_destroy(registry);
    REQUIRE(ledger.bytes == 0);
}

static void gather_seeds(Seeds *seeds) {
    gather_projects(seeds);
    for (uint32_t i = seeds->inputs.count; i--;) {
        FileBytes seed = seeds->inputs.items[i];
        if (seed.length > LONGEST_DOUBLED) continue;
        add_text(seeds,
                 deem_arena_format(seeds->arena, "%s%c%s", seed.data, VERSION_BREAK, seed.data));
    }
}

const FuzzTarget project_target = {"project", run, gather_seeds, mutate_text};
