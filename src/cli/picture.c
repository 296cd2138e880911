#include "cli/picture.h"

#include "base/number.h"
#include "cli/svg.h"
#include "host/text/value_text.h"
#include "state/space.h"
#include "world/sense/percepts.h"

#define LEAST_EXTENT 12.0f
#define LEAST_STRIDE 0.01f

/* With more entities than CROWD, there are no names, and with more agents no sensors. */
enum { SIDE = 880, MARGIN = 40, OVERHANG = 6, LEAST_WIDTH = 700, CROWD = 48 };
enum { LETTER_WIDTH = 6, LINE_HEIGHT = 11 };
enum { TRAIL_LIMIT = 2000, POINT_LIMIT = 1024 };

static const char *const inks[] = {"#3f6fe0", "#dd6b20", "#14946a", "#c2418f",
                                   "#7c55d8", "#0d8fae", "#a58300", "#d04545"};

static const char style[] =
    "<style>\n"
    "path{fill:none;stroke-linejoin:round}\n"
    "text{fill:#1b2030;stroke:#fff;stroke-width:3;stroke-opacity:.7;paint-order:stroke}\n"
    ".floor{fill:#fff;stroke:#c5cad6}.ground{fill:#56607a}\n"
    ".steep{fill:#454d63;fill-opacity:.3;stroke:#454d63;stroke-width:1.5}\n"
    ".wall{stroke:#454d63}.low{stroke:#aab1c2}.door{stroke:#b9770e}\n"
    ".open{stroke:#b9770e;stroke-opacity:.6;stroke-dasharray:2 4}\n"
    ".sight{fill:currentColor;fill-opacity:.09;stroke:currentColor;stroke-opacity:.45}\n"
    ".range{stroke:currentColor;stroke-opacity:.3;stroke-dasharray:2 3}\n"
    ".trail{stroke:currentColor;stroke-width:2;stroke-opacity:.55}\n"
    ".way{stroke:currentColor;stroke-width:2;stroke-dasharray:5 4}\n"
    ".agent{fill:currentColor;stroke:#fff;stroke-width:1.5}.thing{fill:#6d768b}\n"
    "</style>\n";

/* A long run loses its oldest half, so that it needs no more memory. */
static void extend_trail(Arena *arena, Outline *points, Vec3 here) {
    const Vec3 *end = points->items;
    if (points->count) end += points->count - 1;
    if (points->count && vec3_length(vec3_subtract(here, *end)) < LEAST_STRIDE) return;
    if (points->count > 1) {
        const Vec3 a = vec3_subtract(end[0], end[-1]), b = vec3_subtract(here, end[0]);
        points->count -= fabsf(a.x * b.z - a.z * b.x) <= 0.01f * vec3_dot(a, b);
    }
    if (points->count == POINT_LIMIT) {
        points->count /= 2;
        memcpy(points->items, points->items + points->count, points->count * sizeof(Vec3));
    }
    ARENA_PUSH(arena, *points, here);
}

void deem_picture_note(Picture *picture, const View *view, Slot agent) {
    const deem_entity handle = handle_of(view, agent);
    uint32_t index = map_get(&picture->indexes, handle);
    if (index == NO_INDEX) {
        if (picture->trails.count == TRAIL_LIMIT) return;
        index = picture->trails.count;
        deem_map_put(picture->arena, &picture->indexes, handle, index);
        ARENA_PUSH(picture->arena, picture->trails, (Trail){handle});
    }
    extend_trail(picture->arena, &picture->trails.items[index].points,
                 from_above(position_of(view, agent), view->model->is_z_up));
}

/* In pixels. */
typedef struct Caption {
    double middle, baseline, width;
} Caption;

typedef struct Sheet {
    Writer writer;
    const Inspector *inspector;
    const View *view;
    Area area;
    double scale, left, height;
    Caption captions[CROWD];
    uint32_t caption_count;
} Sheet;

static Vec3 place_of(const Sheet *sheet, Slot slot) {
    return from_above(position_of(sheet->view, slot), sheet->view->model->is_z_up);
}

/* As in the studio, x runs to the right and the ground's other axis upward. */
static NumberText across(const Sheet *sheet, Vec3 point) {
    return deem_fixed_text(sheet->left + ((double)point.x - sheet->area.low_x) * sheet->scale, 1);
}

static NumberText down(const Sheet *sheet, Vec3 point) {
    return deem_fixed_text(MARGIN + ((double)sheet->area.high_z - point.z) * sheet->scale, 1);
}

static void write_points(Sheet *sheet, const Vec3 *points, uint32_t count, char first) {
    for (uint32_t i = 0; i < count; i++) {
        deem_write_format(&sheet->writer, "%c%s %s", i ? 'L' : first, across(sheet, points[i]).text,
                          down(sheet, points[i]).text);
    }
}

/* `start` may be null. */
static void write_path(Sheet *sheet, const char *kind, const Vec3 *start, Outline rest,
                       bool is_closed) {
    if (!rest.count) return;
    deem_write_format(&sheet->writer, "<path class=\"%s\" d=\"", kind);
    write_points(sheet, start, start != NULL, 'M');
    write_points(sheet, rest.items, rest.count, start ? 'L' : 'M');
    deem_write(&sheet->writer, is_closed ? "Z\"/>\n" : "\"/>\n");
}

static void write_facets(Sheet *sheet, Facets facets, uint32_t shade, const char *attributes) {
    deem_write_format(&sheet->writer, "<path %s d=\"", attributes);
    EACH (const Facet, facet, facets) {
        if (facet->shade != shade) continue;
        write_points(sheet, facet->corners, 3, 'M');
        deem_write(&sheet->writer, "Z");
    }
    deem_write(&sheet->writer, "\"/>\n");
}

static void write_ground(Sheet *sheet, const GameLevel *level) {
    Arena *arena = sheet->inspector->arena;
    if (!level->desc.has_mesh) {
        const Area floor = deem_floor_area(level);
        Vec3 corners[] = {{floor.low_x, 0, floor.low_z},
                          {floor.high_x, 0, floor.low_z},
                          {floor.high_x, 0, floor.high_z},
                          {floor.low_x, 0, floor.high_z}};
        write_path(sheet, "floor", NULL, (Outline){corners, COUNT_OF(corners)}, true);
        return;
    }
    const Facets facets = deem_level_facets(arena, level);
    write_facets(sheet, facets, 0, "class=\"floor\" style=\"stroke:none\"");
    for (uint32_t shade = 1; shade < FACET_SHADES; shade++) {
        write_facets(sheet, facets, shade,
                     deem_arena_format(arena, "class=\"ground\" fill-opacity=\"0.%02u\"",
                                       (unsigned)shade * 6));
    }
    write_facets(sheet, facets, FACET_SHADES, "class=\"steep\"");
}

static const char *kind_of_wall(const Sheet *sheet, const GameLevel *level, const Wall *wall) {
    if (wall->shape.door != NO_INDEX)
        return is_open_door(sheet->view->doors, wall) ? "open" : "door";
    return deem_wall_height(level, wall) == WALL_IS_TALL ? "wall" : "low";
}

static void write_walls(Sheet *sheet, const GameLevel *level) {
    EACH (const Wall, wall, level->walls) {
        const Vec3 ends[] = {from_above(vec3_of(wall->shape.from), level->desc.is_z_up),
                             from_above(vec3_of(wall->shape.to), level->desc.is_z_up)};
        deem_write_format(&sheet->writer, "<path class=\"%s\" stroke-width=\"%s\" d=\"",
                          kind_of_wall(sheet, level, wall),
                          deem_fixed_text(MAX(wall->shape.thickness * sheet->scale, 2), 1).text);
        write_points(sheet, ends, COUNT_OF(ends), 'M');
        deem_write(&sheet->writer, "\"><title>");
        deem_write_xml(&sheet->writer, wall->text);
        deem_write(&sheet->writer, "</title></path>\n");
    }
}

/* One that walls do not stop is only outlined, or it would seem to see through them. */
static void write_sensors(Sheet *sheet, Slot agent) {
    const AgentType *type = type_of(sheet->view, agent);
    const Vec3 here = place_of(sheet, agent);
    for (uint32_t i = 0; i < type->own_sensor_count; i++) {
        Sensor room;
        const Sensor *sensor = sensor_for(sheet->view, agent, type->sensors.items[i], &room);
        const bool is_cone = sensor->fov < 360;
        if (sensor->is_manual || !(is_cone || sensor->is_occluded || isfinite(sensor->radius) ||
                                   isfinite(sensor->box.x)))
            continue;
        const Outline edge =
            deem_field_of_view(sheet->inspector->arena, sheet->inspector->world, agent, sensor);
        write_path(sheet,
                   sensor->is_occluded || (is_cone && !sheet->view->level) ? "sight" : "range",
                   is_cone ? &here : NULL, edge, true);
    }
}

/* Cones are cut off before they reach the title and the legend. */
static void write_trails(Sheet *sheet, const Picture *picture) {
    deem_write_format(
        &sheet->writer,
        "<clipPath id=\"map\"><rect y=\"%d\" width=\"100%%\" height=\"%d\"/></clipPath>\n",
        MARGIN - OVERHANG, (int)sheet->height - 2 * (MARGIN - OVERHANG));
    for (uint32_t i = 0; i < picture->trails.count; i++) {
        const Trail *trail = &picture->trails.items[i];
        const Slot agent = slot_of(sheet->view, trail->agent);
        deem_write_format(&sheet->writer, "<g color=\"%s\" clip-path=\"url(#map)\">\n",
                          inks[i % COUNT_OF(inks)]);
        if (trail->points.count > 1) write_path(sheet, "trail", NULL, trail->points, false);
        if (agent && agent_of(sheet->inspector->world, agent)) {
            const Vec3 here = place_of(sheet, agent);
            if (picture->trails.count <= CROWD) write_sensors(sheet, agent);
            write_path(sheet, "way", &here,
                       deem_way_ahead(sheet->inspector->arena, sheet->inspector->world, agent),
                       false);
        }
        deem_write(&sheet->writer, "</g>\n");
    }
}

static bool claim_room(Sheet *sheet, Caption caption) {
    for (uint32_t i = 0; i < sheet->caption_count; i++) {
        const Caption *other = &sheet->captions[i];
        if (fabs(other->baseline - caption.baseline) < LINE_HEIGHT &&
            fabs(other->middle - caption.middle) < (other->width + caption.width) / 2)
            return false;
    }
    sheet->captions[sheet->caption_count++] = caption;
    return true;
}

/* A name that would cover another shows only under the pointer. */
static void write_name(Sheet *sheet, Slot slot) {
    const char *name = deem_entity_text(sheet->inspector, handle_of(sheet->view, slot));
    const Vec3 here = place_of(sheet, slot);
    const int drop = agent_of(sheet->inspector->world, slot) ? -11 : 16;
    const bool has_room =
        claim_room(sheet, (Caption){here.x * sheet->scale, drop - here.z * sheet->scale,
                                    (double)strlen(name) * LETTER_WIDTH});
    if (has_room) {
        deem_write_format(&sheet->writer, "<text y=\"%d\" text-anchor=\"middle\">", drop);
    } else {
        deem_write(&sheet->writer, "<title>");
    }
    deem_write_xml(&sheet->writer, name);
    deem_write(&sheet->writer, has_room ? "</text>" : "</title>");
}

static void write_entity(Sheet *sheet, const Picture *picture, Slot slot) {
    const deem_entity handle = handle_of(sheet->view, slot);
    const uint32_t trail = map_get(&picture->indexes, handle);
    const Vec3 here = place_of(sheet, slot);
    deem_write_format(&sheet->writer, "<g transform=\"translate(%s %s)\">",
                      across(sheet, here).text, down(sheet, here).text);
    if (agent_of(sheet->inspector->world, slot)) {
        deem_write_format(&sheet->writer, "<circle class=\"agent\" r=\"6\" color=\"%s\"/>",
                          trail == NO_INDEX ? "#6d768b" : inks[trail % COUNT_OF(inks)]);
    } else {
        deem_write(&sheet->writer, "<path class=\"thing\" d=\"M-4 0L0 4L4 0L0-4Z\"/>");
    }
    if (sheet->view->entities.count <= CROWD ||
        (trail != NO_INDEX && picture->trails.count <= CROWD))
        write_name(sheet, slot);
    deem_write(&sheet->writer, "</g>\n");
}

static Area area_of(const Sheet *sheet, const Picture *picture, const GameLevel *level) {
    Area area = level ? deem_level_area(level) : NO_AREA;
    EACH (const Slot, slot, sheet->view->entities) {
        if (living(sheet->view, *slot)) area_widen(&area, place_of(sheet, *slot));
    }
    EACH (const Trail, trail, picture->trails) {
        EACH (const Vec3, point, trail->points) area_widen(&area, *point);
    }
    if (area.low_x > area.high_x) area = (Area){0};
    const float x = MAX(LEAST_EXTENT - (area.high_x - area.low_x), 0) / 2;
    const float z = MAX(LEAST_EXTENT - (area.high_z - area.low_z), 0) / 2;
    return (Area){area.low_x - x, area.low_z - z, area.high_x + x, area.high_z + z};
}

static void write_legend(Sheet *sheet, bool has_level) {
    static const char *const keys[][2] = {
        {"trail", "walked"}, {"way", "way ahead"},  {"sight", "sight"},   {"wall", "wall"},
        {"low", "low wall"}, {"door", "shut door"}, {"open", "open door"}};
    for (int i = 0; i < (has_level ? (int)COUNT_OF(keys) : 1); i++) {
        deem_write_format(&sheet->writer,
                          "<g class=\"legend\" color=\"%s\" transform=\"translate(%d %d)\">"
                          "<path class=\"%s key\" stroke-width=\"%d\" d=\"%s\"/>"
                          "<text x=\"22\" y=\"4\">%s</text></g>\n",
                          inks[0], 16 + 96 * i, (int)sheet->height - 16, keys[i][0], i < 3 ? 1 : 4,
                          i == 2 ? "M0 0L17-6V6Z" : "M0 0H17", keys[i][1]);
    }
}

static void begin_sheet(Sheet *sheet, const char *title) {
    const double width = (double)sheet->area.high_x - sheet->area.low_x;
    const double depth = (double)sheet->area.high_z - sheet->area.low_z;
    sheet->scale = SIDE / MAX(MAX(width, depth), LEAST_EXTENT);
    const int pixels = MAX((int)(width * sheet->scale) + 2 * MARGIN, LEAST_WIDTH);
    sheet->left = (pixels - width * sheet->scale) / 2;
    sheet->height = floor(depth * sheet->scale) + 2 * MARGIN;
    deem_write_format(&sheet->writer,
                      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
                      "viewBox=\"0 0 %d %d\" font-family=\"sans-serif\" font-size=\"11\">\n%s"
                      "<rect width=\"100%%\" height=\"100%%\" fill=\"#eceef3\"/>\n"
                      "<text x=\"16\" y=\"24\" font-size=\"14\">",
                      pixels, (int)sheet->height, pixels, (int)sheet->height, style);
    deem_write_xml(&sheet->writer, title);
    deem_write(&sheet->writer, "</text>\n");
}

const char *deem_picture_svg(const Picture *picture, const Inspector *inspector,
                             const char *title) {
    Sheet sheet = {deem_growing_writer(inspector->arena), inspector, inspector_view(inspector)};
    const GameLevel *level = sheet.view->level;
    sheet.area = area_of(&sheet, picture, level);
    begin_sheet(&sheet, title);
    if (level) write_ground(&sheet, level);
    write_trails(&sheet, picture);
    if (level) write_walls(&sheet, level);
    EACH (const Slot, slot, sheet.view->entities) {
        if (living(sheet.view, *slot)) write_entity(&sheet, picture, *slot);
    }
    write_legend(&sheet, level);
    deem_write(&sheet.writer, "</svg>\n");
    return sheet.writer.buffer;
}
