/* The inputs of crowd.yaml as a game's own C functions, which read the baseline's arrays by id. */
#ifndef DEEM_BENCH_INPUTS_H
#define DEEM_BENCH_INPUTS_H

#include "bench/baseline_score.h"
#include "bench/fixture.h"

/* Registers a method for each input, and rewrites the definitions to use it. */
void inputs_bind(Crowd *crowd, bool in_batches, deem_registry *registry, Text *yaml);

#endif
