/* Refuses each allocation of a world's life in turn, once or from then on. Each refusal must give a
 * status, leak nothing, and leave a world that runs and saves. */
#include <stdlib.h>

#include "support/ledger.h"
#include "support/shelf.h"
#include "world/audit.h"
#include "world/core/tools.h"
#include "world/story.h"
#include "world/town.h"

typedef struct Life {
    Ledger ledger;
    Model *model, *other;
    deem_name scenario;
    deem_world *world;
    size_t refusals_seen;
} Life;

/* A call must say that memory ran out just when it did. True if it succeeded. */
static bool judge(Life *life, const char *call, deem_status status) {
    bool was_refused = life->ledger.refusals > life->refusals_seen;
    if (was_refused != (status == DEEM_ERROR_MEMORY) || (status && !life->ledger.refusals)) {
        ck_abort_msg("with request %zu refused, %s gave: %s", life->ledger.refused_request, call,
                     deem_status_text(status));
    }
    life->refusals_seen = life->ledger.refusals;
    return status == DEEM_OK;
}

#define TRY(call) judge(life, #call, call)

static void plan(Life *life, deem_entity agent, deem_name goal, uint32_t max_steps) {
    deem_search *search;
    if (!TRY(deem_search_create(life->world, &search))) return;
    deem_search_desc desc = {sizeof desc, .agent = agent, .goal = goal, .max_steps = max_steps,
                             .max_nodes = 300};
    if (TRY(deem_search_start(search, &desc)) && TRY(deem_search_advance(search, 0, NULL))) {
        TRY(deem_search_get_plan(search, SIZED(deem_plan, .cost = 0)));
    }
    deem_search_destroy(search);
}

static void question(Life *life, deem_entity agent, const AgentType *type) {
    uint64_t hash = deem_world_hash(life->world);
    deem_decision *decision;
    TRY(deem_world_decide(life->world, agent, &decision));
    deem_decision_destroy(decision);
    const Option *last = NULL;
    EACH (const Ability, ability, type->abilities) {
        if (ability->option->is_goal) last = ability->option;
    }
    if (last) {
        plan(life, agent, last->label.name, 0);
        /* Too few steps, so that it has to explain. */
        plan(life, agent, last->label.name, 1);
    }
    REQUIRE(deem_world_hash(life->world) == hash);
}

static void visit(Life *life, const AgentType *type) {
    deem_world *world = life->world;
    deem_entity agent;
    if (!TRY(deem_world_spawn(
            world, SIZED(deem_spawn_desc, .agent = type->label.text, .name = "guest"), &agent))) {
        REQUIRE(!deem_world_find(world, NAME("guest")));
        return;
    }
    TRY(deem_world_set_tag(world, agent, "thrifty", 1));
    EACH (const Variable, variable, life->model->variables) {
        if (variable->type != DEEM_STRING || variable->pattern) continue;
        TRY(deem_world_set(world, agent, variable->label.name, TEXT("waste not")));
    }
    deem_entity oldest;
    deem_world_list(world, 0, &oldest, 1);
    EACH (const uint32_t, sensor, type->sensors) {
        deem_name name = life->model->sensors.items[*sensor].label.name;
        if (oldest != agent) TRY(deem_world_sense(world, agent, name, oldest));
    }
    question(life, agent, type);
    TRY(town_tick(world));
    Snapshot one = {0};
    bool is_saved = TRY(deem_world_save_agent(world, agent, keep_snapshot, &one));
    TRY(deem_world_despawn(world, agent));
    if (is_saved && TRY(deem_world_restore_agent(world, one.bytes, one.length, &agent))) {
        TRY(deem_world_despawn(world, agent));
    }
    free(one.bytes);
}

static bool reload_with(Life *life, Model *model) {
    const Model *before = deem_world_view(life->world)->model;
    bool is_done = TRY(deem_world_reload(life->world, model));
    const Model *after = deem_world_view(life->world)->model;
    REQUIRE(after == model || (!is_done && after == before));
    return is_done;
}

static void restore(Life *life, Snapshot snapshot, uint64_t saved_hash) {
    for (int tries = 0; tries < 2; tries++) {
        if (!TRY(deem_world_restore(life->world, snapshot.bytes, snapshot.length))) continue;
        REQUIRE(deem_world_hash(life->world) == saved_hash);
        return;
    }
}

static deem_name smallest_scenario(Model *model) {
    deem_name smallest = 0;
    uint32_t fewest = UINT32_MAX;
    EACH (const Scenario, scenario, model->scenarios) {
        deem_world *world;
        REQUIRE_OK(deem_world_create(model, NULL, &world));
        REQUIRE_OK(deem_world_start_scenario(world, scenario->label.name));
        uint32_t count = deem_world_list(world, 0, NULL, 0);
        if (count < fewest) smallest = scenario->label.name;
        fewest = MIN(fewest, count);
        deem_world_destroy(world);
    }
    return smallest;
}

static void live_briefly(Life *life) {
    if (!TRY(deem_world_create(life->model, SIZED(deem_world_desc, .planning_budget = 100),
                               &life->world)))
        return;
    deem_world *world = life->world;
    if (life->scenario) TRY(deem_world_start_scenario(world, life->scenario));
    for (int i = 0; i < 12; i++) TRY(town_tick(world));
    reload_with(life, life->model);
}

static void live_fully(Life *life) {
    live_briefly(life);
    deem_world *world = life->world;
    if (!world) return;
    uint64_t hash = deem_world_hash(world);
    Snapshot whole = {0};
    bool is_saved = TRY(deem_world_save(world, keep_snapshot, &whole));
    EACH (const AgentType, type, life->model->agents) visit(life, type);
    reload_with(life, life->other);
    TRY(town_tick(world));
    if (reload_with(life, life->model) && is_saved) restore(life, whole, hash);
    free(whole.bytes);
}

static void assert_usable(deem_world *world) {
    for (int i = 0; i < 2; i++) REQUIRE_OK(town_tick(world));
    audit_claims(world);
    Snapshot snapshot;
    REQUIRE_OK(deem_world_save(world, keep_snapshot, &snapshot));
    uint64_t hash = deem_world_hash(world);
    REQUIRE_OK(deem_world_restore(world, snapshot.bytes, snapshot.length));
    REQUIRE(deem_world_hash(world) == hash);
    free(snapshot.bytes);
}

typedef Model *Source(int index, const deem_registry_desc *hooks, const deem_registry *registry);

/* The last is the town, which has handlers. */
static Model *project_model(int index, const deem_registry_desc *hooks,
                            const deem_registry *registry) {
    return index < shelf_count() ? load_path_with(registry, shelf_path(index)) : town_model(hooks);
}

static Model *story_model(int index, const deem_registry_desc *hooks,
                          const deem_registry *registry) {
    (void)hooks;
    return load_text_with(registry, story_at((uint32_t)index)->yaml);
}

static bool has_recipe_book(const Model *model) {
    EACH (const DataTable, table, model->tables) {
        if (row_count(model, table->enumeration) > 100) return true;
    }
    return false;
}

static void refuse_each(Source *source, int index, void (*live)(Life *life), bool stays_refusing) {
    Life life = {0};
    deem_registry_desc hooks = {sizeof hooks, ledger_allocate, &life.ledger,
                                .levels = levels_if_built()};
    deem_registry *registry;
    ASSERT_OK(deem_registry_create(&hooks, &registry));
    life.model = source(index, &hooks, registry);
    life.other = load_text_with(registry, "variables: {newcomer: int}\nentities: {new: {}}");
    deem_registry_destroy(registry);
    life.scenario = smallest_scenario(life.model);
    town_handlers_running = 0;
    const size_t bytes = life.ledger.bytes;
    /* A life with a whole recipe book takes too long to live once for each allocation. */
    const size_t stride = has_recipe_book(life.model) ? 41 : 1;
    for (size_t turn = 1; turn == 1 || life.ledger.refusals; turn += stride) {
        life.ledger =
            (Ledger){.refused_request = turn, .stays_refusing = stays_refusing, .bytes = bytes};
        life.refusals_seen = 0;
        live(&life);
        life.ledger.refused_request = 0;
        if (life.world) assert_usable(life.world);
        deem_world_destroy(life.world);
        REQUIRE(life.ledger.bytes == bytes && !town_handlers_running);
    }
    deem_model_release(life.model);
    deem_model_release(life.other);
}

TEST_LOOP(any_one_allocation_may_be_refused, shelf_count() + 1) {
    refuse_each(project_model, _i, live_fully, false);
}

TEST_ROUNDS(memory_may_run_out_for_good_at_any_point, shelf_count() + 1) {
    refuse_each(project_model, _i, live_fully, true);
}

/* Between them, the stories use every feature. */
TEST_LOOP(any_one_allocation_may_be_refused_in_a_story, (int)story_count()) {
    refuse_each(story_model, _i, live_briefly, false);
}
