/* The table of results. */
#ifndef DEEM_BENCH_REPORT_H
#define DEEM_BENCH_REPORT_H

#include "bench/measure.h"

/* How a result is read, and which way its target points. */
typedef enum Reading {
    SPEEDUP,   /* reference / ours, at least the target */
    SLOWDOWN,  /* ours / reference, at most the target */
    SHARE,     /* ours, which is a ratio of something other than time, at most the target */
    SECONDS,   /* ours, at most the target */
    BYTES,     /* ours, at most the target */
    TICK_COUNT /* ours, at most the target */
} Reading;

#define NO_TARGET (-1.0)

typedef struct Row {
    const char *name;
    Result (*measure)(void);
    Reading reading;
    double target;
    const char *about;
} Row;

void report_heading(void);

/* False if the row misses its target. */
bool report_row(const Row *row, Result result);

/* One member of a family. */
void report_part(const char *label, Result result);

#endif
