/* Where a world's time and memory went. Neither function writes anything while timing is off. */
#ifndef DEEM_CLI_TIMINGS_H
#define DEEM_CLI_TIMINGS_H

#include "cli/json.h"
#include "cli/session.h"

/* Only the dearest of each list, unless --timings or --all is given. */
void deem_timings_print(Session *session);

/* As members of the open object. */
void deem_timings_write(Json *json, const deem_world *world);

#endif
