/* Modes: fields that are switched to and fro so that other work can be done, such as where the
 * agent stands or what it holds. How often each is switched depends on the order of that work, so
 * counting leaves them out at first, and routing puts the switches in. */
#ifndef DEEM_PLANNER_HEURISTIC_MODES_H
#define DEEM_PLANNER_HEURISTIC_MODES_H

#include "planner/ground/reads.h"
#include "planner/heuristic/linear.h"

typedef enum ModeKind {
    NOT_A_MODE,
    GUARDED_MODE, /* to switch it takes something that is no mode, as a tool is needed to hold it */
    FREE_MODE,
    MODE_KINDS
} ModeKind;

typedef struct Modes {
    uint8_t *kinds; /* a ModeKind for each field */
    bool has_kind[MODE_KINDS];
    Reads reads;
} Modes;

Modes deem_modes_find(const Numbers *numbers);

/* The highest kind among the fields that it reads. */
ModeKind deem_mode_of_term(Modes *modes, Term term);

static inline uint32_t modes_switched(const Modes *modes, const Operator *op) {
    uint32_t count = 0;
    EACH (const Change, change, op->changes) count += modes->kinds[change->field] != NOT_A_MODE;
    return count;
}

static inline bool only_switches(const Modes *modes, const Operator *op) {
    return modes_switched(modes, op) == op->changes.count;
}

#endif
