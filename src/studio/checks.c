#include "studio/checks.h"

#include "base/os/threads.h"
#include "lint/lint.h"

enum { TICKS_AT_A_TIME = 4 };

void deem_checks_free(Checks *checks) {
    if (checks->trial) deem_test_end(checks->trial);
    deem_model_release(checks->model);
    deem_arena_free(&checks->trial_arena);
    deem_arena_free(&checks->arena);
    *checks = (Checks){0};
}

static Model *unbound_model(const Desk *desk) {
    Load load;
    bool is_loaded = deem_desk_load(desk, false, (FileChanges){0}, &load) == DEEM_OK;
    Model *model = is_loaded ? deem_model_retain(load.model) : NULL;
    deem_load_close(&load);
    return model;
}

static void list_tests(Checks *checks, const Desk *desk, bool may_bind) {
    deem_checks_free(checks);
    checks->arena = checks->trial_arena = arena_like(desk->scratch);
    Model *saved = desk->saved.model;
    bool is_ready = may_bind || !desk->registry || !saved->tests.count;
    checks->model = is_ready ? deem_model_retain(saved) : unbound_model(desk);
    if (!checks->model) {
        checks->model = deem_model_retain(saved);
        checks->obstacle =
            "beside a game, tests need its methods and handlers declared in the project";
    }
    EACH (const Test, test, checks->model->tests) {
        ARENA_PUSH(&checks->arena, checks->verdicts,
                   (Verdict){test, test->label.place,
                             .obstacle = deem_test_obstacle(checks->model, test)});
    }
    if (checks->obstacle) checks->next = checks->verdicts.count;
}

/* Their results were those of files that are no more. */
static void withdraw_verdicts(Checks *checks) {
    if (checks->trial) deem_test_end(checks->trial);
    checks->trial = NULL;
    EACH (Verdict, verdict, checks->verdicts)
        *verdict = (Verdict){verdict->test, verdict->test->label.place};
    checks->obstacle = "the project has errors";
    checks->next = checks->verdicts.count;
}

static void judge(Checks *checks, Verdict *verdict) {
    Failures failures = deem_test_end(checks->trial);
    checks->trial = NULL;
    Texts messages = {0};
    EACH (const Failure, failure, failures) {
        ARENA_PUSH(&checks->trial_arena, messages, failure->message);
    }
    if (failures.count) verdict->place = failures.items[0].place;
    verdict->message = deem_join(&checks->arena, messages, "\n");
    arena_reset(&checks->trial_arena);
}

bool deem_checks_advance(Checks *checks, Desk *desk, bool may_bind, double deadline) {
    if (checks->is_due) {
        checks->is_due = false;
        if (deem_lint(&desk->saved) != DEEM_OK) deem_arena_fail(desk->scratch);
        if (desk->is_sound) {
            list_tests(checks, desk, may_bind);
        } else {
            withdraw_verdicts(checks);
        }
        return true;
    }
    uint32_t first = checks->next;
    while (checks->next < checks->verdicts.count) {
        Verdict *verdict = &checks->verdicts.items[checks->next];
        if (verdict->obstacle) {
            checks->next++;
            continue;
        }
        if (!checks->trial) {
            checks->trial = deem_test_begin(&checks->trial_arena, checks->model, verdict->test);
        }
        if (!deem_test_advance(checks->trial, TICKS_AT_A_TIME)) {
            judge(checks, verdict);
            checks->next++;
        }
        if (deem_clock() >= deadline) break;
    }
    return checks->next != first;
}
