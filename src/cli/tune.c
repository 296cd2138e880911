#include "questions/tune.h"

#include "base/attempt.h"
#include "base/number.h"
#include "cli/interrupt.h"
#include "cli/json.h"
#include "cli/setup.h"
#include "cli/table.h"
#include "cli/test.h"
#include "host/testing/test.h"

typedef struct TuneRun {
    Session *session;
    Load load;
    TuneRequest request;
    const Pattern *filter;
    Test flags;         /* what --profile and --level give */
    bool *is_chosen;    /* for each test */
    FileBytes *on_disk; /* each file as the search began */
    ExitCode code;
} TuneRun;

static bool refuse(Session *session, const char *text, const char *reason) {
    deem_complain(session, "--vary %s: %s", text, reason);
    return false;
}

static bool read_end(const char *text, double *number) {
    return text && *text && deem_number_parse(text, strlen(text), number) == strlen(text) &&
           fabs(*number) < 1e38;
}

static bool check_name(Session *session, const char *kind, const char *written, Texts names) {
    EACH (const char *, name, names) {
        if (!strcmp(*name, written)) return true;
    }
    deem_complain_of_name(session, "the project", kind, written, names);
    return false;
}

static bool read_dial(TuneRun *run, const char *text) {
    Session *session = run->session;
    const Model *model = run->load.model;
    Range range;
    Dial dial;
    if (!deem_range_read(session, FLAG_VARY, text, &range)) return false;
    const char *dot = strchr(range.name, '.');
    if (dot && !check_name(session, "profile",
                           deem_arena_text(&session->arena, range.name, (size_t)(dot - range.name)),
                           NAMES_IN(&session->arena, model->profiles)))
        return false;
    if (!check_name(session, "constant", dot ? dot + 1 : range.name,
                    NAMES_IN(&session->arena, model->constants)))
        return false;
    const char *obstacle = deem_dial_of_constant(&session->arena, &run->load, range.name, &dial);
    if (obstacle) return refuse(session, text, obstacle);
    if (!read_end(range.low, &dial.low) || !read_end(range.high, &dial.high))
        return refuse(session, text, "write CONSTANT=LOW:HIGH, with two numbers");
    if (dial.low > dial.high)
        return refuse(session, text, "the range is backward; write the lower end first");
    if (dial.low == dial.high)
        return refuse(session, text, "the range is empty; give two different ends");
    EACH (const Dial, other, run->request.dials) {
        if (!strcmp(other->name, dial.name)) return refuse(session, text, "it is given twice");
    }
    dial.range = dial.high - dial.low;
    ARENA_PUSH(&session->arena, run->request.dials, dial);
    return true;
}

static bool prepare(void *user, Test *test) {
    const TuneRun *run = user;
    if (!test->says_profile) test->profile = run->flags.profile;
    test->says_profile |= run->flags.says_profile;
    if (!test->level) test->level = run->flags.level;
    for (uint32_t i = 0; i < run->load.model->tests.count; i++) {
        if (run->load.model->tests.items[i].label.name == test->label.name)
            return run->is_chosen[i];
    }
    return false;
}

static bool goes_on(void *user, bool is_main, uint64_t tries, uint32_t failing) {
    Session *session = ((TuneRun *)user)->session;
    if (is_main && deem_progress_is_due(&session->progress)) {
        deem_progress_show(&session->progress, "tuning: %llu tries; at best %u test%s failing",
                           (unsigned long long)tries, (unsigned)failing, plural(failing));
    }
    return !deem_is_interrupted();
}

static bool read_flags(TuneRun *run) {
    Session *session = run->session;
    const Model *model = run->load.model;
    if (!deem_test_filter(session, &run->filter) || !deem_setup_scenario(session, &run->flags) ||
        !deem_setup_profile(session, &run->flags) || !deem_setup_level(session, &run->flags))
        return false;
    run->is_chosen = ARENA_RAW(&session->arena, bool, model->tests.count);
    for (uint32_t i = 0; i < model->tests.count; i++) {
        Test test = model->tests.items[i];
        if (!test.level) test.level = run->flags.level;
        const bool is_wanted = deem_test_is_chosen(session, run->filter, &test);
        const char *obstacle = deem_test_obstacle(model, &test);
        if (is_wanted && obstacle)
            deem_caution(session, "`%s` is skipped: %s", test.label.text, obstacle);
        run->is_chosen[i] = is_wanted && !obstacle;
    }
    EACH (const char *, text, session_flag(session, FLAG_VARY)->texts) {
        if (!read_dial(run, *text)) return false;
    }
    run->on_disk = ARENA_NEW(&session->arena, FileBytes, run->load.project.files.count);
    EACH (const SourceFile, file, run->load.project.files)
        deem_file_read(&session->arena, file->path, PROJECT_BYTE_LIMIT, &run->on_disk[file->index]);
    return true;
}

/* All files are made before any is written, and each is replaced whole. */
static bool write_changes(TuneRun *run, Dials changes) {
    Session *session = run->session;
    const Project *project = &run->load.project;
    FileBytes *after =
        arena_copy(&session->arena, run->on_disk, project->files.count, sizeof *after);
    for (int is_writing = 0; is_writing < 2; is_writing++) {
        EACH (const SourceFile, file, project->files) {
            const FileBytes before = run->on_disk[file->index];
            const char *remark = is_writing ? NULL
                                            : deem_write_changes(&session->arena, file, changes,
                                                                 &after[file->index]);
            bool is_done = !remark;
            if (is_writing && !is_same_bytes(before, after[file->index]))
                is_done = deem_rewrite_save(&session->arena, file->path, before, after[file->index],
                                            &remark) == SAVE_DONE;
            if (is_done && remark)
                deem_caution(session, "`%s` is written, but %s", file->path, remark);
            if (is_done) continue;
            deem_complain(session, "cannot write `%s`: %s", file->path, remark);
            return false;
        }
    }
    return true;
}

static void print_json(Session *session, const Tuning *tuning, bool is_written) {
    Json json = deem_json_line(&session->out);
    deem_json_object(&json, NULL);
    deem_json_int(&json, "passed", tuning->passed);
    deem_json_int(&json, "failed", tuning->failed);
    deem_json_array(&json, "changes");
    EACH (const Dial, dial, tuning->changes) {
        deem_json_object(&json, NULL);
        deem_json_text(&json, "name", dial->name);
        deem_json_text(&json, "file", dial->address.file->path);
        deem_json_int(&json, "line", dial->place.line);
        deem_json_raw(&json, "from", deem_dial_text(&session->arena, dial->from));
        deem_json_raw(&json, "to", deem_dial_text(&session->arena, dial->to));
        const char *expression = deem_dial_expression(&session->arena, tuning->changes, dial);
        if (expression) deem_json_text(&json, "expression", expression);
        deem_json_end(&json);
    }
    deem_json_end(&json);
    deem_json_texts(&json, "failing", tuning->failing);
    deem_json_texts(&json, "not_run", tuning->not_run);
    deem_json_texts(&json, "conflict", tuning->conflict);
    deem_json_bool(&json, "interrupted", tuning->is_cut_short);
    deem_json_bool(&json, "written", is_written);
    deem_json_end(&json);
}

static void print_names(Session *session, const char *heading, Texts names) {
    if (names.count) deem_say(&session->out, INK_BAD, "%s\n", heading);
    EACH (const char *, name, names) deem_say(&session->out, INK_PLAIN, "  %s\n", *name);
    if (names.count) deem_say_raw(&session->out, "\n");
}

static bool have_all_passed(const Tuning *tuning) {
    return !tuning->failed && !tuning->not_run.count;
}

static void print_text(Session *session, const Tuning *tuning, bool is_written) {
    Arena *arena = &session->arena;
    session->out.stream->wraps = true;
    if (tuning->is_cut_short)
        deem_say(&session->out, INK_WARNING, "interrupted; this is the best so far\n\n");
    Table table = {&session->out, "llrllll"};
    EACH (const Dial, dial, tuning->changes) {
        const char *expression = deem_dial_expression(arena, tuning->changes, dial);
        TABLE_ADD(&table, {""}, {dial->name, INK_NAME}, {deem_dial_text(arena, dial->from)},
                  {"→", INK_DIM}, {deem_dial_text(arena, dial->to), INK_GOOD},
                  {deem_arena_format(arena, "%s:%u", dial->address.file->path,
                                     (unsigned)dial->place.line),
                   INK_DIM},
                  {expression ? deem_arena_format(arena, "in `%s`", expression) : NULL});
    }
    if (tuning->changes.count) {
        deem_table_print(&table);
        deem_say_raw(&session->out, "\n");
    }
    print_names(session,
                tuning->conflict.count > 1
                    ? "these tests pull against each other:"
                    : "none of the numbers that were tried passes this test:",
                tuning->conflict);
    if (tuning->failed > 1 || tuning->is_cut_short)
        print_names(session, "still failing:", tuning->failing);
    print_names(session, "not run to the end:", tuning->not_run);
    deem_say(&session->out, have_all_passed(tuning) ? INK_GOOD : INK_BAD, "%u passed, %u failed",
             (unsigned)tuning->passed, (unsigned)tuning->failed);
    if (tuning->not_run.count)
        deem_say(&session->out, INK_WARNING, ", %u not run", (unsigned)tuning->not_run.count);
    deem_say(&session->out, INK_DIM, "%s\n",
             is_written                 ? "; the changes are saved"
             : !have_all_passed(tuning) ? "; nothing is saved"
             : tuning->changes.count    ? "; `--write` saves the changes"
                                        : "; nothing needs to change");
}

static void tune(void *context) {
    TuneRun *run = context;
    Session *session = run->session;
    if (deem_session_load(session, session->arguments.operands.items[0], DEEM_LOAD_ALLOW_UNBOUND,
                          &run->load) != DEEM_OK ||
        !read_flags(run))
        return;
    run->load.model->log = (Log){0};
    run->request.variant = deem_variant_of(&session->arena, &run->load.project, session->registry);
    Tuning tuning;
    const char *obstacle = deem_tune(&session->arena, &run->request, &tuning);
    if (obstacle) {
        deem_complain(session, "cannot tune: %s", obstacle);
        return;
    }
    const bool is_wanted = session_flag(session, FLAG_WRITE)->is_given &&
                           have_all_passed(&tuning) && tuning.changes.count;
    const bool is_written = is_wanted && write_changes(run, tuning.changes);
    (session->arguments.format == FORMAT_JSON ? print_json : print_text)(session, &tuning,
                                                                         is_written);
    EACH (const char *, text, tuning.unvaried) deem_advise(session, "it did not vary %s", *text);
    if (tuning.failed && !tuning.is_cut_short && !run->request.dials.count)
        deem_advise(session, "it varied only priorities and bookends; --vary takes any constant");
    run->code = is_wanted && !is_written   ? EXIT_USAGE
                : have_all_passed(&tuning) ? EXIT_OK
                                           : EXIT_FINDINGS;
}

ExitCode deem_command_tune(Session *session) {
    if (session_flag(session, FLAG_WRITE)->is_given &&
        session_flag(session, FLAG_CONST)->is_given) {
        deem_complain(
            session,
            "--write would save numbers that pass only with --const, so they do not go together");
        return EXIT_USAGE;
    }
    deem_catch_interrupt();
    ExitCode code = deem_session_open(session, session->arguments.operands.items[0]);
    if (code) return code;
    TuneRun run = {session, .code = EXIT_USAGE};
    run.request = (TuneRequest){.load = &run.load,
                                .prepare = prepare,
                                .goes_on = goes_on,
                                .user = &run,
                                .seed = session_flag(session, FLAG_SEED)->whole,
                                .threads = deem_test_threads(session)};
    bool had_memory = deem_attempt(&session->arena, tune, &run);
    deem_load_close(&run.load);
    if (!had_memory) deem_arena_fail(&session->arena);
    return run.code;
}
