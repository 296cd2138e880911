#include "document/diagnostics/rules.h"

#include <string.h>

#include "document/nearest.h"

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
    [RULE_LIMIT] =
        {"limit", DEEM_SEVERITY_ERROR, "The project is past a limit of the format.",
         "A project may have 64 MiB in 10,000 files, nesting 64 deep, 4,096 characters "
         "in an expression, and 1,000,000 nodes made by YAML aliases. A spreadsheet "
         "may have 100,000 rows and 5,000,000 values. Past these, loading stops at once."},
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
    [RULE_MISSING_COLUMN] = {"missing-column", DEEM_SEVERITY_WARNING,
                             "A spreadsheet lacks a column that its table declares.",
                             "Every row takes the column's default. A header that is misspelt "
                             "counts as a column of notes, and is passed over."},
    [RULE_BAD_PACKED_FILE] =
        {"bad-packed-file", DEEM_SEVERITY_ERROR, "A packed file cannot be loaded.",
         "It is cut short, altered, or from a later release. Pack the project again with `deem "
         "pack`, and copy the file as bytes and not as text."},
    [RULE_NOT_BUILT_IN] = {"not-built-in", DEEM_SEVERITY_ERROR,
                           "This build of deem lacks a part that the project needs.",
                           "The bundle leaves out YAML, JSON and patterns unless it is asked for "
                           "them. Load a packed file, or turn the option on."},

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
    [RULE_BAD_PATTERN] = {"bad-pattern", DEEM_SEVERITY_ERROR,
                          "A regular expression is malformed, or too costly to match.",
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

    [RULE_CONTRADICTION] =
        {"contradiction", DEEM_SEVERITY_WARNING, "Conditions cannot all be true.",
         "Every condition of a list must hold at once, and a variable never leaves its `min` and "
         "`max`. Correct a comparison, or join alternatives with `or`."},
    [RULE_ALWAYS_TRUE] =
        {"always-true", DEEM_SEVERITY_WARNING, "A condition cannot be false.",
         "It holds for every value that its variables may have, so it guards nothing. Often `>=` "
         "was written for `>`, or `or` for `and`. Correct it or remove it."},
    [RULE_FUTILE_EFFECT] =
        {"futile-effect", DEEM_SEVERITY_WARNING, "An effect cannot do what it says.",
         "It leaves its variable as it was, or gives it a value that `min` or `max` then clamps. "
         "Correct the value, or the variable's bounds or type."},
    [RULE_FLAT_CURVE] = {"flat-curve", DEEM_SEVERITY_WARNING,
                         "A curve gives one score for every input.",
                         "The consideration ignores its input. Change the curve, or use `priority` "
                         "for a fixed weight."},
    [RULE_CURVE_OVERSHOOT] =
        {"curve-overshoot", DEEM_SEVERITY_WARNING,
         "A curve's keys swing more than 0.05 outside 0..1.",
         "Scores are clamped, so that stretch is flat, and below 0 it drops the option. Soften the "
         "slopes, or leave them out and write `between: smooth`."},
    [RULE_MISSING_BOOKENDS] =
        {"missing-bookends", DEEM_SEVERITY_WARNING,
         "An input goes beyond 0..1 and has no bookends.",
         "Most of its values give the same score. Add `bookends` to say which range matters."},
    [RULE_ILL_FITTING_BOOKENDS] =
        {"ill-fitting-bookends", DEEM_SEVERITY_WARNING,
         "Bookends do not suit their input or their curve.",
         "Bookends scale an input to 0..1. If the input covers less than half of them, or the "
         "curve's keys lie mostly outside 0..1, most of the curve is never used."},
    [RULE_NEVER_PICKED] = {"never-picked", DEEM_SEVERITY_WARNING, "An option can never be picked.",
                           "It always scores 0, which drops an option, or it is a goal that is met "
                           "whenever it could start. Check its priority, its considerations and "
                           "its conditions. To take an inherited option away, use `without`."},
    [RULE_NEVER_WINS] = {"never-wins", DEEM_SEVERITY_WARNING,
                         "Another option always beats this one.",
                         "The other is always there to be picked, and stands in a higher tier or "
                         "scores more at its worst than this one at its best, or it comes earlier "
                         "under `select: first`. Change a `priority` "
                         "or a `tier`, or make the other the `default_action`."},
    [RULE_DEAD_ACTION] =
        {"dead-action", DEEM_SEVERITY_WARNING, "An action can never run.",
         "Nothing can make its conditions true, or it is a step that no plan has a use for. If the "
         "game writes a variable that the conditions read, mark it `external: true`. Beside goals, "
         "an action without considerations is only a step, unless it has `use: option`. An "
         "action over a table is also reported for a row that needs a key which nothing gives."},
    [RULE_UNREACHABLE_GOAL] =
        {"unreachable-goal", DEEM_SEVERITY_WARNING, "No plan can meet a goal.",
         "None of the agent's steps brings its conditions about. The planner knows of an action "
         "only its `effects` and `expects`, and does not imagine time passing. Add a step that "
         "does, or mark a variable that the game writes `external: true`."},
    [RULE_MISSING_SENSOR] = {"missing-sensor", DEEM_SEVERITY_WARNING,
                             "An agent uses a sensor that it does not have.",
                             "Such a sensor holds nothing, so it gives no targets and counts 0. "
                             "List it under the agent's `sensors`."},
    [RULE_ZERO_COST] =
        {"zero-cost", DEEM_SEVERITY_WARNING, "A step costs nothing.",
         "The planner may add it to any plan for free, and searches longer. Give it a small cost."},
    [RULE_FREE_CYCLE] = {"free-cycle", DEEM_SEVERITY_WARNING,
                         "Two steps undo each other at no cost.",
                         "A plan that goes back and forth between them is as cheap as one that "
                         "does not, so the agent may dither. Give at least one of them a cost."},
    [RULE_UNFILLABLE_ROLE] =
        {"unfillable-role", DEEM_SEVERITY_WARNING, "No agent can fill a role.",
         "A member must list the role's order and offer it to the squad, have the role's tags, be "
         "among the squad's `members`, and meet `where`. A squad that lacks a member for one role "
         "orders nobody, and its action fails."},
    [RULE_UNOFFERED_REQUEST] =
        {"unoffered-request", DEEM_SEVERITY_WARNING, "No agent can answer a request.",
         "A helper must list the action, offer it to the asker, and be among those that `from` or "
         "`pass_on` names. Without one, an action that asks is never an option or a step."},
    [RULE_NEVER_ASKED] =
        {"never-asked", DEEM_SEVERITY_WARNING, "Nothing asks for an option that is on request.",
         "With `on_request`, an action or a goal is an option only while another agent asks for "
         "it, through an action's `request` or the `order` of a role."},
    [RULE_SHORT_TIMEOUT] = {"short-timeout", DEEM_SEVERITY_WARNING,
                            "A request or an order always times out.",
                            "The waits of the action that is asked for add up to its `timeout` or "
                            "more. The default is 60 seconds, counted from when it is asked for."},
    [RULE_UNUSABLE_OBJECT] = {"unusable-object", DEEM_SEVERITY_WARNING,
                              "A smart object's action reaches no agent.",
                              "An agent type gets the action if it lists the tags of `offered_to` "
                              "and has a sensor, and can use it only on an object that a sensor "
                              "holds and that has all of the action's tags. With `sensed: false` "
                              "every agent knows of every object."},
    [RULE_SILENT_SIGNAL] = {"silent-signal", DEEM_SEVERITY_WARNING,
                            "A sensor hears a signal that nothing emits.",
                            "Only an `emit` step makes a signal. For what the game reports, write "
                            "`manual: true` in place of `hears`."},
    [RULE_FUTILE_PROFILE] = {"futile-profile", DEEM_SEVERITY_WARNING,
                             "A profile, or an entry of one, changes nothing.",
                             "It is empty, gives only the values that hold without it, or sets the "
                             "priority of an action that is never scored. A profile that an "
                             "expression asks for by name may be empty."},
    [RULE_FUTILE_LEARNING] =
        {"futile-learning", DEEM_SEVERITY_WARNING,
         "A learned factor cannot do what it is meant to.",
         "Its settings keep it at 1, it is kept `per_target` by an action without a target, `from` "
         "or `trust` lets it learn nothing from others, or "
         "`learned` reads one that the agent never learns."},
    [RULE_COST_RAISES_SCORE] =
        {"cost-raises-score", DEEM_SEVERITY_WARNING, "A score rises with `plan_cost()`.",
         "A goal counts as free until it is planned, and is planned only if it wins as such. So "
         "its score must be highest at a cost of 0, or it may never get its turn."},
    [RULE_COARSE_GRID] =
        {"coarse-grid", DEEM_SEVERITY_WARNING, "A radius does not suit its grid.",
         "A source stamps only the cells whose middles it reaches, so one that is narrower than a "
         "cell flickers as it moves, or leaves no mark. Points `around` a place lie on a fixed "
         "grid too, and a small circle may hold none. A level's mesh with much rough ground is "
         "measured in coarser voxels, in which a doorway may count as shut."},
    [RULE_RISING_FALLOFF] = {"rising-falloff", DEEM_SEVERITY_WARNING,
                             "A source is strongest at its rim.",
                             "A falloff's input runs from 0 at the entity to 1 at the radius, so a "
                             "rising curve such as `linear` stamps a ring that ends in a cliff. A "
                             "ring that fades out again is not reported."},
    [RULE_SENSOR_LIMIT] = {"sensor-limit", DEEM_SEVERITY_WARNING,
                           "A count stops at its sensor's `max` while the score would go on.",
                           "A sensor keeps only its nearest `max` entities, which is 64 unless it "
                           "says otherwise. Raise its `max`, or end the bookends there."},
    [RULE_UNHELD_POSITION] = {"unheld-position", DEEM_SEVERITY_WARNING,
                              "`last_position` is read of what the sensor may not hold.",
                              "It then gives the origin. Require that the entity's `age` is "
                              "finite, or take it as a parameter from that sensor."},
    [RULE_STALE_REQUIREMENT] =
        {"stale-requirement", DEEM_SEVERITY_WARNING,
         "Another agent can use up what an action required, before it is spent.",
         "`requires` is checked only at the start. If two agents begin with one loaf in the store, "
         "both are fed, and the count is clamped. Repeat the condition under `while`, or `claim` "
         "the entity."},
    [RULE_LOWERS_OWN_SCORE] = {"lowers-own-score", DEEM_SEVERITY_WARNING,
                               "An action lowers its own score as it runs.",
                               "A rival then overtakes it before it ends, its score recovers, and "
                               "the agent goes back and forth. `rescore: false` keeps the score "
                               "that it started with, and `locked` steps cannot be interrupted."},
    [RULE_NO_WAY_OUT] =
        {"no-way-out", DEEM_SEVERITY_WARNING,
         "An agent can come to a value of an enum, or a group, that it never leaves.",
         "With that value none of its options can start, nothing else changes the "
         "variable, and no condition asks for the value. Give it an action that "
         "leads out, or mark the variable `external: true`. A group is never left if nothing makes "
         "its `while` false, and no option beside it can take its place."},
    [RULE_ENDLESS_CALL] = {"endless-call", DEEM_SEVERITY_WARNING,
                           "Steps wait for something that cannot end.",
                           "An action always leads back to itself, a step follows one that never "
                           "succeeds, or an `on_exit` never ends. An endless `repeat` never "
                           "succeeds, and nor does a group that always has an option."},
    [RULE_DEAD_STEP] = {"dead-step", DEEM_SEVERITY_WARNING, "A step comes after a `become`.",
                        "`become` ends its action and every other, so nothing that follows it is "
                        "taken. Put the step before it, or give it to the new type."},
    [RULE_UNREHEARSED_STEP] =
        {"unrehearsed-step", DEEM_SEVERITY_WARNING, "A lookahead skips something that matters.",
         "A rehearsal passes over `together`, `race`, `on_exit`, `finally`, steps that draw "
         "`random`, and the options of a group without `once`. It may then miss a way, or find one "
         "that fails in fact. Say what they change under `expects`, and what they need under "
         "`requires`."},
    [RULE_FUTILE_KEY] =
        {"futile-key", DEEM_SEVERITY_WARNING,
         "An action that is never picked has keys for picking.",
         "`tier`, `priority`, `considerations`, `inertia`, `rescore` and `channels` count when an "
         "agent or a group decides, and not for a `run` or a step of a plan. "
         "Beside goals, an action without considerations is only a step, unless it has `use`."},
    [RULE_TWO_MOVERS] = {"two-movers", DEEM_SEVERITY_WARNING,
                         "Two options that run side by side both move the agent.",
                         "The step that began later moves it, and the other waits. Give both "
                         "options a channel in common."},
    [RULE_TOO_MANY_ARGUMENTS] = {"too-many-arguments", DEEM_SEVERITY_WARNING,
                                 "An option has more than 100,000 combinations of arguments.",
                                 "It is left out of every decision and plan. Narrow its ranges, or "
                                 "choose the values in separate actions."},
    [RULE_STORED_TIME] = {"stored-time", DEEM_SEVERITY_WARNING,
                          "A float stores `time()`, and so grows coarse in a long game.",
                          "A float has 32 bits: after 10 hours it tells only every 250th of a "
                          "second, and after 1,000 hours every quarter. `since(action)` stays "
                          "exact, and so does a variable with `rate: 1` that is set to 0."},
    [RULE_SHADOWED_NAME] = {"shadowed-name", DEEM_SEVERITY_WARNING,
                            "A curve has the name of a preset, or a method that of a function.",
                            "Every file of the project then gets the project's own, also where the "
                            "built-in one was meant. Rename it."},
    [RULE_KEY_ORDER] =
        {"key-order", DEEM_SEVERITY_WARNING, "The order of a JSON object's keys matters.",
         "Tools that sort keys would change the order of parameters, of roles, of "
         "rows, or of values that read each other. Write a list with one object for each."},
    [RULE_EMPTY_FILE] = {"empty-file", DEEM_SEVERITY_WARNING, "A definition file is empty.",
                         "A save that failed can leave one, and its definitions are then missing. "
                         "Restore the file, remove it, or write a comment in it."},
    [RULE_ROUNDED_VALUE] = {"rounded-value", DEEM_SEVERITY_WARNING,
                            "A number lies between two that its variable can hold.",
                            "An int is cut toward zero after each effect, so taking 0.5 from 10 "
                            "takes 1 and adding 0.5 adds nothing. A float with a `step` is rounded "
                            "to it. Change the number, or the variable's type or `step`."},
    [RULE_SHARED_IN_STATE] = {"shared-in-state", DEEM_SEVERITY_WARNING,
                              "The state of an agent type or a spawn sets a shared variable.",
                              "There is one value for the whole world, so each newcomer overwrites "
                              "what the scenario or the game has set. Give the variable a "
                              "`default`, or set it in a scenario's `state` or with `set`."},
    [RULE_UNSENSED_TARGET] = {"unsensed-target", DEEM_SEVERITY_WARNING,
                              "A parameter takes from a sensor what that does not notice.",
                              "A sensor holds only entities with one of its own `tags`, and a "
                              "parameter's `tag` picks among those. Add the tag to the sensor's."},
    [RULE_VACUOUS_TEST] =
        {"vacuous-test", DEEM_SEVERITY_WARNING,
         "A test has an expectation that cannot fail, or an event that never happens.",
         "`always` and `never` are checked after each tick, and `run: 0` has "
         "none. An agent also never starts an action that it does not have. An event after time 0 "
         "needs a `run` that lasts until then."},
    [RULE_MAY_IDLE] = {"may-idle", DEEM_SEVERITY_NOTE, "An agent can be left with nothing to do.",
                       "Each of its options can be unavailable or score 0, and it has no "
                       "`default_action`. It then stands still until something changes."},
    [RULE_SHARED_CONSIDERATION] =
        {"shared-consideration", DEEM_SEVERITY_NOTE,
         "Several agent types share a named consideration.",
         "Tuning it for one type changes the others. If they should differ, give one a "
         "consideration of its own by overriding the option's `considerations`. Types that only "
         "inherit it are not counted."},
    [RULE_SLOW_LOOP] =
        {"slow-loop", DEEM_SEVERITY_NOTE, "A score visits a large tag for each of its targets.",
         "The project spawns 1,000 or more entities with that tag, and every agent goes through "
         "them all for every target, each time that it thinks. A filter that bounds the "
         "`distance` to the member visits only those nearby."},
    [RULE_SLOW_RATE] =
        {"slow-rate", DEEM_SEVERITY_NOTE, "A `rate` asks for a way in every tick.",
         "It does so for each entity, and cannot wait for the planning budget as steps do. "
         "Use `distance`, or have a step keep the length in a variable."},
    [RULE_UNUSED] =
        {"unused", DEEM_SEVERITY_WARNING, "Nothing uses a definition.",
         "It has no effect on any agent. Use it or remove it. Agents, entities, scenarios, methods "
         "and handlers are never reported, as the game may use them. A keyed variable is also "
         "reported if it is only read or only written, and so is a loop's name that is never used, "
         "unless it starts with `_`."},
    [RULE_BLOCKED_SPAWN] = {"blocked-spawn", DEEM_SEVERITY_WARNING,
                            "An agent starts inside a wall, or off the level's ground.",
                            "It finds no way from there, or comes out on whichever side is "
                            "nearer. Doors do not count, as they may be open."},
    [RULE_UNREACHABLE_PLACE] = {"unreachable-place", DEEM_SEVERITY_WARNING,
                                "No agent that would walk to a place can get there.",
                                "There is no way from where those agents start, even with every "
                                "door open. So each `move_to` there fails."},
    [RULE_LEAKY_WALL] =
        {"leaky-wall", DEEM_SEVERITY_WARNING, "A wall does not stop agents where it seems to.",
         "A wall stands on the straight line between its ends, so it may be buried in a hill, or "
         "hang above a dip. "
         "And its default `height` is in metres, which is too low in a level of smaller units."},
    [RULE_SIMILAR_TAG] = {"similar-tag", DEEM_SEVERITY_NOTE,
                          "A tag that nothing is given looks like one that something is.",
                          "A tag exists by being mentioned, so a misspelt one loads and then "
                          "matches nothing. There is no mistake if the game gives the tag."},
    [RULE_UNGIVEN_TAG] =
        {"ungiven-tag", DEEM_SEVERITY_NOTE,
         "A role or a request depends on a tag that only the game can give.",
         "No agent that would otherwise do has the tag in any file. There is no mistake if the "
         "game gives it. A tag that another agent type lists is not taken to be the game's."},
    [RULE_NAMING] = {"naming", DEEM_SEVERITY_WARNING, "A name breaks the project's convention.",
                     "Each kind of name may have a pattern under `naming` in the `lint` section, "
                     "which a name must match whole."},
    [RULE_UNUSED_SUPPRESSION] = {"unused-suppression", DEEM_SEVERITY_WARNING,
                                 "A suppression has nothing to suppress.",
                                 "What it excused is gone, and it would now hide a new mistake. "
                                 "Remove it; `--fix` does so for a comment."},
    [RULE_BAD_SUPPRESSION] = {"bad-suppression", DEEM_SEVERITY_WARNING,
                              "A suppression cannot work.",
                              "Write `# deem: ignore RULE, RULE -- reason` on a line or above it, "
                              "`# deem: ignore-file RULE` anywhere in a file, or the key `$ignore` "
                              "with a list of rules. Errors cannot be suppressed."},
    [RULE_ANALYSIS_LIMIT] =
        {"analysis-limit", DEEM_SEVERITY_NOTE,
         "The linter stopped before it had looked at everything.",
         "Its work is bounded in proportion to the project's size. Very many agent types that each "
         "inherit very many options can pass that bound."},
};

const RuleInfo *deem_rule_info(Rule rule) {
    return &rules[rule];
}

const char *deem_severity_word(deem_severity severity) {
    static const char *const words[] = {[DEEM_SEVERITY_NOTE] = "note",
                                        [DEEM_SEVERITY_WARNING] = "warning",
                                        [DEEM_SEVERITY_ERROR] = "error"};
    return words[severity];
}

Rule deem_rule_named(const char *name) {
    Rule rule = 0;
    while (rule < RULE_COUNT && strcmp(rules[rule].name, name) != 0) rule++;
    return rule;
}

const char *deem_rule_nearest(const char *written, size_t length) {
    Nearest nearest = deem_nearest_start(written, length);
    for (Rule rule = 0; rule < RULE_COUNT; rule++) deem_nearest_offer(&nearest, rules[rule].name);
    return nearest.best;
}
