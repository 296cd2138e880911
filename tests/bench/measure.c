#define _POSIX_C_SOURCE 200809L

#include "bench/measure.h"

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <time.h>

#include "bench/fixture.h"
#include "bench/report.h"

Settings settings = {.effort = 1};

double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static int ascending(const void *a, const void *b) {
    double left = *(const double *)a, right = *(const double *)b;
    return (left > right) - (left < right);
}

double median(double *samples, uint32_t count) {
    qsort(samples, count, sizeof *samples, ascending);
    return samples[count / 2];
}

static TickTimes *noted_ticks;

static void add_tick(TickTimes *ticks, double seconds) {
    *ticks = (TickTimes){ticks->total + seconds, MAX(ticks->worst, seconds), ticks->count + 1};
}

void note_tick(double seconds) {
    if (noted_ticks) add_tick(noted_ticks, seconds);
}

TickTimes tick_times_of(const double *seconds, uint32_t count) {
    TickTimes ticks = {0};
    for (uint32_t i = 0; i < count; i++) add_tick(&ticks, seconds[i]);
    return ticks;
}

Result compare(Trial ours, Trial reference, uint32_t rounds) {
    rounds *= settings.effort;
    double *samples = resize(NULL, 2 * sizeof *samples * rounds);
    TickTimes ticks = {0};
    for (uint32_t i = 0; i < rounds; i++) {
        noted_ticks = &ticks;
        samples[i] = ours.run(ours.user);
        noted_ticks = NULL;
        samples[rounds + i] = reference.run ? reference.run(reference.user) : 0;
    }
    Result result = {median(samples, rounds), median(samples + rounds, rounds), ticks};
    free(samples);
    return result;
}

void time_each_tick(void (*play)(double *seconds), double *medians, uint32_t count) {
    size_t runs = 5 * (size_t)settings.effort;
    double *samples = resize(NULL, sizeof *samples * runs * count);
    for (size_t run = 0; run < runs; run++) {
        play(medians);
        for (size_t tick = 0; tick < count; tick++) samples[tick * runs + run] = medians[tick];
    }
    for (size_t tick = 0; tick < count; tick++)
        medians[tick] = median(samples + tick * runs, (uint32_t)runs);
    free(samples);
}

Result worst_tick_of(const double *seconds, uint32_t count) {
    const TickTimes ticks = tick_times_of(seconds, count);
    return (Result){ticks.worst, 0, ticks};
}

void means_add(Means *means, Result result, const char *label_format, ...) {
    means->ours_logs += log(result.ours);
    means->reference_logs += log(result.reference);
    means->count++;
    if (!settings.is_verbose) return;
    char label[64];
    va_list arguments;
    va_start(arguments, label_format);
    (void)vsnprintf(label, sizeof label, label_format, arguments);
    va_end(arguments);
    report_part(label, result);
}

Result means_result(const Means *means) {
    return (Result){exp(means->ours_logs / means->count),
                    exp(means->reference_logs / means->count)};
}
