/* Sorts a clause's terms into tests and changes of codes, which are quick and can be reasoned
 * about, and the rest. */
#ifndef DEEM_PLANNER_GROUND_CLASSIFY_H
#define DEEM_PLANNER_GROUND_CLASSIFY_H

#include "planner/ground/evaluate.h"

/* Zeroed, with the first three set, is ready for use. */
typedef struct Classifier {
    Task *task;
    Arena *arena, *scratch; /* operators go in the first */
    Evaluator evaluator;
    Map known_tests;
    ARRAY(FieldTest) tabulated, tests;
    ARRAY(Term) checks;
    Map test_places; /* by field, for all but the first few; one counts only if `tests` agrees */
} Classifier;

/* False if the clause can never apply in a state that passes the `given` tests, and `one_more`
 * unless that is null. The operator has those tests too, and points to `clause`. */
bool deem_classify_case(Classifier *classifier, const Clause *clause, FieldTests given,
                        const FieldTest *one_more, Operator *classified);

static inline bool classify_clause(Classifier *classifier, const Clause *clause,
                                   Operator *classified) {
    return deem_classify_case(classifier, clause, (FieldTests){0}, NULL, classified);
}

/* If a term adds a constant to its first operand, sets `amount` to that, in stored units. */
bool deem_term_amount(const Task *task, Term term, double *amount);

/* If a change adds a constant to its field, sets `amount` to that, in the stored value's units. */
bool deem_change_amount(const Task *task, const Change *change, double *amount);

#endif
