#include "base/random.h"
#include "lint/linting.h"
#include "lint/range.h"
#include "utility/kernels.h"

static const char prelude[] = "lint: {rules: {unused: off}}\n"
                              "methods: {danger: float}\n"
                              "sensors: {sight: {}}\n"
                              "variables:\n"
                              "  health: {type: int, min: 0, max: 100}\n"
                              "  max_health: {type: int, min: 1, max: 100}\n"
                              "  hunger: {type: float, min: 0, max: 100}\n"
                              "  fear: {type: float, min: 0, max: 1}\n"
                              "  stamina: {type: float, default: 50}\n"
                              "  luck: float\n"
                              "  coins: int\n"
                              "  armed: bool\n";

#define JUDGE(keys) "considerations: {it: {" keys "}}"
#define CURVE(curve) JUDGE("input: fear, curve: " curve)

static const Linted cases[] = {
    {"flat-curve", CURVE("[[0, 0.5], [1, 0.5]]"), "scores 0.5"},
    {"flat-curve", CURVE("[[0, 1], [1, 100]]"), "clamped"},
    {"flat-curve", CURVE("{shape: linear, slope: 0}")},
    {"flat-curve", CURVE("{shape: linear, slope: -1}")},
    {"flat-curve", "curves: {a: [[0, 1]], b: a}\n" CURVE("b"), "b.yaml:1:10"},
    {"", CURVE("[[0, 0, 0, 1], [1, 0, -1, 0]]")},
    {"", CURVE("[[0, 0], [0.5, 0], [0.5001, 1], [0.5002, 0]]")},
    {"curve-overshoot", CURVE("[[0, 0], [1, 1.06]]"), "rises to 1.06"},
    {"curve-overshoot", CURVE("[[0, 0, 0, -2], [1, 1, 0, 0]]"), "falls to"},
    {"", CURVE("[[0, -0.05], [1, 1.05]]")},
    {"", CURVE("{shape: linear, slope: 2}")},
    {"missing-bookends", JUDGE("input: hunger"), "`bookends: [0, 100]`"},
    {"missing-bookends", JUDGE("input: coins")},
    {"missing-bookends", JUDGE("input: stamina")},
    {"missing-bookends", JUDGE("input: 100 - health")},
    {"missing-bookends", JUDGE("input: 'distance(self, target)'")},
    {"", JUDGE("input: luck")},
    {"", JUDGE("input: armed")},
    {"", JUDGE("method: danger")},
    {"", JUDGE("input: health / 100")},
    {"", JUDGE("input: health / max_health")},
    {"", JUDGE("input: coins / 50000")},
    {"", JUDGE("input: count(sight) / 5")},
    {"", JUDGE("input: '1 - distance(self, target) / 20'")},
    {"", JUDGE("input: health, curve: [[0, 0], [100, 1]]")},
    {"ill-fitting-bookends", JUDGE("input: fear, bookends: [0, 100]"), "less than half"},
    {"ill-fitting-bookends", JUDGE("input: health, bookends: [200, 300]"), "never comes"},
    {"ill-fitting-bookends", JUDGE("input: hunger, bookends: [0, 1]")},
    {"ill-fitting-bookends", JUDGE("input: health, bookends: [0, 100], curve: [[0, 0], [100, 1]]")},
    {"", JUDGE("input: health, bookends: [0, 1]")},
    {"", JUDGE("input: hunger, bookends: [40, 60]")},
    {"", JUDGE("input: hunger, bookends: [0, 120], curve: [[0.4, 0], [0.6, 1]]")},
};

TEST_LOOP(curves_and_bookends_are_judged, COUNT_OF(cases)) {
    assert_linted(prelude, cases[_i]);
}

TEST(no_preset_is_reported) {
    for (const CurvePreset *preset = deem_curve_presets; preset->name; preset++) {
        char yaml[100];
        Writer writer = deem_writer(yaml, sizeof yaml);
        deem_write_format(&writer, CURVE("%s"), preset->name);
        assert_linted(prelude, (Linted){"", yaml});
    }
}

static float draw(Random *random, int low, int high) {
    return (float)low + (float)random_below(random, (uint32_t)(high - low) * 100 + 1) / 100;
}

static Curve some_curve(Arena *arena, Random *random) {
    Shape shape = (Shape)random_below(random, SHAPE_SINE + 1);
    if (shape != SHAPE_KEYS && random_below(random, 2)) {
        return (Curve){shape, draw(random, -2, 2), (float)random_below(random, 7) / 2,
                       draw(random, -1, 1), draw(random, -1, 1)};
    }
    CurveKey keys[4];
    for (uint32_t i = 0; i < COUNT_OF(keys); i++) {
        float weight = shape % 2 ? NAN : draw(random, 0, 1) / 2;
        keys[i] = (CurveKey){(float)i / 3,
                             draw(random, 0, 1),
                             draw(random, -9, 9),
                             i == shape ? INFINITY : draw(random, -9, 9),
                             weight,
                             weight};
    }
    return deem_curve_from_keys(arena, keys, COUNT_OF(keys), BETWEEN_LINEAR);
}

TEST_LOOP(the_range_of_a_curve_holds_every_score, 20) {
    Random random = {(uint64_t)_i};
    Arena arena = {0};
    for (int round = 0; round < 100; round++) {
        Curve curve = some_curve(&arena, &random);
        float low = draw(&random, 0, 1) / 2;
        float high = low + draw(&random, 0, 1);
        Range scores = range_clamp(deem_curve_range(&curve, range_between(low, high)), 0, 1);
        int outside = 0;
        for (int i = 0; i < 200; i++) {
            double score = deem_curve_value(&curve, low + (high - low) * (float)i / 200);
            score = score > 0 ? MIN(score, 1) : 0;
            outside += score < scores.low - 1e-4 || score > scores.high + 1e-4;
        }
        ck_assert_msg(!outside, "shape %d, round %d", curve.shape, round);
    }
    deem_arena_free(&arena);
}
