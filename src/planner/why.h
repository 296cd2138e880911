/* The making of an explanation. */
#ifndef DEEM_PLANNER_WHY_H
#define DEEM_PLANNER_WHY_H

#include "planner/reach.h"
#include "planner/search.h"
#include "planner/words.h"

enum { MAX_WHY_LINES = 100 };

typedef struct Explainer {
    Planner *planner;
    Task *task;
    Arena *arena;
    Reach *reach; /* over all operators, pruned or not */
    Map visited;  /* conditions that have been explained */
} Explainer;

void deem_why_add(Explainer *explainer, uint32_t depth, Place place, const char *format, ...)
    PRINTF_LIKE(4, 5);

/* The fields that a term reads, the first few. */
Indexes deem_why_fields(Explainer *explainer, Term term);

/* False only if the clause surely leaves the condition no nearer. */
bool deem_why_may_help(Explainer *explainer, const Clause *clause, Term condition);

/* Follows each goal condition that is out of reach down to where its chain of actions breaks. False
 * if none is. */
bool deem_why_unreachable(Explainer *explainer);

#endif
