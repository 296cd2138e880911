/* Holds the quick ways of working a loop out against plain C, in a world that keeps changing. */
#include <math.h>
#include <stdlib.h>

#include "state/evaluate.h"
#include "support/author.h"
#include "world/core/tools.h"
#include "world/stage.h"

enum { MOST = 400, ROUNDS = 150 };

/* Each action's cost is one of the loops. */
static const char project[] =
    "variables: {wood: int, reach: float, ask: entity}\n"
    "actions:\n"
    "  total: {cost: sum(s.wood for s in tagged(pile))}\n"
    "  near: {cost: 'sum(s.wood for s in tagged(pile) if distance(self, s) <= reach)'}\n"
    "  first: {cost: 'best(0 for s in tagged(pile) if distance(s, self) < reach) == ask'}\n"
    "  nearest: {cost: nearest(s for s in tagged(pile) if s.wood > 2) == ask}\n";

typedef struct Thing {
    deem_entity entity;
    Vec3 position;
    int32_t wood;
    bool is_pile;
} Thing;

typedef struct Yard {
    Author author;
    deem_world *world;
    Thing things[MOST]; /* by creation */
    uint32_t count;
    int32_t extent;
} Yard;

static void move(Yard *yard, Thing *thing) {
    Author *author = &yard->author;
    const float scale = author_roll(author, 0, 40) ? 0.5f : 1e4f;
    thing->position = (Vec3){scale * (float)author_roll(author, -yard->extent, yard->extent),
                             (float)author_roll(author, 0, 2),
                             scale * (float)author_roll(author, -yard->extent, yard->extent)};
    set(yard->world, thing->entity, "position",
        &(deem_value){DEEM_VEC3,
                      .vector = {thing->position.x, thing->position.y, thing->position.z}});
}

static void add_thing(Yard *yard) {
    Thing *thing = &yard->things[yard->count++];
    *thing = (Thing){.is_pile = true};
    const char *tag = "pile";
    ASSERT_OK(deem_world_spawn(yard->world, SIZED(deem_spawn_desc, .tags = &tag, .tag_count = 1),
                               &thing->entity));
    move(yard, thing);
}

static void restore_in_place(deem_world *world) {
    Snapshot snapshot = save(world);
    ASSERT_OK(deem_world_restore(world, snapshot.bytes, snapshot.length));
    free(snapshot.bytes);
}

static void change_something(Yard *yard) {
    Author *author = &yard->author;
    Thing *thing = &yard->things[random_below(&author->random, yard->count)];
    const int32_t roll = author_roll(author, 0, 40);
    if (roll < 12) {
        move(yard, thing);
    } else if (roll < 26) {
        thing->wood = author_roll(author, 0, 9);
        set(yard->world, thing->entity, "wood", INT(thing->wood));
    } else if (roll < 30) {
        thing->is_pile = !thing->is_pile;
        ASSERT_OK(deem_world_set_tag(yard->world, thing->entity, "pile", thing->is_pile));
    } else if (roll < 34 && yard->count > 1) {
        ASSERT_OK(deem_world_despawn(yard->world, thing->entity));
        memmove(thing, thing + 1, (size_t)(yard->things + --yard->count - thing) * sizeof *thing);
    } else if (roll < 38 && yard->count < MOST) {
        add_thing(yard);
    } else if (roll < 40) {
        run_ticks(yard->world, 1, 0.1);
    } else {
        restore_in_place(yard->world);
    }
}

static float cost_for(const Yard *yard, const Thing *self, uint32_t action, deem_entity ask) {
    set(yard->world, self->entity, "ask", ENTITY(ask));
    const View *view = deem_world_view(yard->world);
    Scope scope = {view, slot_of(view, self->entity)};
    return deem_evaluate_float(&scope, view->model->options.items[action].cost.expr);
}

static void compare(Yard *yard) {
    const Thing *self = &yard->things[random_below(&yard->author.random, yard->count)];
    const float reach = (float)author_roll(&yard->author, -1, 2 * yard->extent) / 4;
    set(yard->world, self->entity, "reach", FLOAT(reach));
    int32_t total = 0, near = 0;
    deem_entity first = DEEM_NONE, nearest = DEEM_NONE;
    float least = INFINITY;
    for (const Thing *thing = yard->things; thing < yard->things + yard->count; thing++) {
        if (!thing->is_pile) continue;
        const float distance = vec3_length(vec3_subtract(self->position, thing->position));
        total += thing->wood;
        near += distance <= reach ? thing->wood : 0;
        if (!first && distance < reach) first = thing->entity;
        if (thing == self || thing->wood <= 2 || distance >= least) continue;
        least = distance;
        nearest = thing->entity;
    }
    ck_assert_float_eq(cost_for(yard, self, 0, DEEM_NONE), (float)total);
    ck_assert_float_eq(cost_for(yard, self, 1, DEEM_NONE), (float)near);
    ck_assert_float_eq(cost_for(yard, self, 2, first), 1);
    ck_assert_float_eq(cost_for(yard, self, 3, nearest), 1);
}

TEST_ROUNDS(shared_and_indexed_loops_give_what_a_scan_does, 24) {
    static Yard yard;
    author_begin(&yard.author, first_seed() + (uint64_t)_i);
    yard.world = world_of(project);
    const Model *model = deem_world_view(yard.world)->model;
    ck_assert(model->shared_loops.count && model->populations.count);
    yard.count = 0;
    yard.extent = _i % 2 ? 200 : 12;
    for (int32_t left = _i % 3 ? MOST - 50 : 5; left; left--) add_thing(&yard);
    for (int round = 0; round < ROUNDS; round++) {
        for (int32_t left = author_roll(&yard.author, 0, 12); left; left--) change_something(&yard);
        compare(&yard);
    }
    deem_world_destroy(yard.world);
}
