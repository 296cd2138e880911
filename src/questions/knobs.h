/* The inputs of a decision, each as one number that can be turned. */
#ifndef DEEM_QUESTIONS_KNOBS_H
#define DEEM_QUESTIONS_KNOBS_H

#include "questions/probe.h"

/* Something happens where `a` meets `b`, or `level` if there is no `b`: a condition turns, or an
 * input comes to a bookend or a key. */
typedef struct Gauge {
    Expr a, b;
    double level;
    const Value *arguments;
    uint32_t members[MAX_LOOP_DEPTH];
    uint64_t about; /* a digest of the arguments that it names; 0 for none */
    bool is_sharp;  /* a score may jump there */
} Gauge;

/* One key of one owner's variable, or else a method, or with neither the clock. */
typedef struct Input {
    uint32_t variable, method;
    Slot owner;
    uint32_t key;
    deem_type type;
    uint32_t enumeration;
    const char *name; /* as `--set` or `--method` takes it */
    Value original;
    Override original_override;
    ARRAY(Placed) carried;       /* by the owner of a position, each after its parent */
    ARRAY(const Gauge *) gauges; /* that read it */
    bool is_direct;              /* the target reads it, or what is picked instead */
    bool is_in_cost;             /* of a step, in a survey of plans */
    bool is_erratic;             /* it goes through something that repeats, or into the game */
    bool is_taken_apart;         /* a vec3 of which one part is read */
    bool is_among_walls;         /* a vec3 at one end of a line of sight or a way */
    bool aims_cones;             /* a `forward` that is to be tried at each cone's edges */
} Input;

typedef enum KnobKind {
    KNOB_NUMBER,
    KNOB_CHOICE, /* counts through `choices`, or without those through the values of its type */
    KNOB_LINE    /* moves a vec3 from `origin` along `direction` */
} KnobKind;

typedef struct Knob {
    Input *input;
    KnobKind kind;
    double now;
    double low, high; /* either may be infinite */
    double step;      /* 0 unless it has only whole steps */
    const Value *choices;
    Vec3 origin, direction;
    double passes_at; /* a line goes through another entity here */
    double reach;     /* and among walls, it is searched closely this far to each side */
} Knob;

typedef ARRAY(Knob) Knobs;
typedef ARRAY(double) Stops;

/* What a survey is of, and what it has found. */
typedef struct Survey {
    const Target *target; /* may be null */
    bool is_of_plans;     /* in place of the decision */
    Input *clock;         /* may be null; it gets the gauges that read the time */
    Texts firsts;         /* options that count as the target does */
    /* If nothing but these two will change, options that must then stay dropped are left out. */
    Input *only[2];
    ARRAY(Input *) inputs;
    Knobs knobs;
} Survey;

/* survey.c: finds all that the agent's options read, and that `--set` or `--method` could change.
 */
void deem_survey(Probe *probe, Survey *survey);

/* Null if the survey has not met it. */
Input *deem_survey_find(const Survey *survey, const char *name);

/* knobs.c */

Input deem_input_of_variable(const Probe *probe, uint32_t variable, Slot owner, uint32_t key);
Input deem_input_of_method(const Probe *probe, uint32_t method, Value now);

/* Reads `variable`, `entity.variable(key)` or a method's name. False with the error set. */
bool deem_input_read(const Probe *probe, const char *name, Input *input);

/* False with the error set, if the input cannot take the value. */
bool deem_input_parse(const Probe *probe, const Input *input, const char *text, Value *value);

deem_value deem_input_export(const Probe *probe, const Input *input, Value value);

/* Adds the ways to turn an input. `others` are entities to go towards or to name. */
void deem_add_knobs(const Probe *probe, Input *input, Slots others, Knobs *knobs);

/* The nearest place that a knob can take. */
double deem_knob_snap(const Knob *knob, double at);

/* The least turn that is worth telling from none, at some place. */
double deem_knob_grain(const Knob *knob, double at);

/* The size of a turn: a share of the range if there is one, and 1 for another choice. */
double deem_knob_change(const Knob *knob, double at);

Value deem_knob_value(const Knob *knob, double at);

/* NaN puts its input back as it was. */
void deem_knob_turn(Probe *probe, const Knob *knob, double at);

/* stops.c */

/* The places on both sides of every turn of a gauge, and the knob's ends, in order. The knob is
 * left anywhere. */
Stops deem_knob_stops(Probe *probe, const Knob *knob, bool only_sharp);

/* The same, with about `count` more between and beyond them. */
Stops deem_stops_filled(Arena *arena, const Knob *knob, Stops stops, uint32_t count);

/* Sorts, and drops repeats. */
void deem_stops_tidy(Stops *stops);

double deem_gauge_reading(const Probe *probe, const Gauge *gauge);

/* Of an int, a float, a bool or an enum value. */
double deem_evaluate_number(Scope *scope, Expr expr);

static inline bool is_comparison(const Node *node) {
    return node->op == OP_LESS || node->op == OP_LESS_EQUAL || node->op == OP_EQUAL ||
           node->op == OP_NOT_EQUAL || node->op == OP_FLOAT_LESS ||
           node->op == OP_FLOAT_LESS_EQUAL || node->op == OP_FLOAT_EQUAL ||
           node->op == OP_FLOAT_NOT_EQUAL;
}

/* To the nearest of so many parts of a unit. */
static inline Vec3 rounded_point(Vec3 v, float parts) {
    return (Vec3){roundf(v.x * parts) / parts + 0, roundf(v.y * parts) / parts + 0,
                  roundf(v.z * parts) / parts + 0};
}

/* The number with the fewest digits from `from` to `to`, and of those the nearest to `from`. */
double deem_roundest(double from, double to);

/* climb.c */

/* Where each of some knobs stands, or NaN for one that is left alone. */
typedef struct Board {
    Probe *probe;
    Knobs knobs;
    double *at;
    const Stops *tries; /* for each knob, the places that a climb tries */
} Board;

Board deem_board_of(Probe *probe, Knobs knobs);

/* It also lets go of any other knob of the same input. */
void deem_board_turn(Board *board, uint32_t knob, double at);
void deem_board_set(Board *board, const double *at);
void deem_board_clear(Board *board);

/* Turns one knob after another for as long as the target comes nearer to being picked, and tells
 * whether it is. It takes the best turn each time, or with `random` the first that helps. */
bool deem_climb(Board *board, const Target *target, Random *random, uint64_t allowance);

#endif
