/* Plots as a picture. */
#ifndef DEEM_CLI_SVG_H
#define DEEM_CLI_SVG_H

#include "base/text.h"
#include "model/model.h"

typedef ARRAY(Consideration) Plots;

/* Escapes it for the inside of an element. */
void deem_svg_write_text(Writer *writer, const char *text);

/* One SVG document, with the plots in a grid. */
const char *deem_svg_plots(Arena *arena, Plots plots);

#endif
