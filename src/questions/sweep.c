/* Axes, and the sweep along one. */
#include "questions/sweep.h"

enum { POINTS_ON_A_LINE = 1000, MOST_SERIES = 256 };

/* The part of a vec3 that a name ends in, or -1. */
static int part_named(const char *name) {
    size_t length = strlen(name);
    bool has_part = length > 2 && name[length - 2] == '.' && strchr("xyz", name[length - 1]);
    return has_part ? name[length - 1] - 'x' : -1;
}

static bool find_knob(Probe *probe, const Survey *survey, const char *name, Knob *knob) {
    Input read;
    int part = part_named(name);
    const char *whole = deem_arena_text(probe->arena, name, strlen(name) - (part < 0 ? 0 : 2));
    if (part < 0 || !deem_input_read(probe, whole, &read) || read.type != DEEM_VEC3) {
        part = -1;
        if (!deem_input_read(probe, name, &read)) return false;
    }
    Input *input = deem_survey_find(survey, read.name);
    if (!input) input = arena_copy(probe->arena, &read, 1, sizeof read);
    if (part >= 0) {
        Value origin = input->original, direction = word_value(0);
        *knob = (Knob){input, KNOB_LINE, word_value(origin.words[part]).f, -INFINITY, INFINITY};
        origin.words[part] = 0;
        direction.words[part] = float_value(1).u;
        knob->origin = origin.v;
        knob->direction = direction.v;
        knob->passes_at = knob->now;
        return true;
    }
    if (input->type == DEEM_VEC3)
        return deem_inspector_fail(probe->inspector, "`%s` is a vec3, so name a part: `%s.x`", name,
                                   name);
    Knobs knobs = {0};
    deem_add_knobs(probe, input, (Slots){0}, &knobs);
    if (!knobs.count || knobs.items->choices)
        return deem_inspector_fail(probe->inspector, "`%s` has no range of values", name);
    *knob = knobs.items[0];
    return true;
}

static bool read_end(Probe *probe, const Knob *knob, const char *text, double *end) {
    Input input = *knob->input;
    if (knob->kind == KNOB_LINE) input = (Input){NO_INDEX, .type = DEEM_FLOAT};
    Value value;
    if (!deem_input_parse(probe, &input, text, &value)) return false;
    *end = input.type == DEEM_FLOAT ? (double)value.f : value.i;
    return isfinite(*end) || deem_inspector_fail(probe->inspector, "a range must be finite");
}

/* For a side without a bound: a little past the last place where anything happens. */
static void find_range(Probe *probe, Knob *knob) {
    Stops stops = deem_knob_stops(probe, knob, false);
    deem_knob_turn(probe, knob, NAN);
    double low = knob->now, high = knob->now;
    EACH (const double, stop, stops) {
        low = MIN(low, *stop);
        high = MAX(high, *stop);
    }
    const double more = MAX(high - low, 1) / 10;
    if (isinf(knob->low))
        knob->low = deem_knob_snap(knob, deem_roundest(low + more / 100, low - 2 * more));
    if (isinf(knob->high))
        knob->high = deem_knob_snap(knob, deem_roundest(high + more / 2, high + 3 * more));
}

bool deem_axis_read(Probe *probe, const Survey *survey, const char *name, const char *low,
                    const char *high, uint32_t steps, Axis *axis) {
    *axis = (Axis){name};
    Knob *knob = &axis->knob;
    if (!find_knob(probe, survey, name, knob)) return false;
    if (!low) find_range(probe, knob);
    if (low &&
        (!read_end(probe, knob, low, &knob->low) || !read_end(probe, knob, high, &knob->high)))
        return false;
    if (knob->low > knob->high)
        return deem_inspector_fail(probe->inspector,
                                   "the range is backward; write the lower end first");
    if (deem_knob_snap(knob, knob->low) >= deem_knob_snap(knob, knob->high))
        return deem_inspector_fail(probe->inspector, "the range is empty; give two different ends");
    for (uint32_t i = 0; i < steps; i++) {
        double at = deem_knob_snap(knob, knob->low + (knob->high - knob->low) * i / (steps - 1));
        if (!i || at > axis->values.items[axis->values.count - 1])
            ARENA_PUSH(probe->arena, axis->values, at);
    }
    return true;
}

deem_value deem_axis_value(const Probe *probe, const Axis *axis, double at) {
    if (axis->knob.kind == KNOB_LINE) return (deem_value){.type = DEEM_FLOAT, .number = (float)at};
    return deem_input_export(probe, axis->knob.input, deem_knob_value(&axis->knob, at));
}

uint32_t deem_outcome_index(Probe *probe, Outcomes *outcomes, uint64_t digest) {
    uint32_t index = map_get(&outcomes->by_digest, digest);
    if (index != NO_INDEX) return index;
    PickTexts picks = deem_probe_picks(probe);
    deem_map_put(probe->arena, &outcomes->by_digest, digest, outcomes->all.count);
    ARENA_PUSH(probe->arena, outcomes->all, picks);
    return outcomes->all.count - 1;
}

typedef struct Sweeper {
    Probe *probe;
    const Axis *axis;
    LineSweep sweep;
    Map series_by_name;
} Sweeper;

static uint32_t outcome_at(Sweeper *sweeper, double at) {
    deem_knob_turn(sweeper->probe, &sweeper->axis->knob, at);
    return deem_outcome_index(sweeper->probe, &sweeper->sweep.outcomes,
                              deem_probe_ask(sweeper->probe, NULL).picks);
}

/* The last region ends at `from`. Takes the regions on to `to`. */
static void extend(Sweeper *sweeper, double from, double to, uint32_t outcome) {
    const Knob *knob = &sweeper->axis->knob;
    Region *last = &sweeper->sweep.regions.items[sweeper->sweep.regions.count - 1];
    if (last->outcome == outcome) {
        last->to = to;
        return;
    }
    const double middle = deem_knob_snap(knob, (from + to) / 2);
    const double fine = knob->step ? 0 : (knob->high - knob->low) * 1e-6;
    if (to - from > fine && middle > from && middle < to) {
        extend(sweeper, from, middle, outcome_at(sweeper, middle));
        extend(sweeper, middle, to, outcome);
        return;
    }
    const double edge = deem_roundest(MAX(from - fine, last->from), MIN(to + fine, knob->high));
    if (!knob->step) last->to = edge;
    ARENA_PUSH(sweeper->probe->arena, sweeper->sweep.regions,
               (Region){knob->step ? to : edge, MAX(to, knob->step ? to : edge), outcome});
}

static void note_scores(Sweeper *sweeper, const Scorer *scorer, uint32_t column) {
    Arena *arena = sweeper->probe->arena;
    SeriesList *scores = &sweeper->sweep.scores;
    EACH (const Entry, entry, scorer->entries) {
        if (!entry->arguments && option_at(sweeper->probe->type, entry->ability)->parameters.count)
            continue;
        const char *name = deem_entry_text(sweeper->probe, entry).text;
        uint32_t index = map_get(&sweeper->series_by_name, deem_name_of(name));
        if (index == NO_INDEX &&
            scores->count < (entry->score > 0 ? MOST_SERIES : MOST_SERIES / 8)) {
            deem_map_put(arena, &sweeper->series_by_name, deem_name_of(name),
                         index = scores->count);
            Series added = {name, ARENA_NEW(arena, double, sweeper->axis->values.count)};
            ARENA_PUSH(arena, *scores, added);
        }
        if (index != NO_INDEX)
            scores->items[index].values[column] =
                MAX(scores->items[index].values[column], entry->score);
        if (entry->inner) note_scores(sweeper, entry->inner, column);
    }
}

LineSweep deem_sweep_line(Probe *probe, const Axis *axis) {
    Sweeper sweeper = {probe, axis};
    Knob knob = axis->knob;
    knob.now = knob.low;
    Stops points = deem_stops_filled(probe->arena, &knob, deem_knob_stops(probe, &knob, false),
                                     POINTS_ON_A_LINE);
    const double first = deem_knob_snap(&knob, knob.low);
    Region opening = {first, first, outcome_at(&sweeper, first)};
    ARENA_PUSH(probe->arena, sweeper.sweep.regions, opening);
    double last = first;
    EACH (const double, at, points) {
        if (*at <= last || *at > deem_knob_snap(&knob, knob.high)) continue;
        extend(&sweeper, last, *at, outcome_at(&sweeper, *at));
        last = *at;
    }
    for (uint32_t i = 0; i < axis->values.count; i++) {
        deem_knob_turn(probe, &knob, axis->values.items[i]);
        note_scores(&sweeper, deem_probe_trace(probe), i);
    }
    deem_knob_turn(probe, &knob, NAN);
    deem_probe_refresh(probe);
    return sweeper.sweep;
}
