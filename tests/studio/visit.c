#include "studio/visit.h"

#include <stdlib.h>

#include "support/project.h"

Studio *studio;
deem_world *game_world;

static Arena texts;
static deem_registry *registry;

const char *text_of(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = deem_arena_vformat(&texts, format, arguments);
    va_end(arguments);
    return text;
}

void open_studio(deem_studio_desc desc, StudioSetup setup) {
    desc.size = sizeof desc;
    desc.load_flags = DEEM_LOAD_ALLOW_UNBOUND;
    if (setup.mode != MODE_GAME && !desc.registry && !registry) registry = registry_with_levels();
    if (setup.mode != MODE_GAME && !desc.registry) desc.registry = registry;
    ASSERT_OK(deem_studio_open(&desc, &setup, &studio));
}

void open_sandbox(const char *path) {
    open_studio((deem_studio_desc){.path = path}, (StudioSetup){MODE_SANDBOX});
}

void close_studio(void) {
    deem_studio_destroy(studio);
    studio = NULL;
}

void end_visit(void) {
    close_studio();
    deem_world_destroy(game_world);
    game_world = NULL;
    deem_registry_destroy(registry);
    registry = NULL;
    deem_arena_free(&texts);
    texts = (Arena){0};
}

void pump(void) {
    REQUIRE_OK(studio->mode == MODE_GAME ? deem_studio_poll(studio, game_world)
                                         : deem_studio_serve(studio));
}

Reply exchange(const char *bytes, size_t length) {
    Client client;
    ck_assert(client_open(&client, deem_studio_address(studio)));
    Reply reply = {0, "", ""};
    for (size_t sent = 0; !client.is_closed;) {
        if (sent < length) sent += client_send(&client, bytes + sent, length - sent);
        pump();
        Reply whole;
        if (!client_receive(&client, &whole)) continue;
        reply = (Reply){whole.status, text_of("%s", whole.head),
                        deem_arena_text(&texts, whole.body, whole.length), whole.length};
        break;
    }
    client_close(&client);
    return reply;
}

const char *admission(void) {
    const Guard *guard = &studio->http.guard;
    return text_of("Host: 127.0.0.1:%u\r\nCookie: %s=%s\r\n", guard->port, guard->cookie_name,
                   guard->token);
}

Reply request_of(const char *method, const char *path, const char *headers, const char *body) {
    const char *text = text_of("%s %s HTTP/1.1\r\n%sContent-Length: %zu\r\n\r\n%s", method, path,
                               headers, strlen(body), body);
    return exchange(text, strlen(text));
}

static const char *body_of(Reply reply, int status, const char *what) {
    ck_assert_msg(reply.status == status, "%.300s gave %d: %.1000s", what, reply.status,
                  reply.body);
    return reply.body;
}

const char *get(int status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *path = deem_arena_vformat(&texts, format, arguments);
    va_end(arguments);
    return body_of(request_of("GET", path, admission(), ""), status, path);
}

const char *post(int status, const char *path, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *body = deem_arena_vformat(&texts, format, arguments);
    va_end(arguments);
    for (char *quote = body; (quote = strchr(quote, '\''));) *quote = '"';
    const char *headers = text_of("%sContent-Type: application/json\r\n", admission());
    return body_of(request_of("POST", path, headers, body), status, body);
}

const char *id_named(const char *label) {
    const char *frame = get(200, "/api/frame");
    for (int i = 0;; i++) {
        const char *found = json_at(frame, text_of("roster.labels.%d", i));
        if (!strcmp(found, text_of("\"%s\"", label)))
            return json_at(frame, text_of("roster.ids.%d", i));
    }
}

const char *mind_of(const char *label) {
    return get(200, "/api/mind?id=%s", id_named(label));
}

void step_by(int ticks) {
    while (ticks--) post(200, "/api/world", "{'command': 'step'}");
}

const char *project_with(const char *part) {
    for (;;) {
        ArenaMark mark = arena_mark(&texts);
        const char *project = get(200, "/api/project");
        if (strstr(project, part) && strstr(project, "\"checking\":false")) return project;
        arena_rewind(&texts, mark);
    }
}
