/* deem: utility scoring and goal-oriented planning, driven by definition files.
 *
 * Conventions of the whole API:
 * - A function that can fail returns a deem_status and leaves its objects as they were.
 * - A struct that begins with `size` must have it set to its sizeof. Zero selects the default of
 *   every other field.
 * - Text is UTF-8 and ends in NUL. Text passed in is copied.
 * - Times are in seconds, and distances in the game's own unit. Y is up.
 * - An object belongs to one thread at a time, unless its comment says otherwise. */
#ifndef DEEM_DEEM_H
#define DEEM_DEEM_H

#include <deem/common.h>
#include <deem/decision.h>
#include <deem/events.h>
#include <deem/model.h>
#include <deem/registry.h>
#include <deem/reload.h>
#include <deem/saving.h>
#include <deem/search.h>
#include <deem/stats.h>
#include <deem/watch.h>
#include <deem/world.h>

#endif
