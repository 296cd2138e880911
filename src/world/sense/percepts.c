#include "world/sense/percepts.h"

#include "base/order.h"
#include "world/core/api.h"
#include "world/core/timers.h"
#include "world/core/workers.h"

void deem_keep_nearest(const View *view, Slot agent, const Sensor *sensor, Percepts *percepts,
                       Arena *scratch) {
    if (percepts->count <= sensor->max) return;
    Vec3 here = position_of(view, agent);
    Ranked *ranks = ARENA_RAW(scratch, Ranked, percepts->count);
    for (uint32_t i = 0; i < percepts->count; i++) {
        const Percept *percept = &percepts->items[i];
        Vec3 offset = vec3_subtract(percept->position, here);
        uint64_t is_lost = percept->lost_at != INFINITY;
        ranks[i] = (Ranked){is_lost << 32 | float_value(vec3_dot(offset, offset)).u, i};
    }
    deem_select_lowest(ranks, percepts->count, sensor->max);
    for (uint32_t i = sensor->max; i < percepts->count; i++)
        percepts->items[ranks[i].item].entity = 0;
    uint32_t kept = 0;
    EACH (const Percept, percept, *percepts) {
        if (percept->entity) percepts->items[kept++] = *percept;
    }
    percepts->count = kept;
}

const Sensor *deem_vary_sensor(const View *view, Slot agent, const Sensor *sensor, Sensor *room) {
    *room = *sensor;
    room->radius = (float)setting_for(view, agent, sensor->varied.radius, sensor->radius);
    room->fov = (float)setting_for(view, agent, sensor->varied.fov, sensor->fov);
    room->remember = setting_for(view, agent, sensor->varied.remember, sensor->remember);
    room->every = setting_for(view, agent, sensor->varied.every, sensor->every);
    room->fov_cosine = cone_cosine(room->fov);
    return room;
}

void deem_forget(World *world, Slot agent, Slot entity) {
    const View *view = &world->state.view;
    for (uint32_t i = 0; i < type_of(view, agent)->sensors.count; i++) {
        Sense *sense = &memory_of(view, agent)->senses[i];
        uint32_t kept = 0;
        EACH (const Percept, percept, sense->held) {
            if (percept->entity != entity && view->is_alive[percept->entity]) {
                sense->held.items[kept++] = *percept;
            }
        }
        if (kept < sense->held.count) wake(world, agent);
        sense->held.count = kept;
    }
}

/* Where the entity is held, or would be. */
static uint32_t place_for(const View *view, const Sense *sense, Slot entity) {
    uint32_t low = 0;
    for (uint32_t high = sense->held.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (view->births[sense->held.items[middle].entity] < view->births[entity]) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

void deem_take_percepts(Worker *worker, Slot agent, uint32_t index, Percepts news,
                        bool may_displace) {
    World *world = worker->world;
    const View *view = &world->state.view;
    const Sensor *sensor = &view->model->sensors.items[index];
    Sense *sense = view_sense(view, agent, index);
    /* So it stays if memory runs out half way. */
    world->state.sense_at[brain_of(&world->state.view, agent)] = -INFINITY;
    EACH (const Percept, percept, news) {
        if (percept->entity == agent) continue;
        uint32_t at = place_for(view, sense, percept->entity);
        if (at < sense->held.count && sense->held.items[at].entity == percept->entity) {
            Percept *known = &sense->held.items[at];
            *known =
                (Percept){known->entity, percept->position, MAX(percept->lost_at, known->lost_at)};
        } else if (may_displace || sense->held.count < sensor->max) {
            if (!ARRAY_RESERVE(&world->state.small, sense->held, sense->held.count + 1))
                deem_arena_fail(&worker->scratch);
            Percept *items = sense->held.items;
            memmove(items + at + 1, items + at, (sense->held.count++ - at) * sizeof *items);
            items[at] = *percept;
            note_percept(view, agent, percept->entity);
            wake(world, agent);
            Percepts held = {items, sense->held.count};
            deem_keep_nearest(view, agent, sensor, &held, &worker->scratch);
            sense->held.count = held.count;
        }
    }
    world->state.sense_at[brain_of(&world->state.view, agent)] = deem_next_sensing(view, agent);
}

typedef struct Report {
    Slot agent, target;
    uint32_t sensor;
} Report;

static void take_report(Worker *worker, void *context, uint32_t unused) {
    (void)unused;
    const Report *report = context;
    const World *world = worker->world;
    const View *view = &world->state.view;
    Percept percept = {report->target, position_of(view, report->target),
                       world->is_acting ? world->tick_end : view->time};
    deem_take_percepts(worker, report->agent, report->sensor, (Percepts){&percept, 1}, true);
}

void deem_report_percept(World *world, Slot agent, uint32_t sensor, Slot target) {
    deem_run_on_tick_thread(world, take_report, &(Report){agent, target, sensor});
}

static deem_status report(World *world, deem_entity agent, deem_name sensor, deem_entity target) {
    Slot agent_slot;
    Slot target_slot;
    deem_status status = deem_find_agent(world, agent, &agent_slot);
    if (status == DEEM_OK) status = deem_find_entity(world, target, &target_slot);
    if (status != DEEM_OK) return status;
    uint32_t index = model_find(world->state.model, NAME_SENSOR, sensor);
    if (!view_sense(&world->state.view, agent_slot, index)) {
        return deem_refuse(world, DEEM_ERROR_UNKNOWN_NAME, "the agent has no such sensor");
    }
    if (agent_slot != target_slot) deem_report_percept(world, agent_slot, index, target_slot);
    return DEEM_OK;
}

deem_status deem_world_sense(deem_world *world, deem_entity agent, deem_name sensor,
                             deem_entity target) {
    ApiCall api_call;
    deem_status status = deem_enter(world, FROM_GAME_OR_HANDLER, &api_call);
    return status == DEEM_OK ? deem_leave(world, &api_call, report(world, agent, sensor, target))
                             : status;
}
