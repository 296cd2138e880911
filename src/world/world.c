/* Making and ending a world. */
#include "world/act/act.h"
#include "world/core/api.h"
#include "world/core/events.h"
#include "world/core/workers.h"
#include "world/entity/entities.h"
#include "world/plan/plan.h"

enum { DEFAULT_PLANNING_BUDGET = 20000, MAX_THREADS = 256 };

static deem_status read_desc(World *world, const deem_world_desc *given, deem_world_desc *desc) {
    if (!deem_sized_read(desc, sizeof *desc, given) ||
        !deem_sized_read(&world->jobs, sizeof world->jobs, desc->jobs) ||
        !deem_sized_read(&world->space.game, sizeof world->space.game, desc->navigation) ||
        (desc->jobs && (!world->jobs.enqueue || !world->jobs.finish)) ||
        desc->threads > MAX_THREADS || desc->capacity >= MAX_ENTITIES) {
        return DEEM_ERROR_ARGUMENT;
    }
    world->planning_budget =
        desc->planning_budget ? desc->planning_budget : DEFAULT_PLANNING_BUDGET;
    world->planner_memory = desc->planner_memory;
    world->decision_budget = desc->decision_budget;
    world->thinking_budget = (uint32_t)MIN(desc->thinking_budget, UINT32_MAX);
    world->capacity = desc->capacity + 1;
    return DEEM_OK;
}

static deem_status set_up(World *world, Model *model, const deem_world_desc *given) {
    deem_world_desc desc;
    deem_status status = read_desc(world, given, &desc);
    if (status != DEEM_OK) return status;
    world->kernels = deem_kernels_available(0);
    world->space.allocator = world->allocator;
    /* One more than threads, as a question may arise while another is open. */
    const uint32_t askers = MAX(desc.threads, 1) + 1;
    world->space.askers = deem_allocate(&world->allocator, askers * sizeof(Asker));
    if (!world->space.askers) return DEEM_ERROR_MEMORY;
    world->space.asker_count = askers;
    if (!deem_state_begin(&world->state, world, model, world->capacity) ||
        !deem_workers_create(world, MAX(desc.threads, 1)) || !deem_workers_fit(world, model)) {
        return DEEM_ERROR_MEMORY;
    }
    world->draft.allocator = &world->allocator;
    world->state.view.seed = desc.seed;
    world->state.random = random_stream(desc.seed, 0);
    status = deem_world_set_profile(world, DEEM_NONE, desc.profile);
    if (status != DEEM_OK) return status;
    ApiCall api_call;
    deem_enter(world, FROM_GAME_ONLY, &api_call);
    return deem_leave(world, &api_call, deem_spawn_all(world, &model->entities, 1, NULL));
}

deem_status deem_world_create(deem_model *model, const deem_world_desc *desc,
                              deem_world **created) {
    if (created) *created = NULL;
    if (!model || !created) return DEEM_ERROR_ARGUMENT;
    World *world = deem_allocate(&model->arena.allocator, sizeof *world);
    if (!world) return DEEM_ERROR_MEMORY;
    world->release = deem_version();
    world->allocator = model->arena.allocator;
    world->events.arena.allocator = world->next_events.arena.allocator = world->allocator;
    world->log = model->log;
    deem_status status = set_up(world, model, desc);
    if (!world->refusals) deem_plain_status(world, status);
    if (status == DEEM_OK) {
        *created = world;
    } else {
        if (world->log.write)
            world->log.write(world->log.user, DEEM_SEVERITY_ERROR, deem_world_error(world));
        deem_world_destroy(world);
    }
    return status;
}

void deem_world_destroy(deem_world *world) {
    ApiCall api_call;
    if (deem_enter(world, FROM_GAME_ONLY, &api_call) != DEEM_OK) return;
    deem_stop_all_steps(world, DEEM_REASON_DESPAWNED);
    NOTIFY_OBSERVERS(world, noticed, MILESTONE_END);
    deem_leave(world, &api_call, DEEM_OK);

    const Allocator allocator = world->allocator;
    deem_orphan_searches(world);
    deem_free_search_slots(world);
    deem_workers_destroy(world);
    deem_free_event_log(world, &world->events);
    deem_free_event_log(world, &world->next_events);
    for (uint32_t i = 0; i < world->retired.count; i++) deem_model_release(world->retired.items[i]);
    ARRAY_FREE(&allocator, world->retired);
    ARRAY_FREE(&allocator, world->rethinkers);
    ARRAY_FREE(&allocator, world->deferred_despawns);
    ARRAY_FREE(&allocator, world->signals);
    ARRAY_FREE(&allocator, world->results);
    deem_draft_free(&world->draft);
    deem_free_askers(&world->space);
    ARRAY_FREE(&allocator, world->clamps);
    ARRAY_FREE(&allocator, world->warned);
    deem_state_free(&world->state, &allocator);
    deem_free(&allocator, world, sizeof *world);
}

void deem_world_use_kernels(deem_world *world, const Kernels *kernels) {
    world->kernels = kernels;
    for (uint32_t i = 0; i < world->worker_count; i++) {
        Decider *decider = &world->workers[i].decider;
        decider->machine.kernels = decider->sweeper.machine.kernels = kernels;
    }
}

const View *deem_world_view(const deem_world *world) {
    return &world->state.view;
}
