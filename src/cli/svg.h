/* Plots as a picture. */
#ifndef DEEM_CLI_SVG_H
#define DEEM_CLI_SVG_H

#include "model/model.h"

typedef ARRAY(Consideration) Plots;

/* One SVG document, with the plots in a grid. */
const char *deem_svg_plots(Arena *arena, Plots plots);

#endif
