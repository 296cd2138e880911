#include "studio/editing/history.h"

#include "document/rewrite/rewrite.h"

static bool write_change(const Desk *desk, const FileChange *change, bool is_forward,
                         const char **remark, Request *request) {
    const char *name = deem_desk_name(desk, change->path);
    FileInfo info;
    if (desk->saved.project.is_packed)
        return deem_reject(request, HTTP_CONFLICT, PACKED_IS_READ_ONLY);
    if (deem_file_info(change->path, &info) == FILE_MISSING) {
        return deem_reject(request, HTTP_CONFLICT, CHANGED_ON_DISK, name);
    }
    if (!deem_desk_holds(desk, change->path)) {
        return deem_reject(request, HTTP_FORBIDDEN, "`%s` now leads out of the project", name);
    }
    switch (deem_rewrite_save(request->arena, change->path,
                              is_forward ? change->before : change->after,
                              is_forward ? change->after : change->before, remark)) {
    case SAVE_DONE: return true;
    case SAVE_CHANGED_MEANWHILE: return deem_reject(request, HTTP_CONFLICT, CHANGED_ON_DISK, name);
    default: return deem_reject(request, HTTP_CONFLICT, "%s", *remark);
    }
}

/* All of them, or none. */
static bool write_changes(const Desk *desk, Save *save, Request *request) {
    const FileChanges changes = save->changes;
    const char *unused;
    uint32_t written = 0;
    while (written < changes.count &&
           write_change(desk, &changes.items[written], true, &save->losses[written], request)) {
        written++;
    }
    if (written == changes.count) return true;
    while (written--) write_change(desk, &changes.items[written], false, &unused, request);
    return false;
}

static FileBytes copy_bytes(Arena *arena, FileBytes bytes) {
    return (FileBytes){deem_arena_text(arena, bytes.data, bytes.length), bytes.length};
}

/* Writes a save, of which it leaves a copy in `pending`. */
static bool write_save(History *history, const Desk *desk, const Save *save, Request *request) {
    Save *copy = &history->pending;
    deem_arena_free(&copy->arena);
    *copy = (Save){arena_like(request->arena)};
    Arena *arena = &copy->arena;
    copy->label = deem_arena_text(arena, save->label, strlen(save->label));
    EACH (const FileChange, change, save->changes) {
        FileChange own = {deem_arena_text(arena, change->path, strlen(change->path)),
                          copy_bytes(arena, change->before), copy_bytes(arena, change->after)};
        if (!is_same_bytes(own.before, own.after)) ARENA_PUSH(arena, copy->changes, own);
    }
    EACH (const Stroke, stroke, save->strokes) {
        Stroke own = {deem_tweak_copy(arena, &stroke->tweak), copy_bytes(arena, stroke->old_lines),
                      copy_bytes(arena, stroke->new_lines)};
        const char *siblings = stroke->new_siblings;
        if (siblings) own.new_siblings = deem_arena_text(arena, siblings, strlen(siblings));
        ARENA_PUSH(arena, copy->strokes, own);
    }
    copy->losses = ARENA_NEW(arena, const char *, copy->changes.count);
    return write_changes(desk, copy, request);
}

static void forget_from(History *history, uint32_t first) {
    while (history->count > first) deem_arena_free(&history->saves[--history->count].arena);
}

bool deem_history_save(History *history, const Desk *desk, const Save *save, Request *request) {
    if (!write_save(history, desk, save, request)) return false;
    forget_from(history, history->done);
    if (history->count == SAVES_REMEMBERED) {
        deem_arena_free(&history->saves[0].arena);
        memmove(history->saves, history->saves + 1, --history->count * sizeof *history->saves);
    }
    history->saves[history->count] = history->pending;
    history->done = ++history->count;
    history->pending = (Save){0};
    return true;
}

/* Files with errors have no values to merge, so those must be as they were left. */
static bool can_swap(const Desk *desk, const FileChange *change) {
    EACH (const SourceFile, file, desk->saved.project.files) {
        if (desk->is_sound && !strcmp(file->path, change->path)) {
            return is_same_bytes(change->after,
                                 (FileBytes){(char *)file->saved, file->saved_length});
        }
    }
    return !desk->is_sound;
}

static bool has_file(FileChanges changes, const char *path) {
    EACH (const FileChange, change, changes) {
        if (!strcmp(change->path, path)) return true;
    }
    return false;
}

/* A file that is as the save left it gets its old bytes. The other strokes become the hints. */
static Overlay reversal_of(Desk *desk, const Save *save) {
    Arena *arena = desk->scratch;
    Overlay overlay = desk->is_sound ? deem_overlay_of(desk) : (Overlay){desk};
    EACH (const FileChange, change, save->changes) {
        if (!can_swap(desk, change)) continue;
        ARENA_PUSH(arena, overlay.changes,
                   (FileChange){change->path, change->after, change->before});
    }
    for (uint32_t i = save->strokes.count; i--;) {
        const Stroke *stroke = &save->strokes.items[i];
        Stroke reverse = {stroke->tweak, stroke->new_lines, stroke->old_lines,
                          stroke->tweak.siblings};
        reverse.tweak.siblings = stroke->new_siblings;
        reverse.tweak.base = stroke->tweak.mine;
        reverse.tweak.mine = stroke->tweak.base;
        Strokes *list =
            has_file(overlay.changes, stroke->tweak.path) ? &overlay.strokes : &overlay.hints;
        ARENA_PUSH(arena, *list, reverse);
    }
    return overlay;
}

/* Takes a save back, and puts in its place the save that did so. */
static bool reverse(History *history, Desk *desk, Save *save, const char *verb, Request *request) {
    Overlay overlay = reversal_of(desk, save);
    Tweaks tweaks = {0};
    EACH (const Stroke, hint, overlay.hints) ARENA_PUSH(desk->scratch, tweaks, hint->tweak);
    if (tweaks.count) deem_overlay_lay(&overlay, tweaks);
    if (overlay.conflicts.count && !save->has_warned) {
        const Conflict *conflict = overlay.conflicts.items;
        save->has_warned = true;
        return deem_reject(request, HTTP_CONFLICT,
                           CHANGED_ON_DISK "; %s again to leave %s%s%s as it is, and %s the rest",
                           deem_desk_name(desk, conflict->path), verb, conflict->part,
                           *conflict->part ? " in " : "", conflict->label, verb);
    }
    while (overlay.conflicts.count) {
        tweaks =
            deem_overlay_decide(&overlay, overlay.tweaks, overlay.conflicts, SIDE_THEIRS, NULL);
        overlay = reversal_of(desk, save);
        deem_overlay_lay(&overlay, tweaks);
    }
    Save reversal = {.label = save->label, .changes = overlay.changes, .strokes = overlay.strokes};
    if (!write_save(history, desk, &reversal, request)) return false;
    deem_arena_free(&save->arena);
    *save = history->pending;
    history->pending = (Save){0};
    return true;
}

bool deem_history_undo(History *history, Desk *desk, Request *request) {
    if (!history->done) return deem_reject(request, HTTP_CONFLICT, "there is nothing to undo");
    if (!reverse(history, desk, &history->saves[history->done - 1], "undo", request)) return false;
    history->done--;
    desk->drafts.saves--;
    return true;
}

bool deem_history_redo(History *history, Desk *desk, Request *request) {
    if (history->done == history->count) {
        return deem_reject(request, HTTP_CONFLICT, "there is nothing to redo");
    }
    if (!reverse(history, desk, &history->saves[history->done], "redo", request)) return false;
    history->done++;
    desk->drafts.saves++;
    return true;
}

void deem_history_free(History *history) {
    forget_from(history, 0);
    deem_arena_free(&history->pending.arena);
}
