/* From tokens to a tree. cJSON only reads the strings that have escapes, as its items for a whole
 * file would take more memory than the tree, and not from the game's allocator. */
#include "document/json/json.h"
#include "base/attempt.h"
#include "document/json/json_text.h"
#include "document/parse/builder.h"
#include "document/yaml/traps.h"

#ifdef DEEM_NO_JSON

Tree deem_read_json(Reader *reader) {
    return deem_reader_lacks(reader, "JSON");
}

#else

#include <cJSON.h>

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
#else
#include <pthread.h>
#endif

/* Every parse writes to a global of cJSON's. */
static cJSON *parse_alone(const char *text, size_t length) {
#ifdef _WIN32
    static SRWLOCK lock = SRWLOCK_INIT;
    AcquireSRWLockExclusive(&lock);
    cJSON *root = cJSON_ParseWithLength(text, length);
    ReleaseSRWLockExclusive(&lock);
#else
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    cJSON *root = cJSON_ParseWithLength(text, length);
    pthread_mutex_unlock(&lock);
#endif
    return root;
}

typedef struct Pairing {
    Builder builder;
    const Span *token; /* the next one */
    cJSON *unescaped;
} Pairing;

static void add_text(Pairing *pairing, const char *text, size_t length) {
    Builder *builder = &pairing->builder;
    Tree string = deem_builder_scalar(builder, STYLE_JSON_STRING, *pairing->token++, text, length);
    builder_add(builder, deem_scalar_is_trap(builder, &string) ? broken_at(&string) : string);
}

static void add_unescaped(void *context) {
    Pairing *pairing = context;
    add_text(pairing, pairing->unescaped->valuestring, strlen(pairing->unescaped->valuestring));
}

static void add_string(Pairing *pairing) {
    const Reader *reader = pairing->builder.reader;
    const char *quoted = reader->file->text + pairing->token->start;
    size_t length = pairing->token->end - pairing->token->start;
    if (!memchr(quoted, '\\', length)) {
        add_text(pairing, quoted + 1, length - 2);
        return;
    }
    /* The text is known to be valid, so only memory can be lacking. */
    pairing->unescaped = parse_alone(quoted, length);
    bool had_memory = pairing->unescaped && deem_attempt(reader->arena, add_unescaped, pairing);
    cJSON_Delete(pairing->unescaped);
    if (!had_memory) deem_arena_fail(reader->arena);
}

static void add_word(Pairing *pairing) {
    Builder *builder = &pairing->builder;
    Span span = *pairing->token++;
    const char *text = builder->reader->file->text + span.start;
    uint32_t length = span.end - span.start;
    TreeStyle style = STYLE_JSON_NUMBER;
    if (is_ascii_letter(*text)) style = deem_json_word_style(text, length);
    if (style == STYLE_JSON_BOOL) text = spells(text, length, "true") ? "true" : "false";
    if (style == STYLE_JSON_NULL) text = "null";
    builder_add(builder, deem_builder_scalar(builder, style, span, text, length));
}

static void add_token(Pairing *pairing) {
    Builder *builder = &pairing->builder;
    char first = builder->reader->file->text[pairing->token->start];
    if (first == '"') {
        add_string(pairing);
    } else if (first == '{' || first == '[') {
        deem_builder_open(builder, first == '{' ? TREE_MAPPING : TREE_LIST, STYLE_JSON,
                          pairing->token++->start);
    } else if (first == '}' || first == ']') {
        builder_add(builder, deem_builder_close(builder, pairing->token++->end));
    } else {
        add_word(pairing);
    }
}

Tree deem_read_json(Reader *reader) {
    JsonTokens tokens;
    if (!deem_json_scan(reader, &tokens)) return (Tree){0};
    Pairing pairing = {{reader}, tokens.items};
    for (uint32_t i = 0; i < tokens.count; i++) add_token(&pairing);
    return deem_builder_root(&pairing.builder);
}

#endif
