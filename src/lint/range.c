#include "lint/range.h"

Range deem_range_tighten(Range range) {
    range.low = ceil(range.low);
    range.high = floor(range.high);
    if (range_is_empty(range)) return NO_VALUES;
    while (!(range.members & member_bit(range.low))) range.low++;
    while (!(range.members & member_bit(range.high))) range.high--;
    return range.low > range.high ? NO_VALUES : range;
}

Range deem_range_without(Range range, double whole) {
    if (whole < range.low || whole > range.high) return range;
    if (range.high - range.low < 64) range.members &= ~member_bit(whole);
    range.low += range.low == whole;
    range.high -= range.high == whole;
    return deem_range_tighten(range);
}

Range deem_type_range(const Model *model, deem_type type, uint32_t enumeration) {
    switch (type) {
    case DEEM_BOOL: return range_between(0, 1);
    case DEEM_INT: return range_between(INT32_MIN, INT32_MAX);
    case DEEM_ENUM:
        return range_between(0, model->enumerations.items[enumeration].values.count - 1);
    case DEEM_ENTITY:
    case DEEM_STRING: return range_between(0, INT32_MAX);
    default: return ANY_NUMBER;
    }
}

Range deem_constant_range(deem_type type, Value value) {
    if (is_whole_type(type)) return whole_range(value.i);
    return type == DEEM_VEC3 || isnan(value.f) ? ANY_NUMBER : range_between(value.f, value.f);
}

Range deem_declared_range(const Model *model, const Variable *variable) {
    if (variable->type == DEEM_INT) return range_between(variable->low.i, variable->high.i);
    if (variable->type == DEEM_FLOAT) {
        return range_between((float)variable->min, (float)variable->max);
    }
    return deem_type_range(model, variable->type, variable->enumeration);
}

static Range spanning(double a, double b, double c, double d) {
    if (isnan(a) || isnan(b) || isnan(c) || isnan(d)) return ANY_NUMBER;
    return range_between(fmin(fmin(a, b), fmin(c, d)), fmax(fmax(a, b), fmax(c, d)));
}

static Range sum_of(Range a, Range b) {
    return spanning(a.low + b.low, a.low + b.low, a.high + b.high, a.high + b.high);
}

static Range negated(Range a) {
    return range_between(-a.high, -a.low);
}

static Range magnitude(Range a) {
    return range_between(fmax(0, fmax(a.low, -a.high)), fmax(-a.low, a.high));
}

/* An infinite end stands for values without a bound, which 0 still makes 0. */
static double times(double a, double b) {
    return a == 0 || b == 0 ? 0 : a * b;
}

static Range quotient_of(Range a, Range b) {
    if (b.low <= 0 && b.high >= 0) return ANY_NUMBER;
    return spanning(a.low / b.low, a.low / b.high, a.high / b.low, a.high / b.high);
}

/* `gap` is how far below the divisor a remainder is sure to stay. */
static Range remainder_of(Range a, Range b, double gap) {
    if (b.low <= 0 && b.high >= 0) return ANY_NUMBER;
    double most = magnitude(b).high - gap;
    return range_between(fmax(fmin(a.low, 0), -most), fmin(fmax(a.high, 0), most));
}

static Range rising(double (*function)(double), Range a) {
    return range_between(function(a.low), function(a.high));
}

static Range exact_range(Op op, Range a, Range b) {
    switch (op) {
    case OP_TO_FLOAT: return range_between(a.low, a.high);
    case OP_TO_INT: return rising(trunc, a);
    case OP_ADD:
    case OP_FLOAT_ADD: return sum_of(a, b);
    case OP_SUBTRACT:
    case OP_FLOAT_SUBTRACT: return sum_of(a, negated(b));
    case OP_MULTIPLY:
    case OP_FLOAT_MULTIPLY:
        return spanning(times(a.low, b.low), times(a.low, b.high), times(a.high, b.low),
                        times(a.high, b.high));
    case OP_FLOAT_DIVIDE: return quotient_of(a, b);
    case OP_REMAINDER: return remainder_of(a, b, 1);
    case OP_FLOAT_REMAINDER: return remainder_of(a, b, 0);
    case OP_NEGATE:
    case OP_FLOAT_NEGATE: return negated(a);
    case OP_ABS:
    case OP_FLOAT_ABS: return magnitude(a);
    case OP_MIN:
    case OP_FLOAT_MIN: return range_between(fmin(a.low, b.low), fmin(a.high, b.high));
    case OP_MAX:
    case OP_FLOAT_MAX: return range_between(fmax(a.low, b.low), fmax(a.high, b.high));
    case OP_FLOOR: return rising(floor, a);
    case OP_CEIL: return rising(ceil, a);
    case OP_ROUND: return rising(round, a);
    case OP_SQRT: return a.low < 0 ? ANY_NUMBER : rising(sqrt, a);
    case OP_RANDOM: return range_between(fmin(a.low, b.low), fmax(a.high, b.high));
    case OP_LENGTH:
    case OP_DISTANCE:
    case OP_AGE:
    case OP_TIME:
    case OP_SINCE: return range_between(0, INFINITY);
    default: return ANY_NUMBER;
    }
}

Range deem_operation_range(const Model *model, const Node *node, Range a, Range b) {
    Range exact = exact_range((Op)node->op, a, b);
    /* Rounding keeps order, so the rounded ends bound the rounded results. */
    if (!is_whole_type(node->type)) return range_between((float)exact.low, (float)exact.high);
    Range allowed = deem_type_range(model, node->type, node->enumeration);
    return range_clamp(exact, allowed.low, allowed.high);
}
