/* What the answers to an editor's questions share. Each answer is JSON, or null for none. */
#ifndef DEEM_LSP_REQUEST_H
#define DEEM_LSP_REQUEST_H

#include "document/json/json_pieces.h"
#include "lsp/channel.h"
#include "lsp/message.h"
#include "lsp/workspace.h"

/* What the editor can show. */
typedef struct Talents {
    bool has_markdown, has_symbol_tree;
    bool has_all_symbol_icons, has_all_completion_icons; /* else only the first 18 of each */
} Talents;

typedef struct Request {
    Arena *arena;
    Workspace *workspace;
    Talents talents;
    const Message *params;
    Analysis *analysis;     /* of its document */
    const Load *load;       /* the analysis's own or its draft, and up to date */
    const SourceFile *file; /* its document */
    uint32_t offset;        /* of its position */
    const char *refusal;    /* an answer sets this to fail, with the reason for the user */
    bool needs_whole;       /* and this if a draft cannot tell, to be asked again */
} Request;

static inline bool is_of_draft(const Request *request) {
    return request->load == &request->analysis->draft;
}

/* Where names come from. A syntax error hides some, which an earlier load has. */
static inline const Load *request_names(const Request *request) {
    return is_whole(request->load) ? request->load : analysis_names(request->analysis);
}

/* False if there is no well-formed position at this path. */
bool deem_point_read(const Message *message, const char *path, Point *point);

const char *deem_range_json(const Request *request, uint32_t file, Span span);
const char *deem_span_location_json(const Request *request, uint32_t file, Span span);
const char *deem_location_json(const Request *request, Place place);

static inline const SourceFile *request_file(const Request *request, uint32_t file) {
    return &request->load->project.files.items[file];
}

static inline Span request_span(const Request *request, Place place) {
    return deem_source_span(request_file(request, place.file), place);
}

/* A WorkspaceEdit. It sorts the edits, and drops repeats. */
const char *deem_edits_json(const Request *request, Edits *edits);

/* In findings.c. These tell the editor what has changed: in the whole project, unless that is
 * interrupted; in the files of a draft; and by the project's closing. */
bool deem_publish(Request *request, Channel *channel);
void deem_publish_draft(Request *request, Channel *channel);
void deem_publish_nothing(Request *request, Channel *channel);
const char *deem_answer_fixes(Request *request);

/* In navigation.c. */
typedef ARRAY(const Symbol *) Occurrences;

/* The symbol at the request's position, or null. */
const Symbol *deem_request_symbol(const Request *request);

/* Every place that must be spelled as this one is, once each and in order. */
Occurrences deem_occurrences(const Request *request, const Symbol *symbol);

const char *deem_answer_definition(Request *request);
const char *deem_answer_references(Request *request);
const char *deem_answer_highlights(Request *request);

/* In outline.c. */
const char *deem_answer_outline(Request *request);
const char *deem_answer_search(Request *request);

const char *deem_answer_completion(Request *request);
const char *deem_answer_signature(Request *request);
const char *deem_answer_hover(Request *request);
const char *deem_answer_rename_range(Request *request);
const char *deem_answer_rename(Request *request);

#endif
