/* A search for numbers while it runs. Private to the files of tune. */
#ifndef DEEM_QUESTIONS_TUNER_H
#define DEEM_QUESTIONS_TUNER_H

#include "questions/knobs.h"
#include "questions/tune.h"

/* How far ahead a pick should be, as a share of its score. */
#define WANTED_LEAD 0.02

/* One value for each dial, and how the tests fare with those. */
typedef struct Attempt {
    double *at;
    double *misses; /* for each test: above 0 if it fails, and otherwise below 0 by its lead */
    /* For slopes: the same without `scores`, and then by how much each of those is too high. */
    double *terms;
    /* May be null. The misses of the attempt that it must better, or with none failing equal. */
    const double *to_beat;
    double loss, change;
    uint32_t failing;
    bool is_judged;
} Attempt;

/* Where a dial's number goes in the text of its file. */
typedef struct Hole {
    uint32_t file, dial;
    size_t start, length;
} Hole;

/* The model of an earlier try, whose levels the next one takes over. */
typedef struct Spare {
    Atomic is_taken;
    Model *model;
} Spare;

typedef struct Tuner {
    Arena *arena;
    const TuneRequest *request;
    /* Tests that run a world are slow. They rest until they fail with numbers that pass the others,
     * and are then woken, the quickest first. */
    Indexes all;
    bool *is_awake; /* for each of `all` */
    Indexes tests;  /* those that are awake */
    uint32_t term_count;
    Dials dials;
    Texts unvaried;
    Map yardsticks; /* for each place that a test reads, that test */
    Variant blank;  /* with a mark in each hole */
    ARRAY(Hole) holes;
    Spare *spares; /* one for each thread */
    uint32_t spare_count;
    Attempt start, best;
    ARRAY(const bool *) verdicts; /* each different set of passing tests that was met */
    Map verdicts_seen;
    uint64_t tries;
    Atomic is_stopped;
    Random random;
} Tuner;

/* tune_dials.c: adds those of the options in the tests that `attempt` fails; with `takes_all`, of
 * all the options of their agents. */
void deem_find_dials(Tuner *tuner, const Attempt *attempt, bool takes_all);

/* Writes `texts` in place of the dials' numbers; there is one for each, or null to leave it. */
const char *deem_edit_dials(Arena *arena, Variant *variant, Dials dials, const char **texts);

/* Whether it is written as a number, and not worked out from others. */
bool deem_dial_is_plain(const Dial *dial);

/* tune_yardsticks.c */

void deem_find_yardsticks(Tuner *tuner);

/* One of `all` that reads this value of the files, directly or through names. Else null. */
const Test *deem_test_that_reads(const Tuner *tuner, const Tree *value);

/* tune_trials.c */

/* Prepares the files for the present dials. Returns null, or why not. */
const char *deem_tuner_make_holes(Tuner *tuner);

/* One that is not yet judged, at the same place as `like`, or at the start for null. */
Attempt deem_attempt_like(const Tuner *tuner, const Attempt *like);

/* Judges them on all threads, and keeps the best. */
void deem_tuner_judge(Tuner *tuner, Attempt *attempts, uint32_t count);

typedef enum Verdict { VERDICT_NOT_RUN, VERDICT_PASSED, VERDICT_FAILED } Verdict;

typedef struct Checked {
    Verdict verdict;
    double work; /* entities times seconds */
} Checked;

/* Runs each of `all` on these files, the shortest first. Unless it `may_stop`, it does so even once
 * stopped. */
const Checked *deem_tuner_check(Tuner *tuner, const Variant *files, bool may_stop);

static inline bool is_stopped(const Tuner *tuner) {
    return atomic_get(&tuner->is_stopped);
}

static inline double dial_snap(const Dial *dial, double at) {
    at = MAX(MIN(at, dial->high), dial->low);
    if (!dial->is_whole) return at;
    return MAX(MIN(round(at), floor(dial->high)), ceil(dial->low));
}

/* tune_nlopt.c: each goes on from `from`, and returns the best that it has met. */

/* Brings the loss down, and then closes in on what is still missed. */
Attempt deem_descend(Tuner *tuner, Attempt from, uint32_t steps);

/* Lessens the change of one that passes. */
Attempt deem_lessen(Tuner *tuner, Attempt from);

bool deem_has_optimiser(void);

#endif
