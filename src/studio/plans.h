/* The plan in an agent's mind, or why it has none. Each text is JSON. */
#ifndef DEEM_STUDIO_PLANS_H
#define DEEM_STUDIO_PLANS_H

#include "studio/records.h"
#include "studio/studio.h"

/* The running plan of the stage's agent. Without one, this plans the best of the `ranked` options
 * that is a goal and is picked or has just failed. */
const char *deem_wire_live_plan(Studio *studio, const Datum *decision, Datums ranked,
                                const Datum *pick);

/* What came of planning after a decision: the last such event up to `serial`, or else the first
 * before the agent next changed its mind. DATUM_NULL if there is none. */
Datum deem_plan_event_after(Arena *arena, const TraceRecord *decision, uint64_t serial);

const char *deem_wire_past_plan(Studio *studio, const Datum *decision, const Datum *event);

#endif
