/* Loading and linting a project: as a whole, or as a draft of its changed files. */
#include "base/attempt.h"
#include "base/order.h"
#include "lint/lint.h"
#include "lsp/workspace.h"

/* A smaller project takes about a millisecond, and needs no drafts. */
enum { MOST_SMALL_FILES = 16, MOST_SMALL_BYTES = 48 << 10 };

/* More than this come from a tool, and not from typing. */
enum { MOST_DRAFTED = 16 };

/* A change holds the message, and the text before and after it. */
enum { COPIES_OF_A_TEXT = 4 };

static void drop_draft(Analysis *analysis) {
    deem_load_close(&analysis->draft);
    arena_reset(&analysis->ruler_arena);
    memset(&analysis->rulers, 0, sizeof analysis->rulers);
    analysis->ruler_index = (Map){0};
}

static void drop_catalog(Analysis *analysis) {
    drop_draft(analysis);
    deem_arena_free(&analysis->catalog_arena);
    analysis->catalog = NULL;
    analysis->catalog_bytes = 0;
}

void deem_analysis_forget(Analysis *analysis) {
    drop_catalog(analysis);
    deem_load_close(&analysis->load);
    deem_load_close(&analysis->last_whole);
}

static size_t loaded_bytes(const Analysis *analysis) {
    return analysis->load.meter.held + analysis->last_whole.meter.held + analysis->catalog_bytes +
           analysis->draft.meter.held;
}

size_t deem_analysis_bytes(const Workspace *workspace, const Analysis *analysis) {
    size_t longest = 0;
    size_t bytes = loaded_bytes(analysis);
    EACH (const Document, document, workspace->documents) {
        longest = MAX(longest, document->text.length);
        bytes += document->text.length + document->remarks.text.length;
    }
    return MIN(bytes + longest * (COPIES_OF_A_TEXT - 1), LOAD_BYTE_LIMIT);
}

uint32_t deem_analysis_file(const Analysis *analysis, const char *path) {
    if (analysis->catalog) return map_get(&analysis->file_index, deem_name_of(path));
    EACH (const SourceFile, file, analysis->load.project.files) {
        if (!strcmp(file->path, path)) return file->index;
    }
    return NO_INDEX;
}

/* All that is made aside, so that an interruption leaves the analysis as it was. */
typedef struct Renewal {
    Load load;
    bool has_loaded;
    Arena arena;
    LoadMeter meter;
    Catalog *catalog;
    Map file_index;
} Renewal;

static bool is_small(const Project *project) {
    size_t bytes = 0;
    EACH (const SourceFile, file, project->files) bytes += file->length;
    return project->files.count <= MOST_SMALL_FILES && bytes <= MOST_SMALL_BYTES;
}

static void make_catalog(void *context) {
    Renewal *renewal = context;
    const Load *load = &renewal->load;
    EACH (const SourceFile, file, load->project.files)
        deem_map_put(&renewal->arena, &renewal->file_index, deem_name_of(file->path), file->index);
    renewal->catalog = deem_catalog_make(&renewal->arena, load, &renewal->meter);
}

/* A project that leaves no room for one does without drafts. */
static void add_catalog(Renewal *renewal) {
    const LoadMeter *load = &renewal->load.meter;
    renewal->meter = (LoadMeter){load->source, 0, load->limit - MIN(load->held, load->limit),
                                 load->interruption};
    renewal->arena.allocator = deem_load_meter_allocator(&renewal->meter);
    if (!deem_attempt(&renewal->arena, make_catalog, renewal)) deem_arena_free(&renewal->arena);
    renewal->arena.allocator = load->source;
}

static Renewal renewed(Workspace *workspace, const Analysis *analysis) {
    Renewal renewal = {.arena = arena_like(workspace->scratch)};
    Load *load = &renewal.load;
    deem_file_system files = deem_workspace_files(workspace);
    deem_load_desc desc = {sizeof desc, workspace->load_flags, analysis->root,
                           .file_system = &files};
    Allocator allocator = deem_litter_allocator(&workspace->litter);
    /* A heap in which loads take turns has gaps. */
    size_t held = deem_analysis_bytes(workspace, analysis) + loaded_bytes(analysis) / 4;
    LoadAids aids = {&analysis->load.project,
                     &allocator,
                     held,
                     workspace->interruption,
                     {analysis->load.model, analysis->last_whole.model}};
    renewal.has_loaded = deem_load_open_with(workspace->registry, &desc, aids, load) == DEEM_OK;
    if (load->diagnostics && deem_lint(load)) deem_load_close(load);
    if (load->model && !load->meter.is_spent && !is_small(&load->project)) add_catalog(&renewal);
    return renewal;
}

static void discard(Renewal *renewal) {
    deem_load_close(&renewal->load);
    deem_arena_free(&renewal->arena);
}

static void take_over(Workspace *workspace, Analysis *analysis, const Renewal *renewal) {
    workspace->litter.is_gathering = true;
    drop_catalog(analysis);
    if (is_whole(&analysis->load) || is_whole(&renewal->load))
        deem_load_close(&analysis->last_whole);
    if (is_whole(&analysis->load) && !is_whole(&renewal->load)) {
        analysis->last_whole = analysis->load;
    } else {
        deem_load_close(&analysis->load);
    }
    analysis->load = renewal->load;
    analysis->has_loaded = renewal->has_loaded;
    analysis->catalog_arena = renewal->arena;
    analysis->catalog_bytes = renewal->meter.held;
    analysis->catalog = renewal->catalog;
    analysis->file_index = renewal->file_index;
    analysis->round = ++workspace->rounds;
    analysis->is_stale = analysis->is_draft_due = analysis->needs_whole = false;
    analysis->is_untold = true;
    EACH (Document, document, workspace->documents)
        document->is_changed &= deem_analysis_of(workspace, document->path) != analysis;
}

/* The last load serves drafts until the next is done, unless there is no room for both. */
bool deem_analysis_refresh(Workspace *workspace, Analysis *analysis) {
    if (!analysis->is_stale) return true;
    uint64_t stamp = deem_sheets_stamp(analysis);
    if (analysis->load.meter.held > LOAD_BYTE_LIMIT / 3) deem_analysis_forget(analysis);
    while (deem_litter_sweep(&workspace->litter, workspace->interruption) &&
           !is_interrupted(workspace->interruption)) {
        Renewal renewal = renewed(workspace, analysis);
        bool was_cramped =
            (renewal.load.meter.is_spent || !renewal.load.diagnostics) && loaded_bytes(analysis);
        if (is_interrupted(workspace->interruption)) {
            discard(&renewal);
        } else if (was_cramped) {
            discard(&renewal);
            deem_analysis_forget(analysis);
        } else {
            take_over(workspace, analysis, &renewal);
            analysis->stamp = stamp + workspace->listed_stamp;
            return true;
        }
    }
    return false;
}

/* False if some are none of the files that were loaded, or there are none or too many. */
static bool find_changes(const Workspace *workspace, Analysis *analysis, Changes *changes) {
    Ranked order[MOST_DRAFTED];
    uint32_t count = 0;
    for (uint32_t i = 0; i < workspace->documents.count; i++) {
        const Document *document = &workspace->documents.items[i];
        if (!document->is_changed || deem_analysis_of(workspace, document->path) != analysis)
            continue;
        uint32_t file = deem_analysis_file(analysis, document->path);
        if (file == NO_INDEX || count == MOST_DRAFTED) return false;
        order[count++] = (Ranked){file, i};
    }
    deem_sort_ranked(order, count);
    for (uint32_t i = 0; i < count; i++) {
        ARENA_PUSH(
            workspace->scratch, changes->files,
            (ChangedFile){(uint32_t)order[i].rank, workspace->documents.items[order[i].item].text});
    }
    return count > 0;
}

bool deem_analysis_draft(Workspace *workspace, Analysis *analysis) {
    if (!analysis->catalog || !analysis->is_stale || analysis->needs_whole) return false;
    Load *draft = &analysis->draft;
    if (!analysis->is_draft_due) return draft->model != NULL;
    analysis->is_draft_due = false;
    drop_draft(analysis);
    Changes changes = {analysis->catalog, analysis->root};
    if (find_changes(workspace, analysis, &changes)) {
        LoadAids aids = {.bytes_held = deem_analysis_bytes(workspace, analysis)};
        analysis->has_drafted = deem_load_extract(workspace->registry, workspace->load_flags,
                                                  &changes, aids, draft) == DEEM_OK;
    }
    if (!draft->model || deem_lint(draft) || draft->meter.is_spent) deem_load_close(draft);
    return draft->model != NULL;
}
