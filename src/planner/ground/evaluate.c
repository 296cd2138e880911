#include "planner/ground/evaluate.h"

#include "model/operations.h"

static Value evaluate(Evaluator *evaluator, Term term);

static Value read_field(const Evaluator *evaluator, uint32_t index) {
    if (evaluator->state) return value_in(&evaluator->task->fields.items[index], evaluator->state);
    return evaluator->lone;
}

static uint32_t field_of(const Evaluator *evaluator, uint32_t variable, Slot owner, uint32_t key) {
    return find_field(evaluator->task, variable,
                      owner == evaluator->facts->request->agent ? OWN_SLOT : owner, key);
}

bool deem_evaluator_read(const void *context, uint32_t variable, Slot owner, uint32_t key,
                         Value *stored) {
    const Evaluator *evaluator = context;
    uint32_t index = field_of(evaluator, variable, owner, key);
    if (index == NO_INDEX || !evaluator->task->fields.items[index].is_kept) return false;
    *stored = read_field(evaluator, index);
    return true;
}

uint32_t deem_evaluator_next_key(const void *context, uint32_t variable, Slot owner, uint32_t *at) {
    const Evaluator *evaluator = context;
    if (owner == evaluator->facts->request->agent) owner = OWN_SLOT;
    while (*at < evaluator->task->fields.count) {
        const Field *field = &evaluator->task->fields.items[(*at)++];
        if (field->variable == variable && field->owner == owner && field->key) return field->key;
    }
    return 0;
}

/* The state as a method sees it from the middle of an action's effects. */
typedef struct Midway {
    Evaluator *evaluator;
    Term pending;
} Midway;

static bool read_midway(const void *context, uint32_t variable, Slot owner, uint32_t key,
                        Value *stored) {
    const Midway *midway = context;
    const Terms *terms = &midway->evaluator->task->terms;
    uint32_t index = field_of(midway->evaluator, variable, owner, key);
    for (Term link = midway->pending; link; link = term_node(terms, link)->operands[1]) {
        if (term_node(terms, link)->subject != index) continue;
        *stored = evaluate(midway->evaluator, term_node(terms, link)->operands[0]);
        return true;
    }
    return deem_evaluator_read(midway->evaluator, variable, owner, key, stored);
}

static uint32_t next_key_midway(const void *context, uint32_t variable, Slot owner, uint32_t *at) {
    return deem_evaluator_next_key(((const Midway *)context)->evaluator, variable, owner, at);
}

static Value call_method(Evaluator *evaluator, const Node *node) {
    const Terms *terms = &evaluator->task->terms;
    Value arguments[MAX_PARAMETERS + 1];
    uint32_t count = 0;
    for (Term link = node->operands[0]; link; link = term_node(terms, link)->operands[1]) {
        arguments[count++] = evaluate(evaluator, term_node(terms, link)->operands[0]);
    }
    Slot target = evaluate(evaluator, node->operands[1]).u;
    if (evaluator->has_faulted) return word_value(0);
    Facts *facts = evaluator->facts;
    const Method *method = &facts->view->model->methods.items[node->subject];
    Slot agent = count > method->params.count ? arguments[count - 1].u : facts->request->agent;
    if (!method->reads.count || !agent)
        return deem_call_once(facts, node->subject, agent, target, arguments);
    PlannedState planned = {read_midway, next_key_midway, &(Midway){evaluator, node->operands[2]},
                            &method->reads};
    MethodCall call = {facts->view, node->subject, &planned, facts->request->meters};
    return deem_call_method(&call, agent, target, arguments);
}

static NEVER_INLINE Value ask_of_space(Evaluator *evaluator, const Node *node) {
    const Terms *terms = &evaluator->task->terms;
    Value operands[MOST_SPACE_OPERANDS];
    uint32_t count = 0;
    for (; count < 2; count++) operands[count] = evaluate(evaluator, node->operands[count]);
    for (Term link = node->operands[2]; link; link = term_node(terms, link)->operands[1])
        operands[count++] = evaluate(evaluator, term_node(terms, link)->operands[0]);
    return evaluator->has_faulted ? word_value(0)
                                  : deem_facts_space(evaluator->facts, node->op, operands, count);
}

static Value compute(Evaluator *evaluator, const Node *node) {
    const Term *operands = node->operands;
    switch (node->op) {
    case OP_AND:
        return int_value(evaluate(evaluator, operands[0]).i && evaluate(evaluator, operands[1]).i);
    case OP_OR:
        return int_value(evaluate(evaluator, operands[0]).i || evaluate(evaluator, operands[1]).i);
    case OP_CHOOSE:
        return evaluate(evaluator, operands[evaluate(evaluator, operands[0]).i ? 1 : 2]);
    case OP_METHOD: return call_method(evaluator, node);
    case OP_VISIBLE:
    case OP_PATH_LENGTH: return ask_of_space(evaluator, node);
    case OP_INFLUENCE:
        return deem_facts_influence(evaluator->facts, node->subject,
                                    evaluate(evaluator, operands[0]));
    default: break;
    }
    if (is_word_operation(node->op)) {
        Cell a = {evaluate(evaluator, operands[0]).i};
        Cell b = {evaluate(evaluator, operands[1]).i};
        Cell c = {operands[2] ? evaluate(evaluator, operands[2]).i : 0};
        return word_value(apply_to_words(node->op, a, b, c, &evaluator->has_faulted).u);
    }
    Value values[3];
    for (int i = 0; i < 3; i++) values[i] = evaluate(evaluator, operands[i]);
    if (evaluator->has_faulted) return word_value(0);
    return deem_term_apply(evaluator->task->view, node, values, &evaluator->has_faulted);
}

static Value evaluate(Evaluator *evaluator, Term term) {
    const Node *node = term_node(&evaluator->task->terms, term);
    if (node->op == OP_CONSTANT) return node->constant;
    if (node->op == OP_FIELD) return read_field(evaluator, node->subject);
    TermMemo *memo = &evaluator->memos.items[term];
    if (memo->stamp != evaluator->stamp) {
        bool had_faulted = evaluator->has_faulted;
        evaluator->has_faulted = false;
        Value value = compute(evaluator, node);
        *memo = (TermMemo){evaluator->stamp, value, evaluator->has_faulted};
        evaluator->has_faulted = had_faulted;
    }
    evaluator->has_faulted |= memo->has_faulted;
    return memo->value;
}

Value deem_evaluator_value(Evaluator *evaluator, Term term) {
    uint32_t count = evaluator->task->terms.nodes.count;
    if (evaluator->memos.count < count) {
        ARENA_RESERVE(evaluator->arena, evaluator->memos, count);
        while (evaluator->memos.count < count)
            evaluator->memos.items[evaluator->memos.count++].stamp = 0;
    }
    evaluator->has_faulted = false;
    return evaluate(evaluator, term);
}

double deem_evaluator_gap(Evaluator *evaluator, Term condition) {
    if (evaluator_holds(evaluator, condition)) return 0;
    const Terms *terms = &evaluator->task->terms;
    const Node *node = term_node(terms, condition);
    if (node->op == OP_AND || node->op == OP_OR) {
        double left = deem_evaluator_gap(evaluator, node->operands[0]);
        double right = deem_evaluator_gap(evaluator, node->operands[1]);
        return node->op == OP_AND ? left + right : MIN(left, right);
    }
    bool is_float =
        node->op == OP_FLOAT_EQUAL || node->op == OP_FLOAT_LESS || node->op == OP_FLOAT_LESS_EQUAL;
    bool is_int = node->op == OP_EQUAL || node->op == OP_LESS || node->op == OP_LESS_EQUAL;
    if (!is_float && !is_int) return 1;
    if (is_int && term_node(terms, node->operands[0])->type != DEEM_INT &&
        term_node(terms, node->operands[1])->type != DEEM_INT) {
        return 1;
    }
    Value a = deem_evaluator_value(evaluator, node->operands[0]);
    Value b = deem_evaluator_value(evaluator, node->operands[1]);
    double gap =
        is_float ? fabs((double)a.f - b.f) : fabs((double)a.i - b.i) + (node->op == OP_LESS);
    return gap > 0 && gap < INFINITY ? gap : 1;
}
