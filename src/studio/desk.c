#include "studio/desk.h"

#include "base/attempt.h"
#include "base/hash.h"
#include "document/rewrite.h"
#include "studio/system.h"

deem_status deem_desk_open(Desk *desk, const char *path) {
    desk->arena = arena_like(desk->scratch);
    desk->real_root = deem_real_path(&desk->arena, path);
    if (!desk->real_root) return DEEM_ERROR_FILE;
    desk->root = deem_arena_text(&desk->arena, path, strlen(path));
    const Allocator *allocator = &desk->arena.allocator;
    deem_watcher_desc desc = {.size = sizeof desc,
                              .path = path,
                              .allocate = allocator->allocate,
                              .allocate_user = allocator->user};
    deem_status status = deem_watcher_create(&desc, &desk->watcher);
    if (status == DEEM_OK) deem_desk_read(desk);
    return status;
}

void deem_desk_close(Desk *desk) {
    deem_desk_discard(desk);
    ARRAY_FREE(&desk->arena.allocator, desk->tweaks);
    deem_load_close(&desk->running);
    deem_load_close(&desk->saved);
    deem_watcher_destroy(desk->watcher);
    deem_arena_free(&desk->arena);
}

const Load *deem_desk_current(const Desk *desk) {
    if (desk->running.model) return &desk->running;
    return desk->is_sound ? &desk->saved : NULL;
}

/* What follows the folder in a path below it; else null. */
static const char *below(const char *folder, const char *path) {
    size_t length = strlen(folder);
    while (length && is_path_separator(folder[length - 1])) length--;
    if (strncmp(path, folder, length) != 0 || !is_path_separator(path[length])) return NULL;
    while (is_path_separator(path[length])) length++;
    return path + length;
}

bool deem_desk_holds(const Desk *desk, const char *path) {
    ArenaMark mark = arena_mark(desk->scratch);
    const char *real = deem_real_path(desk->scratch, path);
    bool holds = real && (!strcmp(real, desk->real_root) ||
                          (below(desk->real_root, real) && deem_path_is_definition(real)));
    arena_rewind(desk->scratch, mark);
    return holds;
}

const char *deem_desk_name(const Desk *desk, const char *path) {
    const char *name = desk->root ? below(desk->root, path) : NULL;
    if (name && *name) return name;
    const char *end = path + strlen(path);
    while (end > path && is_path_separator(end[-1])) end--;
    for (name = end; name > path && !is_path_separator(name[-1]);) name--;
    return deem_arena_text(desk->scratch, name, (size_t)(end - name));
}

/* The project's folder, without what links bring into it from elsewhere. */
typedef struct Fence {
    const Desk *desk;
    PathList inside, outside;
    uint64_t digest;
} Fence;

static bool sort_path(void *user, const char *path, const FileInfo *info, FileError error) {
    Fence *fence = user;
    const Desk *desk = fence->desk;
    if (!deem_project_meets(desk->root, path, info, error)) return true;
    /* The loader is left to say what is wrong with one that cannot be read. */
    PathList *list = error || deem_desk_holds(desk, path) ? &fence->inside : &fence->outside;
    ARENA_PUSH(desk->scratch, *list, path);
    fence->digest = hash_add(fence->digest, deem_name_of(path));
    return fence->inside.count + fence->outside.count <= PROJECT_FILE_LIMIT;
}

static deem_status list_inside(void *user, const char *root,
                               void (*found)(void *sink, const char *path), void *sink) {
    (void)root;
    const Fence *fence = user;
    EACH (const char *, path, fence->inside) found(sink, *path);
    return DEEM_OK;
}

typedef struct Fetch {
    const Desk *desk;
    const char *path;
    FileBytes bytes;
} Fetch;

static void fetch(void *context) {
    Fetch *job = context;
    if (!deem_desk_holds(job->desk, job->path) ||
        deem_file_read(job->desk->scratch, job->path, PROJECT_BYTE_LIMIT, &job->bytes)) {
        job->bytes.data = NULL;
    }
}

static deem_status read_inside(void *user, const char *path,
                               void (*bytes)(void *sink, const void *data, size_t length),
                               void *sink) {
    Fence *fence = user;
    Arena *scratch = fence->desk->scratch;
    ArenaMark mark = arena_mark(scratch);
    Fetch job = {fence->desk, path};
    if (!deem_attempt(scratch, fetch, &job)) return DEEM_ERROR_MEMORY;
    if (!job.bytes.data) return DEEM_ERROR_FILE;
    bytes(sink, job.bytes.data, job.bytes.length);
    fence->digest = hash_add(fence->digest, name_of(job.bytes.data, job.bytes.length));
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

bool deem_desk_read(Desk *desk) {
    Fence fence = {desk};
    deem_folder_walk(desk->scratch, desk->root, sort_path, &fence);
    deem_file_system files = {sizeof files, list_inside, read_inside, &fence};
    deem_load_desc desc = {
        .size = sizeof desc, .flags = desk->load_flags, .path = desk->root, .file_system = &files};
    Load load;
    deem_status status = deem_load_open(desk->registry, &desc, &load);
    if (!load.diagnostics) deem_arena_fail(desk->scratch);
    if (desk->saved.diagnostics && fence.digest == desk->digest) {
        deem_load_close(&load);
        return false;
    }
    if (desk->is_sound && !desk->running.model) {
        desk->running = desk->saved;
    } else {
        deem_load_close(&desk->saved);
    }
    desk->saved = load;
    desk->is_sound = status == DEEM_OK;
    desk->digest = fence.digest;
    keep_outsiders(desk, fence.outside);
    if (desk->is_sound) deem_desk_rebase(desk);
    return true;
}

deem_status deem_desk_load(const Desk *desk, bool is_bound, FileChanges changes, Load *load) {
    const Project *project = &desk->saved.project;
    deem_source *sources = ARENA_RAW(desk->scratch, deem_source, project->files.count);
    EACH (const SourceFile, file, project->files) {
        sources[file->index] = (deem_source){file->path, file->text, file->length};
        EACH (const FileChange, change, changes) {
            if (strcmp(change->path, file->path) != 0) continue;
            sources[file->index].text = change->after.data;
            sources[file->index].length = change->after.length;
        }
    }
    deem_load_desc desc = {.size = sizeof desc,
                           .flags = is_bound ? desk->load_flags : DEEM_LOAD_ALLOW_UNBOUND,
                           .sources = sources,
                           .source_count = project->files.count};
    deem_status status = deem_load_open(is_bound ? desk->registry : NULL, &desc, load);
    if (!load->diagnostics) deem_arena_fail(desk->scratch);
    return status;
}
