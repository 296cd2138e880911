/* What is worked out once for each agent type, so that a tick need not. */
#ifndef DEEM_MODEL_TABLES_H
#define DEEM_MODEL_TABLES_H

#include "model/writers.h"

/* Options of one tier that are scored together, as they take no parameter, or one from the same
 * domain. */
typedef struct Pass {
    int32_t tier;
    const Parameter *parameter;
    bool is_scalar;          /* one ability that vectors cannot score */
    ARRAY(uint32_t) members; /* branches */
} Pass;

/* Highest tier first, and the scalar ones last within a tier. */
typedef ARRAY(Pass) Passes;

/* One place in the tree of an agent's groups, which is laid out in preorder. A type without such a
 * tree has its abilities for branches. */
typedef struct Branch {
    uint32_t ability;
    uint32_t parent, end; /* the first is NO_INDEX at the top */
    int32_t tier;         /* of its pass */
    Passes passes;        /* of a group that is not plain */
} Branch;

typedef enum Scoring {
    SCORED_FLAT,    /* on vectors, with no group among its options */
    SCORED_AS_TREE, /* on vectors, by its branches */
    SCORED_ALONE    /* one agent at a time */
} Scoring;

/* Some condition of `ability` asks that `variable` equal `value`: see `{wanted: ...}`. */
typedef struct Need {
    uint32_t ability;
    uint32_t variable;
    Expr value; /* NO_EXPR for a bare bool, which is asked to be `truth` */
    bool truth;
} Need;

struct AgentTables {
    Selector selector;
    Scoring scoring;
    Passes passes;
    ARRAY(Branch) branches;
    Map callees; /* from a `definition` to the ability that `run` takes for it */
    ARRAY(Need) needs;
    ARRAY(uint32_t) offers;   /* the abilities that it takes on when it is asked to */
    ARRAY(uint32_t) learners; /* the abilities that learn */
    ARRAY(Expr) step_starts;  /* the `start(x)` nodes of its planner's actions */
    Writers writers;
    const struct RehearsalCode *rehearsal_code; /* null unless it `has_lookahead` */
    /* The most that any of its abilities has. */
    uint32_t max_parameters, max_steps, max_handler_state;
    uint32_t clock_count;
    bool has_claims, is_social;
    bool has_searches, has_lookahead, has_locks;
    bool is_nested; /* its tracks need a Nesting */
    bool learns_from_others;
    bool is_thread_safe; /* all that its sensing, deciding and planning can call is */
};

/* `is_timed` tells, for each of the model's options, whether some `since` asks about it. */
void deem_tables_build(Model *model, AgentType *type, const uint8_t *is_timed);

/* passes.c: works out how the type is scored. Its selectors must be complete. */
void deem_form_passes(Model *model, AgentType *type, AgentTables *tables);

/* nesting.c: works out what follows from its groups and calls. */
void deem_survey_nesting(Model *model, AgentType *type, AgentTables *tables);

unsigned deem_scoring_traits(const Model *model, const Option *option);

static inline uint32_t ability_of_branch(const AgentTables *tables, uint32_t branch) {
    return tables->branches.count ? tables->branches.items[branch].ability : branch;
}

/* The bytes that a running call of this handler keeps. */
static inline uint32_t handler_state_size(const Handler *handler) {
    return (handler->state_size + 7) & ~7u;
}

#endif
