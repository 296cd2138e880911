/* A task: one goal and the actions that bear on it, compiled to operators on packed states. It does
 * not hold the start, so one task serves many requests. */
#ifndef DEEM_PLANNER_GROUND_TASK_H
#define DEEM_PLANNER_GROUND_TASK_H

#include "model/writers.h"
#include "planner/ground/terms.h"

typedef enum Coding {
    CODING_LISTED, /* a place in `values`: the field is only ever given constants */
    CODING_WHOLE,  /* the stored word, less `base` */
    CODING_FLOAT,  /* the same, with the bits rearranged so that codes sort as floats do */
    CODING_VEC3    /* two words of its own, and no code */
} Coding;

/* One variable of one entity that some action writes, or one key of it. */
typedef struct Field {
    uint32_t variable;
    Slot owner;           /* OWN_SLOT for the agent's, and 0 for a shared one */
    Term term;            /* that reads it */
    uint8_t skipped_ways; /* in which actions that were left out, being of no help, may move it */
    Coding coding;
    uint32_t last; /* the highest code */
    int32_t base;
    ARRAY(Value) values; /* the first is the start's */

    bool is_kept; /* in the packed state, as something depends on it */
    uint8_t shift;
    uint32_t word;
    uint64_t mask;       /* before shifting */
    uint32_t key;        /* of a keyed variable */
    uint32_t floor, cap; /* codes beyond these are as good as these, and held as them */
} Field;

/* A field of this many codes or fewer is dealt with code by code. */
enum { SMALL_FIELD = 64 };

static inline bool is_enumerable(const Field *field) {
    return field->coding == CODING_LISTED ||
           (field->coding == CODING_WHOLE && field->last < SMALL_FIELD);
}

/* Holds if the field's code lies in low..high, and is in `set` if there is one. */
typedef struct FieldTest {
    uint32_t field;
    uint32_t low, high;
    const uint64_t *set;
} FieldTest;

static inline bool test_allows(const FieldTest *test, uint32_t code) {
    return code - test->low <= test->high - test->low && (!test->set || bit_get(test->set, code));
}

typedef enum ChangeKind { CHANGE_SET, CHANGE_ADD, CHANGE_TERM } ChangeKind;

typedef struct Change {
    uint32_t field;
    ChangeKind kind;
    int64_t amount; /* the code that is set, or what is added to it within the field's bounds */
    Term term;      /* the new stored value, whatever the kind */
} Change;

/* A condition, with the line that it came from; null if it keeps an effect from being refused. */
typedef struct Demand {
    Term term;
    const Formula *formula;
} Demand;

/* An action with its arguments, or the goal, in terms. Effects all read the state from before. */
typedef struct Clause {
    uint32_t ability;
    const Value *arguments;
    SLICE(Demand) demands;
    Term cost;
    SLICE(Replacement) effects;
} Clause;

typedef SLICE(FieldTest) FieldTests;

/* A clause, sorted into what can be done on codes and what needs terms. */
typedef struct Operator {
    const Clause *clause;
    float cost;       /* 0 if there is a term for it */
    Term cost_term;   /* TERM_FALSE if it is constant */
    FieldTests tests; /* one a field at most */
    SLICE(Term) checks;
    SLICE(Change) changes;
} Operator;

typedef ARRAY(Operator) Operators;

/* The first reason for which some choice of an action's arguments was left out. An action with a
 * row parameter has one for each row. */
typedef struct Omission {
    uint32_t ability;
    deem_drop reason;
    uint32_t bound; /* how many arguments had values by then */
    const Value *arguments;
    const char *text; /* of the condition, effect or cost */
    Place place;
    Expr expr;
} Omission;

typedef struct Guard {
    Question question;
    Answer answer;
} Guard;

typedef struct Moves Moves;

/* How many looks at whether a write may help are worth one node of work. */
enum { LOOKS_OF_NODE = 64 };

typedef struct Task {
    const View *view;
    const AgentType *type;
    uint32_t goal_ability;
    bool keeps_all_fields; /* for a heuristic of the game's, which may read any */
    uint32_t window;       /* how many entities to take of a large domain, or 0 for all */
    bool takes_any_window; /* even one that says nothing of what a plan beyond it costs */

    uint64_t left_out; /* arguments beyond the window */
    double far_cost;   /* no plan with one of those costs less */

    /* It serves any request that gives these answers. */
    bool is_reusable;
    ARRAY(Guard) guards;
    uint64_t work; /* what making it is worth, in nodes */

    Terms terms;
    ARRAY(Field) fields;
    Map field_index;
    Map listed_codes; /* from a listed field and a constant term */
    ARRAY(Clause) clauses;
    Clause goal_clause;
    ARRAY(Omission) omissions; /* in the order of the abilities */
    uint32_t too_big;          /* the ability that had too many combinations, or NO_INDEX */

    Operators all;       /* every clause that could ever apply */
    Operators operators; /* those that can matter, with only the changes that can */
    Operator goal;
    bool is_goal_false;
    bool asks_for_ways;
    bool calls_methods;   /* or asks the world of maps or of space, during a search */
    uint32_t words, bits; /* of a state */
    const Moves *moves;

    bool is_past_memory; /* which is why it is too big */
    uint64_t bytes;      /* as counted, of what it has once it is made */
} Task;

/* What a task is made with. The tables are the planner's, and have an entry for each node of the
 * model, which counts only if its stamp is the present one. */
typedef struct ExprMemo {
    uint32_t stamp;
    uint8_t wanted_ways;
    bool is_classified, is_fluent, has_term;
    Term term;
} ExprMemo;

typedef struct TaskContext {
    Facts *facts;
    Arena *arena, *scratch; /* the first is the task's */
    ExprMemo *memos;
    uint32_t *stamp;
    uint64_t memory; /* the most bytes that the task and the facts may come to */
    bool may_pause;
} TaskContext;

/* A task in the making. It lies in the scratch arena. */
typedef struct TaskMaker {
    Task *task;
    TaskContext context;
    enum { TO_GROUND, TO_CODE, TO_CLASSIFY, TO_PRUNE, TO_PACK } stage;
    uint64_t work;       /* so far, in nodes; never more than the task's will be */
    uint64_t pause_at;   /* in the same */
    uint64_t next_piece; /* about what the next piece is worth, if that may be long */
    struct Binding *binding;
    struct Classifier *classifier;
    uint32_t classified;
} TaskMaker;

/* What a piece of making is worth, in nodes. Most tasks take only one. */
enum { PIECE_OF_TASK = 2048 };

/* One that can be used again is never broken off, as it would not be when it is used again. */
static inline bool maker_may_pause(const TaskMaker *maker) {
    return maker->context.may_pause && !maker->task->is_reusable;
}

enum { BYTES_OF_CLAUSE = 720, BYTES_OF_TERM = 200, BYTES_OF_FIELD = 400 };

/* At least what a task takes so far, with the making of it, on a machine of any word size. */
static inline uint64_t task_bytes(const Task *task) {
    return BYTES_OF_CLAUSE * (uint64_t)task->clauses.count +
           BYTES_OF_TERM * (uint64_t)task->terms.nodes.count +
           BYTES_OF_FIELD * (uint64_t)task->fields.count;
}

/* `task` has its first six fields set, and the rest zeroed. */
TaskMaker *deem_task_begin(Task *task, const TaskContext *context);

/* Does the next piece. True once the task is made, or is too big. */
bool deem_task_make(TaskMaker *maker);

/* Two of the stages of that. The first is false if it has paused. */
bool deem_task_ground(TaskMaker *maker);
void deem_task_prune(Task *task, const TaskContext *context);

/* Asks a question whose answer the task depends on. */
Answer deem_task_ask(Task *task, const TaskContext *context, Question question,
                     const Value *arguments);

static inline uint64_t field_key(uint32_t variable, Slot owner) {
    return (uint64_t)variable << 32 | owner;
}

/* NO_INDEX if the task has no such field. */
static inline uint32_t find_field(const Task *task, uint32_t variable, Slot owner, uint32_t key) {
    return map_get(&task->field_index,
                   cell_id(&task->view->model->variables.items[variable], variable, owner, key));
}

static inline Question start_question(const Field *field) {
    return (Question){ASK_STORED, field->variable, field->owner, field->key};
}

static inline const Variable *field_variable(const Task *task, const Field *field) {
    return &task->view->model->variables.items[field->variable];
}

/* Negative floats count down from 0, so that the result sorts as they do. */
static inline int32_t float_ordinal(int32_t bits) {
    return bits < 0 ? -(bits & INT32_MAX) : bits;
}

static inline Value field_value(const Field *field, uint32_t code) {
    if (field->coding == CODING_LISTED) return field->values.items[code];
    int32_t ordinal = (int32_t)((uint32_t)field->base + code);
    if (field->coding == CODING_FLOAT && ordinal < 0) return int_value(-ordinal | INT32_MIN);
    return int_value(ordinal);
}

/* Not for a listed field. */
static inline uint32_t field_code(const Field *field, Value stored) {
    int32_t ordinal = field->coding == CODING_FLOAT ? float_ordinal(stored.i) : stored.i;
    if (ordinal < field->base) return 0;
    return MIN((uint32_t)ordinal - (uint32_t)field->base, field->last);
}

static inline uint32_t code_in(const Field *field, const uint64_t *state) {
    return (uint32_t)(state[field->word] >> field->shift & field->mask);
}

static inline void put_code(const Field *field, uint64_t *state, uint32_t code) {
    state[field->word] =
        (state[field->word] & ~(field->mask << field->shift)) | (uint64_t)code << field->shift;
}

static inline uint32_t held_code(const Field *field, int64_t code) {
    return (uint32_t)MAX(MIN(code, field->cap), field->floor);
}

static inline Value value_in(const Field *field, const uint64_t *state) {
    if (field->coding != CODING_VEC3) return field_value(field, code_in(field, state));
    const uint64_t *words = state + field->word;
    return (Value){{(uint32_t)words[0], (uint32_t)(words[0] >> 32), (uint32_t)words[1]}};
}

/* A listed field can only be given its first value this way. */
static inline void put_value(const Field *field, uint64_t *state, Value stored) {
    if (field->coding == CODING_VEC3) {
        state[field->word] = stored.words[0] | (uint64_t)stored.words[1] << 32;
        state[field->word + 1] = stored.words[2];
    } else {
        put_code(field, state,
                 field->coding == CODING_LISTED ? 0 : held_code(field, field_code(field, stored)));
    }
}

#endif
