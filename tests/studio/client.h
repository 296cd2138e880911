/* A connection to a studio that never waits, so that one thread can be both ends. */
#ifndef DEEM_TESTS_STUDIO_CLIENT_H
#define DEEM_TESTS_STUDIO_CLIENT_H

#include "base/memory.h"

typedef struct Client {
    int socket;
    unsigned port;
    const char *token;
    ARRAY(char) received;
    size_t taken; /* by the last reply */
    bool is_closed;
} Client;

/* Its texts last until the client next receives. */
typedef struct Reply {
    int status;
    const char *head, *body;
    size_t length;
} Reply;

/* `address` is the studio's, and must outlast the client. */
bool client_open(Client *client, const char *address);
void client_close(Client *client);

/* Gives how many bytes the system took. */
size_t client_send(Client *client, const char *bytes, size_t length);

/* Sends a short GET with the cookie. */
bool client_ask(Client *client, const char *path);

/* True once a whole reply has come. Only one request may be under way. */
bool client_receive(Client *client, Reply *reply);

#endif
