/* Leads each request to what answers it. */
#include "studio/page_files.h"
#include "studio/wire.h"

enum { PAGE_FILE_LIMIT = 16 << 20 };

static const struct {
    const char *path;
    bool is_post;
    RouteHandler *serve;
} routes[] = {
    {"/api/project", false, deem_serve_project}, {"/api/type", false, deem_serve_type},
    {"/api/frame", false, deem_serve_frame},     {"/api/entity", false, deem_serve_entity},
    {"/api/mind", false, deem_serve_mind},       {"/api/timeline", false, deem_serve_timeline},
    {"/api/trace", false, deem_serve_trace},     {"/api/world", true, deem_serve_world},
    {"/api/find", false, deem_serve_find},       {"/api/graph", false, deem_serve_graph},
    {"/api/edit", true, deem_serve_edit},        {"/api/test", true, deem_serve_test},
    {"/api/table", false, deem_serve_table},     {"/api/why", false, deem_serve_why},
    {"/api/sweep", false, deem_serve_sweep},     {"/api/try", true, deem_serve_try},
    {"/api/diff", false, deem_serve_diff},       {"/api/tune", true, deem_serve_tune},
    {"/api/cost", false, deem_serve_cost},       {"/api/level", false, deem_serve_level},
};

static bool check_method(Request *request, bool is_post) {
    return request->is_post == is_post ||
           deem_reject(request, HTTP_WRONG_METHOD, "this takes only %s", is_post ? "POST" : "GET");
}

static bool serve_page_file(const Studio *studio, const PageFile *file, Request *request) {
    if (!studio->page_folder) {
        return deem_reply(request, file->content_type, file->bytes, file->length);
    }
    FileBytes bytes;
    const char *path = deem_arena_format(request->arena, "%s%s", studio->page_folder, file->path);
    FileError error = deem_file_read(request->arena, path, PAGE_FILE_LIMIT, &bytes);
    return error ? deem_reject(request, HTTP_NOT_FOUND, "%s", deem_file_error_text(error))
                 : deem_reply(request, file->content_type, bytes.data, bytes.length);
}

bool deem_serve_request(Studio *studio, Request *request) {
    for (size_t i = 0; i < COUNT_OF(routes); i++) {
        if (strcmp(request->path, routes[i].path) != 0) continue;
        return check_method(request, routes[i].is_post) &&
               (!request->is_post || deem_request_parse(request)) &&
               routes[i].serve(studio, request);
    }
    const char *path = strcmp(request->path, "/") ? request->path : "/index.html";
    for (const PageFile *file = deem_page_files; file->path; file++) {
        if (strcmp(path, file->path) != 0) continue;
        return check_method(request, false) && serve_page_file(studio, file, request);
    }
    return deem_reject(request, HTTP_NOT_FOUND, "there is no such page");
}

bool deem_serve_verb(Studio *studio, Request *request, const Verb *verbs, size_t count) {
    const char *name = "";
    if (!deem_request_has(request, "command") || !deem_request_text(request, "command", &name)) {
        return false;
    }
    for (const Verb *verb = verbs; verb < verbs + count; verb++) {
        if (strcmp(name, verb->name) != 0) continue;
        return verb->run(studio, request) && deem_reply_json(request, deem_wire_status(studio));
    }
    return deem_reject(request, HTTP_MALFORMED, "there is no command `%s`", name);
}
