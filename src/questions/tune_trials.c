/* Runs the tests with other numbers. Each try is the project's text with those written in, loaded
 * like any other, so what passes here passes once it is saved. */
#include <stdlib.h>

#include "base/attempt.h"
#include "document/json/json_pieces.h"
#include "host/testing/trial.h"
#include "host/text/decision_text.h"
#include "questions/crew.h"
#include "questions/tuner.h"

enum { FIRST_MARK = 918273000 };

/* Of a test that was not run to its end, or whose project does not load. */
#define WORST_MISS 100

/* The shortfall of an option whose score has only just come to 0. */
#define LEAST_DROPPED 1.5

static int compare_holes(const void *left, const void *right) {
    const Hole *a = left, *b = right;
    return a->file != b->file ? (a->file > b->file) - (a->file < b->file)
                              : (a->start > b->start) - (a->start < b->start);
}

const char *deem_tuner_make_holes(Tuner *tuner) {
    Arena *arena = tuner->arena;
    Variant *blank = &tuner->blank;
    *blank = tuner->request->variant;
    ARENA_KEEP(arena, blank->sources, tuner->request->variant.sources);
    tuner->holes.count = 0;
    const char **marks = ARENA_RAW(arena, const char *, tuner->dials.count);
    unsigned number = FIRST_MARK;
    for (uint32_t i = 0; i < tuner->dials.count; i++) {
        const Dial *dial = &tuner->dials.items[i];
        do marks[i] = deem_arena_format(arena, "%u", ++number);
        while (strstr(blank->sources.items[dial->address.file->index].text, marks[i]));
    }
    const char *refusal = deem_edit_dials(arena, blank, tuner->dials, marks);
    if (refusal) return refusal;
    for (uint32_t i = 0; i < tuner->dials.count; i++) {
        const uint32_t file = tuner->dials.items[i].address.file->index;
        const char *text = blank->sources.items[file].text, *mark = strstr(text, marks[i]);
        if (mark)
            ARENA_PUSH(arena, tuner->holes,
                       (Hole){file, i, (size_t)(mark - text), strlen(marks[i])});
    }
    if (tuner->holes.count)
        qsort(tuner->holes.items, tuner->holes.count, sizeof(Hole), compare_holes);
    return NULL;
}

/* One that is not changed will not be written, so it must mean what it did. */
static const char *text_in_hole(const Tuner *tuner, const double *at, uint32_t index,
                                Arena *arena) {
    const Dial *dial = &tuner->dials.items[index];
    const Tree *tree = dial->address.tree;
    if (at[index] != dial->from || !tree) return deem_dial_text(arena, at[index]);
    if (dial->length) return deem_arena_text(arena, tree->text + dial->start, dial->length);
    for (uint32_t i = 0; tree->aliased && i < tuner->dials.count; i++) {
        const Tree *anchor = tuner->dials.items[i].address.tree;
        if (anchor && !anchor->aliased && !memcmp(&anchor->place, &tree->place, sizeof(Place)))
            return text_in_hole(tuner, at, i, arena);
    }
    return deem_dial_is_plain(dial) ? deem_dial_text(arena, at[index])
                                    : deem_quoted(arena, tree->text);
}

static Variant fill_holes(const Tuner *tuner, const double *at, Arena *arena) {
    Variant filled = tuner->blank;
    ARENA_KEEP(arena, filled.sources, tuner->blank.sources);
    for (uint32_t i = 0; i < tuner->holes.count;) {
        const uint32_t file = tuner->holes.items[i].file;
        deem_source *source = &filled.sources.items[file];
        Writer text = deem_growing_writer(arena);
        size_t done = 0;
        for (; i < tuner->holes.count && tuner->holes.items[i].file == file; i++) {
            const Hole *hole = &tuner->holes.items[i];
            deem_write_bytes(&text, source->text + done, hole->start - done);
            deem_write(&text, text_in_hole(tuner, at, hole->dial, arena));
            done = hole->start + hole->length;
        }
        deem_write_bytes(&text, source->text + done, source->length - done);
        *source = (deem_source){source->path, text.buffer, text.length};
    }
    return filled;
}

/* Whether its world, as it is left, tells all about its decision. */
static bool has_one_decision(Trial *trial) {
    const Test *test = trial->test;
    return !test->more_seeds && !is_expected(test->expect.chance.place) &&
           !trial->tally.is_broken && deem_inspector_agent_type(&trial->inspector);
}

/* -1 if there is no telling. */
static double shortfall_of(Trial *trial, const Mention *option) {
    Inspector *inspector = &trial->inspector;
    if (!is_expected(option->place) || !has_one_decision(trial)) return -1;
    Probe probe;
    Target target;
    deem_probe_attach(&probe, inspector, slot_of(inspector_view(inspector), inspector->agent));
    return deem_target_read(&probe, option, &target) ? deem_probe_measure(&probe, &target).shortfall
                                                     : -1;
}

/* A score of 0 is flat, so it counts as lower still, the further the option is from having any. */
static bool measure_scores(Trial *trial, double *gaps) {
    Choices choices;
    if (!trial->test->expect.scores.count || !has_one_decision(trial) ||
        !deem_inspector_decide(&trial->inspector, &choices))
        return false;
    EACH (const Mention, expected, trial->test->expect.scores) {
        double score = 0;
        EACH (const Choice, choice, choices.all) {
            if (deem_mention_fits(expected, &choice->call))
                score = MAX(score, choice->option.score);
        }
        if (!score && expected->score > 0)
            score = MIN(LEAST_DROPPED - shortfall_of(trial, expected), 0);
        *gaps++ = (score - expected->score) / MAX(expected->score, 1);
    }
    return true;
}

static bool is_of_score(const Test *test, const Failure *failure) {
    EACH (const Mention, score, test->expect.scores) {
        if (!memcmp(&score->place, &failure->place, sizeof(Place))) return true;
    }
    return false;
}

static double miss_of_failure(Trial *trial, const Failure *failure, double shortfall) {
    const Expectations *expect = &trial->test->expect;
    if (failure->miss > 0) return squash(failure->miss);
    if (shortfall > 0 && !memcmp(&failure->place, &expect->picks.place, sizeof(Place)))
        return shortfall;
    /* The further a sequence has come, the better. */
    const Mentions sequences[] = {expect->did, expect->emits};
    for (size_t i = 0; i < COUNT_OF(sequences); i++) {
        for (uint32_t at = 0; at < sequences[i].count; at++) {
            if (!memcmp(&failure->place, &sequences[i].items[at].place, sizeof(Place)))
                return 1 - 0.5 * at / sequences[i].count;
        }
    }
    const Conditions lists[] = {expect->holds, expect->eventually};
    for (size_t i = 0; i < COUNT_OF(lists) && !trial->tally.is_broken; i++) {
        EACH (const Formula, condition, lists[i]) {
            if (memcmp(&failure->place, &condition->place, sizeof(Place)) != 0) continue;
            Scope scope = inspector_scope(&trial->inspector, NULL);
            return MAX(deem_distance_to_truth(&scope, condition->expr), 1) / 2;
        }
    }
    return 1;
}

typedef struct Judging {
    Tuner *tuner;
    Attempt *attempt;
    Arena *arena;
    Load load;
    Spare *spare;
    Trial *trial;
    Checked *checked; /* for `run_one_test`, with these three */
    const Variant *files;
    uint32_t test;
    bool must_finish;
    uint32_t threads; /* for the seeds of a test */
    Atomic is_cut_short;
} Judging;

static bool goes_on(Tuner *tuner, bool is_main) {
    const TuneRequest *request = tuner->request;
    if (request->goes_on &&
        !request->goes_on(request->user, is_main, tuner->tries, tuner->best.failing))
        atomic_swap(&tuner->is_stopped, 1);
    return !is_stopped(tuner);
}

static bool test_goes_on(void *context) {
    Judging *judging = context;
    if (judging->must_finish || goes_on(judging->tuner, false)) return true;
    atomic_swap(&judging->is_cut_short, 1);
    return false;
}

static double miss_of_test(Judging *judging, Test test, double *rest, double *gaps) {
    const TuneRequest *request = judging->tuner->request;
    if (request->prepare) request->prepare(request->user, &test);
    Trial *trial = judging->trial =
        deem_trial_run_shared(judging->arena, judging->load.model, &test,
                              (Sharing){judging->threads, test_goes_on, judging});
    if (atomic_get(&judging->is_cut_short)) return WORST_MISS;
    const double shortfall = shortfall_of(trial, &test.expect.picks);
    const bool has_gaps = measure_scores(trial, gaps);
    double miss = 0;
    *rest = 0;
    EACH (const Failure, failure, trial->failures) {
        const double own = miss_of_failure(trial, failure, shortfall);
        miss += own;
        if (!has_gaps || !is_of_score(&test, failure)) *rest += own;
    }
    if (!*rest) *rest = MIN(shortfall, 0);
    return trial->failures.count ? miss : *rest;
}

static bool load(Judging *judging, const Variant *files) {
    if (deem_variant_load_after(files, judging->spare->model, &judging->load) != DEEM_OK)
        return false;
    judging->load.model->log = (Log){0};
    return true;
}

static double seconds_of(const Test *test) {
    return test->seconds * (1.0 + test->more_seeds);
}

static void run_one_test(void *context) {
    Judging *judging = context;
    judging->checked->verdict = VERDICT_FAILED;
    if (!load(judging, judging->files)) return;
    const Test *test = &judging->load.model->tests.items[judging->test];
    double rest, *gaps = ARENA_NEW(judging->arena, double, test->expect.scores.count);
    const double miss = miss_of_test(judging, *test, &rest, gaps);
    judging->checked->verdict = atomic_get(&judging->is_cut_short) ? VERDICT_NOT_RUN
                                : miss > 0                         ? VERDICT_FAILED
                                                                   : VERDICT_PASSED;
    const Inspector *inspector = &judging->trial->inspector;
    judging->checked->work =
        seconds_of(test) * (inspector->world ? inspector_view(inspector)->entities.count : 1);
}

/* Runs those that the attempt to beat fails, or else the others. Tells whether one of the first has
 * come nearer to passing. With `stops`, it ends at a failure. */
static bool run_some(Judging *judging, bool were_failing, bool stops) {
    const Tuner *tuner = judging->tuner;
    Attempt *attempt = judging->attempt;
    double *next_gaps = attempt->terms + tuner->tests.count;
    bool has_gained = false;
    for (uint32_t i = 0; i < tuner->tests.count && !is_stopped(tuner); i++) {
        const Test *test = &judging->load.model->tests.items[tuner->tests.items[i]];
        double *gaps = next_gaps;
        next_gaps += test->expect.scores.count;
        if (were_failing != (attempt->to_beat && attempt->to_beat[i] > 0)) continue;
        ArenaMark mark = arena_mark(judging->arena);
        attempt->misses[i] = miss_of_test(judging, *test, &attempt->terms[i], gaps);
        if (judging->trial) deem_test_end(judging->trial);
        judging->trial = NULL;
        arena_rewind(judging->arena, mark);
        has_gained |= were_failing && attempt->misses[i] < attempt->to_beat[i];
        if (stops && attempt->misses[i] > 0) break;
    }
    return has_gained;
}

/* Most tries help no failing test, and need not meet the rest. */
static void run_tests(void *context) {
    Judging *judging = context;
    const double *to_beat = judging->attempt->to_beat;
    bool was_failing = false;
    for (uint32_t i = 0; to_beat && i < judging->tuner->tests.count; i++)
        was_failing |= to_beat[i] > 0;
    const Variant files = fill_holes(judging->tuner, judging->attempt->at, judging->arena);
    if (load(judging, &files) && (!was_failing || run_some(judging, true, false)))
        run_some(judging, false, to_beat && !was_failing);
    judging->attempt->is_judged = !is_stopped(judging->tuner);
}

typedef struct Batch {
    Tuner *tuner;
    Attempt *attempts;
    uint32_t count;
} Batch;

/* Threads that so few jobs would leave idle go to their tests' seeds. */
static uint32_t threads_for_each(const Tuner *tuner, uint32_t jobs) {
    return MAX(tuner->request->threads / MAX(jobs, 1), 1);
}

static Spare *take_spare(const Tuner *tuner) {
    uint32_t at = 0;
    while (atomic_swap(&tuner->spares[at].is_taken, 1)) at = (at + 1) % tuner->spare_count;
    return &tuner->spares[at];
}

static void return_spare(Spare *spare, Model *spent) {
    if (spent) {
        deem_model_release(spare->model);
        spare->model = deem_model_retain(spent);
    }
    atomic_swap(&spare->is_taken, 0);
}

static void judge(Judging judging, void (*run)(void *judging)) {
    if (!judging.must_finish && !goes_on(judging.tuner, false)) return;
    judging.spare = take_spare(judging.tuner);
    bool had_memory = deem_attempt(judging.arena, run, &judging);
    if (judging.trial) deem_test_end(judging.trial);
    return_spare(judging.spare, judging.load.model);
    deem_load_close(&judging.load);
    if (!had_memory) deem_arena_fail(judging.arena);
}

static void judge_one(void *context, uint32_t index, Arena *arena) {
    const Batch *batch = context;
    judge((Judging){batch->tuner, &batch->attempts[index], arena,
                    .threads = threads_for_each(batch->tuner, batch->count)},
          run_tests);
}

typedef struct Turn {
    double seconds;
    uint32_t index; /* into `all` */
} Turn;

typedef struct Check {
    Judging each;
    Turn *turns;
} Check;

static int compare_turns(const void *left, const void *right) {
    const Turn *a = left, *b = right;
    return a->seconds != b->seconds ? (a->seconds > b->seconds) - (a->seconds < b->seconds)
                                    : (a->index > b->index) - (a->index < b->index);
}

static void check_one(void *context, uint32_t turn, Arena *arena) {
    const Check *check = context;
    const uint32_t index = check->turns[turn].index;
    Judging judging = check->each;
    judging.arena = arena;
    judging.test = judging.tuner->all.items[index];
    judging.checked += index;
    judge(judging, run_one_test);
}

const Checked *deem_tuner_check(Tuner *tuner, const Variant *files, bool may_stop) {
    const uint32_t count = tuner->all.count;
    const Test *tests = tuner->request->load->model->tests.items;
    Check check = {{tuner, .files = files, .must_finish = !may_stop},
                   ARENA_RAW(tuner->arena, Turn, count)};
    check.each.checked = ARENA_NEW(tuner->arena, Checked, count);
    uint32_t seeded = 0;
    for (uint32_t i = 0; i < count; i++) {
        const Test *test = &tests[tuner->all.items[i]];
        check.turns[i] = (Turn){seconds_of(test), i};
        seeded += test->more_seeds > 0;
    }
    check.each.threads = threads_for_each(tuner, seeded);
    qsort(check.turns, count, sizeof(Turn), compare_turns);
    deem_share_out(tuner->arena, tuner->request->threads, count, check_one, &check);
    return check.each.checked;
}

Attempt deem_attempt_like(const Tuner *tuner, const Attempt *like) {
    Attempt attempt = {ARENA_RAW(tuner->arena, double, tuner->dials.count),
                       ARENA_NEW(tuner->arena, double, tuner->tests.count),
                       ARENA_NEW(tuner->arena, double, tuner->term_count)};
    for (uint32_t i = 0; i < tuner->dials.count; i++) {
        const Dial *dial = &tuner->dials.items[i];
        attempt.at[i] = like ? like->at[i] : dial_snap(dial, dial->from);
    }
    for (uint32_t i = 0; i < tuner->tests.count; i++)
        attempt.misses[i] = attempt.terms[i] = WORST_MISS;
    return attempt;
}

static void add_up(Tuner *tuner, Attempt *attempt) {
    attempt->failing = 0;
    attempt->loss = attempt->change = 0;
    uint64_t key = 0;
    for (uint32_t i = 0; i < tuner->tests.count; i++) {
        attempt->failing += attempt->misses[i] > 0;
        attempt->loss += MAX(attempt->terms[i] + WANTED_LEAD, 0);
        key = hash_add(key, attempt->misses[i] > 0);
    }
    for (uint32_t i = tuner->tests.count; i < tuner->term_count; i++)
        attempt->loss += fabs(attempt->terms[i]);
    for (uint32_t i = 0; i < tuner->dials.count; i++)
        attempt->change +=
            fabs(attempt->at[i] - tuner->dials.items[i].from) / tuner->dials.items[i].range;
    if (map_get(&tuner->verdicts_seen, key) != NO_INDEX) return;
    bool *passes = ARENA_RAW(tuner->arena, bool, tuner->tests.count);
    for (uint32_t i = 0; i < tuner->tests.count; i++) passes[i] = attempt->misses[i] <= 0;
    deem_map_put(tuner->arena, &tuner->verdicts_seen, key, 0);
    ARENA_PUSH(tuner->arena, tuner->verdicts, passes);
}

void deem_tuner_judge(Tuner *tuner, Attempt *attempts, uint32_t count) {
    goes_on(tuner, true);
    deem_share_out(tuner->arena, tuner->request->threads, count, judge_one,
                   &(Batch){tuner, attempts, count});
    for (Attempt *attempt = attempts; attempt < attempts + count; attempt++) {
        const Attempt *best = &tuner->best;
        add_up(tuner, attempt);
        tuner->tries += attempt->is_judged;
        if (attempt->is_judged &&
            (!best->is_judged || attempt->failing < best->failing ||
             (attempt->failing == best->failing && attempt->change < best->change)))
            tuner->best = *attempt;
    }
}
