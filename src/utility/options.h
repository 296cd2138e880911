/* Scores and selects for one agent: the decision rule as the format states it. The batches of
 * decide.h must agree with this bit for bit. */
#ifndef DEEM_UTILITY_OPTIONS_H
#define DEEM_UTILITY_OPTIONS_H

#include "base/hash.h"
#include "state/agent.h"

typedef struct Reading {
    float input, score;
    float normalized, low,
        high; /* only in a trace, where all five are as the designer knows them */
} Reading;

/* An option, scored. */
typedef struct Entry {
    uint32_t ability;
    const Value *arguments; /* null if it was dropped before they were bound */
    float score;            /* with inertia; 0 if dropped */
    bool is_running;
    uint32_t position;          /* in the order that the abilities are written in */
    const struct Scorer *inner; /* a group's options */
} Entry;

typedef ARRAY(Entry) Entries;

/* How an entry came by its score. */
typedef struct Account {
    deem_drop dropped;
    const char *detail;
    float priority;
    const Reading *readings; /* one for each consideration, or null */
} Account;

/* It was dropped before its priority could be worked out. */
static inline bool is_unweighed(const Account *account) {
    return !account->readings && isnan(account->priority);
}

/* Something that the world should log. Each is kept with the first agent that met it, or 0. */
typedef struct ScoringFaults {
    Slot *nan_inputs;        /* one for each consideration */
    Slot *too_many;          /* one for each of the model's options */
    const Effect *unmatched; /* one whose text ran into the limit of matching, or null */
    bool has_news;
} ScoringFaults;

static inline void note_fault(ScoringFaults *faults, Slot *first_agent, Slot agent) {
    if (*first_agent) return;
    *first_agent = agent;
    faults->has_news = true;
}

typedef struct Scorer {
    const View *view;
    const Meters *meters;
    ScoringFaults *faults;
    Arena *arena; /* holds what the entries point to */
    Slot agent;
    Entries entries;
    /* A trace also lists what was dropped, and has an account for each entry. */
    bool is_tracing;
    ARRAY(Account) accounts;

    /* All that follows is zero for the agent's own options, in the world as it is. */
    const Selector *selector;
    const Track *group;      /* whose options these are, if it has come to them */
    const Value *given;      /* the arguments of the group, or of a `run` */
    Draft *draft;            /* a rehearsal's state */
    unsigned ignored;        /* IGNORES_* */
    bool counts_leaving;     /* an action that waits for its exits as running */
    bool has_resting;        /* some option was dropped only for that */
    uint64_t trials;         /* so far, with those of the groups around */
    struct Sweeper *sweeper; /* if vectors may score an option's many combinations */
} Scorer;

static inline const Selector *selector_of(const Scorer *scorer) {
    return scorer->selector ? scorer->selector
                            : &type_of(scorer->view, scorer->agent)->tables->selector;
}

/* The first of the tracks that run or await these options, or null. */
static inline const Track *tracks_of(const Scorer *scorer) {
    if (!scorer->selector) return &agent_in(scorer->view, scorer->agent)->track;
    return scorer->group ? scorer->group->nesting->children : NULL;
}

/* The one among those that runs an ability, or null. */
const Track *deem_running_track(const Scorer *scorer, uint32_t ability);

/* For the options of a group with these arguments, in the same state as `outer`. `track` runs the
 * group, or is null. */
Scorer deem_scorer_within(const Scorer *outer, uint32_t group, const Value *arguments,
                          const Track *track);

/* Whether one of a group's options could start or go on, if only after a rest. */
bool deem_has_option_left(Scorer *within);

/* Scores an ability as `run` does, whose first `count` arguments are given. Returns the best entry,
 * or null. */
const Entry *deem_score_call(Scorer *scorer, uint32_t ability, const Value *given, uint32_t count);

/* The same as deem_score_ability, for one of the selector's. */
void deem_score_competitor(Scorer *scorer, uint32_t position);

/* Adds an entry for each choice of arguments, in binding order. A running option that its domain
 * no longer offers comes last. */
void deem_score_ability(Scorer *scorer, uint32_t ability);

/* Adds only the entry of the main track's running option. */
void deem_score_running(Scorer *scorer);

/* Adds every competing ability, in written order. Unless it traces, it leaves out those that could
 * not be selected. */
void deem_score_all(Scorer *scorer);

typedef struct Selection {
    uint32_t entry; /* the pick that holds `main`, or else the first; NO_INDEX if there is none */
    Indexes picks;  /* entries, in the order in which they were selected */
    /* After a random selection, what the agent or the group is to remember, if that has changed. */
    bool has_drawn;
    Indexes pool;
    Random random;
} Selection;

/* What an agent remembers of an option that it has drawn from. */
static inline uint32_t pool_key(const Option *option, const Value *arguments) {
    return (uint32_t)hash_add(option->label.name + option->is_goal,
                              arguments_key(arguments, option->parameters.count));
}

/* The entries may be in any order of abilities, with each in its own order. */
Selection deem_select(const Scorer *scorer, Random random);

/* The one that gives a group its score: the best of the highest tier, or the first. Or null. */
const Entry *deem_leading_entry(const Scorer *scorer);

/* All that are not dropped, in the order in which they would be selected, were each set aside in
 * turn. */
Indexes deem_select_in_turn(const Scorer *scorer, Random random);

#endif
