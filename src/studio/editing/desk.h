/* A project's files as they are saved, and as the page has changed them since. */
#ifndef DEEM_STUDIO_EDITING_DESK_H
#define DEEM_STUDIO_EDITING_DESK_H

#include <deem/watch.h>

#include "loader/load.h"
#include "studio/editing/drafts.h"

#define CHANGED_ON_DISK "`%s` has changed on disk meanwhile, so nothing was written"
#define PACKED_IS_READ_ONLY "a packed file cannot be edited: open its project"

/* A file's bytes, before and after an edit. */
typedef struct FileChange {
    const char *path;
    FileBytes before, after;
} FileChange;

typedef ARRAY(FileChange) FileChanges;

/* Zeroed, with the first four set, is ready to open. It has no files until it is. */
typedef struct Desk {
    Arena *scratch;
    const deem_registry *registry;
    uint32_t load_flags;
    Texts constants; /* each `name=value`: in every model, and in no file */

    Arena arena;
    const char *root, *real_root;
    deem_watcher *watcher;

    Load saved;
    bool is_sound;    /* `saved` has no errors */
    uint64_t digest;  /* of all that `saved` came from */
    PathList outside; /* links that lead out of the project, and are not followed */
    Load last_sound;  /* while `saved` has errors: what it was before */
    Load tweaked;     /* while there are tweaks */
    Load trial;       /* the latest try of some tweaks, until it becomes `tweaked` */
    Drafts drafts;
} Desk;

/* DEEM_ERROR_FILE if nothing is at `path`. Close the desk whatever the status. */
deem_status deem_desk_open(Desk *desk, const char *path);
void deem_desk_close(Desk *desk);

/* Loads the files again, and merges the tweaks with them. False if they are as they
 * were. */
bool deem_desk_read(Desk *desk);

/* What a world should run. Null until the files first load. */
const Load *deem_desk_current(const Desk *desk);

/* Whether a path leads, through any links, to a definition file inside the project. */
bool deem_desk_holds(const Desk *desk, const char *path);

/* A path of the project, from its folder. */
const char *deem_desk_name(const Desk *desk, const char *path);

/* Loads the saved files, with these changes, from memory. Unless `is_bound`, it has none of the
 * game's methods and handlers. */
deem_status deem_desk_load(const Desk *desk, bool is_bound, FileChanges changes, Load *load);

static inline bool has_unsaved(const Desk *desk) {
    return current_draft(&desk->drafts)->tweaks.count;
}

#endif
