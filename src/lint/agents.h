/* What is wrong with an option can depend on the agent type that has it. So each type is reviewed
 * first, and a fault that all of an option's holders share is then reported once. */
#ifndef DEEM_LINT_AGENTS_H
#define DEEM_LINT_AGENTS_H

#include "lint/nesting.h"
#include "lint/reach.h"

/* A related place, unless its note is null. */
typedef struct Cause {
    Place place;
    const char *note;
} Cause;

typedef struct Fault {
    Rule rule;
    const char *claim; /* follows the option's name: "can never start" */
    const char *help;
    Cause causes[2];
    const Option *rival; /* if one is to blame, all that it does this to make one message */
    const AgentType *type;
    const Ability *ability;
} Fault;

/* What an agent type's steps do with a variable. It is stale unless `type` is that type. */
typedef struct Planned {
    const AgentType *type;
    Range values;
    bool is_raised, is_lowered, is_read;
} Planned;

typedef struct Review {
    Linter *linter;
    const AgentType *type;
    const AgentType **faulted; /* for each definition, the last type in which it has a fault */
    ARRAY(Fault) faults;
    Planned *planned;
    const AgentType **sensor_holders; /* for each sensor, the last type to have it */
    Map wanted_values;
    Nesting nesting; /* of `type` */
} Review;

Map deem_wanted_values(Linter *linter);

/* Notes a fault of the type under review, unless the ability has one already. */
void deem_fault(Review *review, const Ability *ability, Fault fault);

/* An action on request and its action goal have one fault between them. */
static inline bool is_faulted(const Review *review, const Ability *ability) {
    return review->faulted[ability->option->definition] == review->type;
}

static inline void mark_faulted(Review *review, const Ability *ability) {
    review->faulted[ability->option->definition] = review->type;
}

static inline bool is_default(const AgentType *type, const Ability *ability) {
    return (uint32_t)(ability - type->abilities.items) == type->default_ability;
}

/* Whether it can start in some other way than by winning in one selector. */
static inline bool has_other_use(const Review *review, const Ability *ability) {
    return review->nesting.ways[ability_index(review->type, ability)] > 1;
}

/* These need the type to be entered. The first names an action that writes the variable but cannot
 * start or is not the agent's, as help; else it is null. */
const char *deem_help_with_writer(Review *review, const Reach *reach, uint32_t variable);
void deem_review_conditions(Review *review, const Reach *reach);
void deem_review_dead_ends(Review *review, const Reach *reach);
void deem_review_groups(Review *review, const Reach *reach);
void deem_review_plans(Review *review, const Reach *reach);

/* These need it not to be, as designers tune scores long before they mark what the game writes. */
void deem_review_sensors(Review *review);
void deem_review_scores(Review *review);
void deem_review_dithering(Review *review);
void deem_review_calls(Review *review);
void deem_review_movers(Review *review);
void deem_review_costs(Review *review);
void deem_review_lessons(Review *review);
void deem_review_rehearsals(Review *review);
void deem_review_keys(Review *review);

#endif
