/* Variables. */
#include "base/number.h"
#include "loader/core/enumerations.h"
#include "loader/expr/compiler.h"
#include "loader/sections/definitions.h"

static void refuse_unfit_keys(Loader *loader, Fields *fields, deem_type type) {
    static const uint32_t for_numbers[] = {VARIABLE_MIN, VARIABLE_MAX, VARIABLE_RATE};
    for (size_t i = 0; type != DEEM_INT && type != DEEM_FLOAT && i < COUNT_OF(for_numbers); i++) {
        deem_refuse_key(loader, fields, for_numbers[i], "is only for an int or a float");
    }
    if (type != DEEM_FLOAT) deem_refuse_key(loader, fields, VARIABLE_STEP, "is only for a float");
    if (type != DEEM_ENUM) deem_refuse_key(loader, fields, VARIABLE_VALUES, "is only for an enum");
    if (type != DEEM_STRING) {
        deem_refuse_key(loader, fields, VARIABLE_PATTERN, "is only for a string");
    }
}

static void read_values(Loader *loader, const Fields *fields, Variable *variable) {
    if (!fields->values[VARIABLE_VALUES]) {
        HELP(loader, deem_report_missing(loader, fields, "`values` if it is an enum"),
             "write `{type: enum, values: [first, second]}`");
    }
    Items values = deem_some_items(loader, fields, VARIABLE_VALUES);
    variable->enumeration = deem_enumeration_define(loader, values);
    if (variable->enumeration == NO_INDEX) variable->type = 0;
}

static void read_bounds(Loader *loader, const Fields *fields, Variable *variable) {
    variable->step = field_or(loader, fields, VARIABLE_STEP, 0);
    double min = field_or(loader, fields, VARIABLE_MIN, -INFINITY);
    double max = field_or(loader, fields, VARIABLE_MAX, INFINITY);
    double step = variable->type == DEEM_INT ? 1 : variable->step;
    bool has_room = min <= max && min != INFINITY && max != -INFINITY;
    if (has_room && step) {
        double lowest = fmax(ceil(min / step - 1e-3), INT32_MIN);
        has_room = lowest <= fmin(floor(max / step + 1e-3), INT32_MAX);
    }
    if (has_room) {
        variable->min = min;
        variable->max = max;
        return;
    }
    const Tree *bound = fields->values[isfinite(max) || max < 0 ? VARIABLE_MAX : VARIABLE_MIN];
    Diagnostic *found =
        REPORT(loader, RULE_OUT_OF_RANGE, bound->place, "`%s` can hold no value from %s to %s",
               variable->label.text, deem_double_text(min).text, deem_double_text(max).text);
    HELP(loader, found, "%s", min > max ? "`min` must not be above `max`" : "widen the range");
}

/* The value nearest to 0 that the bounds allow. */
static Value least_number(const Variable *variable) {
    double number = fmin(fmax(0, variable->min), variable->max);
    if (variable->type == DEEM_FLOAT) return float_value((float)number);
    return int_value((int32_t)(number > 0 ? ceil(number) : floor(number)));
}

Expr deem_fixed_value_read(Loader *loader, const Variable *variable, const Tree *tree) {
    Expr value = deem_compile_fixed(loader, &(Context){0}, tree, want_for(variable));
    if (!deem_check_fits(loader, variable, value, tree)) return NO_EXPR;
    if (variable->type == DEEM_FLOAT) return deem_to_float(loader, value);
    bool is_cut = variable->type == DEEM_INT && expr_type(loader, value) == DEEM_FLOAT;
    return is_cut ? emit_unary(loader, OP_TO_INT, DEEM_INT, value) : value;
}

static void read_default(Loader *loader, const Tree *tree, Variable *variable) {
    if (variable->type == DEEM_INT || variable->type == DEEM_FLOAT) {
        variable->initial = least_number(variable);
    }
    Expr value = deem_fixed_value_read(loader, variable, tree);
    if (!value) return;
    Node node = loader_node(loader, value);
    if (node.op == OP_CONSTANT) {
        variable->initial = node.constant;
    } else if (variable->key_type) {
        Diagnostic *found = REPORT(loader, RULE_MISPLACED, tree->place,
                                   "the default of what has keys cannot be an entity");
        HELP(loader, found, "leave it `none`, and name the entity for each key that needs it");
    } else {
        variable->initial_entity = value;
    }
}

bool deem_check_is_callable(Loader *loader, const Label *label, const char *noun) {
    const Function *function = deem_function_named(label->text, strlen(label->text));
    bool is_method = map_get(&loader->sections[SYMBOL_METHOD].by_name, label->name) != NO_INDEX;
    if (!is_method && (!function || function->yields)) return true;
    Diagnostic *found = REPORT(loader, RULE_DUPLICATE_KEY, label->place, "`%s` is already a %s",
                               label->text, is_method ? "method" : "function");
    HELP(loader, found, "a %s is called in the same way: choose another name", noun);
    return false;
}

void deem_variable_read(Loader *loader, const KeyTable *keys, const Tree *tree,
                        Variable *variable) {
    Fields fields;
    deem_fields_read(loader, keys, tree, variable->label.place, &fields);
    const Tree *per = fields.values[VARIABLE_PER];
    variable->type = deem_type_read(loader, field_key(&fields, VARIABLE_TYPE),
                                    fields.values[VARIABLE_TYPE], &variable->enumeration);
    /* A column's `per: entity` is read too, to be refused with its reason. */
    variable->key_type = deem_type_read(loader, &deem_variable_keys.keys[VARIABLE_PER], per,
                                        &variable->key_enumeration);
    variable->is_shared = field_value(loader, &fields, VARIABLE_SHARED);
    variable->is_external = field_value(loader, &fields, VARIABLE_EXTERNAL);
    variable->wakes = field_value(loader, &fields, VARIABLE_WAKES);
    if (!variable->type) return;
    bool is_row = variable->enumeration != NO_INDEX;
    refuse_unfit_keys(loader, &fields, is_row ? DEEM_ENTITY : variable->type);
    if (variable->type == DEEM_ENUM && !is_row) read_values(loader, &fields, variable);
    read_bounds(loader, &fields, variable);
    variable->pattern = deem_pattern_read(loader, fields.values[VARIABLE_PATTERN]);
    read_default(loader, fields.values[VARIABLE_DEFAULT], variable);
    /* Whether it is shared or has keys decides where it may be used. */
    if (is_broken(fields.values[VARIABLE_SHARED]) || fields.has_lost_keys ||
        (per && !variable->key_type))
        variable->type = 0;
    if (fields.values[VARIABLE_RATE]) {
        ARENA_PUSH(loader->arena, loader->rates, (Rate){variable, fields.values[VARIABLE_RATE]});
    }
}

static void check_keyed(Loader *loader, Variable *variable, uint32_t earlier) {
    if (!deem_check_is_callable(loader, &variable->label, "keyed variable")) {
        variable->type = variable->key_type = 0;
        deem_hide_name(loader, (Name){.handle = variable->label.name});
    }
    if (earlier < MAX_KEYED_VARIABLES) return;
    Diagnostic *found = REPORT(loader, RULE_LIMIT, variable->label.place,
                               "this is past the limit of 4,096 keyed variables");
    HELP(loader, found, "join some of them in one, with a larger table");
    deem_loader_stop(loader);
}

static void describe_profile_variable(Loader *loader, uint32_t index, Expr read) {
    if (index == NO_INDEX) return;
    Variable *variable = &loader->model->variables.items[index];
    Node node = loader_node(loader, read);
    variable->type = node.type;
    variable->enumeration = node.enumeration;
    variable->is_shared = node.op == OP_SHARED;
    variable->is_external = true;
}

void deem_load_variables(Loader *loader) {
    Model *model = loader->model;
    ARENA_RESERVE(loader->kept, model->variables, definition_count(loader, SYMBOL_VARIABLE));
    loader->own_reads = ARENA_NEW(loader->arena, Expr, definition_count(loader, SYMBOL_VARIABLE));
    uint32_t keyed = 0;
    EACH (const Definition, definition, loader->sections[SYMBOL_VARIABLE].definitions) {
        Variable *variable = &model->variables.items[model->variables.count++];
        *variable = (Variable){definition->label, .enumeration = NO_INDEX, .min = -INFINITY,
                               .max = INFINITY, .rate = {NO_EXPR, ""}};
        if (definition->value)
            deem_variable_read(loader, &deem_variable_keys, definition->value, variable);
        if (variable->key_type) check_keyed(loader, variable, keyed++);
    }
    Variable *built_in = model->variables.items;
    built_in[VARIABLE_POSITION].type = built_in[VARIABLE_FORWARD].type = DEEM_VEC3;
    built_in[VARIABLE_FORWARD].initial =
        vec3_value(loader->model->is_z_up ? (Vec3){1, 0, 0} : (Vec3){0, 0, 1});
    built_in[VARIABLE_PARENT].type = DEEM_ENTITY;
    describe_profile_variable(loader, model->own_profile, loader->own_profile);
    describe_profile_variable(loader, model->world_profile, loader->world_profile);
}

void deem_load_rates(Loader *loader) {
    EACH (const Rate, rate, loader->rates) {
        Context context = {.has_self = !rate->variable->is_shared};
        Local key;
        if (rate->variable->key_type)
            deem_bind_member(loader, &context, &key, (Label){"key", deem_name_of("key"), ""},
                             want_for_key(rate->variable));
        context.is_incomplete = !rate->variable->type;
        Expr expr = deem_compile(loader, &context, rate->tree, (Want){DEEM_FLOAT});
        rate->variable->rate =
            (Formula){expr, deem_keep_text(loader, rate->tree), rate->tree->place};
    }
}
