/* The stages of a load, and the parts that several kinds of definition share. */
#ifndef DEEM_LOADER_DEFINITIONS_H
#define DEEM_LOADER_DEFINITIONS_H

#include "loader/expressions.h"

/* Finds every definition's name, so that any may be used before it is read. */
void deem_collect_sections(Loader *loader);

void deem_load_constants(Loader *loader);
void deem_load_variables(Loader *loader);
void deem_load_bindings(Loader *loader);
void deem_load_rates(Loader *loader);
void deem_load_curves(Loader *loader);
void deem_load_sensors(Loader *loader);
void deem_load_states(Loader *loader);
void deem_load_considerations(Loader *loader);
void deem_load_options(Loader *loader);
void deem_load_agents(Loader *loader);
void deem_load_unused_considerations(Loader *loader);
void deem_load_entities(Loader *loader);
void deem_load_scenarios(Loader *loader);
void deem_load_tests(Loader *loader);
void deem_load_lint_settings(Loader *loader);

/* Reads a section whose definitions may need each other, without recursion. When deem_await turns
 * `read` away, the result is dropped, and `read` runs again after what it waited for. */
void deem_read_in_order(Loader *loader, SymbolKind kind, void (*read)(Loader *, uint32_t index));

/* Whether a definition that `use` names has been read. It never will be if it is in a cycle. */
bool deem_await(Loader *loader, SymbolKind kind, uint32_t index, Name use);

/* Whether a method or handler can be called. Its first use reports it if it is not bound. */
bool deem_use_binding(Loader *loader, SymbolKind kind, uint32_t index, Name use);

typedef SLICE(deem_type) Types;

/* Such as "play(string, float)". */
const char *deem_signature(Loader *loader, const char *name, const deem_type *types,
                           uint32_t count);

/* A HeuristicKind; `otherwise` if it is left out or wrong. */
uint32_t deem_heuristic_read(Loader *loader, const Tree *tree, uint32_t otherwise);

/* A curve or its name; the default if it is left out, and null if it is wrong. */
const Curve *deem_curve_read(Loader *loader, const Tree *tree);

/* `inherited`, followed by a state, the name of one, or a list of these. */
Effects deem_state_read(Loader *loader, const Context *context, const Tree *tree,
                        Effects inherited);

Indexes deem_considerations_read(Loader *loader, const Context *context, const Tree *tree);

/* Sets an option's parameters from its `target` and `params`. False if an error may hide some. */
bool deem_parameters_read(Loader *loader, const Fields *fields, Option *option);

_Noreturn void deem_stop_at_parameter(Loader *loader, Place place);

/* An option with nothing but an entity parameter `target`, for expressions outside of options. */
const Option *deem_target_only(void);

void deem_steps_read(Loader *loader, const Context *context, const Tree *tree, Option *option);

/* A copy of an option, with the keys that an agent overrides. */
const Option *deem_option_override(Loader *loader, uint32_t index, const TreeEntry *entry);

/* Makes the names that a list of spawns gives known, before anything uses them. False if an error
 * may hide some. */
bool deem_spawns_declare(Loader *loader, const Context *context, const Tree *tree, bool is_later);

/* What a spawn or an entity that has not been read yet will be. */
Spawned deem_spawned_as(const Loader *loader, const Tree *spawn, uint32_t name, Place place);

Spawns deem_spawns_read(Loader *loader, const Context *context, const KeyTable *table,
                        const Tree *tree);

/* False if it is left out or wrong. */
bool deem_seed_read(Loader *loader, const Fields *fields, uint32_t index, uint64_t *seed);

/* Who a test is about, and what its expressions may name. */
typedef struct Subject {
    Context context;
    const AgentType *type; /* null if that is not known */
} Subject;

typedef enum Mentionable { MENTION_ACTION = 1, MENTION_GOAL = 2, MENTION_NONE = 4 } Mentionable;

/* `allowed` has a bit for each Mentionable. */
Mention deem_mention_read(Loader *loader, const Subject *subject, const Tree *tree,
                          unsigned allowed);

#endif
