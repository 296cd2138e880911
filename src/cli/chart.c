#include "cli/chart.h"

#include "base/utf8.h"
#include "cli/table.h"

enum { LINE_ROWS = 10, MOST_BAR_ROWS = 16, BLANK_BRAILLE = 0x2800 };

void deem_series_range(const Series *series, uint32_t series_count, uint32_t count,
                       double range[2]) {
    range[0] = INFINITY;
    range[1] = -INFINITY;
    for (size_t i = 0; i < (size_t)series_count * count; i++) {
        const double value = series[i / count].values[i % count];
        if (!isfinite(value)) continue;
        range[0] = MIN(range[0], value);
        range[1] = MAX(range[1], value);
    }
    if (range[0] > range[1]) range[0] = range[1] = 0;
    if (range[0] == range[1]) range[1] += MAX(fabs(range[1]), 1);
}

static void print_x_axis(const Console *console, int margin, uint32_t width, const char *low,
                         const char *name, const char *high) {
    const int room =
        (int)width - (int)(deem_text_width(low) + deem_text_width(name) + deem_text_width(high));
    deem_say(console, INK_DIM, "%*s%s%*s%s%*s%s\n", margin, "", low, MAX(room / 2, 1), "", name,
             MAX(room - room / 2, 1), "", high);
}

/* Each column of dots spans all the values that fall in it, so that no spike is lost. */
static uint8_t *dots_of(Arena *arena, const double *values, uint32_t count, const double range[2],
                        uint32_t width) {
    static const uint8_t bits[2][4] = {{1, 2, 4, 64}, {8, 16, 32, 128}};
    uint8_t *cells = ARENA_NEW(arena, uint8_t, (size_t)width * LINE_ROWS);
    for (uint32_t column = 0; column < 2 * width; column++) {
        long top = LINE_ROWS * 4, bottom = -1;
        for (uint64_t i = (uint64_t)column * (count - 1) / (2 * width);
             i <= (uint64_t)(column + 1) * (count - 1) / (2 * width); i++) {
            if (!isfinite(values[i])) continue;
            long row = lround((range[1] - values[i]) / (range[1] - range[0]) * (LINE_ROWS * 4 - 1));
            top = MIN(top, row);
            bottom = MAX(bottom, row);
        }
        for (long row = top; row <= bottom; row++)
            cells[row / 4 * width + column / 2] |= bits[column % 2][row % 4];
    }
    return cells;
}

void deem_print_line_chart(const Console *console, const LineChart *chart, uint32_t index) {
    Arena *arena = console->arena;
    const Series *series = &chart->series.items[index];
    double range[2];
    deem_series_range(series, 1, chart->x.count, range);
    const char *low = deem_number_brief(arena, range[0]),
               *high = deem_number_brief(arena, range[1]);
    const int margin = (int)MAX(strlen(low), strlen(high));
    const uint32_t width = MIN(console->width - (uint32_t)margin - 3, 80);
    const uint8_t *cells = dots_of(arena, series->values, chart->x.count, range, width);
    deem_say(console, INK_BOLD, "%s\n", series->name);
    for (uint32_t row = 0; row < LINE_ROWS; row++) {
        Writer line = deem_growing_writer(arena);
        for (uint32_t x = 0; x < width; x++) {
            char bytes[4];
            deem_write_bytes(&line, bytes,
                             utf8_write(bytes, BLANK_BRAILLE + cells[row * width + x]));
        }
        const bool is_end = !row || row + 1 == LINE_ROWS;
        deem_say(console, INK_DIM, "%*s %s", margin,
                 !is_end ? ""
                 : row   ? low
                         : high,
                 is_end ? "┤" : "│");
        deem_say(console, INK_NAME, "%s\n", line.buffer);
    }
    print_x_axis(console, margin + 2, width, deem_number_brief(arena, chart->x.items[0]),
                 chart->x_name, deem_number_brief(arena, chart->x.items[chart->x.count - 1]));
}

static const char *bars_of(Arena *arena, const double *values, uint32_t count, double top,
                           uint32_t width) {
    static const char *const bars[] = {"·", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    Writer line = deem_growing_writer(arena);
    for (uint32_t x = 0; x < width; x++) {
        const double value = values[(uint64_t)(2 * x + 1) * count / (2 * width)];
        deem_write(&line, bars[value > 0 ? (int)MIN(ceil(value / top * 8), 8) : 0]);
    }
    return line.buffer;
}

static const char *x_text(Arena *arena, const LineChart *chart, uint32_t index) {
    return chart->choices.count ? chart->choices.items[index]
                                : deem_number_brief(arena, chart->x.items[index]);
}

void deem_print_bar_rows(const Console *console, const LineChart *chart) {
    Arena *arena = console->arena;
    const uint32_t shown = MIN(chart->series.count, MOST_BAR_ROWS);
    uint32_t margin = 0;
    for (uint32_t i = 0; i < shown; i++)
        margin = MAX(margin, deem_text_width(chart->series.items[i].name));
    margin = MIN(margin, console->width / 3);
    const uint32_t width = MIN(console->width - margin - 16, 60);
    double range[2];
    deem_series_range(chart->series.items, shown, chart->x.count, range);
    for (const Series *series = chart->series.items; series < chart->series.items + shown;
         series++) {
        double most = 0;
        for (uint32_t i = 0; i < chart->x.count; i++) most = MAX(most, series->values[i]);
        const uint32_t used = deem_text_width(series->name);
        deem_say(console, INK_PLAIN, "  %s%s%*s", series->name, used > margin ? "\n" : "",
                 (int)(used > margin ? margin + 4 : margin - used + 2), "");
        deem_say(console, INK_NAME, "%s",
                 bars_of(arena, series->values, chart->x.count, range[1], width));
        deem_say(console, INK_DIM, "  ≤ %s\n", deem_number_brief(arena, most));
    }
    if (shown < chart->series.count)
        deem_say(console, INK_DIM, "  and %u more\n", (unsigned)(chart->series.count - shown));
    print_x_axis(console, (int)margin + 4, width, x_text(arena, chart, 0), chart->x_name,
                 x_text(arena, chart, chart->x.count - 1));
}

/* A mark tells them apart without colour too. */
static void write_cell(Writer *line, const Console *console, uint32_t index, bool is_here,
                       bool is_new) {
    static const char marks[] = ".#o+x=%~:abcdefghijklmnpqrstuvwyz";
    static const int colours[] = {69, 208, 36, 169, 141, 38, 178, 106, 137, 167, 30, 153};
    if (console->has_colour && is_new)
        deem_write_format(line, "\033[30;48;5;%dm", colours[index % COUNT_OF(colours)]);
    deem_write_bytes(line, is_here ? "@" : &marks[index % (sizeof marks - 1)], 1);
}

void deem_print_map_chart(const Console *console, const MapChart *chart) {
    Arena *arena = console->arena;
    const char *reset = console->has_colour ? "\033[0m" : "";
    const uint32_t margin =
        MAX(deem_text_width(chart->ends[1][0]), deem_text_width(chart->ends[1][1]));
    const uint32_t width = MIN(MAX(console->width, margin + 13) - margin - 3, 60),
                   height = MIN(chart->rows, 20);
    deem_say(console, INK_DIM, "%s\n", chart->names[1]);
    for (uint32_t y = height; y--;) {
        Writer line = deem_growing_writer(arena);
        const uint32_t *row =
            chart->cells + (size_t)(y * (chart->rows - 1) / (height - 1)) * chart->columns;
        for (uint32_t x = 0, last = NO_INDEX; x < width; x++) {
            const uint32_t index = row[(x * (chart->columns - 1) + (width - 1) / 2) / (width - 1)];
            write_cell(&line, console, index,
                       round(chart->here[0] * (width - 1)) == x &&
                           round(chart->here[1] * (height - 1)) == y,
                       index != last);
            last = index;
        }
        const char *end = !y ? chart->ends[1][0] : y + 1 == height ? chart->ends[1][1] : "";
        deem_say(console, INK_DIM, "%*s%s %s", (int)(margin - deem_text_width(end)), "", end,
                 *end ? "┤" : "│");
        deem_say_raw(console, deem_arena_format(arena, "%s%s\n", line.buffer, reset));
    }
    print_x_axis(console, (int)margin + 2, width, chart->ends[0][0], chart->names[0],
                 chart->ends[0][1]);
    deem_say_raw(console, "\n");
    const size_t total = (size_t)chart->columns * chart->rows;
    size_t *counts = ARENA_NEW(arena, size_t, chart->legend.count);
    for (size_t i = 0; i < total; i++) counts[chart->cells[i]]++;
    for (uint32_t i = 0; i < chart->legend.count; i++) {
        Writer mark = deem_growing_writer(arena);
        write_cell(&mark, console, i, false, true);
        deem_say_raw(console, deem_arena_format(arena, "  %s%s", mark.buffer, reset));
        deem_say(console, INK_DIM, " %3u%%",
                 (unsigned)(lround(100.0 * (double)counts[i] / (double)total)));
        deem_say(console, INK_PLAIN, "  %s\n", chart->legend.items[i]);
    }
    if (MIN(chart->here[0], chart->here[1]) >= 0 && MAX(chart->here[0], chart->here[1]) <= 1)
        deem_say(console, INK_DIM, "  @       where it is now\n");
}
