/* Which spreadsheets and meshes a definition file names, and where they lie. */
#ifndef DEEM_DOCUMENT_PROJECT_SHEET_PATHS_H
#define DEEM_DOCUMENT_PROJECT_SHEET_PATHS_H

#include "base/os/files.h"
#include "document/tree.h"

/* The `from` of a table, or the `mesh` of a level, which the project keeps as it does a sheet. */
typedef struct SheetUse {
    const Tree *from;
    const char *path;           /* null if `from` cannot name a sheet */
    uint32_t file;              /* among the project's; NO_INDEX if it was not read */
    const char *problem, *help; /* why not, which is left to the loader to report */
} SheetUse;

typedef ARRAY(SheetUse) SheetUses;

/* Whether it ends as a spreadsheet does. */
bool deem_path_is_sheet(const char *path);

bool deem_path_is_mesh(const char *path);

/* Either of those, which are read only if a definition names them. */
bool deem_path_is_data(const char *path);

/* False only if the bytes of a definition file name no sheet. It is far quicker than a parse. */
bool deem_may_name_sheets(FileBytes bytes);

/* How much of a file's path leads to the project's folder. */
size_t deem_root_length(const char *root, const char *path);

/* Where `from` leads from the file at `path`. Null if that is outside the project at `root`. */
const char *deem_path_inside(Arena *arena, const char *root, const char *path, const char *from);

/* Adds those of the file at `path`, in the project at `root`, which is "" for one in memory. */
void deem_find_sheet_uses(Arena *arena, const char *root, const char *path, const Tree *tree,
                          SheetUses *uses);

#endif
