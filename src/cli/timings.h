/* Where a world's time went. Neither function writes anything while timing is off. */
#ifndef DEEM_CLI_TIMINGS_H
#define DEEM_CLI_TIMINGS_H

#include "cli/json.h"

void deem_timings_print(const Console *console, const deem_world *world);

/* As a member of the open object. */
void deem_timings_write(Json *json, const deem_world *world);

#endif
