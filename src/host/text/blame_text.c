#include "host/text/blame_text.h"

#include "host/text/value_text.h"
#include "state/space.h"
#include "world/sense/percepts.h"
#include "world/sense/sensor_query.h"

static const char *placed(const Inspector *inspector, const char *text, Place place) {
    return deem_arena_format(inspector->arena, "%s at %s:%u", text,
                             inspector->model->files.items[place.file], place.line);
}

const char *deem_blame_text(const Inspector *inspector, Blame blame) {
    if (!blame.text) return NULL;
    return deem_arena_format(inspector->arena, "%s blocks the %s",
                             placed(inspector, blame.text, blame.place),
                             blame.is_of_sight ? "view" : "way");
}

const char *deem_hidden_text(const Inspector *inspector, Slot agent, uint32_t sensor, Slot target,
                             Indexes tags) {
    const View *view = inspector_view(inspector);
    const Sensor *written = &inspector->model->sensors.items[sensor];
    if (!view->level || !written->is_occluded || written->is_manual || !agent_in(view, agent))
        return NULL;
    bool has_sensor = false;
    EACH (const uint32_t, own, type_of(view, agent)->sensors) has_sensor |= *own == sensor;
    if (!has_sensor) return NULL;
    Sensor room, unhindered = *sensor_for(view, agent, sensor, &room);
    unhindered.is_occluded = false;
    SensorQuery query = {&unhindered, {view, agent}};
    deem_look(&query, inspector->arena);
    Doors doors;
    SpaceQuestion span = {agent, .from = position_of(view, agent),
                          .doors = deem_doors_for(&query.scope, &doors)};
    EACH (const Neighbour, found, query.found) {
        if (target ? found->slot != target : !view_has_tags(view, found->slot, tags)) continue;
        span.to = found->position;
        const Blame blame = deem_blame_between(view, &span, true);
        if (!blame.text) continue;
        return deem_arena_format(inspector->arena, "%s hides %s",
                                 placed(inspector, blame.text, blame.place),
                                 deem_entity_text(inspector, handle_of(view, found->slot)));
    }
    return NULL;
}

const char *deem_with_wall_place(const Inspector *inspector, const char *detail) {
    const GameLevel *level = inspector_view(inspector)->level;
    const char *named = level ? strstr(detail, "the wall ") : NULL;
    for (uint32_t i = 0; named && i < level->walls.count; i++) {
        const Wall *wall = &level->walls.items[i];
        if (!strcmp(named, wall->text)) return placed(inspector, detail, wall->place);
    }
    return deem_arena_text(inspector->arena, detail, strlen(detail));
}
