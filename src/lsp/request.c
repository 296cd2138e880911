#include "lsp/request.h"

#include <stdlib.h>

bool deem_point_read(const Message *message, const char *path, Point *point) {
    const Message *position = deem_message_at(message, path);
    return deem_message_index(position, "line", &point->line) &&
           deem_message_index(position, "character", &point->character);
}

static const char *point_json(Arena *arena, Point point) {
    return OBJECT(arena, {"line", deem_numeral(arena, point.line)},
                  {"character", deem_numeral(arena, point.character)});
}

const char *deem_range_json(const Request *request, uint32_t file, Span span) {
    Arena *arena = request->arena;
    Point start = {0};
    Point end = {0};
    if (file != NO_INDEX) {
        Ruler *ruler =
            deem_analysis_ruler(request->workspace, request->analysis, request->load, file);
        start = deem_ruler_point(ruler, span.start);
        end = deem_ruler_point(ruler, span.end);
    }
    return OBJECT(arena, {"start", point_json(arena, start)}, {"end", point_json(arena, end)});
}

const char *deem_span_location_json(const Request *request, uint32_t file, Span span) {
    const char *uri = deem_workspace_uri(request->workspace, request_file(request, file)->path);
    return OBJECT(request->arena, {"uri", deem_quoted(request->arena, uri)},
                  {"range", deem_range_json(request, file, span)});
}

const char *deem_location_json(const Request *request, Place place) {
    return deem_span_location_json(request, place.file, request_span(request, place));
}

static int compare_edits(const void *left, const void *right) {
    const Edit *a = left;
    const Edit *b = right;
    if (a->file != b->file) return a->file < b->file ? -1 : 1;
    if (a->span.start != b->span.start) return a->span.start < b->span.start ? -1 : 1;
    if (a->span.end != b->span.end) return a->span.end < b->span.end ? -1 : 1;
    return strcmp(a->text, b->text);
}

const char *deem_edits_json(const Request *request, Edits *edits) {
    Arena *arena = request->arena;
    if (edits->count) qsort(edits->items, edits->count, sizeof(Edit), compare_edits);
    Members files = {0};
    Texts changes = {0};
    for (uint32_t i = 0; i < edits->count; i++) {
        const Edit *edit = &edits->items[i];
        bool is_last = i + 1 == edits->count;
        if (!is_last && !compare_edits(edit, edit + 1)) continue;
        ARENA_PUSH(arena, changes,
                   OBJECT(arena, {"range", deem_range_json(request, edit->file, edit->span)},
                          {"newText", deem_quoted(arena, edit->text)}));
        if (!is_last && edit[1].file == edit->file) continue;
        const char *uri =
            deem_workspace_uri(request->workspace, request_file(request, edit->file)->path);
        ARENA_PUSH(arena, files, (Member){uri, deem_array(arena, changes)});
        changes.count = 0;
    }
    return OBJECT(arena, {"changes", deem_object(arena, files.items, files.count)});
}
