/* Levels: a floor or a mesh, and the walls on it. */
#ifndef DEEM_MODEL_LEVEL_H
#define DEEM_MODEL_LEVEL_H

#include "base/level_table.h"
#include "model/code.h"
#include "model/label.h"

/* A door is one `while` of a wall. Those of all levels are numbered together, and equal ones once.
 */
enum { MAX_DOORS = 4096, DOORS_A_WORD = 30 };

typedef struct Doors {
    uint64_t stand[MAX_DOORS / 64];
} Doors;

typedef struct Wall {
    LevelWall shape;
    Conditions whiles;
    const char *text; /* names it in messages, such as "the wall from (1, 2) to (1, 5)" */
    Place place;
} Wall;

typedef struct GameLevel {
    Label label;
    LevelDesc desc; /* whose walls are the shapes of these: */
    SLICE(Wall) walls;
    bool has_avoidance;
    LevelGeometry *geometry; /* the model's own; null if its registry has no `levels` */
    uint64_t digest;         /* derived: of all that a way depends on */
} GameLevel;

#endif
