/* Pixels, and the few ways in which the game paints them. Everything is clipped. */
#ifndef PLAY_CANVAS_H
#define PLAY_CANVAS_H

#include <stdint.h>

enum { CANVAS_WIDTH = 640, CANVAS_HEIGHT = 400, GLYPH_WIDTH = 6, GLYPH_HEIGHT = 9 };

typedef uint32_t Colour; /* 0xAARRGGBB */

typedef struct Canvas {
    Colour pixels[CANVAS_HEIGHT][CANVAS_WIDTH];
} Canvas;

void canvas_fill(Canvas *canvas, int left, int top, int width, int height, Colour colour);
void canvas_oval(Canvas *canvas, int x, int y, int x_radius, int y_radius, Colour colour);
void canvas_ring(Canvas *canvas, int x, int y, int radius, Colour colour);

/* A picture is rows of digits, each an index into `palette`, and ends with a null row. A space is
 * clear. It stands with the middle of its lower edge on the point. */
void canvas_picture(Canvas *canvas, int x, int y, const char *const *rows, const Colour *palette);

/* Writes up to the end of the line. */
void canvas_text(Canvas *canvas, int left, int top, const char *text, Colour colour);

#endif
