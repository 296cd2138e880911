/* Findings in a form that outlasts their load, and follows the edits of their file.
 *
 * A draft cannot judge by the rules that need the whole project, such as whether anything gives
 * what an action requires. What these last found stays in view until they have run again. */
#ifndef DEEM_LSP_REMARKS_H
#define DEEM_LSP_REMARKS_H

#include "lsp/request.h"

typedef struct Aside {
    const char *location; /* as JSON; null for one in the remark's own file, at `span` */
    Span span;
    const char *note;
} Aside;

struct Remark {
    Rule rule;
    deem_severity severity;
    uint32_t file; /* NO_INDEX if it is about none */
    Span span;
    const char *message; /* with the help */
    ARRAY(Aside) asides;
    const Diagnostic *finding; /* null if it is from an earlier load */
};

typedef ARRAY(Remark) RemarkList;

/* All of it but `finding` is in the request's arena. */
Remark deem_remark_of(const Request *request, const Diagnostic *finding);
const char *deem_remark_json(const Request *request, const Remark *remark);

/* All that is to be said of one of the files of the request's draft, in order. */
RemarkList deem_draft_remarks(const Request *request, const SourceFile *file);

#endif
