#include <stdlib.h>

#include "world/stage.h"

static const char yaml[] = "variables: {calm: {type: bool, default: true}, tunes: int}\n"
                           "actions:\n"
                           "  sing:\n"
                           "    target: {tag: fan}\n"
                           "    while: [calm]\n"
                           "    cooldown: 99\n"
                           "    effects: [tunes += 1]\n"
                           "    do:\n"
                           "      - call: play(\"song\", random(0, 1))\n"
                           "agents: {bard: {actions: [sing]}}\n"
                           "entities: {ana: {agent: bard}, bo: {tags: [fan]}}\n";

/* What the handler `play` does, and what it has seen. */
typedef struct Player {
    uint32_t updates_needed;
    deem_progress outcome;
    void (*meddle)(const deem_call *call);
    uint32_t starts, updates, stops;
    deem_reason reason;
    deem_call first_call;
    float drawn;
} Player;

static deem_progress start(const deem_call *call) {
    Player *player = call->user;
    ck_assert_uint_eq(*(uint32_t *)call->state, 0);
    ck_assert_str_eq(call->args[0].text, "song");
    player->starts++;
    player->first_call = *call;
    player->drawn = call->args[1].number;
    if (player->meddle) player->meddle(call);
    return player->updates_needed ? DEEM_RUNNING : player->outcome;
}

static deem_progress update(const deem_call *call) {
    Player *player = call->user;
    if (player->starts) ck_assert_float_eq(call->args[1].number, player->drawn);
    player->updates++;
    return ++*(uint32_t *)call->state < player->updates_needed ? DEEM_RUNNING : player->outcome;
}

static void stop(const deem_call *call, deem_reason reason) {
    Player *player = call->user;
    player->stops++;
    player->reason = reason;
}

static deem_model *model_for(Player *player, deem_handler_fn *starts, deem_handler_fn *updates) {
    static const deem_type params[] = {DEEM_STRING, DEEM_FLOAT};
    deem_registry *registry = new_registry();
    ASSERT_OK(deem_registry_add_handler(
        registry, SIZED(deem_handler_desc, .name = "play", .params = params, .param_count = 2,
                        .state_size = sizeof(uint32_t), .start = starts, .update = updates,
                        .stop = stop, .user = player)));
    deem_model *model = load_text_with(registry, yaml);
    deem_registry_destroy(registry);
    return model;
}

static deem_world *world_for(Player *player) {
    return world_from(model_for(player, start, update), NULL);
}

static deem_world *polled_world(Player *player) {
    return world_from(model_for(player, NULL, NULL), NULL);
}

TEST(a_handler_starts_updates_and_stops) {
    Player player = {2, DEEM_SUCCEEDED};
    deem_world *world = world_for(&player);
    deem_entity ana = named(world, "ana");
    ASSERT_OK(deem_world_set_id(world, ana, 11));
    ASSERT_OK(deem_world_set_id(world, named(world, "bo"), 22));
    run_ticks(world, 2, 0.5);
    const deem_call *call = &player.first_call;
    ck_assert(call->world == world && call->agent == ana && call->target == named(world, "bo"));
    ck_assert(call->agent_id == 11 && call->target_id == 22 && call->arg_count == 2 &&
              call->dt == 0.5);
    ck_assert(player.starts == 1 && player.updates == 1 && player.stops == 0);
    run_ticks(world, 1, 0.5);
    ck_assert(player.updates == 2 && player.stops == 1 && player.reason == DEEM_REASON_SUCCEEDED);
    deem_event stop = only_event(world, DEEM_EVENT_STOP);
    ck_assert(stop.entity_id == 11 && stop.target_id == 22);
    ck_assert_int_eq(get(world, ana, "tunes").integer, 1);
    deem_world_destroy(world);
    ck_assert_uint_eq(player.stops, 1);
}

TEST(without_start_update_runs_in_the_first_tick) {
    Player player = {1, DEEM_SUCCEEDED};
    deem_world *world = world_from(model_for(&player, NULL, update), NULL);
    run_ticks(world, 1, 0.5);
    ck_assert_uint_eq(only_event(world, DEEM_EVENT_STOP).reason, DEEM_REASON_SUCCEEDED);
    deem_world_destroy(world);
}

TEST_LOOP(a_failed_handler_fails_its_action, 2) {
    /* An answer that is no progress at all counts as a failure. */
    Player player = {0, _i ? 77 : DEEM_FAILED};
    deem_world *world = world_for(&player);
    run_ticks(world, 1, 0.5);
    ck_assert_str_eq(only_event(world, DEEM_EVENT_STOP).detail, "`play` failed");
    ck_assert(player.stops == 1 && player.reason == DEEM_REASON_FAILED);
    ck_assert_int_eq(get(world, named(world, "ana"), "tunes").integer, 0);
    deem_world_destroy(world);
}

static const deem_reason cuts[] = {DEEM_REASON_FAILED, DEEM_REASON_TARGET_LOST,
                                   DEEM_REASON_DESPAWNED, DEEM_REASON_RELOADED};

static void cut_short(deem_world *world, deem_reason reason) {
    if (reason == DEEM_REASON_FAILED) {
        set(world, named(world, "ana"), "calm", BOOL(0));
    } else if (reason == DEEM_REASON_RELOADED) {
        reload(world, load_text("agents: {bard: {}}"));
    } else {
        ASSERT_OK(deem_world_despawn(world,
                                     named(world, reason == DEEM_REASON_DESPAWNED ? "ana" : "bo")));
    }
    run_ticks(world, 1, 0.5);
}

TEST_LOOP(a_handler_that_is_cut_short_is_told_why_once, COUNT_OF(cuts)) {
    Player player = {99};
    deem_world *world = world_for(&player);
    run_ticks(world, 2, 0.5);
    cut_short(world, cuts[_i]);
    deem_world_destroy(world);
    ck_assert(player.updates == 1 && player.stops == 1);
    ck_assert_uint_eq(player.reason, cuts[_i]);
}

TEST(destroying_a_world_stops_its_handlers) {
    Player player = {99};
    deem_world *world = world_for(&player);
    run_ticks(world, 1, 0.5);
    deem_world_destroy(world);
    ck_assert(player.stops == 1 && player.reason == DEEM_REASON_DESPAWNED);
}

TEST(a_handler_resumes_from_its_saved_state) {
    Player before = {3, DEEM_SUCCEEDED};
    deem_world *world = world_for(&before);
    run_ticks(world, 3, 0.5);
    Snapshot snapshot = save(world);
    deem_world_destroy(world);

    Player after = {3, DEEM_SUCCEEDED};
    world = world_for(&after);
    ASSERT_OK(deem_world_restore(world, snapshot.bytes, snapshot.length));
    reload(world, model_for(&after, start, update));
    run_ticks(world, 1, 0.5);
    ck_assert(after.starts == 0 && after.updates == 1 && after.stops == 1);
    ck_assert_uint_eq(after.reason, DEEM_REASON_SUCCEEDED);
    deem_world_destroy(world);
    free(snapshot.bytes);
}

static void change_the_world(const deem_call *call) {
    /* So many that the world's tables move. */
    for (int i = 0; i < 1000; i++) spawn(call->world, i % 2 ? "bard" : NULL);
    set(call->world, call->agent, "tunes", INT(10));
    ASSERT_OK(deem_world_despawn(call->world, call->target));
    ASSERT_OK(deem_world_despawn(call->world, call->agent));
    ASSERT_OK(deem_world_despawn(call->world, call->agent));
    ck_assert(deem_world_has(call->world, call->target));
    deem_decision *decision;
    ASSERT_OK(deem_world_decide(call->world, call->agent, &decision));
    deem_decision_destroy(decision);
}

TEST(a_handler_may_write_and_spawn_and_its_despawns_wait) {
    Player player = {0, DEEM_SUCCEEDED, change_the_world};
    deem_world *world = world_for(&player);
    run_ticks(world, 1, 0.5);
    ck_assert_uint_eq(only_event(world, DEEM_EVENT_STOP).reason, DEEM_REASON_SUCCEEDED);
    ck_assert_uint_eq(count_events(world, DEEM_EVENT_DESPAWN), 2);
    ck_assert_uint_eq(stats_of(world).entities, 1000);
    deem_world_destroy(world);
}

static void assert_upheavals_are_refused(const deem_call *call) {
    deem_world *world = call->world;
    deem_model *model = load_text("{}");
    Snapshot snapshot = {0};
    const deem_status statuses[] = {
        deem_world_tick(world, 1),
        deem_world_reload(world, model),
        deem_world_save(world, keep_snapshot, &snapshot),
        deem_world_save_agent(world, call->agent, keep_snapshot, &snapshot),
        deem_world_restore(world, "bytes", 5),
        deem_world_restore_agent(world, "bytes", 5, NULL),
        deem_world_start_scenario(world, NAME("main")),
        deem_world_complete(world, 1, DEEM_SUCCEEDED)};
    for (size_t i = 0; i < COUNT_OF(statuses); i++) ck_assert_int_eq(statuses[i], DEEM_ERROR_BUSY);
    deem_world_destroy(world);
    deem_model_release(model);
}

TEST(a_handler_may_not_tick_reload_save_or_destroy) {
    Player player = {0, DEEM_SUCCEEDED, assert_upheavals_are_refused};
    deem_world *world = world_for(&player);
    run_ticks(world, 1, 0.5);
    ck_assert_int_eq(get(world, named(world, "ana"), "tunes").integer, 1);
    deem_world_destroy(world);
}

static void meddling_method(const deem_call *call, deem_value *result) {
    deem_world *world = call->world;
    deem_decision *decision;
    deem_search *search;
    const deem_status statuses[] = {deem_world_set(world, call->agent, NAME("n"), INT(1)),
                                    deem_world_spawn(world, SIZED(deem_spawn_desc, .id = 1), NULL),
                                    deem_world_despawn(world, call->agent),
                                    deem_world_wake(world, call->agent),
                                    deem_world_set_detail(world, call->agent, 0),
                                    deem_world_set_tag(world, call->agent, "odd", 1),
                                    deem_world_set_id(world, call->agent, 1),
                                    deem_world_decide(world, call->agent, &decision),
                                    deem_search_create(world, &search)};
    for (size_t i = 0; i < COUNT_OF(statuses); i++) ck_assert_int_eq(statuses[i], DEEM_ERROR_BUSY);
    assert_upheavals_are_refused(call);
    result->integer = get(world, call->agent, "n").integer == 7;
}

TEST(a_method_may_read_but_not_change_the_world) {
    deem_registry *registry = new_registry();
    ASSERT_OK(
        deem_registry_add_method(registry, SIZED(deem_method_desc, .name = "is_seven",
                                                 .returns = DEEM_BOOL, .call = meddling_method)));
    deem_world *world =
        world_with(registry, "variables: {n: {type: int, default: 7}}\n"
                             "actions: {work: {requires: [is_seven()], do: [{wait: 9}]}}\n"
                             "agents: {a: {actions: [work]}}\n");
    deem_entity agent = spawn(world, "a");
    run_ticks(world, 1, 0.5);
    ck_assert_str_eq(action_of(world, agent), "work");
    deem_world_destroy(world);
}

TEST_LOOP(a_polled_call_lasts_until_its_ticket_is_completed, 2) {
    Player player = {0};
    deem_world *world = polled_world(&player);
    run_ticks(world, 1, 0.5);
    deem_event request = only_event(world, DEEM_EVENT_CALL);
    ck_assert(request.name == NAME("play") && request.target == named(world, "bo") &&
              request.arg_count == 2);
    ck_assert_str_eq(request.args[0].text, "song");
    run_ticks(world, 9, 0.5);
    reload(world, model_for(&player, NULL, NULL));
    ck_assert_int_eq(deem_world_complete(world, request.ticket, DEEM_RUNNING), DEEM_ERROR_ARGUMENT);
    ck_assert_int_eq(deem_world_complete(world, 0, DEEM_FAILED), DEEM_ERROR_STALE);
    ck_assert_int_eq(deem_world_complete(world, UINT64_MAX, DEEM_FAILED), DEEM_ERROR_STALE);
    ASSERT_OK(deem_world_complete(world, request.ticket, _i ? DEEM_FAILED : DEEM_SUCCEEDED));
    ck_assert_int_eq(deem_world_complete(world, request.ticket, DEEM_FAILED), DEEM_ERROR_STALE);
    run_ticks(world, 1, 0.5);
    ck_assert_uint_eq(only_event(world, DEEM_EVENT_STOP).reason,
                      _i ? DEEM_REASON_FAILED : DEEM_REASON_SUCCEEDED);
    ck_assert(player.stops == 1 && count_events(world, DEEM_EVENT_CANCEL) == 0);
    deem_world_destroy(world);
}

TEST_LOOP(a_polled_call_that_is_cut_short_is_cancelled, COUNT_OF(cuts)) {
    Player player = {0};
    deem_world *world = polled_world(&player);
    run_ticks(world, 1, 0.5);
    uint64_t ticket = only_event(world, DEEM_EVENT_CALL).ticket;
    cut_short(world, cuts[_i]);
    deem_event cancel = only_event(world, DEEM_EVENT_CANCEL);
    ck_assert(cancel.ticket == ticket && cancel.reason == cuts[_i]);
    ck_assert_str_eq(cancel.text, "play");
    ck_assert_int_eq(deem_world_complete(world, ticket, DEEM_SUCCEEDED), DEEM_ERROR_STALE);
    deem_world_destroy(world);
}

TEST(a_call_ends_as_reloaded_when_its_handler_becomes_polled) {
    Player player = {99};
    deem_world *world = world_for(&player);
    run_ticks(world, 1, 0.5);
    reload(world, model_for(&player, NULL, NULL));
    run_ticks(world, 1, 0.5);
    ck_assert(player.stops == 1 && player.reason == DEEM_REASON_RELOADED);
    ck_assert_uint_eq(count_events(world, DEEM_EVENT_CALL), 1);
    deem_world_destroy(world);
}
