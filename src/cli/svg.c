#include "cli/svg.h"

#include "base/number.h"
#include "base/utf8.h"
#include "host/text/plot.h"
#include "host/text/value_text.h"

enum { WIDTH = 320, HEIGHT = 200, MARGIN = 40, MOST_ACROSS = 3, GRID_LINES = 4 };

void deem_svg_write_text(Writer *writer, const char *text) {
    for (; *text; text += utf8_size(*text)) {
        uint32_t point = utf8_first(text);
        if (point == '<' || point == '>' || point == '&') {
            deem_write_format(writer, "&#%u;", (unsigned)point);
        } else if (point < ' ' || point == 0xfffe || point == 0xffff) {
            deem_write(writer, " ");
        } else {
            deem_write_bytes(writer, text, utf8_size(*text));
        }
    }
}

static void write_grid(Writer *writer, const Consideration *plot) {
    for (int i = 0; i <= GRID_LINES; i++) {
        int x = WIDTH * i / GRID_LINES;
        int y = HEIGHT - HEIGHT * i / GRID_LINES;
        double share = (double)i / GRID_LINES;
        deem_write_format(writer,
                          "<path d=\"M%d 0V%dM0 %dH%d\" stroke=\"#ddd\"/>\n"
                          "<text x=\"%d\" y=\"%d\" text-anchor=\"middle\">%s</text>\n"
                          "<text x=\"-6\" y=\"%d\" text-anchor=\"end\">%s</text>\n",
                          x, HEIGHT, y, WIDTH, x, HEIGHT + 16,
                          deem_number_brief(writer->arena, deem_plot_input(plot, share)), y + 4,
                          deem_double_text(share).text);
    }
}

static void write_line(Writer *writer, const Consideration *plot) {
    deem_write(writer, "<polyline fill=\"none\" stroke=\"#1f6feb\" stroke-width=\"2\" "
                       "stroke-linejoin=\"round\" points=\"");
    for (int x = 0; x <= WIDTH; x++) {
        double score = deem_plot_score(plot, deem_plot_input(plot, (double)x / WIDTH));
        deem_write_format(writer, "%s%d,%s", x ? " " : "", x,
                          deem_fixed_text((1 - score) * HEIGHT, 1).text);
    }
    deem_write(writer, "\"/>\n");
}

const char *deem_svg_plots(Arena *arena, Plots plots) {
    enum { CELL_WIDTH = WIDTH + 2 * MARGIN, CELL_HEIGHT = HEIGHT + 2 * MARGIN };
    unsigned width = MIN(plots.count, MOST_ACROSS) * CELL_WIDTH;
    unsigned height = (plots.count + MOST_ACROSS - 1) / MOST_ACROSS * CELL_HEIGHT;
    Writer writer = deem_growing_writer(arena);
    deem_write_format(&writer,
                      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%u\" height=\"%u\" "
                      "viewBox=\"0 0 %u %u\" font-family=\"sans-serif\" font-size=\"11\">\n"
                      "<rect width=\"100%%\" height=\"100%%\" fill=\"white\"/>\n",
                      width, height, width, height);
    for (unsigned i = 0; i < plots.count; i++) {
        deem_write_format(
            &writer, "<g transform=\"translate(%u %u)\">\n<text y=\"-14\" font-size=\"14\">",
            i % MOST_ACROSS * CELL_WIDTH + MARGIN, i / MOST_ACROSS * CELL_HEIGHT + MARGIN);
        deem_svg_write_text(&writer, plots.items[i].label.text);
        deem_write(&writer, "</text>\n");
        write_grid(&writer, &plots.items[i]);
        write_line(&writer, &plots.items[i]);
        deem_write(&writer, "</g>\n");
    }
    deem_write(&writer, "</svg>\n");
    return writer.buffer;
}
