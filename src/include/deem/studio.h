/* The studio, for a game's own world: a page in the browser that shows why agents do what they do,
 * and tunes them as they run. These functions are in a library of their own, deem-studio, which
 * goes only with the same release of deem. */
#ifndef DEEM_STUDIO_H
#define DEEM_STUDIO_H

#include <deem/common.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A server for the page, and the timeline that it records. */
typedef struct deem_studio deem_studio;

/* With a `path`, the page can edit the definitions, and the studio reloads the world whenever they
 * change. Without one, it only watches. */
typedef struct deem_studio_desc {
    uint32_t size;
    uint32_t port;                 /* default: any that is free */
    uint32_t load_flags;           /* DEEM_LOAD_*, as the game loads with */
    uint32_t timeline_memory;      /* in bytes; default 16 MiB, at least 64 KiB */
    const char *path;              /* the file or folder of the world's definitions */
    const deem_registry *registry; /* what they bind to; it must outlast the studio */
} deem_studio_desc;

/* Makes a studio, which the caller destroys. It listens to this machine alone, and starts no
 * thread: all else happens in deem_studio_poll. DEEM_ERROR_FILE if `path` is not there,
 * DEEM_ERROR_REFUSED if the port cannot be had. `desc` may be null. */
DEEM_API deem_status deem_studio_create(const deem_studio_desc *desc, deem_studio **studio);

/* Stops listening and frees a studio: between two ticks, or after its world. Null is ignored. */
DEEM_API void deem_studio_destroy(deem_studio *studio);

/* What to open in a browser. It holds a secret, without which every request is refused. Lasts as
 * long as the studio. */
DEEM_API const char *deem_studio_address(const deem_studio *studio);

/* Answers the requests that have arrived, and never waits for one. Call it every frame between two
 * ticks, on the world's thread, also while the game is paused. `world` may be null, or another
 * than last time. DEEM_ERROR_ARGUMENT if it was made by another release of deem. */
DEEM_API deem_status deem_studio_poll(deem_studio *studio, deem_world *world);

/* Lets the page pause, step and hasten the game. Call it once a frame, and advance by what it gives
 * in place of `dt`: 0 while the game is paused. A page that is closed lets go after 5 seconds. A
 * null studio gives `dt`. */
DEEM_API double deem_studio_pace(deem_studio *studio, double dt);

#ifdef __cplusplus
}
#endif

#endif
