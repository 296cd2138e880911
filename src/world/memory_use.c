/* Where a world's memory is. */
#include "world/core/api.h"
#include "world/entity/entities.h"
#include "world/plan/plan.h"

#define BYTES_OF(array) ((uint64_t)(array).room * ITEM_SIZE(array))

typedef struct Teller {
    const World *world;
    deem_memory_fn *tell;
    void *user;
    uint64_t recycled; /* what has been told of the small allocator's bytes */
} Teller;

static uint64_t tell_of(const Teller *teller, deem_memory_kind kind, const char *name,
                        uint64_t bytes) {
    teller->tell(teller->user, &(deem_memory_use){sizeof(deem_memory_use), kind, name, bytes});
    return bytes;
}

static uint64_t size_of_track(const AgentType *type, const Track *track, bool is_main) {
    uint64_t bytes = is_main ? 0 : sizeof *track + deem_track_room(type);
    const GoalState *goal = track->goal_state;
    if (goal)
        bytes += BYTES_OF(goal->plan.words) + BYTES_OF(goal->proposal.words) +
                 BYTES_OF(goal->captures) + BYTES_OF(goal->pending_captures);
    return bytes + BYTES_OF(track->nesting->pool) + BYTES_OF(track->nesting->loop_items);
}

static uint64_t size_of_agent(const AgentType *type, const Agent *agent) {
    const Memory *memory = &agent->memory;
    uint64_t bytes = deem_agent_size(type) + BYTES_OF(memory->cooldowns) + BYTES_OF(memory->pool);
    for (uint32_t i = 0; i < type->sensors.count; i++) bytes += BYTES_OF(memory->senses[i].held);
    EACH_TRACK (const Track, track, agent)
        bytes += size_of_track(type, track, track == &agent->track);
    const Social *social = memory->social;
    return bytes + (social ? BYTES_OF(social->requests) + BYTES_OF(social->askers) +
                                 BYTES_OF(social->lessons) + BYTES_OF(social->plan_costs)
                           : 0);
}

static uint64_t tell_of_agents(Teller *teller) {
    const State *state = &teller->world->state;
    const uint64_t columns = deem_state_columns_size(state, true);
    uint64_t total = columns + BYTES_OF(state->agents);
    for (uint32_t i = 0; i < state->model->agents.count; i++) {
        const AgentType *type = &state->model->agents.items[i];
        uint64_t bytes = 0;
        EACH (const Slot, slot, state->members[i]) {
            const Agent *agent = agent_in(&state->view, *slot);
            if (agent) bytes += size_of_agent(type, agent);
        }
        teller->recycled += bytes;
        total += bytes + BYTES_OF(state->members[i]);
        tell_of(teller, DEEM_MEMORY_AGENT, type->label.text,
                bytes + columns / state->brain_room * state->members[i].count);
    }
    for (uint32_t i = 0; i < state->model->sensors.count; i++) {
        uint64_t bytes = 0;
        EACH (const Slot, slot, state->agents) {
            const Sense *sense = view_sense(&state->view, *slot, i);
            if (sense) bytes += sizeof *sense + BYTES_OF(sense->held);
        }
        tell_of(teller, DEEM_MEMORY_SENSOR, state->model->sensors.items[i].label.text, bytes);
    }
    return total;
}

static uint64_t tell_of_variables(Teller *teller) {
    const State *state = &teller->world->state;
    uint64_t total = deem_storage_size(&state->view.variables, NULL);
    EACH (const Variable, variable, state->model->variables) {
        if (!is_position(&state->view.variables, variable))
            total += tell_of(teller, DEEM_MEMORY_VARIABLE, variable->label.text,
                             deem_storage_size(&state->view.variables, variable));
    }
    teller->recycled += total;
    return total;
}

static uint64_t tell_of_maps(const Teller *teller) {
    uint64_t total = 0;
    EACH (const InfluenceMap, map, teller->world->state.model->maps)
        total += tell_of(teller, DEEM_MEMORY_MAP, map->label.text,
                         cell_count(&map->shape) * sizeof(float));
    return total;
}

static uint64_t size_of_space(Teller *teller) {
    const View *view = &teller->world->state.view;
    uint64_t bytes = 0;
    for (uint32_t i = 0; i < view->model->populations.count; i++) {
        const Quadtree *tree = &view->quadtrees[i];
        bytes += BYTES_OF(tree->nodes) + BYTES_OF(tree->leaves) + BYTES_OF(tree->places) +
                 tree->leaves.count * sizeof(QuadLeaf);
        for (uint32_t at = 0; at < tree->places.count; at++)
            bytes += tree->places.items[at] ? PLACES_A_PAGE * sizeof(uint32_t) : 0;
    }
    teller->recycled += bytes;
    return bytes;
}

static uint64_t size_of_entities(const State *state) {
    uint64_t bytes = deem_state_columns_size(state, false) + BYTES_OF(state->released) +
                     BYTES_OF(state->vacant) + state->by_name.room * sizeof(MapEntry);
    for (uint32_t i = 0; i < state->model->tags.count; i++)
        bytes += BYTES_OF(state->view.tagged[i]);
    return bytes;
}

static uint64_t size_of_planning(const World *world) {
    uint64_t bytes = deem_planner_bytes(world);
    for (int band = 0; band < SEARCH_BANDS; band++) bytes += BYTES_OF(world->state.queues[band]);
    return bytes;
}

static uint64_t size_of_log(const EventLog *log) {
    return deem_arena_size(&log->arena) + BYTES_OF(log->early) + BYTES_OF(log->late);
}

static uint64_t size_of_scratch(const World *world) {
    uint64_t bytes =
        sizeof *world + world->worker_tables_size + deem_arena_size(&world->state.tables);
    for (const Worker *worker = world->workers; worker < world->workers + world->worker_count;
         worker++) {
        const LaneMachine *machines[] = {&worker->decider.machine,
                                         &worker->decider.sweeper.machine};
        bytes += sizeof *worker + deem_arena_size(&worker->results) +
                 deem_arena_size(&worker->scratch) + size_of_log(&worker->events);
        for (size_t i = 0; i < COUNT_OF(machines); i++)
            bytes += deem_arena_size(&machines[i]->batch_arena) +
                     deem_arena_size(&machines[i]->argument_arena);
    }
    return bytes;
}

deem_status deem_world_measure_memory(const deem_world *world, deem_memory_fn *tell, void *user) {
    if (!world || !tell) return deem_plain_status(world, DEEM_ERROR_ARGUMENT);
    const State *state = &world->state;
    Teller teller = {world, tell, user};
    const deem_memory_kind part = DEEM_MEMORY_PART;
    tell_of(&teller, part, "entities", size_of_entities(state));
    tell_of(&teller, part, "variables", tell_of_variables(&teller));
    tell_of(&teller, part, "agents", tell_of_agents(&teller));
    tell_of(&teller, part, "space", size_of_space(&teller));
    const uint64_t maps = tell_of(&teller, part, "maps", tell_of_maps(&teller));
    tell_of(&teller, part, "planner", size_of_planning(world));
    tell_of(&teller, part, "events",
            size_of_log(&world->events) + size_of_log(&world->next_events));
    tell_of(&teller, part, "scratch", size_of_scratch(world) - maps);
    tell_of(&teller, part, "spare",
            state->recycler->taken - MIN(teller.recycled, state->recycler->taken));
    return DEEM_OK;
}
