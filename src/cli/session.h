/* What one run of the command holds: its streams, its arguments and the project it has loaded. */
#ifndef DEEM_CLI_SESSION_H
#define DEEM_CLI_SESSION_H

#include "cli/arguments.h"
#include "cli/console.h"
#include "questions/variant.h"

struct Session {
    Arena arena;
    Console out; /* for results */
    Console err; /* for everything else */
    Progress progress;
    Arguments arguments;
    deem_registry *registry;
    deem_diagnostics *diagnostics; /* of the last load */
    Model *model;
    Inspector inspector;
};

static inline const FlagValue *session_flag(const Session *session, FlagId id) {
    return &session->arguments.flags[id];
}

/* These write `error:`, `warning:` and `help:` lines. */
void deem_complain(Session *session, const char *format, ...) PRINTF_LIKE(2, 3);
void deem_caution(Session *session, const char *format, ...) PRINTF_LIKE(2, 3);
void deem_advise(Session *session, const char *format, ...) PRINTF_LIKE(2, 3);

/* "`owner` has no `kind` `written`", with the nearest of `names` or else a list of them. */
void deem_complain_of_name(Session *session, const char *owner, const char *kind,
                           const char *written, Texts names);

/* Makes the registry with its plugins, once; a load does so itself. False after complaining. */
bool deem_session_register(Session *session);

/* A project's files as --const leaves them. False after complaining, or if they cannot be read. */
bool deem_session_variant(Session *session, const char *path, Variant *variant);

/* As deem_load_open, with --const. DEEM_ERROR_ARGUMENT has been complained of. */
deem_status deem_session_load(Session *session, const char *path, uint32_t flags, Load *load);

/* Loads a project beside the session's model, and replaces only its diagnostics. */
deem_status deem_session_read(Session *session, const char *path, Model **model);

/* Parses a project without loading it, and replaces the session's diagnostics. */
deem_status deem_session_parse(Session *session, const deem_load_desc *desc, Project *project);

/* Replaces the session's model, and shows what the loader found on the error stream. */
ExitCode deem_session_open(Session *session, const char *path);

void deem_session_print_diagnostics(Session *session, const Console *console);

/* Lets go of the model, its diagnostics and its world. */
void deem_session_unload(Session *session);

#endif
