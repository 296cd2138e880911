/* Copies of the world, now or as it was, for questions that change things to see what happens. */
#ifndef DEEM_STUDIO_REWIND_H
#define DEEM_STUDIO_REWIND_H

#include <deem/studio.h>

#include "host/text/inspector.h"
#include "loader/load.h"

enum { KEYFRAMES = 512 };

/* A snapshot from before a tick, with all else that the ticks after it depend on. */
typedef struct Keyframe {
    double time;
    Model *model;
    Override *overrides; /* one for each method, in one block with the bytes */
    size_t length;
} Keyframe;

/* Zeroed is empty. */
typedef struct Rewind {
    Keyframe frames[KEYFRAMES]; /* the oldest first */
    uint32_t count;
    Keyframe spare; /* of the latest copy of the present */
    size_t bytes;
    uint32_t run;
    bool is_due;          /* the world was changed by hand */
    double resting_until; /* by deem_clock */
} Rewind;

/* Call it before a tick of a sandbox, and after one of a game. */
void deem_rewind_note(deem_studio *studio);
void deem_rewind_clear(deem_studio *studio);

/* A model of these files that may run outside the world on show: beside a game, one that calls none
 * of its functions. The caller releases it. Null if the files do not declare those. */
Model *deem_model_apart(deem_studio *studio, const Load *load);

/* Opens `copy` on the world at a time, or for infinity as it is, under the definitions on show. It
 * has the agent of the studio's inspector. Close it even if this fails. */
bool deem_copy_open(deem_studio *studio, double time, Inspector *copy);
void deem_copy_close(Inspector *copy);

/* Takes a sandbox back to what a copy holds. False with the studio's inspector's error set. */
bool deem_rewind_to(deem_studio *studio, const Inspector *copy);

#endif
