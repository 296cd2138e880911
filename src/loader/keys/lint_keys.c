/* The keys that only the linter heeds. */
#include "loader/keys/key_macros.h"
#include "loader/keys/lint_settings.h"

#define NAMES(kind, name, what) \
    [FIRST_NAMING_KEY + (kind)] = {name, "A pattern for " what ".", FORM_PATTERN}

static const Key naming[] = {
    DOC,
    NAMES(SYMBOL_CONSTANT, "constants", "the names of constants"),
    NAMES(SYMBOL_VARIABLE, "variables", "the names of variables"),
    NAMES(SYMBOL_METHOD, "methods", "the names of methods"),
    NAMES(SYMBOL_HANDLER, "handlers", "the names of handlers"),
    NAMES(SYMBOL_CURVE, "curves", "the names of curves"),
    NAMES(SYMBOL_CONSIDERATION, "considerations", "the names of considerations"),
    NAMES(SYMBOL_SENSOR, "sensors", "the names of sensors"),
    NAMES(SYMBOL_STATE, "states", "the names of states"),
    NAMES(SYMBOL_ENTITY, "entities", "the names of entities"),
    NAMES(SYMBOL_ACTION, "actions", "the names of actions"),
    NAMES(SYMBOL_GOAL, "goals", "the names of goals"),
    NAMES(SYMBOL_AGENT, "agents", "the names of agent types"),
    NAMES(SYMBOL_MAP, "maps", "the names of maps"),
    NAMES(SYMBOL_PROFILE, "profiles", "the names of profiles"),
    NAMES(SYMBOL_TABLE, "tables", "the names of tables"),
    NAMES(SYMBOL_EXPRESSION, "expressions", "the names of expressions"),
    NAMES(SYMBOL_LEVEL, "levels", "the names of levels"),
    NAMES(SYMBOL_SCENARIO, "scenarios", "the names of scenarios"),
    NAMES(SYMBOL_TEST, "tests", "the titles of tests"),
    NAMES(SYMBOL_TAG, "tags", "tags"),
    NAMES(SYMBOL_SIGNAL, "signals", "the names that `emit` sends"),
    NAMES(SYMBOL_ENUM_VALUE, "values", "the values of enums"),
    NAMES(SYMBOL_PARAMETER, "params", "the names of parameters"),
    NAMES(SYMBOL_SPAWNED, "spawns", "the names that spawns give"),
    NAMES(SYMBOL_ROLE, "roles", "the names of a squad's roles"),
    NAMES(SYMBOL_COLUMN, "columns", "the names of columns"),
    NAMES(SYMBOL_CHANNEL, "channels", "the names of channels"),
    NAMES(SYMBOL_LOCAL, "locals", "the names in loops, and the parameters of named expressions"),
};
const KeyTable deem_naming_keys = {"naming", "`naming`", TABLE(naming)};

static const Word levels[] = {
    {"off", LEVEL_OFF, "It is not reported."},
    {"note", DEEM_SEVERITY_NOTE, "It never fails the lint."},
    {"warning", DEEM_SEVERITY_WARNING, "It fails the lint under `--strict`."},
    {"error", DEEM_SEVERITY_ERROR, "It fails the lint, though the project still loads."},
    {NULL},
};

static const Key lint[] = {
    DOC,
    [LINT_RULES] = {"rules", "A level for each rule that is named.", FORM_WORD, ARITY_MAP,
                    .words = levels, .key_form = FORM_TEXT},
    [LINT_NAMING] = {"naming", "Regular expressions that names must match whole.", FORM_MAPPING,
                     .table = &deem_naming_keys},
};
const KeyTable deem_lint_keys = {"lint", "`lint`", TABLE(lint)};

const Key deem_ignore_key = {"$ignore", "Rules that the linter does not report in this mapping.",
                             FORM_TEXT, ARITY_LIST};
