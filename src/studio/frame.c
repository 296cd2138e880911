/* A scene as columns of numbers. The page asks for one at each redraw, so this is kept quick. */
#include "base/hash.h"
#include "base/number.h"
#include "host/trace/trace_value.h"
#include "studio/level.h"
#include "studio/scene.h"
#include "studio/wire.h"
#include "world/sense/percepts.h"

#define DEGREES_A_RADIAN 57.29578f

enum { MOST_CELLS_ACROSS = 128, TOP_LEVEL = 255 };

/* With more agents than this, only the chosen one has its sight cut and its way worked out anew. */
enum { FEW = 32 };

/* A JSON array of numbers, with room for all that will be put in. */
typedef struct Column {
    char *start, *next;
} Column;

static Column column_for(Arena *arena, size_t count) {
    char *start = ARENA_RAW(arena, char, count * sizeof(NumberText) + sizeof "[]");
    *start = '[';
    return (Column){start, start + 1};
}

static const char *column_text(Column column) {
    if (column.next[-1] == ',') column.next--;
    memcpy(column.next, "]", sizeof "]");
    return column.start;
}

/* Writes `units` with a point before its last `decimals` digits. */
static void put_scaled(Column *column, int64_t units, int decimals) {
    if (units < 0) *column->next++ = '-';
    uint64_t rest = (uint64_t)(units < 0 ? -units : units);
    for (; decimals && rest % 10 == 0; decimals--) rest /= 10;
    char digits[24];
    int count = 0;
    for (; rest || count <= decimals; rest /= 10) digits[count++] = (char)('0' + rest % 10);
    while (count--) {
        if (count + 1 == decimals) *column->next++ = '.';
        *column->next++ = digits[count];
    }
    *column->next++ = ',';
}

/* NO_INDEX is -1. */
static void put_index(Column *column, uint32_t index) {
    put_scaled(column, index == NO_INDEX ? -1 : (int64_t)index, 0);
}

static void put_coordinate(Column *column, float value) {
    double bounded = MAX(MIN((double)value, 1e15), -1e15);
    put_scaled(column, (int64_t)(bounded * 1000 + (bounded < 0 ? -0.5 : 0.5)), 3);
}

static const char *wire_bounds(Arena *arena, Area bounds) {
    if (bounds.low_x > bounds.high_x) return "[0,0,0,0]";
    const float corners[] = {bounds.low_x, bounds.low_z, bounds.high_x, bounds.high_z};
    Column column = column_for(arena, COUNT_OF(corners));
    for (size_t i = 0; i < COUNT_OF(corners); i++) put_coordinate(&column, corners[i]);
    return column_text(column);
}

static const char *wire_kinds(const Scene *scene) {
    Arena *arena = scene->arena;
    Texts kinds = {0};
    EACH (const Kind, kind, scene->kinds) {
        ARENA_PUSH(arena, kinds,
                   OBJECT(arena, {"type", deem_wire_text(arena, kind->type)},
                          {"tags", deem_wire_texts(arena, kind->tags)}));
    }
    return deem_array(arena, kinds);
}

/* Null if the page has it already. */
static const char *wire_roster(const Studio *studio, const Scene *scene, uint64_t known) {
    Arena *arena = scene->arena;
    const char *kinds = wire_kinds(scene);
    uint64_t number = hash_add(deem_name_of(kinds), studio->run);
    EACH (const Figure, figure, scene->figures) {
        number = hash_add(number + figure->kind, figure->entity);
    }
    number >>= 12;
    if (number == known) return NULL;

    Column ids = column_for(arena, scene->figures.count);
    Column kind = column_for(arena, scene->figures.count);
    Texts labels = {0};
    EACH (const Figure, figure, scene->figures) {
        put_scaled(&ids, (int64_t)id_of(figure->entity), 0);
        put_index(&kind, figure->kind);
        ARENA_PUSH(arena, labels,
                   figure->label ? figure->label
                                 : deem_entity_text(&studio->inspector, figure->entity));
    }
    return OBJECT(arena, {"number", deem_numeral(arena, (double)number)}, {"ids", column_text(ids)},
                  {"labels", deem_wire_texts(arena, labels)}, {"kind", column_text(kind)},
                  {"kinds", kinds});
}

static Map index_figures(const Scene *scene) {
    Map indexes = {0};
    for (uint32_t i = 0; i < scene->figures.count; i++) {
        deem_map_put(scene->arena, &indexes, scene->figures.items[i].entity, i);
    }
    return indexes;
}

static const char *wire_targets(const Scene *scene) {
    Map indexes = {0};
    Column targets = column_for(scene->arena, scene->figures.count);
    EACH (const Figure, figure, scene->figures) {
        if (figure->target && !indexes.count) indexes = index_figures(scene);
        put_index(&targets, figure->target ? map_get(&indexes, figure->target) : NO_INDEX);
    }
    return column_text(targets);
}

static const char *wire_actions(const Scene *scene, Texts *names) {
    Map indexes = {0};
    Column actions = column_for(scene->arena, scene->figures.count);
    EACH (const Figure, figure, scene->figures) {
        if (figure->action && map_get(&indexes, figure->action_name) == NO_INDEX) {
            deem_map_put(scene->arena, &indexes, figure->action_name, names->count);
            ARENA_PUSH(scene->arena, *names, figure->action);
        }
        put_index(&actions, figure->action ? map_get(&indexes, figure->action_name) : NO_INDEX);
    }
    return column_text(actions);
}

static const char *wire_map(const Inspector *inspector, uint32_t index) {
    Arena *arena = inspector->arena;
    const InfluenceMap *map = &inspector->model->maps.items[index];
    const MapShape *shape = &map->shape;
    uint32_t columns = MIN(shape->columns, MOST_CELLS_ACROSS);
    uint32_t rows = MIN(shape->rows, MOST_CELLS_ACROSS);
    float width = (float)shape->columns * shape->cell;
    float depth = (float)shape->rows * shape->cell;

    float *values = ARENA_RAW(arena, float, columns *rows);
    float low = 0;
    float high = 0;
    for (uint32_t i = 0; i < columns * rows; i++) {
        uint32_t row = i / columns;
        Vec3 middle = point_at(shape->west + ((float)(i % columns) + 0.5f) * width / (float)columns,
                               shape->south + ((float)row + 0.5f) * depth / (float)rows, 0,
                               inspector->model->is_z_up);
        float value = view_influence(inspector_view(inspector), index, middle);
        values[i] = isfinite(value) ? value : 0;
        low = MIN(low, values[i]);
        high = MAX(high, values[i]);
    }
    Column cells = column_for(arena, (size_t)columns * rows);
    double scale = high > low ? TOP_LEVEL / ((double)high - low) : 0;
    for (uint32_t i = 0; i < columns * rows; i++) {
        put_scaled(&cells, lrint(((double)values[i] - low) * scale), 0);
    }
    Area area = {shape->west, shape->south, shape->west + width, shape->south + depth};
    return OBJECT(arena, {"name", deem_quoted(arena, map->label.text)},
                  {"bounds", wire_bounds(arena, area)}, {"columns", deem_numeral(arena, columns)},
                  {"rows", deem_numeral(arena, rows)}, {"low", deem_wire_float(arena, low)},
                  {"high", deem_wire_float(arena, high)}, {"cells", column_text(cells)});
}

/* A map that an edit has just removed is no fault of the page's. */
static const char *wire_map_named(const Inspector *inspector, const char *name) {
    uint32_t index = model_find(inspector->model, NAME_MAP, deem_name_of(name));
    return index == NO_INDEX ? NULL : wire_map(inspector, index);
}

static const char *wire_reach(Arena *arena, uint32_t index, uint32_t nth, const Sensor *sensor) {
    return deem_arena_format(arena, "[%u,%u,%s,%s]", (unsigned)index, (unsigned)nth,
                             deem_wire_float(arena, sensor->radius),
                             deem_wire_float(arena, sensor->fov));
}

/* Of the sensors whose radius or field of view differs from one agent to another. */
static const char *wire_reaches(const Inspector *inspector, const Scene *scene) {
    Arena *arena = scene->arena;
    const View *view = inspector_view(inspector);
    Texts reaches = {0};
    for (uint32_t index = 0; index < scene->figures.count; index++) {
        Slot slot = (Slot)scene->figures.items[index].entity;
        const AgentType *type = type_index_of(view, slot) == NO_INDEX ? NULL : type_of(view, slot);
        for (uint32_t i = 0; type && i < type->own_sensor_count; i++) {
            Sensor room;
            const Sensor *sensor = sensor_for(view, slot, type->sensors.items[i], &room);
            if (!sensor->varied.radius && !sensor->varied.fov) continue;
            ARENA_PUSH(arena, reaches, wire_reach(arena, index, i, sensor));
        }
    }
    return reaches.count ? deem_array(arena, reaches) : NULL;
}

/* Begins with the figure's index, and then the sensor's unless that is NO_INDEX. */
static const char *wire_figure_outline(Arena *arena, uint32_t index, uint32_t sensor,
                                       Outline outline) {
    Column column = column_for(arena, 2 * (size_t)outline.count + 2);
    put_index(&column, index);
    if (sensor != NO_INDEX) put_index(&column, sensor);
    EACH (const Vec3, point, outline) {
        put_coordinate(&column, point->x);
        put_coordinate(&column, point->z);
    }
    return column_text(column);
}

/* A change to the walls makes agents forget their ways, and in a paused world they find no others.
 */
static const char *wire_ways(const Inspector *inspector, const Scene *scene, deem_entity chosen) {
    Arena *arena = scene->arena;
    const World *world = inspector->world;
    const View *view = inspector_view(inspector);
    if (!view->level || world->space.game.move) return NULL;
    Texts ways = {0};
    for (uint32_t index = 0; index < scene->figures.count; index++) {
        const Figure *figure = &scene->figures.items[index];
        if (!figure->is_moving) continue;
        Outline way = deem_way_ahead(arena, world, (Slot)figure->entity);
        if (!way.count && (figure->entity == chosen || world->state.agents.count <= FEW)) {
            way = deem_way_to(arena, view, (Slot)figure->entity,
                              from_above(figure->destination, view->model->is_z_up));
        }
        if (way.count) ARENA_PUSH(arena, ways, wire_figure_outline(arena, index, NO_INDEX, way));
    }
    return deem_array(arena, ways);
}

/* A game's own `visible` may be dear, so that is asked only for the chosen agent. */
static const char *wire_sights(const Inspector *inspector, const Scene *scene, deem_entity chosen) {
    Arena *arena = scene->arena;
    const World *world = inspector->world;
    const View *view = inspector_view(inspector);
    if (!view->level && !world->space.game.visible) return NULL;
    bool is_for_all = world->state.agents.count <= FEW && !world->space.game.visible;
    Texts sights = {0};
    for (uint32_t index = 0; index < scene->figures.count; index++) {
        deem_entity entity = scene->figures.items[index].entity;
        Slot slot = (Slot)entity;
        if ((!is_for_all && entity != chosen) || type_index_of(view, slot) == NO_INDEX) continue;
        const AgentType *type = type_of(view, slot);
        for (uint32_t i = 0; i < type->own_sensor_count; i++) {
            Sensor room;
            const Sensor *sensor = sensor_for(view, slot, type->sensors.items[i], &room);
            if (!sensor->is_occluded) continue;
            Outline edge = deem_field_of_view(arena, world, slot, sensor);
            ARENA_PUSH(arena, sights, wire_figure_outline(arena, index, i, edge));
        }
    }
    return deem_array(arena, sights);
}

/* The members that only a live frame has. */
static const char *wire_present(const Inspector *inspector, const Scene *scene, deem_entity chosen,
                                const char *map) {
    return OBJECT(scene->arena, {"map", wire_map_named(inspector, map)},
                  {"level", deem_wire_level_state(scene->arena, inspector->world)},
                  {"reaches", wire_reaches(inspector, scene)},
                  {"ways", wire_ways(inspector, scene, chosen)},
                  {"sights", wire_sights(inspector, scene, chosen)});
}

/* False if it varies, and how was not recorded. */
static bool recall_sensor(const Figure *figure, Sensor *sensor) {
    if (!sensor->varied.radius && !sensor->varied.fov) return true;
    EACH (const TraceValue, sense, figure->senses->parts) {
        if (strcmp(deem_trace_member(sense, "name")->text, sensor->label.text) != 0) continue;
        sensor->radius = (float)fmax(deem_trace_member(sense, "radius")->number, 0);
        sensor->fov = (float)fmin(fmax(deem_trace_member(sense, "fov")->number, 0), 360);
        return true;
    }
    return false;
}

typedef struct Recall {
    const Model *model;
    const Scene *scene;
    PastLevel past;
    Texts sights, reaches;
} Recall;

static void recall_sights(Recall *recall, uint32_t index) {
    const Model *model = recall->model;
    Arena *arena = recall->scene->arena;
    const Figure *figure = &recall->scene->figures.items[index];
    const uint32_t type =
        model_find(model, NAME_AGENT, deem_name_of(recall->scene->kinds.items[figure->kind].type));
    if (type == NO_INDEX || !vec3_is_finite(figure->position) || !vec3_is_finite(figure->forward))
        return;
    for (uint32_t i = 0; i < model->agents.items[type].own_sensor_count; i++) {
        Sensor sensor = model->sensors.items[model->agents.items[type].sensors.items[i]];
        if (!sensor.is_occluded || !recall_sensor(figure, &sensor)) continue;
        const Outline edge =
            deem_past_field_of_view(arena, model, recall->past.level, &recall->past.doors,
                                    figure->position, figure->forward, &sensor);
        ARENA_PUSH(arena, recall->sights, wire_figure_outline(arena, index, i, edge));
        if (sensor.varied.radius || sensor.varied.fov)
            ARENA_PUSH(arena, recall->reaches, wire_reach(arena, index, i, &sensor));
    }
}

/* The members of a recorded frame that follow from its level. */
static const char *wire_past(const Studio *studio, const Scene *scene, deem_entity chosen) {
    Arena *arena = scene->arena;
    const Model *model = deem_studio_model(studio);
    const World *world = studio->inspector.world;
    Recall recall = {model, scene, deem_past_level(model, scene)};
    const bool has_sights = recall.past.has_doors && recall.past.level->geometry &&
                            !(world && world->space.game.visible);
    uint32_t agents = 0;
    EACH (const Figure, figure, scene->figures)
        agents += scene->kinds.items[figure->kind].type != NULL;
    for (uint32_t i = 0; has_sights && i < scene->figures.count; i++) {
        if (agents <= FEW || scene->figures.items[i].entity == chosen) recall_sights(&recall, i);
    }
    return OBJECT(arena, {"level", deem_wire_past_level(arena, &recall.past)},
                  {"reaches", recall.reaches.count ? deem_array(arena, recall.reaches) : NULL},
                  {"sights", has_sights ? deem_array(arena, recall.sights) : NULL});
}

static const char *wire_frame(Studio *studio, const Scene *scene, uint64_t roster) {
    Arena *arena = scene->arena;
    uint32_t count = scene->figures.count;
    Column x = column_for(arena, count);
    Column z = column_for(arena, count);
    Column heading = column_for(arena, count);
    Column moves = column_for(arena, (size_t)count * 3);
    for (uint32_t i = 0; i < count; i++) {
        const Figure *figure = &scene->figures.items[i];
        put_coordinate(&x, figure->position.x);
        put_coordinate(&z, figure->position.z);
        put_scaled(&heading,
                   lrintf(atan2f(figure->forward.z, figure->forward.x) * DEGREES_A_RADIAN), 0);
        if (!figure->is_moving) continue;
        put_index(&moves, i);
        put_coordinate(&moves, figure->destination.x);
        put_coordinate(&moves, figure->destination.z);
    }
    Texts names = {0};
    const char *actions = wire_actions(scene, &names);
    return OBJECT(
        arena, {"status", deem_wire_status(studio)}, {"time", deem_wire_double(arena, scene->time)},
        {"total", deem_numeral(arena, scene->total)}, {"bounds", wire_bounds(arena, scene->bounds)},
        {"roster", wire_roster(studio, scene, roster)}, {"x", column_text(x)},
        {"z", column_text(z)}, {"heading", column_text(heading)}, {"action", actions},
        {"target", wire_targets(scene)}, {"actions", deem_wire_texts(arena, names)},
        {"moves", column_text(moves)});
}

bool deem_serve_frame(Studio *studio, Request *request) {
    double view[] = {-INFINITY, -INFINITY, INFINITY, INFINITY};
    double time = INFINITY;
    deem_entity chosen = DEEM_NONE;
    uint64_t roster = UINT64_MAX;
    const char *map = "";
    if (!deem_request_numbers(request, "view", view, COUNT_OF(view)) ||
        !deem_request_numbers(request, "time", &time, 1) ||
        !deem_request_entity(request, &chosen) || !deem_request_whole(request, "roster", &roster) ||
        !deem_request_text(request, "map", &map)) {
        return false;
    }
    deem_recording_follow(studio, chosen);
    bool is_live = studio->inspector.world && isinf(time);
    Area shown = {(float)view[0], (float)view[1], (float)view[2], (float)view[3]};
    Scene scene = is_live ? deem_scene_of_world(&studio->inspector, shown, chosen)
                          : deem_scene_of_trace(request->arena, deem_studio_trace(studio), time,
                                                studio_is_z_up(studio));
    const char *rest = is_live ? wire_present(&studio->inspector, &scene, chosen, map)
                               : wire_past(studio, &scene, chosen);
    return deem_reply_json(
        request, deem_objects_joined(request->arena, wire_frame(studio, &scene, roster), rest));
}

bool deem_serve_find(Studio *studio, Request *request) {
    Arena *arena = request->arena;
    const char *text = "";
    if (!deem_request_has(request, "text") || !deem_request_text(request, "text", &text) ||
        !deem_require_world(studio, request)) {
        return false;
    }
    Scene scene = deem_scene_of_search(&studio->inspector, text);
    Texts names = {0};
    const char *actions = wire_actions(&scene, &names);
    return deem_reply_json(request,
                           OBJECT(arena, {"total", deem_numeral(arena, scene.total)},
                                  {"roster", wire_roster(studio, &scene, UINT64_MAX)},
                                  {"action", actions}, {"actions", deem_wire_texts(arena, names)}));
}
