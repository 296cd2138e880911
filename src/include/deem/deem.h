/* deem: utility scoring and goal-oriented planning, driven by definition files.
 *
 * Conventions of the whole API:
 * - A function is named deem_OBJECT_VERB. It takes the object first, and its results last.
 * - A function that can fail returns a deem_status. Unless its comment says otherwise, a failure
 *   leaves its objects as they were.
 * - What `create`, `load` or `decide` gives is the caller's to destroy or release. All other
 *   pointers that the library gives are borrowed.
 * - A struct that begins with `size` must have it set to its sizeof, even if the library only fills
 *   it. Zero selects the default of every other field. Such structs grow at the end, and so do
 *   those that callbacks are given; deem_value and deem_source, which come in arrays, never change.
 * - An earlier release ignores the flags and the fields that it does not know.
 * - Text is UTF-8 and ends in NUL. Text, arrays and structs passed in are copied; a `user` pointer
 *   is only passed back.
 * - A deem_name refers to something that exists. Text is passed where a name may be new.
 * - A uint32_t that means yes or no is 1 or 0. A list has a `count` function, and a `get` function
 *   whose index starts at 0.
 * - Times are in seconds, and distances in the game's own unit. Y is up.
 * - An object belongs to one thread at a time, unless its comment says otherwise.
 * - A callback must return: no exception or longjmp may leave it. */
#ifndef DEEM_DEEM_H
#define DEEM_DEEM_H

#include <deem/common.h>
#include <deem/control.h>
#include <deem/decision.h>
#include <deem/events.h>
#include <deem/inspect.h>
#include <deem/model.h>
#include <deem/pack.h>
#include <deem/registry.h>
#include <deem/reload.h>
#include <deem/saving.h>
#include <deem/search.h>
#include <deem/stats.h>
#include <deem/tables.h>
#include <deem/trace.h>
#include <deem/watch.h>
#include <deem/world.h>

#endif
