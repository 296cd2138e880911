/* Loads a few changed files with only the definitions that they depend on, which takes as long in
 * a large project as in a small one. The result tells of those files alone. */
#ifndef DEEM_LOADER_EXTRACT_H
#define DEEM_LOADER_EXTRACT_H

#include "loader/keys/catalog.h"
#include "loader/load.h"

/* And not a warning that the project's settings have made an error. */
static inline bool is_load_error(const Diagnostic *finding) {
    return finding->severity == DEEM_SEVERITY_ERROR && !rule_is_optional(finding->rule);
}

/* Of a load that has a model, and must last as long. `meter` may be null. */
Catalog *deem_catalog_make(Arena *arena, const Load *load, const LoadMeter *meter);

typedef struct ChangedFile {
    uint32_t index;
    FileBytes bytes;
} ChangedFile;

typedef struct Changes {
    Catalog *catalog;
    const char *root;
    ARRAY(ChangedFile) files; /* in order; all that were given with this catalog before, too */
} Changes;

/* Parses the files, and picks what they need. False if only a whole load can tell about them, or
 * would cost little more. */
bool deem_extract_make(Load *load, const Changes *changes, Extract *extract);

/* As deem_load_open, or else DEEM_ERROR_ARGUMENT with nothing loaded. It ends any earlier extract
 * of the catalog, whose files it takes over. */
deem_status deem_load_extract(const deem_registry *registry, uint32_t flags, const Changes *changes,
                              LoadAids aids, Load *load);

#endif
