/* Finds the patches of a mesh. Space is quartered until a square is open ground, which is a patch
 * as it is, or as small as a tile, which goes to Recast. So plains and hills cost next to nothing.
 */
#include "base/attempt.h"
#include "navigation/build.h"
#include "navigation/open_ground.h"
#include "navigation/voxels.h"
#include "navigation/walls.h"

enum { MOST_TILES = 3000, MOST_CLIPS = 60000000, MOST_VOXELS = 20000000, MOST_LAYERS = 8000 };

typedef ARRAY(uint32_t) Indexes;

typedef enum Ground { GROUND_IS_ROUGH, GROUND_IS_BARE, GROUND_IS_TERRAIN } Ground;

typedef struct Square {
    Vec low; /* these two are in voxels */
    double side;
    Indexes triangles;
    Box taken; /* by those, from above */
    double area;
    double bottom, top; /* these three are of what can be walked on */
    const Triangle *highest;
    Ground ground;
} Square;

typedef struct Survey {
    Build *build;
    double voxel;
    int erosion, border;
    ARRAY(Square) squares;
    uint32_t tiles, clips;
    double voxels;
} Survey;

/* With the border in which things still bear on the square. */
static Box bounds_of(const Survey *survey, const Square *square) {
    Vec high = moved(square->low, (Vec){1, 1}, square->side);
    Box box = {times(square->low, survey->voxel), times(high, survey->voxel)};
    return box_grown(box, survey->border * survey->voxel);
}

typedef struct WallCheck {
    const LevelGeometry *level;
    Vec middle;
    double reach;
    bool is_near;
} WallCheck;

static void check_wall(void *context, uint32_t index) {
    WallCheck *check = context;
    const Wall *wall = &check->level->walls.items[index];
    Vec near =
        closest_on_segment(moved(wall->middle, wall->along, -wall->half_length),
                           moved(wall->middle, wall->along, wall->half_length), check->middle);
    check->is_near |= distance(near, check->middle) < check->reach + wall->half_thickness;
}

static bool is_near_wall(const LevelGeometry *level, Box box) {
    WallCheck check = {level, between(box.low, box.high, 0.5), distance(box.low, box.high) / 2};
    deem_shapes_visit(&level->wall_grid, box, check_wall, &check);
    return check.is_near;
}

/* Gives the square those of the candidates that bear on it, and notes what they come to. */
static void gather_square(Survey *survey, Square *square, Indexes candidates) {
    const LevelGeometry *level = survey->build->level;
    Box box = bounds_of(survey, square);
    square->taken = EMPTY_BOX;
    square->bottom = INFINITY, square->top = -INFINITY;
    EACH (const uint32_t, index, candidates) {
        const Triangle *triangle = &level->triangles.items[*index];
        Polygon part = deem_clip_triangle(triangle, box);
        if (part.count < 3) continue;
        ARENA_PUSH(&survey->build->scratch, square->triangles, *index);
        square->area += fabs(deem_polygon_area(&part));
        bool is_walkable = deem_slope_of(triangle) <= level->steepest;
        for (const Raised *at = part.corners; at < part.corners + part.count; at++) {
            square->taken = box_with(square->taken, at->at);
            if (!is_walkable) continue;
            square->bottom = MIN(square->bottom, at->height);
            if (at->height > square->top) square->top = at->height, square->highest = triangle;
        }
    }
}

/* A wall bars a face wholly or not at all, so on hills the faces near one must be small. */
static Ground ground_of(const Survey *survey, const Square *square) {
    const LevelGeometry *level = survey->build->level;
    Plot plot = {level, square->triangles.items, square->triangles.count, square->taken,
                 survey->voxel};
    if (deem_is_bare(&plot, square->highest)) return GROUND_IS_BARE;
    if (square->side > TILE_SIDE && square->top - square->bottom > level->max_climb &&
        is_near_wall(level, square->taken)) {
        return GROUND_IS_ROUGH;
    }
    return deem_is_terrain(&plot) ? GROUND_IS_TERRAIN : GROUND_IS_ROUGH;
}

/* False if there is too much to measure at this size of voxel. */
static bool survey_square(Survey *survey, Square square, Indexes candidates) {
    if ((survey->clips += candidates.count) > MOST_CLIPS) return false;
    gather_square(survey, &square, candidates);
    if (!square.highest) return true;
    square.ground = ground_of(survey, &square);
    if (square.ground != GROUND_IS_ROUGH || square.side == TILE_SIDE) {
        ARENA_PUSH(&survey->build->scratch, survey->squares, square);
        if (square.ground != GROUND_IS_ROUGH) return true;
        /* Recast keeps each column as a list, so many layers cost more than their area. */
        double voxels = square.area / (survey->voxel * survey->voxel);
        survey->voxels += voxels * (1 + voxels / (16 * TILE_SIDE * TILE_SIDE));
        return ++survey->tiles <= MOST_TILES && survey->voxels <= MOST_VOXELS;
    }
    double half = square.side / 2;
    for (int i = 0; i < 4; i++) {
        Square part = {moved(square.low, (Vec){i & 1, i >> 1}, half), half};
        if (!survey_square(survey, part, square.triangles)) return false;
    }
    return true;
}

static bool survey_mesh(Survey *survey) {
    const LevelGeometry *level = survey->build->level;
    Indexes all = {0};
    Box box = EMPTY_BOX;
    ARENA_RESERVE(&survey->build->scratch, all, level->triangles.count);
    for (; all.count < level->triangles.count; all.count++) {
        all.items[all.count] = all.count;
        for (int i = 0; i < 3; i++) {
            Vec at = level->triangles.items[all.count].corners[i].at;
            box = box_with(box, times(at, 1 / survey->voxel));
        }
    }
    Square root = {{floor(box.low.x), floor(box.low.y)}, TILE_SIDE};
    while (root.side < MAX(box.high.x - root.low.x, box.high.y - root.low.y)) root.side *= 2;
    return survey_square(survey, root, all);
}

/* The corners come in voxels. */
static void add_patch(Survey *survey, Patch patch) {
    for (uint32_t i = 0; i < patch.corner_count; i++) {
        patch.corners[i] = times(patch.corners[i], survey->voxel);
    }
    EACH (const Triangle, triangle, patch.relief) {
        for (int i = 0; i < 3; i++) {
            patch.low = MIN(patch.low, triangle->corners[i].height);
            patch.high = MAX(patch.high, triangle->corners[i].height);
        }
    }
    if (patch.low <= patch.high) ARENA_PUSH(&survey->build->scratch, survey->build->patches, patch);
}

static void lay_plane(const Survey *survey, const Triangle *plane, Patch *patch) {
    Raised at[4];
    for (int i = 0; i < 4; i++) {
        at[i].at = times(patch->corners[i], survey->voxel);
        at[i].height = plane_height(plane->corners, at[i].at);
    }
    Triangle halves[2] = {{{at[0], at[1], at[2]}}, {{at[0], at[2], at[3]}}};
    patch->relief.items = arena_copy(survey->build->arena, halves, 2, sizeof *halves);
    patch->relief.count = 2;
    patch->low = INFINITY, patch->high = -INFINITY;
}

/* Where the mesh ends within the square's border, agents keep away from its edge. */
static void add_open_ground(Survey *survey, const Square *square) {
    Box free = box_grown(square->taken, -clearance_of(survey->build->level));
    Vec low = {MAX(ceil(free.low.x / survey->voxel), square->low.x),
               MAX(ceil(free.low.y / survey->voxel), square->low.y)};
    Vec high = {MIN(floor(free.high.x / survey->voxel), square->low.x + square->side),
                MIN(floor(free.high.y / survey->voxel), square->low.y + square->side)};
    if (low.x >= high.x || low.y >= high.y) return;
    Patch patch = {{low, {high.x, low.y}, high, {low.x, high.y}}, 4};
    patch.low = square->bottom, patch.high = square->top;
    if (square->ground == GROUND_IS_BARE) lay_plane(survey, square->highest, &patch);
    add_patch(survey, patch);
}

typedef struct Tiling {
    Survey *survey;
    const Square *square;
    ARRAY(float) vertices;
    ARRAY(uint8_t) walkable;
    double low, high, steepest; /* of what can be walked on */
    double layer;
    Tile *tile;
} Tiling;

static void measure_tile(Tiling *tiling) {
    const LevelGeometry *level = tiling->survey->build->level;
    tiling->low = INFINITY, tiling->high = -INFINITY, tiling->steepest = 0;
    EACH (const uint32_t, index, tiling->square->triangles) {
        const Triangle *triangle = &level->triangles.items[*index];
        double slope = deem_slope_of(triangle);
        if (slope > level->steepest) continue;
        tiling->steepest = MAX(tiling->steepest, slope);
        Polygon part = deem_clip_triangle(triangle, bounds_of(tiling->survey, tiling->square));
        for (int i = 0; i < part.count; i++) {
            tiling->low = MIN(tiling->low, part.corners[i].height);
            tiling->high = MAX(tiling->high, part.corners[i].height);
        }
    }
    tiling->high += 2 * level->agent_height;
    double layer =
        clamped(tiling->survey->voxel / 4, level->agent_height / 200, level->agent_height / 8);
    tiling->layer = MAX(layer, (tiling->high - tiling->low) / MOST_LAYERS);
    if (tiling->layer > level->agent_height / 4) {
        deem_build_refuse(
            tiling->survey->build, LEVEL_PART_MESH,
            "the mesh has ground more than 2,000 times `agent_height` above other ground",
            "leave out the sky, and whatever else nobody walks on");
    }
    /* Round heights then lie in the middle of a layer, where rounding cannot move them. */
    tiling->low = (floor(tiling->low / tiling->layer) - 1.5) * tiling->layer;
}

static void gather_triangles(Tiling *tiling) {
    const Survey *survey = tiling->survey;
    Arena *scratch = &survey->build->scratch;
    tiling->vertices.count = tiling->walkable.count = 0;
    EACH (const uint32_t, index, tiling->square->triangles) {
        const Triangle *triangle = &survey->build->level->triangles.items[*index];
        Polygon part = deem_clip_triangle(triangle, bounds_of(survey, tiling->square));
        for (int i = 2; i < part.count; i++) {
            Raised fan[3] = {part.corners[0], part.corners[i - 1], part.corners[i]};
            for (int k = 0; k < 3; k++) {
                Vec at = minus(times(fan[k].at, 1 / survey->voxel), tiling->square->low);
                double height = (fan[k].height - tiling->low) / survey->voxel;
                ARENA_PUSH(scratch, tiling->vertices, (float)at.x);
                ARENA_PUSH(scratch, tiling->vertices, (float)height);
                ARENA_PUSH(scratch, tiling->vertices, (float)at.y);
            }
            ARENA_PUSH(scratch, tiling->walkable,
                       deem_slope_of(triangle) <= survey->build->level->steepest);
        }
    }
}

static void keep_relief(const Tiling *tiling, const TilePolygon *polygon, Patch *patch) {
    double voxel = tiling->survey->voxel;
    Triangle *relief = ARENA_RAW(tiling->survey->build->arena, Triangle, polygon->triangle_count);
    patch->relief.items = relief;
    for (uint32_t i = 0; i < polygon->triangle_count; i++) {
        Raised *corners = relief[patch->relief.count].corners;
        for (int k = 0; k < 3; k++) {
            const float *at = polygon->vertices + 3 * polygon->triangles[4 * i + 2 - k];
            corners[k].at = times(moved(tiling->square->low, (Vec){at[0], at[2]}, 1), voxel);
            /* Recast rounds up, and then adds a layer. */
            corners[k].height = tiling->low + at[1] * voxel - 1.5 * tiling->layer;
        }
        double area = turn(corners[0].at, corners[1].at, corners[2].at);
        patch->relief.count += area > 1e-3 * voxel * voxel;
    }
}

/* Recast's polygons run the other way round. */
static void keep_polygons(void *context) {
    const Tiling *tiling = context;
    TilePolygon polygon;
    for (int index = 0; deem_tile_polygon(tiling->tile, index, &polygon); index++) {
        Patch patch = {
            .corner_count = (uint32_t)polygon.corner_count, .low = INFINITY, .high = -INFINITY};
        for (int i = 0; i < polygon.corner_count; i++) {
            const int *at = polygon.corners[polygon.corner_count - 1 - i];
            patch.corners[i] = moved(tiling->square->low, (Vec){at[0], at[1]}, 1);
        }
        keep_relief(tiling, &polygon, &patch);
        add_patch(tiling->survey, patch);
    }
}

static void add_tile(Tiling *tiling) {
    const Survey *survey = tiling->survey;
    const LevelGeometry *level = survey->build->level;
    measure_tile(tiling);
    gather_triangles(tiling);
    int height = (int)ceil(level->agent_height / tiling->layer - 0.01);
    /* To Recast a slope is a flight of steps, and it compares those on both sides of a voxel. */
    double climb = MAX(floor(level->max_climb / tiling->layer + 0.01),
                       ceil(2 * survey->voxel * tiling->steepest / tiling->layer));
    TileDesc desc = {tiling->vertices.items,
                     tiling->walkable.items,
                     (int)tiling->walkable.count,
                     survey->border,
                     survey->erosion,
                     (float)((tiling->high - tiling->low) / survey->voxel),
                     (float)(tiling->layer / survey->voxel),
                     height,
                     (int)MIN(climb, height - 1)};
    tiling->tile = deem_tile_build(&desc);
    if (!tiling->tile) {
        deem_build_refuse(
            survey->build, LEVEL_PART_MESH, "Recast failed on a part of the mesh",
            "export a simpler mesh, such as the one for collisions, of at most 60 storeys");
    }
    bool is_kept = deem_attempt(survey->build->arena, keep_polygons, tiling);
    deem_tile_free(tiling->tile);
    if (!is_kept) deem_arena_fail(survey->build->arena);
}

/* With the finest voxels that are not too many. */
static Survey survey_affordably(Build *build) {
    ArenaMark mark = arena_mark(&build->scratch);
    for (int to_a_radius = 4; to_a_radius; to_a_radius /= 2) {
        /* A voxel is solid if anything touches it, which keeps up to one more clear. */
        int erosion = to_a_radius == 4 ? 3 : to_a_radius;
        Survey survey = {build, build->level->radius / to_a_radius, erosion, erosion + 3};
        if (survey_mesh(&survey)) return survey;
        arena_rewind(&build->scratch, mark);
    }
    deem_build_refuse(build, LEVEL_PART_MESH, "the mesh has too much rough ground to measure",
                      "check its units, leave out water and undersides, or cut it down to where "
                      "agents go");
}

void deem_find_patches(Build *build) {
    Survey survey = survey_affordably(build);
    build->level->voxel_size = survey.voxel;
    Tiling tiling = {&survey};
    EACH (const Square, square, survey.squares) {
        tiling.square = square;
        if (square->ground == GROUND_IS_ROUGH) {
            add_tile(&tiling);
        } else {
            add_open_ground(&survey, square);
        }
    }
    if (build->patches.count) return;
    deem_build_refuse(build, LEVEL_PART_MESH, "the mesh has no ground that an agent can stand on",
                      "check its units, and that `up` names the axis that it was exported with");
}
