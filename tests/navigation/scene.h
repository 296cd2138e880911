/* Puts levels together for tests and benchmarks. Unless a test says otherwise, z is up. */
#ifndef DEEM_TESTS_SCENE_H
#define DEEM_TESTS_SCENE_H

#include <math.h>

#include <deem/navigation.h>

#include "base/level_table.h"
#include "base/random.h"

#define LEVELS deem_navigation_levels()
#define AT(...) ((Point3){__VA_ARGS__})
#define RADIUS 0.4f

enum { SCENE_DOOR_WORDS = 16 };

typedef struct Scene {
    LevelDesc desc;
    ARRAY(LevelWall) walls;
    ARRAY(float) vertices;
    ARRAY(uint32_t) indices;
    LevelGeometry *level;
    LevelFault fault;
    uint64_t doors[SCENE_DOOR_WORDS]; /* all stand at first */
    uint32_t door_count;
    LevelQuery query;
} Scene;

/* With the format's defaults. It has a mesh once it has a triangle. */
Scene *scene_create(float width, float depth);
void scene_destroy(Scene *scene);

/* The wall may be changed until the next is added. Doors are numbered as they come. */
LevelWall *add_wall(Scene *scene, float x0, float y0, float x1, float y1);
LevelWall *add_door(Scene *scene, float x0, float y0, float x1, float y1);

void add_triangle(Scene *scene, Point3 a, Point3 b, Point3 c);

/* A rectangle whose height goes from `low.z` to `high.z` along x. */
void add_ramp(Scene *scene, Point3 low, Point3 high);
void add_box(Scene *scene, Point3 low, Point3 high);

float random_between(Random *random, float low, float high);
Point3 random_point(const Scene *scene, Random *random);

/* Of lengths from 1 to `longest`, at any angle. */
void scatter_walls(Scene *scene, Random *random, uint32_t count, float longest);

/* Square rooms over the whole floor. Most walls between them have a doorway. */
void add_rooms(Scene *scene, Random *random, int to_a_side, bool with_doors);

/* Replaces the level. False, with `fault` set, if it is refused. */
bool scene_build(Scene *scene);

/* A random point that can be stood on. */
Point3 standing_point(Scene *scene, Random *random);

/* Infinite if there is no way. */
float way_length(Scene *scene, Point3 from, Point3 to);

static inline float apart(Point3 a, Point3 b) {
    return sqrtf((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) + (a.z - b.z) * (a.z - b.z));
}

#endif
