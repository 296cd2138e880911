#include "questions/diff.h"

#include "base/attempt.h"
#include "base/number.h"
#include "cli/json.h"
#include "cli/setup.h"
#include "cli/table.h"
#include "host/testing/test.h"

enum { SHARES_SHOWN = 24, EDITS_SHOWN = 8, FLAGS_MARGIN = 8 };

typedef struct Comparison {
    Session *session;
    DiffRequest request;
    ExitCode code;
} Comparison;

static bool show_progress(void *user, const char *doing) {
    Session *session = user;
    if (deem_progress_is_due(&session->progress))
        deem_progress_show(&session->progress, "comparing: %s", doing);
    return true;
}

static void write_conduct(Json *json, const char *key, const Difference *difference, int side) {
    const Conduct *conduct = &difference->conducts[side];
    if (conduct->has_plan) {
        deem_json_texts(json, key, conduct->steps);
    } else {
        deem_json_text(json, key, conduct->pick);
    }
}

/* Null unless it is given. */
static const char *seed_text(Session *session) {
    const FlagValue *seed = session_flag(session, FLAG_SEED);
    return seed->is_given
               ? deem_arena_format(&session->arena, "%llu", (unsigned long long)seed->whole)
               : NULL;
}

static void write_difference(Json *json, Session *session, const Difference *difference) {
    const Moment *moment = &difference->moment;
    deem_json_object(json, NULL);
    deem_json_text(json, "agent", moment->agent);
    deem_json_text(json, "type", difference->type);
    deem_json_text(json, "scenario", moment->scenario);
    deem_json_double(json, "at", moment->at);
    deem_json_texts(json, "set", moment->set);
    deem_json_texts(json, "method", moment->methods);
    deem_json_text(json, "profile", session_flag(session, FLAG_PROFILE)->text);
    deem_json_text(json, "level", session_flag(session, FLAG_LEVEL)->text);
    deem_json_texts(json, "const", session_flag(session, FLAG_CONST)->texts);
    const char *seed = seed_text(session);
    deem_json_raw(json, "seed", seed ? seed : "null");
    deem_json_text(json, "goal", moment->goal);
    write_conduct(json, "old", difference, OLD);
    write_conduct(json, "new", difference, NEW);
    deem_json_text(json, "old_default", difference->conducts[OLD].fallback);
    deem_json_text(json, "new_default", difference->conducts[NEW].fallback);
    deem_json_end(json);
}

static void print_json(Session *session, const Diff *diff) {
    Json json = deem_json_line(&session->out);
    deem_json_object(&json, NULL);
    deem_json_array(&json, "differences");
    EACH (const Difference, difference, diff->differences)
        write_difference(&json, session, difference);
    deem_json_end(&json);
    deem_json_array(&json, "shares");
    EACH (const MovedShare, share, diff->shares) {
        deem_json_object(&json, NULL);
        deem_json_text(&json, "scenario", share->scenario);
        deem_json_text(&json, "type", share->type);
        deem_json_text(&json, "name", share->option);
        deem_json_rounded(&json, "old", share->shares[OLD]);
        deem_json_rounded(&json, "new", share->shares[NEW]);
        deem_json_end(&json);
    }
    deem_json_end(&json);
    deem_json_texts(&json, "only_old", diff->only_in[OLD]);
    deem_json_texts(&json, "only_new", diff->only_in[NEW]);
    deem_json_texts(&json, "edited", diff->edited);
    deem_json_texts(&json, "remarks", diff->remarks);
    deem_json_end(&json);
}

/* Flags that can be pasted into a shell, so a line ends only between two, and with a backslash. */
typedef struct FlagLines {
    Writer text;
    Arena *arena;
    uint32_t width, used;
} FlagLines;

static const char *shell_word(Arena *arena, const char *text) {
    if (!strpbrk(text, " ()[]{}#\"'`\\*?!$&;|<>")) return text;
    Writer word = deem_growing_writer(arena);
    deem_write(&word, "'");
    for (; *text; text++)
        *text == '\'' ? deem_write(&word, "'\\''") : deem_write_bytes(&word, text, 1);
    deem_write(&word, "'");
    return word.buffer;
}

static void write_flag(FlagLines *lines, const char *flag, const char *value) {
    if (!value) return;
    const char *both =
        deem_arena_format(lines->arena, "--%s %s", flag, shell_word(lines->arena, value));
    const uint32_t width = deem_text_width(both);
    const bool fits = lines->used + width + strlen(" \\") <= lines->width;
    deem_write_format(&lines->text, "%s%s", !lines->used ? "" : fits ? " " : " \\\n", both);
    lines->used = (fits ? lines->used : 0) + width + 1;
}

static const char *conduct_text(Arena *arena, const Difference *difference, int side) {
    const Conduct *conduct = &difference->conducts[side];
    if (!difference->moment.goal) return conduct->picks;
    return !conduct->has_plan     ? "no plan"
           : conduct->steps.count ? deem_join(arena, conduct->steps, ", ")
                                  : "no steps";
}

static void print_difference(Session *session, const Difference *difference) {
    Arena *arena = &session->arena;
    const Moment *moment = &difference->moment;
    FlagLines flags = {deem_growing_writer(arena), arena, session->out.width - FLAGS_MARGIN};
    write_flag(&flags, "agent", moment->agent);
    write_flag(&flags, "goal", moment->goal);
    write_flag(&flags, "scenario", moment->scenario);
    write_flag(&flags, "level", session_flag(session, FLAG_LEVEL)->text);
    write_flag(&flags, "profile", session_flag(session, FLAG_PROFILE)->text);
    write_flag(&flags, "seed", seed_text(session));
    EACH (const char *, text, session_flag(session, FLAG_CONST)->texts)
        write_flag(&flags, "const", *text);
    write_flag(&flags, "at", moment->at > 0 ? deem_double_text(moment->at).text : NULL);
    EACH (const char *, text, moment->set) write_flag(&flags, "set", *text);
    EACH (const char *, text, moment->methods) write_flag(&flags, "method", *text);
    deem_say(&session->out, INK_BOLD, "%s %s%s\n", difference->type,
             moment->goal ? "plans for " : "picks", moment->goal ? moment->goal : "");
    Table table = {&session->out, "lll"};
    TABLE_ADD(&table, {""}, {"old", INK_DIM}, {conduct_text(arena, difference, OLD), INK_BAD});
    TABLE_ADD(&table, {""}, {"new", INK_DIM}, {conduct_text(arena, difference, NEW), INK_GOOD});
    TABLE_ADD(&table, {""}, {"with", INK_DIM}, {flags.text.buffer});
    deem_table_print(&table);
    deem_say_raw(&session->out, "\n");
}

static void print_shares(Session *session, const Diff *diff) {
    if (!diff->shares.count) return;
    Table table = {&session->out, "llllrr"};
    deem_say(&session->out, INK_BOLD, "shares of time\n");
    TABLE_ADD(&table, {""}, {"scenario", INK_DIM}, {"agent", INK_DIM}, {"option", INK_DIM},
              {"old", INK_DIM}, {"new", INK_DIM});
    for (uint32_t i = 0; i < MIN(diff->shares.count, SHARES_SHOWN); i++) {
        const MovedShare *share = &diff->shares.items[i];
        TABLE_ADD(&table, {""}, {share->scenario ? share->scenario : "-"}, {share->type},
                  {share->option, INK_NAME},
                  {deem_arena_format(&session->arena, "%s%%",
                                     deem_fixed_text(share->shares[OLD] * 100, 1).text)},
                  {deem_arena_format(&session->arena, "%s%%",
                                     deem_fixed_text(share->shares[NEW] * 100, 1).text)});
    }
    deem_table_print(&table);
    if (diff->shares.count > SHARES_SHOWN)
        deem_say(&session->out, INK_DIM, "  and %u more\n",
                 (unsigned)(diff->shares.count - SHARES_SHOWN));
    deem_say_raw(&session->out, "\n");
}

static void print_edited(Session *session, Texts edited) {
    const uint32_t more = edited.count - MIN(edited.count, EDITS_SHOWN);
    edited.count -= more;
    deem_say(&session->out, INK_WARNING, "these definitions differ: %s%s\n",
             deem_join(&session->arena, edited, ", "),
             more ? deem_arena_format(&session->arena, " and %u more", (unsigned)more) : "");
}

static void print_text(Session *session, const Diff *diff) {
    session->out.stream->wraps = true;
    EACH (const Difference, difference, diff->differences) print_difference(session, difference);
    print_shares(session, diff);
    for (int side = 0; side < SIDES; side++) {
        if (!diff->only_in[side].count) continue;
        deem_say(&session->out, INK_WARNING, "only the %s has %s\n", side == OLD ? "old" : "new",
                 deem_join(&session->arena, diff->only_in[side], ", "));
    }
    EACH (const char *, text, diff->remarks) deem_say(&session->out, INK_WARNING, "%s\n", *text);
    const uint32_t count = diff->differences.count;
    if (count) {
        deem_say(&session->out, INK_BAD, "%u kind%s of difference", (unsigned)count, plural(count));
    } else if (diff->edited.count) {
        print_edited(session, diff->edited);
        deem_say(&session->out, INK_WARNING,
                 diff->remarks.count ? "no example of this was found"
                                     : "no other pick or plan was found");
    } else {
        deem_say(&session->out, INK_GOOD, "no differences");
    }
    deem_say(&session->out, INK_DIM, " in %llu states\n", (unsigned long long)diff->states);
}

/* What the flags name must be in each. */
static bool open_side(Comparison *comparison, int side) {
    Session *session = comparison->session;
    Test test = {0};
    if (deem_session_open(session, session->arguments.operands.items[side]) ||
        !deem_setup_scenario(session, &test) || !deem_setup_profile(session, &test) ||
        !deem_setup_level(session, &test))
        return false;
    EACH (const Scenario, scenario, session->model->scenarios) {
        const char *only = comparison->request.only.scenario;
        test.scenario = (uint32_t)(scenario - session->model->scenarios.items);
        const char *obstacle = deem_test_obstacle(session->model, &test);
        if (obstacle && side == OLD && (!only || !strcmp(only, scenario->label.text)))
            deem_caution(session, "`%s` is skipped: %s", scenario->label.text, obstacle);
    }
    comparison->request.models[side] = deem_model_retain(session->model);
    return true;
}

static void compare(void *context) {
    Comparison *comparison = context;
    Session *session = comparison->session;
    if (!open_side(comparison, OLD) || !open_side(comparison, NEW)) return;
    Diff diff;
    const char *obstacle = deem_diff(&session->arena, &comparison->request, &diff);
    if (obstacle) {
        deem_complain(session, "cannot compare `%s` with `%s`: %s",
                      session->arguments.operands.items[OLD],
                      session->arguments.operands.items[NEW], obstacle);
        return;
    }
    session->arguments.format == FORMAT_JSON ? print_json(session, &diff)
                                             : print_text(session, &diff);
    comparison->code = diff.differences.count ? EXIT_FINDINGS : EXIT_OK;
}

ExitCode deem_command_diff(Session *session) {
    const FlagValue *seed = session_flag(session, FLAG_SEED);
    Comparison comparison = {session,
                             {.only = {session_flag(session, FLAG_AGENT)->text,
                                       session_flag(session, FLAG_SCENARIO)->text, 0,
                                       session_flag(session, FLAG_SET)->texts,
                                       session_flag(session, FLAG_METHOD)->texts},
                              .profile = session_flag(session, FLAG_PROFILE)->text,
                              .level = session_flag(session, FLAG_LEVEL)->text,
                              .seed = seed->is_given ? &seed->whole : NULL,
                              .seconds = number_or(session_flag(session, FLAG_SECONDS), NAN),
                              .effort = 1,
                              .goes_on = show_progress,
                              .user = session},
                             EXIT_USAGE};
    bool had_memory = deem_attempt(&session->arena, compare, &comparison);
    for (int side = 0; side < SIDES; side++) deem_model_release(comparison.request.models[side]);
    if (!had_memory) deem_arena_fail(&session->arena);
    return comparison.code;
}
