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

#endif
