/* Evaluates expressions and effects for one agent. */
#ifndef DEEM_STATE_EVALUATE_H
#define DEEM_STATE_EVALUATE_H

#include "state/view.h"

/* A stored value that has been worked out but not yet written. A shared one has owner 0. */
typedef struct Write {
    uint32_t variable;
    Slot owner;
    Value stored;
    uint32_t key;
} Write;

/* What a write held before it was replaced. */
typedef struct Overwritten {
    uint32_t write;
    Value stored;
} Overwritten;

/* Writes that reads see in place of the world. Without an allocator, it can only be read. */
typedef struct Draft {
    Write *items;
    uint32_t count, room;
    const Allocator *allocator;
    bool lacks_memory;
    bool keeps_history; /* for deem_draft_rewind */
    ARRAY(Overwritten) history;
    Map index, variables;   /* of the writes, if there are many */
    ARRAY(uint32_t) passed; /* the members of the effect at hand */
} Draft;

/* How often a method ran and for how long, if the game asked to know. */
typedef struct Meter {
    uint64_t calls;
    double seconds;
} Meter;

typedef struct Meters {
    Meter *methods;
    double (*clock)(void);
} Meters;

/* What an evaluation has run into that gives a result, though hardly the one that was meant. */
enum {
    WARN_CLAMPED = 1,
    WARN_NOT_HELD = 2,    /* `last_position` of what the sensor does not hold */
    WARN_TARGET_GONE = 4, /* so a method was not called */
    WARN_PATTERN_LIMIT = 8
};

typedef struct Scope {
    const View *view;
    Slot self;
    const Value *arguments;
    const Captures *captures; /* null unless the agent pursues the goal in question */
    Random *random;           /* null where `random` is not allowed */
    Draft *draft;
    bool is_planning; /* methods see the draft only for their `reads` */
    bool has_faulted;
    uint8_t warnings; /* WARN_*, for whoever clears them */
    float plan_cost;  /* of the goal that is being scored */
    const Meters *meters;
    uint64_t *nodes;                  /* unless null, what its ways count for is added */
    uint32_t members[MAX_LOOP_DEPTH]; /* of the loops that are under way */
} Scope;

Value deem_evaluate(Scope *scope, Expr expr);

/* A fault gives NaN. */
float deem_evaluate_float(Scope *scope, Expr expr);

/* A fault gives false. */
bool deem_evaluate_bool(Scope *scope, Expr expr);

/* A setting that a profile may change, for one agent. It is never negative. */
static inline double setting_for(const View *view, Slot agent, Expr varied, double plain) {
    if (!varied) return plain;
    float value = deem_evaluate_float(&(Scope){view, agent}, varied);
    return value > 0 ? value : 0;
}

/* The first that does not hold, or null. */
const Formula *deem_first_false(Scope *scope, Conditions conditions);

/* A node such as OP_HAS_TAG or OP_AGE, for this entity as its first operand, and about this agent.
 */
Value deem_evaluate_about(Scope *scope, const Node *node, Slot entity, Slot agent);

/* Whom a node such as OP_COUNT is about. */
static inline Slot agent_in_question(Scope *scope, const Node *node) {
    return node->operands[2] ? deem_evaluate(scope, node->operands[2]).u : scope->self;
}

/* An OP_NAMED_AT for this operand. */
static inline Slot named_at(const View *view, uint32_t number) {
    return number && number <= view->model->entity_names.count ? view->named[number - 1] : 0;
}

/* -1, 0 or 1. */
int32_t deem_compare_strings(const Strings *strings, uint32_t a, uint32_t b);

/* As stored, with the draft's writes. */
Value deem_read_stored(const Scope *scope, uint32_t variable, Slot owner);
Value deem_read_stored_at(const Scope *scope, uint32_t variable, Slot owner, uint32_t key);

/* A value is refused if it is not finite, or is a string that does not fit the pattern. */
typedef enum Assigned { ASSIGNED, ASSIGNED_CLAMPED, REFUSED, REFUSED_AT_PATTERN_LIMIT } Assigned;

/* Works out what an assignment leaves in a variable that held `stored`. */
Assigned deem_assignment(const Variable *variable, Assignment assignment, Value operand,
                         deem_type operand_type, const Strings *strings, Value *stored);

/* False if it is refused. */
static inline bool deem_assign(const Variable *variable, Assignment assignment, Value operand,
                               deem_type operand_type, const Strings *strings, Value *stored) {
    return deem_assignment(variable, assignment, operand, operand_type, strings, stored) < REFUSED;
}

/* Adds the writes of `effects` to the scope's draft. `subject` owns those that name no owner.
 * Returns the effect that was refused or lacked memory, or null. */
const Effect *deem_draft_effects(Scope *scope, Effects effects, Slot subject);

/* Null if there is no such write. */
Write *deem_draft_find(const Draft *draft, uint32_t variable, Slot owner, uint32_t key);

/* Adds or replaces one write. False if there is no memory. */
bool deem_draft_write(Draft *draft, Write write);

/* The same for one that is known to be new. */
bool deem_draft_append(Draft *draft, Write write);

bool deem_draft_has_variable(const Draft *draft, uint32_t variable);

/* Takes it back to when it had so many writes, and so much history. */
void deem_draft_rewind(Draft *draft, uint32_t count, uint32_t history_count);

/* Empties a draft, and keeps its room. */
void deem_draft_clear(Draft *draft);
void deem_draft_free(Draft *draft);

/* One key of one owner's variable, as a number that no other has. */
static inline uint64_t cell_id(const Variable *variable, uint32_t index, Slot owner, uint32_t key) {
    if (!variable->key_type) return (uint64_t)index << 32 | owner;
    return (uint64_t)1 << 63 | (uint64_t)variable->keyed_index << 50 | (uint64_t)key << 25 |
           (owner & 0x1ffffff);
}

#endif
