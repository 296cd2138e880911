/* The state of a world, as plain tables. The world writes them; expressions and the two cores only
 * read them. */
#ifndef DEEM_STATE_VIEW_H
#define DEEM_STATE_VIEW_H

#include "base/bits.h"
#include "base/random.h"
#include "model/model.h"
#include "state/keyed_storage.h"
#include "state/social.h"
#include "state/strings.h"
#include "state/variable_storage.h"

/* Sums of time steps are not exact, so a moment this near counts as reached. */
#define TIME_TOLERANCE 1e-5

static inline bool is_due(double moment, double now) {
    return moment <= now + TIME_TOLERANCE;
}

typedef struct Percept {
    Slot entity;
    Vec3 position;  /* where it was last sensed */
    double lost_at; /* infinite while it is sensed */
} Percept;

/* What one sensor of one agent holds, oldest entity first. */
typedef struct Sense {
    ARRAY(Percept) held;
    double look_at;
} Sense;

/* Keeps an option out of an agent's decisions and plans for a while. */
typedef struct Cooldown {
    uint32_t ability; /* the `first` of its name */
    uint8_t reason;   /* a deem_drop; DEEM_DROP_COOLDOWN with a key of 0 holds for any arguments */
    bool is_pinned; /* outlasts `until`, while the agent is still looking for a goal with a plan */
    uint64_t arguments; /* their key */
    double until;
    Slot entity; /* one among the arguments, or 0; if there are several, each has its own copy */
} Cooldown;

/* What `start(x)` was when the goal was chosen. */
typedef struct Capture {
    Expr node;
    Value value;
} Capture;

typedef ARRAY(Capture) Captures;

/* What an agent knows beyond its variables. */
typedef struct Memory {
    Sense *senses;    /* one for each sensor of its type */
    double *ended_at; /* by an ability's `clock`; minus infinity if it never has */
    ARRAY(Cooldown) cooldowns;
    ARRAY(uint32_t) pool; /* the sorted keys of what a random selection last drew from */
    Random random;
    Social *social; /* null unless its type needs them */
} Memory;

/* The tags that some entities have in common, as bits over the model's. */
typedef struct TagSet {
    ARRAY(uint32_t) texts; /* strings, so that tags unknown to this model survive a reload */
    uint64_t *bits;
    ARRAY(uint32_t) populations; /* those that it belongs to */
} TagSet;

/* A Bloom filter of the entities that an agent's memory and tracks refer to. */
typedef struct ReferenceFilter {
    uint64_t words[2];
} ReferenceFilter;

/* Sensors that hold many would fill that, so their entities are spread over several. */
enum { PERCEPT_FILTER_PARTS = 8, FEW_PERCEPTS = 8 };

typedef struct PerceptFilter {
    ReferenceFilter parts[PERCEPT_FILTER_PARTS];
} PerceptFilter;

static inline uint32_t filter_part_of(Slot entity) {
    return entity * 0x85ebca6bu >> 29;
}

static inline ReferenceFilter filter_of(Slot entity) {
    const uint32_t hash = entity * 0x9e3779b9u;
    return (ReferenceFilter){{(uint64_t)1 << (hash >> 26), (uint64_t)1 << (hash >> 20 & 63)}};
}

/* What a designer's test has a method return. */
typedef struct Override {
    bool is_set;
    Value value;
} Override;

typedef struct View {
    const Model *model;
    deem_world *world; /* only to be handed to callbacks */
    double time;
    uint64_t seed;
    Strings *strings;

    uint32_t slot_count; /* with slot 0, and the slots that are free */
    VariableStorage variables;

    /* One item a slot. */
    uint8_t *is_alive;
    uint32_t *generations;
    uint64_t *births; /* rising in order of creation */
    uint64_t *ids;
    uint32_t *names;      /* strings */
    uint32_t *type_names; /* strings, so that an agent can outlast its type */
    uint32_t *tag_set_of;
    Slot *claimants;
    uint32_t *claim_counts; /* null unless the model has capacities */
    uint32_t *brains;       /* 0 for an entity that was never an agent */

    /* One item a brain. */
    uint32_t *types;   /* NO_INDEX for a plain entity */
    Memory **memories; /* null for a plain entity */
    /* These say again what an agent holds, for vectors alone: see deem_publish_running. */
    Cell *running;          /* the running option's branch, or NO_INDEX */
    Cell *running_argument; /* its first argument, or 0 */
    Cell *starting_score;
    uint8_t *has_cooldowns;
    uint8_t *is_waiting; /* for an option that it has picked */
    ReferenceFilter *references;
    PerceptFilter *percept_filters; /* null if every sensor holds few */

    /* These lists are in order of creation. While `has_dead` is set, they and what sensors hold
     * may still have entities that were despawned. A long one may have slot 0 in their place at any
     * time, so no result may depend on its count. */
    Slots entities;
    Slots *tagged; /* one for each tag */
    bool has_dead;

    ARRAY(TagSet) tag_sets;
    Slot *named;         /* one for each of the model's `entity_names` */
    Override *overrides; /* one for each method */
    Lessons *lessons;    /* one list for each agent type */
    float **influences;  /* the cells of each map */
    struct Surroundings *space;
    const GameLevel *level;       /* null on an empty plain */
    Doors *doors;                 /* as they stood when agents last sensed */
    uint32_t door_word_count;     /* of those, that the model uses */
    bool are_doors_current;       /* nothing has been written since */
    struct LoopCache *loop_cache; /* null unless the model has shared loops */
    struct Quadtree *quadtrees;   /* one for each population */
} View;

static inline uint32_t brain_of(const View *view, Slot slot) {
    return view->brains[slot];
}

/* Null for a plain entity. */
static inline Memory *memory_of(const View *view, Slot slot) {
    return view->memories[view->brains[slot]];
}

/* NO_INDEX for a plain entity. */
static inline uint32_t type_index_of(const View *view, Slot slot) {
    return view->types[view->brains[slot]];
}

static inline bool has_cooldowns(const View *view, Slot slot) {
    return view->has_cooldowns[view->brains[slot]];
}

static inline void add_to_filter(ReferenceFilter *filter, Slot entity) {
    filter->words[0] |= filter_of(entity).words[0];
    filter->words[1] |= filter_of(entity).words[1];
}

/* Whoever gives an agent a reference to an entity calls one of these three. */
static inline void note_reference(const View *view, Slot agent, Slot entity) {
    add_to_filter(&view->references[brain_of(view, agent)], entity);
}

static inline void note_percept(const View *view, Slot agent, Slot entity) {
    const uint32_t brain = brain_of(view, agent);
    add_to_filter(view->percept_filters
                      ? &view->percept_filters[brain].parts[filter_part_of(entity)]
                      : &view->references[brain],
                  entity);
}

static inline void note_any_reference(const View *view, Slot agent) {
    view->references[brain_of(view, agent)] = (ReferenceFilter){{UINT64_MAX, UINT64_MAX}};
}

static inline Slot living(const View *view, Slot slot) {
    return view->is_alive[slot] ? slot : 0;
}

/* It was despawned, which `none` was not. */
static inline bool is_gone(const View *view, Slot slot) {
    return slot && !view->is_alive[slot];
}

static inline Vec3 position_of(const View *view, Slot slot) {
    return view->variables.positions[slot];
}

static inline Vec3 forward_of(const View *view, Slot slot) {
    return storage_forward(&view->variables, slot);
}

static inline Slot parent_of(const View *view, Slot slot) {
    return *storage_family(&view->variables, slot, 0);
}

static inline Slot first_child_of(const View *view, Slot slot) {
    return *storage_family(&view->variables, slot, PLANE_OF_FIRST_CHILD);
}

static inline Slot next_sibling_of(const View *view, Slot slot) {
    return *storage_family(&view->variables, slot, PLANE_OF_NEXT_SIBLING);
}

/* A variable as it is stored: a stepped float is still its count of steps. */
static inline Value view_stored(const View *view, const Variable *variable, Slot owner) {
    Value stored = storage_get(&view->variables, variable, owner);
    return variable->type == DEEM_ENTITY ? word_value(living(view, stored.u)) : stored;
}

static inline Keyed view_keyed(const View *view, const Variable *variable, Slot owner) {
    return storage_keyed(&view->variables, variable, view->births, owner);
}

/* The same as view_stored, and for one key if the variable has keys. */
static inline Value view_stored_at(const View *view, const Variable *variable, Slot owner,
                                   uint32_t key) {
    if (!variable->key_type) return view_stored(view, variable, owner);
    Keyed keyed = view_keyed(view, variable, owner);
    Value stored =
        deem_keyed_get(&keyed, variable->key_type == DEEM_ENTITY ? living(view, key) : key);
    return variable->type == DEEM_ENTITY ? word_value(living(view, stored.u)) : stored;
}

static inline Value decode_stored(const Variable *variable, Value stored) {
    return variable->step ? float_value((float)(stored.i * variable->step)) : stored;
}

static inline bool view_has_tag(const View *view, Slot slot, uint32_t tag) {
    return slot && bit_get(view->tag_sets.items[view->tag_set_of[slot]].bits, tag);
}

static inline bool view_has_tags(const View *view, Slot slot, Indexes tags) {
    EACH (const uint32_t, tag, tags) {
        if (!view_has_tag(view, slot, *tag)) return false;
    }
    return view->is_alive[slot];
}

/* A short list that holds every entity with all of these tags. */
static inline Slots view_rarest(const View *view, Indexes tags) {
    const Slots *rarest = &view->entities;
    EACH (const uint32_t, tag, tags) {
        if (view->tagged[*tag].count < rarest->count) rarest = &view->tagged[*tag];
    }
    return *rarest;
}

static inline float view_influence(const View *view, uint32_t map, Vec3 point) {
    return deem_influence_at(&view->model->maps.items[map].shape, view->influences[map], point);
}

/* Null for a plain entity, and for an agent whose type needs none. */
static inline Social *social_of(const View *view, Slot slot) {
    return memory_of(view, slot) ? memory_of(view, slot)->social : NULL;
}

static inline const AgentType *type_of(const View *view, Slot agent) {
    return &view->model->agents.items[type_index_of(view, agent)];
}

static inline deem_entity handle_of(const View *view, Slot slot) {
    return slot ? (uint64_t)view->generations[slot] << 32 | slot : DEEM_NONE;
}

/* 0 for DEEM_NONE and for a stale handle. */
static inline Slot slot_of(const View *view, deem_entity entity) {
    Slot slot = (Slot)entity;
    return slot < view->slot_count && view->generations[slot] == entity >> 32 ? living(view, slot)
                                                                              : 0;
}

/* Null if the entity is no agent, or its type lacks that sensor. */
static inline Sense *view_sense(const View *view, Slot agent, uint32_t sensor) {
    if (type_index_of(view, agent) == NO_INDEX) return NULL;
    Indexes sensors = type_of(view, agent)->sensors;
    for (uint32_t i = 0; i < sensors.count; i++) {
        if (sensors.items[i] == sensor) return &memory_of(view, agent)->senses[i];
    }
    return NULL;
}

/* Whether there may be more than `count` gives. */
static inline bool is_count_at_limit(const View *view, Slot agent, uint32_t index) {
    const Sensor *sensor = &view->model->sensors.items[index];
    return sensor->is_counted && view_sense(view, agent, index)->held.count >= sensor->max;
}

/* What a sensor holds is three pointers away. Following each for all agents in turn lets their
 * cache misses overlap. */
static inline void prefetch_senses(const View *view, const Slot *agents, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) PREFETCH(memory_of(view, agents[i]));
    for (uint32_t i = 0; i < count; i++) PREFETCH(memory_of(view, agents[i])->senses);
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t at = 0; at < type_of(view, agents[i])->sensors.count; at++) {
            const Sense *sense = &memory_of(view, agents[i])->senses[at];
            for (uint32_t held = 0; held < MIN(sense->held.count, 8); held += 2)
                PREFETCH(sense->held.items + held);
        }
    }
}

static inline bool same_arguments(const Option *option, const Value *a, const Value *b) {
    for (uint32_t i = 0; i < option->parameters.count; i++) {
        if (!same_value(a[i], b[i])) return false;
    }
    return true;
}

/* Tells one choice of arguments from another. A single word is its own key. */
static inline uint64_t arguments_key(const Value *arguments, uint32_t count) {
    uint64_t key = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t *words = arguments[i].words;
        key = scramble(key ^ ((uint64_t)words[1] << 32 | words[2])) + words[0];
        if (i + 1 < count) key += 1;
    }
    return key;
}

/* A digest of a value that is the same after a reload. An entity goes by its age. */
uint64_t deem_lasting_key(const View *view, deem_type type, uint32_t enumeration, Value value);

/* That of the arguments which an option's `cooldown_per` names, or 0 if it has none. */
uint64_t deem_cooldown_key(const View *view, const Option *option, const Value *arguments);

static inline bool cooldown_holds(const Cooldown *cooldown, double now) {
    return cooldown->is_pinned || !is_due(cooldown->until, now);
}

/* Bits of the reasons for a cooldown that do not count. */
enum {
    IGNORES_RESTING = 1 << DEEM_DROP_RESTING,
    IGNORES_RETRY = IGNORES_RESTING | 1 << DEEM_DROP_RETRY /* as `run` does */
};

deem_drop deem_find_cooldown(const View *view, Slot agent, uint32_t ability, const Value *arguments,
                             unsigned ignored);

/* Why an agent may not start an option now, or DEEM_DROP_NONE. Null `arguments` asks only about
 * the cooldown. */
static inline deem_drop view_cooldown(const View *view, Slot agent, uint32_t ability,
                                      const Value *arguments, unsigned ignored) {
    return has_cooldowns(view, agent) ? deem_find_cooldown(view, agent, ability, arguments, ignored)
                                      : DEEM_DROP_NONE;
}

/* Null unless the agent has that sensor, and it holds the entity. */
static inline const Percept *view_percept(const View *view, Slot agent, uint32_t sensor,
                                          Slot entity) {
    const Sense *sense = view_sense(view, agent, sensor);
    for (uint32_t i = 0; sense && i < sense->held.count; i++) {
        if (sense->held.items[i].entity == entity) return &sense->held.items[i];
    }
    return NULL;
}

#endif
