/* An agent type's definitions, with the values that the page can tune. */
#include "base/number.h"
#include "host/text/plot.h"
#include "studio/editing/settings.h"
#include "studio/links.h"
#include "studio/wire.h"

typedef struct Listing {
    Studio *studio;
    Arena *arena;
    const Model *model;
    const Load *load; /* null if the files are not known */
    Texts variables;
    Setting user; /* the option and the consideration that are being listed */
} Listing;

/* It has no file if the files are not known. */
static Origin origin_of(const Listing *listing, Tunable tunable) {
    Setting setting = listing->user;
    setting.tunable = tunable;
    Origin origin;
    bool is_found =
        listing->load && !deem_origin_find(listing->arena, listing->load, &setting, &origin);
    return is_found ? origin : (Origin){.tunable = tunable};
}

/* `place` is the value's, if it is written. Without files, only places tell settings apart. */
static const char *wire_setting(const Listing *listing, const Origin *origin, Place place,
                                const Label *owner, const char *value) {
    Arena *arena = listing->arena;
    if (!place.line) place = owner->place;
    const char *id = origin->file ? deem_name_setting(arena, origin).id
                                  : deem_arena_format(arena, "%u/%u/%u/%d", (unsigned)place.file,
                                                      (unsigned)place.line, (unsigned)place.column,
                                                      (int)origin->tunable);
    return OBJECT(arena, {"id", deem_quoted(arena, id)}, {"value", value},
                  {"place", deem_wire_place(listing->studio, listing->model, place)},
                  {"users", deem_wire_texts(arena, origin->users)});
}

/* A number if it is written as one, and else the text of a constant or an expression. */
static const char *wire_written(Arena *arena, const char *text) {
    double number;
    bool is_number = *text && deem_number_parse(text, strlen(text), &number) == strlen(text);
    return is_number && isfinite(number) ? deem_numeral(arena, number) : deem_quoted(arena, text);
}

/* Leaves out what is not written. */
static const char *wire_key_part(Arena *arena, float part) {
    return isnan(part) ? NULL : isinf(part) ? "\".inf\"" : deem_wire_float(arena, part);
}

static const char *wire_key_list(Arena *arena, const CurveKey *first, uint32_t count) {
    Texts keys = {0};
    for (const CurveKey *key = first; key < first + count; key++) {
        ARENA_PUSH(arena, keys,
                   OBJECT(arena, {"time", deem_wire_float(arena, key->time)},
                          {"value", deem_wire_float(arena, key->value)},
                          {"in_slope", wire_key_part(arena, key->in_slope)},
                          {"out_slope", wire_key_part(arena, key->out_slope)},
                          {"in_weight", wire_key_part(arena, key->in_weight)},
                          {"out_weight", wire_key_part(arena, key->out_weight)}));
    }
    return deem_array(arena, keys);
}

static const char *wire_keys(Arena *arena, const Curve *curve) {
    if (curve->shape != SHAPE_KEYS) return "null";
    return wire_key_list(arena, curve->keys.items, curve->keys.count);
}

static const char *wire_shape(Arena *arena, const Curve *curve) {
    if (curve->shape == SHAPE_KEYS) return "null";
    const char *shape = deem_key_word(&deem_curve_keys.keys[CURVE_SHAPE], curve->shape);
    return OBJECT(arena, {"shape", deem_quoted(arena, shape)},
                  {"slope", deem_wire_float(arena, curve->slope)},
                  {"exponent", deem_wire_float(arena, curve->exponent)},
                  {"x_shift", deem_wire_float(arena, curve->x_shift)},
                  {"y_shift", deem_wire_float(arena, curve->y_shift)});
}

static const char *wire_tree(Arena *arena, const Tree *tree) {
    if (tree->kind == TREE_SCALAR) return wire_written(arena, tree->text);
    Texts items = {0};
    Members members = {0};
    if (tree->kind == TREE_LIST) {
        EACH (const Tree, item, tree->list) ARENA_PUSH(arena, items, wire_tree(arena, item));
        return deem_array(arena, items);
    }
    EACH (const TreeEntry, entry, tree->mapping) {
        ARENA_PUSH(arena, members, (Member){entry->key.text, wire_tree(arena, &entry->value)});
    }
    return deem_object(arena, members.items, members.count);
}

/* The curve that any names lead to, with the slopes left out that its definition leaves out. */
static const char *wire_written_curve(const Listing *listing, const Curve *curve) {
    Arena *arena = listing->arena;
    const Tree *written = origin_of(listing, TUNE_NAMED_CURVE).value;
    if (written && written->kind != TREE_SCALAR) return wire_tree(arena, written);
    for (const CurvePreset *preset = deem_curve_presets; written && preset->name; preset++) {
        if (!preset->keys || !tree_is(written, preset->name)) continue;
        return OBJECT(arena, {"keys", wire_key_list(arena, preset->keys, preset->key_count)});
    }
    return curve->shape == SHAPE_KEYS ? OBJECT(arena, {"keys", wire_keys(arena, curve)})
                                      : wire_shape(arena, curve);
}

static const char *wire_curve(const Listing *listing, const Consideration *consideration,
                              const char *written) {
    Origin origin = origin_of(listing, TUNE_CURVE);
    const char *value = written;
    if (!consideration->curve_place.line) {
        value = deem_quoted(listing->arena, deem_curve_presets[0].name);
    } else if (origin.value) {
        value = wire_tree(listing->arena, origin.value);
    }
    return wire_setting(listing, &origin, consideration->curve_place, &consideration->label, value);
}

static const char *wire_consideration(const Listing *listing, const Consideration *consideration) {
    Arena *arena = listing->arena;
    Origin origin = origin_of(listing, TUNE_BOOKENDS);
    const char *curve = wire_written_curve(listing, consideration->curve);
    const char *bookends = consideration->has_bookends
                               ? deem_wire_pair(arena, consideration->low, consideration->high)
                               : "null";
    bool is_written = consideration->has_bookends && origin.value;
    return OBJECT(arena, {"name", deem_quoted(arena, consideration->label.text)},
                  {"doc", deem_quoted(arena, consideration->label.doc)},
                  {"input", deem_quoted(arena, consideration->input.text)},
                  {"bookends", wire_setting(listing, &origin, consideration->bookends_place,
                                            &consideration->label, bookends)},
                  {"written_bookends", is_written ? wire_tree(arena, origin.value) : bookends},
                  {"curve", wire_curve(listing, consideration, curve)}, {"written_curve", curve},
                  {"keys", wire_keys(arena, consideration->curve)},
                  {"shape", wire_shape(arena, consideration->curve)},
                  {"span", deem_wire_pair(arena, deem_plot_input(consideration, 0),
                                          deem_plot_input(consideration, 1))},
                  {"samples", deem_wire_samples(arena, consideration)});
}

static const char *wire_variables(Listing *listing, Texts variables) {
    EACH (const char *, name, variables) deem_links_add(listing->arena, &listing->variables, *name);
    return deem_wire_texts(listing->arena, variables);
}

static const char *wire_option(Listing *listing, const AgentType *type, const Ability *ability) {
    Arena *arena = listing->arena;
    const Model *model = listing->model;
    const Option *option = ability->option;
    Texts considerations = {0};
    Texts conditions = {0};
    Texts effects = {0};
    listing->user = (Setting){TUNE_PRIORITY, type->label.text, option->label.text, option->is_goal};
    EACH (const uint32_t, index, option->considerations) {
        ARENA_PUSH(arena, considerations,
                   wire_consideration(listing, &model->considerations.items[*index]));
        listing->user.consideration++;
    }
    EACH (const Formula, line, option->requires) ARENA_PUSH(arena, conditions, line->text);
    EACH (const Formula, line, option->whiles) ARENA_PUSH(arena, conditions, line->text);
    EACH (const Formula, line, option->conditions) ARENA_PUSH(arena, conditions, line->text);
    EACH (const Effect, effect, option->effects) ARENA_PUSH(arena, effects, effect->text);
    EACH (const Effect, effect, option->expects) ARENA_PUSH(arena, effects, effect->text);
    EACH (const Step, step, option->steps) {
        EACH (const Formula, line, step->conditions) ARENA_PUSH(arena, conditions, line->text);
        EACH (const Effect, effect, step->effects) ARENA_PUSH(arena, effects, effect->text);
    }
    EACH (const Effect, effect, option->finally) ARENA_PUSH(arena, effects, effect->text);
    Links links = deem_links_of(arena, model, option);
    const char *needs = wire_variables(listing, links.needs);
    const char *weighs = wire_variables(listing, links.weighs);
    const char *writes = wire_variables(listing, links.writes);
    Origin origin = origin_of(listing, TUNE_PRIORITY);
    const char *priority = wire_written(arena, option->priority.text);
    float inertia = !isnan(option->inertia) ? option->inertia
                    : is_group(option)      ? 0
                                            : type->inertia;
    return OBJECT(arena, {"kind", option->is_goal ? "\"goal\"" : "\"action\""},
                  {"name", deem_quoted(arena, option->label.text)},
                  {"doc", deem_quoted(arena, option->label.doc)},
                  {"place", deem_wire_place(listing->studio, model, option->label.place)},
                  {"parameters", deem_wire_texts(arena, NAMES_IN(arena, option->parameters))},
                  {"tier", deem_numeral(arena, option->tier)},
                  {"inertia", deem_wire_float(arena, inertia)},
                  {"rescores", wire_bool(option->rescores)},
                  {"competes", wire_bool(ability->competes)}, {"step", wire_bool(ability->is_step)},
                  {"priority", wire_setting(listing, &origin, option->priority.place,
                                            &option->label, priority)},
                  {"considerations", deem_array(arena, considerations)},
                  {"conditions", deem_wire_texts(arena, conditions)},
                  {"effects", deem_wire_texts(arena, effects)}, {"needs", needs},
                  {"weighs", weighs}, {"writes", writes});
}

bool deem_serve_type(Studio *studio, Request *request) {
    Arena *arena = request->arena;
    const char *name = "";
    if (!deem_request_has(request, "name") || !deem_request_text(request, "name", &name)) {
        return false;
    }
    const Model *model = deem_studio_model(studio);
    uint32_t index = model ? model_find(model, NAME_AGENT, deem_name_of(name)) : NO_INDEX;
    if (index == NO_INDEX) {
        return deem_reject(request, HTTP_NOT_FOUND, "the project has no agent type `%s`", name);
    }
    const AgentType *type = &model->agents.items[index];
    Listing listing = {studio, arena, model, deem_desk_current(&studio->desk)};
    Texts sensors = {0};
    Texts options = {0};
    EACH (const uint32_t, sensor, ((Indexes){type->sensors.items, type->own_sensor_count})) {
        ARENA_PUSH(arena, sensors,
                   deem_wire_sensor(arena, &model->sensors.items[*sensor], model->is_z_up));
    }
    EACH (const Ability, ability, type->abilities) {
        ARENA_PUSH(arena, options, wire_option(&listing, type, ability));
    }
    const char *default_action =
        type->default_ability == NO_INDEX
            ? NULL
            : type->abilities.items[type->default_ability].option->label.text;
    return deem_reply_json(
        request,
        OBJECT(arena, {"name", deem_quoted(arena, name)},
               {"doc", deem_quoted(arena, type->label.doc)},
               {"place", deem_wire_place(studio, model, type->label.place)},
               {"sensors", deem_array(arena, sensors)}, {"options", deem_array(arena, options)},
               {"default_action", deem_wire_text(arena, default_action)},
               {"variables", deem_wire_texts(arena, listing.variables)},
               {"own_variables", deem_wire_texts(arena, deem_links_own(arena, model, type))}));
}
