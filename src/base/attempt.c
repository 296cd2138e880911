#include "base/attempt.h"

static NEVER_INLINE bool run(jmp_buf *escape, void (*work)(void *context), void *context) {
    if (ARENA_FAILED(*escape)) return false;
    work(context);
    return true;
}

bool deem_attempt(const Arena *arena, void (*work)(void *context), void *context) {
    jmp_buf *escape = arena->escape;
    jmp_buf outer;
    memcpy(&outer, escape, sizeof outer);
    bool done = run(escape, work, context);
    memcpy(escape, &outer, sizeof outer);
    return done;
}
