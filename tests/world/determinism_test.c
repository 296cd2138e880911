/* One seed gives one world, however the work is done. */
#include <fenv.h>

#include "world/core/tools.h"
#include "world/crowd_projects.h"
#include "world/event_log.h"
#include "world/town.h"
#include "world/twins.h"

#define CROWD_HASH UINT64_C(0xd36873a7ecbd655d)
#define GUILD_HASH UINT64_C(0x6327bb1e97d4a1ef)
#define JAIL_HASH UINT64_C(0x20f148e5dc63cdf1)

enum { TICKS = 80, MAX_JOBS = 8 };

static deem_world *crowd(uint32_t threads, const deem_jobs *jobs) {
    return town("crowd", (deem_world_desc){.seed = 7,
                                           .planning_budget = 3000,
                                           .decision_budget = 600,
                                           .threads = threads,
                                           .jobs = jobs});
}

static uint64_t final_hash(deem_world *world) {
    run_town(world, TICKS);
    uint64_t hash = deem_world_hash(world);
    deem_world_destroy(world);
    return hash;
}

/* Both hold for every compiler and CPU, and change only when the engine's behaviour does. The log
 * is checked first, as it can say what changed. */
static void assert_runs_as_pinned(deem_world *world, const char *log_name, uint64_t pinned) {
    EventLog log;
    event_log_open(&log, world);
    for (int tick = 0; tick < TICKS; tick++) {
        run_town(world, 1);
        event_log_add_tick(&log);
    }
    event_log_check(&log, log_name);
    uint64_t hash = deem_world_hash(world);
    ck_assert_msg(hash == pinned, "the events match %s.log, but the hash is 0x%016llx", log_name,
                  (unsigned long long)hash);
    deem_world_destroy(world);
}

TEST(the_crowd_ends_with_its_known_hash) {
    assert_runs_as_pinned(town("crowd", (deem_world_desc){.planning_budget = UINT32_MAX}), "town",
                          CROWD_HASH);
}

TEST(the_guild_ends_with_its_known_hash_on_any_threads_and_kernels) {
    for (uint32_t i = 0; deem_kernels_available(i); i++) {
        deem_world *world = guild("crowd", (deem_world_desc){.threads = 1 + i % 2});
        deem_world_use_kernels(world, deem_kernels_available(i));
        assert_runs_as_pinned(world, "guild", GUILD_HASH);
    }
}

TEST_LOOP(a_flat_level_ends_with_its_known_hash, levels_if_built() ? 2 : 0) {
    deem_world *world = world_from(load_path("tests/world/jail.yaml"),
                                   SIZED(deem_world_desc, .seed = 7, .threads = 1 + (uint32_t)_i));
    run_ticks(world, 100, 0.05);
    ASSERT_OK(deem_world_set_level(world, NAME("busy_yard")));
    run_ticks(world, 100, 0.05);
    const uint64_t hash = deem_world_hash(world);
    ck_assert_msg(hash == JAIL_HASH, "the hash is 0x%016llx", (unsigned long long)hash);
    deem_world_destroy(world);
}

static void assert_ends_as_always(deem_world *world) {
    ck_assert_uint_eq(final_hash(world), final_hash(crowd(1, NULL)));
}

static const uint32_t thread_counts[] = {2, 8};

TEST_ROUNDS(threads_make_no_difference, COUNT_OF(thread_counts)) {
    assert_ends_as_always(crowd(thread_counts[_i], NULL));
}

/* It is large enough for its rates to be shared out too. */
TEST_ROUNDS(acting_on_threads_makes_no_difference, 3) {
    static Author author;
    author_begin(&author, (uint64_t[]){0, 3, 7}[_i]);
    write_crowd_project(&author, 6, false);
    Twin twins[2];
    for (uint32_t i = 0; i < 2; i++) {
        twin_open(&twins[i], author.text, (deem_world_desc){.threads = 1 + 3 * i});
        for (int tick = 0; tick < 8; tick++) twin_tick(&twins[i], 0.05);
    }
    ck_assert_pstr_eq(twins_differ(&twins[0], &twins[1]), NULL);
    ck_assert_uint_gt(twin_shared_turns(&twins[1]), 0);
    for (int i = 0; i < 2; i++) deem_world_destroy(twins[i].world);
}

TEST(kernels_make_no_difference) {
    uint64_t hash = final_hash(crowd(1, NULL));
    for (uint32_t i = 1; deem_kernels_available(i); i++) {
        deem_world *world = crowd(1, NULL);
        deem_world_use_kernels(world, deem_kernels_available(i));
        ck_assert_uint_eq(final_hash(world), hash);
    }
}

typedef enum Manner { AT_ONCE, WHEN_AWAITED, IN_REVERSE, MANNERS } Manner;

typedef struct Job {
    deem_job_fn *run;
    void *data;
} Job;

typedef struct JobSystem {
    Manner manner;
    Job waiting[MAX_JOBS];
    uint32_t count, unfinished, total;
} JobSystem;

static void *enqueue(void *user, deem_job_fn *run, void *data) {
    JobSystem *system = user;
    system->total++;
    if (system->manner == AT_ONCE) {
        run(data);
        return NULL;
    }
    system->unfinished++;
    system->waiting[system->count] = (Job){run, data};
    return &system->waiting[system->count++];
}

static void run_once(Job *job) {
    if (job->run) job->run(job->data);
    job->run = NULL;
}

static void finish(void *user, void *token) {
    JobSystem *system = user;
    for (uint32_t i = system->count; system->manner == IN_REVERSE && i > 0; i--)
        run_once(&system->waiting[i - 1]);
    run_once(token);
    if (--system->unfinished == 0) system->count = 0;
}

TEST_ROUNDS(a_job_system_makes_no_difference, MANNERS) {
    JobSystem system = {(Manner)_i};
    assert_ends_as_always(
        crowd(MAX_JOBS, &(deem_jobs){sizeof(deem_jobs), enqueue, finish, &system}));
    ck_assert(system.total > 0 && system.unfinished == 0);
}

TEST(the_rounding_mode_of_the_game_makes_no_difference_and_is_kept) {
    uint64_t hash = final_hash(crowd(1, NULL));
    ck_assert_int_eq(fesetround(FE_UPWARD), 0);
    ck_assert_uint_eq(final_hash(crowd(2, NULL)), hash);
    ck_assert_int_eq(fegetround(), FE_UPWARD);
    (void)fesetround(FE_TONEAREST);
}

TEST(timing_makes_no_difference) {
    deem_world *world = crowd(2, NULL);
    ASSERT_OK(deem_world_set_timing(world, 1));
    assert_ends_as_always(world);
}

TEST(another_seed_gives_another_world) {
    deem_world *worlds[] = {town("hamlet", (deem_world_desc){.seed = 1}),
                            town("hamlet", (deem_world_desc){.seed = 2})};
    float places[2];
    for (int i = 0; i < 2; i++) {
        run_town(worlds[i], 100);
        deem_entity wolf;
        deem_world_list(worlds[i], NAME("wolf"), &wolf, 1);
        places[i] = get(worlds[i], wolf, "position").vector[0];
        deem_world_destroy(worlds[i]);
    }
    ck_assert_float_ne(places[0], places[1]);
}
