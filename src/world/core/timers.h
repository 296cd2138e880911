/* When agents next think and look. */
#ifndef DEEM_WORLD_CORE_TIMERS_H
#define DEEM_WORLD_CORE_TIMERS_H

#include "world/core/world.h"

/* When a timer that was due at `due` fires next. It keeps its beat unless it has fallen behind. */
static inline double next_beat(double due, double period, double now) {
    return is_due(due + period, now) ? now + period : due + period;
}

static inline double think_period(const View *view, const AgentType *type, Slot agent) {
    return setting_for(view, agent, type->varied.think_every, type->think_every);
}

/* The share of a period after which an agent's timer first repeats. */
double deem_stagger(uint32_t ordinal);

/* Whether an agent itself looks with the sensor at `place` among its own. */
static inline bool looks_with(const View *view, Slot agent, uint32_t place) {
    const AgentType *type = type_of(view, agent);
    return place < type->own_sensor_count &&
           !view->model->sensors.items[type->sensors.items[place]].is_manual &&
           ((const Agent *)memory_of(view, agent))->detail > 0;
}

/* When an agent's sensors next look or forget. */
double deem_next_sensing(const View *view, Slot agent);

/* At a detail of 0, what an agent's sensors hold is out of date, and stays so. */
static inline bool has_its_senses(const World *world, Slot slot) {
    const Agent *agent = agent_of(world, slot);
    return agent && agent->detail > 0;
}

#endif
