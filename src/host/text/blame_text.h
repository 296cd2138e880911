/* Names the wall that is in the way, with where it is written. */
#ifndef DEEM_HOST_TEXT_BLAME_TEXT_H
#define DEEM_HOST_TEXT_BLAME_TEXT_H

#include "host/text/inspector.h"
#include "state/blame.h"

/* Such as "the wall `gate` at castle.yaml:12 blocks the view"; null if nothing is to blame. */
const char *deem_blame_text(const Inspector *inspector, Blame blame);

/* Such as "the wall `gate` at castle.yaml:12 hides gold", of something that a sensor would notice
 * otherwise. That is `target`, or with 0 anything with all of `tags`. Null if there is none. */
const char *deem_hidden_text(const Inspector *inspector, Slot agent, uint32_t sensor, Slot target,
                             Indexes tags);

/* The detail of a failure, with the place of the wall that it ends in, if any. */
const char *deem_with_wall_place(const Inspector *inspector, const char *detail);

#endif
