/* Loading: definition files in, an immutable model or diagnostics out. */
#ifndef DEEM_MODEL_H
#define DEEM_MODEL_H

#include <deem/common.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The findings of one load. It never changes, so several threads may read it. */
typedef struct deem_diagnostics deem_diagnostics;

/* A file in memory. The ending of `path` tells JSON from YAML. One that ends in .csv or .tsv is a
 * spreadsheet, which is read only if a table names it. A packed file is known by its bytes. */
typedef struct deem_source {
    const char *path;
    const char *text;
    size_t length; /* in bytes */
} deem_source;

/* Reads definitions from a game's own storage, such as a pack file. Both functions hand their
 * findings to the callback they are given, which copies them, and return DEEM_ERROR_FILE for a
 * path that they cannot read. They run on the loading thread. */
typedef struct deem_file_system {
    uint32_t size;
    /* Calls `found` with the path of every file below `path`, or with `path` if it is a file. */
    deem_status (*list)(void *user, const char *path, void (*found)(void *sink, const char *path),
                        void *sink);
    /* Calls `bytes` with the file's contents, in one or more pieces. */
    deem_status (*read)(void *user, const char *path,
                        void (*bytes)(void *sink, const void *data, size_t length), void *sink);
    void *user;
} deem_file_system;

/* The `flags` of a deem_load_desc. */
enum {
    /* A declared method that is not registered returns its `default`, and such a handler succeeds
     * after `takes` seconds. Without this flag, using one is an error. */
    DEEM_LOAD_ALLOW_UNBOUND = 1
};

/* Where a project is: give either `path` or `sources`. The other must be null. */
typedef struct deem_load_desc {
    uint32_t size;
    uint32_t flags;   /* DEEM_LOAD_* */
    const char *path; /* a file, which may be a packed one, or a folder */
    const deem_source *sources;
    uint32_t source_count;
    const deem_file_system *file_system; /* default: the operating system's */
} deem_load_desc;

/* Loads a project and binds it to `registry`, which may be null. On success the caller owns one
 * reference to `*model`; on failure `*model` is null. Unless `diagnostics` is null, it receives
 * every error and warning, to be freed by the caller whatever the status (it is null if memory
 * ran out). Any thread, while nothing is being added to the registry. */
DEEM_API deem_status deem_model_load(const deem_registry *registry, const deem_load_desc *desc,
                                     deem_model **model, deem_diagnostics **diagnostics);

/* Gives up a reference; null is ignored. Worlds hold their own. Any thread. */
DEEM_API void deem_model_release(deem_model *model);

/* One finding. Its text lasts as long as the list that it came from. */
typedef struct deem_diagnostic {
    uint32_t size;
    deem_severity severity;
    const char *rule; /* a stable name, such as "unknown-key" */
    const char *file;
    uint32_t line;   /* from 1 */
    uint32_t column; /* from 1, in code points */
    const char *message;
    const char *help; /* how to fix it; may be empty */
} deem_diagnostic;

/* The number of findings; 0 for null. */
DEEM_API uint32_t deem_diagnostics_count(const deem_diagnostics *diagnostics);

/* Reads one finding. They are sorted by file and place. */
DEEM_API deem_status deem_diagnostics_get(const deem_diagnostics *diagnostics, uint32_t index,
                                          deem_diagnostic *diagnostic);

/* Writes all findings as people read them, with source lines. Like snprintf, it cuts the text to
 * fit and returns the length of the whole. */
DEEM_API size_t deem_diagnostics_format(const deem_diagnostics *diagnostics, char *buffer,
                                        size_t capacity);

/* Frees the list; null is ignored. */
DEEM_API void deem_diagnostics_destroy(deem_diagnostics *diagnostics);

#ifdef __cplusplus
}
#endif

#endif
