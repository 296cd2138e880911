#include "planner/ground/terms.h"

#include "model/constant_value.h"
#include "model/operations.h"

static ALWAYS_INLINE bool is_same(const Node *a, const Node *b) {
    return a->op == b->op && a->type == b->type && a->subject == b->subject &&
           a->parameters == b->parameters && a->enumeration == b->enumeration &&
           same_value(a->constant, b->constant);
}

/* Inlined, so that the node stays in registers until it is known to be new. */
static ALWAYS_INLINE Term intern(Terms *terms, const Node *node, uint32_t field, uint32_t depth) {
    const Expr *operands = node->operands;
    uint64_t key = (node->op + node->subject * 0x101u + operands[0] * 0x9e3779b97f4a7c15u +
                    operands[1] * 0xd6e8feb86659fd93u) *
                       0xbf58476d1ce4e5b9u +
                   operands[2];
    /* Terms whose hashes collide take the keys that follow. */
    for (Term known; (known = map_get(&terms->by_hash, key)) != NO_INDEX; key++) {
        if (is_same(term_node(terms, known), node)) return known;
    }
    deem_map_put(terms->arena, &terms->by_hash, key, terms->nodes.count);
    ARENA_PUSH(terms->arena, terms->nodes, (TermNode){*node, field, depth});
    return terms->nodes.count - 1;
}

void deem_terms_begin(Terms *terms, const View *view, Arena *arena) {
    *terms = (Terms){view, arena};
    ARENA_RESERVE(arena, terms->nodes, 64);
    ARENA_PUSH(arena, terms->nodes, (TermNode){{OP_CONSTANT}, NO_INDEX});
    ARENA_PUSH(arena, terms->nodes, (TermNode){{OP_CONSTANT, .constant = int_value(1)}, NO_INDEX});
    ARENA_PUSH(arena, terms->nodes, (TermNode){{OP_FAULT, .traits = TRAIT_MAY_FAULT}, NO_INDEX});
}

Term deem_term_add_constant(Terms *terms, Value value) {
    Term term = intern(terms, &(Node){OP_CONSTANT, .constant = value}, NO_INDEX, 0);
    if (!value.words[1] && !value.words[2])
        deem_map_put(terms->arena, &terms->by_word, value.u, term);
    return term;
}

static NEVER_INLINE Value apply_to_values(const Node *node, const Value *operands, bool *faulted) {
    return apply_operation(node, operands[0], operands[1], operands[2], faulted);
}

Value deem_term_apply(const View *view, const Node *node, const Value *operands, bool *faulted) {
    const Model *model = view->model;
    switch (node->op) {
    case OP_RECODE:
    case OP_COLUMN:
    case OP_CURVE: return look_up(model, node, operands[0], operands[1]);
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
    default:
        if (!is_word_operation(node->op)) return apply_to_values(node, operands, faulted);
        return word_value(apply_to_words(node->op, int_cell(operands[0].i), int_cell(operands[1].i),
                                         int_cell(operands[2].i), faulted)
                              .u);
    }
}

static bool may_fault(const Terms *terms, Term term) {
    return term_node(terms, term)->traits & TRAIT_MAY_FAULT;
}

/* NO_INDEX if nothing simpler is known. */
static ALWAYS_INLINE Term simplify(const Terms *terms, const Node *node) {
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

static ALWAYS_INLINE bool can_fault(const Terms *terms, const Node *node) {
    if (node->op == OP_REMAINDER)
        return !term_is_constant(terms, node->operands[1]) || !node->operands[1];
    return node->op == OP_TO_INT || node->op == OP_ASSIGN;
}

static Term fold(Terms *terms, Node node) {
    Value constants[3];
    for (int i = 0; i < 3; i++) constants[i] = term_node(terms, node.operands[i])->constant;
    bool faulted = false;
    Value value = deem_term_apply(terms->view, &node, constants, &faulted);
    return faulted ? TERM_FAULT : term_constant(terms, value);
}

static ALWAYS_INLINE Term add(Terms *terms, Node given) {
    Term simpler = simplify(terms, &given);
    if (simpler != NO_INDEX) return simpler;

    Node node = {given.op, given.type, .subject = given.subject};
    if (given.op == OP_ASSIGN) {
        node.parameters = given.parameters;
        node.enumeration = given.enumeration;
    }
    uint32_t field = node.op == OP_FIELD ? node.subject : NO_INDEX;
    uint32_t depth = 0;
    bool is_known = node.op != OP_FIELD && !asks_the_world(node.op) && node.op != OP_ARGUMENT &&
                    node.op != OP_PENDING;
    for (int i = 0; i < 3; i++) {
        const TermNode *operand = &terms->nodes.items[node.operands[i] = given.operands[i]];
        is_known &= operand->node.op == OP_CONSTANT;

        node.traits |= operand->node.traits;
        depth = MAX(depth, operand->depth + 1);
        if (operand->field != NO_INDEX && operand->field != field) {
            field = field == NO_INDEX ? operand->field : SEVERAL_FIELDS;
        }
    }
    if (is_known) {
        return fold(terms, node);
    }
    if (can_fault(terms, &node)) node.traits |= TRAIT_MAY_FAULT;
    if (asks_the_world(node.op)) {
        node.traits |= TRAIT_CALLS_METHOD;
        field = SEVERAL_FIELDS;
    }
    terms->is_too_deep |= depth > MAX_TERM_DEPTH;
    return depth > MAX_TERM_DEPTH ? TERM_FAULT : intern(terms, &node, field, depth);
}

Term deem_term_add(Terms *terms, const Node *like, Term a, Term b, Term c) {
    return add(terms, (Node){like->op, like->type, 0, like->parameters, like->enumeration,
                             like->subject, .operands = {a, b, c}});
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
    Term a = deem_term_rewrite(rewriter, node.operands[0]);
    Term b = deem_term_rewrite(rewriter, node.operands[1]);
    rewritten = deem_term_add(terms, &node, a, b, deem_term_rewrite(rewriter, node.operands[2]));
    deem_map_put(rewriter->scratch, &rewriter->done, term, rewritten);
    return rewritten;
}

void deem_term_visit_leaves(const Terms *terms, Term term, uint64_t *seen, LeafVisitor *visit,
                            void *context) {
    if (term_field(terms, term) == NO_INDEX || bit_get(seen, term)) return;
    bit_set(seen, term);
    const Node *node = term_node(terms, term);
    if (node->op == OP_FIELD || asks_the_world(node->op)) visit(context, node);
    for (int i = 0; i < 3; i++)
        deem_term_visit_leaves(terms, node->operands[i], seen, visit, context);
}
