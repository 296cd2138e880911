#include "studio/guard.h"

#include <stdio.h>

#include "studio/system.h"

enum { DEFAULT_HTTP_PORT = 80 };

bool deem_guard_open(Guard *guard, unsigned port) {
    *guard = (Guard){port};
    uint8_t bytes[TOKEN_LENGTH];
    char token[TOKEN_LENGTH + 1] = "";
    if (!deem_secret_bytes(bytes, sizeof bytes)) return false;
    for (int i = 0; i < TOKEN_LENGTH; i++) token[i] = "0123456789abcdef"[bytes[i] & 15];
    memcpy(guard->token, token, sizeof token);
    (void)snprintf(guard->cookie_name, sizeof guard->cookie_name, "deem_%u", port);
    (void)snprintf(guard->cookie, sizeof guard->cookie,
                   "deem_%u=%s; Path=/; HttpOnly; SameSite=Strict", port, token);
    (void)snprintf(guard->address, sizeof guard->address, "http://127.0.0.1:%u/?token=%s", port,
                   token);
    return true;
}

/* It takes as long wherever the first difference is. */
static bool is_token(const Guard *guard, const char *text) {
    if (!text || strlen(text) != TOKEN_LENGTH) return false;
    volatile unsigned difference = 0;
    for (int i = 0; i < TOKEN_LENGTH; i++) difference |= (unsigned char)(text[i] ^ guard->token[i]);
    return !difference;
}

/* Any other name could be a stranger's, pointed at this machine. */
static bool is_own_host(const Guard *guard, const char *host) {
    static const char *const names[] = {"127.0.0.1", "localhost"};
    for (size_t i = 0; host && i < COUNT_OF(names); i++) {
        char expected[32];
        (void)snprintf(expected, sizeof expected, "%s:%u", names[i], guard->port);
        if (!strcmp(host, expected)) return true;
        if (guard->port == DEFAULT_HTTP_PORT && !strcmp(host, names[i])) return true;
    }
    return false;
}

static bool is_origin_of(const char *origin, const char *host) {
    static const char scheme[] = "http://";
    return !strncmp(origin, scheme, strlen(scheme)) && !strcmp(origin + strlen(scheme), host);
}

bool deem_guard_admits(const Guard *guard, const Credentials *shown, Request *request) {
    if (!is_own_host(guard, shown->host)) {
        return deem_reject(request, HTTP_FORBIDDEN, "the request is for another host");
    }
    if (shown->origin && !is_origin_of(shown->origin, shown->host)) {
        return deem_reject(request, HTTP_FORBIDDEN, "the request comes from another page");
    }
    return is_token(guard, shown->token) || is_token(guard, shown->cookie) ||
           deem_reject(request, HTTP_NO_TOKEN,
                       "open the address that the studio printed when it started, with its token");
}
