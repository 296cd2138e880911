/* What a project's tests never try. */
#ifndef DEEM_QUESTIONS_COVERAGE_H
#define DEEM_QUESTIONS_COVERAGE_H

#include "host/testing/test.h"

/* Zeroed, with the first two set, is ready for use. Its arena must not be that of the tests. */
typedef struct Coverage {
    Arena *arena;
    Model *model;
    Map picked;      /* by name */
    Map found_false; /* by place */
} Coverage;

/* As deem_test_run, but it looks on. */
Failures deem_coverage_run(Coverage *coverage, Arena *arena, const Test *test);

typedef struct Gap {
    const char *option;
    const char *condition; /* null if the option itself was never picked */
    Place place;
} Gap;

typedef ARRAY(Gap) Gaps;

Gaps deem_coverage_gaps(const Coverage *coverage);

#endif
