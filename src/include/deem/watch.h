/* Noticing that a project's files were saved, so that the game can load them again. */
#ifndef DEEM_WATCH_H
#define DEEM_WATCH_H

#include <deem/common.h>

#ifdef __cplusplus
extern "C" {
#endif

/* What a project's files were like when they were last looked at. */
typedef struct deem_watcher deem_watcher;

/* What to watch, and how closely. */
typedef struct deem_watcher_desc {
    uint32_t size;
    uint32_t files_per_second; /* the most it looks at while nothing changes; default 3000 */
    const char *path; /* a file or a folder of the operating system's; it need not exist yet */
    double settle;    /* seconds that the files must rest before a change is told; default 0.1 */
    deem_allocate_fn *allocate; /* default: realloc and free */
    void *allocate_user;
} deem_watcher_desc;

/* Makes a watcher, which the caller destroys, of the files as they are now. Create it before the
 * first load, so that no save falls between the two. It starts no thread and keeps no file open. */
DEEM_API deem_status deem_watcher_create(const deem_watcher_desc *desc, deem_watcher **watcher);

/* Frees a watcher; null is ignored. */
DEEM_API void deem_watcher_destroy(deem_watcher *watcher);

/* Looks at a share of the files; call it every frame. `elapsed` is the real time since the last
 * call, which goes on while the game is paused.
 *
 * `*changed` becomes 1 once after files that a load would read were saved, added, removed or
 * renamed, and have come to rest; otherwise 0. A file that is gone, empty or locked may be in the
 * middle of a save, so it gets ten times `settle`. After an error, no change is lost. */
DEEM_API deem_status deem_watcher_poll(deem_watcher *watcher, double elapsed, uint32_t *changed);

#ifdef __cplusplus
}
#endif

#endif
