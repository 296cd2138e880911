#include "lsp/about.h"

#include "loader/load.h"
#include "loader/sections/roles.h"

#define SHELF(list) ((Shelf){(const char *)(list).items, (list).count, ITEM_SIZE(list)})

static Shelf options_of(const Model *model, bool are_goals) {
    Shelf shelf = SHELF(model->options);
    uint32_t actions = 0;
    while (actions < shelf.count && !model->options.items[actions].is_goal) actions++;
    if (are_goals && actions) shelf.first += actions * shelf.stride;
    shelf.count = are_goals ? shelf.count - actions : actions;
    return shelf;
}

Shelf deem_shelf(const Model *model, SymbolKind kind) {
    if (!model) return (Shelf){0};
    switch (kind) {
    case SYMBOL_CONSTANT: return SHELF(model->constants);
    case SYMBOL_VARIABLE: return SHELF(model->variables);
    case SYMBOL_METHOD: return SHELF(model->methods);
    case SYMBOL_HANDLER: return SHELF(model->handlers);
    case SYMBOL_CURVE: return SHELF(model->curves);
    case SYMBOL_CONSIDERATION: return SHELF(model->considerations);
    case SYMBOL_SENSOR: return SHELF(model->sensors);
    case SYMBOL_STATE: return SHELF(model->states);
    case SYMBOL_ACTION: return options_of(model, false);
    case SYMBOL_GOAL: return options_of(model, true);
    case SYMBOL_AGENT: return SHELF(model->agents);
    case SYMBOL_MAP: return SHELF(model->maps);
    case SYMBOL_PROFILE: return SHELF(model->profiles);
    case SYMBOL_TABLE: return SHELF(model->tables);
    case SYMBOL_EXPRESSION: return SHELF(model->expressions);
    case SYMBOL_LEVEL: return SHELF(model->levels);
    case SYMBOL_SCENARIO: return SHELF(model->scenarios);
    case SYMBOL_TEST: return SHELF(model->tests);
    case SYMBOL_TAG: return SHELF(model->tags);
    case SYMBOL_CHANNEL: return SHELF(model->channels);
    default: return (Shelf){0};
    }
}

const void *deem_find(const Model *model, SymbolKind kind, const char *name) {
    Shelf shelf = deem_shelf(model, kind);
    deem_name handle = deem_name_of(name);
    for (uint32_t i = 0; handle && i < shelf.count; i++) {
        if (shelf_label(shelf, i)->name == handle) return shelf_label(shelf, i);
    }
    return NULL;
}

const DataTable *deem_table_of_rows(const Model *model, deem_type type, uint32_t enumeration) {
    if (!model || enumeration >= model->enumerations.count ||
        !is_row_type(model, type, enumeration))
        return NULL;
    return &model->tables.items[model->enumerations.items[enumeration].table];
}

const Variable *deem_column_named(const Model *model, const DataTable *table, const char *name) {
    for (uint32_t i = 0; table && i < table->column_count; i++) {
        const Variable *column = &model->columns.items[table->columns_from + i].declared;
        if (!strcmp(column->label.text, name)) return column;
    }
    return NULL;
}

const DataTable *deem_table_of_symbol(const Model *model, const Symbol *symbol) {
    if (model && symbol->kind == SYMBOL_COLUMN) return &model->tables.items[symbol->owner];
    return symbol->kind == SYMBOL_ENUM_VALUE ? deem_table_of_rows(model, DEEM_ENUM, symbol->owner)
                                             : NULL;
}

const Function deem_set_functions[] = {
    {"tagged", "tagged(tag)", "The set of entities with the tag, by creation."},
    {"keys", "keys(keyed)",
     "The set of keys at which a variable or column differs from its default."},
    {"members", "members(squad)", "The set of the squad's members, by creation."},
    {NULL},
};

const Function *deem_builtin_named(const char *name) {
    if (!name) return NULL;
    for (const Function *set = deem_set_functions; set->name; set++) {
        if (!strcmp(set->name, name)) return set;
    }
    return deem_function_named(name, strlen(name));
}

const char *deem_keyword_help(const char *word) {
    if (!strcmp(word, "for")) return "Goes through a set, as in `e.health for e in sight`.";
    if (!strcmp(word, "in"))
        return "A set follows: a table, a sensor, `tagged`, `keys` or `members`.";
    return strcmp(word, "if") ? NULL : "Leaves out a member, or the effect, unless the test holds.";
}

const Option *deem_order_named(const Model *model, const char *name) {
    const Option *option = deem_find(model, SYMBOL_GOAL, name);
    if (!option) option = deem_find(model, SYMBOL_ACTION, name);
    return option && option->is_on_request ? option : NULL;
}

bool deem_parameter_of(const Model *model, const Symbol *symbol, Parameter *parameter) {
    if (!model || symbol->kind != SYMBOL_PARAMETER || symbol->owner >= model->options.count)
        return false;
    const Option *option = &model->options.items[symbol->owner];
    *parameter = (Parameter){0};
    EACH (const Step, step, option->steps) {
        bool is_above = step->place.line <= symbol->place.line;
        if (step->kind == STEP_ROLES && (is_above || !parameter->type))
            *parameter = deem_member_parameter(step->place);
    }
    EACH (const Parameter, own, option->parameters) {
        if (own->label.name == symbol->name) *parameter = *own;
    }
    return parameter->type && parameter->label.name == symbol->name;
}

static const char *type_text(deem_type type) {
    return type ? deem_type_text(type) : "?";
}

const char *deem_declared_type(const Model *model, deem_type type, uint32_t enumeration) {
    const DataTable *table = deem_table_of_rows(model, type, enumeration);
    return table ? table->label.text : type_text(type);
}

static Texts typed_names(Arena *arena, const Model *model, const NamedExpression *named) {
    Texts names = {0};
    EACH (const Parameter, parameter, named->parameters) {
        const char *type = deem_declared_type(model, parameter->type, parameter->enumeration);
        ARENA_PUSH(arena, names, deem_arena_format(arena, "%s: %s", parameter->label.text, type));
    }
    return names;
}

static Texts type_texts(Arena *arena, const Model *model, const deem_type *types,
                        const uint32_t *rows, uint32_t count) {
    Texts texts = {0};
    for (uint32_t i = 0; i < count; i++) {
        const DataTable *table = rows ? deem_table_of_rows(model, DEEM_ENUM, rows[i]) : NULL;
        ARENA_PUSH(arena, texts, table ? table->label.text : type_text(types[i]));
    }
    return texts;
}

Texts deem_arguments_of(Arena *arena, const Model *model, SymbolKind kind, const Label *label) {
    if (kind == SYMBOL_EXPRESSION) return typed_names(arena, model, (const void *)label);
    if (kind == SYMBOL_METHOD) {
        const Method *method = (const void *)label;
        return type_texts(arena, model, method->params.items, method->param_rows,
                          method->params.count);
    }
    if (kind == SYMBOL_HANDLER) {
        const Handler *handler = (const void *)label;
        return type_texts(arena, model, handler->params.items, handler->param_rows,
                          handler->params.count);
    }
    Texts names = {0};
    if (kind == SYMBOL_VARIABLE || kind == SYMBOL_COLUMN) {
        const Variable *keyed = (const void *)label;
        ARENA_PUSH(arena, names,
                   deem_declared_type(model, keyed->key_type, keyed->key_enumeration));
        return names;
    }
    const Option *option = (const void *)label;
    EACH (const Parameter, parameter, option->parameters) {
        const char *name = parameter->label.text;
        if (parameter->domain == DOMAIN_GIVEN)
            name = deem_arena_format(arena, "%s: %s", name, type_text(parameter->type));
        ARENA_PUSH(arena, names, name);
    }
    return names;
}

Texts deem_function_arguments(Arena *arena, const Function *function) {
    Texts names = {0};
    for (const char *at = strchr(function->usage, '(') + 1; *at != ')'; at += strspn(at, ", ")) {
        size_t length = strcspn(at, ",)");
        ARENA_PUSH(arena, names, deem_arena_text(arena, at, length));
        at += length;
    }
    return names;
}

const char *deem_summary(Arena *arena, const Model *model, SymbolKind kind, const Label *label) {
    const char *noun = deem_symbol_noun(kind);
    if (label && (kind == SYMBOL_VARIABLE || kind == SYMBOL_COLUMN)) {
        const Variable *variable = (const void *)label;
        if (variable->key_type)
            noun = deem_arena_format(arena, "%s per %s", noun,
                                     *deem_arguments_of(arena, model, kind, label).items);
        return deem_arena_format(arena, "%s%s %s", variable->is_shared ? "shared " : "",
                                 deem_declared_type(model, variable->type, variable->enumeration),
                                 noun);
    }
    if (label && (kind == SYMBOL_ACTION || kind == SYMBOL_GOAL)) {
        const Option *option = (const void *)label;
        if (is_group(option)) noun = "group";
        if (option->is_on_request) noun = deem_arena_format(arena, "%s on request", noun);
        if (option->is_of_object) noun = "action of a smart object";
    }
    bool is_called = kind == SYMBOL_METHOD || kind == SYMBOL_HANDLER;
    bool has_parameters = kind == SYMBOL_ACTION || kind == SYMBOL_GOAL || kind == SYMBOL_EXPRESSION;
    if (!label || !(is_called || has_parameters)) return noun;
    Texts arguments = deem_arguments_of(arena, model, kind, label);
    if (!is_called && !arguments.count) return noun;
    const char *head = deem_arena_format(arena, "%s (%s)", noun, deem_join(arena, arguments, ", "));
    if (kind != SYMBOL_METHOD) return head;
    const Method *method = (const void *)label;
    return deem_arena_format(arena, "%s -> %s", head,
                             deem_declared_type(model, method->returns, method->enumeration));
}
