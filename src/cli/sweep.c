#include "cli/chart.h"
#include "cli/json.h"
#include "cli/setup.h"
#include "cli/table.h"
#include "document/json/json_pieces.h"

enum { DEFAULT_STEPS = 200 };

typedef struct Sweeping {
    Session *session;
    Probe probe;
    Axis axes[2];
} Sweeping;

static bool read_axis(Sweeping *sweeping, const Survey *survey, const char *text, Axis *axis) {
    Session *session = sweeping->session;
    Range range;
    if (!deem_range_read(session, FLAG_OVER, text, &range)) return false;
    uint32_t steps = (uint32_t)number_or(session_flag(session, FLAG_STEPS), DEFAULT_STEPS);
    if (deem_axis_read(&sweeping->probe, survey, range.name, range.low, range.high, steps, axis))
        return true;
    deem_complain(session, "--over %s: %s", text, session->inspector.error);
    return false;
}

static const char *brief(const Sweeping *sweeping, const Axis *axis, double at) {
    deem_value value = deem_axis_value(&sweeping->probe, axis, at);
    return deem_value_brief(&sweeping->session->inspector, &value);
}

static void write_value(Json *json, const char *key, const Sweeping *sweeping, const Axis *axis,
                        double at) {
    deem_json_typed(json, key, &sweeping->session->inspector,
                    deem_axis_value(&sweeping->probe, axis, at));
}

static Texts texts_of(Arena *arena, PickTexts picks) {
    Texts texts = {0};
    EACH (const CallText, pick, picks) ARENA_PUSH(arena, texts, pick->text);
    return texts;
}

static void write_axis(Json *json, const char *key, const Sweeping *sweeping, const Axis *axis) {
    deem_json_array(json, key);
    EACH (const double, at, axis->values) write_value(json, NULL, sweeping, axis, *at);
    deem_json_end(json);
}

static void print_line_json(const Sweeping *sweeping, const LineSweep *sweep) {
    Session *session = sweeping->session;
    const Axis *axis = sweeping->axes;
    Json json = deem_json_line(&session->out);
    deem_json_object(&json, NULL);
    deem_json_array(&json, "regions");
    EACH (const Region, region, sweep->regions) {
        const PickTexts picks = sweep->outcomes.all.items[region->outcome];
        deem_json_object(&json, NULL);
        write_value(&json, "from", sweeping, axis, region->from);
        write_value(&json, "to", sweeping, axis, region->to);
        deem_json_text(&json, "pick", picks.count ? picks.items->text : NULL);
        deem_json_texts(&json, "picks", texts_of(&session->arena, picks));
        deem_json_end(&json);
    }
    deem_json_end(&json);
    write_axis(&json, "x", sweeping, axis);
    deem_json_object(&json, "scores");
    EACH (const Series, series, sweep->scores) {
        deem_json_array(&json, series->name);
        for (uint32_t i = 0; i < axis->values.count; i++)
            deem_json_float(&json, NULL, (float)series->values[i]);
        deem_json_end(&json);
    }
    deem_json_end(&json);
    deem_json_end(&json);
}

static const char *title_of(Sweeping *sweeping) {
    Session *session = sweeping->session;
    return deem_arena_format(&session->arena, "what %s picks", deem_setup_agent_text(session));
}

static bool is_ever_picked(const LineSweep *sweep, const Series *series) {
    EACH (const PickTexts, picks, sweep->outcomes.all) {
        EACH (const CallText, pick, *picks) {
            if (!strcmp(pick->text, series->name)) return true;
        }
    }
    return false;
}

/* The picks come first, as a terminal has room for only so many. Returns those that never score. */
static Texts chart_scores(Arena *arena, const LineSweep *sweep, LineChart *chart) {
    Texts flat = {0};
    for (int wants_picks = 1; wants_picks >= 0; wants_picks--) {
        EACH (const Series, series, sweep->scores) {
            if (is_ever_picked(sweep, series) != wants_picks) continue;
            bool scores = wants_picks;
            for (uint32_t i = 0; i < chart->x.count; i++) scores |= series->values[i] > 0;
            if (scores) ARENA_PUSH(arena, chart->series, *series);
            if (!scores) ARENA_PUSH(arena, flat, series->name);
        }
    }
    return flat;
}

static void sweep_line(Sweeping *sweeping) {
    Session *session = sweeping->session;
    Arena *arena = &session->arena;
    const Axis *axis = sweeping->axes;
    const LineSweep sweep = deem_sweep_line(&sweeping->probe, axis);
    if (session->arguments.format == FORMAT_JSON) {
        print_line_json(sweeping, &sweep);
        return;
    }
    LineChart chart = {title_of(sweeping), axis->name, axis->values};
    const Texts flat = chart_scores(arena, &sweep, &chart);
    for (uint32_t i = 0; axis->knob.kind == KNOB_CHOICE && i < axis->values.count; i++)
        ARENA_PUSH(arena, chart.choices, brief(sweeping, axis, axis->values.items[i]));
    Table table = {&session->out, "lrlll"};
    EACH (const Region, region, sweep.regions) {
        const char *picks = deem_picks_text(arena, sweep.outcomes.all.items[region->outcome]);
        const double half = axis->knob.step / 2;
        ARENA_PUSH(arena, chart.bands,
                   (Band){MAX(region->from - half, axis->knob.low),
                          MIN(region->to + half, axis->knob.high), picks});
        const char *from = brief(sweeping, axis, region->from),
                   *to = brief(sweeping, axis, region->to);
        const bool is_point = !strcmp(from, to);
        TABLE_ADD(&table, {""}, {from}, {is_point ? NULL : "to", INK_DIM}, {is_point ? NULL : to},
                  {picks, INK_GOOD});
    }
    if (session->arguments.format == FORMAT_SVG) {
        deem_say_raw(&session->out, deem_line_chart_svg(arena, &chart));
        return;
    }
    deem_say(&session->out, INK_PLAIN, "%s, by %s\n\n", chart.title, axis->name);
    deem_table_print(&table);
    if (chart.series.count) {
        deem_say_raw(&session->out, "\n");
        deem_print_bar_rows(&session->out, &chart);
    }
    session->out.stream->wraps = true;
    if (flat.count)
        deem_say(&session->out, INK_DIM, "\nnever above 0: %s\n", deem_join(arena, flat, ", "));
}

/* There are 40,000 cells, so each outcome is spelled once, and rows go straight out. */
static void print_rows(const Sweeping *sweeping, const MapSweep *map, bool has_all_channels) {
    Session *session = sweeping->session;
    Arena *arena = &session->arena;
    const uint32_t columns = sweeping->axes[0].values.count;
    FileBytes *cells = ARENA_RAW(arena, FileBytes, map->outcomes.all.count);
    size_t longest = 0;
    for (uint32_t i = 0; i < map->outcomes.all.count; i++) {
        Texts quoted = texts_of(arena, map->outcomes.all.items[i]);
        EACH (const char *, text, quoted) *text = deem_quoted(arena, *text);
        cells[i].data = deem_arena_format(arena, "%s, ",
                                          has_all_channels ? deem_array(arena, quoted)
                                          : quoted.count   ? quoted.items[0]
                                                           : "null");
        longest = MAX(longest, cells[i].length = strlen(cells[i].data));
    }
    char *line = ARENA_RAW(arena, char, longest *columns + sizeof ", []");
    for (uint32_t y = 0; y < sweeping->axes[1].values.count; y++) {
        memcpy(line, ", [", sizeof ", [");
        char *end = line + strlen(line);
        for (const uint32_t *cell = map->cells + (size_t)y * columns;
             cell < map->cells + (size_t)(y + 1) * columns; cell++)
            end = (char *)memcpy(end, cells[*cell].data, cells[*cell].length) + cells[*cell].length;
        memcpy(end - 2, "]", 2);
        deem_say_raw(&session->out, y ? line : line + strlen(", "));
    }
}

static void print_map_json(const Sweeping *sweeping, const MapSweep *map) {
    Session *session = sweeping->session;
    Writer head = deem_growing_writer(&session->arena);
    Json json = {&head};
    deem_json_object(&json, NULL);
    write_axis(&json, "x", sweeping, &sweeping->axes[0]);
    write_axis(&json, "y", sweeping, &sweeping->axes[1]);
    deem_json_array(&json, "picks");
    deem_say_raw(&session->out, head.buffer);
    print_rows(sweeping, map, false);
    bool has_channels = false;
    EACH (const PickTexts, picks, map->outcomes.all) has_channels |= picks->count > 1;
    if (has_channels) {
        deem_say_raw(&session->out, "], \"all_picks\": [");
        print_rows(sweeping, map, true);
    }
    deem_say_raw(&session->out, "]}\n");
}

static void sweep_map(Sweeping *sweeping) {
    Session *session = sweeping->session;
    const Axis *axes = sweeping->axes;
    const MapSweep map = deem_sweep_map(&sweeping->probe, &axes[0], &axes[1],
                                        session_flag(session, FLAG_ALL)->is_given);
    if (session->arguments.format == FORMAT_JSON) {
        print_map_json(sweeping, &map);
        return;
    }
    MapChart chart = {title_of(sweeping), .columns = axes[0].values.count, axes[1].values.count,
                      map.cells};
    for (int i = 0; i < 2; i++) {
        const Knob *knob = &axes[i].knob;
        chart.names[i] = axes[i].name;
        chart.ends[i][0] = brief(sweeping, &axes[i], knob->low);
        chart.ends[i][1] = brief(sweeping, &axes[i], knob->high);
        chart.here[i] = (knob->now - knob->low) / (knob->high - knob->low);
    }
    EACH (const PickTexts, picks, map.outcomes.all)
        ARENA_PUSH(&session->arena, chart.legend, deem_picks_text(&session->arena, *picks));
    if (session->arguments.format == FORMAT_SVG) {
        deem_say_raw(&session->out, deem_map_chart_svg(&session->arena, &chart));
        return;
    }
    deem_say(&session->out, INK_PLAIN, "%s\n\n", chart.title);
    deem_print_map_chart(&session->out, &chart);
}

ExitCode deem_command_sweep(Session *session) {
    const Texts over = session_flag(session, FLAG_OVER)->texts;
    if (over.count > 2) {
        deem_complain(session, "a sweep goes over one variable or two; --set fixes the others");
        return EXIT_USAGE;
    }
    ExitCode code = deem_setup(session);
    if (code) return code;
    Sweeping sweeping = {session};
    if (!deem_probe_open(&sweeping.probe, &session->inspector))
        return deem_setup_failure(session, EXIT_FINDINGS);
    Survey survey = {0};
    deem_survey(&sweeping.probe, &survey);
    for (uint32_t i = 0; i < over.count; i++) {
        if (!read_axis(&sweeping, &survey, over.items[i], &sweeping.axes[i])) return EXIT_USAGE;
    }
    if (over.count == 2 && deem_axes_overlap(&sweeping.axes[0], &sweeping.axes[1])) {
        deem_complain(session, "both --over name `%s`", sweeping.axes->name);
        return EXIT_USAGE;
    }
    over.count == 1 ? sweep_line(&sweeping) : sweep_map(&sweeping);
    return EXIT_OK;
}
