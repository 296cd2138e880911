#include "loader/load.h"

#include "base/attempt.h"
#include "base/maths.h"
#include "loader/extract.h"
#include "loader/sections/definitions.h"
#include "loader/sections/sheets.h"
#include "loader/syntax/forecast.h"

/* Each stage needs only those before it. */
static void load_definitions(void *context) {
    Loader *loader = context;
    deem_loader_begin(loader);
    deem_load_up(loader);
    deem_collect_sections(loader);
    deem_load_table_rows(loader);
    deem_load_named_expressions(loader);
    deem_load_constants(loader);
    deem_load_profiles(loader);
    deem_load_table_columns(loader);
    deem_load_variables(loader);
    deem_load_bindings(loader);
    deem_load_curves(loader);
    deem_load_levels(loader);
    deem_load_signatures(loader);
    deem_load_rates(loader);
    deem_load_sensors(loader);
    deem_load_maps(loader);
    deem_load_states(loader);
    deem_load_considerations(loader);
    deem_load_options(loader);
    deem_load_agents(loader);
    deem_load_unused_considerations(loader);
    deem_load_entities(loader);
    deem_load_scenarios(loader);
    deem_load_tests(loader);
    deem_check_unused_expressions(loader);
    deem_load_lint_settings(loader);
    deem_name_sheet_cells(loader);
    deem_loader_publish(loader);
}

static void load_and_finish(void *context) {
    Loader *loader = context;
    load_definitions(loader);
    deem_loader_end(loader);
    if (!diagnostics_errors(loader->diagnostics)) deem_model_finish(loader->model);
}

static deem_status load_model(Loader *loader, Load *load) {
    Log log = loader->registry ? loader->registry->log : (Log){0};
    loader->model = load->model = deem_model_create(&load->arena.allocator, log);
    if (load->model) {
        loader->kept = &load->model->arena;
        loader->kept->escape = load->arena.escape;
        if (deem_attempt(&load->arena, load_and_finish, loader))
            return diagnostics_errors(load->diagnostics) ? DEEM_ERROR_DEFINITIONS : DEEM_OK;
    }
    deem_loader_end(loader);
    deem_model_release(load->model);
    load->model = NULL;
    if (!load->meter.is_spent)
        return loader->is_past_limit ? DEEM_ERROR_DEFINITIONS : DEEM_ERROR_MEMORY;
    deem_load_meter_report(&load->meter, load->diagnostics);
    return DEEM_ERROR_DEFINITIONS;
}

/* What to load: a project, or else changes to one. */
typedef struct Order {
    const deem_load_desc *desc;
    const Changes *changes;
    uint32_t flags; /* with the changes */
    LoadAids aids;
    bool wants_symbols;
} Order;

static deem_status read_order(Loader *loader, const Order *order, Load *load) {
    if (order->changes) {
        Extract *extract = ARENA_NEW(&load->arena, Extract, 1);
        loader->extract = extract;
        loader->allows_unbound = order->flags & DEEM_LOAD_ALLOW_UNBOUND;
        return deem_extract_make(load, order->changes, extract) ? DEEM_OK : DEEM_ERROR_ARGUMENT;
    }
    deem_load_desc desc;
    if (!deem_sized_read(&desc, sizeof desc, order->desc)) return DEEM_ERROR_ARGUMENT;
    loader->allows_unbound = desc.flags & DEEM_LOAD_ALLOW_UNBOUND;
    ReadingAids aids = {deem_forecast_expression, &load->meter, order->aids.earlier};
    return deem_project_read_with(&load->arena, order->desc, aids, load->diagnostics,
                                  &load->project);
}

static deem_status load_project(Loader *loader, const Order *order, Load *load) {
    deem_status status = read_order(loader, order, load);
    if (status == DEEM_OK) status = load_model(loader, load);
    if (status != DEEM_ERROR_MEMORY) deem_load_finish_findings(load);
    return status;
}

static NEVER_INLINE deem_status load_or_escape(Loader *loader, const Order *order, Load *load) {
    if (ARENA_FAILED(*load->arena.escape)) return DEEM_ERROR_MEMORY;
    return load_project(loader, order, load);
}

static deem_status open_load(const deem_registry *registry, const Order *order, Load *load) {
    jmp_buf escape;
    const LoadAids *aids = &order->aids;
    Allocator source = registry ? registry->arena.allocator : (Allocator){0};
    if (aids->allocator) source = *aids->allocator;
    *load = (Load){.meter = {source, 0, LOAD_BYTE_LIMIT - MIN(aids->bytes_held, LOAD_BYTE_LIMIT),
                             aids->interruption}};
    Arena empty = {deem_load_meter_allocator(&load->meter), &escape};
    load->diagnostics = deem_diagnostics_create(&empty.allocator, &escape);
    if (!load->diagnostics) return DEEM_ERROR_MEMORY;
    load->arena = empty;
    Arena work = empty;
    Loader loader = {.arena = &work,
                     .shown = &load->arena,
                     .scratch = empty,
                     .project = &load->project,
                     .meter = &load->meter,
                     .registry = registry,
                     .diagnostics = load->diagnostics,
                     .lint = &load->lint,
                     .spent_models = {aids->spent_models[0], aids->spent_models[1]},
                     .symbols = order->wants_symbols ? &load->symbols : NULL,
                     .ordered_objects = order->wants_symbols ? &load->ordered_objects : NULL};
    FloatMode mode = deem_float_mode_enter();
    deem_status status = load_or_escape(&loader, order, load);
    deem_float_mode_leave(mode);
    deem_loader_end(&loader);

    /* What is left outlives the meter, which moves with the load. */
    Arena *arenas[] = {&load->arena, &load->diagnostics->arena,
                       load->model ? &load->model->arena : &empty};
    for (size_t i = 0; i < COUNT_OF(arenas); i++) {
        arenas[i]->allocator = source;
        arenas[i]->escape = NULL;
    }
    if (status == DEEM_ERROR_MEMORY) deem_load_close(load);
    return status;
}

deem_status deem_load_open(const deem_registry *registry, const deem_load_desc *desc, Load *load) {
    return deem_load_open_with(registry, desc, (LoadAids){0}, load);
}

deem_status deem_load_open_with(const deem_registry *registry, const deem_load_desc *desc,
                                LoadAids aids, Load *load) {
    return open_load(registry, &(Order){desc, .aids = aids, .wants_symbols = true}, load);
}

deem_status deem_load_extract(const deem_registry *registry, uint32_t flags, const Changes *changes,
                              LoadAids aids, Load *load) {
    deem_status status = open_load(registry, &(Order){NULL, changes, flags, aids, true}, load);
    if (status == DEEM_ERROR_ARGUMENT) deem_load_close(load);
    return status;
}

/* They are few, and a load that is at its limit must still be able to tell of them. */
void deem_load_finish_findings(Load *load) {
    size_t limit = load->meter.limit;
    load->meter.limit = SIZE_MAX;
    project_finish(&load->project, load->diagnostics);
    load->meter.limit = limit;
}

void deem_load_close(Load *load) {
    deem_model_release(load->model);
    deem_diagnostics_destroy(load->diagnostics);
    ARRAY_FREE(&load->arena.allocator, load->symbols);
    deem_arena_free(&load->arena);
    *load = (Load){0};
}

deem_status deem_model_load(const deem_registry *registry, const deem_load_desc *desc,
                            deem_model **model, deem_diagnostics **diagnostics) {
    if (diagnostics) *diagnostics = NULL;
    if (!model) return DEEM_ERROR_ARGUMENT;
    Load load;
    deem_status status = open_load(registry, &(Order){desc}, &load);
    *model = status == DEEM_OK ? deem_model_retain(load.model) : NULL;
    if (diagnostics) {
        *diagnostics = load.diagnostics;
        load.diagnostics = NULL;
    }
    deem_load_close(&load);
    return status;
}
