/* What `deem test` and `deem tune` both read of their flags. */
#ifndef DEEM_CLI_TEST_H
#define DEEM_CLI_TEST_H

#include "cli/session.h"

/* Leaves `filter` alone without --filter. False after complaining. */
bool deem_test_filter(Session *session, const Pattern **filter);

/* By --filter and --scenario. */
bool deem_test_is_chosen(const Session *session, const Pattern *filter, const Test *test);

/* --threads, or else every core. A plugin's functions may not be fit for threads, so then it is 1.
 */
uint32_t deem_test_threads(const Session *session);

#endif
