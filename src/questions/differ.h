/* A comparison while it runs. Private to the files of diff. */
#ifndef DEEM_QUESTIONS_DIFFER_H
#define DEEM_QUESTIONS_DIFFER_H

#include "document/nearest.h"
#include "questions/diff.h"

/* One moment in both projects. */
typedef struct Pair {
    Inspector inspectors[SIDES];
    Probe probes[SIDES];
} Pair;

/* An agent type that both have. */
typedef struct Compared {
    const AgentType *types[SIDES];
    bool is_edited, has_other_costs;
    Texts edited_options;
    Texts edited_steps;   /* and goals */
    ARRAY(Moment) stages; /* the moments from which states are aimed */
    Map seen;             /* decisions that have a stage */
} Compared;

typedef struct Differ {
    Arena *kept;
    Arena scratch;
    const DiffRequest *request;
    Diff *diff;
    ARRAY(Compared) compared;
    Pair stage, replay;
    ARRAY(Moment) late; /* stages that the clock calls for, which are still to be aimed from */
    Nearest agents;     /* to the only one that is asked for */
    const char *error;
} Differ;

/* diff_moments.c */

/* Opens the worlds of a scenario, and with an agent has it look. Close the pair even if it fails.
 */
bool deem_pair_open(Differ *differ, Pair *pair, const Moment *moment);
void deem_pair_close(Pair *pair);

typedef struct Contrast {
    uint64_t digests[SIDES];
    uint64_t kind; /* 0 unless they differ */
} Contrast;

/* Of the decision, or with a goal of the plan. Fills `conducts`, if they differ and it is not null.
 */
Contrast deem_pair_contrast(Pair *pair, const Compared *compared, const char *goal,
                            Conduct *conducts);

/* Whether an example of this kind is still worth making as simple as it can be. */
bool deem_wants_example(Differ *differ, const Compared *compared, const char *goal, uint64_t kind);

/* Sets the moment up anew, and keeps it if the two differ there. Tells whether they do. */
bool deem_offer_example(Differ *differ, const Compared *compared, const Moment *moment);

bool deem_differ_goes_on(Differ *differ, const char *doing);

/* diff_play.c: plays a scenario, or none, side by side. It adds stages, differences and shares. */
void deem_diff_play(Differ *differ, const char *scenario);

/* diff_clock.c: adds to `late`, from the stage that is open. Each side has surveyed its clock. */
void deem_diff_find_late_stages(Differ *differ, const Moment *stage, Input *clocks);

static inline const char *fallback_of(const AgentType *type) {
    return type->default_ability == NO_INDEX ? NULL
                                             : option_at(type, type->default_ability)->label.text;
}

static inline bool have_other_fallbacks(const AgentType *old, const AgentType *new) {
    return deem_name_of(fallback_of(old)) != deem_name_of(fallback_of(new));
}

typedef struct GoalCall {
    const char *text;
    uint32_t subject; /* its first argument, or 0 */
} GoalCall;

typedef ARRAY(GoalCall) GoalCalls;

/* diff_goals.c: its bare name if that will do, and then some calls with arguments. */
GoalCalls deem_calls_of_goal(const Probe *probe, const char *goal);

/* diff_aim.c */
typedef struct Effort {
    uint32_t rounds;
    bool turns_methods, looks_ahead;
} Effort;

void deem_diff_aim(Differ *differ, const Compared *compared, const Moment *stage, Effort effort);

#endif
