/* Lints the saved project and runs its tests, a little at a time. */
#ifndef DEEM_STUDIO_CHECKS_H
#define DEEM_STUDIO_CHECKS_H

#include "host/testing/test.h"
#include "studio/editing/desk.h"

typedef struct Verdict {
    const Test *test;
    Place place;          /* of the first failure, or else of the test */
    const char *message;  /* null until it has run, and empty if it passed */
    const char *obstacle; /* why this one cannot run, or null */
} Verdict;

/* Zeroed has nothing to do. */
typedef struct Checks {
    bool is_due;
    Arena arena, trial_arena;
    Model *model;
    ARRAY(Verdict) verdicts;
    const char *obstacle; /* why the tests cannot run, or null */
    uint32_t next;
    Trial *trial;
} Checks;

static inline bool is_checking(const Checks *checks) {
    return checks->is_due || checks->next < checks->verdicts.count;
}

/* Works until about `deadline`, by deem_clock, and tells whether there is news. Unless `may_bind`,
 * tests call none of the game's functions, which expect the game's world. */
bool deem_checks_advance(Checks *checks, Desk *desk, bool may_bind, double deadline);

void deem_checks_free(Checks *checks);

#endif
