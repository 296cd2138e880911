#include "cli/watch.h"

#include <deem/watch.h>

#include "base/files.h"
#include "cli/interrupt.h"
#include "cli/system.h"

#define SECONDS_BETWEEN_POLLS 0.02

typedef ARRAY(deem_watcher *) Watchers;

static bool add_watcher(Session *session, const char *path, Watchers *watchers) {
    FileInfo info;
    FileError error = deem_file_info(path, &info);
    deem_watcher_desc desc = {.size = sizeof desc, .path = path};
    deem_watcher *watcher = NULL;
    deem_status status = error ? DEEM_ERROR_FILE : deem_watcher_create(&desc, &watcher);
    if (status) {
        deem_complain(session, "cannot watch `%s`: %s", path,
                      error ? deem_file_error_text(error) : deem_status_text(status));
        return false;
    }
    ARENA_PUSH(&session->arena, *watchers, watcher);
    return true;
}

/* False if Ctrl-C came first. A poll that fails loses nothing, so it is simply made again. */
static bool await_save(Watchers watchers) {
    bool is_saved = false;
    for (double last = deem_system_seconds(); !is_saved && !deem_is_interrupted();) {
        deem_system_sleep(SECONDS_BETWEEN_POLLS);
        double now = deem_system_seconds();
        EACH (deem_watcher *, watcher, watchers) {
            uint32_t changed = 0;
            deem_watcher_poll(*watcher, (float)(now - last), &changed);
            is_saved |= changed != 0;
        }
        last = now;
    }
    return is_saved;
}

static ExitCode run_round(Session *session) {
    bool is_screen = session->out.is_terminal && session->arguments.format == FORMAT_TEXT;
    if (is_screen) deem_say_raw(&session->out, "\033[H\033[2J");
    ArenaMark mark = arena_mark(&session->arena);
    ExitCode code = session->arguments.command->run(session);
    deem_session_unload(session);
    arena_rewind(&session->arena, mark);
    (void)fflush(session->out.file);
    if (is_screen) deem_say(&session->err, INK_DIM, "\nwatching for saves; Ctrl-C ends\n");
    return code;
}

ExitCode deem_watch_command(Session *session) {
    Watchers watchers = {0};
    bool is_ready = deem_session_register(session);
    EACH (const char *, path, session->arguments.operands) {
        is_ready = is_ready && add_watcher(session, *path, &watchers);
    }
    ExitCode code = EXIT_USAGE;
    if (is_ready) {
        deem_catch_interrupt();
        do {
            code = run_round(session);
        } while (!ferror(session->out.file) && await_save(watchers));
    }
    EACH (deem_watcher *, watcher, watchers) deem_watcher_destroy(*watcher);
    return code;
}
