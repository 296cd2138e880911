#include "state/neighbours.h"

#define WIDE_BASELINE
#include "base/simd/wide.h"

enum { FEW_TO_SORT = 24 };

static bool precedes(const Neighbour *a, const Neighbour *b) {
    return a->rank < b->rank || (a->rank == b->rank && a->birth < b->birth);
}

/* Sinks `item` from `at` in a heap whose last is on top. */
static void sink(Neighbour *heap, size_t count, size_t at, Neighbour item) {
    for (size_t child = 2 * at + 1; child < count; child = 2 * at + 1) {
        child += child + 1 < count && precedes(&heap[child], &heap[child + 1]);
        if (!precedes(&item, &heap[child])) break;
        heap[at] = heap[child];
        at = child;
    }
    heap[at] = item;
}

static void make_heap(Neighbour *items, uint32_t count) {
    for (uint32_t at = count / 2; at--;) sink(items, count, at, items[at]);
}

static void sort_by_age(Neighbour *items, uint32_t count) {
    if (count > FEW_TO_SORT) {
        for (uint32_t i = 0; i < count; i++) items[i].rank = 0;
        make_heap(items, count);
        while (--count) {
            const Neighbour last = items[count];
            items[count] = items[0];
            sink(items, count, 0, last);
        }
    }
    for (uint32_t i = 1; i < count; i++) {
        const Neighbour item = items[i];
        uint32_t at = i;
        for (; at && item.birth < items[at - 1].birth; at--) items[at] = items[at - 1];
        items[at] = item;
    }
}

/* Once there is no room left, what is found is a heap, and the reach shrinks to its top. */
static void consider(NearSearch *search, Neighbour neighbour, float square) {
    const Nearness nearness = search->nearness;
    neighbour.rank =
        nearness == BY_AGE ? 0 : float_value(nearness == BY_SQUARE ? square : sqrtf(square)).u;
    const bool is_full = search->count == search->room;
    if (neighbour.slot == search->excluded || (is_full && !precedes(&neighbour, search->found)) ||
        (search->admits && !search->admits(search, &neighbour, square)))
        return;
    if (is_full) {
        sink(search->found, search->count, 0, neighbour);
    } else {
        search->found[search->count++] = neighbour;
        if (search->count < search->room) return;
        make_heap(search->found, search->count);
    }
    const float last = word_value(search->found->rank).f;
    if (nearness != BY_AGE)
        search->reach = MIN(search->reach, nearness == BY_SQUARE ? last : reach_of(last));
}

/* Most are out of reach, at random. They are sifted out first, without a branch. */
static void scan(const QuadLeaf *leaf, NearSearch *search) {
    const Wide x = wide_float(search->centre.x), y = wide_float(search->centre.y);
    const Wide z = wide_float(search->centre.z), reach = wide_float(search->reach);
    float squares[LEAF_ROOM];
    uint32_t near = 0;
    for (uint32_t at = 0; at < LEAF_ROOM; at += WIDE_LANES) {
        if (at == LEAF_ROOM / 2 && leaf->count <= at) break;
        const Wide dx = wide_subtract(wide_load(leaf->x + at), x);
        const Wide dy = wide_subtract(wide_load(leaf->y + at), y);
        const Wide dz = wide_subtract(wide_load(leaf->z + at), z);
        const Wide square =
            wide_add(wide_add(wide_multiply(dx, dx), wide_multiply(dy, dy)), wide_multiply(dz, dz));
        wide_store(squares + at, square);
        near |= mask_bits(wide_less_equal(square, reach)) << at;
    }
    near &= (uint32_t)(((uint64_t)1 << leaf->count) - 1);
    for (; near; near &= near - 1) {
        const uint32_t i = lowest_bit(near);
        if (squares[i] > search->reach) continue;
        consider(
            search,
            (Neighbour){leaf->births[i], 0, leaf->slots[i], {leaf->x[i], leaf->y[i], leaf->z[i]}},
            squares[i]);
    }
}

static float gap_to(float at, float low, float high) {
    const float below = low - at, above = at - high;
    float gap = below > above ? below : above;
    gap = gap > 0 ? gap : 0;
    return gap * gap;
}

/* All in it stand on one spot, and are younger than the last that is kept there. */
static bool is_too_young(const QuadNode *node, const NearSearch *search) {
    return search->count == search->room && !search->found->rank &&
           (uint32_t)node->square.u > search->found->birth;
}

static void descend(const Quadtree *tree, QuadLink link, const float *at, NearSearch *search) {
    if (link % 2) {
        scan(tree->leaves.items[link / 2], search);
        return;
    }
    const QuadNode *node = &tree->nodes.items[link / 2];
    const bool is_one_spot = node->square.shift <= 32;
    float gaps[2][2];
    uint32_t nearest = 0;
    for (int axis = 0; axis < 2; axis++) {
        gaps[axis][0] =
            gap_to(at[axis], node->low[axis], (is_one_spot ? node->high : node->middle)[axis]);
        gaps[axis][1] = gap_to(at[axis], node->middle[axis], node->high[axis]);
        nearest |= (uint32_t)(gaps[axis][1] < gaps[axis][0]) << axis;
    }
    if (is_one_spot && is_too_young(node, search)) return;
    uint32_t left = 0;
    for (uint32_t turn = 0; turn < 4; turn++) {
        const uint32_t quarter = nearest ^ turn;
        left |= (uint32_t)((node->children[quarter] != 0) &
                           (gaps[0][quarter % 2] + gaps[1][quarter / 2] <= search->reach))
                << turn;
    }
    /* The later children are fetched while the first is searched. */
    for (uint32_t later = left & (left - 1); later; later &= later - 1) {
        const QuadLink child = node->children[nearest ^ lowest_bit(later)];
        const char *bytes = child % 2 ? (const char *)tree->leaves.items[child / 2]
                                      : (const char *)&tree->nodes.items[child / 2];
        for (size_t i = 0; i < (child % 2 ? offsetof(QuadLeaf, slots) : sizeof *node); i += 64)
            PREFETCH(bytes + i);
    }
    for (; left; left &= left - 1) {
        const uint32_t quarter = nearest ^ lowest_bit(left);
        if (gaps[0][quarter % 2] + gaps[1][quarter / 2] <= search->reach)
            descend(tree, node->children[quarter], at, search);
    }
}

void deem_search_tree(const Quadtree *tree, NearSearch *search) {
    const float at[] = {search->centre.x, ground_depth(search->centre, tree->is_z_up)};
    search->count = 0;
    if (tree->root) descend(tree, tree->root, at, search);
    sort_by_age(search->found, search->count);
}

void deem_search_population(const View *view, uint32_t population, NearSearch *search) {
    if (!view->quadtrees[population].is_broken) {
        deem_search_tree(&view->quadtrees[population], search);
        return;
    }
    search->count = 0;
    EACH (const Slot, slot, view->entities) {
        const Vec3 offset = vec3_subtract(position_of(view, *slot), search->centre);
        if (view->is_alive[*slot] && vec3_dot(offset, offset) <= search->reach &&
            is_in_population(&view->model->populations.items[population],
                             view->tag_sets.items[view->tag_set_of[*slot]].bits))
            consider(search, (Neighbour){view->births[*slot], 0, *slot, position_of(view, *slot)},
                     vec3_dot(offset, offset));
    }
    sort_by_age(search->found, search->count);
}
