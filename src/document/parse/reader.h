/* What the steps from bytes to a tree share. Private to this layer. */
#ifndef DEEM_DOCUMENT_PARSE_READER_H
#define DEEM_DOCUMENT_PARSE_READER_H

#include "document/characters.h"
#include "document/diagnostics/meter.h"
#include "document/parse/encode.h"
#include "document/tree.h"

typedef struct Reader {
    Arena *arena;  /* the project's */
    Arena scratch; /* emptied after each file */
    deem_diagnostics *diagnostics;
    SourceFile *file;
    LoadMeter *meter;       /* may be null */
    uint64_t alias_nodes;   /* made so far in the whole project */
    uint64_t bytes_retried; /* parsed again to find further syntax errors */
    bool incomplete;        /* see Project */
    bool past_limit;
    ARRAY(Tree) parts; /* room that each Builder borrows in turn */
} Reader;

static inline void reader_close(Reader *reader) {
    deem_arena_free(&reader->scratch);
    ARRAY_FREE(&reader->arena->allocator, reader->parts);
}

/* What is wrong, and what to write instead. */
typedef struct Mistake {
    Rule rule;
    const char *message, *help;
    const char *fix; /* replaces the first character that is marked; null if nothing safely can */
} Mistake;

Diagnostic *deem_reader_report(Reader *reader, Span span, Mistake mistake);
Diagnostic *deem_reader_warn(Reader *reader, Span span, Mistake mistake);

/* Reports that this build cannot read the file's language, and gives a broken tree. */
Tree deem_reader_lacks(Reader *reader, const char *language);

/* Mistakes that are noticed in more than one way. */
Mistake deem_mistake_curly_quote(void);
Mistake deem_mistake_backslash(const Reader *reader);
Mistake deem_mistake_escape(Reader *reader, const char *escape); /* one that is not valid */
Mistake deem_mistake_nul(void);
Mistake deem_mistake_too_deep(void);
Mistake deem_mistake_too_many_aliases(void);
Mistake deem_mistake_open_quote(void);
Mistake deem_mistake_open_bracket(Reader *reader, char bracket);
Mistake deem_mistake_odd_space(Reader *reader, uint32_t point);

/* The number in an escape such as `\uXXXX`, with this letter and so many digits; or NO_INDEX. */
uint32_t deem_escaped_number(const char *escape, char letter, uint32_t digits);

/* Looks for lines that version control or a pasted page left behind. They explain a syntax error
 * anywhere in the file, so if there is one, it replaces the span and the mistake. */
bool deem_find_leftover(const Reader *reader, Span *span, Mistake *mistake);

static inline Span character_at(const Reader *reader, uint32_t offset) {
    return (Span){offset,
                  MIN(offset + utf8_size(reader->file->text[offset]), reader->file->length)};
}

/* Sets the file's text from bytes that it may keep and change. False if they are not text. */
bool deem_decode(Reader *reader, FileBytes bytes);

#endif
