/* What planning may take of a tick and of memory, and how it is shared. All is counted, not timed.
 */
#include <math.h>
#include <stdlib.h>

#include "planner/search/search.h"
#include "support/ledger.h"
#include "world/forgery.h"
#include "world/plan/plan.h"

enum { BUDGET = 20000, MIB = 1 << 20 };

#define DEFINITIONS(size)                                                                         \
    "variables: {a: int, b: int, c: int, aim: {type: int, default: 1001}, jobs: int, at: "        \
    "entity,\n"                                                                                   \
    "  wood: int, logs: {type: int, min: 0, max: 3, default: 3}}\n"                               \
    "actions:\n"                                                                                  \
    "  up_a: {effects: [a += 2], do: [{wait: 99}]}\n"                                             \
    "  up_b: {effects: [b += 2], do: [{wait: 99}]}\n"                                             \
    "  up_c: {effects: [c += 2], do: [{wait: 99}]}\n"                                             \
    "  toil: {effects: [jobs += 1], do: [{wait: 0.1}]}\n"                                         \
    "  walk: {target: {tag: tree}, cost: '1 + distance(self, target)', effects: [at = target]}\n" \
    "  leap: {target: {tag: tree}, effects: [at = target]}\n"                                     \
    "  chop: {target: {tag: tree}, requires: [at == target, target.logs > 0],\n"                  \
    "    effects: [target.logs -= 1, wood += 1]}\n"                                               \
    "  count: {target: {tag: tree}, effects: [wood += target.logs]}\n"                            \
    "  muse: {lookahead: true, priority: 2, do: [{run: dream}]}\n"                                \
    "  scheme: {lookahead: true, priority: 2, cooldown: 999,\n"                                   \
    "    do: [{first_of: [{sequence: [{run: warm_up}, {check: a < 0}]}, {run: warm_up}]},\n"      \
    "      {run: solve}]}\n"                                                                      \
    "goals:\n"                                                                                    \
    "  warm_up: {conditions: [a >= 40, b >= 40, c >= 40]}\n"                                      \
    "  work: {conditions: [jobs >= start(jobs) + 1]}\n"                                           \
    "  dream: {conditions: [a + b + c == aim], retry_after: 0}\n"                                 \
    "  solve: {conditions: [a >= " size ", b >= " size ", c >= " size "]}\n"                      \
    "  gather: {conditions: [wood >= 1]}\n"                                                       \
    "  fell: {target: {tag: tree}, conditions: [target.logs == 0], retry_after: 999}\n"           \
    "agents:\n"                                                                                   \
    "  worker: {actions: [toil], goals: [work]}\n"                                                \
    "  blind: {actions: [up_a, up_b, up_c], planner: {heuristic: none, search: forward}}\n"       \
    "  solver: {extends: blind, goals: [solve]}\n"                                                \
    "  dreamer: {extends: blind, goals: [dream]}\n"                                               \
    "  napper: {extends: dreamer, think_every: 0, planner: {max_nodes: 8000}}\n"                  \
    "  muser: {extends: dreamer, actions: [muse]}\n"                                              \
    "  schemer: {extends: solver, actions: [scheme]}\n"                                           \
    "  walker: {actions: [walk, chop], goals: [gather]}\n"                                        \
    "  leaper: {actions: [leap, chop], goals: [gather]}\n"                                        \
    "  counter: {actions: [count], goals: [gather]}\n"                                            \
    "  feller: {actions: [toil], goals: [fell]}\n"

static const char yaml[] = DEFINITIONS("70");

static deem_world *world_on(Ledger *ledger, deem_world_desc desc) {
    deem_registry *registry;
    ASSERT_OK(deem_registry_create(
        ledger ? SIZED(deem_registry_desc, .allocate = ledger_allocate, .allocate_user = ledger)
               : NULL,
        &registry));
    deem_model *model = load_text_with(registry, yaml);
    deem_registry_destroy(registry);
    desc.size = sizeof desc;
    return world_from(model, &desc);
}

static deem_world *plain_world(void) {
    return world_on(NULL, (deem_world_desc){0});
}

static void spawn_many(deem_world *world, const char *type, uint32_t count) {
    while (count--) spawn(world, type);
}

/* In a spiral, whose first `bare` have no logs. */
static deem_entity plant(deem_world *world, uint32_t count, uint32_t bare) {
    static const char *const tags[] = {"tree"};
    deem_entity tree = DEEM_NONE;
    for (uint32_t i = 0; i < count; i++) {
        const float radius = 3 * sqrtf((float)i + 1), angle = 2.4f * (float)i;
        deem_spawn_desc desc = {sizeof desc, .tags = tags, .tag_count = 1,
                                .position = {radius * cosf(angle), 0, radius * sinf(angle)}};
        REQUIRE_OK(deem_world_spawn(world, &desc, &tree));
        if (i < bare) set(world, tree, "logs", INT(0));
    }
    return tree;
}

typedef struct Tally {
    uint32_t ticks, plans, failures;
    uint64_t most_nodes; /* of one tick */
} Tally;

static void tick(deem_world *world, Tally *tally) {
    const uint64_t before = stats_of(world).nodes;
    run_ticks(world, 1, 0.02);
    tally->most_nodes = MAX(tally->most_nodes, stats_of(world).nodes - before);
    tally->plans += count_events(world, DEEM_EVENT_PLAN);
    tally->failures += count_events(world, DEEM_EVENT_NO_PLAN);
    tally->ticks++;
}

static Tally run_until_ended(deem_world *world, uint32_t searches) {
    Tally tally = {0};
    while (tally.plans + tally.failures < searches && tally.ticks < 2000) tick(world, &tally);
    ck_assert_uint_ge(tally.plans + tally.failures, searches);
    return tally;
}

static uint32_t plans_beside(const char *rival, uint32_t count) {
    deem_world *world = plain_world();
    spawn_many(world, rival, count);
    spawn_many(world, "worker", 100);
    Tally tally = {0};
    while (tally.ticks < 30) tick(world, &tally);
    tally.plans = 0;
    while (tally.ticks < 120) tick(world, &tally);
    deem_world_destroy(world);
    return tally.plans;
}

TEST(hopeless_searches_do_not_crowd_out_short_ones) {
    const uint32_t alone = plans_beside("dreamer", 0);
    ck_assert_uint_gt(alone, 1000);
    ck_assert_uint_ge(plans_beside("dreamer", 80), alone * 95 / 100);
    ck_assert_uint_ge(plans_beside("napper", 30), alone * 9 / 10);
}

TEST(a_long_search_ends_among_endless_short_ones) {
    deem_world *world = world_on(NULL, (deem_world_desc){.planning_budget = 4000});
    spawn_many(world, "worker", 3000);
    const deem_entity solver = spawn(world, "solver");
    for (int i = 0; i < 400 && !*action_of(world, solver); i++) run_ticks(world, 1, 0.1);
    ck_assert_str_eq(action_of(world, solver), "up_a");
    ck_assert_uint_gt(stats_of(world).planning, 100);
    deem_world_destroy(world);
}

static const Setbacks *setbacks_of(const deem_world *world, deem_entity agent) {
    return &agent_of(world, (Slot)agent)->track.goal_state->setbacks;
}

static deem_world *with_napper(deem_entity *napper) {
    deem_world *world = plain_world();
    *napper = spawn(world, "napper");
    run_until_ended(world, 4);
    return world;
}

TEST(a_search_that_keeps_failing_backs_off_but_a_cheap_one_is_not_held_up) {
    deem_entity napper;
    deem_world *world = with_napper(&napper);
    const uint64_t before = stats_of(world).nodes;
    const Tally tally = run_until_ended(world, 5);
    ck_assert_uint_lt((stats_of(world).nodes - before) / tally.ticks, BUDGET / 3);
    set(world, napper, "aim", INT(4));
    run_ticks(world, 1, 0.02);
    only_event(world, DEEM_EVENT_PLAN);
    ck_assert_uint_eq(setbacks_of(world, napper)->count, 0);
    deem_world_destroy(world);
}

TEST(backing_off_outlasts_a_reload_unless_something_was_edited) {
    deem_entity napper;
    deem_world *world = with_napper(&napper);
    reload(world, load_text(yaml));
    ck_assert_uint_eq(setbacks_of(world, napper)->count, 3);
    reload(world, load_text(DEFINITIONS("72")));
    ck_assert_uint_eq(setbacks_of(world, napper)->count, 0);
    deem_world_destroy(world);
}

typedef struct Reasons {
    Observer observer;
    char text[4096];
} Reasons;

static void note_reasons(Observer *observer, Slot agent, Planner *planner) {
    (void)agent;
    Writer writer = deem_writer(((Reasons *)observer)->text, sizeof((Reasons *)observer)->text);
    WhyLines lines;
    ASSERT_OK(deem_planner_explain(planner, &lines));
    EACH (const WhyLine, line, lines) deem_write(&writer, line->text);
}

static void assert_fails_with(deem_world *world, const char *words) {
    Reasons reasons = {{.found_no_plan = note_reasons}};
    world->observers = &reasons.observer;
    ck_assert_uint_eq(run_until_ended(world, 1).plans, 0);
    world->observers = NULL;
    ck_assert_msg(strstr(reasons.text, words), "%s", reasons.text);
}

TEST(backing_off_is_explained) {
    deem_entity napper;
    deem_world *world = with_napper(&napper);
    assert_fails_with(world, "its long searches back off");
    deem_world_destroy(world);
}

static const struct {
    const char *type;
    uint32_t trees, bare;
} woods[] = {{"counter", 20000}, {"walker", 20000}, {"walker", 5000, 200}, {"leaper", 500}};

TEST_LOOP(binding_many_targets_keeps_to_the_budget, COUNT_OF(woods)) {
    deem_world *world = plain_world();
    plant(world, woods[_i].trees, woods[_i].bare);
    spawn_many(world, woods[_i].type, 8);
    const Tally tally = run_until_ended(world, 8);
    ck_assert_uint_le(tally.most_nodes, 2 * BUDGET);
    ck_assert_uint_gt(stats_of(world).nodes, 4 * BUDGET);
    ck_assert_uint_eq(tally.failures, 0);
    deem_world_destroy(world);
}

static deem_search *search_to_end(deem_world *world, deem_entity agent, const char *goal) {
    deem_search *search;
    ASSERT_OK(deem_search_create(world, &search));
    ASSERT_OK(
        deem_search_start(search, SIZED(deem_search_desc, .agent = agent, .goal = NAME(goal))));
    ASSERT_OK(deem_search_advance(search, 0, NULL));
    return search;
}

TEST_LOOP(a_task_that_is_bound_in_pieces_has_the_same_plan, 3) {
    deem_world *world = world_on(NULL, (deem_world_desc){.planning_budget = 700});
    plant(world, 5000, woods[_i].bare);
    deem_search *search = search_to_end(world, spawn(world, woods[_i].type), "gather");
    const PlanResult *whole = deem_planner_result(search->planner);
    ck_assert_uint_gt(run_until_ended(world, 1).ticks, 1);
    const deem_event plan = only_event(world, DEEM_EVENT_PLAN);
    ck_assert(plan.step_count == whole->steps.count && plan.cost == (float)whole->cost);
    deem_search_destroy(search);
    deem_world_destroy(world);
}

TEST_LOOP(the_goals_of_a_lookahead_keep_to_the_budget, 2) {
    deem_world *world = plain_world();
    spawn_many(world, _i ? "muser" : "schemer", 4);
    Tally tally = {0};
    uint32_t ended = 0;
    while (ended < 4 && tally.ticks < 100) {
        tick(world, &tally);
        for (uint32_t i = 0; i < deem_world_event_count(world); i++) {
            const deem_event event = event_at(world, i);
            ended += _i ? event.kind == DEEM_EVENT_NO_PLAN && event.name == NAME("muse")
                        : event.kind == DEEM_EVENT_START && event.name == NAME("scheme");
        }
    }
    ck_assert_uint_eq(ended, 4);
    ck_assert_uint_gt(stats_of(world).nodes, 5 * BUDGET);
    ck_assert_uint_le(tally.most_nodes, BUDGET * 3 / 2);
    deem_world_destroy(world);
}

TEST(trying_target_after_target_counts_against_the_budget) {
    deem_world *world = plain_world();
    plant(world, 1000, 0);
    spawn(world, "feller");
    Tally tally = {0};
    tick(world, &tally);
    ck_assert(tally.failures > 10 && tally.failures <= BUDGET / 500);
    ck_assert_uint_eq(run_until_ended(world, 1000 - tally.failures).failures,
                      1000 - tally.failures);
    run_ticks(world, 50, 0.02);
    ck_assert_uint_eq(stats_of(world).searches, 1000);
    deem_world_destroy(world);
}

static const struct {
    const char *type;
    uint32_t count, trees, budget;
} gluttons[] = {{"dreamer", 12},     {"dreamer", 12, 0, UINT32_MAX}, {"solver", 12},
                {"leaper", 8, 1000}, {"counter", 8, 10000},          {"muser", 8}};

TEST_LOOP(the_cap_on_memory_holds_and_memory_is_given_back, COUNT_OF(gluttons)) {
    enum { CAP = 8 * MIB };
    Ledger ledger = {0};
    deem_world *world = world_on(
        &ledger, (deem_world_desc){.planning_budget = gluttons[_i].budget, .planner_memory = CAP});
    plant(world, gluttons[_i].trees, 0);
    deem_entity agents[12];
    for (uint32_t i = 0; i < gluttons[_i].count; i++) agents[i] = spawn(world, gluttons[_i].type);
    const size_t before = ledger.peak_bytes = ledger.bytes;
    run_until_ended(world, gluttons[_i].count);
    ck_assert_uint_gt(ledger.peak_bytes - before, CAP / 4);
    ck_assert_uint_le(ledger.peak_bytes - before, CAP);
    for (uint32_t i = 0; i < gluttons[_i].count; i++)
        ASSERT_OK(deem_world_despawn(world, agents[i]));
    run_ticks(world, 1, 0.02);
    ck_assert_uint_le(deem_planner_bytes(world), CAP / 6);
    deem_world_destroy(world);
}

TEST(planners_that_stand_idle_give_back_nearly_all) {
    Ledger ledger = {0};
    deem_world *world = world_on(&ledger, (deem_world_desc){0});
    spawn_many(world, "solver", 2);
    run_until_ended(world, 2);
    const size_t busy = ledger.bytes, held = deem_planner_bytes(world);
    ck_assert_uint_gt(held, 2 * MIB);
    run_ticks(world, 256, 0.02);
    ck_assert_uint_lt(deem_planner_bytes(world), MIB / 8);
    ck_assert_double_eq_tol((double)(busy - ledger.bytes),
                            (double)(held - deem_planner_bytes(world)), 32768);
    deem_world_destroy(world);
}

TEST_LOOP(a_search_at_the_cap_ends_as_a_limit_that_names_it, 2) {
    deem_world *world = world_on(NULL, (deem_world_desc){.planner_memory = (uint64_t)4 * MIB});
    plant(world, _i ? 10000 : 0, 0);
    const deem_entity agent = spawn(world, _i ? "counter" : "dreamer");
    deem_search *search = search_to_end(world, agent, _i ? "gather" : "dream");
    deem_plan plan = {sizeof plan};
    deem_why why = {sizeof why};
    ASSERT_OK(deem_search_get_plan(search, &plan));
    ASSERT_OK(deem_search_get_why(search, 0, &why));
    ck_assert_uint_eq(plan.outcome, DEEM_PLAN_LIMIT);
    ck_assert_str_eq(
        why.text,
        "the search gave up at 4.0 MiB, which is what `planner_memory` allows one search");
    ASSERT_OK(deem_search_cancel(search));
    ck_assert_uint_lt(deem_planner_bytes(world), MIB / 2);
    deem_search_destroy(search);
    assert_fails_with(world, "`planner_memory`");
    deem_world_destroy(world);
}

static uint64_t real_work(const deem_world *world) {
    uint64_t work = 0;
    for (int i = 0; i < SEARCH_SLOTS; i++) {
        const SearchSlot *search_slot = &world->search_slots[i];
        if (search_slot->planner) work += deem_planner_result(search_slot->planner)->work;
    }
    return work;
}

static deem_world *copy_of(deem_world *world, deem_world_desc desc) {
    Snapshot snapshot = save(world);
    deem_world *copy = world_on(NULL, desc);
    ASSERT_OK(deem_world_restore(copy, snapshot.bytes, snapshot.length));
    free(snapshot.bytes);
    return copy;
}

TEST_LOOP(a_restore_catches_up_over_many_ticks, 4) {
    deem_world *world = plain_world();
    spawn_many(world, "solver", 8);
    run_ticks(world, 8 + 7 * (uint32_t)_i, 0.02);
    ck_assert_uint_eq(stats_of(world).planning, 8);
    deem_world *copy = copy_of(world, (deem_world_desc){0});
    ck_assert_uint_lt(real_work(copy), BUDGET / 10);
    for (int i = 0; stats_of(world).planning; i++) {
        const uint64_t before = real_work(copy);
        run_ticks(world, 1, 0.02);
        run_ticks(copy, 1, 0.02);
        ck_assert_uint_eq(deem_world_hash(copy), deem_world_hash(world));
        ck_assert_uint_le(real_work(copy), before + (uint64_t)5 * BUDGET);
    }
    deem_world_destroy(copy);
    deem_world_destroy(world);
}

TEST_LOOP(forged_bands_and_leads_do_no_harm, 2) {
    deem_world *world = world_on(NULL, (deem_world_desc){.planning_budget = 4000});
    spawn_many(world, "napper", 2);
    run_until_ended(world, 2);
    spawn(world, _i ? "schemer" : "solver");
    const SearchSlot *led = NULL;
    while (!led) {
        run_ticks(world, 1, 0.02);
        for (int i = 0; i < SEARCH_SLOTS; i++) {
            const SearchSlot *each = &world->search_slots[i];
            if (each->agent && each->lead.is_on &&
                (_i ? each->goals.words.count : each->lead.outcome == DEEM_PLAN_FOUND))
                led = each;
        }
    }
    Snapshot snapshot = save(world);
    size_t at = HEADER_WORDS;
    while (word_at(snapshot, at) != section_tag("BAND")) at += 2 + word_at(snapshot, at + 1);
    Random random = random_stream(1, 1);
    uint32_t accepted = 0;
    for (size_t i = at + 2; i < snapshot.length / 4; i++) {
        const uint32_t word = word_at(snapshot, i);
        set_word(snapshot, i, lie_about(&random, word));
        seal(snapshot);
        accepted += deem_world_restore(world, snapshot.bytes, snapshot.length) == DEEM_OK;
        run_ticks(world, 1, 0.02);
        set_word(snapshot, i, word);
    }
    ck_assert(accepted > 0 && accepted < snapshot.length / 4 - at - 2);
    free(snapshot.bytes);
    deem_world_destroy(world);
}

/* Searches of every kind compete for slots and memory, while trees come and go. */
TEST_LOOP(restores_and_threads_make_no_difference_to_a_crowded_planner, 2) {
    deem_world_desc desc = {.planning_budget = 8000, .planner_memory = _i ? 8 * MIB : 0};
    deem_world *worlds[] = {world_on(NULL, desc), world_on(NULL, desc)};
    static const char *const types[] = {"dreamer", "napper", "solver",  "walker",
                                        "worker",  "muser",  "counter", "schemer"};
    deem_entity last = DEEM_NONE;
    for (int i = 0; i < 2; i++) {
        last = plant(worlds[i], 4200, 40);
        for (uint32_t at = 0; at < 13; at++) spawn(worlds[i], types[at % 8]);
    }
    desc.threads = 2;
    Tally tally = {0};
    while (tally.ticks < 150) {
        if (tally.ticks % 7 == 2) {
            deem_world *copy = copy_of(worlds[1], desc);
            deem_world_destroy(worlds[1]);
            worlds[1] = copy;
        }
        for (int i = 0; i < 2; i++) ASSERT_OK(deem_world_despawn(worlds[i], last));
        for (int i = 0; i < 2; i++) last = plant(worlds[i], 2, 2);
        tick(worlds[0], &tally);
        run_ticks(worlds[1], 1, 0.02);
        ck_assert_msg(deem_world_hash(worlds[0]) == deem_world_hash(worlds[1]), "tick %u",
                      tally.ticks);
    }
    ck_assert(tally.plans > 10 && tally.failures > 2);
    for (int i = 0; i < 2; i++) deem_world_destroy(worlds[i]);
}
