/* Partial evaluation: from a model's expressions and effects to terms. */
#include "model/operations.h"
#include "planner/ground/binder.h"

/* A search looks this far up a chain of parents for a cycle. */
enum { MAX_CARRIERS = 16 };

static bool is_written(const Binder *binder, uint32_t variable) {
    return binder->uses[variable] & (WRITTEN_ON_SELF | WRITTEN_ELSEWHERE);
}

static bool reads_written(const Binder *binder, const Method *method) {
    EACH (const uint32_t, variable, method->reads) {
        if (is_written(binder, *variable)) return true;
    }
    return false;
}

/* True if it has to be taken apart: an action can change it, or it calls a method. */
static bool is_fluent(Binder *binder, Expr expr) {
    const Node *node = model_node(binder->model, expr);
    if (!(node->traits & TRAIT_READS_WORLD) || node->op == OP_START) return false;
    ExprMemo *memo = memo_of(binder, expr);
    if (memo->is_classified) return memo->is_fluent;
    bool is_so =
        node->op == OP_METHOD ||
        ((node->op == OP_VARIABLE || node->op == OP_SHARED) && is_written(binder, node->subject)) ||
        (node->op == OP_LOCATE && is_written(binder, VARIABLE_POSITION));
    for (int i = 0; i < 3 && !is_so; i++) is_so = is_fluent(binder, node->operands[i]);
    memo->is_classified = true;
    return memo->is_fluent = is_so;
}

static Term ask(Binder *binder, Question question, const Value *arguments) {
    Answer answer = deem_task_ask(binder->task, binder->context, question, arguments);
    return answer.has_faulted ? TERM_FAULT : term_constant(binder->terms, answer.value);
}

static Slot self_of(Binder *binder) {
    if (!binder->self) {
        binder->self =
            deem_task_ask(binder->task, binder->context, (Question){ASK_AGENT}, NULL).value.u;
    }
    return binder->self;
}

static Term reduce_fixed(Binder *binder, Expr expr, const Node *node) {
    if (node->op == OP_PARAMETER)
        return term_constant(binder->terms, binder->arguments[node->subject]);
    if (node->op == OP_SELF) return term_constant(binder->terms, word_value(self_of(binder)));
    if (node->traits & (TRAIT_READS_WORLD | TRAIT_READS_AGENT)) {
        return ask(binder, (Question){ASK_VALUE, expr},
                   node->parameters ? binder->arguments : NULL);
    }
    Scope scope = {binder->task->view, .arguments = binder->arguments};
    Value value = deem_evaluate(&scope, expr);
    return scope.has_faulted ? TERM_FAULT : term_constant(binder->terms, value);
}

static uint8_t skipped_ways(const Binder *binder, uint32_t variable, Slot owner) {
    unsigned uses = binder->uses[variable];
    bool is_skipped = (uses & SKIPPED_ELSEWHERE) || (owner == OWN_SLOT && (uses & SKIPPED_ON_SELF));
    return (uint8_t)(is_skipped ? BOTH_WAYS & ~uses : 0);
}

static uint32_t field_for(Binder *binder, uint32_t variable, Slot owner) {
    Task *task = binder->task;
    uint32_t index = map_get(&task->field_index, field_key(variable, owner));
    if (index != NO_INDEX) return index;
    index = task->fields.count;
    deem_map_put(binder->context->arena, &task->field_index, field_key(variable, owner), index);
    const Variable *declared = &binder->model->variables.items[variable];
    Node read = {OP_FIELD, (uint8_t)(declared->step ? DEEM_INT : declared->type), .subject = index};
    ARENA_PUSH(binder->context->arena, task->fields,
               (Field){variable, owner, deem_term_add(binder->terms, &read, 0, 0, 0),
                       skipped_ways(binder, variable, owner)});
    ARENA_PUSH(binder->context->scratch, binder->pending_at, 0);
    return index;
}

static Term field_term(const Binder *binder, uint32_t field) {
    uint32_t at = binder->pending_at.items[field];
    return at ? binder->pending.items[at - 1].term : binder->task->fields.items[field].term;
}

static Slot as_owner(Binder *binder, Slot entity) {
    return entity && entity != OWN_SLOT && entity == self_of(binder) ? OWN_SLOT : entity;
}

static Term read_of(Binder *binder, uint32_t index, Slot owner) {
    const Variable *variable = &binder->model->variables.items[index];
    bool can_change = variable->is_shared || owner == OWN_SLOT
                          ? is_written(binder, index)
                          : owner && (binder->uses[index] & WRITTEN_ELSEWHERE);
    Term stored = can_change ? field_term(binder, field_for(binder, index, owner))
                             : ask(binder, (Question){ASK_STORED, index, owner}, NULL);
    if (!variable->step) return stored;
    return deem_term_add(binder->terms, &(Node){OP_DECODE, DEEM_FLOAT, .subject = index}, stored, 0,
                         0);
}

/* What `expr` gives when its first operand is this entity. NO_EXPR stands for its `parent`. */
static Term case_of(Binder *binder, Expr expr, Slot entity) {
    const Node *node = model_node(binder->model, expr);
    Slot owner = as_owner(binder, entity);
    if (expr == NO_EXPR) return read_of(binder, VARIABLE_PARENT, owner);
    if (node->op == OP_VARIABLE) return read_of(binder, node->subject, owner);
    if (node->op != OP_LOCATE) return ask(binder, (Question){ASK_ABOUT, expr, owner}, NULL);
    return owner ? read_of(binder, VARIABLE_POSITION, owner)
                 : term_constant(binder->terms, NOWHERE);
}

/* A balanced tree of choices, so that even a thousand cases are ten deep. */
static Term choose_case(Binder *binder, Expr expr, Term entity, const Slot *cases, uint32_t count) {
    if (count < 2) return case_of(binder, expr, count ? cases[0] : 0);
    Terms *terms = binder->terms;
    uint32_t half = count / 2;
    Term is_low = term_of(terms, OP_LESS, DEEM_BOOL, entity,
                          term_constant(terms, word_value(cases[half])), 0);
    Term low = choose_case(binder, expr, entity, cases, half);
    Term high = choose_case(binder, expr, entity, cases + half, count - half);
    return term_of(terms, OP_CHOOSE, expr ? model_node(binder->model, expr)->type : DEEM_ENTITY,
                   is_low, low, high);
}

static Term reduce_about_entity(Binder *binder, Expr expr, const Node *node) {
    if (model_node(binder->model, node->operands[0])->op == OP_SELF)
        return case_of(binder, expr, OWN_SLOT);
    Term entity = deem_reduce(binder, node->operands[0]);
    if (entity == TERM_FAULT) return TERM_FAULT;
    if (term_is_constant(binder->terms, entity)) {
        return case_of(binder, expr, term_node(binder->terms, entity)->constant.u);
    }
    Slots cases = deem_possible_entities(binder, entity);
    return choose_case(binder, expr, entity, cases.items, cases.count);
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
    bool is_fixed = !reads_written(binder, method) && term_is_constant(terms, target);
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
        Question question = {ASK_METHOD, expr, term_node(terms, target)->constant.u};
        return ask(binder, question, count ? values : NULL);
    }
    Term chain = TERM_FALSE;
    while (count--) chain = term_of(terms, OP_ARGUMENT, 0, given[count], chain, 0);
    return deem_term_add(terms, &(Node){OP_METHOD, node->type, .subject = node->subject}, chain,
                         target, pending_for(binder, method));
}

static Term reduce_influence(Binder *binder, const Node *node) {
    Term point = deem_reduce(binder, node->operands[0]);
    if (!term_is_constant(binder->terms, point))
        return deem_term_add(binder->terms, node, point, 0, 0);
    Value known = term_node(binder->terms, point)->constant;
    return ask(binder, (Question){ASK_INFLUENCE, node->subject}, &known);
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
    case OP_SHARED: return read_of(binder, node->subject, 0);
    case OP_VARIABLE:
    case OP_LOCATE:
    case OP_HAS_TAG:
    case OP_DOING:
    case OP_LEARNED:
    case OP_AGE:
    case OP_LAST_POSITION: return reduce_about_entity(binder, expr, node);
    case OP_METHOD: return reduce_method(binder, expr, node);
    case OP_INFLUENCE: return reduce_influence(binder, node);
    default: return reduce_operation(binder, node);
    }
}

Term deem_reduce(Binder *binder, Expr expr) {
    if (expr == NO_EXPR) return TERM_FALSE;
    const Node *node = model_node(binder->model, expr);
    if (node->op == OP_CONSTANT) return term_constant(binder->terms, node->constant);
    bool changes = is_fluent(binder, expr);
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

static void demand(Binder *binder, Term term) {
    if (term != TERM_TRUE) ARENA_PUSH(binder->context->scratch, binder->demands, (Demand){term});
}

/* The condition under which an assignment is not refused. For a sum it leaves the variable itself
 * out, so that a tally which nothing reads need not be part of the state. */
static Term soundness(Binder *binder, const Effect *effect, Term operand, Term result) {
    Terms *terms = binder->terms;
    if (term_is_constant(terms, result)) return TERM_TRUE;
    const Variable *variable = &binder->model->variables.items[effect->variable];
    bool is_float = model_node(binder->model, effect->value)->type == DEEM_FLOAT;
    bool is_constant = term_is_constant(terms, operand);
    Value amount = term_node(terms, operand)->constant;
    if (variable->type == DEEM_INT && !is_float && is_constant && amount.i) return TERM_TRUE;
    if (effect->assignment >= ASSIGN_MULTIPLY || variable->type == DEEM_VEC3 || variable->pattern ||
        (is_constant && is_float && !(fabsf(amount.f) < 1e30f))) {
        return term_of(terms, OP_IS_SOUND, DEEM_BOOL, result, 0, 0);
    }
    return deem_term_add(terms, &(Node){OP_IS_SOUND, DEEM_BOOL, .subject = is_float}, operand, 0,
                         0);
}

/* `is_owner` is the condition under which this field is the one that is written. */
static bool assign(Binder *binder, const Effect *effect, Term operand, Slot owner, Term is_owner) {
    Terms *terms = binder->terms;
    const Variable *variable = &binder->model->variables.items[effect->variable];
    uint32_t field = field_for(binder, effect->variable, owner);
    bool is_plain =
        variable->type == DEEM_BOOL || variable->type == DEEM_ENUM || variable->type == DEEM_ENTITY;
    deem_type stored_type = variable->step ? DEEM_INT : variable->type;
    Term old = effect->assignment == ASSIGN_SET ? TERM_FALSE : field_term(binder, field);
    Term result =
        is_plain ? operand
                 : deem_term_add(
                       terms,
                       &(Node){OP_ASSIGN, (uint8_t)stored_type, 0, (uint16_t)effect->assignment,
                               model_node(binder->model, effect->value)->type, effect->variable},
                       old, operand, 0);
    Term is_sound = soundness(binder, effect, operand, result);
    if (is_owner != TERM_TRUE) {
        is_sound = term_of(terms, OP_CHOOSE, DEEM_BOOL, is_owner, is_sound, TERM_TRUE);
        result =
            term_of(terms, OP_CHOOSE, stored_type, is_owner, result, field_term(binder, field));
    }
    if (result == TERM_FAULT || is_sound == TERM_FALSE) return false;
    demand(binder, is_sound);
    uint32_t *at = &binder->pending_at.items[field];
    if (!*at) {
        ARENA_PUSH(binder->context->scratch, binder->pending, (Replacement){field});
        *at = binder->pending.count;
    }
    binder->pending.items[*at - 1].term = result;
    return true;
}

/* No entity may come to carry itself. A chain of carriers is no longer than the entities in it. */
static bool demand_no_cycle(Binder *binder, Term child, Term carrier) {
    Map met = {0};
    for (uint32_t depth = 0; depth <= met.count && carrier != TERM_FALSE; depth++) {
        Term differs = term_of(binder->terms, OP_NOT_EQUAL, DEEM_BOOL, carrier, child, 0);
        if (differs == TERM_FALSE || differs == TERM_FAULT) return false;
        demand(binder, differs);
        Slot known = term_node(binder->terms, carrier)->constant.u;
        Slots cases = {&known, 1};
        if (!term_is_constant(binder->terms, carrier))
            cases = deem_possible_entities(binder, carrier);
        EACH (const Slot, entity, cases) deem_map_put(binder->context->scratch, &met, *entity, 0);
        carrier = choose_case(binder, NO_EXPR, carrier, cases.items, cases.count);
        if (depth == MAX_CARRIERS) break;
    }
    return true;
}

bool deem_reduce_effect(Binder *binder, const Effect *effect) {
    Terms *terms = binder->terms;
    Term operand = deem_reduce(binder, effect->value);
    if (effect->variable == VARIABLE_PARENT &&
        !demand_no_cycle(binder, deem_reduce(binder, effect->owner), operand))
        return false;
    if (binder->model->variables.items[effect->variable].is_shared) {
        return assign(binder, effect, operand, 0, TERM_TRUE);
    }
    if (model_node(binder->model, effect->owner)->op == OP_SELF) {
        return assign(binder, effect, operand, OWN_SLOT, TERM_TRUE);
    }
    Term owner = deem_reduce(binder, effect->owner);
    if (owner == TERM_FALSE || owner == TERM_FAULT) return false;
    if (term_is_constant(terms, owner)) {
        return assign(binder, effect, operand,
                      as_owner(binder, term_node(terms, owner)->constant.u), TERM_TRUE);
    }
    demand(binder, term_of(terms, OP_NOT_EQUAL, DEEM_BOOL, owner, TERM_FALSE, 0));
    Slots cases = deem_possible_entities(binder, owner);
    EACH (const Slot, entity, cases) {
        Term is_it = term_of(terms, OP_EQUAL, DEEM_BOOL, owner,
                             term_constant(terms, word_value(*entity)), 0);
        if (*entity && !assign(binder, effect, operand, as_owner(binder, *entity), is_it))
            return false;
    }
    return true;
}

void deem_clear_pending(Binder *binder) {
    EACH (const Replacement, write, binder->pending) binder->pending_at.items[write->field] = 0;
    binder->pending.count = 0;
}
