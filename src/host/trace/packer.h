/* Writes one record of a trace. Where a `key` is IN_LIST, the value is an item. */
#ifndef DEEM_HOST_TRACE_PACKER_H
#define DEEM_HOST_TRACE_PACKER_H

#include "host/trace/format.h"
#include "world/core/world.h"

#define IN_LIST ((MemberCode)0)

typedef struct SharedMembers {
    size_t start, length; /* in the block */
} SharedMembers;

/* What the records of one block have written once for all. Zeroed, with `arena` set, is empty. */
typedef struct Sharing {
    Arena *arena;
    Map indexes;
    ARRAY(SharedMembers) members;
} Sharing;

typedef struct Packer {
    Arena *arena;
    World *world;
    Sharing *sharing;
    size_t start; /* where the record will stand in its block */
    ARRAY(uint8_t) bytes;
    size_t repeated; /* bytes */
} Packer;

void deem_pack_head(Packer *packer, RecordKind kind, double time, deem_entity agent, bool is_turn);

/* False if the record is too long for a reader. */
bool deem_pack_finish(Packer *packer);

/* Spelled out, so that compilers make it one store. */
static inline void store_word(uint8_t *bytes, uint32_t word) {
    const uint8_t little[] = {(uint8_t)word, (uint8_t)(word >> 8), (uint8_t)(word >> 16),
                              (uint8_t)(word >> 24)};
    memcpy(bytes, little, sizeof little);
}

static inline uint8_t *pack_room(Packer *packer, size_t count) {
    ARENA_RESERVE(packer->arena, packer->bytes, packer->bytes.count + count);
    packer->bytes.count += (uint32_t)count;
    return packer->bytes.items + packer->bytes.count - count;
}

/* Begins a value, and returns the place for the `count` bytes that follow its code. */
static inline uint8_t *pack_value(Packer *packer, MemberCode key, ValueCode code, size_t count) {
    uint8_t *at = pack_room(packer, (key ? 2 : 1) + count);
    if (key) *at++ = (uint8_t)key;
    *at = (uint8_t)code;
    return at + 1;
}

/* For a value without more bytes, and to begin a list or an object. */
static inline void pack_code(Packer *packer, MemberCode key, ValueCode code) {
    pack_value(packer, key, code, 0);
}

static inline void pack_float(Packer *packer, MemberCode key, float number) {
    store_word(pack_value(packer, key, CODE_FLOAT, 4), float_value(number).u);
}

static inline void pack_end(Packer *packer) {
    pack_code(packer, IN_LIST, CODE_END);
}

static inline void pack_bool(Packer *packer, MemberCode key, bool value) {
    pack_code(packer, key, value ? CODE_TRUE : CODE_FALSE);
}

/* Begins a member under any key. Its value follows, with IN_LIST. */
void deem_pack_key(Packer *packer, const char *name);

void deem_pack_whole(Packer *packer, MemberCode key, int64_t number);
void deem_pack_floats(Packer *packer, MemberCode key, const float *numbers, uint32_t count);
void deem_pack_vec3(Packer *packer, MemberCode key, Vec3 vector);
void deem_pack_handle(Packer *packer, MemberCode key, uint64_t handle);

/* Null text is null. */
void deem_pack_text(Packer *packer, MemberCode key, const char *text);
void deem_pack_label(Packer *packer, MemberCode key, deem_entity entity);

/* A member whose key is not one of TRACE_KEYS. */
void deem_pack_variable(Packer *packer, const char *name, const deem_value *value);

/* The members `name` and `args`. */
void deem_pack_call(Packer *packer, const char *name, const deem_value *args, uint32_t count);

/* Repeats the members that the block has under `identity`. If it has none yet this is true: write
 * them, and then end them. */
bool deem_pack_shared(Packer *packer, uint64_t identity);
void deem_pack_shared_end(Packer *packer);

/* decision_record.c: `pick` is what the agent really picked; null has it pick now. */
void deem_pack_decision(Packer *packer, Slot agent, const Pick *pick);

/* stack_record.c */

/* Whether any of it, at any depth, is something else than what the agent runs or waits to start. */
bool deem_is_new_pick(const View *view, const Pick *pick);

bool deem_is_same_choice(const AgentType *type, const Entry *entry, uint32_t ability,
                         const Value *arguments);

/* Why something that is picked cannot start yet, or null. */
const char *deem_wait_text(const Packer *packer, const Pick *pick);

/* What stands for the pick of an agent that carries on. Its score is NaN. */
Pick deem_standing_pick(const View *view, Slot agent);

/* The member `channels`, unless that is `main` alone. */
void deem_pack_channels(Packer *packer, Channels channels);

/* The member `stack`, if the agent's type is nested. */
void deem_pack_stack(Packer *packer, Slot agent);

/* obstacle_record.c */
void deem_pack_no_start(Packer *packer, const Track *track, Obstacle obstacle);

/* social_record.c */
void deem_pack_social(Packer *packer, Slot agent);

/* scene_records.c */
void deem_pack_event(Packer *packer, const Event *event, WhyLines why);
void deem_pack_map(Packer *packer, Slots shown);
void deem_pack_unwatched(Packer *packer, deem_entity agent);
void deem_pack_reload(Packer *packer, RecordKind kind);

#endif
