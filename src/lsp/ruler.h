/* Between the offsets of UTF-8 text and the protocol's positions. */
#ifndef DEEM_LSP_RULER_H
#define DEEM_LSP_RULER_H

#include "base/arena.h"

/* Both count from 0; `character` in UTF-16 units. Lines end at LF, CRLF or CR. */
typedef struct Point {
    uint32_t line, character;
} Point;

typedef struct Tick {
    uint32_t offset;
    Point point;
} Tick;

typedef struct Ruler {
    const char *text; /* with a NUL after it */
    uint32_t length;
    ARRAY(Tick) ticks; /* evenly spaced, and laid only as far as they have been needed */
    Arena *arena;
} Ruler;

/* `skipped` units of the first line, a byte order mark, stand before the text. */
Ruler deem_ruler(Arena *arena, const char *text, uint32_t length, uint32_t skipped);

Point deem_ruler_point(Ruler *ruler, uint32_t offset);

/* A point beyond its line's end stands for that end, and one inside a character for its start. */
uint32_t deem_ruler_offset(Ruler *ruler, Point point);

static inline bool point_is_before(Point a, Point b) {
    return a.line != b.line ? a.line < b.line : a.character < b.character;
}

#endif
