/* The state of a restore. */
#ifndef DEEM_WORLD_SNAPSHOT_RESTORER_H
#define DEEM_WORLD_SNAPSHOT_RESTORER_H

#include "world/snapshot/schema.h"

/* What remains to be done for an agent once its world is whole again. */
typedef struct Fixup {
    Slot slot;
    deem_reason ends_action, ends_goal;  /* why they cannot go on, or 0 */
    const char *lost_action, *lost_goal; /* those that the model no longer has at all */
    bool needs_state;
    Track *track; /* null if the agent or the track did not carry over */
} Fixup;

typedef struct SavedSearchSlot {
    Slot agent;
    uint32_t began_in, revision;
    uint64_t work;
    Indexes facts;
    SearchBand band;
    Lead *lead;   /* null if it has none */
    Indexes path; /* of a plan that its lead has found */
    RehearsedGoals goals;
} SavedSearchSlot;

struct Restorer {
    Reader reader;
    World *world;
    State *state;      /* the one that is being filled */
    uint32_t *texts;   /* for each saved text, its number in that state, or NO_INDEX as yet */
    bool has_families; /* each child is linked to its parent */
    bool is_reload;
    bool is_single_agent; /* one agent comes into a living world; then: */
    Map references;
    double time_shift;
    deem_status refusal; /* by the world, of that agent */

    /* What sections leave for later ones, and for the end. */
    Slots slots;       /* the entities that have variables, and may have a brain */
    Indexes *tags;     /* as saved: for each slot, or of the one agent */
    uint32_t *dormant; /* how many agents have lost each saved type */
    uint32_t *revived; /* how many have got each of the model's types back */
    Slot last_slot;
    const SavedAgentType *last_type;
    ARRAY(SavedSearchSlot) search_slots;
    Slots queues[SEARCH_BANDS];
    ARRAY(Fixup) fixups;
};

/* An option with its arguments, as far as it carries over. */
typedef struct RestoredOption {
    const SavedAbility *saved; /* null if there was none */
    uint32_t ability;          /* NO_INDEX unless it can be named with these arguments */
    bool has_lost_entity;
    Value arguments[MAX_PARAMETERS];
} RestoredOption;

/* One agent, while its sections are read. */
struct AgentRestorer {
    Restorer *restorer;
    Reader *reader;
    const SavedAgentType *saved;
    const AgentType *type; /* these two are null if its words are only passed over */
    Agent *agent;
    Slot slot;
    uint32_t flags; /* SAVED_* */
    Fixup fixup;
    Track *track;          /* whose part is being read; null if that is only passed over */
    uint32_t track_number; /* as saved, in preorder */
    const Option *resumed; /* the action whose steps go on, or null */
    RestoredOption running;
};

static inline void check_memory(Restorer *restorer, bool has_memory) {
    if (!has_memory) deem_arena_fail(restorer->reader.arena);
}

/* The status and the message for reading that was broken off. */
deem_status deem_refuse_snapshot(World *world, const Reader *reader);

void deem_log_changes(const World *world, const deem_change *changes, uint32_t count);

/* These give what a saved value is in the new state. */
uint32_t deem_restored_text(Restorer *restorer, uint32_t saved);

static inline Slot restored_entity(Restorer *restorer, uint32_t saved) {
    if (restorer->is_single_agent)
        return map_get(&restorer->references, saved) == NO_INDEX
                   ? 0
                   : map_get(&restorer->references, saved);
    require(&restorer->reader, saved < restorer->state->view.slot_count, "an entity is unknown");
    return saved;
}

/* Turns a saved value into one of the same type. False if it is an enum value that `enumeration`
 * lacks, or an entity that did not come along. */
bool deem_restore_value(Restorer *restorer, SavedType saved, uint32_t enumeration, Value *value);

static inline double get_time(const AgentRestorer *restoring) {
    return get_double(restoring->reader) + restoring->restorer->time_shift;
}

static inline const SavedAbility *ability_at(const AgentRestorer *restoring, uint32_t index) {
    require(restoring->reader, index < restoring->saved->abilities.count,
            "an action or goal is unknown");
    return &restoring->saved->abilities.items[index];
}

/* How the option that a track runs or waits for was come by. */
static inline RunningAs role_of(const Track *track, bool is_commanded) {
    return is_commanded || track->nesting->parent ? AS_INNER : AS_OPTION;
}

void deem_get_option(const AgentRestorer *restoring, RestoredOption *chosen);

/* Why a chosen option cannot go on, or 0. */
deem_reason deem_why_not_resumed(const AgentRestorer *restoring, const RestoredOption *chosen,
                                 RunningAs role);

extern const SectionCode deem_schema_section;

#endif
