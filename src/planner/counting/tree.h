/* Branch and bound on a program. Its rows are added only as a solution breaks them, and a solution
 * counts only once it has been put in order. */
#ifndef DEEM_PLANNER_COUNTING_TREE_H
#define DEEM_PLANNER_COUNTING_TREE_H

#include "base/heap.h"
#include "planner/counting/ordering.h"

/* The solutions of its parent in which a variable lies within narrower bounds. */
typedef struct Branch {
    uint32_t parent, variable;
    Interval within;
    double bound;
    double step;   /* if it splits a count: how far that has to move */
    double before; /* and what the solution cost until then */
} Branch;

/* How much a count's being rounded down, and up, has raised the cost for each unit. */
typedef struct PseudoCost {
    double totals[2], counts[2];
} PseudoCost;

/* A sum of counts as a variable of the solver, which holds it in units. */
typedef struct Row {
    uint32_t variable;
    double unit;
    bool is_whole;
} Row;

typedef struct Tree {
    Program *program;
    Ordering ordering;
    uint32_t max_steps, max_branches;

    Simplex lp;
    Row *balance_rows; /* for each quantity; the unit is 0 until it is made */
    ARRAY(Row) rows;   /* the others */
    Map rows_by_hash;
    uint32_t goal_rows; /* how many of the goal's have been made */
    bool has_groups, has_split;
    ARRAY(PseudoCost) pseudo_costs; /* for each variable */
    PseudoCost usual;

    ARRAY(Branch) branches;
    Heap open;
    uint32_t at;              /* the branch that is being solved, or NO_INDEX */
    uint32_t plunge;          /* how many have been solved since one was taken from `open` */
    ARRAY(uint32_t) children; /* of that one, with the most promising first */
    CoefficientList counts;   /* of its solution: those that are not 0 */
    double *totals;           /* for each quantity: what those counts add; else 0 */

    double ceiling;       /* only what is cheaper than this is sought */
    double given_up;      /* the lowest bound of the solutions that were dropped without proof */
    double excess_cost;   /* and of those that were dropped for their length */
    double excess_length; /* the length of the first of those */
    uint64_t complete_at; /* the effort at which a solution is next made into a plan */
    uint32_t failures;    /* solutions that could not be put in order */
    Sequence best;
    uint64_t effort;
} Tree;

/* The first four fields are set, and the rest zeroed. */
void deem_tree_begin(Tree *tree);

/* Searches anew, without the operators that `is_banned` marks. */
void deem_tree_restart(Tree *tree, const uint8_t *is_banned, double ceiling);

typedef enum TreeNews { TREE_GOES_ON, TREE_HAS_IMPROVED, TREE_HAS_ENDED } TreeNews;

TreeNews deem_tree_advance(Tree *tree);

/* No plan within `max_steps` costs less. */
double deem_tree_bound(const Tree *tree);

static inline uint64_t tree_effort(const Tree *tree) {
    return tree->effort + tree->lp.effort + tree->ordering.effort + tree->program->effort;
}

/* rows.c */
Row deem_row_of_sum(Tree *tree, Coefficients sum);
Row deem_row_of_balance(Tree *tree, uint32_t quantity); /* NO_INDEX if it says nothing */
bool deem_rows_add_broken(Tree *tree);

/* Narrows the branch that is being solved, as if it had one child. */
void deem_tree_narrow(Tree *tree, uint32_t variable, Interval within);

/* landmarks.c: adds a row that the branch's plans keep and its solution breaks, if it finds one. */
bool deem_add_landmark(Tree *tree);

/* The bounds of a row's variable that keep its sum at `least` or more. */
static inline Interval at_least(Row row, double least) {
    least /= row.unit;
    return (Interval){row.is_whole ? ceil(least - 1e-6) : least, INFINITY};
}

/* branching.c: lists children that between them have every plan of the branch, but not its
 * solution. False if there is nothing against the solution. */
bool deem_branch(Tree *tree);

uint32_t deem_branch_add(Tree *tree, uint32_t parent, uint32_t variable, Interval within);
void deem_branch_add_child(Tree *tree, uint32_t parent, uint32_t variable, Interval within);

/* Learns from the solution of a branch that splits a count. */
void deem_branch_learn(Tree *tree, double cost);

/* prefixes.c: the same as deem_branch, for whole counts that could not be put in order. */
bool deem_branch_on_prefix(Tree *tree);

/* Lists children that may have plans near a solution that could not be put in order. */
void deem_branch_around(Tree *tree);

#endif
