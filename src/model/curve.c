#include "model/curve.h"

#include <float.h>
#include <math.h>

static double secant(const CurveKey *left) {
    return ((double)left[1].value - left->value) / ((double)left[1].time - left->time);
}

/* Fritsch and Butland's harmonic mean, which keeps a monotone run of keys monotone. */
static double monotone_slope(const CurveKey *keys, uint32_t count, uint32_t at) {
    if (at == 0) return secant(keys);
    if (at == count - 1) return secant(&keys[at - 1]);
    double before = secant(&keys[at - 1]);
    double after = secant(&keys[at]);
    if (before * after <= 0) return 0;
    double left = (double)keys[at].time - keys[at - 1].time;
    double right = (double)keys[at + 1].time - keys[at].time;
    return 3 * (left + right) / ((2 * right + left) / before + (right + 2 * left) / after);
}

/* The slope at key `at` on the side of the segment that starts at key `segment`. */
static double slope_of(const CurveKey *keys, uint32_t count, uint32_t at, uint32_t segment,
                       Between between) {
    float written = at == segment ? keys[at].out_slope : keys[at].in_slope;
    if (!isnan(written)) return written;
    if (between == BETWEEN_STEP) return INFINITY;
    return between == BETWEEN_SMOOTH ? monotone_slope(keys, count, at) : secant(&keys[segment]);
}

static float narrow(double x) {
    return (float)MAX(MIN(x, FLT_MAX), -FLT_MAX);
}

/* Rounding must not bend a straight segment: its ends are meant to be exact. */
static double unless_noise(double term, double scale) {
    return fabs(term) <= 1e-12 * fabs(scale) ? 0 : term;
}

typedef struct Tables {
    float *times, *scales, *terms[4], *time_terms[3];
} Tables;

/* A Bezier with handles at a third of the width is the Hermite segment, so one form serves both. */
static void fill_segment(const Tables *tables, uint32_t at, const CurveKey *left, double out_slope,
                         double in_slope) {
    const CurveKey *right = left + 1;
    double width = (double)right->time - left->time;
    double out_share = isnan(left->out_weight) ? 1.0 / 3 : left->out_weight;
    double in_share = isnan(right->in_weight) ? 1.0 / 3 : right->in_weight;
    tables->scales[at] = narrow(1 / width);
    if (isinf(out_slope) || isinf(in_slope)) return;

    double rise = (double)right->value - left->value;
    double first = out_share * width * out_slope;
    double second = rise - in_share * width * in_slope;
    tables->terms[1][at] = narrow(3 * first);
    tables->terms[2][at] = narrow(unless_noise(3 * second - 6 * first, rise));
    tables->terms[3][at] = narrow(unless_noise(rise + 3 * first - 3 * second, rise));
    if (!tables->time_terms[0]) return;
    tables->time_terms[0][at] = (float)(3 * out_share);
    tables->time_terms[1][at] = (float)(3 * (1 - in_share) - 6 * out_share);
    tables->time_terms[2][at] = (float)(1 + 3 * out_share - 3 * (1 - in_share));
}

static bool has_weights(const CurveKey *keys, uint32_t count) {
    for (uint32_t i = 0; i + 1 < count; i++) {
        if (!isnan(keys[i].out_weight) || !isnan(keys[i + 1].in_weight)) return true;
    }
    return false;
}

Curve deem_curve_from_keys(Arena *arena, const CurveKey *keys, uint32_t count, Between between) {
    size_t room = MAX(count, CURVE_TABLE_PADDING);
    Tables tables = {ARENA_NEW(arena, float, room), ARENA_NEW(arena, float, room)};
    Curve curve = {.shape = SHAPE_KEYS, .times = tables.times, .scales = tables.scales};
    for (int i = 0; i < 4; i++) curve.terms[i] = tables.terms[i] = ARENA_NEW(arena, float, room);
    for (int i = 0; i < 3 && has_weights(keys, count); i++) {
        curve.time_terms[i] = tables.time_terms[i] = ARENA_NEW(arena, float, room);
    }

    CurveKey *filled = arena_copy(arena, keys, count, sizeof *keys);
    for (uint32_t i = 0; i < count; i++) {
        tables.times[i] = keys[i].time;
        tables.terms[0][i] = keys[i].value;
        if (i + 1 == count) break;
        double out_slope = slope_of(keys, count, i, i, between);
        double in_slope = slope_of(keys, count, i + 1, i, between);
        fill_segment(&tables, i, &keys[i], out_slope, in_slope);
        filled[i].out_slope = isinf(out_slope) ? INFINITY : narrow(out_slope);
        filled[i + 1].in_slope = isinf(in_slope) ? INFINITY : narrow(in_slope);
    }
    if (isnan(filled[0].in_slope)) filled[0].in_slope = 0;
    if (isnan(filled[count - 1].out_slope)) filled[count - 1].out_slope = 0;
    curve.keys.items = filled;
    curve.keys.count = count;
    return curve;
}

#define KEY(time, value, slope) \
    { time, value, slope, slope, NAN, NAN }
#define KEYS(list) SHAPE_KEYS, 0, 0, 0, 0, COUNT_OF(list), list

static const CurveKey smoothstep[] = {KEY(0, 0, 0), KEY(1, 1, 0)};
static const CurveKey inverse_smoothstep[] = {KEY(0, 1, 0), KEY(1, 0, 0)};
static const CurveKey step[] = {KEY(0, 0, INFINITY), KEY(0.5f, 1, INFINITY)};
static const CurveKey inverse_step[] = {KEY(0, 1, INFINITY), KEY(0.5f, 0, INFINITY)};
static const CurveKey triangle[] = {KEY(0, 0, NAN), KEY(0.5f, 1, NAN), KEY(1, 0, NAN)};

const CurvePreset deem_curve_presets[] = {
    {"linear", "rises evenly: x", SHAPE_LINEAR, 1, 1, 0, 0},
    {"inverse", "falls evenly: 1 - x", SHAPE_LINEAR, -1, 1, 0, 1},
    {"quadratic", "rises slowly, then fast: x^2", SHAPE_POLYNOMIAL, 1, 2, 0, 0},
    {"inverse_quadratic", "falls slowly, then fast: 1 - x^2", SHAPE_POLYNOMIAL, -1, 2, 0, 1},
    {"cubic", "stays low until late: x^3", SHAPE_POLYNOMIAL, 1, 3, 0, 0},
    {"inverse_cubic", "stays high until late: 1 - x^3", SHAPE_POLYNOMIAL, -1, 3, 0, 1},
    {"ease_in", "the same as quadratic", SHAPE_POLYNOMIAL, 1, 2, 0, 0},
    {"ease_out", "rises fast, then slowly: 1 - (1 - x)^2", SHAPE_POLYNOMIAL, -1, 2, 1, 1},
    {"ease_in_out", "the same as smoothstep", KEYS(smoothstep)},
    {"decay", "falls fast, then slowly: (1 - x)^2", SHAPE_POLYNOMIAL, 1, 2, 1, 0},
    {"sqrt", "jumps up at once: the square root of x", SHAPE_POLYNOMIAL, 1, 0.5f, 0, 0},
    {"smoothstep", "an S from exactly 0 to exactly 1", KEYS(smoothstep)},
    {"inverse_smoothstep", "an S from exactly 1 to exactly 0", KEYS(inverse_smoothstep)},
    {"logistic", "a steep S that never quite reaches 0 or 1", SHAPE_LOGISTIC, 1, 1, 0, 0},
    {"inverse_logistic", "the same S, falling", SHAPE_LOGISTIC, -1, 1, 0, 1},
    {"logit", "flat in the middle and steep at both ends", SHAPE_LOGIT, 1, 1, 0, 0},
    {"bell", "highest in the middle", SHAPE_NORMAL, 1, 1, 0, 0},
    {"inverse_bell", "lowest in the middle", SHAPE_NORMAL, -1, 1, 0, 1},
    {"triangle", "straight up to the middle, and straight down", KEYS(triangle)},
    {"sine", "one full wave around 0.5", SHAPE_SINE, 1, 1, 0, 0},
    {"step", "0 below a half, and 1 from there", KEYS(step)},
    {"inverse_step", "1 below a half, and 0 from there", KEYS(inverse_step)},
    {NULL},
};

Curve deem_curve_from_preset(Arena *arena, const CurvePreset *preset) {
    if (preset->keys) {
        return deem_curve_from_keys(arena, preset->keys, preset->key_count, BETWEEN_LINEAR);
    }
    return (Curve){preset->shape, preset->slope, preset->exponent, preset->x_shift,
                   preset->y_shift};
}
