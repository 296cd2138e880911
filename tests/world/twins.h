/* Worlds that must go the same way, though their work is done differently. */
#ifndef DEEM_TESTS_TWINS_H
#define DEEM_TESTS_TWINS_H

#include "base/random.h"
#include "world/stage.h"

/* It must stay where it is while it is open. */
typedef struct Twin {
    deem_world *world;
    uint64_t events, warnings; /* digests of all so far */
    uint32_t warning_count;
} Twin;

/* Starts the scenario `main`. */
void twin_open(Twin *twin, const char *yaml, deem_world_desc desc);

/* It tries to share turns out, even if that was not worth while in the tick before. */
void twin_tick(Twin *twin, double dt);
uint64_t twin_shared_turns(const Twin *twin);

/* Does a few things to random entities, as a game would between ticks. */
void twin_stir(Twin *twin, Random random);

void twin_save_and_restore(Twin *twin);

/* Null, or the first of events, warnings and hash in which they differ. */
const char *twins_differ(const Twin *one, const Twin *other);

#endif
