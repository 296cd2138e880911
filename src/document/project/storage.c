#include "document/project/storage.h"

#include "base/attempt.h"
#include "document/characters.h"

static deem_status stop(Storage *storage, Rule rule, const char *path, const char *message,
                        const char *help) {
    Diagnostic *finding = deem_report_path(storage->diagnostics, rule, path, message);
    deem_report_help(storage->diagnostics, finding, "%s", help);
    return rule == RULE_UNREADABLE ? DEEM_ERROR_FILE : DEEM_ERROR_DEFINITIONS;
}

static deem_status unreadable(Storage *storage, const char *path, const char *reason) {
    return stop(storage, RULE_UNREADABLE, path,
                deem_arena_format(storage->arena, "cannot read `%.*s`: %s",
                                  deem_whole_length(path, 1000), path, reason),
                "");
}

static deem_status too_large(Storage *storage, const char *path) {
    return stop(storage, RULE_LIMIT, path,
                "with this file, the project is past the limit of 64 MiB",
                "move files that are not definitions out of the project's folder");
}

deem_status deem_storage_too_many(Storage *storage, const char *path) {
    return stop(storage, RULE_LIMIT, path, "the project is past the limit of 10,000 files",
                "give the folder that holds only the definitions");
}

deem_status deem_storage_only_sheets(Storage *storage, const char *path) {
    return stop(storage, RULE_EMPTY_PROJECT, path, "the sources are all spreadsheets",
                "add the definition file whose tables name them");
}

deem_status deem_storage_open(Storage *storage, Arena *arena, const deem_file_system *file_system,
                              deem_diagnostics *diagnostics) {
    *storage = (Storage){arena, diagnostics};
    bool is_sized = deem_sized_read(&storage->game, sizeof storage->game, file_system);
    bool is_whole = !file_system || (storage->game.list && storage->game.read);
    return is_sized && is_whole ? DEEM_OK : DEEM_ERROR_ARGUMENT;
}

bool deem_path_ends_in(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && spells(dot, strlen(dot), extension);
}

bool deem_path_is_definition(const char *path) {
    return deem_path_ends_in(path, ".yaml") || deem_path_ends_in(path, ".yml") ||
           deem_path_ends_in(path, ".json");
}

bool deem_project_meets(const char *root, const char *path, const FileInfo *info, FileError error) {
    if (info->is_folder) return error != FILE_OK;
    return deem_path_is_definition(path) || !strcmp(path, root) || (error && error != FILE_MISSING);
}

typedef struct Listing {
    Storage *storage;
    const char *root;
    PathList *paths;
    deem_status status;
    const char *offered; /* by the game */
} Listing;

static bool visit(void *user, const char *path, const FileInfo *info, FileError error) {
    Listing *listing = user;
    if (!deem_project_meets(listing->root, path, info, error)) return true;
    if (!error && !info->is_ordinary) error = FILE_NOT_ORDINARY;
    if (error) {
        listing->status = unreadable(listing->storage, path, deem_file_error_text(error));
    } else {
        ARENA_PUSH(listing->storage->arena, *listing->paths, path);
    }
    return listing->paths->count <= PROJECT_FILE_LIMIT;
}

static bool is_hidden(const char *path, const char *root) {
    size_t skipped = strncmp(path, root, strlen(root)) ? 0 : strlen(root);
    for (const char *at = path + skipped; *at; at++) {
        bool starts_name = at == path || at[-1] == '/' || at[-1] == '\\';
        if (starts_name && *at == '.' && !is_one_of(at[strspn(at, ".")], "/\\")) return true;
    }
    return false;
}

static void keep_offered(void *context) {
    Listing *listing = context;
    Arena *arena = listing->storage->arena;
    const char *path = deem_arena_text(arena, listing->offered, strlen(listing->offered));
    ARENA_PUSH(arena, *listing->paths, path);
}

/* The game's callbacks must return, so no arena may jump through them. */
static void on_found(void *sink, const char *path) {
    Listing *listing = sink;
    if (!path || listing->status || listing->paths->count > PROJECT_FILE_LIMIT) return;
    bool is_root = !strcmp(path, listing->root);
    if (!is_root && (!deem_path_is_definition(path) || is_hidden(path, listing->root))) return;
    listing->offered = path;
    if (!deem_attempt(listing->storage->arena, keep_offered, listing)) {
        listing->status = DEEM_ERROR_MEMORY;
    }
}

deem_status deem_storage_list(Storage *storage, const char *path, PathList *paths) {
    *paths = (PathList){0};
    Listing listing = {storage, path, paths};
    if (storage->game.list) {
        deem_status status = storage->game.list(storage->game.user, path, on_found, &listing);
        if (listing.status) deem_arena_fail(storage->arena);
        if (status) listing.status = unreadable(storage, path, deem_status_text(status));
    } else {
        deem_folder_walk(storage->arena, path, visit, &listing);
    }
    deem_paths_sort(paths);
    if (listing.status) return listing.status;
    if (paths->count > PROJECT_FILE_LIMIT) return deem_storage_too_many(storage, path);
    if (paths->count) return DEEM_OK;
    return stop(storage, RULE_EMPTY_PROJECT, path, "this folder has no definition files",
                "their names must end in .yaml, .yml or .json, and not start with a dot; a packed "
                "file is given by its own path");
}

typedef struct Reading {
    Arena *arena;
    ARRAY(char) bytes;
    size_t limit, wanted;
    bool is_too_large, lacks_memory;
} Reading;

static void make_room(void *context) {
    Reading *reading = context;
    ARENA_RESERVE(reading->arena, reading->bytes, reading->wanted);
}

static void on_bytes(void *sink, const void *data, size_t length) {
    Reading *reading = sink;
    reading->is_too_large |= length > reading->limit - reading->bytes.count;
    if (!data || reading->is_too_large || reading->lacks_memory) return;
    reading->wanted = reading->bytes.count + length + 1;
    reading->lacks_memory = !deem_attempt(reading->arena, make_room, reading);
    if (reading->lacks_memory) return;
    memcpy(reading->bytes.items + reading->bytes.count, data, length);
    reading->bytes.count += (uint32_t)length;
}

static deem_status read_from_game(Storage *storage, const char *path, FileBytes *bytes,
                                  const char **reason) {
    Reading reading = {storage->arena, .limit = PROJECT_BYTE_LIMIT - storage->bytes_read};
    deem_status status = storage->game.read(storage->game.user, path, on_bytes, &reading);
    if (reading.lacks_memory) deem_arena_fail(storage->arena);
    *reason = deem_status_text(status);
    if (status) return DEEM_ERROR_FILE;
    if (reading.is_too_large) return too_large(storage, path);
    ARENA_PUSH(storage->arena, reading.bytes, '\0');
    *bytes = (FileBytes){reading.bytes.items, reading.bytes.count - 1};
    storage->bytes_read += bytes->length;
    return DEEM_OK;
}

deem_status deem_storage_try(Storage *storage, const char *path, FileBytes *bytes,
                             const char **reason) {
    if (storage->game.read) return read_from_game(storage, path, bytes, reason);
    FileError error =
        deem_file_read(storage->arena, path, PROJECT_BYTE_LIMIT - storage->bytes_read, bytes);
    if (error == FILE_TOO_LARGE) return too_large(storage, path);
    *reason = deem_file_error_text(error);
    if (error) return DEEM_ERROR_FILE;
    storage->bytes_read += bytes->length;
    return DEEM_OK;
}

deem_status deem_storage_read(Storage *storage, const char *path, FileBytes *bytes) {
    const char *reason;
    deem_status status = deem_storage_try(storage, path, bytes, &reason);
    return status == DEEM_ERROR_FILE ? unreadable(storage, path, reason) : status;
}

deem_status deem_storage_copy(Storage *storage, const deem_source *source, FileBytes *bytes) {
    if (source->length > PROJECT_BYTE_LIMIT - storage->bytes_read) {
        return too_large(storage, source->path);
    }
    storage->bytes_read += source->length;
    *bytes =
        (FileBytes){deem_arena_text(storage->arena, source->text, source->length), source->length};
    return DEEM_OK;
}
