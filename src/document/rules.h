/* Every kind of finding. A new rule gets a name here and a row in rules.c. */
#ifndef DEEM_DOCUMENT_RULES_H
#define DEEM_DOCUMENT_RULES_H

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
    RULE_UNUSED,
    RULE_FLAT_CURVE,
    RULE_MISSING_BOOKENDS,
    RULE_CURVE_OVERSHOOT,
    RULE_NEVER_PICKED,
    RULE_DEAD_ACTION,
    RULE_ZERO_COST,
    RULE_CONTRADICTION,
    RULE_UNREACHABLE_GOAL,

    RULE_COUNT
} Rule;

typedef struct RuleInfo {
    const char *name; /* stable: scripts and suppressions rely on it */
    deem_severity severity;
    const char *summary;     /* one line */
    const char *explanation; /* why it matters, and what to do */
} RuleInfo;

const RuleInfo *deem_rule_info(Rule rule);

/* RULE_COUNT if no rule has this name. */
Rule deem_rule_named(const char *name);

#endif
