/* Actions and goals, with their parameters, effects and steps. */
#ifndef DEEM_MODEL_OPTION_H
#define DEEM_MODEL_OPTION_H

#include "model/label.h"
#include "model/step_table.h"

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
    Expr key;    /* of a keyed variable */
    Expr set;    /* if any, it applies for each member, as that of a loop of depth 0 */
    Expr filter; /* if any, it applies only where this holds */
} Effect;

static inline bool is_conditional(const Effect *effect) {
    return effect->set || effect->filter;
}

typedef SLICE(Effect) Effects;

typedef enum DomainKind {
    DOMAIN_VALUES,
    DOMAIN_RANGE,
    DOMAIN_WANTED,
    DOMAIN_ENTITIES,
    DOMAIN_POINTS,
    DOMAIN_ASKER,
    DOMAIN_SET,  /* a set that none of the others can stand for */
    DOMAIN_GIVEN /* it has only a type, and is given its value by `run`, a group or the game */
} DomainKind;

typedef struct Parameter {
    Label label;
    deem_type type;
    uint32_t enumeration;
    DomainKind domain;
    uint32_t wanted;     /* DOMAIN_WANTED: the variable */
    Indexes values;      /* DOMAIN_VALUES: expressions, each a constant or a named entity */
    int32_t low, high;   /* DOMAIN_RANGE */
    Indexes tags;        /* DOMAIN_ENTITIES: all of them */
    uint32_t sensor;     /* DOMAIN_ENTITIES */
    uint32_t nearest;    /* any domain of entities; 0 keeps them all */
    bool claims;         /* any domain of entities */
    bool is_sensed;      /* DOMAIN_ENTITIES: some sensor of the agent holds it */
    bool is_helper;      /* DOMAIN_ENTITIES: it offers the option `offer` to the agent */
    bool is_dependent;   /* its domain names earlier parameters */
    bool is_loop_member; /* it is the member of a `repeat` around the step */
    bool is_whole_table; /* DOMAIN_VALUES: they are a table's rows, in order */
    uint32_t offer;
    Expr around, radius, spacing; /* DOMAIN_POINTS: a vec3 and two floats */
    Expr set;                     /* DOMAIN_SET */
    Expr capacity; /* with `claims`: an int, in which the entity is a member of depth 0; 1 if left
                      out */
} Parameter;

/* An entry of `entities`, of a scenario or of a `spawn:` step. In a step, `self` is the agent
 * that acts; elsewhere it is the new entity. */
typedef struct Spawn {
    uint32_t name;     /* an index into `entity_names` */
    uint32_t agent;    /* an agent type */
    uint32_t profile;  /* as its variable holds it */
    bool says_profile; /* which may be `none`, in place of its type's */
    Indexes tags;
    Expr position; /* a vec3; if left out, the acting agent's position or the origin */
    Expr count;    /* an int; 1 if left out */
    Expr spread;   /* a float */
    Effects state; /* applied after the agent type's own */
    Effect into;   /* `variable` is NO_INDEX if left out; `value` is unused */
    Place place;
} Spawn;

typedef SLICE(Spawn) Spawns;

/* A part in a squad's action. `where` and `prefer` see the action's parameters and then `member`.
 */
typedef struct SquadRole {
    Label label;
    uint32_t order;    /* an option on request */
    Indexes arguments; /* expressions, for its parameters but `asker` */
    Indexes tags;
    Conditions where;
    Expr prefer;            /* a float: the highest is taken first */
    uint32_t count, most;   /* members that it needs, and that it takes */
    bool supports;          /* the squad does not wait for it to be done */
    Expr timeout, patience; /* floats */
    Place order_place;
} SquadRole;

/* An action's steps are a tree in preorder: a step's first child comes next, and its next sibling
 * stands at `end`. */
typedef struct Step {
    StepKind kind;
    uint32_t end;
    Expr subject; /* move_to, face, wander's `around`: an entity or a vec3; despawn, forget */
    /* Floats: the seconds of wait, `within` of move_to, the radius of wander. An int: `times`. */
    Expr amount;
    Expr speed; /* a float; the agent's if left out */
    Effects effects;
    Spawns spawns;
    Label signal;      /* emit */
    uint32_t handler;  /* call */
    Indexes arguments; /* emit; run; call: expressions of the handler's parameter types */
    SLICE(SquadRole) roles;
    Conditions conditions; /* check; repeat's `while` */
    Place place;
    uint32_t callee;  /* run: an option's `definition`; become: an agent type */
    Expr set, filter; /* repeat's `for`, as a loop of depth 0 */
    /* How many its expressions see: the action's, and a member for each `for` around it. The member
     * of its own `for`, or of its roles, comes next. */
    uint32_t parameter_count;
    int64_t yields_to; /* locked: the lowest tier that interrupts it */
    bool follows;      /* move_to works its place out in every tick */
    bool is_rehearsed; /* a lookahead follows it */
} Step;

typedef SLICE(Step) Steps;

#define NEVER_YIELDS INT64_MAX

static inline bool is_endless_repeat(const Step *step) {
    return step->kind == STEP_REPEAT && !step->amount && !step->set && !step->conditions.count;
}

// NOLINTBEGIN(bugprone-macro-parentheses): a declared name cannot be parenthesised.
#define EACH_CHILD_STEP(child, action, parent)                                     \
    for (uint32_t child = (parent) + 1; child < (action)->steps.items[parent].end; \
         child = (action)->steps.items[child].end)
// NOLINTEND(bugprone-macro-parentheses)

/* How near a `move_to` has to come, unless it says. */
#define DEFAULT_WITHIN 0.5f

typedef enum Use { USE_DEFAULT, USE_OPTION, USE_STEP, USE_BOTH } Use;

/* An action that asks its first parameter, `helper`, to do another. The rest of its parameters are
 * those of that action. */
typedef struct RequestSpec {
    uint32_t action;        /* an option on request */
    Expr timeout, patience; /* floats */
    Place place;
} RequestSpec;

/* How an action's outcomes move the factor on its cost. */
typedef struct Learning {
    float on_failure, on_success, min, max;
    double half_life;
    bool is_by_type, is_per_target;
    Indexes sensors; /* it also learns from the agents that these hold */
    float trust;
    Place place;
} Learning;

typedef enum Select {
    SELECT_MAX_SCORE,
    SELECT_RANDOM,
    SELECT_WEIGHTED_RANDOM,
    SELECT_TOP_N,
    SELECT_WEIGHTED_TOP_N,
    SELECT_FIRST
} Select;

static inline bool draws_at_random(Select select) {
    return select != SELECT_MAX_SCORE && select != SELECT_FIRST;
}

/* One of a group's `options`. */
typedef struct GroupEntry {
    uint32_t definition;
    const struct Option *overridden; /* null unless the group overrides keys */
    Place place;
} GroupEntry;

/* A set of channels has a bit for each of the model's. */
typedef uint64_t Channels;
enum { MAIN_CHANNEL = 1, MAX_CHANNELS = 64 };

/* How deep actions may run each other, and how deep groups may stand in groups. */
enum { MAX_CALL_DEPTH = 256, MAX_GROUP_DEPTH = 32 };

/* An action or a goal. The formulas are floats, and are always there, with their defaults. */
typedef struct Option {
    Label label;
    uint32_t definition; /* its index in `options`, also in an agent's overridden copy */
    uint32_t target;     /* the entity parameter named `target`, or else `asker` or `helper` */
    SLICE(Parameter) parameters;
    Conditions requires, whiles;
    Indexes considerations;
    Formula priority, cooldown;
    int32_t tier;
    float inertia; /* NaN for the agent's */
    double retry_after;
    const char *channels_text; /* such as "main, arms" */
    Channels channels;
    uint16_t cooldown_per; /* a bit for each parameter that it holds for */
    uint16_t fogged;       /* a bit for each parameter whose domain is a sensor with `fog` */
    bool is_goal, rescores, gives_channels, has_lookahead;

    Formula cost;
    Effects effects, expects, finally;
    /* Empty, or led by one STEP_SEQUENCE that holds the `do` list. Another may follow that one, at
     * `exit_step`, and holds `on_exit`. */
    Steps steps;
    uint32_t exit_step; /* 0 if there is none */
    Use use;
    Steps written_steps, written_exit; /* each alone */
    double resume;                     /* 0 if it keeps no place */

    SLICE(GroupEntry) options; /* of a group */
    Select select;
    uint32_t top_n;
    bool is_once;

    bool replans_each_step;
    double replan_every; /* 0 for never */
    Conditions conditions;

    /* Before profiles and learning have had their say in `priority` and `cost`. */
    Expr written_priority, written_cost;
    const Learning *learning;   /* null unless it learns */
    const RequestSpec *request; /* null unless it asks another agent */
    bool is_of_object;          /* `target` offers it to agents that do not list it */
    bool is_on_request;         /* it is an option only while another agent asks for it */
    /* A goal that is made from an action on request: to meet the action's conditions, and then do
     * it. It has the action's name, parameters and `definition`. */
    bool is_action_goal;
    Indexes offered_to;       /* tags, all of which the user must have */
    const Parameter *pass_on; /* whom a declined request goes to next, or null */
} Option;

static inline bool is_group(const Option *option) {
    return option->options.count > 0;
}

/* Where the steps of `do` end. */
static inline uint32_t do_step_count(const Option *action) {
    return action->exit_step ? action->exit_step : action->steps.count;
}

/* A group's last step, which decides among its options. */
static inline uint32_t options_step(const Option *group) {
    return do_step_count(group) - 1;
}

/* It waits for a search before it starts. */
static inline bool needs_search(const Option *option) {
    return option->is_goal || option->has_lookahead;
}

static inline bool must_be_given(const Option *option) {
    EACH (const Parameter, parameter, option->parameters) {
        if (parameter->domain == DOMAIN_GIVEN) return true;
    }
    return false;
}

/* Two such options cannot run side by side. */
static inline bool are_rivals(const Option *a, const Option *b) {
    return (a->channels & b->channels) || a->definition == b->definition;
}

/* The parameter named `target`, or else the first that is an entity, or NO_INDEX. */
static inline uint32_t subject_parameter(const Option *option) {
    if (option->target != NO_INDEX) return option->target;
    for (uint32_t i = 0; i < option->parameters.count; i++) {
        if (option->parameters.items[i].type == DEEM_ENTITY) return i;
    }
    return NO_INDEX;
}

/* The parameter `asker`, which comes first, is the asked agent's way to name who asks. */
static inline bool names_asker(const Option *option) {
    return option->is_on_request && (option->is_action_goal || !option->is_goal);
}

#endif
