/* The expectations `share` and `chance`, which are about all of a test's seeds together. */
#include "host/testing/test_world.h"
#include "host/testing/trial.h"
#include "host/text/value_text.h"
#include "state/call.h"
#include "world/core/world.h"

/* Times are sums of ticks, and a range includes its ends. */
#define SHARE_TOLERANCE 1e-6

static int64_t microseconds(double seconds) {
    return llround(seconds * 1e6);
}

/* An action is credited with all the time that is left as it starts, and gives back what is left as
 * it stops. */
static void credit(Trial *trial, const char *action, const deem_value *args, uint32_t count,
                   double seconds) {
    const Inspector *inspector = &trial->inspector;
    for (uint32_t i = 0; i < trial->test->expect.shares.count; i++) {
        const Mention *mention = &trial->test->expect.shares.items[i].action;
        if (strcmp(mention->name, action) != 0) continue;
        ArenaMark mark = arena_mark(inspector->arena);
        CallText call = deem_call_text(inspector, action, args, mention->has_arguments ? count : 0);
        if (deem_mention_fits(mention, &call)) trial->tally.times[i].doing += microseconds(seconds);
        arena_rewind(inspector->arena, mark);
    }
}

static bool is_watched(const Inspector *inspector, Slot slot) {
    const View *view = inspector_view(inspector);
    return living(view, slot) && agent_of(inspector->world, slot) &&
           (!inspector->agent || inspector->agent == handle_of(view, slot));
}

static void credit_running(Trial *trial, Slot slot, double seconds) {
    const View *view = inspector_view(&trial->inspector);
    EACH_TRACK (const Track, track, agent_of(trial->inspector.world, slot)) {
        if (track->action == NO_INDEX) continue;
        const Option *action = option_at(type_of(view, slot), track->action);
        deem_value args[MAX_PARAMETERS];
        for (uint32_t i = 0; i < action->parameters.count; i++) {
            const Parameter *parameter = &action->parameters.items[i];
            args[i] = deem_value_export(view, parameter->type, parameter->enumeration,
                                        track->action_arguments[i]);
        }
        credit(trial, action->label.text, args, action->parameters.count, seconds);
    }
}

void deem_shares_begin(Trial *trial, double seconds_left) {
    if (!trial->test->expect.shares.count) return;
    EACH (const Slot, slot, inspector_view(&trial->inspector)->entities) {
        if (is_watched(&trial->inspector, *slot)) credit_running(trial, *slot, seconds_left);
    }
}

void deem_shares_note(Trial *trial, const deem_event *event, double seconds_left) {
    if (event->kind != DEEM_EVENT_START && event->kind != DEEM_EVENT_STOP) return;
    credit(trial, event->text, event->args, event->arg_count,
           event->kind == DEEM_EVENT_START ? seconds_left : -seconds_left);
}

/* Without an agent, the time is that of all who have the action. */
static uint32_t count_able(const Inspector *inspector, const char *action) {
    if (inspector->agent) return deem_world_has(inspector->world, inspector->agent);
    const View *view = inspector_view(inspector);
    const deem_name name = deem_name_of(action);
    const AgentType *last = NULL;
    bool is_able = false;
    uint32_t count = 0;
    EACH (const Slot, slot, view->entities) {
        if (!is_watched(inspector, *slot)) continue;
        const AgentType *type = type_of(view, *slot);
        if (type != last) is_able = deem_ability_find(type, name, false) != NO_INDEX;
        last = type;
        count += is_able;
    }
    return count;
}

void deem_shares_pass(Trial *trial, double dt) {
    for (uint32_t i = 0; i < trial->test->expect.shares.count; i++) {
        const char *action = trial->test->expect.shares.items[i].action.name;
        trial->tally.times[i].present += microseconds(dt) * count_able(&trial->inspector, action);
    }
}

static bool tells_more(const SeedTally *tally, Failures failures, bool is_broken) {
    return failures.count && !tally->is_broken && (is_broken || !tally->failures.count);
}

void deem_trial_count_seed(Trial *trial, bool is_broken) {
    SeedTally *tally = &trial->tally;
    tally->count++;
    tally->held += !trial->failures.count;
    if (tells_more(tally, trial->failures, is_broken)) {
        tally->is_broken = is_broken;
        tally->failures = trial->failures;
        tally->failed_seed = trial->inspector.seed;
        trial->seed_mark = arena_mark(trial->inspector.arena);
    }
    trial->failures = (Failures){0};
}

void deem_test_join(Trial *trial, const Trial *later) {
    Arena *arena = trial->inspector.arena;
    SeedTally *tally = &trial->tally;
    tally->count += later->tally.count;
    tally->held += later->tally.held;
    for (uint32_t i = 0; i < trial->test->expect.shares.count; i++) {
        tally->times[i].doing += later->tally.times[i].doing;
        tally->times[i].present += later->tally.times[i].present;
    }
    if (!tells_more(tally, later->tally.failures, later->tally.is_broken)) return;
    tally->is_broken = later->tally.is_broken;
    tally->failed_seed = later->tally.failed_seed;
    tally->failures = (Failures){0};
    EACH (const Failure, failure, later->tally.failures) {
        const char *message = deem_arena_format(arena, "%s", failure->message);
        ARENA_PUSH(arena, tally->failures, (Failure){failure->place, message, failure->miss});
    }
}

static double outside_by(ShareRange range, double share) {
    double miss = MAX(range.low - share, share - range.high);
    return miss > SHARE_TOLERANCE ? miss : 0;
}

static const char *range_text(Arena *arena, ShareRange range) {
    return deem_arena_format(arena, "from %s to %s", deem_number_brief(arena, range.low),
                             deem_number_brief(arena, range.high));
}

static void tell_of_failed_seed(Trial *trial) {
    const SeedTally *tally = &trial->tally;
    EACH (const Failure, failure, tally->failures) {
        deem_trial_fail(trial, failure->place, "with seed %llu: %s",
                        (unsigned long long)tally->failed_seed, failure->message);
        note_miss(trial, failure->miss);
    }
}

static void judge_chance(Trial *trial) {
    const SeedTally *tally = &trial->tally;
    const Test *test = trial->test;
    bool has_chance = is_expected(test->expect.chance.place);
    if (tally->is_broken || (!has_chance && !test->more_seeds)) {
        trial->failures = tally->failures;
        return;
    }
    ShareRange range = has_chance ? test->expect.chance : (ShareRange){1, 1, test->label.place};
    double share = (double)tally->held / tally->count;
    if (has_chance ? !outside_by(range, share) : tally->held == tally->count) return;
    Arena *arena = trial->inspector.arena;
    deem_trial_fail(trial, range.place, "expected %s, but it holds with %u of %u seed%s",
                    has_chance ? deem_arena_format(arena, "a chance %s", range_text(arena, range))
                               : "it to hold with every seed",
                    (unsigned)tally->held, (unsigned)tally->count, plural(tally->count));
    note_miss(trial, outside_by(range, share));
    if (share < range.low) tell_of_failed_seed(trial);
}

void deem_test_judge(Trial *trial) {
    Arena *arena = trial->inspector.arena;
    judge_chance(trial);
    for (uint32_t i = 0; !trial->tally.is_broken && i < trial->test->expect.shares.count; i++) {
        const TimeShare *expected = &trial->test->expect.shares.items[i];
        TimeTaken time = trial->tally.times[i];
        double share = time.present ? MIN((double)time.doing / (double)time.present, 1) : 0;
        if (!outside_by(expected->range, share)) continue;
        deem_trial_fail(trial, expected->action.place,
                        "expected %s to take a share %s of the time, but it takes %s",
                        expected->action.text, range_text(arena, expected->range),
                        deem_number_brief(arena, share));
        note_miss(trial, outside_by(expected->range, share));
    }
}
