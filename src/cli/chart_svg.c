#include "base/number.h"
#include "cli/chart.h"
#include "cli/svg.h"

enum {
    WIDTH = 600,
    HEIGHT = 400,
    LEFT = 70,
    TOP = 56,
    BOTTOM = 50,
    LEGEND = 260,
    LEGEND_LINE = 20,
    GRID_LINES = 4,
    MOST_CHOICES_NAMED = 8
};

static const char *colour_of(uint32_t index) {
    static const char *const colours[] = {"#3f6fe0", "#dd6b20", "#14946a", "#c2418f",
                                          "#7c55d8", "#0d8fae", "#a58300", "#5f8f1c",
                                          "#94664b", "#d04545", "#04585c", "#ac9ad0"};
    return colours[index % COUNT_OF(colours)];
}

static void write_text(Writer *svg, int x, int y, const char *attributes, const char *text) {
    deem_write_format(svg, "<text x=\"%d\" y=\"%d\" %s>", x, y, attributes);
    deem_write_xml(svg, text);
    deem_write(svg, "</text>\n");
}

static Writer begin(Arena *arena, const char *title, Texts legend) {
    Writer svg = deem_growing_writer(arena);
    const unsigned width = LEFT + WIDTH + LEGEND,
                   height = TOP + MAX(HEIGHT, legend.count * LEGEND_LINE) + BOTTOM;
    deem_write_format(&svg,
                      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%u\" height=\"%u\" "
                      "viewBox=\"0 0 %u %u\" font-family=\"sans-serif\" font-size=\"12\">\n"
                      "<rect width=\"100%%\" height=\"100%%\" fill=\"white\"/>\n"
                      "<g transform=\"translate(%d %d)\">\n",
                      width, height, width, height, LEFT, TOP);
    write_text(&svg, 0, -32, "font-size=\"15\"", title);
    for (uint32_t i = 0; i < legend.count; i++) {
        deem_write_format(&svg,
                          "<rect x=\"%d\" y=\"%u\" width=\"12\" height=\"12\" fill=\"%s\"/>\n",
                          WIDTH + 20, (unsigned)i * LEGEND_LINE, colour_of(i));
        write_text(&svg, WIDTH + 38, (int)i * LEGEND_LINE + 11, "", legend.items[i]);
    }
    return svg;
}

static const char *finish(Writer *svg, const char *x_name) {
    write_text(svg, WIDTH / 2, HEIGHT + 38, "text-anchor=\"middle\"", x_name);
    deem_write(svg, "</g>\n</svg>\n");
    return svg->buffer;
}

static double across(const LineChart *chart, double x) {
    const double low = chart->x.items[0], high = chart->x.items[chart->x.count - 1];
    return high > low ? (x - low) / (high - low) * WIDTH : 0;
}

static void write_series(Writer *svg, const LineChart *chart, uint32_t index,
                         const double range[2]) {
    const double *values = chart->series.items[index].values;
    deem_write_format(
        svg, "<path fill=\"none\" stroke=\"%s\" stroke-width=\"2\" stroke-linejoin=\"round\" d=\"",
        colour_of(index));
    for (uint32_t i = 0; i < chart->x.count; i++) {
        const bool is_level =
            i && i + 1 < chart->x.count && values[i - 1] == values[i] && values[i + 1] == values[i];
        if (!isfinite(values[i]) || is_level) continue;
        deem_write_format(
            svg, "%s%s,%s", i && isfinite(values[i - 1]) ? "L" : "M",
            deem_fixed_text(across(chart, chart->x.items[i]), 1).text,
            deem_fixed_text((range[1] - values[i]) / (range[1] - range[0]) * HEIGHT, 1).text);
    }
    deem_write(svg, "\"/>\n");
}

/* In the colour of the series that has its name. */
static void write_band(Writer *svg, const LineChart *chart, const Band *band) {
    const char *colour = "#999";
    for (uint32_t i = chart->series.count; i--;) {
        const char *name = chart->series.items[i].name;
        if (!strncmp(band->name, name, strlen(name)) && strchr(" ", band->name[strlen(name)]))
            colour = colour_of(i);
    }
    const double from = across(chart, band->from), width = MAX(across(chart, band->to) - from, 1);
    deem_write_format(
        svg, "<rect x=\"%s\" y=\"-20\" width=\"%s\" height=\"%d\" fill=\"%s\" opacity=\"0.12\"/>\n",
        deem_fixed_text(from, 1).text, deem_fixed_text(width, 1).text, HEIGHT + 20, colour);
    if (width > 7.0 * deem_text_width(band->name))
        write_text(svg, (int)(from + width / 2), -6, "text-anchor=\"middle\"", band->name);
}

const char *deem_line_chart_svg(Arena *arena, const LineChart *chart) {
    Texts legend = {0};
    EACH (const Series, series, chart->series) ARENA_PUSH(arena, legend, series->name);
    Writer svg = begin(arena, chart->title, legend);
    double range[2];
    deem_series_range(chart->series.items, chart->series.count, chart->x.count, range);
    EACH (const Band, band, chart->bands) write_band(&svg, chart, band);
    for (int i = 0; i <= GRID_LINES; i++) {
        const int x = WIDTH * i / GRID_LINES, y = HEIGHT - HEIGHT * i / GRID_LINES;
        const double share = (double)i / GRID_LINES;
        deem_write_format(&svg, "<path d=\"M%d 0V%dM0 %dH%d\" stroke=\"#ddd\"/>\n", x, HEIGHT, y,
                          WIDTH);
        if (!chart->choices.count)
            write_text(&svg, x, HEIGHT + 18, "text-anchor=\"middle\"",
                       deem_number_brief(arena, chart->x.items[0] * (1 - share) +
                                                    chart->x.items[chart->x.count - 1] * share));
        write_text(&svg, -8, y + 4, "text-anchor=\"end\"",
                   deem_number_brief(arena, range[0] * (1 - share) + range[1] * share));
    }
    for (uint32_t i = 0; i < chart->choices.count;
         i += 1 + (chart->choices.count - 1) / MOST_CHOICES_NAMED)
        write_text(&svg, (int)across(chart, chart->x.items[i]), HEIGHT + 18,
                   "text-anchor=\"middle\"", chart->choices.items[i]);
    for (uint32_t i = 0; i < chart->series.count; i++) write_series(&svg, chart, i, range);
    return finish(&svg, chart->x_name);
}

const char *deem_map_chart_svg(Arena *arena, const MapChart *chart) {
    Writer svg = begin(arena, chart->title, chart->legend);
    deem_write_format(&svg,
                      "<svg width=\"%d\" height=\"%d\" viewBox=\"0 0 %u %u\" "
                      "preserveAspectRatio=\"none\" shape-rendering=\"crispEdges\">\n",
                      WIDTH, HEIGHT, (unsigned)chart->columns, (unsigned)chart->rows);
    for (unsigned y = 0; y < chart->rows; y++) {
        const uint32_t *row = chart->cells + (size_t)(chart->rows - 1 - y) * chart->columns;
        for (unsigned from = 0, x = 1; x <= chart->columns; x++) {
            if (x < chart->columns && row[x] == row[from]) continue;
            deem_write_format(&svg,
                              "<rect x=\"%u\" y=\"%u\" width=\"%u\" height=\"1\" fill=\"%s\"/>\n",
                              from, y, x - from, colour_of(row[from]));
            from = x;
        }
    }
    deem_write(&svg, "</svg>\n");
    if (MIN(chart->here[0], chart->here[1]) >= 0 && MAX(chart->here[0], chart->here[1]) <= 1) {
        deem_write_format(&svg,
                          "<circle cx=\"%ld\" cy=\"%ld\" r=\"6\" fill=\"white\" stroke=\"black\" "
                          "stroke-width=\"2\"/>\n",
                          lround(chart->here[0] * WIDTH), lround((1 - chart->here[1]) * HEIGHT));
    }
    write_text(&svg, 0, HEIGHT + 18, "", chart->ends[0][0]);
    write_text(&svg, WIDTH, HEIGHT + 18, "text-anchor=\"end\"", chart->ends[0][1]);
    write_text(&svg, -8, HEIGHT, "text-anchor=\"end\"", chart->ends[1][0]);
    write_text(&svg, -8, 10, "text-anchor=\"end\"", chart->ends[1][1]);
    write_text(&svg, -HEIGHT / 2, -30, "text-anchor=\"middle\" transform=\"rotate(-90)\"",
               chart->names[1]);
    return finish(&svg, chart->names[0]);
}
