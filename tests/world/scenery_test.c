/* Worlds with many entities that do nothing: their rates, their size and their lists. */
#include <math.h>
#include <stdlib.h>

#include "support/ledger.h"
#include "world/core/world.h"
#include "world/forgery.h"
#include "world/snapshot/snapshot.h"

enum { COUNT = 1500, RATED = 6 };

/* Each rate and tick is a power of two, so that all sums are exact. */
static const char drifting[] =
    "variables:\n  lit: bool\n  friend: entity\n  wind: {type: float, shared: true}\n"
    "  v0: {type: float, max: 4, rate: 1}\n"
    "  v1: {type: float, min: -2, default: 1, rate: '-2 * has_tag(self, hot)'}\n"
    "  v2: {type: float, max: 3, rate: 'choose(lit, v0, 0)'}\n"
    "  v3: {type: float, min: -9, max: 9, wakes: true, rate: wind}\n"
    "  v4: {type: float, max: 8, rate: 'choose(friend.v4 >= 1, 2, 0.5)'}\n"
    "  v5: {type: float, max: 9, rate: 'has_tag(self, hot) * v0'}\n"
    "agents: {idler: {}}\n";

typedef struct Prop {
    deem_entity entity;
    float values[RATED];
    bool is_hot, is_lit;
    const struct Prop *friend;
} Prop;

typedef struct Scenery {
    deem_world *world;
    Prop props[COUNT];
    uint32_t count;
    float wind;
} Scenery;

static deem_name rated_name(uint32_t index) {
    return NAME(((char[]){'v', (char)('0' + index), 0}));
}

static void add_props(Scenery *scenery, uint32_t count, uint32_t kind) {
    for (; count && scenery->count < COUNT; count--) {
        Prop *prop = &scenery->props[scenery->count++];
        *prop = (Prop){.values = {0, 1}, kind == 1};
        REQUIRE_OK(deem_world_spawn(scenery->world,
                                    SIZED(deem_spawn_desc, .agent = kind == 2 ? "idler" : NULL,
                                          .tags = (const char *[]){"hot"}, .tag_count = kind == 1),
                                    &prop->entity));
    }
}

static void change_prop(Scenery *scenery, Random *random) {
    deem_world *world = scenery->world;
    Prop *prop = &scenery->props[random_below(random, scenery->count)];
    const Prop *other = &scenery->props[random_below(random, scenery->count)];
    const uint32_t way = random_below(random, 5), index = random_below(random, RATED);
    if (!prop->entity) return;
    if (way == 0) {
        REQUIRE_OK(deem_world_despawn(world, prop->entity));
        prop->entity = DEEM_NONE;
    } else if (way == 1) {
        REQUIRE_OK(deem_world_set_tag(world, prop->entity, "hot", prop->is_hot ^= true));
    } else if (way == 2) {
        set(world, prop->entity, "lit", BOOL(prop->is_lit ^= true));
    } else if (way == 3) {
        prop->friend = other;
        set(world, prop->entity, "friend", ENTITY(other->entity));
    } else {
        prop->values[index] = 1;
        REQUIRE_OK(deem_world_set(world, prop->entity, rated_name(index), FLOAT(1)));
    }
}

static void drift_plainly(Scenery *scenery, float dt) {
    static float friends[COUNT];
    for (uint32_t i = 0; i < scenery->count; i++) {
        const Prop *friend = scenery->props[i].friend;
        friends[i] = friend && friend->entity ? friend->values[4] : 0;
    }
    for (uint32_t i = 0; i < scenery->count; i++) {
        const Prop *prop = &scenery->props[i];
        float *v = scenery->props[i].values;
        v[0] = fminf(v[0] + dt, 4);
        v[1] = fmaxf(v[1] - (prop->is_hot ? 2 * dt : 0), -2);
        v[2] = fminf(v[2] + (prop->is_lit ? v[0] * dt : 0), 3);
        v[3] = fminf(fmaxf(v[3] + scenery->wind * dt, -9), 9);
        v[4] = fminf(v[4] + (friends[i] >= 1 ? 2 * dt : dt / 2), 8);
        v[5] = fminf(v[5] + (prop->is_hot ? v[0] * dt : 0), 9);
    }
}

static void compare_values(const Scenery *scenery) {
    for (const Prop *prop = scenery->props; prop < scenery->props + scenery->count; prop++) {
        for (uint32_t i = 0; prop->entity && i < RATED; i++) {
            deem_value value;
            REQUIRE_OK(deem_world_get(scenery->world, prop->entity, rated_name(i), &value));
            REQUIRE(value.number == prop->values[i]);
        }
    }
}

TEST_ROUNDS(rates_move_each_entity_as_if_it_were_alone, 6) {
    static Scenery scenery;
    Random random = random_stream((uint64_t)_i, 0);
    scenery = (Scenery){world_from(load_text(drifting), NULL)};
    for (uint32_t tick = 0; tick < 30; tick++) {
        const uint32_t kind = random_below(&random, 3);
        add_props(&scenery, tick % 10 ? random_below(&random, 3) : 600, kind);
        for (uint32_t i = random_below(&random, 2 + 3 * (uint32_t)_i); i; i--)
            change_prop(&scenery, &random);
        scenery.wind = (float)random_below(&random, 3) - 1;
        set(scenery.world, DEEM_NONE, "wind", FLOAT(scenery.wind));
        if (tick % 8 == 7) reload(scenery.world, load_text(drifting));
        run_ticks(scenery.world, 1, 0.25);
        drift_plainly(&scenery, 0.25f);
        compare_values(&scenery);
    }
    deem_world_destroy(scenery.world);
}

static deem_model *model_of_many_variables(Ledger *ledger) {
    static const char *const kinds[] = {"float",
                                        "entity",
                                        "vec3",
                                        "{type: int, default: 3}",
                                        "{type: float, rate: 0.5}",
                                        "{type: int, per: entity}"};
    char yaml[8192];
    Writer writer = deem_writer(yaml, sizeof yaml);
    deem_write(&writer, "scenarios: {props: {spawn: {tags: [prop], count: 16384, spread: 99}}}\n"
                        "variables:\n");
    for (size_t i = 0; i < 120; i++)
        deem_write_format(&writer, "  v%u: %s\n", (unsigned)i, kinds[i % COUNT_OF(kinds)]);
    deem_registry *registry;
    ASSERT_OK(deem_registry_create(
        SIZED(deem_registry_desc, .allocate = ledger_allocate, .allocate_user = ledger),
        &registry));
    deem_model *model = load_text_with(registry, yaml);
    deem_registry_destroy(registry);
    return model;
}

TEST(a_prop_pays_for_no_variable_that_it_does_not_use) {
    enum { PROPS = 16384, MOST_BYTES = 100, SPARE_BYTES = 12 };
    Ledger ledger = {0};
    deem_world *world = world_from(model_of_many_variables(&ledger), NULL);
    const size_t empty = ledger.bytes;
    ASSERT_OK(deem_world_start_scenario(world, NAME("props")));
    for (int round = 0; round < 2; round++) {
        run_ticks(world, 4, 0.1);
        /* A reload keeps the pages of one variable for later use. */
        ck_assert_uint_le((ledger.bytes - empty) / PROPS, MOST_BYTES + round * SPARE_BYTES);
        const Snapshot snapshot = save(world);
        ck_assert_uint_le(snapshot.length / PROPS, MOST_BYTES);
        free(snapshot.bytes);
        reload(world, model_of_many_variables(&ledger));
    }
    deem_world_destroy(world);
}

static const char counting[] =
    "variables: {number: int, total: int, sum: int, first: entity}\n"
    "actions:\n  tally:\n    target: {tag: red}\n"
    "    effects: [first = target, total = count(tagged(red)), "
    "sum = sum(e.number for e in tagged(red))]\n"
    "agents: {clerk: {think_every: 0, actions: [tally]}}\nentities: {clerk: {agent: clerk}}\n";

static void compare_lists(deem_world *world, const Prop *props) {
    static deem_entity listed[COUNT];
    const uint32_t count = deem_world_list(world, NAME("red"), listed, COUNT);
    const deem_entity clerk = named(world, "clerk");
    uint32_t at = 0;
    int32_t sum = 0;
    for (int32_t i = 0; i < COUNT; i++) {
        if (!props[i].entity || !props[i].is_hot) continue;
        REQUIRE(at < count && listed[at++] == props[i].entity);
        sum += i;
    }
    ck_assert(at == count && get(world, clerk, "total").integer == (int32_t)count);
    ck_assert(get(world, clerk, "sum").integer == sum);
    ck_assert(get(world, clerk, "first").entity == listed[0]);
}

TEST(holes_in_long_lists_never_show) {
    static Prop props[COUNT];
    deem_world *world = world_of(counting);
    Random random = random_stream(1, 0);
    for (int32_t i = 0; i < COUNT; i++) {
        props[i] = (Prop){spawn(world, NULL), .is_hot = true};
        REQUIRE_OK(deem_world_set_tag(world, props[i].entity, "red", 1));
        REQUIRE_OK(deem_world_set(world, props[i].entity, NAME("number"), INT(i)));
    }
    uint32_t ticks_with_holes = 0;
    for (int tick = 0; tick < 60; tick++) {
        for (int i = 0; i < 24; i++) {
            Prop *prop = &props[random_below(&random, i % 2 ? 40 : COUNT)];
            if (i % 8) {
                deem_world_set_tag(world, prop->entity, "red", prop->is_hot ^= true);
            } else {
                deem_world_despawn(world, prop->entity);
                prop->entity = DEEM_NONE;
            }
        }
        run_ticks(world, 1, 0.1);
        compare_lists(world, props);
        uint32_t holes = 0;
        EACH (const Slot, slot, world->state.view.tagged[0]) holes += !*slot;
        ck_assert_uint_eq(holes, world->state.hole_counts[0]);
        ticks_with_holes += holes > 0;
    }
    ck_assert_uint_gt(ticks_with_holes, 10);
    deem_world_destroy(world);
}

static const char keeping[] =
    "tables: {items: {rows: [log, axe]}}\n"
    "variables: {x: int, friend: entity, spot: vec3, heat: {type: float, rate: 1}, word: string,\n"
    "  wind: {type: float, shared: true}, stock: {type: float, per: items, rate: x},\n"
    "  rival: {type: entity, per: entity}, price: {type: int, per: items, shared: true}}\n"
    "scenarios: {main: {spawn: [{name: ana, state: {x: 1, word: hi, price: {log: 2}}},\n"
    "  {tags: [a], count: 5, state: {friend: ana, x: 'random(0, 1)'}},\n"
    "  {tags: [b], count: 4, state: {parent: ana, rival: {ana: ana}}}, {count: 3}]}}\n";

/* Each word of the section in turn, so that none is left to chance. */
TEST_LOOP(forged_variables_are_refused_or_do_no_harm, 2) {
    deem_world *world = world_of(keeping);
    run_ticks(world, 2, 0.1);
    const Snapshot snapshot = save(world);
    size_t head = HEADER_WORDS;
    while (memcmp(snapshot.bytes + 4 * head, _i ? "KEYS" : "VARG", 4) != 0) head++;
    const size_t end = head + 2 + word_at(snapshot, head + 1);
    Random random = random_stream((uint64_t)_i, 0);
    uint32_t accepted = 0, refused = 0;
    for (size_t at = head + 2; at < end; at++) {
        const uint32_t word = word_at(snapshot, at);
        const uint32_t lies[] = {word + 1, word - 1, word ^ 0x80000000, lie_about(&random, word)};
        for (size_t i = 0; i < COUNT_OF(lies); i++) {
            set_word(snapshot, at, lies[i]);
            seal(snapshot);
            const uint64_t hash = deem_world_hash(world);
            const bool is_taken =
                deem_world_restore(world, snapshot.bytes, snapshot.length) == DEEM_OK;
            REQUIRE(is_taken || deem_world_hash(world) == hash);
            is_taken ? accepted++ : refused++;
            deem_world_despawn(world, deem_world_find(world, NAME("ana")));
            REQUIRE_OK(deem_world_tick(world, 0.1));
        }
        set_word(snapshot, at, word);
    }
    ck_assert(accepted > 10 && refused > 10);
    free(snapshot.bytes);
    deem_world_destroy(world);
}
