/* The format's keys, one table for each kind of definition. Loading reads through these tables,
 * and whatever describes the format is generated from them. */
#ifndef DEEM_LOADER_KEYS_KEYS_H
#define DEEM_LOADER_KEYS_KEYS_H

#include "loader/keys/symbols.h"

/* What one value looks like. Wherever a number or a bool stands, a constant may. */
typedef enum Form {
    FORM_ANY,
    FORM_BOOL,
    FORM_INT,
    FORM_NUMBER,
    FORM_TEXT,
    FORM_PATTERN,
    FORM_WORD,       /* one of `words` */
    FORM_NAME,       /* of a `symbol` */
    FORM_NEW_NAME,   /* defines a `symbol` */
    FORM_EXPRESSION, /* of `type`; a vec3 may be written [x, y, z] */
    FORM_PLACE,      /* an expression for an entity or a vec3, or [x, y, z] */
    FORM_EFFECT,
    FORM_SET,     /* what a loop goes through */
    FORM_LOOP,    /* `name in set`, with or without `if condition` */
    FORM_ROWS,    /* a list of names, or a mapping of names to the values of their columns */
    FORM_VALUE,   /* a scalar or [x, y, z], read as the type that its place expects */
    FORM_STATE,   /* the name of a state, or a mapping of variables to values */
    FORM_CALL,    /* the name of a `symbol`, with or without arguments */
    FORM_MENTION, /* an action or a goal, with or without arguments */
    FORM_MAPPING  /* of the keys in `table` */
} Form;

typedef enum Arity {
    ARITY_ONE,
    ARITY_LIST, /* where one item alone is a list of one */
    ARITY_PAIR,
    ARITY_TRIPLE,
    ARITY_MAP,    /* from keys of `key_form` and `symbol` */
    ARITY_ENTRIES /* a list, each item the name of a `symbol` or a map from that name */
} Arity;

enum {
    KEY_REQUIRED = 1,
    KEY_SHORT = 2,        /* a definition that is not a mapping stands for this key's value */
    KEY_OR_NAME = 4,      /* the name of a `symbol` may stand in place of the mapping */
    KEY_OPEN_WORDS = 8,   /* the game may register more words */
    KEY_INFINITE = 16,    /* the number may be infinite */
    KEY_HAS_DEFAULT = 32, /* in `fallback` */
    KEY_ORDERED = 64,     /* the order of the map matters, so it may be a list of maps */
    KEY_OR_TABLE = 128,   /* the name of a table may stand in place of a word or a mapping */
    KEY_OR_TYPE = 256,    /* and so may the name of a type */
    KEY_OR_STEP = 512,  /* a mapping with none of its table's keys is one step of its short form */
    KEY_OR_WORD = 1024, /* one of `words` may stand in place of the number */
    KEY_OF_PAIRS = 2048 /* each value of the map is a list of two */
};

typedef enum Bounds { BOUNDS_NONE, BOUNDS_AT_LEAST, BOUNDS_ABOVE, BOUNDS_BETWEEN } Bounds;

typedef struct Word {
    const char *text;
    uint32_t value;
    const char *help;
} Word;

typedef struct KeyTable KeyTable;

typedef struct Key {
    const char *name;
    const char *help;
    Form form;
    Arity arity;
    uint32_t flags;
    Bounds bounds;         /* of a number, and of an expression that is constant */
    double fallback;       /* a number, a bool, or the value of a word */
    const char *otherwise; /* a default that takes words to tell, or null */
    double low, high;      /* as `bounds` reads them */
    const Word *words;     /* ends with a null text */
    SymbolKind symbol;
    Form key_form;
    deem_type type;
    const KeyTable *table;
} Key;

struct KeyTable {
    const char *name;   /* an identifier, such as "curve_key" */
    const char *phrase; /* as messages call one, such as "a curve's key" */
    const Key *keys;
    uint32_t count;
    bool is_tuple;  /* a list may give the values after `doc`, in order */
    bool is_choice; /* exactly one key stands beside `doc` */
};

/* The positions of keys in their tables. Every table but the file's begins with `doc`. */
enum { KEY_DOC, MOST_KEYS = 34 };

/* The sections come first, each at its SymbolKind. */
enum { FILE_VERSION = SECTION_COUNT, FILE_SCHEMA, FILE_LINT, FILE_UP };

/* A column has the keys up to `per`. */
enum {
    VARIABLE_TYPE = 1,
    VARIABLE_DEFAULT,
    VARIABLE_MIN,
    VARIABLE_MAX,
    VARIABLE_VALUES,
    VARIABLE_PER,
    VARIABLE_STEP,
    VARIABLE_RATE,
    VARIABLE_PATTERN,
    VARIABLE_SHARED,
    VARIABLE_EXTERNAL,
    VARIABLE_WAKES
};

enum { TABLE_COLUMNS = 1, TABLE_ROWS, TABLE_FROM };

enum { EXPRESSION_IS = 1, EXPRESSION_PARAMS };

enum { METHOD_RETURNS = 1, METHOD_PARAMS, METHOD_READS, METHOD_DEFAULT };

enum { HANDLER_PARAMS = 1, HANDLER_TAKES };

enum {
    CURVE_KEYS = 1,
    CURVE_BETWEEN,
    CURVE_SHAPE,
    CURVE_SLOPE,
    CURVE_EXPONENT,
    CURVE_X_SHIFT,
    CURVE_Y_SHIFT
};

enum {
    POINT_TIME = 1,
    POINT_VALUE,
    POINT_IN_SLOPE,
    POINT_OUT_SLOPE,
    POINT_IN_WEIGHT,
    POINT_OUT_WEIGHT
};

enum { CONSIDERATION_INPUT = 1, CONSIDERATION_METHOD, CONSIDERATION_BOOKENDS, CONSIDERATION_CURVE };

enum {
    SENSOR_TAGS = 1,
    SENSOR_RADIUS,
    SENSOR_BOX,
    SENSOR_FOV,
    SENSOR_WHERE,
    SENSOR_EVERY,
    SENSOR_REMEMBER,
    SENSOR_MAX,
    SENSOR_MANUAL,
    SENSOR_HEARS,
    SENSOR_FOG,
    SENSOR_OCCLUDED
};

/* An entity has the keys up to `state`, a scenario's spawn up to `spread`, and a step's all. */
enum {
    SPAWN_AGENT = 1,
    SPAWN_TAGS,
    SPAWN_POSITION,
    SPAWN_PROFILE,
    SPAWN_STATE,
    SPAWN_NAME,
    SPAWN_COUNT,
    SPAWN_SPREAD,
    SPAWN_INTO
};

enum {
    PARAMETER_VALUES = 1,
    PARAMETER_RANGE,
    PARAMETER_WANTED,
    PARAMETER_TAG,
    PARAMETER_SENSOR,
    PARAMETER_MATCH,
    PARAMETER_SENSED,
    PARAMETER_NEAREST,
    PARAMETER_CLAIM,
    PARAMETER_CAPACITY,
    PARAMETER_AROUND,
    PARAMETER_RADIUS,
    PARAMETER_SPACING,
    PARAMETER_IN
};

static inline bool key_chooses_entities(uint32_t key) {
    return key >= PARAMETER_TAG && key < PARAMETER_AROUND;
}

enum {
    OPTION_PARAMS = 1,
    OPTION_TARGET,
    OPTION_REQUIRES,
    OPTION_WHILE,
    OPTION_CONSIDERATIONS,
    OPTION_PRIORITY,
    OPTION_TIER,
    OPTION_INERTIA,
    OPTION_RESCORE,
    OPTION_COOLDOWN,
    OPTION_COOLDOWN_PER,
    OPTION_RETRY_AFTER,
    OPTION_ON_REQUEST,
    OPTION_OFFERED_TO,
    OPTION_CHANNELS,
    OPTION_KEY_COUNT
};

enum {
    ACTION_USE = OPTION_KEY_COUNT,
    ACTION_COST,
    ACTION_EFFECTS,
    ACTION_EXPECTS,
    ACTION_FINALLY,
    ACTION_DO,
    ACTION_OFFERED_BY,
    ACTION_REQUEST,
    ACTION_PASS_ON,
    ACTION_LEARN,
    ACTION_ON_EXIT,
    ACTION_RESUME,
    ACTION_LOOKAHEAD,
    ACTION_OPTIONS,
    ACTION_SELECT,
    ACTION_TOP_N,
    ACTION_ONCE
};

enum { REQUEST_ACTION = 1, REQUEST_FROM, REQUEST_TIMEOUT, REQUEST_PATIENCE };

enum {
    SQUAD_ORDER = 1,
    SQUAD_TAG,
    SQUAD_WHERE,
    SQUAD_PREFER,
    SQUAD_COUNT,
    SQUAD_MAX,
    SQUAD_SUPPORTS,
    SQUAD_TIMEOUT,
    SQUAD_PATIENCE
};

enum {
    LEARN_ENABLED = 1,
    LEARN_ON_FAILURE,
    LEARN_ON_SUCCESS,
    LEARN_MIN,
    LEARN_MAX,
    LEARN_HALF_LIFE,
    LEARN_BY,
    LEARN_PER_TARGET,
    LEARN_FROM,
    LEARN_TRUST
};

enum {
    MAP_SIZE = 1,
    MAP_CENTER,
    MAP_CELL,
    MAP_SOURCES,
    MAP_MIX,
    MAP_BLEND,
    MAP_HALF_LIFE,
    MAP_EVERY
};

enum { SOURCE_TAG = 1, SOURCE_WHERE, SOURCE_RADIUS, SOURCE_STRENGTH, SOURCE_FALLOFF };

enum {
    LEVEL_SIZE = 1,
    LEVEL_CENTER,
    LEVEL_MESH,
    LEVEL_WALLS,
    LEVEL_AGENT_RADIUS,
    LEVEL_AGENT_HEIGHT,
    LEVEL_EYE_HEIGHT,
    LEVEL_MAX_CLIMB,
    LEVEL_MAX_SLOPE,
    LEVEL_AVOIDANCE
};

enum { WALL_FROM = 1, WALL_TO, WALL_THICKNESS, WALL_HEIGHT, WALL_WHILE, WALL_NAME };

enum { PROFILE_CONSTANTS = 1, PROFILE_PRIORITIES };

enum { GOAL_CONDITIONS = OPTION_KEY_COUNT, GOAL_REPLAN };

/* A step's key stands at this plus its StepKind. */
enum { FIRST_STEP_KEY = 1 };

enum { MOVE_TO = 1, MOVE_WITHIN, MOVE_SPEED, MOVE_FOLLOW };

enum { LOCK_DO = 1, LOCK_YIELDS_TO };

enum { REPEAT_DO = 1, REPEAT_TIMES, REPEAT_WHILE, REPEAT_FOR };

enum { REPLAN_BROKEN, REPLAN_EACH_STEP };

enum { WANDER_RADIUS = 1, WANDER_AROUND };

enum {
    AGENT_EXTENDS = 1,
    AGENT_WITHOUT,
    AGENT_TAGS,
    AGENT_STATE,
    AGENT_SPEED,
    AGENT_SENSORS,
    AGENT_ACTIONS,
    AGENT_GOALS,
    AGENT_DEFAULT_ACTION,
    AGENT_SELECT,
    AGENT_TOP_N,
    AGENT_COMBINE,
    AGENT_INERTIA,
    AGENT_THINK_EVERY,
    AGENT_PLANNER,
    AGENT_PROFILE,
    AGENT_MEMBERS,
    AGENT_SHARES
};

enum {
    PLANNER_QUALITY = 1,
    PLANNER_SEARCH,
    PLANNER_HEURISTIC,
    PLANNER_WEIGHT,
    PLANNER_MAX_STEPS,
    PLANNER_MAX_NODES
};

enum {
    SCENARIO_SEED = 1,
    SCENARIO_PROFILE,
    SCENARIO_LEVEL,
    SCENARIO_STATE,
    SCENARIO_SPAWN,
    SCENARIO_EVENTS,
    SCENARIO_EXTENDS
};

enum { EVENT_AT = 1, EVENT_SPAWN, EVENT_SET, EVENT_SENSE, EVENT_DESPAWN };

enum { SENSE_AGENT = 1, SENSE_SENSOR, SENSE_TARGET };

enum {
    TEST_SCENARIO = 1,
    TEST_LOAD,
    TEST_SEED,
    TEST_SEEDS,
    TEST_PROFILE,
    TEST_LEVEL,
    TEST_SPAWN,
    TEST_EVENTS,
    TEST_AGENT,
    TEST_STATE,
    TEST_ENTITIES,
    TEST_ASKED,
    TEST_RUNNING,
    TEST_COOLING_DOWN,
    TEST_CLAIMED,
    TEST_SENSE,
    TEST_METHODS,
    TEST_GOAL,
    TEST_RUN,
    TEST_EXPECT
};

enum {
    EXPECT_PICKS = 1,
    EXPECT_SCORES,
    EXPECT_STATUS,
    EXPECT_COST,
    EXPECT_STEPS,
    EXPECT_PLAN,
    EXPECT_HOLDS,
    EXPECT_ALWAYS,
    EXPECT_DID,
    EXPECT_FAILED,
    EXPECT_NEVER,
    EXPECT_EMITS,
    EXPECT_EVENTUALLY,
    EXPECT_SHARE,
    EXPECT_CHANCE
};

enum { LINT_RULES = 1, LINT_NAMING };

/* The pattern for a kind of name stands at this plus its SymbolKind. */
enum { FIRST_NAMING_KEY = 1 };

/* Every other table can be reached from the file's. */
extern const KeyTable deem_file_keys;

/* It stands in no table, as any mapping of keys may have it, and so may a section or a state. */
extern const Key deem_ignore_key;

extern const KeyTable deem_variable_keys, deem_method_keys, deem_handler_keys, deem_curve_keys,
    deem_point_keys, deem_consideration_keys, deem_sensor_keys, deem_entity_keys, deem_spawn_keys,
    deem_spawn_step_keys, deem_parameter_keys, deem_action_keys, deem_goal_keys, deem_step_keys,
    deem_move_keys, deem_wander_keys, deem_agent_keys, deem_planner_keys, deem_scenario_keys,
    deem_event_keys, deem_sense_keys, deem_test_keys, deem_expect_keys, deem_lint_keys,
    deem_naming_keys, deem_request_keys, deem_role_keys, deem_learning_keys, deem_map_keys,
    deem_source_keys, deem_profile_keys, deem_table_keys, deem_column_keys, deem_expression_keys,
    deem_lock_keys, deem_repeat_keys, deem_level_keys, deem_wall_keys;

/* The types that a parameter may have in place of a domain. */
extern const Word *const deem_parameter_types;

#endif
