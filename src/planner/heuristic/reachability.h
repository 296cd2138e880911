/* The most hopeful view of a task: every value that each field could ever take from the start, if
 * taking one never cost another. What this cannot reach, no plan can. */
#ifndef DEEM_PLANNER_HEURISTIC_REACHABILITY_H
#define DEEM_PLANNER_HEURISTIC_REACHABILITY_H

#include "planner/ground/task.h"

typedef struct Span {
    uint32_t low, high; /* codes */
    uint64_t *set;      /* for an enumerable field: which of those */
    uint32_t growths;
} Span;

/* Bounds on a term's value, as floats or as ints by the term's type. */
typedef struct Range {
    bool is_known;
    Value low, high;
} Range;

typedef struct RangeMemo {
    uint64_t stamp;
    Range range;
} RangeMemo;

typedef struct Reach {
    const Task *task;
    Span *spans; /* one for each field */
    uint64_t effort;
    FieldTests given; /* ranges are worked out for states that pass these */
    Arena *arena;
    ARRAY(RangeMemo) memos;
    uint64_t stamp;
} Reach;

Reach *deem_reach_make(const Task *task, Operators operators, const Value *start, Arena *arena);

/* False only if the test, or the operator's conditions, can never hold. */
bool deem_reach_passes(const Reach *reach, const FieldTest *test);
bool deem_reach_allows(Reach *reach, const Operator *op);

static inline void reach_suppose(Reach *reach, FieldTests given) {
    reach->given = given;
    reach->stamp++;
}

/* The span of a field, narrowed by what is given. */
Span deem_reach_span(const Reach *reach, uint32_t field);

Range deem_reach_range(Reach *reach, Term term);

static inline bool reach_may_hold(Reach *reach, Term condition) {
    Range range = deem_reach_range(reach, condition);
    return condition != TERM_FAULT && (!range.is_known || range.high.i);
}

static inline uint32_t start_code(const Field *field, Value start) {
    return field->coding == CODING_LISTED ? 0 : field_code(field, start);
}

#endif
