/* The world that `deem studio` runs by itself. */
#include "base/os/threads.h"
#include "host/testing/test_world.h"
#include "studio/studio.h"

/* The page waits for its frames meanwhile. */
#define LONGEST_BURST 0.012

void deem_sandbox_close(Studio *studio) {
    deem_world *world = studio->inspector.world;
    deem_studio_show(studio, NULL);
    deem_world_destroy(world);
}

static uint32_t scenario_of(Sandbox *sandbox, const Model *model) {
    if (sandbox->has_scenario && !sandbox->scenario) return NO_INDEX;
    uint32_t index = model_find(model, NAME_SCENARIO, sandbox->scenario);
    if (index == NO_INDEX && model->scenarios.count) index = 0;
    sandbox->scenario = index == NO_INDEX ? 0 : model->scenarios.items[index].label.name;
    return index;
}

/* So that a project without a scenario has something to show. */
static bool spawn_one_of_each(Inspector *inspector) {
    deem_stats stats = {.size = sizeof stats};
    deem_world_get_stats(inspector->world, &stats);
    for (uint32_t i = 0; !stats.agents && i < inspector->model->agents.count; i++) {
        deem_spawn_desc desc = {.size = sizeof desc,
                                .agent = inspector->model->agents.items[i].label.text,
                                .position = {2 * (float)i}};
        if (!deem_inspector_check(inspector, deem_world_spawn(inspector->world, &desc, NULL)))
            return false;
    }
    return true;
}

void deem_sandbox_restart(Studio *studio) {
    deem_sandbox_close(studio);
    const Load *load = deem_desk_current(&studio->desk);
    Inspector inspector = {&studio->scratch, load ? load->model : NULL,
                           .error = "the project has errors"};
    bool is_open = false;
    if (load) {
        Test test = blank_test();
        test.scenario = scenario_of(&studio->sandbox, load->model);
        test.has_seed = studio->sandbox.has_seed;
        test.seed = studio->sandbox.seed;
        test.profile = model_find(load->model, NAME_PROFILE, studio->sandbox.profile) + 1;
        test.level = model_find(load->model, NAME_LEVEL, studio->sandbox.level) + 1;
        test.says_profile = studio->sandbox.profile == deem_name_of("none");
        is_open = deem_test_world_open(&inspector, &test, (deem_world_desc){0}) &&
                  (test.scenario != NO_INDEX || spawn_one_of_each(&inspector));
    }
    if (is_open) {
        deem_studio_show(studio, inspector.world);
        deem_sandbox_look(studio);
        return;
    }
    deem_test_world_close(&inspector);
    studio->inspector.error = inspector.error;
    deem_studio_note_error(studio);
}

void deem_sandbox_look(Studio *studio) {
    Inspector *inspector = &studio->inspector;
    if (studio->mode != MODE_SANDBOX || !studio->pace.is_paused) return;
    if (!deem_inspector_check(inspector, deem_world_look(inspector->world)))
        deem_studio_note_error(studio);
}

bool deem_sandbox_tick(Studio *studio) {
    Inspector *inspector = &studio->inspector;
    deem_rewind_note(studio);
    if (!deem_inspector_check(inspector, deem_world_tick(inspector->world, DEFAULT_TICK_SECONDS))) {
        deem_studio_note_error(studio);
        pace_pause(&studio->pace);
        return false;
    }
    deem_recording_update(studio);
    return true;
}

double deem_sandbox_advance(Studio *studio, double elapsed) {
    Pace *pace = &studio->pace;
    if (!studio->inspector.world || pace->is_paused) return INFINITY;
    double deadline = deem_clock() + LONGEST_BURST;
    pace->owed += elapsed * pace->speed;
    while (!pace->is_paused && pace->owed >= DEFAULT_TICK_SECONDS && deem_sandbox_tick(studio)) {
        pace->owed -= DEFAULT_TICK_SECONDS;
        /* A world that cannot keep up runs slower, rather than falling ever further behind. */
        if (deem_clock() > deadline) pace->owed = fmin(pace->owed, DEFAULT_TICK_SECONDS * 0.999);
    }
    return fmax(DEFAULT_TICK_SECONDS - pace->owed, 0) / pace->speed;
}
