/* What a `lookahead` follows of an agent type's actions, as instructions. Most calls are compiled
 * in where they stand, so that they need no frame. */
#ifndef DEEM_MODEL_REHEARSAL_CODE_H
#define DEEM_MODEL_REHEARSAL_CODE_H

#include "model/model.h"

/* The ints, bools and enums that instructions reach directly, as the first writes of a draft. */
enum { MAX_REGISTERS = 32 };

typedef enum Opcode {
    DO_START,         /* checks what keeps any action from starting, but for its conditions */
    DO_START_PLAINLY, /* the same for `count` in a row that only a cooldown or the depth can stop */
    DO_TEST,          /* `formula` */
    DO_TEST_REGISTER, /* the same: `target` lies within `range` */
    DO_APPLY,         /* `effect` */
    DO_APPLY_REGISTER, /* the same: `change` to `target` */
    DO_NEED_OPTION,    /* of a group whose options are not followed */
    DO_BEGIN,          /* keeps the cost and the calls so far in the local `target` */
    DO_END,            /* lists the action, if it has made no call since */
    DO_LIST,           /* lists the action at `cost` */
    DO_ARGUMENTS, /* those of the `step` that runs `callee`, into the locals from `target` on */
    DO_CALL,      /* an action in a frame of its own, or a goal */
    DO_RETURN,
    DO_REPEAT, /* the `step`, whose body follows and has `count` locals; `target` comes after it */
    DO_NEXT_PASS,
    DO_CHOOSE, /* among the alternatives from the next instruction on, for the step `target` */
    DO_JUMP,
    /* Alternatives. `target` is the next, or 0, and what is taken follows. */
    DO_BRANCH,         /* the step `callee` */
    DO_OPTION,         /* `competitor`, whose arguments go into the locals from `count` on */
    DO_SCORED_OPTIONS, /* `count` competitors from `callee` on by tier, each called in its turn */
} Opcode;

typedef struct Instruction {
    uint8_t opcode;
    bool is_option;     /* it starts as a group's option, and not by `run` */
    bool is_check;      /* its condition is a step's */
    uint8_t depth;      /* of its action within the frame's */
    uint32_t ability;   /* its action */
    uint32_t arguments; /* where that has them among the frame's locals */
    uint32_t target;
    union {
        struct {
            uint32_t low, span;
        } range;
        struct {
            int32_t kept, added, low, high; /* `kept` is a mask */
        } change;
        struct {
            uint32_t count, callee;
        };
        float cost;
    };
    union {
        const Formula *formula;
        const Effect *effect;
        const Step *step;
        const Competitor *competitor;
    };
} Instruction;

/* An action's own code. Its arguments are the first of its locals. */
typedef struct Routine {
    uint32_t entry, local_count;
} Routine;

enum { MAX_INLINE_DEPTH = 24 };

typedef struct RehearsalCode {
    ARRAY(Instruction) instructions;
    Routine *routines; /* one for each ability; only those that can be called are filled in */
    ARRAY(uint32_t) registers; /* variables: the agent's own, or shared */
} RehearsalCode;

/* The type's selectors and callees must be complete. */
const RehearsalCode *deem_compile_rehearsals(Model *model, const AgentType *type,
                                             const Map *callees);

#endif
