#include "planner/ground/classify.h"

/* A condition on a field of more codes than this is worked out state by state, not beforehand. */
enum { MAX_TABULATED = 256 };

/* A clause's tests beyond this many are found through a table, as a goal may have thousands. */
enum { SCANNED_TESTS = 32 };

static const FieldTest NEVER = {0, 1, 0};
static const FieldTest NOT_A_TEST = {NO_INDEX};

static bool holds_at(Classifier *classifier, Term term, const Field *field, uint32_t code) {
    evaluator_suppose(&classifier->evaluator, field_value(field, code));
    return evaluator_holds(&classifier->evaluator, term);
}

/* Narrows a test's range to what its set allows, and drops a set that has no holes. */
static FieldTest tightened(FieldTest test) {
    while (test.low <= test.high && !bit_get(test.set, test.low)) test.low++;
    if (test.low > test.high) return NEVER;
    while (!bit_get(test.set, test.high)) test.high--;
    for (uint32_t code = test.low; code < test.high; code++) {
        if (!bit_get(test.set, code)) return test;
    }
    test.set = NULL;
    return test;
}

static FieldTest tabulate(Classifier *classifier, Term term, uint32_t index) {
    const Field *field = &classifier->task->fields.items[index];
    uint64_t *set = ARENA_NEW(classifier->arena, uint64_t, words_for(field->last + 1));
    for (uint32_t code = 0; code <= field->last; code++) {
        if (holds_at(classifier, term, field, code)) bit_set(set, code);
    }
    classifier->task->work += field->last / 4;
    return tightened((FieldTest){index, 0, field->last, set});
}

/* True if a number only rises, or only falls, as its field's code rises. */
static bool is_monotone(const Terms *terms, Term term) {
    const Node *node = term_node(terms, term);
    Term a = node->operands[0];
    Term b = node->operands[1];
    switch (node->op) {
    case OP_FIELD: return true;
    case OP_DECODE:
    case OP_TO_FLOAT:
    case OP_NEGATE:
    case OP_FLOAT_NEGATE:
    case OP_FLOOR:
    case OP_CEIL:
    case OP_ROUND: return is_monotone(terms, a);
    case OP_FLOAT_DIVIDE:
        return term_is_constant(terms, b) && isnormal(term_node(terms, b)->constant.f) &&
               is_monotone(terms, a);
    case OP_FLOAT_ADD:
    case OP_FLOAT_SUBTRACT:
    case OP_FLOAT_MULTIPLY:
    case OP_GAP:
    case OP_ADD:
    case OP_SUBTRACT:
    case OP_MULTIPLY: {
        Term fixed = term_is_constant(terms, a) ? a : b;
        float constant = term_node(terms, fixed)->constant.f;
        bool is_tame = node->type != DEEM_FLOAT ||
                       (node->op == OP_FLOAT_MULTIPLY ? isnormal(constant) : isfinite(constant));
        return term_is_constant(terms, fixed) && is_tame && is_monotone(terms, fixed == a ? b : a);
    }
    default: return false;
    }
}

/* Of a condition whose truth changes at most once along the field's codes. */
static FieldTest bisect(Classifier *classifier, Term term, uint32_t index) {
    const Field *field = &classifier->task->fields.items[index];
    bool holds_first = holds_at(classifier, term, field, 0);
    if (holds_first == holds_at(classifier, term, field, field->last)) {
        return holds_first ? (FieldTest){index, 0, field->last} : NEVER;
    }
    uint32_t low = 0;
    uint32_t high = field->last;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        *(holds_at(classifier, term, field, middle) == holds_first ? &low : &high) = middle;
    }
    classifier->task->work += 8;
    return holds_first ? (FieldTest){index, 0, low} : (FieldTest){index, high, field->last};
}

static FieldTest both_of(Classifier *classifier, FieldTest a, FieldTest b) {
    FieldTest test = {a.field, MAX(a.low, b.low), MIN(a.high, b.high)};
    if (test.low > test.high) return NEVER;
    if (!a.set && !b.set) return test;
    uint64_t *set = ARENA_NEW(classifier->arena, uint64_t, words_for(test.high + 1));
    for (uint32_t code = test.low; code <= test.high; code++) {
        if (test_allows(&a, code) && test_allows(&b, code)) bit_set(set, code);
    }
    test.set = set;
    return tightened(test);
}

/* Of `field < n` and its like for an int, the commonest of conditions, which need no search. */
static FieldTest compare_directly(const Task *task, const Node *order, bool is_negated,
                                  uint32_t index) {
    const Field *field = &task->fields.items[index];
    bool is_left = order->operands[0] == field->term;
    int64_t code =
        (int64_t)term_node(&task->terms, order->operands[is_left])->constant.i - field->base;
    int64_t first_above = code + (is_left == (order->op == OP_LESS_EQUAL));
    bool is_below = is_left != is_negated;
    int64_t low = is_below ? 0 : MAX(first_above, 0);
    int64_t high = is_below ? MIN(first_above - 1, field->last) : field->last;
    return low > high ? NEVER : (FieldTest){index, (uint32_t)low, (uint32_t)high};
}

static FieldTest compare_in_order(Classifier *classifier, Term term, uint32_t index) {
    Terms *terms = &classifier->task->terms;
    bool is_negated = term_node(terms, term)->op == OP_NOT;
    Node node = *term_node(terms, is_negated ? term_node(terms, term)->operands[0] : term);
    bool is_equality = node.op == OP_EQUAL || node.op == OP_FLOAT_EQUAL;
    bool is_order = node.op == OP_LESS || node.op == OP_LESS_EQUAL || node.op == OP_FLOAT_LESS ||
                    node.op == OP_FLOAT_LESS_EQUAL;
    if (!is_order && (!is_equality || is_negated)) return NOT_A_TEST;
    Term a = node.operands[0];
    Term b = node.operands[1];
    if (!(term_is_constant(terms, a) ? is_monotone(terms, b)
                                     : term_is_constant(terms, b) && is_monotone(terms, a))) {
        return NOT_A_TEST;
    }
    if (is_order) return bisect(classifier, term, index);
    Op at_most = node.op == OP_EQUAL ? OP_LESS_EQUAL : OP_FLOAT_LESS_EQUAL;
    FieldTest below = bisect(classifier, term_of(terms, at_most, DEEM_BOOL, a, b, 0), index);
    return both_of(classifier, below,
                   bisect(classifier, term_of(terms, at_most, DEEM_BOOL, b, a, 0), index));
}

static FieldTest equal_to(const Task *task, uint32_t index, Term constant) {
    const Field *field = &task->fields.items[index];
    Value value = term_node(&task->terms, constant)->constant;
    if (field->coding == CODING_LISTED) {
        uint32_t code = map_get(&task->listed_codes, field_key(index, constant));
        return code == NO_INDEX ? NEVER : (FieldTest){index, code, code};
    }
    uint32_t code = field_code(field, value);
    return field_value(field, code).u == value.u ? (FieldTest){index, code, code} : NEVER;
}

static FieldTest test_for(Classifier *classifier, Term term) {
    const Terms *terms = &classifier->task->terms;
    uint32_t index = term_field(terms, term);
    if (index >= SEVERAL_FIELDS) return NOT_A_TEST;
    const Field *field = &classifier->task->fields.items[index];
    const Node *node = term_node(terms, term);
    if (node->op == OP_FIELD) return equal_to(classifier->task, index, TERM_TRUE);
    if (node->op == OP_NOT && term_node(terms, node->operands[0])->op == OP_FIELD) {
        return equal_to(classifier->task, index, TERM_FALSE);
    }
    for (int i = 0; i < 2 && node->op == OP_EQUAL; i++) {
        if (term_node(terms, node->operands[i])->op == OP_FIELD &&
            term_is_constant(terms, node->operands[1 - i])) {
            return equal_to(classifier->task, index, node->operands[1 - i]);
        }
    }
    const Node *order = node->op == OP_NOT ? term_node(terms, node->operands[0]) : node;
    for (int i = 0; i < 2 && (order->op == OP_LESS || order->op == OP_LESS_EQUAL); i++) {
        if (field->coding == CODING_WHOLE && order->operands[i] == field->term &&
            term_is_constant(terms, order->operands[1 - i])) {
            return compare_directly(classifier->task, order, order != node, index);
        }
    }
    uint32_t known = map_get(&classifier->known_tests, term);
    if (known != NO_INDEX) return classifier->tabulated.items[known];
    FieldTest test = NOT_A_TEST;
    if (field->coding == CODING_WHOLE || field->coding == CODING_FLOAT)
        test = compare_in_order(classifier, term, index);
    if (test.field == NO_INDEX && is_enumerable(field) && field->last < MAX_TABULATED) {
        test = tabulate(classifier, term, index);
    }
    deem_map_put(classifier->scratch, &classifier->known_tests, term, classifier->tabulated.count);
    ARENA_PUSH(classifier->scratch, classifier->tabulated, test);
    return test;
}

static void push_test(Classifier *classifier, FieldTest test) {
    if (classifier->tests.count >= SCANNED_TESTS)
        deem_map_put(classifier->scratch, &classifier->test_places, test.field,
                     classifier->tests.count);
    ARENA_PUSH(classifier->scratch, classifier->tests, test);
}

/* The clause's test of a field so far, or null. */
static inline FieldTest *find_test(const Classifier *classifier, uint32_t field) {
    FieldTest *tests = classifier->tests.items;
    const uint32_t count = classifier->tests.count;
    for (uint32_t i = 0; i < MIN(count, SCANNED_TESTS); i++) {
        if (tests[i].field == field) return &tests[i];
    }
    uint32_t place = count > SCANNED_TESTS ? map_get(&classifier->test_places, field) : NO_INDEX;
    return place < count && tests[place].field == field ? &tests[place] : NULL;
}

static bool add_test(Classifier *classifier, FieldTest test) {
    if (test.low > test.high) return false;
    if (!test.set && test.high - test.low == classifier->task->fields.items[test.field].last)
        return true;
    FieldTest *earlier = find_test(classifier, test.field);
    if (!earlier) {
        push_test(classifier, test);
        return true;
    }
    *earlier = both_of(classifier, *earlier, test);
    return earlier->low <= earlier->high;
}

static bool add_condition(Classifier *classifier, Term term) {
    Terms *terms = &classifier->task->terms;
    if (term_field(terms, term) == NO_INDEX) return term == TERM_TRUE;
    Node node = *term_node(terms, term);
    if (node.op == OP_AND)
        return add_condition(classifier, node.operands[0]) &&
               add_condition(classifier, node.operands[1]);
    if (node.op == OP_NOT && term_node(terms, node.operands[0])->op == OP_OR) {
        Node either = *term_node(terms, node.operands[0]);
        return add_condition(classifier,
                             term_of(terms, OP_NOT, DEEM_BOOL, either.operands[0], 0, 0)) &&
               add_condition(classifier,
                             term_of(terms, OP_NOT, DEEM_BOOL, either.operands[1], 0, 0));
    }
    FieldTest test = test_for(classifier, term);
    if (test.field != NO_INDEX) return add_test(classifier, test);
    ARENA_PUSH(classifier->scratch, classifier->checks, term);
    return true;
}

bool deem_term_amount(const Task *task, Term term, double *amount) {
    const Terms *terms = &task->terms;
    const Node *node = term_node(terms, term);
    if (node->op != OP_ASSIGN ||
        (node->parameters != ASSIGN_ADD && node->parameters != ASSIGN_SUBTRACT) ||
        !term_is_constant(terms, node->operands[1]) || node->type == DEEM_VEC3) {
        return false;
    }

    Value operand = term_node(terms, node->operands[1])->constant;
    const Variable *variable = &task->view->model->variables.items[node->subject];
    *amount = node->enumeration == DEEM_FLOAT ? (double)operand.f : (double)operand.i;
    if (variable->step) {
        double steps = *amount / variable->step;
        *amount = fabs(steps - round(steps)) < 1e-3 ? round(steps) : steps;
    }
    if (node->parameters == ASSIGN_SUBTRACT) *amount = -*amount;
    return isfinite(*amount);
}

bool deem_change_amount(const Task *task, const Change *change, double *amount) {
    return deem_term_amount(task, change->term, amount) &&
           term_node(&task->terms, change->term)->operands[0] ==
               task->fields.items[change->field].term;
}

static Change change_for(const Task *task, const Replacement *effect) {
    const Field *field = &task->fields.items[effect->field];
    Change change = {effect->field, CHANGE_TERM, 0, effect->term};
    double amount;
    if (term_is_constant(&task->terms, effect->term) && field->coding != CODING_VEC3) {
        change.kind = CHANGE_SET;
        change.amount = equal_to(task, effect->field, effect->term).low;
        if (field->coding != CODING_LISTED) {
            change.amount = field_code(field, term_node(&task->terms, effect->term)->constant);
        }
    } else if (field->coding == CODING_WHOLE && deem_change_amount(task, &change, &amount) &&
               amount == floor(amount) && fabs(amount) <= UINT32_MAX) {
        change.kind = CHANGE_ADD;
        change.amount = (int64_t)amount;
    }
    return change;
}

static bool changes_nothing(const Classifier *classifier, const Change *change) {
    const Node *node = term_node(&classifier->task->terms, change->term);
    if (change->kind == CHANGE_TERM) return node->op == OP_FIELD && node->subject == change->field;
    if (change->kind == CHANGE_ADD) return change->amount == 0;
    const FieldTest *test = find_test(classifier, change->field);
    if (test) return test->low == test->high && test->low == change->amount;
    return classifier->task->fields.items[change->field].last == 0;
}

bool deem_classify_case(Classifier *classifier, const Clause *clause, FieldTests given,
                        const FieldTest *one_more, Operator *classified) {
    const Task *task = classifier->task;
    classifier->evaluator.task = task;
    classifier->evaluator.arena = classifier->scratch;
    classifier->tests.count = classifier->checks.count = 0;
    EACH (const FieldTest, test, given) push_test(classifier, *test);
    if (one_more && !add_test(classifier, *one_more)) return false;
    EACH (const Demand, demand, clause->demands) {
        if (!add_condition(classifier, demand->term)) return false;
    }
    *classified = (Operator){clause, .cost_term = clause->cost};
    if (term_field(&task->terms, clause->cost) == NO_INDEX) {
        classified->cost = term_node(&task->terms, clause->cost)->constant.f + 0.0f;
        classified->cost_term = TERM_FALSE;
        if (clause->cost == TERM_FAULT || !(classified->cost >= 0 && classified->cost < INFINITY))
            return false;
    }
    Change *changes = ARENA_RAW(classifier->arena, Change, clause->effects.count);
    classified->changes.items = changes;
    EACH (const Replacement, effect, clause->effects) {
        if (effect->term == TERM_FAULT) return false;
        changes[classified->changes.count] = change_for(task, effect);
        classified->changes.count +=
            !changes_nothing(classifier, &changes[classified->changes.count]);
    }
    ARENA_KEEP(classifier->arena, classified->tests, classifier->tests);
    ARENA_KEEP(classifier->arena, classified->checks, classifier->checks);
    return true;
}
