/* Cuts the patches into faces, and joins those that meet. */
#include "base/hash.h"
#include "base/order.h"
#include "navigation/build.h"
#include "navigation/ground.h"

/* A side of a patch, on a line of the voxels' lattice. */
typedef struct Side {
    uint32_t patch;
    Vec from, to;
    int64_t step[2], offset; /* the line: the same whichever way the side runs */
    int64_t low, high;       /* the side's ends, along it */
    ARRAY(Vec) joints;       /* where a neighbour's corner lies within it */
} Side;

static int64_t common_divisor(int64_t a, int64_t b) {
    return b ? common_divisor(b, a % b) : a < 0 ? -a : a;
}

static int64_t in_voxels(const LevelGeometry *level, double length) {
    return (int64_t)floor(length / level->voxel_size + 0.5);
}

static void place_side(const LevelGeometry *level, Side *side) {
    int64_t x = in_voxels(level, side->from.x), y = in_voxels(level, side->from.y);
    int64_t dx = in_voxels(level, side->to.x) - x, dy = in_voxels(level, side->to.y) - y;
    int64_t divisor = MAX(common_divisor(dx, dy), 1) * (dx < 0 || (!dx && dy < 0) ? -1 : 1);
    side->step[0] = dx / divisor;
    side->step[1] = dy / divisor;
    side->offset = side->step[0] * y - side->step[1] * x;
    int64_t start = dx ? x : y, end = start + (dx ? dx : dy);
    side->low = MIN(start, end);
    side->high = MAX(start, end);
}

/* Ledges are eroded, so ground that meets other ground from above is either joined or a storey
 * apart. */
static bool patches_meet(const LevelGeometry *level, uint32_t a, uint32_t b, Vec at) {
    if (a == b) return true;
    double gap = deem_rough_height(level, a, at) - deem_rough_height(level, b, at);
    return fabs(gap) < MAX(level->agent_height / 2, MIN(level->max_climb, level->agent_height));
}

static void add_joint(Build *build, Side *side, uint32_t other, Vec at) {
    if (dot(minus(at, side->from), minus(at, side->to)) >= 0) return;
    if (!patches_meet(build->level, side->patch, other, at)) return;
    EACH (const Vec, joint, side->joints) {
        if (same_point(*joint, at)) return;
    }
    ARENA_PUSH(&build->scratch, side->joints, at);
    Vec *joints = side->joints.items;
    for (uint32_t i = side->joints.count - 1;
         i && distance(side->from, joints[i - 1]) > distance(side->from, at); i--) {
        joints[i] = joints[i - 1];
        joints[i - 1] = at;
    }
}

static void join_sides(Build *build, Side *a, Side *b) {
    if (a->step[0] != b->step[0] || a->step[1] != b->step[1] || a->offset != b->offset) return;
    if (dot(minus(a->to, a->from), minus(b->to, b->from)) >= 0) return;
    add_joint(build, a, b->patch, b->from);
    add_joint(build, a, b->patch, b->to);
    add_joint(build, b, a->patch, a->from);
    add_joint(build, b, a->patch, a->to);
}

/* Tiles are cut up one by one, so a corner in one may lie within a side in the next. */
static void find_joints(Build *build, Side *sides, uint32_t count) {
    Ranked *order = ARENA_RAW(&build->scratch, Ranked, count);
    for (uint32_t i = 0; i < count; i++) {
        Side *side = &sides[i];
        place_side(build->level, side);
        uint64_t line = hash_add(scramble((uint64_t)side->step[0]), (uint64_t)side->step[1]);
        line = hash_add(line, (uint64_t)side->offset);
        order[i] = (Ranked){line << 24 | (uint64_t)(side->low + (1 << 23)), i};
    }
    deem_sort_ranked(order, count);
    for (uint32_t i = 0; i < count; i++) {
        Side *side = &sides[order[i].item];
        uint64_t end = order[i].rank + (uint64_t)(side->high - side->low);
        for (uint32_t k = i + 1; k < count && order[k].rank < end; k++) {
            join_sides(build, side, &sides[order[k].item]);
        }
    }
}

static void add_if_sound(Build *build, Vec a, Vec b, Vec c, uint32_t patch) {
    double least = build->level->snap * build->level->radius;
    if (turn(a, b, c) > least) deem_add_face(build, a, b, c, patch);
}

/* A fan from a corner would be flat along a side with joints, so that takes one from the middle. */
static void cut_patch(Build *build, uint32_t index, const Side *sides) {
    const Patch *patch = &build->patches.items[index];
    const Vec *at = patch->corners;
    uint32_t count = patch->corner_count;
    bool has_joints = false;
    Vec middle = {0, 0};
    for (uint32_t i = 0; i < count; i++) {
        has_joints |= sides[i].joints.count != 0;
        middle = moved(middle, at[i], 1.0 / count);
    }
    for (uint32_t i = 2; !has_joints && i < count; i++) {
        add_if_sound(build, at[0], at[i - 1], at[i], index);
    }
    for (const Side *side = sides; has_joints && side < sides + count; side++) {
        Vec from = side->from;
        EACH (const Vec, joint, side->joints) {
            add_if_sound(build, from, *joint, middle, index);
            from = *joint;
        }
        add_if_sound(build, from, side->to, middle, index);
    }
}

static uint64_t hash_of(Vec point) {
    uint64_t bits[2];
    memcpy(bits, &(Vec){point.x + 0.0, point.y + 0.0}, sizeof bits);
    return hash_add(scramble(bits[0]), bits[1]);
}

static void join_edges(Build *build, uint32_t a, uint32_t b) {
    Face *faces = build->faces.items;
    Vec from = start_of(faces, a), to = end_of(faces, a);
    if (twin_of(faces, a) != NO_INDEX || twin_of(faces, b) != NO_INDEX) return;
    if (!same_point(from, end_of(faces, b)) || !same_point(to, start_of(faces, b))) return;
    if (!patches_meet(build->level, faces[a / 4].patch, faces[b / 4].patch, between(from, to, 0.5)))
        return;
    faces[a / 4].twins[a % 4] = b;
    faces[b / 4].twins[b % 4] = a;
}

static void join_faces(Build *build) {
    const Face *faces = build->faces.items;
    uint32_t count = 3 * build->faces.count;
    Ranked *order = ARENA_RAW(&build->scratch, Ranked, count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t edge = i / 3 * 4 + i % 3;
        order[i] = (Ranked){hash_of(start_of(faces, edge)) + hash_of(end_of(faces, edge)), edge};
    }
    deem_sort_ranked(order, count);
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t k = i + 1; k < count && order[k].rank == order[i].rank; k++) {
            join_edges(build, order[i].item, order[k].item);
        }
    }
}

void deem_stitch_patches(Build *build) {
    ArenaMark mark = arena_mark(&build->scratch);
    Side *sides = ARENA_RAW(&build->scratch, Side, (size_t)build->patches.count * PATCH_CORNERS);
    uint32_t count = 0;
    for (uint32_t index = 0; index < build->patches.count; index++) {
        const Patch *patch = &build->patches.items[index];
        for (uint32_t i = 0; i < patch->corner_count; i++) {
            Vec to = patch->corners[(i + 1) % patch->corner_count];
            sides[count++] = (Side){index, patch->corners[i], to};
        }
    }
    if (build->desc->has_mesh) find_joints(build, sides, count);
    for (uint32_t index = 0; index < build->patches.count; index++) {
        cut_patch(build, index, sides);
        sides += build->patches.items[index].corner_count;
    }
    join_faces(build);
    arena_rewind(&build->scratch, mark);
}
