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

/* A string is left out, as its value is an index that other edits shift. */
static bool has_new_default(const Model *old, const Model *model) {
    EACH (const Variable, variable, model->variables) {
        uint32_t index = model_find(old, NAME_VARIABLE, variable->label.name);
        if (index == NO_INDEX || variable->type == DEEM_STRING) continue;
        if (!same_value(old->variables.items[index].initial, variable->initial)) return true;
    }
    return false;
}

static bool changes_the_cast(const deem_change *change, deem_name scenario) {
    if (strcmp(change->section, "entities") == 0) return change->kind != DEEM_CHANGE_ADDED;
    if (strcmp(change->section, "scenarios") == 0)
        return !scenario || scenario == deem_name_of(change->name);
    /* Without a scenario, a sandbox has one agent of each type. */
    return strcmp(change->section, "agents") == 0 && !scenario &&
           change->kind != DEEM_CHANGE_EDITED;
}

static bool starts_otherwise(const Studio *studio, const Model *old) {
    const deem_world *world = studio->inspector.world;
    if (!world || deem_world_model(world) == old) return false;
    deem_change change = {.size = sizeof change};
    for (uint32_t i = 0; deem_world_get_change(world, i, &change) == DEEM_OK; i++)
        if (changes_the_cast(&change, studio->sandbox.scenario)) return true;
    return has_new_default(old, deem_world_model(world));
}

deem_status deem_web_sandbox_refresh(deem_studio *studio, uint32_t *needs_restart) {
    const deem_world *world = studio->inspector.world;
    deem_model *old = world ? deem_model_retain((deem_model *)deem_world_model(world)) : NULL;
    deem_status status = deem_studio_refresh(studio);
    *needs_restart = old && starts_otherwise(studio, old);
    deem_model_release(old);
    return status;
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
