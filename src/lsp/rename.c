/* A rename is tried on a copy of the project first, and refused if it would change any meaning. */
#include "base/hash.h"
#include "document/characters.h"
#include "lsp/request.h"

static const char *refused(Request *request, const char *reason) {
    request->refusal = reason;
    return NULL;
}

/* These errors leave text unread, and the name may stand in it. */
static const Diagnostic *first_unread(const Load *load) {
    EACH (Diagnostic *const, finding, load->diagnostics->findings) {
        Rule rule = (*finding)->rule;
        bool hides = rule <= RULE_DUPLICATE_KEY || rule == RULE_UNKNOWN_KEY;
        if (hides && (*finding)->severity == DEEM_SEVERITY_ERROR) return *finding;
    }
    return NULL;
}

static bool is_written_as(const Request *request, const Symbol *symbol) {
    Span span = request_span(request, symbol->place);
    return span.end - span.start == strlen(symbol->text) &&
           !memcmp(request_file(request, symbol->place.file)->text + span.start, symbol->text,
                   span.end - span.start);
}

/* Options hold it without naming it. */
static bool is_main_channel(const Symbol *symbol) {
    return symbol->kind == SYMBOL_CHANNEL && !strcmp(symbol->text, "main");
}

/* Sets the request's refusal if it gives none. */
static Occurrences renamable(Request *request, const Symbol *symbol) {
    Arena *arena = request->arena;
    const Diagnostic *unread = first_unread(request->load);
    if (unread) {
        refused(request, deem_arena_format(arena, "first mend %s:%u, which may hide uses: %s",
                                           unread->at.path, (unsigned)unread->at.place.line,
                                           unread->message));
        return (Occurrences){0};
    }
    if (!symbol || symbol->kind == SYMBOL_TEST) {
        refused(request, "no name of the project stands here");
        return (Occurrences){0};
    }
    Occurrences found = deem_occurrences(request, symbol);
    bool is_defined = symbol->kind == SYMBOL_TAG || symbol->kind == SYMBOL_SIGNAL;
    EACH (const Symbol *, other, found) is_defined |= (*other)->role == ROLE_DEFINITION;
    if (is_defined && !is_main_channel(symbol)) return found;
    refused(request, deem_arena_format(arena, "`%s` is not defined by the project", symbol->text));
    return (Occurrences){0};
}

const char *deem_answer_rename_range(Request *request) {
    const Symbol *symbol = deem_request_symbol(request);
    if (!symbol || !renamable(request, symbol).count || !is_written_as(request, symbol))
        return NULL;
    return deem_range_json(request, symbol->place.file, request_span(request, symbol->place));
}

/* The edits are in order. */
static deem_source *edited_sources(const Request *request, Edits edits) {
    const Project *project = &request->load->project;
    deem_source *sources = ARENA_NEW(request->arena, deem_source, project->files.count);
    uint32_t next = 0;
    EACH (const SourceFile, file, project->files) {
        Writer writer = deem_growing_writer(request->arena);
        uint32_t copied = 0;
        for (; next < edits.count && edits.items[next].file == file->index; next++) {
            const Edit *edit = &edits.items[next];
            deem_write_bytes(&writer, file->text + copied, edit->span.start - copied);
            deem_write(&writer, edit->text);
            copied = edit->span.end;
        }
        deem_write_bytes(&writer, file->text + copied, file->length - copied);
        sources[file->index] = (deem_source){file->path, writer.buffer, writer.length};
    }
    return sources;
}

/* What a load makes of the names, whatever their spelling. */
typedef struct Reading {
    uint32_t errors, things;
    uint64_t uses;
    char first_error[256]; /* among those that name the new spelling, if any does */
    bool lacks_memory;
} Reading;

static Reading read_with(const Request *request, Edits edits, const char *spelling) {
    const Workspace *workspace = request->workspace;
    /* With `--plugin`, the game's side of a rename comes afterwards. */
    deem_load_desc desc = {sizeof desc, DEEM_LOAD_ALLOW_UNBOUND,
                           .sources = edited_sources(request, edits),
                           .source_count = request->load->project.files.count};
    Load load;
    LoadAids aids = {.bytes_held = deem_analysis_bytes(workspace, request->analysis)};
    /* Each reading has its sources, which grew by doubling. */
    for (uint32_t i = 0; i < desc.source_count; i++) aids.bytes_held += 4 * desc.sources[i].length;
    if (deem_load_open_with(workspace->registry, &desc, aids, &load) == DEEM_ERROR_MEMORY ||
        load.meter.is_spent) {
        deem_load_close(&load);
        return (Reading){.lacks_memory = true};
    }
    Reading reading = {diagnostics_errors(load.diagnostics)};
    Map things = {0};
    EACH (const Symbol, symbol, load.symbols) {
        reading.uses += hash_add(hash_add(symbol->kind, symbol->role),
                                 (uint64_t)symbol->place.file << 32 | symbol->place.line);
        deem_map_put(request->arena, &things,
                     hash_add(symbol->name, (uint64_t)symbol->kind << 32 | symbol->owner), 0);
    }
    reading.things = things.count;
    EACH (Diagnostic *const, finding, load.diagnostics->findings) {
        if ((*finding)->severity != DEEM_SEVERITY_ERROR) continue;
        bool names_it = strstr((*finding)->message, spelling) != NULL;
        if (*reading.first_error && !names_it) continue;
        Writer writer = deem_writer(reading.first_error, sizeof reading.first_error);
        deem_write(&writer, (*finding)->message);
        if (names_it) break;
    }
    deem_load_close(&load);
    return reading;
}

static bool is_one_word(const char *text) {
    for (const char *at = text; *at; at++) {
        if (!is_word_byte(*at)) return false;
    }
    return *text && !is_ascii_digit(*text);
}

const char *deem_answer_rename(Request *request) {
    Arena *arena = request->arena;
    const char *spelling = deem_message_text(request->params, "newName");
    if (!spelling || !is_one_word(spelling)) {
        return refused(request, "a name has letters, digits and `_`, and no digit first");
    }
    Occurrences found = renamable(request, deem_request_symbol(request));
    if (!found.count) return NULL;
    if (is_main_channel(&(Symbol){(*found.items)->kind, .text = spelling}))
        return refused(request, "`main` already means something else");
    Edits edits = {0};
    EACH (const Symbol *, symbol, found) {
        Place place = (*symbol)->place;
        ARENA_PUSH(arena, edits, (Edit){place.file, request_span(request, place), spelling});
    }
    Reading before = read_with(request, (Edits){0}, spelling);
    Reading after = read_with(request, edits, spelling);
    if (before.lacks_memory || after.lacks_memory)
        return refused(request, "a copy of the project, to try it on, would not fit in memory");
    if (after.errors > before.errors) {
        return refused(request, deem_arena_format(arena, "that would break the project: %s",
                                                  after.first_error));
    }
    if (after.errors == before.errors &&
        (after.uses != before.uses || after.things < before.things)) {
        return refused(request,
                       deem_arena_format(arena, "`%s` already means something else", spelling));
    }
    return deem_edits_json(request, &edits);
}
