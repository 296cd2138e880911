/* What the studio needs of the operating system. */
#ifndef DEEM_STUDIO_SYSTEM_H
#define DEEM_STUDIO_SYSTEM_H

#include "base/arena.h"

/* Bytes that nobody can guess. */
bool deem_secret_bytes(uint8_t *bytes, size_t count);

/* From the top, without links or `..`. Null if nothing is there. */
const char *deem_real_path(Arena *arena, const char *path);

#endif
