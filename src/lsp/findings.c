/* Diagnostics, and the fixes that go with them. */
#include "lint/fixes.h"
#include "lsp/remarks.h"

static const char *finding_json(const Request *request, const Diagnostic *finding) {
    Remark remark = deem_remark_of(request, finding);
    return deem_remark_json(request, &remark);
}

static void send_findings(const Request *request, Channel *channel, const char *params) {
    deem_channel_send(channel, OBJECT(request->arena, {"jsonrpc", "\"2.0\""},
                                      {"method", "\"textDocument/publishDiagnostics\""},
                                      {"params", params}));
}

static Notice *notice_for(Analysis *analysis, const char *uri) {
    Arena *arena = &analysis->arena;
    uint32_t index = map_get(&analysis->notice_index, deem_name_of(uri));
    if (index != NO_INDEX) return &analysis->notices.items[index];
    deem_map_put(arena, &analysis->notice_index, deem_name_of(uri), analysis->notices.count);
    ARENA_PUSH(arena, analysis->notices, (Notice){deem_arena_text(arena, uri, strlen(uri))});
    return &analysis->notices.items[analysis->notices.count - 1];
}

/* An open file is told of each version, so that the editor knows that it was looked at. */
static void publish_file(const Request *request, Channel *channel, const char *path,
                         Texts findings) {
    Arena *arena = request->arena;
    const Document *document = deem_document_at(request->workspace, path);
    if (!document && !findings.count) return;
    const char *uri = deem_workspace_uri(request->workspace, path);
    const char *params =
        OBJECT(arena, {"uri", deem_quoted(arena, uri)},
               {"version", document ? deem_numeral(arena, document->version) : NULL},
               {"diagnostics", deem_array(arena, findings)});
    Notice *notice = notice_for(request->analysis, uri);
    uint64_t hash = deem_name_of(params);
    if (notice->hash != hash) send_findings(request, channel, params);
    notice->hash = hash;
    notice->round = request->analysis->round;
}

typedef ARRAY(const Diagnostic *) Findings;

/* For each file, and last those that are about none. */
static Findings *findings_by_file(const Request *request) {
    const Load *load = request->load;
    uint32_t count = load->project.files.count;
    Findings *by_file = ARENA_NEW(request->arena, Findings, count + 1);
    if (!load->diagnostics) return by_file;
    EACH (Diagnostic *const, finding, load->diagnostics->findings) {
        Place place = (*finding)->at.place;
        ARENA_PUSH(request->arena, by_file[place.line ? MIN(place.file, count) : count], *finding);
    }
    return by_file;
}

/* What is about no file, such as a limit, is shown at the top of every open one. */
static void publish_with(const Request *request, Channel *channel, const char *path, Findings own,
                         Findings general) {
    ArenaMark mark = arena_mark(request->arena);
    Texts texts = {0};
    EACH (const Diagnostic *, finding, own)
        ARENA_PUSH(request->arena, texts, finding_json(request, *finding));
    EACH (const Diagnostic *, finding, general)
        ARENA_PUSH(request->arena, texts, finding_json(request, *finding));
    publish_file(request, channel, path, texts);
    arena_rewind(request->arena, mark);
}

/* With `round` 0, all of them. */
static void take_back_notices(const Request *request, Channel *channel, uint64_t round) {
    Arena *arena = request->arena;
    EACH (Notice, old, request->analysis->notices) {
        if (!old->hash || old->round == round) continue;
        old->hash = 0;
        send_findings(request, channel,
                      OBJECT(arena, {"uri", deem_quoted(arena, old->uri)}, {"diagnostics", "[]"}));
    }
}

bool deem_publish(Request *request, Channel *channel) {
    const Workspace *workspace = request->workspace;
    const Project *project = &request->load->project;
    Findings *by_file = findings_by_file(request);
    Findings general = by_file[project->files.count];
    EACH (const SourceFile, file, project->files) {
        if (is_interrupted(workspace->interruption)) return false;
        publish_with(request, channel, file->path, by_file[file->index],
                     deem_document_at(workspace, file->path) ? general : (Findings){0});
    }
    EACH (const Document, document, workspace->documents) {
        if (deem_analysis_of(workspace, document->path) == request->analysis &&
            deem_analysis_file(request->analysis, document->path) == NO_INDEX)
            publish_with(request, channel, document->path, (Findings){0}, general);
    }
    take_back_notices(request, channel, request->analysis->round);
    return true;
}

void deem_publish_draft(Request *request, Channel *channel) {
    EACH (const uint32_t, index, request->load->project.focus) {
        const SourceFile *file = request_file(request, *index);
        RemarkList remarks = deem_draft_remarks(request, file);
        Texts texts = {0};
        EACH (const Remark, remark, remarks)
            ARENA_PUSH(request->arena, texts, deem_remark_json(request, remark));
        publish_file(request, channel, file->path, texts);
    }
}

void deem_publish_nothing(Request *request, Channel *channel) {
    take_back_notices(request, channel, 0);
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
    Edits edits = deem_safe_edits(request->arena, request->file, request->load->diagnostics);
    if (!edits.count) return NULL;
    return OBJECT(request->arena, {"title", "\"Apply all safe fixes\""},
                  {"kind", "\"source.fixAll\""}, {"edit", deem_edits_json(request, &edits)});
}

static bool is_near(const Request *request, Place place) {
    Point start = {0};
    Point end = {0};
    deem_point_read(request->params, "range.start", &start);
    deem_point_read(request->params, "range.end", &end);
    return place.line > start.line && place.line <= end.line + 1;
}

/* What is only kept in view has lost its fix. */
static Findings findings_of_draft(Request *request) {
    Findings findings = {0};
    RemarkList remarks = deem_draft_remarks(request, request->file);
    EACH (const Remark, remark, remarks) {
        if (remark->finding) ARENA_PUSH(request->arena, findings, remark->finding);
        request->needs_whole |=
            !remark->finding && is_near(request, deem_source_place(request->file, remark->span));
    }
    request->needs_whole |= is_wanted(request, "source.fixAll");
    return findings;
}

const char *deem_answer_fixes(Request *request) {
    Texts actions = {0};
    Findings findings = is_of_draft(request) ? findings_of_draft(request)
                                             : findings_by_file(request)[request->file->index];
    EACH (const Diagnostic *, finding, findings) {
        Place place = (*finding)->at.place;
        if (!is_near(request, place) || !is_wanted(request, "quickfix")) continue;
        const char *action = fix_json(request, *finding, request_span(request, place));
        if (action) ARENA_PUSH(request->arena, actions, action);
    }
    const char *all = is_wanted(request, "source.fixAll") ? fix_all_json(request) : NULL;
    if (all) ARENA_PUSH(request->arena, actions, all);
    return deem_array(request->arena, actions);
}
