/* Counters and timings. */
#include "world/core/api.h"
#include "world/core/meters.h"

deem_status deem_world_get_stats(const deem_world *world, deem_stats *stats) {
    bool is_read = world && deem_sized_write(stats, &world->state.stats, sizeof world->state.stats);
    return deem_plain_status(world, is_read ? DEEM_OK : DEEM_ERROR_ARGUMENT);
}

deem_status deem_world_set_timing(deem_world *world, uint32_t enabled) {
    deem_status status = check_access(world, FROM_GAME_ONLY);
    if (status != DEEM_OK) return status;
    world->is_timing = enabled;
    memset(world->phases, 0, sizeof world->phases);
    memset(world->worst_phases, 0, sizeof world->worst_phases);
    for (uint32_t i = 0; i < world->worker_count; i++) {
        memset(world->workers[i].meters.methods, 0,
               meter_index(world->state.model, METER_END, 0) * sizeof(Meter));
    }
    return DEEM_OK;
}

uint32_t deem_world_timing_count(const deem_world *world) {
    if (!world || !world->is_timing) return 0;
    return TICK_PHASES + meter_index(world->state.model, METER_END, 0);
}

static deem_timing timing_of(const Model *model, MeterKind kind, uint32_t index) {
    switch (kind) {
    case METER_METHOD:
        return (deem_timing){0, DEEM_TIMING_METHOD, model->methods.items[index].label.text};
    case METER_HANDLER:
        return (deem_timing){0, DEEM_TIMING_HANDLER, model->handlers.items[index].label.text};
    case METER_DECIDE:
        return (deem_timing){0, DEEM_TIMING_DECIDE, model->agents.items[index].label.text};
    case METER_PLAN:
        return (deem_timing){0, DEEM_TIMING_PLAN, model->agents.items[index].label.text};
    case METER_ACT: return (deem_timing){0, DEEM_TIMING_ACT, model->agents.items[index].label.text};
    case METER_SCORE:
        return (deem_timing){0, DEEM_TIMING_SCORE, model->options.items[index].label.text};
    case METER_RUN:
        return (deem_timing){0, DEEM_TIMING_RUN, model->options.items[index].label.text};
    case METER_SEARCH:
        return (deem_timing){0, DEEM_TIMING_SEARCH, model->options.items[index].label.text};
    case METER_SENSOR:
        return (deem_timing){0, DEEM_TIMING_SENSOR, model->sensors.items[index].label.text};
    case METER_RATE:
        return (deem_timing){0, DEEM_TIMING_RATE, model->variables.items[index].label.text};
    default: return (deem_timing){0, DEEM_TIMING_MAP, model->maps.items[index].label.text};
    }
}

static deem_timing sum_over_workers(const World *world, uint32_t index) {
    const Model *model = world->state.model;
    MeterKind kind = METER_METHOD;
    while (index >= meter_index(model, kind + 1, 0)) kind++;
    uint32_t own = index - meter_index(model, kind, 0);
    deem_timing timing = timing_of(model, kind, own);
    for (uint32_t i = 0; i < world->worker_count; i++) {
        timing.count += world->workers[i].meters.methods[index].calls;
        timing.seconds += world->workers[i].meters.methods[index].seconds;
    }
    return timing;
}

deem_status deem_world_get_timing(const deem_world *world, uint32_t index, deem_timing *timing) {
    if (index >= deem_world_timing_count(world))
        return deem_plain_status(world, DEEM_ERROR_ARGUMENT);
    deem_timing found = index < TICK_PHASES ? (deem_timing){0,
                                                            DEEM_TIMING_PHASE,
                                                            phase_name(index),
                                                            world->phases[index].calls,
                                                            world->phases[index].seconds,
                                                            world->worst_phases[index]}
                                            : sum_over_workers(world, index - TICK_PHASES);
    return deem_plain_status(
        world, deem_sized_write(timing, &found, sizeof found) ? DEEM_OK : DEEM_ERROR_ARGUMENT);
}

deem_status deem_world_set_profiler(deem_world *world, const deem_profiler *profiler) {
    deem_status status = check_access(world, FROM_GAME_ONLY);
    if (status != DEEM_OK) return status;
    deem_profiler hooks;
    if (!deem_sized_read(&hooks, sizeof hooks, profiler) ||
        (profiler && (!hooks.begin || !hooks.end)))
        return deem_refuse(world, DEEM_ERROR_ARGUMENT,
                           "a profiler needs its `size`, `begin` and `end`");
    world->profiler = hooks;
    return DEEM_OK;
}
