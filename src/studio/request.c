#include "studio/request.h"

#include "base/attempt.h"
#include "base/number.h"
#include "document/json/json_pieces.h"
#include "document/project/project.h"
#include "host/text/value_text.h"

bool deem_reply(Request *request, const char *content_type, const void *content, size_t length) {
    request->status = HTTP_OK;
    request->content_type = content_type;
    request->content = content;
    request->length = length;
    return true;
}

bool deem_reply_json(Request *request, const char *json) {
    return deem_reply(request, "application/json", json, strlen(json));
}

bool deem_reject(Request *request, HttpStatus status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *error = deem_arena_vformat(request->arena, format, arguments);
    va_end(arguments);
    deem_reply_json(request, OBJECT(request->arena, {"error", deem_quoted(request->arena, error)}));
    request->status = status;
    return false;
}

bool deem_reject_size(Request *request) {
    return deem_reject(request, HTTP_TOO_LARGE, "the body is past the limit of 64 KiB");
}

typedef struct Parse {
    Request *request;
    deem_diagnostics *diagnostics;
} Parse;

static void parse_body(void *context) {
    Parse *parse = context;
    Request *request = parse->request;
    deem_source source = {"request.json", request->body.data, request->body.length};
    deem_load_desc desc = {.size = sizeof desc, .sources = &source, .source_count = 1};
    Project project;
    deem_status status = deem_project_read(request->arena, &desc, parse->diagnostics, &project);
    if (status == DEEM_OK && !diagnostics_errors(parse->diagnostics)) {
        request->fields = project.files.items[0].root;
    }
}

bool deem_request_parse(Request *request) {
    Arena *arena = request->arena;
    Parse parse = {request, deem_diagnostics_create(&arena->allocator, arena->escape)};
    bool had_memory = parse.diagnostics && deem_attempt(arena, parse_body, &parse);
    deem_diagnostics_destroy(parse.diagnostics);
    if (!had_memory) deem_arena_fail(arena);
    return (request->fields && request->fields->kind == TREE_MAPPING) ||
           deem_reject(request, HTTP_MALFORMED, "the body is not a JSON object");
}

const Tree *deem_request_field(const Request *request, const char *name) {
    const TreeEntry *entry = request->fields ? deem_tree_find(request->fields, name) : NULL;
    return entry ? &entry->value : NULL;
}

static const Tree *given_field(const Request *request, const char *name) {
    const Tree *field = deem_request_field(request, name);
    return field && field->style != STYLE_JSON_NULL ? field : NULL;
}

static const char *query_value(const Request *request, const char *name) {
    EACH (const QueryItem, item, request->query) {
        if (!request->is_post && !strcmp(item->name, name)) return item->value;
    }
    return NULL;
}

bool deem_request_has(Request *request, const char *name) {
    return given_field(request, name) || query_value(request, name) ||
           deem_reject(request, HTTP_MALFORMED, "`%s` is missing", name);
}

bool deem_request_text(Request *request, const char *name, const char **text) {
    const Tree *field = given_field(request, name);
    if (field && field->style != STYLE_JSON_STRING) {
        return deem_reject(request, HTTP_MALFORMED, "`%s` is not a string", name);
    }
    const char *given = field ? field->text : query_value(request, name);
    if (given) *text = given;
    return true;
}

/* Parted by commas. */
static bool parse_numbers(const char *text, double *numbers, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        size_t length = deem_number_parse(text, strlen(text), &numbers[i]);
        if (!length || !isfinite(numbers[i]) || text[length] != (i + 1 < count ? ',' : '\0')) {
            return false;
        }
        text += length + 1;
    }
    return true;
}

static bool read_number(const Tree *tree, double *number) {
    return tree->style == STYLE_JSON_NUMBER && parse_numbers(tree->text, number, 1);
}

static bool read_numbers(const Tree *tree, double *numbers, uint32_t count) {
    if (count == 1) return read_number(tree, numbers);
    if (tree->kind != TREE_LIST || tree->list.count != count) return false;
    for (uint32_t i = 0; i < count; i++) {
        if (!read_number(&tree->list.items[i], &numbers[i])) return false;
    }
    return true;
}

bool deem_request_numbers(Request *request, const char *name, double *numbers, uint32_t count) {
    const Tree *field = given_field(request, name);
    const char *text = query_value(request, name);
    if (field ? read_numbers(field, numbers, count)
              : !text || parse_numbers(text, numbers, count)) {
        return true;
    }
    return deem_reject(request, HTTP_MALFORMED, "`%s` is not %u number%s", name, (unsigned)count,
                       plural(count));
}

bool deem_request_whole(Request *request, const char *name, uint64_t *whole) {
    double number = NAN;
    if (!deem_request_numbers(request, name, &number, 1)) return false;
    if (isnan(number)) return true;
    if (number < 0 || number >= 0x1p53 || number != floor(number)) {
        return deem_reject(request, HTTP_MALFORMED, "`%s` is not a whole number", name);
    }
    *whole = (uint64_t)number;
    return true;
}
