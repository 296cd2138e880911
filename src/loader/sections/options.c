/* Actions and goals, and the copies that agents override. */
#include "base/bits.h"
#include "loader/expr/compiler.h"
#include "loader/sections/definitions.h"
#include "model/loops.h"

static Context scoring_context(const Context *context, const Option *option) {
    Context scoring = *context;
    scoring.is_score = true;
    scoring.may_weigh_cost = option->is_goal || option->is_on_request || context->is_incomplete;
    return scoring;
}

static uint16_t read_cooldown_per(Loader *loader, const Context *context, const Tree *tree) {
    uint16_t parameters = 0;
    Items items = deem_items(loader, tree);
    EACH (const Tree, item, items) {
        if (!deem_expect_scalar(loader, item, "the name of a parameter")) continue;
        uint32_t index = deem_parameter_find(context, name_in(item));
        if (index != NO_INDEX) {
            deem_note(loader, SYMBOL_PARAMETER, ROLE_REFERENCE, context->option->definition,
                      name_in(item));
            parameters |= (uint16_t)(1u << index);
        } else if (!context->is_incomplete) {
            Diagnostic *found =
                REPORT(loader, RULE_UNKNOWN_NAME, item->place, "`%s` has no parameter `%s`",
                       context->option->label.text, item->text);
            Suggestion suggestion = deem_suggestion(loader, found, name_in(item));
            EACH (const Parameter, parameter, context->option->parameters)
                deem_suggest(&suggestion, parameter->label.text);
            if (!deem_help_nearest(&suggestion) && !deem_help_listing(&suggestion, "write"))
                HELP(loader, found, "add it to its `params`");
        }
    }
    return parameters;
}

static const char *spell_channels(Loader *loader, Channels channels) {
    const char *text = "";
    for (; channels; channels &= channels - 1) {
        const char *name = loader->channels.items[lowest_bit(channels)].text;
        text = *text ? deem_arena_format(loader->kept, "%s, %s", text, name) : name;
    }
    return text;
}

static void read_common_key(Loader *loader, const Context *context, const Fields *fields,
                            uint32_t key, Option *option) {
    const Tree *tree = fields->values[key];
    Context scoring = scoring_context(context, option);
    switch (key) {
    case OPTION_REQUIRES:
        option->requires
        = deem_compile_conditions(loader, context, tree);
        break;
    case OPTION_WHILE: option->whiles = deem_compile_conditions(loader, context, tree); break;
    case OPTION_CONSIDERATIONS:
        option->considerations = deem_considerations_read(loader, &scoring, tree);
        break;
    case OPTION_PRIORITY:
        option->priority = deem_compile_formula(loader, &scoring, fields, key);
        option->written_priority = option->priority.expr;
        break;
    case OPTION_TIER: option->tier = (int32_t)field_value(loader, fields, key); break;
    case OPTION_INERTIA: option->inertia = (float)field_or(loader, fields, key, NAN); break;
    case OPTION_RESCORE: option->rescores = field_value(loader, fields, key); break;
    case OPTION_COOLDOWN:
        option->cooldown = deem_compile_formula(loader, context, fields, key);
        break;
    case OPTION_COOLDOWN_PER:
        option->cooldown_per = read_cooldown_per(loader, context, tree);
        break;
    case OPTION_RETRY_AFTER: option->retry_after = field_value(loader, fields, key); break;
    case OPTION_OFFERED_TO:
        option->offered_to = deem_field_references(loader, fields, key, (Indexes){0});
        break;
    case OPTION_CHANNELS:
        option->gives_channels = tree != NULL;
        option->channels = tree ? deem_channels_read(loader, tree) : MAIN_CHANNEL;
        option->channels_text = tree ? spell_channels(loader, option->channels) : "main";
        break;
    default: break;
    }
}

static void read_replan(Loader *loader, const Fields *fields, Option *goal) {
    const Tree *tree = fields->values[GOAL_REPLAN];
    const Key *key = field_key(fields, GOAL_REPLAN);
    if (!deem_expect_scalar(loader, tree, "one word or a number")) return;
    const Word *word = deem_word_find(key->words, tree);
    bool is_number = deem_text_is_number(tree->text, tree->length, &(double){0}) ||
                     strpbrk(tree->text, "+-*/(") ||
                     deem_lookup(loader, SYMBOL_CONSTANT, name_in(tree)) != NO_INDEX;
    Key of_words = {key->name, key->help, FORM_WORD, .words = key->words};
    double value = 0;
    deem_scalar_read(loader, word || !is_number ? &of_words : key, tree, &value);
    goal->replans_each_step = word && value == REPLAN_EACH_STEP;
    goal->replan_every = word ? 0 : value;
}

static void read_action_key(Loader *loader, const Context *context, const Fields *fields,
                            uint32_t key, Option *option) {
    const Tree *tree = fields->values[key];
    switch (key) {
    case ACTION_USE: option->use = (Use)field_or(loader, fields, key, USE_DEFAULT); break;
    case ACTION_COST:
        option->cost = deem_compile_formula(loader, context, fields, key);
        option->written_cost = option->cost.expr;
        break;
    case ACTION_EFFECTS: option->effects = deem_compile_effects(loader, context, tree); break;
    case ACTION_EXPECTS: option->expects = deem_compile_effects(loader, context, tree); break;
    case ACTION_FINALLY: option->finally = deem_compile_effects(loader, context, tree); break;
    case ACTION_DO: option->written_steps = deem_steps_read(loader, context, tree); break;
    case ACTION_ON_EXIT: option->written_exit = deem_steps_read(loader, context, tree); break;
    case ACTION_RESUME: option->resume = field_value(loader, fields, key); break;
    case ACTION_LOOKAHEAD: option->has_lookahead = field_value(loader, fields, key); break;
    case ACTION_OPTIONS:
        if (deem_some_items(loader, fields, key).count) deem_group_read(loader, tree, option);
        break;
    case ACTION_SELECT: option->select = (Select)field_value(loader, fields, key); break;
    case ACTION_TOP_N: option->top_n = (uint32_t)field_value(loader, fields, key); break;
    case ACTION_ONCE: option->is_once = field_value(loader, fields, key); break;
    case ACTION_PASS_ON: deem_pass_on_read(loader, tree, option); break;
    case ACTION_LEARN: option->learning = deem_learning_read(loader, tree); break;
    default: break;
    }
}

/* Every key but the parameters. One that is left out stays as it is. */
static void read_body(Loader *loader, Fields *fields, bool has_all_parameters, Option *option) {
    if (has_all_parameters && !fields->is_incomplete && !option->is_on_request) {
        if (!option->is_goal)
            deem_refuse_key(loader, fields, ACTION_PASS_ON, "needs `on_request: true`");
        if (!option->is_of_object)
            deem_refuse_key(loader, fields, OPTION_OFFERED_TO,
                            "needs `on_request` or `offered_by`");
    }
    option->fogged = 0;
    for (uint32_t i = 0; i < option->parameters.count; i++) {
        uint32_t sensor = option->parameters.items[i].sensor;
        if (sensor != NO_INDEX && loader->model->sensors.items[sensor].has_fog)
            option->fogged |= (uint16_t)(1u << i);
    }
    Context context = {option, .has_self = true, .is_incomplete = !has_all_parameters};
    for (uint32_t key = OPTION_REQUIRES; key < fields->table->count; key++) {
        if (!fields->values[key]) continue;
        if (key < OPTION_KEY_COUNT) {
            read_common_key(loader, &context, fields, key, option);
        } else if (!option->is_goal) {
            read_action_key(loader, &context, fields, key, option);
        } else if (key == GOAL_REPLAN) {
            read_replan(loader, fields, option);
        } else if (deem_some_items(loader, fields, key).count) {
            option->conditions = deem_compile_conditions(loader, &context, fields->values[key]);
        }
    }
    deem_check_nesting(loader, fields, option);
}

/* That a parameter is in its set. Nothing if no effect can change that. */
static Formula membership(Loader *loader, const Parameter *parameter, uint32_t index) {
    const Node set = loader_node(loader, parameter->set);
    const bool may_move = loader_node(loader, set_owner(&set)).traits & TRAIT_READS_WORLD;
    if (set.op != OP_KEYS && !may_move) return (Formula){0};
    const Want type = want_of(parameter->type, parameter->enumeration);
    const Expr argument = emit_subject(loader, OP_PARAMETER, type, index, NO_EXPR);
    const char *name = parameter->label.text;
    if (set.op == OP_KEYS) {
        const char *variable = loader->model->variables.items[set.subject].label.text;
        return (Formula){deem_key_is_set(loader, parameter->set, argument),
                         deem_arena_format(loader->kept, "%s in keys(%s)", name, variable),
                         parameter->label.place};
    }
    Expr is_it = emit_binary(loader, OP_EQUAL, DEEM_BOOL,
                             emit_subject(loader, OP_MEMBER, type, 0, NO_EXPR), argument);
    return (Formula){deem_code_add(&loader->code,
                                   (Node){OP_ANY, DEEM_BOOL, .operands = {parameter->set, is_it}}),
                     deem_arena_format(loader->kept, "%s in its domain", name),
                     parameter->label.place};
}

/* A plan may use a member that an earlier step brings in, and not one that it takes out. */
static void require_members(Loader *loader, Option *option) {
    for (uint32_t i = 0; i < option->parameters.count; i++) {
        const Formula is_set = membership(loader, &option->parameters.items[i], i);
        bool has_it = !is_set.expr;
        EACH (const Formula, condition, option->requires) has_it |= condition->expr == is_set.expr;
        if (has_it) continue;
        const Conditions written = option->requires;
        Formula *conditions = ARENA_RAW(loader->kept, Formula, (size_t)written.count + 1);
        conditions[0] = is_set;
        for (uint32_t at = 0; at < written.count; at++) conditions[at + 1] = written.items[at];
        option->requires = (Conditions){conditions, written.count + 1};
    }
}

/* Lets profiles and learning have their say, once all that they build on is read. */
static void finish_option(Loader *loader, bool has_all_parameters, Option *option) {
    deem_assemble_steps(loader, option);
    if (!option->request) require_members(loader, option);
    Context context = {option, .has_self = true, .is_incomplete = !has_all_parameters};
    context = scoring_context(&context, option);
    option->priority.expr = deem_vary_priority(loader, &context, option);
    option->cost.expr = option->written_cost;
    Expr factor = deem_learned_expr(loader, option);
    if (!factor) return;
    option->priority.expr =
        emit_binary(loader, OP_FLOAT_DIVIDE, DEEM_FLOAT, option->priority.expr, factor);
    option->cost.expr =
        emit_binary(loader, OP_FLOAT_MULTIPLY, DEEM_FLOAT, option->cost.expr, factor);
}

static const KeyTable *table_for(const Option *option) {
    return option->is_goal ? &deem_goal_keys : &deem_action_keys;
}

/* With every default, worked out once for all options. */
static Option blank_option(Loader *loader) {
    Option option = {0};
    Fields fields = {&deem_action_keys};
    Context context = {0};
    for (uint32_t key = OPTION_REQUIRES; key < OPTION_KEY_COUNT; key++) {
        read_common_key(loader, &context, &fields, key, &option);
    }
    read_action_key(loader, &context, &fields, ACTION_COST, &option);
    read_action_key(loader, &context, &fields, ACTION_TOP_N, &option);
    return option;
}

/* Knowing them all tells a parameter that an option lacks from a misspelt name. */
static void note_parameter_names(Loader *loader, SymbolKind kind) {
    EACH (const Definition, definition, loader->sections[kind].definitions) {
        const TreeEntry *params = deem_tree_find(definition->value, "params");
        if (!params || !deem_has_all_entries(&params->value)) continue;
        Entries entries = deem_ordered_entries(loader, &params->value, "");
        EACH (const TreeEntry, entry, entries) {
            deem_map_put(loader->arena, &loader->parameter_names, name_in(&entry->key).handle, 0);
        }
    }
}

typedef enum Pass { PASS_SIGNATURES, PASS_REQUESTS, PASS_BODIES, PASS_FINISH } Pass;

static bool has_request(const Fields *fields) {
    return fields->table == &deem_action_keys && fields->values[ACTION_REQUEST];
}

static void read_pass(Loader *loader, Pass pass, Fields *fields, Option *option) {
    Definition *definition = definition_of(loader, option);
    uint64_t before = loader->spent;
    if (pass == PASS_SIGNATURES) definition_fields(loader, table_for(option), definition, fields);
    if (pass == (has_request(fields) ? PASS_REQUESTS : PASS_SIGNATURES)) {
        definition->is_broken = !deem_signature_read(loader, fields, option);
        definition->progress = PROGRESS_READ;
    }
    if (pass == PASS_BODIES) read_body(loader, fields, !definition->is_broken, option);
    if (pass == PASS_FINISH) {
        deem_request_finish(loader, fields, option);
        finish_option(loader, !definition->is_broken, option);
        if (option->is_of_object)
            ARENA_PUSH(loader->arena, loader->object_actions, option->definition);
    }
    definition->work += loader->spent - before;
}

typedef struct PackedField {
    uint32_t index;
    const Tree *key, *value;
} PackedField;

/* An option's keys between the passes. Most have few of those that they might. */
struct PackedFields {
    ARRAY(PackedField) written;
    Place place;
    bool is_incomplete, has_lost_keys;
};

static void pack(Loader *loader, const Fields *fields, PackedFields *packed) {
    PackedField written[MOST_KEYS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < fields->table->count; i++) {
        if (fields->keys[i] || fields->values[i])
            written[count++] = (PackedField){i, fields->keys[i], fields->values[i]};
    }
    if (count > packed->written.room) {
        packed->written.items = ARENA_RAW(loader->arena, PackedField, count);
        packed->written.room = count;
    }
    if (count) memcpy(packed->written.items, written, count * sizeof *written);
    packed->written.count = count;
    packed->place = fields->place;
    packed->is_incomplete = fields->is_incomplete;
    packed->has_lost_keys = fields->has_lost_keys;
}

static void unpack(const PackedFields *packed, const Option *option, Fields *fields) {
    *fields =
        (Fields){table_for(option), packed->place, packed->is_incomplete, packed->has_lost_keys};
    EACH (const PackedField, field, packed->written) {
        fields->keys[field->index] = field->key;
        fields->values[field->index] = field->value;
    }
}

/* Requests and orders name other options and take their parameters, so all go through each in turn.
 */
static void read_passes(Loader *loader, Pass first, Pass last) {
    for (Pass pass = first; pass <= last; pass++) {
        for (uint32_t i = 0; i < loader->model->options.count; i++) {
            Fields fields;
            unpack(&loader->option_fields[i], &loader->options[i], &fields);
            if (pass == PASS_REQUESTS && !has_request(&fields)) continue;
            read_pass(loader, pass, &fields, &loader->options[i]);
            if (pass != PASS_FINISH) pack(loader, &fields, &loader->option_fields[i]);
        }
    }
}

void deem_load_signatures(Loader *loader) {
    uint32_t actions = definition_count(loader, SYMBOL_ACTION);
    uint32_t count = actions + definition_count(loader, SYMBOL_GOAL);
    loader->model->options.items = loader->options = ARENA_RAW(loader->kept, Option, count);
    loader->model->options.count = count;

    note_parameter_names(loader, SYMBOL_ACTION);
    note_parameter_names(loader, SYMBOL_GOAL);
    Option blank = blank_option(loader);
    for (uint32_t i = 0; i < count; i++) {
        Option *option = &loader->options[i];
        *option = blank;
        option->is_goal = i >= actions;
        option->definition = i;
        option->label = definition_of(loader, option)->label;
    }
    loader->option_fields = ARENA_NEW(loader->arena, PackedFields, count);
    read_passes(loader, PASS_SIGNATURES, PASS_REQUESTS);
}

void deem_load_options(Loader *loader) {
    read_passes(loader, PASS_BODIES, PASS_FINISH);
    deem_read_group_overrides(loader);
}

static void add_original_keys(Loader *loader, const Definition *definition, Fields *fields) {
    Fields original;
    definition_fields(loader, fields->table, definition, &original);
    fields->has_lost_keys |= original.has_lost_keys;
    for (uint32_t key = 0; key < fields->table->count; key++) {
        if (fields->values[key]) continue;
        fields->keys[key] = original.keys[key];
        fields->values[key] = original.values[key];
    }
}

/* Askers go by an option as it is defined. */
static void refuse_fixed_keys(Loader *loader, const Option *option, Fields *fields) {
    const char *reason = "is the same for every agent, and cannot be overridden";
    deem_refuse_key(loader, fields, OPTION_ON_REQUEST, reason);
    if (!option->is_on_request) return;
    deem_refuse_key(loader, fields, OPTION_PARAMS, reason);
    deem_refuse_key(loader, fields, OPTION_TARGET, reason);
    if (option->is_goal) return;
    const uint32_t keys[] = {ACTION_REQUEST, ACTION_OFFERED_BY, ACTION_USE};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        deem_refuse_key(loader, fields, keys[i], "does not go with `on_request`");
}

const Option *deem_option_override(Loader *loader, uint32_t index, const TreeEntry *entry) {
    Definition *definition = definition_of(loader, &loader->options[index]);
    Option *option = arena_copy(loader->kept, &loader->options[index], 1, sizeof *option);
    uint64_t before = loader->spent;
    Fields fields;
    deem_fields_read_some(loader, table_for(option), &entry->value, entry->key.place, &fields);
    refuse_fixed_keys(loader, option, &fields);
    bool has_all_parameters = !definition->is_broken;
    /* Other parameters change what every expression means. */
    bool is_read_anew = fields.values[OPTION_PARAMS] || fields.values[OPTION_TARGET] ||
                        has_request(&fields) ||
                        (!option->is_goal && fields.values[ACTION_OFFERED_BY]);
    if (is_read_anew) {
        add_original_keys(loader, definition, &fields);
        has_all_parameters = deem_signature_read(loader, &fields, option);
    }
    read_body(loader, &fields, has_all_parameters, option);
    if (is_read_anew) deem_request_finish(loader, &fields, option);
    finish_option(loader, has_all_parameters, option);
    definition->work = MAX(definition->work, loader->spent - before);
    return option;
}
