#include "cli/watch.h"

#include "base/os/files.h"
#include "base/os/threads.h"
#include "cli/interrupt.h"
#include "cli/system.h"

/* A second operand is an option, and no path. */
static Texts watched_paths(const Session *session) {
    Texts paths = session->arguments.operands;
    if (session->arguments.command->second_operand) paths.count = 1;
    return paths;
}

#define SECONDS_BETWEEN_POLLS 0.02

static bool add_watcher(Session *session, const char *path, Watch *watch) {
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
    ARENA_PUSH(&session->arena, watch->watchers, watcher);
    return true;
}

bool deem_watch_open(Session *session, Watch *watch) {
    *watch = (Watch){.polled_at = deem_clock()};
    EACH (const char *, path, watched_paths(session)) {
        if (!add_watcher(session, *path, watch)) return false;
    }
    return true;
}

void deem_watch_close(Watch *watch) {
    EACH (deem_watcher *, watcher, watch->watchers) deem_watcher_destroy(*watcher);
    *watch = (Watch){0};
}

/* A poll that fails loses nothing, so the next one makes up for it. */
static bool is_saved(Watch *watch, double now) {
    bool has_changed = false;
    EACH (deem_watcher *, watcher, watch->watchers) {
        uint32_t changed = 0;
        deem_watcher_poll(*watcher, now - watch->polled_at, &changed);
        has_changed |= changed != 0;
    }
    watch->polled_at = now;
    return has_changed;
}

bool deem_watch_await(Watch *watch, double deadline) {
    while (!deem_is_interrupted()) {
        double now = deem_clock();
        if (is_saved(watch, now)) return true;
        if (now >= deadline) break;
        deem_system_sleep(MIN(deadline - now, SECONDS_BETWEEN_POLLS));
    }
    return false;
}

static ExitCode run_round(Session *session) {
    bool is_screen = session->out.is_terminal && session->arguments.format == FORMAT_TEXT;
    if (is_screen) deem_say_raw(&session->out, "\033[H\033[2J");
    ArenaMark mark = arena_mark(&session->arena);
    ExitCode code = session->arguments.command->run(session);
    deem_session_unload(session);
    arena_rewind(&session->arena, mark);
    deem_console_flush(&session->out);
    if (is_screen) deem_say(&session->err, INK_DIM, "\nwatching for saves; Ctrl-C ends\n");
    return code;
}

ExitCode deem_watch_command(Session *session) {
    Watch watch = {0};
    ExitCode code = EXIT_USAGE;
    if (deem_session_register(session) && deem_watch_open(session, &watch)) {
        deem_catch_interrupt();
        do {
            code = run_round(session);
        } while (!ferror(session->out.file) && deem_watch_await(&watch, INFINITY));
    }
    deem_watch_close(&watch);
    return code;
}
