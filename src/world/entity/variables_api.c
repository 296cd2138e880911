/* The game's reads and writes of variables. */
#include "state/call.h"
#include "world/core/api.h"
#include "world/entity/entities.h"

deem_status deem_world_get(const deem_world *world, deem_entity entity, deem_name variable,
                           deem_value *value) {
    if (!world) return DEEM_ERROR_ARGUMENT;
    return deem_plain_status(
        world, deem_view_get(&world->state.view, NULL, entity, variable, NULL, value));
}

deem_status deem_world_get_keyed(const deem_world *world, deem_entity entity, deem_name variable,
                                 const deem_value *key, deem_value *value) {
    if (!world || !key) return deem_plain_status(world, DEEM_ERROR_ARGUMENT);
    return deem_plain_status(world,
                             deem_view_get(&world->state.view, NULL, entity, variable, key, value));
}

deem_status deem_world_list_keys(const deem_world *world, deem_entity entity, deem_name variable,
                                 deem_value *keys, uint32_t capacity, uint32_t *count) {
    if (!world) return DEEM_ERROR_ARGUMENT;
    return deem_plain_status(world, deem_view_list_keys(&world->state.view, NULL, entity, variable,
                                                        keys, capacity, count));
}

deem_status deem_call_get(const deem_call *given, deem_entity entity, deem_name variable,
                          deem_value *value) {
    if (!given) return DEEM_ERROR_ARGUMENT;
    const Call *call = (const Call *)given;
    return deem_plain_status(
        given->world, deem_view_get(call->view, call->planned, entity, variable, NULL, value));
}

deem_status deem_call_get_keyed(const deem_call *given, deem_entity entity, deem_name variable,
                                const deem_value *key, deem_value *value) {
    if (!given) return DEEM_ERROR_ARGUMENT;
    if (!key) return deem_plain_status(given->world, DEEM_ERROR_ARGUMENT);
    const Call *call = (const Call *)given;
    return deem_plain_status(
        given->world, deem_view_get(call->view, call->planned, entity, variable, key, value));
}

deem_status deem_call_list_keys(const deem_call *given, deem_entity entity, deem_name variable,
                                deem_value *keys, uint32_t capacity, uint32_t *count) {
    if (!given) return DEEM_ERROR_ARGUMENT;
    const Call *call = (const Call *)given;
    return deem_plain_status(given->world, deem_view_list_keys(call->view, call->planned, entity,
                                                               variable, keys, capacity, count));
}

static const char *given_type_text(deem_type type) {
    return deem_type_info(type) ? deem_type_text(type) : "an unset type";
}

static const char *table_text(const World *world, uint32_t enumeration) {
    const Model *model = world->state.model;
    return model->tables.items[model->enumerations.items[enumeration].table].label.text;
}

static deem_status explain_row(World *world, deem_status status, uint32_t enumeration,
                               const deem_value *given) {
    const char *table = table_text(world, enumeration);
    if (!given->text || (given->type == DEEM_ENUM && given->name))
        return deem_refuse(world, status, "`%s` has no such row", table);
    return deem_refuse(world, status, "`%s` has no row `%s`", table, given->text);
}

static deem_status explain_import(World *world, deem_status status, const Variable *variable,
                                  const deem_value *given) {
    const char *name = variable->label.text;
    if (status == DEEM_ERROR_UNKNOWN_NAME &&
        is_row_type(world->state.model, variable->type, variable->enumeration))
        return explain_row(world, status, variable->enumeration, given);
    switch (status) {
    case DEEM_ERROR_TYPE:
        return deem_refuse(world, status, "`%s` takes a value of type %s, not %s", name,
                           deem_type_text(variable->type), given_type_text(given->type));
    case DEEM_ERROR_UNKNOWN_NAME: return deem_refuse(world, status, "`%s` has no such value", name);
    default: return deem_refuse(world, status, "`%s`: %s", name, deem_status_text(status));
    }
}

/* Fills in the owner of a write, and the value that it stores. */
static ALWAYS_INLINE deem_status prepare_write(World *world, deem_entity entity,
                                               const deem_value *given, Write *write) {
    const View *view = &world->state.view;
    const Variable *variable = &view->model->variables.items[write->variable];
    deem_status status = DEEM_OK;
    if (!variable->is_shared || entity != DEEM_NONE)
        status = deem_find_entity(world, entity, &write->owner);
    if (status != DEEM_OK) return status;
    Value operand;
    status = deem_value_import(view, variable->type, variable->enumeration, given, &operand);
    if (status != DEEM_OK) return explain_import(world, status, variable, given);

    Assigned assigned = deem_assignment(variable, ASSIGN_SET, operand, variable->type,
                                        view->strings, &write->stored);
    if (assigned == REFUSED_AT_PATTERN_LIMIT) {
        return deem_refuse(world, DEEM_ERROR_REFUSED,
                           "`%s` refuses the text, as " PATTERN_LIMIT_TEXT ": " PATTERN_LIMIT_HELP,
                           variable->label.text);
    }
    if (assigned == REFUSED) {
        return deem_refuse(world, DEEM_ERROR_REFUSED, "a value of `%s` must %s",
                           variable->label.text,
                           variable->pattern ? "match its pattern" : "be finite");
    }
    return DEEM_OK;
}

static deem_status write_value(World *world, uint32_t index, deem_entity entity,
                               const deem_value *given) {
    Write write = {index};
    deem_status status = prepare_write(world, entity, given, &write);
    if (status != DEEM_OK) return status;
    if (index == VARIABLE_PARENT &&
        deem_is_ancestor(&world->state.view, write.owner, write.stored.u)) {
        return deem_refuse(world, DEEM_ERROR_REFUSED, "an entity cannot carry its own carrier");
    }
    const deem_status earlier = world->failure;
    const bool is_stored = deem_store(world, index, write.owner, write.stored);
    if (deem_check_refusals(world) && is_stored) return DEEM_OK;
    world->failure = earlier;
    return DEEM_ERROR_MEMORY;
}

static deem_status read_key(World *world, const Variable *variable, const deem_value *given,
                            uint32_t *key) {
    const char *name = variable->label.text;
    Value read = word_value(0);
    deem_status status = deem_value_import(&world->state.view, variable->key_type,
                                           variable->key_enumeration, given, &read);
    *key = read.u;
    switch (status) {
    case DEEM_OK:
        if (*key) return DEEM_OK;
        return deem_refuse(world, DEEM_ERROR_REFUSED, "`%s` cannot be written for `none`", name);
    case DEEM_ERROR_UNKNOWN_NAME:
        return explain_row(world, status, variable->key_enumeration, given);
    case DEEM_ERROR_STALE:
        return deem_refuse(world, status, "the key of `%s` is not in this world", name);
    default:
        return deem_refuse(world, status, "a key of `%s` is %s, not %s", name,
                           variable->key_type == DEEM_ENTITY ? "an entity" : "a row",
                           deem_type_info(given->type) ? deem_type_phrase(given->type)
                                                       : "of an unset type");
    }
}

static deem_status write_key(World *world, uint32_t index, deem_entity entity,
                             const deem_value *key, const deem_value *given) {
    const View *view = &world->state.view;
    const Variable *variable = &view->model->variables.items[index];
    Write write = {index};
    deem_status status = read_key(world, variable, key, &write.key);
    if (status == DEEM_OK) status = prepare_write(world, entity, given, &write);
    if (status != DEEM_OK) return status;
    /* Games write every frame. What stays the same needs no memory, and outdates no loop. */
    if (same_value(view_stored_at(view, variable, write.owner, write.key), write.stored))
        return DEEM_OK;
    return deem_store_key(world, write) ? DEEM_OK : DEEM_ERROR_MEMORY;
}

static deem_status refuse_keying(World *world, const Variable *variable) {
    const char *name = variable->label.text;
    if (!variable->key_type)
        return deem_refuse(world, DEEM_ERROR_KEYED, "`%s` has no `per`, so it takes no key", name);
    return deem_refuse(world, DEEM_ERROR_KEYED, "`%s` has `per: %s`, so it needs a key", name,
                       variable->key_type == DEEM_ENTITY
                           ? "entity"
                           : table_text(world, variable->key_enumeration));
}

static deem_status find_variable(World *world, deem_name name, bool is_keyed, uint32_t *index) {
    deem_status status = check_access(world, FROM_GAME_OR_HANDLER);
    if (status != DEEM_OK) return status;
    *index = model_find(world->state.model, NAME_VARIABLE, name);
    if (*index == NO_INDEX)
        return deem_refuse(world, DEEM_ERROR_UNKNOWN_NAME, "the model has no such variable");
    const Variable *variable = &world->state.model->variables.items[*index];
    return (variable->key_type != 0) == is_keyed ? DEEM_OK : refuse_keying(world, variable);
}

deem_status deem_world_set(deem_world *world, deem_entity entity, deem_name variable,
                           const deem_value *value) {
    uint32_t index;
    if (!value) return deem_plain_status(world, DEEM_ERROR_ARGUMENT);
    deem_status status = find_variable(world, variable, false, &index);
    if (status != DEEM_OK) return status;
    FloatMode game_mode = deem_float_mode_enter();
    status = write_value(world, index, entity, value);
    deem_float_mode_leave(game_mode);
    return status;
}

deem_status deem_world_set_keyed(deem_world *world, deem_entity entity, deem_name variable,
                                 const deem_value *key, const deem_value *value) {
    uint32_t index;
    ApiCall api_call;
    if (!key || !value) return deem_plain_status(world, DEEM_ERROR_ARGUMENT);
    deem_status status = find_variable(world, variable, true, &index);
    if (status == DEEM_OK) status = deem_enter(world, FROM_GAME_OR_HANDLER, &api_call);
    if (status != DEEM_OK) return status;
    return deem_leave(world, &api_call, write_key(world, index, entity, key, value));
}

static deem_status read_column_desc(const World *world, const deem_column *given,
                                    deem_column *column, uint32_t *index) {
    if (!world || !given || !deem_sized_read(column, sizeof *column, given) ||
        (column->count && (!column->entities || !column->data))) {
        return DEEM_ERROR_ARGUMENT;
    }
    *index = model_find(world->state.model, NAME_VARIABLE, column->variable);
    if (*index == NO_INDEX) return DEEM_ERROR_UNKNOWN_NAME;
    const Variable *variable = &world->state.model->variables.items[*index];
    if (variable->key_type) return DEEM_ERROR_KEYED;
    if (variable->type != column->type) return DEEM_ERROR_TYPE;
    if (!column->stride) column->stride = deem_type_info(column->type)->field_size;
    return column->stride < deem_type_info(column->type)->field_size ? DEEM_ERROR_ARGUMENT
                                                                     : DEEM_OK;
}

deem_status deem_world_read(const deem_world *world, const deem_column *given) {
    deem_column column;
    uint32_t index;
    deem_status status = read_column_desc(world, given, &column, &index);
    if (status != DEEM_OK) return deem_plain_status(world, status);
    const View *view = &world->state.view;
    const Variable *variable = &view->model->variables.items[index];
    const TypeInfo *form = deem_type_info(column.type);
    for (uint32_t i = 0; i < column.count; i++) {
        Slot slot = slot_of(view, column.entities[i]);
        if (!slot) {
            status = DEEM_ERROR_STALE;
            continue;
        }
        Value held = decode_stored(variable, view_stored(view, variable, slot));
        char *item = (char *)column.data + i * column.stride;
        if (form->field_size == sizeof(Cell)) {
            memcpy(item, &held, sizeof(Cell));
        } else {
            deem_value value = deem_value_export(view, variable->type, variable->enumeration, held);
            memcpy(item, (char *)&value + form->field_offset, form->field_size);
        }
    }
    return deem_plain_status(world, status);
}

static deem_status refuse_item(World *world, deem_status status, uint32_t variable, uint32_t item,
                               uint32_t skipped) {
    char cause[sizeof world->error];
    memcpy(cause, world->error, sizeof cause);
    return deem_refuse(world, status, "item %lu of `%s` is skipped%s: %s", (unsigned long)item,
                       world->state.model->variables.items[variable].label.text,
                       skipped > 1 ? ", as are earlier ones" : "", cause);
}

deem_status deem_world_write(deem_world *world, const deem_column *given) {
    deem_column column;
    uint32_t index;
    deem_status status = check_access(world, FROM_GAME_OR_HANDLER);
    if (status != DEEM_OK) return status;
    status = read_column_desc(world, given, &column, &index);
    if (status == DEEM_ERROR_TYPE)
        return explain_import(world, status, &world->state.model->variables.items[index],
                              &(deem_value){column.type});
    if (status == DEEM_ERROR_UNKNOWN_NAME || status == DEEM_ERROR_KEYED)
        return find_variable(world, column.variable, false, &index);
    if (status != DEEM_OK) {
        return deem_refuse(world, status,
                           "a column needs its `size`, `entities` and `data`, and a `stride` that "
                           "holds an item");
    }
    uint32_t skipped = 0;
    uint32_t last_skipped = 0;
    const TypeInfo *form = deem_type_info(column.type);
    deem_value value = {column.type};
    FloatMode game_mode = deem_float_mode_enter();
    for (uint32_t i = 0; i < column.count; i++) {
        memcpy((char *)&value + form->field_offset, (char *)column.data + i * column.stride,
               form->field_size);
        deem_status written = write_value(world, index, column.entities[i], &value);
        if (written == DEEM_OK) continue;
        status = written;
        skipped++;
        last_skipped = i;
    }
    deem_float_mode_leave(game_mode);
    return skipped ? refuse_item(world, status, index, last_skipped, skipped) : DEEM_OK;
}
