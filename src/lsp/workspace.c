#include "lsp/workspace.h"

#include "base/hash.h"
#include "lsp/roots.h"
#include "lsp/uri.h"

Document *deem_document_at(const Workspace *workspace, const char *path) {
    EACH (Document, document, workspace->documents) {
        if (!strcmp(document->path, path)) return document;
    }
    return NULL;
}

/* The widest, so that a project takes over a file that stood alone before. */
Analysis *deem_analysis_of(const Workspace *workspace, const char *path) {
    Analysis *widest = NULL;
    EACH (Analysis *, analysis, workspace->analyses) {
        if (!deem_root_covers((*analysis)->root, path)) continue;
        if (!widest || strlen((*analysis)->root) < strlen(widest->root)) widest = *analysis;
    }
    return widest;
}

static bool names_sheet(const Analysis *analysis, const char *path) {
    EACH (const SheetUse, use, analysis->load.project.sheets) {
        if (use->path && !strcmp(use->path, path)) return true;
    }
    return false;
}

Analysis *deem_analysis_of_sheet(const Workspace *workspace, const char *path) {
    EACH (Analysis *, analysis, workspace->analyses) {
        if (names_sheet(*analysis, path)) return *analysis;
    }
    return NULL;
}

static void add_to_stamp(uint64_t *stamp, const char *path, const FileInfo *info) {
    *stamp = hash_add(hash_add(*stamp, deem_name_of(path)), info->identity);
    *stamp = hash_add(hash_add(*stamp, info->size), (uint64_t)info->modified);
}

typedef struct Listing {
    Workspace *workspace;
    void (*found)(void *sink, const char *path);
    void *sink;
} Listing;

static bool list_saved(void *user, const char *path, const FileInfo *info, FileError error) {
    const Listing *listing = user;
    if (!error && deem_path_is_definition(path))
        add_to_stamp(&listing->workspace->listed_stamp, path, info);
    if (!error && !info->is_folder && !deem_document_at(listing->workspace, path)) {
        listing->found(listing->sink, path);
    }
    return !is_interrupted(listing->workspace->interruption);
}

static deem_status list_files(void *user, const char *root,
                              void (*found)(void *sink, const char *path), void *sink) {
    Workspace *workspace = user;
    workspace->listed_stamp = 0;
    deem_folder_walk(workspace->scratch, root, list_saved, &(Listing){workspace, found, sink});
    EACH (const Document, document, workspace->documents) {
        if (deem_root_covers(root, document->path)) found(sink, document->path);
    }
    return DEEM_OK;
}

static deem_status read_file(void *user, const char *path,
                             void (*bytes)(void *sink, const void *data, size_t length),
                             void *sink) {
    const Workspace *workspace = user;
    const Document *document = deem_document_at(workspace, path);
    FileBytes text = document ? document->text : (FileBytes){0};
    if (!document && deem_file_read(workspace->scratch, path, PROJECT_BYTE_LIMIT, &text)) {
        return DEEM_ERROR_FILE;
    }
    bytes(sink, text.data, text.length);
    return DEEM_OK;
}

static deem_status lend_file(void *user, const char *path,
                             void (*bytes)(void *sink, const void *data, size_t length),
                             void *sink) {
    const Workspace *workspace = user;
    ArenaMark mark = arena_mark(workspace->scratch);
    deem_status status = read_file(user, path, bytes, sink);
    arena_rewind(workspace->scratch, mark);
    return status;
}

deem_file_system deem_workspace_files(Workspace *workspace) {
    return (deem_file_system){sizeof(deem_file_system), list_files, lend_file, workspace};
}

static const char *copy(Arena *arena, const char *text) {
    return deem_arena_text(arena, text, strlen(text));
}

static void adopt(Workspace *workspace, const char *path, const char *folder) {
    deem_file_system files = {sizeof files, list_files, read_file, workspace};
    bool is_saved = !strncmp(deem_workspace_uri(workspace, path), "file:", 5);
    const char *root = is_saved ? deem_root_of(workspace->scratch, &files, folder, path) : path;
    if (!root) return;
    Arena arena = arena_like(workspace->scratch);
    Analysis *analysis = ARENA_NEW(&arena, Analysis, 1);
    analysis->root = copy(&arena, root);
    analysis->ruler_arena = analysis->catalog_arena = arena_like(&arena);
    analysis->arena = arena;
    if (!ARRAY_PUSH(&arena.allocator, workspace->analyses, analysis)) deem_arena_fail(&arena);
}

static void touch(Workspace *workspace, const char *path, bool is_closed) {
    Analysis *analysis = deem_analysis_of(workspace, path);
    if (analysis) {
        analysis->is_stale = analysis->is_draft_due = true;
        analysis->needs_whole |= is_closed;
    }
    EACH (Analysis *, each, workspace->analyses) {
        if (names_sheet(*each, path)) (*each)->is_stale = (*each)->needs_whole = true;
    }
}

void deem_document_set(Workspace *workspace, Document document, const char *folder) {
    Arena arena = arena_like(workspace->scratch);
    document.uri = copy(&arena, document.uri);
    document.path = copy(&arena, document.path);
    document.text.data = deem_arena_text(&arena, document.text.data, document.text.length);
    document.arena = arena;
    document.is_changed = true;
    Document *old = deem_document_at(workspace, document.path);
    document.remarks = old ? old->remarks : (Remarks){arena_like(&arena)};
    if (old) {
        deem_arena_free(&old->arena);
        *old = document;
    } else if (!ARRAY_PUSH(&arena.allocator, workspace->documents, document)) {
        deem_arena_fail(&arena);
    }
    if (!deem_analysis_of(workspace, document.path)) adopt(workspace, document.path, folder);
    touch(workspace, document.path, false);
}

void deem_document_close(Workspace *workspace, Document *document) {
    touch(workspace, document->path, true);
    deem_arena_free(&document->remarks.arena);
    deem_arena_free(&document->arena);
    *document = workspace->documents.items[--workspace->documents.count];
}

typedef struct Stamping {
    uint64_t stamp;
    Interruption interruption;
} Stamping;

static bool stamp_definition(void *user, const char *path, const FileInfo *info, FileError error) {
    Stamping *stamping = user;
    if (!error && deem_path_is_definition(path)) add_to_stamp(&stamping->stamp, path, info);
    return !is_interrupted(stamping->interruption);
}

/* These are the last load's, so a load that names others is done once more. */
uint64_t deem_sheets_stamp(const Analysis *analysis) {
    uint64_t stamp = 0;
    EACH (const SheetUse, use, analysis->load.project.sheets) {
        FileInfo info;
        if (use->path && !deem_file_info(use->path, &info)) add_to_stamp(&stamp, use->path, &info);
    }
    return stamp;
}

static uint64_t stamp_of(const Workspace *workspace, const Analysis *analysis) {
    Stamping stamping = {0, workspace->interruption};
    deem_folder_walk(workspace->scratch, analysis->root, stamp_definition, &stamping);
    return stamping.stamp + deem_sheets_stamp(analysis);
}

bool deem_workspace_look(Workspace *workspace) {
    EACH (Analysis *, analysis, workspace->analyses) {
        if ((*analysis)->is_stale) continue;
        uint64_t stamp = stamp_of(workspace, *analysis);
        if (is_interrupted(workspace->interruption)) return false;
        (*analysis)->is_stale = (*analysis)->is_draft_due = stamp != (*analysis)->stamp;
    }
    return true;
}

bool deem_analysis_is_idle(const Workspace *workspace, const Analysis *analysis) {
    EACH (const Document, document, workspace->documents) {
        if (deem_analysis_of(workspace, document->path) == analysis) return false;
    }
    return true;
}

void deem_analysis_close(Workspace *workspace, uint32_t index) {
    Analysis *analysis = workspace->analyses.items[index];
    workspace->analyses.items[index] = workspace->analyses.items[--workspace->analyses.count];
    deem_analysis_forget(analysis);
    deem_arena_free(&analysis->ruler_arena);
    deem_arena_free(&analysis->arena);
}

Ruler *deem_analysis_ruler(const Workspace *workspace, Analysis *analysis, const Load *load,
                           uint32_t file) {
    const SourceFile *source = &load->project.files.items[file];
    uint32_t known = map_get(&analysis->ruler_index, (uintptr_t)source);
    if (known != NO_INDEX) return analysis->rulers.items[known];
    Arena *arena = &analysis->ruler_arena;
    Ruler *ruler = ARENA_NEW(arena, Ruler, 1);
    deem_map_put(arena, &analysis->ruler_index, (uintptr_t)source, analysis->rulers.count);
    ARENA_PUSH(arena, analysis->rulers, ruler);
    /* An editor hides the mark of a file that it opens itself. */
    bool shows_mark =
        source->encoding == ENCODING_UTF8_BOM && deem_document_at(workspace, source->path);
    *ruler = deem_ruler(arena, source->text, source->length, shows_mark);
    return ruler;
}

const char *deem_workspace_uri(const Workspace *workspace, const char *path) {
    const Document *document = deem_document_at(workspace, path);
    return document ? document->uri : deem_uri_of_path(workspace->scratch, path);
}

void deem_workspace_close(Workspace *workspace) {
    while (workspace->documents.count) deem_document_close(workspace, workspace->documents.items);
    while (workspace->analyses.count) deem_analysis_close(workspace, 0);
    deem_litter_sweep(&workspace->litter, (Interruption){0});
    ARRAY_FREE(&workspace->scratch->allocator, workspace->documents);
    ARRAY_FREE(&workspace->scratch->allocator, workspace->analyses);
}
