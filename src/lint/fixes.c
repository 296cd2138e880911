#include "lint/fixes.h"

#include <stdlib.h>

typedef struct Draft {
    Edits edits;    /* apart from each other */
    bool *is_taken; /* for each byte of the file, and its end */
    uint32_t fix_count;
} Draft;

/* An insertion takes the byte that it comes before. */
static uint32_t taken_size(const Edit *edit) {
    return MAX(edit->span.end - edit->span.start, 1);
}

static void take_fix(Arena *arena, const SourceFile *file, Draft *draft,
                     const Diagnostic *finding) {
    if (!draft->is_taken) draft->is_taken = ARENA_NEW(arena, bool, file->length + 1);
    EACH (const Edit, edit, finding->fix) {
        if (memchr(draft->is_taken + edit->span.start, true, taken_size(edit))) return;
    }
    EACH (const Edit, edit, finding->fix) {
        /* An alias can bring one place into a finding twice. */
        if (draft->is_taken[edit->span.start]) continue;
        memset(draft->is_taken + edit->span.start, true, taken_size(edit));
        ARENA_PUSH(arena, draft->edits, *edit);
    }
    draft->fix_count++;
}

static int compare_edits(const void *left, const void *right) {
    uint32_t a = ((const Edit *)left)->span.start;
    uint32_t b = ((const Edit *)right)->span.start;
    return (a > b) - (a < b);
}

static void sort_edits(const Draft *draft) {
    if (draft->edits.count)
        qsort(draft->edits.items, draft->edits.count, sizeof(Edit), compare_edits);
}

Edits deem_safe_edits(Arena *arena, const SourceFile *file, const deem_diagnostics *diagnostics) {
    Draft draft = {0};
    EACH (Diagnostic *const, finding, diagnostics->findings) {
        bool is_here = (*finding)->fix.count && (*finding)->fix.items->file == file->index;
        if (is_here) take_fix(arena, file, &draft, *finding);
    }
    sort_edits(&draft);
    return draft.edits;
}

static void write_edited(Writer *writer, const SourceFile *file, const Draft *draft) {
    uint32_t at = 0;
    EACH (const Edit, edit, draft->edits) {
        deem_write_bytes(writer, file->text + at, edit->span.start - at);
        deem_write(writer, edit->text);
        at = edit->span.end;
    }
    deem_write_bytes(writer, file->text + at, file->length - at);
}

FixedFiles deem_apply_fixes(Arena *arena, const Project *project,
                            const deem_diagnostics *diagnostics) {
    Draft *drafts = ARENA_NEW(arena, Draft, project->files.count);
    EACH (Diagnostic *const, finding, diagnostics->findings) {
        if (!(*finding)->fix.count) continue;
        uint32_t file = (*finding)->fix.items->file;
        take_fix(arena, &project->files.items[file], &drafts[file], *finding);
    }
    FixedFiles fixed = {0};
    EACH (const SourceFile, file, project->files) {
        const Draft *draft = &drafts[file->index];
        if (!draft->fix_count) continue;
        sort_edits(draft);
        Writer writer = deem_writer(NULL, 0);
        write_edited(&writer, file, draft);
        writer = deem_writer(ARENA_RAW(arena, char, writer.length + 1), writer.length + 1);
        write_edited(&writer, file, draft);
        FileBytes bytes =
            deem_encode(arena, (FileBytes){writer.buffer, writer.length}, file->encoding);
        ARENA_PUSH(arena, fixed,
                   (FixedFile){deem_arena_text(arena, file->path, strlen(file->path)), bytes,
                               draft->fix_count});
    }
    return fixed;
}
