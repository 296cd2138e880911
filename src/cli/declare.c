#include "cli/output.h"

ExitCode deem_command_declare(Session *session) {
    if (!deem_session_register(session)) return EXIT_USAGE;
    size_t capacity = deem_registry_format(session->registry, NULL, 0) + 1;
    char *text = ARENA_RAW(&session->arena, char, capacity);
    deem_registry_format(session->registry, text, capacity);
    return deem_deliver(session, text);
}
