/* The state of a restore. */
#ifndef DEEM_WORLD_RESTORER_H
#define DEEM_WORLD_RESTORER_H

#include "world/legend.h"

/* What remains to be done for an agent once its world is whole again. */
typedef struct Mend {
    Slot slot;
    deem_reason ends_action, ends_goal;  /* why they cannot go on, or 0 */
    const char *lost_action, *lost_goal; /* those that the model no longer has at all */
    bool needs_state;
} Mend;

typedef struct Restorer {
    Reader reader;
    World *world;
    State *state;    /* the one that is being filled */
    uint32_t *texts; /* for each saved text, its number in that state, or NO_INDEX as yet */
    bool is_reload;
    bool is_lone; /* one agent comes into a living world; then: */
    Map cast;
    double time_shift;
    ARRAY(Mend) mends;
} Restorer;

static inline void afford(Restorer *restorer, bool has_memory) {
    if (!has_memory) deem_arena_fail(restorer->reader.arena);
}

/* Reads the legend. */
void deem_begin_restoring(Restorer *restorer);

/* The status and the message for reading that was broken off. */
deem_status deem_refuse_snapshot(World *world, const Reader *reader);

void deem_log_changes(const World *world, const deem_change *changes, uint32_t count);

Indexes deem_get_list(Reader *reader);

/* Null for a plain entity. */
const SavedAgentType *deem_get_agent_type(Reader *reader);

/* An entity keeps its tags, but follows its type in those that the type has gained or lost. */
uint32_t deem_restored_tag_set(Restorer *restorer, Slot slot, Indexes saved, Names old_tags,
                               const AgentType *type);

/* These give what a saved value is in the new state. */
uint32_t deem_restored_text(Restorer *restorer, uint32_t saved);

static inline Slot restored_entity(Restorer *restorer, uint32_t saved) {
    if (restorer->is_lone)
        return map_get(&restorer->cast, saved) == NO_INDEX ? 0 : map_get(&restorer->cast, saved);
    require(&restorer->reader, saved < restorer->state->view.slot_count, "an entity is unknown");
    return saved;
}

/* Turns a saved value into one of the same type. False if it is an enum value that `enumeration`
 * lacks, or an entity that did not come along. */
bool deem_restore_value(Restorer *restorer, SavedType saved, uint32_t enumeration, Value *value);

/* Reads the columns of these entities. */
void deem_restore_variables(Restorer *restorer, Slots slots, bool has_shared);

/* Reads the rest of an agent's record. With a null `agent` it is only passed over. */
void deem_restore_mind(Restorer *restorer, const SavedAgentType *saved, Slot slot, Agent *agent);

/* `action` is the one whose steps go on, or null. With a null `agent` they are passed over. */
void deem_restore_ties(Restorer *restorer, const SavedAgentType *saved, Agent *agent,
                       const Option *action);

/* Reads the lessons of agent types and the maps, and links each duty to its helper. */
void deem_restore_commons(Restorer *restorer);

void deem_mend_agent(World *world, const Mend *mend);

#endif
