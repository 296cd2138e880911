/* A curve is highest and lowest at the ends of its inputs, at a key, or where it turns. */
#include "lint/range.h"
#include "utility/kernels.h"

typedef struct Survey {
    const Curve *curve;
    Range inputs, values;
} Survey;

static void look_at(Survey *survey, double x) {
    if (!(x >= survey->inputs.low && x <= survey->inputs.high)) return;
    double value = deem_curve_value(survey->curve, (float)x);
    if (isnan(value)) value = 0;
    survey->values = range_join(survey->values, range_between(value, value));
}

static void look_along(Survey *survey, uint32_t key, double t) {
    const Curve *curve = survey->curve;
    if (!(t > 0 && t < 1)) return;
    const float *const *time = curve->time_terms;
    double share = time[0] ? t * (time[0][key] + t * (time[1][key] + t * time[2][key])) : t;
    look_at(survey, curve->times[key] + share / curve->scales[key]);
}

/* The roots of the slope a t^2 + b t + c, in the form that stays exact as a nears 0. */
static void look_at_turns(Survey *survey, uint32_t key) {
    double a = 3.0 * survey->curve->terms[3][key];
    double b = 2.0 * survey->curve->terms[2][key];
    double c = survey->curve->terms[1][key];
    double discriminant = b * b - 4 * a * c;
    if (discriminant < 0) return;
    double q = -0.5 * (b + copysign(sqrt(discriminant), b));
    if (a != 0) look_along(survey, key, q / a);
    if (q != 0) look_along(survey, key, c / q);
}

static void look_at_shape(Survey *survey) {
    double shift = survey->curve->x_shift;
    if (survey->curve->shape == SHAPE_POLYNOMIAL) {
        /* A negative power has a pole, with another side to it. */
        look_at(survey, nextafterf((float)shift, -INFINITY));
        look_at(survey, shift);
    } else if (survey->curve->shape == SHAPE_NORMAL) {
        look_at(survey, shift + 0.5);
    } else if (survey->curve->shape == SHAPE_SINE) {
        double crest = shift + 0.25 - floor(2 * (shift + 0.25)) / 2;
        look_at(survey, crest);
        look_at(survey, crest + 0.5);
    }
}

Range deem_curve_range(const Curve *curve, Range inputs) {
    Survey survey = {curve, inputs, NO_VALUES};
    if (curve->shape != SHAPE_KEYS) {
        survey.inputs = range_clamp(inputs, 0, 1);
        look_at_shape(&survey);
    }
    look_at(&survey, survey.inputs.low);
    look_at(&survey, survey.inputs.high);
    for (uint32_t key = 0; key < curve->keys.count; key++) {
        look_at(&survey, curve->times[key]);
        if (key + 1 < curve->keys.count) look_at_turns(&survey, key);
    }
    return survey.values;
}
