/* Runs the tests that designers write in `tests:` sections. */
#ifndef DEEM_HOST_TESTING_TEST_H
#define DEEM_HOST_TESTING_TEST_H

#include "model/model.h"

typedef struct Failure {
    Place place; /* of the expectation, or of the test if it could not be run */
    const char *message;
    double miss; /* by how much a number is off, or 0 if that cannot be said */
} Failure;

typedef ARRAY(Failure) Failures;

/* Why a test cannot be run with this model, or null. */
const char *deem_test_obstacle(const Model *model, const Test *test);

/* Runs one test in a world of its own. It passed if the list, which lies in `arena`, is empty. */
Failures deem_test_run(Arena *arena, Model *model, const Test *test);

/* The same, for a caller that has other work to do meanwhile. A trial lies in `arena`. */
typedef struct Trial Trial;

Trial *deem_test_begin(Arena *arena, Model *model, const Test *test);

/* For `count` of its seeds from the `first`, which is 0 for its own. Such a part judges nothing. */
Trial *deem_test_begin_part(Arena *arena, Model *model, const Test *test, uint32_t first,
                            uint32_t count);

/* Adds a part that is over to one that has the seeds before it. */
void deem_test_join(Trial *trial, const Trial *later);

/* Settles whether a test has passed, once all its parts are joined. */
void deem_test_judge(Trial *trial);

/* Sets the next seed up, or else runs up to `ticks` of it. False when it is over. */
bool deem_test_advance(Trial *trial, uint32_t ticks);

/* Frees its world, also if it is not over or memory has run out. */
Failures deem_test_end(Trial *trial);

#endif
