/* A small linear program, solved by the dual simplex method on a dense tableau. It minimizes a sum
 * of variables that are never negative, at costs that are never negative.
 *
 * Each row is a variable too, numbered after the columns, so a branch is always a change of bounds
 * and goes on from the last basis. Every answer is checked against the rows as they were given. */
#ifndef DEEM_PLANNER_SOLVER_SIMPLEX_H
#define DEEM_PLANNER_SOLVER_SIMPLEX_H

#include <math.h>

#include "base/arena.h"

typedef struct Coefficient {
    uint32_t index;
    double value;
} Coefficient;

typedef SLICE(Coefficient) Coefficients;
typedef ARRAY(Coefficient) CoefficientList;

typedef struct Interval {
    double low, high;
} Interval;

typedef struct LpVariable {
    Interval given, bounds; /* the second as it is narrowed now */
    double value;
    bool is_basic;
    uint32_t place; /* its row of the tableau if it is basic, else its column */
} LpVariable;

typedef struct LpRow {
    Coefficients sum;
    double *cells;     /* the variable `basic` in terms of those that are not basic */
    uint32_t basic;    /* which need not be this row's own */
    uint32_t idle;     /* solves since `basic` was last out of bounds */
    bool is_parked;    /* its cells are not kept up until then */
    double multiplier; /* of `sum`, in the proof of the last answer */
} LpRow;

typedef enum LpStatus { LP_PAUSED, LP_OPTIMAL, LP_TOO_DEAR, LP_INFEASIBLE, LP_UNSTABLE } LpStatus;

typedef struct Simplex {
    Arena *arena;
    uint32_t width; /* the count of columns */
    const double *costs;
    ARRAY(LpVariable) variables;
    ARRAY(LpRow) rows;
    uint32_t *nonbasic;
    double *reduced_costs;
    double *residuals; /* for each column: what the last proof leaves to its bounds */
    uint32_t *nonzeros;
    uint32_t pivots, pivots_now; /* since the tableau was fresh, and in this solve */
    uint32_t widenings;
    bool is_solving, was_fresh;
    double cutoff; /* a solve ends as soon as it is sure to cost this much */
    double bound;  /* after LP_OPTIMAL and LP_TOO_DEAR: no solution costs less */
    uint64_t effort;
    uint64_t coefficient_count; /* in the sums of all rows */
} Simplex;

/* `costs` must outlive it. */
void deem_simplex_begin(Simplex *lp, const double *costs, uint32_t width, Arena *arena);

/* Copies the sum, and returns its variable. */
uint32_t deem_simplex_add_row(Simplex *lp, Coefficients sum, Interval bounds);

/* Gives every variable its given bounds again. */
void deem_simplex_relax(Simplex *lp);

static inline void simplex_narrow(Simplex *lp, uint32_t variable, Interval to) {
    Interval *bounds = &lp->variables.items[variable].bounds;
    *bounds = (Interval){MAX(bounds->low, to.low), MIN(bounds->high, to.high)};
}

/* Works for a short while. After LP_PAUSED, call it again with the bounds unchanged. */
LpStatus deem_simplex_solve(Simplex *lp);

static inline double simplex_value(const Simplex *lp, uint32_t variable) {
    return lp->variables.items[variable].value;
}

#endif
