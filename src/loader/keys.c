#include "loader/keys.h"

#include "model/model.h"

enum { MOST_SPAWNED_AT_ONCE = 1000000 };

#define DOC [KEY_DOC] = {"doc", "A note for people; editors show it.", FORM_TEXT}
#define DEFAULT(value) .flags = KEY_HAS_DEFAULT, .fallback = (value)
#define AT_LEAST(value) .bounds = BOUNDS_AT_LEAST, .low = (value)
#define ABOVE(value) .bounds = BOUNDS_ABOVE, .low = (value)
#define BETWEEN(from, to) .bounds = BOUNDS_BETWEEN, .low = (from), .high = (to)
#define FLOAT_EXPRESSION FORM_EXPRESSION, .type = DEEM_FLOAT
#define CONDITIONS FORM_EXPRESSION, ARITY_LIST, .type = DEEM_BOOL
#define NAMES_OF(kind) FORM_NAME, ARITY_LIST, .symbol = (kind)
#define NEW_TAGS FORM_NEW_NAME, ARITY_LIST, .symbol = SYMBOL_TAG
#define LIST_OF(keys) FORM_MAPPING, ARITY_LIST, .table = &(keys)
#define SEED \
    { "seed", "Decides every random draw.", FORM_INT, DEFAULT(0), AT_LEAST(0) }
#define TABLE(keys) keys, COUNT_OF(keys)

/* No method or handler takes or returns an enum, so their list starts at the second word. */
static const Word types[] = {
    {"enum", DEEM_ENUM, "One of the names in `values`."},
    {"bool", DEEM_BOOL, "True or false."},
    {"int", DEEM_INT, "A whole number of 32 bits."},
    {"float", DEEM_FLOAT, "A number that may have a fraction."},
    {"entity", DEEM_ENTITY, "An entity, or `none`."},
    {"string", DEEM_STRING, "Text."},
    {"vec3", DEEM_VEC3, "A position or a direction: x, y (up) and z."},
    {NULL},
};

static const Key variable[] = {
    DOC,
    [VARIABLE_TYPE] = {"type", "What it holds.", FORM_WORD, .words = types,
                       .flags = KEY_REQUIRED | KEY_SHORT},
    [VARIABLE_DEFAULT] = {"default", "The value that it starts with.", FORM_VALUE,
                          .otherwise = "false, 0, the first value, none, \"\" or the origin"},
    [VARIABLE_MIN] = {"min", "Writes are clamped to at least this.", FORM_NUMBER,
                      .flags = KEY_INFINITE},
    [VARIABLE_MAX] = {"max", "Writes are clamped to at most this.", FORM_NUMBER,
                      .flags = KEY_INFINITE},
    [VARIABLE_STEP] = {"step", "Holds a float as a whole count of these, so sums stay exact.",
                       FORM_NUMBER, ABOVE(0)},
    [VARIABLE_RATE] = {"rate", "How much a number drifts each second.", FLOAT_EXPRESSION},
    [VARIABLE_VALUES] = {"values", "An enum's values, from lowest to highest.", FORM_NEW_NAME,
                         ARITY_LIST, .symbol = SYMBOL_ENUM_VALUE},
    [VARIABLE_PATTERN] = {"pattern", "A regular expression that a string must match whole.",
                          FORM_PATTERN},
    [VARIABLE_SHARED] = {"shared", "One value for the whole world.", FORM_BOOL, DEFAULT(false)},
    [VARIABLE_EXTERNAL] = {"external", "Tells the linter that the game writes it.", FORM_BOOL,
                           DEFAULT(false)},
};
const KeyTable deem_variable_keys = {"variable", "a variable", TABLE(variable)};

#define PARAMS \
    { "params", "The types of its arguments.", FORM_WORD, ARITY_LIST, .words = types + 1 }

static const Key method[] = {
    DOC,
    [METHOD_RETURNS] = {"returns", "The type of its result.", FORM_WORD, .words = types + 1,
                        .flags = KEY_REQUIRED | KEY_SHORT},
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
    [SENSOR_RADIUS] = {"radius", "How far it reaches.", FORM_NUMBER, AT_LEAST(0),
                       .flags = KEY_INFINITE, .otherwise = "no limit"},
    [SENSOR_BOX] = {"box", "The full size of a box around the agent, along the world's axes.",
                    FORM_NUMBER, ARITY_TRIPLE, AT_LEAST(0), .flags = KEY_INFINITE},
    [SENSOR_FOV] = {"fov", "The full cone around `forward`, in degrees.", FORM_NUMBER, DEFAULT(360),
                    BETWEEN(0, 360)},
    [SENSOR_WHERE] = {"where", "Conditions on `target` that an entity must pass.", CONDITIONS},
    [SENSOR_EVERY] = {"every", "Seconds between looks.", FORM_NUMBER, DEFAULT(0.1), AT_LEAST(0)},
    [SENSOR_REMEMBER] = {"remember", "Seconds that it keeps an entity after losing it.",
                         FORM_NUMBER, .flags = KEY_HAS_DEFAULT | KEY_INFINITE, AT_LEAST(0)},
    [SENSOR_MAX] = {"max", "It keeps this many of the nearest.", FORM_INT, DEFAULT(64),
                    BETWEEN(1, 1000000)},
    [SENSOR_MANUAL] = {"manual", "It never looks: the game reports to it.", FORM_BOOL,
                       DEFAULT(false)},
};
const KeyTable deem_sensor_keys = {"sensor", "a sensor", TABLE(sensor)};

static const Key spawn[] = {
    DOC,
    [SPAWN_AGENT] = {"agent", "The type of its brain.", FORM_NAME, .symbol = SYMBOL_AGENT},
    [SPAWN_TAGS] = {"tags", "What sensors and parameters know it by.", NEW_TAGS},
    [SPAWN_POSITION] = {"position", "Where it starts.", FORM_PLACE,
                        .otherwise = "the origin, or where the agent that spawns it is"},
    [SPAWN_STATE] = {"state", "The values that it starts with.", FORM_STATE, ARITY_LIST},
    [SPAWN_NAME] = {"name", "What events and tests call it.", FORM_NEW_NAME,
                    .symbol = SYMBOL_SPAWNED},
    [SPAWN_COUNT] = {"count", "How many to make.", FORM_EXPRESSION, .type = DEEM_INT, DEFAULT(1),
                     BETWEEN(0, MOST_SPAWNED_AT_ONCE)},
    [SPAWN_SPREAD] = {"spread", "Scatters them on the ground within this radius.", FLOAT_EXPRESSION,
                      DEFAULT(0), AT_LEAST(0)},
    [SPAWN_INTO] = {"into", "An entity variable that keeps the new entity.", FORM_EXPRESSION,
                    .type = DEEM_ENTITY},
};
const KeyTable deem_entity_keys = {"entity", "an entity", spawn, SPAWN_STATE + 1};
const KeyTable deem_spawn_keys = {"spawn", "a spawn", spawn, SPAWN_SPREAD + 1};
const KeyTable deem_spawn_step_keys = {"spawn_step", "a spawn", TABLE(spawn)};

static const Key parameter[] = {
    DOC,
    [PARAMETER_VALUES] = {"values", "Each of these values.", FORM_VALUE, ARITY_LIST},
    [PARAMETER_RANGE] = {"range", "Each int from the first to the second, both included.", FORM_INT,
                         ARITY_PAIR},
    [PARAMETER_WANTED] = {"wanted", "Each constant that something needs this variable to equal.",
                          FORM_NAME, .symbol = SYMBOL_VARIABLE},
    [PARAMETER_TAG] = {"tag", "Entities with this tag, or with all of these.",
                       NAMES_OF(SYMBOL_TAG)},
    [PARAMETER_SENSOR] = {"sensor", "Entities that this sensor holds.", FORM_NAME,
                          .symbol = SYMBOL_SENSOR},
    [PARAMETER_MATCH] = {"match", "Entities whose whole name matches this regular expression.",
                         FORM_PATTERN},
    [PARAMETER_NEAREST] = {"nearest", "Keeps this many of the closest entities.", FORM_INT,
                           AT_LEAST(1), .otherwise = "all"},
    [PARAMETER_CLAIM] = {"claim", "Reserves the chosen entity while the option or plan runs.",
                         FORM_BOOL, DEFAULT(false)},
};
const KeyTable deem_parameter_keys = {"domain", "a parameter", TABLE(parameter)};

static const Key move[] = {
    DOC,
    [MOVE_TO] = {"to", "An entity to follow, or a point.", FORM_PLACE,
                 .flags = KEY_REQUIRED | KEY_SHORT},
    [MOVE_WITHIN] = {"within", "It has arrived when it is this close.", FLOAT_EXPRESSION,
                     DEFAULT(0.5), AT_LEAST(0)},
    [MOVE_SPEED] = {"speed", "Distance a second.", FLOAT_EXPRESSION, AT_LEAST(0),
                    .otherwise = "the agent's"},
};
const KeyTable deem_move_keys = {"move_to", "a `move_to` step", TABLE(move)};

static const Key wander[] = {
    DOC,
    [WANDER_RADIUS] = {"radius", "How far away the point may be.", FLOAT_EXPRESSION, AT_LEAST(0),
                       .flags = KEY_REQUIRED | KEY_SHORT},
    [WANDER_AROUND] = {"around", "The centre: an entity or a point.", FORM_PLACE,
                       .otherwise = "the agent"},
};
const KeyTable deem_wander_keys = {"wander", "a `wander` step", TABLE(wander)};

#define STEP(kind) [FIRST_STEP_KEY + (kind)]
#define STEPS LIST_OF(deem_step_keys)

static const Key step[] = {
    DOC,
    STEP(STEP_WAIT) = {"wait", "Waits this many seconds.", FLOAT_EXPRESSION, AT_LEAST(0),
                       .flags = KEY_INFINITE},
    STEP(STEP_MOVE_TO) = {"move_to", "Follows an entity, or goes to a point.", FORM_MAPPING,
                          .table = &deem_move_keys},
    STEP(STEP_WANDER) = {"wander", "Goes to a random point on the ground.", FORM_MAPPING,
                         .table = &deem_wander_keys},
    STEP(STEP_FACE) = {"face", "Turns `forward` to an entity or a point.", FORM_PLACE},
    STEP(STEP_SET) = {"set", "Applies effects now.", FORM_EFFECT, ARITY_LIST},
    STEP(STEP_SPAWN) = {"spawn", "Makes entities.", LIST_OF(deem_spawn_step_keys)},
    STEP(STEP_DESPAWN) = {"despawn", "Removes an entity from the world.", FORM_EXPRESSION,
                          .type = DEEM_ENTITY},
    STEP(STEP_FORGET) = {"forget", "Removes an entity from this agent's sensors.", FORM_EXPRESSION,
                         .type = DEEM_ENTITY},
    STEP(STEP_EMIT) = {"emit", "Tells the game.", FORM_NEW_NAME, .symbol = SYMBOL_SIGNAL},
    STEP(STEP_CALL) = {"call", "Runs a handler until it succeeds or fails.", FORM_CALL,
                       .symbol = SYMBOL_HANDLER},
    STEP(STEP_SEQUENCE) = {"sequence", "Steps in order, until one fails.", STEPS},
    STEP(STEP_FIRST_OF) = {"first_of", "Steps in order, until one succeeds.", STEPS},
    STEP(STEP_TOGETHER) = {"together", "Steps at once, until all succeed or one fails.", STEPS},
    STEP(STEP_RACE) = {"race", "Steps at once, until the first ends.", STEPS},
    STEP(STEP_LOCKED) = {"locked", "Steps in order that nothing interrupts.", STEPS},
};
const KeyTable deem_step_keys = {"step", "a step", TABLE(step), .is_choice = true};

// clang-format off
#define OPTION_KEYS                                                                                \
    DOC,                                                                                           \
    [OPTION_PARAMS] = {"params", "Names, each with the values that it may take.", FORM_MAPPING,    \
                       ARITY_MAP, .table = &deem_parameter_keys, .key_form = FORM_NEW_NAME,        \
                       .symbol = SYMBOL_PARAMETER},                                                \
    [OPTION_TARGET] = {"target", "Short for a first parameter named `target`.", FORM_MAPPING,      \
                       .table = &deem_parameter_keys},                                             \
    [OPTION_REQUIRES] = {"requires", "Conditions to start.", CONDITIONS},                          \
    [OPTION_WHILE] = {"while", "Conditions checked each tick; a false one fails it.", CONDITIONS}, \
    [OPTION_CONSIDERATIONS] = {"considerations", "What scores it: names, or inline definitions.",  \
                               LIST_OF(deem_consideration_keys), .flags = KEY_OR_NAME,             \
                               .symbol = SYMBOL_CONSIDERATION},                                    \
    [OPTION_PRIORITY] = {"priority", "Multiplies its score.", FLOAT_EXPRESSION, DEFAULT(1)},       \
    [OPTION_TIER] = {"tier", "Only the highest tier with a valid option is chosen from.",          \
                     FORM_INT, DEFAULT(0)},                                                        \
    [OPTION_INERTIA] = {"inertia", "While it runs, its score grows by this share.", FORM_NUMBER,   \
                        AT_LEAST(0), .otherwise = "the agent's"},                                  \
    [OPTION_RESCORE] = {"rescore", "If false, it keeps its starting score while it runs.",         \
                        FORM_BOOL, DEFAULT(true)},                                                 \
    [OPTION_COOLDOWN] = {"cooldown", "Seconds that it cannot start after it succeeds or fails.",   \
                         FLOAT_EXPRESSION, AT_LEAST(0), .flags = KEY_HAS_DEFAULT | KEY_INFINITE},  \
    [OPTION_RETRY_AFTER] = {"retry_after", "Seconds left out after it fails or has no plan.",      \
                            FORM_NUMBER, AT_LEAST(0), .flags = KEY_HAS_DEFAULT | KEY_INFINITE,     \
                            .fallback = 1}
// clang-format on

static const Word uses[] = {
    {"option", USE_OPTION, "It competes by score."},
    {"step", USE_STEP, "The planner may use it."},
    {"both", USE_BOTH, "It competes, and the planner may use it."},
    {NULL},
};

static const Key action[] = {
    OPTION_KEYS,
    [ACTION_USE] = {"use", "Whether it competes by score or serves the planner.", FORM_WORD,
                    .words = uses,
                    .otherwise = "option if it has considerations or the agent has no goals, "
                                 "else step"},
    [ACTION_COST] = {"cost", "What the planner pays for it.", FLOAT_EXPRESSION, DEFAULT(1)},
    [ACTION_EFFECTS] = {"effects", "Planned with, and applied when it succeeds.", FORM_EFFECT,
                        ARITY_LIST},
    [ACTION_EXPECTS] = {"expects", "Planned with, but brought about by its steps or the game.",
                        FORM_EFFECT, ARITY_LIST},
    [ACTION_FINALLY] = {"finally", "Applied however it ends; not planned with.", FORM_EFFECT,
                        ARITY_LIST},
    [ACTION_DO] = {"do", "Its steps, in order; with none it succeeds at once.", STEPS},
};
const KeyTable deem_action_keys = {"action", "an action", TABLE(action)};

static const Key goal[] = {
    OPTION_KEYS,
    [GOAL_CONDITIONS] = {"conditions", "What must become true.", CONDITIONS, .flags = KEY_REQUIRED},
};
const KeyTable deem_goal_keys = {"goal", "a goal", TABLE(goal)};

static const Word directions[] = {
    {"auto", DEEM_DIRECTION_AUTO, "Whichever suits the problem."},
    {"forward", DEEM_DIRECTION_FORWARD, "From the present state."},
    {"backward", DEEM_DIRECTION_BACKWARD, "From the goal, wherever that is exact."},
    {NULL},
};

static const Word heuristics[] = {
    {"auto", HEURISTIC_AUTO, "The best one that still finds a cheapest plan."},
    {"none", HEURISTIC_NONE, "No guidance; finds a cheapest plan."},
    {"unmet", HEURISTIC_UNMET, "The count of unmet conditions; any valid plan."},
    {"distance", HEURISTIC_DISTANCE, "The numeric gaps; any valid plan."},
    {NULL},
};

static const Key planner[] = {
    DOC,
    [PLANNER_SEARCH] = {"search", "The direction of the search.", FORM_WORD, .words = directions,
                        DEFAULT(DEEM_DIRECTION_AUTO)},
    [PLANNER_HEURISTIC] = {"heuristic", "What guides the search; the game may register more.",
                           FORM_WORD, .words = heuristics,
                           .flags = KEY_HAS_DEFAULT | KEY_OPEN_WORDS, .fallback = HEURISTIC_AUTO},
    [PLANNER_WEIGHT] = {"weight", "Allows a plan this many times as dear, to find one sooner.",
                        FORM_NUMBER, DEFAULT(1), AT_LEAST(1)},
    [PLANNER_MAX_STEPS] = {"max_steps", "The longest plan to accept.", FORM_INT, DEFAULT(500),
                           AT_LEAST(1)},
    [PLANNER_MAX_NODES] = {"max_nodes", "The most states that one search may hold.", FORM_INT,
                           DEFAULT(200000), AT_LEAST(1)},
};
const KeyTable deem_planner_keys = {"planner", "`planner`", TABLE(planner)};

static const Word selections[] = {
    {"max_score", SELECT_MAX_SCORE, "The best."},
    {"random", SELECT_RANDOM, "Any, evenly."},
    {"weighted_random", SELECT_WEIGHTED_RANDOM, "Any, in proportion to its score."},
    {"top_n", SELECT_TOP_N, "One of the `top_n` best, evenly."},
    {"weighted_top_n", SELECT_WEIGHTED_TOP_N, "One of the `top_n` best, by score."},
    {NULL},
};

static const Word combinations[] = {
    {"compensated", COMBINE_COMPENSATED, "The product, raised to make up for their number."},
    {"product", COMBINE_PRODUCT, "The plain product."},
    {"per_axis", COMBINE_PER_AXIS, "The product, each raised to make up for their number."},
    {"mean", COMBINE_MEAN, "The average."},
    {"geometric_mean", COMBINE_GEOMETRIC_MEAN, "The nth root of the product."},
    {"min", COMBINE_MIN, "The lowest."},
    {NULL},
};

static const Key agent[] = {
    DOC,
    [AGENT_EXTENDS] = {"extends", "An agent to start from: lists append, and names override.",
                       FORM_NAME, .symbol = SYMBOL_AGENT},
    [AGENT_WITHOUT] = {"without", "Inherited actions, goals or sensors to drop.",
                       NAMES_OF(SYMBOL_ACTION)},
    [AGENT_TAGS] = {"tags", "What sensors and parameters know it by.", NEW_TAGS},
    [AGENT_STATE] = {"state", "The values that it starts with.", FORM_STATE, ARITY_LIST},
    [AGENT_SPEED] = {"speed", "Distance a second.", FORM_NUMBER, DEFAULT(1), AT_LEAST(0)},
    [AGENT_SENSORS] = {"sensors", "What it senses with.", NAMES_OF(SYMBOL_SENSOR)},
    [AGENT_ACTIONS] = {"actions", "What it can do; each may override keys for this agent.",
                       FORM_MAPPING, ARITY_ENTRIES, .table = &deem_action_keys,
                       .symbol = SYMBOL_ACTION},
    [AGENT_GOALS] = {"goals", "What it wants; each may override keys for this agent.", FORM_MAPPING,
                     ARITY_ENTRIES, .table = &deem_goal_keys, .symbol = SYMBOL_GOAL},
    [AGENT_DEFAULT_ACTION] = {"default_action", "Runs when no option is left.", FORM_NAME,
                              .symbol = SYMBOL_ACTION},
    [AGENT_SELECT] = {"select", "How it picks among the scored options.", FORM_WORD,
                      .words = selections, DEFAULT(SELECT_MAX_SCORE)},
    [AGENT_TOP_N] = {"top_n", "How many of the best options `select` draws from.", FORM_INT,
                     DEFAULT(3), AT_LEAST(1)},
    [AGENT_COMBINE] = {"combine", "How an option's considerations become one score.", FORM_WORD,
                       .words = combinations, DEFAULT(COMBINE_COMPENSATED)},
    [AGENT_INERTIA] = {"inertia", "The running option's score grows by this share.", FORM_NUMBER,
                       DEFAULT(0.1), AT_LEAST(0)},
    [AGENT_THINK_EVERY] = {"think_every", "Seconds between decisions; 0 is every tick.",
                           FORM_NUMBER, DEFAULT(0.25), AT_LEAST(0)},
    [AGENT_PLANNER] = {"planner", "How it searches for plans.", FORM_MAPPING,
                       .table = &deem_planner_keys},
};
const KeyTable deem_agent_keys = {"agent", "an agent", TABLE(agent)};

static const Key sense[] = {
    DOC,
    [SENSE_AGENT] = {"agent", "Who senses it.", FORM_EXPRESSION, .type = DEEM_ENTITY,
                     .otherwise = "every agent with the sensor"},
    [SENSE_SENSOR] = {"sensor", "The sensor that is told.", FORM_NAME, .symbol = SYMBOL_SENSOR,
                      .flags = KEY_REQUIRED},
    [SENSE_TARGET] = {"target", "The entity that is sensed.", FORM_EXPRESSION, .type = DEEM_ENTITY,
                      .flags = KEY_REQUIRED},
};
const KeyTable deem_sense_keys = {"sense", "`sense`", TABLE(sense)};

static const Key event[] = {
    DOC,
    [EVENT_AT] = {"at", "When it happens, in seconds.", FORM_NUMBER, AT_LEAST(0),
                  .flags = KEY_REQUIRED},
    [EVENT_SPAWN] = {"spawn", "Entities to make.", LIST_OF(deem_spawn_keys)},
    [EVENT_SET] = {"set", "Effects to apply.", FORM_EFFECT, ARITY_LIST},
    [EVENT_SENSE] = {"sense", "Reports to sensors, as the game makes them.",
                     LIST_OF(deem_sense_keys)},
    [EVENT_DESPAWN] = {"despawn", "Entities to remove.", FORM_EXPRESSION, ARITY_LIST,
                       .type = DEEM_ENTITY},
};
const KeyTable deem_event_keys = {"event", "an event", TABLE(event)};

static const Key scenario[] = {
    DOC,
    [SCENARIO_SEED] = SEED,
    [SCENARIO_STATE] = {"state", "Values of shared variables.", FORM_STATE, ARITY_LIST},
    [SCENARIO_SPAWN] = {"spawn", "The entities that it starts with.", LIST_OF(deem_spawn_keys)},
    [SCENARIO_EVENTS] = {"events", "What happens later.", LIST_OF(deem_event_keys)},
};
const KeyTable deem_scenario_keys = {"scenario", "a scenario", TABLE(scenario)};

static const Word outcomes[] = {
    {"found", DEEM_PLAN_FOUND, "There is a plan."},
    {"impossible", DEEM_PLAN_IMPOSSIBLE, "There is proved to be none."},
    {"limit", DEEM_PLAN_LIMIT, "The search gave up."},
    {NULL},
};

static const Key expect[] = {
    DOC,
    [EXPECT_PICKS] = {"picks", "The option that it picks, or `none`.", FORM_MENTION},
    [EXPECT_SCORES] = {"scores", "Options' scores, within 0.001; 0 for a dropped one.", FORM_NUMBER,
                       ARITY_MAP, .key_form = FORM_MENTION},
    [EXPECT_STATUS] = {"status", "With `goal`: how the search ends.", FORM_WORD, .words = outcomes},
    [EXPECT_COST] = {"cost", "With `goal`: the plan's cost.", FORM_NUMBER, AT_LEAST(0)},
    [EXPECT_STEPS] = {"steps", "With `goal`: the plan's length.", FORM_INT, AT_LEAST(0)},
    [EXPECT_PLAN] = {"plan", "With `goal`: the plan's steps.", FORM_MENTION, ARITY_LIST},
    [EXPECT_HOLDS] = {"holds", "With `run`: conditions at the end.", CONDITIONS},
    [EXPECT_ALWAYS] = {"always", "With `run`: conditions after every tick.", CONDITIONS},
    [EXPECT_DID] = {"did", "With `run`: actions that succeeded, in this order.", FORM_MENTION,
                    ARITY_LIST},
    [EXPECT_NEVER] = {"never", "With `run`: actions that never started.", FORM_MENTION, ARITY_LIST},
};
const KeyTable deem_expect_keys = {"expect", "`expect`", TABLE(expect)};

static const Key test[] = {
    DOC,
    [TEST_SCENARIO] = {"scenario", "The scenario to set up.", FORM_NAME, .symbol = SYMBOL_SCENARIO},
    [TEST_SEED] = SEED,
    [TEST_SPAWN] = {"spawn", "Entities of its own.", LIST_OF(deem_spawn_keys)},
    [TEST_AGENT] = {"agent", "A spawned name, or a type to spawn at the origin.", FORM_NAME,
                    .symbol = SYMBOL_AGENT},
    [TEST_STATE] = {"state", "Values for the agent.", FORM_STATE, ARITY_LIST},
    [TEST_METHODS] = {"methods", "What methods return in this test.", FORM_VALUE, ARITY_MAP,
                      .key_form = FORM_NAME, .symbol = SYMBOL_METHOD},
    [TEST_GOAL] = {"goal", "Plans for this goal, in place of deciding once.", FORM_MENTION},
    [TEST_RUN] = {"run", "Simulates this many seconds, in place of deciding once.", FORM_NUMBER,
                  AT_LEAST(0)},
    [TEST_EXPECT] = {"expect", "What must come of it.", FORM_MAPPING, .table = &deem_expect_keys,
                     .flags = KEY_REQUIRED},
};
const KeyTable deem_test_keys = {"test", "a test", TABLE(test)};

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
    DEFINITIONS(SYMBOL_SCENARIO, "scenarios", "Worlds to run and test in.", deem_scenario_keys),
    SECTION(SYMBOL_TEST, "tests", "What agents should do, by title.", FORM_MAPPING,
            .key_form = FORM_TEXT, .table = &deem_test_keys),
    [FILE_VERSION] = {"deem", "The version of the format.", FORM_INT, DEFAULT(1), BETWEEN(1, 1)},
    [FILE_SCHEMA] = {"$schema", "Where editors find the JSON Schema.", FORM_TEXT},
    [FILE_LINT] = {"lint", "Settings of the linter.", FORM_ANY},
};
const KeyTable deem_file_keys = {"file", "a file", TABLE(file)};
