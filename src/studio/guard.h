/* Who may talk to the studio: whoever was given its address, and no other page in their browser. */
#ifndef DEEM_STUDIO_GUARD_H
#define DEEM_STUDIO_GUARD_H

#include "studio/request.h"

enum { TOKEN_LENGTH = 32 };

typedef struct Guard {
    unsigned port;
    char token[TOKEN_LENGTH + 1];
    char cookie_name[24]; /* has the port in it, as browsers share cookies among ports */
    char cookie[128];     /* as Set-Cookie sends it */
    char address[80];
} Guard;

/* What a request shows; null where it has nothing. */
typedef struct Credentials {
    const char *host, *origin, *token, *cookie;
} Credentials;

/* False if the system has no random numbers. */
bool deem_guard_open(Guard *guard, unsigned port);

/* False after rejecting the request. */
bool deem_guard_admits(const Guard *guard, const Credentials *shown, Request *request);

#endif
