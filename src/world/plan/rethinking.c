/* An agent whose goal has no plan decides again in the same tick, and may do so for one target
 * after another. That is part of planning, and is counted against its budget. */
#include "state/domain.h"
#include "world/core/workers.h"
#include "world/plan/scheduler.h"

/* A decision that is worth less than the second is covered by the search before it. */
enum { CHOICES_OF_NODE = 2, LEAST_COUNTED = 64 };

/* Only domains that can be large are looked at, and those call none of the game's methods. */
static uint64_t count_values(Worker *worker, Slot agent, const Parameter *parameter) {
    const bool is_of_entities = parameter->domain == DOMAIN_ENTITIES && !parameter->is_dependent;
    if (parameter->nearest) return parameter->nearest;
    if (!is_of_entities && parameter->domain != DOMAIN_RANGE)
        return MAX(parameter->values.count, 1);
    Scope scope = {&worker->world->state.view, agent};
    arena_reset(&worker->scratch);
    return deem_domain_collect(&scope, parameter, NULL, &worker->scratch).count;
}

static uint64_t count_choices(Worker *worker, Slot agent) {
    const View *view = &worker->world->state.view;
    uint64_t choices = memory_of(view, agent)->cooldowns.count;
    EACH (const Ability, ability, type_of(view, agent)->abilities) {
        if (!ability->competes) continue;
        uint64_t combinations = 1;
        EACH (const Parameter, parameter, ability->option->parameters) {
            combinations *= count_values(worker, agent, parameter);
            combinations = MIN(combinations, MAX_COMBINATIONS);
        }
        choices += combinations;
    }
    return choices;
}

static void add_up_work(Worker *worker, void *context, uint32_t unused) {
    (void)unused;
    EACH (const Slot, agent, worker->world->rethinkers) {
        const uint64_t work = count_choices(worker, *agent) / CHOICES_OF_NODE;
        if (work >= LEAST_COUNTED) *(uint64_t *)context += work;
    }
}

uint64_t deem_work_of_rethinking(World *world) {
    uint64_t work = 0;
    if (world->rethinkers.count) deem_run_on_tick_thread(world, add_up_work, &work);
    return work;
}
