#include "navigation/scene.h"

#include <stdlib.h>
#include <string.h>

static const Allocator heap = {0};

#define PUSH(array, ...) (ARRAY_PUSH(&heap, array, __VA_ARGS__) ? (void)0 : abort())

Scene *scene_create(float width, float depth) {
    Scene *scene = calloc(1, sizeof *scene);
    if (!scene) abort();
    scene->desc = (LevelDesc){.is_z_up = true,
                              .size = {width, depth},
                              .agent_radius = RADIUS,
                              .agent_height = 1.8f,
                              .eye_height = 1.6f,
                              .max_climb = 0.4f,
                              .max_slope = 45};
    memset(scene->doors, 0xff, sizeof scene->doors);
    scene->query = (LevelQuery){NULL, scene->doors, LEVELS->create_scratch(&heap)};
    return scene;
}

void scene_destroy(Scene *scene) {
    LEVELS->destroy(scene->level);
    LEVELS->destroy_scratch(scene->query.scratch);
    ARRAY_FREE(&heap, scene->walls);
    ARRAY_FREE(&heap, scene->vertices);
    ARRAY_FREE(&heap, scene->indices);
    free(scene);
}

LevelWall *add_wall(Scene *scene, float x0, float y0, float x1, float y1) {
    PUSH(scene->walls, (LevelWall){{x0, y0, 0}, {x1, y1, 0}, 0.2f, 3, NO_INDEX});
    return &scene->walls.items[scene->walls.count - 1];
}

LevelWall *add_door(Scene *scene, float x0, float y0, float x1, float y1) {
    LevelWall *wall = add_wall(scene, x0, y0, x1, y1);
    wall->door = scene->door_count++ % (64 * SCENE_DOOR_WORDS);
    return wall;
}

static void add_vertex(Scene *scene, Point3 at) {
    PUSH(scene->indices, scene->vertices.count / 3);
    PUSH(scene->vertices, at.x);
    PUSH(scene->vertices, at.y);
    PUSH(scene->vertices, at.z);
}

void add_triangle(Scene *scene, Point3 a, Point3 b, Point3 c) {
    scene->desc.has_mesh = true;
    add_vertex(scene, a);
    add_vertex(scene, b);
    add_vertex(scene, c);
}

static void add_quad(Scene *scene, Point3 a, Point3 b, Point3 c, Point3 d) {
    add_triangle(scene, a, b, c);
    add_triangle(scene, a, c, d);
}

void add_ramp(Scene *scene, Point3 low, Point3 high) {
    add_quad(scene, low, AT(high.x, low.y, high.z), high, AT(low.x, high.y, low.z));
}

void add_box(Scene *scene, Point3 low, Point3 high) {
    Point3 foot[4] = {low, {high.x, low.y, low.z}, {high.x, high.y, low.z}, {low.x, high.y, low.z}};
    add_ramp(scene, AT(low.x, low.y, high.z), high);
    add_quad(scene, foot[3], foot[2], foot[1], foot[0]);
    for (int i = 0; i < 4; i++) {
        Point3 a = foot[i], b = foot[(i + 1) % 4];
        add_quad(scene, a, b, AT(b.x, b.y, high.z), AT(a.x, a.y, high.z));
    }
}

float random_between(Random *random, float low, float high) {
    return low + (high - low) * random_unit(random);
}

Point3 random_point(const Scene *scene, Random *random) {
    float x = random_between(random, -0.5f, 0.5f), y = random_between(random, -0.5f, 0.5f);
    return AT(x * scene->desc.size[0], y * scene->desc.size[1], 0);
}

void scatter_walls(Scene *scene, Random *random, uint32_t count, float longest) {
    for (uint32_t i = 0; i < count; i++) {
        Point3 from = random_point(scene, random);
        float length = random_between(random, 1, longest), angle = random_between(random, 0, 6.28f);
        add_wall(scene, from.x, from.y, from.x + length * cosf(angle),
                 from.y + length * sinf(angle));
    }
}

static void add_room_side(Scene *scene, Random *random, Point3 at, Point3 step, bool with_doors) {
    float length = step.x + step.y, x = step.x / length, y = step.y / length;
    if (!random_below(random, 4)) {
        add_wall(scene, at.x, at.y, at.x + step.x, at.y + step.y);
        return;
    }
    float from = 1 + (float)random_below(random, (uint32_t)length - 3), to = from + 1.5f;
    add_wall(scene, at.x, at.y, at.x + x * from, at.y + y * from);
    add_wall(scene, at.x + x * to, at.y + y * to, at.x + step.x, at.y + step.y);
    if (with_doors && random_below(random, 2)) {
        add_door(scene, at.x + x * from, at.y + y * from, at.x + x * to, at.y + y * to);
    }
}

void add_rooms(Scene *scene, Random *random, int to_a_side, bool with_doors) {
    float half = scene->desc.size[0] / 2, side = 2 * half / (float)to_a_side;
    for (int row = 0; row < to_a_side; row++) {
        for (int column = 0; column < to_a_side; column++) {
            Point3 at = {(float)column * side - half, (float)row * side - half, 0};
            if (row) add_room_side(scene, random, at, AT(side, 0, 0), with_doors);
            if (column) add_room_side(scene, random, at, AT(0, side, 0), with_doors);
        }
    }
}

bool scene_build(Scene *scene) {
    LevelDesc *desc = &scene->desc;
    desc->walls.items = scene->walls.items, desc->walls.count = scene->walls.count;
    desc->vertices.items = scene->vertices.items, desc->vertices.count = scene->vertices.count;
    desc->indices.items = scene->indices.items, desc->indices.count = scene->indices.count;
    LEVELS->destroy(scene->level);
    scene->query.level = scene->level = LEVELS->build(desc, &scene->fault);
    return scene->level;
}

Point3 standing_point(Scene *scene, Random *random) {
    for (;;) {
        Point3 point = random_point(scene, random);
        if (LEVELS->can_stand(&scene->query, point)) return point;
    }
}

float way_length(Scene *scene, Point3 from, Point3 to) {
    LevelWay way;
    LEVELS->find_way(&scene->query, from, to, &way);
    return way.length;
}
