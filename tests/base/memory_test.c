#include "base/attempt.h"
#include "base/random.h"
#include "support/ledger.h"
#include "support/test.h"

static jmp_buf escape;

TEST_LOOP(pieces_are_aligned_and_never_overlap, 5) {
    enum { PIECES = 300 };
    Ledger ledger = {0};
    Arena arena = {ledger_allocator(&ledger), &escape};
    Random random = random_stream(2, (uint64_t)_i);
    unsigned char *pieces[PIECES];
    uint32_t sizes[PIECES];
    for (int i = 0; i < PIECES; i++) {
        ArenaMark mark = arena_mark(&arena);
        uint32_t dropped = random_below(&random, 20000);
        memset(arena_take(&arena, dropped, 1), 0xff, dropped);
        arena_rewind(&arena, mark);
        sizes[i] = 1 + random_below(&random, i % 10 ? 50 : 30000);
        pieces[i] = memset(arena_take(&arena, sizes[i], 1), i % 255, sizes[i]);
    }
    for (int i = 0; i < PIECES; i++) {
        ck_assert_uint_eq((uintptr_t)pieces[i] % 8, 0);
        ck_assert(pieces[i][0] == i % 255 && !memcmp(pieces[i], pieces[i] + 1, sizes[i] - 1));
    }
    deem_arena_free(&arena);
    ck_assert_uint_eq(ledger.bytes, 0);
}

static void fill(void *arena) {
    for (size_t size = 1; size < 100000; size *= 3) arena_take(arena, size, 1);
}

TEST(an_arena_that_is_reset_repeats_its_work_without_allocating) {
    Ledger ledger = {0};
    Arena arena = {ledger_allocator(&ledger), &escape};
    fill(&arena);
    size_t requests = ledger.requests;
    arena_reset(&arena);
    fill(&arena);
    ck_assert_uint_eq(ledger.requests, requests);
    deem_arena_free(&arena);
}

static void take_too_much(void *arena) {
    arena_take(arena, SIZE_MAX / 4, 8);
}

static void fail_twice(void *arena) {
    ck_assert(!deem_attempt(arena, take_too_much, arena));
    fill(arena);
}

TEST(an_attempt_catches_a_failure_and_restores_the_outer_escape) {
    Ledger ledger = {.refused_request = 2};
    Arena arena = {ledger_allocator(&ledger), &escape};
    ck_assert(!deem_attempt(&arena, fail_twice, &arena));
    ck_assert(ledger_has_refused(&ledger));
    ck_assert(deem_attempt(&arena, fill, &arena));
    deem_arena_free(&arena);
    ck_assert_uint_eq(ledger.bytes, 0);
}

TEST(an_array_that_cannot_grow_keeps_its_items) {
    Ledger ledger = {.refused_request = 3};
    Allocator allocator = ledger_allocator(&ledger);
    ARRAY(uint32_t) numbers = {0};
    uint32_t pushed = 0;
    while (ARRAY_PUSH(&allocator, numbers, pushed)) pushed++;
    ck_assert(pushed > 8 && numbers.count == pushed);
    for (uint32_t i = 0; i < pushed; i++) ck_assert_uint_eq(numbers.items[i], i);
    ck_assert(!ARRAY_RESERVE(&allocator, numbers, UINT32_MAX));
    ARRAY_FREE(&allocator, numbers);
    ck_assert_uint_eq(ledger.bytes, 0);
}

typedef struct Older {
    uint32_t size, first;
} Older;

typedef struct Newer {
    uint32_t size, first, second;
} Newer;

TEST(sized_structs_pass_between_releases) {
    Newer ours = {1, 1, 1};
    ck_assert(deem_sized_read(&ours, sizeof ours, &(Older){sizeof(Older), 5}));
    ck_assert(ours.first == 5 && ours.second == 0);
    ck_assert(!deem_sized_read(&ours, sizeof ours, &(Older){0, 5}));

    Newer theirs = {sizeof(Older), 0, 9};
    ck_assert(deem_sized_write(&theirs, &(Newer){0, 6, 7}, sizeof(Newer)));
    ck_assert(theirs.size == sizeof(Older) && theirs.first == 6 && theirs.second == 9);
}

TEST(an_arena_as_an_allocator_aligns_as_malloc_does) {
    static jmp_buf unused;
    Arena arena = {.escape = &unused};
    const Allocator allocator = deem_arena_allocator(&arena);
    for (size_t size = 1; size < 64; size++)
        REQUIRE((uintptr_t)deem_allocate(&allocator, size) % 16 == 0);
    deem_arena_free(&arena);
}
