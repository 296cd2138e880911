/* Timing two pieces of work beside each other, so that a busy machine slows both alike. */
#ifndef DEEM_BENCH_MEASURE_H
#define DEEM_BENCH_MEASURE_H

#include "base/common.h"

typedef struct Settings {
    uint32_t effort; /* multiplies the rounds of every comparison */
    bool is_verbose;
} Settings;

extern Settings settings;

/* In seconds. */
typedef struct TickTimes {
    double total, worst;
    uint32_t count;
} TickTimes;

static inline double mean_tick(TickTimes ticks) {
    return ticks.total / ticks.count;
}

TickTimes tick_times_of(const double *seconds, uint32_t count);

/* Counts a tick towards the result of the comparison that is under way. */
void note_tick(double seconds);

/* In seconds or bytes. `reference` is 0 where there is nothing to compare with. */
typedef struct Result {
    double ours, reference;
    TickTimes ticks; /* ours, if any were timed */
} Result;

typedef struct Trial {
    /* Does the work once, and gives the seconds that count. */
    double (*run)(void *user);
    void *user;
} Trial;

/* Seconds on a steady clock. */
double now(void);

/* Sorts the samples. */
double median(double *samples, uint32_t count);

/* The medians of `rounds` runs of each, taken in turn. */
Result compare(Trial ours, Trial reference, uint32_t rounds);

/* Calls `play` several times. It must do the same work each time, and write the seconds that each
 * of `count` ticks took. Gives each tick's median, which leaves out the machine's hiccups. */
void time_each_tick(void (*play)(double *seconds), double *medians, uint32_t count);

Result worst_tick_of(const double *seconds, uint32_t count);

/* The geometric means of a family's results. */
typedef struct Means {
    double ours_logs, reference_logs;
    uint32_t count;
} Means;

void means_add(Means *means, Result result, const char *label_format, ...) PRINTF_LIKE(3, 4);
Result means_result(const Means *means);

#endif
