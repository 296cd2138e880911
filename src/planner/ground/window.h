/* Where a parameter has very many entities, a task is first made for the nearest few alone.
 *
 * That is done only for a parameter whose entity the agent has to pay to get to. So a plan with any
 * entity that was left out costs at least the way there. Where a good plan will do, it is enough
 * that going there seems to cost more the further it is. */
#ifndef DEEM_PLANNER_GROUND_WINDOW_H
#define DEEM_PLANNER_GROUND_WINDOW_H

#include "planner/ground/binder.h"

/* A domain is narrowed only if it has this many times the window's entities. */
enum { FIRST_WINDOW = 32, WINDOW_GROWTH = 4 };

/* Returns the candidates that lie in the task's window, if it has one for this parameter. */
Candidates deem_window_filter(Binder *binder, const Option *action, uint32_t parameter,
                              Candidates all);

/* What the definitions say of the cost of going somewhere. */
typedef struct Travel {
    double rate;   /* each unit of distance costs at least this; 0 if moving may be free */
    double reach;  /* the furthest that an action works from */
    uint32_t from; /* an entity variable that costs are measured from, or NO_INDEX */
} Travel;

/* travel.c */
Travel deem_travel_of(Binder *binder);

/* True if the action must go to that parameter's entity, or be there. Lowers the rate and raises
 * the reach to suit. `held` is set to a variable that says where it is, or else to NO_INDEX. */
bool deem_travel_covers(Binder *binder, Travel *travel, const Option *action, uint32_t parameter,
                        uint32_t *held);

#endif
