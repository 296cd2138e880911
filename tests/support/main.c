/* Runs every registered test. CK_RUN_CASE=name picks the tests of one file. */
#include <stdlib.h>
#include <string.h>

#include "support/test.h"

enum { SECONDS_BEFORE_A_TEST_COUNTS_AS_HUNG = 120, SAMPLE_STRIDE = 5 };

static Suite *suite;

void test_register(const char *file, const TTest *test, int repeats, bool may_be_sampled) {
    static const char *case_file;
    static TCase *test_case;
    if (!suite) suite = suite_create("deem");
    if (!case_file || strcmp(case_file, file) != 0) {
        const char *slash = strrchr(file, '/');
        case_file = file;
        test_case = tcase_create(slash ? slash + 1 : file);
        tcase_set_timeout(test_case, SECONDS_BEFORE_A_TEST_COUNTS_AS_HUNG);
        suite_add_tcase(suite, test_case);
    }
    const char *sampling = getenv("DEEM_SAMPLE_ROUNDS");
    if (!may_be_sampled || !sampling || strcmp(sampling, "1") != 0) {
        tcase_add_loop_test(test_case, test, 0, repeats);
        return;
    }
    for (int i = 0; i < repeats; i += SAMPLE_STRIDE) tcase_add_loop_test(test_case, test, i, i + 1);
}

int main(void) {
    if (!suite) return EXIT_FAILURE;
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    int passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
