/* The definitions of a project that was loaded, by name and by file. With it a few changed files
 * are loaded without the rest: see loader/extract.h. */
#ifndef DEEM_LOADER_KEYS_CATALOG_H
#define DEEM_LOADER_KEYS_CATALOG_H

#include "document/nearest.h"
#include "document/project/project.h"
#include "loader/keys/symbols.h"

enum { MOST_USERS = 6 };

typedef struct CatalogEntry {
    const TreeEntry *written;
    SymbolKind kind;
    uint32_t file;
    /* Entries of other files that name it. Of a consideration they differ in their parameters, and
     * of anything else there is only the first. */
    uint32_t users[MOST_USERS], user_count;
} CatalogEntry;

/* Those of one kind stand together, so that a search of them all is quick. */
typedef struct CatalogName {
    Sketch sketch;
    const char *text;
    uint32_t file;
} CatalogName;

/* An entry that a word may stand for, or be a part of. */
typedef struct Meaning {
    uint32_t entry, next;
} Meaning;

typedef struct Catalog {
    /* A copy, but for the trees. An extract puts its changed files in place of the loaded ones. */
    Project project;
    SourceFile *files;
    uint64_t bytes;
    ARRAY(CatalogEntry) entries; /* in the order in which they are loaded */
    uint32_t *first_entries;     /* of each file, and the count last */
    ARRAY(CatalogName) names[SECTION_COUNT];
    ARRAY(Meaning) meanings;
    Map first_meaning;
    Map parameter_names;
    Symbols mentions;                         /* of signals and channels, which no section lists */
    ARRAY(uint32_t) profiles;                 /* entries */
    ARRAY(uint32_t) hiding_files, lint_files; /* the second have a `lint` section */
    ARRAY(uint32_t) broken_files; /* that have errors; NO_INDEX for any that are not known */
} Catalog;

/* A definition of another file, or with no `written` a whole file. */
typedef struct Pick {
    uint32_t file, order;
    SymbolKind kind;
    const TreeEntry *written;
} Pick;

/* What is loaded in place of a project's files. */
typedef struct Extract {
    const Catalog *catalog;
    ARRAY(Pick) picks; /* in order */
    ARRAY(uint32_t) lint_files;
    uint64_t bytes;
} Extract;

/* The first entry of this kind and name, or null. */
const CatalogEntry *deem_catalog_find(const Catalog *catalog, SymbolKind kind, deem_name name);

static inline bool is_in_focus(const Project *project, uint32_t file) {
    EACH (const uint32_t, each, project->focus) {
        if (*each == file) return true;
    }
    return false;
}

/* Whether the project of an extract had errors in files that have not changed. */
static inline bool is_broken_elsewhere(const Catalog *catalog, const Project *project) {
    EACH (const uint32_t, file, catalog->broken_files) {
        if (!is_in_focus(project, *file)) return true;
    }
    return false;
}

#endif
