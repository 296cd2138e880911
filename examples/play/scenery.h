/* Paints the level. */
#ifndef PLAY_SCENERY_H
#define PLAY_SCENERY_H

#include "canvas.h"

/* In pixels. A bar of text lies above the level, and another below it. */
enum { TILE = 16, BAR_HEIGHT = 16 };

void scenery_draw(Canvas *canvas, double time);

#endif
