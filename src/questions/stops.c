/* The places along a knob at which something happens. */
#include <stdlib.h>

#include "questions/knobs.h"

enum { MOST_HALVINGS = 64, MOST_LISTED = 256, MOST_SAMPLES = 24 };

double deem_evaluate_number(Scope *scope, Expr expr) {
    scope->has_faulted = false;
    Value value = deem_evaluate(scope, expr);
    if (scope->has_faulted) return NAN;
    return model_node(scope->view->model, expr)->type == DEEM_FLOAT ? (double)value.f : value.i;
}

double deem_gauge_reading(const Probe *probe, const Gauge *gauge) {
    Scope scope = {probe->view, probe->agent, gauge->arguments};
    memcpy(scope.members, gauge->members, sizeof scope.members);
    double level = gauge->b ? deem_evaluate_number(&scope, gauge->b) : (float)gauge->level;
    return deem_evaluate_number(&scope, gauge->a) - level;
}

static int compare_stops(const void *left, const void *right) {
    const double *a = left, *b = right;
    return (*a > *b) - (*a < *b);
}

void deem_stops_tidy(Stops *stops) {
    if (!stops->count) return;
    qsort(stops->items, stops->count, sizeof *stops->items, compare_stops);
    uint32_t kept = 1;
    EACH (const double, stop, *stops) {
        if (*stop != stops->items[kept - 1]) stops->items[kept++] = *stop;
    }
    stops->count = kept;
}

static void add_stop(Arena *arena, const Knob *knob, Stops *stops, double at) {
    if (isfinite(at)) ARENA_PUSH(arena, *stops, deem_knob_snap(knob, at));
}

typedef struct Hunt {
    Probe *probe;
    const Knob *knob;
    const Gauge *gauge;
    Stops found;
    Stops samples; /* in order; a gauge is taken to turn at most once between two */
} Hunt;

static double reading_at(const Hunt *hunt, double at) {
    deem_knob_turn(hunt->probe, hunt->knob, at);
    return deem_gauge_reading(hunt->probe, hunt->gauge);
}

static void add_around(Hunt *hunt, double at) {
    const double grain = deem_knob_grain(hunt->knob, at);
    for (int side = -1; side <= 1; side++)
        add_stop(hunt->probe->arena, hunt->knob, &hunt->found, at + side * grain);
}

/* The first guess is right for a straight line, which most gauges are. */
static double find_turn(Hunt *hunt, double low, double high, double at_low, double at_high) {
    const Knob *knob = hunt->knob;
    double guess = low + (high - low) * at_low / (at_low - at_high);
    const double slack = MAX((high - low) * 1e-6, knob->step);
    const double guesses[] = {deem_roundest(guess - slack, guess + slack), guess - slack,
                              guess + slack};
    for (uint32_t i = 0; i < MOST_HALVINGS && high - low > deem_knob_grain(knob, low); i++) {
        double at = deem_knob_snap(knob, i < COUNT_OF(guesses) ? guesses[i] : (low + high) / 2);
        if (!(at > low && at < high)) continue;
        double reading = reading_at(hunt, at);
        if (reading == 0) {
            add_around(hunt, at);
            return at;
        }
        *((reading < 0) == (at_low < 0) ? &low : &high) = at;
    }
    add_stop(hunt->probe->arena, knob, &hunt->found, low);
    add_stop(hunt->probe->arena, knob, &hunt->found, high);
    return low;
}

static void hunt_gauge(Hunt *hunt) {
    double before = NAN, turn = NAN;
    for (uint32_t i = 0; i < hunt->samples.count; i++) {
        const double at = hunt->samples.items[i];
        const double reading = reading_at(hunt, at);
        if (reading == 0 && before != 0) add_around(hunt, at);
        if (before == 0 && reading != 0) add_around(hunt, hunt->samples.items[i - 1]);
        if (reading * before < 0)
            turn = find_turn(hunt, hunt->samples.items[i - 1], at, before, reading);
        before = reading;
    }
    /* What is built on this one, as `abs(x - 5) < 1` is, may turn on both sides of it. */
    if (isnan(turn) || hunt->gauge->b || hunt->gauge->level || hunt->samples.count >= MOST_SAMPLES)
        return;
    ARENA_PUSH(hunt->probe->arena, hunt->samples, turn);
    deem_stops_tidy(&hunt->samples);
}

static Stops samples_of(Arena *arena, const Knob *knob) {
    Stops samples = {0};
    const double places[] = {knob->low, knob->high, knob->now, 0, knob->passes_at};
    for (size_t i = 0; i < COUNT_OF(places); i++) add_stop(arena, knob, &samples, places[i]);
    add_stop(arena, knob, &samples, (knob->low + knob->high) / 2);
    static const double reaches[] = {10, 1e3, 1e5, 1e7};
    for (size_t i = 0; i < COUNT_OF(reaches); i++) {
        if (isinf(knob->low)) add_stop(arena, knob, &samples, knob->now - reaches[i]);
        if (isinf(knob->high)) add_stop(arena, knob, &samples, knob->now + reaches[i]);
    }
    deem_stops_tidy(&samples);
    return samples;
}

/* A sensor's edge is in no expression. */
static void add_sensor_edges(Hunt *hunt) {
    const Probe *probe = hunt->probe;
    add_stop(probe->arena, hunt->knob, &hunt->found, hunt->knob->passes_at);
    EACH (const uint32_t, index, probe->type->sensors) {
        const Sensor *sensor = &probe->view->model->sensors.items[*index];
        double radius =
            setting_for(probe->view, probe->agent, sensor->varied.radius, sensor->radius);
        for (int side = -1; !sensor->is_manual && side <= 1; side += 2) {
            double edge = hunt->knob->passes_at + side * radius;
            add_stop(probe->arena, hunt->knob, &hunt->found, edge - 1e-3);
            add_stop(probe->arena, hunt->knob, &hunt->found, edge + 1e-3);
        }
    }
}

Stops deem_knob_stops(Probe *probe, const Knob *knob, bool only_sharp) {
    Arena *arena = probe->arena;
    Hunt hunt = {probe, knob};
    for (uint32_t i = 0; knob->kind == KNOB_CHOICE && i <= MIN(knob->high, MOST_LISTED); i++)
        add_stop(arena, knob, &hunt.found, i);
    if (knob->kind != KNOB_CHOICE || knob->high > MOST_LISTED) {
        hunt.samples = samples_of(arena, knob);
        EACH (const Gauge *const, gauge, knob->input->gauges) {
            hunt.gauge = *gauge;
            if (!only_sharp || hunt.gauge->is_sharp) hunt_gauge(&hunt);
        }
    }
    if (knob->input->variable == VARIABLE_POSITION) add_sensor_edges(&hunt);
    for (int side = -1; knob->reach > 0 && side <= 1; side += 2)
        add_stop(arena, knob, &hunt.found, side * knob->reach);
    add_stop(arena, knob, &hunt.found, knob->low);
    add_stop(arena, knob, &hunt.found, knob->high);
    deem_stops_tidy(&hunt.found);
    return hunt.found;
}

Stops deem_stops_filled(Arena *arena, const Knob *knob, Stops stops, uint32_t count) {
    Stops filled = {0};
    double low = knob->now, high = knob->now;
    for (uint32_t i = 0; i < stops.count; i++) {
        ARENA_PUSH(arena, filled, stops.items[i]);
        if (i && stops.items[i] - stops.items[i - 1] > 4 * deem_knob_grain(knob, stops.items[i]))
            add_stop(arena, knob, &filled, (stops.items[i - 1] + stops.items[i]) / 2);
        low = MIN(low, stops.items[i]);
        high = MAX(high, stops.items[i]);
    }
    const double width = MAX(high - low, 1);
    for (uint32_t i = 0; i <= count; i++)
        add_stop(arena, knob, &filled, low + (high - low) * i / MAX(count, 1));
    double beyond = width / 4;
    for (uint32_t i = 0; i <= MIN(count / 3, 8); i++, beyond *= 8) {
        if (isinf(knob->low)) add_stop(arena, knob, &filled, low - beyond);
        if (isinf(knob->high)) add_stop(arena, knob, &filled, high + beyond);
    }
    deem_stops_tidy(&filled);
    return filled;
}

double deem_roundest(double from, double to) {
    const double low = MIN(from, to), high = MAX(from, to);
    if (low <= 0 && high >= 0) return 0;
    if (!isfinite(high - low) || low == high) return from;
    /* Dividing by a whole power of ten gives the double that reading the digits would. */
    double up = 1, down = 1;
    while (up < high - low) up *= 10;
    while (down * 10 * (high - low) < 1) down *= 10;
    for (int i = 0; i < 8; i++) {
        double steps = from * down / up / (i % 2 ? 0.5 : 1);
        double round = (from < to ? ceil(steps) : floor(steps)) * (i % 2 ? 0.5 : 1) * up / down;
        if (round >= low && round <= high) return round;
        if (i % 2 && up > 1) {
            up /= 10;
        } else if (i % 2) {
            down *= 10;
        }
    }
    return from;
}
