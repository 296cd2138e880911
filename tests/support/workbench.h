/* An arena for one test, which fails the test if memory runs out. */
#ifndef DEEM_TESTS_WORKBENCH_H
#define DEEM_TESTS_WORKBENCH_H

#include "base/arena.h"
#include "support/test.h"

/* As TEST_LOOP, with `arena` in scope. */
#define ARENA_TEST_LOOP(name, repeats)                           \
    static void name##_steps(Arena *arena, int _i);              \
    TEST_LOOP(name, repeats) {                                   \
        static jmp_buf escape;                                   \
        static Arena arena = {.escape = &escape};                \
        if (ARENA_FAILED(escape)) ck_abort_msg("out of memory"); \
        name##_steps(&arena, _i);                                \
        deem_arena_free(&arena);                                 \
    }                                                            \
    static void name##_steps(Arena *arena, int _i __attribute__((unused)))

#define ARENA_TEST(name) ARENA_TEST_LOOP(name, 1)

#endif
