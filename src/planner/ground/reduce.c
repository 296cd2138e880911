/* Partial evaluation: from a model's expressions to terms. */
#include "model/operations.h"
#include "planner/ground/binder.h"
#include "state/sets.h"

static bool reads_written(const Binder *binder, const Method *method) {
    EACH (const uint32_t, variable, method->reads) {
        if (is_written(binder, *variable)) return true;
    }
    return false;
}

bool deem_is_fluent(Binder *binder, Expr expr) {
    const Node *node = model_node(binder->model, expr);
    if (!(node->traits & TRAIT_READS_WORLD) || node->op == OP_START) return false;
    ExprMemo *memo = memo_of(binder, expr);
    if (memo->is_classified) return memo->is_fluent;
    bool is_so =
        node->op == OP_METHOD ||
        (subject_of_operation(node->op) == SUBJECT_VARIABLE && is_written(binder, node->subject)) ||
        (node->op == OP_LOCATE && is_written(binder, VARIABLE_POSITION));
    for (int i = 0; i < 3 && !is_so; i++) is_so = deem_is_fluent(binder, node->operands[i]);
    memo->is_classified = true;
    return memo->is_fluent = is_so;
}

static Term ask(Binder *binder, Question question, const Value *arguments) {
    Answer answer = deem_task_ask(binder->task, binder->context, question, arguments);
    return answer.has_faulted ? TERM_FAULT : term_constant(binder->terms, answer.value);
}

Slot deem_binder_self(Binder *binder) {
    if (!binder->self) {
        binder->self =
            deem_task_ask(binder->task, binder->context, (Question){ASK_AGENT}, NULL).value.u;
    }
    return binder->self;
}

static Term reduce_fixed(Binder *binder, Expr expr, const Node *node) {
    if (node->op == OP_PARAMETER)
        return term_constant(binder->terms, binder->arguments[node->subject]);
    const uint32_t *members = binder->context->facts->members;
    if (node->op == OP_MEMBER)
        return term_constant(binder->terms, word_value(members[node->subject]));
    if (node->op == OP_SELF)
        return term_constant(binder->terms, word_value(deem_binder_self(binder)));
    if (node->traits & (TRAIT_READS_WORLD | TRAIT_READS_AGENT)) {
        return ask(binder, (Question){ASK_VALUE, expr},
                   node->parameters ? binder->arguments : NULL);
    }
    Scope scope = {binder->task->view, .arguments = binder->arguments};
    memcpy(scope.members, members, sizeof scope.members);
    Value value = deem_evaluate(&scope, expr);
    return scope.has_faulted ? TERM_FAULT : term_constant(binder->terms, value);
}

/* A key of a table is written by what names it, and by what might. */
static unsigned uses_of(const Binder *binder, uint32_t variable, uint32_t key) {
    const Variable *declared = &binder->model->variables.items[variable];
    if (!declared->first_key) return binder->uses[variable];
    return key ? binder->uses[key_id(declared, key)] | (binder->uses[variable] & ~BOTH_WAYS) : 0;
}

static uint8_t skipped_ways(unsigned uses, Slot owner) {
    bool is_skipped = (uses & SKIPPED_ELSEWHERE) || (owner == OWN_SLOT && (uses & SKIPPED_ON_SELF));
    return (uint8_t)(is_skipped ? BOTH_WAYS & ~uses : 0);
}

uint32_t deem_field_for(Binder *binder, uint32_t variable, Slot owner, uint32_t key) {
    Task *task = binder->task;
    uint32_t index = find_field(task, variable, owner, key);
    if (index != NO_INDEX) return index;
    index = task->fields.count;
    const Variable *declared = &binder->model->variables.items[variable];
    deem_map_put(binder->context->arena, &task->field_index,
                 cell_id(declared, variable, owner, key), index);
    Node read = {OP_FIELD, (uint8_t)(declared->step ? DEEM_INT : declared->type), .subject = index};
    ARENA_PUSH(binder->context->arena, task->fields,
               (Field){variable, owner, deem_term_add(binder->terms, &read, 0, 0, 0),
                       skipped_ways(uses_of(binder, variable, key), owner), .key = key});
    ARENA_PUSH(binder->context->scratch, binder->pending_at, 0);
    return index;
}

Term deem_reduce_stored(Binder *binder, uint32_t variable, Slot owner, uint32_t key) {
    const Variable *declared = &binder->model->variables.items[variable];
    unsigned writers = declared->is_shared || owner == OWN_SLOT
                           ? WRITTEN_ON_SELF | WRITTEN_ELSEWHERE
                       : owner ? WRITTEN_ELSEWHERE
                               : 0;
    bool can_change = (uses_of(binder, variable, key) & writers) && (key || !declared->key_type);
    return can_change ? field_term(binder, deem_field_for(binder, variable, owner, key))
                      : ask(binder, (Question){ASK_STORED, variable, owner, key}, NULL);
}

static Term read_of(Binder *binder, uint32_t variable, Slot owner, uint32_t key) {
    Term stored = deem_reduce_stored(binder, variable, owner, key);
    if (!binder->model->variables.items[variable].step) return stored;
    return deem_term_add(binder->terms, &(Node){OP_DECODE, DEEM_FLOAT, .subject = variable}, stored,
                         0, 0);
}

/* A balanced tree of choices, so that even a thousand cases are ten deep. */
Term deem_choose_case(Binder *binder, const Cases *cases, Term term, Slots values) {
    if (values.count < 2) return cases->of(binder, cases, values.count ? values.items[0] : 0);
    Terms *terms = binder->terms;
    uint32_t half = values.count / 2;
    Term is_low = term_of(terms, OP_LESS, DEEM_BOOL, term,
                          term_constant(terms, word_value(values.items[half])), 0);
    Term low = deem_choose_case(binder, cases, term, (Slots){values.items, half});
    Term high =
        deem_choose_case(binder, cases, term, (Slots){values.items + half, values.count - half});
    return term_of(terms, OP_CHOOSE, cases->type, is_low, low, high);
}

/* `operand` is an entity or a row; if it is left out, there is the one case 0. */
static Term by_cases(Binder *binder, Cases cases, Expr operand) {
    const Node *node = model_node(binder->model, operand);
    Term term = deem_reduce(binder, operand);
    if (term == TERM_FAULT) return TERM_FAULT;
    if (term_is_constant(binder->terms, term))
        return cases.of(binder, &cases, term_node(binder->terms, term)->constant.u);
    return deem_choose_case(binder, &cases, term,
                            deem_possible_values(binder, term, node->type, node->enumeration));
}

/* Of the first operand. The agent is not asked who it is, so that others can use the task too. */
static Term by_owner(Binder *binder, Cases cases) {
    Expr owner = model_node(binder->model, cases.expr)->operands[0];
    if (model_node(binder->model, owner)->op == OP_SELF) return cases.of(binder, &cases, OWN_SLOT);
    return by_cases(binder, cases, owner);
}

static Term variable_case(Binder *binder, const Cases *cases, Slot entity) {
    const Node *node = model_node(binder->model, cases->expr);
    Slot owner = as_owner(binder, entity);
    if (node->op != OP_LOCATE) return read_of(binder, node->subject, owner, cases->settled);
    return owner ? read_of(binder, VARIABLE_POSITION, owner, 0)
                 : term_constant(binder->terms, NOWHERE);
}

static Term key_case(Binder *binder, const Cases *cases, uint32_t key) {
    return by_owner(binder, (Cases){variable_case, cases->expr, cases->type, key});
}

static Term about_case(Binder *binder, const Cases *cases, Slot entity) {
    const Node *node = model_node(binder->model, cases->expr);
    Question question = {ASK_ABOUT, cases->expr,
                         node->op == OP_NAMED_AT ? entity : as_owner(binder, entity),
                         cases->settled};
    /* `doing` may name parameters among the arguments that it asks about. */
    return ask(binder, question,
               model_node(binder->model, node->operands[1])->parameters ? binder->arguments : NULL);
}

static Term agent_case(Binder *binder, const Cases *cases, Slot agent) {
    return by_owner(binder, (Cases){about_case, cases->expr, cases->type, agent});
}

static Term pending_for(Binder *binder, const Method *method) {
    Term chain = TERM_FALSE;
    EACH (const Replacement, write, binder->pending) {
        EACH (const uint32_t, variable, method->reads) {
            if (binder->task->fields.items[write->field].variable != *variable) continue;
            chain = deem_term_add(binder->terms, &(Node){OP_PENDING, .subject = write->field},
                                  write->term, chain, 0);
        }
    }
    return chain;
}

static Term reduce_method(Binder *binder, Expr expr, const Node *node) {
    Terms *terms = binder->terms;
    const Method *method = &binder->model->methods.items[node->subject];
    Term target = deem_reduce(binder, node->operands[1]);
    Term agent = deem_reduce(binder, node->operands[2]);
    bool is_fixed = !reads_written(binder, method) && term_is_constant(terms, target) &&
                    term_is_constant(terms, agent);
    Term given[MAX_PARAMETERS];
    Value values[MAX_PARAMETERS];
    uint32_t count = 0;
    for (Expr link = node->operands[0]; link; link = model_node(binder->model, link)->operands[1]) {
        given[count] = deem_reduce(binder, model_node(binder->model, link)->operands[0]);
        is_fixed &= term_is_constant(terms, given[count]);
        values[count] = term_node(terms, given[count])->constant;
        count++;
    }
    if (is_fixed) {
        Question question = {ASK_METHOD, expr, term_node(terms, target)->constant.u,
                             term_node(terms, agent)->constant.u};
        return ask(binder, question, count ? values : NULL);
    }
    Term chain = node->operands[2] ? term_of(terms, OP_ARGUMENT, 0, agent, 0, 0) : TERM_FALSE;
    while (count--) chain = term_of(terms, OP_ARGUMENT, 0, given[count], chain, 0);
    Node call = {OP_METHOD, node->type, .enumeration = node->enumeration, .subject = node->subject};
    return deem_term_add(terms, &call, chain, target, pending_for(binder, method));
}

static Term reduce_influence(Binder *binder, const Node *node) {
    Term point = deem_reduce(binder, node->operands[0]);
    if (!term_is_constant(binder->terms, point))
        return deem_term_add(binder->terms, node, point, 0, 0);
    Value known = term_node(binder->terms, point)->constant;
    return ask(binder, (Question){ASK_INFLUENCE, node->subject}, &known);
}

static Term reduce_doors(Binder *binder, Expr link) {
    if (!link) return TERM_FALSE;
    const Expr *operands = model_node(binder->model, link)->operands;
    const Term word = deem_reduce(binder, operands[0]);
    return term_of(binder->terms, OP_ARGUMENT, 0, word, reduce_doors(binder, operands[1]), 0);
}

/* It is asked only when a search comes to it, as few of the ways between all places matter. */
static Term reduce_span(Binder *binder, const Node *node) {
    const Term from = deem_reduce(binder, node->operands[0]);
    const Term to = deem_reduce(binder, node->operands[1]);
    return deem_term_add(binder->terms, node, from, to, reduce_doors(binder, node->operands[2]));
}

static Term reduce_operation(Binder *binder, const Node *node) {
    Term first = deem_reduce(binder, node->operands[0]);
    /* What a guard rules out is not looked at, and so calls no method. */
    if (first <= TERM_TRUE && node->op == OP_CHOOSE)
        return deem_reduce(binder, node->operands[first ? 1 : 2]);
    if (first == (node->op == OP_OR) && (node->op == OP_AND || node->op == OP_OR)) return first;
    Term second = deem_reduce(binder, node->operands[1]);
    return deem_term_add(binder->terms, node, first, second,
                         deem_reduce(binder, node->operands[2]));
}

static Term reduce_fluent(Binder *binder, Expr expr, const Node *node) {
    switch ((Op)node->op) {
    case OP_SHARED: return read_of(binder, node->subject, 0, 0);
    case OP_VARIABLE:
    case OP_LOCATE: return by_owner(binder, (Cases){variable_case, expr, node->type});
    case OP_KEYED: return by_cases(binder, (Cases){key_case, expr, node->type}, node->operands[1]);
    case OP_NAMED_AT:
    case OP_COUNT:
    case OP_SINCE:
    case OP_HAS_TAG:
    case OP_DOING:
    case OP_LEARNED:
    case OP_AGE:
    case OP_LAST_POSITION:
        return by_cases(binder, (Cases){agent_case, expr, node->type}, node->operands[2]);
    case OP_METHOD: return reduce_method(binder, expr, node);
    case OP_INFLUENCE: return reduce_influence(binder, node);
    case OP_VISIBLE:
    case OP_PATH_LENGTH: return reduce_span(binder, node);
    default:
        return is_loop(node->op) ? deem_reduce_loop(binder, node) : reduce_operation(binder, node);
    }
}

Term deem_reduce(Binder *binder, Expr expr) {
    if (expr == NO_EXPR) return TERM_FALSE;
    const Node *node = model_node(binder->model, expr);
    if (node->op == OP_CONSTANT) return term_constant(binder->terms, node->constant);
    bool changes = deem_is_fluent(binder, expr);
    ExprMemo *memo =
        node->parameters || (changes && binder->pending.count) ? NULL : memo_of(binder, expr);
    if (memo && memo->has_term) return memo->term;
    Term term = changes ? reduce_fluent(binder, expr, node) : reduce_fixed(binder, expr, node);
    if (memo) {
        memo->has_term = true;
        memo->term = term;
    }
    return term;
}
