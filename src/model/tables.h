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

/* What one type of a family has in place of one of the family's branches. */
typedef struct FamilyBranch {
    uint32_t branch;       /* LACKS_BRANCH if it has none */
    float priority, boost; /* the first only if it is a constant */
} FamilyBranch;

#define LACKS_BRANCH ((uint32_t)INT32_MAX)

/* Agent types that score much alike, and so can share a batch. */
typedef struct Family {
    ARRAY(uint32_t) types;
    const AgentType *type;        /* stands for all in a batch */
    const FamilyBranch *variants; /* for each of its branches in turn, one for each type */
    const uint8_t *is_alike;      /* for each branch: all its variants are */
} Family;

struct AgentTables {
    Selector selector;
    Scoring scoring;
    Passes passes;
    ARRAY(Branch) branches;
    const Family *family; /* null if it shares batches with no other */
    uint32_t place_in_family;
    const uint32_t *kindred; /* for each ability, the one of the family's type; null for the same */
    Footprint footprint;     /* of all its abilities, with any entity for an argument */
    Indexes own_writes;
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
    bool has_claims, is_social, can_walk;
    bool has_searches, has_lookahead, has_locks;
    bool is_nested; /* its tracks need a Nesting */
    bool learns_from_others;
    bool senses_by_ways; /* a sensor's `where` asks for a `path_length` */
    bool is_thread_safe; /* all that its sensing, deciding and planning can call is */
};

/* `is_timed` tells, for each of the model's options, whether some `since` asks about it. */
void deem_tables_build(Model *model, AgentType *type, const uint8_t *is_timed);

/* passes.c: works out how the type is scored. Its selectors must be complete. */
void deem_form_passes(Model *model, AgentType *type, AgentTables *tables);

uint64_t deem_pass_key(int32_t tier, const Parameter *parameter);
bool deem_needs_scalar_scoring(const Model *model, const Ability *ability);

/* families.c, footprints.c: once every type has its tables. */
void deem_form_families(Model *model);
void deem_survey_footprints(Model *model);

/* nesting.c: works out what follows from its groups and calls. */
void deem_survey_nesting(Model *model, AgentType *type, AgentTables *tables);
void deem_form_top_selector(Model *model, const AgentType *type, Selector *selector);

unsigned deem_scoring_traits(const Model *model, const Option *option);

/* The bits of a footprint. */
#define TOUCHES_LIFE ((uint64_t)1 << 63) /* which entities there are */
#define TOUCHES_MIND ((uint64_t)1 << 62) /* what an agent does and remembers */
#define TOUCHES_ALL UINT64_MAX

/* The position shares its bit with no other. */
static inline uint64_t variable_bit(uint32_t variable) {
    return variable == VARIABLE_POSITION ? 1 : (uint64_t)2 << variable % 61;
}

static inline void join_footprint(Footprint *footprint, const Footprint *other) {
    footprint->near_reads |= other->near_reads;
    footprint->near_writes |= other->near_writes;
    footprint->far_reads |= other->far_reads;
    footprint->far_writes |= other->far_writes;
    footprint->changes_arguments |= other->changes_arguments;
    footprint->is_ordered |= other->is_ordered;
}

static inline uint32_t ability_of_branch(const AgentTables *tables, uint32_t branch) {
    return tables->branches.count ? tables->branches.items[branch].ability : branch;
}

/* The bytes that a running call of this handler keeps. */
static inline uint32_t handler_state_size(const Handler *handler) {
    return (handler->state_size + 7) & ~7u;
}

#endif
