/* --watch, for a command that gives one answer. */
#ifndef DEEM_CLI_WATCH_H
#define DEEM_CLI_WATCH_H

#include "cli/session.h"

/* Runs the session's command now and after each save of its projects, until Ctrl-C. Returns the
 * code of the last round. */
ExitCode deem_watch_command(Session *session);

#endif
