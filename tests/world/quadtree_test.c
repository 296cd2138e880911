/* Holds searches of a quadtree against looking at every entity. */
#include "base/order.h"
#include "state/neighbours.h"
#include "support/ledger.h"
#include "world/core/world.h"
#include "world/stage.h"

enum { COUNT = 500, LARGEST_ROOM = 40 };

typedef enum Layout { SCATTERED, CLUSTERS, ONE_SPOT, OUTLIERS, ON_EDGES, LAYOUTS } Layout;

typedef struct Wood {
    Ledger ledger;
    deem_world *world;
    Random random;
    Layout layout;
    deem_entity trees[COUNT];
} Wood;

static float some_coordinate(Wood *wood) {
    static const float far[] = {1e7f, -1e7f, 8388608, -8388608, 3e18f, -3e38f, 1e-30f, -1e-30f};
    Random *random = &wood->random;
    const float unit = random_unit(random);
    switch (wood->layout) {
    case CLUSTERS: return (float)random_below(random, 3) * 1000 + unit / 100;
    case ONE_SPOT: return random_below(random, 20) ? 3 : unit;
    case OUTLIERS: return unit < 0.5f ? far[random_below(random, COUNT_OF(far))] : unit;
    case ON_EDGES: return (float)random_below(random, 9) / 256 - 0x1p-6f;
    default: return unit * 200 - 100;
    }
}

static Vec3 some_point(Wood *wood) {
    const float x = some_coordinate(wood), z = some_coordinate(wood);
    return (Vec3){x, wood->layout == SCATTERED ? some_coordinate(wood) / 10 : 0, z};
}

static void open_wood(Wood *wood, int seed) {
    *wood = (Wood){.random = random_stream((uint64_t)seed, 0), (Layout)(seed % LAYOUTS)};
    deem_registry *registry;
    ASSERT_OK(deem_registry_create(
        SIZED(deem_registry_desc, .allocate = ledger_allocate, .allocate_user = &wood->ledger),
        &registry));
    wood->world = world_with(registry, "actions: {fell: {target: {tag: tree, nearest: 1}}}\n"
                                       "agents: {feller: {actions: [fell]}}\n");
    ck_assert_uint_eq(wood->world->state.model->populations.count, 1);
}

/* Plants it, or else moves it, fells it, or changes whether it counts as a tree. */
static void change_tree(Wood *wood, deem_entity *tree, uint32_t way) {
    const Vec3 at = some_point(wood);
    if (!deem_world_has(wood->world, *tree)) {
        deem_world_spawn(wood->world,
                         SIZED(deem_spawn_desc, .tags = (const char *[]){"tree"}, .tag_count = 1,
                               .position = {at.x, at.y, at.z}),
                         tree);
    } else if (way == 0) {
        deem_world_despawn(wood->world, *tree);
    } else if (way < 3) {
        deem_world_set_tag(wood->world, *tree, "tree", way - 1);
    } else {
        deem_world_set(wood->world, *tree, NAME("position"),
                       &(deem_value){DEEM_VEC3, .vector = {at.x, at.y, at.z}});
    }
}

static bool admits_odd(const NearSearch *search, const Neighbour *neighbour, float square) {
    (void)search;
    (void)square;
    return neighbour->slot % 2;
}

/* Returns their number, and leaves them oldest first. */
static uint32_t look_at_all(const View *view, const NearSearch *search, Ranked *found) {
    uint32_t count = 0;
    EACH (const Slot, slot, view->tagged[0]) {
        const Vec3 offset = vec3_subtract(position_of(view, *slot), search->centre);
        const float square = vec3_dot(offset, offset);
        if (!view->is_alive[*slot] || square > search->reach || *slot == search->excluded ||
            (search->admits && *slot % 2 == 0))
            continue;
        const float ranks[] = {[BY_SQUARE] = square, [BY_DISTANCE] = sqrtf(square), [BY_AGE] = 0};
        found[count++] = (Ranked){
            (uint64_t)float_value(ranks[search->nearness]).u << 32 | view->births[*slot], *slot};
    }
    deem_sort_ranked(found, count);
    count = MIN(count, search->room);
    for (uint32_t i = 0; i < count; i++)
        found[i] = (Ranked){view->births[found[i].item], found[i].item};
    deem_sort_ranked(found, count);
    return count;
}

/* Returns how many they found. */
static uint32_t compare_searches(Wood *wood) {
    static const float reaches[] = {INFINITY, INFINITY, 400, 1, 0x1p-14f, 0};
    const View *view = &wood->world->state.view;
    Random *random = &wood->random;
    uint32_t total = 0;
    for (uint32_t i = 0; i < 36; i++) {
        Neighbour found[LARGEST_ROOM];
        Ranked expected[COUNT];
        NearSearch search = {some_point(wood), reaches[i % COUNT_OF(reaches)], (Nearness)(i / 12),
                             i % 5 ? NULL : admits_odd, .found = found};
        search.room = 1 + random_below(random, LARGEST_ROOM);
        search.excluded = random_below(random, COUNT);
        const uint32_t count = look_at_all(view, &search, expected);
        deem_search_population(view, 0, &search);
        REQUIRE(search.count == count);
        for (uint32_t at = 0; at < count; at++) REQUIRE(found[at].slot == expected[at].item);
        total += count;
    }
    return total;
}

TEST_LOOP(a_search_finds_what_looking_at_all_does, LAYOUTS) {
    static Wood wood;
    open_wood(&wood, _i);
    uint32_t found = 0;
    for (int round = 0; round < 6; round++) {
        for (int i = 0; i < COUNT; i++)
            change_tree(&wood, &wood.trees[i], random_below(&wood.random, 8));
        found += compare_searches(&wood);
        run_ticks(wood.world, 1, 0.1);
    }
    for (int i = 0; i < COUNT; i++) {
        deem_world_despawn(wood.world, wood.trees[i * 7 % COUNT]);
        if (i % 70 == 0) found += compare_searches(&wood);
    }
    const Quadtree *tree = wood.world->state.view.quadtrees;
    ck_assert(found > 1000 && !tree->count && !tree->root);
    deem_world_destroy(wood.world);
}

static void *refuse(void *user, void *block, size_t old_size, size_t new_size) {
    const Allocator *real = user;
    return new_size ? NULL : real->allocate(real->user, block, old_size, 0);
}

TEST_LOOP(a_tree_without_memory_still_finds_all_and_is_mended, LAYOUTS) {
    static Wood wood;
    open_wood(&wood, _i);
    Quadtree *tree = wood.world->state.view.quadtrees;
    Allocator real = tree->allocator;
    for (int i = 0; i < 2 * COUNT; i++) {
        if (i == COUNT / 5) tree->allocator = (Allocator){refuse, &real};
        change_tree(&wood, &wood.trees[i % COUNT], random_below(&wood.random, 8));
    }
    run_ticks(wood.world, 1, 0.1);
    ck_assert(tree->is_broken && compare_searches(&wood));
    tree->allocator = real;
    run_ticks(wood.world, 1, 0.1);
    ck_assert(!tree->is_broken && compare_searches(&wood));
    deem_world_destroy(wood.world);
    ck_assert_uint_eq(wood.ledger.bytes, 0);
}
