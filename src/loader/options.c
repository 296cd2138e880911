/* Actions and goals, and the copies that agents override. */
#include "loader/definitions.h"

static void read_common_key(Loader *loader, const Context *context, const Fields *fields,
                            uint32_t key, Option *option) {
    const Tree *tree = fields->values[key];
    switch (key) {
    case OPTION_REQUIRES:
        option->requires
        = deem_compile_conditions(loader, context, tree);
        break;
    case OPTION_WHILE: option->whiles = deem_compile_conditions(loader, context, tree); break;
    case OPTION_CONSIDERATIONS:
        option->considerations = deem_considerations_read(loader, context, tree);
        break;
    case OPTION_PRIORITY:
        option->priority = deem_compile_formula(loader, context, fields, key);
        break;
    case OPTION_TIER: option->tier = (int32_t)field_value(loader, fields, key); break;
    case OPTION_INERTIA: option->inertia = (float)field_or(loader, fields, key, NAN); break;
    case OPTION_RESCORE: option->rescores = field_value(loader, fields, key); break;
    case OPTION_COOLDOWN:
        option->cooldown = deem_compile_formula(loader, context, fields, key);
        break;
    default: option->retry_after = field_value(loader, fields, key); break;
    }
}

static void read_action_key(Loader *loader, const Context *context, const Fields *fields,
                            uint32_t key, Option *option) {
    const Tree *tree = fields->values[key];
    switch (key) {
    case ACTION_USE: option->use = (Use)field_or(loader, fields, key, USE_DEFAULT); break;
    case ACTION_COST: option->cost = deem_compile_formula(loader, context, fields, key); break;
    case ACTION_EFFECTS: option->effects = deem_compile_effects(loader, context, tree); break;
    case ACTION_EXPECTS: option->expects = deem_compile_effects(loader, context, tree); break;
    case ACTION_FINALLY: option->finally = deem_compile_effects(loader, context, tree); break;
    default: deem_steps_read(loader, context, tree, option); break;
    }
}

/* Every key but the parameters. One that is left out stays as it is. */
static void read_body(Loader *loader, const Fields *fields, bool has_all_parameters,
                      Option *option) {
    Context context = {option, .has_self = true, .is_incomplete = !has_all_parameters};
    for (uint32_t key = OPTION_REQUIRES; key < fields->table->count; key++) {
        if (!fields->values[key]) continue;
        if (key < OPTION_KEY_COUNT) {
            read_common_key(loader, &context, fields, key, option);
        } else if (!option->is_goal) {
            read_action_key(loader, &context, fields, key, option);
        } else if (deem_some_items(loader, fields, key).count) {
            option->conditions = deem_compile_conditions(loader, &context, fields->values[key]);
        }
    }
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
    return option;
}

/* Knowing them all tells a parameter that an option lacks from a misspelt name. */
static void note_parameter_names(Loader *loader, SymbolKind kind) {
    EACH (const Definition, definition, loader->sections[kind].definitions) {
        const TreeEntry *params = deem_tree_find(definition->value, "params");
        if (!params || params->value.kind != TREE_MAPPING) continue;
        Entries entries = deem_entries(loader, &params->value, "");
        EACH (const TreeEntry, entry, entries) {
            deem_map_put(loader->arena, &loader->parameter_names, name_in(&entry->key).handle, 0);
        }
    }
}

static void read_options(Loader *loader, SymbolKind kind, const Option *blank) {
    for (uint32_t i = 0; i < definition_count(loader, kind); i++) {
        Definition *definition = definition_at(loader, kind, i);
        uint32_t index = option_index(loader, kind, i);
        Option *option = &loader->options[index];
        *option = *blank;
        option->label = definition->label;
        option->is_goal = kind == SYMBOL_GOAL;
        option->definition = index;
        uint64_t before = loader->spent;
        Fields fields;
        definition_fields(loader, table_for(option), definition, &fields);
        definition->is_broken = !deem_parameters_read(loader, &fields, option);
        read_body(loader, &fields, !definition->is_broken, option);
        definition->work = loader->spent - before;
    }
}

void deem_load_options(Loader *loader) {
    uint32_t count =
        definition_count(loader, SYMBOL_ACTION) + definition_count(loader, SYMBOL_GOAL);
    loader->model->options.items = loader->options = ARENA_RAW(loader->kept, Option, count);
    loader->model->options.count = count;

    note_parameter_names(loader, SYMBOL_ACTION);
    note_parameter_names(loader, SYMBOL_GOAL);
    Option blank = blank_option(loader);
    read_options(loader, SYMBOL_ACTION, &blank);
    read_options(loader, SYMBOL_GOAL, &blank);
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

const Option *deem_option_override(Loader *loader, uint32_t index, const TreeEntry *entry) {
    Definition *definition = definition_of(loader, &loader->options[index]);
    Option *option = arena_copy(loader->kept, &loader->options[index], 1, sizeof *option);
    uint64_t before = loader->spent;
    Fields fields;
    deem_fields_read_some(loader, table_for(option), &entry->value, entry->key.place, &fields);
    bool has_all_parameters = !definition->is_broken;
    /* Other parameters change what every expression means. */
    if (fields.values[OPTION_PARAMS] || fields.values[OPTION_TARGET]) {
        add_original_keys(loader, definition, &fields);
        has_all_parameters = deem_parameters_read(loader, &fields, option);
    }
    read_body(loader, &fields, has_all_parameters, option);
    definition->work = MAX(definition->work, loader->spent - before);
    return option;
}
