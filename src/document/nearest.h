/* Finds the name that someone most likely meant. Start, offer every candidate, read `best`. */
#ifndef DEEM_DOCUMENT_NEAREST_H
#define DEEM_DOCUMENT_NEAREST_H

#include "base/arena.h"
#include "base/look_alike.h"

enum { NEAREST_LONGEST = 64 };

/* A name in lower case, without `_`, `-` or spaces, and cut to NEAREST_LONGEST code points. */
typedef struct Spelling {
    uint32_t letters[NEAREST_LONGEST];
    uint32_t count;
    uint64_t used; /* a bit for each letter, for a quick refusal */
} Spelling;

typedef struct Nearest {
    Spelling written;
    const char *best;  /* null while nothing is close; of equally close ones, the first */
    uint32_t distance; /* of `best`, in typing slips; 0 if only case or separators differ */
    Letters text;      /* as it was written */
    bool looks_alike;  /* `best` differs only in its code points, and `distance` is 0 */
    bool is_ascii;     /* `text` is */
    const char *rival; /* another candidate at a `distance` of 0, or null */
} Nearest;

/* `written` must last as long as the result is used. */
Nearest deem_nearest_start(const char *written, size_t length);

/* `candidate` must last as long as `best` is used. */
void deem_nearest_offer(Nearest *nearest, const char *candidate);

/* Enough of a name to pass over it, where the same names are offered again and again. */
typedef struct Sketch {
    uint64_t used;
    uint8_t count;
    bool is_ascii;
} Sketch;

Sketch deem_sketch(const char *name);

/* False only if an offer of the sketched name would change nothing. */
bool deem_nearest_may_take(const Nearest *nearest, Sketch sketch);

/* Whether `best` is the only way to read what was written. */
static inline bool nearest_is_certain(const Nearest *nearest) {
    return nearest->best && !nearest->distance && !nearest->rival &&
           nearest->written.count < NEAREST_LONGEST;
}

/* "did you mean ...?", or for a name that looks like `best`, what tells them apart. */
const char *deem_nearest_help(Arena *arena, const Nearest *nearest);

/* The format's own word for one that people bring from elsewhere; else null. */
const char *deem_synonym_of(const Spelling *written);

#endif
