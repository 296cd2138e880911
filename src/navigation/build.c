#include "navigation/build.h"

#include "base/maths.h"
#include "navigation/walls.h"

enum { MOST_FACES = 1000000, MOST_WALLS = 50000, MOST_TRIANGLES = 2000000 };

/* In agent radii. That far out, a float's steps are an eighth of the radius. */
#define FARTHEST 1e6

void deem_build_refuse(Build *build, LevelPart part, const char *message, const char *help) {
    *build->fault = (LevelFault){part, build->fault->wall, message, help};
    deem_arena_fail(build->arena);
}

uint32_t deem_gate_with(Build *build, uint32_t gate, uint32_t wall) {
    uint32_t door = build->level->walls.items[wall].door;
    if (gate_has(build->gates.items, gate, door)) return gate;
    uint64_t parts = (uint64_t)gate << 32 | wall;
    uint32_t known = map_get(&build->gate_by_parts, parts);
    if (known != NO_INDEX) return known;
    ARENA_PUSH(&build->scratch, build->gates, (Gate){door, wall, gate});
    deem_map_put(&build->scratch, &build->gate_by_parts, parts, build->gates.count - 1);
    return build->gates.count - 1;
}

uint32_t deem_add_face(Build *build, Vec a, Vec b, Vec c, uint32_t patch) {
    if (build->faces.count == MOST_FACES) {
        deem_build_refuse(build, build->level->walls.count ? LEVEL_PART_WALLS : LEVEL_PART_MESH,
                          "the ground falls into more than a million pieces",
                          "use fewer walls, or fewer that cross, or split the level");
    }
    Face face = {{a, b, c}, {NO_INDEX, NO_INDEX, NO_INDEX}, .patch = patch};
    if (!ARRAY_PUSH(&build->desc->allocator, build->faces, face)) deem_arena_fail(build->arena);
    return build->faces.count - 1;
}

static void require(Build *build, bool holds, LevelPart part, const char *message) {
    if (!holds) deem_build_refuse(build, part, message, "");
}

static bool is_within(double value, double low, double high) {
    return value >= low && value <= high;
}

static void read_agent(Build *build) {
    const LevelDesc *desc = build->desc;
    double most = FARTHEST * desc->agent_radius;
    require(build, is_within(desc->agent_radius, 1e-4, 1e6), LEVEL_PART_AGENT_RADIUS,
            "`agent_radius` must be from 0.0001 to 1,000,000");
    require(build, desc->agent_height > 0 && desc->agent_height <= most, LEVEL_PART_AGENT_HEIGHT,
            "`agent_height` must be above 0, and at most a million times `agent_radius`");
    require(build, is_within(desc->eye_height, 0, most), LEVEL_PART_EYE_HEIGHT,
            "`eye_height` must be from 0 to a million times `agent_radius`");
    require(build, is_within(desc->max_climb, 0, most), LEVEL_PART_MAX_CLIMB,
            "`max_climb` must be from 0 to a million times `agent_radius`");
    require(build, is_within(desc->max_slope, 0, 90), LEVEL_PART_MAX_SLOPE,
            "`max_slope` must be from 0 to 90 degrees");
    LevelGeometry *level = build->level;
    level->is_z_up = desc->is_z_up;
    level->radius = desc->agent_radius;
    level->agent_height = desc->agent_height;
    level->eye_height = desc->eye_height;
    level->max_climb = desc->max_climb;
    level->snap = 1e-5 * level->radius;
    /* A ramp of just `max_slope` can be walked, however it was rounded. */
    float slope = MIN(desc->max_slope, 89) + 0.01f;
    level->steepest = deem_sine_of_degrees(slope, 0) / deem_sine_of_degrees(slope, 1);
}

static Raised read_point(Build *build, Point3 point, LevelPart part) {
    double most = FARTHEST * build->level->radius;
    if (!(fabsf(point.x) <= most && fabsf(point.y) <= most && fabsf(point.z) <= most)) {
        deem_build_refuse(build, part,
                          "this reaches more than a million times `agent_radius` from the origin",
                          "positions are too coarse out there; check the units");
    }
    return raised_of(build->level, point);
}

static Wall read_wall(Build *build, const LevelWall *given) {
    Raised from = read_point(build, given->from, LEVEL_PART_WALL);
    Raised to = read_point(build, given->to, LEVEL_PART_WALL);
    double length = distance(from.at, to.at), most = FARTHEST * build->level->radius;
    if (length == 0) {
        deem_build_refuse(build, LEVEL_PART_WALL, "the wall has no length along the ground",
                          "for a pillar, put its ends as far apart as it is thick");
    }
    require(build, is_within(given->thickness, 0, most) && is_within(given->height, 0, most),
            LEVEL_PART_WALL,
            "`thickness` and `height` must be from 0 to a million times `agent_radius`");
    return (Wall){between(from.at, to.at, 0.5),
                  unit(minus(to.at, from.at)),
                  length / 2,
                  given->thickness / 2.0,
                  (from.height + to.height) / 2,
                  (to.height - from.height) / length,
                  given->height,
                  given->door};
}

static void read_walls(Build *build) {
    LevelGeometry *level = build->level;
    uint32_t count = build->desc->walls.count;
    require(build, count <= MOST_WALLS, LEVEL_PART_WALLS, "a level has at most 50,000 walls");
    Wall *walls = ARENA_RAW(build->arena, Wall, count);
    Quad *shapes = ARENA_RAW(&build->scratch, Quad, count);
    for (uint32_t i = 0; i < count; i++) {
        build->fault->wall = i;
        walls[i] = read_wall(build, &build->desc->walls.items[i]);
        shapes[i] = deem_wall_bounds(level, &walls[i]);
    }
    build->fault->wall = NO_INDEX;
    level->walls.items = walls;
    level->walls.count = count;
    level->wall_grid = deem_shapes_build(build->arena, shapes, count);
}

static Triangle read_triangle(Build *build, const uint32_t *indices) {
    Triangle triangle;
    for (int i = 0; i < 3; i++) {
        require(build, indices[i] < build->desc->vertices.count / 3, LEVEL_PART_MESH,
                "a face of the mesh names a vertex that is not there");
        const float *at = build->desc->vertices.items + 3 * (size_t)indices[i];
        triangle.corners[i] = read_point(build, (Point3){at[0], at[1], at[2]}, LEVEL_PART_MESH);
    }
    return triangle;
}

static bool has_area(const Raised *corners) {
    Vec b = minus(corners[1].at, corners[0].at), c = minus(corners[2].at, corners[0].at);
    Vec lean = minus(times(b, corners[2].height - corners[0].height),
                     times(c, corners[1].height - corners[0].height));
    return cross(b, c) != 0 || rough_length(lean) != 0;
}

static void read_mesh(Build *build) {
    LevelGeometry *level = build->level;
    uint32_t given = build->desc->indices.count / 3, count = 0;
    require(build, given <= MOST_TRIANGLES, LEVEL_PART_MESH,
            "a mesh has at most 2,000,000 triangles");
    Triangle *triangles = ARENA_RAW(build->arena, Triangle, given);
    Quad *shapes = ARENA_RAW(&build->scratch, Quad, given);
    for (uint32_t i = 0; i < given; i++) {
        triangles[count] = read_triangle(build, build->desc->indices.items + 3 * i);
        const Raised *at = triangles[count].corners;
        if (has_area(at)) shapes[count++] = (Quad){{at[0].at, at[1].at, at[2].at, at[2].at}};
    }
    require(build, count, LEVEL_PART_MESH, "the mesh has no faces with any area");
    level->triangles.items = triangles;
    level->triangles.count = count;
    level->triangle_grid = deem_shapes_build(build->arena, shapes, count);
}

static void lay_floor(Build *build) {
    float width = build->desc->size[0], depth = build->desc->size[1];
    double least = 2 * build->level->radius, inset = clearance_of(build->level);
    require(build, width >= least && depth >= least, LEVEL_PART_SIZE,
            "the floor is narrower than an agent, which is twice `agent_radius`");
    Point3 corner = {width / 2, depth / 2, depth / 2};
    Vec half = minus(read_point(build, corner, LEVEL_PART_SIZE).at, (Vec){inset, inset});
    Raised center = read_point(build, build->desc->center, LEVEL_PART_CENTER);
    Vec low = minus(center.at, half), high = moved(center.at, half, 1);
    Patch floor = {{low, {high.x, low.y}, high, {low.x, high.y}}, 4};
    floor.low = floor.high = center.height;
    ARENA_PUSH(&build->scratch, build->patches, floor);
}

static void keep_faces(Build *build) {
    Quad *shapes = ARENA_RAW(&build->scratch, Quad, build->faces.count);
    for (uint32_t i = 0; i < build->faces.count; i++) {
        const Vec *at = build->faces.items[i].at;
        shapes[i] = (Quad){{at[0], at[1], at[2], at[2]}};
    }
    build->level->face_grid = deem_shapes_build(build->arena, shapes, build->faces.count);
    ARENA_KEEP(build->arena, build->level->faces, build->faces);
}

static void run_steps(Build *build) {
    LevelGeometry *level = build->level;
    read_agent(build);
    read_walls(build);
    if (build->desc->has_mesh) {
        read_mesh(build);
        deem_find_patches(build);
    } else {
        lay_floor(build);
    }
    ARENA_KEEP(build->arena, level->patches, build->patches);
    ARENA_PUSH(&build->scratch, build->gates, (Gate){0});
    deem_stitch_patches(build);
    deem_carve_walls(build);
    deem_find_rooms(build);
    deem_find_corners(build);
    keep_faces(build);
    deem_link_corners(build);
    ARENA_KEEP(build->arena, level->gates, build->gates);
    if (level->links) deem_place_landmarks(build);
}

static NEVER_INLINE bool try_steps(Build *build) {
    if (ARENA_FAILED(*build->arena->escape)) return false;
    run_steps(build);
    return true;
}

LevelGeometry *deem_level_build(const LevelDesc *desc, LevelFault *fault) {
    *fault = (LevelFault){LEVEL_PART_MEMORY, NO_INDEX, "there is not enough memory", ""};
    LevelGeometry *level = deem_allocate(&desc->allocator, sizeof *level);
    if (!level) return NULL;
    jmp_buf escape;
    level->arena = (Arena){desc->allocator, &escape};
    Build build = {desc, level, &level->arena, arena_like(&level->arena), fault};
    FloatMode game_mode = deem_float_mode_enter();
    bool is_built = try_steps(&build);
    deem_float_mode_leave(game_mode);
    ARRAY_FREE(&desc->allocator, build.faces);
    deem_arena_free(&build.scratch);
    level->arena.escape = NULL;
    if (is_built) return level;
    deem_level_destroy(level);
    return NULL;
}

void deem_level_destroy(LevelGeometry *level) {
    if (!level) return;
    Allocator allocator = level->arena.allocator;
    deem_arena_free(&level->arena);
    deem_free(&allocator, level, sizeof *level);
}
