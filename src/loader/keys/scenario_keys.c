/* The keys of entities, scenarios and tests. */
#include "loader/keys/key_macros.h"

enum { MOST_SPAWNED_AT_ONCE = 1000000, MOST_SEEDS = 1000000 };

static const Key spawn[] = {
    DOC,
    [SPAWN_AGENT] = {"agent", "The type of its brain.", FORM_NAME, .symbol = SYMBOL_AGENT},
    [SPAWN_TAGS] = {"tags", "What sensors and parameters know it by.", NEW_TAGS},
    [SPAWN_POSITION] = {"position", "Where it starts.", FORM_PLACE,
                        .otherwise = "the origin, or where the agent that spawns it is"},
    [SPAWN_PROFILE] = PROFILE("Its own profile, in place of its type's."),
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
    [SCENARIO_EXTENDS] = {"extends",
                          "Starts from another: its lists append, and its other keys override.",
                          FORM_NAME, .symbol = SYMBOL_SCENARIO},
    [SCENARIO_SEED] = SEED,
    [SCENARIO_PROFILE] = PROFILE("The world's profile, unless it has one already."),
    [SCENARIO_LEVEL] = {"level", "The level that it plays in.", FORM_NAME, .symbol = SYMBOL_LEVEL},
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
    [EXPECT_PICKS] = {"picks",
                      "An option that it picks, at any depth and on any channel, or `none`.",
                      FORM_MENTION},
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
    [EXPECT_FAILED] = {"failed", "With `run`: actions that failed at least once.", FORM_MENTION,
                       ARITY_LIST},
    [EXPECT_NEVER] = {"never", "With `run`: actions that never started.", FORM_MENTION, ARITY_LIST},
    [EXPECT_EMITS] = {"emits", "With `run`: signals that were emitted, in this order.",
                      FORM_MENTION, ARITY_LIST},
    [EXPECT_EVENTUALLY] = {"eventually", "With `run`: conditions that each hold after some tick.",
                           CONDITIONS},
    [EXPECT_SHARE] = {"share",
                      "With `run`: the least and the most of the time that actions take, over all "
                      "seeds.",
                      FORM_NUMBER, ARITY_MAP, KEY_OF_PAIRS, BETWEEN(0, 1),
                      .key_form = FORM_MENTION},
    [EXPECT_CHANCE] =
        {"chance", "The least and the most of the seeds in which the rest, less `share`, holds.",
         FORM_NUMBER, ARITY_PAIR, BETWEEN(0, 1), .otherwise = "all of them"},
};
const KeyTable deem_expect_keys = {"expect", "`expect`", TABLE(expect)};

static const Key test[] = {
    DOC,
    [TEST_SCENARIO] = {"scenario", "The scenario to set up.", FORM_NAME, .symbol = SYMBOL_SCENARIO},
    [TEST_LOAD] = {"load",
                   "A saved world inside the project to start from, in place of a scenario.",
                   FORM_TEXT},
    [TEST_SEED] = SEED,
    [TEST_SEEDS] = {"seeds", "Runs it with this many seeds, from its own upward.", FORM_INT,
                    DEFAULT(1), BETWEEN(1, MOST_SEEDS)},
    [TEST_PROFILE] = PROFILE("The world's profile, in place of the scenario's."),
    [TEST_LEVEL] = {"level", "The level, in place of the scenario's.", FORM_NAME,
                    .symbol = SYMBOL_LEVEL},
    [TEST_SPAWN] = {"spawn", "Entities of its own.", LIST_OF(deem_spawn_keys)},
    [TEST_EVENTS] = {"events", "What happens later, beside the scenario's events.",
                     LIST_OF(deem_event_keys)},
    [TEST_AGENT] = {"agent", "A spawned name, or a type to spawn at the origin.", FORM_NAME,
                    .symbol = SYMBOL_AGENT},
    [TEST_STATE] = {"state", "Values for the agent, or as `entity.variable` for another.",
                    FORM_STATE, ARITY_LIST},
    [TEST_ENTITIES] = {"entities", "Values for named entities, set once all have been spawned.",
                       FORM_STATE, ARITY_MAP, .key_form = FORM_NAME, .symbol = SYMBOL_ENTITY},
    [TEST_ASKED] = {"asked", "The requests and orders that the agent has been given.", FORM_MENTION,
                    ARITY_LIST},
    [TEST_RUNNING] = {"running", "The option that the agent is running already.", FORM_MENTION},
    [TEST_COOLING_DOWN] = {"cooling_down",
                           "Options on cooldown. With arguments, one awaits a retry for those, or "
                           "with `cooldown_per` is on cooldown for them.",
                           FORM_MENTION, ARITY_LIST},
    [TEST_CLAIMED] = {"claimed", "Entities that other agents hold, once for each that does.",
                      FORM_EXPRESSION, ARITY_LIST, .type = DEEM_ENTITY},
    [TEST_SENSE] = {"sense", "Reports to sensors, before anything else is sensed.",
                    LIST_OF(deem_sense_keys)},
    [TEST_METHODS] = {"methods", "What methods return in this test.", FORM_VALUE, ARITY_MAP,
                      .key_form = FORM_NAME, .symbol = SYMBOL_METHOD},
    [TEST_GOAL] = {"goal", "Plans for this goal, or rehearses this action with `lookahead`.",
                   FORM_MENTION},
    [TEST_RUN] = {"run", "Simulates this many seconds, before any decision or plan.", FORM_NUMBER,
                  AT_LEAST(0)},
    [TEST_EXPECT] = {"expect", "What must come of it.", FORM_MAPPING, .table = &deem_expect_keys,
                     .flags = KEY_REQUIRED},
};
const KeyTable deem_test_keys = {"test", "a test", TABLE(test)};
