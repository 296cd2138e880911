/* A level's floor and walls, with the values that the page can change. */
#include "studio/level.h"
#include "base/number.h"
#include "host/trace/trace_value.h"
#include "studio/editing/settings.h"
#include "studio/wire.h"

typedef struct Survey {
    Studio *studio;
    Arena *arena;
    const Model *model;
    const GameLevel *level;
    Origins origins; /* one for each wall; none if the files are not known */
} Survey;

static const char *wire_outline(Arena *arena, Outline outline) {
    Writer writer = deem_growing_writer(arena);
    deem_write(&writer, "[");
    EACH (const Vec3, point, outline) {
        if (!vec3_is_finite(*point)) continue;
        deem_write_format(&writer, "%s%s,%s", writer.length > 1 ? "," : "",
                          deem_fixed_text(point->x, 2).text, deem_fixed_text(point->z, 2).text);
    }
    deem_write(&writer, "]");
    return writer.buffer;
}

/* `doors` is null if they are not known. */
static const char *wire_state(Arena *arena, const GameLevel *level, const Doors *doors) {
    if (!level) return NULL;
    Texts open = {0};
    for (uint32_t i = 0; doors && i < level->walls.count; i++) {
        if (is_open_door(doors, &level->walls.items[i]))
            ARENA_PUSH(arena, open, deem_numeral(arena, i));
    }
    return OBJECT(arena, {"name", deem_quoted(arena, level->label.text)},
                  {"open", doors ? deem_array(arena, open) : "null"});
}

const char *deem_wire_level_state(Arena *arena, const World *world) {
    const View *view = &world->state.view;
    return wire_state(arena, level_of_world(world), view->level ? view->doors : NULL);
}

PastLevel deem_past_level(const Model *model, const Scene *scene) {
    const uint32_t index =
        model ? model_find(model, NAME_LEVEL, deem_name_of(scene->level)) : NO_INDEX;
    if (index == NO_INDEX) return (PastLevel){0};
    PastLevel past = {&model->levels.items[index], scene->open != NULL};
    if (!scene->open) return past;
    memset(&past.doors, 0xff, sizeof past.doors);
    EACH (const TraceValue, wall, scene->open->parts) {
        if (!(wall->number >= 0 && wall->number < past.level->walls.count)) continue;
        const uint32_t door = past.level->walls.items[(uint32_t)wall->number].shape.door;
        if (door != NO_INDEX) bit_clear(past.doors.stand, door);
    }
    return past;
}

const char *deem_wire_past_level(Arena *arena, const PastLevel *past) {
    return wire_state(arena, past->level, past->has_doors ? &past->doors : NULL);
}

/* Null unless it is written as a list of plain numbers. */
static const char *wire_written_end(Arena *arena, const Tree *wall, const char *key) {
    const TreeEntry *end = deem_tree_find(wall, key);
    if (!end || end->value.kind != TREE_LIST) return NULL;
    Texts parts = {0};
    EACH (const Tree, part, end->value.list) {
        double number;
        const size_t length = part->kind == TREE_SCALAR ? strlen(part->text) : 0;
        if (!length || deem_number_parse(part->text, length, &number) != length) return NULL;
        ARENA_PUSH(arena, parts, deem_numeral(arena, number));
    }
    return deem_array(arena, parts);
}

/* Gives null, or why it has no setting. */
static const char *wire_ends(const Survey *survey, uint32_t index, const char **setting) {
    Arena *arena = survey->arena;
    const World *world = survey->studio->inspector.world;
    if (world && (world->space.game.move || world->space.game.visible))
        return "the game has walls of its own, which would not follow";
    if (index >= survey->origins.count) return "the game has not said where its definitions are";
    const Origin *origin = &survey->origins.items[index];
    const char *from = wire_written_end(arena, origin->value, "from");
    const char *to = wire_written_end(arena, origin->value, "to");
    if (!from || !to) return "its ends are not written as plain numbers";
    *setting = OBJECT(arena, {"id", deem_quoted(arena, deem_name_setting(arena, origin).id)},
                      {"value", OBJECT(arena, {"from", from}, {"to", to})},
                      {"place", deem_wire_place(survey->studio, survey->model,
                                                survey->level->walls.items[index].place)},
                      {"users", "[]"});
    return NULL;
}

static const char *wire_point(const Survey *survey, Point3 point) {
    const Vec3 at = from_above(vec3_of(point), survey->model->is_z_up);
    return deem_wire_pair(survey->arena, at.x, at.z);
}

static const char *wire_wall(const Survey *survey, uint32_t index) {
    static const char *const blocks[] = {[WALL_IS_TALL] = "\"sight\"",
                                         [WALL_IS_SEEN_OVER] = "\"ways\"",
                                         [WALL_IS_STEPPED_OVER] = "\"nothing\""};
    Arena *arena = survey->arena;
    const Wall *wall = &survey->level->walls.items[index];
    Texts whiles = {0};
    EACH (const Formula, condition, wall->whiles) ARENA_PUSH(arena, whiles, condition->text);
    const char *setting = "null";
    const char *locked = wire_ends(survey, index, &setting);
    return OBJECT(arena, {"label", deem_quoted(arena, wall->text)},
                  {"from", wire_point(survey, wall->shape.from)},
                  {"to", wire_point(survey, wall->shape.to)},
                  {"thickness", deem_wire_float(arena, wall->shape.thickness)},
                  {"height", deem_wire_float(arena, wall->shape.height)},
                  {"blocks", blocks[deem_wall_height(survey->level, wall)]},
                  {"while", deem_wire_texts(arena, whiles)},
                  {"place", deem_wire_place(survey->studio, survey->model, wall->place)},
                  {"ends", setting}, {"locked", deem_wire_text(arena, locked)});
}

static const char *wire_mesh(Arena *arena, const GameLevel *level) {
    if (!level->desc.has_mesh) return "null";
    const Facets facets = deem_level_facets(arena, level);
    Outline shades[FACET_SHADES + 1] = {0};
    EACH (const Facet, facet, facets) {
        for (int i = 0; i < 3; i++) ARENA_PUSH(arena, shades[facet->shade], facet->corners[i]);
    }
    Texts ground = {0};
    for (int i = 0; i < FACET_SHADES; i++)
        ARENA_PUSH(arena, ground, wire_outline(arena, shades[i]));
    const uint32_t omitted = MAX(level->desc.indices.count / 3, FACET_LIMIT) - FACET_LIMIT;
    return OBJECT(arena, {"ground", deem_array(arena, ground)},
                  {"steep", wire_outline(arena, shades[FACET_SHADES])},
                  {"omitted", deem_numeral(arena, omitted)});
}

static const char *wire_area(Arena *arena, Area area) {
    return LIST(arena, deem_wire_float(arena, area.low_x), deem_wire_float(arena, area.low_z),
                deem_wire_float(arena, area.high_x), deem_wire_float(arena, area.high_z));
}

bool deem_serve_level(Studio *studio, Request *request) {
    Arena *arena = request->arena;
    const char *name = "";
    if (!deem_request_has(request, "name") || !deem_request_text(request, "name", &name))
        return false;
    const Model *model = deem_studio_model(studio);
    const uint32_t index = model ? model_find(model, NAME_LEVEL, deem_name_of(name)) : NO_INDEX;
    if (index == NO_INDEX)
        return deem_reject(request, HTTP_NOT_FOUND, "the project has no level `%s`", name);
    const GameLevel *level = &model->levels.items[index];
    Survey survey = {studio, arena, model, level};
    const Load *load = deem_desk_current(&studio->desk);
    if (load && load->model == model) survey.origins = deem_origins_of_walls(arena, load, name);
    Texts walls = {0};
    for (uint32_t i = 0; i < level->walls.count; i++)
        ARENA_PUSH(arena, walls, wire_wall(&survey, i));
    const LevelDesc *desc = &level->desc;
    const char *size =
        desc->has_mesh ? "null" : deem_wire_pair(arena, desc->size[0], desc->size[1]);
    return deem_reply_json(
        request, OBJECT(arena, {"name", deem_quoted(arena, name)},
                        {"bounds", wire_area(arena, deem_level_area(level))}, {"size", size},
                        {"center", wire_point(&survey, desc->center)},
                        {"mesh", wire_mesh(arena, level)}, {"walls", deem_array(arena, walls)}));
}
