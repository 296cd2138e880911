/* Terms: what is left of expressions once parameters are bound and all that no action changes is
 * filled in. They read nothing but the fields of a search's state. Equal terms are stored once. */
#ifndef DEEM_PLANNER_GROUND_TERMS_H
#define DEEM_PLANNER_GROUND_TERMS_H

#include "planner/ground/facts.h"

typedef uint32_t Term;

enum { TERM_FALSE, TERM_TRUE, TERM_FAULT }; /* the first two are also the constants 0 and 1 */

/* Beside the pure operations, a term may be a look-up, an OP_STRING_ORDER, an OP_INFLUENCE, an
 * OP_VISIBLE, an OP_PATH_LENGTH, an OP_METHOD with its OP_ARGUMENTs, or one of these. One argument
 * more than a method takes is the entity that it is about. */
enum {
    OP_FIELD = OP_COUNT_OF_OPS, /* field `subject`, as it is stored */
    OP_DECODE,                  /* the float that a stepped variable `subject` means by a */
    OP_ASSIGN,   /* what variable `subject` holds once b, of type `enumeration`, is assigned to a in
                    the way `parameters` */
    OP_IS_SOUND, /* true if a does not fault and, where `subject` is set, is a finite float */
    OP_PENDING,  /* for a method, as its operand c: field `subject` has just become a; then b */
    OP_FAULT
};

/* Its value is the world's to tell, and so differs from one request to the next. */
static inline bool asks_the_world(uint32_t op) {
    return op == OP_METHOD || op == OP_INFLUENCE || asks_of_space(op);
}

/* Terms are walked by recursion, and thousands of effects on one variable would nest as deep. */
enum { MAX_TERM_DEPTH = 2500 };

#define SEVERAL_FIELDS (NO_INDEX - 1)

typedef struct TermNode {
    Node node;      /* a constant has no type */
    uint32_t field; /* the one that it reads, or NO_INDEX, or SEVERAL_FIELDS */
    uint32_t depth;
} TermNode;

typedef struct Terms {
    const View *view;
    Arena *arena;
    ARRAY(TermNode) nodes;
    Map by_hash, by_word;
    bool is_too_deep; /* some term would have been, and a fault stands in its place */
} Terms;

void deem_terms_begin(Terms *terms, const View *view, Arena *arena);

Term deem_term_add_constant(Terms *terms, Value value);

static ALWAYS_INLINE Term term_constant(Terms *terms, Value value) {
    if (value.words[1] | value.words[2]) return deem_term_add_constant(terms, value);
    Term known = value.u <= TERM_TRUE ? value.u : map_get(&terms->by_word, value.u);
    return known != NO_INDEX ? known : deem_term_add_constant(terms, value);
}

/* The operation of `like` on other operands, folded and simplified. */
Term deem_term_add(Terms *terms, const Node *like, Term a, Term b, Term c);

/* An operation on terms that needs no subject. */
static inline Term term_of(Terms *terms, uint32_t op, deem_type type, Term a, Term b, Term c) {
    return deem_term_add(terms, &(Node){(uint8_t)op, (uint8_t)type}, a, b, c);
}

static inline const Node *term_node(const Terms *terms, Term term) {
    return &terms->nodes.items[term].node;
}

static inline uint32_t term_field(const Terms *terms, Term term) {
    return terms->nodes.items[term].field;
}

static inline bool term_is_constant(const Terms *terms, Term term) {
    return term_node(terms, term)->op == OP_CONSTANT;
}

/* What an operation gives for these operands. Not for constants, fields and methods. */
Value deem_term_apply(const View *view, const Node *node, const Value *operands, bool *faulted);

typedef struct Replacement {
    uint32_t field;
    Term term;
} Replacement;

/* Rewrites terms with other terms in place of some fields. Zeroed, with these set, is ready. */
typedef struct Rewriter {
    Terms *terms;
    SLICE(Replacement) replacements;
    Arena *scratch;
    Map done;
} Rewriter;

Term deem_term_rewrite(Rewriter *rewriter, Term term);

/* Visits the fields of terms and what they ask the world, each once. `seen` has a bit a term. */
typedef void LeafVisitor(void *context, const Node *leaf);
void deem_term_visit_leaves(const Terms *terms, Term term, uint64_t *seen, LeafVisitor *visit,
                            void *context);

#endif
