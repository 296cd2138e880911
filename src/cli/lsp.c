#include "lsp/lsp.h"

#include "cli/session.h"

ExitCode deem_command_lsp(Session *session) {
    if (!deem_session_register(session)) return EXIT_USAGE;
    Ending ending = deem_lsp_serve(session->registry, session_flag(session, FLAG_PLUGIN)->is_given);
    if (ending == ENDING_NO_MEMORY) deem_arena_fail(&session->arena);
    if (ending != ENDING_GARBLED) return ending == ENDING_ORDERLY ? EXIT_OK : EXIT_FINDINGS;
    deem_complain(session, "the other end does not speak the Language Server Protocol");
    deem_advise(session, "have an editor start `deem lsp`; `deem lint` is for the terminal");
    return EXIT_USAGE;
}
