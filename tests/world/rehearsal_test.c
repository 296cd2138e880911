/* Lookaheads that are searched in slices. */
#include <stdlib.h>

#include "world/stage.h"

/* The first way is too long, and each of the many others is a dead end. */
static const char yaml[] =
    "variables: {x: int}\n"
    "actions:\n  step: {effects: [x += 1]}\n"
    "  scheme:\n    lookahead: true\n    do:\n      - first_of:\n"
    "          - repeat: {times: 9, do: [{run: step}]}\n"
    "          - sequence:\n"
    "              - repeat: {times: 4, do: [{first_of: [{run: step}, {set: [x -= 1]}]}]}\n"
    "              - check: [x > 99]\n"
    "agents: {schemer: {actions: [scheme], planner: {max_steps: 5}}}\n"
    "entities: {ana: {agent: schemer}}\n";

TEST_LOOP(a_limit_that_an_earlier_slice_met_is_not_forgotten, 2) {
    deem_world *world = world_of(yaml);
    deem_search *search;
    ASSERT_OK(deem_search_create(world, &search));
    ASSERT_OK(deem_search_start(
        search, SIZED(deem_search_desc, .agent = named(world, "ana"), .goal = NAME("scheme"))));
    deem_plan_outcome outcome = DEEM_PLAN_SEARCHING;
    int slices = 0;
    for (; outcome == DEEM_PLAN_SEARCHING && slices < 999; slices++)
        ASSERT_OK(deem_search_advance(search, _i ? 3 : 9999, &outcome));
    ck_assert(outcome == DEEM_PLAN_LIMIT && (_i ? slices > 3 : slices == 1));
    deem_search_destroy(search);
    deem_world_destroy(world);
}

TEST(nor_is_it_over_ticks_and_snapshots) {
    deem_world *world = world_from(load_text(yaml), SIZED(deem_world_desc, .planning_budget = 3));
    int ticks = 0;
    for (; !count_events(world, DEEM_EVENT_NO_PLAN) && ticks < 999; ticks++) {
        const Snapshot snapshot = save(world);
        ASSERT_OK(deem_world_restore(world, snapshot.bytes, snapshot.length));
        free(snapshot.bytes);
        run_ticks(world, 1, 0.1);
    }
    ck_assert_int_gt(ticks, 3);
    ck_assert_ptr_nonnull(strstr(only_event(world, DEEM_EVENT_NO_PLAN).detail, "a limit"));
    deem_world_destroy(world);
}
