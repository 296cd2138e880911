/* The studio and the language server, for a page that carries their messages itself. Both read
 * their project from Emscripten's files in memory. */
#ifndef DEEM_BINDINGS_WEB_GLUE_WORKBENCH_H
#define DEEM_BINDINGS_WEB_GLUE_WORKBENCH_H

#include <deem/studio.h>

/* A studio with a world of its own, which stands in for the game's methods and handlers. */
DEEM_API deem_status deem_web_sandbox_create(const deem_registry *registry, const char *path,
                                             deem_studio **studio);

/* Runs a sandbox, and gives the seconds until it has more to do. */
DEEM_API deem_status deem_web_sandbox_advance(deem_studio *studio, double *rest);

/* Takes in the files at once. DEEM_ERROR_DEFINITIONS if they have errors. */
DEEM_API deem_status deem_web_studio_refresh(deem_studio *studio);

/* As deem_web_studio_refresh, and tells whether an edit will show only after a restart. */
DEEM_API deem_status deem_web_sandbox_refresh(deem_studio *studio, uint32_t *needs_restart);

/* For a model that the studio has given a world. The caller releases it. */
DEEM_API deem_model *deem_web_retain_model(deem_model *model);

typedef struct deem_web_request {
    const char *path;
    const void *query; /* names and values in turn, each ended by a NUL */
    const char *body;  /* null for a GET */
    uint32_t query_count;
} deem_web_request;

typedef void deem_web_answer_fn(void *user, uint32_t status, const void *bytes, size_t length);

DEEM_API deem_status deem_web_studio_answer(deem_studio *studio, const deem_web_request *request,
                                            deem_web_answer_fn *receive, void *user);

typedef void deem_web_message_fn(void *user, const char *message);

/* These are as in lsp/lsp.h. A language server lasts as long as its worker. */
DEEM_API void *deem_web_lsp_open(const deem_registry *registry, deem_web_message_fn *deliver,
                                 void *user);
DEEM_API deem_status deem_web_lsp_receive(void *server, char *message);
DEEM_API deem_status deem_web_lsp_publish(void *server);

#endif
