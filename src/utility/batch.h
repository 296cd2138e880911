/* The state of one batch while it is decided. */
#ifndef DEEM_UTILITY_BATCH_H
#define DEEM_UTILITY_BATCH_H

#include "model/tables.h"
#include "utility/decide.h"

/* One of an agent's cooldowns, in a list of those on one ability. */
typedef struct LaneCooldown {
    const struct LaneCooldown *next;
    const Cooldown *cooldown; /* null for all that the lane has among the batch's `retries` */
    uint32_t lane;
} LaneCooldown;

/* What one option has scored with one argument, for a random selection. */
typedef struct PooledScores {
    const Option *option;
    Lanes ability, argument;
    const Cell *scores;
    LaneSet running;
} PooledScores;

/* A random selection needs every option. Past a limit, each agent is decided alone. */
typedef struct Pools {
    ARRAY(PooledScores) scored;
    Entries *entries; /* for each lane, those that were scored without vectors */
    uint32_t size;
} Pools;

static inline uint64_t retry_key(uint32_t ability, uint32_t lane, uint32_t argument) {
    return ((uint64_t)ability * MAX_LANES + lane) << 32 | argument;
}

typedef struct Batch {
    Decider *decider;
    LaneMachine *machine;
    const View *view;
    const AgentType *type; /* that of the family, if its agents are of several */
    Arena *arena;
    const Family *family;
    const uint32_t *places;         /* in that, of each lane's type */
    const LaneCooldown **cooldowns; /* one list for each ability */
    Map retries;                    /* of agents that have very many: see retry_key */

    Lanes is_open; /* bools: no higher tier has an option for this lane */
    LaneSet open;
    Standings standings;     /* whose abilities are the branches of each lane's own type */
    const Entry **lone_best; /* for each lane, the last entry scored alone that took the lead */
    Pools *pools;

    /* A group's options are scored in a copy, with standings of their own. */
    LaneSet *alone; /* the lanes that vectors cannot decide */
    uint32_t group; /* its branch, or NO_INDEX */
    bool is_bound;  /* the argument is that of a group around them */
} Batch;

enum { MAX_POOLED = 1 << 19 };

/* Scores one pass in every open lane, and updates the standings, whose abilities are branches. */
void deem_batch_score_pass(Batch *batch, const Pass *pass);

/* Scores tier after tier, until every lane has an option. `running` is the standings' to change. */
void deem_batch_score_tiers(Batch *batch, Passes passes, Cell *running);

/* group_lanes.c: the lanes that run a group, or something within it. */
Lanes deem_batch_lanes_within(Batch *batch, Arena *arena, uint32_t branch);

/* Scores a group's options, and enters it with theirs times `own`. */
void deem_batch_enter_group(Batch *batch, uint32_t branch, Lanes own, Lanes may_start);

/* Scores an ability, or with NO_INDEX the running option, for one lane without vectors. */
void deem_batch_score_alone(Batch *batch, uint32_t lane, uint32_t ability);

static inline Slot agent_at(const Batch *batch, uint32_t lane) {
    return batch->machine->selves.cells[lane].u;
}

static inline const AgentType *type_at(const Batch *batch, uint32_t lane) {
    return batch->family ? type_of(batch->view, agent_at(batch, lane)) : batch->type;
}

static inline const FamilyBranch *variant_at(const Batch *batch, uint32_t branch, uint32_t lane) {
    return &batch->family
                ->variants[(size_t)branch * batch->family->types.count + batch->places[lane]];
}

/* pools.c: ranks an entrant, and keeps its scores. */
void deem_batch_pool(Batch *batch, const Option *option, Entrant *entrant);

/* The lanes whose running option is among the very ones that they last drew from. */
LaneSet deem_batch_settled_lanes(const Batch *batch);

/* All that a lane may draw from. */
Entries deem_batch_pool_of(const Batch *batch, uint32_t lane, Arena *arena);

#endif
