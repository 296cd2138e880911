/* Turns conditions into needs. */
#include "planner/heuristic/numeric_task.h"

/* Terms share parts, so a condition is taken apart only this far. */
enum { MAX_PARTS = 256 };

typedef ARRAY(Need) NeedList;

typedef struct Translator {
    NumericTask *numeric;
    Numbers *numbers;
    Arena *arena;
    ModeKind ignored;
    Map by_hash;
    uint32_t parts; /* of the condition at hand */
} Translator;

static bool are_same_tests(const FieldTest *a, const FieldTest *b) {
    if (a->field != b->field || a->low != b->low || a->high != b->high) return false;
    for (uint32_t code = a->low; a->set != b->set && code <= a->high; code++) {
        if (test_allows(a, code) != test_allows(b, code)) return false;
    }
    return true;
}

static bool are_same(const Quantity *a, const Quantity *b) {
    if (a->kind != b->kind || a->term != b->term || a->is_negated != b->is_negated ||
        a->sum.count != b->sum.count || !are_same_tests(&a->test, &b->test))
        return false;
    for (uint32_t i = 0; i < a->sum.count; i++) {
        const Coefficient own = a->sum.items[i], other = b->sum.items[i];
        if (own.index != other.index || own.value != other.value) return false;
    }
    return true;
}

static uint32_t intern(Translator *translator, Quantity quantity) {
    NumericTask *numeric = translator->numeric;
    uint64_t hash = hash_add(quantity.term, field_key(quantity.test.field, quantity.test.low));
    EACH (const Coefficient, weight, quantity.sum)
        hash = hash_number(hash_add(hash, weight->index), weight->value);
    for (uint32_t known; (known = map_get(&translator->by_hash, hash)) != NO_INDEX; hash++) {
        if (are_same(&numeric->quantities.items[known], &quantity)) return known;
    }
    const Coefficients sum = quantity.sum;
    ARENA_KEEP(translator->arena, quantity.sum, sum);
    deem_map_put(translator->arena, &translator->by_hash, hash, numeric->quantities.count);
    ARENA_PUSH(translator->arena, numeric->quantities, quantity);
    return numeric->quantities.count - 1;
}

static void add_need(Translator *translator, NeedList *needs, Quantity quantity, double least,
                     double aim) {
    const uint32_t index = intern(translator, quantity);
    translator->numeric->effort += 3 + needs->count / 8;
    EACH (Need, earlier, *needs) {
        if (earlier->quantity != index) continue;
        *earlier = (Need){index, MAX(earlier->least, least), MAX(earlier->aim, aim)};
        return;
    }
    ARENA_PUSH(translator->arena, *needs, (Need){index, least, aim});
}

static void add_test(Translator *translator, NeedList *needs, const FieldTest *test) {
    const Task *task = translator->numbers->task;
    const Field *field = &task->fields.items[test->field];
    const ModeKind mode = translator->numeric->modes->kinds[test->field];
    if (mode >= translator->ignored) return;
    if (!is_number(task, field)) {
        add_need(translator, needs, (Quantity){QUANTITY_TEST, mode, .test = *test}, 1, 1);
        return;
    }
    for (int sign = 1; sign >= -1; sign -= 2) {
        if (sign > 0 ? test->low == 0 : test->high == field->last) continue;
        const double least = sign * amount_in(field, sign > 0 ? test->low : test->high);
        const Coefficient weight = {test->field, sign};
        add_need(translator, needs, (Quantity){QUANTITY_SUM, mode, {&weight, 1}}, least, least);
    }
}

/* That `greater` is at least `less`. False if they are not sums of fields. */
static bool add_order(Translator *translator, NeedList *needs, Term greater, Term less,
                      bool is_strict) {
    LinearForm form;
    if (!deem_linear_difference(translator->numbers, greater, less, &form)) return false;
    double least = (is_strict && form.is_whole) - form.constant;
    double aim = least + (is_strict && !form.is_whole ? 1e-6 * (1 + fabs(least)) : 0);
    least -= form.error;
    if (form.sum.count == 1) {
        const double scale = fabs(form.sum.items[0].value);
        form.sum.items[0].value /= scale;
        least /= scale;
        aim /= scale;
    }
    add_need(translator, needs, (Quantity){QUANTITY_SUM, .sum = {form.sum.items, form.sum.count}},
             least, aim);
    return true;
}

static void add_condition(Translator *translator, NeedList *needs, Term term, bool is_negated);

typedef ARRAY(Needs) Ways;

static bool is_equality(const Node *node, bool is_negated) {
    return is_negated ? node->op == OP_NOT_EQUAL || node->op == OP_FLOAT_NOT_EQUAL
                      : node->op == OP_EQUAL || node->op == OP_FLOAT_EQUAL;
}

static void add_ways(Translator *translator, Ways *ways, Term term, bool is_negated) {
    const Node *node = term_node(&translator->numbers->task->terms, term);
    const Term *operands = node->operands;
    NeedList needs = {0}, others = {0};
    if (node->op == OP_NOT) {
        add_ways(translator, ways, operands[0], !is_negated);
    } else if (node->op == (is_negated ? OP_AND : OP_OR) && ++translator->parts < MAX_PARTS) {
        for (int i = 0; i < 2; i++) add_ways(translator, ways, operands[i], is_negated);
    } else if (is_equality(node, !is_negated) &&
               add_order(translator, &needs, operands[0], operands[1], true) &&
               add_order(translator, &others, operands[1], operands[0], true)) {
        ARENA_PUSH(translator->arena, *ways, (Needs){needs.items, needs.count});
        ARENA_PUSH(translator->arena, *ways, (Needs){others.items, others.count});
    } else if (is_equality(node, !is_negated)) {
        add_need(translator, &needs, (Quantity){QUANTITY_TERM, .term = term, is_negated}, 1, 1);
        ARENA_PUSH(translator->arena, *ways, (Needs){needs.items, needs.count});
    } else {
        add_condition(translator, &needs, term, is_negated);
        ARENA_PUSH(translator->arena, *ways, (Needs){needs.items, needs.count});
    }
}

static void add_opaque(Translator *translator, NeedList *needs, Term term, bool is_negated) {
    const ModeKind mode = deem_mode_of_term(translator->numeric->modes, term);
    if (mode >= translator->ignored) return;
    const Node *node = term_node(&translator->numbers->task->terms, term);
    Ways ways = {0};
    if ((node->op == (is_negated ? OP_AND : OP_OR) || is_equality(node, !is_negated)) &&
        ++translator->parts < MAX_PARTS)
        add_ways(translator, &ways, term, is_negated);
    const Quantity quantity = {QUANTITY_TERM, mode, .term = term, is_negated,
                               .ways = {ways.items, ways.count > 1 ? ways.count : 0}};
    add_need(translator, needs, quantity, 1, 1);
}

static void add_condition(Translator *translator, NeedList *needs, Term term, bool is_negated) {
    const Node *node = term_node(&translator->numbers->task->terms, term);
    const Term a = node->operands[0], b = node->operands[1];
    const bool is_less = node->op == OP_LESS || node->op == OP_FLOAT_LESS;
    if (node->op == OP_NOT) {
        add_condition(translator, needs, a, !is_negated);
    } else if (node->op == (is_negated ? OP_OR : OP_AND) && ++translator->parts < MAX_PARTS) {
        add_condition(translator, needs, a, is_negated);
        add_condition(translator, needs, b, is_negated);
    } else if (is_less || node->op == OP_LESS_EQUAL || node->op == OP_FLOAT_LESS_EQUAL) {
        if (!add_order(translator, needs, is_negated ? a : b, is_negated ? b : a,
                       is_less != is_negated))
            add_opaque(translator, needs, term, is_negated);
    } else if (!is_equality(node, is_negated) || !add_order(translator, needs, a, b, false) ||
               !add_order(translator, needs, b, a, false)) {
        add_opaque(translator, needs, term, is_negated);
    }
}

static Needs needs_of(Translator *translator, const Operator *op) {
    NeedList needs = {.room = op->tests.count + op->checks.count};
    needs.items = ARENA_RAW(translator->arena, Need, needs.room);
    EACH (const FieldTest, test, op->tests) add_test(translator, &needs, test);
    EACH (const Term, check, op->checks) {
        translator->parts = 0;
        add_condition(translator, &needs, *check, false);
    }
    return (Needs){needs.items, needs.count};
}

static double least_cost(Reach *reach, const Operator *op) {
    if (!op->cost_term) return op->cost;
    reach_suppose(reach, op->tests);
    const Range range = deem_reach_range(reach, op->cost_term);
    return range.is_known && range.low.f > 0 && range.low.f < INFINITY ? range.low.f : 0;
}

NumericTask deem_numeric_task_make(Numbers *numbers, Modes *modes, ModeKind ignored,
                                   Evaluator *evaluator) {
    const Task *task = numbers->task;
    NumericTask numeric = {evaluator, modes};
    Translator translator = {&numeric, numbers, numbers->arena, ignored};
    numeric.goal = needs_of(&translator, &task->goal);
    numeric.actions = ARENA_NEW(numbers->arena, NumericAction, task->operators.count);
    for (uint32_t i = 0; i < task->operators.count; i++) {
        const Operator *op = &task->operators.items[i];
        if (!deem_reach_allows(numbers->reach, op)) continue;
        numeric.actions[i] = (NumericAction){true, least_cost(numbers->reach, op)};
        numeric.actions[i].needs = needs_of(&translator, op);
    }
    evaluator_enter(evaluator, numbers->start);
    EACH (Quantity, quantity, numeric.quantities)
        quantity->start = quantity_now(evaluator, quantity);
    if (!deem_gains_find(&numeric, numbers)) numeric.actions = NULL;
    return numeric;
}
