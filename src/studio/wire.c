#include "studio/wire.h"

#include "base/number.h"
#include "host/text/plot.h"
#include "studio/editing/tweaks.h"
#include "world/core/world.h"

enum { SAMPLE_STEPS = 128 };

bool deem_request_entity(Request *request, deem_entity *entity) {
    uint64_t id = id_of(*entity);
    if (!deem_request_whole(request, "id", &id)) return false;
    *entity = id >> 24 << 32 | (id & 0xffffff);
    return true;
}

bool deem_require_world(const Studio *studio, Request *request) {
    return studio->inspector.world ||
           deem_reject(request, HTTP_CONFLICT, "%s",
                       studio->mode == MODE_TRACE ? "a trace has no live world" : "no world runs");
}

bool deem_require_entity(const Studio *studio, Request *request, deem_entity entity) {
    return deem_require_world(studio, request) &&
           (deem_world_has(studio->inspector.world, entity) ||
            deem_reject(request, HTTP_NOT_FOUND, "the entity is not in the world"));
}

bool deem_require_owner(const Studio *studio, Request *request, deem_entity entity) {
    return entity ? deem_require_entity(studio, request, entity)
                  : deem_require_world(studio, request);
}

const char *deem_wire_text(Arena *arena, const char *text) {
    return text ? deem_quoted(arena, text) : "null";
}

const char *deem_wire_float(Arena *arena, float number) {
    return isfinite(number) ? deem_arena_format(arena, "%s", deem_float_text(number).text) : "null";
}

const char *deem_wire_double(Arena *arena, double number) {
    return isfinite(number) ? deem_numeral(arena, number) : "null";
}

const char *deem_wire_id(Arena *arena, deem_entity entity) {
    return entity ? deem_numeral(arena, (double)id_of(entity)) : "null";
}

const char *deem_wire_texts(Arena *arena, Texts texts) {
    Texts items = {0};
    EACH (const char *, text, texts) ARENA_PUSH(arena, items, deem_quoted(arena, *text));
    return deem_array(arena, items);
}

const char *deem_wire_pair(Arena *arena, float first, float second) {
    return deem_arena_format(arena, "[%s,%s]", deem_wire_float(arena, first),
                             deem_wire_float(arena, second));
}

const char *deem_wire_call(Arena *arena, CallText call) {
    return OBJECT(arena, {"name", deem_quoted(arena, call.name)},
                  {"args", deem_wire_texts(arena, call.args)});
}

const char *deem_wire_sensor(Arena *arena, const Sensor *sensor, bool is_z_up) {
    float depth = ground_depth(sensor->box, is_z_up);
    bool has_box = isfinite(sensor->box.x) && isfinite(depth);
    return OBJECT(arena, {"name", deem_quoted(arena, sensor->label.text)},
                  {"radius", deem_wire_float(arena, sensor->radius)},
                  {"box", has_box ? deem_wire_pair(arena, sensor->box.x, depth) : "null"},
                  {"fov", deem_wire_float(arena, sensor->fov)},
                  {"occluded", wire_bool(sensor->is_occluded)},
                  {"varies", wire_bool(sensor->varied.radius || sensor->varied.fov)});
}

const char *deem_wire_per(Arena *arena, const Model *model, const Variable *variable) {
    if (variable->key_type == DEEM_ENTITY) return "\"entity\"";
    return deem_wire_text(arena,
                          deem_table_name(model, variable->key_type, variable->key_enumeration));
}

const char *deem_wire_profile(const Inspector *inspector, deem_entity owner) {
    if (!inspector->world) return "null";
    const View *view = inspector_view(inspector);
    const Model *model = view->model;
    if (!model->profiles.count) return "null";
    const Variable *variable =
        &model->variables.items[owner ? model->own_profile : model->world_profile];
    uint32_t chosen = view_stored(view, variable, slot_of(view, owner)).u;
    return deem_wire_text(inspector->arena,
                          chosen ? model->profiles.items[chosen - 1].label.text : NULL);
}

const char *deem_wire_trace_value(Arena *arena, const TraceValue *value) {
    if (!isfinite(value->number)) return "null";
    Writer writer = deem_growing_writer(arena);
    deem_json_trace_value(&writer, value);
    return writer.buffer;
}

const char *deem_wire_member(Arena *arena, const TraceValue *object, const char *key) {
    return deem_wire_trace_value(arena, deem_trace_member(object, key));
}

const char *deem_place_path(const Model *model, Place place) {
    return place.file < model->files.count ? model->files.items[place.file] : "";
}

const char *deem_wire_place(Studio *studio, const Model *model, Place place) {
    return OBJECT(&studio->scratch,
                  PLACE_MEMBERS(studio, deem_place_path(model, place), place.line, place.column));
}

static const char *scenario_name(const Studio *studio) {
    const Model *model = deem_studio_model(studio);
    if (!model || studio->mode != MODE_SANDBOX) return NULL;
    uint32_t index = model_find(model, NAME_SCENARIO, studio->sandbox.scenario);
    return index == NO_INDEX ? NULL : model->scenarios.items[index].label.text;
}

static const char *wire_conflicts(Studio *studio) {
    Arena *arena = &studio->scratch;
    Texts conflicts = {0};
    EACH (const Conflict, conflict, current_draft(&studio->desk.drafts)->conflicts) {
        ARENA_PUSH(
            arena, conflicts,
            OBJECT(arena, {"setting", deem_quoted(arena, conflict->id)},
                   {"label", deem_quoted(arena, conflict->label)},
                   {"file", deem_quoted(arena, deem_desk_name(&studio->desk, conflict->path))},
                   {"part", deem_quoted(arena, conflict->part)},
                   {"mine", deem_wire_text(arena, conflict->mine)},
                   {"theirs", deem_wire_text(arena, conflict->theirs)},
                   {"obstacle", deem_wire_text(arena, conflict->obstacle)},
                   {"gone", wire_bool(conflict->is_gone)}));
    }
    return deem_array(arena, conflicts);
}

const char *deem_wire_status(Studio *studio) {
    Arena *arena = &studio->scratch;
    const History *history = &studio->history;
    const Save *next = history->saves + history->done;
    const Drafts *drafts = &studio->desk.drafts;
    const Conflict *conflict = deem_desk_conflict(&studio->desk, NULL);
    const char *contested = conflict ? deem_desk_name(&studio->desk, conflict->path) : NULL;
    const deem_world *world = studio->inspector.world;
    return OBJECT(
        arena, {"revision", deem_numeral(arena, studio->revision)},
        {"run", deem_numeral(arena, studio->run)},
        {"time", deem_wire_double(arena, deem_studio_time(studio))},
        {"playing", wire_bool(!studio->pace.is_paused)},
        {"speed", deem_numeral(arena, studio->pace.speed)},
        {"scenario", deem_wire_text(arena, scenario_name(studio))},
        {"profile", deem_wire_profile(&studio->inspector, DEEM_NONE)},
        {"error", deem_wire_text(arena, *studio->error ? studio->error : NULL)},
        {"seed", world ? deem_numeral(arena, (double)world->state.view.seed) : "null"},
        {"breakpoints", deem_wire_breakpoints(studio)},
        {"conflict", deem_wire_text(arena, contested)}, {"conflicts", wire_conflicts(studio)},
        {"unsaved", deem_wire_texts(arena, current_draft(drafts)->unsaved)},
        {"back", deem_wire_text(arena, deem_drafts_back(drafts))},
        {"forward", deem_wire_text(arena, deem_drafts_forward(drafts))},
        {"undo", deem_wire_text(arena, history->done ? next[-1].label : NULL)},
        {"redo", deem_wire_text(arena, history->done < history->count ? next->label : NULL)});
}

const char *deem_wire_samples(Arena *arena, const Consideration *plotted) {
    Texts samples = {0};
    for (int i = 0; i <= SAMPLE_STEPS; i++) {
        float score = deem_plot_score(plotted, deem_plot_input(plotted, (double)i / SAMPLE_STEPS));
        ARENA_PUSH(arena, samples, deem_arena_format(arena, "%s", deem_fixed_text(score, 4).text));
    }
    return deem_array(arena, samples);
}
