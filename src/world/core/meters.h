/* What the timings of a world are counted in. */
#ifndef DEEM_WORLD_CORE_METERS_H
#define DEEM_WORLD_CORE_METERS_H

#include "world/core/world.h"

typedef enum MeterKind {
    METER_METHOD,
    METER_HANDLER,
    METER_DECIDE,
    METER_PLAN,
    METER_ACT,
    METER_SCORE,
    METER_RUN,
    METER_SEARCH,
    METER_SENSOR,
    METER_RATE,
    METER_MAP,
    METER_END
} MeterKind;

static inline const char *phase_name(TickPhase phase) {
    static const char *const phases[TICK_PHASES] = {"sense", "decide", "plan", "act", "upkeep"};
    return phases[phase];
}

static inline uint32_t meter_index(const Model *model, MeterKind kind, uint32_t index) {
    const uint32_t counts[] = {model->methods.count,   model->handlers.count, model->agents.count,
                               model->agents.count,    model->agents.count,   model->options.count,
                               model->options.count,   model->options.count,  model->sensors.count,
                               model->variables.count, model->maps.count};
    for (uint32_t i = 0; i < kind; i++) index += counts[i];
    return index;
}

static inline double timing_start(const World *world) {
    return world->is_timing ? deem_clock() : 0;
}

static inline void add_to_meter(Worker *worker, MeterKind kind, uint32_t index, double seconds,
                                uint32_t count) {
    Meter *meter = &worker->meters.methods[meter_index(worker->world->state.model, kind, index)];
    meter->calls += count;
    meter->seconds += seconds;
}

static inline void timing_stop(Worker *worker, MeterKind kind, uint32_t index, double began,
                               uint32_t count) {
    if (worker->world->is_timing) add_to_meter(worker, kind, index, deem_clock() - began, count);
}

static inline void *enter_zone(const World *world, const char *name, const char *detail) {
    return world->profiler.begin ? world->profiler.begin(world->profiler.user, name, detail) : NULL;
}

static inline void leave_zone(const World *world, void *zone) {
    if (world->profiler.end) world->profiler.end(world->profiler.user, zone);
}

#endif
