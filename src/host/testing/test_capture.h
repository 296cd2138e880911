/* Turns an agent's present decision into an entry of `tests:`. */
#ifndef DEEM_HOST_TESTING_TEST_CAPTURE_H
#define DEEM_HOST_TESTING_TEST_CAPTURE_H

#include "document/rewrite/rewrite.h"
#include "host/text/value_text.h"
#include "loader/load.h"

typedef struct CaptureRequest {
    deem_world *world; /* between two ticks; it is left as it is */
    deem_entity agent;
    const Load *load;              /* the project, without errors */
    const deem_registry *registry; /* what the project is loaded with; may be null */
    const char *name;              /* of the test; null makes one up */
    const SourceFile *file;        /* to add it to; null takes one with tests, or the agent's */
    /* The option that it should pick, so that the test fails as things are; or null. */
    const Mention *wanted;
} CaptureRequest;

typedef struct TestCapture {
    const char *name;
    const char *text; /* the entry, in the format of `file` */
    Texts notes;      /* what was left out, a sentence each */
    const SourceFile *file;
    Place place;             /* of the entry in `after` */
    FileBytes before, after; /* for deem_rewrite_save */
} TestCapture;

/* Writes no file. The project loads with `after`, and the test passes there unless an option is
 * `wanted`. Returns null, or why no test can be added. */
const char *deem_test_capture(Arena *arena, const CaptureRequest *request, TestCapture *moment);

#endif
