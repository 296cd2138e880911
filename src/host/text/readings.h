/* The values behind a condition or a score, to show beside it. */
#ifndef DEEM_HOST_TEXT_READINGS_H
#define DEEM_HOST_TEXT_READINGS_H

#include "host/text/inspector.h"
#include "state/evaluate.h"

/* A scope in which `self` is the inspector's agent. */
static inline Scope inspector_scope(const Inspector *inspector, const Value *arguments) {
    const View *view = inspector_view(inspector);
    return (Scope){.view = view, .self = slot_of(view, inspector->agent), .arguments = arguments};
}

/* Such as " (ammo is 0, orc.health is 3)"; empty if the expression reads no variable. */
const char *deem_readings(const Inspector *inspector, const Formula *condition,
                          const Value *arguments);

typedef struct Readout {
    const char *subject; /* such as `load` or `stock(log)` */
    deem_value value;
    const char *blame; /* what in a level makes it so, or null */
} Readout;

typedef ARRAY(Readout) Readouts;

/* The first few named expressions, loops, keys and columns that are read by an option's first
 * `considered` considerations, and by its priority. */
Readouts deem_score_readouts(const Inspector *inspector, const Option *option, uint32_t considered,
                             const Value *arguments);

/* Such as " (load is 12, stock(log) is 3)"; empty for none. */
const char *deem_readouts_aside(const Inspector *inspector, Readouts readouts);

/* Each such as "load is 12". */
Texts deem_readout_texts(const Inspector *inspector, Readouts readouts);

#endif
