/* A designer's questions about the chosen agent: why not, and who wins where. */
#include "base/attempt.h"
#include "questions/sweep.h"
#include "questions/why.h"
#include "studio/wire.h"
#include "world/core/world.h"

enum { MAP_STEPS = 120, MOST_AXES = 40, MOST_WAYS = 12 };

typedef struct Question {
    Studio *studio;
    Request *request;
    Inspector copy;
    bool (*answer)(struct Question *question);
    bool is_answered;
} Question;

static bool refuse(const Question *question, HttpStatus status) {
    return deem_reject(question->request, status, "%s", question->copy.error);
}

static void ask_in_copy(void *context) {
    Question *question = context;
    Studio *studio = question->studio;
    Request *request = question->request;
    double time = INFINITY;
    if (!deem_request_has(request, "id") ||
        !deem_request_entity(request, &studio->inspector.agent) ||
        !deem_request_numbers(request, "time", &time, 1) || !deem_require_world(studio, request))
        return;
    if (!deem_copy_open(studio, time, &question->copy)) {
        refuse(question, HTTP_CONFLICT);
        return;
    }
    question->is_answered = deem_inspector_agent_type(&question->copy)
                                ? question->answer(question)
                                : refuse(question, HTTP_NOT_FOUND);
}

static bool ask(Studio *studio, Request *request, bool (*answer)(Question *question)) {
    Question question = {studio, request, .answer = answer};
    bool had_memory = deem_attempt(&studio->scratch, ask_in_copy, &question);
    deem_copy_close(&question.copy);
    if (!had_memory) deem_arena_fail(&studio->scratch);
    return question.is_answered;
}

static const char *wire_way(const Probe *probe, const WayToWin *way) {
    Arena *arena = probe->arena;
    Texts changes = {0};
    EACH (const Change, change, way->changes) {
        const Input *input = change->input;
        deem_value from = deem_input_export(probe, input, input->original),
                   to = deem_input_export(probe, input, change->to);
        ARENA_PUSH(arena, changes,
                   OBJECT(arena, {"name", deem_quoted(arena, input->name)},
                          {"is_method", wire_bool(input->method != NO_INDEX)},
                          {"from", deem_quoted(arena, deem_value_text(probe->inspector, &from))},
                          {"to", deem_quoted(arena, deem_value_text(probe->inspector, &to))}));
    }
    return deem_array(arena, changes);
}

static bool answer_why(Question *question) {
    Request *request = question->request;
    Arena *arena = request->arena;
    const char *text = "";
    Mention option;
    Probe probe;
    WhyNot why;
    if (!deem_request_has(request, "option") || !deem_request_text(request, "option", &text))
        return false;
    if (!deem_mention_parse(arena, text, &option))
        return deem_reject(request, HTTP_MALFORMED, "`option` lacks a `)`");
    if (!deem_probe_open(&probe, &question->copy) || !deem_why_not(&probe, &option, &why))
        return refuse(question, HTTP_NOT_FOUND);
    Texts reasons = {0}, ways = {0};
    EACH (const WhyLine, line, why.reasons) {
        ARENA_PUSH(
            arena, reasons,
            OBJECT(arena, {"depth", deem_wire_double(arena, line->depth)},
                   {"text", deem_quoted(arena, line->text)},
                   {"place", line->place.line ? deem_wire_place(question->studio,
                                                                question->copy.model, line->place)
                                              : "null"}));
    }
    for (uint32_t i = 0; i < MIN(why.ways.count, MOST_WAYS); i++)
        ARENA_PUSH(arena, ways, wire_way(&probe, &why.ways.items[i]));
    return deem_reply_json(
        request,
        OBJECT(arena, {"time", deem_wire_double(arena, probe.view->time)},
               {"picked", wire_bool(why.is_picked)}, {"picks", deem_quoted(arena, why.picks)},
               {"reasons", deem_array(arena, reasons)}, {"ways", deem_array(arena, ways)}));
}

bool deem_serve_why(Studio *studio, Request *request) {
    return ask(studio, request, answer_why);
}

/* Numbers first, as they make the most telling map. A place gives its two parts on the ground. */
static Texts axis_names(const Probe *probe, const Survey *survey) {
    const char *ground = probe->view->model->is_z_up ? "xy" : "xz";
    Texts names = {0};
    for (int pass = 0; pass < 3; pass++) {
        EACH (Input *const, each, survey->inputs) {
            const Input *input = *each;
            const deem_type type = input->type;
            if (names.count >= MOST_AXES) return names;
            if (pass == 0 ? type == DEEM_INT || type == DEEM_FLOAT
                          : pass == 2 && (type == DEEM_BOOL || type == DEEM_ENUM))
                ARENA_PUSH(probe->arena, names, input->name);
            for (int part = 0; pass == 1 && input->variable == VARIABLE_POSITION && part < 2;
                 part++)
                ARENA_PUSH(probe->arena, names,
                           deem_arena_format(probe->arena, "%s.%c", input->name, ground[part]));
        }
    }
    return names;
}

static const char *wire_axis(const Probe *probe, const Axis *axis) {
    Arena *arena = probe->arena;
    const Knob *knob = &axis->knob;
    deem_value low = deem_axis_value(probe, axis, knob->low),
               high = deem_axis_value(probe, axis, knob->high);
    /* In cells, from the middle of the first. */
    const double along =
        (knob->now - knob->low) / (knob->high - knob->low) * (axis->values.count - 1);
    return OBJECT(arena, {"name", deem_quoted(arena, axis->name)},
                  {"low", deem_quoted(arena, deem_value_brief(probe->inspector, &low))},
                  {"high", deem_quoted(arena, deem_value_brief(probe->inspector, &high))},
                  {"cells", deem_wire_double(arena, axis->values.count)},
                  {"here", deem_wire_float(arena, (float)along)});
}

/* Each row as pairs of an outcome and how many cells have it. */
static const char *wire_rows(Arena *arena, const uint32_t *cells, uint32_t columns, uint32_t rows) {
    Writer text = deem_growing_writer(arena);
    for (uint32_t y = 0; y < rows; y++, cells += columns) {
        deem_write(&text, y ? "],[" : "[[");
        for (uint32_t from = 0, x = 1; x <= columns; x++) {
            if (x < columns && cells[x] == cells[from]) continue;
            deem_write_format(&text, "%s[%u,%u]", from ? "," : "", (unsigned)cells[from],
                              (unsigned)(x - from));
            from = x;
        }
    }
    deem_write(&text, "]]");
    return text.buffer;
}

static const char *wire_outcomes(Arena *arena, const Outcomes *outcomes) {
    Texts all = {0};
    EACH (const PickTexts, picks, outcomes->all) {
        Texts calls = {0};
        EACH (const CallText, pick, *picks) ARENA_PUSH(arena, calls, deem_wire_call(arena, *pick));
        ARENA_PUSH(arena, all, deem_array(arena, calls));
    }
    return deem_array(arena, all);
}

/* With one axis, the map is one row. */
static MapSweep sweep_row(Probe *probe, const Axis *axis) {
    MapSweep row = {.cells = ARENA_RAW(probe->arena, uint32_t, axis->values.count)};
    for (uint32_t i = 0; i < axis->values.count; i++) {
        deem_knob_turn(probe, &axis->knob, axis->values.items[i]);
        row.cells[i] = deem_outcome_index(probe, &row.outcomes, deem_probe_ask(probe, NULL).picks);
    }
    return row;
}

static bool answer_sweep(Question *question) {
    Request *request = question->request;
    Arena *arena = request->arena;
    Probe probe;
    Survey survey = {0};
    const char *wanted[2] = {0};
    if (!deem_request_text(request, "x", &wanted[0]) ||
        !deem_request_text(request, "y", &wanted[1]))
        return false;
    if (!deem_probe_open(&probe, &question->copy)) return refuse(question, HTTP_NOT_FOUND);
    deem_survey(&probe, &survey);
    const Texts names = axis_names(&probe, &survey);
    Axis axes[2];
    uint32_t count = 0;
    /* One that is not wanted, or no longer there, gives way to the first that will do. */
    for (uint32_t i = 0; count < 2 && i < names.count;) {
        const char *name = wanted[count] ? wanted[count] : names.items[i++];
        wanted[count] = NULL;
        count += deem_axis_read(&probe, &survey, name, NULL, NULL, MAP_STEPS, &axes[count]) &&
                 !(count && deem_axes_overlap(&axes[0], &axes[1]));
    }
    const MapSweep map = count == 2 ? deem_sweep_map(&probe, &axes[0], &axes[1], false)
                         : count    ? sweep_row(&probe, axes)
                                    : (MapSweep){0};
    return deem_reply_json(request,
                           OBJECT(arena, {"time", deem_wire_double(arena, probe.view->time)},
                                  {"inputs", deem_wire_texts(arena, names)},
                                  {"x", count ? wire_axis(&probe, &axes[0]) : "null"},
                                  {"y", count == 2 ? wire_axis(&probe, &axes[1]) : "null"},
                                  {"outcomes", wire_outcomes(arena, &map.outcomes)},
                                  {"rows", count ? wire_rows(arena, map.cells, axes[0].values.count,
                                                             count == 2 ? axes[1].values.count : 1)
                                                 : "[]"}));
}

bool deem_serve_sweep(Studio *studio, Request *request) {
    return ask(studio, request, answer_sweep);
}

/* A value of a way, as the live world takes it. A method without one is let go again. */
typedef struct Trying {
    Input input;
    deem_value key, value;
    deem_entity owner;
} Trying;

static bool read_trying(const Question *question, const Probe *probe, const TreeEntry *entry,
                        Trying *trying) {
    Value value;
    *trying = (Trying){0};
    if (entry->value.kind != TREE_SCALAR)
        return deem_reject(question->request, HTTP_MALFORMED, "`set` holds a text for each name");
    if (!deem_input_read(probe, entry->key.text, &trying->input))
        return refuse(question, HTTP_NOT_FOUND);
    const Input *input = &trying->input;
    if (input->method != NO_INDEX && question->studio->mode == MODE_GAME)
        return deem_reject(question->request, HTTP_CONFLICT,
                           "only the game can say what `%s` returns", input->name);
    if (input->method != NO_INDEX && entry->value.style == STYLE_JSON_NULL) return true;
    if (!deem_input_parse(probe, input, entry->value.text, &value))
        return refuse(question, HTTP_REFUSED);
    trying->value = deem_input_export(probe, input, value);
    trying->owner = handle_of(probe->view, input->owner);
    if (!input->key) return true;
    const Variable *variable = &probe->view->model->variables.items[input->variable];
    trying->key =
        deem_input_export(probe, &(Input){.type = variable->key_type, variable->key_enumeration},
                          word_value(input->key));
    return true;
}

static deem_status apply_trying(const Question *question, const Trying *trying) {
    deem_world *world = question->studio->inspector.world;
    const Input *input = &trying->input;
    if (input->method != NO_INDEX) {
        if (trying->value.type)
            return deem_world_override(world, deem_name_of(input->name), &trying->value);
        world->state.view.overrides[input->method] = (Override){0};
        return DEEM_OK;
    }
    const deem_name name = question->copy.model->variables.items[input->variable].label.name;
    return input->key
               ? deem_world_set_keyed(world, trying->owner, name, &trying->key, &trying->value)
               : deem_world_set(world, trying->owner, name, &trying->value);
}

/* All of it is read before any is applied. */
static bool answer_try(Question *question) {
    Studio *studio = question->studio;
    Request *request = question->request;
    Inspector *live = &studio->inspector;
    const Tree *set = deem_request_field(request, "set");
    if (!set || set->kind != TREE_MAPPING)
        return deem_reject(request, HTTP_MALFORMED, "`set` must be an object");
    const bool is_past = deem_world_time(question->copy.world) < deem_world_time(live->world);
    if (is_past && studio->mode == MODE_GAME)
        return deem_reject(request, HTTP_CONFLICT, "only the game can take its world back");
    Probe probe;
    deem_probe_attach(&probe, &question->copy,
                      slot_of(inspector_view(&question->copy), question->copy.agent));
    Trying *all = ARENA_RAW(request->arena, Trying, set->mapping.count);
    for (uint32_t i = 0; i < set->mapping.count; i++) {
        if (!read_trying(question, &probe, &set->mapping.items[i], &all[i])) return false;
    }
    pace_pause(&studio->pace);
    bool is_done = !is_past || deem_rewind_to(studio, &question->copy);
    for (uint32_t i = 0; is_done && i < set->mapping.count; i++)
        is_done = deem_inspector_check(live, apply_trying(question, &all[i]));
    if (!is_done) return deem_reject(request, HTTP_REFUSED, "%s", live->error);
    deem_world_wake(live->world, live->agent);
    deem_sandbox_look(studio);
    return deem_reply_json(request, deem_wire_status(studio));
}

bool deem_serve_try(Studio *studio, Request *request) {
    return ask(studio, request, answer_try);
}
