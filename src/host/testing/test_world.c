#include "host/testing/test_world.h"

#include "world/core/world.h"

uint64_t deem_test_seed(const Model *model, const Test *test) {
    if (test->has_seed) return test->seed;
    return test->scenario == NO_INDEX ? 0 : model->scenarios.items[test->scenario].seed;
}

/* A saved world has its own draws, unless a test asks for others. */
static void reseed(World *world, uint64_t seed) {
    View *view = &world->state.view;
    view->seed = seed;
    world->state.random = random_stream(seed, 0);
    uint64_t stream = 0;
    EACH (const Slot, slot, view->entities) {
        Agent *agent = living(view, *slot) ? agent_of(world, *slot) : NULL;
        if (agent) agent->memory.random = random_stream(seed, ++stream);
    }
}

/* What the test says comes on top of the save, and its events count from the saved time. */
static bool start_from_save(Inspector *inspector, Test test, deem_name profile) {
    deem_world *world = inspector->world;
    if (!deem_inspector_check(inspector, deem_world_restore_file(world, test.save)))
        return !strstr(inspector->error, test.save) &&
               deem_inspector_fail(inspector, "`%s`: %s", test.save, inspector->error);
    if (test.has_seed) reseed(world, test.seed);
    ScenarioEvent *events =
        arena_copy(inspector->arena, test.events.items, test.events.count, sizeof *events);
    for (uint32_t i = 0; i < test.events.count; i++) events[i].at += deem_world_time(world);
    test.events.items = events;
    test.scenario = NO_INDEX;
    return (!test.says_profile ||
            deem_inspector_check(inspector, deem_world_set_profile(world, DEEM_NONE, profile))) &&
           deem_inspector_check(inspector, deem_world_start_test(world, &test, &inspector->agent));
}

static bool check_saved_agent(Inspector *inspector, const Test *test) {
    if (inspector->agent || test->agent_name == NO_INDEX) return true;
    return deem_inspector_fail(inspector, "`%s` has no entity called `%s`", test->save,
                               inspector->model->entity_names.items[test->agent_name].text);
}

bool deem_test_world_open(Inspector *inspector, const Test *test, deem_world_desc desc) {
    desc.size = sizeof desc;
    desc.seed = inspector->seed = deem_test_seed(inspector->model, test);
    if (test->profile)
        desc.profile = inspector->model->profiles.items[test->profile - 1].label.name;
    if (!deem_inspector_check(inspector,
                              deem_world_create(inspector->model, &desc, &inspector->world)))
        return false;
    bool is_started =
        test->save
            ? start_from_save(inspector, *test, desc.profile) && check_saved_agent(inspector, test)
            : deem_inspector_check(
                  inspector, deem_world_start_test(inspector->world, test, &inspector->agent));
    return is_started && deem_test_world_give_past(inspector, test);
}

void deem_test_world_close(Inspector *inspector) {
    deem_decision_destroy(inspector->decision);
    deem_search_destroy(inspector->search);
    deem_world_destroy(inspector->world);
    *inspector = (Inspector){
        .arena = inspector->arena, .model = inspector->model, .error = inspector->error};
}

double deem_ticker_next(Ticker *ticker) {
    double slack = ticker->dt * 1e-6;
    double left = ticker->seconds - (double)ticker->count * ticker->dt;
    if (left <= slack) return 0;
    ticker->count++;
    return left < ticker->dt - slack ? left : ticker->dt;
}

bool deem_test_world_play(Inspector *inspector, double seconds) {
    Ticker ticker = {seconds, DEFAULT_TICK_SECONDS};
    for (double dt; (dt = deem_ticker_next(&ticker)) > 0;) {
        if (!deem_inspector_check(inspector, deem_world_tick(inspector->world, dt))) return false;
    }
    return true;
}
