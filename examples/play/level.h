/* The map, and what it means for seeing and walking. */
#ifndef PLAY_LEVEL_H
#define PLAY_LEVEL_H

#include <stdbool.h>

#include "vector.h"

enum { COLUMNS = 40, ROWS = 23 };

typedef enum Tile {
    GRASS = '.',
    PATH = ':',
    WATER = '~',
    WALL = '#',
    TREE = 'T',
    ROOF = '^',
    HOUSE = 'H',
    DOOR = 'D',
    STALL = 'M'
} Tile;

/* Beyond the map there are only trees. */
Tile level_tile(int column, int row);

bool level_is_walkable(Vector point);
bool level_is_transparent(Vector point);
bool level_has_line_of_sight(Vector from, Vector to);

/* Where a step ends, sliding along whatever is in the way. */
Vector level_slide(Vector from, Vector direction, float length);

/* The next point on the way. False if there is no way. */
bool level_find_way(Vector from, Vector to, Vector *next);

#endif
