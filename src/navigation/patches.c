/* Finds the patches of a mesh. Space is quartered until a square is one bare plane, which is a
 * patch as it is, or as small as a tile, which goes to Recast. So open ground costs nothing. */
#include "base/attempt.h"
#include "navigation/build.h"
#include "navigation/voxels.h"

enum { MOST_TILES = 3000, MOST_CLIPS = 60000000, MOST_VOXELS = 20000000, MOST_LAYERS = 8000 };

typedef ARRAY(uint32_t) Indexes;

/* In voxels. */
typedef struct Square {
    Vec low;
    double side;
    Indexes triangles;
    const Triangle *plane; /* null for a tile */
} Square;

typedef struct Survey {
    Build *build;
    double voxel;
    int erosion, border;
    ARRAY(Square) squares;
    uint32_t tiles, clips;
    double voxels;
} Survey;

typedef struct Polygon {
    Raised corners[12];
    int count;
} Polygon;

static Polygon clip_to_side(const Polygon *polygon, Vec normal, double least) {
    Polygon kept = {.count = 0};
    for (int i = 0; i < polygon->count && kept.count + 2 <= (int)COUNT_OF(kept.corners); i++) {
        Raised a = polygon->corners[i], b = polygon->corners[(i + 1) % polygon->count];
        double here = dot(a.at, normal) - least, there = dot(b.at, normal) - least;
        if (here >= 0) kept.corners[kept.count++] = a;
        if (here * there < 0)
            kept.corners[kept.count++] = raised_between(a, b, here / (here - there));
    }
    return kept;
}

static Polygon clip(const Triangle *triangle, Box box) {
    const Raised *at = triangle->corners;
    Polygon polygon = {{at[0], at[1], at[2]}, 3};
    Box own = box_with(box_with(box_around(at[0].at, 0), at[1].at), at[2].at);
    if (own.low.x > box.high.x || own.high.x < box.low.x || own.low.y > box.high.y ||
        own.high.y < box.low.y) {
        polygon.count = 0;
        return polygon;
    }
    if (own.low.x < box.low.x) polygon = clip_to_side(&polygon, (Vec){1, 0}, box.low.x);
    if (own.low.y < box.low.y) polygon = clip_to_side(&polygon, (Vec){0, 1}, box.low.y);
    if (own.high.x > box.high.x) polygon = clip_to_side(&polygon, (Vec){-1, 0}, -box.high.x);
    if (own.high.y > box.high.y) polygon = clip_to_side(&polygon, (Vec){0, -1}, -box.high.y);
    return polygon;
}

static double area_of(const Polygon *polygon) {
    double twice = 0;
    for (int i = 2; i < polygon->count; i++) {
        twice += turn(polygon->corners[0].at, polygon->corners[i - 1].at, polygon->corners[i].at);
    }
    return twice / 2;
}

/* The most rise over a unit. */
static double slope_of(const Triangle *triangle) {
    const Raised *at = triangle->corners;
    Vec b = minus(at[1].at, at[0].at), c = minus(at[2].at, at[0].at);
    Vec lean = minus(times(b, at[2].height - at[0].height), times(c, at[1].height - at[0].height));
    return cross(b, c) == 0 ? INFINITY : length_of(lean) / fabs(cross(b, c));
}

/* With the border in which things still bear on the square. */
static Box bounds_of(const Survey *survey, const Square *square) {
    Vec high = moved(square->low, (Vec){1, 1}, square->side);
    Box box = {times(square->low, survey->voxel), times(high, survey->voxel)};
    return box_grown(box, survey->border * survey->voxel);
}

/* Whether a triangle's plane covers the square, with nothing on it and no room beneath it. */
static bool is_bare(const Survey *survey, const Square *square, const Triangle *plane) {
    const LevelGeometry *level = survey->build->level;
    Box box = bounds_of(survey, square);
    double covered[2] = {0, 0}, margin = survey->voxel / 8;
    EACH (const uint32_t, index, square->triangles) {
        Polygon part = clip(&level->triangles.items[*index], box);
        bool is_on_plane = true;
        for (const Raised *at = part.corners; at < part.corners + part.count; at++) {
            double above = at->height - plane_height(plane->corners, at->at);
            if (above > margin || above < -level->agent_height) return false;
            is_on_plane &= above >= -margin;
        }
        double area = area_of(&part);
        if (is_on_plane) covered[area > 0] += fabs(area);
    }
    double whole = (box.high.x - box.low.x) * (box.high.y - box.low.y);
    return MIN(fabs(covered[0] - whole), fabs(covered[1] - whole)) < survey->voxel * survey->voxel;
}

/* False if there is too much to measure at this size of voxel. */
static bool survey_square(Survey *survey, Square square, Indexes candidates) {
    const LevelGeometry *level = survey->build->level;
    Arena *scratch = &survey->build->scratch;
    if ((survey->clips += candidates.count) > MOST_CLIPS) return false;
    const Triangle *highest = NULL;
    double top = -INFINITY, area = 0;
    Box box = bounds_of(survey, &square);
    EACH (const uint32_t, index, candidates) {
        const Triangle *triangle = &level->triangles.items[*index];
        Polygon part = clip(triangle, box);
        if (part.count < 3) continue;
        ARENA_PUSH(scratch, square.triangles, *index);
        area += fabs(area_of(&part));
        if (slope_of(triangle) > level->steepest) continue;
        for (int i = 0; i < part.count; i++) {
            if (part.corners[i].height > top) top = part.corners[i].height, highest = triangle;
        }
    }
    if (!highest) return true;
    if (is_bare(survey, &square, highest)) square.plane = highest;
    if (square.plane || square.side == TILE_SIDE) {
        ARENA_PUSH(scratch, survey->squares, square);
        if (square.plane) return true;
        /* Recast keeps each column as a list, so many layers cost more than their area. */
        double voxels = area / (survey->voxel * survey->voxel);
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
    patch.low = INFINITY, patch.high = -INFINITY;
    for (uint32_t i = 0; i < patch.corner_count; i++) {
        patch.corners[i] = times(patch.corners[i], survey->voxel);
    }
    EACH (const Triangle, triangle, patch.relief) {
        for (int i = 0; i < 3; i++) {
            patch.low = MIN(patch.low, triangle->corners[i].height);
            patch.high = MAX(patch.high, triangle->corners[i].height);
        }
    }
    if (patch.relief.count) ARENA_PUSH(&survey->build->scratch, survey->build->patches, patch);
}

static void add_plane(Survey *survey, const Square *square) {
    static const Vec steps[4] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    Raised at[4];
    Patch patch = {.corner_count = 4};
    for (int i = 0; i < 4; i++) {
        patch.corners[i] = moved(square->low, steps[i], square->side);
        at[i].at = times(patch.corners[i], survey->voxel);
        at[i].height = plane_height(square->plane->corners, at[i].at);
    }
    Triangle halves[2] = {{{at[0], at[1], at[2]}}, {{at[0], at[2], at[3]}}};
    patch.relief.items = arena_copy(survey->build->arena, halves, 2, sizeof *halves);
    patch.relief.count = 2;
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
        double slope = slope_of(triangle);
        if (slope > level->steepest) continue;
        tiling->steepest = MAX(tiling->steepest, slope);
        Polygon part = clip(triangle, bounds_of(tiling->survey, tiling->square));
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
        Polygon part = clip(triangle, bounds_of(survey, tiling->square));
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
                       slope_of(triangle) <= survey->build->level->steepest);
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
        Patch patch = {.corner_count = (uint32_t)polygon.corner_count};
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
    deem_build_refuse(build, LEVEL_PART_MESH, "the mesh has too much uneven ground to measure",
                      "check its units, raise `agent_radius`, or cut it down to where agents go");
}

void deem_find_patches(Build *build) {
    Survey survey = survey_affordably(build);
    build->level->voxel_size = survey.voxel;
    Tiling tiling = {&survey};
    EACH (const Square, square, survey.squares) {
        tiling.square = square;
        if (square->plane) {
            add_plane(&survey, square);
        } else {
            add_tile(&tiling);
        }
    }
    if (build->patches.count) return;
    deem_build_refuse(build, LEVEL_PART_MESH, "the mesh has no ground that an agent can stand on",
                      "check its units, and that `up` names the axis that it was exported with");
}
