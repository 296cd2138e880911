/* Runs the tests that designers write in `tests:` sections. */
#ifndef DEEM_HOST_TEST_H
#define DEEM_HOST_TEST_H

#include "model/model.h"

typedef struct Failure {
    Place place; /* of the expectation, or of the test if it could not be run */
    const char *message;
} Failure;

typedef ARRAY(Failure) Failures;

/* Runs one test in a world of its own. It passed if the list, which lies in `arena`, is empty. */
Failures deem_test_run(Arena *arena, Model *model, const Test *test);

#endif
