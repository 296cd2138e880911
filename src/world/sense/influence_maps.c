/* Keeps influence maps up to date. */
#include <float.h>

#include "world/core/api.h"
#include "world/core/meters.h"
#include "world/core/timers.h"
#include "world/core/workers.h"
#include "world/sense/sense.h"

/* Cells that go through the kernels at once: few enough to stay in the nearest cache. */
enum { CELLS_A_BATCH = 1024 };

/* What has faded below this is 0, as arithmetic on tiny floats is slow. */
#define FADED 1e-9f

/* No number of stamps this strong adds up to infinity. */
#define STRONGEST 1e25f

typedef struct MapPainter {
    const Kernels *kernels;
    const InfluenceMap *map;
    float *fresh; /* the map as its sources make it now */
    float *across;
    Cell *squares, *distances, *shares;
} MapPainter;

/* The columns or rows whose middles are within reach of a point. */
typedef struct Stretch {
    uint32_t first, count;
} Stretch;

static Stretch stretch_of(float offset, float radius, float cell, uint32_t total) {
    double first = MAX(ceil(((double)offset - radius) / cell - 0.5), 0);
    double last = MIN(floor(((double)offset + radius) / cell - 0.5), total - 1.0);
    return first <= last ? (Stretch){(uint32_t)first, (uint32_t)(last - first) + 1} : (Stretch){0};
}

static void blend_row(Blend blend, float *restrict cells, const float *restrict values,
                      float weight, uint32_t count) {
    if (blend == BLEND_SUM) {
        for (uint32_t i = 0; i < count; i++) cells[i] += values[i] * weight;
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        float value = values[i] * weight;
        cells[i] = fabsf(value) > fabsf(cells[i]) ? value : cells[i];
    }
}

/* Turns `squares` of distances into `shares` of a source's strength. */
static void fall_off(const MapPainter *painter, const Consideration *falloff, uint32_t count) {
    uint32_t padded = (count + LANE_BLOCK - 1) / LANE_BLOCK * LANE_BLOCK;
    Lanes squares = varying(painter->squares);
    painter->kernels->operate(OP_SQRT, (const Lanes[]){squares, squares, squares},
                              painter->distances, padded);
    painter->kernels->respond(falloff, painter->distances, painter->shares, padded);
    Cell *restrict shares = painter->shares;
    const Cell *restrict distances = painter->distances;
    const int32_t radius = float_value(falloff->high).i;
    /* Floats that are not negative compare as their bits do. */
    for (uint32_t i = 0; i < padded; i++) shares[i].i &= -(distances[i].i <= radius);
}

static void stamp(const MapPainter *painter, const Curve *curve, Vec3 at, float radius,
                  float strength) {
    const MapShape *shape = &painter->map->shape;
    Stretch columns = stretch_of(at.x - shape->west, radius, shape->cell, shape->columns);
    Stretch rows = stretch_of(ground_depth(at, shape->is_z_up) - shape->south, radius, shape->cell,
                              shape->rows);
    if (!columns.count) return;
    const Consideration falloff = {.has_bookends = true, .high = radius, .curve = curve};
    float *restrict across = painter->across;
    for (uint32_t i = 0; i < columns.count; i++) {
        float offset = cell_middle(shape, shape->west, columns.first + i) - at.x;
        across[i] = offset * offset;
    }
    uint32_t rows_a_batch = MAX(CELLS_A_BATCH / columns.count, 1);
    for (uint32_t done = 0; done < rows.count; done += rows_a_batch) {
        uint32_t count = MIN(rows_a_batch, rows.count - done);
        for (uint32_t row = 0; row < count; row++) {
            float offset = cell_middle(shape, shape->south, rows.first + done + row) -
                           ground_depth(at, shape->is_z_up);
            Cell *restrict squares = painter->squares + (size_t)row * columns.count;
            for (uint32_t i = 0; i < columns.count; i++) squares[i].f = across[i] + offset * offset;
        }
        fall_off(painter, &falloff, count * columns.count);
        for (uint32_t row = 0; row < count; row++) {
            blend_row(painter->map->blend,
                      painter->fresh + (size_t)(rows.first + done + row) * shape->columns +
                          columns.first,
                      &painter->shares[(size_t)row * columns.count].f, strength, columns.count);
        }
    }
}

static void stamp_all(const World *world, const MapPainter *painter, const MapSource *source) {
    const View *view = &world->state.view;
    Slots entities = view_rarest(view, source->tags);
    EACH (const Slot, entity, entities) {
        Scope scope = scope_of(world, *entity, NULL);
        if (!view_has_tags(view, *entity, source->tags) || deem_first_false(&scope, source->where))
            continue;
        float radius = deem_evaluate_float(&scope, source->radius.expr);
        float strength = deem_evaluate_float(&scope, source->strength.expr);
        if (radius > 0 && radius < INFINITY && strength != 0 && isfinite(strength))
            stamp(painter, source->falloff, position_of(view, *entity), radius,
                  MAX(MIN(strength, STRONGEST), -STRONGEST));
    }
}

static void mix_in(const View *view, const MapPainter *painter, const MapLayer *layer) {
    const MapShape *shape = &painter->map->shape;
    if (same_shape(shape, &view->model->maps.items[layer->map].shape)) {
        blend_row(painter->map->blend, painter->fresh, view->influences[layer->map], layer->weight,
                  cell_count(shape));
        return;
    }
    for (uint32_t row = 0; row < shape->rows; row++) {
        for (uint32_t i = 0; i < shape->columns; i++) {
            Vec3 middle = {cell_middle(shape, shape->west, i), 0,
                           cell_middle(shape, shape->south, row)};
            painter->across[i] = view_influence(view, layer->map, middle);
        }
        blend_row(painter->map->blend, painter->fresh + (size_t)row * shape->columns,
                  painter->across, layer->weight, shape->columns);
    }
}

/* A cell rises at once, and sinks by the share `left`. */
static void settle(float *restrict cells, const float *restrict fresh, float left, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        float now = fabsf(fresh[i]) <= FLT_MAX ? fresh[i] : 0;
        float faded = cells[i] * left + now * (1 - left);
        bool sinks = fabsf(cells[i]) > fabsf(now);
        bool is_felt = fabsf(faded) >= FADED;
        bool is_finite = fabsf(faded) <= FLT_MAX;
        bool lingers = sinks & is_felt & is_finite;
        cells[i] = lingers ? faded : now;
    }
}

static void update_map(Worker *worker, void *context, uint32_t unused) {
    (void)unused;
    uint32_t index = *(const uint32_t *)context;
    World *world = worker->world;
    const View *view = &world->state.view;
    const InfluenceMap *map = &view->model->maps.items[index];
    Arena *arena = &worker->scratch;
    size_t room = (size_t)MAX(map->shape.columns, CELLS_A_BATCH) + LANE_BLOCK;
    MapPainter painter = {world->kernels,
                          map,
                          ARENA_NEW(arena, float, cell_count(&map->shape)),
                          ARENA_RAW(arena, float, room),
                          ARENA_NEW(arena, Cell, room),
                          ARENA_RAW(arena, Cell, room),
                          ARENA_RAW(arena, Cell, room)};
    EACH (const MapSource, source, map->sources) stamp_all(world, &painter, source);
    EACH (const MapLayer, layer, map->layers) mix_in(view, &painter, layer);
    MapClock *clock = &world->state.map_clocks[index];
    if (map->half_life > 0 || map->layers.count) {
        settle(view->influences[index], painter.fresh,
               deem_left_after(view->time - clock->updated_at, map->half_life),
               cell_count(&map->shape));
    } else {
        memcpy(view->influences[index], painter.fresh, cell_count(&map->shape) * sizeof(float));
    }
    clock->updated_at = view->time;
}

void deem_update_maps(World *world, bool ignores_timers) {
    const Model *model = world->state.model;
    double now = world->state.view.time;
    EACH (const uint32_t, index, model->map_order) {
        MapClock *clock = &world->state.map_clocks[*index];
        if (!ignores_timers && !is_due(clock->due_at, now)) continue;
        const double began = timing_start(world);
        deem_run_on_tick_thread(world, update_map, (void *)index);
        timing_stop(world->workers, METER_MAP, *index, began, 1);
        outdate_loops_with(&world->state.view, INPUT_MAPS);
        if (!ignores_timers)
            clock->due_at = next_beat(clock->due_at, model->maps.items[*index].every, now);
    }
}

deem_status deem_world_sample_map(const deem_world *world, deem_name map, const float position[3],
                                  float *value) {
    if (!world || !position || !value) return deem_plain_status(world, DEEM_ERROR_ARGUMENT);
    uint32_t index = model_find(world->state.model, NAME_MAP, map);
    if (index == NO_INDEX) return deem_plain_status(world, DEEM_ERROR_UNKNOWN_NAME);
    FloatMode game_mode = deem_float_mode_enter();
    *value =
        view_influence(&world->state.view, index, (Vec3){position[0], position[1], position[2]});
    deem_float_mode_leave(game_mode);
    return DEEM_OK;
}
