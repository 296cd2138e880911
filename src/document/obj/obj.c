#include "document/obj/obj.h"

#include <float.h>
#include <math.h>

#include "base/number.h"
#include "document/obj/ears.h"

enum { MOST_ERRORS = 20, LONGEST_QUOTE = 40 };

typedef struct ObjReader {
    const SourceFile *file;
    deem_diagnostics *diagnostics;
    uint32_t at;
    uint32_t errors;
    uint32_t vertices_above; /* what a negative index counts back from */
    ARRAY(float) vertices;
    EarCutter cutter;
} ObjReader;

static void report(ObjReader *reader, Rule rule, Span span, const char *message, const char *help) {
    Place place = deem_source_place(reader->file, span);
    Diagnostic *finding = deem_report(reader->diagnostics, rule, place, "%s", message);
    deem_report_help(reader->diagnostics, finding, "%s", help);
    reader->errors++;
}

static void report_word(ObjReader *reader, Rule rule, Span word, const char *problem,
                        const char *help) {
    const char *text = reader->file->text + word.start;
    int length = deem_whole_length(text, (int)MIN(word.end - word.start, LONGEST_QUOTE));
    report(reader, rule, word,
           deem_arena_format(reader->cutter.arena, "`%.*s` %s", length, text, problem), help);
}

/* The length of what parts two words here: a blank, or a backslash that joins the next line. A
 * byte order mark within the text comes from files that were joined. */
static uint32_t gap_at(const char *text) {
    if (*text == ' ' || *text == '\t' || *text == '\r') return 1;
    if (*text == '\xc2' && text[1] == '\xa0') return 2;
    if (*text == '\xef' && text[1] == '\xbb' && text[2] == '\xbf') return 3;
    if (*text != '\\') return 0;
    uint32_t length = 1 + (uint32_t)strspn(text + 1, " \t\r");
    return text[length] == '\n' ? length + 1 : text[length] ? 0 : length;
}

/* It is empty at the statement's end. */
static Span next_word(ObjReader *reader) {
    const char *text = reader->file->text;
    for (uint32_t gap; (gap = gap_at(text + reader->at));) reader->at += gap;
    Span word = {reader->at, reader->at};
    for (char c; (c = text[word.end]) && c != '\n' && !gap_at(text + word.end); word.end++) {
        /* On Windows, printf once wrote a NaN as `-1.#IND`, which must not be read as -1. */
        if (c == '#' && (word.end == word.start || text[word.end - 1] != '.')) break;
    }
    reader->at = word.end;
    return word;
}

static bool is_empty(Span word) {
    return word.start == word.end;
}

static bool is_letter(const ObjReader *reader, Span word, char letter) {
    return word.end == word.start + 1 && reader->file->text[word.start] == letter;
}

/* A name may end in a backslash, so only vertices and faces go on to the next line. */
static void skip_line(ObjReader *reader) {
    const char *text = reader->file->text;
    const char *end = memchr(text + reader->at, '\n', reader->file->length - reader->at);
    reader->at = end ? (uint32_t)(end - text) + 1 : reader->file->length;
}

static bool read_coordinate(ObjReader *reader, Span word, float *coordinate) {
    const char *text = reader->file->text + word.start;
    size_t length = word.end - word.start;
    double value;
    if (deem_number_parse(text, length, &value) != length) {
        report_word(reader, RULE_SYNTAX, word, "is not a finite number",
                    memchr(text, ',', length)
                        ? "OBJ takes a decimal point, and only spaces between numbers"
                        : "mend or delete this vertex, and export the mesh again");
        return false;
    }
    if (fabs(value) > FLT_MAX) {
        report_word(reader, RULE_OUT_OF_RANGE, word, "is too large for a coordinate",
                    "mend or delete this vertex, and export the mesh again");
        return false;
    }
    *coordinate = (float)value;
    return true;
}

/* A weight or a colour may follow. */
static void read_vertex(ObjReader *reader, Span keyword) {
    float at[3] = {0, 0, 0};
    for (int i = 0; i < 3; i++) {
        Span word = next_word(reader);
        if (is_empty(word)) {
            report(reader, RULE_SYNTAX, (Span){keyword.start, word.end},
                   "a vertex needs three coordinates", "write it as `v x y z`");
        }
        if (is_empty(word) || !read_coordinate(reader, word, &at[i])) break;
    }
    for (int i = 0; i < 3; i++) ARENA_PUSH(reader->cutter.arena, reader->vertices, at[i]);
}

/* From `7`, `7/2`, `7//3`, `7/2/3` or `-1`. NO_INDEX after an error. */
static uint32_t read_index(ObjReader *reader, Span word) {
    const char *text = reader->file->text + word.start, *end = reader->file->text + word.end;
    bool is_relative = *text == '-';
    const char *digits = text + (is_relative || *text == '+'), *at = digits;
    uint64_t number = 0;
    for (; *at >= '0' && *at <= '9'; at++)
        number = MIN(10 * number + (uint64_t)(*at - '0'), NO_INDEX);
    if (at == digits || (at < end && (*at != '/' || at + strspn(at, "0123456789/+-") < end))) {
        report_word(reader, RULE_SYNTAX, word, "is not the number of a vertex",
                    "write a face as `f 1 2 3`, or as `f 1/1/1 2/2/1 3/3/1`");
        return NO_INDEX;
    }
    uint32_t count = is_relative ? reader->vertices_above : reader->vertices.count / 3;
    if (number && number <= count) return (uint32_t)(is_relative ? count - number : number - 1);
    report_word(reader, RULE_OUT_OF_RANGE, (Span){word.start, word.start + (uint32_t)(at - text)},
                "is not a vertex of this file",
                deem_arena_format(reader->cutter.arena,
                                  is_relative ? "this counts back from -1, and there are %u above"
                                              : "they count from 1, and there are %u",
                                  (unsigned)count));
    return NO_INDEX;
}

static void read_face(ObjReader *reader, Span keyword) {
    EarCutter *cutter = &reader->cutter;
    cutter->ring.count = 0;
    for (Span word; !is_empty(word = next_word(reader));) {
        uint32_t vertex = read_index(reader, word);
        if (vertex == NO_INDEX) return;
        ARENA_PUSH(cutter->arena, cutter->ring, (RingCorner){vertex});
    }
    Span all = {keyword.start, reader->at};
    if (cutter->ring.count < 3) {
        report(reader, RULE_SYNTAX, all, "a face needs at least three vertices",
               "the file may be cut short; a lone edge is written with `l`");
    } else if (!reader->errors && !deem_cut_ears(cutter)) {
        report(reader, RULE_LIMIT, all, "the concave faces up to here have too many corners",
               "triangulate the mesh when you export it");
    }
}

static void read_statements(ObjReader *reader, char letter, void (*read)(ObjReader *, Span)) {
    reader->at = reader->vertices_above = 0;
    for (; reader->at < reader->file->length && reader->errors < MOST_ERRORS; skip_line(reader)) {
        Span keyword = next_word(reader);
        reader->vertices_above += is_letter(reader, keyword, 'v');
        if (is_letter(reader, keyword, letter)) read(reader, keyword);
    }
}

static const char *why_no_faces(const ObjReader *reader) {
    static const char pointer[] = "version https://git-lfs";
    if (reader->vertices.count) return "it has only points, lines or curves; export it as a mesh";
    if (!strncmp(reader->file->text, pointer, sizeof pointer - 1)) {
        return "it is a pointer of Git LFS; run `git lfs pull`";
    }
    return "export it as Wavefront OBJ, with the level's objects selected";
}

ObjMesh deem_obj_read(Arena *arena, const SourceFile *file, deem_diagnostics *diagnostics) {
    ObjReader reader = {file, diagnostics, .cutter = {arena}};
    /* A face may come before its vertices. */
    read_statements(&reader, 'v', read_vertex);
    reader.cutter.vertices = reader.vertices.items;
    read_statements(&reader, 'f', read_face);
    if (!reader.errors && !reader.cutter.indices.count) {
        report(&reader, RULE_MISSING_VALUE, (Span){0, 0}, "the mesh has no faces",
               why_no_faces(&reader));
    }
    if (reader.errors) return (ObjMesh){0};
    return (ObjMesh){{reader.vertices.items, reader.vertices.count},
                     {reader.cutter.indices.items, reader.cutter.indices.count}};
}
