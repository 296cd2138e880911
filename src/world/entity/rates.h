/* What the two kinds of `rate` share. */
#ifndef DEEM_WORLD_ENTITY_RATES_H
#define DEEM_WORLD_ENTITY_RATES_H

#include "world/core/world.h"

typedef struct RateJob {
    const Variable *variable;
    double dt;
} RateJob;

/* Of `count` cells that lie side by side. */
void deem_apply_rate_to_cells(const Kernels *kernels, const RateJob *job, Cell *values,
                              Cell *carries, Lanes rate, uint32_t count);

/* keyed_rates.c: `context` is a RateJob. */
void deem_apply_keyed_rate(Worker *worker, void *context, uint32_t unused);

enum { MOST_RATE_INPUTS = 4 };

/* What a rate comes to for all of a block's entities, as far as that shows without asking each. */
typedef struct BlockRate {
    bool is_alike;
    bool is_idle; /* it is 0 or NaN for each */
    float rate;
    /* It holds for each block of the cohort that shares these variables, and strays in no such tag.
     */
    uint32_t inputs[MOST_RATE_INPUTS], input_count;
    uint64_t tags;
} BlockRate;

/* block_rates.c: keeps what `known` has, if that holds for the block too, which is not empty. */
void deem_find_block_rate(const World *world, const Variable *variable, const Block *block,
                          BlockRate *known);

#endif
