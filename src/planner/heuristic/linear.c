#include "planner/heuristic/linear.h"

#include "planner/ground/classify.h"

/* Terms share parts, so walking one as a tree could take for ever. */
enum { MAX_VISITS = 4096 };

#define FLOAT_ERROR 0x1p-23

Numbers deem_numbers_make(Reach *reach, const uint64_t *start, double horizon, Arena *arena) {
    const Task *task = reach->task;
    Numbers numbers = {task, reach, start, horizon, arena};
    numbers.writers = arena_zeroed(arena, task->fields.count, sizeof *numbers.writers);
    numbers.extents = ARENA_NEW(arena, Extent, task->fields.count);
    for (uint32_t i = 0; i < task->operators.count; i++) {
        if (!deem_reach_allows(reach, &task->operators.items[i])) continue;
        EACH (const Change, change, task->operators.items[i].changes)
            ARENA_PUSH(arena, numbers.writers[change->field], (FieldChange){i, change});
    }
    return numbers;
}

static double magnitude_of(Interval interval) {
    return MAX(fabs(interval.low), fabs(interval.high));
}

static Interval overlap(Interval a, Interval b) {
    return (Interval){MAX(a.low, b.low), MIN(a.high, b.high)};
}

static Interval amounts_between(const Field *field, uint32_t low, uint32_t high) {
    return (Interval){amount_in(field, low), amount_in(field, high)};
}

static Interval range_of(Numbers *numbers, Term term, deem_type type) {
    const Range range = deem_reach_range(numbers->reach, term);
    if (!range.is_known) return (Interval){-INFINITY, INFINITY};
    if (type != DEEM_FLOAT) return (Interval){range.low.i, range.high.i};
    const bool is_sound = range.low.f <= range.high.f;
    return is_sound ? (Interval){range.low.f, range.high.f} : (Interval){-INFINITY, INFINITY};
}

/* The constant of `x = x + c` or `x = x - c`, where that is worked out just as `x += c` is. */
static bool adds_constant(const Terms *terms, const Node *assign, Term *added_to, double *amount) {
    const Node *sum = term_node(terms, assign->operands[1]);
    const bool is_float = sum->op == OP_FLOAT_ADD || sum->op == OP_FLOAT_SUBTRACT;
    const bool subtracts = sum->op == OP_SUBTRACT || sum->op == OP_FLOAT_SUBTRACT;
    if (assign->parameters != ASSIGN_SET || is_float != (assign->type == DEEM_FLOAT) ||
        !(is_float || subtracts || sum->op == OP_ADD))
        return false;
    const int fixed = subtracts || term_is_constant(terms, sum->operands[1]);
    if (!term_is_constant(terms, sum->operands[fixed])) return false;
    const Value constant = term_node(terms, sum->operands[fixed])->constant;
    *amount = (subtracts ? -1 : 1) * (is_float ? (double)constant.f : (double)constant.i);
    *added_to = sum->operands[!fixed];
    return isfinite(*amount);
}

/* True if the term keeps within the field's limits, being the field or an assignment to it. */
static bool is_amount_of(const Task *task, const Field *field, Term term) {
    const Node *node = term_node(&task->terms, term);
    return term == field->term || (node->op == OP_ASSIGN && node->subject == field->variable);
}

/* If the term adds something to another, sets `added_to` to that one. In stored units. */
static bool find_addend(Numbers *numbers, const Field *field, Term term, Term *added_to,
                        Interval *addend) {
    const Task *task = numbers->task;
    const Node *node = term_node(&task->terms, term);
    const double step = field_variable(task, field)->step;
    if (node->op != OP_ASSIGN) return false;
    *added_to = node->operands[0];
    if (deem_term_amount(task, term, &addend->low) ||
        (!step && adds_constant(&task->terms, node, added_to, &addend->low) &&
         is_amount_of(task, field, *added_to))) {
        addend->high = addend->low;
    } else if (node->parameters == ASSIGN_ADD || node->parameters == ASSIGN_SUBTRACT) {
        const Interval range = range_of(numbers, node->operands[1], node->enumeration);
        const double scale = (node->parameters == ASSIGN_ADD ? 1 : -1) / (step ? step : 1);
        *addend = (Interval){MIN(range.low * scale, range.high * scale),
                             MAX(range.low * scale, range.high * scale)};
    } else {
        return false;
    }
    if (field->coding == CODING_WHOLE) *addend = (Interval){floor(addend->low), ceil(addend->high)};
    return true;
}

/* What a term is beyond its field's amount `before`. A bound that stops an addition makes it less
 * of a change. `is_dyadic` is cleared unless floats hold every addend exactly beside large sums. */
static Interval delta_of(Numbers *numbers, const Field *field, Term term, Interval before,
                         double rounding, bool *is_dyadic) {
    if (term == field->term) return (Interval){0, 0};
    const Interval limits = amounts_between(field, 0, field->last);
    const deem_type type = field->coding == CODING_FLOAT ? DEEM_FLOAT : DEEM_INT;
    Term added_to;
    Interval addend;
    if (!find_addend(numbers, field, term, &added_to, &addend)) {
        const Interval after = overlap(range_of(numbers, term, type), limits);
        *is_dyadic &= after.low == after.high && fmod(after.low, 0x1p-4) == 0;
        return (Interval){after.low - before.high, after.high - before.low};
    }
    *is_dyadic &= addend.low == addend.high && fmod(addend.low, 0x1p-4) == 0;
    const Interval so_far = delta_of(numbers, field, added_to, before, rounding, is_dyadic);
    return (Interval){MIN(so_far.low + addend.low - rounding, limits.high - before.high),
                      MAX(so_far.high + addend.high + rounding, limits.low - before.low)};
}

static Interval delta_within(Numbers *numbers, const Operator *op, const Change *change,
                             Extent extent, bool *is_dyadic) {
    const Field *field = &numbers->task->fields.items[change->field];
    reach_suppose(numbers->reach, op->tests);
    const Span span = deem_reach_span(numbers->reach, change->field);
    const Interval before = overlap(extent.amounts, amounts_between(field, span.low, span.high));
    /* Beyond the horizon the operator cannot run, so it may be said to do anything. */
    if (before.low > before.high) return (Interval){0, 0};
    return delta_of(numbers, field, change->term, before, extent.rounding, is_dyadic);
}

const Extent *deem_extent_of(Numbers *numbers, uint32_t index) {
    Extent *extent = &numbers->extents[index];
    if (extent->is_known) return extent;
    const Field *field = &numbers->task->fields.items[index];
    const Span *span = &numbers->reach->spans[index];
    const double start = amount_in(field, code_in(field, numbers->start));
    const Interval reached = amounts_between(field, span->low, span->high);
    *extent = (Extent){{MIN(reached.low, start), MAX(reached.high, start)}, .is_known = true};
    bool is_dyadic = fmod(start, 0x1p-4) == 0 && fmod(amount_in(field, 0), 0x1p-4) == 0 &&
                     fmod(amount_in(field, field->last), 0x1p-4) == 0;
    Interval step = {0, 0};
    EACH (const FieldChange, writer, numbers->writers[index]) {
        const Interval delta = delta_within(numbers, &numbers->task->operators.items[writer->op],
                                            writer->change, *extent, &is_dyadic);
        step = (Interval){MIN(step.low, delta.low), MAX(step.high, delta.high)};
    }
    /* Rounding to the nearest float at most doubles an addition. */
    const double steps = numbers->horizon * (field->coding == CODING_FLOAT ? 2 : 1);
    extent->amounts =
        overlap(extent->amounts, (Interval){start + steps * step.low, start + steps * step.high});
    const double magnitude = magnitude_of(extent->amounts);
    if (field->coding == CODING_FLOAT && !(is_dyadic && magnitude < 0x1p20))
        extent->rounding = magnitude * FLOAT_ERROR / 2;
    return extent;
}

Interval deem_change_delta(Numbers *numbers, const Operator *op, const Change *change) {
    bool is_dyadic = true;
    return delta_within(numbers, op, change, *deem_extent_of(numbers, change->field), &is_dyadic);
}

typedef struct Linearizer {
    Numbers *numbers;
    LinearForm *form;
    uint32_t visits;
} Linearizer;

static void add_weight(Linearizer *linearizer, uint32_t field, double weight) {
    CoefficientList *sum = &linearizer->form->sum;
    uint32_t at = 0;
    while (at < sum->count && sum->items[at].index < field) at++;
    if (at == sum->count || sum->items[at].index != field) {
        ARENA_PUSH(linearizer->numbers->arena, *sum, (Coefficient){0});
        memmove(sum->items + at + 1, sum->items + at, (sum->count - 1 - at) * sizeof *sum->items);
        sum->items[at] = (Coefficient){field};
    }
    sum->items[at].value += weight;
}

static double constant_of(const Terms *terms, Term term, bool is_float) {
    const Value value = term_node(terms, term)->constant;
    return is_float ? (double)value.f : (double)value.i;
}

static double add_term(Linearizer *linearizer, Term term, bool is_float, double scale);

static double add_scaled(Linearizer *linearizer, Term term, bool is_float, double scale,
                         double factor) {
    return fabs(factor) * add_term(linearizer, term, is_float, scale * factor);
}

static double add_operation(Linearizer *linearizer, const Node *node, double scale) {
    const Task *task = linearizer->numbers->task;
    const Terms *terms = &task->terms;
    const Term a = node->operands[0], b = node->operands[1];
    const bool is_float = node->type == DEEM_FLOAT;
    switch (node->op) {
    case OP_TO_FLOAT: return add_term(linearizer, a, false, scale);
    case OP_DECODE:
        return add_scaled(linearizer, a, false, scale,
                          task->view->model->variables.items[node->subject].step);
    case OP_NEGATE:
    case OP_FLOAT_NEGATE: return add_term(linearizer, a, is_float, -scale);
    case OP_GAP:
        linearizer->form->error += fabs(scale) * constant_of(terms, node->operands[2], true) / 4;
        /* FALLTHROUGH */
    case OP_SUBTRACT:
    case OP_FLOAT_SUBTRACT:
    case OP_ADD:
    case OP_FLOAT_ADD: {
        const bool adds = node->op == OP_ADD || node->op == OP_FLOAT_ADD;
        const double first = add_term(linearizer, a, is_float, scale);
        return first + add_term(linearizer, b, is_float, adds ? scale : -scale);
    }
    case OP_MULTIPLY:
    case OP_FLOAT_MULTIPLY: {
        const Term fixed = term_is_constant(terms, a) ? a : b;
        if (!term_is_constant(terms, fixed)) return NAN;
        return add_scaled(linearizer, fixed == a ? b : a, is_float, scale,
                          constant_of(terms, fixed, is_float));
    }
    case OP_FLOAT_DIVIDE:
        if (!term_is_constant(terms, b)) return NAN;
        return add_scaled(linearizer, a, true, scale, 1 / constant_of(terms, b, true));
    default: return NAN;
    }
}

/* Returns how large the term can be, or NaN if it is not linear, or may saturate. */
static double add_term(Linearizer *linearizer, Term term, bool is_float, double scale) {
    Numbers *numbers = linearizer->numbers;
    const Node *node = term_node(&numbers->task->terms, term);
    if (++linearizer->visits > MAX_VISITS) return NAN;
    linearizer->form->is_whole &= !is_float;
    if (node->op == OP_CONSTANT) {
        const double constant = constant_of(&numbers->task->terms, term, is_float);
        linearizer->form->constant += scale * constant;
        return fabs(constant);
    }
    if (node->op == OP_FIELD) {
        if (!is_number(numbers->task, &numbers->task->fields.items[node->subject])) return NAN;
        add_weight(linearizer, node->subject, scale);
        return magnitude_of(deem_extent_of(numbers, node->subject)->amounts);
    }
    const double magnitude = add_operation(linearizer, node, scale);
    if (is_float) linearizer->form->error += fabs(scale) * magnitude * FLOAT_ERROR;
    return magnitude < (is_float ? 1e38 : INT32_MAX) ? magnitude : NAN;
}

bool deem_linear_difference(Numbers *numbers, Term a, Term b, LinearForm *form) {
    const Terms *terms = &numbers->task->terms;
    const bool is_float = term_node(terms, term_is_constant(terms, a) ? b : a)->type == DEEM_FLOAT;
    *form = (LinearForm){.is_whole = true};
    Linearizer linearizer = {numbers, form};
    const double first = add_term(&linearizer, a, is_float, 1);
    if (!isfinite(first + add_term(&linearizer, b, is_float, -1))) return false;
    uint32_t kept = 0;
    EACH (const Coefficient, weight, form->sum) {
        if (weight->value != 0) form->sum.items[kept++] = *weight;
    }
    form->sum.count = kept;
    return kept && isfinite(form->constant + form->error);
}
