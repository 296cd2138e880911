#include <stdio.h>
#include <stdlib.h>

#include "support/ledger.h"
#include "world/audit.h"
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

/* Everything that allocates, once. Returns how many of the calls ran out of memory. */
static uint32_t live_a_life(deem_model *model, deem_world **created) {
    uint32_t refusals = 0;
#define TRY(call) (refusals += (call) == DEEM_ERROR_MEMORY)
    if (TRY(deem_world_create(model, NULL, created))) return refusals;
    deem_world *world = *created;
    TRY(deem_world_start_scenario(world, NAME("hamlet")));
    for (int i = 0; i < 30; i++) TRY(town_tick(world));
    deem_entity agent;
    TRY(deem_world_spawn(world, SIZED(deem_spawn_desc, .agent = "villager"), &agent));
    TRY(deem_world_set(world, agent, NAME("motto"), TEXT("waste not")));
    TRY(deem_world_set_tag(world, agent, "thrifty", 1));
    TRY(deem_world_sense(world, agent, NAME("hearing"), named(world, "shop")));
    deem_decision *decision;
    TRY(deem_world_decide(world, agent, &decision));
    deem_decision_destroy(decision);
    deem_search *search;
    TRY(deem_search_create(world, &search));
    TRY(deem_search_start(
        search, SIZED(deem_search_desc, .agent = agent, .goal = NAME("earn"), .max_steps = 2)));
    TRY(deem_search_advance(search, 0, NULL));
    TRY(deem_search_get_plan(search, SIZED(deem_plan, .cost = 0)));
    deem_search_destroy(search);
    Snapshot whole = {0};
    Snapshot one = {0};
    TRY(deem_world_save(world, keep_snapshot, &whole));
    TRY(deem_world_save_agent(world, agent, keep_snapshot, &one));
    TRY(deem_world_reload(world, model));
    TRY(deem_world_restore(world, whole.bytes, whole.length));
    TRY(deem_world_restore_agent(world, one.bytes, one.length, NULL));
    TRY(deem_world_despawn(world, agent));
    free(whole.bytes);
    free(one.bytes);
    return refusals;
}

TEST(each_allocation_may_fail) {
    Ledger ledger = {0};
    deem_model *model = model_on(&ledger);
    const size_t bytes = ledger.bytes;
    for (size_t turn = 1;; turn++) {
        ledger.refused_request = ledger.requests + turn;
        deem_world *world;
        uint32_t refusals = live_a_life(model, &world);
        bool has_refused = ledger_has_refused(&ledger);
        ck_assert_msg(has_refused == (refusals > 0), "allocation %zu gave %u failures", turn,
                      refusals);
        ledger.refused_request = 0;
        if (world) {
            run_town(world, 3);
            audit_claims(world);
            Snapshot snapshot = save(world);
            ASSERT_OK(deem_world_restore(world, snapshot.bytes, snapshot.length));
            free(snapshot.bytes);
        }
        deem_world_destroy(world);
        ck_assert_uint_eq(ledger.bytes, bytes);
        if (!has_refused) break;
    }
    deem_model_release(model);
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
