/* The keys of a file, and of what options are made from. */
#include "loader/keys/key_macros.h"
#include "model/type_table.h"

/* No method or handler takes or returns an enum, so their list starts at the second word. */
#define TYPE_WORD(id, word, phrase, words, field, help) {word, id, help},
static const Word types[] = {VALUE_TYPES(TYPE_WORD){NULL}};

const Word *const deem_parameter_types = types + 1;

static const Word key_types[] = {{"entity", DEEM_ENTITY, "A value for each entity."}, {NULL}};

/* What variables and columns have alike. */
#define TYPE                                                                                    \
    [VARIABLE_TYPE] = {                                                                         \
        "type", "What it holds: one of these, or a row of the table that is named.", FORM_WORD, \
        .words = types, .flags = KEY_REQUIRED | KEY_SHORT | KEY_OR_TABLE}
#define ENUM_VALUES                                                                            \
    [VARIABLE_VALUES] = {"values", "An enum's values, from lowest to highest.", FORM_NEW_NAME, \
                         ARITY_LIST, .symbol = SYMBOL_ENUM_VALUE}
#define ZERO "false, 0, the first value, none, \"\" or the origin"

static const Key variable[] = {
    DOC,
    TYPE,
    ENUM_VALUES,
    [VARIABLE_PER] = {"per",
                      "It has a value for each row of the table that is named, or for each entity.",
                      FORM_WORD, .words = key_types, .flags = KEY_OR_TABLE},
    [VARIABLE_WAKES] = {"wakes",
                        "A change makes its owner think, or all who read it if it is shared.",
                        FORM_BOOL, DEFAULT(false)},
    [VARIABLE_DEFAULT] = {"default", "The value that it starts with.", FORM_VALUE,
                          .otherwise = ZERO},
    [VARIABLE_MIN] = {"min", "Writes are clamped to at least this.", FORM_NUMBER,
                      .flags = KEY_INFINITE},
    [VARIABLE_MAX] = {"max", "Writes are clamped to at most this.", FORM_NUMBER,
                      .flags = KEY_INFINITE},
    [VARIABLE_STEP] = {"step", "Holds a float as a whole count of these, so sums stay exact.",
                       FORM_NUMBER, ABOVE(0)},
    [VARIABLE_RATE] = {"rate", "How much a number drifts each second.", FLOAT_EXPRESSION},
    [VARIABLE_PATTERN] = {"pattern", "A regular expression that a string must match whole.",
                          FORM_PATTERN},
    [VARIABLE_SHARED] = {"shared", "One value for the whole world.", FORM_BOOL, DEFAULT(false)},
    [VARIABLE_EXTERNAL] = {"external", "Tells the linter that the game writes it.", FORM_BOOL,
                           DEFAULT(false)},
};
const KeyTable deem_variable_keys = {"variable", "a variable", TABLE(variable)};

static const Word no_words[] = {{NULL}};

/* One function reads both, and finds the later keys of a variable left out. */
static const Key column[COUNT_OF(variable)] = {
    DOC,
    TYPE,
    [VARIABLE_DEFAULT] = {"default", "The value of a row that gives none.", FORM_VALUE,
                          .otherwise = ZERO},
    [VARIABLE_MIN] = {"min", "The least that a row may have.", FORM_NUMBER, .flags = KEY_INFINITE},
    [VARIABLE_MAX] = {"max", "The most that a row may have.", FORM_NUMBER, .flags = KEY_INFINITE},
    ENUM_VALUES,
    [VARIABLE_PER] = {"per", "It has a value for each row of the table that is named.", FORM_WORD,
                      .words = no_words, .flags = KEY_OR_TABLE},
};
const KeyTable deem_column_keys = {"column", "a column", column, VARIABLE_PER + 1};

static const Key table[] = {
    DOC,
    [TABLE_COLUMNS] = {"columns", "What each row has.", FORM_MAPPING, ARITY_MAP,
                       .table = &deem_column_keys, .key_form = FORM_NEW_NAME,
                       .symbol = SYMBOL_COLUMN},
    [TABLE_ROWS] = {"rows", "The rows in order, each with the values of its columns.", FORM_ROWS,
                    .flags = KEY_ORDERED},
    [TABLE_FROM] = {"from", "A .csv or .tsv file in the project's folder, in place of `rows`.",
                    FORM_TEXT},
};
const KeyTable deem_table_keys = {"table", "a table", TABLE(table)};

static const Key expression[] = {
    DOC,
    [EXPRESSION_IS] = {"is", "What its name stands for.", FORM_EXPRESSION,
                       .flags = KEY_REQUIRED | KEY_SHORT},
    [EXPRESSION_PARAMS] = {"params", "The names of its arguments, each with its type.", FORM_WORD,
                           ARITY_MAP, KEY_ORDERED | KEY_OR_TABLE, .words = types + 1,
                           .key_form = FORM_NEW_NAME, .symbol = SYMBOL_LOCAL},
};
const KeyTable deem_expression_keys = {"expression", "a named expression", TABLE(expression)};

#define PARAMS                                                                                   \
    {                                                                                            \
        "params", "The types of its arguments. A table's row is passed as its name.", FORM_WORD, \
            ARITY_LIST, KEY_OR_TABLE, .words = types + 1                                         \
    }

static const Key method[] = {
    DOC,
    [METHOD_RETURNS] = {"returns", "The type of its result. A table's row is returned as its name.",
                        FORM_WORD, .words = types + 1,
                        .flags = KEY_REQUIRED | KEY_SHORT | KEY_OR_TABLE},
    [METHOD_PARAMS] = PARAMS,
    [METHOD_READS] = {"reads", "The variables whose imagined values it sees while planning.",
                      NAMES_OF(SYMBOL_VARIABLE)},
    [METHOD_DEFAULT] = {"default", "What it returns when a tool runs without the game.", FORM_VALUE,
                        .otherwise = "false, 0, none, \"\" or the origin"},
};
const KeyTable deem_method_keys = {"method", "a method", TABLE(method)};

static const Key handler[] = {
    DOC,
    [HANDLER_PARAMS] = PARAMS,
    [HANDLER_TAKES] = {"takes", "Seconds until it succeeds when a tool runs without the game.",
                       FORM_NUMBER, DEFAULT(0), AT_LEAST(0)},
};
const KeyTable deem_handler_keys = {"handler", "a handler", TABLE(handler)};

static const Key point[] = {
    DOC,
    [POINT_TIME] = {"time", "The input at this key.", FORM_NUMBER, .flags = KEY_REQUIRED},
    [POINT_VALUE] = {"value", "The score at this key.", FORM_NUMBER, .flags = KEY_REQUIRED},
    [POINT_IN_SLOPE] = {"in_slope", "The slope on its left; an infinite one makes a step.",
                        FORM_NUMBER, .flags = KEY_INFINITE, .otherwise = "as `between` says"},
    [POINT_OUT_SLOPE] = {"out_slope", "The slope on its right; an infinite one makes a step.",
                         FORM_NUMBER, .flags = KEY_INFINITE, .otherwise = "as `between` says"},
    [POINT_IN_WEIGHT] = {"in_weight", "The left handle's share of its segment's width.",
                         FORM_NUMBER, BETWEEN(0, 1), .otherwise = "a third"},
    [POINT_OUT_WEIGHT] = {"out_weight", "The right handle's share of its segment's width.",
                          FORM_NUMBER, BETWEEN(0, 1), .otherwise = "a third"},
};
const KeyTable deem_point_keys = {"curve_key", "a curve's key", TABLE(point), .is_tuple = true};

static const Word betweens[] = {
    {"linear", BETWEEN_LINEAR, "Straight lines."},
    {"smooth", BETWEEN_SMOOTH, "A smooth line that never overshoots."},
    {"step", BETWEEN_STEP, "Holds each value until the next key."},
    {NULL},
};

static const Word shapes[] = {
    {"linear", SHAPE_LINEAR, "m u + b"},
    {"polynomial", SHAPE_POLYNOMIAL, "m u^k + b"},
    {"logistic", SHAPE_LOGISTIC, "m / (1 + exp(-10 k (u - 0.5))) + b"},
    {"logit", SHAPE_LOGIT, "m ln(u / (1 - u)) / 5 + 0.5 + b"},
    {"normal", SHAPE_NORMAL, "m exp(-30 k (u - 0.5)^2) + b"},
    {"sine", SHAPE_SINE, "0.5 m sin(2 pi u) + 0.5 + b"},
    {NULL},
};

static const Key curve[] = {
    DOC,
    [CURVE_KEYS] = {"keys", "The points that it passes through, by rising time.",
                    LIST_OF(deem_point_keys), .flags = KEY_SHORT},
    [CURVE_BETWEEN] = {"between", "Where the slopes that keys leave out come from.", FORM_WORD,
                       .words = betweens, DEFAULT(BETWEEN_LINEAR)},
    [CURVE_SHAPE] = {"shape", "A formula, in place of keys.", FORM_WORD, .words = shapes},
    [CURVE_SLOPE] = {"slope", "The shape's m: its height, or a fall if negative.", FORM_NUMBER,
                     DEFAULT(1)},
    [CURVE_EXPONENT] = {"exponent", "The shape's k: its power or steepness.", FORM_NUMBER,
                        DEFAULT(1)},
    [CURVE_X_SHIFT] = {"x_shift", "Moves the shape right: u is x less this.", FORM_NUMBER,
                       DEFAULT(0)},
    [CURVE_Y_SHIFT] = {"y_shift", "The shape's b: moves it up.", FORM_NUMBER, DEFAULT(0)},
};
const KeyTable deem_curve_keys = {"curve", "a curve", TABLE(curve)};

static const Key consideration[] = {
    DOC,
    [CONSIDERATION_INPUT] = {"input", "The number to judge.", FLOAT_EXPRESSION},
    [CONSIDERATION_METHOD] = {"method", "A method that gives the number, in place of `input`.",
                              FORM_CALL, .symbol = SYMBOL_METHOD},
    [CONSIDERATION_BOOKENDS] = {"bookends", "The inputs that count as 0 and as 1.", FORM_NUMBER,
                                ARITY_PAIR, .otherwise = "the input passes as it is"},
    [CONSIDERATION_CURVE] = {"curve", "Turns the scaled input into a score.", FORM_MAPPING,
                             .table = &deem_curve_keys, .flags = KEY_OR_NAME,
                             .symbol = SYMBOL_CURVE, .otherwise = "linear"},
};
const KeyTable deem_consideration_keys = {"consideration", "a consideration", TABLE(consideration)};

static const Key sensor[] = {
    DOC,
    [SENSOR_TAGS] = {"tags", "It notices entities with any of these.", NAMES_OF(SYMBOL_TAG),
                     .otherwise = "every entity"},
    [SENSOR_RADIUS] = {"radius", "How far it reaches, worked out at each look.", FLOAT_EXPRESSION,
                       AT_LEAST(0), .flags = KEY_INFINITE, .otherwise = "no limit"},
    [SENSOR_BOX] = {"box", "The full size of a box around the agent, along the world's axes.",
                    FORM_NUMBER, ARITY_TRIPLE, AT_LEAST(0), .flags = KEY_INFINITE},
    [SENSOR_FOV] = {"fov", "The full cone around `forward`, in degrees, worked out at each look.",
                    FLOAT_EXPRESSION, DEFAULT(360), BETWEEN(0, 360)},
    [SENSOR_WHERE] = {"where", "Conditions on `target` that an entity must pass.", CONDITIONS},
    [SENSOR_EVERY] = {"every", "Seconds between looks.", FORM_NUMBER, DEFAULT(0.1), AT_LEAST(0)},
    [SENSOR_REMEMBER] = {"remember", "Seconds that it keeps an entity after losing it.",
                         FORM_NUMBER, .flags = KEY_HAS_DEFAULT | KEY_INFINITE, AT_LEAST(0)},
    [SENSOR_MAX] = {"max", "It keeps this many of the nearest.", FORM_INT, DEFAULT(64),
                    BETWEEN(1, 1000000)},
    [SENSOR_MANUAL] = {"manual", "It never looks: the game reports to it.", FORM_BOOL,
                       DEFAULT(false)},
    [SENSOR_FOG] =
        {"fog",
         "Options know what it holds only where it was last sensed, and end when it lets that go.",
         FORM_BOOL, DEFAULT(false)},
    [SENSOR_HEARS] = {"hears", "In place of looking, it notices those in reach who `emit` these.",
                      NAMES_OF(SYMBOL_SIGNAL)},
    [SENSOR_OCCLUDED] = {"occluded", "It notices only what is `visible`.", FORM_BOOL,
                         DEFAULT(false)},
};
const KeyTable deem_sensor_keys = {"sensor", "a sensor", TABLE(sensor)};

static const Key source[] = {
    DOC,
    [SOURCE_TAG] = {"tag", "Entities with this tag, or with all of these.", NAMES_OF(SYMBOL_TAG),
                    .otherwise = "every entity"},
    [SOURCE_WHERE] = {"where", "Conditions that it must pass, as `self`.", CONDITIONS},
    [SOURCE_RADIUS] = {"radius", "How far its stamp reaches.", FLOAT_EXPRESSION, ABOVE(0),
                       .flags = KEY_REQUIRED},
    [SOURCE_STRENGTH] = {"strength", "Multiplies its stamp; it may be negative.", FLOAT_EXPRESSION,
                         DEFAULT(1)},
    [SOURCE_FALLOFF] = {"falloff", "Its stamp, from 0 where it stands to 1 at the radius.",
                        FORM_MAPPING, .table = &deem_curve_keys, .flags = KEY_OR_NAME,
                        .symbol = SYMBOL_CURVE, .otherwise = "inverse"},
};
const KeyTable deem_source_keys = {"map_source", "a map's source", TABLE(source)};

static const Word blends[] = {
    {"sum", BLEND_SUM, "They add up."},
    {"max", BLEND_MAX, "The one furthest from 0 counts."},
    {NULL},
};

static const Key map[] = {
    DOC,
    [MAP_SIZE] = {"size", "The two sides of the ground that it covers.", FORM_NUMBER, ARITY_PAIR,
                  ABOVE(0), .flags = KEY_REQUIRED},
    [MAP_CENTER] = {"center", "The middle of that ground, at any height.", FORM_NUMBER,
                    ARITY_TRIPLE, .otherwise = "the origin"},
    [MAP_CELL] = {"cell", "The side of one cell.", FORM_NUMBER, DEFAULT(1), ABOVE(0)},
    [MAP_SOURCES] = {"sources", "The entities that stamp it.", LIST_OF(deem_source_keys)},
    [MAP_MIX] = {"mix", "Other maps to take in, each with its weight.", FORM_NUMBER, ARITY_MAP,
                 .key_form = FORM_NAME, .symbol = SYMBOL_MAP},
    [MAP_BLEND] = {"blend", "How stamps and mixed maps combine in a cell.", FORM_WORD,
                   .words = blends, DEFAULT(BLEND_SUM)},
    [MAP_HALF_LIFE] = {"half_life", "Seconds in which what sources leave behind fades by half.",
                       FORM_NUMBER, .flags = KEY_HAS_DEFAULT | KEY_INFINITE, AT_LEAST(0)},
    [MAP_EVERY] = {"every", "Seconds between updates.", FORM_NUMBER, DEFAULT(0.25), AT_LEAST(0)},
};
const KeyTable deem_map_keys = {"map", "a map", TABLE(map)};

static const Key profile[] = {
    DOC,
    [PROFILE_CONSTANTS] = {"constants", "Other values for constants.", FORM_VALUE, ARITY_MAP,
                           .key_form = FORM_NAME, .symbol = SYMBOL_CONSTANT},
    [PROFILE_PRIORITIES] = {"priorities", "Other priorities for actions and goals.",
                            FORM_EXPRESSION, ARITY_MAP, .type = DEEM_FLOAT, .key_form = FORM_NAME,
                            .symbol = SYMBOL_ACTION},
};
const KeyTable deem_profile_keys = {"profile", "a profile", TABLE(profile)};

static const Word ups[] = {
    {"y", false, "The ground is x and z, and `forward` starts as +Z."},
    {"z", true, "The ground is x and y, `forward` starts as +X, and a vec3 may leave out z."},
    {NULL},
};

#define SECTION(kind, name, help, form, ...) \
    [kind] = {name, help, form, ARITY_MAP, .symbol = (kind), __VA_ARGS__}
#define NAMED .key_form = FORM_NEW_NAME
#define DEFINITIONS(kind, name, help, keys) \
    SECTION(kind, name, help, FORM_MAPPING, NAMED, .table = &(keys))

static const Key file[] = {
    SECTION(SYMBOL_CONSTANT, "constants", "Named values.", FORM_VALUE, NAMED),
    DEFINITIONS(SYMBOL_VARIABLE, "variables", "What every entity has.", deem_variable_keys),
    DEFINITIONS(SYMBOL_METHOD, "methods", "The game's functions that give inputs.",
                deem_method_keys),
    DEFINITIONS(SYMBOL_HANDLER, "handlers", "What the game does over time.", deem_handler_keys),
    SECTION(SYMBOL_CURVE, "curves", "Named response curves.", FORM_MAPPING, NAMED,
            .table = &deem_curve_keys, .flags = KEY_OR_NAME),
    DEFINITIONS(SYMBOL_CONSIDERATION, "considerations", "Named ways to score an option.",
                deem_consideration_keys),
    DEFINITIONS(SYMBOL_SENSOR, "sensors", "What agents notice.", deem_sensor_keys),
    SECTION(SYMBOL_STATE, "states", "Named sets of values.", FORM_STATE, NAMED),
    DEFINITIONS(SYMBOL_ENTITY, "entities", "What is in every world.", deem_entity_keys),
    DEFINITIONS(SYMBOL_ACTION, "actions", "What agents can do.", deem_action_keys),
    DEFINITIONS(SYMBOL_GOAL, "goals", "What agents plan for.", deem_goal_keys),
    DEFINITIONS(SYMBOL_AGENT, "agents", "Types of brain.", deem_agent_keys),
    DEFINITIONS(SYMBOL_MAP, "maps", "Grids of influence that expressions can sample.",
                deem_map_keys),
    DEFINITIONS(SYMBOL_PROFILE, "profiles", "Difficulties and personalities.", deem_profile_keys),
    DEFINITIONS(SYMBOL_TABLE, "tables", "Constant data, such as items and recipes.",
                deem_table_keys),
    DEFINITIONS(SYMBOL_EXPRESSION, "expressions", "Named formulas.", deem_expression_keys),
    DEFINITIONS(SYMBOL_LEVEL, "levels", "Floors, meshes and walls.", deem_level_keys),
    DEFINITIONS(SYMBOL_SCENARIO, "scenarios", "Worlds to run and test in.", deem_scenario_keys),
    SECTION(SYMBOL_TEST, "tests", "What agents should do, by title.", FORM_MAPPING,
            .key_form = FORM_TEXT, .table = &deem_test_keys),
    [FILE_VERSION] = {"deem", "The version of the format.", FORM_INT, DEFAULT(1), BETWEEN(1, 1)},
    [FILE_SCHEMA] = {"$schema", "Where editors find the JSON Schema.", FORM_TEXT},
    [FILE_LINT] = {"lint", "Settings of the linter.", FORM_MAPPING, .table = &deem_lint_keys},
    [FILE_UP] = {"up", "The axis that points up, for the whole project.", FORM_WORD, .words = ups,
                 DEFAULT(false)},
};
const KeyTable deem_file_keys = {"file", "a file", TABLE(file)};
