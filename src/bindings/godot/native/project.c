/* Loading, watching and packing a project, and telling what is in it. */
#include <deem/pack.h>

#include "core.h"

/* The studio may have given the world a newer one. */
const deem_model *model_of(const Core *core) {
    return core->world ? deem_world_model(core->world) : core->model;
}

Variant of_findings(deem_status status, deem_diagnostics *diagnostics) {
    Variant findings = empty(KIND(ARRAY));
    deem_diagnostic found = {.size = sizeof found};
    for (uint32_t i = 0; !deem_diagnostics_get(diagnostics, i, &found); i++) {
        push(&findings,
             DICTIONARY({"severity", of_int(found.severity)}, {"rule", of_text(found.rule)},
                        {"file", of_text(found.file)}, {"line", of_int(found.line)},
                        {"column", of_int(found.column)}, {"message", of_text(found.message)},
                        {"help", of_text(found.help)}));
    }
    deem_diagnostics_destroy(diagnostics);
    return DICTIONARY({"error", of_text(status ? deem_status_text(status) : "")},
                      {"findings", findings});
}

deem_status keep_bytes(void *variant, const void *bytes, size_t length) {
    *(Variant *)variant = of_bytes(bytes, length);
    return size_of(variant) == length ? DEEM_OK : DEEM_ERROR_MEMORY;
}

void close_core(Core *core) {
    close_studio(core);
    core->host = 0;
    core->link_count = 0;
    deem_world_destroy(core->world);
    deem_model_release(core->model);
    deem_registry_destroy(core->registry);
    deem_watcher_destroy(core->watcher);
    free_bindings(core);
    release(core->returned_text);
    release(core->links);
    release(core->entities);
    release(core->poses);
    *core = (Core){.depth = core->depth};
}

static Variant shut(Core *core, const Argument *args) {
    (void)args;
    core->is_closing = true;
    core->host = 0;
    return NOTHING;
}

static Variant is_busy(Core *core, const Argument *args) {
    (void)args;
    return of_bool(core->depth > 1);
}

/* The first load reads the declarations, to which the second binds the scripts. */
static deem_status load_twice(Core *core, const deem_load_desc *desc, deem_model **model,
                              deem_diagnostics **diagnostics) {
    deem_status status = deem_model_load(NULL, desc, model, diagnostics);
    if (status) return status;
    status = bind_declarations(core, *model);
    deem_model_release(*model);
    *model = NULL;
    if (status) return status;
    deem_diagnostics_destroy(*diagnostics);
    return deem_model_load(core->registry, desc, model, diagnostics);
}

/* (path, packed): `packed` is a packed file's bytes, or null to read the path. */
static Variant load(Core *core, const Argument *args) {
    if (core->depth > 1) return of_findings(DEEM_ERROR_BUSY, NULL);
    deem_load_desc desc = {sizeof desc, DEEM_LOAD_ALLOW_UNBOUND, args[0].text};
    deem_source packed;
    if (kind_of(args[1].variant) == KIND(PACKED_BYTE_ARRAY)) {
        packed = (deem_source){args[0].text, bytes_of(args[1].variant), size_of(args[1].variant)};
        desc = (deem_load_desc){sizeof desc, desc.flags, NULL, &packed, 1};
    }
    deem_model *model;
    deem_diagnostics *diagnostics;
    deem_status status = load_twice(core, &desc, &model, &diagnostics);
    if (!status && core->world) status = deem_world_reload(core->world, model);
    deem_model_release(status ? model : core->model);
    if (!status) core->model = model;
    return of_findings(status, diagnostics);
}

/* (path, should_strip) */
static Variant pack(Core *core, const Argument *args) {
    (void)core;
    deem_load_desc desc = {sizeof desc, DEEM_LOAD_ALLOW_UNBOUND, args[0].text};
    Variant bytes = NOTHING;
    deem_diagnostics *diagnostics;
    deem_status status = deem_project_pack(NULL, &desc, args[1].integer ? DEEM_PACK_STRIP : 0,
                                           keep_bytes, &bytes, &diagnostics);
    Variant result = of_findings(status, diagnostics);
    put(&result, of_text("bytes"), bytes);
    return result;
}

static Variant watch(Core *core, const Argument *args) {
    deem_watcher_destroy(core->watcher);
    core->watcher = NULL;
    deem_watcher_desc desc = {.size = sizeof desc, .path = args[0].text, .allocate = allocate};
    deem_status status = deem_watcher_create(&desc, &core->watcher);
    if (status) report_error("cannot watch %s: %s", desc.path, deem_status_text(status));
    return NOTHING;
}

/* (seconds since the last call) */
static Variant has_changed(Core *core, const Argument *args) {
    uint32_t changed = 0;
    if (core->watcher) deem_watcher_poll(core->watcher, args[0].number, &changed);
    return of_bool(changed);
}

/* (deem_definition_kind) */
static Variant list_names(Core *core, const Argument *args) {
    Variant names = empty(KIND(ARRAY));
    deem_definition found = {.size = sizeof found};
    deem_definition_kind kind = (deem_definition_kind)args[0].integer;
    for (uint32_t i = 0; !deem_model_get_definition(model_of(core), kind, i, &found); i++)
        push(&names, of_name(found.text));
    return names;
}

static Variant enum_values(const Core *core, const deem_variable *variable) {
    Variant values = empty(KIND(ARRAY));
    if (variable->type != DEEM_ENUM) return values;
    deem_value value;
    for (uint32_t i = 0;
         !deem_model_get_enum_value(model_of(core), variable->enumeration, i, &value); i++) {
        push(&values, of_name(value.text));
    }
    return values;
}

static Variant list_variables(Core *core, const Argument *args) {
    (void)args;
    Variant list = empty(KIND(DICTIONARY));
    deem_variable found = {.size = sizeof found};
    for (uint32_t i = 0; !deem_model_get_variable(model_of(core), i, &found); i++) {
        put(&list, of_name(found.text),
            DICTIONARY({"type", of_int(found.type)}, {"key_type", of_int(found.key_type)},
                       {"is_shared", of_bool(found.flags & DEEM_VARIABLE_SHARED)},
                       {"default", of_value(core, &found.initial)}, {"min", of_float(found.min)},
                       {"max", of_float(found.max)}, {"step", of_float(found.step)},
                       {"values", enum_values(core, &found)}));
    }
    return list;
}

static Variant cell_of(const Core *core, deem_name table, deem_name row,
                       const deem_variable *column) {
    const deem_model *model = model_of(core);
    deem_value value = {0};
    if (!column->key_type) {
        deem_model_get_cell(model, table, row, column->name, &value);
        return of_value(core, &value);
    }
    Variant cells = empty(KIND(DICTIONARY));
    deem_value key;
    for (uint32_t i = 0; !deem_model_get_row(model, column->key_table, i, &key); i++) {
        deem_model_get_keyed_cell(model, table, row, column->name, key.name, &value);
        put(&cells, of_value(core, &key), of_value(core, &value));
    }
    return cells;
}

static Variant get_table(Core *core, const Argument *args) {
    const deem_model *model = model_of(core);
    deem_name table = deem_name_of(args[0].text);
    Variant rows = empty(KIND(DICTIONARY));
    uint32_t index;
    if (deem_model_find_definition(model, DEEM_DEFINITION_TABLE, table, &index)) {
        refuse(core, "there is no table `%s`", args[0].text);
        return rows;
    }
    deem_value row;
    for (uint32_t i = 0; !deem_model_get_row(model, table, i, &row); i++) {
        Variant cells = empty(KIND(DICTIONARY));
        deem_variable column = {.size = sizeof column};
        for (uint32_t j = 0; !deem_model_get_column(model, index, j, &column); j++)
            put(&cells, of_name(column.text), cell_of(core, table, row.name, &column));
        put(&rows, of_value(core, &row), cells);
    }
    return rows;
}

const Function project_functions[] = {
    {"load", "d:sv", load},
    {"pack", "d:sb", pack},
    {"close", "-:", shut},
    {"is_busy", "b:", is_busy},
    {"watch", "-:s", watch},
    {"has_changed", "b:f", has_changed},
    {"list_names", "a:i", list_names},
    {"list_variables", "d:", list_variables},
    {"get_table", "d:s", get_table},
    {NULL},
};
