/* Sight and ways on flat levels of two kinds: rooms, and walls strewn over a field. */
#include <stdlib.h>

#include <deem/navigation.h>

#include "bench/baseline_detour.h"
#include "bench/fixture.h"
#include "bench/rows.h"
#include "model/model.h"
#include "navigation/scene.h"

enum { TRIPS = 1000, LOOKS = 20000, SPEED = 5 };

typedef struct Course {
    Scene *scene;
    Detour *detour;
    deem_model *model;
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

static deem_model *model_of_course(const Course *course) {
    const Scene *scene = course->scene;
    Text yaml = {0};
    text_add(&yaml, "up: z\nlevels:\n  course:\n    size: [%g, %g]\n    walls:\n",
             scene->desc.size[0], scene->desc.size[1]);
    EACH (const LevelWall, wall, scene->walls) {
        text_add(&yaml, "    - {from: [%.9g, %.9g], to: [%.9g, %.9g], thickness: %.9g}\n",
                 wall->from.x, wall->from.y, wall->to.x, wall->to.y, wall->thickness);
    }
    text_add(&yaml,
             "variables: {goal: vec3, arrived: bool}\n"
             "actions: {go: {requires: not arrived, effects: arrived = true, "
             "do: {move_to: goal}}}\n"
             "agents: {walker: {speed: %d, actions: go}}\n"
             "scenarios:\n  trips:\n    level: course\n    spawn:\n",
             SPEED);
    for (int i = 0; i < TRIPS; i++) {
        const Point3 *ends = course->ends[i];
        text_add(&yaml,
                 "    - {agent: walker, position: [%.9g, %.9g], state: {goal: [%.9g, %.9g]}}\n",
                 ends[0].x, ends[0].y, ends[1].x, ends[1].y);
    }
    deem_registry_desc desc = {sizeof desc, .levels = deem_navigation_levels()};
    deem_registry *registry;
    MUST(deem_registry_create(&desc, &registry));
    deem_model *model = model_of_text(registry, &yaml);
    deem_registry_destroy(registry);
    free(yaml.bytes);
    return model;
}

static uint32_t count_arrivals(const deem_world *world) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < deem_world_event_count(world); i++) {
        deem_event event = {.size = sizeof event};
        MUST(deem_world_get_event(world, i, &event));
        if (event.kind != DEEM_EVENT_STOP) continue;
        if (event.reason != DEEM_REASON_SUCCEEDED) die("a walker gave up: %s", event.detail);
        count++;
    }
    return count;
}

/* Whole ticks, from the first decision to the last arrival. */
static double time_walk(void *user) {
    const Course *course = user;
    deem_world *world = world_of(deem_model_retain(course->model), "trips", 1);
    double seconds = 0;
    for (uint32_t arrived = 0; arrived < TRIPS; arrived += count_arrivals(world))
        seconds += run_ticks(world, 1);
    deem_world_destroy(world);
    return seconds;
}

static double time_detour_walk(void *user) {
    const Course *course = user;
    int arrived = 0;
    double begun = now();
    for (int i = 0; i < TRIPS; i++) {
        const Point3 *ends = course->ends[i];
        arrived += detour_walk(course->detour, (float[]){ends[0].y, 0, ends[0].x},
                               (float[]){ends[1].y, 0, ends[1].x}, (float)(SPEED * FRAME)) < 1.5f;
    }
    if (arrived < TRIPS * 9 / 10) die("only %d of Detour's walkers arrived", arrived);
    return now() - begun;
}

static Result measure_walk(double (*baseline)(void *user)) {
    Means means = {0};
    for (int kind = 0; kind < 2; kind++) {
        Course *course = open_course(kind, 500);
        course->detour = detour_of(course->scene);
        pick_trips(course);
        course->model = model_of_course(course);
        means_add(&means, compare((Trial){time_walk, course}, (Trial){baseline, course}, 7), "%s",
                  kinds[kind]);
        deem_model_release(course->model);
        detour_destroy(course->detour);
        close_course(course);
    }
    return means_result(&means);
}

Result measure_level_walk(void) {
    return measure_walk(time_detour_walk);
}

Result measure_level_walk_bare(void) {
    return measure_walk(time_detour);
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
