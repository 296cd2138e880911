/* Operators in the form that tables and regression work with. */
#ifndef DEEM_PLANNER_GROUND_RULES_H
#define DEEM_PLANNER_GROUND_RULES_H

#include "planner/ground/task.h"

/* Operators split into cases, until as far as possible they only test and change codes. Each move
 * of an operator is one of some rule's, at the same cost. */
typedef struct Rules {
    Operators items;
    Operators goals;     /* the goal's cases */
    uint32_t *operators; /* for each rule, the one that it came from */
    bool can_regress;
    uint64_t work;
    uint64_t bytes; /* as counted, with the making of them */
} Rules;

/* Rules in the making. It lies in `scratch`. */
typedef struct Splitter RuleMaker;

RuleMaker *deem_rules_begin(Task *task, Arena *arena, Arena *scratch);

/* False if it has paused, which it does only once their work is sure to be above `work`. */
bool deem_rules_go_on(RuleMaker *maker, uint64_t work, Rules *rules);

/* Both at once. */
Rules deem_rules_make(Task *task, Arena *arena, Arena *scratch);

#endif
