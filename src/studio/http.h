/* Carries requests to and from the browser, without a thread and without ever waiting on it. */
#ifndef DEEM_STUDIO_HTTP_H
#define DEEM_STUDIO_HTTP_H

#include "studio/guard.h"

enum { CONNECTION_LIMIT = 64 };

/* Is given only whole requests that the guard has admitted. */
typedef void RequestHandler(void *user, Request *request);

/* Zeroed, with the first three set, is ready to open. It must then stay at its address. */
typedef struct Http {
    Arena *arena; /* for one request at a time */
    RequestHandler *handle;
    void *user;

    Guard guard;
    struct MHD_Daemon *daemon;
    double worked; /* seconds in this run */
    struct MHD_Connection *deferred[CONNECTION_LIMIT];
    uint32_t deferred_count;
} Http;

/* A connection is closed after `idle_seconds` of silence. DEEM_ERROR_REFUSED if the port cannot be
 * had. Close it whatever the status. */
deem_status deem_http_open(Http *http, uint16_t port, unsigned idle_seconds);
void deem_http_close(Http *http);

/* Does what can be done at once, after waiting up to `patience` seconds for something to do.
 * Requests that come after a few milliseconds of work are left for the next run. */
void deem_http_run(Http *http, double patience);

#endif
