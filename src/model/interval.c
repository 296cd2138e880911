/* Each rule works in doubles, and its ends are rounded or saturated afterwards. Both keep order,
 * and a sum, product, quotient or root of floats rounds through a double to the same float. */
#include "model/interval.h"

#include <float.h>

#include "model/operations.h"

/* Takes the operands a, b and c as x[0], x[1] and x[2]. */
typedef ValueBounds IntervalRule(const ValueBounds *x);

static ValueBounds between(double low, double high) {
    return (ValueBounds){low, high, false};
}

static ValueBounds undefined_if(bool condition, ValueBounds bounds) {
    bounds.may_be_undefined |= condition;
    return bounds;
}

static bool is_finite(ValueBounds a) {
    return isfinite(a.low) && isfinite(a.high);
}

static bool holds_zero(ValueBounds a) {
    return !(a.low > 0 || a.high < 0);
}

static bool holds_nonzero(ValueBounds a) {
    return a.low != 0 || a.high != 0;
}

/* Truth values */

static ValueBounds truth(bool may_be_false, bool may_be_true) {
    return between(!may_be_false, may_be_true);
}

static ValueBounds logical_not(const ValueBounds *x) {
    return truth(holds_nonzero(x[0]), holds_zero(x[0]));
}

static ValueBounds logical_and(const ValueBounds *x) {
    return truth(holds_zero(x[0]) || holds_zero(x[1]), holds_nonzero(x[0]) && holds_nonzero(x[1]));
}

static ValueBounds logical_or(const ValueBounds *x) {
    return truth(holds_zero(x[0]) && holds_zero(x[1]), holds_nonzero(x[0]) || holds_nonzero(x[1]));
}

/* NaN is neither below, above nor equal to anything. */
static bool may_read_nan(const ValueBounds *x) {
    return x[0].may_be_undefined || x[1].may_be_undefined;
}

static ValueBounds less(const ValueBounds *x) {
    return truth(x[0].high >= x[1].low || may_read_nan(x), x[0].low < x[1].high);
}

static ValueBounds less_equal(const ValueBounds *x) {
    return truth(x[0].high > x[1].low || may_read_nan(x), x[0].low <= x[1].high);
}

static ValueBounds equal(const ValueBounds *x) {
    bool are_apart = x[0].high < x[1].low || x[1].high < x[0].low;
    return truth(x[0].low != x[1].high || x[0].high != x[1].low || may_read_nan(x), !are_apart);
}

static ValueBounds not_equal(const ValueBounds *x) {
    ValueBounds same = equal(x);
    return logical_not(&same);
}

/* Numbers */

/* An operation that only rises or only falls with each operand has its extremes at the corners. */
static ValueBounds over_corners(const ValueBounds *x, double (*operation)(double, double)) {
    double a = operation(x[0].low, x[1].low), b = operation(x[0].low, x[1].high);
    double c = operation(x[0].high, x[1].low), d = operation(x[0].high, x[1].high);
    if (isnan(a) || isnan(b) || isnan(c) || isnan(d)) return UNBOUNDED;
    return between(MIN(MIN(a, b), MIN(c, d)), MAX(MAX(a, b), MAX(c, d)));
}

static double plus(double a, double b) {
    return a + b;
}

static double minus(double a, double b) {
    return a - b;
}

/* 0 times infinity is NaN, but 0 times all that lies before it is 0. */
static double times(double a, double b) {
    return a == 0 || b == 0 ? 0 : a * b;
}

static double over(double a, double b) {
    return a / b;
}

static ValueBounds sum(const ValueBounds *x) {
    return over_corners(x, plus);
}

static ValueBounds difference(const ValueBounds *x) {
    return over_corners(x, minus);
}

static ValueBounds product(const ValueBounds *x) {
    return undefined_if(!is_finite(x[0]) || !is_finite(x[1]), over_corners(x, times));
}

static ValueBounds quotient(const ValueBounds *x) {
    return holds_zero(x[1]) ? UNBOUNDED : over_corners(x, over);
}

static ValueBounds negation(const ValueBounds *x) {
    return between(-x[0].high, -x[0].low);
}

static ValueBounds magnitude(const ValueBounds *x) {
    return between(fmax(0, fmax(x[0].low, -x[0].high)), fmax(-x[0].low, x[0].high));
}

/* `margin` is how far below the divisor a remainder is sure to stay. */
static ValueBounds remainder_within(const ValueBounds *x, double margin) {
    if (holds_zero(x[1])) return UNBOUNDED;
    double most = magnitude(&x[1]).high - margin;
    return (ValueBounds){fmax(fmin(x[0].low, 0), -most), fmin(fmax(x[0].high, 0), most),
                         !is_finite(x[0])};
}

static ValueBounds int_remainder(const ValueBounds *x) {
    return remainder_within(x, 1);
}

static ValueBounds float_remainder(const ValueBounds *x) {
    return remainder_within(x, 0);
}

static ValueBounds least(const ValueBounds *x) {
    return between(MIN(x[0].low, x[1].low), MIN(x[0].high, x[1].high));
}

static ValueBounds greatest(const ValueBounds *x) {
    return between(MAX(x[0].low, x[1].low), MAX(x[0].high, x[1].high));
}

static ValueBounds anywhere_between(const ValueBounds *x) {
    return between(MIN(x[0].low, x[1].low), MAX(x[0].high, x[1].high));
}

static ValueBounds unchanged(const ValueBounds *x) {
    return x[0];
}

static ValueBounds rising(double (*function)(double), ValueBounds a) {
    return between(function(a.low), function(a.high));
}

static ValueBounds truncated(const ValueBounds *x) {
    return undefined_if(!is_finite(x[0]), rising(trunc, x[0]));
}

static ValueBounds rounded_down(const ValueBounds *x) {
    return rising(floor, x[0]);
}

static ValueBounds rounded_up(const ValueBounds *x) {
    return rising(ceil, x[0]);
}

static ValueBounds rounded(const ValueBounds *x) {
    return rising(round, x[0]);
}

static ValueBounds square_root(const ValueBounds *x) {
    return x[0].low < 0 ? UNBOUNDED : rising(sqrt, x[0]);
}

/* The next functions are close to the true ones, but need not keep order in their last digits. */
#define LAST_DIGITS 5e-5

static ValueBounds with_margin(ValueBounds a) {
    double low = MIN(a.low, FLT_MAX), high = MAX(a.high, -FLT_MAX);
    low -= fabs(low) * LAST_DIGITS + 4.0 * FLT_MIN;
    high += fabs(high) * LAST_DIGITS + 4.0 * FLT_MIN;
    return (ValueBounds){a.low >= 0 ? MAX(low, 0) : low, high, a.may_be_undefined};
}

static double raised(double base, double exponent) {
    return deem_power((float)base, (float)exponent);
}

/* A base below FLT_MIN counts as 0 for some exponents, and as itself for others. */
static ValueBounds any_power(const ValueBounds *x) {
    if (x[0].low < 0) return UNBOUNDED;
    const ValueBounds bases = between(x[0].low < FLT_MIN ? 0 : x[0].low, MAX(x[0].high, FLT_MIN));
    return with_margin(over_corners((ValueBounds[]){bases, x[1]}, raised));
}

static ValueBounds power(const ValueBounds *x) {
    enum { MOST_MULTIPLIED_OUT = 4 };
    double exponent = x[1].low;
    if (exponent != x[1].high || exponent != floor(exponent) || exponent < 0 || isinf(exponent))
        return any_power(x);
    const ValueBounds rises[] = {fmod(exponent, 2) == 0 ? magnitude(x) : x[0], x[1]};
    ValueBounds ends = over_corners(rises, raised);
    return exponent <= MOST_MULTIPLIED_OUT ? ends : with_margin(ends);
}

static ValueBounds exponential(const ValueBounds *x) {
    return with_margin(
        between(deem_exponential((float)x[0].low), deem_exponential((float)x[0].high)));
}

static ValueBounds logarithm(const ValueBounds *x) {
    if (x[0].low < 0) return UNBOUNDED;
    return with_margin(between(deem_logarithm((float)x[0].low), deem_logarithm((float)x[0].high)));
}

/* Whether the angles come by `degrees`, in any turn. */
static bool passes(ValueBounds angles, double degrees) {
    return floor((angles.high - degrees) / 360) >= ceil((angles.low - degrees) / 360);
}

static ValueBounds wave(ValueBounds angles, int quarters) {
    if (magnitude(&angles).high > 1e9) return undefined_if(!is_finite(angles), between(-1, 1));
    double a = deem_sine_of_degrees((float)angles.low, quarters);
    double b = deem_sine_of_degrees((float)angles.high, quarters);
    double crest = 90 - 90.0 * quarters;
    return between(passes(angles, crest + 180) ? -1 : MAX(MIN(a, b) - 1e-6, -1),
                   passes(angles, crest) ? 1 : MIN(MAX(a, b) + 1e-6, 1));
}

static ValueBounds sine(const ValueBounds *x) {
    return wave(x[0], 0);
}

static ValueBounds cosine(const ValueBounds *x) {
    return wave(x[0], 1);
}

static ValueBounds noise(const ValueBounds *x) {
    return undefined_if(x[0].low <= 0, between(0, 1));
}

static ValueBounds gap(const ValueBounds *x) {
    if (x[2].low != x[2].high || x[2].may_be_undefined) return UNBOUNDED;
    float step = (float)x[2].low;
    return between(gap_between((float)x[0].low, (float)x[1].high, step),
                   gap_between((float)x[0].high, (float)x[1].low, step));
}

static ValueBounds not_negative(const ValueBounds *x) {
    (void)x;
    return (ValueBounds){0, INFINITY, true};
}

enum { INTS, FLOATS };

static const struct {
    IntervalRule *rule;
    uint8_t reads;
} rules[OP_COUNT_OF_OPS] = {
    [OP_NOT] = {logical_not, INTS},
    [OP_AND] = {logical_and, INTS},
    [OP_OR] = {logical_or, INTS},
    [OP_TO_FLOAT] = {unchanged, INTS},
    [OP_TO_INT] = {truncated, FLOATS},
    [OP_EQUAL] = {equal, INTS},
    [OP_NOT_EQUAL] = {not_equal, INTS},
    [OP_LESS] = {less, INTS},
    [OP_LESS_EQUAL] = {less_equal, INTS},
    [OP_ADD] = {sum, INTS},
    [OP_SUBTRACT] = {difference, INTS},
    [OP_MULTIPLY] = {product, INTS},
    [OP_REMAINDER] = {int_remainder, INTS},
    [OP_NEGATE] = {negation, INTS},
    [OP_ABS] = {magnitude, INTS},
    [OP_MIN] = {least, INTS},
    [OP_MAX] = {greatest, INTS},
    [OP_FLOAT_EQUAL] = {equal, FLOATS},
    [OP_FLOAT_NOT_EQUAL] = {not_equal, FLOATS},
    [OP_FLOAT_LESS] = {less, FLOATS},
    [OP_FLOAT_LESS_EQUAL] = {less_equal, FLOATS},
    [OP_FLOAT_ADD] = {sum, FLOATS},
    [OP_FLOAT_SUBTRACT] = {difference, FLOATS},
    [OP_FLOAT_MULTIPLY] = {product, FLOATS},
    [OP_FLOAT_DIVIDE] = {quotient, FLOATS},
    [OP_FLOAT_REMAINDER] = {float_remainder, FLOATS},
    [OP_FLOAT_NEGATE] = {negation, FLOATS},
    [OP_FLOAT_ABS] = {magnitude, FLOATS},
    [OP_FLOAT_MIN] = {least, FLOATS},
    [OP_FLOAT_MAX] = {greatest, FLOATS},
    [OP_FLOOR] = {rounded_down, FLOATS},
    [OP_CEIL] = {rounded_up, FLOATS},
    [OP_ROUND] = {rounded, FLOATS},
    [OP_SQRT] = {square_root, FLOATS},
    [OP_GAP] = {gap, FLOATS},
    [OP_LENGTH] = {not_negative},
    [OP_DISTANCE] = {not_negative},
    [OP_PATH_LENGTH] = {not_negative},
    [OP_AGE] = {not_negative},
    [OP_TIME] = {not_negative},
    [OP_SINCE] = {not_negative},
    [OP_RANDOM] = {anywhere_between},
    [OP_POWER] = {power, FLOATS},
    [OP_EXPONENTIAL] = {exponential, FLOATS},
    [OP_LOGARITHM] = {logarithm, FLOATS},
    [OP_SINE] = {sine, FLOATS},
    [OP_COSINE] = {cosine, FLOATS},
    [OP_NOISE] = {noise, FLOATS},
};

bool deem_interval_takes_floats(uint32_t op) {
    return op < COUNT_OF(rules) && rules[op].reads == FLOATS;
}

static double clamped(double value, double low, double high) {
    return MIN(MAX(value, low), high);
}

ValueBounds deem_interval_apply(const Node *node, const ValueBounds operands[3]) {
    IntervalRule *rule = node->op < COUNT_OF(rules) ? rules[node->op].rule : NULL;
    ValueBounds exact = rule ? rule(operands) : UNBOUNDED;
    if (node->type == DEEM_BOOL) {
        return (ValueBounds){clamped(exact.low, 0, 1), clamped(exact.high, 0, 1),
                             exact.may_be_undefined};
    }
    if (isnan(exact.low) || isnan(exact.high)) exact = UNBOUNDED;
    bool is_undefined = exact.may_be_undefined || may_read_nan(operands);
    if (node->type == DEEM_FLOAT || node->type == DEEM_VEC3)
        return (ValueBounds){(float)exact.low, (float)exact.high, is_undefined};
    return (ValueBounds){clamped(exact.low, INT32_MIN, INT32_MAX),
                         clamped(exact.high, INT32_MIN, INT32_MAX), is_undefined};
}
