/* Sensors that hear what agents `emit`. A tick's signals are heard together, when acting ends. */
#include "world/core/api.h"
#include "world/core/meters.h"
#include "world/core/timers.h"
#include "world/core/workers.h"
#include "world/sense/percepts.h"
#include "world/sense/sense.h"
#include "world/sense/sensor_query.h"

void deem_note_signal(World *world, Slot agent, deem_name signal) {
    if (world->state.model->has_hearing)
        deem_check_memory(world,
                          ARRAY_PUSH(&world->allocator, world->signals, (Signal){agent, signal}));
}

/* In order of creation, as that is the order in which agents act. */
static Slots find_criers(const World *world, const Sensor *sensor, Arena *arena) {
    const View *view = &world->state.view;
    Slots criers = {0};
    EACH (const Signal, emitted, world->signals) {
        bool is_heard = false;
        EACH (const Label, signal, sensor->signals) is_heard |= signal->name == emitted->signal;
        if (is_heard && view->is_alive[emitted->agent] &&
            notices_kind(view, sensor, emitted->agent) &&
            (!criers.count || criers.items[criers.count - 1] != emitted->agent))
            ARENA_PUSH(arena, criers, emitted->agent);
    }
    return criers;
}

static void listen_for(Worker *worker, Slot agent, uint32_t sensor, const Quadtree *criers) {
    const View *view = &worker->world->state.view;
    ArenaMark mark = arena_mark(&worker->scratch);
    Sensor varied;
    SensorQuery query = {sensor_for(view, agent, sensor, &varied),
                         scope_of(worker->world, agent, NULL), criers};
    deem_look(&query, &worker->scratch);
    Percepts heard = {ARENA_RAW(&worker->scratch, Percept, query.found.count)};
    EACH (const Neighbour, crier, query.found) {
        heard.items[heard.count++] = (Percept){crier->slot, crier->position, view->time};
    }
    if (heard.count) deem_take_percepts(worker, agent, sensor, heard, true);
    arena_rewind(&worker->scratch, mark);
}

static void hear_with(Worker *worker, void *context, uint32_t unused) {
    (void)unused;
    const State *state = &worker->world->state;
    const View *view = &state->view;
    uint32_t sensor = *(const uint32_t *)context;
    Slots criers =
        find_criers(worker->world, &view->model->sensors.items[sensor], &worker->scratch);
    if (!criers.count) return;
    Quadtree tree = {deem_arena_allocator(&worker->scratch), view->model->is_z_up};
    EACH (const Slot, crier, criers)
        deem_quadtree_add(&tree, *crier, view->births[*crier], position_of(view, *crier));
    for (uint32_t i = 0; i < view->model->agents.count; i++) {
        const AgentType *type = &view->model->agents.items[i];
        for (uint32_t at = 0; at < type->own_sensor_count; at++) {
            if (type->sensors.items[at] != sensor) continue;
            EACH (const Slot, agent, state->members[i]) {
                if (has_its_senses(worker->world, *agent))
                    listen_for(worker, *agent, sensor, &tree);
            }
        }
    }
}

void deem_hear_signals(World *world) {
    const Model *model = world->state.model;
    for (uint32_t i = 0; world->signals.count && i < model->sensors.count; i++) {
        if (!model->sensors.items[i].signals.count) continue;
        const double began = timing_start(world);
        deem_run_on_tick_thread(world, hear_with, &i);
        timing_stop(world->workers, METER_SENSOR, i, began, 1);
    }
    world->signals.count = 0;
}
