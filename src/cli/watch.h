/* --watch: noticing saves of the projects on the command line. */
#ifndef DEEM_CLI_WATCH_H
#define DEEM_CLI_WATCH_H

#include <deem/watch.h>

#include "cli/session.h"

/* Zeroed, it never sees a save. */
typedef struct Watch {
    ARRAY(deem_watcher *) watchers;
    double polled_at;
} Watch;

/* False after complaining. Close it either way. */
bool deem_watch_open(Session *session, Watch *watch);
void deem_watch_close(Watch *watch);

/* Waits for a save. False if deem_clock reaches `deadline` first, or on Ctrl-C. */
bool deem_watch_await(Watch *watch, double deadline);

/* Runs the session's command now and after each save of its projects, until Ctrl-C. Returns the
 * code of the last round. */
ExitCode deem_watch_command(Session *session);

#endif
