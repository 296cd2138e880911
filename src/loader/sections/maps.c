/* Influence maps. */
#include <float.h>

#include "base/number.h"
#include "loader/sections/definitions.h"

static void read_numbers(Loader *loader, const Fields *fields, uint32_t index, const char *form,
                         double *numbers, uint32_t count) {
    Items items;
    const Tree *tree = fields->values[index];
    if (count == 3 ? !deem_expect_coordinates(loader, tree, form, &items)
                   : !deem_expect_items(loader, tree, count, RULE_TYPE_MISMATCH, form, &items))
        return;
    for (uint32_t i = 0; i < items.count; i++)
        deem_scalar_read(loader, field_key(fields, index), &items.items[i], &numbers[i]);
}

/* A size that is a whole count of cells may not divide exactly. */
static double cells_along(double size, double cell) {
    return fmax(ceil(size / cell - 1e-6), 1);
}

static MapShape read_shape(Loader *loader, const Fields *fields) {
    uint32_t errors = diagnostics_errors(loader->diagnostics);
    double size[2] = {0, 0};
    double center[3] = {0, 0, 0};
    read_numbers(loader, fields, MAP_SIZE, "[width, depth]", size, 2);
    read_numbers(loader, fields, MAP_CENTER, "[x, y, z]", center, 3);
    const bool is_z_up = loader->model->is_z_up;
    const double depth = center[is_z_up ? 1 : 2];
    double cell = field_value(loader, fields, MAP_CELL);
    if (fields->is_incomplete || !fields->values[MAP_SIZE] ||
        errors != diagnostics_errors(loader->diagnostics))
        return (MapShape){0};
    if (fmax(fabs(center[0]) + size[0], fabs(depth) + size[1]) + cell > FLT_MAX) {
        Diagnostic *found = REPORT(loader, RULE_OUT_OF_RANGE, fields->values[MAP_SIZE]->place,
                                   "this map reaches further than a float can count");
        HELP(loader, found, "keep it within 3.4e38 of the origin");
        return (MapShape){0};
    }
    double columns = cells_along(size[0], cell);
    double rows = cells_along(size[1], cell);
    if (columns * rows > (double)(MAX_MAP_CELLS - loader->map_cells)) {
        Diagnostic *found =
            REPORT(loader, RULE_LIMIT, fields->values[MAP_SIZE]->place,
                   "%s by %s cells is past the limit of %d cells for all maps together",
                   deem_double_text(columns).text, deem_double_text(rows).text, MAX_MAP_CELLS);
        caused_by(found, hash_add(RULE_LIMIT, SYMBOL_MAP));
        HELP(loader, found, "make `cell` larger, or `size` smaller");
        deem_loader_stop(loader);
    }
    return (MapShape){(uint32_t)columns,
                      (uint32_t)rows,
                      (float)(center[0] - columns * cell / 2),
                      (float)(depth - rows * cell / 2),
                      (float)cell,
                      is_z_up};
}

static MapSource read_source(Loader *loader, const Tree *tree) {
    Fields fields;
    deem_fields_read(loader, &deem_source_keys, tree, tree->place, &fields);
    Context context = {.has_self = true};
    MapSource source = {deem_field_references(loader, &fields, SOURCE_TAG, (Indexes){0})};
    source.where = deem_compile_conditions(loader, &context, fields.values[SOURCE_WHERE]);
    source.strength = deem_compile_formula(loader, &context, &fields, SOURCE_STRENGTH);
    source.radius = deem_compile_formula(loader, &context, &fields, SOURCE_RADIUS);
    const Tree *falloff = fields.values[SOURCE_FALLOFF];
    source.falloff =
        falloff ? deem_curve_read(loader, falloff) : deem_preset_curve(loader, PRESET_INVERSE);
    source.falloff_place = falloff ? falloff->place : fields.place;
    return source;
}

/* False while some map that it mixes in has yet to be read. */
static bool read_layers(Loader *loader, const Fields *fields, InfluenceMap *map) {
    Entries entries =
        deem_entries(loader, fields->values[MAP_MIX], "maps, each with a colon and its weight");
    MapLayer *layers = ARENA_RAW(loader->kept, MapLayer, entries.count);
    map->layers.items = layers;
    uint32_t pending = loader->pending.count;
    EACH (const TreeEntry, entry, entries) {
        if (is_for_linter(entry)) continue;
        Name name = name_in(&entry->key);
        uint32_t other = deem_resolve(loader, SYMBOL_MAP, name);
        double weight;
        if (deem_scalar_read(loader, field_key(fields, MAP_MIX), &entry->value, &weight) &&
            other != NO_INDEX && deem_await(loader, SYMBOL_MAP, other, name))
            layers[map->layers.count++] = (MapLayer){other, (float)weight};
    }
    return loader->pending.count == pending;
}

static bool is_empty_mapping(Loader *loader, const Tree *tree) {
    return tree->kind == TREE_MAPPING && !tree->incomplete && !deem_entries(loader, tree, "").count;
}

static void read_map(Loader *loader, uint32_t index) {
    const Definition *definition = definition_at(loader, SYMBOL_MAP, index);
    Fields fields;
    definition_fields(loader, &deem_map_keys, definition, &fields);
    InfluenceMap map = {definition->label};
    if (!read_layers(loader, &fields, &map)) return;
    map.shape = read_shape(loader, &fields);
    loader->map_cells += cell_count(&map.shape);
    Items items = deem_some_items(loader, &fields, MAP_SOURCES);
    MapSource *sources = ARENA_RAW(loader->kept, MapSource, items.count);
    for (uint32_t i = 0; i < items.count; i++) sources[i] = read_source(loader, &items.items[i]);
    map.sources.items = sources;
    map.sources.count = items.count;
    const Tree *mix = fields.values[MAP_MIX];
    if (!fields.values[MAP_SOURCES] && (!mix || is_empty_mapping(loader, mix))) {
        HELP(loader, deem_report_missing(loader, &fields, "`sources` or `mix`"),
             "say what stamps it, as in `sources: {tag: enemy, radius: 10}`");
    }
    map.blend = (Blend)field_value(loader, &fields, MAP_BLEND);
    map.half_life = field_value(loader, &fields, MAP_HALF_LIFE);
    map.every = field_value(loader, &fields, MAP_EVERY);
    loader->maps[index] = map;
    ARENA_PUSH(loader->arena, loader->map_order, index);
}

void deem_load_maps(Loader *loader) {
    Model *model = loader->model;
    model->maps.count = definition_count(loader, SYMBOL_MAP);
    model->maps.items = loader->maps = ARENA_NEW(loader->kept, InfluenceMap, model->maps.count);
    deem_read_in_order(loader, SYMBOL_MAP, read_map);
}
