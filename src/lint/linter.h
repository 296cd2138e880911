/* The state of one lint, and its families of rules. Private to this layer. */
#ifndef DEEM_LINT_LINTER_H
#define DEEM_LINT_LINTER_H

#include "base/number.h"
#include "lint/solver.h"
#include "lint/suppressions.h"
#include "loader/load.h"

#define HELP(linter, ...) deem_report_help((linter)->diagnostics, __VA_ARGS__)
#define RELATE(linter, ...) deem_report_related((linter)->diagnostics, __VA_ARGS__)
#define PHRASE(linter, ...) deem_arena_format(&(linter)->arena, __VA_ARGS__)

/* A definition, or an agent's overridden copy of one. */
typedef struct Variant {
    const Option *option;
    bool is_listed;        /* by some agent */
    bool is_contradictory; /* which is reported, and explains all else that is wrong with it */
    bool has_priced_rows;  /* its cost has been checked for each row */
} Variant;

/* What the project does with an action or a goal, in all its variants. */
typedef struct Usage {
    bool is_listed, competes; /* in some agent type */
    bool is_scored_by_run;    /* some `run` leaves its arguments to be chosen */
    bool is_asked;            /* a request or a role names it */
    bool is_needed;           /* and an agent has that */
} Usage;

struct Linter {
    Arena arena;
    const Load *load;
    const Model *model;
    deem_diagnostics *diagnostics;
    Suppressions suppressions;
    bool is_incomplete;

    /* These are set only for a project that loads. */
    Budget budget;
    Solver solver;         /* between analyses, its outlook is `declared` */
    const Range *declared; /* for each variable */
    ARRAY(Variant) variants;
    Map variant_index;
    Usage *usages;     /* for each definition */
    Map misspelt_tags; /* the names of those that are reported as similar to another */
    ARRAY(const WrittenPart *) stuck_uses; /* of named expressions that are reported themselves */
    Map bequests;                          /* the abilities of each type that is extended */
    bool *is_abstract; /* for each agent type: it is extended, and nothing spawns or becomes it */
    bool *is_become;   /* for each agent type: a `become` step names it */
};

/* Null if the rule is off or suppressed there; the functions that take a finding then do nothing.
 */
Diagnostic *deem_lint_report(Linter *linter, Rule rule, Place place, const char *format, ...)
    PRINTF_LIKE(4, 5);

/* Notes that some analysis was left unfinished. */
void deem_lint_stop_short(Linter *linter, Place place, const char *message);

/* The project's level for a rule, or LEVEL_OFF. */
deem_severity deem_lint_level(const Linter *linter, Rule rule);

/* Sets the fields that analyses of the model need. */
void deem_lint_survey(Linter *linter);

static inline Variant *variant_of(const Linter *linter, const Option *option) {
    return &linter->variants.items[map_get(&linter->variant_index, (uintptr_t)option)];
}

static inline Outlook declared_outlook(const Linter *linter) {
    return (Outlook){linter->declared, linter->declared};
}

/* Whether some `run` or group gives the parameter its value. */
static inline bool is_given(const Linter *linter, const Option *option, uint32_t parameter) {
    return linter->solver.given[option->definition] >> parameter & 1;
}

static inline bool becomes_another(const Option *option) {
    EACH (const Step, step, option->steps) {
        if (step->kind == STEP_BECOME) return true;
    }
    return false;
}

/* Whether an agent type has an ability only because the type that it extends does. */
bool deem_is_inherited(const Linter *linter, const AgentType *type, const Ability *ability);

typedef void SpawnVisitor(void *context, Spawns spawns);

/* The first visits the lists of spawns outside of actions, and the second all. */
void deem_visit_scene_spawns(const Model *model, SpawnVisitor *visit, void *context);
void deem_visit_spawns(const Linter *linter, SpawnVisitor *visit, void *context);

typedef void EffectsVisitor(void *context, Effects effects);

/* The first visits the states and events of scenarios and tests, without those of their spawns.
 * The second visits all that an option writes or expects. */
void deem_visit_scene_effects(const Model *model, EffectsVisitor *visit, void *context);
void deem_visit_effects(const Option *option, EffectsVisitor *visit, void *context);

static inline const Label *row_label(const Model *model, uint32_t enumeration, uint32_t row) {
    return &model->enumerations.items[enumeration].values.items[row];
}

/* Such as "craft(axe)". */
const char *deem_call_phrase(Linter *linter, const Option *option, uint32_t parameter,
                             uint32_t row);

/* Whether a list holds an index. */
bool deem_lists(Linter *linter, Indexes list, uint32_t index);

/* It holds whatever the game reports. */
static inline bool is_fed_by_game(const Sensor *sensor) {
    return sensor->is_manual && !sensor->signals.count;
}

/* To three decimals at most. */
NumberText deem_rounded_text(double number);

/* Such as "from 0 to 100", "at least 0" or "always 3". */
const char *deem_numbers_phrase(Linter *linter, Range range);

/* The same for a variable of any type, to follow its name: "is always false". Null if there is
 * nothing short to say. */
const char *deem_values_phrase(Linter *linter, const Variable *variable, Range range);

/* The first variable that an expression reads and that `fits`, if given, accepts; or NO_INDEX.
 * Those that hold profiles are passed over. */
uint32_t deem_find_variable(Linter *linter, Expr expr,
                            bool (*fits)(void *context, const Node *read), void *context);

/* The first node of an expression with this operation, or NO_EXPR. `subject` may be NO_INDEX. */
Expr deem_find_operation(Linter *linter, Expr expr, Op op, uint32_t subject);

/* Whether `part` is the expression or stands in it. */
bool deem_contains(Linter *linter, Expr expr, Expr part);

/* Points a finding at the sensor that an expression counts, and says to raise its `max`. */
void deem_blame_sensor_limit(Linter *linter, Diagnostic *found, Expr expr);

/* Whether a consideration would give more scores if no sensor had a `max`. */
bool deem_is_cut_by_sensor(Linter *linter, const Consideration *consideration);

/* Whether the condition is, or uses, a named expression that is reported as never or always true.
 */
bool deem_is_explained(Linter *linter, Expr expr, const char *text);

/* A consideration's scores, under the solver's assumptions. */
Range deem_score_range(Linter *linter, const Consideration *consideration);

/* Reports a number that an int or a stepped float is given or changed by, if it gets rounded. */
void deem_check_rounding(Linter *linter, const Variable *variable, double number, Place place);

/* The same for each effect whose number is fixed. */
void deem_check_effects_rounding(Linter *linter, Effects effects);

void deem_lint_files(Linter *linter);
void deem_lint_senses(Linter *linter);
void deem_lint_races(Linter *linter);
void deem_lint_limits(Linter *linter);
void deem_lint_naming(Linter *linter);
void deem_lint_usage(Linter *linter);
void deem_lint_conditions(Linter *linter);
void deem_lint_loops(Linter *linter);
void deem_lint_effects(Linter *linter);
void deem_lint_states(Linter *linter);
void deem_lint_expectations(Linter *linter);
void deem_lint_curves(Linter *linter);
void deem_lint_sharing(Linter *linter);
void deem_lint_profiles(Linter *linter);
void deem_lint_learning(Linter *linter);
void deem_lint_grids(Linter *linter);
void deem_lint_levels(Linter *linter);
void deem_lint_agents(Linter *linter);

#endif
