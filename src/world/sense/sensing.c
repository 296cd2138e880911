/* The phase in which sensors look. */
#include "base/order.h"
#include "world/core/api.h"
#include "world/core/meters.h"
#include "world/core/timers.h"
#include "world/core/workers.h"
#include "world/sense/percepts.h"
#include "world/sense/sense.h"
#include "world/sense/sensor_query.h"

enum { AGENTS_A_TASK = 64 };

/* In a small cast every sensor looks on the beat. In a crowd that would make some ticks long. */
enum { UNSTAGGERED_AGENTS = 64 };

/* New contents that do not fit where the old ones are. Only the ticking thread can make room. */
typedef struct Overflow {
    struct Overflow *next;
    Slot agent;
    Sense *sense;
    Percepts held;
} Overflow;

typedef struct Sensing {
    bool ignores_timers, may_share;
    Slots due;
    ARRAY(Ranked) by_ways; /* due too, but their sensors find ways */
    Overflow **overflows;  /* a list for each task */
} Sensing;

static void keep_if_remembered(const SensorQuery *query, Percept percept, Percepts *held) {
    double now = query->scope.view->time;
    if (percept.lost_at == INFINITY) {
        if (query->sensor->remember <= 0) return;
        percept.lost_at = now;
    }
    if (!is_forgotten(query->sensor, &percept, now)) held->items[held->count++] = percept;
}

/* Both what was held and what was found are in order of creation. */
static Percepts merge(const SensorQuery *query, const Sense *sense, Arena *scratch) {
    const View *view = query->scope.view;
    Percepts held = {ARENA_RAW(scratch, Percept, (size_t)sense->held.count + query->found.count)};
    uint32_t old = 0;
    EACH (const Neighbour, item, query->found) {
        Slot entity = item->slot;
        for (; old < sense->held.count && sense->held.items[old].entity != entity; old++) {
            if (view->births[sense->held.items[old].entity] > item->birth) break;
            keep_if_remembered(query, sense->held.items[old], &held);
        }
        old += old < sense->held.count && sense->held.items[old].entity == entity;
        held.items[held.count++] = (Percept){entity, item->position, INFINITY};
    }
    for (; old < sense->held.count; old++) keep_if_remembered(query, sense->held.items[old], &held);
    deem_keep_nearest(view, query->scope.self, query->sensor, &held, scratch);
    return held;
}

static void hold(World *world, Slot agent, Sense *sense, Percepts held) {
    bool has_changed = held.count != sense->held.count;
    for (uint32_t i = 0; i < held.count; i++) {
        has_changed = has_changed || held.items[i].entity != sense->held.items[i].entity;
        sense->held.items[i] = held.items[i];
    }
    sense->held.count = held.count;
    if (!has_changed) return;
    wake(world, agent);
    EACH (const Percept, percept, held) note_percept(&world->state.view, agent, percept->entity);
}

static void schedule_look(const Agent *agent, const Sensor *sensor, Sense *sense, double now) {
    double period = sensor->every / agent->detail;
    if (sense->look_at == -INFINITY && agent->ordinal >= UNSTAGGERED_AGENTS) {
        sense->look_at = now + period * deem_stagger(agent->ordinal);
    } else {
        sense->look_at = next_beat(sense->look_at, period, now);
    }
}

static bool is_to_look(const Sensing *sensing, const View *view, Slot agent, uint32_t place) {
    return looks_with(view, agent, place) &&
           (sensing->ignores_timers ||
            is_due(memory_of(view, agent)->senses[place].look_at, view->time));
}

static void let_fade(World *world, Slot agent, const Sensor *sensor, Sense *sense) {
    uint32_t kept = 0;
    EACH (const Percept, percept, sense->held) {
        if (!is_forgotten(sensor, percept, world->state.view.time))
            sense->held.items[kept++] = *percept;
    }
    if (kept < sense->held.count) wake(world, agent);
    sense->held.count = kept;
}

static void sense_agent(Worker *worker, Sensing *sensing, Slot agent, Overflow **overflows) {
    World *world = worker->world;
    const View *view = &world->state.view;
    Indexes sensors = type_of(view, agent)->sensors;
    for (uint32_t i = 0; i < sensors.count; i++) {
        Sensor varied;
        const Sensor *sensor = sensor_for(view, agent, sensors.items[i], &varied);
        Sense *sense = &memory_of(view, agent)->senses[i];
        if (!is_to_look(sensing, view, agent, i)) {
            let_fade(world, agent, sensor, sense);
            continue;
        }
        const double began = timing_start(world);
        arena_reset(&worker->scratch);
        SensorQuery query = {sensor, {view, agent, .meters = meters_of(worker)}};
        deem_look(&query, &worker->scratch);
        Percepts held = merge(&query, sense, &worker->scratch);
        worker->looks++;
        timing_stop(worker, METER_SENSOR, sensors.items[i], began, 1);
        if (!sensing->ignores_timers)
            schedule_look(agent_of(world, agent), sensor, sense, view->time);
        if (held.count <= sense->held.room) {
            hold(world, agent, sense, held);
            continue;
        }
        Overflow overflow = {*overflows, agent, sense};
        ARENA_KEEP(&worker->results, overflow.held, held);
        *overflows = arena_copy(&worker->results, &overflow, 1, sizeof overflow);
    }
    world->state.sense_at[brain_of(&world->state.view, agent)] = deem_next_sensing(view, agent);
}

static void sense_some(Worker *worker, void *context, uint32_t index) {
    Sensing *sensing = context;
    uint32_t end = MIN(sensing->due.count, (index + 1) * AGENTS_A_TASK);
    const View *view = &worker->world->state.view;
    uint32_t first = index * AGENTS_A_TASK;
    void *zone = enter_zone(worker->world, "sense", "");
    prefetch_senses(view, sensing->due.items + first, end - first);
    for (uint32_t i = first; i < end; i++) {
        sense_agent(worker, sensing, sensing->due.items[i], &sensing->overflows[index]);
    }
    leave_zone(worker->world, zone);
}

/* Finding ways is dear, so those whose sensors do look in turn, the most overdue first, until half
 * the planning budget is spent. The others stay due. */
static void sense_by_ways(Worker *worker, void *context, uint32_t unused) {
    (void)unused;
    Sensing *sensing = context;
    World *world = worker->world;
    deem_sort_ranked(sensing->by_ways.items, sensing->by_ways.count);
    EACH (const Ranked, due, sensing->by_ways) {
        if (world->way_budget.sensed > world->planning_budget / 2) break;
        sense_agent(worker, sensing, due->item, sensing->overflows);
    }
}

static void set_aside_way_finders(const State *state, Sensing *sensing, Arena *arena) {
    uint32_t kept = 0;
    EACH (const Slot, agent, sensing->due) {
        const double waited = state->view.time - state->sense_at[brain_of(&state->view, *agent)];
        if (type_of(&state->view, *agent)->tables->senses_by_ways) {
            const uint64_t key = (uint64_t)~float_value((float)MAX(waited, 0)).u << 32;
            ARENA_PUSH(arena, sensing->by_ways,
                       (Ranked){key | agent_in(&state->view, *agent)->ordinal, *agent});
        } else {
            sensing->due.items[kept++] = *agent;
        }
    }
    sensing->due.count = kept;
}

static void prepare(Worker *worker, void *context, uint32_t unused) {
    (void)unused;
    Sensing *sensing = context;
    const State *state = &worker->world->state;
    Arena *arena = &worker->results;
    sensing->due.items = ARENA_RAW(arena, Slot, state->agents.count);
    sensing->overflows = ARENA_NEW(arena, Overflow *, state->agents.count / AGENTS_A_TASK + 1);
    double now = sensing->ignores_timers ? INFINITY : state->view.time;
    EACH (const Slot, agent, state->agents) {
        sensing->due.items[sensing->due.count] = *agent;
        sensing->due.count += is_due(state->sense_at[brain_of(&state->view, *agent)], now);
    }
    if (!sensing->ignores_timers && has_walls(&state->view))
        set_aside_way_finders(state, sensing, arena);
    EACH (const Slot, agent, sensing->due) {
        sensing->may_share &= type_of(&state->view, *agent)->tables->is_thread_safe;
    }
}

void deem_sense_all(World *world, bool ignores_timers) {
    State *state = &world->state;
    world->way_budget.sensed = 0;
    if (!state->model->sensors.count) return;
    Sensing sensing = {ignores_timers, true};
    deem_forget_results(world);
    if (!deem_run_on_tick_thread(world, prepare, &sensing)) return;
    uint32_t tasks = (sensing.due.count + AGENTS_A_TASK - 1) / AGENTS_A_TASK;
    deem_parallel_for(world, sense_some, &sensing, tasks, sensing.may_share);
    if (sensing.by_ways.count) {
        world->space.nodes = &world->way_budget.sensed;
        deem_run_on_tick_thread(world, sense_by_ways, &sensing);
        world->space.nodes = NULL;
        state->stats.nodes += world->way_budget.sensed;
    }
    for (uint32_t i = 0; i < MAX(tasks, 1); i++) {
        for (const Overflow *over = sensing.overflows[i]; over; over = over->next) {
            if (deem_check_memory(
                    world, ARRAY_RESERVE(&state->small, over->sense->held, over->held.count))) {
                hold(world, over->agent, over->sense, over->held);
                state->sense_at[brain_of(&state->view, over->agent)] =
                    deem_next_sensing(&state->view, over->agent);
            }
        }
    }
    for (uint32_t i = 0; i < world->worker_count; i++) {
        state->stats.looks += world->workers[i].looks;
        world->workers[i].looks = 0;
    }
}
