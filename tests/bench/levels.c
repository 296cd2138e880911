/* Sight and ways on flat levels of two kinds: rooms, and walls strewn over a field. */
#include <stdlib.h>

#include "bench/baseline_detour.h"
#include "bench/fixture.h"
#include "bench/rows.h"
#include "navigation/scene.h"

enum { TRIPS = 1000, LOOKS = 20000 };

typedef struct Course {
    Scene *scene;
    Detour *detour;
    Point3 ends[LOOKS][2];
} Course;

static const char *const kinds[] = {"rooms", "a field"};

/* The floor grows with the walls, so they are as dense on each. */
static Scene *lay_out(int kind, uint32_t walls) {
    Random random = random_stream(19, walls);
    int rooms = (int)ceilf(0.5f + sqrtf((float)walls / 3.5f));
    float side = 8.0f * (float)rooms;
    Scene *scene = scene_create(side, side);
    if (kind == 0) add_rooms(scene, &random, rooms, false);
    if (scene->walls.count < walls) scatter_walls(scene, &random, walls - scene->walls.count, 6);
    scene->walls.count = walls;
    return scene;
}

static Course *open_course(int kind, uint32_t walls) {
    Course *course = resize(NULL, sizeof *course);
    course->scene = lay_out(kind, walls);
    if (!scene_build(course->scene)) die("%s", course->scene->fault.message);
    return course;
}

static void close_course(Course *course) {
    scene_destroy(course->scene);
    free(course);
}

/* As a sensor asks: of points within its radius. */
static Course *open_sight_course(int kind, uint32_t walls) {
    Course *course = open_course(kind, walls);
    Random random = random_stream(19, 1);
    for (int i = 0; i < LOOKS; i++) {
        Point3 *ends = course->ends[i];
        ends[0] = standing_point(course->scene, &random);
        do {
            ends[1] = random_point(course->scene, &random);
        } while (apart(ends[0], ends[1]) > 20);
    }
    return course;
}

static double time_sight(void *user) {
    Course *course = user;
    uint32_t clear = 0;
    double begun = now();
    for (int i = 0; i < LOOKS; i++) {
        const Point3 *ends = course->ends[i];
        clear += LEVELS->sight(&course->scene->query, ends[0], ends[1], NULL) == BLOCKER_NONE;
    }
    if (!clear || clear == LOOKS) die("every line of sight had the same answer");
    return (now() - begun) / LOOKS;
}

Result measure_level_sight(void) {
    Means means = {0};
    for (int kind = 0; kind < 2; kind++) {
        Course *many = open_sight_course(kind, 5000), *few = open_sight_course(kind, 50);
        means_add(&means, compare((Trial){time_sight, many}, (Trial){time_sight, few}, 15), "%s",
                  kinds[kind]);
        close_course(many);
        close_course(few);
    }
    return means_result(&means);
}

typedef ARRAY(float) Floats;

/* Detour has y up. */
static void add_quad(Floats *floats, const Point3 corners[4]) {
    static const int order[6] = {0, 1, 2, 0, 2, 3};
    for (int i = 0; i < 6; i++) {
        PUSH(*floats, corners[order[i]].y);
        PUSH(*floats, corners[order[i]].z);
        PUSH(*floats, corners[order[i]].x);
    }
}

static Detour *detour_of(const Scene *scene) {
    Floats floats = {0};
    float half = scene->desc.size[0] / 2;
    add_quad(&floats,
             (Point3[]){{-half, -half, 0}, {half, -half, 0}, {half, half, 0}, {-half, half, 0}});
    EACH (const LevelWall, wall, scene->walls) {
        Point3 a = wall->from, b = wall->to;
        float scale = wall->thickness / 2 / apart(a, b);
        float x = (a.y - b.y) * scale, y = (b.x - a.x) * scale;
        Point3 foot[4] = {{a.x - x, a.y - y, 0},
                          {b.x - x, b.y - y, 0},
                          {b.x + x, b.y + y, 0},
                          {a.x + x, a.y + y, 0}};
        for (int i = 0; i < 4; i++) {
            Point3 c = foot[i], d = foot[(i + 1) % 4];
            add_quad(&floats, (Point3[]){c, d, {d.x, d.y, wall->height}, {c.x, c.y, wall->height}});
        }
    }
    Detour *detour = detour_create(floats.items, (int)floats.count / 9, RADIUS);
    if (!detour) die("Recast failed");
    ARRAY_FREE(&heap_allocator, floats);
    return detour;
}

static float detour_length(const Course *course, const Point3 *ends) {
    return detour_way_length(course->detour, (float[]){ends[0].y, 0, ends[0].x},
                             (float[]){ends[1].y, 0, ends[1].x});
}

/* Only trips that both can make, as Detour searches the whole mesh for one that it cannot. */
static void pick_trips(Course *course) {
    Random random = random_stream(19, 2);
    double ours = 0, theirs = 0;
    for (int i = 0; i < TRIPS;) {
        Point3 *ends = course->ends[i];
        ends[0] = standing_point(course->scene, &random);
        ends[1] = standing_point(course->scene, &random);
        float own = way_length(course->scene, ends[0], ends[1]),
              other = detour_length(course, ends);
        if (isfinite(own + other)) ours += own, theirs += other, i++;
    }
    if (ours > theirs) die("the ways are longer than Detour's");
}

static double time_ways(void *user) {
    Course *course = user;
    double begun = now();
    for (int i = 0; i < TRIPS; i++) {
        way_length(course->scene, course->ends[i][0], course->ends[i][1]);
    }
    return now() - begun;
}

static double time_detour(void *user) {
    Course *course = user;
    double begun = now();
    for (int i = 0; i < TRIPS; i++) detour_length(course, course->ends[i]);
    return now() - begun;
}

Result measure_level_ways(void) {
    Means means = {0};
    for (int kind = 0; kind < 2; kind++) {
        Course *course = open_course(kind, 500);
        course->detour = detour_of(course->scene);
        pick_trips(course);
        means_add(&means, compare((Trial){time_ways, course}, (Trial){time_detour, course}, 7),
                  "%s", kinds[kind]);
        detour_destroy(course->detour);
        close_course(course);
    }
    return means_result(&means);
}

static double time_build(void *scene) {
    double begun = now();
    if (!scene_build(scene)) die("a level was refused");
    return now() - begun;
}

Result measure_level_build(void) {
    Means means = {0};
    for (int kind = 0; kind < 2; kind++) {
        Scene *scene = lay_out(kind, 5000);
        means_add(&means, compare((Trial){time_build, scene}, (Trial){0}, 3), "%s", kinds[kind]);
        scene_destroy(scene);
    }
    return means_result(&means);
}
