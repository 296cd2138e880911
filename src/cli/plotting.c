#include "cli/plotting.h"

#include "base/number.h"
#include "cli/json.h"
#include "document/json/json_pieces.h"
#include "questions/variant.h"
#include "world/core/world.h"

/* Expressions are compiled as part of a project, so this one goes into a test's condition. With
 * `load`, a test sees the names of every scenario. */
static const char *test_for(Arena *arena, const char *condition, uint32_t index) {
    return deem_arena_format(
        arena,
        "{\"tests\": {\"--plot %u\": {\"load\": \"save\", \"agent\": \"deem_plotted\", "
        "\"run\": 0, \"expect\": {\"holds\": [%s]}}}}",
        (unsigned)index, deem_quoted(arena, condition));
}

static Expr expression_in(const Model *model, Arena *arena, uint32_t index) {
    const deem_name name = deem_name_of(deem_arena_format(arena, "--plot %u", (unsigned)index));
    const Test *test = model->tests.items;
    while (test->label.name != name) test++;
    const Expr left = model_node(model, test->expect.holds.items->expr)->operands[0];
    /* A comparison with a stepped variable compares their gap. */
    return model_node(model, left)->op == OP_GAP ? model_node(model, left)->operands[0] : left;
}

/* Whether it is right but for its type. The last of the sources is the test that did not load. */
static bool is_expression(Arena *arena, Variant variant, const char *text) {
    variant.sources.count--;
    deem_variant_add(
        arena, &variant, "type",
        test_for(arena, deem_arena_format(arena, "(%s) == (%s)", text, text), UINT32_MAX));
    Load load;
    const bool is_loaded = deem_variant_load(&variant, &load) == DEEM_OK;
    deem_load_close(&load);
    return is_loaded;
}

bool deem_plotting_compile(Session *session, Plotting *plotting) {
    Arena *arena = &session->arena;
    const Texts texts = session_flag(session, FLAG_PLOT)->texts;
    Variant variant;
    if (!deem_session_variant(session, session->arguments.operands.items[0], &variant))
        return false;
    for (uint32_t i = 0; i < texts.count; i++) {
        deem_variant_add(
            arena, &variant, deem_arena_format(arena, "plot%u", (unsigned)i),
            test_for(arena, deem_arena_format(arena, "(%s) < time()", texts.items[i]), i));
        Load load;
        const bool is_loaded = deem_variant_load(&variant, &load) == DEEM_OK;
        if (is_loaded) {
            deem_model_release(session->model);
            session->model = deem_model_retain(load.model);
        } else if (is_expression(arena, variant, texts.items[i])) {
            deem_complain(session, "--plot %s: only a number or a bool can be plotted",
                          texts.items[i]);
        } else {
            deem_complain(session, "--plot %s: %s", texts.items[i], deem_load_error(arena, &load));
        }
        deem_load_close(&load);
        if (!is_loaded) return false;
    }
    for (uint32_t i = 0; i < texts.count; i++)
        ARENA_PUSH(plotting->arena, plotting->expressions, expression_in(session->model, arena, i));
    plotting->values = ARENA_NEW(plotting->arena, Stops, texts.count);
    return true;
}

/* The first that --follow names, or else the only agent there is. */
static Slot find_self(Session *session) {
    const Inspector *inspector = &session->inspector;
    const View *view = inspector_view(inspector);
    const Texts followed = session_flag(session, FLAG_FOLLOW)->texts;
    if (followed.count) {
        Slot named = slot_of(view, deem_entity_labelled(inspector, followed.items[0]));
        if (named) return named;
    }
    Slot only = 0;
    EACH (const Slot, slot, view->entities) {
        if (!living(view, *slot) || !agent_of(inspector->world, *slot)) continue;
        if (followed.count && !strcmp(type_of(view, *slot)->label.text, followed.items[0]))
            return *slot;
        if (only && !followed.count) return 0;
        only = *slot;
    }
    return followed.count ? 0 : only;
}

bool deem_plotting_sample(Session *session, Plotting *plotting) {
    Inspector *inspector = &session->inspector;
    const View *view = inspector_view(inspector);
    ArenaMark mark = arena_mark(&session->arena);
    if (!inspector->agent) inspector->agent = handle_of(view, find_self(session));
    arena_rewind(&session->arena, mark);
    Scope scope = {view, slot_of(view, inspector->agent)};
    for (uint32_t i = 0; i < plotting->expressions.count; i++) {
        const Expr expr = plotting->expressions.items[i];
        const bool lacks_self =
            !scope.self && model_node(view->model, expr)->traits & TRAIT_READS_AGENT;
        if (lacks_self && !plotting->times.count && !session_flag(session, FLAG_FOLLOW)->is_given) {
            deem_complain(session,
                          "--plot %s: say whose it is, as ENTITY.VARIABLE or with --follow NAME",
                          session_flag(session, FLAG_PLOT)->texts.items[i]);
            return false;
        }
        ARENA_PUSH(plotting->arena, plotting->values[i],
                   lacks_self ? NAN : deem_evaluate_number(&scope, expr));
    }
    ARENA_PUSH(plotting->arena, plotting->times, round(view->time * 1e6) / 1e6);
    return true;
}

static void write_field(Writer *line, const char *text) {
    const bool is_quoted = strpbrk(text, ",\"\n") != NULL;
    deem_write(line, is_quoted ? ",\"" : ",");
    for (; *text; text++)
        deem_write_bytes(line, *text == '"' ? "\"\"" : text, *text == '"' ? 2 : 1);
    deem_write(line, is_quoted ? "\"" : "");
}

static void print_csv(Session *session, const LineChart *chart) {
    for (uint32_t row = 0; row <= chart->x.count; row++) {
        ArenaMark mark = arena_mark(&session->arena);
        Writer line = deem_growing_writer(&session->arena);
        deem_write(&line, row ? deem_double_text(chart->x.items[row - 1]).text : "time");
        EACH (const Series, series, chart->series)
            write_field(&line, !row ? series->name
                               : isnan(series->values[row - 1])
                                   ? ""
                                   : deem_float_text((float)series->values[row - 1]).text);
        deem_write(&line, "\n");
        deem_say_raw(&session->out, line.buffer);
        arena_rewind(&session->arena, mark);
    }
}

static void print_json(Session *session, const LineChart *chart) {
    for (uint32_t row = 0; row < chart->x.count; row++) {
        Json json = deem_json_line(&session->out);
        deem_json_object(&json, NULL);
        deem_json_text(&json, "event", "plot");
        deem_json_double(&json, "time", chart->x.items[row]);
        deem_json_array(&json, "values");
        EACH (const Series, series, chart->series)
            deem_json_float(&json, NULL, (float)series->values[row]);
        deem_json_end(&json);
        deem_json_end(&json);
    }
}

void deem_plotting_print(Session *session, const Plotting *plotting) {
    const Texts texts = session_flag(session, FLAG_PLOT)->texts;
    LineChart chart = {deem_join(&session->arena, texts, ", "), "seconds", plotting->times};
    for (uint32_t i = 0; i < texts.count; i++)
        ARENA_PUSH(&session->arena, chart.series,
                   (Series){texts.items[i], plotting->values[i].items});
    switch (session->arguments.format) {
    case FORMAT_CSV: print_csv(session, &chart); break;
    case FORMAT_JSON: print_json(session, &chart); break;
    case FORMAT_SVG:
        deem_say_raw(&session->out, deem_line_chart_svg(&session->arena, &chart));
        break;
    default:
        for (uint32_t i = 0; i < texts.count; i++) {
            if (i) deem_say_raw(&session->out, "\n");
            deem_print_line_chart(&session->out, &chart, i);
        }
    }
}
