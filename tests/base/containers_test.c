/* Maps, sorting and bits, each against the plain way of doing it. */
#include <stdlib.h>

#include "base/bits.h"
#include "base/map.h"
#include "base/order.h"
#include "base/random.h"
#include "support/ledger.h"
#include "support/test.h"

TEST_LOOP(a_map_agrees_with_an_array, 8) {
    enum { KEYS = 200 };
    Ledger ledger = {0};
    Allocator allocator = ledger_allocator(&ledger);
    Random random = random_stream(3, (uint64_t)_i);
    int shift = _i * 8; /* so that keys differ in any one byte */
    Map map = {0};
    uint32_t plain[KEYS];
    memset(plain, 0xff, sizeof plain);
    for (uint32_t step = 0; step < 1000; step++) {
        uint64_t key = random_below(&random, KEYS);
        plain[key] = random_below(&random, 3) ? step : NO_INDEX;
        if (plain[key] == NO_INDEX) {
            deem_map_remove(&map, key << shift);
        } else {
            ck_assert(deem_map_reserve(&allocator, &map, map.count + 1));
            deem_map_set(&map, key << shift, step);
        }
        uint32_t count = 0;
        uint32_t agreeing = 0;
        for (key = 0; key < KEYS; key++) {
            count += plain[key] != NO_INDEX;
            agreeing += map_get(&map, key << shift) == plain[key];
        }
        ck_assert(map.count == count && agreeing == KEYS);
    }
    deem_map_free(&allocator, &map);
    ck_assert_uint_eq(ledger.bytes, 0);
}

static int compare_ranked(const void *left, const void *right) {
    const Ranked *a = left;
    const Ranked *b = right;
    if (a->rank != b->rank) return a->rank < b->rank ? -1 : 1;
    return (a->item > b->item) - (a->item < b->item);
}

TEST_LOOP(sorting_and_selecting_agree_with_qsort, 40) {
    enum { MOST = 1600 };
    static Ranked sorted[MOST], selected[MOST], expected[MOST];
    Random random = random_stream(4, (uint64_t)_i);
    uint32_t count = (uint32_t)(_i * _i);
    for (uint32_t i = 0; i < count; i++) {
        const uint64_t shapes[] = {random_next(&random), random_below(&random, 3), i, count - i};
        sorted[i] = selected[i] = expected[i] = (Ranked){shapes[_i % 4], count - i};
    }
    uint32_t wanted = random_below(&random, count + 1);
    qsort(expected, count, sizeof *expected, compare_ranked);
    deem_sort_ranked(sorted, count);
    deem_select_lowest(selected, count, wanted);
    qsort(selected, wanted, sizeof *selected, compare_ranked);
    uint32_t wrong = 0;
    for (uint32_t i = 0; i < count; i++) {
        wrong += sorted[i].item != expected[i].item;
        wrong += i < wanted && selected[i].item != expected[i].item;
    }
    ck_assert_uint_eq(wrong, 0);
}

TEST(bits_are_found_and_counted) {
    ck_assert_uint_eq(bit_width(0) + bit_count(0), 0);
    for (uint32_t i = 0; i < 64; i++) {
        ck_assert_uint_eq(lowest_bit(UINT64_MAX << i), i);
        ck_assert_uint_eq(bit_width(UINT64_MAX >> i), 64 - i);
        ck_assert_uint_eq(bit_count(UINT64_MAX << i), 64 - i);
    }
}

/* Games compile handles in, and saved games hold the generator's state. */
TEST(names_and_random_numbers_follow_the_published_algorithms) {
    ck_assert_uint_eq(deem_name_of("foobar"), 0x85944171f73967e8u);
    ck_assert_uint_eq(deem_name_of("") | deem_name_of(NULL), 0);
    Random random = {0};
    ck_assert_uint_eq(random_next(&random), 0xe220a8397b1dcdafu);
}
