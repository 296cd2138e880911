/* The bytes of a trace, which docs/traces.md describes. Nothing here may change but by growing at
 * the end, as every later release reads these files. */
#ifndef DEEM_HOST_TRACE_FORMAT_H
#define DEEM_HOST_TRACE_FORMAT_H

#include "host/trace/trace.h"

#define TRACE_MAGIC "deemtrac"

enum { TRACE_VERSION = 1, TRACE_MAGIC_BYTES = 8, TRACE_HEAD_BYTES = 12, FRAME_HEAD_BYTES = 12 };

/* A record's head begins with its whole length. Its members follow. */
enum { RECORD_KIND_AT = 4, RECORD_FLAGS_AT, RECORD_TIME_AT, RECORD_AGENT_AT = 14 };
enum { RECORD_HEAD_BYTES = 22, RECORD_IS_TURN = 1 };

/* A record's length counts all that it repeats. */
enum { LONGEST_RECORD = 16 << 20, DEEPEST_VALUE = 16, MOST_SHARED_MEMBERS = 16 };

/* The byte that leads a value. */
typedef enum ValueCode {
    CODE_END, /* of a list, or of members */
    CODE_NULL,
    CODE_FALSE,
    CODE_TRUE,
    CODE_WHOLE,
    CODE_FLOAT,
    CODE_DOUBLE,
    CODE_HANDLE,
    CODE_TEXT,
    CODE_FLOATS,
    CODE_LIST,
    CODE_OBJECT
} ValueCode;

/* A file lists its keys, so that a release can show those that it does not know. */
// clang-format off
#define TRACE_KEYS(X)                                                                             \
    X(action) X(age) X(agent) X(args) X(bookends) X(choice) X(column) X(combine)                  \
    X(considerations) X(cost) X(curve) X(depth) X(detail) X(differs) X(dropped) X(entities)       \
    X(entity) X(event) X(exponent) X(expression) X(file) X(forward) X(goal) X(held) X(id)         \
    X(input) X(keys) X(kind) X(label) X(line) X(name) X(normalized) X(omitted) X(options) X(pick) \
    X(plan) X(position) X(priority) X(reason) X(running) X(samples) X(score) X(select) X(senses)  \
    X(shape) X(shared) X(slope) X(step) X(steps) X(tags) X(target) X(text) X(ticket) X(tier)      \
    X(total) X(turn) X(type) X(variables) X(why) X(x_shift) X(y_shift) X(changes) X(radius)       \
    X(fov) X(requests) X(from) X(to) X(role) X(status) X(lessons) X(factor) X(waits) X(profile) \
    X(unweighed) X(readings) X(parent) X(picked) X(channels) X(stack) X(leaving) \
    X(level) X(open)
// clang-format on

/* The byte that leads a member. */
typedef enum MemberCode {
    MEMBER_SPELLED = 1, /* the key follows as text */
    MEMBER_SHARED,      /* members up to a CODE_END, which later records may repeat */
    MEMBER_REPEATED,    /* how far back such members begin */
#define X(key) AS_##key,
    TRACE_KEYS(X)
#undef X
        MEMBER_CODE_END,
    FIRST_KEY = MEMBER_REPEATED + 1
} MemberCode;

/* A trace without records, and with this release's keys. */
Trace deem_trace_empty(void);

static inline uint64_t load_little(const uint8_t *bytes, size_t count) {
    uint64_t number = 0;
    for (size_t i = 0; i < count; i++) number |= (uint64_t)bytes[i] << 8 * i;
    return number;
}

static inline void store_little(uint8_t *bytes, size_t count, uint64_t number) {
    for (size_t i = 0; i < count; i++) bytes[i] = (uint8_t)(number >> 8 * i);
}

/* file.c */

/* Where a file goes. After a failure nothing more is written. */
typedef struct TraceSink {
    deem_write_fn *write;
    void *user;
    uint64_t length;
    deem_status status;
} TraceSink;

void deem_sink_begin(TraceSink *sink);

/* Writes whole records. */
void deem_sink_add(TraceSink *sink, const uint8_t *bytes, size_t length);
void deem_sink_end(TraceSink *sink);

/* Fills the head of a frame that stands `offset` bytes into its file. */
void deem_frame_seal(uint8_t head[FRAME_HEAD_BYTES], uint64_t offset, const uint8_t *body,
                     size_t length);

/* read.c */

/* Makes blocks of a file's records, which lie end to end. False, with `end_serial` at the culprit,
 * if one is malformed. */
bool deem_trace_adopt(Arena *arena, Trace *trace, uint8_t *bytes, size_t length);

#endif
