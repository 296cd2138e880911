/* The one list of the operations of expressions. */
#ifndef DEEM_MODEL_OP_TABLE_H
#define DEEM_MODEL_OP_TABLE_H

#include "base/common.h"

/* What a node or any of its operands does. */
enum {
    TRAIT_READS_WORLD = 1,
    TRAIT_READS_AGENT = 2,
    TRAIT_READS_BOTH = 3,
    TRAIT_CALLS_METHOD = 4,
    TRAIT_RANDOM = 8,
    TRAIT_START = 16,
    TRAIT_MAY_FAULT = 32, /* an int that has no value, as NaN is a float that has none */
    TRAIT_PLAN_COST = 64,
    TRAIT_UNBOUNDED = 128 /* finite operands may give a result that is not */
};

/* A pure operation depends on its operands alone. One on words takes and gives single words, which
 * stay in registers. The planner's own operations count as impure. A set has no value, and is only
 * the first operand of a loop; its type is that of its members. */
typedef enum OpKind { ON_WORDS = 1, ON_VALUES, IMPURE, A_SET, A_LOOP } OpKind;

/* What a node's `subject` is the index of. */
typedef enum OpSubject {
    SUBJECT_NUMBER, /* it stands for itself */
    SUBJECT_RECODING,
    SUBJECT_ENTITY,
    SUBJECT_VARIABLE,
    SUBJECT_TAG,
    SUBJECT_SENSOR,
    SUBJECT_MAP,
    SUBJECT_OPTION,
    SUBJECT_METHOD,
    SUBJECT_TABLE,
    SUBJECT_COLUMN,
    SUBJECT_CURVE
} OpSubject;

/* Each row has a name, an id, a kind, a subject and traits. Snapshots hold digests of the ids, so
 * an id never changes, and a new operation takes the next one. Its code goes into
 * model/operations.h if it is pure, and into state/evaluate.c if not.
 *
 * a, b and c are the operands. They already have the types that the operation needs, except that
 * a bool may stand for an int. `>` and `>=` are `<` and `<=` with their operands swapped. An
 * operation that is about the agent, such as OP_COUNT or OP_METHOD, is about the entity c instead
 * if it has one. */
// clang-format off
#define OPERATIONS(X)                                                                              \
    X(CONSTANT, 0, ON_VALUES, NUMBER, 0)                                                           \
    X(NOT, 1, ON_WORDS, NUMBER, 0)                                                                 \
    X(AND, 2, ON_WORDS, NUMBER, 0)                                                                 \
    X(OR, 3, ON_WORDS, NUMBER, 0)                                                                  \
    X(CHOOSE, 4, ON_VALUES, NUMBER, 0) /* a ? b : c, of any type */                                \
    X(TO_FLOAT, 5, ON_WORDS, NUMBER, 0) /* of an int or a bool */                                  \
    /* of a float: cut toward zero, saturating; a fault if it is not finite */                     \
    X(TO_INT, 6, ON_WORDS, NUMBER, TRAIT_MAY_FAULT)                                                \
    X(EQUAL, 7, ON_WORDS, NUMBER, 0) /* of two bools, ints, enum values, entities or strings */    \
    X(NOT_EQUAL, 8, ON_WORDS, NUMBER, 0)                                                           \
    X(LESS, 9, ON_WORDS, NUMBER, 0) /* of two ints or enum values */                               \
    X(LESS_EQUAL, 10, ON_WORDS, NUMBER, 0)                                                         \
    X(ADD, 11, ON_WORDS, NUMBER, 0) /* ints, saturating */                                         \
    X(SUBTRACT, 12, ON_WORDS, NUMBER, 0)                                                           \
    X(MULTIPLY, 13, ON_WORDS, NUMBER, 0)                                                           \
    X(REMAINDER, 14, ON_WORDS, NUMBER, TRAIT_MAY_FAULT) /* a fault if b is 0 */                    \
    X(NEGATE, 15, ON_WORDS, NUMBER, 0)                                                             \
    X(ABS, 16, ON_WORDS, NUMBER, 0)                                                                \
    X(MIN, 17, ON_WORDS, NUMBER, 0)                                                                \
    X(MAX, 18, ON_WORDS, NUMBER, 0)                                                                \
    X(FLOAT_EQUAL, 19, ON_WORDS, NUMBER, 0)                                                        \
    X(FLOAT_NOT_EQUAL, 20, ON_WORDS, NUMBER, 0)                                                    \
    X(FLOAT_LESS, 21, ON_WORDS, NUMBER, 0)                                                         \
    X(FLOAT_LESS_EQUAL, 22, ON_WORDS, NUMBER, 0)                                                   \
    X(FLOAT_ADD, 23, ON_WORDS, NUMBER, 0)                                                          \
    X(FLOAT_SUBTRACT, 24, ON_WORDS, NUMBER, 0)                                                     \
    X(FLOAT_MULTIPLY, 25, ON_WORDS, NUMBER, 0)                                                     \
    X(FLOAT_DIVIDE, 26, ON_WORDS, NUMBER, TRAIT_UNBOUNDED)                                         \
    X(FLOAT_REMAINDER, 27, ON_WORDS, NUMBER, TRAIT_UNBOUNDED)                                      \
    X(FLOAT_NEGATE, 28, ON_WORDS, NUMBER, 0)                                                       \
    X(FLOAT_ABS, 29, ON_WORDS, NUMBER, 0)                                                          \
    X(FLOAT_MIN, 30, ON_WORDS, NUMBER, 0) /* NaN if either is; `clamp` is a min of a max */        \
    X(FLOAT_MAX, 31, ON_WORDS, NUMBER, 0)                                                          \
    X(FLOOR, 32, ON_WORDS, NUMBER, 0) /* float to float, like the next three */                    \
    X(CEIL, 33, ON_WORDS, NUMBER, 0)                                                               \
    X(ROUND, 34, ON_WORDS, NUMBER, 0)                                                              \
    X(SQRT, 35, ON_WORDS, NUMBER, TRAIT_UNBOUNDED)                                                 \
    /* a - b, or 0 if that is a mere rounding error beside the step c. A comparison that           \
     * involves a stepped variable compares this with 0. */                                        \
    X(GAP, 36, ON_WORDS, NUMBER, 0)                                                                \
    X(VEC3, 37, ON_VALUES, NUMBER, 0) /* of three floats */                                        \
    X(COMPONENT, 38, ON_VALUES, NUMBER, 0) /* a's x, y or z, for `subject` 0, 1 or 2 */            \
    X(VEC3_EQUAL, 39, ON_VALUES, NUMBER, 0)                                                        \
    X(VEC3_ADD, 40, ON_VALUES, NUMBER, 0)                                                          \
    X(VEC3_SUBTRACT, 41, ON_VALUES, NUMBER, 0)                                                     \
    X(VEC3_SCALE, 42, ON_VALUES, NUMBER, 0) /* the vec3 a times the float b */                     \
    X(DOT, 43, ON_VALUES, NUMBER, 0)                                                               \
    X(LENGTH, 44, ON_VALUES, NUMBER, 0)                                                            \
    X(NORMALIZE, 45, ON_VALUES, NUMBER, 0)                                                         \
    /* of two vec3s; infinite if either is OP_LOCATE of `none` */                                  \
    X(DISTANCE, 46, ON_VALUES, NUMBER, 0)                                                          \
    /* the model's `recodings[subject + a]`: an enum value as one of another enum, or as a         \
     * string */                                                                                   \
    X(RECODE, 47, IMPURE, RECODING, 0)                                                             \
    X(STRING_ORDER, 48, IMPURE, NUMBER, 0) /* an int below, at or above 0 */                       \
    X(SELF, 49, IMPURE, NUMBER, TRAIT_READS_AGENT)                                                 \
    X(PARAMETER, 50, IMPURE, NUMBER, 0) /* number `subject` of the option */                       \
    X(NAMED_ENTITY, 51, IMPURE, ENTITY, TRAIT_READS_WORLD) /* `entity_names[subject]` */           \
    X(VARIABLE, 52, IMPURE, VARIABLE, TRAIT_READS_WORLD) /* variable `subject` of the entity a */  \
    X(SHARED, 53, IMPURE, VARIABLE, TRAIT_READS_WORLD) /* the shared variable `subject` */         \
    /* the position of the entity a, or infinity for `none` */                                     \
    X(LOCATE, 54, IMPURE, NUMBER, TRAIT_READS_WORLD | TRAIT_UNBOUNDED)                             \
    X(HAS_TAG, 55, IMPURE, TAG, TRAIT_READS_WORLD) /* the entity a; tag `subject` */               \
    X(COUNT, 56, IMPURE, SENSOR, TRAIT_READS_BOTH) /* sensor `subject`, like the next two */       \
    X(AGE, 57, IMPURE, SENSOR, TRAIT_READS_BOTH | TRAIT_UNBOUNDED) /* of the entity a */           \
    X(LAST_POSITION, 58, IMPURE, SENSOR, TRAIT_READS_BOTH) /* of the entity a */                   \
    X(TIME, 59, IMPURE, NUMBER, TRAIT_READS_WORLD)                                                 \
    X(SINCE, 60, IMPURE, OPTION, TRAIT_READS_BOTH | TRAIT_UNBOUNDED) /* `options[subject]` */      \
    /* a when the goal was chosen. In an action, a names no parameter. */                          \
    X(START, 61, IMPURE, NUMBER, TRAIT_START | TRAIT_READS_AGENT)                                  \
    /* between a and b: floats, or ints with b included */                                         \
    X(RANDOM, 62, IMPURE, NUMBER, TRAIT_RANDOM | TRAIT_READS_AGENT)                                \
    /* method `subject`; a is its first OP_ARGUMENT and b the target, if any */                    \
    X(METHOD, 63, IMPURE, METHOD, TRAIT_CALLS_METHOD | TRAIT_READS_BOTH)                           \
    X(ARGUMENT, 64, IMPURE, NUMBER, 0) /* the value a, followed by the OP_ARGUMENT b, if any */    \
    X(INFLUENCE, 65, IMPURE, MAP, TRAIT_READS_WORLD) /* of map `subject` at the vec3 a */          \
    /* the factor on the cost of `options[subject]`, for the entity a, if any */                   \
    X(LEARNED, 66, IMPURE, OPTION, TRAIT_READS_BOTH)                                               \
    /* of the goal that is being scored */                                                         \
    X(PLAN_COST, 67, IMPURE, NUMBER, TRAIT_PLAN_COST | TRAIT_READS_AGENT)                          \
    X(DOING, 68, IMPURE, OPTION, TRAIT_READS_WORLD) /* the entity a runs `options[subject]` */     \
    X(POWER, 69, ON_WORDS, NUMBER, TRAIT_UNBOUNDED)                                                \
    X(EXPONENTIAL, 70, ON_WORDS, NUMBER, TRAIT_UNBOUNDED)                                          \
    X(LOGARITHM, 71, ON_WORDS, NUMBER, TRAIT_UNBOUNDED)                                            \
    X(SINE, 72, ON_WORDS, NUMBER, 0) /* of degrees, like the next */                               \
    X(COSINE, 73, ON_WORDS, NUMBER, 0)                                                             \
    X(CURVE, 74, IMPURE, CURVE, 0) /* `called_curves[subject]` at a */                             \
    /* for periods of a seconds, and `options[subject]` with the OP_ARGUMENTs b */                 \
    X(NOISE, 75, IMPURE, OPTION, TRAIT_READS_BOTH)                                                 \
    X(COLUMN, 76, IMPURE, COLUMN, 0) /* of the row a, and for the key b if it has keys */          \
    /* `entity_names[a - 1]`, or `none` for 0: what a column of entities means by its number */    \
    X(NAMED_AT, 77, IMPURE, NUMBER, TRAIT_READS_WORLD)                                             \
    /* key b of variable `subject` of the entity a, which is left out if it is shared */           \
    X(KEYED, 78, IMPURE, VARIABLE, TRAIT_READS_WORLD)                                              \
    X(MEMBER, 79, IMPURE, NUMBER, 0) /* of the loop whose depth is `subject` */                    \
    X(ROWS, 80, A_SET, TABLE, 0)                                                                   \
    X(SENSED, 81, A_SET, SENSOR, TRAIT_READS_BOTH)                                                 \
    X(TAGGED, 82, A_SET, TAG, TRAIT_READS_WORLD)                                                   \
    X(NEAR, 83, A_SET, NUMBER, 0) /* those of the OP_TAGGED a within c of the vec3 b */            \
    X(KEYS, 84, A_SET, VARIABLE, TRAIT_READS_WORLD) /* a is the owner, as in OP_KEYED */           \
    X(COLUMN_KEYS, 85, A_SET, COLUMN, 0) /* of the row a */                                        \
    X(SQUAD, 86, A_SET, NUMBER, TRAIT_READS_BOTH) /* the members of the entity a */                \
    /* Of b, for each member of the set a that passes c, if any. `subject` is its depth. */        \
    X(SUM, 87, A_LOOP, NUMBER, 0)                                                                  \
    X(MEAN, 88, A_LOOP, NUMBER, 0)                                                                 \
    X(LOWEST, 89, A_LOOP, NUMBER, TRAIT_UNBOUNDED)                                                 \
    X(HIGHEST, 90, A_LOOP, NUMBER, TRAIT_UNBOUNDED)                                                \
    X(ANY, 91, A_LOOP, NUMBER, 0)                                                                  \
    X(ALL, 92, A_LOOP, NUMBER, 0)                                                                  \
    X(BEST, 93, A_LOOP, NUMBER, 0) /* the first member whose b is highest */                       \
    X(NEAREST, 94, A_LOOP, NUMBER, 0) /* the same for lowest; b is an OP_DISTANCE to it */ \
    /* Between the vec3s a and b; c is the model's `door_words`. They are as dear as a method. */ \
    X(VISIBLE, 95, IMPURE, NUMBER, TRAIT_CALLS_METHOD | TRAIT_READS_BOTH)                          \
    X(PATH_LENGTH, 96, IMPURE, NUMBER, TRAIT_CALLS_METHOD | TRAIT_READS_BOTH | TRAIT_UNBOUNDED)
// clang-format on

#define OP_ID(name, id, ...) OP_##name = (id),
typedef enum Op { OPERATIONS(OP_ID) OP_COUNT_OF_OPS } Op;

typedef struct OpInfo {
    uint8_t kind, subject, traits;
} OpInfo;

extern const OpInfo deem_operations[UINT8_MAX + 1];

static inline bool is_pure_operation(uint32_t op) {
    return deem_operations[op].kind == ON_WORDS || deem_operations[op].kind == ON_VALUES;
}

static inline bool asks_of_space(uint32_t op) {
    return op == OP_VISIBLE || op == OP_PATH_LENGTH;
}

static inline bool is_loop(uint32_t op) {
    return deem_operations[op].kind == A_LOOP;
}

static inline bool is_word_operation(uint32_t op) {
    return deem_operations[op].kind == ON_WORDS;
}

static inline OpSubject subject_of_operation(uint32_t op) {
    return (OpSubject)deem_operations[op].subject;
}

#endif
