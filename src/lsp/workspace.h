/* The files that the editor has open, and the projects that they belong to.
 *
 * A keystroke in a large project is answered from a draft: the changed files with what they depend
 * on. The whole project is loaded and linted afterwards, and gives way to any further message. */
#ifndef DEEM_LSP_WORKSPACE_H
#define DEEM_LSP_WORKSPACE_H

#include "loader/extract.h"
#include "lsp/litter.h"
#include "lsp/ruler.h"

typedef struct Remark Remark;

/* A file's findings from the last time that the whole project could be analysed. */
typedef struct Remarks {
    Arena arena;
    uint64_t round;
    FileBytes text; /* that they are about */
    ARRAY(Remark) list;
} Remarks;

/* An open file, whose text counts in place of what is on the disk. */
typedef struct Document {
    Arena arena;
    const char *uri, *path;
    FileBytes text;
    uint32_t version;
    bool is_changed; /* since its project was loaded as a whole */
    Remarks remarks;
} Document;

/* What the editor was last told of one file's findings. */
typedef struct Notice {
    const char *uri;
    uint64_t hash;  /* 0 if there is nothing to take back */
    uint64_t round; /* in which it was last renewed */
} Notice;

/* A project with an open file. */
typedef struct Analysis {
    Arena arena; /* holds this, `root` and the notices */
    const char *root;
    uint64_t stamp; /* of its files on the disk */
    bool is_stale;
    bool is_untold;  /* the editor has yet to hear of some of `load`'s findings */
    uint64_t round;  /* differs for each `load` */
    Load load;       /* linted; zeroed if memory ran out */
    bool has_loaded; /* without errors */
    Load last_whole; /* kept while a syntax error hides some of the definitions */

    Arena catalog_arena;
    size_t catalog_bytes;
    Catalog *catalog; /* of `load`; null for a small project */
    Map file_index;   /* with the catalog, by path */
    Load draft;
    bool is_draft_due; /* there have been changes since one was tried */
    bool has_drafted;  /* without errors */
    bool needs_whole;  /* no draft can follow what has changed */

    Arena ruler_arena;
    ARRAY(Ruler *) rulers;
    Map ruler_index;
    ARRAY(Notice) notices;
    Map notice_index; /* by URI */
} Analysis;

/* Zeroed, with the first three set, is ready for use. */
typedef struct Workspace {
    Arena *scratch; /* emptied after each message */
    const deem_registry *registry;
    uint32_t load_flags;
    ARRAY(Document) documents;
    ARRAY(Analysis *) analyses;
    Litter litter;
    Interruption interruption; /* of the work on whole projects, while nothing waits for it */
    uint64_t rounds;
    uint64_t listed_stamp; /* of the definition files that a load has last listed */
} Workspace;

static inline bool is_whole(const Load *load) {
    return load->model && !load->project.incomplete;
}

static inline Load *analysis_names(Analysis *analysis) {
    return analysis->last_whole.model ? &analysis->last_whole : &analysis->load;
}

/* These give null if there is none. */
Document *deem_document_at(const Workspace *workspace, const char *path);
Analysis *deem_analysis_of(const Workspace *workspace, const char *path);
Analysis *deem_analysis_of_sheet(const Workspace *workspace, const char *path);

/* Opens a document or replaces its text; all is copied. `folder` is the editor's around it. */
void deem_document_set(Workspace *workspace, Document document, const char *folder);
void deem_document_close(Workspace *workspace, Document *document);

/* The project's files as the editor sees them. What was read lasts until the next read. */
deem_file_system deem_workspace_files(Workspace *workspace);

/* With a `listed_stamp`, it adds up to the stamp of a project. */
uint64_t deem_sheets_stamp(const Analysis *analysis);

/* Marks the projects whose files have changed on the disk. False if it was interrupted. */
bool deem_workspace_look(Workspace *workspace);

/* Loads and lints it again, if it is stale. False if it was interrupted. */
bool deem_analysis_refresh(Workspace *workspace, Analysis *analysis);

/* Makes the draft, if one is due. Returns whether it has one that is up to date. */
bool deem_analysis_draft(Workspace *workspace, Analysis *analysis);

/* The memory that counts against a further load of the project. */
size_t deem_analysis_bytes(const Workspace *workspace, const Analysis *analysis);

/* Among the files of `load`, and so of the draft; or NO_INDEX. */
uint32_t deem_analysis_file(const Analysis *analysis, const char *path);

/* Frees all that was loaded. */
void deem_analysis_forget(Analysis *analysis);

/* Whether no open file belongs to it any more. */
bool deem_analysis_is_idle(const Workspace *workspace, const Analysis *analysis);
void deem_analysis_close(Workspace *workspace, uint32_t index);

Ruler *deem_analysis_ruler(const Workspace *workspace, Analysis *analysis, const Load *load,
                           uint32_t file);

/* The URI by which the editor knows a file. */
const char *deem_workspace_uri(const Workspace *workspace, const char *path);

void deem_workspace_close(Workspace *workspace);

#endif
