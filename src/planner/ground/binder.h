/* The state of grounding: turning a goal and its actions into clauses. */
#ifndef DEEM_PLANNER_GROUND_BINDER_H
#define DEEM_PLANNER_GROUND_BINDER_H

#include "planner/ground/task.h"

/* How a variable that is read is used, beside the ways in which it is wanted to move. A write is
 * skipped if its action does not bear on the goal. */
enum { WRITTEN_ON_SELF = 4, WRITTEN_ELSEWHERE = 8, SKIPPED_ON_SELF = 16, SKIPPED_ELSEWHERE = 32 };

/* The entities that a variable can come to hold. A path through it has a case for each. */
typedef struct PathCases {
    Slots members;
    uint32_t relied_on; /* how many there were when a path was first spelled out, or NO_INDEX */
} PathCases;

typedef struct Binder {
    Task *task;
    const TaskContext *context;
    const Model *model;
    Terms *terms;
    uint8_t *uses;                          /* one for each variable */
    uint8_t *is_relevant;                   /* one for each ability */
    uint32_t relevant_count, written_count; /* of abilities, and of variables that are read */
    const Value *arguments;
    Slot self; /* 0 until it has been asked for */

    ARRAY(Demand) demands;
    ARRAY(Replacement) pending; /* the effects so far, of the action at hand */
    ARRAY(uint32_t) pending_at; /* for each field, its place among those plus 1 */

    PathCases *path_cases; /* one for each variable; null until some path needs one */
    Map is_case;
    struct Window *window; /* null until some domain is large */
} Binder;

/* Fills in `uses`, `is_relevant` and the counts. */
void deem_find_relevant(Binder *binder);

/* An expression for the present arguments, after the pending effects. */
Term deem_reduce(Binder *binder, Expr expr);

/* Adds an effect to the pending ones, and what it needs to the demands. False if it is refused. */
bool deem_reduce_effect(Binder *binder, const Effect *effect);

void deem_clear_pending(Binder *binder);

/* The entities that a term can be, in rising order. */
Slots deem_possible_entities(Binder *binder, Term term);

/* Adds what the clauses assign to the cases of paths. True if a path has missed a case. */
bool deem_widen_path_cases(Binder *binder);

static inline ExprMemo *memo_of(const Binder *binder, Expr expr) {
    ExprMemo *memo = &binder->context->memos[expr];
    if (memo->stamp != *binder->context->stamp) *memo = (ExprMemo){*binder->context->stamp};
    return memo;
}

#endif
