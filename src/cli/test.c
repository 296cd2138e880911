#include "cli/test.h"

#include "base/number.h"
#include "base/os/threads.h"
#include "cli/json.h"
#include "cli/setup.h"
#include "cli/svg.h"
#include "cli/table.h"
#include "questions/coverage.h"
#include "questions/crew.h"

typedef struct Verdict {
    const char *name, *file;
    uint32_t line;
    const char *message; /* null if it passed */
    const char *project;
    double seconds;
    const char *obstacle; /* why it was skipped, or null */
} Verdict;

/* A Gap that outlives its model. */
typedef struct Untested {
    const char *option, *condition, *file;
    uint32_t line;
} Untested;

typedef struct Testing {
    Session *session;
    const Pattern *filter;
    ARRAY(Verdict) verdicts;
    uint32_t failed, skipped, unchosen;
    const char *heading; /* the project's path, until it has been printed */
    const char *project;
    Arena memory; /* for coverage, as a test rewinds the session's */
    Coverage coverage;
    ARRAY(Untested) untested;
    bool has_unloaded; /* some project, so its gaps are unknown */
} Testing;

uint32_t deem_test_threads(const Session *session) {
    const FlagValue *threads = session_flag(session, FLAG_THREADS);
    if (threads->is_given) return (uint32_t)threads->whole;
    return session_flag(session, FLAG_PLUGIN)->is_given ? 1 : deem_core_count();
}

bool deem_test_filter(Session *session, const Pattern **filter) {
    const char *source = session_flag(session, FLAG_FILTER)->text;
    if (!source) return true;
    PatternError error;
    /* Patterns match whole texts, and this one is to match anywhere. */
    if (deem_pattern_compile(&session->arena, source, &error)) {
        const char *anywhere = deem_arena_format(&session->arena, "(?s).*(?:%s).*", source);
        *filter = deem_pattern_compile(&session->arena, anywhere, &error);
    }
    if (!*filter) deem_complain(session, "--filter %s: %s", source, error.message);
    return *filter != NULL;
}

bool deem_test_is_chosen(const Session *session, const Pattern *filter, const Test *test) {
    const char *scenario = session_flag(session, FLAG_SCENARIO)->text;
    if (scenario &&
        (test->scenario == NO_INDEX ||
         model_find(session->model, NAME_SCENARIO, deem_name_of(scenario)) != test->scenario)) {
        return false;
    }
    const char *title = test->label.text;
    return !filter || strstr(title, session_flag(session, FLAG_FILTER)->text) ||
           deem_pattern_matches(filter, title, strlen(title));
}

/* Also begins the test's lines of text, and returns whether it did. */
static bool record(Testing *testing, Verdict verdict) {
    Session *session = testing->session;
    verdict.project = testing->project;
    /* The verdicts outlive their models. */
    verdict.name = deem_arena_text(&session->arena, verdict.name, strlen(verdict.name));
    verdict.file = deem_arena_text(&session->arena, verdict.file, strlen(verdict.file));
    ARENA_PUSH(&session->arena, testing->verdicts, verdict);
    testing->failed += verdict.message != NULL;
    testing->skipped += verdict.obstacle != NULL;

    if (session->arguments.format != FORMAT_TEXT) return false;
    if (!verdict.message && session_flag(session, FLAG_QUIET)->is_given) return false;
    if (testing->heading) deem_say(&session->out, INK_BOLD, "%s\n", testing->heading);
    testing->heading = NULL;
    if (verdict.obstacle) {
        deem_say(&session->out, INK_WARNING, "  skip  ");
    } else {
        deem_say(&session->out, verdict.message ? INK_BAD : INK_GOOD, "  %-4s  ",
                 verdict.message ? "FAIL" : "ok");
    }
    deem_say(&session->out, INK_PLAIN, "%s\n", verdict.name);
    if (verdict.obstacle) deem_say(&session->out, INK_DIM, "        %s\n", verdict.obstacle);
    return true;
}

static void run_test(Testing *testing, Test test) {
    Session *session = testing->session;
    const Model *model = session->model;
    const Place place = test.label.place;
    Verdict verdict = {test.label.text, model->files.items[place.file], place.line,
                       .obstacle = deem_test_obstacle(model, &test)};
    if (verdict.obstacle) {
        record(testing, verdict);
        return;
    }
    if (session_flag(session, FLAG_SEED)->is_given) {
        test.has_seed = true;
        test.seed = session_flag(session, FLAG_SEED)->whole;
    }
    if (deem_progress_is_due(&session->progress)) {
        deem_progress_show(&session->progress, "running: %s", test.label.text);
    }
    const double began = deem_clock();
    Failures failures = session_flag(session, FLAG_COVERAGE)->is_given
                            ? deem_coverage_run(&testing->coverage, &session->arena, &test)
                            : deem_test_run_shared(&session->arena, session->model, &test,
                                                   deem_test_threads(session));
    Texts messages = {0};
    EACH (const Failure, failure, failures) ARENA_PUSH(&session->arena, messages, failure->message);
    verdict.message = failures.count ? deem_join(&session->arena, messages, "\n") : NULL;
    verdict.seconds = deem_clock() - began;
    if (!record(testing, verdict)) return;
    EACH (const Failure, failure, failures) {
        deem_say(&session->out, INK_DIM, "        %s:%u: ", model->files.items[failure->place.file],
                 (unsigned)failure->place.line);
        deem_say(&session->out, INK_PLAIN, "%s\n", failure->message);
    }
}

/* A project that does not load counts as one failed test, at its first error. */
static void record_load_failure(Testing *testing) {
    Session *session = testing->session;
    deem_diagnostic finding = {.size = sizeof finding};
    for (uint32_t i = 0; deem_diagnostics_get(session->diagnostics, i, &finding) == DEEM_OK; i++) {
        if (finding.severity != DEEM_SEVERITY_ERROR) continue;
        record(testing, (Verdict){"the project loads", finding.file, finding.line,
                                  deem_arena_format(&session->arena, "%s", finding.message)});
        return;
    }
}

static void keep_gaps(Testing *testing) {
    Arena *arena = &testing->session->arena;
    const Gaps gaps = deem_coverage_gaps(&testing->coverage);
    EACH (const Gap, gap, gaps) {
        Untested kept = {
            deem_arena_format(arena, "%s", gap->option),
            gap->condition ? deem_arena_format(arena, "%s", gap->condition) : NULL,
            deem_arena_format(arena, "%s", testing->session->model->files.items[gap->place.file]),
            gap->place.line};
        ARENA_PUSH(arena, testing->untested, kept);
    }
}

static ExitCode run_project(Testing *testing, const char *path) {
    Session *session = testing->session;
    testing->heading = testing->project = path;
    ExitCode code = deem_session_open(session, path);
    if (code == EXIT_FINDINGS) record_load_failure(testing);
    testing->has_unloaded |= code != EXIT_OK;
    if (code) return code;
    testing->coverage = (Coverage){&testing->memory, session->model};
    if (!session->model->tests.count) deem_advise(session, "`%s` has no `tests:`", path);
    EACH (const Test, test, session->model->tests) {
        Test profiled = *test;
        if (!deem_setup_profile(session, &profiled) || !deem_setup_level(session, &profiled))
            return EXIT_USAGE;
        if (deem_test_is_chosen(session, testing->filter, test)) {
            run_test(testing, profiled);
        } else {
            testing->unchosen++;
        }
    }
    if (session_flag(session, FLAG_COVERAGE)->is_given) keep_gaps(testing);
    return EXIT_OK;
}

static void write_gaps(Json *json, const Testing *testing, bool of_conditions) {
    deem_json_array(json, of_conditions ? "never_false" : "never_picked");
    EACH (const Untested, gap, testing->untested) {
        if (of_conditions != (gap->condition != NULL)) continue;
        deem_json_object(json, NULL);
        deem_json_text(json, "name", gap->option);
        if (of_conditions) deem_json_text(json, "condition", gap->condition);
        deem_json_text(json, "file", gap->file);
        deem_json_int(json, "line", gap->line);
        deem_json_end(json);
    }
    deem_json_end(json);
}

/* Empty lists would say that all is covered. */
static void write_coverage(Json *json, const Testing *testing) {
    if (testing->has_unloaded && !testing->untested.count) {
        deem_json_text(json, "coverage", NULL);
        return;
    }
    deem_json_object(json, "coverage");
    write_gaps(json, testing, false);
    write_gaps(json, testing, true);
    deem_json_end(json);
}

static void print_gaps(const Testing *testing, const Console *console, bool of_conditions) {
    Table table = {console, "llll"};
    EACH (const Untested, gap, testing->untested) {
        if (of_conditions != (gap->condition != NULL)) continue;
        TABLE_ADD(
            &table, {""}, {gap->option, INK_NAME}, {gap->condition},
            {deem_arena_format(console->arena, "%s:%u", gap->file, (unsigned)gap->line), INK_DIM});
    }
    if (!table.rows.count && testing->has_unloaded) return;
    if (!table.rows.count) {
        deem_say(console, INK_GOOD, "%s in some test\n",
                 of_conditions ? "every condition is false" : "every option is picked");
        return;
    }
    deem_say(console, INK_WARNING, "never %s\n", of_conditions ? "false" : "picked");
    deem_table_print(&table);
}

static void write_attribute(Writer *xml, const char *name, const char *value) {
    deem_write_format(xml, " %s=\"", name);
    deem_write_xml(xml, value);
    deem_write(xml, "\"");
}

static void write_case(Writer *xml, const Verdict *verdict) {
    deem_write(xml, "    <testcase");
    write_attribute(xml, "name", verdict->name);
    write_attribute(xml, "classname", verdict->project);
    write_attribute(xml, "file", verdict->file);
    deem_write_format(xml, " line=\"%u\" time=\"%s\"%s>\n", (unsigned)verdict->line,
                      deem_fixed_text(verdict->seconds, 3).text,
                      verdict->message || verdict->obstacle ? "" : "/");
    if (verdict->obstacle) {
        deem_write(xml, "      <skipped");
        write_attribute(xml, "message", verdict->obstacle);
        deem_write(xml, "/>\n    </testcase>\n");
    }
    if (!verdict->message) return;
    deem_write(xml, "      <failure");
    write_attribute(xml, "message", verdict->message);
    deem_write(xml, ">");
    deem_write_xml(xml, verdict->message);
    deem_write(xml, "</failure>\n    </testcase>\n");
}

/* A suite for each project. */
static void print_junit(const Testing *testing) {
    const Verdict *verdicts = testing->verdicts.items;
    Writer xml = deem_growing_writer(&testing->session->arena);
    deem_write_format(
        &xml,
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites tests=\"%u\" failures=\"%u\">\n",
        (unsigned)testing->verdicts.count, (unsigned)testing->failed);
    for (uint32_t first = 0, end = 0; first < testing->verdicts.count; first = end) {
        unsigned failed = 0;
        for (; end < testing->verdicts.count && verdicts[end].project == verdicts[first].project;
             end++)
            failed += verdicts[end].message != NULL;
        deem_write(&xml, "  <testsuite");
        write_attribute(&xml, "name", verdicts[first].project);
        deem_write_format(&xml, " tests=\"%u\" failures=\"%u\" errors=\"0\">\n",
                          (unsigned)(end - first), failed);
        for (uint32_t i = first; i < end; i++) write_case(&xml, &verdicts[i]);
        deem_write(&xml, "  </testsuite>\n");
    }
    deem_write(&xml, "</testsuites>\n");
    deem_say_raw(&testing->session->out, xml.buffer);
}

static uint32_t passed_of(const Testing *testing) {
    return testing->verdicts.count - testing->failed - testing->skipped;
}

static void print_json(const Testing *testing) {
    Json json = deem_json_line(&testing->session->out);
    deem_json_object(&json, NULL);
    deem_json_int(&json, "passed", passed_of(testing));
    deem_json_int(&json, "failed", testing->failed);
    if (testing->skipped) deem_json_int(&json, "skipped", testing->skipped);
    deem_json_array(&json, "tests");
    EACH (const Verdict, verdict, testing->verdicts) {
        deem_json_object(&json, NULL);
        deem_json_text(&json, "name", verdict->name);
        deem_json_text(&json, "file", verdict->file);
        deem_json_int(&json, "line", verdict->line);
        deem_json_bool(&json, "ok", !verdict->message);
        deem_json_text(&json, "message", verdict->message ? verdict->message : "");
        if (verdict->obstacle) deem_json_text(&json, "skipped", verdict->obstacle);
        deem_json_end(&json);
    }
    deem_json_end(&json);
    if (session_flag(testing->session, FLAG_COVERAGE)->is_given) write_coverage(&json, testing);
    deem_json_end(&json);
}

ExitCode deem_command_test(Session *session) {
    Testing testing = {session, .memory = arena_like(&session->arena)};
    if (!deem_test_filter(session, &testing.filter)) return EXIT_USAGE;
    ExitCode code = EXIT_OK;
    EACH (const char *, path, session->arguments.operands) {
        ExitCode own = run_project(&testing, *path);
        deem_arena_free(&testing.memory);
        testing.memory = arena_like(&session->arena);
        if (own == EXIT_USAGE) return own;
        if (own || testing.failed) code = EXIT_FINDINGS;
    }
    /* A slip in a filter must not pass for success. */
    if (testing.unchosen && !testing.verdicts.count) {
        deem_complain(session, "no test is left by --filter and --scenario");
        code = EXIT_USAGE;
    }
    const Format format = session->arguments.format;
    for (int i = 0;
         i < 2 && format != FORMAT_JSON && session_flag(session, FLAG_COVERAGE)->is_given; i++)
        print_gaps(&testing, format == FORMAT_TEXT ? &session->out : &session->err, i);
    if (format == FORMAT_JSON) {
        print_json(&testing);
    } else if (format == FORMAT_JUNIT) {
        print_junit(&testing);
    } else {
        deem_say(&session->out, code ? INK_BAD : INK_GOOD, "%u passed, %u failed%s\n",
                 (unsigned)passed_of(&testing), (unsigned)testing.failed,
                 testing.skipped
                     ? deem_arena_format(&session->arena, ", %u skipped", (unsigned)testing.skipped)
                     : "");
    }
    return code;
}
