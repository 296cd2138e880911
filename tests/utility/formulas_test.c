/* Holds curves and ways of combining against the format's formulas, in double precision. */
#include <math.h>

#include "support/author.h"
#include "support/project.h"
#include "support/test.h"
#include "utility/desk.h"

enum { CURVES = 150, SAMPLES = 61, MAX_KEYS = 20 };

static Author author;

static double unit(double x) {
    return isnan(x) ? 0 : fmin(fmax(x, 0), 1);
}

/* Sixteenths, which text and floats both hold exactly. */
static double roll(double low, double high) {
    return author_roll(&author, (int32_t)(low * 16), (int32_t)(high * 16)) / 16.0;
}

static void begin_curve(uint64_t seed) {
    author_begin(&author, first_seed() + seed);
    author_write(&author, "variables: {x: float}\nagents: {doer: {actions: [a]}}\n"
                          "actions: {a: {considerations: [{input: x, curve: c}]}}\ncurves:\n  c: ");
}

static void compare_curve(double (*formula)(const void *curve, double x), const void *curve) {
    Desk desk = desk_open(load_text(author.text));
    for (int i = 0; i < 2 * SAMPLES; i++) {
        float x = i < SAMPLES ? (float)(i - 14) / 32 : random_unit(&author.random) * 3 - 1;
        desk_set(&desk, "x", x);
        /* Where a curve is steep, the rounding of its input counts too. */
        const double at = unit(formula(curve, x));
        const double left = unit(formula(curve, x - 5e-7)), right = unit(formula(curve, x + 5e-7));
        const bool is_exact = i < SAMPLES && fabs(left - right) > 0.05;
        const double slack = 2e-5 + (is_exact ? 0 : fmax(fabs(left - at), fabs(right - at)));
        const float score = desk_score(&desk, 0);
        if (!(fabs(score - at) <= slack))
            author_fail(&author, "at %.9g it scores %.9g, not %.9g", x, score, at);
    }
    deem_world_destroy(desk.world);
}

static const char *const shapes[] = {"linear", "polynomial", "logistic", "logit", "normal", "sine"};

typedef struct Shaped {
    int shape;
    double m, k, c, b;
} Shaped;

static double shaped_value(const void *curve, double x) {
    const Shaped *s = curve;
    const double u = unit(x) - s->c;
    switch (s->shape) {
    case 0: return s->m * u + s->b;
    case 1: return s->m * pow(u, s->k) + s->b;
    case 2: return s->m / (1 + exp(-10 * s->k * (u - 0.5))) + s->b;
    case 3: return s->m * log(unit(u) / (1 - unit(u))) / 5 + 0.5 + s->b;
    case 4: return s->m * exp(-30 * s->k * (u - 0.5) * (u - 0.5)) + s->b;
    default: return 0.5 * s->m * sin(2 * acos(-1) * u) + 0.5 + s->b;
    }
}

TEST_LOOP(each_shape_follows_its_formula, COUNT_OF(shapes)) {
    for (int i = 0; i < CURVES; i++) {
        begin_curve((uint64_t)i);
        Shaped s = {_i};
        s.m = roll(0.0625, 2) * (i % 5 < 2 ? -1 : 1);
        s.k = i % 2 ? roll(-2, 6) : author_roll(&author, -2, 9);
        s.c = i % 3 ? roll(-1, 1) : 0;
        s.b = roll(-0.5, 1);
        author_write(&author, "{shape: %s, slope: %g, exponent: %g, x_shift: %g, y_shift: %g}\n",
                     shapes[_i], s.m, s.k, s.c, s.b);
        compare_curve(shaped_value, &s);
    }
}

/* The two sides are in and out. What is not written is NaN. */
typedef struct Key {
    double time, value, slopes[2], weights[2];
} Key;

typedef struct Keyed {
    Key keys[MAX_KEYS];
    int count;
    bool steps;
} Keyed;

static double bezier(double t, double a, double b, double c, double d) {
    const double s = 1 - t;
    return s * s * s * a + 3 * s * s * t * b + 3 * s * t * t * c + t * t * t * d;
}

static double or_else(double written, double otherwise) {
    return isnan(written) ? otherwise : written;
}

static double keyed_value(const void *curve, double x) {
    const Keyed *keyed = curve;
    const Key *a = keyed->keys, *last = a + keyed->count - 1;
    while (a < last && x >= a[1].time) a++;
    if (a == last || x <= a->time) return a->value;
    const Key *b = a + 1;
    const double width = b->time - a->time;
    const double own = keyed->steps ? INFINITY : (b->value - a->value) / width;
    const double leaving = or_else(a->slopes[1], own), arriving = or_else(b->slopes[0], own);
    if (isinf(leaving) || isinf(arriving)) return a->value;
    const double out = or_else(a->weights[1], 1 / 3.0) * width;
    const double in = or_else(b->weights[0], 1 / 3.0) * width;
    double t = 0.5;
    for (int bit = 2; bit < 52; bit++) {
        t += ldexp(bezier(t, a->time, a->time + out, b->time - in, b->time) < x ? 1 : -1, -bit);
    }
    return bezier(t, a->value, a->value + leaving * out, b->value - arriving * in, b->value);
}

static void write_side(Key *key, int side, int detail) {
    const char *name = side ? "out" : "in";
    key->slopes[side] = key->weights[side] = NAN;
    if (detail >= 1 && !author_roll(&author, 0, 9)) {
        key->slopes[side] = INFINITY;
        author_write(&author, ", %s_slope: %s", name, side ? ".inf" : "-Infinity");
    } else if (detail >= 1 && author_roll(&author, 0, 3)) {
        key->slopes[side] = roll(-4, 4);
        author_write(&author, ", %s_slope: %g", name, key->slopes[side]);
    }
    if (detail >= 2 && author_roll(&author, 0, 1)) {
        key->weights[side] = roll(0, 1);
        author_write(&author, ", %s_weight: %g", name, key->weights[side]);
    }
}

/* Points alone, then with slopes, then with weights too. */
TEST_LOOP(keys_make_lines_hermites_and_beziers, 3) {
    for (int i = 0; i < CURVES; i++) {
        begin_curve((uint64_t)i);
        Keyed keyed = {.count = 1 + i % (i % 2 ? 5 : MAX_KEYS), .steps = i % 7 == 0};
        author_write(&author, "\n    between: %s\n    keys:\n", keyed.steps ? "step" : "linear");
        double time = roll(-0.5, 0);
        for (Key *key = keyed.keys; key < keyed.keys + keyed.count; key++) {
            *key = (Key){time, roll(-0.25, 1.25)};
            author_write(&author, "      - {time: %g, value: %g", key->time, key->value);
            for (int side = 0; side < 2; side++) write_side(key, side, _i);
            author_write(&author, "}\n");
            time += roll(0.0625, 0.125 + 2.0 / keyed.count);
        }
        compare_curve(keyed_value, &keyed);
    }
}

TEST(a_smooth_curve_meets_its_keys_and_never_turns_back_between_them) {
    enum { KEYS = 5, PARTS = 16 };
    for (int i = 0; i < CURVES; i++) {
        begin_curve((uint64_t)i);
        double values[KEYS];
        author_write(&author, "\n    between: smooth\n    keys:\n");
        for (int key = 0; key < KEYS; key++) {
            values[key] = roll(0.125, 0.875);
            author_write(&author, "      - [%d, %g]\n", key * key, values[key]);
        }
        Desk desk = desk_open(load_text(author.text));
        for (int key = 0; key + 1 < KEYS; key++) {
            double before = values[key], rise = values[key + 1] - values[key];
            for (int part = 0; part <= PARTS; part++) {
                desk_set(&desk, "x", (float)(key * key) + (float)((2 * key + 1) * part) / PARTS);
                double now = desk_score(&desk, 0);
                if ((rise ? copysign(1, rise) * (before - now) : fabs(before - now)) > 1e-6)
                    author_fail(&author, "it turns back after key %d", key);
                before = now;
            }
            ck_assert_double_eq(before, values[key + 1]);
        }
        deem_world_destroy(desk.world);
    }
}

static const char *const ways[] = {"compensated", "product",        "per_axis",
                                   "mean",        "geometric_mean", "min"};

static double compensate(double s, int n) {
    return s + (1 - s) * (1 - 1.0 / n) * s;
}

static double combined(int way, const double *scores, int n) {
    double product = 1, per_axis = 1, sum = 0, least = 1;
    for (int i = 0; i < n; i++) {
        product *= scores[i];
        per_axis *= compensate(scores[i], n);
        sum += scores[i];
        least = fmin(least, scores[i]);
    }
    if (!n || !least) return least;
    return (double[]){compensate(product, n), product, per_axis, sum / n,
                      pow(product, 1.0 / n),  least}[way];
}

TEST_LOOP(each_way_of_combining_follows_its_formula, COUNT_OF(ways)) {
    for (int i = 0; i < CURVES; i++) {
        author_begin(&author, first_seed() + (uint64_t)i);
        double scores[12], priority = roll(0.0625, 9);
        const int count = i % (int)COUNT_OF(scores);
        author_write(&author,
                     "variables: {x: float}\nagents: {doer: {actions: [a], combine: %s}}\n"
                     "actions: {a: {priority: %g, considerations: [",
                     ways[_i], priority);
        for (int n = 0; n < count; n++) {
            const double input = roll(-2.25, 7);
            scores[n] = unit((input + 2) / 8);
            author_write(&author, "{input: x + %g, bookends: [-2, 6]}, ", input);
        }
        author_write(&author, "]}}\n");
        Desk desk = desk_open(load_text(author.text));
        const double expected = priority * combined(_i, scores, count);
        if (!(fabs(desk_score(&desk, 0) - expected) <= 3e-6 * expected))
            author_fail(&author, "it scores %.9g, not %.9g", desk_score(&desk, 0), expected);
        deem_world_destroy(desk.world);
    }
}
