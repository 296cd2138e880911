/* The stages of a load, and the parts that several kinds of definition share. */
#ifndef DEEM_LOADER_SECTIONS_DEFINITIONS_H
#define DEEM_LOADER_SECTIONS_DEFINITIONS_H

#include "loader/core/load_order.h"
#include "loader/expr/bindings.h"
#include "loader/expr/curve_names.h"
#include "loader/expr/varied.h"

/* Finds every definition's name, so that any may be used before it is read. */
void deem_collect_sections(Loader *loader);

void deem_load_up(Loader *loader);
void deem_load_table_rows(Loader *loader);
void deem_load_table_columns(Loader *loader);
void deem_load_named_expressions(Loader *loader);
void deem_load_constants(Loader *loader);
void deem_load_profiles(Loader *loader);
void deem_load_variables(Loader *loader);
void deem_load_rates(Loader *loader);
void deem_load_curves(Loader *loader);
void deem_load_levels(Loader *loader);
void deem_load_sensors(Loader *loader);
void deem_load_maps(Loader *loader);
void deem_load_states(Loader *loader);
void deem_load_considerations(Loader *loader);
void deem_load_signatures(Loader *loader);
void deem_load_options(Loader *loader);
void deem_load_agents(Loader *loader);
void deem_load_unused_considerations(Loader *loader);
void deem_load_entities(Loader *loader);
void deem_load_scenarios(Loader *loader);
void deem_load_tests(Loader *loader);
void deem_load_lint_settings(Loader *loader);

/* Reads the keys of a variable, or those of them that a column has. */
void deem_variable_read(Loader *loader, const KeyTable *keys, const Tree *tree, Variable *variable);

/* A value as a variable without a `step` stores it; NO_EXPR if it is left out or does not fit. */
Expr deem_fixed_value_read(Loader *loader, const Variable *variable, const Tree *tree);

/* Reports a name that is taken by something which is called in the same way. */
bool deem_check_is_callable(Loader *loader, const Label *label, const char *noun);

/* A curve or its name; the default if it is left out, and null if it is wrong. */
const Curve *deem_curve_read(Loader *loader, const Tree *tree);

/* A profile that is named, as its variables hold it; `otherwise` if it is left out or wrong. */
uint32_t deem_profile_read(Loader *loader, const Tree *tree, uint32_t otherwise);

/* The same for a level, as a scenario holds it. */
uint32_t deem_level_read(Loader *loader, const Tree *tree, uint32_t otherwise);

/* An option's written priority, or what the profile at hand puts in its place. */
Expr deem_vary_priority(Loader *loader, const Context *context, const Option *option);

static inline double setting_or(Loader *loader, const Fields *fields, uint32_t index,
                                double otherwise, Expr *varied) {
    const Key *key = field_key(fields, index);
    (key->form == FORM_EXPRESSION ? deem_agent_setting_read : deem_setting_read)(
        loader, key, fields->values[index], &otherwise, varied);
    return otherwise;
}

/* A key among those that a state or a cell gives values for. NO_EXPR if it is wrong or `none`. */
Expr deem_state_key_read(Loader *loader, const Context *context, const Variable *variable,
                         const Tree *key);

/* `inherited`, followed by a state, the name of one, or a list of these. */
Effects deem_state_read(Loader *loader, const Context *context, const Tree *tree,
                        Effects inherited);

Indexes deem_considerations_read(Loader *loader, const Context *context, const Tree *tree);

/* Sets an option's parameters from its `target` and `params`, after `first` unless that is null.
 * False if an error may hide some. */
bool deem_parameters_read(Loader *loader, const Fields *fields, const Parameter *first,
                          Option *option);

/* A parameter that no file names, with no values yet. */
Parameter deem_given_parameter(const char *name, const char *doc, Place place);

typedef enum DomainUse {
    CHOOSES_HELPER,
    CHOOSES_OBJECT, /* which must be sensed, unless it says otherwise */
    CHOOSES_GROUP   /* which is no parameter, and so cannot claim */
} DomainUse;

/* A domain that must be of entities, for which a tag alone may stand. Null gives every entity. */
void deem_entity_domain_read(Loader *loader, const Tree *tree, DomainUse use, Parameter *parameter);

/* Reads the keys that give an option parameters of their own, and then the others. The action that
 * it requests, if any, must have had its turn. False if an error may hide some. */
bool deem_signature_read(Loader *loader, Fields *fields, Option *option);

/* Gives an action with a `request` what it takes from the action that it asks for. */
void deem_request_finish(Loader *loader, const Fields *fields, Option *option);

/* The goal by which an agent does an action on request. */
const Option *deem_action_goal_for(Loader *loader, const Option *action);

void deem_pass_on_read(Loader *loader, const Tree *tree, Option *option);
void deem_roles_read(Loader *loader, const Context *context, const Tree *tree, Step *step);
const Learning *deem_learning_read(Loader *loader, const Tree *tree);

/* The factor on an action's cost, or NO_EXPR if it does not learn. */
Expr deem_learned_expr(Loader *loader, const Option *action);

/* Puts an action's steps together: `do`, then its request or its options, and `on_exit`. */
void deem_assemble_steps(Loader *loader, Option *option);

/* A copy for the expressions of a step, which see one more parameter. */
const Option *deem_with_parameter(Loader *loader, const Option *option, Parameter parameter);

/* groups.c */
void deem_group_read(Loader *loader, const Tree *tree, Option *option);
Channels deem_channels_read(Loader *loader, const Tree *tree);

/* Reads the keys that groups override, once the options that they copy are complete. */
void deem_read_group_overrides(Loader *loader);

/* Reports the keys of nested behaviour that exclude each other. */
void deem_check_nesting(Loader *loader, const Fields *written, const Option *option);

/* inner_abilities.c: adds what an agent's abilities run, and what its groups hold. */
void deem_add_inner_abilities(Loader *loader, AgentType *type);

/* Whether one of its groups, at any depth, holds a goal. */
bool deem_holds_goal(Loader *loader, const Option *option);

/* Such as `priority` under `- shoot:` but no deeper than `shoot`. It is reported. */
bool deem_is_stray_key(Loader *loader, const Key *key, const TreeEntry *entry);

/* An option with nothing but an entity parameter `target`, for expressions outside of options. */
const Option *deem_target_only(void);

/* Empty, or led by one sequence. */
Steps deem_steps_read(Loader *loader, const Context *context, const Tree *tree);

/* A copy of an option, with the keys that an agent overrides. */
const Option *deem_option_override(Loader *loader, uint32_t index, const TreeEntry *entry);

/* Makes the names that a list of spawns gives known, before anything uses them. False if an error
 * may hide some. */
bool deem_spawns_declare(Loader *loader, const Context *context, const Tree *tree, bool is_later);

/* What a spawn or an entity that has not been read yet will be. */
Spawned deem_spawned_as(const Loader *loader, const Tree *spawn, uint32_t name, Place place);

/* Its index in `entity_names`, to which it is added if it is new. */
uint32_t deem_entity_name(Loader *loader, Name name);

Spawns deem_spawns_read(Loader *loader, const Context *context, const KeyTable *table,
                        const Tree *tree);

/* False if it is left out or wrong. */
bool deem_seed_read(Loader *loader, const Fields *fields, uint32_t index, uint64_t *seed);
Indexes deem_entity_list_read(Loader *loader, const Context *context, const Tree *tree);
Stimuli deem_stimuli_read(Loader *loader, const Context *context, const Tree *tree);

/* Declares the names that a list of events spawns. False if some may be missing. */
bool deem_events_declare(Loader *loader, const Context *context, Items items);
ScenarioEvents deem_events_read(Loader *loader, const Context *context, Items items,
                                ScenarioEvents earlier);

/* Who a test is about, and what its expressions may name. */
typedef struct Subject {
    Context context;
    const AgentType *type; /* null if that is not known */
} Subject;

typedef enum Mentionable { MENTION_ACTION = 1, MENTION_GOAL = 2, MENTION_NONE = 4 } Mentionable;

/* `allowed` has a bit for each Mentionable. */
Mention deem_mention_read(Loader *loader, const Subject *subject, const Tree *tree,
                          unsigned allowed);

/* A signal, as `emits` lists it. */
Mention deem_signal_mention_read(Loader *loader, const Subject *subject, const Tree *tree);

#endif
