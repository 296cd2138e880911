/* Which pairs of facts can hold at once. A fact is one code of one field that is only ever set. */
#ifndef DEEM_PLANNER_HEURISTIC_FACT_PAIRS_H
#define DEEM_PLANNER_HEURISTIC_FACT_PAIRS_H

#include "planner/heuristic/hmax_mutex.h"

/* Pairs the codes of the fields whose `first_fact` is 0, as far as there is room. `order` has the
 * rules that can ever be taken; it is quickest if each comes after those that it needs. */
void deem_pair_facts(const Task *task, Operators rules, Indexes order, Hmax *hmax, Arena *arena);

/* Leaves in `allowed` the facts that can hold with all those that the tests fix. */
bool deem_can_hold_together(const Hmax *hmax, FieldTests tests);

#endif
