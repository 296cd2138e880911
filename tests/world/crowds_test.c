/* What must hold among many agents: of the dead, of claims, and of the budget for thinking. */
#include <stdio.h>

#include "state/keyed_storage.h"
#include "state/lessons.h"
#include "world/audit.h"
#include "world/core/world.h"
#include "world/crowd_projects.h"
#include "world/twins.h"

/* One that is dead must keep its slot for as long as it is an argument. */
static void check_argument(void *context, deem_type type, uint32_t enumeration, Value *value) {
    (void)enumeration;
    const State *state = context;
    if (type != DEEM_ENTITY || !is_gone(&state->view, value->u)) return;
    EACH (const Slot, slot, state->despawned) {
        if (*slot == value->u) return;
    }
    ck_abort_msg("an argument has lost its slot");
}

static void check_memory_of(const State *state, Slot agent) {
    const View *view = &state->view;
    const Memory *memory = memory_of(view, agent);
    for (uint32_t i = 0; i < type_of(view, agent)->sensors.count; i++) {
        EACH (const Percept, percept, memory->senses[i].held)
            REQUIRE(view->is_alive[percept->entity]);
    }
    EACH (const Cooldown, cooldown, memory->cooldowns)
        REQUIRE(!is_gone(view, cooldown->entity) || cooldown->until <= view->time);
    if (memory->social) {
        EACH (const Lesson, lesson, memory->social->lessons)
            REQUIRE(!is_gone(view, lesson->target));
    }
    deem_agent_visit_values(view, agent, check_argument, (void *)state);
}

static void check_references(const State *state) {
    const View *view = &state->view;
    EACH (const Slot, slot, view->entities) {
        REQUIRE(!is_gone(view, *slot));
        EACH (const uint32_t, index, view->model->entity_variables) {
            const Variable *variable = &view->model->variables.items[*index];
            if (!variable->key_type) {
                REQUIRE(!is_gone(view, storage_get(&view->variables, variable, *slot).u));
                continue;
            }
            const Keyed keyed = view_keyed(view, variable, *slot);
            for (uint32_t i = 0; i < keyed_count(&keyed); i++)
                REQUIRE(view->is_alive[keyed_entry(&keyed, i)->u]);
        }
    }
    EACH (const Slot, agent, state->agents) check_memory_of(state, *agent);
}

/* Few die at a time, or their filter would let every agent through. */
TEST_ROUNDS(no_reference_to_the_dead_is_left, 5) {
    static Author author;
    author_begin(&author, first_seed() + (uint64_t)_i);
    write_crowd_project(&author, 1, true);
    Twin twin;
    twin_open(&twin, author.text, (deem_world_desc){0});
    const State *state = &twin.world->state;
    for (uint64_t tick = 0; tick < 30; tick++) {
        twin_stir(&twin, random_stream(author.seed, tick));
        twin_tick(&twin, 0.05);
        const Slot agent = state->agents.items[random_below(&author.random, state->agents.count)];
        const Memory *memory = memory_of(&state->view, agent);
        if (memory && memory->senses->held.count) {
            const deem_entity seen = handle_of(&state->view, memory->senses->held.items->entity);
            deem_world_set(twin.world, handle_of(&state->view, agent), NAME("friend"),
                           ENTITY(seen));
            deem_world_despawn(twin.world, seen);
        }
        /* This clears up as the beginning of a tick does. */
        ASSERT_OK(deem_world_look(twin.world));
        check_references(state);
    }
    deem_world_destroy(twin.world);
}

static deem_world *market(const char *more_keys, int jobs, deem_world_desc desc) {
    char yaml[1024];
    (void)snprintf(yaml, sizeof yaml,
                   "variables: {pay: float}\n"
                   "actions: {work: {target: {tag: job, claim: true}, inertia: 99, %s\n"
                   "  considerations: [{input: target.pay}], do: [{wait: 99}]}}\n"
                   "agents: {worker: {actions: [work]}}\n"
                   "scenarios: {main: {spawn: [{agent: worker, count: 150},\n"
                   "  {tags: [job], count: %d, state: {pay: 'random(0.1, 1.0)'}}]}}\n",
                   more_keys, jobs);
    desc.size = sizeof desc;
    return world_from(load_text(yaml), &desc);
}

TEST_LOOP(a_crowd_that_wants_the_same_claims_is_served_in_two_ticks, 4) {
    const int jobs = _i % 2 ? 100 : 150;
    deem_world *world = market(_i < 2 ? "" : "channels: hands,", jobs, (deem_world_desc){0});
    run_ticks(world, 2, 0.02);
    ck_assert_uint_eq(stats_of(world).actions, jobs);
    run_ticks(world, 3, 0.02);
    ck_assert_uint_eq(stats_of(world).actions, jobs);
    audit_claims(world);
    deem_world_destroy(world);
}

TEST(deciding_anew_keeps_to_the_budget) {
    deem_world *world = market("", 150, (deem_world_desc){.decision_budget = 160});
    for (int tick = 0; stats_of(world).actions < 150; tick++) {
        const uint64_t before = stats_of(world).decisions;
        run_ticks(world, 1, 0.02);
        ck_assert(tick < 30 && stats_of(world).decisions - before <= 160);
    }
    deem_world_destroy(world);
}

/* A decision is 1 of work for the light, 20 for the heavy, and 1,000 for the giant. */
static const char thinkers[] =
    "variables: {thoughts: int}\n"
    "actions:\n  count: {effects: [thoughts += 1]}\n"
    "  weigh: {params: {n: {range: [1, 10]}}, considerations: [{input: n / 10}],\n"
    "    effects: [thoughts += 1]}\n"
    "  brood: {params: {n: {range: [1, 1000]}}, effects: [thoughts += 1]}\n"
    "agents:\n  light: {tags: [light], think_every: 0, actions: [count]}\n"
    "  heavy: {tags: [heavy], think_every: 0, actions: [weigh]}\n"
    "  giant: {tags: [giant], think_every: 0, actions: [brood]}\n"
    "scenarios: {main: {spawn: [{agent: heavy, count: 40}, {agent: giant},\n"
    "  {agent: light, count: 600}]}}\n";

/* Those of all with a tag. `least` is lowered to the fewest that any has had. */
static int32_t count_thoughts(const deem_world *world, const char *tag, int32_t *least) {
    deem_entity agents[600];
    int32_t total = 0;
    for (uint32_t i = deem_world_list(world, NAME(tag), agents, COUNT_OF(agents)); i--;) {
        deem_value value;
        REQUIRE_OK(deem_world_get(world, agents[i], NAME("thoughts"), &value));
        total += value.integer;
        *least = MIN(*least, value.integer);
    }
    return total;
}

TEST(a_thinking_budget_is_kept_starves_nobody_and_ignores_threads) {
    enum { BUDGET = 450 };
    Twin twins[2];
    for (uint32_t i = 0; i < 2; i++)
        twin_open(&twins[i], thinkers,
                  (deem_world_desc){.threads = 1 + i, .thinking_budget = BUDGET});
    const deem_world *world = twins[0].world;
    int32_t work = 0, least = 0;
    for (int tick = 0; tick < 30; tick++) {
        for (int i = 0; i < 2; i++) twin_tick(&twins[i], 0.02);
        const int32_t before = work;
        least = INT32_MAX;
        /* What costs more than the whole budget has a tick to itself. */
        work = count_thoughts(world, "light", &least) +
               20 * count_thoughts(world, "heavy", &least) +
               BUDGET * count_thoughts(world, "giant", &least);
        ck_assert(work > before && work - before <= BUDGET);
    }
    ck_assert_int_ge(least, 5);
    ck_assert_pstr_eq(twins_differ(&twins[0], &twins[1]), NULL);
    for (int i = 0; i < 2; i++) deem_world_destroy(twins[i].world);
}

/* Ana waits for Cy and for Bo at once, and then Bo asks her. */
TEST(a_circle_through_a_second_request_is_undone) {
    deem_world *world = world_of(
        "actions:\n  serve: {on_request: true, tier: 1, do: [{wait: 5}]}\n"
        "  pass: {on_request: true, tier: 1, do: [{wait: 0.3}, {run: ask_ana}]}\n"
        "  ask_cy: {request: {action: serve, from: {tag: cy}, patience: 50}}\n"
        "  ask_bo: {request: {action: pass, from: {tag: bo}, patience: 50}}\n"
        "  ask_ana: {request: {action: serve, from: {tag: ana}, patience: 50}}\n"
        "  both: {tier: 2, cooldown: 99, do: [{together: [{run: ask_cy}, {run: ask_bo}]}]}\n"
        "agents:\n  ana: {tags: [ana], actions: [both, serve]}\n"
        "  bo: {tags: [bo], actions: [pass]}\n  cy: {tags: [cy], actions: [serve]}\n"
        "entities: {ana: {agent: ana}, bo: {agent: bo}, cy: {agent: cy}}\n");
    uint32_t asks = 0;
    for (int tick = 0; !count_events(world, DEEM_EVENT_ASK_END); tick++) {
        ck_assert_int_lt(tick, 10);
        run_ticks(world, 1, 0.1);
        asks += count_events(world, DEEM_EVENT_ASK);
    }
    uint32_t index = 0;
    while (event_at(world, index).kind != DEEM_EVENT_ASK_END) index++;
    const deem_event end = event_at(world, index);
    ck_assert(asks == 3 && end.entity == named(world, "bo") && end.target == named(world, "ana"));
    ck_assert_str_eq(end.detail, "it would have them wait for each other");
    deem_world_destroy(world);
}
