/* Who offers what on request, and whether those who ask for it can find them. */
#ifndef DEEM_LINT_OFFERS_H
#define DEEM_LINT_OFFERS_H

#include "lint/reach.h"
#include "lint/tags.h"

/* An option on request, as one agent type has it. */
typedef struct Provision {
    const AgentType *type;
    const Ability *ability;
} Provision;

typedef ARRAY(Provision) Provisions;

typedef struct Market {
    Linter *linter;
    Reach *reach;
    Tags tags;
    Provisions *provisions; /* for each definition */
} Market;

/* A request, a role or a `pass_on`. */
typedef struct Demand {
    const AgentType *asker;  /* null if it may be anyone */
    const Option *option;    /* in which it is written */
    uint32_t wanted;         /* a definition */
    const Parameter *domain; /* or null */
    const SquadRole *role;   /* or null */
} Demand;

/* In the order in which they are looked for. */
typedef enum Obstacle {
    OBSTACLE_NO_OFFER,
    OBSTACLE_NOT_OFFERED_TO,
    OBSTACLE_TAG,
    OBSTACLE_SENSOR,
    OBSTACLE_WHERE,
    OBSTACLE_GAME_TAG, /* it fits, once the game has given a tag */
    OBSTACLE_NONE
} Obstacle;

/* How far the best of those who offer it comes. */
typedef struct Fitting {
    Obstacle obstacle;
    Provision provision;
    uint32_t tag;            /* that is missing */
    const AgentType *lacker; /* of that tag */
} Fitting;

Market deem_market(Linter *linter, Reach *reach);

Fitting deem_best_fitting(Market *market, const Demand *demand);

/* Whether agents of a type can be in a domain of entities. */
bool deem_may_be_among(const Market *market, const AgentType *type, const Parameter *domain);

void deem_lint_requests(Market *market);
void deem_lint_objects(const Market *market);
void deem_lint_onlookers(const Market *market);

/* Reports a `timeout` that is over before the wanted action can be. */
void deem_check_timeout(const Market *market, const Demand *demand, Expr timeout, Place place);

#endif
