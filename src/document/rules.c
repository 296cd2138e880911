#include "document/rules.h"

#include <string.h>

static const RuleInfo rules[RULE_COUNT] = {
    [RULE_UNREADABLE] = {"unreadable", DEEM_SEVERITY_ERROR, "A file or folder cannot be read.",
                         "The path does not exist, may not be read, or is not an ordinary file. "
                         "A project loads whole or not at all, so nothing is skipped in silence."},
    [RULE_EMPTY_PROJECT] = {"empty-project", DEEM_SEVERITY_ERROR,
                            "A folder holds no definition files.",
                            "Definitions are read from files that end in .yaml, .yml or .json. "
                            "Files and folders whose names start with a dot are skipped."},
    [RULE_ENCODING] = {"encoding", DEEM_SEVERITY_WARNING, "A file is not saved as Unicode.",
                       "Text that is neither UTF-8 nor UTF-16 is read as Windows-1252, which may "
                       "turn accented letters into others. Save the file as UTF-8."},
    [RULE_LIMIT] = {"limit", DEEM_SEVERITY_ERROR, "The project is past a limit of the format.",
                    "A project may have 64 MiB in 10,000 files, nesting 64 deep, 4,096 characters "
                    "in an expression, and 1,000,000 nodes made by YAML aliases. Past these, "
                    "loading stops at once."},
    [RULE_SYNTAX] = {"syntax", DEEM_SEVERITY_ERROR,
                     "Text is not valid YAML, JSON or expression syntax.",
                     "Common causes are a tab as indentation, no space after a colon, a quote or "
                     "bracket left open, and characters pasted from a word processor."},
    [RULE_YAML_TRAP] = {"yaml-trap", DEEM_SEVERITY_ERROR,
                        "YAML reads this otherwise than it looks.",
                        "YAML swallows a leading `!`, takes a leading `>` for a block of text, "
                        "and splits at every comma inside [] and {}. Write `not` for `!`, and "
                        "write expressions one a line, each after `- `, or in quotes."},
    [RULE_DUPLICATE_KEY] = {"duplicate-key", DEEM_SEVERITY_ERROR, "A key or a name is given twice.",
                            "Only one of the two could count. Remove or rename the other."},

    [RULE_UNKNOWN_KEY] = {"unknown-key", DEEM_SEVERITY_ERROR, "A key has no meaning here.",
                          "It is misspelt, or indented so that it belongs to the wrong "
                          "definition. Free text goes under `doc:`."},
    [RULE_UNKNOWN_NAME] = {"unknown-name", DEEM_SEVERITY_ERROR, "Nothing has this name.",
                           "Names are case-sensitive, and may be defined in any file of the "
                           "project. Correct the spelling, or add the definition."},
    [RULE_TYPE_MISMATCH] = {"type-mismatch", DEEM_SEVERITY_ERROR,
                            "A value is not of the type that its place needs.",
                            "Every key, variable and operator takes certain types, which are "
                            "checked when the project loads."},
    [RULE_OUT_OF_RANGE] = {"out-of-range", DEEM_SEVERITY_ERROR,
                           "A value lies outside what is allowed.",
                           "Writes at run time are clamped, but a written value must fit. Change "
                           "the value, or the variable's `min` and `max`."},
    [RULE_BAD_BOOKENDS] = {"bad-bookends", DEEM_SEVERITY_ERROR, "Bookends do not span a range.",
                           "An input is scaled to 0..1 between its bookends, so they must be two "
                           "different finite numbers."},
    [RULE_BAD_KEYS] = {"bad-keys", DEEM_SEVERITY_ERROR, "The keys of a curve make no curve.",
                       "Each key needs a time and a value, and times must rise strictly."},
    [RULE_EXTENDS_CYCLE] = {"extends-cycle", DEEM_SEVERITY_ERROR, "An agent extends itself.",
                            "Following `extends` leads back to where it began. Move what the "
                            "agents share to another, and let each extend that."},
    [RULE_CYCLE] = {"cycle", DEEM_SEVERITY_ERROR, "A constant, curve or state needs itself.",
                    "Following the names in its definition leads back to where it began. Write "
                    "one of them out."},
    [RULE_MISSING_KEY] = {"missing-key", DEEM_SEVERITY_ERROR, "A definition lacks a key it needs.",
                          "The key has no default. Add it, or check that it is indented as far as "
                          "the definition's other keys."},
    [RULE_MISSING_VALUE] = {"missing-value", DEEM_SEVERITY_ERROR, "A key or a list is empty.",
                            "The value was forgotten, or is not indented below its key. Write "
                            "it, or remove the key."},
    [RULE_CONFLICTING_KEYS] = {"conflicting-keys", DEEM_SEVERITY_ERROR,
                               "A key does not go with the rest of its definition.",
                               "It would be ignored, as `min` would be on a bool. Remove it, or "
                               "change the key that rules it out."},
    [RULE_BAD_NAME] = {"bad-name", DEEM_SEVERITY_ERROR, "This cannot be a name.",
                       "A name is made of letters, digits and `_`, in any script, and does not "
                       "start with a digit. The words of expressions, such as `not`, are taken."},
    [RULE_BAD_PATTERN] = {"bad-pattern", DEEM_SEVERITY_ERROR, "A regular expression is malformed.",
                          "Patterns follow PCRE2 and must match a whole text. In YAML, put one in "
                          "single quotes, which leave backslashes alone."},
    [RULE_MISPLACED] = {"misplaced", DEEM_SEVERITY_ERROR, "Something is used where it cannot work.",
                        "`random` works only in steps and spawns, a scenario's events have no "
                        "`self`, and a setting such as `radius` is fixed when the project loads."},
    [RULE_UNBOUND] = {"unbound", DEEM_SEVERITY_ERROR,
                      "The game has not registered a method or handler that is used.",
                      "Register a function of that name before loading. The tools load with "
                      "DEEM_LOAD_ALLOW_UNBOUND, and use the declaration in its place."},
    [RULE_REGISTRY_MISMATCH] = {"registry-mismatch", DEEM_SEVERITY_ERROR,
                                "A declaration differs from what the game registered.",
                                "The tools trust the declaration and the game trusts its own "
                                "function, so the two must agree."},

    [RULE_UNUSED] = {"unused", DEEM_SEVERITY_WARNING, "Nothing uses a definition.",
                     "It has no effect on any agent. Use it or remove it."},
    [RULE_FLAT_CURVE] = {"flat-curve", DEEM_SEVERITY_WARNING,
                         "A curve gives one score for every input.",
                         "The consideration ignores its input. Change the curve, or use "
                         "`priority` for a fixed weight."},
    [RULE_MISSING_BOOKENDS] = {"missing-bookends", DEEM_SEVERITY_WARNING,
                               "An input goes beyond 0..1 and has no bookends.",
                               "Most of its values give the same score. Add `bookends` to say "
                               "which range matters."},
    [RULE_CURVE_OVERSHOOT] = {"curve-overshoot", DEEM_SEVERITY_WARNING,
                              "A curve swings well outside 0..1.",
                              "Scores are clamped, so that stretch is flat. Soften the slopes."},
    [RULE_NEVER_PICKED] = {"never-picked", DEEM_SEVERITY_WARNING, "An option can never be picked.",
                           "It always scores 0, and a score of 0 drops an option. Check its "
                           "priority and its considerations."},
    [RULE_DEAD_ACTION] = {"dead-action", DEEM_SEVERITY_WARNING, "An action can never start.",
                          "Nothing can make its conditions true. If the game writes a variable "
                          "that they read, mark it `external: true`."},
    [RULE_ZERO_COST] = {"zero-cost", DEEM_SEVERITY_WARNING, "A step costs nothing.",
                        "The planner may add it to any plan for free, and searches longer. Give "
                        "it a small cost."},
    [RULE_CONTRADICTION] = {"contradiction", DEEM_SEVERITY_WARNING,
                            "Conditions cannot all be true.",
                            "Every condition of a list must hold at once. Join alternatives with "
                            "`or`."},
    [RULE_UNREACHABLE_GOAL] = {"unreachable-goal", DEEM_SEVERITY_WARNING,
                               "No plan can meet a goal.",
                               "None of the agent's actions brings one of its conditions about. "
                               "Add one that does, or mark the variable `external: true`."},
};

const RuleInfo *deem_rule_info(Rule rule) {
    return &rules[rule];
}

Rule deem_rule_named(const char *name) {
    Rule rule = 0;
    while (rule < RULE_COUNT && strcmp(rules[rule].name, name) != 0) rule++;
    return rule;
}
