#include <stdlib.h>

#include "host/recording.h"
#include "support/ledger.h"
#include "support/shelf.h"
#include "support/workbench.h"
#include "world/core/tools.h"
#include "world/town.h"

#define ASSERT_AT(value, path, json) \
    ck_assert_str_eq(json_of(arena, value_at(&(value), path)), json)

#define DINER(curve)                                                                               \
    "variables: {hunger: {type: float, default: 80}, food: int, day: {type: int, shared: true}}\n" \
    "sensors: {eyes: {tags: pie, radius: 5}}\n"                                                    \
    "actions:\n"                                                                                   \
    "  eat:\n"                                                                                     \
    "    considerations: {input: hunger, bookends: [0, 100], curve: " curve "}\n"                  \
    "    effects: hunger = 0\n"                                                                    \
    "  cook: {requires: food > 0}\n"                                                               \
    "  rest: {priority: 0.1, do: {wait: 99}}\n"                                                    \
    "agents: {diner: {sensors: eyes, actions: [eat, cook, rest], think_every: 0}}\n"               \
    "scenarios:\n"                                                                                 \
    "  main:\n"                                                                                    \
    "    spawn:\n"                                                                                 \
    "      - {name: ann, agent: diner}\n"                                                          \
    "      - {name: bob, agent: diner, position: [50, 0, 0]}\n"                                    \
    "      - {tags: pie, position: [1, 0, 2]}\n"

static TraceValue latest(Arena *arena, const deem_recorder *recorder, RecordKind kind,
                         deem_entity agent) {
    TraceRecord record;
    ck_assert(deem_trace_latest(deem_recorder_trace(recorder), kind, agent, UINT64_MAX, &record));
    return deem_trace_read(arena, &record);
}

static uint64_t count_records(const deem_recorder *recorder, RecordKind kind, deem_entity agent) {
    uint64_t count = 0;
    TraceCursor cursor = deem_trace_seek(deem_recorder_trace(recorder), 0);
    for (TraceRecord record; deem_trace_next(&cursor, &record);) {
        count += record.kind == kind && (!agent || record.agent == agent);
    }
    return count;
}

static void finish(deem_world *world, deem_recorder *recorder) {
    ASSERT_OK(deem_recorder_destroy(recorder));
    deem_world_destroy(world);
}

ARENA_TEST(a_decision_is_kept_as_it_was_before_the_agent_acted) {
    deem_world *world = world_of(DINER("inverse"));
    deem_recorder *recorder = record_with(world, (deem_recorder_desc){0});
    deem_entity ann = named(world, "ann");
    ASSERT_OK(deem_recorder_choose(recorder, ann, 1));
    TraceValue foreseen = deem_trace_read_now(arena, world, ann);
    run_ticks(world, 1, 0.1);
    ck_assert_float_eq(get(world, ann, "hunger").number, 0);

    TraceValue decision = latest(arena, recorder, RECORD_DECISION, ann);
    ASSERT_AT(decision, "choice", "{\"name\": \"eat\", \"args\": []}");
    ASSERT_AT(decision, "pick", "0");
    ASSERT_AT(decision, "turn", "true");
    ASSERT_AT(decision, "variables.hunger", "80");
    ASSERT_AT(decision, "shared", "{\"day\": 0}");
    ASSERT_AT(decision, "options.0.considerations.0.input", "80");
    ASSERT_AT(decision, "options.0.considerations.0.normalized", "0.8");
    ASSERT_AT(decision, "options.0.considerations.0.bookends", "[0, 100]");
    ASSERT_AT(decision, "options.0.considerations.0.curve.samples.16", "0.75");
    ASSERT_AT(decision, "options.1.why", "\"requires food > 0 (food is 0)\"");
    ASSERT_AT(decision, "senses.0.held.0.position", "[1, 0, 2]");
    ASSERT_AT(foreseen, "options", json_of(arena, value_at(&decision, "options")));
    ck_assert_uint_eq(count_records(recorder, RECORD_DECISION, DEEM_NONE), 1);
    ck_assert_int_eq(deem_trace_read_now(arena, world, DEEM_NONE).kind, TRACE_NULL);
    finish(world, recorder);
}

ARENA_TEST(each_decision_keeps_the_curve_of_its_time) {
    deem_world *world = world_of(DINER("linear"));
    deem_recorder *recorder = record_with(world, (deem_recorder_desc){.flags = EVERYTHING});
    run_ticks(world, 3, 0.1);
    Snapshot snapshot = save(world);
    TraceRecord old;
    const Trace *trace = deem_recorder_trace(recorder);
    uint64_t before_reload = trace->end_serial - 1;
    reload(world, load_text(DINER("inverse")));
    run_ticks(world, 3, 0.1);
    TraceValue after = latest(arena, recorder, RECORD_DECISION, DEEM_NONE);
    ck_assert(deem_trace_latest(trace, RECORD_DECISION, DEEM_NONE, before_reload, &old));
    TraceValue before = deem_trace_read(arena, &old);
    ASSERT_AT(before, "options.0.considerations.0.curve.samples.0", "0");
    ASSERT_AT(before, "turn", "false");
    ASSERT_AT(after, "options.0.considerations.0.curve.samples.0", "1");
    ck_assert_uint_eq(count_records(recorder, RECORD_RELOAD, DEEM_NONE), 1);

    ASSERT_OK(deem_world_restore(world, snapshot.bytes, snapshot.length));
    ck_assert(!deem_trace_latest(trace, RECORD_DECISION, DEEM_NONE, UINT64_MAX, &old));
    run_ticks(world, 1, 0.1);
    after = latest(arena, recorder, RECORD_DECISION, named(world, "bob"));
    ck_assert_double_eq_tol(value_at(&after, "time")->number, 0.3, 1e-9);
    free(snapshot.bytes);
    finish(world, recorder);
}

ARENA_TEST(agents_are_chosen_by_name_or_type_even_before_they_exist) {
    deem_world *world = world_of(DINER("linear"));
    deem_recorder *recorder = record_with(world, (deem_recorder_desc){0});
    ASSERT_OK(deem_recorder_choose_name(recorder, NAME("bob"), 1));
    ASSERT_OK(deem_recorder_choose_name(recorder, NAME("diner#4"), 1));
    run_ticks(world, 2, 0.1);
    deem_entity fourth = spawn(world, "diner");
    run_ticks(world, 1, 0.1);
    ck_assert_uint_eq(count_records(recorder, RECORD_DECISION, named(world, "bob")), 3);
    ck_assert_uint_eq(count_records(recorder, RECORD_DECISION, fourth), 1);

    ASSERT_OK(deem_world_despawn(world, fourth));
    ASSERT_OK(deem_recorder_choose_name(recorder, NAME("bob"), 0));
    run_ticks(world, 3, 0.1);
    TraceValue last = latest(arena, recorder, RECORD_EVENT, fourth);
    ASSERT_AT(last, "event", "\"despawn\"");
    ASSERT_AT(last, "agent", "\"diner#4\"");
    ck_assert_uint_eq((Slot)spawn(world, "diner"), (Slot)fourth);
    run_ticks(world, 1, 0.1);
    ck_assert_uint_eq(count_records(recorder, RECORD_DECISION, DEEM_NONE), 4);

    ASSERT_OK(deem_recorder_choose_name(recorder, NAME("diner"), 1));
    run_ticks(world, 1, 0.1);
    ck_assert_uint_eq(count_records(recorder, RECORD_DECISION, DEEM_NONE), 7);
    finish(world, recorder);
}

TEST(decisions_that_change_nothing_are_thinned_out_unless_all_are_asked_for) {
    deem_world *world = world_of(DINER("linear"));
    deem_entity ann = named(world, "ann");
    deem_recorder *all = record_with(world, (deem_recorder_desc){.flags = EVERYTHING});
    deem_recorder *some = record_with(world, (deem_recorder_desc){.flags = DEEM_RECORD_ALL_AGENTS});
    run_ticks(world, 5, 0.01);
    set(world, ann, "hunger", FLOAT(90));
    run_ticks(world, 25, 0.01);
    ck_assert_uint_eq(count_records(all, RECORD_DECISION, ann), 30);
    /* It turns to eating and to resting twice, and then rests on past two maps. */
    ck_assert_uint_eq(count_records(some, RECORD_DECISION, ann), 6);
    ASSERT_OK(deem_recorder_destroy(all));
    finish(world, some);
}

ARENA_TEST(a_map_shows_the_chosen_and_those_nearest) {
    deem_world *world = world_of(DINER("linear") "      - {agent: diner, count: 900, position: "
                                                 "[50, 0, 0], spread: 9}\n"
                                                 "      - {name: cat, position: [0, 0, 3]}\n");
    deem_recorder *recorder = record_with(world, (deem_recorder_desc){.map_entities = 2});
    ASSERT_OK(deem_recorder_choose_name(recorder, NAME("ann"), 1));
    run_ticks(world, 3, 0.1);
    TraceValue map = latest(arena, recorder, RECORD_MAP, DEEM_NONE);
    ASSERT_AT(map, "total", "904");
    ASSERT_AT(map, "entities.0.action", "\"rest\"");
    ASSERT_AT(map, "entities.1.tags", "[\"pie\"]");
    ASSERT_AT(map, "entities.2.label", "\"cat\"");
    ASSERT_AT(map, "entities.3", "null");
    ck_assert_uint_eq(count_records(recorder, RECORD_EVENT, named(world, "bob")), 0);

    set(world, named(world, "ann"), "position", &(deem_value){DEEM_VEC3, .vector = {50, 0, 0}});
    run_ticks(world, 10, 0.1);
    map = latest(arena, recorder, RECORD_MAP, DEEM_NONE);
    ASSERT_AT(map, "entities.1.label", "\"bob\"");
    finish(world, recorder);
}

ARENA_TEST(a_missing_plan_comes_with_its_reasons_before_the_next_decision) {
    deem_world *world =
        world_of("variables: {rich: bool, fed: bool}\n"
                 "actions: {eat: {effects: fed = true, do: {wait: 9}}}\n"
                 "goals:\n"
                 "  prosper: {conditions: rich, priority: 2}\n"
                 "  dine: {conditions: fed}\n"
                 "agents: {one: {actions: eat, goals: [prosper, dine], think_every: 0}}\n"
                 "scenarios: {main: {spawn: {name: ann, agent: one}}}\n");
    deem_recorder *recorder = record_with(world, (deem_recorder_desc){.flags = EVERYTHING});
    run_ticks(world, 2, 0.1);
    TraceValue records[9];
    TraceCursor cursor = deem_trace_seek(deem_recorder_trace(recorder), 0);
    for (size_t i = 0; i < COUNT_OF(records); i++) {
        TraceRecord record;
        ck_assert(deem_trace_next(&cursor, &record));
        records[i] = deem_trace_read(arena, &record);
    }
    ASSERT_AT(records[2], "choice.name", "\"prosper\"");
    ASSERT_AT(records[3], "event", "\"no_plan\"");
    ck_assert_ptr_nonnull(strstr(value_at(&records[3], "why.0.text")->text, "rich"));
    ASSERT_AT(records[4], "options.0.dropped", "\"retry\"");
    ASSERT_AT(records[4], "choice.name", "\"dine\"");
    ASSERT_AT(records[5], "steps", "[{\"name\": \"eat\", \"args\": [], \"cost\": 1}]");
    ASSERT_AT(records[8], "plan.steps.0.name", "\"eat\"");
    ASSERT_AT(records[8], "action.name", "\"eat\"");
    finish(world, recorder);
}

ARENA_TEST(requests_lessons_and_profiles_are_in_the_record) {
    deem_world *world = world_of(
        "constants: {FAR: 10}\n"
        "variables: {x: {type: float, default: 5}}\n"
        "profiles: {keen: {constants: {FAR: 20}}}\n"
        "actions:\n"
        "  help: {on_request: true, considerations: {input: x, bookends: [0, FAR]}, do: {wait: "
        "9}}\n"
        "  beg: {request: {action: help, timeout: 0.5}, learn: true}\n"
        "agents: {kind: {actions: help, think_every: 0}, poor: {actions: beg, think_every: 0}}\n"
        "scenarios: {main: {spawn: [{name: ann, agent: kind}, {name: bob, agent: poor}]}}\n");
    deem_recorder *recorder = record_with(world, (deem_recorder_desc){.flags = EVERYTHING});
    run_ticks(world, 3, 0.1);
    ASSERT_OK(deem_world_set_profile(world, DEEM_NONE, NAME("keen")));
    run_ticks(world, 1, 0.1);
    TraceValue decision = latest(arena, recorder, RECORD_DECISION, named(world, "ann"));
    ASSERT_AT(decision, "requests",
              "[{\"from\": \"bob\", \"to\": \"ann\", \"name\": \"help\", \"args\": "
              "[\"bob\"], \"role\": null, \"status\": \"accepted\"}]");
    ASSERT_AT(decision, "options.0.considerations.0.input", "5");
    ASSERT_AT(decision, "options.0.considerations.0.normalized", "0.25");
    ASSERT_AT(decision, "options.0.considerations.0.bookends", "[0, 20]");
    ASSERT_AT(decision, "shared.world_profile", "\"keen\"");
    run_ticks(world, 4, 0.1);
    decision = latest(arena, recorder, RECORD_DECISION, named(world, "bob"));
    ASSERT_AT(decision, "lessons.0.action", "\"beg\"");
    const char *json = all_json(arena, deem_recorder_trace(recorder));
    const char *const events[] = {"ask", "accept", "ask_end", "learn", "profile"};
    for (size_t i = 0; i < COUNT_OF(events); i++) {
        ck_assert_msg(strstr(json, deem_arena_format(arena, "\"event\": \"%s\"", events[i])), "%s",
                      events[i]);
    }
    finish(world, recorder);
}

static void count_down(const deem_call *call, deem_value *result) {
    result->number = (float)(*(int *)call->user)--;
}

ARENA_TEST(a_method_that_changes_its_answer_cannot_falsify_the_pick) {
    int next = 1;
    deem_registry *registry = new_registry();
    ASSERT_OK(deem_registry_add_method(registry, SIZED(deem_method_desc, .name = "whim",
                                                       .returns = DEEM_FLOAT, .call = count_down,
                                                       .user = &next)));
    deem_world *world =
        world_with(registry, "actions: {b: {priority: 0.5}, a: {priority: whim(), do: {wait: 9}}}\n"
                             "agents: {one: {actions: [b, a]}}\n"
                             "scenarios: {main: {spawn: {name: ann, agent: one}}}\n");
    deem_recorder *recorder = record_with(world, (deem_recorder_desc){.flags = EVERYTHING});
    run_ticks(world, 1, 0.1);
    ck_assert_str_eq(action_of(world, named(world, "ann")), "a");
    TraceValue decision = latest(arena, recorder, RECORD_DECISION, DEEM_NONE);
    ASSERT_AT(decision, "choice.name", "\"a\"");
    ASSERT_AT(decision, "pick", "1");
    ASSERT_AT(decision, "differs", "true");
    finish(world, recorder);
}

ARENA_TEST(of_thousands_of_options_the_pick_and_the_best_are_kept) {
    deem_world *world = world_of("actions:\n"
                                 "  a: {params: {n: {range: [1, 3000]}}, priority: n}\n"
                                 "  b: {priority: 0}\n"
                                 "agents: {one: {actions: [a, b]}}\n");
    TraceValue decision = deem_trace_read_now(arena, world, spawn(world, "one"));
    ASSERT_AT(decision, "omitted", "2001");
    ASSERT_AT(decision, "pick", "998");
    ASSERT_AT(decision, "options.998.args", "[\"3000\"]");
    ASSERT_AT(decision, "options.999.name", "\"b\"");
    deem_world_destroy(world);
}

/* Every event and decision is there, in order of time, and no scoring disagrees with the real one.
 */
static void check_recording(Arena *arena, deem_world *watched, deem_world *unwatched,
                            deem_status (*tick)(deem_world *), uint32_t ticks) {
    deem_recorder *recorder =
        record_with(watched, (deem_recorder_desc){.flags = EVERYTHING, .memory = 1 << 22});
    deem_recorder *second = record_with(watched, (deem_recorder_desc){0});
    const Trace *trace = deem_recorder_trace(recorder);
    double time = 0;
    for (uint32_t i = 0; i < ticks; i++) {
        uint64_t first = trace->end_serial, decisions = stats_of(watched).decisions;
        REQUIRE(tick(watched) == tick(unwatched));
        REQUIRE(deem_world_hash(watched) == deem_world_hash(unwatched));
        uint32_t events = 0;
        TraceCursor cursor = deem_trace_seek(trace, first);
        for (TraceRecord record; deem_trace_next(&cursor, &record); time = record.time) {
            REQUIRE(record.time >= time);
            TraceValue value = deem_trace_read(arena, &record);
            REQUIRE(!value_at(&value, "differs")->number);
            decisions += record.kind == RECORD_DECISION;
            if (record.kind != RECORD_EVENT) continue;
            deem_event event = {.size = sizeof event};
            REQUIRE_OK(deem_world_get_event(watched, events++, &event));
            REQUIRE(record.agent == event.entity &&
                    !strcmp(value_at(&value, "name")->text, event.text));
            REQUIRE(strcmp(value_at(&value, "event")->text, "unknown") != 0);
        }
        REQUIRE(events == deem_world_event_count(watched));
        REQUIRE(decisions >= stats_of(watched).decisions);
        arena_reset(arena);
    }
    deem_world_destroy(unwatched);
    finish(watched, recorder);
    ASSERT_OK(deem_recorder_destroy(second));
}

ARENA_TEST_LOOP(a_recorded_town_is_the_same_town, 4) {
    deem_world_desc desc = {
        .seed = (uint64_t)_i, .threads = 1 + _i % 2, .planning_budget = _i < 2 ? 0 : 40};
    check_recording(arena, town("hamlet", desc), town("hamlet", desc), town_tick, 400);
}

static deem_status plain_tick(deem_world *world) {
    return deem_world_tick(world, 0.1);
}

/* Explaining works on what the planner keeps for later requests, whose work is part of the hash. */
ARENA_TEST_LOOP(explaining_missing_plans_changes_no_later_search, 6) {
    static const char *const searches[] = {"auto", "forward", "backward"};
    const char *yaml = deem_arena_format(
        arena,
        "variables: {gold: int, ore: {type: int, min: 0, max: 9}, luck: {type: float, rate: 1}, "
        "a: bool, b: bool, key: bool}\n"
        "actions:\n"
        "  dig: {effects: [ore += 2, a = true, b = false], do: {wait: 0.2}}\n"
        "  sell: {requires: ore >= 3, effects: [ore -= 3, gold += 7, b = true, a = false]}\n"
        "  find: {requires: luck > 6, effects: key = true}\n"
        "goals:\n"
        "  both: {conditions: [a, b], priority: 4, retry_after: 0.3}\n"
        "  rich: {conditions: gold == 9001, priority: 3, retry_after: 0.5}\n"
        "  open: {conditions: [key, gold > 30], priority: 2, retry_after: 0.2}\n"
        "  work: {conditions: gold > start(gold)}\n"
        "agents: {one: {actions: [dig, sell, find], goals: [both, rich, open, work], "
        "planner: {max_nodes: 300, search: %s}}}\n"
        "scenarios: {main: {spawn: {agent: one, count: 3}}}\n",
        searches[_i % 3]);
    deem_world_desc *desc = SIZED(deem_world_desc, .planning_budget = _i < 3 ? 0 : 150);
    check_recording(arena, world_from(load_text(yaml), desc), world_from(load_text(yaml), desc),
                    plain_tick, 150);
}

ARENA_TEST(every_shipped_scenario_is_recorded_whole_and_unchanged) {
    for (int i = 0; i < shelf_count(); i++) {
        Model *model = load_path(shelf_path(i));
        EACH (const Scenario, scenario, model->scenarios) {
            if (scenario->level && !levels_if_built()) continue;
            deem_world *worlds[2];
            for (int j = 0; j < 2; j++) {
                ASSERT_OK(deem_world_create(model, NULL, &worlds[j]));
                ASSERT_OK(deem_world_start_scenario(worlds[j], scenario->label.name));
            }
            if (stats_of(worlds[0]).agents <= 50) {
                check_recording(arena, worlds[0], worlds[1], plain_tick, 150);
            } else {
                for (int j = 0; j < 2; j++) deem_world_destroy(worlds[j]);
            }
        }
        deem_model_release(model);
    }
}

static deem_world *counted_town(Ledger *ledger) {
    deem_world *world = world_from(
        town_model(SIZED(deem_registry_desc, .allocate = ledger_allocate, .allocate_user = ledger)),
        NULL);
    REQUIRE_OK(deem_world_start_scenario(world, NAME("hamlet")));
    return world;
}

ARENA_TEST(memory_is_bounded_while_the_stream_has_everything) {
    enum { MEMORY = 1 << 17, WORKING_ROOM = 1 << 18 };
    Ledger watched = {0}, unwatched = {0};
    deem_world *world = counted_town(&watched), *twin = counted_town(&unwatched);
    Writer stream = deem_growing_writer(arena);
    deem_recorder *recorder = record_with(world, (deem_recorder_desc){.flags = EVERYTHING,
                                                                      .memory = MEMORY,
                                                                      .write = write_to_writer,
                                                                      .user = &stream});
    run_town(world, 1500);
    run_town(twin, 1500);
    ck_assert_uint_le(watched.peak_bytes, unwatched.peak_bytes + MEMORY + WORKING_ROOM);
    ck_assert_uint_gt(stream.length, 10 * (size_t)MEMORY);

    Trace streamed, saved;
    const Trace *ring = deem_recorder_trace(recorder);
    ck_assert_pstr_eq(deem_trace_open(arena, (FileBytes){stream.buffer, stream.length}, &streamed),
                      NULL);
    ck_assert_pstr_eq(deem_trace_open(arena, saved_trace(arena, recorder), &saved), NULL);
    ck_assert(streamed.is_cut && !saved.is_cut);
    ck_assert_uint_eq(streamed.end_serial, ring->end_serial);
    ck_assert_uint_eq(saved.end_serial, ring->end_serial - ring->first_serial);
    TraceCursor cursors[] = {deem_trace_seek(ring, 0),
                             deem_trace_seek(&streamed, ring->first_serial),
                             deem_trace_seek(&saved, 0)};
    for (uint64_t serial = ring->first_serial; serial < ring->end_serial; serial++) {
        const char *texts[COUNT_OF(cursors)];
        for (size_t i = 0; i < COUNT_OF(cursors); i++) {
            TraceRecord record;
            REQUIRE(deem_trace_next(&cursors[i], &record));
            record.serial = 0;
            TraceValue value = deem_trace_read(arena, &record);
            texts[i] = json_of(arena, &value);
            REQUIRE(!strcmp(texts[i], texts[0]));
        }
    }
    deem_world_destroy(twin);
    finish(world, recorder);
    ck_assert_uint_eq(watched.bytes, 0);
    ck_assert_pstr_eq(deem_trace_open(arena, (FileBytes){stream.buffer, stream.length}, &streamed),
                      NULL);
    ck_assert(!streamed.is_cut);
}

ARENA_TEST(without_memory_records_are_lost_and_the_rest_stays_sound) {
    uint32_t gaps = 0;
    for (size_t refused = 1;; refused++) {
        Ledger ledger = {0};
        deem_world *world = counted_town(&ledger);
        ledger.refused_request = ledger.requests + refused;
        deem_recorder *recorder;
        deem_recorder_desc *desc =
            SIZED(deem_recorder_desc, .flags = EVERYTHING, .memory = 1 << 19);
        if (deem_recorder_create(world, desc, &recorder) == DEEM_OK) {
            for (int i = 0; i < 12; i++) town_tick(world);
            Trace trace;
            REQUIRE(!deem_trace_open(arena, saved_trace(arena, recorder), &trace));
            bool has_gap = count_records(recorder, RECORD_GAP, DEEM_NONE);
            deem_status status = deem_recorder_destroy(recorder);
            REQUIRE(!has_gap || status == DEEM_ERROR_MEMORY);
            gaps += has_gap;
        }
        deem_world_destroy(world);
        REQUIRE(ledger.bytes == 0);
        arena_reset(arena);
        if (!ledger_has_refused(&ledger)) break;
    }
    ck_assert_uint_gt(gaps, 0);
}

static deem_status write_until_full(void *writes_left, const void *bytes, size_t length) {
    (void)bytes, (void)length;
    return (*(int *)writes_left)-- > 0 ? DEEM_OK : DEEM_ERROR_FILE;
}

TEST(a_full_disk_ends_the_stream_and_fails_no_tick) {
    deem_world *world = world_of(DINER("linear"));
    int writes_left = 6;
    deem_recorder *recorder =
        record_with(world, (deem_recorder_desc){.write = write_until_full, .user = &writes_left});
    run_ticks(world, 9, 0.1);
    ck_assert_int_eq(deem_recorder_destroy(recorder), DEEM_ERROR_FILE);
    ck_assert_int_eq(writes_left, -1);
    deem_world_destroy(world);
}

static void destroy_recorder(const deem_call *call, deem_value *result) {
    result->integer = deem_recorder_destroy(*(deem_recorder **)call->user) == DEEM_ERROR_BUSY;
}

TEST(misuse_is_refused) {
    deem_recorder *recorder = NULL;
    deem_registry *registry = new_registry();
    ASSERT_OK(deem_registry_add_method(registry,
                                       SIZED(deem_method_desc, .name = "busy", .returns = DEEM_BOOL,
                                             .call = destroy_recorder, .user = &recorder)));
    deem_world *world = world_with(registry, "actions: {a: {requires: busy(), do: {wait: 9}}}\n"
                                             "agents: {one: {actions: a}}\nentities: {rock: {}}\n");
    const deem_recorder_desc *wrong[] = {
        &(deem_recorder_desc){0}, SIZED(deem_recorder_desc, .memory = 1),
        SIZED(deem_recorder_desc, .map_every = NAN),
        SIZED(deem_recorder_desc, .path = "x", .write = write_to_writer)};
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        ck_assert_int_eq(deem_recorder_create(world, wrong[i], &recorder), DEEM_ERROR_ARGUMENT);
    }
    ck_assert_int_eq(deem_recorder_create(NULL, NULL, &recorder), DEEM_ERROR_ARGUMENT);
    ck_assert_int_eq(
        deem_recorder_create(world, SIZED(deem_recorder_desc, .path = SOURCE_ROOT), &recorder),
        DEEM_ERROR_FILE);
    ck_assert_ptr_null(recorder);
    ASSERT_OK(deem_recorder_create(world, NULL, &recorder));
    ck_assert_int_eq(deem_recorder_choose(recorder, named(world, "rock"), 1), DEEM_ERROR_NOT_AGENT);
    ck_assert_int_eq(deem_recorder_choose_name(recorder, 0, 1), DEEM_ERROR_ARGUMENT);
    ck_assert_int_eq(deem_recorder_save(recorder, NULL, NULL), DEEM_ERROR_ARGUMENT);
    deem_entity agent = spawn(world, "one");
    run_ticks(world, 1, 0.1);
    ck_assert_str_eq(action_of(world, agent), "a");
    deem_world_destroy(world);
    ck_assert_int_eq(deem_recorder_choose(recorder, agent, 1), DEEM_ERROR_ARGUMENT);
    ASSERT_OK(deem_recorder_destroy(recorder));
    ASSERT_OK(deem_recorder_destroy(NULL));
}
