/* Making, changing and removing entities, and the memory that holds them. */
#ifndef DEEM_WORLD_ENTITY_ENTITIES_H
#define DEEM_WORLD_ENTITY_ENTITIES_H

#include "world/snapshot/restorer.h"
#include "world/snapshot/saver.h"

/* On failure, deem_state_free must still follow. */
bool deem_state_begin(State *state, World *world, Model *model, uint32_t slot_room);
void deem_state_free(State *state, const Allocator *allocator);
bool deem_state_reserve(State *state, const Allocator *allocator, uint32_t slot_room);

/* The bytes of the columns for each slot, or for each brain. */
size_t deem_state_columns_size(const State *state, bool of_brains);

/* Makes room for so many more agents. */
bool deem_state_reserve_brains(State *state, const Allocator *allocator, uint32_t count);
void deem_state_add_brain(State *state, Slot slot);

/* Takes a slot's variables, name, tags and brain. */
void deem_state_clear_slot(State *state, Slot slot);

/* The set of `texts`, which are strings, in the order given. NO_INDEX if there is no memory. */
uint32_t deem_tag_set(State *state, const uint32_t *texts, uint32_t count, uint32_t name);

/* Moves an entity to another set and its lists. False, with nothing done, if there is no memory. */
bool deem_retag(State *state, const Allocator *allocator, Slot slot, uint32_t tag_set);

typedef struct EntityDesc {
    uint32_t agent_type;
    bool is_passive;
    const char *name;
    SLICE(const char *) tags;
    Indexes model_tags;
    uint64_t id;
    const char *awaited_type; /* a type that a later model may have */
    uint32_t expected;        /* how many like it are known to be coming */
} EntityDesc;

deem_status deem_add_entity(World *world, const EntityDesc *newcomer, Slot *slot);

/* Gives an entity the brain `agent`. The brains and the lists of agents must have room. */
void deem_attach_agent(State *state, Slot slot, uint32_t type, Agent *agent);

/* Starts the timers and the random stream of a brain that is new. */
void deem_init_agent(State *state, Slot slot, bool is_passive);

/* types.c: gives an agent that is doing nothing another type. False, with nothing done, if there is
 * no memory. */
bool deem_change_type(World *world, Slot slot, uint32_t type);

/* Where an entity is, or belongs, in a list that is in order of creation, and may have holes. */
uint32_t deem_place_by_birth(const View *view, const Slots *list, Slot slot);

/* Puts an entity in the list of a tag, which must have room. */
void deem_enlist(State *state, uint32_t tag, Slot slot);

/* Takes an entity out of the list of a tag, or with NO_INDEX of all, if it is there. */
void deem_unlist(State *state, uint32_t tag, Slot slot);

void deem_close_holes(State *state, uint32_t tag);

/* Takes all that are not alive out of a list. */
void deem_drop_dead(const View *view, Slots *list);

/* Lets an entity be found by its name. `by_name` must have room. */
void deem_announce_name(State *state, Slot slot);

/* Takes a living entity out of the world. It must be doing nothing: see deem_despawn. */
void deem_remove_entity(World *world, Slot slot);

void deem_drop_way(State *state, Slot agent);

void deem_sweep_texts(World *world);

/* Writes a value that is ready to be stored, and carries children along. False, with the failure
 * noted, if there is no memory. */
bool deem_store(World *world, uint32_t variable, Slot owner, Value stored);
void deem_store_position(World *world, Slot owner, Vec3 position);

/* The same as deem_store, for one key. */
bool deem_store_key(World *world, Write write);

/* Wakes whom a change to a variable that `wakes` concerns. */
void deem_wake_readers(World *world, const Variable *variable, Slot owner);

/* It has come, gone or changed its tags, or was written without deem_store. */
static inline void note_entity_changed(const View *view, Slot slot) {
    outdate_loops_over(view, slot);
    deem_quadtrees_enrol(view, slot);
}

/* All or none. Returns the effect that was refused, or null. */
const Effect *deem_apply_effects(World *world, Scope scope, Effects effects, Slot subject);

/* False if there is no memory. */
bool deem_link_child(const View *view, Slot child);

/* True if `slot` is `ancestor`, or is carried along by it. */
bool deem_is_ancestor(const View *view, Slot ancestor, Slot slot);

/* `owner` is 0 for the world, and `profile` is as its variables hold it. */
void deem_note_profile(World *world, Slot owner, uint32_t profile);

/* Sets it unless there is one already. */
void deem_offer_profile(World *world, Slot owner, uint32_t profile);

/* Makes the entities of all the lists before it gives any its state, so that they can name each
 * other. In a step, `actor` is the agent's scope; elsewhere it is null. */
deem_status deem_spawn_all(World *world, const Spawns *lists, uint32_t count, const Scope *actor);

/* Applies each effect that can be, and logs the others. */
void deem_apply_state(World *world, Scope scope, Effects effects, Slot subject);

void deem_apply_type_state(World *world, Slot slot);

/* A point drawn evenly from a disc on the ground. */
Vec3 deem_point_around(Vec3 centre, float radius, Random *random, bool is_z_up);

void deem_apply_rates(World *world, double dt);

/* Snapshots. */
extern const SectionCode deem_clock_section, deem_entities_section, deem_variables_section,
    deem_groups_section, deem_keys_section, deem_self_section, deem_references_section;

/* Turns a saved value into one that a variable can store. Returns what became of it, or 0 if it
 * carries over as it is. After DEEM_CHANGE_RESET there is nothing to store. */
deem_change_kind deem_restore_stored(Restorer *restorer, const SavedVariable *saved,
                                     const Variable *variable, Value *value);

/* How many of a variable's saved values met with each kind of change. */
typedef struct ValueFates {
    uint32_t counts[DEEM_CHANGE_ROW_GONE + 1];
} ValueFates;

void deem_note_fates(Reader *reader, const SavedVariable *saved, const ValueFates *fates);

/* As it is stored, with the remainder of a `rate` for its second word. */
Value deem_saved_value(const View *view, const Variable *variable, Slot owner);

/* Each word of a variable, for each owner in turn. Holes in a list are left out. */
void deem_put_columns(Saver *saver, const Variable *variable, Slots owners);
const uint32_t *deem_get_columns(Reader *reader, const SavedVariable *saved, size_t owners);

/* One saved variable, and where it goes. */
typedef struct Transfer {
    const SavedVariable *saved;
    const Variable *variable; /* null if its values are lost, which has then been noted */
    ValueFates fates;
} Transfer;

Transfer deem_begin_transfer(Restorer *restorer, const SavedVariable *saved);
void deem_restore_columns(Restorer *restorer, Transfer *transfer, const uint32_t *words,
                          Slots owners, bool is_one_value);

/* Reads one that has a value for each entity, or one in all if it is shared. */
void deem_restore_whole_columns(Restorer *restorer, const SavedVariable *saved);

/* Links children to their parents, once all variables are there. */
void deem_restore_families(Restorer *restorer);

void deem_put_entity(Saver *saver, Slot slot);

/* An entity keeps its tags, but follows its type in those that the type has gained or lost. */
uint32_t deem_restored_tag_set(Restorer *restorer, Slot slot, Indexes saved, Names old_tags,
                               const AgentType *type);

/* The words that an agent's brain takes. */
enum { BRAIN_WORDS = 14 };

/* For every entity. The second is false if it was saved without a brain; else `restoring` is ready.
 */
void deem_save_brain(Saver *saver, Slot slot);
bool deem_restore_brain(Restorer *restorer, Slot slot, AgentRestorer *restoring);

/* The parts of that which each of an agent's other tracks has too. */
uint32_t deem_track_flags(const Track *track);
void deem_save_track_counters(Saver *saver, const Track *track);
void deem_restore_track_counters(const AgentRestorer *restoring);

void deem_note_lost_and_found_types(Restorer *restorer);

#endif
