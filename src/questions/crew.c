#if !defined(_WIN32)
#define _GNU_SOURCE      // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
#define _DARWIN_C_SOURCE // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
#endif

#include "questions/crew.h"

#include <stdlib.h>

#include "base/attempt.h"
#include "base/os/threads.h"

#if !defined(_WIN32)
#include <sched.h>
#include <unistd.h>
#endif

enum { MOST_THREADS = 256, PARTS_A_THREAD = 4, TICKS_AT_A_TIME = 500 };

uint32_t deem_core_count(void) {
#if defined(_WIN32)
    const char *text = getenv("NUMBER_OF_PROCESSORS");
    long count = text ? strtol(text, NULL, 10) : 1;
#else
    long count = sysconf(_SC_NPROCESSORS_ONLN);
#endif
#if defined(__linux__)
    cpu_set_t allowed;
    if (!sched_getaffinity(0, sizeof allowed, &allowed)) count = CPU_COUNT(&allowed);
#endif
    return (uint32_t)MAX(MIN(count, MOST_THREADS), 1);
}

typedef struct Crew {
    Allocator allocator;
    CrewJob *job;
    void *context;
    uint32_t count;
    Atomic next, failures;
} Crew;

static NEVER_INLINE void take_jobs(Crew *crew, Arena *arena) {
    if (ARENA_FAILED(*arena->escape)) {
        atomic_add(&crew->failures, 1);
        return;
    }
    for (uint32_t index; (index = (uint32_t)atomic_add(&crew->next, 1)) < crew->count;) {
        crew->job(crew->context, index, arena);
        arena_reset(arena);
    }
}

static void work(void *context, uint32_t member) {
    (void)member;
    Crew *crew = context;
    jmp_buf escape;
    Arena arena = {crew->allocator, &escape};
    take_jobs(crew, &arena);
    deem_arena_free(&arena);
}

void deem_share_out(const Arena *like, uint32_t threads, uint32_t count, CrewJob *job,
                    void *context) {
    Crew crew = {like->allocator, job, context, count};
    threads = MIN(threads, count);
    Team *team = threads > 1 ? deem_team_create(&like->allocator, threads - 1) : NULL;
    if (team) {
        deem_team_run(team, work, &crew);
    } else {
        work(&crew, 0);
    }
    deem_team_destroy(team);
    if (atomic_get(&crew.failures)) deem_arena_fail(like);
}

typedef struct Part {
    Arena arena;
    Trial *trial;
} Part;

typedef struct SharedTest {
    Arena *arena;
    Model *model;
    const Test *test;
    Sharing sharing;
    uint32_t count;
    Part *parts;
    Trial *first;
    Atomic is_cut_short;
} SharedTest;

/* False if it is cut short. */
static bool run_to_end(const Sharing *sharing, Trial *trial) {
    while (deem_test_advance(trial, TICKS_AT_A_TIME)) {
        if (sharing->goes_on && !sharing->goes_on(sharing->user)) return false;
    }
    return true;
}

static void run_part(void *context, uint32_t index, Arena *arena) {
    SharedTest *shared = context;
    Part *part = &shared->parts[index];
    const uint64_t seeds = shared->test->more_seeds;
    const uint32_t from = (uint32_t)(seeds * index / shared->count);
    const uint32_t to = (uint32_t)(seeds * (index + 1) / shared->count);
    part->arena = arena_like(arena);
    part->trial =
        deem_test_begin_part(&part->arena, shared->model, shared->test, 1 + from, to - from);
    if (!run_to_end(&shared->sharing, part->trial)) atomic_swap(&shared->is_cut_short, 1);
    deem_test_end(part->trial);
}

/* Only the first seed logs, as a log is not for threads. */
static void run_parts(void *context) {
    SharedTest *shared = context;
    if (!run_to_end(&shared->sharing, shared->first)) return;
    shared->model->log = (Log){0};
    deem_share_out(shared->arena, shared->sharing.threads, shared->count, run_part, shared);
    if (atomic_get(&shared->is_cut_short)) return;
    for (uint32_t i = 0; i < shared->count; i++)
        deem_test_join(shared->first, shared->parts[i].trial);
    deem_test_judge(shared->first);
}

Trial *deem_trial_run_shared(Arena *arena, Model *model, const Test *test, Sharing sharing) {
    SharedTest shared = {arena, model, test, sharing,
                         MIN(test->more_seeds, sharing.threads * PARTS_A_THREAD)};
    shared.parts = ARENA_NEW(arena, Part, shared.count);
    shared.first = deem_test_begin_part(arena, model, test, 0, 1);
    const Log log = model->log;
    bool had_memory = deem_attempt(arena, run_parts, &shared);
    model->log = log;
    for (uint32_t i = 0; i < shared.count; i++) {
        if (shared.parts[i].trial) deem_test_end(shared.parts[i].trial);
        deem_arena_free(&shared.parts[i].arena);
    }
    if (had_memory) return shared.first;
    deem_test_end(shared.first);
    deem_arena_fail(arena);
}

Failures deem_test_run_shared(Arena *arena, Model *model, const Test *test, uint32_t threads) {
    if (!test->more_seeds) return deem_test_run(arena, model, test);
    return deem_test_end(deem_trial_run_shared(arena, model, test, (Sharing){threads}));
}
