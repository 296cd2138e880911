/* The utility scorer that a C programmer would write by hand for the workload of crowd.yaml: 8
 * actions of 4 considerations, half of them scored against 8 targets. */
#ifndef DEEM_BENCH_BASELINE_SCORE_H
#define DEEM_BENCH_BASELINE_SCORE_H

enum { AGENTS = 4096, TARGETS = 8, CONSIDERATIONS = 144 };

typedef struct {
    float x, z, health, threat;
} Target;

typedef struct {
    float x, z, need[4];
} Agent;

typedef struct {
    const Agent *agents;
    const Target *targets;
} Crowd;

Crowd baseline_score_set_up(void);

/* Decides once for every agent, and gives the sum of the picks. */
long baseline_score_all(void);

#endif
