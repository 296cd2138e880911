/* Serves the studio for a project's sandbox, or for a recorded trace. */
#include "cli/session.h"

#ifdef DEEM_HAS_STUDIO

#include <stdlib.h>

#include "cli/interrupt.h"
#include "cli/system.h"
#include "cli/trace.h"
#include "studio/studio.h"

/* Long enough for a browser to start. */
#define INVITATION_SECONDS 60.0

static bool read_trace(Session *session, StudioSetup *setup) {
    const char *path = session_flag(session, FLAG_TRACE)->text;
    if (!path) return true;
    Trace *trace = ARENA_NEW(&session->arena, Trace, 1);
    const char *error = deem_trace_open_file(&session->arena, path, trace);
    if (error) deem_complain(session, "--trace %s: %s", path, error);
    if (!error) deem_caution_if_cut(session, path, trace);
    setup->mode = MODE_TRACE;
    setup->trace = trace;
    return !error;
}

static bool open_studio(Session *session, Studio **studio) {
    const char *scenario = session_flag(session, FLAG_SCENARIO)->text;
    const FlagValue *seed = session_flag(session, FLAG_SEED);
    StudioSetup setup = {MODE_SANDBOX,
                         {deem_name_of(scenario), scenario != NULL, seed->is_given, seed->whole,
                          deem_name_of(session_flag(session, FLAG_PROFILE)->text),
                          deem_name_of(session_flag(session, FLAG_LEVEL)->text)},
                         .page_folder = getenv("DEEM_STUDIO_PAGE"),
                         .constants = session_flag(session, FLAG_CONST)->texts};
    if (!deem_session_register(session) || !read_trace(session, &setup)) return false;
    /* The page would not tell of a slip in one of those. */
    if (setup.constants.count && deem_session_open(session, session->arguments.operands.items[0]))
        return false;
    deem_studio_desc desc = {.size = sizeof desc,
                             .port = (uint32_t)session_flag(session, FLAG_PORT)->whole,
                             .load_flags = DEEM_LOAD_ALLOW_UNBOUND,
                             .path = session->arguments.operands.items[0],
                             .registry = session->registry};
    deem_status status = deem_studio_open(&desc, &setup, studio);
    if (status == DEEM_ERROR_FILE) {
        FileInfo info;
        deem_complain(session, "cannot read `%s`: %s", desc.path,
                      deem_file_error_text(deem_file_info(desc.path, &info)));
    } else if (status == DEEM_ERROR_REFUSED) {
        deem_complain(session, "cannot listen on port %u", (unsigned)desc.port);
        deem_advise(session, "without --port, a free one is picked");
    } else if (status) {
        deem_complain(session, "%s", deem_status_text(status));
    }
    return status == DEEM_OK;
}

static bool check_name(Session *session, FlagId flag, Texts names) {
    const char *name = session_flag(session, flag)->text;
    EACH (const char *, known, names) {
        if (name && !strcmp(name, *known)) return true;
    }
    if (name) deem_complain_of_name(session, "the project", deem_flags[flag].name, name, names);
    return !name;
}

static bool check_profile(Session *session, const Model *model) {
    const char *name = session_flag(session, FLAG_PROFILE)->text;
    return (name && !strcmp(name, "none")) ||
           check_name(session, FLAG_PROFILE, NAMES_IN(&session->arena, model->profiles));
}

static bool open_browser(Studio *studio) {
    const char *invitation = deem_guard_invite(&studio->http.guard, INVITATION_SECONDS);
    return invitation && deem_system_browse(invitation);
}

static ExitCode serve(Session *session, Studio *studio) {
    const Model *model = deem_studio_model(studio);
    if (model &&
        (!check_name(session, FLAG_SCENARIO, NAMES_IN(&session->arena, model->scenarios)) ||
         !check_name(session, FLAG_LEVEL, NAMES_IN(&session->arena, model->levels)) ||
         !check_profile(session, model))) {
        return EXIT_USAGE;
    }
    deem_catch_interrupt();
    deem_say(&session->out, INK_PLAIN, "%s\n", deem_studio_address(studio));
    if (fflush(session->out.file) != 0) return EXIT_USAGE;
    if (!model) deem_caution(session, "the project has errors, which the page lists");
    if (!session_flag(session, FLAG_NO_OPEN)->is_given && !open_browser(studio)) {
        deem_advise(session, "open that address in a browser");
    }
    if (session->err.is_terminal) deem_say(&session->err, INK_DIM, "Ctrl-C ends the studio\n");
    while (!deem_is_interrupted()) {
        if (deem_studio_serve(studio) == DEEM_OK) continue;
        deem_complain(session, "out of memory");
        return EXIT_USAGE;
    }
    return EXIT_OK;
}

ExitCode deem_command_studio(Session *session) {
    Studio *studio = NULL;
    ExitCode code = open_studio(session, &studio) ? serve(session, studio) : EXIT_USAGE;
    deem_studio_destroy(studio);
    return code;
}

#else

ExitCode deem_command_studio(Session *session) {
    deem_complain(session, "this deem was built without the studio");
    deem_advise(session, "install libmicrohttpd, and build again with -Dstudio=enabled");
    return EXIT_USAGE;
}

#endif
