/* The values that a parameter can take for one agent, now. */
#ifndef DEEM_MODEL_DOMAIN_H
#define DEEM_MODEL_DOMAIN_H

#include "model/evaluate.h"

enum {
    MAX_COMBINATIONS = 100000, /* of one option, after its fixed conditions */
    MAX_TRIALS = 20000000 /* bindings tried to find those, so that no option can stall a game */
};

typedef struct Candidates {
    const Value *items; /* null for a range, which counts up from `first` */
    uint32_t count;
    int32_t first;
} Candidates;

static inline Value candidate_at(const Candidates *candidates, uint32_t index) {
    if (candidates->items) return candidates->items[index];
    return word_value((uint32_t)candidates->first + index);
}

/* The goal that is being planned, which a `wanted` parameter serves. */
typedef struct OpenGoal {
    uint32_t ability;
    const Value *arguments;
} OpenGoal;

/* In binding order, for the scope's agent. `goal` is null outside planning. */
Candidates deem_domain_collect(Scope *scope, const Parameter *parameter, const OpenGoal *goal,
                               Arena *arena);

/* True if every agent has the same values, but for itself and for what others claim. */
static inline bool domain_is_common(const Parameter *parameter) {
    return parameter->domain != DOMAIN_WANTED && !parameter->nearest &&
           (parameter->domain != DOMAIN_ENTITIES || parameter->sensor == NO_INDEX);
}

/* Those common values, with nothing left out for any agent. */
Candidates deem_domain_common(const View *view, const Parameter *parameter, Arena *arena);

#endif
