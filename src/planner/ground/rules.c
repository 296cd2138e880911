/* Splits operators into cases that tables and regression can work with. */
#include "planner/ground/rules.h"

#include "planner/ground/classify.h"

/* How many cases may be tried for one operator, and for all of them beyond a few each. */
enum { CASES_OF_ONE = 512, CASES_OF_EACH = 8, CASES_OF_ALL = 8192 };

enum { BYTES_OF_RULE = 320, BYTES_OF_CASE = 1280 /* with the terms that it adds */ };

typedef struct Splitter {
    Classifier classifier;
    Operators rules;
    ARRAY(uint32_t) operators;
    uint32_t source;
    uint32_t cases_left, shared_left;
    Operators goals;
    uint64_t cases, work; /* the second is that of classifying */
} Splitter;

static uint32_t smaller(const Task *task, uint32_t a, uint32_t b) {
    if (a == NO_INDEX || b == NO_INDEX) return MIN(a, b);
    return task->fields.items[b].last < task->fields.items[a].last ? b : a;
}

/* An enumerable field that a term reads, or NO_INDEX. It looks only so deep, as terms share parts.
 */
static uint32_t field_to_split(const Task *task, Term term, uint32_t depth) {
    uint32_t field = term_field(&task->terms, term);
    if (field != SEVERAL_FIELDS) {
        return field != NO_INDEX && is_enumerable(&task->fields.items[field]) ? field : NO_INDEX;
    }
    const Node *node = term_node(&task->terms, term);
    if (!depth || (node->traits & TRAIT_CALLS_METHOD)) return NO_INDEX;
    field = field_to_split(task, node->operands[0], depth - 1);
    for (int i = 1; i < 3 && field == NO_INDEX; i++)
        field = field_to_split(task, node->operands[i], depth - 1);
    return field;
}

static uint32_t choose_field(const Task *task, const Operator *op) {
    enum { DEPTH = 10 };
    uint32_t field = field_to_split(task, op->cost_term, DEPTH);
    EACH (const Term, check, op->checks)
        field = smaller(task, field, field_to_split(task, *check, DEPTH));
    EACH (const Change, change, op->changes) {
        if (change->kind == CHANGE_TERM)
            field = smaller(task, field, field_to_split(task, change->term, DEPTH));
    }
    return field;
}

/* An operator without its tests, with a field `known` or with `instead` in place of one check. */
static Clause case_of(Splitter *splitter, const Operator *op, Replacement known,
                      const Term *replaced, Term instead) {
    Arena *scratch = splitter->classifier.scratch;
    Rewriter rewriter = {
        &splitter->classifier.task->terms, {&known, known.field != NO_INDEX}, scratch};
    Demand *demands = ARENA_RAW(scratch, Demand, op->checks.count);
    Replacement *effects = ARENA_RAW(scratch, Replacement, op->changes.count);
    for (uint32_t i = 0; i < op->checks.count; i++) {
        const Term *check = &op->checks.items[i];
        demands[i] = (Demand){check == replaced ? instead : deem_term_rewrite(&rewriter, *check)};
    }
    for (uint32_t i = 0; i < op->changes.count; i++) {
        const Change *change = &op->changes.items[i];
        effects[i] = (Replacement){change->field, deem_term_rewrite(&rewriter, change->term)};
    }
    Term cost = op->cost_term ? deem_term_rewrite(&rewriter, op->cost_term)
                              : term_constant(rewriter.terms, float_value(op->cost));
    return (Clause){.demands = {demands, op->checks.count}, cost, {effects, op->changes.count}};
}

static void split(Splitter *splitter, const Operator *op);

static void try_case(Splitter *splitter, const Operator *op, const Clause *clause,
                     const FieldTest *test) {
    Operator narrowed;
    if (deem_classify_case(&splitter->classifier, clause, op->tests, test, &narrowed)) {
        narrowed.clause = op->clause;
        split(splitter, &narrowed);
    }
}

static bool split_by_field(Splitter *splitter, const Operator *op) {
    Task *task = splitter->classifier.task;
    uint32_t index = choose_field(task, op);
    if (index == NO_INDEX) return false;
    FieldTest allowed = {index, 0, task->fields.items[index].last};
    EACH (const FieldTest, test, op->tests) {
        if (test->field == index) allowed = *test;
    }
    if (allowed.high - allowed.low >= splitter->cases_left) return false;
    splitter->cases_left -= allowed.high - allowed.low + 1;
    for (uint32_t code = allowed.low; code <= allowed.high; code++) {
        if (!test_allows(&allowed, code)) continue;
        Term value = term_constant(&task->terms, field_value(&task->fields.items[index], code));
        Clause clause = case_of(splitter, op, (Replacement){index, value}, NULL, 0);
        try_case(splitter, op, &clause, &(FieldTest){index, code, code});
    }
    return true;
}

/* The two ways in which a condition can hold, if it is of that kind. */
static bool find_alternatives(Terms *terms, Term check, Term *ways) {
    bool is_negated = term_node(terms, check)->op == OP_NOT;
    Node node = *term_node(terms, is_negated ? term_node(terms, check)->operands[0] : check);
    if (node.traits & TRAIT_MAY_FAULT) return false;
    for (int i = 0; i < 2; i++) {
        if (node.op == (is_negated ? OP_AND : OP_OR)) {
            ways[i] = is_negated ? term_of(terms, OP_NOT, DEEM_BOOL, node.operands[i], 0, 0)
                                 : node.operands[i];
        } else if (node.op == (is_negated ? OP_EQUAL : OP_NOT_EQUAL) &&
                   term_field(terms, check) < SEVERAL_FIELDS) {
            ways[i] = term_of(terms, OP_LESS, DEEM_BOOL, node.operands[i], node.operands[1 - i], 0);
        } else {
            return false;
        }
    }
    return true;
}

static bool split_by_alternatives(Splitter *splitter, const Operator *op) {
    EACH (const Term, check, op->checks) {
        Term ways[2];
        if (splitter->cases_left < 2 ||
            !find_alternatives(&splitter->classifier.task->terms, *check, ways))
            continue;
        splitter->cases_left -= 2;
        for (int i = 0; i < 2; i++) {
            Clause clause = case_of(splitter, op, (Replacement){NO_INDEX}, check, ways[i]);
            try_case(splitter, op, &clause, NULL);
        }
        return true;
    }
    return false;
}

/* True if a term adds whole constants to a field, one after another. */
static bool is_sum(const Task *task, uint32_t field, Term term, int64_t *total) {
    const Node *node = term_node(&task->terms, term);
    if (node->op == OP_FIELD) return node->subject == field;
    double amount;
    if (!deem_term_amount(task, term, &amount) || amount != floor(amount) ||
        fabs(amount) > UINT32_MAX)
        return false;
    *total += (int64_t)amount;
    return is_sum(task, field, node->operands[0], total);
}

static uint32_t code_after(Splitter *splitter, const Change *change, uint32_t code) {
    const Field *field = &splitter->classifier.task->fields.items[change->field];
    evaluator_suppose(&splitter->classifier.evaluator, field_value(field, code));
    return field_code(field, deem_evaluator_value(&splitter->classifier.evaluator, change->term));
}

static void add_rule(Splitter *splitter, const Operator *op);

/* The operator for the codes low..high of one change's field, with `instead` for that change. */
static void add_stretch(Splitter *splitter, Operator op, uint32_t at, Change instead, int64_t low,
                        int64_t high) {
    Arena *arena = splitter->classifier.arena;
    FieldTest *tests = ARENA_RAW(arena, FieldTest, (size_t)op.tests.count + 1);
    FieldTest own = {instead.field, 0, splitter->classifier.task->fields.items[instead.field].last};
    uint32_t count = 0;
    EACH (const FieldTest, test, op.tests)
        *(test->field == instead.field ? &own : &tests[count++]) = *test;
    low = MAX(low, own.low);
    high = MIN(high, own.high);
    if (low > high) return;
    tests[count++] = (FieldTest){instead.field, (uint32_t)low, (uint32_t)high, own.set};
    op.tests = (FieldTests){tests, count};
    Change *changes = arena_copy(arena, op.changes.items, op.changes.count, sizeof *changes);
    changes[at] =
        instead.kind == CHANGE_ADD && !instead.amount ? changes[--op.changes.count] : instead;
    op.changes.items = changes;
    add_rule(splitter, &op);
}

/* Several additions that are each clamped come to one, which is clamped at other bounds. */
static void add_rule(Splitter *splitter, const Operator *op) {
    const Task *task = splitter->classifier.task;
    for (uint32_t at = 0; at < op->changes.count && splitter->cases_left > 2; at++) {
        Change change = op->changes.items[at];
        const Field *field = &task->fields.items[change.field];
        int64_t total = 0;
        if (change.kind != CHANGE_TERM || field->coding != CODING_WHOLE ||
            !is_sum(task, change.field, change.term, &total))
            continue;
        splitter->cases_left -= 3;
        int64_t least = code_after(splitter, &change, 0);
        int64_t most = code_after(splitter, &change, field->last);
        add_stretch(splitter, *op, at, (Change){change.field, CHANGE_SET, least, change.term}, 0,
                    least - total - 1);
        add_stretch(splitter, *op, at, (Change){change.field, CHANGE_ADD, total, change.term},
                    least - total, most - total);
        add_stretch(splitter, *op, at, (Change){change.field, CHANGE_SET, most, change.term},
                    most - total + 1, field->last);
        return;
    }
    ARENA_PUSH(splitter->classifier.arena, splitter->rules, *op);
    ARENA_PUSH(splitter->classifier.arena, splitter->operators, splitter->source);
}

static void split(Splitter *splitter, const Operator *op) {
    if (!split_by_alternatives(splitter, op) && !split_by_field(splitter, op))
        add_rule(splitter, op);
}

static bool can_regress(const Task *task, const Operator *rule) {
    EACH (const Change, change, rule->changes) {
        if (change->kind == CHANGE_TERM) return false;
    }
    return !rule->cost_term && !task->calls_methods;
}

RuleMaker *deem_rules_begin(Task *task, Arena *arena, Arena *scratch) {
    Splitter *splitter = ARENA_RAW(scratch, Splitter, 1);
    *splitter = (Splitter){
        {task, arena, scratch, {task, NULL, scratch}}, .cases_left = CASES_OF_ONE, CASES_OF_ALL};
    const uint64_t task_work = task->work;
    split(splitter, &task->goal);
    splitter->goals = splitter->rules;
    splitter->cases = CASES_OF_ONE - splitter->cases_left;
    splitter->work = task->work - task_work;
    task->work = task_work;
    splitter->rules = (Operators){0};
    splitter->operators.count = 0;
    ARENA_RESERVE(arena, splitter->rules, task->operators.count);
    ARENA_RESERVE(arena, splitter->operators, task->operators.count);
    return splitter;
}

static uint64_t work_so_far(const Splitter *splitter) {
    return splitter->source / 8 + 4 * splitter->cases + splitter->work;
}

static void split_next(Splitter *splitter) {
    Task *task = splitter->classifier.task;
    const uint64_t task_work = task->work;
    uint32_t allowed = splitter->cases_left =
        CASES_OF_EACH + MIN(splitter->shared_left, CASES_OF_ONE);
    split(splitter, &task->operators.items[splitter->source]);
    uint32_t used = allowed - splitter->cases_left;
    splitter->shared_left -= used - MIN(used, CASES_OF_EACH);
    splitter->cases += used;
    splitter->work += task->work - task_work;
    task->work = task_work;
    splitter->source++;
}

bool deem_rules_go_on(RuleMaker *maker, uint64_t work, Rules *rules) {
    const Task *task = maker->classifier.task;
    while (maker->source < task->operators.count) {
        if (work_so_far(maker) > work) return false;
        split_next(maker);
    }
    *rules = (Rules){maker->rules,
                     maker->goals,
                     maker->operators.items,
                     !task->calls_methods,
                     work_so_far(maker),
                     BYTES_OF_RULE * (uint64_t)maker->rules.count + BYTES_OF_CASE * maker->cases};
    EACH (const Operator, rule, rules->items) rules->can_regress &= can_regress(task, rule);
    return true;
}

Rules deem_rules_make(Task *task, Arena *arena, Arena *scratch) {
    Rules rules;
    deem_rules_go_on(deem_rules_begin(task, arena, scratch), UINT64_MAX, &rules);
    return rules;
}
