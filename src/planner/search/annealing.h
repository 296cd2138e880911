/* Makes small random changes to an agenda, and keeps those that do not make its plan much dearer.
 * It finds what counting cannot see: upgrades that change a yield or a cost, and when to rest. */
#ifndef DEEM_PLANNER_SEARCH_ANNEALING_H
#define DEEM_PLANNER_SEARCH_ANNEALING_H

#include "base/random.h"
#include "planner/search/agenda.h"

/* Zeroed, with the first three set, is ready for deem_annealing_advance. */
typedef struct Annealing {
    AgendaRunner runner;
    Sequence *best; /* which it replaces with any cheaper plan */
    uint32_t max_nodes;

    Random random; /* the same for every request */
    ARRAY(uint32_t) ops;
    Agenda kept, changed;
    double cost, penalty; /* of the kept one, and of a fault */
    uint32_t round, trials;
    uint64_t round_began_at;
    bool had_no_plan; /* when the last round ended */
} Annealing;

/* Tries one change. False once there is no more to try. */
bool deem_annealing_advance(Annealing *annealing);

#endif
