/* From where a project is to its files, each with its text and its tree. */
#ifndef DEEM_DOCUMENT_PROJECT_PROJECT_H
#define DEEM_DOCUMENT_PROJECT_PROJECT_H

#include "base/os/files.h"
#include "document/diagnostics/diagnostics.h"
#include "document/diagnostics/meter.h"
#include "document/parse/encode.h"
#include "document/parse/forecast.h"
#include "document/project/sheet_paths.h"
#include "document/tree.h"

enum { PROJECT_BYTE_LIMIT = 64 << 20, PROJECT_FILE_LIMIT = 10000 };

/* Each file's root is a mapping (without entries for an empty file; the documents of one file are
 * merged), or TREE_BROKEN, or else a list or scalar that the loader has yet to complain of. */
typedef struct Project {
    SLICE(SourceFile) files; /* the definitions, sorted by path, then the sheets that they name */
    SheetUses sheets;
    const char *root;        /* the path that was given, or "" for a project in memory */
    bool incomplete;         /* an error hid definitions, so a name that seems unknown may not be */
    bool is_packed;          /* it came from one packed file, which stands for its folder */
    bool is_stripped;        /* so its definitions have trees, but no text */
    uint32_t stripped_bytes; /* of that text, by which a load's limits go */
    SLICE(uint32_t) focus;   /* if any, only these files are checked: see loader/extract.h */
} Project;

static inline uint32_t project_checked_count(const Project *project) {
    return project->focus.count ? project->focus.count : project->files.count;
}

static inline const SourceFile *project_checked(const Project *project, uint32_t position) {
    return &project->files.items[project->focus.count ? project->focus.items[position] : position];
}

/* Reads and parses a project into `arena`, which must share its escape with `diagnostics`. Nothing
 * else is left to free, even after a jump. `desc` is the caller's own, of any size. Returns:
 *
 * - DEEM_OK: go on and load the trees, though errors may have been reported;
 * - DEEM_ERROR_DEFINITIONS: a limit was passed or there are no files, so stop;
 * - DEEM_ERROR_FILE, with a diagnostic, or DEEM_ERROR_ARGUMENT.
 *
 * Whatever the status, `project` is fit for project_finish. */
deem_status deem_project_read(Arena *arena, const deem_load_desc *desc,
                              deem_diagnostics *diagnostics, Project *project);

/* Each may be null. */
typedef struct ReadingAids {
    ScalarCheck check;      /* a large project is put to it before any of it is parsed */
    LoadMeter *meter;       /* the arena's; a project that spends it is past a limit */
    const Project *earlier; /* a file that it has with the same text is not parsed again */
} ReadingAids;

deem_status deem_project_read_with(Arena *arena, const deem_load_desc *desc, ReadingAids aids,
                                   deem_diagnostics *diagnostics, Project *project);

/* Gives a definition file another text, which is copied. False if that passes a limit. */
bool deem_file_reread(Arena *arena, FileBytes bytes, deem_diagnostics *diagnostics,
                      SourceFile *file);

/* Call this last, while the project's arena is alive. */
static inline void project_finish(const Project *project, deem_diagnostics *diagnostics) {
    deem_diagnostics_finish(diagnostics, project->files.items, project->files.count);
}

/* Where `length` bytes of a scalar's text, from `start`, stand: for errors inside expressions. */
static inline Place project_inner_place(const Project *project, const Tree *scalar, uint32_t start,
                                        uint32_t length) {
    return deem_tree_inner_place(&project->files.items[scalar->place.file], scalar, start, length);
}

/* In any letter case. `extension` is in lower case, with its dot. */
bool deem_path_ends_in(const char *path, const char *extension);

/* Whether it ends as a definition file does. */
bool deem_path_is_definition(const char *path);

/* Whether a load of `root` would read, or fail at, what deem_folder_walk has come to. */
bool deem_project_meets(const char *root, const char *path, const FileInfo *info, FileError error);

#endif
