/* No example can set the clock, so it must be played to. This finds the times at which a condition
 * turns or a cooldown ends in only one project, which may lie beyond the end of the play. */
#include "questions/differ.h"

enum { MOST_LATE_STAGES = 9, MOST_TIMES_A_STAGE = 4, MOST_STAGES_A_TIME = 3 };

/* Entities times seconds. */
#define MOST_WAITED 20000.0

/* What repeats, as `time() % 60 < 20` does, turns many times. So it is searched in stretches, each
 * a little longer than the one before. */
#define FIRST_STRETCH 0.37
#define STRETCH_GROWTH 1.3

static Stops times_of(Probe *probe, Input *clock, double latest) {
    const double now = probe->view->time;
    Stops times = {0};
    EACH (const Cooldown, cooldown, memory_of(probe->view, probe->agent)->cooldowns) {
        if (cooldown->until > now && cooldown->until < latest)
            ARENA_PUSH(probe->arena, times, cooldown->until);
    }
    Knob knob = {clock, KNOB_NUMBER, now, now, now};
    for (double length = FIRST_STRETCH; clock->gauges.count && knob.high < latest;) {
        knob.now = knob.low = (float)knob.high;
        knob.high = (float)(knob.low + (length *= STRETCH_GROWTH));
        const Stops stops = deem_knob_stops(probe, &knob, false);
        EACH (const double, stop, stops) {
            if (*stop > knob.low && *stop < knob.high) ARENA_PUSH(probe->arena, times, *stop);
        }
    }
    deem_probe_set_clock(probe, now);
    return times;
}

static bool is_same_time(double a, double b) {
    return fabs(a - b) <= 1e-5 + 2e-6 * a;
}

static bool has_time(Stops times, double time) {
    EACH (const double, other, times) {
        if (is_same_time(*other, time)) return true;
    }
    return false;
}

static bool ends_cooldown(const Probe *probe, double time) {
    EACH (const Cooldown, cooldown, memory_of(probe->view, probe->agent)->cooldowns) {
        if (is_same_time(cooldown->until, time)) return true;
    }
    return false;
}

static void add_late_stage(Differ *differ, Moment stage, double at) {
    uint32_t count = 0;
    EACH (const Moment, other, differ->late) count += other->at == at;
    stage.at = at;
    if (count < MOST_STAGES_A_TIME && differ->late.count < MOST_LATE_STAGES)
        ARENA_PUSH(differ->kept, differ->late, stage);
}

void deem_diff_find_late_stages(Differ *differ, const Moment *stage, Input *clocks) {
    Probe *probes = differ->stage.probes;
    const double latest = MOST_WAITED / MAX(probes->view->entities.count, 4);
    Stops times[SIDES], all = {0};
    for (int side = 0; side < SIDES; side++) {
        times[side] = times_of(&probes[side], &clocks[side], latest);
        EACH (const double, time, times[side]) ARENA_PUSH(probes->arena, all, *time);
    }
    deem_stops_tidy(&all);
    for (uint32_t i = 0, added = 0; i < all.count && added < MOST_TIMES_A_STAGE; i++) {
        const double time = all.items[i];
        const double next = i + 1 < all.count ? all.items[i + 1] : INFINITY;
        if (is_same_time(time, next) || (has_time(times[OLD], time) && has_time(times[NEW], time)))
            continue;
        /* What has cooled down starts at once, and may soon be cooling down again. */
        const bool is_brief =
            ends_cooldown(&probes[OLD], time) || ends_cooldown(&probes[NEW], time);
        const double gap = MIN(next - time, is_brief ? 0.2 : 4);
        add_late_stage(differ, *stage, deem_roundest(time + gap / 4, time + gap * 3 / 4));
        added++;
    }
}
