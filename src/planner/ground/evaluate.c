#include "planner/ground/evaluate.h"

#include "model/operations.h"

static Value evaluate(Valuer *valuer, Term term);

static Value read_field(const Valuer *valuer, uint32_t index) {
    if (valuer->state) return value_in(&valuer->task->fields.items[index], valuer->state);
    return valuer->lone;
}

static uint32_t find_field(const Valuer *valuer, uint32_t variable, Slot owner) {
    if (owner == valuer->facts->request->agent) owner = OWN_SLOT;
    return map_get(&valuer->task->field_index, field_key(variable, owner));
}

bool deem_valuer_read(const void *context, uint32_t variable, Slot owner, Value *stored) {
    const Valuer *valuer = context;
    uint32_t index = find_field(valuer, variable, owner);
    if (index == NO_INDEX || !valuer->task->fields.items[index].is_kept) return false;
    *stored = read_field(valuer, index);
    return true;
}

/* The state as a method sees it from the middle of an action's effects. */
typedef struct Midway {
    Valuer *valuer;
    Term pending;
} Midway;

static bool read_midway(const void *context, uint32_t variable, Slot owner, Value *stored) {
    const Midway *midway = context;
    const Terms *terms = &midway->valuer->task->terms;
    uint32_t index = find_field(midway->valuer, variable, owner);
    for (Term link = midway->pending; link; link = term_node(terms, link)->operands[1]) {
        if (term_node(terms, link)->subject != index) continue;
        *stored = evaluate(midway->valuer, term_node(terms, link)->operands[0]);
        return true;
    }
    return deem_valuer_read(midway->valuer, variable, owner, stored);
}

static Value call_method(Valuer *valuer, const Node *node) {
    const Terms *terms = &valuer->task->terms;
    Value arguments[MAX_PARAMETERS];
    uint32_t count = 0;
    for (Term link = node->operands[0]; link; link = term_node(terms, link)->operands[1]) {
        arguments[count++] = evaluate(valuer, term_node(terms, link)->operands[0]);
    }
    Slot target = evaluate(valuer, node->operands[1]).u;
    if (valuer->has_faulted) return word_value(0);
    Facts *facts = valuer->facts;
    const Method *method = &facts->view->model->methods.items[node->subject];
    if (!method->reads.count) return deem_call_once(facts, node->subject, target, arguments);
    Imagination imagination = {read_midway, &(Midway){valuer, node->operands[2]}, &method->reads};
    MethodCall call = {facts->view, node->subject, &imagination, facts->request->meters};
    return deem_call_method(&call, facts->request->agent, target, arguments);
}

static Value compute(Valuer *valuer, const Node *node) {
    const Term *operands = node->operands;
    switch (node->op) {
    case OP_AND:
        return int_value(evaluate(valuer, operands[0]).i && evaluate(valuer, operands[1]).i);
    case OP_OR:
        return int_value(evaluate(valuer, operands[0]).i || evaluate(valuer, operands[1]).i);
    case OP_CHOOSE: return evaluate(valuer, operands[evaluate(valuer, operands[0]).i ? 1 : 2]);
    case OP_METHOD: return call_method(valuer, node);
    case OP_INFLUENCE:
        return deem_facts_influence(valuer->facts, node->subject, evaluate(valuer, operands[0]));
    default: break;
    }
    if (is_word_operation(node->op)) {
        Cell a = {evaluate(valuer, operands[0]).i};
        Cell b = {evaluate(valuer, operands[1]).i};
        Cell c = {operands[2] ? evaluate(valuer, operands[2]).i : 0};
        return word_value(apply_to_words(node->op, a, b, c, &valuer->has_faulted).u);
    }
    Value values[3];
    for (int i = 0; i < 3; i++) values[i] = evaluate(valuer, operands[i]);
    if (valuer->has_faulted) return word_value(0);
    return deem_term_apply(valuer->task->view, node, values, &valuer->has_faulted);
}

static Value evaluate(Valuer *valuer, Term term) {
    const Node *node = term_node(&valuer->task->terms, term);
    if (node->op == OP_CONSTANT) return node->constant;
    if (node->op == OP_FIELD) return read_field(valuer, node->subject);
    TermMemo *memo = &valuer->memos.items[term];
    if (memo->stamp != valuer->stamp) {
        bool had_faulted = valuer->has_faulted;
        valuer->has_faulted = false;
        Value value = compute(valuer, node);
        *memo = (TermMemo){valuer->stamp, value, valuer->has_faulted};
        valuer->has_faulted = had_faulted;
    }
    valuer->has_faulted |= memo->has_faulted;
    return memo->value;
}

Value deem_valuer_value(Valuer *valuer, Term term) {
    uint32_t count = valuer->task->terms.nodes.count;
    if (valuer->memos.count < count) {
        ARENA_RESERVE(valuer->arena, valuer->memos, count);
        while (valuer->memos.count < count) valuer->memos.items[valuer->memos.count++].stamp = 0;
    }
    valuer->has_faulted = false;
    return evaluate(valuer, term);
}

double deem_valuer_gap(Valuer *valuer, Term condition) {
    if (valuer_holds(valuer, condition)) return 0;
    const Terms *terms = &valuer->task->terms;
    const Node *node = term_node(terms, condition);
    if (node->op == OP_AND || node->op == OP_OR) {
        double left = deem_valuer_gap(valuer, node->operands[0]);
        double right = deem_valuer_gap(valuer, node->operands[1]);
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
    Value a = deem_valuer_value(valuer, node->operands[0]);
    Value b = deem_valuer_value(valuer, node->operands[1]);
    double gap =
        is_float ? fabs((double)a.f - b.f) : fabs((double)a.i - b.i) + (node->op == OP_LESS);
    return gap > 0 && gap < INFINITY ? gap : 1;
}
