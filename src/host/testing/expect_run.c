/* The expectations `holds`, `always`, `eventually`, `did`, `failed`, `never` and `emits`. */
#include "host/testing/test_world.h"
#include "host/testing/trial.h"
#include "host/text/blame_text.h"
#include "host/text/readings.h"
#include "host/text/value_text.h"

enum { RESULTS_SHOWN = 12 };

/* Things that must happen in order, with any others between. */
typedef struct Sequence {
    Mentions expected;
    uint32_t count; /* how many have happened */
    Texts others;   /* the first that happened since, without repeats */
    bool has_more;
} Sequence;

typedef struct Run {
    Trial *trial;
    Ticker ticker;
    bool *broke_always, *broke_never; /* each is reported once */
    bool *has_failed;                 /* for each of `failed` */
    Sequence did, emits;
    bool *has_held; /* for each of `eventually` */
    double ends_at;
    const char *blocked_move; /* the first that a level made fail, to add to what is missed */
} Run;

static const char *time_text(const Inspector *inspector, double time) {
    return deem_number_brief(inspector->arena, time);
}

static const char *blocked_move(const Trial *trial) {
    return trial->run->blocked_move ? trial->run->blocked_move : "";
}

/* True if the condition was false. */
static bool report_if_false(Trial *trial, const Formula *condition) {
    const Inspector *inspector = &trial->inspector;
    Scope scope = inspector_scope(inspector, NULL);
    if (deem_evaluate_bool(&scope, condition->expr)) return false;
    deem_trial_fail(trial, condition->place, "%s is false at %s s%s%s", condition->text,
                    time_text(inspector, deem_world_time(inspector->world)),
                    deem_readings(inspector, condition, NULL), blocked_move(trial));
    return true;
}

static bool event_fits(const Inspector *inspector, const Mention *mention,
                       const deem_event *event) {
    if (strcmp(mention->name, event->text) != 0) return false;
    ArenaMark mark = arena_mark(inspector->arena);
    CallText call = deem_call_text(inspector, event->text, event->args, event->arg_count);
    bool fits = deem_mention_fits(mention, &call);
    arena_rewind(inspector->arena, mark);
    return fits;
}

static void note_start(Run *run, const deem_event *event) {
    const Inspector *inspector = &run->trial->inspector;
    const Mentions *never = &run->trial->test->expect.never;
    for (uint32_t i = 0; i < never->count; i++) {
        const Mention *mention = &never->items[i];
        if (run->broke_never[i] || !event_fits(inspector, mention, event)) continue;
        run->broke_never[i] = true;
        deem_trial_fail(run->trial, mention->place, "expected no %s, but %s starts %s at %s s",
                        mention->text, deem_entity_text(inspector, event->entity),
                        deem_call_text(inspector, event->text, event->args, event->arg_count).text,
                        time_text(inspector, event->time));
    }
}

static void remember_other(const Inspector *inspector, Sequence *sequence,
                           const deem_event *event) {
    ArenaMark mark = arena_mark(inspector->arena);
    const char *text = deem_call_text(inspector, event->text, event->args, event->arg_count).text;
    bool is_new = true;
    EACH (const char *, other, sequence->others) is_new &= strcmp(*other, text) != 0;
    if (is_new && sequence->others.count < RESULTS_SHOWN) {
        ARENA_PUSH(inspector->arena, sequence->others, text);
        return;
    }
    sequence->has_more |= is_new;
    arena_rewind(inspector->arena, mark);
}

static void advance(const Inspector *inspector, Sequence *sequence, const deem_event *event) {
    if (sequence->count == sequence->expected.count) return;
    if (event_fits(inspector, &sequence->expected.items[sequence->count], event)) {
        sequence->count++;
        sequence->others.count = 0;
        sequence->has_more = false;
    } else {
        remember_other(inspector, sequence, event);
    }
}

static void note_failure(Run *run, const deem_event *event) {
    const Inspector *inspector = &run->trial->inspector;
    if (!run->blocked_move && strstr(event->detail, "found no way"))
        run->blocked_move = deem_arena_format(inspector->arena, "; %s fails at %s s, as %s",
                                              event->text, time_text(inspector, event->time),
                                              deem_with_wall_place(inspector, event->detail));
    const Mentions *failed = &run->trial->test->expect.failed;
    for (uint32_t i = 0; i < failed->count; i++)
        run->has_failed[i] |= event_fits(&run->trial->inspector, &failed->items[i], event);
}

static void note_event(Run *run, const deem_event *event) {
    deem_entity agent = run->trial->inspector.agent;
    if (agent != DEEM_NONE && event->entity != agent) return;
    deem_shares_note(run->trial, event, run->ends_at - event->time);
    if (event->kind == DEEM_EVENT_START) note_start(run, event);
    if (event->kind == DEEM_EVENT_STOP && event->reason == DEEM_REASON_FAILED)
        note_failure(run, event);
    if (event->kind == DEEM_EVENT_STOP && event->reason == DEEM_REASON_SUCCEEDED)
        advance(&run->trial->inspector, &run->did, event);
    if (event->kind == DEEM_EVENT_EMIT) advance(&run->trial->inspector, &run->emits, event);
}

static void check_tick(Run *run) {
    const Expectations *expect = &run->trial->test->expect;
    const deem_world *world = run->trial->inspector.world;
    bool heeds_events = expect->shares.count || expect->emits.count || expect->did.count ||
                        expect->failed.count || expect->never.count ||
                        inspector_view(&run->trial->inspector)->level;
    uint32_t count = heeds_events ? deem_world_event_count(world) : 0;
    for (uint32_t i = 0; i < count; i++) {
        deem_event event = {.size = sizeof event};
        if (deem_world_get_event(world, i, &event) == DEEM_OK) note_event(run, &event);
    }
    for (uint32_t i = 0; i < expect->always.count; i++) {
        if (run->broke_always[i]) continue;
        run->broke_always[i] = report_if_false(run->trial, &expect->always.items[i]);
    }
    for (uint32_t i = 0; i < expect->eventually.count; i++) {
        if (run->has_held[i]) continue;
        Scope scope = inspector_scope(&run->trial->inspector, NULL);
        run->has_held[i] = deem_evaluate_bool(&scope, expect->eventually.items[i].expr);
    }
}

static void check_sequence(Trial *trial, const Sequence *sequence, const char *to_happen,
                           const char *nothing, const char *happens) {
    if (sequence->count == sequence->expected.count) return;
    Arena *arena = trial->inspector.arena;
    const Mention *missing = &sequence->expected.items[sequence->count];
    const char *after =
        sequence->count ? deem_arena_format(arena, " after %s", missing[-1].text) : "";
    const char *instead = !sequence->others.count
                              ? nothing
                              : deem_arena_format(arena, "what %s is: %s%s", happens,
                                                  deem_join(arena, sequence->others, ", "),
                                                  sequence->has_more ? " and more" : "");
    deem_trial_fail(trial, missing->place, "expected %s to %s%s, but %s%s", missing->text,
                    to_happen, after, instead, blocked_move(trial));
}

void deem_trial_begin_run(Trial *trial) {
    const Expectations *expect = &trial->test->expect;
    Arena *arena = trial->inspector.arena;
    Run run = {trial,
               {trial->test->seconds, DEFAULT_TICK_SECONDS},
               ARENA_NEW(arena, bool, expect->always.count),
               ARENA_NEW(arena, bool, expect->never.count),
               ARENA_NEW(arena, bool, expect->failed.count),
               {expect->did},
               {expect->emits},
               ARENA_NEW(arena, bool, expect->eventually.count),
               deem_world_time(trial->inspector.world) + trial->test->seconds};
    deem_shares_begin(trial, trial->test->seconds);
    trial->run = arena_copy(arena, &run, 1, sizeof run);
}

static void end_run(Trial *trial) {
    const Expectations *expect = &trial->test->expect;
    check_sequence(trial, &trial->run->did, "succeed", "nothing does", "succeeds");
    check_sequence(trial, &trial->run->emits, "be emitted", "nothing is", "is emitted");
    for (uint32_t i = 0; i < expect->failed.count; i++) {
        const Mention *mention = &expect->failed.items[i];
        if (!trial->run->has_failed[i])
            deem_trial_fail(trial, mention->place, "expected %s to fail, but it never does",
                            mention->text);
    }
    for (uint32_t i = 0; i < expect->eventually.count; i++) {
        const Formula *condition = &expect->eventually.items[i];
        if (trial->run->has_held[i]) continue;
        deem_trial_fail(trial, condition->place, "%s never holds in %s s%s", condition->text,
                        time_text(&trial->inspector, trial->test->seconds),
                        deem_readings(&trial->inspector, condition, NULL));
    }
    EACH (const Formula, condition, expect->holds) report_if_false(trial, condition);
    trial->run = NULL;
}

bool deem_trial_run(Trial *trial, uint32_t ticks) {
    Inspector *inspector = &trial->inspector;
    while (ticks--) {
        double dt = deem_ticker_next(&trial->run->ticker);
        if (dt <= 0) {
            end_run(trial);
            break;
        }
        if (!deem_inspector_check(inspector, deem_world_tick(inspector->world, dt))) return false;
        check_tick(trial->run);
        deem_shares_pass(trial, dt);
    }
    return true;
}
