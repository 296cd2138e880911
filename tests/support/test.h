/* Declares Check tests that register themselves, one test case a file:
 *
 *     TEST(a_sum_saturates) { ck_assert_int_eq(...); }
 *     TEST_LOOP(each_seed_agrees, 100) { ... _i ... }
 *     TEST_ROUNDS(each_slow_seed_agrees, 100) { ... _i ... }
 *
 * With DEEM_SAMPLE_ROUNDS=1, only every fifth of a TEST_ROUNDS runs, from the first.
 */
#ifndef DEEM_TESTS_TEST_H
#define DEEM_TESTS_TEST_H

#include <check.h>
#include <stdbool.h>

void test_register(const char *file, const TTest *test, int repeats, bool may_be_sampled);

#define DEFINE_TEST(name, repeats, may_be_sampled)                             \
    static void name##_body(int _i);                                           \
    static const TTest name##_test = {#name, name##_body, __FILE__, __LINE__}; \
    __attribute__((constructor)) static void name##_register(void) {           \
        test_register(__FILE__, &name##_test, repeats, may_be_sampled);        \
    }                                                                          \
    static void name##_body(int _i __attribute__((unused)))

#define TEST_ROUNDS(name, repeats) DEFINE_TEST(name, repeats, true)
#define TEST_LOOP(name, repeats) DEFINE_TEST(name, repeats, false)
#define TEST(name) TEST_LOOP(name, 1)

#define ASSERT_OK(call) ck_assert_int_eq(call, DEEM_OK)

/* For long loops: Check writes to a file for each assertion that passes. */
#define REQUIRE(condition) ((condition) ? (void)0 : ck_abort_msg("%s is false", #condition))
#define REQUIRE_OK(call)                                         \
    do {                                                         \
        if ((call) != DEEM_OK) ck_abort_msg("%s failed", #call); \
    } while (0)

#endif
