/* Every kind of finding. A new rule gets a name here and a row in rules.c. */
#ifndef DEEM_DOCUMENT_DIAGNOSTICS_RULES_H
#define DEEM_DOCUMENT_DIAGNOSTICS_RULES_H

#include "base/common.h"

typedef enum Rule {
    /* Reading files. */
    RULE_UNREADABLE,
    RULE_EMPTY_PROJECT,
    RULE_ENCODING,
    RULE_LIMIT,
    RULE_SYNTAX,
    RULE_YAML_TRAP,
    RULE_DUPLICATE_KEY,
    RULE_MISSING_COLUMN,
    RULE_BAD_PACKED_FILE,
    RULE_NOT_BUILT_IN,

    /* Loading. */
    RULE_UNKNOWN_KEY,
    RULE_UNKNOWN_NAME,
    RULE_TYPE_MISMATCH,
    RULE_OUT_OF_RANGE,
    RULE_BAD_BOOKENDS,
    RULE_BAD_KEYS,
    RULE_EXTENDS_CYCLE,
    RULE_CYCLE,
    RULE_MISSING_KEY,
    RULE_MISSING_VALUE,
    RULE_CONFLICTING_KEYS,
    RULE_BAD_NAME,
    RULE_BAD_PATTERN,
    RULE_MISPLACED,
    RULE_UNBOUND,
    RULE_REGISTRY_MISMATCH,

    /* Analyses of a project that loads. */
    RULE_CONTRADICTION,
    RULE_ALWAYS_TRUE,
    RULE_FUTILE_EFFECT,
    RULE_FLAT_CURVE,
    RULE_CURVE_OVERSHOOT,
    RULE_MISSING_BOOKENDS,
    RULE_ILL_FITTING_BOOKENDS,
    RULE_NEVER_PICKED,
    RULE_NEVER_WINS,
    RULE_DEAD_ACTION,
    RULE_UNREACHABLE_GOAL,
    RULE_MISSING_SENSOR,
    RULE_ZERO_COST,
    RULE_FREE_CYCLE,
    RULE_UNFILLABLE_ROLE,
    RULE_UNOFFERED_REQUEST,
    RULE_NEVER_ASKED,
    RULE_SHORT_TIMEOUT,
    RULE_UNUSABLE_OBJECT,
    RULE_SILENT_SIGNAL,
    RULE_FUTILE_PROFILE,
    RULE_FUTILE_LEARNING,
    RULE_COST_RAISES_SCORE,
    RULE_COARSE_GRID,
    RULE_BLOCKED_SPAWN,
    RULE_UNREACHABLE_PLACE,
    RULE_LEAKY_WALL,
    RULE_RISING_FALLOFF,
    RULE_SENSOR_LIMIT,
    RULE_UNHELD_POSITION,
    RULE_STALE_REQUIREMENT,
    RULE_LOWERS_OWN_SCORE,
    RULE_NO_WAY_OUT,
    RULE_ENDLESS_CALL,
    RULE_DEAD_STEP,
    RULE_UNREHEARSED_STEP,
    RULE_FUTILE_KEY,
    RULE_TWO_MOVERS,
    RULE_TOO_MANY_ARGUMENTS,
    RULE_STORED_TIME,
    RULE_SHADOWED_NAME,
    RULE_KEY_ORDER,
    RULE_EMPTY_FILE,
    RULE_ROUNDED_VALUE,
    RULE_SHARED_IN_STATE,
    RULE_UNSENSED_TARGET,
    RULE_VACUOUS_TEST,
    RULE_MAY_IDLE,
    RULE_SHARED_CONSIDERATION,
    RULE_SLOW_LOOP,
    RULE_SLOW_RATE,
    RULE_UNUSED,
    RULE_SIMILAR_TAG,
    RULE_UNGIVEN_TAG,
    RULE_NAMING,

    /* The linter's own. */
    RULE_UNUSED_SUPPRESSION,
    RULE_BAD_SUPPRESSION,
    RULE_ANALYSIS_LIMIT,

    RULE_COUNT
} Rule;

typedef struct RuleInfo {
    const char *name; /* stable: scripts and suppressions rely on it */
    deem_severity severity;
    const char *summary;     /* one line */
    const char *explanation; /* why it matters, and what to do */
} RuleInfo;

const RuleInfo *deem_rule_info(Rule rule);

/* "note", "warning" or "error". */
const char *deem_severity_word(deem_severity severity);

/* RULE_COUNT if no rule has this name. */
Rule deem_rule_named(const char *name);

/* The name of the rule that was most likely meant, or null. */
const char *deem_rule_nearest(const char *written, size_t length);

/* Whether a project may set the rule's level or suppress it: all but errors. */
static inline bool rule_is_optional(Rule rule) {
    return deem_rule_info(rule)->severity != DEEM_SEVERITY_ERROR;
}

#endif
