/* Asks one agent many times over what it would pick, while its world is changed and changed back.
 * No time passes. All that is kept lies in the inspector's arena. */
#ifndef DEEM_QUESTIONS_PROBE_H
#define DEEM_QUESTIONS_PROBE_H

#include "host/text/value_text.h"
#include "utility/options.h"

/* What a sensor held before the agent looked. */
typedef struct KeptSense {
    Slot agent;
    uint32_t sensor;
    SLICE(Percept) held;
} KeptSense;

/* An entity, and where it is at first. */
typedef struct Placed {
    Slot slot;
    Vec3 position;
} Placed;

/* What is known of an ability before it is scored. */
typedef struct Shortcut {
    ARRAY(Expr) gates; /* the parts of its `requires` that name no parameter */
    bool reads_maps;   /* it does, or one of its options */
} Shortcut;

typedef struct Probe {
    Inspector *inspector;
    Arena *arena;
    const View *view;
    Slot agent;
    const AgentType *type;
    ScoringFaults faults;
    uint64_t asked;  /* so far, in decisions of a small agent */
    uint32_t weight; /* of one of its own, in those */

    /* For looking again. The two lists have an item for each variable and each method. */
    bool *is_variable_sensed, *is_method_sensed;
    bool reads_maps, must_look, must_paint;
    bool paints_first;   /* maps and sensors read each other, so maps cannot wait to be read */
    Slots lookers;       /* the agent, and those that may pass on to it what they sense */
    Shortcut *shortcuts; /* for each ability; null if it is only attached */
    ARRAY(KeptSense) senses;
    float **maps;
    struct MapClock *map_clocks;

    /* Events that are due as the agent looks come after any `--set`. */
    ARRAY(const Effect *) opening_effects;
    Slots opening_entities; /* those that were there before them */

    /* No target counts as picked while one of these is moved off the level's floor. */
    ARRAY(Placed) grounded;
} Probe;

/* Has the inspector's agent look, as `deem decide` does. False with the inspector's error set. */
bool deem_probe_open(Probe *probe, Inspector *inspector);

/* For an agent as it stands, with nothing to be changed. It does not look. */
void deem_probe_attach(Probe *probe, Inspector *inspector, Slot agent);

/* Looks again, if what was changed calls for it. */
void deem_probe_refresh(Probe *probe);

/* Only what reads the time changes with it. Set it back before the world is used again. */
void deem_probe_set_clock(Probe *probe, double time);

/* Adds an entity to `grounded`, if it stands on a level's floor. */
void deem_probe_ground(Probe *probe, Slot slot);

/* As deem_value_parse, with the nearest name for an entity that is not there. */
bool deem_probe_parse(const Probe *probe, const char *text, deem_type type, uint32_t enumeration,
                      deem_value *value);

/* Every option, with its account. It lies in the arena. */
const Scorer *deem_probe_trace(Probe *probe);

/* An option as a test's `picks` names it. */
typedef struct Target {
    deem_name name; /* 0 for `none` */
    uint32_t given; /* a bit for each argument that must match */
    Value arguments[MAX_PARAMETERS];
    bool is_alone; /* it need only be able to start, as a step of a plan; nothing else is scored */
    bool is_fallback; /* with no name: only `main` must be free, for the default action */
} Target;

/* False with the inspector's error set. */
bool deem_target_read(const Probe *probe, const Mention *mention, Target *target);

bool deem_target_fits(const Target *target, const Option *option, const Value *arguments);

/* Whether it is among a group's options, at any depth. */
bool deem_group_holds(const AgentType *type, const Ability *group, deem_name name);

typedef struct Answer {
    uint64_t picks; /* a digest of all of them, which goes by names */
    float lead;     /* of the closest pick over a rival, as a share of its score */
    float score;    /* of the weakest pick */
    bool has_target, is_main_free;
    /* See deem_shortfall. Only deem_probe_measure gives it. */
    double shortfall;
} Answer;

/* `target` may be null. */
Answer deem_probe_ask(Probe *probe, const Target *target);
Answer deem_probe_measure(Probe *probe, const Target *target);

/* The picks that have none inside them, with the one on `main` first. */
typedef ARRAY(CallText) PickTexts;
PickTexts deem_probe_picks(Probe *probe);

/* Such as "drive and fire(orc)", or "nothing". */
const char *deem_picks_text(Arena *arena, PickTexts picks);

CallText deem_entry_text(const Probe *probe, const Entry *entry);

/* shortcuts.c */

void deem_find_shortcuts(Probe *probe);

/* With `traced`, it scores every tier, and keeps the accounts of that option and its groups. */
void deem_score_by_shortcuts(Probe *probe, Scorer *scorer, const Target *traced);

/* shortfall.c: how far a target is from being picked, for a search to bring down. It is below 0 by
 * its lead if it is ahead, below 1 if it is only outscored, and more the earlier it is dropped. */
double deem_shortfall(const Scorer *traced, const Target *target);

/* 0 if a condition holds, and otherwise more the further it is from that. */
double deem_distance_to_truth(Scope *scope, Expr condition);

/* Takes 0 and more to below 1. */
static inline double squash(double amount) {
    return amount < INFINITY ? amount / (1 + amount) : 1;
}

#endif
