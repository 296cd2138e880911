/* The text of one definition file or sheet, and the ways between its bytes and its lines and
 * columns. */
#ifndef DEEM_DOCUMENT_SOURCE_H
#define DEEM_DOCUMENT_SOURCE_H

#include "base/arena.h"
#include "base/place.h"

typedef struct Tree Tree;

/* Bytes of a file's decoded text: from `start` up to, but without, `end`. */
typedef struct Span {
    uint32_t start, end;
} Span;

typedef enum Encoding {
    ENCODING_UTF8,
    ENCODING_UTF8_BOM,
    ENCODING_UTF16_LITTLE,
    ENCODING_UTF16_BIG,
    ENCODING_WINDOWS_1252
} Encoding;

/* A point in the text. Lines end at LF; columns count code points. */
typedef struct Position {
    uint32_t offset, line, column;
} Position;

typedef struct SourceFile {
    const char *path; /* as it is shown and opened: the project's path, then the rest */
    uint32_t index;   /* what Place.file calls it */
    bool is_json;
    bool is_sheet;     /* its root is empty, as only its table can tell what the cells mean */
    bool hides;        /* an error in it hid definitions */
    bool is_plain;     /* it has no alias, and its parse found nothing to report */
    Encoding encoding; /* how it was saved */
    const char *text;  /* valid UTF-8 with a NUL after it; no BOM, but comments and CRLF are kept */
    uint32_t length;
    SLICE(Position) milestones; /* evenly spaced, so that no search starts from the top */
    const char *saved;          /* the bytes that `text` was decoded from */
    size_t saved_length;
    const Tree *root; /* never null: see tree.h */
} SourceFile;

/* Sets the milestones of a file that has its text. */
void deem_source_measure(Arena *arena, SourceFile *file);

/* Where a span starts, and how much of it lies on that line. */
Place deem_source_place(const SourceFile *file, Span span);

/* The same for spans that mostly come in order, which is faster. `last` starts zeroed. */
Place deem_source_place_after(const SourceFile *file, Position *last, Span span);

/* The bytes of a place. One beyond the end of its line, or of the text, stops there. */
Span deem_source_span(const SourceFile *file, Place place);

#endif
