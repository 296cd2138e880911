#define _XOPEN_SOURCE 700
#define _DARWIN_C_SOURCE

#include "studio/system.h"

#include <limits.h>
#include <stdlib.h>
#include <sys/random.h>

bool deem_secret_bytes(uint8_t *bytes, size_t count) {
    return getentropy(bytes, count) == 0;
}

const char *deem_real_path(Arena *arena, const char *path) {
    return realpath(path, ARENA_RAW(arena, char, PATH_MAX));
}
