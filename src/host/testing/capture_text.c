/* A scene in the words of a test. */
#include "base/number.h"
#include "document/characters.h"
#include "document/json/json_pieces.h"
#include "host/testing/capture_scene.h"

void deem_scene_name(Scene *scene, bool are_own) {
    const View *view = inspector_view(&scene->live);
    Arena *arena = scene->live.arena;
    EACH (Actor, actor, scene->actors) {
        actor->name = string_text(view->strings, view->names[actor->slot]);
        bool is_known = model_find(view->model, NAME_ENTITY, deem_name_of(actor->name)) != NO_INDEX;
        if (is_known || (are_own && *actor->name)) continue;
        const char *label = deem_entity_text(&scene->live, handle_of(view, actor->slot));
        char *name = deem_arena_format(arena, "%s%.*s_%llu", is_ascii_digit(*label) ? "_" : "",
                                       (int)strcspn(label, "#"), label,
                                       (unsigned long long)view->births[actor->slot]);
        for (char *c = name; *c; c++) {
            if (!is_ascii_letter(*c) && !is_ascii_digit(*c)) *c = '_';
        }
        actor->name = name;
    }
}

static const char *value_text(const Scene *scene, const deem_value *value) {
    const Actor *actor =
        value->type == DEEM_ENTITY ? scene_actor(scene, (Slot)value->entity) : NULL;
    return actor ? actor->name : deem_value_text(&scene->live, value);
}

const char *deem_scene_mention(const Scene *scene, const deem_option *option) {
    Arena *arena = scene->live.arena;
    Texts args = {0};
    for (uint32_t i = 0; i < option->arg_count; i++)
        ARENA_PUSH(arena, args, value_text(scene, &option->args[i]));
    return deem_call_text_of(arena, option->text, args).text;
}

static const char *float_json(Arena *arena, float number, int decimals) {
    if (!isfinite(number))
        return isnan(number) ? "\".nan\"" : number < 0 ? "\"-.inf\"" : "\".inf\"";
    double scale = 1;
    for (int i = 0; i < decimals; i++) scale *= 10;
    if (decimals != EXACT_DECIMALS) number = (float)(round(number * scale) / scale);
    return deem_arena_format(arena, "%s", deem_float_text(number).text);
}

static const char *value_json(const Scene *scene, const deem_value *value, int decimals) {
    Arena *arena = scene->live.arena;
    switch (value->type) {
    case DEEM_BOOL:
    case DEEM_INT: return value_text(scene, value);
    case DEEM_FLOAT: return float_json(arena, value->number, decimals);
    case DEEM_VEC3:
        return deem_arena_format(arena, "[%s, %s, %s]",
                                 float_json(arena, value->vector[0], decimals),
                                 float_json(arena, value->vector[1], decimals),
                                 float_json(arena, value->vector[2], decimals));
    default: return deem_quoted(arena, value_text(scene, value));
    }
}

/* The facts of one keyed variable stand together. Moves `*fact` on to the last of them. */
static const char *keys_json(const Scene *scene, const Fact **fact, int decimals) {
    const Fact *first = *fact, *end = scene->facts.items + scene->facts.count;
    Members keys = {0};
    for (const Fact *at = first;
         at < end && at->subject == first->subject && at->actor == first->actor; at++) {
        *fact = at;
        if (!deem_fact_stands(scene, at)) continue;
        Member key = {value_text(scene, &at->key), value_json(scene, &at->value, decimals)};
        ARENA_PUSH(scene->live.arena, keys, key);
    }
    return deem_object(scene->live.arena, keys.items, keys.count);
}

/* Null if none stands. A spawn's position is not among them, but put in `position`. */
static const char *facts_json(const Scene *scene, FactKind kind, uint32_t actor, int decimals,
                              const char **position) {
    Arena *arena = scene->live.arena;
    const Label *place =
        &inspector_view(&scene->live)->model->variables.items[VARIABLE_POSITION].label;
    Members members = {0};
    EACH (const Fact, fact, scene->facts) {
        if (fact->kind != kind || (kind <= FACT_OF_ENTITY && fact->actor != actor)) continue;
        if (!deem_fact_stands(scene, fact)) continue;
        const char *json = fact->key.type ? keys_json(scene, &fact, decimals)
                                          : value_json(scene, &fact->value, decimals);
        if (position && fact->subject == place) {
            *position = json;
        } else {
            ARENA_PUSH(arena, members, (Member){fact->subject->text, json});
        }
    }
    return members.count ? deem_object(arena, members.items, members.count) : NULL;
}

/* Those that the project knows, and that its type does not bring. */
static const char *tags_json(const Scene *scene, Slot slot) {
    const View *view = inspector_view(&scene->live);
    Indexes brought =
        type_index_of(view, slot) == NO_INDEX ? (Indexes){0} : type_of(view, slot)->tags;
    Texts tags = {0};
    EACH (const uint32_t, text, view->tag_sets.items[view->tag_set_of[slot]].texts) {
        const char *name = string_text(view->strings, *text);
        uint32_t tag = model_find(view->model, NAME_TAG, deem_name_of(name));
        bool is_own = tag != NO_INDEX;
        EACH (const uint32_t, other, brought) is_own &= *other != tag;
        if (is_own) ARENA_PUSH(scene->live.arena, tags, deem_quoted(scene->live.arena, name));
    }
    return tags.count ? deem_array(scene->live.arena, tags) : NULL;
}

static const char *entities_json(const Scene *scene, int decimals) {
    Arena *arena = scene->live.arena;
    Members members = {0};
    for (uint32_t i = 0; i < scene->actors.count; i++) {
        const Actor *actor = &scene->actors.items[i];
        const char *state = facts_json(scene, FACT_OF_ENTITY, i, decimals, NULL);
        if (state) ARENA_PUSH(arena, members, (Member){actor->name, state});
    }
    return members.count ? deem_object(arena, members.items, members.count) : NULL;
}

static const char *pending_json(const Scene *scene, const Pending *pending) {
    Arena *arena = scene->live.arena;
    const deem_option *option = &pending->option;
    switch (pending->kind) {
    case PAST_CLAIMED: return deem_quoted(arena, value_text(scene, option->args));
    case PAST_SENSED:
        return OBJECT(arena, {"agent", "\"self\""}, {"sensor", deem_quoted(arena, option->text)},
                      {"target", deem_quoted(arena, value_text(scene, option->args))});
    default: return deem_quoted(arena, deem_scene_mention(scene, option));
    }
}

/* Null if none stands. */
static const char *past_json(const Scene *scene, PastKind kind) {
    Arena *arena = scene->live.arena;
    Texts items = {0};
    EACH (const Pending, pending, scene->pending) {
        if (pending->kind == kind && deem_pending_stands(scene, pending))
            ARENA_PUSH(arena, items, pending_json(scene, pending));
    }
    if (!items.count) return NULL;
    return kind == PAST_RUNNING ? items.items[0] : deem_array(arena, items);
}

const char *deem_scene_json(const Scene *scene, int decimals) {
    const View *view = inspector_view(&scene->live);
    Arena *arena = scene->live.arena;
    Texts spawns = {0};
    for (uint32_t i = 0; i < scene->actors.count; i++) {
        const Actor *actor = &scene->actors.items[i];
        if (actor->is_fixed || !actor->is_kept) continue;
        const char *position = NULL;
        const char *state = facts_json(scene, FACT_OF_SPAWN, i, decimals, &position);
        const char *type = type_index_of(view, actor->slot) == NO_INDEX
                               ? NULL
                               : type_of(view, actor->slot)->label.text;
        const char *spawn = OBJECT(
            arena, {"name", deem_quoted(arena, actor->name)}, {"agent", deem_quoted(arena, type)},
            {"tags", tags_json(scene, actor->slot)}, {"position", position}, {"state", state});
        ARENA_PUSH(arena, spawns, spawn);
    }
    Texts plan = {0};
    EACH (const char *const, step, scene->plan) ARENA_PUSH(arena, plan, deem_quoted(arena, *step));
    const char *picks = deem_quoted(arena, scene->expected);
    return OBJECT(arena, {"seed", scene->seed ? deem_numeral(arena, (double)scene->seed) : NULL},
                  {"level", view->level ? deem_quoted(arena, view->level->label.text) : NULL},
                  {"spawn", spawns.count ? deem_array(arena, spawns) : NULL},
                  {"agent", deem_quoted(arena, scene_actor(scene, scene->agent)->name)},
                  {"state", facts_json(scene, FACT_OF_STATE, 0, decimals, NULL)},
                  {"entities", entities_json(scene, decimals)},
                  {"sense", past_json(scene, PAST_SENSED)}, {"asked", past_json(scene, PAST_ASKED)},
                  {"claimed", past_json(scene, PAST_CLAIMED)},
                  {"cooling_down", past_json(scene, PAST_COOLING)},
                  {"running", past_json(scene, PAST_RUNNING)},
                  {"methods", facts_json(scene, FACT_OF_METHOD, 0, decimals, NULL)},
                  {"goal", plan.count ? picks : NULL},
                  {"expect", OBJECT(arena, {"picks", picks},
                                    {"plan", plan.count ? deem_array(arena, plan) : NULL})});
}
