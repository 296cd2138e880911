/* The search for numbers. It first tries each dial alone across its range, which leaps over the
 * flat stretches where a slope says nothing, and then lets NLopt move all together. What passes is
 * turned back as far as it will go, and rounded. Batches do not depend on the number of threads. */
#include "base/attempt.h"
#include "questions/tuner.h"

enum {
    SCANS = 4,
    DESCENT_STEPS = 40,
    RESTARTS = 6,
    SCATTERED = 24,
    EDGE_ROUNDS = 4,
    EDGE_POINTS = 4,
    GRID = 24,
    ROUNDINGS = 9,
    MOST_WOKEN = 3, /* at a time */
    ALIKE = 4       /* times the work of the quickest failing test */
};

/* As shares of a range: how far past the edge a number should be, and may be for being round. */
#define LEAST_MARGIN 0.004
#define MOST_MARGIN 0.04

/* A pick with no more of a lead has won by its place in a list, or by rounding. */
#define LEAD_OF_A_TIE 1e-4

typedef ARRAY(Attempt) Attempts;

static void add_turned(Tuner *tuner, Attempts *attempts, const Attempt *from, uint32_t index,
                       double at) {
    at = dial_snap(&tuner->dials.items[index], at);
    if (at == from->at[index]) return;
    for (uint32_t i = attempts->count; i-- && attempts->items[i].at[index] != from->at[index];) {
        if (attempts->items[i].at[index] == at) return;
    }
    Attempt attempt = deem_attempt_like(tuner, from);
    attempt.at[index] = at;
    attempt.to_beat = from->misses;
    ARENA_PUSH(tuner->arena, *attempts, attempt);
}

static Attempt judged(Tuner *tuner, Attempt attempt) {
    deem_tuner_judge(tuner, &attempt, 1);
    return attempt;
}

/* Turns one dial of an attempt that passes back to where it only just does. */
static Attempt find_edge(Tuner *tuner, Attempt passing, uint32_t index) {
    const Dial *dial = &tuner->dials.items[index];
    double failing = dial_snap(dial, dial->from);
    for (int round = 0;
         round < EDGE_ROUNDS && fabs(passing.at[index] - failing) > dial->range * LEAST_MARGIN / 2;
         round++) {
        Attempts points = {0};
        for (int i = round > 0; i <= EDGE_POINTS; i++)
            add_turned(tuner, &points, &passing, index,
                       failing + (passing.at[index] - failing) * i / (EDGE_POINTS + 1));
        deem_tuner_judge(tuner, points.items, points.count);
        EACH (const Attempt, point, points) {
            if (!point->failing) {
                passing = *point;
                break;
            }
            failing = point->at[index];
        }
    }
    return passing;
}

static void add_scan(Tuner *tuner, Attempts *attempts, const Attempt *from, uint32_t index) {
    static const double leaps[] = {0.03, 0.08, 0.16, 0.27, 0.38, 0.46, 0.7,
                                   0.88, 0.96, 1.2,  2.5,  6,    19};
    const Dial *dial = &tuner->dials.items[index];
    for (size_t i = 0; i < 2 * COUNT_OF(leaps); i++)
        add_turned(tuner, attempts, from, index,
                   from->at[index] + leaps[i / 2] * (i % 2 ? -dial->range : dial->range));
    const uint32_t grid = tuner->request->dials.count ? GRID * MAX(4 / tuner->dials.count, 1) : 0;
    for (uint32_t i = 0; grid && i <= grid; i++)
        add_turned(tuner, attempts, from, index, dial->low + (dial->high - dial->low) * i / grid);
}

static double merit(const Attempt *attempt) {
    return attempt->loss + 0.03 * attempt->failing + 0.01 * attempt->change;
}

/* Tries each dial alone. Of those that pass it gives the least change. Otherwise it takes the best
 * turn of each dial, best first, for as long as they still help together. */
static Attempt scan(Tuner *tuner, Attempt from) {
    Attempts all = {0};
    uint32_t *ends = ARENA_RAW(tuner->arena, uint32_t, tuner->dials.count);
    for (uint32_t i = 0; i < tuner->dials.count; i++) {
        add_scan(tuner, &all, &from, i);
        ends[i] = all.count;
    }
    deem_tuner_judge(tuner, all.items, all.count);
    Attempt passing = from;
    const Attempt **bests = ARENA_NEW(tuner->arena, const Attempt *, tuner->dials.count);
    for (uint32_t i = 0, at = 0; i < tuner->dials.count; i++) {
        const Attempt *least = NULL;
        for (; all.items && at < ends[i]; at++) {
            const Attempt *attempt = &all.items[at];
            if (!attempt->failing && (!least || attempt->change < least->change)) least = attempt;
            if (merit(attempt) < merit(bests[i] ? bests[i] : &from)) bests[i] = attempt;
        }
        Attempt edge = least ? find_edge(tuner, *least, i) : from;
        if (least && (passing.failing || edge.change < passing.change)) passing = edge;
    }
    for (int taken = 0; passing.failing && taken < 8; taken++) {
        uint32_t next = NO_INDEX;
        for (uint32_t i = 0; i < tuner->dials.count; i++) {
            if (bests[i] && (next == NO_INDEX || merit(bests[i]) < merit(bests[next]))) next = i;
        }
        if (next == NO_INDEX) break;
        Attempt joined = deem_attempt_like(tuner, &passing);
        joined.at[next] = bests[next]->at[next];
        joined = judged(tuner, joined);
        if (!joined.failing ||
            merit(&joined) < merit(&passing) - (merit(&from) - merit(bests[next])) / 2)
            passing = joined;
        bests[next] = NULL;
    }
    return passing;
}

static Attempt improve(Tuner *tuner, Attempt attempt, int scans) {
    for (int i = 0; i < scans && attempt.failing && !is_stopped(tuner); i++) {
        const double before = attempt.loss;
        attempt = scan(tuner, attempt);
        if (attempt.failing) attempt = deem_descend(tuner, attempt, DESCENT_STEPS);
        if (attempt.loss > 0.9 * before) break;
    }
    return attempt;
}

/* The best of some random places around an attempt. */
static Attempt scatter(Tuner *tuner, const Attempt *around, double reach) {
    Attempt attempts[SCATTERED];
    for (Attempt *attempt = attempts; attempt < attempts + SCATTERED; attempt++) {
        *attempt = deem_attempt_like(tuner, around);
        for (uint32_t i = 0; i < tuner->dials.count; i++) {
            const Dial *dial = &tuner->dials.items[i];
            const double draw = random_unit(&tuner->random);
            attempt->at[i] =
                dial_snap(dial, tuner->request->dials.count
                                    ? dial->low + draw * (dial->high - dial->low)
                                    : around->at[i] + (draw - 0.5) * reach * dial->range);
        }
    }
    deem_tuner_judge(tuner, attempts, SCATTERED);
    Attempt best = attempts[0];
    for (int i = 1; i < SCATTERED; i++)
        best = merit(&attempts[i]) < merit(&best) ? attempts[i] : best;
    return best;
}

/* Puts back the dials that it can do without, the least turned first. */
static Attempt put_back(Tuner *tuner, Attempt passing) {
    bool *is_tried = ARENA_NEW(tuner->arena, bool, tuner->dials.count);
    for (;;) {
        uint32_t next = NO_INDEX;
        double least = INFINITY;
        for (uint32_t i = 0; i < tuner->dials.count; i++) {
            double turn = fabs(passing.at[i] - tuner->start.at[i]) / tuner->dials.items[i].range;
            if (is_tried[i] || turn == 0 || turn >= least) continue;
            next = i;
            least = turn;
        }
        if (next == NO_INDEX || is_stopped(tuner)) return passing;
        is_tried[next] = true;
        Attempt without = deem_attempt_like(tuner, &passing);
        without.at[next] = tuner->start.at[next];
        without = judged(tuner, without);
        if (!without.failing) passing = without;
    }
}

/* The roundest that passes, a little past the edge if there is room. */
static Attempt round_dial(Tuner *tuner, Attempt passing, uint32_t index) {
    const Dial *dial = &tuner->dials.items[index];
    const double edge = passing.at[index], away = edge > dial->from ? dial->range : -dial->range;
    Attempts rounds = {0};
    double reach = 1;
    for (int i = 0; i < ROUNDINGS; i++, reach /= 3) {
        add_turned(
            tuner, &rounds, &passing, index,
            deem_roundest(edge + away * reach * LEAST_MARGIN, edge + away * reach * MOST_MARGIN));
        for (int side = 1; reach < 1 && side >= -1; side -= 2)
            add_turned(tuner, &rounds, &passing, index,
                       deem_roundest(edge, edge + side * away * reach * MOST_MARGIN));
        if (edge == dial_snap(dial, deem_roundest(edge, edge + away * reach * MOST_MARGIN)) &&
            (reach < 1 || dial->is_whole))
            break;
    }
    deem_tuner_judge(tuner, rounds.items, rounds.count);
    EACH (const Attempt, round, rounds) {
        if (!round->failing) return *round;
    }
    return passing;
}

static bool is_tie(double miss) {
    return miss <= 0 && miss > -LEAD_OF_A_TIE;
}

/* Those that the tests had from the start are the designer's own. */
static uint32_t count_new_ties(const Tuner *tuner, const Attempt *attempt) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < tuner->tests.count; i++)
        count += is_tie(attempt->misses[i]) && !is_tie(tuner->start.misses[i]);
    return count;
}

/* Rounding can land one number on another. This moves a dial off again, if there is room. */
static Attempt break_ties(Tuner *tuner, Attempt passing, uint32_t index) {
    const uint32_t ties = count_new_ties(tuner, &passing);
    const double at = passing.at[index];
    double reach = tuner->dials.items[index].range;
    Attempts nudges = {0};
    for (int i = 0; ties && i < ROUNDINGS / 2; i++, reach /= 3) {
        for (int side = -1; side <= 1; side += 2)
            add_turned(
                tuner, &nudges, &passing, index,
                deem_roundest(at + side * reach * LEAST_MARGIN, at + side * reach * MOST_MARGIN));
    }
    if (nudges.count) deem_tuner_judge(tuner, nudges.items, nudges.count);
    EACH (const Attempt, nudge, nudges) {
        if (!nudge->failing && count_new_ties(tuner, nudge) < ties) return *nudge;
    }
    return passing;
}

static Attempt polish(Tuner *tuner, Attempt passing) {
    passing = put_back(tuner, deem_lessen(tuner, put_back(tuner, passing)));
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < tuner->dials.count; i++) {
            if (passing.at[i] == tuner->start.at[i]) continue;
            passing = pass ? round_dial(tuner, passing, i) : find_edge(tuner, passing, i);
        }
    }
    passing = put_back(tuner, passing);
    /* Dials that have been turned come first, so that no more change than must. */
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < tuner->dials.count; i++) {
            if ((passing.at[i] == tuner->start.at[i]) == pass)
                passing = break_ties(tuner, passing, i);
        }
    }
    return passing;
}

/* A number that must be whole gives a project that does not load if it is not. */
static void find_whole_dials(Tuner *tuner, uint32_t from) {
    for (uint32_t i = from; i < tuner->dials.count; i++) {
        Dial *dial = &tuner->dials.items[i];
        const char *holder = dial->address.path.items[dial->address.path.count - 2].key;
        if (dial->from != floor(dial->from) ||
            !(dial->length || (holder && !strcmp(holder, "constants"))))
            continue;
        Variant variant = tuner->request->variant;
        ARENA_KEEP(tuner->arena, variant.sources, tuner->request->variant.sources);
        Load load = {0};
        const char *text = deem_dial_text(tuner->arena, dial->from + 0.125);
        dial->is_whole = !deem_edit_dials(tuner->arena, &variant, (Dials){dial, 1}, &text) &&
                         deem_variant_load(&variant, &load) != DEEM_OK;
        deem_load_close(&load);
    }
}

/* For the dials and tests as they now are. The first `kept` dials keep their places in the best so
 * far. */
static const char *begin_stage(Tuner *tuner, uint32_t kept) {
    find_whole_dials(tuner, kept);
    const char *refusal = deem_tuner_make_holes(tuner);
    if (refusal) return refusal;
    Attempt both[] = {deem_attempt_like(tuner, NULL), deem_attempt_like(tuner, NULL)};
    for (uint32_t i = 0; i < kept; i++) both[1].at[i] = tuner->best.at[i];
    /* If it is stopped this early, the numbers from before stand. */
    tuner->best = both[1];
    deem_tuner_judge(tuner, both, kept ? 2 : 1);
    tuner->start = both[0];
    return NULL;
}

/* Adds the dials that the tests call for which fail, at first or with the best so far. */
static const char *widen(Tuner *tuner, bool takes_all) {
    const uint32_t kept = tuner->dials.count;
    deem_find_dials(tuner, &tuner->best, takes_all);
    deem_find_dials(tuner, &tuner->start, takes_all);
    return begin_stage(tuner, kept);
}

/* Goes on from the best so far, with the tests that are awake. */
static const char *search(Tuner *tuner) {
    const bool has_own_dials = tuner->request->dials.count > 0;
    const char *refusal = has_own_dials ? NULL : widen(tuner, false);
    if (refusal) return refusal;
    improve(tuner, tuner->best, has_own_dials ? SCANS : 2);
    if (tuner->best.failing && !has_own_dials && !is_stopped(tuner)) {
        /* A change for one test may call for others, to keep the rest passing. */
        if ((refusal = widen(tuner, true))) return refusal;
        deem_descend(tuner, tuner->start, DESCENT_STEPS);
        improve(tuner, tuner->best, SCANS);
    }
    for (int i = 0; i < RESTARTS && tuner->dials.count && tuner->best.failing && !is_stopped(tuner);
         i++) {
        Attempt attempt = scatter(tuner, i % 2 ? &tuner->best : &tuner->start, 0.2 + 0.1 * i);
        if (attempt.failing) attempt = deem_descend(tuner, attempt, DESCENT_STEPS);
        improve(tuner, attempt, has_own_dials || i % 3 == 2);
    }
    if (tuner->best.is_judged && !tuner->best.failing) tuner->best = polish(tuner, tuner->best);
    return NULL;
}

static bool ever_passed_together(const Tuner *tuner, const bool *is_among) {
    EACH (const bool *const, passes, tuner->verdicts) {
        bool has_all = true;
        for (uint32_t i = 0; i < tuner->tests.count; i++) has_all &= (*passes)[i] || !is_among[i];
        if (has_all) return true;
    }
    return false;
}

/* Leaves out one test after another, as long as the rest were still never seen to pass together. */
static bool *find_conflict(const Tuner *tuner) {
    bool *is_among =
        memset(ARENA_RAW(tuner->arena, bool, tuner->tests.count), 1, tuner->tests.count);
    for (uint32_t i = 0; i < tuner->tests.count; i++) {
        is_among[i] = false;
        is_among[i] = ever_passed_together(tuner, is_among);
    }
    return is_among;
}

static const Test *test_at(const Tuner *tuner, uint32_t index) {
    return &tuner->request->load->model->tests.items[index];
}

static Dials changes_of_best(const Tuner *tuner) {
    Dials changes = {0};
    for (uint32_t i = 0; i < tuner->dials.count; i++) {
        Dial dial = tuner->dials.items[i];
        dial.to = tuner->best.at[i];
        if (dial.to != dial.from) ARENA_PUSH(tuner->arena, changes, dial);
    }
    return changes;
}

static Texts titles_with(const Tuner *tuner, const Checked *checked, Verdict verdict) {
    Texts titles = {0};
    for (uint32_t i = 0; i < tuner->all.count; i++) {
        if (checked[i].verdict == verdict)
            ARENA_PUSH(tuner->arena, titles, test_at(tuner, tuner->all.items[i])->label.text);
    }
    return titles;
}

/* Of the best so far, if that fails fewer tests than what was told before. */
static void report(const Tuner *tuner, const Checked *checked, Tuning *tuning) {
    const Texts failing = titles_with(tuner, checked, VERDICT_FAILED);
    if (failing.count >= tuning->failed) return;
    tuning->failing = failing;
    tuning->not_run = titles_with(tuner, checked, VERDICT_NOT_RUN);
    tuning->failed = failing.count;
    tuning->passed = tuner->all.count - failing.count - tuning->not_run.count;
    tuning->changes = changes_of_best(tuner);
}

/* The files as they would be saved with the best so far. Returns null, or why they cannot be. */
static const char *write_best(const Tuner *tuner, Variant *files) {
    const Dials changes = changes_of_best(tuner);
    *files = tuner->request->variant;
    ARENA_KEEP(tuner->arena, files->sources, tuner->request->variant.sources);
    EACH (const SourceFile, file, tuner->request->load->project.files) {
        deem_source *source = &files->sources.items[file->index];
        FileBytes bytes = {(char *)source->text, source->length};
        const char *refusal = deem_write_changes(tuner->arena, file, changes, &bytes);
        if (refusal) return refusal;
        *source = (deem_source){source->path, bytes.data, bytes.length};
    }
    return NULL;
}

static void report_conflict(const Tuner *tuner, Tuning *tuning) {
    const bool *is_among = find_conflict(tuner);
    for (uint32_t i = 0; i < tuner->tests.count; i++) {
        if (is_among[i])
            ARENA_PUSH(tuner->arena, tuning->conflict,
                       test_at(tuner, tuner->tests.items[i])->label.text);
    }
}

/* Where not all can pass, it still changes no more than those call for that do. */
static const char *settle_for_passing(Tuner *tuner) {
    ARRAY(uint32_t) passing = {0};
    tuner->term_count = 0;
    for (uint32_t i = 0; i < tuner->tests.count; i++) {
        if (tuner->best.misses[i] > 0) continue;
        ARENA_PUSH(tuner->arena, passing, tuner->tests.items[i]);
        tuner->term_count += 1 + test_at(tuner, tuner->tests.items[i])->expect.scores.count;
    }
    tuner->tests = (Indexes){passing.items, passing.count};
    const char *refusal = begin_stage(tuner, tuner->dials.count);
    if (!refusal && tuner->best.is_judged) tuner->best = polish(tuner, tuner->best);
    return refusal;
}

/* Wakes the quickest of the failing tests, and those that take not much longer. */
static void wake(Tuner *tuner, const Checked *checked) {
    double least = INFINITY;
    for (uint32_t i = 0; i < tuner->all.count; i++) {
        if (checked[i].verdict == VERDICT_FAILED && !tuner->is_awake[i])
            least = MIN(least, checked[i].work);
    }
    ARRAY(uint32_t) tests = {0};
    uint32_t woken = 0;
    tuner->term_count = 0;
    for (uint32_t i = 0; i < tuner->all.count; i++) {
        const Test *test = test_at(tuner, tuner->all.items[i]);
        if (!tuner->is_awake[i])
            tuner->is_awake[i] =
                !test->runs || (checked[i].verdict == VERDICT_FAILED &&
                                checked[i].work <= ALIKE * least && woken++ < MOST_WOKEN);
        if (!tuner->is_awake[i]) continue;
        ARENA_PUSH(tuner->arena, tests, tuner->all.items[i]);
        tuner->term_count += 1 + test->expect.scores.count;
    }
    tuner->tests = (Indexes){tests.items, tests.count};
    tuner->verdicts.count = 0;
    tuner->verdicts_seen = (Map){0};
}

/* Each round has more tests awake than the one before. */
static const char *search_in_rounds(Tuner *tuner, const Checked *checked, Tuning *tuning) {
    ARENA_KEEP(tuner->arena, tuner->dials, tuner->request->dials);
    bool is_stuck = false;
    for (uint32_t round = 0; tuning->failed && !is_stuck && !is_stopped(tuner); round++) {
        const uint32_t awake = tuner->tests.count;
        wake(tuner, checked);
        if (round && tuner->tests.count == awake) break;
        const char *refusal = begin_stage(tuner, round ? tuner->dials.count : 0);
        if (refusal || (refusal = search(tuner))) return refusal;
        if (!tuner->best.is_judged) break;
        is_stuck = tuner->best.failing && !is_stopped(tuner);
        if (is_stuck) report_conflict(tuner, tuning);
        if (is_stuck && (refusal = settle_for_passing(tuner))) return refusal;
        Variant files;
        if ((refusal = write_best(tuner, &files))) return refusal;
        checked = deem_tuner_check(tuner, &files, false);
        report(tuner, checked, tuning);
    }
    return NULL;
}

typedef struct Job {
    Tuner *tuner;
    Tuning *tuning;
    const char *refusal;
} Job;

static void check_and_search(void *context) {
    Job *job = context;
    const Checked *checked = deem_tuner_check(job->tuner, &job->tuner->request->variant, true);
    report(job->tuner, checked, job->tuning);
    if (job->tuning->failed && !job->tuner->request->dials.count) deem_find_yardsticks(job->tuner);
    job->refusal = search_in_rounds(job->tuner, checked, job->tuning);
}

const char *deem_tune(Arena *arena, const TuneRequest *request, Tuning *tuning) {
    *tuning = (Tuning){.failed = UINT32_MAX};
    if (!deem_has_optimiser()) return "this deem was built without NLopt";
    Tuner tuner = {arena, request, .blank = request->variant,
                   .random = random_stream(request->seed, 0)};
    ARRAY(uint32_t) tests = {0};
    for (uint32_t i = 0; i < request->load->model->tests.count; i++) {
        Test test = *test_at(&tuner, i);
        if (!request->prepare || request->prepare(request->user, &test))
            ARENA_PUSH(arena, tests, i);
    }
    if (!tests.count) return "there is no test to pass";
    tuner.all = (Indexes){tests.items, tests.count};
    tuner.is_awake = ARENA_NEW(arena, bool, tests.count);
    tuner.spare_count = MAX(request->threads, 1);
    tuner.spares = ARENA_NEW(arena, Spare, tuner.spare_count);
    Job job = {&tuner, tuning};
    const bool had_memory = deem_attempt(arena, check_and_search, &job);
    for (uint32_t i = 0; i < tuner.spare_count; i++) deem_model_release(tuner.spares[i].model);
    if (!had_memory) deem_arena_fail(arena);
    tuning->unvaried = tuner.unvaried;
    tuning->is_cut_short = is_stopped(&tuner);
    return job.refusal;
}
