/* The integer program of a numeric task: how often must each operator run, if their order did not
 * matter? The counts of any plan are a solution, so the cheapest solution bounds every plan. */
#ifndef DEEM_PLANNER_COUNTING_PROGRAM_H
#define DEEM_PLANNER_COUNTING_PROGRAM_H

#include "planner/heuristic/numeric_task.h"

/* Operators that are alike for counting, as felling this tree and felling that one are. */
typedef struct Column {
    ARRAY(uint32_t) members;
    Coefficients gains; /* by quantity */
    Needs needs;
    uint32_t lacks; /* how many of those the start does not meet */
    bool is_switch; /* it changes nothing but modes */
    bool runs_out;  /* it uses up something that nothing makes */
    uint32_t group; /* of like recipes, or NO_INDEX */
} Column;

/* What all the columns do to one quantity. */
typedef struct Balance {
    CoefficientList gains;   /* by column */
    ARRAY(uint32_t) waiting; /* the columns that need more of it than there is at the start */
    double floor;            /* that it never falls below */
    double least;            /* that it can end at */
    double most_needed;
    bool is_counted; /* false if it is always enough, or is only one operator's limit */
} Balance;

typedef struct Program {
    const NumericTask *numeric;
    Arena *arena;
    ARRAY(Column) columns; /* each after those that first make what it needs */
    double *costs;         /* for each column */
    double grain;          /* every cost is a whole multiple of this; 0 if none is of use */
    Balance *balances;     /* for each quantity */
    uint32_t *column_of;   /* for each operator, or NO_INDEX */
    double *limits;        /* for each operator: how often it can run */
    ARRAY(CoefficientList) groups;
    uint64_t effort;
} Program;

Program deem_program_make(const NumericTask *numeric, Arena *arena, Arena *scratch);

/* substitutes.c: fills in the groups. */
void deem_program_group(Program *program, Arena *scratch);

static inline double start_of(const Program *program, uint32_t quantity) {
    return program->numeric->quantities.items[quantity].start;
}

#endif
