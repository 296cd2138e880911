/* What sensors hold, and for how long. */
#ifndef DEEM_WORLD_PERCEPTS_H
#define DEEM_WORLD_PERCEPTS_H

#include "model/view.h"

typedef ARRAY(Percept) Percepts;

/* What is lost is still held at the moment of its report, so that the agent gets to think of it. */
static inline bool is_forgotten(const Sensor *sensor, const Percept *percept, double now) {
    return is_due(percept->lost_at + sensor->remember, now) && percept->lost_at < now;
}

/* Cuts a list down to the sensor's `max`: those it senses now stay first, and then the nearest. */
void deem_keep_nearest(const View *view, Slot agent, const Sensor *sensor, Percepts *percepts,
                       Arena *scratch);

/* When an agent's sensors next look or forget. */
double deem_next_sensing(const View *view, Slot agent);

#endif
