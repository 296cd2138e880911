/* For work in arenas that also holds something else, such as an open file. */
#ifndef DEEM_BASE_ATTEMPT_H
#define DEEM_BASE_ATTEMPT_H

#include "base/arena.h"

/* Runs `work`. If any arena that shares this one's escape runs out meanwhile, returns false in
 * place of the jump. The caller then lets go of what it holds and calls deem_arena_fail. */
bool deem_attempt(const Arena *arena, void (*work)(void *context), void *context);

#endif
