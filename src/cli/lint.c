#include "lint/lint.h"

#include "base/attempt.h"
#include "cli/lint_formats.h"
#include "cli/output.h"
#include "lint/fixes.h"

/* One fix may uncover the next, as a mended key lets its value be read. */
enum { MOST_FIX_ROUNDS = 32 };

typedef struct Round {
    Session *session;
    Load load;
    bool may_fix;
    FixedFiles fixed;
} Round;

static void make_fixes(void *context) {
    Round *round = context;
    round->fixed =
        deem_apply_fixes(&round->session->arena, &round->load.project, round->load.diagnostics);
}

/* Leaves the findings with the session. */
static deem_status lint_once(Round *round) {
    Session *session = round->session;
    /* A plugin stands for the game, which refuses to load what it has not registered. */
    uint32_t flags = session_flag(session, FLAG_PLUGIN)->is_given ? 0 : DEEM_LOAD_ALLOW_UNBOUND;
    deem_session_unload(session);
    deem_status status =
        deem_session_load(session, session->arguments.operands.items[0], flags, &round->load);
    bool had_memory = deem_lint(&round->load) == DEEM_OK &&
                      (!round->may_fix || deem_attempt(&session->arena, make_fixes, round));
    session->diagnostics = round->load.diagnostics;
    round->load.diagnostics = NULL;
    deem_load_close(&round->load);
    if (!had_memory) deem_arena_fail(&session->arena);
    return status;
}

typedef struct Fixing {
    uint32_t fix_count;
    Map unwritable; /* by their paths */
} Fixing;

/* A file that cannot be written is named once, and does not hold up the others. */
static void save(Session *session, const FixedFile *file, Fixing *fixing) {
    deem_name name = deem_name_of(file->path);
    if (map_get(&fixing->unwritable, name) != NO_INDEX) return;
    if (deem_write_file(session, file->path, file->bytes)) {
        fixing->fix_count += file->fix_count;
    } else {
        deem_map_put(&session->arena, &fixing->unwritable, name, 0);
    }
}

/* False after complaining. */
static bool lint_and_fix(Session *session, Fixing *fixing) {
    for (int count = 0;; count++) {
        ArenaMark mark = arena_mark(&session->arena);
        Round round = {session, .may_fix = session_flag(session, FLAG_FIX)->is_given &&
                                           count < MOST_FIX_ROUNDS};
        deem_status status = lint_once(&round);
        if (status != DEEM_OK && status != DEEM_ERROR_DEFINITIONS) {
            deem_session_print_diagnostics(session, &session->err);
            return false;
        }
        Fixing before = *fixing;
        EACH (const FixedFile, file, round.fixed) save(session, file, fixing);
        if (fixing->fix_count == before.fix_count) return true;
        if (fixing->unwritable.count == before.unwritable.count)
            arena_rewind(&session->arena, mark);
    }
}

static void print_text(Session *session, bool has_failed, uint32_t fix_count) {
    Arena *arena = &session->arena;
    const deem_diagnostics *list = session->diagnostics;
    Texts counts = {0};
    for (deem_severity severity = DEEM_SEVERITY_ERROR; severity; severity--) {
        uint32_t count = list->tally.kept[severity];
        if (!count) continue;
        ARENA_PUSH(arena, counts,
                   deem_arena_format(arena, "%u %s%s", (unsigned)count,
                                     deem_severity_word(severity), plural(count)));
    }
    deem_session_print_diagnostics(session, &session->out);
    deem_say(&session->out, has_failed ? INK_BAD : INK_GOOD, "%s%s: %s\n", counts.count ? "\n" : "",
             session->arguments.operands.items[0],
             counts.count ? deem_join(arena, counts, ", ") : "no findings");
    uint32_t fixable = 0;
    EACH (Diagnostic *const, finding, list->findings) fixable += (*finding)->fix.count != 0;
    if (fix_count) deem_say(&session->out, INK_GOOD, "fixed %u\n", (unsigned)fix_count);
    if (fixable) deem_say(&session->out, INK_DIM, "`--fix` mends %u\n", (unsigned)fixable);
}

ExitCode deem_command_lint(Session *session) {
    Fixing fixing = {0};
    if (session_flag(session, FLAG_FIX)->is_given && session_flag(session, FLAG_CONST)->is_given) {
        deem_complain(session, "--fix would save what --const changes, so they do not go together");
        return EXIT_USAGE;
    }
    if (!deem_session_register(session) || !lint_and_fix(session, &fixing)) return EXIT_USAGE;
    const uint32_t *kept = session->diagnostics->tally.kept;
    bool has_failed = kept[DEEM_SEVERITY_ERROR] ||
                      (kept[DEEM_SEVERITY_WARNING] && session_flag(session, FLAG_STRICT)->is_given);
    switch (session->arguments.format) {
    case FORMAT_JSON: deem_print_findings_json(session); break;
    case FORMAT_SARIF: deem_print_findings_sarif(session); break;
    case FORMAT_GITHUB: deem_print_findings_github(session); break;
    default: print_text(session, has_failed, fixing.fix_count); break;
    }
    if (fixing.unwritable.count) return EXIT_USAGE;
    return has_failed ? EXIT_FINDINGS : EXIT_OK;
}
