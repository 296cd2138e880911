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

static inline uint64_t retry_key(uint32_t ability, uint32_t lane, uint32_t argument) {
    return ((uint64_t)ability * MAX_LANES + lane) << 32 | argument;
}

typedef struct Batch {
    Decider *decider;
    LaneMachine *machine;
    const View *view;
    const AgentType *type;
    Arena *arena;
    const LaneCooldown **cooldowns; /* one list for each ability */
    Map retries;                    /* of agents that have very many: see retry_key */

    Lanes is_open; /* bools: no higher tier has an option for this lane */
    LaneSet open;
    Standings standings;
    const Entry **lone_best; /* for each lane, the last entry scored alone that took the lead */

    /* A random selection needs every option. Past a limit, each agent is decided alone. */
    Entries *pools;
    uint32_t pooled;

    /* A group's options are scored in a copy, with standings of their own. */
    LaneSet *alone; /* the lanes that vectors cannot decide */
    uint32_t group; /* its branch, or NO_INDEX */
    bool is_bound;  /* the argument is that of a group around them */
} Batch;

enum { MAX_POOLED = 1 << 17 };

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

/* Keeps an entry for a random selection. Its arguments must last as long as the batch. */
static inline void batch_pool(Batch *batch, uint32_t lane, uint32_t ability, const Value *arguments,
                              float score, bool is_running) {
    Entries *pool = &batch->pools[lane];
    ARENA_RESERVE(batch->arena, *pool, MAX((size_t)pool->count + 1, 16));
    Entry *entry = &pool->items[pool->count++];
    entry->ability = ability;
    entry->arguments = arguments;
    entry->score = score;
    entry->is_running = is_running;
    entry->position = ability;
    entry->inner = NULL;
    batch->pooled++;
}

#endif
