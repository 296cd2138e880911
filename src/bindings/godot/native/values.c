/* Converts values, and reads and writes variables. An entity is its body's node. */
#include <math.h>
#include <stdarg.h>
#include <stdio.h>

#include "core.h"

/* Godot's Error. */
enum {
    GODOT_FAILED = 1,
    GODOT_UNAVAILABLE = 2,
    GODOT_OUT_OF_MEMORY = 6,
    GODOT_FILE_CORRUPT = 16,
    GODOT_INVALID_PARAMETER = 31,
    GODOT_ALREADY_EXISTS = 32,
    GODOT_DOES_NOT_EXIST = 33,
    GODOT_BUSY = 44
};

static Variant error_for(deem_status status) {
    switch (status) {
    case DEEM_OK: return of_int(0);
    case DEEM_ERROR_ARGUMENT:
    case DEEM_ERROR_TYPE:
    case DEEM_ERROR_KEYED: return of_int(GODOT_INVALID_PARAMETER);
    case DEEM_ERROR_MEMORY: return of_int(GODOT_OUT_OF_MEMORY);
    case DEEM_ERROR_UNKNOWN_NAME:
    case DEEM_ERROR_STALE: return of_int(GODOT_DOES_NOT_EXIST);
    case DEEM_ERROR_DUPLICATE: return of_int(GODOT_ALREADY_EXISTS);
    case DEEM_ERROR_REFUSED: return of_int(GODOT_UNAVAILABLE);
    case DEEM_ERROR_BUSY: return of_int(GODOT_BUSY);
    case DEEM_ERROR_SNAPSHOT: return of_int(GODOT_FILE_CORRUPT);
    default: return of_int(GODOT_FAILED);
    }
}

void refuse(Core *core, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(core->error, sizeof core->error, format, arguments);
    va_end(arguments);
    report_error("%s", core->error);
}

Variant of_status(Core *core, deem_status status) {
    const char *details = core->world ? deem_world_error(core->world) : "the world is not running";
    if (status) refuse(core, "%s", *details ? details : deem_status_text(status));
    return error_for(status);
}

Variant of_value(const Core *core, const deem_value *value) {
    switch (value->type) {
    case DEEM_BOOL: return of_bool(value->integer);
    case DEEM_INT: return of_int(value->integer);
    case DEEM_FLOAT: return of_float(value->number);
    case DEEM_ENUM: return of_name(value->text);
    case DEEM_ENTITY: return of_entity(core, value->entity);
    case DEEM_STRING: return of_text(value->text);
    case DEEM_VEC3: return of_vector(value->vector);
    default: return NOTHING;
    }
}

Variant of_values(const Core *core, const deem_value *values, uint32_t count) {
    Variant array = empty(KIND(ARRAY));
    for (uint32_t i = 0; i < count; i++) push(&array, of_value(core, &values[i]));
    return array;
}

const char *wanted_text(deem_type type, const Variant *refused) {
    if (type == DEEM_INT && kind_of(refused) == KIND(INT)) return "an int that fits in 32 bits";
    static const char *const texts[] = {[DEEM_BOOL] = "a bool",
                                        [DEEM_INT] = "an int",
                                        [DEEM_FLOAT] = "a float",
                                        [DEEM_ENUM] = "a StringName",
                                        [DEEM_ENTITY] = "null or a node that is in this world",
                                        [DEEM_STRING] = "a String",
                                        [DEEM_VEC3] = "a Vector3 (or with `up: z` a Vector2)"};
    return type && type < COUNT_OF(texts) ? texts[type] : "nothing";
}

static bool to_entity(const Core *core, const Variant *variant, deem_entity *entity) {
    if (kind_of(variant) != KIND(OBJECT)) return kind_of(variant) == KIND(NIL);
    /* A typed variable that is null is still an object, and so is a node that was freed. */
    Variant object = of_object(godot.variant_get_object_instance_id(variant));
    if (kind_of(&object) == KIND(NIL)) return true;
    Variant handle = CALL_SCRIPT(core->host, handle_of, object);
    *entity = (deem_entity)int_of(&handle);
    return *entity != DEEM_NONE;
}

/* With `up: z`, an entity begins by facing +X. */
static bool is_z_up(const deem_model *model) {
    uint32_t index = 0;
    deem_variable forward = {.size = sizeof forward};
    deem_model_find_definition(model, DEEM_DEFINITION_VARIABLE, deem_name_of("forward"), &index);
    deem_model_get_variable(model, index, &forward);
    return forward.initial.vector[0] == 1;
}

static bool fits_32_bits(int64_t number) {
    return number >= INT32_MIN && number <= INT32_MAX;
}

deem_status to_value(const Core *core, const Variant *variant, deem_type type, deem_value *value) {
    const GDExtensionVariantType kind = kind_of(variant);
    *value = (deem_value){type};
    bool fits = false;
    switch (type) {
    case DEEM_BOOL:
    case DEEM_INT:
        fits = kind == (type == DEEM_BOOL ? KIND(BOOL) : KIND(INT));
        fits = fits && fits_32_bits(int_of(variant));
        if (fits) value->integer = (int32_t)int_of(variant);
        break;
    case DEEM_FLOAT:
        value->number = (float)float_of(variant);
        fits = kind == KIND(FLOAT) || kind == KIND(INT);
        break;
    case DEEM_VEC3:
        /* In a 3D game, the y of a Vector2 would become a height. */
        if (kind == KIND(VECTOR2) && !is_z_up(model_of(core))) break;
        fits = vector_of(variant, value->vector);
        break;
    case DEEM_ENTITY: fits = to_entity(core, variant, &value->entity); break;
    default:
        fits = kind == KIND(STRING) || kind == KIND(STRING_NAME);
        if (fits) value->text = text_of(variant);
    }
    return fits ? DEEM_OK : DEEM_ERROR_TYPE;
}

/* Reports what does not fit. */
static deem_status convert(Core *core, const Variant *variant, deem_type type, const char *role,
                           const char *name, deem_value *value) {
    deem_status status = to_value(core, variant, type, value);
    char *given = status ? text_of(variant) : NULL;
    if (status)
        refuse(core, "%s `%s` must be %s, not %s", role, name, wanted_text(type, variant), given);
    release(given);
    return status;
}

/* A variable of one entity, or one of its keys. */
typedef struct Cell {
    deem_entity entity;
    deem_variable variable;
    deem_value key; /* without a type if none is given */
} Cell;

/* (entity, name, key). Release the key's text afterwards. */
static deem_status find_cell(Core *core, const Argument *args, Cell *cell) {
    *cell = (Cell){(deem_entity)args[0].integer, {.size = sizeof cell->variable}};
    uint32_t index;
    if (deem_model_find_definition(model_of(core), DEEM_DEFINITION_VARIABLE,
                                   deem_name_of(args[1].text), &index)) {
        refuse(core, "there is no variable `%s`", args[1].text);
        return DEEM_ERROR_UNKNOWN_NAME;
    }
    deem_model_get_variable(model_of(core), index, &cell->variable);
    if (cell->variable.type == DEEM_VEC3) catch_up(core, cell->entity);
    if (kind_of(args[2].variant) == KIND(NIL)) return DEEM_OK;
    if (cell->variable.key_type) {
        return convert(core, args[2].variant, cell->variable.key_type, "a key of", args[1].text,
                       &cell->key);
    }
    refuse(core, "the variable `%s` has no keys", args[1].text);
    return DEEM_ERROR_KEYED;
}

static Variant read_cell(Core *core, const Cell *cell, const deem_value *key) {
    const deem_call *call = core->method_call;
    const deem_name name = cell->variable.name;
    deem_value value = {0};
    deem_status status;
    if (key->type) {
        status = call ? deem_call_get_keyed(call, cell->entity, name, key, &value)
                      : deem_world_get_keyed(core->world, cell->entity, name, key, &value);
    } else {
        status = call ? deem_call_get(call, cell->entity, name, &value)
                      : deem_world_get(core->world, cell->entity, name, &value);
    }
    if (status) refuse(core, "cannot read `%s`: %s", cell->variable.text, deem_status_text(status));
    return of_value(core, &value);
}

static uint32_t list_keys(const Core *core, const Cell *cell, deem_value *keys, uint32_t room) {
    uint32_t count = 0;
    if (core->method_call) {
        deem_call_list_keys(core->method_call, cell->entity, cell->variable.name, keys, room,
                            &count);
    } else {
        deem_world_list_keys(core->world, cell->entity, cell->variable.name, keys, room, &count);
    }
    return count;
}

static Variant read_keys(Core *core, const Cell *cell) {
    Variant all = empty(KIND(DICTIONARY));
    uint32_t count = list_keys(core, cell, NULL, 0);
    deem_value *keys = allocate(NULL, NULL, 0, count * sizeof *keys);
    count = keys ? list_keys(core, cell, keys, count) : 0;
    for (uint32_t i = 0; i < count; i++) {
        Variant key = of_value(core, &keys[i]);
        if (kind_of(&key) != KIND(NIL)) put(&all, key, read_cell(core, cell, &keys[i]));
    }
    release(keys);
    return all;
}

static Variant get_var(Core *core, const Argument *args) {
    Cell cell;
    Variant result = NOTHING;
    if (!find_cell(core, args, &cell)) {
        result = cell.variable.key_type && !cell.key.type ? read_keys(core, &cell)
                                                          : read_cell(core, &cell, &cell.key);
    }
    release((char *)cell.key.text);
    return result;
}

static deem_status write_cell(const Core *core, const Cell *cell, const deem_value *value) {
    const deem_name name = cell->variable.name;
    return cell->key.type ? deem_world_set_keyed(core->world, cell->entity, name, &cell->key, value)
                          : deem_world_set(core->world, cell->entity, name, value);
}

/* An int of any size is clamped to the `min` and `max` that a variable has. */
static deem_status convert_for(Core *core, const deem_variable *variable, const Variant *given,
                               deem_value *value) {
    const double clamped = fmin(fmax((double)int_of(given), variable->min), variable->max);
    const bool is_huge = variable->type == DEEM_INT && !fits_32_bits(int_of(given));
    if (is_huge && clamped > INT32_MIN && clamped < INT32_MAX) {
        *value = (deem_value){DEEM_INT, .integer = (int32_t)clamped};
        return DEEM_OK;
    }
    return convert(core, given, variable->type, "the variable", variable->text, value);
}

/* (entity, name, key, value) */
static Variant set_var(Core *core, const Argument *args) {
    Cell cell;
    deem_value value = {0};
    deem_status status = find_cell(core, args, &cell);
    if (!status) status = convert_for(core, &cell.variable, args[3].variant, &value);
    Variant result = status ? error_for(status) : of_status(core, write_cell(core, &cell, &value));
    release((char *)cell.key.text);
    release((char *)value.text);
    return result;
}

static deem_status convert_arguments(Core *core, const char *option, const Variant *given,
                                     deem_value *values) {
    const deem_model *model = model_of(core);
    deem_definition_kind kind = DEEM_DEFINITION_ACTION;
    uint32_t index;
    if (deem_model_find_definition(model, kind, deem_name_of(option), &index))
        kind = DEEM_DEFINITION_GOAL;
    if (deem_model_find_definition(model, kind, deem_name_of(option), &index)) {
        refuse(core, "there is no action or goal `%s`", option);
        return DEEM_ERROR_UNKNOWN_NAME;
    }
    deem_definition found = {.size = sizeof found};
    deem_model_get_definition(model, kind, index, &found);
    if (found.parameter_count != size_of(given)) {
        refuse(core, "the number of arguments of `%s` is %u, not %u", option,
               (unsigned)found.parameter_count, (unsigned)size_of(given));
        return DEEM_ERROR_ARGUMENT;
    }
    deem_status status = DEEM_OK;
    deem_parameter parameter = {.size = sizeof parameter};
    for (uint32_t i = 0; !status && i < found.parameter_count; i++) {
        deem_model_get_parameter(model, kind, index, i, &parameter);
        status = convert(core, item_of(given, i), parameter.type, "the argument", parameter.text,
                         &values[i]);
        if (parameter.type == DEEM_ENTITY) catch_up(core, values[i].entity);
    }
    return status;
}

/* (agent, option, arguments). A refusal is an answer, and so it is not reported. */
static Variant command(Core *core, const Argument *args) {
    deem_value values[MOST_PARAMETERS] = {{0}};
    catch_up(core, (deem_entity)args[0].integer);
    deem_status status = convert_arguments(core, args[1].text, args[2].variant, values);
    if (!status) {
        status = deem_world_command(core->world, (deem_entity)args[0].integer,
                                    deem_name_of(args[1].text), values,
                                    (uint32_t)size_of(args[2].variant));
        if (status == DEEM_ERROR_REFUSED) {
            (void)snprintf(core->error, sizeof core->error, "%s", deem_world_error(core->world));
        } else {
            drop(of_status(core, status));
        }
    }
    for (size_t i = 0; i < COUNT_OF(values); i++) release((char *)values[i].text);
    return error_for(status);
}

const Function variable_functions[] = {
    {"get_var", "v:isv", get_var},
    {"set_var", "i:isvv", set_var},
    {"command", "i:isa", command},
    {NULL},
};
