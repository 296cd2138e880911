/* The game's reads of what a model defines. */
#include <deem/inspect.h>

#include "model/public_value.h"

/* Definitions of one kind, each of which begins with its label. */
typedef struct Listing {
    const char *items;
    uint32_t count;
    size_t stride;
    NameKind names;
    uint32_t first; /* the index that the model knows the first by */
} Listing;

#define LISTING(table, names) \
    ((Listing){(const char *)(table).items, (table).count, ITEM_SIZE(table), names})

static uint32_t count_actions(const Model *model) {
    return model->names[NAME_ACTION].count;
}

static Listing list_options(const Model *model, bool of_goals) {
    Listing listing = LISTING(model->options, of_goals ? NAME_GOAL : NAME_ACTION);
    listing.first = of_goals ? count_actions(model) : 0;
    listing.count = model->names[listing.names].count;
    return listing;
}

static Listing list_definitions(const Model *model, deem_definition_kind kind) {
    switch (model ? kind : 0) {
    case DEEM_DEFINITION_AGENT: return LISTING(model->agents, NAME_AGENT);
    case DEEM_DEFINITION_VARIABLE: return LISTING(model->variables, NAME_VARIABLE);
    case DEEM_DEFINITION_ACTION: return list_options(model, false);
    case DEEM_DEFINITION_GOAL: return list_options(model, true);
    case DEEM_DEFINITION_SENSOR: return LISTING(model->sensors, NAME_SENSOR);
    case DEEM_DEFINITION_METHOD: return LISTING(model->methods, NAME_METHOD);
    case DEEM_DEFINITION_HANDLER: return LISTING(model->handlers, NAME_HANDLER);
    case DEEM_DEFINITION_TABLE: return LISTING(model->tables, NAME_TABLE);
    case DEEM_DEFINITION_SCENARIO: return LISTING(model->scenarios, NAME_SCENARIO);
    case DEEM_DEFINITION_PROFILE: return LISTING(model->profiles, NAME_PROFILE);
    case DEEM_DEFINITION_LEVEL: return LISTING(model->levels, NAME_LEVEL);
    case DEEM_DEFINITION_MAP: return LISTING(model->maps, NAME_MAP);
    default: return (Listing){0};
    }
}

/* Null if there is none at that index. */
static const void *definition_at(const Model *model, deem_definition_kind kind, uint32_t index) {
    Listing listing = list_definitions(model, kind);
    return index < listing.count ? listing.items + (listing.first + index) * listing.stride : NULL;
}

static deem_status write_result(void *given, const void *found, size_t size) {
    return deem_sized_write(given, found, size) ? DEEM_OK : DEEM_ERROR_ARGUMENT;
}

uint32_t deem_model_definition_count(const deem_model *model, deem_definition_kind kind) {
    return list_definitions(model, kind).count;
}

static void add_details(const Model *model, const void *item, deem_definition *found) {
    const AgentType *type = item;
    const Method *method = item;
    const Handler *handler = item;
    switch (found->kind) {
    case DEEM_DEFINITION_AGENT:
        if (type->base != NO_INDEX) found->base = model->agents.items[type->base].label.name;
        break;
    case DEEM_DEFINITION_VARIABLE: found->type = ((const Variable *)item)->type; break;
    case DEEM_DEFINITION_ACTION:
    case DEEM_DEFINITION_GOAL:
        found->parameter_count = ((const Option *)item)->parameters.count;
        break;
    case DEEM_DEFINITION_METHOD:
        found->parameter_count = method->params.count;
        found->type = registered_result(method);
        found->is_bound = method->call || method->call_batch;
        break;
    case DEEM_DEFINITION_HANDLER:
        found->parameter_count = handler->params.count;
        found->is_bound = handler->is_bound;
        break;
    case DEEM_DEFINITION_TABLE:
        found->column_count = ((const DataTable *)item)->column_count;
        break;
    default: break;
    }
}

deem_status deem_model_get_definition(const deem_model *model, deem_definition_kind kind,
                                      uint32_t index, deem_definition *definition) {
    const Label *label = definition_at(model, kind, index);
    if (!label) return DEEM_ERROR_ARGUMENT;
    deem_definition found = {sizeof found, kind, label->name, label->text, label->doc, ""};
    /* The places of a stripped project only number its parts, and have no length. */
    if (label->place.length) {
        found.file = model->files.items[label->place.file];
        found.line = label->place.line;
        found.column = label->place.column;
    }
    add_details(model, label, &found);
    return write_result(definition, &found, sizeof found);
}

deem_status deem_model_find_definition(const deem_model *model, deem_definition_kind kind,
                                       deem_name name, uint32_t *index) {
    Listing listing = list_definitions(model, kind);
    if (!listing.stride || !index) return DEEM_ERROR_ARGUMENT;
    uint32_t found = model_find(model, listing.names, name);
    if (found == NO_INDEX) return DEEM_ERROR_UNKNOWN_NAME;
    *index = found - listing.first;
    return DEEM_OK;
}

deem_status deem_model_list_agent_definitions(const deem_model *model, deem_name name,
                                              deem_definition_kind kind, uint32_t *indexes,
                                              uint32_t capacity, uint32_t *count) {
    if (!model || !count || (capacity && !indexes) || kind < DEEM_DEFINITION_ACTION ||
        kind > DEEM_DEFINITION_SENSOR)
        return DEEM_ERROR_ARGUMENT;
    uint32_t index = model_find(model, NAME_AGENT, name);
    if (index == NO_INDEX) return DEEM_ERROR_UNKNOWN_NAME;
    const AgentType *type = &model->agents.items[index];
    if (kind == DEEM_DEFINITION_SENSOR) {
        *count = type->sensors.count;
        for (uint32_t i = 0; i < MIN(*count, capacity); i++) indexes[i] = type->sensors.items[i];
        return DEEM_OK;
    }
    const bool of_goals = kind == DEEM_DEFINITION_GOAL;
    *count = 0;
    for (uint32_t i = 0; i < type->abilities.count; i++) {
        const Option *option = type->abilities.items[i].option;
        if (option->is_goal != of_goals || option->is_action_goal ||
            type->abilities.items[i].first != i)
            continue;
        if (*count < capacity)
            indexes[*count] = option->definition - list_options(model, of_goals).first;
        ++*count;
    }
    return DEEM_OK;
}

static deem_name table_of(const Model *model, deem_type type, uint32_t enumeration) {
    if (!is_row_type(model, type, enumeration)) return 0;
    return model->tables.items[model->enumerations.items[enumeration].table].label.name;
}

static deem_value default_of(const Model *model, const Variable *variable) {
    Value value = variable->initial;
    if (variable->type == DEEM_ENTITY) return (deem_value){DEEM_ENTITY};
    if (variable->type == DEEM_STRING)
        return (deem_value){DEEM_STRING, .text = model->strings.items[value.u]};
    return public_value(model, variable->type, variable->enumeration, value);
}

static deem_status write_variable(const Model *model, const Variable *variable,
                                  deem_variable *given) {
    if (!variable) return DEEM_ERROR_ARGUMENT;
    deem_variable found = {
        .flags = (variable->is_shared ? DEEM_VARIABLE_SHARED : 0) |
                 (variable->is_external ? DEEM_VARIABLE_EXTERNAL : 0) |
                 (isfinite(variable->min) ? DEEM_VARIABLE_HAS_MIN : 0) |
                 (isfinite(variable->max) ? DEEM_VARIABLE_HAS_MAX : 0),
        .name = variable->label.name,
        .text = variable->label.text,
        .doc = variable->label.doc,
        .type = variable->type,
        .enumeration = variable->type == DEEM_ENUM ? variable->enumeration + 1 : 0,
        .table = table_of(model, variable->type, variable->enumeration),
        .initial = default_of(model, variable),
        .min = variable->min,
        .max = variable->max,
        .step = variable->step,
        .key_type = variable->key_type,
        .key_table = table_of(model, variable->key_type, variable->key_enumeration)};
    return write_result(given, &found, sizeof found);
}

deem_status deem_model_get_variable(const deem_model *model, uint32_t index,
                                    deem_variable *variable) {
    return write_variable(model, definition_at(model, DEEM_DEFINITION_VARIABLE, index), variable);
}

deem_status deem_model_get_column(const deem_model *model, uint32_t table_index, uint32_t index,
                                  deem_variable *column) {
    const DataTable *table = definition_at(model, DEEM_DEFINITION_TABLE, table_index);
    if (!table || index >= table->column_count) return DEEM_ERROR_ARGUMENT;
    return write_variable(model, &model->columns.items[table->columns_from + index].declared,
                          column);
}

static deem_parameter game_parameter(const Model *model, const deem_type *types,
                                     const uint32_t *rows, uint32_t index) {
    bool is_row = rows && rows[index] != NO_INDEX;
    return (deem_parameter){.type = types[index],
                            .text = "",
                            .doc = "",
                            .table = is_row ? table_of(model, DEEM_ENUM, rows[index]) : 0};
}

static deem_parameter option_parameter(const Model *model, const Parameter *parameter) {
    return (deem_parameter){.type = parameter->type,
                            .name = parameter->label.name,
                            .text = parameter->label.text,
                            .doc = parameter->label.doc,
                            .table = table_of(model, parameter->type, parameter->enumeration),
                            .enumeration =
                                parameter->type == DEEM_ENUM ? parameter->enumeration + 1 : 0};
}

deem_status deem_model_get_parameter(const deem_model *model, deem_definition_kind kind,
                                     uint32_t definition_index, uint32_t index,
                                     deem_parameter *parameter) {
    deem_definition owner = {sizeof owner};
    deem_model_get_definition(model, kind, definition_index, &owner);
    if (index >= owner.parameter_count) return DEEM_ERROR_ARGUMENT;
    const void *item = definition_at(model, kind, definition_index);
    const Method *method = item;
    const Handler *handler = item;
    deem_parameter found;
    if (kind == DEEM_DEFINITION_METHOD) {
        found = game_parameter(model, method->params.items, method->param_rows, index);
    } else if (kind == DEEM_DEFINITION_HANDLER) {
        found = game_parameter(model, handler->params.items, handler->param_rows, index);
    } else {
        found = option_parameter(model, &((const Option *)item)->parameters.items[index]);
    }
    return write_result(parameter, &found, sizeof found);
}

uint32_t deem_model_enum_value_count(const deem_model *model, uint32_t enumeration) {
    if (!model || !enumeration || enumeration > model->enumerations.count) return 0;
    return model->enumerations.items[enumeration - 1].values.count;
}

deem_status deem_model_get_enum_value(const deem_model *model, uint32_t enumeration, uint32_t index,
                                      deem_value *value) {
    if (!value || index >= deem_model_enum_value_count(model, enumeration))
        return DEEM_ERROR_ARGUMENT;
    *value = public_enum(model, enumeration - 1, index);
    return DEEM_OK;
}
