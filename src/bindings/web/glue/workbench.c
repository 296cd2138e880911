#include "bindings/web/glue/workbench.h"

#include "lsp/lsp.h"
#include "studio/studio.h"

enum { MOST_QUERY_ITEMS = 32 };

deem_status deem_web_sandbox_create(const deem_registry *registry, const char *path,
                                    deem_studio **studio) {
    deem_studio_desc desc = {.size = sizeof desc,
                             .load_flags = DEEM_LOAD_ALLOW_UNBOUND,
                             .path = path,
                             .registry = registry};
    return deem_studio_open(&desc, &(StudioSetup){MODE_SANDBOX}, studio);
}

deem_status deem_web_sandbox_advance(deem_studio *studio, double *rest) {
    return deem_studio_advance(studio, rest);
}

deem_status deem_web_studio_refresh(deem_studio *studio) {
    deem_status status = deem_studio_refresh(studio);
    return status || studio->desk.is_sound ? status : DEEM_ERROR_DEFINITIONS;
}

deem_model *deem_web_retain_model(deem_model *model) {
    return deem_model_retain(model);
}

typedef struct Receiver {
    deem_web_answer_fn *receive;
    void *user;
} Receiver;

static void pass_on(void *context, Request *request) {
    const Receiver *receiver = context;
    receiver->receive(receiver->user, request->status, request->content, request->length);
}

static const char *take_text(const char **texts) {
    const char *text = *texts;
    *texts += strlen(text) + 1;
    return text;
}

deem_status deem_web_studio_answer(deem_studio *studio, const deem_web_request *request,
                                   deem_web_answer_fn *receive, void *user) {
    if (request->query_count > MOST_QUERY_ITEMS) return DEEM_ERROR_ARGUMENT;
    QueryItem items[MOST_QUERY_ITEMS];
    const char *query = request->query;
    for (uint32_t i = 0; i < request->query_count; i++) {
        items[i].name = take_text(&query);
        items[i].value = take_text(&query);
    }
    Request own = {.path = request->path,
                   .is_post = request->body != NULL,
                   .query = {items, request->query_count},
                   .body = {(char *)request->body, request->body ? strlen(request->body) : 0}};
    return deem_studio_answer(studio, own, pass_on, &(Receiver){receive, user});
}

void *deem_web_lsp_open(const deem_registry *registry, deem_web_message_fn *deliver, void *user) {
    return deem_lsp_open(registry, deliver, user);
}

deem_status deem_web_lsp_receive(void *server, char *message) {
    return deem_lsp_receive(server, message) ? DEEM_OK : DEEM_ERROR_MEMORY;
}

deem_status deem_web_lsp_publish(void *server) {
    return deem_lsp_publish(server) ? DEEM_OK : DEEM_ERROR_MEMORY;
}
