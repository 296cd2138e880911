/* Values as the engine holds them. A value does not know its type: its place does. */
#ifndef DEEM_MODEL_VALUE_H
#define DEEM_MODEL_VALUE_H

#include <math.h>
#include <string.h>

#include "model/type_table.h"

/* An entity's row in the columns of a world. Row 0 is `none`, and holds every default. */
typedef uint32_t Slot;

typedef struct Vec3 {
    float x, y, z;
} Vec3;

/* One stored word. A vec3 takes three; a stepped float is held as its count of steps. */
typedef union Cell {
    int32_t i;
    uint32_t u;
    float f;
} Cell;

/* Make values with the functions below, which zero the unused words: values are compared and
 * hashed whole. */
typedef union Value {
    uint32_t words[3];
    int32_t i;  /* an int; a bool, as 0 or 1; an enum value's position */
    uint32_t u; /* an entity's slot; a string's index */
    float f;
    Vec3 v;
} Value;

/* The first two words are written as one, as they travel in one register: reading two stores back
 * as one stalls the processor. */
static inline Value word_value(uint32_t word) {
    const uint32_t pair[2] = {word, 0};
    uint64_t joined;
    memcpy(&joined, pair, sizeof joined);
    Value value;
    memcpy(&value, &joined, sizeof joined);
    value.words[2] = 0;
    return value;
}

static inline Value int_value(int32_t i) {
    return word_value((uint32_t)i);
}

static inline Value float_value(float f) {
    return word_value((Cell){.f = f}.u);
}

static inline Value vec3_value(Vec3 v) {
    return (Value){.v = v};
}

static inline bool same_value(Value a, Value b) {
    return a.words[0] == b.words[0] && a.words[1] == b.words[1] && a.words[2] == b.words[2];
}

static inline Vec3 vec3_add(Vec3 a, Vec3 b) {
    return (Vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline Vec3 vec3_subtract(Vec3 a, Vec3 b) {
    return (Vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline Vec3 vec3_scale(Vec3 a, float factor) {
    return (Vec3){a.x * factor, a.y * factor, a.z * factor};
}

static inline float vec3_dot(Vec3 a, Vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline float vec3_length(Vec3 a) {
    return sqrtf(vec3_dot(a, a));
}

/* The zero vector stays as it is. */
static inline Vec3 vec3_normalize(Vec3 a) {
    float length = vec3_length(a);
    return length == 0 ? a : (Vec3){a.x / length, a.y / length, a.z / length};
}

static inline bool vec3_is_finite(Vec3 a) {
    return isfinite(a.x) && isfinite(a.y) && isfinite(a.z);
}

/* The coordinate along the ground that is not x. */
static inline float ground_depth(Vec3 point, bool is_z_up) {
    return is_z_up ? point.y : point.z;
}

static inline float height_of(Vec3 point, bool is_z_up) {
    return is_z_up ? point.z : point.y;
}

static inline Vec3 point_at(float x, float depth, float height, bool is_z_up) {
    return is_z_up ? (Vec3){x, depth, height} : (Vec3){x, height, depth};
}

#endif
