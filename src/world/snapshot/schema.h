/* Reading a snapshot: its words, and its schema, which tells what its numbers meant and so how they
 * carry over to another model. */
#ifndef DEEM_WORLD_SNAPSHOT_SCHEMA_H
#define DEEM_WORLD_SNAPSHOT_SCHEMA_H

#include "world/snapshot/snapshot.h"

typedef SLICE(const char *) Names;

typedef struct SavedType {
    deem_type type;
    uint32_t enumeration;
} SavedType;

typedef struct SavedVariable {
    const char *name;
    SavedType type;
    bool is_shared, has_remainder;
    double step;
    uint32_t index; /* in the model, or NO_INDEX */
} SavedVariable;

typedef struct SavedAbility {
    const char *name;
    bool is_goal;
    SLICE(SavedType) parameters;
    uint32_t index;  /* in the model's agent type, or NO_INDEX */
    bool takes_same; /* arguments of the same types */
    bool has_same_shape;
    bool is_edited;
} SavedAbility;

typedef struct SavedAgentType {
    const char *name;
    Names tags;
    Indexes sensors; /* each one's place among the sensors of the model's type, or NO_INDEX */
    SLICE(SavedAbility) abilities;
    uint32_t index; /* in the model, or NO_INDEX */
    bool is_edited;
} SavedAgentType;

typedef ARRAY(deem_change) Changes;

/* When the words make no sense, reading leaves as a failed allocation does, with `fault` set. */
typedef struct Reader {
    const uint32_t *next, *end;
    const char *fault;
    Arena *arena;
    const Model *model;

    Fingerprints prints;
    Changes changes;
    bool has_edits; /* the model's definitions are not the saved ones */
    SLICE(Names) enumerations;
    SLICE(SavedVariable) variables;
    SLICE(SavedAgentType) types;
    Names texts;
} Reader;

static inline void require(Reader *reader, bool is_sound, const char *fault) {
    if (is_sound) return;
    reader->fault = fault;
    deem_arena_fail(reader->arena);
}

static inline uint32_t get(Reader *reader) {
    require(reader, reader->next < reader->end, "it ends too soon");
    return *reader->next++;
}

static inline uint64_t get_long(Reader *reader) {
    uint64_t low = get(reader);
    return low | (uint64_t)get(reader) << 32;
}

/* A time that cannot be compared would stop the timers beside it. */
static inline double comparable(double time) {
    return isnan(time) ? INFINITY : time;
}

static inline double get_double(Reader *reader) {
    uint64_t bits = get_long(reader);
    double number;
    memcpy(&number, &bits, sizeof number);
    return comparable(number);
}

static inline float get_float(Reader *reader) {
    return word_value(get(reader)).f;
}

static inline uint32_t get_below(Reader *reader, uint64_t limit) {
    uint32_t number = get(reader);
    require(reader, number < limit, "a number is out of range");
    return number;
}

/* Of things that take at least a word each, so that a false count cannot ask for much memory. */
static inline uint32_t get_count(Reader *reader) {
    return get_below(reader, (uint64_t)(reader->end - reader->next));
}

static inline Value get_value(Reader *reader, deem_type type) {
    Value value = word_value(0);
    for (uint32_t i = 0; i < word_count_of(type); i++) value.words[i] = get(reader);
    return value;
}

/* With a NUL after them. */
char *deem_get_bytes(Reader *reader, uint32_t *length);
const char *deem_get_text(Reader *reader);
SavedType deem_get_type(Reader *reader);
SavedVariable deem_get_variable(Reader *reader);

void deem_put_schema(Saver *saver);

Indexes deem_get_list(Reader *reader);

/* Null for a plain entity. */
const SavedAgentType *deem_get_agent_type(Reader *reader);

/* Reads it, and lists the definitions that differ. */
void deem_read_schema(Reader *reader);

void deem_note_change(Reader *reader, deem_change_kind kind, PrintSection section, const char *name,
                      uint32_t count);

/* Whether a saved option goes on in `type`, in the role that it had. */
typedef enum RunningAs { AS_OPTION, AS_STEP, AS_DEFAULT_ACTION, AS_INNER } RunningAs;
bool deem_survives_reload(const SavedAbility *saved, const AgentType *type, RunningAs role);

/* Whether a step of the action `parent` runs or holds this ability. NO_INDEX stands for the game.
 */
bool deem_has_place_for(const AgentType *type, uint32_t parent, uint32_t step, uint32_t ability);

#endif
