#include "cli/output.h"

static FileError make_folders_above(Arena *arena, const char *path) {
    FileInfo info;
    for (size_t end = 1; *path && path[end]; end++) {
        if (!is_path_separator(path[end])) continue;
        const char *folder = deem_arena_text(arena, path, end);
        FileError error = deem_file_info(folder, &info) ? deem_folder_create(folder) : FILE_OK;
        /* A drive or a server's name can be neither looked at nor made. */
        if (error == FILE_DENIED) return error;
    }
    return FILE_OK;
}

ExitCode deem_save(Session *session, const char *path, const char *text) {
    size_t length = strlen(text);
    FileBytes old;
    FileError error = deem_file_read(&session->arena, path, length, &old);
    if (!error && old.length == length && !memcmp(old.data, text, length)) return EXIT_OK;
    if (error != FILE_NOT_ORDINARY) error = make_folders_above(&session->arena, path);
    if (!error) error = deem_file_write(path, text, length);
    if (error) deem_complain(session, "cannot write `%s`: %s", path, deem_file_error_text(error));
    return error ? EXIT_USAGE : EXIT_OK;
}

ExitCode deem_deliver(Session *session, const char *text) {
    const char *path = session_flag(session, FLAG_OUTPUT)->text;
    if (path) return deem_save(session, path, text);
    deem_say_raw(&session->out, text);
    return EXIT_OK;
}
