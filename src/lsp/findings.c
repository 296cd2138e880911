/* Diagnostics, and the fixes that go with them. */
#include "lint/fixes.h"
#include "lsp/request.h"

static bool is_in_file(const Request *request, Place place) {
    return place.line && place.file < request->analysis->load.project.files.count;
}

static const char *related_json(const Request *request, const Diagnostic *finding) {
    Arena *arena = request->arena;
    Texts notes = {0};
    EACH (const Related, related, finding->related) {
        if (!is_in_file(request, related->at.place)) continue;
        ARENA_PUSH(arena, notes,
                   OBJECT(arena, {"location", deem_location_json(request, related->at.place)},
                          {"message", deem_quoted(arena, related->note)}));
    }
    return notes.count ? deem_array(arena, notes) : NULL;
}

static const char *finding_json(const Request *request, const Diagnostic *finding) {
    static const char *const severities[] = {
        [DEEM_SEVERITY_ERROR] = "1", [DEEM_SEVERITY_WARNING] = "2", [DEEM_SEVERITY_NOTE] = "3"};
    Arena *arena = request->arena;
    Place place = finding->at.place;
    const char *range = is_in_file(request, place)
                            ? deem_range_json(request, place.file, request_span(request, place))
                            : deem_range_json(request, NO_INDEX, (Span){0});
    const char *message = deem_arena_format(arena, "%s%s%s", finding->message,
                                            *finding->help ? "\nhelp: " : "", finding->help);
    return OBJECT(arena, {"range", range}, {"severity", severities[finding->severity]},
                  {"code", deem_quoted(arena, deem_rule_info(finding->rule)->name)},
                  {"source", "\"deem\""}, {"message", deem_quoted(arena, message)},
                  {"tags", finding->rule == RULE_UNUSED ? "[1]" : NULL},
                  {"relatedInformation", related_json(request, finding)});
}

typedef struct Publication {
    const Request *request;
    Channel *channel;
    Map unsettled; /* the earlier notices that have not been renewed, by URI */
    ARRAY(Notice) notices;
} Publication;

static void send_findings(const Publication *publication, const char *params) {
    deem_channel_send(publication->channel,
                      OBJECT(publication->request->arena, {"jsonrpc", "\"2.0\""},
                             {"method", "\"textDocument/publishDiagnostics\""},
                             {"params", params}));
}

/* An open file is told of each version, so that the editor knows that it was looked at. */
static void publish_file(Publication *publication, const char *path, Texts findings) {
    const Request *request = publication->request;
    Arena *arena = request->arena;
    const Document *document = deem_document_at(request->workspace, path);
    if (!document && !findings.count) return;
    const char *uri = deem_workspace_uri(request->workspace, path);
    const char *params =
        OBJECT(arena, {"uri", deem_quoted(arena, uri)},
               {"version", document ? deem_numeral(arena, document->version) : NULL},
               {"diagnostics", deem_array(arena, findings)});
    Notice notice = {uri, deem_name_of(params)};
    uint32_t earlier = map_get(&publication->unsettled, deem_name_of(uri));
    if (earlier != NO_INDEX) deem_map_remove(&publication->unsettled, deem_name_of(uri));
    if (earlier == NO_INDEX || request->analysis->notices.items[earlier].hash != notice.hash) {
        send_findings(publication, params);
    }
    ARENA_PUSH(arena, publication->notices, notice);
}

/* What is about no file, such as a limit, is shown at the top of every open one. */
static void publish_project(Publication *publication) {
    const Request *request = publication->request;
    const Load *load = &request->analysis->load;
    Arena *arena = request->arena;
    uint32_t count = load->project.files.count;
    Texts *by_file = ARENA_NEW(arena, Texts, count + 1);
    if (load->diagnostics) {
        EACH (Diagnostic *const, finding, load->diagnostics->findings) {
            Place place = (*finding)->at.place;
            Texts *list = &by_file[is_in_file(request, place) ? place.file : count];
            ARENA_PUSH(arena, *list, finding_json(request, *finding));
        }
    }
    Map published = {0};
    EACH (const SourceFile, file, load->project.files) {
        Texts *list = &by_file[file->index];
        EACH (const char *, general, by_file[count]) {
            if (deem_document_at(request->workspace, file->path))
                ARENA_PUSH(arena, *list, *general);
        }
        publish_file(publication, file->path, *list);
        deem_map_put(arena, &published, deem_name_of(file->path), 0);
    }
    EACH (const Document, document, request->workspace->documents) {
        if (deem_analysis_of(request->workspace, document->path) != request->analysis) continue;
        if (map_get(&published, deem_name_of(document->path)) != NO_INDEX) continue;
        publish_file(publication, document->path, by_file[count]);
    }
}

void deem_publish(Request *request, Channel *channel, bool is_closing) {
    Arena *arena = request->arena;
    Analysis *analysis = request->analysis;
    Publication publication = {request, channel};
    for (uint32_t i = 0; i < analysis->notices.count; i++) {
        deem_map_put(arena, &publication.unsettled, deem_name_of(analysis->notices.items[i].uri),
                     i);
    }
    if (!is_closing) publish_project(&publication);
    EACH (const Notice, old, analysis->notices) {
        if (map_get(&publication.unsettled, deem_name_of(old->uri)) == NO_INDEX) continue;
        send_findings(&publication,
                      OBJECT(arena, {"uri", deem_quoted(arena, old->uri)}, {"diagnostics", "[]"}));
    }
    arena_reset(&analysis->notice_arena);
    EACH (Notice, notice, publication.notices) {
        notice->uri = deem_arena_text(&analysis->notice_arena, notice->uri, strlen(notice->uri));
    }
    ARENA_KEEP(&analysis->notice_arena, analysis->notices, publication.notices);
}

static bool is_wanted(const Request *request, const char *kind) {
    const Message *only = deem_message_first(request->params, "context.only");
    if (!only) return !strcmp(kind, "quickfix");
    for (; only; only = deem_message_next(only)) {
        const char *stem = deem_message_text(only, "");
        if (stem && !strncmp(kind, stem, strlen(stem))) return true;
    }
    return false;
}

/* The name in a help that asks "did you mean `name`?", or null. */
static const char *guess_of(Arena *arena, const Diagnostic *finding) {
    static const char lead[] = "did you mean `";
    if (strncmp(finding->help, lead, strlen(lead)) != 0) return NULL;
    const char *name = finding->help + strlen(lead);
    size_t length = strcspn(name, "`");
    return strcmp(name + length, "`?") ? NULL : deem_arena_text(arena, name, length);
}

/* A guess is not safe for `--fix`, but here a person picks it. */
static const char *fix_json(const Request *request, const Diagnostic *finding, Span span) {
    Arena *arena = request->arena;
    Edits edits = {0};
    const char *guess = guess_of(arena, finding);
    EACH (const Edit, edit, finding->fix) ARENA_PUSH(arena, edits, *edit);
    if (!edits.count && guess) ARENA_PUSH(arena, edits, (Edit){request->file->index, span, guess});
    if (!edits.count) return NULL;
    const char *text = edits.items[0].text;
    bool is_replacement = edits.count == 1 && *text && !strpbrk(text, "\r\n");
    const char *title = is_replacement ? deem_arena_format(arena, "Write `%s`", text)
                                       : deem_arena_format(arena, "Fix: %s", finding->message);
    return OBJECT(arena, {"title", deem_quoted(arena, title)}, {"kind", "\"quickfix\""},
                  {"diagnostics", deem_arena_format(arena, "[%s]", finding_json(request, finding))},
                  {"isPreferred", finding->fix.count ? "true" : NULL},
                  {"edit", deem_edits_json(request, &edits)});
}

static const char *fix_all_json(const Request *request) {
    Edits edits =
        deem_safe_edits(request->arena, request->file, request->analysis->load.diagnostics);
    if (!edits.count) return NULL;
    return OBJECT(request->arena, {"title", "\"Apply all safe fixes\""},
                  {"kind", "\"source.fixAll\""}, {"edit", deem_edits_json(request, &edits)});
}

const char *deem_answer_fixes(Request *request) {
    Texts actions = {0};
    Point start = {0};
    Point end = {0};
    deem_point_read(request->params, "range.start", &start);
    deem_point_read(request->params, "range.end", &end);
    EACH (Diagnostic *const, finding, request->analysis->load.diagnostics->findings) {
        Place place = (*finding)->at.place;
        bool is_near = place.line > start.line && place.line <= end.line + 1;
        if (place.file != request->file->index || !is_near || !is_wanted(request, "quickfix"))
            continue;
        const char *action = fix_json(request, *finding, request_span(request, place));
        if (action) ARENA_PUSH(request->arena, actions, action);
    }
    const char *all = is_wanted(request, "source.fixAll") ? fix_all_json(request) : NULL;
    if (all) ARENA_PUSH(request->arena, actions, all);
    return deem_array(request->arena, actions);
}
