/* A game in which agents sense, score, plan, move, spawn and despawn, all at once. */
#include <math.h>

#include "bench/baseline_mixed.h"
#include "bench/fixture.h"
#include "bench/rows.h"

/* In the opening, every agent begins at once and asks for its first plan. */
enum { OPENING = 600, TICKS = 1800, TURN = 60 };

static void check_same_work(const char *what, uint64_t ours, long by_hand) {
    if (settings.is_verbose)
        printf("  %-20s %9llu %9ld\n", what, (unsigned long long)ours, by_hand);
    if (fabs((double)by_hand / (double)ours - 1) > 0.1)
        die("deem has %llu %s, but the baseline %ld", (unsigned long long)ours, what, by_hand);
}

/* The two games take turns of a second. */
static void play(double *seconds) {
    deem_world *world = world_of(model_of_path(NULL, BENCH_FILE("mixed.yaml")), "frontier", 1);
    baseline_mixed_set_up();
    for (int first = 0; first < TICKS; first += TURN) {
        for (int tick = first; tick < first + TURN; tick++) seconds[tick] = run_ticks(world, 1);
        for (int tick = first; tick < first + TURN; tick++) {
            double begun = now();
            baseline_mixed_tick((float)FRAME);
            seconds[TICKS + tick] = now() - begun;
        }
    }
    deem_stats ours = stats_of(world);
    Work by_hand = baseline_mixed_work();
    check_same_work("looks", ours.looks, by_hand.looks);
    check_same_work("decisions", ours.decisions, by_hand.decisions);
    check_same_work("searches", ours.searches, by_hand.searches);
    check_same_work("actions", ours.actions, by_hand.actions);
    deem_world_destroy(world);
}

/* Of deem's ticks, then of the baseline's. The three rows share one measurement. */
static const double *tick_times(void) {
    static double seconds[2 * TICKS];
    if (!seconds[0]) time_each_tick(play, seconds, 2 * TICKS);
    return seconds;
}

Result measure_mixed(void) {
    const double *seconds = tick_times();
    Result mean = {.ticks = tick_times_of(seconds + OPENING, TICKS - OPENING)};
    for (int tick = OPENING; tick < TICKS; tick++) {
        mean.ours += seconds[tick] / (TICKS - OPENING);
        mean.reference += seconds[TICKS + tick] / (TICKS - OPENING);
    }
    return mean;
}

Result measure_mixed_worst(void) {
    return worst_tick_of(tick_times() + OPENING, TICKS - OPENING);
}

Result measure_mixed_opening(void) {
    return worst_tick_of(tick_times(), OPENING);
}
