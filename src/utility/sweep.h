/* Scores one agent's many combinations of arguments on vectors, one combination a lane. */
#ifndef DEEM_UTILITY_SWEEP_H
#define DEEM_UTILITY_SWEEP_H

#include "state/domain.h"
#include "utility/lanes.h"

/* Its owner sets the machine up as a decider's, but for the view. */
typedef struct Sweeper {
    LaneMachine machine;
} Sweeper;

/* Fewer combinations are quicker to score one by one. */
enum { FEWEST_SWEPT = 24 };

/* The caller sets the first eight, and zeroes the rest. */
typedef struct Sweep {
    LaneMachine *machine;
    const Option *option;
    Combine combine;
    const Candidates *domains;
    const Slot *nan_inputs; /* as ScoringFaults has them */
    Slot agent;
    uint32_t total;   /* combinations */
    uint32_t running; /* the one that is never passed over, or NO_INDEX */

    uint32_t first, count; /* those in the lanes */
    Cell *cells;           /* MAX_LANES for each parameter */
    Lanes arguments[MAX_PARAMETERS];
    const Cell *scores;
    LaneSet left;
} Sweep;

bool deem_can_sweep(const Model *model, const Option *option);

/* Gives the next combination in binding order that meets the option's `requires` and scores more
 * than `to_beat`, or whose input is NaN for the first time. False at the end. */
bool deem_sweep_next(Sweep *sweep, float to_beat, Value *arguments);

#endif
