/* A project as one file, for a game to ship. */
#include "cli/output.h"
#include "loader/load.h"

ExitCode deem_command_pack(Session *session) {
    const char *output = session_flag(session, FLAG_OUTPUT)->text;
    if (deem_path_is_definition(output)) {
        deem_complain(session, "`%s` would be taken for a definition file", output);
        deem_advise(session, "end its name in .deem");
        return EXIT_USAGE;
    }
    if (!deem_spares_inputs(session, FLAG_OUTPUT) || !deem_session_register(session))
        return EXIT_USAGE;
    const uint32_t flags = session_flag(session, FLAG_STRIP)->is_given ? DEEM_PACK_STRIP : 0;
    Load load;
    FileBytes bytes;
    deem_status status = deem_session_load(session, session->arguments.operands.items[0],
                                           DEEM_LOAD_ALLOW_UNBOUND, &load);
    if (status == DEEM_OK)
        status = deem_load_pack(&load, session->registry, DEEM_LOAD_ALLOW_UNBOUND, flags, &bytes);
    deem_session_unload(session);
    session->diagnostics = load.diagnostics;
    load.diagnostics = NULL;
    ExitCode code = status == DEEM_ERROR_DEFINITIONS ? EXIT_FINDINGS : EXIT_USAGE;
    if (session->diagnostics) deem_session_print_diagnostics(session, &session->err);
    if (status == DEEM_OK) code = deem_save_bytes(session, output, bytes);
    deem_load_close(&load);
    if (status == DEEM_ERROR_MEMORY) deem_arena_fail(&session->arena);
    return code;
}
