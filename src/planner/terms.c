#include "planner/terms.h"

#include "model/operations.h"

static uint64_t hash_of(const Node *node) {
    uint64_t head = node->op | (uint64_t)node->type << 8 | (uint64_t)node->parameters << 16 |
                    (uint64_t)node->subject << 32;
    const Expr *operands = node->operands;
    return scramble(head * 0x9e3779b97f4a7c15u + (operands[0] | (uint64_t)operands[1] << 32)) +
           (operands[2] | (uint64_t)node->enumeration << 32);
}

static Term intern(Terms *terms, const Node *node, uint32_t field) {
    /* Terms whose hashes collide take the keys that follow. */
    uint64_t key = hash_of(node);
    for (Term known; (known = map_get(&terms->by_hash, key)) != NO_INDEX; key++) {
        if (memcmp(term_node(terms, known), node, sizeof *node) == 0) return known;
    }
    deem_map_put(terms->arena, &terms->by_hash, key, terms->nodes.count);
    ARENA_PUSH(terms->arena, terms->nodes, (TermNode){*node, field});
    return terms->nodes.count - 1;
}

static Node blank_node(uint32_t op) {
    Node node;
    memset(&node, 0, sizeof node);
    node.op = (uint8_t)op;
    return node;
}

void deem_terms_begin(Terms *terms, const View *view, Arena *arena) {
    *terms = (Terms){view, arena};
    ARENA_RESERVE(arena, terms->nodes, 64);
    Node node = blank_node(OP_CONSTANT);
    intern(terms, &node, NO_INDEX);
    node.constant = int_value(1);
    intern(terms, &node, NO_INDEX);
    node = blank_node(OP_FAULT);
    node.traits = TRAIT_MAY_FAULT;
    intern(terms, &node, NO_INDEX);
}

Term deem_term_constant(Terms *terms, Value value) {
    if (value.u < 2 && !value.words[1] && !value.words[2]) return value.u;
    Node node = blank_node(OP_CONSTANT);
    node.constant = value;
    return intern(terms, &node, NO_INDEX);
}

Value deem_term_apply(const View *view, const Node *node, const Value *operands, bool *faulted) {
    const Model *model = view->model;
    switch (node->op) {
    case OP_RECODE: return word_value(model->recodings.items[node->subject + operands[0].u]);
    case OP_STRING_ORDER:
        return int_value(deem_compare_strings(view->strings, operands[0].u, operands[1].u));
    case OP_DECODE: return decode_stored(&model->variables.items[node->subject], operands[0]);
    case OP_IS_SOUND: return int_value(!node->subject || isfinite(operands[0].f));
    case OP_ASSIGN: {
        Value stored = operands[0];
        *faulted |= !deem_assign(&model->variables.items[node->subject], node->parameters,
                                 operands[1], node->enumeration, view->strings, &stored);
        return stored;
    }
    default: return apply_operation(node, operands[0], operands[1], operands[2], faulted);
    }
}

static bool may_fault(const Terms *terms, Term term) {
    return term_node(terms, term)->traits & TRAIT_MAY_FAULT;
}

/* NO_INDEX if nothing simpler is known. */
static Term simplify(const Terms *terms, const Node *node) {
    Term a = node->operands[0];
    Term b = node->operands[1];
    Term c = node->operands[2];
    if (a == TERM_FAULT) return TERM_FAULT;
    if (node->op == OP_AND || node->op == OP_OR) {
        Term decisive = node->op == OP_OR;
        if (a <= TERM_TRUE) return a == decisive ? a : b;
        if (a == b || b == !decisive) return a;
        return b == decisive && !may_fault(terms, a) ? b : NO_INDEX;
    }
    if (node->op == OP_CHOOSE) {
        if (a <= TERM_TRUE) return a ? b : c;
        return b == c && !may_fault(terms, a) ? b : NO_INDEX;
    }
    if (b == TERM_FAULT || c == TERM_FAULT) return TERM_FAULT;
    if (node->op == OP_NOT && term_node(terms, a)->op == OP_NOT)
        return term_node(terms, a)->operands[0];
    if (node->op == OP_IS_SOUND && !node->subject && !may_fault(terms, a)) return TERM_TRUE;
    return NO_INDEX;
}

static bool can_fault(const Terms *terms, const Node *node) {
    if (node->op == OP_REMAINDER)
        return !term_is_constant(terms, node->operands[1]) || !node->operands[1];
    return node->op == OP_TO_INT || node->op == OP_ASSIGN;
}

Term deem_term_add(Terms *terms, Node given) {
    Term simpler = simplify(terms, &given);
    if (simpler != NO_INDEX) return simpler;

    Node node = blank_node(given.op);
    node.type = given.type;
    node.subject = given.subject;
    if (given.op == OP_ASSIGN) {
        node.parameters = given.parameters;
        node.enumeration = given.enumeration;
    }
    uint32_t field = node.op == OP_FIELD ? node.subject : NO_INDEX;
    Value constants[3];
    bool is_known = node.op != OP_FIELD && node.op != OP_METHOD && node.op != OP_ARGUMENT &&
                    node.op != OP_PENDING;
    for (int i = 0; i < 3; i++) {
        const TermNode *operand = &terms->nodes.items[node.operands[i] = given.operands[i]];
        is_known &= operand->node.op == OP_CONSTANT;
        constants[i] = operand->node.constant;
        node.traits |= operand->node.traits;
        if (operand->field != NO_INDEX && operand->field != field) {
            field = field == NO_INDEX ? operand->field : SEVERAL_FIELDS;
        }
    }
    if (is_known) {
        bool faulted = false;
        Value value = deem_term_apply(terms->view, &node, constants, &faulted);
        return faulted ? TERM_FAULT : deem_term_constant(terms, value);
    }
    if (can_fault(terms, &node)) node.traits |= TRAIT_MAY_FAULT;
    if (node.op == OP_METHOD) {
        node.traits |= TRAIT_CALLS_METHOD;
        field = SEVERAL_FIELDS;
    }
    return intern(terms, &node, field);
}

Term deem_term_rewrite(Rewriter *rewriter, Term term) {
    Terms *terms = rewriter->terms;
    uint32_t field = term_field(terms, term);
    if (field == NO_INDEX) return term;
    Node node = *term_node(terms, term);
    if (field != SEVERAL_FIELDS) {
        const Replacement *found = NULL;
        EACH (const Replacement, replacement, rewriter->replacements) {
            if (replacement->field == field) found = replacement;
        }
        if (!found) return term;
        if (node.op == OP_FIELD) return found->term;
    }
    Term rewritten = map_get(&rewriter->done, term);
    if (rewritten != NO_INDEX) return rewritten;
    for (int i = 0; i < 3; i++) node.operands[i] = deem_term_rewrite(rewriter, node.operands[i]);
    rewritten = deem_term_add(terms, node);
    deem_map_put(rewriter->scratch, &rewriter->done, term, rewritten);
    return rewritten;
}

void deem_term_visit_leaves(const Terms *terms, Term term, uint64_t *seen, LeafVisitor *visit,
                            void *context) {
    if (term_field(terms, term) == NO_INDEX || bit_get(seen, term)) return;
    bit_set(seen, term);
    const Node *node = term_node(terms, term);
    if (node->op == OP_FIELD || node->op == OP_METHOD) visit(context, node);
    for (int i = 0; i < 3; i++)
        deem_term_visit_leaves(terms, node->operands[i], seen, visit, context);
}
