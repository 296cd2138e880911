#include <stdio.h>

#include "support/ledger.h"
#include "world/town.h"

static deem_model *model_on(Ledger *ledger) {
    return town_model(
        SIZED(deem_registry_desc, .allocate = ledger_allocate, .allocate_user = ledger));
}

static deem_world *hamlet_on(Ledger *ledger) {
    deem_world *world = world_from(model_on(ledger), NULL);
    ASSERT_OK(deem_world_start_scenario(world, NAME("hamlet")));
    return world;
}

/* Food would pile up, and the world would grow for ever. */
static void run_tidy_town(deem_world *world, uint32_t ticks) {
    for (uint32_t i = 0; i < ticks; i++) {
        run_town(world, 1);
        deem_entity oldest;
        if (deem_world_list(world, NAME("food"), &oldest, 1) > 3) deem_world_despawn(world, oldest);
    }
}

TEST(a_warmed_up_tick_does_not_allocate) {
    Ledger ledger = {0};
    deem_world *world = hamlet_on(&ledger);
    run_tidy_town(world, 5000);
    size_t requests = ledger.requests;
    deem_stats before = stats_of(world);
    run_tidy_town(world, 200);
    ck_assert_uint_eq(ledger.requests, requests);
    ck_assert(stats_of(world).searches > before.searches &&
              stats_of(world).actions > before.actions);
    deem_world_destroy(world);
    ck_assert_uint_eq(ledger.bytes, 0);
}

/* The most that is held at once while `step` is repeated must not grow once it has settled. */
static void assert_stays_flat(void (*step)(deem_world *world, Ledger *ledger, int round),
                              int rounds) {
    Ledger ledger = {0};
    deem_world *world = hamlet_on(&ledger);
    run_town(world, 20);
    deem_entity agents[64];
    for (uint32_t i = deem_world_list(world, 0, agents, 64); i > 0; i--)
        deem_world_set_detail(world, agents[i - 1], 0);
    for (int i = 0; i < rounds; i++) step(world, &ledger, i);
    size_t settled = ledger.peak_bytes;
    for (int i = rounds; i < 4 * rounds; i++) step(world, &ledger, i);
    ck_assert_uint_le(ledger.peak_bytes, settled);
    deem_world_destroy(world);
}

static void reload_and_tick(deem_world *world, Ledger *ledger, int round) {
    reload(world, model_on(ledger));
    if (round % 3 == 0) run_town(world, 1);
}

static void reload_while_paused(deem_world *world, Ledger *ledger, int round) {
    (void)round;
    reload(world, model_on(ledger));
}

static void come_and_go(deem_world *world, Ledger *ledger, int round) {
    (void)ledger;
    char text[24];
    (void)snprintf(text, sizeof text, "guest_%06d", round);
    deem_entity guest;
    ASSERT_OK(deem_world_spawn(
        world, SIZED(deem_spawn_desc, .agent = "gossip", .name = text, .position = {999}), &guest));
    text[0] = 'q';
    set(world, guest, "motto", TEXT(text));
    run_town(world, 1);
    ASSERT_OK(deem_world_despawn(world, guest));
}

TEST(memory_is_flat_over_reloads) {
    assert_stays_flat(reload_and_tick, 60);
    assert_stays_flat(reload_while_paused, 20);
}

TEST(memory_is_flat_as_names_and_texts_come_and_go) {
    assert_stays_flat(come_and_go, 1000);
}
