/* Expression code: one table of typed nodes for the whole model.
 *
 * Operands come before the nodes that use them, and equal nodes are stored once. So two equal
 * expressions have the same number wherever they were written, and are computed once. */
#ifndef DEEM_MODEL_CODE_H
#define DEEM_MODEL_CODE_H

#include "base/map.h"
#include "model/value.h"

/* A node's position in the table. */
typedef uint32_t Expr;

/* An expression that was left out. Its node is the constant 0, which is also `false` and `none`. */
enum { NO_EXPR = 0 };

/* a, b and c are the operands. They already have the types that the operation needs, except that
 * a bool may stand for an int. `>` and `>=` are `<` and `<=` with their operands swapped. */
typedef enum Op {
    OP_CONSTANT,

    /* These depend on their operands alone. */
    OP_NOT,
    OP_AND,
    OP_OR,
    OP_CHOOSE,   /* a ? b : c, of any type */
    OP_TO_FLOAT, /* of an int or a bool */
    OP_TO_INT,   /* of a float: cut toward zero, saturating; a fault if it is not finite */
    OP_EQUAL,    /* of two bools, ints, enum values, entities or strings */
    OP_NOT_EQUAL,
    OP_LESS, /* of two ints or enum values */
    OP_LESS_EQUAL,
    OP_ADD, /* ints, saturating */
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_REMAINDER, /* a fault if b is 0 */
    OP_NEGATE,
    OP_ABS,
    OP_MIN,
    OP_MAX,
    OP_FLOAT_EQUAL,
    OP_FLOAT_NOT_EQUAL,
    OP_FLOAT_LESS,
    OP_FLOAT_LESS_EQUAL,
    OP_FLOAT_ADD,
    OP_FLOAT_SUBTRACT,
    OP_FLOAT_MULTIPLY,
    OP_FLOAT_DIVIDE,
    OP_FLOAT_REMAINDER,
    OP_FLOAT_NEGATE,
    OP_FLOAT_ABS,
    OP_FLOAT_MIN, /* NaN if either is; `clamp` is a min of a max */
    OP_FLOAT_MAX,
    OP_FLOOR, /* float to float, like the next three */
    OP_CEIL,
    OP_ROUND,
    OP_SQRT,
    OP_GAP,       /* a - b, or 0 if that is a mere rounding error beside the step c. A comparison
                     that involves a stepped variable compares this with 0. */
    OP_VEC3,      /* of three floats */
    OP_COMPONENT, /* a's x, y or z, for `subject` 0, 1 or 2 */
    OP_VEC3_EQUAL,
    OP_VEC3_ADD,
    OP_VEC3_SUBTRACT,
    OP_VEC3_SCALE, /* the vec3 a times the float b */
    OP_DOT,
    OP_LENGTH,
    OP_NORMALIZE,
    OP_DISTANCE, /* of two vec3s; infinite if either is OP_LOCATE of `none` */

    /* These need the model or a world. */
    OP_RECODE,       /* the model's `recodings[subject + a]`: an enum value as one of another
                        enum, or as a string */
    OP_STRING_ORDER, /* an int below, at or above 0 */
    OP_SELF,
    OP_PARAMETER,     /* number `subject` of the option */
    OP_NAMED_ENTITY,  /* `entity_names[subject]` */
    OP_VARIABLE,      /* variable `subject` of the entity a */
    OP_SHARED,        /* the shared variable `subject` */
    OP_LOCATE,        /* the position of the entity a, or infinity for `none` */
    OP_HAS_TAG,       /* the entity a; tag `subject` */
    OP_COUNT,         /* sensor `subject`, like the next two */
    OP_AGE,           /* of the entity a */
    OP_LAST_POSITION, /* of the entity a */
    OP_TIME,
    OP_SINCE,     /* `options[subject]` */
    OP_START,     /* a when the goal was chosen. In an action, a names no parameter. */
    OP_RANDOM,    /* between a and b: floats, or ints with b included */
    OP_METHOD,    /* method `subject`; a is its first OP_ARGUMENT and b the target, if any */
    OP_ARGUMENT,  /* the value a, followed by the OP_ARGUMENT b, if any */
    OP_INFLUENCE, /* of map `subject` at the vec3 a */
    OP_LEARNED,   /* the factor on the cost of `options[subject]`, for the entity a, if any */
    OP_PLAN_COST, /* of the goal that is being scored */
    OP_DOING,     /* the entity a runs `options[subject]` */

    OP_COUNT_OF_OPS,
    OP_LAST_PURE = OP_DISTANCE
} Op;

/* What a node or any of its operands does. */
enum {
    TRAIT_READS_WORLD = 1,
    TRAIT_READS_AGENT = 2,
    TRAIT_CALLS_METHOD = 4,
    TRAIT_RANDOM = 8,
    TRAIT_START = 16,
    TRAIT_MAY_FAULT = 32, /* an int that has no value, as NaN is a float that has none */
    TRAIT_PLAN_COST = 64
};

enum { MAX_PARAMETERS = 16 }; /* of an option, a method or a handler */

typedef struct Node {
    uint8_t op;
    uint8_t type;         /* a deem_type */
    uint8_t traits;       /* set by deem_code_add */
    uint16_t parameters;  /* set by deem_code_add: a bit for each one that it names */
    uint32_t enumeration; /* of a DEEM_ENUM: which of the model's */
    uint32_t subject;
    union {
        Expr operands[3]; /* NO_EXPR where unused */
        Value constant;
    };
} Node;

/* Zeroed, with `arena` set, is ready for use. */
typedef struct CodeBuilder {
    Arena *arena;
    ARRAY(Node) nodes;
    Map by_hash;
} CodeBuilder;

/* Adds a node, or finds its twin. An operation on constants is folded, unless it faults. */
Expr deem_code_add(CodeBuilder *builder, Node node);

static inline Expr code_constant(CodeBuilder *builder, deem_type type, Value value) {
    return deem_code_add(builder,
                         (Node){.op = OP_CONSTANT, .type = (uint8_t)type, .constant = value});
}

/* How many operands a node has. */
static inline uint32_t operand_count(const Node *node) {
    if (node->op == OP_CONSTANT) return 0;
    if (node->operands[2]) return 3;
    return node->operands[1] ? 2 : node->operands[0] != NO_EXPR;
}

#endif
