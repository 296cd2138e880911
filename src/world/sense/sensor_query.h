/* One look by one sensor: which entities it finds. */
#ifndef DEEM_WORLD_SENSE_SENSOR_QUERY_H
#define DEEM_WORLD_SENSE_SENSOR_QUERY_H

#include "state/evaluate.h"
#include "state/neighbours.h"

/* The caller sets the first two, and `tree` unless it looks at the sensor's own population. */
typedef struct SensorQuery {
    const Sensor *sensor;
    Scope scope;
    const Quadtree *tree;
    Vec3 forward;
    SLICE(Neighbour) found; /* in order of creation */
} SensorQuery;

void deem_look(SensorQuery *query, Arena *scratch);

static inline bool notices_kind(const View *view, const Sensor *sensor, Slot entity) {
    bool has_any = !sensor->tags.count;
    EACH (const uint32_t, tag, sensor->tags) has_any |= view_has_tag(view, entity, *tag);
    return has_any;
}

#endif
