#include "level.h"

// clang-format off
static const char map[ROWS][COLUMNS + 1] = {
    "TTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTT",
    "TTT.T..TT.TTTTTTTT.TT...T.......T...T.TT",
    "TT......T..T...T.TT....................T",
    "T.........T..:...T.........#####.......T",
    "T..T.........:.....T.......#........##.T",
    "T............:.............#.........#.T",
    "T...^^^^^....:.........T.............#.T",
    "T...^^^^^....:.........................T",
    "T...HHHHH....:.MMM.............::......T",
    "T...HHDHH...::::::......##....::::.....T",
    "T.....:::::::::::::::::::::::::::::....T",
    "T...........::::::............::::..#..T",
    "T............:..........##.....::...#..T",
    "T.T..........:...^^^....#...........#..T",
    "T............:...HDH...................T",
    "T....~~~.....::::::..........###.......T",
    "T..~~~~~~~...:.................#.......T",
    "T.~~~~~~~~...:.......T.................T",
    "T.~~~~~~::::::......................T..T",
    "T..~~~~~~~.............T...##..........T",
    "TT...~~~~.......T.....................TT",
    "TTT.........T.......TT....T.....T...TTTT",
    "TTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTT",
};
// clang-format on

Tile level_tile(int column, int row) {
    bool is_inside = column >= 0 && column < COLUMNS && row >= 0 && row < ROWS;
    return is_inside ? (Tile)map[row][column] : TREE;
}

static Tile tile_at(Vector point) {
    bool is_inside = point.x >= 0 && point.x < COLUMNS && point.z >= 0 && point.z < ROWS;
    return is_inside ? level_tile((int)point.x, (int)point.z) : TREE;
}

bool level_is_walkable(Vector point) {
    return tile_at(point) == GRASS || tile_at(point) == PATH;
}

bool level_is_transparent(Vector point) {
    return level_is_walkable(point) || tile_at(point) == WATER;
}

static bool holds_along(Vector from, Vector to, bool (*holds)(Vector point)) {
    const float stride = 0.05f;
    Vector direction = heading(from, to);
    float length = distance(from, to);
    for (int step = 0; step * stride < length; step++) {
        if (!holds(advance(from, direction, step * stride))) return false;
    }
    return true;
}

bool level_has_line_of_sight(Vector from, Vector to) {
    return holds_along(from, to, level_is_transparent);
}

Vector level_slide(Vector from, Vector direction, float length) {
    Vector to = advance(from, direction, length);
    if (level_is_walkable((Vector){to.x, from.z})) from.x = to.x;
    if (level_is_walkable((Vector){from.x, to.z})) from.z = to.z;
    return from;
}

/* Floods the map outward from `to`, until the flood is about to reach `from`. */
bool level_find_way(Vector from, Vector to, Vector *next) {
    *next = to;
    if (!level_is_walkable(to)) return false;
    if (holds_along(from, to, level_is_walkable)) return true;

    static const Vector sides[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    bool is_flooded[ROWS][COLUMNS] = {0};
    Vector queue[ROWS * COLUMNS + 1] = {{floorf(to.x) + 0.5f, floorf(to.z) + 0.5f}};
    for (int head = 0, count = 1; head < count; head++) {
        *next = queue[head];
        for (int side = 0; side < 4; side++) {
            Vector tile = advance(*next, sides[side], 1);
            if (floorf(tile.x) == floorf(from.x) && floorf(tile.z) == floorf(from.z)) return true;
            if (!level_is_walkable(tile) || is_flooded[(int)tile.z][(int)tile.x]) continue;
            is_flooded[(int)tile.z][(int)tile.x] = true;
            queue[count++] = tile;
        }
    }
    return false;
}
