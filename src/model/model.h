/* The compiled model: everything that the definitions say, as immutable tables.
 *
 * The loader fills it in the model's own arena and then calls deem_model_finish, which adds the
 * fields marked "derived". An index that is left out is NO_INDEX, an expression NO_EXPR, and text
 * is empty rather than null. */
#ifndef DEEM_MODEL_MODEL_H
#define DEEM_MODEL_MODEL_H

#include <deem/decision.h>
#include <deem/model.h>
#include <deem/search.h>

#include "base/maths.h"
#include "base/os/atomic.h"
#include "model/curve.h"
#include "model/influence.h"
#include "model/level.h"
#include "model/pattern.h"
#include "model/registry.h"
#include "model/scenario.h"

typedef struct deem_model Model;

typedef struct Constant {
    Label label;
    Expr value;  /* an OP_CONSTANT */
    Expr varied; /* for whichever profile applies, or NO_EXPR if none changes it */
} Constant;

/* A profile that is chosen is a value of the two variables that a model with profiles has: 0 for
 * none, and then each in turn. */
typedef struct Profile {
    Label label;
} Profile;

enum { MAX_PROFILES = 200 };

/* Variables with equal `values` share one. A table has its own: `none`, and then its rows. */
typedef struct Enumeration {
    Labels values;
    bool is_of_table;
    uint32_t table;
    Map by_name; /* derived, if it has many values */
} Enumeration;

/* The first variables of every model. */
enum { VARIABLE_POSITION, VARIABLE_FORWARD, VARIABLE_PARENT, BUILT_IN_VARIABLES };

/* A shared loop that reads a variable. */
typedef struct LoopReader {
    uint32_t loop;
    uint32_t tag; /* if it reads the variable only on entities with this; else NO_INDEX */
} LoopReader;

typedef struct Variable {
    Label label;
    deem_type type;
    uint32_t enumeration;
    Value initial;       /* for an entity: none, until `initial_entity` is there */
    Expr initial_entity; /* an entity variable's default, if that names one */
    double min, max;     /* infinite where not given */
    double step;         /* 0 unless it is a stepped float */
    Formula rate;        /* a float, with `self` the owner */
    const Pattern *pattern;
    bool is_shared, is_external, wakes;
    deem_type key_type; /* DEEM_ENUM for a row, DEEM_ENTITY, or 0 if it has no keys */
    uint32_t key_enumeration;

    /* Derived. */
    bool has_one_cell; /* these three are for the storage of variables alone */
    uint32_t first_cell, page;
    uint32_t keyed_index;
    uint32_t first_key; /* see key_id */
    SLICE(LoopReader) shared_loops;
    Indexes woken_types;    /* if it is shared and `wakes` */
    bool rate_reads_others; /* its own value on another entity */
    bool begins_stage;      /* of rates that can be applied in any order, as none reads another */
    Cell low, high;         /* `min` and `max` as they are stored */
} Variable;

/* Whether an int or a stepped float would round this number, beyond a float's own error. */
static inline bool variable_rounds(const Variable *variable, double number) {
    if (variable->type == DEEM_INT) return number != trunc(number);
    if (!variable->step) return false;
    double nearest = round(number / variable->step) * variable->step;
    return fabs(nearest - number) >= variable->step * 1e-3 && (float)nearest != (float)number;
}

enum { MAX_KEYED_VARIABLES = 4096, MAX_TABLE_ROWS = 100000 };

/* The planner takes each row's key for a variable of its own, and numbers it after the real ones.
 */
static inline uint32_t key_id(const Variable *variable, uint32_t row) {
    return variable->first_key + row;
}

typedef struct TableColumn {
    Variable declared; /* an entity is held as 1 more than its index in `entity_names` */
    uint32_t table;
    const Value *values; /* one for each value of the table's enumeration, unless it has keys: */
    /* A row has the keys and values from `starts[row]` up to the next row's. They are in the order
     * of the keys, and all differ from the default. */
    const uint32_t *starts, *keys;
} TableColumn;

typedef struct DataTable {
    Label label;
    uint32_t enumeration;
    uint32_t columns_from, column_count; /* among the model's `columns` */
} DataTable;

/* Its code is compiled in wherever it is used. */
typedef struct NamedExpression {
    Label label;
    SLICE(Parameter) parameters; /* only their labels and types count */
    const char *text;
    Place place; /* of the text */
} NamedExpression;

/* What an explanation may show a value for: a use of a named expression, a loop, a key or a column.
 */
typedef struct WrittenPart {
    Expr expr;
    const char *text;
    Place place;
    uint32_t expression; /* the named one that it uses, or NO_INDEX */
} WrittenPart;

/* What a loop that is the same for every agent can be outdated by, beside variables and entities.
 */
typedef enum LoopInput { INPUT_TIME, INPUT_DOING, INPUT_MAPS, LOOP_INPUTS } LoopInput;

typedef struct SharedLoop {
    Indexes variables;
    unsigned inputs; /* a bit for each LoopInput */
    uint32_t tag;    /* if only the entities with this can matter to it; else NO_INDEX */
} SharedLoop;

/* The entities that something searches by distance, and that a world so keeps a quadtree of. */
typedef struct Population {
    Indexes tags; /* with none, every entity */
    bool needs_all;
} Population;

typedef struct NamedState {
    Label label;
    Effects effects;
} NamedState;

/* An unbound method has neither function. */
typedef struct Method {
    Label label;
    deem_type returns;
    SLICE(deem_type) params;
    Indexes reads; /* variables */
    Value fallback;
    uint32_t flags;
    deem_method_fn *call;
    deem_batch_fn *call_batch;
    void *user;
    /* A row is a string to the game, and so it is in `params`. `returns` has it as DEEM_ENUM. */
    uint32_t enumeration;
    const uint32_t *param_rows; /* for each, the enumeration of its table, or NO_INDEX */
} Method;

/* The type that the game registers a method's result with. */
static inline deem_type registered_result(const Method *method) {
    return method->returns == DEEM_ENUM ? DEEM_STRING : method->returns;
}

static inline bool is_thread_safe(const Method *method) {
    if (!method->call && !method->call_batch) return true;
    /* A string that is returned has to be added to the world's. */
    return (method->flags & DEEM_METHOD_THREAD_SAFE) && registered_result(method) != DEEM_STRING;
}

typedef struct Handler {
    Label label;
    SLICE(deem_type) params;
    double takes;
    bool is_bound;
    uint32_t state_size;
    deem_handler_fn *start, *update;
    deem_handler_stop_fn *stop;
    void *user;
    const uint32_t *param_rows; /* as a method's */
} Handler;

typedef enum HeuristicKind {
    HEURISTIC_AUTO,
    HEURISTIC_NONE,
    HEURISTIC_UNMET,
    HEURISTIC_DISTANCE,
    HEURISTIC_REGISTERED /* and on: this plus an index into `heuristics` */
} HeuristicKind;

/* `estimate` is null if a tool runs without the game, and then counts as 0. */
typedef struct Heuristic {
    Label label;
    uint32_t flags;
    deem_heuristic_fn *estimate;
    void *user;
} Heuristic;

/* A tag exists by being mentioned. A domain's `match` is a tag too, which an entity has if its
 * name fits the pattern; its label has the pattern as its text and no name. */
typedef struct Tag {
    Label label;
    const Pattern *pattern;
} Tag;

typedef struct NamedCurve {
    Label label;
    const Curve *curve;
} NamedCurve;

/* A named consideration has one entry for each distinct code that it compiles to, as its
 * parameters are those of the option that uses it. Options that agree share the entry. */
typedef struct Consideration {
    Label label;   /* an inline one has its input as its text, and no name */
    Formula input; /* a float */
    bool has_bookends;
    float low, high; /* low < high */
    const Curve *curve;
    Place bookends_place, curve_place;
    /* If a profile moves the bookends, `input` is shifted to fit `low` and `high`, and these floats
     * are as they were written. */
    struct {
        Expr input, low, high;
    } varied;
} Consideration;

typedef struct Sensor {
    Label label;
    Indexes tags; /* any of them; with none, every entity */
    bool is_manual;
    float radius; /* infinite where not given, like each side of `box` */
    Vec3 box;
    float fov; /* degrees; 360 where not given */
    double remember, every;
    uint32_t max;
    Conditions where; /* `target` is parameter 0 */
    bool has_fog, is_occluded;
    Labels signals; /* it holds those who emit one of these, and is manual */
    struct {
        Expr radius, fov, remember, every;
    } varied; /* floats, for the settings that differ from agent to agent */

    /* Derived. */
    uint32_t population;
    float fov_cosine; /* of half the cone */
    bool is_counted;  /* by some expression to which `max` could matter */
} Sensor;

static inline float cone_cosine(float fov) {
    return deem_sine_of_turns(fov / 720 + 0.25f);
}

enum { MAX_TRIED_EFFECTS = 32 };

/* An option as one agent type has it. */
#define NOT_GIVEN UINT8_MAX

/* An ability as one of those that an agent or a group decides among. */
typedef struct Competitor {
    uint32_t ability;
    uint8_t given[MAX_PARAMETERS]; /* for each parameter, the group's of its name, or NOT_GIVEN */
} Competitor;

/* What an agent or a group decides among, and how. */
typedef struct Selector {
    SLICE(Competitor) competitors; /* as written */
    Select select;
    uint32_t top_n;
    bool is_once;

    /* Derived. */
    const uint32_t *by_tier; /* the competitors' positions, highest tier first */
    bool has_channels;       /* so more than one may be picked */
} Selector;

/* What an agent's turn may touch, as bits that stand for variables and the like. */
typedef struct Footprint {
    uint64_t near_reads, near_writes; /* on the agent itself, and on its arguments */
    uint64_t far_reads, far_writes;   /* on any other entity, or shared */
    bool changes_arguments;
    bool is_ordered; /* it does more than change the agent itself, so it must wait for its turn */
} Footprint;

typedef struct Ability {
    const Option *option;
    bool competes;   /* it is scored */
    bool is_step;    /* the planner may use it */
    bool is_offered; /* the agent does not list it, but has it from a smart object */
    bool is_inner;   /* the agent does not list it, but has it from a `run` or a group */
    Place place;     /* where the agent lists it */
    /* `group/name` for a copy that a group overrides, and otherwise null. */
    const char *path;
    const struct Selector *selector; /* of a group */

    /* Derived. */
    uint32_t first;      /* the first ability that has its name, under which cooldowns are kept */
    bool is_plain_group; /* it changes no score, so vectors take its options in its place */
    bool has_plain_copy; /* of the `first` of its name: it, or another, is such a group */
    bool may_recur;      /* it may lead to an action that leads back to itself */
    uint32_t work_of_scoring; /* of one choice of arguments, for the thinking budget */
    uint32_t work_of_spans;   /* the same, for its `visible` and `path_length` among walls */
    bool may_cruise;          /* while it moves, there is nothing else to see to */
    Footprint footprint;
    Indexes own_writes; /* the variables that it may write on the agent */
    float inertia;
    Indexes starts;     /* the `start(x)` nodes of a goal or a step action */
    uint32_t clock;     /* its place among an agent's `ended_at`, if some `since` asks about it */
    bool weighs_cost;   /* its score names `plan_cost()` */
    bool tries_effects; /* they might be refused, which scoring finds out beforehand */
} Ability;

typedef enum Combine {
    COMBINE_COMPENSATED,
    COMBINE_PRODUCT,
    COMBINE_PER_AXIS,
    COMBINE_MEAN,
    COMBINE_GEOMETRIC_MEAN,
    COMBINE_MIN
} Combine;

typedef struct PlannerSettings {
    deem_direction direction;
    uint32_t heuristic; /* a HeuristicKind */
    float weight;
    uint32_t max_steps, max_nodes;
    deem_quality quality;
} PlannerSettings;

typedef struct AgentTables AgentTables;

/* With `extends`, `without` and overrides already applied. */
typedef struct AgentType {
    Label label;
    uint32_t base; /* the type that it extends */
    Indexes tags, sensors;
    uint32_t own_sensor_count; /* the sensors after these hold only what its members share */
    uint32_t profile;
    const Parameter *members; /* of a squad; null for any other agent */
    Indexes shares;           /* sensors */
    Indexes refused;          /* the actions of smart objects that it does without */
    Effects state;
    float speed;
    /* Actions in the agent's order, then goals, and last a default action that it does not list,
     * which neither competes nor is a step. An action on request does neither, too, and has an
     * action goal among the goals. After all those come the inner ones. */
    ARRAY(Ability) abilities;
    uint32_t default_ability;
    Select select;
    uint32_t top_n;
    Combine combine;
    float inertia;
    double think_every;
    PlannerSettings planner;
    struct {
        Expr speed, think_every;
    } varied; /* floats, for the settings that differ from agent to agent */

    const AgentTables *tables; /* derived: see model/tables.h */
} AgentType;

typedef enum NameKind {
    NAME_VARIABLE,
    NAME_METHOD,
    NAME_HANDLER,
    NAME_HEURISTIC,
    NAME_TAG,
    NAME_SENSOR,
    NAME_ENTITY,
    NAME_ACTION,
    NAME_GOAL,
    NAME_AGENT,
    NAME_SCENARIO,
    NAME_PROFILE,
    NAME_MAP,
    NAME_TABLE,
    NAME_LEVEL,
    NAME_KIND_COUNT
} NameKind;

struct deem_model {
    Arena arena; /* holds everything below */
    Atomic references;
    Log log;

    SLICE(const char *) files;
    SLICE(Node) nodes;
    SLICE(const char *) strings; /* no two alike; the first is "" */
    Indexes recodings;
    SLICE(Constant) constants;
    SLICE(Enumeration) enumerations;
    ARRAY(Variable) variables;
    SLICE(NamedState) states;
    SLICE(Method) methods;
    SLICE(Handler) handlers;
    SLICE(Heuristic) heuristics; /* every registered one, and those that are only named */
    SLICE(Tag) tags;
    SLICE(NamedCurve) curves;
    SLICE(Consideration) considerations;
    ARRAY(Sensor) sensors;
    Labels entity_names;   /* of `entities` and of every spawn; no two alike */
    Spawns entities;       /* in name order */
    SLICE(Option) options; /* actions, then goals */
    ARRAY(AgentType) agents;
    SLICE(Scenario) scenarios;
    SLICE(Test) tests;
    SLICE(Profile) profiles;
    uint32_t own_profile, world_profile; /* variables, or NO_INDEX if there are no profiles */
    SLICE(InfluenceMap) maps;
    Indexes map_order; /* each after those that it mixes in */
    SLICE(DataTable) tables;
    ARRAY(TableColumn) columns;
    SLICE(NamedExpression) expressions;
    ARRAY(WrittenPart) written_parts;
    ARRAY(const Curve *) called_curves;
    bool is_z_up;
    SLICE(GameLevel) levels;
    const struct deem_levels *level_table; /* the registry's, or null */
    /* OP_ARGUMENTs of ints, each with a bit for DOORS_A_WORD doors, which is set if that stands. */
    Expr door_words;

    /* Derived. */
    Map names[NAME_KIND_COUNT];
    uint32_t page_count, shared_count;
    Indexes entity_variables; /* those that hold entities, or have them for keys */
    Indexes rated_variables;  /* the variables that have a rate */
    bool has_sharing, has_hearing, has_onlookers; /* some agent type uses the feature */
    Labels channels;                              /* `main` first */
    bool has_capacities;
    Indexes keyed_variables;
    uint32_t key_id_count;
    ARRAY(SharedLoop) shared_loops; /* those that name neither the agent nor a parameter */
    Map shared_loop_index;          /* by expression */
    ARRAY(Population) populations;
    Map population_index; /* see deem_population_of */
};

/* An empty model with one reference, or null. Set `arena.escape` before filling it. */
Model *deem_model_create(const Allocator *allocator, Log log);

/* Adds the derived fields to a model without errors. Allocates in the model's arena. */
void deem_model_finish(Model *model);

Model *deem_model_retain(Model *model);

/* The index of a named thing in its table, or NO_INDEX. */
static inline uint32_t model_find(const Model *model, NameKind kind, deem_name name) {
    return map_get(&model->names[kind], name);
}

static inline const Node *model_node(const Model *model, Expr expr) {
    return &model->nodes.items[expr];
}

static inline bool is_row_type(const Model *model, deem_type type, uint32_t enumeration) {
    return type == DEEM_ENUM && model->enumerations.items[enumeration].is_of_table;
}

/* Rows are numbered from 1 up to this. */
static inline uint32_t row_count(const Model *model, uint32_t enumeration) {
    return model->enumerations.items[enumeration].values.count - 1;
}

/* `key` counts only if the column has keys. */
Value deem_column_value(const TableColumn *column, uint32_t row, uint32_t key);

static inline Indexes column_keys(const TableColumn *column, uint32_t row) {
    return (Indexes){column->keys + column->starts[row],
                     column->starts[row + 1] - column->starts[row]};
}

/* The position of a value in an enum, or NO_INDEX. */
uint32_t deem_enum_find(const Model *model, uint32_t enumeration, deem_name value);

/* The index of an agent type's action or goal among its abilities, or NO_INDEX. */
uint32_t deem_ability_find(const AgentType *type, deem_name name, bool is_goal);

/* The ability by which an agent type takes on the option `definition` when it is asked to: the
 * goal itself, or the action's action goal. NO_INDEX if it does not offer that. */
uint32_t deem_offer_find(const AgentType *type, uint32_t definition);

static inline bool is_profile_variable(const Model *model, uint32_t variable) {
    return variable == model->own_profile || variable == model->world_profile;
}

#endif
