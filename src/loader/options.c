/* Actions and goals, and the copies that agents override. */
#include "loader/definitions.h"

struct OptionDraft {
    Fields fields;
    bool has_all_parameters;
    uint64_t work; /* that its body took */
};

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

/* Every key but the parameters. One that is left out takes its default, unless `keeps_rest`. */
static void read_body(Loader *loader, const OptionDraft *draft, bool keeps_rest, Option *option) {
    const Fields *fields = &draft->fields;
    Context context = {option, .has_self = true, .is_incomplete = !draft->has_all_parameters};
    for (uint32_t key = OPTION_REQUIRES; key < fields->table->count; key++) {
        if (keeps_rest && !fields->values[key]) continue;
        if (key < OPTION_KEY_COUNT) {
            read_common_key(loader, &context, fields, key, option);
        } else if (!option->is_goal) {
            read_action_key(loader, &context, fields, key, option);
        } else if (deem_some_items(loader, fields, key).count) {
            option->conditions = deem_compile_conditions(loader, &context, fields->values[key]);
        }
    }
}

static void declare_options(Loader *loader, SymbolKind kind) {
    for (uint32_t i = 0; i < definition_count(loader, kind); i++) {
        const Definition *definition = definition_at(loader, kind, i);
        uint32_t index = option_index(loader, kind, i);
        Option *option = &loader->options[index];
        OptionDraft *draft = &loader->option_drafts[index];
        *option = (Option){definition->label, kind == SYMBOL_GOAL, index};
        option->cost = (Formula){float_constant(loader, 1), "1"};
        definition_fields(loader, deem_file_keys.keys[kind].table, definition, &draft->fields);
        draft->has_all_parameters = deem_parameters_read(loader, &draft->fields, option);
    }
}

void deem_load_options(Loader *loader) {
    uint32_t count =
        definition_count(loader, SYMBOL_ACTION) + definition_count(loader, SYMBOL_GOAL);
    loader->model->options.items = loader->options = ARENA_RAW(loader->kept, Option, count);
    loader->model->options.count = count;
    loader->option_drafts = ARENA_RAW(loader->arena, OptionDraft, count);
    /* All parameters come first, to tell one that an option lacks from a misspelt name. */
    declare_options(loader, SYMBOL_ACTION);
    declare_options(loader, SYMBOL_GOAL);
    for (uint32_t i = 0; i < count; i++) {
        uint64_t before = loader->spent;
        read_body(loader, &loader->option_drafts[i], false, &loader->options[i]);
        loader->option_drafts[i].work = loader->spent - before;
    }
}

const Option *deem_option_override(Loader *loader, uint32_t index, const TreeEntry *entry) {
    OptionDraft *original = &loader->option_drafts[index];
    Option *option = arena_copy(loader->kept, &loader->options[index], 1, sizeof *option);
    OptionDraft draft = {.has_all_parameters = original->has_all_parameters};
    Fields *fields = &draft.fields;
    deem_fields_read_some(loader, original->fields.table, &entry->value, entry->key.place, fields);

    /* Other parameters change what every expression means. */
    bool is_rebound = fields->values[OPTION_PARAMS] || fields->values[OPTION_TARGET];
    for (uint32_t key = 0; is_rebound && key < fields->table->count; key++) {
        if (fields->values[key]) continue;
        fields->keys[key] = original->fields.keys[key];
        fields->values[key] = original->fields.values[key];
    }
    if (is_rebound) draft.has_all_parameters = deem_parameters_read(loader, fields, option);
    uint64_t before = loader->spent;
    read_body(loader, &draft, true, option);
    original->work = MAX(original->work, loader->spent - before);
    return option;
}

void deem_spend_on_option(Loader *loader, const Option *option, Place place) {
    deem_spend(loader, sizeof(Ability) / 4 + loader->option_drafts[option->definition].work / 32,
               place);
}
