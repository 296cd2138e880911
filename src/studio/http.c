#define _POSIX_C_SOURCE 200809L

#include "studio/http.h"

#include <math.h>
#include <microhttpd.h>
#include <stdlib.h>

#ifndef _WIN32
#include <arpa/inet.h>
#endif

#include "base/attempt.h"
#include "base/os/threads.h"

#define WORK_A_RUN 0.002

/* It holds a request's headers, and those carry the cookies of every program on this host. */
enum { CONNECTION_MEMORY = 128 << 10 };

static const char *const safety_headers[][2] = {
    {"Content-Security-Policy", "default-src 'self'; img-src 'self' data:; object-src 'none'; "
                                "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
    {"Cross-Origin-Resource-Policy", "same-origin"},
    {"X-Content-Type-Options", "nosniff"},
    {"Referrer-Policy", "same-origin"},
    {"Cache-Control", "no-store"},
};

/* What is kept of an admitted request while it arrives. */
typedef struct Upload {
    ARRAY(char) body;
} Upload;

/* One call from the daemon. */
typedef struct Exchange {
    Http *http;
    struct MHD_Connection *connection;
    const char *method;
    Request request;
} Exchange;

static const char *value_of(const Exchange *exchange, enum MHD_ValueKind kind, const char *name) {
    return MHD_lookup_connection_value(exchange->connection, kind, name);
}

static bool is_json(const char *type) {
    static const char json[] = "application/json";
    return type && strcspn(type, "; ") == strlen(json) && !strncmp(type, json, strlen(json));
}

/* Rejects what the headers alone rule out, before any of the body is kept. */
static void screen(void *context) {
    Exchange *exchange = context;
    Request *request = &exchange->request;
    Guard *guard = &exchange->http->guard;
    Credentials shown = {value_of(exchange, MHD_HEADER_KIND, "Host"),
                         value_of(exchange, MHD_HEADER_KIND, "Origin"),
                         value_of(exchange, MHD_GET_ARGUMENT_KIND, "token"),
                         value_of(exchange, MHD_HEADER_KIND, "Cookie"),
                         value_of(exchange, MHD_GET_ARGUMENT_KIND, "ticket")};
    if (!deem_guard_admits(guard, &shown, request)) return;
    const char *length = value_of(exchange, MHD_HEADER_KIND, "Content-Length");
    if (length && strtoull(length, NULL, 10) > BODY_LIMIT) {
        deem_reject_size(request);
    } else if (!request->is_post && strcmp(exchange->method, "GET") != 0) {
        deem_reject(request, HTTP_WRONG_METHOD, "the studio takes only GET and POST");
    } else if (request->is_post && !is_json(value_of(exchange, MHD_HEADER_KIND, "Content-Type"))) {
        deem_reject(request, HTTP_NOT_JSON, "the body must be application/json");
    }
}

static enum MHD_Result add_query_item(void *context, enum MHD_ValueKind kind, const char *name,
                                      const char *value) {
    (void)kind;
    Request *request = context;
    request->query.items[request->query.count++] = (QueryItem){name, value ? value : ""};
    return MHD_YES;
}

static void answer(void *context) {
    Exchange *exchange = context;
    Request *request = &exchange->request;
    if (!request_fits(request)) return;
    int count = MHD_get_connection_values(exchange->connection, MHD_GET_ARGUMENT_KIND, NULL, NULL);
    ARENA_RESERVE(request->arena, request->query, MAX(count, 0));
    MHD_get_connection_values(exchange->connection, MHD_GET_ARGUMENT_KIND, add_query_item, request);
    exchange->http->handle(exchange->http->user, request);
}

static enum MHD_Result respond(const Exchange *exchange) {
    const Request *request = &exchange->request;
    struct MHD_Response *response = MHD_create_response_from_buffer(
        request->length, (void *)request->content, MHD_RESPMEM_MUST_COPY);
    if (!response) return MHD_NO;
    bool is_whole = MHD_add_response_header(response, "Content-Type", request->content_type);
    for (size_t i = 0; i < COUNT_OF(safety_headers); i++) {
        is_whole &= MHD_add_response_header(response, safety_headers[i][0], safety_headers[i][1]);
    }
    if (request->status == HTTP_OK && !strcmp(request->path, "/")) {
        is_whole &= MHD_add_response_header(response, "Set-Cookie", exchange->http->guard.cookie);
    }
    enum MHD_Result result =
        is_whole ? MHD_queue_response(exchange->connection, request->status, response) : MHD_NO;
    MHD_destroy_response(response);
    return result;
}

/* MHD_NO drops the connection, which is all that can be done without memory. */
static enum MHD_Result carry_out(Exchange *exchange, void (*work)(void *context)) {
    Http *http = exchange->http;
    double began = deem_clock();
    ArenaMark mark = arena_mark(http->arena);
    enum MHD_Result result = deem_attempt(http->arena, work, exchange) ? MHD_YES : MHD_NO;
    if (result == MHD_YES && exchange->request.status) result = respond(exchange);
    arena_rewind(http->arena, mark);
    http->worked += deem_clock() - began;
    return result;
}

/* A byte past the limit is kept, to show that there was more. */
static bool keep_bytes(const Allocator *allocator, Upload *upload, const char *bytes, size_t size) {
    size_t kept = MIN(size, (size_t)BODY_LIMIT + 1 - upload->body.count);
    if (!ARRAY_RESERVE(allocator, upload->body, upload->body.count + kept)) return false;
    memcpy(upload->body.items + upload->body.count, bytes, kept);
    upload->body.count += (uint32_t)kept;
    return true;
}

/* Called for the headers, for each piece of the body, and once more at its end. */
static enum MHD_Result on_request(void *user, struct MHD_Connection *connection, const char *path,
                                  const char *method, const char *version, const char *bytes,
                                  size_t *size, void **state) {
    (void)version;
    Http *http = user;
    const Allocator *allocator = &http->arena->allocator;
    Exchange exchange = {http, connection, method, {http->arena, path, !strcmp(method, "POST")}};
    Upload *upload = *state;
    if (!upload) {
        *state = deem_allocate(allocator, sizeof *upload);
        return *state ? carry_out(&exchange, screen) : MHD_NO;
    }
    if (*size) {
        bool is_kept = keep_bytes(allocator, upload, bytes, *size);
        *size = 0;
        return is_kept ? MHD_YES : MHD_NO;
    }
    if (http->worked > WORK_A_RUN && http->deferred_count < CONNECTION_LIMIT) {
        MHD_suspend_connection(connection);
        http->deferred[http->deferred_count++] = connection;
        return MHD_YES;
    }
    exchange.request.body = (FileBytes){upload->body.items, upload->body.count};
    return carry_out(&exchange, answer);
}

static void on_completed(void *user, struct MHD_Connection *connection, void **state,
                         enum MHD_RequestTerminationCode reason) {
    (void)connection;
    (void)reason;
    const Allocator *allocator = &((Http *)user)->arena->allocator;
    Upload *upload = *state;
    if (!upload) return;
    ARRAY_FREE(allocator, upload->body);
    deem_free(allocator, upload, sizeof *upload);
    *state = NULL;
}

deem_status deem_http_open(Http *http, uint16_t port, unsigned idle_seconds) {
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_port = htons(port)};
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    // clang-format off
    http->daemon = MHD_start_daemon(
        MHD_USE_AUTO | MHD_ALLOW_SUSPEND_RESUME, port, NULL, NULL, on_request, http,
        MHD_OPTION_SOCK_ADDR, &address,
        MHD_OPTION_CONNECTION_LIMIT, (unsigned)CONNECTION_LIMIT,
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)CONNECTION_MEMORY,
        MHD_OPTION_CONNECTION_TIMEOUT, idle_seconds,
        MHD_OPTION_NOTIFY_COMPLETED, on_completed, http,
        MHD_OPTION_END);
    // clang-format on
    const union MHD_DaemonInfo *bound =
        http->daemon ? MHD_get_daemon_info(http->daemon, MHD_DAEMON_INFO_BIND_PORT) : NULL;
    return bound && deem_guard_open(&http->guard, bound->port) ? DEEM_OK : DEEM_ERROR_REFUSED;
}

static void resume_deferred(Http *http) {
    for (uint32_t i = 0; i < http->deferred_count; i++) MHD_resume_connection(http->deferred[i]);
    http->deferred_count = 0;
}

void deem_http_close(Http *http) {
    resume_deferred(http);
    if (http->daemon) MHD_stop_daemon(http->daemon);
    http->daemon = NULL;
}

void deem_http_run(Http *http, double patience) {
    if (http->deferred_count) patience = 0;
    resume_deferred(http);
    http->worked = 0;
    MHD_run_wait(http->daemon, (int32_t)ceil(patience * 1000));
}
