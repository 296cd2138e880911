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

#include "base/atomic.h"
#include "base/place.h"
#include "model/code.h"
#include "model/curve.h"
#include "model/pattern.h"
#include "model/registry.h"

typedef struct deem_model Model;

typedef SLICE(uint32_t) Indexes;

/* How every named thing begins. */
typedef struct Label {
    const char *text;
    deem_name name;
    const char *doc;
    Place place; /* of the name */
} Label;

typedef SLICE(Label) Labels;

/* An expression with its source, for traces and explanations. */
typedef struct Formula {
    Expr expr;
    const char *text;
    Place place;
} Formula;

/* Bools that must all hold; one for each written line. */
typedef SLICE(Formula) Conditions;

typedef struct Constant {
    Label label;
    Expr value; /* an OP_CONSTANT */
} Constant;

/* Variables with equal `values` share one. */
typedef struct Enumeration {
    Labels values;
} Enumeration;

/* The first variables of every model. */
enum { VARIABLE_POSITION, VARIABLE_FORWARD, VARIABLE_PARENT, BUILT_IN_VARIABLES };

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
    bool is_shared, is_external;

    /* Derived. */
    uint32_t column;       /* its first, among the shared cells or the entities' columns */
    uint32_t carry_column; /* what `rate` has added that the value cannot hold yet */
    Cell low, high;        /* `min` and `max` as they are stored */
} Variable;

typedef enum Assignment {
    ASSIGN_SET,
    ASSIGN_ADD,
    ASSIGN_SUBTRACT,
    ASSIGN_MULTIPLY,
    ASSIGN_DIVIDE,
    ASSIGN_REMAINDER
} Assignment;

/* `value` has the variable's type, except that a number takes a bool, an int or a float as it is,
 * and that a vec3 is multiplied or divided by a float. */
typedef struct Effect {
    uint32_t variable;
    Assignment assignment;
    Expr owner; /* NO_EXPR for a shared variable, and in a state, which is told whose it is */
    Expr value;
    const char *text;
    Place place;
} Effect;

typedef SLICE(Effect) Effects;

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
} Method;

typedef struct Handler {
    Label label;
    SLICE(deem_type) params;
    double takes;
    bool is_bound;
    uint32_t state_size;
    deem_handler_fn *start, *update;
    deem_handler_stop_fn *stop;
    void *user;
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

    float fov_cosine; /* derived: of half the cone */
} Sensor;

typedef enum DomainKind { DOMAIN_VALUES, DOMAIN_RANGE, DOMAIN_WANTED, DOMAIN_ENTITIES } DomainKind;

typedef struct Parameter {
    Label label;
    deem_type type;
    uint32_t enumeration;
    DomainKind domain;
    Indexes values;    /* DOMAIN_VALUES: expressions, each a constant or a named entity */
    int32_t low, high; /* DOMAIN_RANGE */
    uint32_t wanted;   /* DOMAIN_WANTED: the variable */
    Indexes tags;      /* DOMAIN_ENTITIES: all of them */
    uint32_t sensor;   /* DOMAIN_ENTITIES */
    uint32_t nearest;  /* any domain of entities; 0 keeps them all */
    bool claims;       /* any domain of entities */
} Parameter;

/* An entry of `entities`, of a scenario or of a `spawn:` step. In a step, `self` is the agent
 * that acts; elsewhere it is the new entity. */
typedef struct Spawn {
    uint32_t name;  /* an index into `entity_names` */
    uint32_t agent; /* an agent type */
    Indexes tags;
    Expr position; /* a vec3; if left out, the acting agent's position or the origin */
    Expr count;    /* an int; 1 if left out */
    Expr spread;   /* a float */
    Effects state; /* applied after the agent type's own */
    Effect into;   /* `variable` is NO_INDEX if left out; `value` is unused */
    Place place;
} Spawn;

typedef SLICE(Spawn) Spawns;

typedef enum StepKind {
    STEP_WAIT,
    STEP_MOVE_TO,
    STEP_WANDER,
    STEP_FACE,
    STEP_SET,
    STEP_SPAWN,
    STEP_DESPAWN,
    STEP_FORGET,
    STEP_EMIT,
    STEP_CALL,
    STEP_SEQUENCE,
    STEP_FIRST_OF,
    STEP_TOGETHER,
    STEP_RACE,
    STEP_LOCKED
} StepKind;

/* An action's steps are a tree in preorder: a step's first child comes next, and its next sibling
 * stands at `end`. */
typedef struct Step {
    StepKind kind;
    uint32_t end;
    Expr subject; /* move_to, face, wander's `around`: an entity or a vec3; despawn, forget */
    Expr amount;  /* floats: the seconds of wait, `within` of move_to, the radius of wander */
    Expr speed;   /* a float; the agent's if left out */
    Effects effects;
    Spawns spawns;
    Label signal;      /* emit */
    uint32_t handler;  /* call */
    Indexes arguments; /* call: expressions of the handler's parameter types */
    Place place;
} Step;

typedef enum Use { USE_DEFAULT, USE_OPTION, USE_STEP, USE_BOTH } Use;

/* An action or a goal. The formulas are floats, and are always there, with their defaults. */
typedef struct Option {
    Label label;
    bool is_goal;
    uint32_t definition; /* its index in `options`, also in an agent's overridden copy */
    SLICE(Parameter) parameters;
    uint32_t target; /* the entity parameter named `target` */
    Conditions requires, whiles;
    Indexes considerations;
    Formula priority, cooldown;
    int32_t tier;
    float inertia; /* NaN for the agent's */
    bool rescores;
    double retry_after;

    Use use;
    Formula cost;
    Effects effects, expects, finally;
    SLICE(Step) steps; /* empty, or led by one STEP_SEQUENCE that holds the `do` list */

    Conditions conditions;
} Option;

enum { MAX_TRIED_EFFECTS = 32 };

/* An option as one agent type has it. */
typedef struct Ability {
    const Option *option;
    bool competes; /* it is scored */
    bool is_step;  /* the planner may use it */
    Place place;   /* where the agent lists it */

    /* Derived. */
    float inertia;
    Indexes starts;     /* the `start(x)` nodes of a goal or a step action */
    uint32_t clock;     /* its place among an agent's `ended_at`, if some `since` asks about it */
    bool tries_effects; /* they might be refused, which scoring finds out beforehand */
} Ability;

typedef enum Select {
    SELECT_MAX_SCORE,
    SELECT_RANDOM,
    SELECT_WEIGHTED_RANDOM,
    SELECT_TOP_N,
    SELECT_WEIGHTED_TOP_N
} Select;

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
} PlannerSettings;

typedef struct AgentTables AgentTables;

/* With `extends`, `without` and overrides already applied. */
typedef struct AgentType {
    Label label;
    uint32_t base; /* the type that it extends */
    Indexes tags, sensors;
    Effects state;
    float speed;
    /* Actions in the agent's order, then goals, and last a default action that it does not list,
     * which neither competes nor is a step. */
    ARRAY(Ability) abilities;
    uint32_t default_ability;
    Select select;
    uint32_t top_n;
    Combine combine;
    float inertia;
    double think_every;
    PlannerSettings planner;

    const AgentTables *tables; /* derived: see model/tables.h */
} AgentType;

/* The game's report to a sensor, as a scenario's `sense:` writes it. */
typedef struct Stimulus {
    Expr agent; /* if left out, every agent that has the sensor */
    uint32_t sensor;
    Expr target;
} Stimulus;

/* Its parts happen in the order of these fields, with `self` none. */
typedef struct ScenarioEvent {
    double at;
    Spawns spawns;
    Effects effects;
    SLICE(Stimulus) stimuli;
    Indexes despawns; /* expressions */
    Place place;
} ScenarioEvent;

typedef struct Scenario {
    Label label;
    bool has_seed;
    uint64_t seed;
    Effects state; /* of shared variables */
    Spawns spawns;
    SLICE(ScenarioEvent) events; /* by time, and as written within one time */
} Scenario;

/* An option as a test writes it, such as `shoot(orc)`. Arguments are spelled as the tools print
 * them. Without parentheses it matches any arguments. */
typedef struct Mention {
    const char *text;
    const char *name; /* "none" in `picks: none` */
    bool has_arguments;
    SLICE(const char *) arguments;
    float score; /* in `scores` */
    Place place;
} Mention;

typedef SLICE(Mention) Mentions;

typedef struct MethodOverride {
    uint32_t method;
    Expr value; /* a constant or a named entity */
} MethodOverride;

/* An expectation was given if its place has a line. */
typedef struct Expectations {
    Mention picks;
    Mentions scores;

    deem_plan_outcome status;
    double cost;
    uint32_t steps;
    Mentions plan;
    Place status_place, cost_place, steps_place, plan_place;

    Conditions holds, always;
    Mentions did, never;
} Expectations;

typedef struct Test {
    Label label;
    uint32_t scenario;
    bool has_seed;
    uint64_t seed;
    Spawns spawns;       /* made together with the scenario's, after them */
    uint32_t agent_name; /* an index into `entity_names`, or else: */
    uint32_t agent_type; /* a type to spawn at the origin; a run may have neither */
    Effects state;       /* for the agent, applied last */
    SLICE(MethodOverride) methods;
    Mention goal;
    bool runs;
    double seconds;
    Expectations expect;
} Test;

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

    /* Derived. */
    Map names[NAME_KIND_COUNT];
    uint32_t column_count, shared_count;
    Indexes drifting; /* the variables that have a rate */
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

/* The position of a value in an enum, or NO_INDEX. */
uint32_t deem_enum_find(const Model *model, uint32_t enumeration, deem_name value);

/* The index of an agent type's action or goal among its abilities, or NO_INDEX. */
uint32_t deem_ability_find(const AgentType *type, deem_name name, bool is_goal);

/* "bool", "int" and so on, as definitions spell them. */
const char *deem_type_text(deem_type type);

#endif
