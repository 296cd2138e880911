/* Takes the place of http.c and the embedded page where there are no sockets. Requests then come
 * only through deem_studio_answer. */
#include "studio/http.h"
#include "studio/page_files.h"

const PageFile deem_page_files[] = {{0}};

deem_status deem_http_open(Http *http, uint16_t port, unsigned idle_seconds) {
    (void)http;
    (void)idle_seconds;
    return port ? DEEM_ERROR_REFUSED : DEEM_OK;
}

void deem_http_close(Http *http) {
    (void)http;
}

void deem_http_run(Http *http, double patience) {
    (void)http;
    (void)patience;
}
