/* The range of a term, from the spans of its fields. model/interval.h does the arithmetic of
 * expressions; only the planner's own operations, which store and decode, are worked out here. */
#include "model/interval.h"
#include "planner/heuristic/reachability.h"

static const Range UNKNOWN = {false};

static bool is_less(deem_type type, Value a, Value b) {
    return type == DEEM_FLOAT ? a.f < b.f : a.i < b.i;
}

static Range exactly(Value value) {
    return (Range){true, value, value};
}

static Range either_of(deem_type type, Range a, Range b) {
    if (!a.is_known || !b.is_known) return UNKNOWN;
    if (type == DEEM_VEC3) return same_value(a.low, b.low) ? a : UNKNOWN;
    if (type == DEEM_FLOAT && (isnan(a.low.f) || isnan(b.low.f))) return UNKNOWN;
    return (Range){true, is_less(type, b.low, a.low) ? b.low : a.low,
                   is_less(type, a.high, b.high) ? b.high : a.high};
}

static bool is_single(const Range *range) {
    return range->is_known && same_value(range->low, range->high);
}

static Range field_range(const Reach *reach, const Node *node) {
    const Field *field = &reach->task->fields.items[node->subject];
    Span span = deem_reach_span(reach, node->subject);
    if (field->coding == CODING_VEC3 || span.low > span.high) return UNKNOWN;
    if (field->coding != CODING_LISTED)
        return (Range){true, field_value(field, span.low), field_value(field, span.high)};
    /* The lowest and highest of many entities would say little, and take long to find. */
    if (node->type == DEEM_ENTITY && span.high - span.low > SMALL_FIELD) return UNKNOWN;
    Range range = exactly(field_value(field, span.low));
    for (uint32_t code = span.low; code <= span.high && range.is_known; code++) {
        if (bit_get(span.set, code))
            range = either_of(node->type, range, exactly(field_value(field, code)));
    }
    return range;
}

static bool has_extremes_at_corners(const Node *node, const Range *operands) {
    if (node->op != OP_ASSIGN) return node->op == OP_DECODE;
    return node->type != DEEM_STRING && node->type != DEEM_VEC3 &&
           (node->parameters < ASSIGN_DIVIDE ||
            (node->parameters == ASSIGN_DIVIDE && is_single(&operands[1])));
}

static Range over_corners(const Reach *reach, const Node *node, const Range *operands) {
    Range range = UNKNOWN;
    for (unsigned corner = 0; corner < 4; corner++) {
        const Value values[] = {corner & 1 ? operands[0].high : operands[0].low,
                                corner & 2 ? operands[1].high : operands[1].low, operands[2].low};
        bool faulted = false;
        Value value = deem_term_apply(reach->task->view, node, values, &faulted);
        if (faulted && node->op == OP_ASSIGN && node->type == DEEM_FLOAT) {
            /* A sum that overflows is refused, so the last one that is not lies just short of it.
             */
            Node unbounded = {node->parameters == ASSIGN_ADD        ? OP_FLOAT_ADD
                              : node->parameters == ASSIGN_SUBTRACT ? OP_FLOAT_SUBTRACT
                                                                    : OP_FLOAT_MULTIPLY};
            bool is_float = node->enumeration == DEEM_FLOAT;
            faulted = node->parameters == ASSIGN_SET || node->parameters > ASSIGN_MULTIPLY;
            const Value floats[] = {
                values[0], is_float ? values[1] : float_value((float)values[1].i), values[2]};
            value = deem_term_apply(reach->task->view, &unbounded, floats, &faulted);
        }
        if (faulted || (node->type == DEEM_FLOAT && isnan(value.f))) return UNKNOWN;
        range = corner ? either_of(node->type, range, exactly(value)) : exactly(value);
    }
    return range;
}

/* Bounds on these would sharpen estimates, and so change which of several equally cheap plans a
 * seed gives. */
static bool is_left_open(uint32_t op) {
    return op == OP_ABS || op == OP_FLOAT_ABS || op == OP_REMAINDER || op == OP_FLOAT_REMAINDER;
}

static Range of_arithmetic(const Node *node, const Range *operands) {
    const bool takes_floats = deem_interval_takes_floats(node->op);
    ValueBounds bounds[3];
    for (int i = 0; i < 3; i++) {
        const Value low = operands[i].low, high = operands[i].high;
        bounds[i] = takes_floats ? (ValueBounds){low.f, high.f, isnan(low.f)}
                                 : (ValueBounds){low.i, high.i};
    }
    const ValueBounds result = deem_interval_apply(node, bounds);
    if (result.may_be_undefined) return UNKNOWN;
    if (node->type == DEEM_FLOAT)
        return (Range){true, float_value((float)result.low), float_value((float)result.high)};
    return (Range){true, int_value((int32_t)result.low), int_value((int32_t)result.high)};
}

static Range of_operation(const Reach *reach, const Node *node, const Range *operands) {
    if (node->op == OP_CHOOSE) {
        if (is_single(&operands[0])) return operands[operands[0].low.i ? 1 : 2];
        return either_of(node->type, operands[1], operands[2]);
    }
    if (!operands[0].is_known || !operands[1].is_known || !is_single(&operands[2])) return UNKNOWN;
    if ((is_single(&operands[0]) && is_single(&operands[1])) ||
        has_extremes_at_corners(node, operands)) {
        return over_corners(reach, node, operands);
    }
    return is_left_open(node->op) ? UNKNOWN : of_arithmetic(node, operands);
}

static Range compute(Reach *reach, const Node *node) {
    if (node->op == OP_FIELD) return field_range(reach, node);
    Range range = UNKNOWN;
    if (!asks_the_world(node->op) && node->op != OP_FAULT) {
        Range operands[3];
        for (int i = 0; i < 3; i++) operands[i] = deem_reach_range(reach, node->operands[i]);
        range = of_operation(reach, node, operands);
    }
    if (!range.is_known && (node->op == OP_DISTANCE || node->op == OP_PATH_LENGTH))
        return (Range){true, float_value(0), float_value(INFINITY)};
    return range.is_known || node->type != DEEM_BOOL ? range
                                                     : (Range){true, int_value(0), int_value(1)};
}

Range deem_reach_range(Reach *reach, Term term) {
    const Terms *terms = &reach->task->terms;
    const Node *node = term_node(terms, term);
    if (node->op == OP_CONSTANT) return exactly(node->constant);
    ARENA_RESERVE(reach->arena, reach->memos, terms->nodes.count);
    while (reach->memos.count < terms->nodes.count)
        reach->memos.items[reach->memos.count++].stamp = 0;
    if (reach->memos.items[term].stamp != reach->stamp) {
        reach->memos.items[term] = (RangeMemo){reach->stamp, compute(reach, node)};
        reach->effort++;
    }
    return reach->memos.items[term].range;
}
