/* An agenda is a few things to do before the goal. Whatever they or the goal lack is made on the
 * spot, by one recipe for each quantity. So a small change to an agenda, such as buying a mill
 * first, changes the whole plan in a way that makes sense. */
#ifndef DEEM_PLANNER_SEARCH_AGENDA_H
#define DEEM_PLANNER_SEARCH_AGENDA_H

#include "planner/ground/sequence.h"
#include "planner/heuristic/relaxed_plan.h"

typedef struct Agenda {
    ARRAY(Repeat) entries;
    uint32_t
        *recipes; /* for each quantity: an operator, the number of one of its ways, or NO_INDEX */
} Agenda;

/* Zeroed, with the first four set, is ready for use. */
typedef struct AgendaRunner {
    const NumericTask *numeric;
    const uint64_t *start;
    uint32_t max_steps;
    Arena *arena;

    Sequence steps;
    uint32_t faults; /* steps that were taken without what they need, so that the rest is no plan */
    ARRAY(struct Pending) pending;
    uint8_t *is_sought; /* for each quantity */
    uint64_t *state, *next;
    uint64_t effort;
} AgendaRunner;

/* Returns the cost with `penalty` for each fault. Infinite if that is over `ceiling`, or if the
 * goal is not reached. */
double deem_agenda_run(AgendaRunner *runner, const Agenda *agenda, double penalty, double ceiling);

#endif
