#include "state/quadtree.h"

/* Leaves that have so few between them become one again. */
enum { FEW_TO_MERGE = LEAF_ROOM * 3 / 8, CELLS_A_UNIT = 256 };

typedef struct Item {
    Vec3 position;
    Slot slot;
    uint64_t birth;
} Item;

static uint64_t cell_along(float coordinate) {
    const double cell = (double)coordinate * CELLS_A_UNIT;
    /* Rounding the sum would put what lies just below an edge above it. */
    const int64_t whole = (int64_t)MAX(MIN(cell, 0x1p31 - 1), -0x1p31);
    return (uint64_t)(whole - (cell < (double)whole && whole > INT32_MIN) - INT32_MIN) << 32;
}

static Square point_of(const Quadtree *tree, const Item *item) {
    return (Square){cell_along(item->position.x) | (uint32_t)item->birth,
                    cell_along(ground_depth(item->position, tree->is_z_up)) | item->slot};
}

static uint32_t shift_to_join(Square a, Square b) {
    return bit_width((a.u ^ b.u) | (a.v ^ b.v));
}

static uint64_t low_bits(uint32_t shift) {
    return shift < 64 ? ((uint64_t)1 << shift) - 1 : UINT64_MAX;
}

static uint32_t quarter_of(Square square, Square point) {
    return (uint32_t)(point.u >> (square.shift - 1) & 1) |
           (uint32_t)(point.v >> (square.shift - 1) & 1) << 1;
}

static float edge_at(uint64_t cell) {
    return !cell        ? -INFINITY
           : cell >> 32 ? INFINITY
                        : (float)(((double)cell - 0x1p31) / CELLS_A_UNIT);
}

static QuadLeaf *leaf_at(const Quadtree *tree, QuadLink link) {
    return tree->leaves.items[link / 2];
}

static uint32_t *place_of(const Quadtree *tree, Slot slot) {
    uint32_t *page =
        slot / PLACES_A_PAGE < tree->places.count ? tree->places.items[slot / PLACES_A_PAGE] : NULL;
    return page ? page + slot % PLACES_A_PAGE : NULL;
}

static uint32_t *parent_link(const Quadtree *tree, QuadLink link) {
    return link % 2 ? &leaf_at(tree, link)->parent : &tree->nodes.items[link / 2].parent;
}

static void release(Quadtree *tree, QuadLink link) {
    *parent_link(tree, link) = tree->free_links[link % 2];
    tree->free_links[link % 2] = link;
}

/* There must be a free one: see make_room. */
static QuadLink take(Quadtree *tree, bool is_leaf) {
    const QuadLink link = tree->free_links[is_leaf];
    tree->free_links[is_leaf] = *parent_link(tree, link);
    if (is_leaf) leaf_at(tree, link)->count = 0;
    return link;
}

static bool has_free(const Quadtree *tree, bool is_leaf, uint32_t count) {
    QuadLink link = tree->free_links[is_leaf];
    while (link && --count) link = *parent_link(tree, link);
    return link != 0;
}

/* For all that adding one entity can take. */
static bool make_room(Quadtree *tree, Slot slot) {
    const Allocator *allocator = &tree->allocator;
    while (!has_free(tree, false, 2)) {
        if (!ARRAY_PUSH(allocator, tree->nodes, (QuadNode){0})) return false;
        if (tree->nodes.count > 1) release(tree, 2 * (tree->nodes.count - 1));
    }
    while (!has_free(tree, true, 4)) {
        if (!ARRAY_RESERVE(allocator, tree->leaves, tree->leaves.count + 1)) return false;
        QuadLeaf *leaf = deem_allocate(allocator, sizeof *leaf);
        if (!leaf) return false;
        tree->leaves.items[tree->leaves.count] = leaf;
        release(tree, 2 * tree->leaves.count++ + 1);
    }
    while (tree->places.count <= slot / PLACES_A_PAGE) {
        if (!ARRAY_PUSH(allocator, tree->places, NULL)) return false;
    }
    uint32_t **page = &tree->places.items[slot / PLACES_A_PAGE];
    if (!*page) *page = deem_allocate(allocator, PLACES_A_PAGE * sizeof **page);
    return *page != NULL;
}

/* Hangs it where `point` belongs in a node, or at the root for NO_INDEX. */
static void attach(Quadtree *tree, uint32_t parent, Square point, QuadLink link) {
    QuadNode *node = parent == NO_INDEX ? NULL : &tree->nodes.items[parent];
    *(node ? &node->children[quarter_of(node->square, point)] : &tree->root) = link;
    if (!link) return;
    *parent_link(tree, link) = parent;
    if (link % 2)
        leaf_at(tree, link)->square =
            (Square){point.u, point.v, node ? node->square.shift - 1 : 64};
}

static uint32_t add_node(Quadtree *tree, uint32_t parent, Square point, uint32_t shift) {
    const QuadLink link = take(tree, false);
    QuadNode *node = &tree->nodes.items[link / 2];
    *node = (QuadNode){.square = {point.u & ~low_bits(shift), point.v & ~low_bits(shift), shift}};
    for (int axis = 0; axis < 2; axis++) {
        const uint64_t first = (axis ? node->square.v : node->square.u) >> 32;
        const uint64_t width = (low_bits(shift) >> 32) + 1;
        node->low[axis] = edge_at(first);
        node->middle[axis] = edge_at(first + width / 2);
        node->high[axis] = edge_at(first + width);
    }
    attach(tree, parent, point, link);
    return link / 2;
}

static Item item_at(const QuadLeaf *leaf, uint32_t at) {
    return (Item){{leaf->x[at], leaf->y[at], leaf->z[at]}, leaf->slots[at], leaf->births[at]};
}

static void set_position(QuadLeaf *leaf, uint32_t at, Vec3 position) {
    leaf->x[at] = position.x;
    leaf->y[at] = position.y;
    leaf->z[at] = position.z;
}

static void put(const Quadtree *tree, QuadLink link, uint32_t at, const Item *item) {
    QuadLeaf *leaf = leaf_at(tree, link);
    set_position(leaf, at, item->position);
    leaf->slots[at] = item->slot;
    leaf->births[at] = item->birth;
    tree->places.items[item->slot / PLACES_A_PAGE][item->slot % PLACES_A_PAGE] =
        link / 2 * LEAF_ROOM + at + 1;
}

/* The leaf where it belongs must have room, or not be there yet. */
static void put_under(Quadtree *tree, uint32_t parent, const Item *item) {
    const Square point = point_of(tree, item);
    const QuadNode *node = parent == NO_INDEX ? NULL : &tree->nodes.items[parent];
    QuadLink link = node ? node->children[quarter_of(node->square, point)] : tree->root;
    if (!link) attach(tree, parent, point, link = take(tree, true));
    put(tree, link, leaf_at(tree, link)->count++, item);
}

/* Returns the node that takes the place of a full leaf, and has room for `point`. */
static uint32_t split(Quadtree *tree, QuadLink link, Square point) {
    const QuadLeaf full = *leaf_at(tree, link);
    uint32_t shift = 1;
    for (uint32_t i = 0; i < LEAF_ROOM; i++) {
        const Item item = item_at(&full, i);
        shift = MAX(shift, shift_to_join(point, point_of(tree, &item)));
    }
    release(tree, link);
    const uint32_t node = add_node(tree, full.parent, point, shift);
    for (uint32_t i = 0; i < LEAF_ROOM; i++) {
        const Item item = item_at(&full, i);
        put_under(tree, node, &item);
    }
    return node;
}

void deem_quadtree_add(Quadtree *tree, Slot slot, uint64_t birth, Vec3 position) {
    tree->is_broken |= !make_room(tree, slot);
    if (tree->is_broken) return;
    const Item item = {position, slot, birth};
    const Square point = point_of(tree, &item);
    uint32_t parent = NO_INDEX;
    QuadLink link = tree->root;
    while (link && link % 2 == 0) {
        const Square square = tree->nodes.items[link / 2].square;
        const uint32_t shift = shift_to_join(square, point);
        if (shift > square.shift) {
            parent = add_node(tree, parent, point, shift);
            attach(tree, parent, square, link);
            link = 0;
        } else {
            parent = link / 2;
            link = tree->nodes.items[parent].children[quarter_of(square, point)];
        }
    }
    if (link && leaf_at(tree, link)->count == LEAF_ROOM) parent = split(tree, link, point);
    put_under(tree, parent, &item);
    tree->count++;
}

/* Replaces a node that has one child left, or few entities, and so on upward. */
static void prune(Quadtree *tree, uint32_t index) {
    while (index != NO_INDEX) {
        const QuadNode node = tree->nodes.items[index];
        uint32_t child_count = 0, item_count = 0;
        QuadLink kept = 0;
        for (const QuadLink *child = node.children; child < node.children + 4; child++) {
            if (!*child) continue;
            child_count++;
            item_count += *child % 2 ? leaf_at(tree, *child)->count : LEAF_ROOM;
            kept = *child;
        }
        if (child_count > 1 && item_count > FEW_TO_MERGE) return;
        for (const QuadLink *child = node.children; child < node.children + 4; child++) {
            if (!*child || *child == kept) continue;
            for (uint32_t i = 0; i < leaf_at(tree, *child)->count; i++) {
                const Item item = item_at(leaf_at(tree, *child), i);
                put(tree, kept, leaf_at(tree, kept)->count++, &item);
            }
            release(tree, *child);
        }
        release(tree, 2 * index);
        attach(tree, node.parent, node.square, kept);
        index = node.parent;
    }
}

static void take_out(Quadtree *tree, uint32_t *place) {
    const QuadLink link = (*place - 1) / LEAF_ROOM * 2 + 1;
    QuadLeaf *leaf = leaf_at(tree, link);
    const uint32_t parent = leaf->parent;
    const Item last = item_at(leaf, --leaf->count);
    put(tree, link, (*place - 1) % LEAF_ROOM, &last);
    *place = 0;
    tree->count--;
    if (leaf->count > FEW_TO_MERGE) return;
    if (!leaf->count) {
        attach(tree, parent, leaf->square, 0);
        release(tree, link);
    }
    prune(tree, parent);
}

void deem_quadtree_move(Quadtree *tree, Slot slot, Vec3 position) {
    uint32_t *place = place_of(tree, slot);
    if (!place || !*place) return;
    QuadLeaf *leaf = tree->leaves.items[(*place - 1) / LEAF_ROOM];
    const uint32_t at = (*place - 1) % LEAF_ROOM;
    /* Its age matters only among those who share a place. */
    Item item = {position, slot, leaf->square.shift < 32 ? leaf->births[at] : 0};
    if (shift_to_join(leaf->square, point_of(tree, &item)) <= leaf->square.shift) {
        set_position(leaf, at, position);
        return;
    }
    item.birth = leaf->births[at];
    take_out(tree, place);
    deem_quadtree_add(tree, slot, item.birth, position);
}

void deem_quadtree_enrol(Quadtree *tree, const View *view, Slot slot, bool belongs) {
    uint32_t *place = place_of(tree, slot);
    if (!belongs) {
        if (place && *place) take_out(tree, place);
    } else if (place && *place) {
        deem_quadtree_move(tree, slot, position_of(view, slot));
    } else {
        deem_quadtree_add(tree, slot, view->births[slot], position_of(view, slot));
    }
}

static void enrol(const View *view, uint32_t population, Slot slot) {
    deem_quadtree_enrol(&view->quadtrees[population], view, slot,
                        view->is_alive[slot] &&
                            is_in_population(&view->model->populations.items[population],
                                             view->tag_sets.items[view->tag_set_of[slot]].bits));
}

void deem_quadtrees_enrol(const View *view, Slot slot) {
    for (uint32_t i = 0; i < view->model->populations.count; i++) enrol(view, i, slot);
}

void deem_quadtrees_prefetch(const View *view, Slot slot) {
    EACH (const uint32_t, population, view->tag_sets.items[view->tag_set_of[slot]].populations) {
        Quadtree *tree = &view->quadtrees[*population];
        const uint32_t *place = place_of(tree, slot);
        if (!place || !*place) continue;
        const QuadLeaf *leaf = tree->leaves.items[(*place - 1) / LEAF_ROOM];
        const uint32_t at = (*place - 1) % LEAF_ROOM;
        PREFETCH(leaf);
        PREFETCH(&leaf->x[at]);
        PREFETCH(&leaf->y[at]);
        PREFETCH(&leaf->z[at]);
    }
}

void deem_quadtrees_mend(const View *view) {
    for (uint32_t i = 0; i < view->model->populations.count; i++) {
        if (!view->quadtrees[i].is_broken) continue;
        view->quadtrees[i].is_broken = false;
        EACH (const Slot, slot, view->entities) enrol(view, i, *slot);
    }
}
