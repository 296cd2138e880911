/* Shares a phase's work out among threads. No result may depend on which of them did what. */
#include "world/core/workers.h"
#include "world/core/api.h"
#include "world/core/events.h"
#include "world/core/meters.h"

typedef struct SharedJob {
    WorkerFn *task;
    void *context;
    uint32_t count;
    Atomic next;
} SharedJob;

static bool attempt(Worker *worker, WorkerFn *task, void *context, uint32_t index) {
    if (ARENA_FAILED(worker->escape)) return false;
    arena_reset(&worker->scratch);
    worker->decider.machine.meters = meters_of(worker);
    task(worker, context, index);
    return true;
}

static void run_job(void *job) {
    Worker *worker = job;
    SharedJob *shared_job = worker->world->shared_job;
    FloatMode thread_mode = deem_float_mode_enter();
    for (uint32_t index;
         (index = (uint32_t)atomic_add(&shared_job->next, 1)) < shared_job->count;) {
        if (!attempt(worker, shared_job->task, shared_job->context, index))
            worker->has_failed = true;
    }
    deem_float_mode_leave(thread_mode);
}

static void run_as_member(void *context, uint32_t member) {
    run_job(&((World *)context)->workers[member]);
}

static void run_as_jobs(World *world, uint32_t helpers) {
    const deem_jobs *jobs = &world->jobs;
    for (uint32_t i = 1; i <= helpers; i++) {
        world->workers[i].job_token = jobs->enqueue(jobs->user, run_job, &world->workers[i]);
    }
    run_job(world->workers);
    for (uint32_t i = 1; i <= helpers; i++) {
        if (world->workers[i].job_token) jobs->finish(jobs->user, world->workers[i].job_token);
    }
}

void deem_parallel_for(World *world, WorkerFn *task, void *context, uint32_t count,
                       bool may_share) {
    if (!count) return;
    SharedJob shared_job = {task, context, count};
    world->shared_job = &shared_job;
    const deem_navigation *game = &world->space.game;
    may_share &= !(game->visible || game->path_length || game->can_stand) ||
                 (game->flags & DEEM_NAVIGATION_THREAD_SAFE);
    uint32_t helpers = may_share ? MIN(count, world->worker_count) - 1 : 0;
    if (helpers && world->team) {
        deem_team_run(world->team, run_as_member, world);
    } else {
        run_as_jobs(world, helpers);
    }
    world->shared_job = NULL;
    for (uint32_t i = 0; i < world->worker_count; i++) {
        deem_check_memory(world, !world->workers[i].has_failed);
        world->workers[i].has_failed = false;
    }
}

bool deem_run_on_tick_thread(World *world, WorkerFn *work, void *context) {
    return deem_check_memory(world, attempt(world->workers, work, context, 0));
}

void deem_forget_results(World *world) {
    for (uint32_t i = 0; i < world->worker_count; i++) arena_reset(&world->workers[i].results);
}

bool deem_workers_create(World *world, uint32_t count) {
    world->workers = deem_allocate(&world->allocator, count * sizeof(Worker));
    if (!world->workers) return false;
    world->worker_count = count;
    for (Worker *worker = world->workers; worker < world->workers + count; worker++) {
        LaneMachine *machine = &worker->decider.machine;
        worker->world = world;
        worker->results = worker->scratch = machine->batch_arena = machine->argument_arena =
            (Arena){world->allocator, &worker->escape};
        worker->meters.clock = deem_clock;
        machine->view = &world->state.view;
        machine->kernels = world->kernels;
        worker->decider.sweeper.machine = *machine;
        worker->events.arena.allocator = world->allocator;
    }
    if (count == 1 || world->jobs.enqueue) return true;
    world->team = deem_team_create(&world->allocator, count - 1);
    return world->team != NULL;
}

static void *carve(char **next, size_t count, size_t item_size) {
    void *block = *next;
    *next += (count * item_size + 63) / 64 * 64;
    return block;
}

/* Lays a worker's tables out from `block` on, and returns their end. */
static char *lay_out(Worker *worker, const Model *model, char *block) {
    Decider *decider = &worker->decider;
    decider->machine.memos = carve(&block, model->nodes.count, sizeof(Memo));
    decider->sweeper.machine.memos = carve(&block, model->nodes.count, sizeof(Memo));
    decider->responses = carve(&block, model->considerations.count, sizeof(Response));
    decider->faults.nan_inputs = carve(&block, model->considerations.count, sizeof(Slot));
    decider->faults.too_many = carve(&block, model->options.count, sizeof(Slot));
    worker->meters.methods = carve(&block, meter_index(model, METER_END, 0), sizeof(Meter));
    decider->option_meters = worker->meters.methods + meter_index(model, METER_SCORE, 0);
    return block;
}

static size_t tables_size(const Model *model) {
    return 2 * sizeof(Memo) * model->nodes.count +
           model->considerations.count * (sizeof(Response) + sizeof(Slot)) +
           model->options.count * sizeof(Slot) + meter_index(model, METER_END, 0) * sizeof(Meter) +
           (size_t)6 * 64;
}

bool deem_workers_fit(World *world, const Model *model) {
    size_t size = tables_size(model) * world->worker_count;
    char *block = deem_allocate(&world->allocator, size);
    if (!block) return false;
    deem_free(&world->allocator, world->worker_tables, world->worker_tables_size);
    world->worker_tables = block;
    world->worker_tables_size = size;
    for (uint32_t i = 0; i < world->worker_count; i++)
        block = lay_out(&world->workers[i], model, block);
    return true;
}

void deem_workers_destroy(World *world) {
    deem_team_destroy(world->team);
    for (uint32_t i = 0; i < world->worker_count; i++) {
        Worker *worker = &world->workers[i];
        deem_arena_free(&worker->results);
        deem_arena_free(&worker->scratch);
        deem_arena_free(&worker->decider.machine.batch_arena);
        deem_arena_free(&worker->decider.machine.argument_arena);
        deem_arena_free(&worker->decider.sweeper.machine.batch_arena);
        deem_arena_free(&worker->decider.sweeper.machine.argument_arena);
        deem_free_event_log(world, &worker->events);
        worker->draft.allocator = &world->allocator;
        deem_draft_free(&worker->draft);
    }
    deem_free(&world->allocator, world->workers, world->worker_count * sizeof(Worker));
    deem_free(&world->allocator, world->worker_tables, world->worker_tables_size);
}
