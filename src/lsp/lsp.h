/* The language server. */
#ifndef DEEM_LSP_LSP_H
#define DEEM_LSP_LSP_H

#include <stdbool.h>

#include <deem/registry.h>

typedef enum Ending {
    ENDING_ORDERLY, /* after `shutdown`, or at the end of the input between two messages */
    ENDING_ABRUPT,  /* `exit` without `shutdown` */
    ENDING_GARBLED, /* the input is not made of messages, or the output is closed */
    ENDING_NO_MEMORY
} Ending;

/* Serves one editor on standard input and output. If the registry `is_the_game`, a method or
 * handler that it lacks is an error. */
Ending deem_lsp_serve(const deem_registry *registry, bool is_the_game);

/* A server for a host that carries the messages itself, as a browser does. */
typedef struct Server LanguageServer;

/* `deliver` is given each message to the editor, as JSON. Null if memory runs out. */
LanguageServer *deem_lsp_open(const deem_registry *registry,
                              void (*deliver)(void *user, const char *message), void *user);
void deem_lsp_close(LanguageServer *server);

/* These two are false if memory ran out, after which the server can only be closed. */

/* Takes one message, whose bytes it may change, and answers it if it is a request. */
bool deem_lsp_receive(LanguageServer *server, char *message);

/* Lints what has changed, and publishes the findings. Call it when messages pause. */
bool deem_lsp_publish(LanguageServer *server);

#endif
