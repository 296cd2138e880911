#include "base/attempt.h"
#include "host/testing/test_world.h"
#include "host/testing/trial.h"

void deem_trial_fail(Trial *trial, Place place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = deem_arena_vformat(trial->inspector.arena, format, arguments);
    va_end(arguments);
    ARENA_PUSH(trial->inspector.arena, trial->failures, (Failure){place, message});
}

static bool ask(Trial *trial) {
    const Test *test = trial->test;
    Inspector *inspector = &trial->inspector;
    bool decides = is_expected(test->expect.picks.place) || test->expect.scores.count;
    bool plans = is_expected(test->goal.place);
    if (!inspector->agent && test->agent_name != NO_INDEX) {
        /* An event has spawned it since. */
        inspector->agent = deem_world_find(
            inspector->world, inspector->model->entity_names.items[test->agent_name].name);
    }
    if ((decides || plans) && !deem_inspector_check(inspector, deem_world_look(inspector->world)))
        return false;
    return (!decides || deem_trial_choices(trial)) && (!plans || deem_trial_plan(trial));
}

static bool begin_seed(Trial *trial) {
    Inspector *inspector = &trial->inspector;
    deem_test_world_close(inspector);
    arena_rewind(inspector->arena, trial->seed_mark);
    Test seeded = *trial->test;
    if (trial->next_seed) {
        seeded.seed = deem_test_seed(inspector->model, trial->test) + trial->next_seed;
        seeded.has_seed = true;
    }
    if (!deem_test_world_open(inspector, &seeded, (deem_world_desc){0})) return false;
    if (seeded.runs) deem_trial_begin_run(trial);
    return true;
}

Trial *deem_test_begin_part(Arena *arena, Model *model, const Test *test, uint32_t first,
                            uint32_t count) {
    Trial *trial = ARENA_RAW(arena, Trial, 1);
    *trial = (Trial){{arena, model}, test, .next_seed = first, first + count, .is_part = true};
    trial->tally.times = ARENA_NEW(arena, TimeTaken, test->expect.shares.count);
    trial->seed_mark = arena_mark(arena);
    return trial;
}

Trial *deem_test_begin(Arena *arena, Model *model, const Test *test) {
    Trial *trial = deem_test_begin_part(arena, model, test, 0, test->more_seeds + 1);
    trial->is_part = false;
    return trial;
}

bool deem_test_advance(Trial *trial, uint32_t ticks) {
    bool is_sound = trial->run ? deem_trial_run(trial, ticks) : begin_seed(trial);
    if (is_sound && trial->run) return true;
    trial->run = NULL;
    is_sound = is_sound && ask(trial);
    if (!is_sound) {
        deem_trial_fail(trial, trial->test->label.place, "cannot be run: %s",
                        trial->inspector.error);
    }
    deem_trial_count_seed(trial, !is_sound);
    if (is_sound && ++trial->next_seed < trial->end_seed) return true;
    if (!trial->is_part) deem_test_judge(trial);
    return false;
}

Failures deem_test_end(Trial *trial) {
    deem_test_world_close(&trial->inspector);
    return trial->failures;
}

static void run_to_end(void *trial) {
    while (deem_test_advance(trial, UINT32_MAX)) continue;
}

Failures deem_test_run(Arena *arena, Model *model, const Test *test) {
    Trial *trial = deem_test_begin(arena, model, test);
    bool had_memory = deem_attempt(arena, run_to_end, trial);
    Failures failures = deem_test_end(trial);
    if (!had_memory) deem_arena_fail(arena);
    return failures;
}

const char *deem_test_obstacle(const Model *model, const Test *test) {
    const bool has_level =
        test->level || (test->scenario != NO_INDEX && model->scenarios.items[test->scenario].level);
    return has_level && !model->level_table ? "levels need the library deem-navigation" : NULL;
}
