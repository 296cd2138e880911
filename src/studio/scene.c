#include "studio/scene.h"

#include "base/hash.h"
#include "document/characters.h"
#include "studio/records.h"
#include "world/core/world.h"

/* `key` tells it from the others. True if it is new, and so has yet to be filled in. */
static bool find_kind(Scene *scene, uint64_t key, Figure *figure) {
    figure->kind = map_get(&scene->kind_indexes, key);
    if (figure->kind != NO_INDEX) return false;
    figure->kind = scene->kinds.count;
    deem_map_put(scene->arena, &scene->kind_indexes, key, figure->kind);
    ARENA_PUSH(scene->arena, scene->kinds, (Kind){0});
    return true;
}

static void read_destination(const View *view, const Option *action, const Track *track,
                             Figure *figure) {
    for (uint32_t i = 0; i < action->steps.count; i++) {
        const Step *step = &action->steps.items[i];
        bool moves = step->kind == STEP_MOVE_TO || step->kind == STEP_WANDER;
        if (!moves || track->steps[i].phase != PHASE_RUNNING) continue;
        Value goal = track->steps[i].goal;
        bool follows = step->kind == STEP_MOVE_TO &&
                       model_node(view->model, step->subject)->type == DEEM_ENTITY;
        figure->destination =
            from_above(follows ? position_of(view, goal.u) : goal.v, view->model->is_z_up);
        figure->is_moving =
            (!follows || living(view, goal.u)) && vec3_is_finite(figure->destination);
    }
}

/* That of the innermost action on `main`, or null for a plain entity. */
static const Track *track_of(const World *world, Slot slot) {
    const Agent *agent = agent_of(world, slot);
    return agent ? deem_innermost_track(type_of(&world->state.view, slot), agent) : NULL;
}

static const Option *action_of(const World *world, Slot slot) {
    const Track *track = track_of(world, slot);
    return track && track->action != NO_INDEX
               ? option_at(type_of(&world->state.view, slot), track->action)
               : NULL;
}

static Slot target_of(const World *world, Slot slot) {
    const Option *action = action_of(world, slot);
    if (!action) return 0;
    return living(&world->state.view,
                  first_entity(action, track_of(world, slot)->action_arguments));
}

Kind deem_kind_of(Arena *arena, const View *view, Slot slot) {
    uint32_t type = view->type_names[slot];
    Kind kind = {type ? string_text(view->strings, type) : NULL};
    EACH (const uint32_t, tag, view->tag_sets.items[view->tag_set_of[slot]].texts) {
        ARENA_PUSH(arena, kind.tags, string_text(view->strings, *tag));
    }
    return kind;
}

static Figure live_figure(Scene *scene, const World *world, Slot slot) {
    const View *view = &world->state.view;
    Figure figure = {.entity = handle_of(view, slot),
                     .target = handle_of(view, target_of(world, slot)),
                     .position = from_above(position_of(view, slot), view->model->is_z_up),
                     .forward = from_above(forward_of(view, slot), view->model->is_z_up)};
    if (find_kind(scene, (uint64_t)view->type_names[slot] << 32 | view->tag_set_of[slot],
                  &figure)) {
        scene->kinds.items[figure.kind] = deem_kind_of(scene->arena, view, slot);
    }
    const Option *action = action_of(world, slot);
    if (action) {
        figure.action = action->label.text;
        figure.action_name = action->label.name;
        read_destination(view, action, track_of(world, slot), &figure);
    }
    return figure;
}

/* Of too many, it keeps those whose slots hash low, so that the same ones stay from frame to frame.
 */
static uint64_t share_kept(uint32_t count) {
    uint64_t share = UINT64_MAX;
    for (double expected = count; count > FIGURE_LIMIT && expected > FIGURE_LIMIT * 0.9;
         expected /= 2) {
        share /= 2;
    }
    return share;
}

Scene deem_scene_of_world(const Inspector *inspector, Area shown, deem_entity chosen) {
    const View *view = inspector_view(inspector);
    Scene scene = {inspector->arena, view->time, .bounds = NO_AREA};
    Slot pinned[2] = {slot_of(view, chosen)};
    pinned[1] = pinned[0] ? target_of(inspector->world, pinned[0]) : 0;

    Slots slots = {0};
    ARENA_RESERVE(inspector->arena, slots, view->entities.count);
    EACH (const Slot, slot, view->entities) {
        if (!living(view, *slot)) continue;
        Vec3 at = from_above(position_of(view, *slot), view->model->is_z_up);
        scene.total++;
        area_widen(&scene.bounds, at);
        if ((at.x >= shown.low_x && at.x <= shown.high_x && at.z >= shown.low_z &&
             at.z <= shown.high_z) ||
            *slot == pinned[0] || *slot == pinned[1]) {
            slots.items[slots.count++] = *slot;
        }
    }

    uint64_t share = share_kept(slots.count);
    uint32_t room = FIGURE_LIMIT - (slots.count > FIGURE_LIMIT ? (uint32_t)COUNT_OF(pinned) : 0);
    ARENA_RESERVE(inspector->arena, scene.figures, MIN(slots.count, FIGURE_LIMIT));
    EACH (const Slot, slot, slots) {
        if (*slot != pinned[0] && *slot != pinned[1]) {
            if (!room || scramble(*slot) > share) continue;
            room--;
        }
        Figure figure = live_figure(&scene, inspector->world, *slot);
        ARENA_PUSH(inspector->arena, scene.figures, figure);
    }
    return scene;
}

const char *deem_lower_case(Arena *arena, const char *text) {
    char *lower = deem_arena_text(arena, text, strlen(text));
    for (char *c = lower; *c; c++) *c = (char)(is_ascii_letter(*c) ? *c | 0x20 : *c);
    return lower;
}

bool deem_mentions(const char *word, const char *text) {
    size_t length = strlen(text);
    for (size_t left = word ? strlen(word) : 0; left >= length && left; left--, word++) {
        if (spells(word, length, text)) return true;
    }
    return false;
}

static bool matches(const Inspector *inspector, Slot slot, const char *text) {
    const View *view = inspector_view(inspector);
    ArenaMark mark = arena_mark(inspector->arena);
    Kind kind = deem_kind_of(inspector->arena, view, slot);
    const Option *action = action_of(inspector->world, slot);
    bool is_match = deem_mentions(kind.type, text) ||
                    (action && deem_mentions(action->label.text, text)) ||
                    deem_mentions(deem_entity_text(inspector, handle_of(view, slot)), text);
    EACH (const char *, tag, kind.tags) is_match = is_match || deem_mentions(*tag, text);
    arena_rewind(inspector->arena, mark);
    return is_match;
}

static void add_match(Scene *scene, const World *world, Slot slot) {
    if (scene->total++ >= MATCH_LIMIT) return;
    Figure figure = live_figure(scene, world, slot);
    ARENA_PUSH(scene->arena, scene->figures, figure);
}

Scene deem_scene_of_search(const Inspector *inspector, const char *text) {
    const View *view = inspector_view(inspector);
    Scene scene = {inspector->arena, view->time, .bounds = NO_AREA};
    Slot exact = slot_of(view, deem_entity_labelled(inspector, text));
    if (exact) add_match(&scene, inspector->world, exact);
    const char *lower = deem_lower_case(inspector->arena, text);
    EACH (const Slot, slot, view->entities) {
        if (*slot != exact && living(view, *slot) && matches(inspector, *slot, lower))
            add_match(&scene, inspector->world, *slot);
    }
    return scene;
}

static const char *text_or_null(const TraceValue *value) {
    return value->kind == TRACE_TEXT ? value->text : NULL;
}

static Figure recorded_figure(Scene *scene, const TraceValue *entity) {
    Figure figure = {.entity = deem_trace_member(entity, "id")->handle,
                     .target = deem_trace_member(entity, "target")->handle,
                     .label = deem_trace_member(entity, "label")->text,
                     .action = text_or_null(deem_trace_member(entity, "action")),
                     .position = deem_trace_vec3(deem_trace_member(entity, "position")),
                     .forward = deem_trace_vec3(deem_trace_member(entity, "forward"))};
    figure.action_name = deem_name_of(figure.action);
    figure.senses = deem_trace_member(entity, "senses");
    Kind kind = {text_or_null(deem_trace_member(entity, "type"))};
    uint64_t key = deem_name_of(kind.type);
    EACH (const TraceValue, tag, deem_trace_member(entity, "tags")->parts) {
        ARENA_PUSH(scene->arena, kind.tags, tag->text);
        key = hash_add(key, deem_name_of(tag->text));
    }
    if (find_kind(scene, key, &figure)) scene->kinds.items[figure.kind] = kind;
    return figure;
}

Scene deem_scene_of_trace(Arena *arena, const Trace *trace, double time, bool is_z_up) {
    Scene scene = {arena, .bounds = NO_AREA};
    TraceRecord record;
    TraceRecord found = {0};
    for (TraceCursor cursor = deem_trace_seek(trace, 0); deem_trace_next(&cursor, &record);) {
        if (record.kind == RECORD_MAP && (!found.kind || is_due(record.time, time))) found = record;
    }
    if (!found.kind) return scene;
    TraceValue map = deem_trace_read(arena, &found);
    scene.time = found.time;
    scene.total = (uint32_t)fmin(fmax(deem_trace_member(&map, "total")->number, 0), MAX_ENTITIES);
    scene.level = text_or_null(deem_trace_member(&map, "level"));
    const TraceValue *open = deem_trace_member(&map, "open");
    scene.open = open->kind == TRACE_LIST ? open : NULL;
    EACH (const TraceValue, entity, deem_trace_member(&map, "entities")->parts) {
        if (scene.figures.count == FIGURE_LIMIT) break;
        Figure figure = recorded_figure(&scene, entity);
        figure.position = from_above(figure.position, is_z_up);
        figure.forward = from_above(figure.forward, is_z_up);
        area_widen(&scene.bounds, figure.position);
        ARENA_PUSH(arena, scene.figures, figure);
    }
    return scene;
}
