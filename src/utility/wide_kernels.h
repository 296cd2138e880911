/* The source of every set of kernels. Define KERNELS and KERNELS_NAME, and choose the lanes as
 * base/simd/wide.h says, before including it. */
#include <float.h>

#include "model/wide_curve.h"
#include "utility/kernels.h"

#define EACH_VECTOR(at, count) for (uint32_t at = 0; (at) < (count); (at) += WIDE_LANES)

static ALWAYS_INLINE Wide load(Lanes lanes, uint32_t at) {
    return wide_load(lanes.cells + (at & lanes.reach));
}

/* `overflow` has its sign bit set where `result` wrapped, which it does toward `a`'s side. */
static ALWAYS_INLINE Wide saturated(Wide a, Wide result, Wide overflow) {
    Wide limit = wide_count(wide_int_less(a, wide_int(0)), wide_int(INT32_MAX));
    return wide_select(wide_int_less(overflow, wide_int(0)), limit, result);
}

static ALWAYS_INLINE Wide int_sum(Wide a, Wide b) {
    Wide sum = wide_int_add(a, b);
    return saturated(a, sum, wide_and(wide_xor(a, sum), wide_xor(b, sum)));
}

static ALWAYS_INLINE Wide int_difference(Wide a, Wide b) {
    Wide difference = wide_int_subtract(a, b);
    return saturated(a, difference, wide_and(wide_xor(a, b), wide_xor(a, difference)));
}

static ALWAYS_INLINE Wide negation(Wide truth) {
    return wide_xor(truth, wide_int(1));
}

// clang-format off
#define WIDE_OPERATIONS(X)                                                   \
    X(OP_NOT, negation(a))                                                   \
    X(OP_AND, wide_and(a, b))                                                \
    X(OP_OR, wide_or(a, b))                                                  \
    X(OP_CHOOSE, wide_select(wide_is_true(a), b, c))                         \
    X(OP_TO_FLOAT, wide_to_float(a))                                         \
    X(OP_EQUAL, wide_bool(wide_int_equal(a, b)))                             \
    X(OP_NOT_EQUAL, negation(wide_bool(wide_int_equal(a, b))))               \
    X(OP_LESS, wide_bool(wide_int_less(a, b)))                               \
    X(OP_LESS_EQUAL, negation(wide_bool(wide_int_less(b, a))))               \
    X(OP_ADD, int_sum(a, b))                                                 \
    X(OP_SUBTRACT, int_difference(a, b))                                     \
    X(OP_NEGATE, int_difference(wide_int(0), a))                             \
    X(OP_MIN, wide_select(wide_int_less(a, b), a, b))                        \
    X(OP_MAX, wide_select(wide_int_less(b, a), a, b))                        \
    X(OP_FLOAT_EQUAL, wide_bool(wide_equal(a, b)))                           \
    X(OP_FLOAT_NOT_EQUAL, negation(wide_bool(wide_equal(a, b))))             \
    X(OP_FLOAT_LESS, wide_bool(wide_less(a, b)))                             \
    X(OP_FLOAT_LESS_EQUAL, wide_bool(wide_less_equal(a, b)))                 \
    X(OP_FLOAT_ADD, wide_add(a, b))                                          \
    X(OP_FLOAT_SUBTRACT, wide_subtract(a, b))                                \
    X(OP_FLOAT_MULTIPLY, wide_multiply(a, b))                                \
    X(OP_FLOAT_DIVIDE, wide_divide(a, b))                                    \
    X(OP_FLOAT_NEGATE, wide_negate(a))                                       \
    X(OP_FLOAT_ABS, wide_abs(a))                                             \
    X(OP_FLOAT_MIN, wide_select(wide_is_number(a), wide_min(a, b), a))       \
    X(OP_FLOAT_MAX, wide_select(wide_is_number(a), wide_max(a, b), a))       \
    X(OP_SQRT, wide_sqrt(a))
// clang-format on

static ALWAYS_INLINE Wide operation(Op op, Wide a, Wide b, Wide c) {
#define RESULT(name, result) \
    case name: return result;
    switch (op) {
        WIDE_OPERATIONS(RESULT)
    default: return a;
    }
}

static ALWAYS_INLINE bool operate_as(Op op, const Lanes *operands, Cell *out, uint32_t count) {
    const Lanes a = operands[0];
    const Lanes b = operands[1];
    const Lanes c = operands[2];
    EACH_VECTOR (at, count) {
        wide_store(out + at, operation(op, load(a, at), load(b, at), load(c, at)));
    }
    return true;
}

static bool operate(Op op, const Lanes *operands, Cell *out, uint32_t count) {
#define LOOP(name, result) \
    case name: return operate_as(name, operands, out, count);
    switch (op) {
        WIDE_OPERATIONS(LOOP)
    default: return false;
    }
}

static void distance(const Lanes *points, Cell *out, uint32_t count) {
    const Wide nowhere = wide_float(INFINITY);
    Lanes axes[6];
    memcpy(axes, points, sizeof axes);
    EACH_VECTOR (at, count) {
        Wide from = load(axes[0], at);
        Wide to = load(axes[3], at);
        Wide x = wide_subtract(from, to);
        Wide y = wide_subtract(load(axes[1], at), load(axes[4], at));
        Wide z = wide_subtract(load(axes[2], at), load(axes[5], at));
        Wide square =
            wide_add(wide_add(wide_multiply(x, x), wide_multiply(y, y)), wide_multiply(z, z));
        Mask is_nowhere = mask_or(wide_equal(from, nowhere), wide_equal(to, nowhere));
        wide_store(out + at, wide_select(is_nowhere, nowhere, wide_sqrt(square)));
    }
}

static void gather(const Cell *column, const Cell *slots, Cell *out, uint32_t count) {
    EACH_VECTOR (at, count) wide_store(out + at, wide_gather(column, wide_load(slots + at)));
}

/* With constants for `shape` and `key_count`, this unrolls into a loop that holds its whole curve
 * in registers. A `key_count` of 0 is for any curve of keys. */
static ALWAYS_INLINE bool respond_as(Shape shape, uint32_t key_count, const Consideration *given,
                                     const Cell *inputs, Cell *restrict out, uint32_t count) {
    const Curve curve = *given->curve;
    const bool has_bookends = given->has_bookends;
    const float low = given->low;
    const float high = given->high;
    Mask are_numbers = wide_is_number(wide_float(0));
    const uint32_t all_lanes = mask_bits(are_numbers);
    EACH_VECTOR (at, count) {
        Wide x = wide_load(inputs + at);
        Mask is_number = wide_is_number(x);
        are_numbers = mask_and(are_numbers, is_number);
        if (has_bookends) x = wide_between(x, low, high);
        Wide y;
        if (shape != SHAPE_KEYS) {
            y = wide_shape(&curve, shape, x);
        } else {
            y = key_count ? wide_few_keys(&curve, key_count, x) : wide_any_keys(given->curve, x);
        }
        wide_store(out + at, wide_keep(is_number, wide_clamp(y, 0, 1)));
    }
    return mask_bits(are_numbers) != all_lanes;
}

static bool respond(const Consideration *given, const Cell *inputs, Cell *out, uint32_t count) {
    const Curve *curve = given->curve;
    if (curve->shape == SHAPE_LINEAR) return respond_as(SHAPE_LINEAR, 0, given, inputs, out, count);
    if (curve->shape != SHAPE_KEYS) return respond_as(curve->shape, 0, given, inputs, out, count);
    if (curve->time_terms[0] || curve->keys.count > FEW_KEYS) {
        return respond_as(SHAPE_KEYS, 0, given, inputs, out, count);
    }
    switch (curve->keys.count) {
    case 2: return respond_as(SHAPE_KEYS, 2, given, inputs, out, count);
    case 3: return respond_as(SHAPE_KEYS, 3, given, inputs, out, count);
    case 4: return respond_as(SHAPE_KEYS, 4, given, inputs, out, count);
    default: return respond_as(SHAPE_KEYS, curve->keys.count, given, inputs, out, count);
    }
}

static ALWAYS_INLINE Wide compensate(Wide score, Wide share) {
    Wide lost = wide_multiply(wide_subtract(wide_float(1), score), share);
    return wide_add(score, wide_multiply(lost, score));
}

static ALWAYS_INLINE Wide combination(Combine how, const Lanes *scores, uint32_t score_count,
                                      Wide share, uint32_t at) {
    bool is_sum = how == COMBINE_MEAN || how == COMBINE_GEOMETRIC_MEAN;
    Wide total = wide_float(is_sum ? 0 : 1);
    Wide least = wide_float(1);
    for (uint32_t i = 0; i < score_count; i++) {
        Wide score = load(scores[i], at);
        least = wide_min(least, score);
        if (how == COMBINE_PER_AXIS) score = compensate(score, share);
        if (how == COMBINE_GEOMETRIC_MEAN) score = wide_log(score);
        total = is_sum ? wide_add(total, score) : wide_multiply(total, score);
    }
    if (is_sum) total = wide_divide(total, wide_float((float)score_count));
    switch (how) {
    case COMBINE_COMPENSATED: return compensate(total, share);
    case COMBINE_MEAN: return wide_keep(wide_less(wide_float(0), least), total);
    case COMBINE_GEOMETRIC_MEAN: return wide_exp(total);
    case COMBINE_MIN: return least;
    default: return total;
    }
}

static ALWAYS_INLINE void combine_as(Combine how, const Lanes *scores, uint32_t score_count,
                                     Lanes priority, Cell *restrict out, uint32_t count) {
    const Wide share = wide_float(1 - 1 / (float)MAX(score_count, 1));
    EACH_VECTOR (at, count) {
        Wide combined = combination(how, scores, score_count, share, at);
        wide_store(out + at, wide_clamp(wide_multiply(combined, load(priority, at)), 0, FLT_MAX));
    }
}

static void combine(Combine how, const Lanes *scores, uint32_t score_count, Lanes priority,
                    Cell *out, uint32_t count) {
#define COMBINE_AS(name) \
    case name: combine_as(name, scores, score_count, priority, out, count); break;
    /* Every way gives a lone score back, and the product does so exactly. */
    switch (score_count < 2 ? COMBINE_PRODUCT : how) {
        COMBINE_AS(COMBINE_COMPENSATED)
        COMBINE_AS(COMBINE_PRODUCT)
        COMBINE_AS(COMBINE_PER_AXIS)
        COMBINE_AS(COMBINE_MEAN)
        COMBINE_AS(COMBINE_GEOMETRIC_MEAN)
        COMBINE_AS(COMBINE_MIN)
    }
}

static ALWAYS_INLINE void replace(Cell *cells, Mask where, Wide value) {
    wide_store(cells, wide_select(where, value, wide_load(cells)));
}

static void rank(const Standings *given_standings, const Entrant *given_entrant, uint32_t count) {
    const Standings best = *given_standings;
    const Entrant entrant = *given_entrant;
    EACH_VECTOR (at, count) {
        const Wide ability = load(entrant.ability, at);
        Wide argument = load(entrant.argument, at);
        Mask is_running = mask_and(wide_int_equal(wide_load(best.running + at), ability),
                                   wide_int_equal(load(best.running_argument, at), argument));
        Wide score = load(entrant.score, at);
        Wide kept = entrant.rescores ? score : load(best.starting_score, at);
        kept = wide_clamp(wide_multiply(kept, load(entrant.boost, at)), 0, FLT_MAX);
        score = wide_keep(wide_is_true(load(entrant.may_start, at)), score);
        score = wide_select(is_running, kept, score);
        replace(best.running + at, is_running, wide_int(-1));
        if (entrant.final_score) wide_store(entrant.final_score + at, score);

        /* Nothing wins a tie with no option, whose ability reads as -1. */
        Wide leading = wide_load(best.score + at);
        Mask wins_tie = mask_and(wide_equal(leading, score),
                                 wide_int_less(ability, wide_load(best.ability + at)));
        Mask wins = mask_or(wide_less(leading, score), wins_tie);
        wide_store(best.score + at, wide_max(score, leading));
        replace(best.ability + at, wins, ability);
        replace(best.argument + at, wins, argument);
    }
}

static LaneSet true_lanes(Lanes bools, uint32_t count) {
    LaneSet set = {{0}};
    EACH_VECTOR (at, count) {
        set.words[at / 64] |= (uint64_t)mask_bits(wide_is_true(load(bools, at))) << at % 64;
    }
    return set;
}

static LaneSet contenders(Lanes scores, float boost, Lanes to_beat, uint32_t count) {
    LaneSet set = {{0}};
    EACH_VECTOR (at, count) {
        Wide score = load(scores, at);
        Mask may_win =
            mask_and(wide_less(wide_float(0), score),
                     wide_less_equal(load(to_beat, at), wide_multiply(score, wide_float(boost))));
        set.words[at / 64] |= (uint64_t)mask_bits(may_win) << at % 64;
    }
    return set;
}

static void apply_step(const RateStep *given, uint32_t count) {
    const RateStep by = *given;
    EACH_VECTOR (at, count) {
        Wide old = wide_load(by.values + at);
        Wide change = wide_scaled(load(by.rate, at), by.dt, 0);
        change = wide_add(change, wide_load(by.carries + at));
        Wide sum = wide_add(old, change);
        Wide bounded = wide_add(wide_clamp(sum, by.low, by.high), wide_float(0));
        Mask is_finite = wide_less(wide_abs(sum), wide_float(INFINITY));
        Wide lost = wide_subtract(change, wide_subtract(sum, old));
        wide_store(by.values + at, wide_select(is_finite, bounded, old));
        wide_store(by.carries + at, wide_keep(wide_equal(bounded, sum), lost));
    }
}

const Kernels KERNELS = {KERNELS_NAME, operate, distance,   gather,     respond,
                         combine,      rank,    true_lanes, contenders, apply_step};
