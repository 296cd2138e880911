/* Sharing out the work of a phase among threads. */
#ifndef DEEM_WORLD_CORE_WORKERS_H
#define DEEM_WORLD_CORE_WORKERS_H

#include "world/core/world.h"

typedef void WorkerFn(Worker *worker, void *context, uint32_t index);

/* Runs `task` for each index, on all threads if `may_share`. If memory runs out in a task, the
 * failure is noted and that task is left unfinished. */
void deem_parallel_for(World *world, WorkerFn *task, void *context, uint32_t count, bool may_share);

/* Runs `work` on the ticking thread, where the first worker's arenas may jump. */
bool deem_run_on_tick_thread(World *world, WorkerFn *work, void *context);

void deem_forget_results(World *world);
bool deem_workers_create(World *world, uint32_t count);
void deem_workers_destroy(World *world);

/* Sizes the workers' tables for a model. False, with nothing changed, if there is no memory. */
bool deem_workers_fit(World *world, const Model *model);

/* What it scores lasts until the worker's next task. */
static inline Scorer scorer_of(Worker *worker, Slot agent) {
    return (Scorer){&worker->world->state.view,
                    meters_of(worker),
                    &worker->decider.faults,
                    &worker->scratch,
                    agent,
                    .sweeper = &worker->decider.sweeper};
}

#endif
