#include "base/attempt.h"
#include "host/trial.h"

void deem_trial_fail(Trial *trial, Place place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = deem_arena_vformat(trial->stage.arena, format, arguments);
    va_end(arguments);
    ARENA_PUSH(trial->stage.arena, trial->failures, (Failure){place, message});
}

static bool check_expectations(Trial *trial) {
    const Test *test = trial->test;
    Stage *stage = &trial->stage;
    bool decides = is_expected(test->expect.picks.place) || test->expect.scores.count;
    bool plans = is_expected(test->goal.place);
    if (!deem_stage_open(stage, test, (deem_world_desc){0})) return false;
    if ((decides || plans) && !deem_stage_check(stage, deem_world_look(stage->world))) return false;
    return (!decides || deem_trial_choices(trial)) && (!plans || deem_trial_route(trial)) &&
           (!test->runs || deem_trial_run(trial));
}

static void attempt_trial(void *context) {
    Trial *trial = context;
    if (check_expectations(trial)) return;
    deem_trial_fail(trial, trial->test->label.place, "cannot be run: %s", trial->stage.error);
}

Failures deem_test_run(Arena *arena, Model *model, const Test *test) {
    Trial trial = {{arena, model}, test};
    bool had_memory = deem_attempt(arena, attempt_trial, &trial);
    deem_stage_close(&trial.stage);
    if (!had_memory) deem_arena_fail(arena);
    return trial.failures;
}
