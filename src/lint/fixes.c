#include "lint/fixes.h"

#include "base/order.h"

typedef struct Draft {
    ARRAY(Edit) edits; /* in order, and apart */
    uint32_t fix_count;
} Draft;

/* The stretch that all of a fix's edits lie in. */
static Span extent_of(const Diagnostic *finding) {
    Span extent = {UINT32_MAX, 0};
    EACH (const Edit, edit, finding->fix) {
        extent = (Span){MIN(extent.start, edit->span.start), MAX(extent.end, edit->span.end)};
    }
    return extent;
}

static void take_fix(Arena *arena, Draft *draft, const Diagnostic *finding) {
    if (draft->edits.count) {
        Span last = draft->edits.items[draft->edits.count - 1].span;
        uint32_t start = extent_of(finding).start;
        if (start < last.end || start == last.start) return;
    }
    Ranked *order = ARENA_RAW(arena, Ranked, finding->fix.count);
    for (uint32_t i = 0; i < finding->fix.count; i++)
        order[i] = (Ranked){finding->fix.items[i].span.start, i};
    deem_sort_ranked(order, finding->fix.count);
    for (uint32_t i = 0; i < finding->fix.count; i++) {
        ARENA_PUSH(arena, draft->edits, finding->fix.items[order[i].item]);
    }
    draft->fix_count++;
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
        if ((*finding)->fix.count) take_fix(arena, &drafts[(*finding)->fix.items->file], *finding);
    }
    FixedFiles fixed = {0};
    EACH (const SourceFile, file, project->files) {
        const Draft *draft = &drafts[file->index];
        if (!draft->fix_count) continue;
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
