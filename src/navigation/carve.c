/* Imprints the walls' outlines on the faces, and then drops or gates the faces within them. */
#include "base/hash.h"
#include "navigation/ground.h"
#include "navigation/imprint.h"
#include "navigation/walls.h"

enum { MOST_DOORS_AT_A_POINT = 32 };

typedef struct Carver {
    Imprinter imprinter;
    const LevelGeometry *level;
    uint32_t patch;
    uint32_t *last_patch;  /* for each wall: 1 + the last patch that it was listed for */
    ARRAY(uint32_t) walls; /* near the patch, and neighbours mostly next to each other */
} Carver;

/* Whether some of the wall is at a height to bar some of the patch. */
static bool may_bar(const LevelGeometry *level, const Wall *wall, const Patch *patch) {
    double spread = fabs(wall->rise) * wall->half_length + 2 * level->voxel_size;
    return wall->base + spread + wall->height - patch->low >= level->max_climb &&
           wall->base - spread - patch->high < level->agent_height;
}

static void list_wall(void *context, uint32_t index) {
    Carver *carver = context;
    const LevelGeometry *level = carver->level;
    deem_imprint_count_step(&carver->imprinter);
    if (carver->last_patch[index] == carver->patch + 1) return;
    carver->last_patch[index] = carver->patch + 1;
    if (!may_bar(level, &level->walls.items[index], &level->patches.items[carver->patch])) return;
    ARENA_PUSH(&carver->imprinter.build->scratch, carver->walls, index);
}

static bool clip_to_patch(const Patch *patch, Vec ends[2]) {
    Stretch part = {0, 1};
    Vec from = ends[0], delta = minus(ends[1], from);
    for (uint32_t i = 0; i < patch->corner_count; i++) {
        Vec a = patch->corners[i], side = minus(patch->corners[(i + 1) % patch->corner_count], a);
        part = stretch_within(part, cross(side, minus(from, a)), cross(side, delta), 0, INFINITY);
    }
    if (!(part.from < part.to)) return false;
    ends[0] = moved(from, delta, part.from);
    ends[1] = moved(from, delta, part.to);
    return true;
}

static void imprint_walls(Carver *carver, uint32_t one_in, bool with_edges) {
    const LevelGeometry *level = carver->level;
    EACH (const uint32_t, index, carver->walls) {
        if (scramble(*index) % one_in) continue;
        Vec outline[OUTLINE_POINTS];
        deem_wall_outline(level, &level->walls.items[*index], outline);
        for (int i = 0; i < OUTLINE_POINTS; i++) {
            Vec ends[2] = {outline[i], outline[(i + 1) % OUTLINE_POINTS]};
            deem_imprint_count_step(&carver->imprinter);
            if (!clip_to_patch(&level->patches.items[carver->patch], ends)) continue;
            if (with_edges) {
                deem_imprint_segment(&carver->imprinter, ends[0], ends[1]);
            } else {
                deem_imprint_point(&carver->imprinter, ends[0]);
            }
        }
    }
}

/* The vertices go in by ever denser samples, as a sweep would flip the same long edges again and
 * again. With all of them in, few edges are in the way of the outlines. */
static void carve_patch(Carver *carver) {
    const Patch *patch = &carver->level->patches.items[carver->patch];
    Box box = EMPTY_BOX;
    for (uint32_t i = 0; i < patch->corner_count; i++) box = box_with(box, patch->corners[i]);
    carver->walls.count = 0;
    deem_shapes_visit(&carver->level->wall_grid, box, list_wall, carver);
    for (uint32_t one_in = 4096; one_in; one_in /= 8) imprint_walls(carver, one_in, false);
    imprint_walls(carver, 1, true);
}

typedef struct Cover {
    Imprinter *imprinter;
    Face *face;
    Vec centre;
    bool is_walled;
} Cover;

static void add_door(Build *build, Face *face, uint32_t wall) {
    face->gate = deem_gate_with(build, face->gate, wall);
    uint32_t count = 0;
    for (uint32_t gate = face->gate; gate; gate = build->gates.items[gate].next) count++;
    if (count <= MOST_DOORS_AT_A_POINT) return;
    build->fault->wall = wall;
    deem_build_refuse(build, LEVEL_PART_WALL, "more than 32 walls with a `while` overlap here",
                      "make them one wall, and join their conditions with `or`");
}

static void try_cover(void *context, uint32_t index) {
    Cover *cover = context;
    Build *build = cover->imprinter->build;
    const LevelGeometry *level = build->level;
    const Wall *wall = &level->walls.items[index];
    deem_imprint_count_step(cover->imprinter);
    if (cover->is_walled || !deem_outline_holds(level, wall, cover->centre)) return;
    if (!may_bar(level, wall, &level->patches.items[cover->face->patch])) return;
    Raised ground = {cover->centre, deem_ground_height(level, cover->face->patch, cover->centre)};
    if (!deem_wall_bars(level, wall, ground)) return;
    cover->is_walled = wall->door == NO_INDEX;
    if (!cover->is_walled) add_door(build, cover->face, index);
}

/* The longest edge of a face that is thinner than the snapping of vertices, or else NO_INDEX. */
static uint32_t spine_of(const Build *build, uint32_t face) {
    const Vec *at = build->faces.items[face].at;
    uint32_t longest = 0;
    double most = 0;
    for (uint32_t i = 0; i < 3; i++) {
        double length = distance(at[i], at[next_edge(i)]);
        if (length > most) most = length, longest = i;
    }
    return turn(at[0], at[1], at[2]) < 2 * build->level->snap * most ? 4 * face + longest
                                                                     : NO_INDEX;
}

/* An outline may stop short of a sliver, which then runs on through the wall. So a sliver goes by
 * the face along its spine. Gives NO_INDEX if there is none. */
static uint32_t model_for(Imprinter *imprinter, uint32_t face) {
    const Build *build = imprinter->build;
    for (uint32_t spine, entry = NO_INDEX; (spine = spine_of(build, face)) != NO_INDEX;) {
        deem_imprint_count_step(imprinter);
        if (spine == entry) break;
        entry = twin_of(build->faces.items, spine);
        if (entry == NO_INDEX) return NO_INDEX;
        face = entry / 4;
    }
    return face;
}

static bool is_walled(Imprinter *imprinter, uint32_t face) {
    Build *build = imprinter->build;
    uint32_t model = model_for(imprinter, face);
    if (model == NO_INDEX) return true;
    Cover cover = {imprinter, &build->faces.items[face], centre_of(&build->faces.items[model])};
    deem_shapes_visit(&build->level->wall_grid, box_around(cover.centre, 0), try_cover, &cover);
    return cover.is_walled;
}

static void drop_walled_faces(Imprinter *imprinter) {
    Build *build = imprinter->build;
    Face *faces = build->faces.items;
    uint32_t *kept_as = ARENA_RAW(&build->scratch, uint32_t, build->faces.count), count = 0;
    for (uint32_t i = 0; i < build->faces.count; i++) {
        kept_as[i] = is_walled(imprinter, i) ? NO_INDEX : count++;
    }
    for (uint32_t i = 0; i < build->faces.count; i++) {
        if (kept_as[i] != NO_INDEX) faces[kept_as[i]] = faces[i];
    }
    build->faces.count = count;
    EACH (Face, face, build->faces) {
        for (uint32_t *twin = face->twins; twin < face->twins + 3; twin++) {
            uint32_t other = *twin == NO_INDEX ? NO_INDEX : kept_as[*twin / 4];
            *twin = other == NO_INDEX ? NO_INDEX : 4 * other + *twin % 4;
        }
    }
}

void deem_carve_walls(Build *build) {
    Carver carver = {{build}, build->level, NO_INDEX};
    carver.last_patch = ARENA_NEW(&build->scratch, uint32_t, build->level->walls.count);
    /* A patch's first faces are in one run, and no face ever changes its patch. */
    for (uint32_t i = 0, count = build->faces.count; i < count; i++) {
        if (build->faces.items[i].patch == carver.patch) continue;
        carver.patch = build->faces.items[i].patch;
        carver.imprinter.face = i;
        carve_patch(&carver);
    }
    drop_walled_faces(&carver.imprinter);
}
