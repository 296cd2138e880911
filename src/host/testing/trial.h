/* A test while it runs. For the test runner, and for tools that look on. */
#ifndef DEEM_HOST_TESTING_TRIAL_H
#define DEEM_HOST_TESTING_TRIAL_H

#include "host/testing/test.h"
#include "host/text/inspector.h"

/* In microseconds, so that a sum is the same in any order. */
typedef struct TimeTaken {
    int64_t doing, present;
} TimeTaken;

/* What the seeds have come to so far. */
typedef struct SeedTally {
    uint32_t count, held;
    bool is_broken;       /* one could not be run */
    Failures failures;    /* of that one, or else of the first that has any */
    uint64_t failed_seed; /* the same */
    TimeTaken *times;     /* for each of `shares` */
} SeedTally;

struct Trial {
    Inspector inspector;
    const Test *test;
    Failures failures;
    struct Run *run; /* while ticks are left */
    uint32_t next_seed, end_seed;
    bool is_part;
    SeedTally tally;
    ArenaMark seed_mark; /* what lies past it is the present seed's alone */
};

static inline bool is_expected(Place place) {
    return place.line != 0;
}

void deem_trial_fail(Trial *trial, Place place, const char *format, ...) PRINTF_LIKE(3, 4);

/* Says by how much the latest failure is off. */
static inline void note_miss(Trial *trial, double miss) {
    trial->failures.items[trial->failures.count - 1].miss = miss;
}

/* Each checks one family of expectations. False, with the inspector's error set, if it cannot. */
bool deem_trial_choices(Trial *trial);
bool deem_trial_plan(Trial *trial);

void deem_trial_begin_run(Trial *trial);
bool deem_trial_run(Trial *trial, uint32_t ticks);

/* expect_seeds.c: counts the seed that has just ended, and takes its failures. */
void deem_trial_count_seed(Trial *trial, bool is_broken);

/* These add to the tally's `times`: what runs as a seed begins, an event, and a tick. */
void deem_shares_begin(Trial *trial, double seconds_left);
void deem_shares_note(Trial *trial, const deem_event *event, double seconds_left);
void deem_shares_pass(Trial *trial, double dt);

#endif
