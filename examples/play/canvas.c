#include "canvas.h"

#include <math.h>
#include <string.h>

#include "font.h"

static void blend(Canvas *canvas, int x, int y, Colour colour) {
    if (x < 0 || x >= CANVAS_WIDTH || y < 0 || y >= CANVAS_HEIGHT) return;
    Colour under = canvas->pixels[y][x], alpha = colour >> 24, mixed = 0xff000000;
    for (int shift = 0; shift < 24; shift += 8) {
        Colour sum = (colour >> shift & 255) * alpha + (under >> shift & 255) * (255 - alpha);
        mixed |= sum / 255 << shift;
    }
    canvas->pixels[y][x] = mixed;
}

void canvas_fill(Canvas *canvas, int left, int top, int width, int height, Colour colour) {
    for (int y = top; y < top + height; y++) {
        for (int x = left; x < left + width; x++) blend(canvas, x, y, colour);
    }
}

void canvas_oval(Canvas *canvas, int x, int y, int x_radius, int y_radius, Colour colour) {
    for (int row = -y_radius; row < y_radius; row++) {
        float height = (row + 0.5f) / y_radius;
        int reach = (int)roundf(x_radius * sqrtf(1 - height * height));
        canvas_fill(canvas, x - reach, y + row, 2 * reach, 1, colour);
    }
}

void canvas_ring(Canvas *canvas, int x, int y, int radius, Colour colour) {
    for (int i = 0; i < 6 * radius; i++) {
        float angle = i * 6.2832f / (6 * radius);
        blend(canvas, x + (int)(radius * cosf(angle)), y + (int)(radius * sinf(angle)), colour);
    }
}

void canvas_picture(Canvas *canvas, int x, int y, const char *const *rows, const Colour *palette) {
    int left = x - (int)strlen(rows[0]) / 2, height = 0;
    while (rows[height]) height++;
    for (int row = 0; row < height; row++) {
        for (int column = 0; rows[row][column]; column++) {
            char digit = rows[row][column];
            if (digit != ' ') blend(canvas, left + column, y - height + row, palette[digit - '0']);
        }
    }
}

static void draw_glyph(Canvas *canvas, int left, int top, unsigned char letter, Colour colour) {
    int index = (letter >= ' ' && letter <= '~' ? letter : '?') - ' ';
    for (int y = 0; y < GLYPH_HEIGHT; y++) {
        const char *row = font[index / FONT_COLUMNS][y] + index % FONT_COLUMNS * GLYPH_WIDTH;
        for (int x = 0; x < GLYPH_WIDTH; x++) {
            if (row[x] == '#') blend(canvas, left + x, top + y, colour);
        }
    }
}

void canvas_text(Canvas *canvas, int left, int top, const char *text, Colour colour) {
    for (; *text && *text != '\n'; text++) {
        if ((*text & 0xc0) == 0x80) continue; /* the rest of a UTF-8 character */
        draw_glyph(canvas, left, top, (unsigned char)*text, colour);
        left += GLYPH_WIDTH;
    }
}
