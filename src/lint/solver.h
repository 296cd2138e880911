/* Bounds the values of expressions, and finds out whether conditions can hold together.
 *
 * Its answers err on one side only: a range may be too wide, and conditions may be said to be
 * possible that are not. So whatever it rules out can be reported without doubt. */
#ifndef DEEM_LINT_SOLVER_H
#define DEEM_LINT_SOLVER_H

#include "document/diagnostics/meter.h"
#include "lint/range.h"
#include "model/constant_value.h"

/* The work that is left. When it runs out, `arena` is left as if memory had. */
typedef struct Budget {
    Arena *arena;
    int64_t left;
    const LoadMeter *meter;
    int64_t next_look; /* when less is left; at least 0 */
} Budget;

static inline void budget_spend(Budget *budget, uint64_t work) {
    budget->left -= (int64_t)work;
    if (budget->left >= budget->next_look) return;
    if (budget->left < 0) deem_arena_fail(budget->arena);
    enum { WORK_BETWEEN_LOOKS = 2048 };
    budget->next_look = MAX(budget->left - WORK_BETWEEN_LOOKS, 0);
    meter_pause(budget->meter, budget->arena);
}

typedef struct Supply Supply;

/* The values that each variable may have, for any key if it has keys. */
typedef struct Outlook {
    const Range *own;    /* on the agent itself */
    const Range *anyone; /* on any entity, or shared */
    bool is_of_member;   /* `own` is for a role's `member`, and not for the agent */
    uint32_t member;     /* the number of that parameter */
    Supply *supply;      /* if given, it tells the rows of keyed variables apart */
} Outlook;

typedef struct Claim {
    Expr expr;
    bool truth;
} Claim;

/* What was known before an assumption: of a node, or else of how a pair of nodes is ordered. */
typedef struct Undo {
    uint64_t key;
    Range range;
    uint32_t orders;
} Undo;

typedef struct Solver {
    const Model *model;
    Arena *arena;
    Budget *budget;
    Outlook outlook;
    const Option *option;   /* whose parameters expressions name; null for any */
    const Range *factors;   /* for each action, what it can learn; null for anything */
    const uint16_t *given;  /* for each definition, a bit for each parameter that is ever given */
    const Range *plan_cost; /* null for any */
    bool counts_freely;     /* as if no sensor had a `max` */
    bool ignores_data;      /* as if each cell could hold all that its column allows */
    const Range *columns;   /* for each column, what its rows hold */
    Known known;            /* the parameters and members that stand for one row */
    uint16_t inner_members; /* of the loops that are being estimated */
    uint32_t turns;         /* that the loops around take, where they go row by row */

    Range *assumed; /* for each node; zeroed while nothing is */
    Map orders;     /* from two nodes to the Orders that they may stand in */
    ARRAY(Undo) trail;
    ARRAY(Claim) facts;   /* assumed */
    ARRAY(Claim) choices; /* either of two operands would do */
    uint32_t branches_left;
} Solver;

typedef enum Order { ORDER_LESS = 1, ORDER_EQUAL = 2, ORDER_GREATER = 4, ORDER_ANY = 7 } Order;

typedef struct Comparison {
    Expr a, b;        /* a < b, as numbers of nodes */
    uint32_t accepts; /* the Orders that make it true */
    double step;      /* of a comparison that forgives rounding, or 0 */
} Comparison;

static inline uint64_t comparison_key(const Comparison *comparison) {
    return (uint64_t)comparison->a << 32 | comparison->b;
}

Solver deem_solver(const Model *model, Budget *budget, Outlook outlook);

/* False if the node is no comparison whose sides tell its outcome. */
bool deem_comparison_of(const Model *model, Expr expr, Comparison *comparison);

/* The values for one side that can stand in one of `orders` to the other side's. */
Range deem_range_ordered(Range side, uint32_t orders, Range other, bool is_whole, double step);

static inline uint32_t orders_mirrored(uint32_t orders) {
    return (orders & ORDER_EQUAL) | (orders & ORDER_LESS) << 2 | (orders & ORDER_GREATER) >> 2;
}

static inline bool reads_variable(const Node *node) {
    return node->op == OP_VARIABLE || node->op == OP_SHARED || node->op == OP_KEYED;
}

/* Whether a node reads just what an effect writes. */
static inline bool reads_destination(const Node *node, const Effect *effect) {
    return reads_variable(node) && node->subject == effect->variable &&
           node->operands[0] == effect->owner && node->operands[1] == effect->key;
}

/* Whether it asks about the agent, and not about another, as a part of `target.load` does. */
static inline bool is_about_agent(const Node *node) {
    return !node->operands[2];
}

static inline bool is_member(const Solver *solver, const Node *node) {
    return node->op == OP_PARAMETER && node->subject == solver->outlook.member;
}

/* An order, a `run` or a group may give an argument from outside its domain. The members of a role
 * and of a `repeat` come after the option's own parameters, and have no domain. */
static inline bool keeps_to_domain(const Solver *solver, const Option *option, uint32_t parameter) {
    return !option->is_on_request && parameter < option->parameters.count &&
           !(solver->given && solver->given[option->definition] >> parameter & 1);
}

/* The outlook's values for a node that reads a variable. */
static inline Range solver_read(const Solver *solver, const Node *read) {
    const Node *owner = model_node(solver->model, read->operands[0]);
    bool is_own = solver->outlook.is_of_member ? is_member(solver, owner) : owner->op == OP_SELF;
    return (is_own ? solver->outlook.own : solver->outlook.anyone)[read->subject];
}

/* The profile, as its variables hold it, that a node chooses by; or NO_INDEX. */
uint32_t deem_deciding_profile(const Model *model, const Node *node);

/* Whether it is made of constants alone, though profiles may change those. */
bool deem_is_tuning(Solver *solver, Expr expr);

/* Under the outlook and the assumptions. */
Range deem_estimate(Solver *solver, Expr expr);

/* What deem_estimate does for OP_COLUMN, OP_KEYED and loops. */
Range deem_estimate_cell(Solver *solver, const Node *node);
Range deem_estimate_key(Solver *solver, const Node *node);
Range deem_estimate_loop(Solver *solver, const Node *loop);

/* Sets the solver's `columns`. */
void deem_survey_columns(Solver *solver);

/* The one row that an expression stands for, or else 0. */
uint32_t deem_only_row(Solver *solver, Expr expr);

/* Whether a filter, which may be left out, can let anything through. */
static inline bool may_pass(Solver *solver, Expr filter) {
    return !filter || deem_estimate(solver, filter).high >= 1;
}

/* Each is false if the assumptions so far cannot all be true. They last until they are dropped. */
bool deem_assume(Solver *solver, Expr expr, bool truth);
bool deem_assume_all(Solver *solver, Conditions conditions);

/* Takes a node to have only these values, and nothing to follow from that. */
void deem_assume_range(Solver *solver, Expr expr, Range range);

/* Whether the assumptions can all be true, trying the alternatives of each `or`. */
bool deem_assumptions_agree(Solver *solver);

/* Whether the assumptions let the variable that an effect writes have one of these values. */
bool deem_may_read(const Solver *solver, const Effect *effect, Range values);

/* Takes each comparison again in the light of the later ones. A range has no holes, so `x != 1`
 * tells something only once 1 is at its edge. False if they cannot all be true. */
bool deem_assumptions_tighten(Solver *solver);

typedef struct Checkpoint {
    uint32_t trail, facts, choices;
} Checkpoint;

static inline Checkpoint solver_checkpoint(const Solver *solver) {
    return (Checkpoint){solver->trail.count, solver->facts.count, solver->choices.count};
}

/* The first drops the assumptions since a checkpoint, and the second all. */
void deem_assumptions_return(Solver *solver, Checkpoint checkpoint);
void deem_assumptions_drop(Solver *solver);

/* These start from no assumptions, and leave none. */
bool deem_may_hold(Solver *solver, Conditions conditions);
bool deem_may_fail(Solver *solver, Conditions conditions);

static inline Conditions only_line(const Formula *line) {
    return (Conditions){line, 1};
}

#endif
