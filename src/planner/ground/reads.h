/* The fields that a term reads. */
#ifndef DEEM_PLANNER_GROUND_READS_H
#define DEEM_PLANNER_GROUND_READS_H

#include "planner/ground/task.h"

/* Zeroed, with the first two set, is ready for the terms that the task has by then. */
typedef struct Reads {
    const Task *task;
    Arena *arena;
    uint32_t *stamps, stamp;
    ARRAY(uint32_t) fields;
} Reads;

/* With those that its methods read. A field may be listed twice. It lasts until the next call. */
Indexes deem_term_reads(Reads *reads, Term term);

#endif
