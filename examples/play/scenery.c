#include "scenery.h"

#include "level.h"

#define SHADOW 0x38102018

/* One tile, with a number that is its own, so that no two look quite alike. */
typedef struct Spot {
    Canvas *canvas;
    int column, row, x, y;
    uint32_t noise;
} Spot;

static void paint(Spot spot, int left, int top, int width, int height, Colour colour) {
    canvas_fill(spot.canvas, spot.x + left, spot.y + top, width, height, colour);
}

static void speckle(Spot spot, int count, int width, int height, Colour colour) {
    for (uint32_t noise = spot.noise; count-- > 0; noise >>= 7) {
        paint(spot, noise % (TILE - width), (noise >> 4) % (TILE - height), width, height, colour);
    }
}

static Tile beside(Spot spot, int right, int down) {
    return level_tile(spot.column + right, spot.row + down);
}

/* Draws a line along each side that meets another kind of tile. */
static void outline(Spot spot, int width, Colour colour) {
    Tile tile = beside(spot, 0, 0);
    if (beside(spot, 0, -1) != tile) paint(spot, 0, 0, TILE, width, colour);
    if (beside(spot, 0, 1) != tile) paint(spot, 0, TILE - width, TILE, width, colour);
    if (beside(spot, -1, 0) != tile) paint(spot, 0, 0, width, TILE, colour);
    if (beside(spot, 1, 0) != tile) paint(spot, TILE - width, 0, width, TILE, colour);
}

static void draw_ground(Spot spot, double time) {
    switch (beside(spot, 0, 0)) {
    case PATH:
        paint(spot, 0, 0, TILE, TILE, 0xffcfb27c);
        speckle(spot, 3, 2, 1, 0xffb89a66);
        outline(spot, 1, 0xffa89a5e);
        break;
    case WATER:
        paint(spot, 0, 0, TILE, TILE, 0xff4b93c8);
        if (sin(2 * time + spot.noise % 7) > -0.3) speckle(spot, 1, 5, 1, 0xff9fd4ee);
        outline(spot, 4, 0xff69b0d8);
        outline(spot, 2, 0xffd9c590);
        break;
    default:
        paint(spot, 0, 0, TILE, TILE, (spot.column + spot.row) % 2 ? 0xff6aa84f : 0xff68a54d);
        speckle(spot, 3, 1, 2, 0xff589644);
        if (spot.noise % 13 == 0) speckle(spot, 2, 2, 2, spot.noise % 2 ? 0xfff6e27a : 0xfff4eee0);
    }
}

static void draw_tree(Spot spot) {
    int x = spot.x + 7 + spot.noise % 3, y = spot.y + spot.noise / 3 % 3;
    canvas_oval(spot.canvas, x + 2, y + 14, 9, 3, SHADOW);
    canvas_fill(spot.canvas, x - 2, y + 8, 4, 7, 0xff6b4a2f);
    canvas_oval(spot.canvas, x, y + 2, 10, 9, 0xff24573a);
    canvas_oval(spot.canvas, x - 1, y, 8, 7, spot.noise % 4 ? 0xff2f7443 : 0xff477f38);
    canvas_oval(spot.canvas, x - 3, y - 2, 4, 3, 0xff54994f);
}

/* Bricks or roof tiles. */
static void draw_courses(Spot spot, Colour face, Colour joint) {
    paint(spot, 0, 0, TILE, TILE, face);
    for (int top = 0; top < TILE; top += 4) {
        paint(spot, 0, top + 3, TILE, 1, joint);
        paint(spot, top % 8 + 1, top, 1, 3, joint);
        paint(spot, top % 8 + 9, top, 1, 3, joint);
    }
    outline(spot, 1, 0x60000000);
    paint(spot, 2, TILE, TILE, 3, SHADOW);
}

static void draw_house(Spot spot, bool has_door) {
    paint(spot, 0, 0, TILE, TILE, 0xffefe0c0);
    paint(spot, 0, TILE - 2, TILE, 2, 0xff8a6540);
    paint(spot, 2, TILE, TILE, 3, SHADOW);
    if (beside(spot, 0, -1) == ROOF) paint(spot, 0, 0, TILE, 2, SHADOW);
    if (has_door) {
        paint(spot, 3, 3, 10, 13, 0xff6b4a2f);
        paint(spot, 10, 9, 2, 2, 0xfff6d365);
    } else if (spot.column % 2) {
        paint(spot, 4, 4, 8, 8, 0xff8a6540);
        paint(spot, 5, 5, 6, 6, 0xff9fd4ee);
    }
}

static void draw_stall(Spot spot) {
    paint(spot, 0, 4, TILE, 7, 0xff4a3524);
    paint(spot, 0, 11, TILE, 5, 0xff8a6540);
    paint(spot, 4, 8, 8, 4, spot.column % 2 ? 0xffe8903a : 0xff9fd4ee);
    for (int left = 0; left < TILE; left += 4) {
        paint(spot, left, -5, 4, 10, left % 8 ? 0xfff4eee0 : 0xffd1495b);
    }
}

static void draw_standing(Spot spot) {
    Tile tile = beside(spot, 0, 0);
    if (tile == TREE) draw_tree(spot);
    if (tile == WALL) draw_courses(spot, 0xffa3a8ad, 0xff7b8189);
    if (tile == ROOF) draw_courses(spot, 0xffb5533c, 0xff933f30);
    if (tile == HOUSE || tile == DOOR) draw_house(spot, tile == DOOR);
    if (tile == STALL) draw_stall(spot);
}

static Spot spot_of(Canvas *canvas, int index) {
    int column = index % COLUMNS, row = index / COLUMNS;
    uint32_t noise = (uint32_t)index * 2654435761u;
    noise = (noise ^ noise >> 15) * 2246822519u;
    return (Spot){canvas, column, row, column * TILE, BAR_HEIGHT + row * TILE, noise ^ noise >> 13};
}

void scenery_draw(Canvas *canvas, double time) {
    for (int i = 0; i < ROWS * COLUMNS; i++) draw_ground(spot_of(canvas, i), time);
    for (int i = 0; i < ROWS * COLUMNS; i++) draw_standing(spot_of(canvas, i));
}
