/* Steps 1 to 4 of the decision rule, for a batch of agents of one type or family. */
#ifndef DEEM_UTILITY_DECIDE_H
#define DEEM_UTILITY_DECIDE_H

#include "utility/lanes.h"
#include "utility/options.h"
#include "utility/sweep.h"

typedef struct Decision Decision;

/* An option that was selected. */
typedef struct Selected {
    uint32_t ability;
    float score;
    const Value *arguments;
    const Decision *inner; /* null unless it is a group, or its step is, that has decided too */
} Selected;

/* What an agent or a group has selected, in order. */
struct Decision {
    SLICE(Selected) choices;
    const Selection *draw; /* null unless it has a new one to remember */
    const Track *group;    /* of one in a pick's `others` */
};

typedef struct Pick {
    Slot agent;
    Entry entry; /* the one on `main`, or else the first; its ability is NO_INDEX if no option is
                    left */
    const Selection *draw;    /* null unless the agent has a new one to remember */
    const Decision *decision; /* null if those two say all */
    SLICE(Decision) others;   /* of the groups that were not picked, but run by steps or the game */
} Pick;

typedef ARRAY(Pick) Picks;

/* A consideration's scores for the present batch or argument. */
typedef struct Response {
    uint64_t stamp;
    Lanes inputs, scores;
    bool has_nan;
    LaneSet known; /* all, unless a method feeds it */
} Response;

/* One thread's means of deciding. Its owner sizes the tables for the model. */
typedef struct Decider {
    LaneMachine machine;
    Response *responses; /* one for each consideration */
    ScoringFaults faults;
    Sweeper sweeper;
    Meter *option_meters; /* one for each of the model's options, while it is timed */
} Decider;

/* Takes up to MAX_LANES agents, type by type. Adds their picks in that order, leaving out an agent
 * that simply carries on with its running option. */
void deem_decide(Decider *decider, const Slot *agents, uint32_t count, Picks *picks, Arena *arena);

/* nested.c: selects among the scorer's entries, and so on in every group that is due to. The pick
 * lasts as long as `arena`. False if all carries on as it is. */
bool deem_reach_decisions(const Scorer *scorer, Arena *arena, Pick *pick);

/* The same for a group alone, as it comes to its options. It has scored nothing yet. */
const Decision *deem_decide_within(Scorer *within, Arena *arena);

/* It decides in the moment that it starts, so its pick can be made along with it. */
static inline bool decides_at_start(const Option *group) {
    return is_group(group) && options_step(group) == 1 && !group->has_lookahead &&
           !draws_at_random(group->select);
}

#endif
