#include "studio/editing/desk.h"

#include "base/attempt.h"
#include "base/hash.h"
#include "document/rewrite/rewrite.h"
#include "host/watch/file_scan.h"
#include "questions/variant.h"
#include "studio/editing/tweaks.h"

void deem_desk_close(Desk *desk) {
    deem_drafts_free(&desk->drafts);
    deem_load_close(&desk->trial);
    deem_load_close(&desk->tweaked);
    deem_load_close(&desk->last_sound);
    deem_load_close(&desk->saved);
    deem_watcher_destroy(desk->watcher);
    deem_arena_free(&desk->arena);
}

const Load *deem_desk_current(const Desk *desk) {
    if (desk->tweaked.model) return &desk->tweaked;
    if (desk->is_sound) return &desk->saved;
    return desk->last_sound.model ? &desk->last_sound : NULL;
}

/* What follows the folder in a path below it; else null. */
static const char *below(const char *folder, const char *path) {
    size_t length = strlen(folder);
    while (length && is_path_separator(folder[length - 1])) length--;
    if (strncmp(path, folder, length) != 0 || !is_path_separator(path[length])) return NULL;
    while (is_path_separator(path[length])) length++;
    return path + length;
}

static bool leads_inside(const Desk *desk, const char *path, bool is_folder) {
    char real[LONGEST_PATH];
    if (!deem_path_resolve(path, real)) return false;
    return !strcmp(real, desk->real_root) ||
           (below(desk->real_root, real) && (is_folder || deem_path_is_definition(real)));
}

/* The sheets of a project that is one file lie in that file's folder. */
static bool holds_sheet(const Desk *desk, const char *path) {
    char real[LONGEST_PATH], folder[LONGEST_PATH];
    FileInfo root;
    if (!deem_path_resolve(path, real) || deem_file_info(desk->root, &root)) return false;
    size_t length =
        root.is_folder ? strlen(desk->real_root) : deem_path_folder_length(desk->real_root);
    memcpy(folder, desk->real_root, length);
    folder[length] = '\0';
    return below(folder, real) && deem_path_is_data(real);
}

bool deem_desk_holds(const Desk *desk, const char *path) {
    return leads_inside(desk, path, false);
}

/* Other files are never opened, wherever they lead. */
static bool is_admitted(void *desk, const char *path, const FileInfo *info) {
    bool is_opened =
        info->is_folder || deem_project_meets(((Desk *)desk)->root, path, info, FILE_OK);
    return !is_opened || leads_inside(desk, path, info->is_folder);
}

static bool is_watched(void *desk, const char *path, const FileInfo *info) {
    bool is_sheet = !info->is_folder && deem_path_is_data(path);
    return is_sheet ? holds_sheet(desk, path) : is_admitted(desk, path, info);
}

deem_status deem_desk_open(Desk *desk, const char *path) {
    desk->arena = arena_like(desk->scratch);
    char real[LONGEST_PATH];
    if (!deem_path_resolve(path, real)) return DEEM_ERROR_FILE;
    desk->real_root = deem_arena_text(&desk->arena, real, strlen(real));
    desk->root = deem_arena_text(&desk->arena, path, strlen(path));
    const Allocator *allocator = &desk->arena.allocator;
    deem_watcher_desc desc = {.size = sizeof desc,
                              .path = path,
                              .allocate = allocator->allocate,
                              .allocate_user = allocator->user};
    deem_status status =
        deem_watcher_create_within(&desc, (Fence){is_watched, desk}, &desk->watcher);
    if (status == DEEM_OK) deem_desk_read(desk);
    return status;
}

const char *deem_desk_name(const Desk *desk, const char *path) {
    const char *name = desk->root ? below(desk->root, path) : NULL;
    if (name && *name) return name;
    const char *end = path + strlen(path);
    while (end > path && is_path_separator(end[-1])) end--;
    for (name = end; name > path && !is_path_separator(name[-1]);) name--;
    return deem_arena_text(desk->scratch, name, (size_t)(end - name));
}

/* The project's files, and the links that would bring in others from elsewhere. */
typedef struct Inventory {
    Desk *desk;
    PathList inside, outside;
    uint64_t digest;
} Inventory;

static void note_path(Inventory *inventory, PathList *list, const char *path) {
    ARENA_PUSH(inventory->desk->scratch, *list, path);
    inventory->digest = hash_add(inventory->digest, deem_name_of(path));
}

static bool admit_or_note(void *user, const char *path, const FileInfo *info) {
    Inventory *inventory = user;
    if (is_admitted(inventory->desk, path, info)) return true;
    note_path(inventory, &inventory->outside, path);
    return false;
}

/* The loader is left to say what is wrong with one that cannot be read. */
static bool note_file(void *user, const char *path, const FileInfo *info, FileError error) {
    Inventory *inventory = user;
    if (deem_project_meets(inventory->desk->root, path, info, error)) {
        note_path(inventory, &inventory->inside, path);
    }
    return inventory->inside.count <= PROJECT_FILE_LIMIT;
}

static deem_status list_inside(void *user, const char *root,
                               void (*found)(void *sink, const char *path), void *sink) {
    (void)root;
    const Inventory *inventory = user;
    EACH (const char *, path, inventory->inside) found(sink, *path);
    return DEEM_OK;
}

typedef struct Fetch {
    const Desk *desk;
    const char *path;
    FileBytes bytes;
} Fetch;

static void fetch(void *context) {
    Fetch *job = context;
    if ((!deem_desk_holds(job->desk, job->path) && !holds_sheet(job->desk, job->path)) ||
        deem_file_read(job->desk->scratch, job->path, PROJECT_BYTE_LIMIT, &job->bytes)) {
        job->bytes.data = NULL;
    }
}

static deem_status read_inside(void *user, const char *path,
                               void (*bytes)(void *sink, const void *data, size_t length),
                               void *sink) {
    Inventory *inventory = user;
    Arena *scratch = inventory->desk->scratch;
    ArenaMark mark = arena_mark(scratch);
    Fetch job = {inventory->desk, path};
    if (!deem_attempt(scratch, fetch, &job)) return DEEM_ERROR_MEMORY;
    if (!job.bytes.data) return DEEM_ERROR_FILE;
    bytes(sink, job.bytes.data, job.bytes.length);
    inventory->digest = hash_add(inventory->digest, name_of(job.bytes.data, job.bytes.length));
    arena_rewind(scratch, mark);
    return DEEM_OK;
}

static void keep_outsiders(Desk *desk, PathList outside) {
    Arena *arena = &desk->saved.arena;
    arena->escape = desk->scratch->escape;
    desk->outside = (PathList){0};
    EACH (const char *, path, outside) {
        ARENA_PUSH(arena, desk->outside, deem_arena_text(arena, *path, strlen(*path)));
    }
}

/* The files stay as they are saved, so that no edit writes these values into them. */
static void take_constants(Desk *desk) {
    Load varied;
    if (deem_desk_load(desk, true, (FileChanges){0}, &varied) == DEEM_OK) {
        deem_model_release(desk->saved.model);
        desk->saved.model = deem_model_retain(varied.model);
    }
    deem_load_close(&varied);
}

bool deem_desk_read(Desk *desk) {
    Inventory inventory = {desk};
    deem_folder_walk_within(desk->scratch, desk->root, (Fence){admit_or_note, &inventory},
                            note_file, &inventory);
    deem_file_system files = {sizeof files, list_inside, read_inside, &inventory};
    deem_load_desc desc = {
        .size = sizeof desc, .flags = desk->load_flags, .path = desk->root, .file_system = &files};
    Load load;
    deem_status status = deem_load_open(desk->registry, &desc, &load);
    if (!load.diagnostics) deem_arena_fail(desk->scratch);
    if (desk->saved.diagnostics && inventory.digest == desk->digest) {
        deem_load_close(&load);
        return false;
    }
    if (desk->is_sound) {
        desk->last_sound = desk->saved;
    } else {
        deem_load_close(&desk->saved);
    }
    desk->saved = load;
    desk->is_sound = status == DEEM_OK;
    if (desk->is_sound) deem_load_close(&desk->last_sound);
    desk->digest = inventory.digest;
    keep_outsiders(desk, inventory.outside);
    if (desk->is_sound && desk->constants.count) take_constants(desk);
    if (desk->is_sound) deem_desk_rebase(desk);
    return true;
}

deem_status deem_desk_load(const Desk *desk, bool is_bound, FileChanges changes, Load *load) {
    const Project *project = &desk->saved.project;
    Variant variant = deem_variant_of(desk->scratch, project, NULL);
    deem_source *sources = variant.sources.items;
    EACH (const SourceFile, file, project->files) {
        EACH (const FileChange, change, changes) {
            if (strcmp(change->path, file->path) != 0) continue;
            sources[file->index].text = change->after.data;
            sources[file->index].length = change->after.length;
        }
    }
    /* One that the files have lost since is passed over. */
    EACH (const char *, text, desk->constants)
        deem_variant_set_constant(desk->scratch, &variant, *text, &(bool){0});
    deem_load_desc desc = {.size = sizeof desc,
                           .flags = is_bound ? desk->load_flags : DEEM_LOAD_ALLOW_UNBOUND,
                           .sources = sources,
                           .source_count = project->files.count};
    deem_registry *bare = NULL;
    deem_registry_desc only_levels = {sizeof only_levels,
                                      .levels = desk->registry ? desk->registry->levels : NULL};
    if (!is_bound && only_levels.levels && deem_registry_create(&only_levels, &bare) != DEEM_OK)
        deem_arena_fail(desk->scratch);
    deem_status status = deem_load_open(is_bound ? desk->registry : bare, &desc, load);
    deem_registry_destroy(bare);
    if (!load->diagnostics) deem_arena_fail(desk->scratch);
    return status;
}
