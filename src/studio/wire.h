/* Pieces of the protocol that several routes share. Each text is JSON, in the studio's scratch. */
#ifndef DEEM_STUDIO_WIRE_H
#define DEEM_STUDIO_WIRE_H

#include "studio/records.h"
#include "studio/studio.h"

/* A handle, packed so that a number of JavaScript holds it. No slot needs more than 24 bits. */
static inline uint64_t id_of(deem_entity entity) {
    return (entity >> 32 << 24 | (uint32_t)entity) & (((uint64_t)1 << 53) - 1);
}

/* Reads `id`, as deem_request_whole would. */
bool deem_request_entity(Request *request, deem_entity *entity);

/* False after rejecting a request for a live world, or an entity of it, that is not there. */
bool deem_require_world(const Studio *studio, Request *request);
bool deem_require_entity(const Studio *studio, Request *request, deem_entity entity);

/* The same, but DEEM_NONE stands for the shared variables. */
bool deem_require_owner(const Studio *studio, Request *request, deem_entity entity);

static inline const char *wire_bool(bool value) {
    return value ? "true" : "false";
}

/* Each is `null` for null text, or a number that is not finite. */
const char *deem_wire_text(Arena *arena, const char *text);
const char *deem_wire_float(Arena *arena, float number);
const char *deem_wire_double(Arena *arena, double number);

const char *deem_wire_id(Arena *arena, deem_entity entity);
const char *deem_wire_texts(Arena *arena, Texts texts);
const char *deem_wire_pair(Arena *arena, float first, float second);
const char *deem_wire_call(Arena *arena, CallText call);
const char *deem_wire_sensor(Arena *arena, const Sensor *sensor, bool is_z_up);

/* What a variable or a column has keys of: a table, "entity" or null. */
const char *deem_wire_per(Arena *arena, const Model *model, const Variable *variable);

/* An entity's own, or the world's for DEEM_NONE. */
const char *deem_wire_profile(const Inspector *inspector, deem_entity owner);

const char *deem_wire_trace_value(Arena *arena, const TraceValue *value);
const char *deem_wire_member(Arena *arena, const TraceValue *object, const char *key);

/* The three members of a Place. */
#define PLACE_MEMBERS(studio, path, line, column)                                     \
    {"file", deem_quoted(&(studio)->scratch, deem_desk_name(&(studio)->desk, path))}, \
        {"line", deem_wire_double(&(studio)->scratch, line)}, {                       \
        "column", deem_wire_double(&(studio)->scratch, column)                        \
    }

/* Of a place in a model. */
const char *deem_place_path(const Model *model, Place place);
const char *deem_wire_place(Studio *studio, const Model *model, Place place);

const char *deem_wire_status(Studio *studio);
const char *deem_wire_breakpoints(Studio *studio);

/* Scores across the plot of a consideration, or of a curve alone. */
const char *deem_wire_samples(Arena *arena, const Consideration *plotted);

#endif
