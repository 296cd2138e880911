/* The making of an explanation. */
#ifndef DEEM_PLANNER_EXPLAIN_WHY_H
#define DEEM_PLANNER_EXPLAIN_WHY_H

#include "planner/explain/words.h"
#include "planner/heuristic/reachability.h"
#include "planner/search/search.h"

enum { MAX_WHY_LINES = 100 };

typedef struct Explainer {
    Planner *planner;
    Task *task;
    Arena *arena;
    Reach *reach; /* over all operators, pruned or not */
    Map visited;  /* conditions that have been met with: 1 while they are being explained */
} Explainer;

void deem_why_add(Explainer *explainer, uint32_t depth, Place place, const char *format, ...)
    PRINTF_LIKE(4, 5);

/* A condition, both as it was written and as the task holds it. */
typedef struct Lack {
    Term term;
    Expr expr; /* NO_EXPR if the term is only a part of what was written */
    const Value *arguments;
    uint32_t members[MAX_LOOP_DEPTH]; /* of the loops that `expr` was taken out of, or 0 */
} Lack;

#define SOME_SLOT (OWN_SLOT - 1) /* whoever is at the end of a path */

/* One variable of one entity that a condition reads. */
typedef struct Subject {
    uint32_t variable;
    Slot owner;     /* as a field has it, or SOME_SLOT */
    uint32_t field; /* NO_INDEX if no action writes it */
    uint32_t key;   /* SOME_SLOT if that is not known either */
} Subject;

static inline bool is_settled(Subject subject) {
    return subject.owner != SOME_SLOT && subject.key != SOME_SLOT;
}

typedef ARRAY(Subject) Subjects;

/* why_subjects.c: the first few. */
Subjects deem_why_subjects(Explainer *explainer, Lack lack);

/* In the world as it now is. False also where finding out would call a method. */
bool deem_why_is_false_now(const Explainer *explainer, Lack lack);

/* The members of a set in the world as it now is; none where that cannot be asked. */
Indexes deem_why_members(const Explainer *explainer, Lack set);

/* Tells what a subject is, and what it can never become. */
void deem_why_stuck(Explainer *explainer, uint32_t depth, Lack lack, Subject subject);

bool deem_why_writes(const Option *action, uint32_t variable);

/* why_walls.c: names the first few walls that blocked what the search asked about. */
void deem_why_walls(Explainer *explainer);

/* why_nearest.c: the node of the forward space that came nearest to the goal. */
uint32_t deem_find_nearest(Planner *planner);

/* Tells of that state, and what it lacks. */
void deem_why_nearest(Explainer *explainer);

/* why_chain.c: false only if the conditions can never hold together. */
bool deem_why_may_hold(Explainer *explainer, const Demand *demands, uint32_t count);

/* Names two of a clause's conditions that exclude each other, if two do. */
void deem_why_conflict(Explainer *explainer, uint32_t depth, const Clause *clause);

/* False only if the clause surely leaves the condition no nearer. */
bool deem_why_may_help(Explainer *explainer, const Clause *clause, Term condition);

/* Follows each goal condition that is out of reach down to where its chain of actions breaks. False
 * if none is. */
bool deem_why_unreachable(Explainer *explainer);

#endif
