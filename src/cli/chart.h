/* Sweeps and values over time, for a terminal and as SVG. */
#ifndef DEEM_CLI_CHART_H
#define DEEM_CLI_CHART_H

#include "cli/console.h"
#include "questions/sweep.h"

/* A stretch along the axis, with a name. */
typedef struct Band {
    double from, to;
    const char *name;
} Band;

typedef struct LineChart {
    const char *title, *x_name;
    Stops x;
    SeriesList series; /* a value that is not finite leaves a gap */
    ARRAY(Band) bands;
    Texts choices; /* a name for each of `x`, unless they are numbers */
} LineChart;

typedef struct MapChart {
    const char *title;
    const char *names[2], *ends[2][2]; /* of x and y; each low and then high */
    uint32_t columns, rows;
    const uint32_t *cells; /* indexes into `legend`, from the lowest y */
    Texts legend;
    double here[2]; /* the agent's place, as shares of the axes */
} MapChart;

/* The lowest and the highest of the finite values, which are never equal. */
void deem_series_range(const Series *series, uint32_t series_count, uint32_t count,
                       double range[2]);

/* One series as a line. */
void deem_print_line_chart(const Console *console, const LineChart *chart, uint32_t index);

/* Each series as a row of bars, on one scale. */
void deem_print_bar_rows(const Console *console, const LineChart *chart);

void deem_print_map_chart(const Console *console, const MapChart *chart);

/* chart_svg.c */
const char *deem_line_chart_svg(Arena *arena, const LineChart *chart);
const char *deem_map_chart_svg(Arena *arena, const MapChart *chart);

#endif
