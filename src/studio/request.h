/* One request and its answer, apart from how they travel. */
#ifndef DEEM_STUDIO_REQUEST_H
#define DEEM_STUDIO_REQUEST_H

#include "base/os/files.h"
#include "document/tree.h"

typedef enum HttpStatus {
    HTTP_OK = 200,
    HTTP_MALFORMED = 400,
    HTTP_NO_TOKEN = 401,
    HTTP_FORBIDDEN = 403,
    HTTP_NOT_FOUND = 404,
    HTTP_WRONG_METHOD = 405,
    HTTP_CONFLICT = 409,
    HTTP_TOO_LARGE = 413,
    HTTP_NOT_JSON = 415,
    HTTP_REFUSED = 422,
    HTTP_FAILED = 500
} HttpStatus;

enum { BODY_LIMIT = 64 << 10 };

typedef struct QueryItem {
    const char *name, *value;
} QueryItem;

typedef struct Request {
    Arena *arena; /* is emptied after the answer */
    const char *path;
    bool is_post;
    ARRAY(QueryItem) query;
    FileBytes body;
    const Tree *fields; /* of the body, after deem_request_parse */

    HttpStatus status;
    const char *content_type;
    const void *content;
    size_t length;
} Request;

/* These three give what a route returns: whether the request was granted. */
bool deem_reply(Request *request, const char *content_type, const void *content, size_t length);
bool deem_reply_json(Request *request, const char *json);
bool deem_reject(Request *request, HttpStatus status, const char *format, ...) PRINTF_LIKE(3, 4);

bool deem_reject_size(Request *request);

/* False after rejecting a body that is past the limit. */
static inline bool request_fits(Request *request) {
    return request->body.length <= BODY_LIMIT || deem_reject_size(request);
}

/* Reads the body as a JSON object. */
bool deem_request_parse(Request *request);

/* The functions below read a field of a POST's body, or else an item of the query. They leave the
 * result alone if it is absent or null, and are false after rejecting a malformed one. */
bool deem_request_text(Request *request, const char *name, const char **text);
bool deem_request_numbers(Request *request, const char *name, double *numbers, uint32_t count);
bool deem_request_whole(Request *request, const char *name, uint64_t *whole);

/* Null if it is absent. */
const Tree *deem_request_field(const Request *request, const char *name);

/* False after rejecting a request that lacks it. */
bool deem_request_has(Request *request, const char *name);

#endif
