/* The game's handlers, called from within and beside other actions. */
#include <stdlib.h>

#include "world/stage.h"

/* `verse` runs two levels deep on `main`, and at the same time on `hands`. */
static const char yaml[] =
    "variables: {calm: {type: bool, default: true}, verses: int, bows: int}\n"
    "actions:\n"
    "  verse: {params: {n: int, target: entity}, effects: [verses += n], do: {call: play(n)}}\n"
    "  song: {params: {target: entity}, cooldown: 99, do: {run: 'verse(1, target)'}}\n"
    "  show:\n"
    "    target: {tag: fan}\n"
    "    while: [calm]\n"
    "    cooldown: 99\n"
    "    options: [song]\n"
    "    on_exit: [{call: play(0)}, {set: bows += 1}]\n"
    "  strum: {channels: [hands], cooldown: 99, do: {run: 'verse(2, self)'}}\n"
    "agents: {bard: {actions: [show, strum]}, statue: {}}\n"
    "entities: {ana: {agent: bard}, bo: {tags: [fan]}}\n";

enum { BOW, SONG, STRUM, TUNES };

typedef struct Tune {
    uint32_t updates_needed; /* with none, it ends as it starts */
    deem_progress outcome;
    uint32_t starts, stops;
    deem_reason reason;
    deem_entity target;
    uint64_t ticket;
} Tune;

typedef struct Progress {
    int32_t tune;
    uint32_t updates;
} Progress;

static Tune *tune_of(const deem_call *call) {
    return (Tune *)call->user + call->args[0].integer;
}

static deem_progress start(const deem_call *call) {
    Tune *tune = tune_of(call);
    Progress *progress = call->state;
    ck_assert(!progress->tune && !progress->updates);
    progress->tune = call->args[0].integer;
    tune->starts++;
    tune->target = call->target;
    return tune->updates_needed ? DEEM_RUNNING : tune->outcome;
}

static deem_progress update(const deem_call *call) {
    Progress *progress = call->state;
    ck_assert_int_eq(progress->tune, call->args[0].integer);
    return ++progress->updates < tune_of(call)->updates_needed ? DEEM_RUNNING
                                                               : tune_of(call)->outcome;
}

static void stop(const deem_call *call, deem_reason reason) {
    tune_of(call)->stops++;
    tune_of(call)->reason = reason;
}

static deem_model *model_for(Tune *tunes, bool is_polled) {
    static const deem_type params[] = {DEEM_INT};
    deem_registry *registry = new_registry();
    ASSERT_OK(deem_registry_add_handler(
        registry, SIZED(deem_handler_desc, .name = "play", .params = params, .param_count = 1,
                        .state_size = sizeof(Progress), .start = is_polled ? NULL : start,
                        .update = is_polled ? NULL : update, .stop = stop, .user = tunes)));
    deem_model *model = load_text_with(registry, yaml);
    deem_registry_destroy(registry);
    return model;
}

/* Ticks, and notes the polled calls. Returns how many were cancelled. */
static uint32_t play_on(deem_world *world, Tune *tunes, uint32_t ticks) {
    uint32_t cancelled = 0;
    while (ticks--) {
        run_ticks(world, 1, 0.5);
        cancelled += count_events(world, DEEM_EVENT_CANCEL);
        for (uint32_t i = 0; i < deem_world_event_count(world); i++) {
            const deem_event event = event_at(world, i);
            if (event.kind != DEEM_EVENT_CALL) continue;
            Tune *tune = &tunes[event.args[0].integer];
            tune->starts++;
            tune->ticket = event.ticket;
            tune->target = event.target;
        }
    }
    return cancelled;
}

static int32_t count_of(const deem_world *world, const char *variable) {
    return get(world, named(world, "ana"), variable).integer;
}

static deem_world *through_snapshot(deem_world *world, Tune *tunes, bool is_polled) {
    Snapshot snapshot = save(world);
    Tune before[TUNES];
    memcpy(before, tunes, sizeof before);
    deem_world_destroy(world);
    memcpy(tunes, before, sizeof before);
    world = world_from(model_for(tunes, is_polled), NULL);
    ASSERT_OK(deem_world_restore(world, snapshot.bytes, snapshot.length));
    free(snapshot.bytes);
    reload(world, model_for(tunes, is_polled));
    return world;
}

TEST_LOOP(a_handler_that_ends_at_once_ends_what_is_around_it_in_that_tick, 2) {
    Tune tunes[TUNES] = {
        {0, DEEM_SUCCEEDED}, {0, _i ? DEEM_FAILED : DEEM_SUCCEEDED}, {0, DEEM_SUCCEEDED}};
    deem_world *world = world_from(model_for(tunes, false), NULL);
    play_on(world, tunes, 1);
    ck_assert_uint_eq(count_events(world, DEEM_EVENT_STOP), 5);
    ck_assert_int_eq(count_of(world, "verses"), _i ? 2 : 3);
    ck_assert(tunes[SONG].starts == 1 && tunes[SONG].stops == 1);
    ck_assert_uint_eq(tunes[SONG].reason, _i ? DEEM_REASON_FAILED : DEEM_REASON_SUCCEEDED);
    ck_assert(tunes[SONG].target == named(world, "bo") &&
              tunes[STRUM].target == named(world, "ana"));
    deem_world_destroy(world);
}

TEST_LOOP(two_calls_of_one_step_keep_their_own_states, 2) {
    Tune tunes[TUNES] = {{1, DEEM_SUCCEEDED}, {4, DEEM_SUCCEEDED}, {2, DEEM_SUCCEEDED}};
    deem_world *world = world_from(model_for(tunes, false), NULL);
    const int32_t verses[] = {0, 0, 2, 2, 3, 3};
    for (size_t i = 0; i < COUNT_OF(verses); i++) {
        if (_i) world = through_snapshot(world, tunes, false);
        play_on(world, tunes, 1);
        ck_assert_int_eq(count_of(world, "verses"), verses[i]);
    }
    ck_assert_int_eq(count_of(world, "bows"), 1);
    deem_world_destroy(world);
    for (int i = 0; i < TUNES; i++) ck_assert(tunes[i].starts == 1 && tunes[i].stops == 1);
}

TEST_LOOP(a_ticket_finds_its_call_at_any_depth_and_in_an_exit, 2) {
    Tune tunes[TUNES] = {0};
    deem_world *world = world_from(model_for(tunes, true), NULL);
    play_on(world, tunes, 2);
    ck_assert(tunes[SONG].ticket != tunes[STRUM].ticket && !tunes[BOW].starts);
    const int order[] = {STRUM, SONG, BOW};
    for (int i = 0; i < TUNES; i++) {
        if (_i) world = through_snapshot(world, tunes, true);
        const uint64_t ticket = tunes[order[i]].ticket;
        ASSERT_OK(deem_world_complete(world, ticket, DEEM_SUCCEEDED));
        ck_assert_uint_eq(play_on(world, tunes, 2), 0);
        ck_assert_int_eq(deem_world_complete(world, ticket, DEEM_SUCCEEDED), DEEM_ERROR_STALE);
        ck_assert_int_eq(count_of(world, "verses"), i ? 3 : 2);
        ck_assert_int_eq(count_of(world, "bows"), order[i] == BOW);
    }
    deem_world_destroy(world);
    for (int i = 0; i < TUNES; i++) ck_assert(tunes[i].starts == 1 && tunes[i].stops == 1);
}

typedef enum Cut { BY_WHILE, BY_TARGET, BY_GAME, BY_TYPE, BY_DESPAWN, BY_RELOAD, CUTS } Cut;

static void cut_short(deem_world *world, Cut cut) {
    const deem_entity ana = named(world, "ana");
    switch (cut) {
    case BY_WHILE: set(world, ana, "calm", BOOL(0)); break;
    case BY_TARGET: ASSERT_OK(deem_world_despawn(world, named(world, "bo"))); break;
    case BY_GAME: ASSERT_OK(deem_world_interrupt(world, ana)); break;
    case BY_TYPE: ASSERT_OK(deem_world_set_agent_type(world, ana, NAME("statue"))); break;
    case BY_DESPAWN: ASSERT_OK(deem_world_despawn(world, ana)); break;
    default: reload(world, load_text("agents: {bard: {}}")); break;
    }
}

TEST_LOOP(an_inner_call_that_is_cut_short_is_told_why_once, 2 * CUTS) {
    static const deem_reason reasons[CUTS] = {DEEM_REASON_INTERRUPTED, DEEM_REASON_TARGET_LOST,
                                              DEEM_REASON_INTERRUPTED, DEEM_REASON_INTERRUPTED,
                                              DEEM_REASON_DESPAWNED,   DEEM_REASON_RELOADED};
    const Cut cut = (Cut)(_i / 2);
    const bool is_polled = _i % 2;
    Tune tunes[TUNES] = {{99}, {99}, {99}};
    deem_world *world = world_from(model_for(tunes, is_polled), NULL);
    play_on(world, tunes, 2);
    cut_short(world, cut);
    const uint32_t cancelled = play_on(world, tunes, 1);
    ck_assert_uint_eq(tunes[SONG].stops, 1);
    ck_assert_uint_eq(tunes[SONG].reason, reasons[cut]);
    /* The other channel goes on, unless the whole agent is stopped. */
    ck_assert_uint_eq(tunes[STRUM].stops, cut >= BY_GAME);
    ck_assert_uint_eq(tunes[BOW].starts, cut != BY_DESPAWN);
    if (is_polled) {
        ck_assert_uint_eq(cancelled, tunes[BOW].stops + tunes[SONG].stops + tunes[STRUM].stops);
        ck_assert_int_eq(deem_world_complete(world, tunes[SONG].ticket, DEEM_SUCCEEDED),
                         DEEM_ERROR_STALE);
    }
    deem_world_destroy(world);
    for (int i = 0; i < TUNES; i++) ck_assert_uint_eq(tunes[i].stops, tunes[i].starts);
}

TEST_LOOP(a_call_in_an_exit_is_cut_off_after_a_minute, 2) {
    Tune tunes[TUNES] = {{999}, {999}, {999}};
    deem_world *world = world_from(model_for(tunes, _i), NULL);
    play_on(world, tunes, 1);
    cut_short(world, BY_WHILE);
    play_on(world, tunes, 119);
    ck_assert(tunes[BOW].starts == 1 && tunes[BOW].stops == 0);
    ck_assert_uint_eq(play_on(world, tunes, 2), (uint32_t)_i);
    ck_assert(tunes[BOW].stops == 1 && tunes[BOW].reason == DEEM_REASON_INTERRUPTED);
    ck_assert_int_eq(count_of(world, "bows"), 0);
    deem_world_destroy(world);
}
