#include "world/core/timers.h"

double deem_stagger(uint32_t ordinal) {
    /* Multiples of the golden ratio spread evenly, however many there are. */
    return 1 - (uint32_t)(ordinal * 0x9e3779b9u) * 0x1p-32;
}

double deem_next_sensing(const View *view, Slot agent) {
    const Agent *brain = (const Agent *)memory_of(view, agent);
    const AgentType *type = type_of(view, agent);
    double next = INFINITY;
    for (uint32_t i = 0; i < type->sensors.count; i++) {
        const Sensor *sensor = &view->model->sensors.items[type->sensors.items[i]];
        const Sense *sense = &brain->memory.senses[i];
        if (looks_with(view, agent, i)) next = MIN(next, sense->look_at);
        double remember = setting_for(view, agent, sensor->varied.remember, sensor->remember);
        EACH (const Percept, percept, sense->held) next = MIN(next, percept->lost_at + remember);
    }
    return next;
}
