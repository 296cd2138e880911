/* How the abilities of an agent type stand within and beside each other. */
#ifndef DEEM_LINT_NESTING_H
#define DEEM_LINT_NESTING_H

#include "lint/linter.h"
#include "model/tables.h"

typedef struct Nesting {
    const AgentType *type;
    ARRAY(const Selector *) selectors; /* the agent's own, and then those of its groups */
    /* For each ability: */
    uint32_t *ways;  /* in which it can start: in a selector, by `run`, as a step or by default */
    bool *is_nested; /* it is run, or is in a group */
    bool *is_run;
} Nesting;

Nesting deem_nesting_of(Linter *linter, const AgentType *type);

static inline uint32_t ability_index(const AgentType *type, const Ability *ability) {
    return (uint32_t)(ability - type->abilities.items);
}

static inline const Ability *competing(const AgentType *type, const Competitor *competitor) {
    return &type->abilities.items[competitor->ability];
}

/* The ability that a `run` step starts. */
static inline uint32_t callee_of(const AgentType *type, const Step *run) {
    return map_get(&type->tables->callees, run->callee);
}

/* Whether a step of an option has one of these flags of its kind. */
bool deem_has_step(const Option *option, unsigned flags);

typedef bool AbilityFilter(void *context, const Ability *ability);

/* Some of a type's abilities, in the order in which they were found. */
typedef struct Closure {
    ARRAY(const Ability *) abilities;
    Map seen;
} Closure;

/* Adds an ability, all that it runs or has as options, and so on. It passes over what `accepts`, if
 * given, does not accept. */
void deem_close_over(Linter *linter, const AgentType *type, Closure *closure, uint32_t ability,
                     AbilityFilter *accepts, void *context);

/* Whether nothing but its conditions and a score of 0 keep it from starting. */
bool deem_needs_only_conditions(Linter *linter, const Ability *ability,
                                const Competitor *competitor);

/* Whether nothing but a score of 0 keeps it from starting. */
bool deem_is_always_ready(Linter *linter, const Ability *ability, const Competitor *competitor);

/* An action that fails waits to retry, and so leaves room for others. */
static inline bool may_end_in_failure(const Option *option) {
    return option->whiles.count || deem_has_step(option, STEP_MAY_FAIL);
}

/* Whether nothing in its own score can drop it. */
bool deem_always_scores(Linter *linter, const Option *option);

/* Whether it is a group that never runs out of options. */
bool deem_lasts(Linter *linter, const AgentType *type, const Ability *ability);

#endif
