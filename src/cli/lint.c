#include "cli/json.h"
#include "cli/session.h"
#include "document/diagnostics.h"

static const char *const severity_words[] = {[DEEM_SEVERITY_NOTE] = "note",
                                             [DEEM_SEVERITY_WARNING] = "warning",
                                             [DEEM_SEVERITY_ERROR] = "error"};

static void print_json(Session *session) {
    Json json = {&session->out};
    deem_json_object(&json, NULL);
    deem_json_array(&json, "diagnostics");
    deem_diagnostic finding = {.size = sizeof finding};
    for (uint32_t i = 0; deem_diagnostics_get(session->diagnostics, i, &finding) == DEEM_OK; i++) {
        deem_json_object(&json, NULL);
        deem_json_text(&json, "rule", finding.rule);
        deem_json_text(&json, "severity", severity_words[finding.severity]);
        deem_json_text(&json, "file", finding.file);
        deem_json_int(&json, "line", finding.line);
        deem_json_int(&json, "column", finding.column);
        deem_json_text(&json, "message", finding.message);
        deem_json_text(&json, "help", finding.help);
        deem_json_end(&json);
    }
    deem_json_end(&json);
    deem_json_end(&json);
}

static void print_text(Session *session, bool has_failed) {
    Texts counts = {0};
    for (deem_severity severity = DEEM_SEVERITY_ERROR; severity; severity--) {
        uint32_t count = session->diagnostics->tally.kept[severity];
        if (!count) continue;
        ARENA_PUSH(&session->arena, counts,
                   deem_arena_format(&session->arena, "%u %s%s", (unsigned)count,
                                     severity_words[severity], plural(count)));
    }
    deem_session_print_diagnostics(session, &session->out);
    deem_say(&session->out, has_failed ? INK_BAD : INK_GOOD, "%s%s: %s\n", counts.count ? "\n" : "",
             session->arguments.operands.items[0],
             counts.count ? deem_join(&session->arena, counts, ", ") : "no findings");
}

ExitCode deem_command_lint(Session *session) {
    /* A plugin stands for the game, which refuses to load what it has not registered. */
    uint32_t flags = session_flag(session, FLAG_PLUGIN)->is_given ? 0 : DEEM_LOAD_ALLOW_UNBOUND;
    ExitCode code = deem_session_load(session, session->arguments.operands.items[0], flags);
    if (code == EXIT_USAGE) return code;
    if (session_flag(session, FLAG_STRICT)->is_given &&
        session->diagnostics->tally.kept[DEEM_SEVERITY_WARNING]) {
        code = EXIT_FINDINGS;
    }
    if (session->arguments.format == FORMAT_JSON) {
        print_json(session);
    } else {
        print_text(session, code != EXIT_OK);
    }
    return code;
}
