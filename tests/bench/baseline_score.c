#include "bench/baseline_score.h"

#include <math.h>
#include <stdint.h>

enum { ACTIONS = 8, AXES = 4 };

typedef struct {
    float time, value, in_slope, out_slope;
} Key;
typedef struct {
    const Key *keys;
    int count;
} Curve;
typedef float Input(const Agent *, const Target *);
typedef struct {
    Input *input;
    float low, high;
    Curve curve;
} Axis;

static float need0(const Agent *a, const Target *t) {
    (void)t;
    return a->need[0];
}
static float need1(const Agent *a, const Target *t) {
    (void)t;
    return a->need[1];
}
static float need2(const Agent *a, const Target *t) {
    (void)t;
    return a->need[2];
}
static float need3(const Agent *a, const Target *t) {
    (void)t;
    return a->need[3];
}
static float health(const Agent *a, const Target *t) {
    (void)a;
    return t->health;
}
static float threat(const Agent *a, const Target *t) {
    (void)a;
    return t->threat;
}
static float distance(const Agent *a, const Target *t) {
    float x = a->x - t->x, z = a->z - t->z;
    return sqrtf(x * x + z * z);
}

static const Key rising[] = {{0, .1f, .9f, .9f}, {1, 1, .9f, .9f}};
static const Key falling[] = {{0, 1, 0, 0}, {.5f, .6f, -1.2f, -1.2f}, {1, .1f, 0, 0}};
static const Key easing[] = {{0, .1f, 0, 0}, {.3f, .3f, 1, 1}, {.7f, .9f, .6f, .6f}, {1, 1, 0, 0}};

static Agent agents[AGENTS];
static Target targets[TARGETS];
static Axis actions[ACTIONS][AXES];
static uint32_t seed;

static float clamp(float x, float low, float high) {
    return x < low ? low : x > high ? high : x;
}

static float evaluate(Curve curve, float x) {
    const Key *left = curve.keys, *last = left + curve.count - 1;
    if (x <= left->time) return left->value;
    if (x >= last->time) return last->value;
    while (x >= left[1].time) left++;
    float width = left[1].time - left->time, u = (x - left->time) / width, u2 = u * u, u3 = u2 * u;
    return (2 * u3 - 3 * u2 + 1) * left->value + (u3 - 2 * u2 + u) * width * left->out_slope +
           (u3 - u2) * width * left[1].in_slope + (3 * u2 - 2 * u3) * left[1].value;
}

static float score(const Axis *axes, const Agent *agent, const Target *target) {
    float product = 1;
    for (const Axis *axis = axes; axis < axes + AXES; axis++) {
        float input = clamp(axis->input(agent, target), axis->low, axis->high);
        product *=
            clamp(evaluate(axis->curve, (input - axis->low) / (axis->high - axis->low)), 0, 1);
        if (product == 0) return 0;
    }
    return product + (1 - product) * (1 - 1.f / AXES) * product;
}

static int decide(const Agent *agent) {
    float best = 0;
    int pick = -1, option = 0;
    for (int a = 0; a < ACTIONS; a++) {
        for (int t = 0; t < (a < ACTIONS / 2 ? 1 : TARGETS); t++, option++) {
            float s = score(actions[a], agent, &targets[t]);
            if (s > best) best = s, pick = option;
        }
    }
    return pick;
}

static float percent(void) {
    seed = seed * 1664525u + 1013904223u;
    return (float)(seed >> 8) * (100.f / 16777216.f);
}

Crowd baseline_score_set_up(void) {
    Input *own[] = {need0, need1, need2, need3}, *theirs[] = {distance, health, threat};
    Curve curves[] = {{rising, 2}, {falling, 3}, {easing, 4}};
    seed = 1;
    for (Agent *a = agents; a < agents + AGENTS; a++) {
        a->x = percent(), a->z = percent();
        for (int n = 0; n < 4; n++) a->need[n] = percent();
    }
    for (Target *t = targets; t < targets + TARGETS; t++) {
        t->x = percent(), t->z = percent(), t->health = percent(), t->threat = percent();
    }
    for (int a = 0; a < ACTIONS; a++) {
        for (int c = 0; c < AXES; c++) {
            Input *input = a >= ACTIONS / 2 && c < 3 ? theirs[(a + c) % 3] : own[(a + c) % 4];
            actions[a][c] = (Axis){input, (float)a, 100, curves[(a + 2 * c) % 3]};
        }
    }
    return (Crowd){agents, targets};
}

long baseline_score_all(void) {
    long picks = 0;
    for (int i = 0; i < AGENTS; i++) picks += decide(&agents[i]);
    return picks;
}
