/* Who wins where? */
#ifndef DEEM_QUESTIONS_SWEEP_H
#define DEEM_QUESTIONS_SWEEP_H

#include "questions/knobs.h"

/* A knob whose `low` and `high` are those of the sweep. */
typedef struct Axis {
    const char *name;
    Knob knob;
    Stops values;
} Axis;

/* Reads a variable, a method, or a part of a vec3 such as `orc.position.x`. Without `low` and
 * `high`, it takes the range that matters. It has at most `steps` values. False with the error set.
 */
bool deem_axis_read(Probe *probe, const Survey *survey, const char *name, const char *low,
                    const char *high, uint32_t steps, Axis *axis);

static inline bool deem_axes_overlap(const Axis *a, const Axis *b) {
    return !strcmp(a->knob.input->name, b->knob.input->name) &&
           same_value(vec3_value(a->knob.direction), vec3_value(b->knob.direction));
}

/* A number, or the name of a choice. */
deem_value deem_axis_value(const Probe *probe, const Axis *axis, double at);

/* The different decisions that a sweep has met. */
typedef struct Outcomes {
    ARRAY(PickTexts) all;
    Map by_digest;
} Outcomes;

/* Where an axis has only whole steps, both ends belong to it. */
typedef struct Region {
    double from, to;
    uint32_t outcome;
} Region;

typedef struct Series {
    const char *name;
    double *values;
} Series;

typedef ARRAY(Series) SeriesList;

typedef struct LineSweep {
    Outcomes outcomes;
    ARRAY(Region) regions;
    SeriesList scores; /* of each option, at each of the axis's values */
} LineSweep;

LineSweep deem_sweep_line(Probe *probe, const Axis *axis);

typedef struct MapSweep {
    Outcomes outcomes;
    uint32_t *cells; /* outcomes, in a row for each value of y */
} MapSweep;

/* Unless `asks_all`, it follows the borders, and fills in what lies between. */
MapSweep deem_sweep_map(Probe *probe, const Axis *x, const Axis *y, bool asks_all);

/* Adds the present decision if it is new. */
uint32_t deem_outcome_index(Probe *probe, Outcomes *outcomes, uint64_t digest);

#endif
