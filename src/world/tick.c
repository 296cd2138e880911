/* A tick, from top to bottom: sense, decide, plan, act. No phase calls another. Each leaves what it
 * has found in the world, and the next one reads it there. */
#include "world/act/act.h"
#include "world/core/api.h"
#include "world/core/events.h"
#include "world/core/meters.h"
#include "world/decide/decide.h"
#include "world/entity/entities.h"
#include "world/level/level.h"
#include "world/plan/plan.h"
#include "world/scenario/scenario.h"
#include "world/sense/sense.h"
#include "world/social/learning.h"

/* After a mass spawn everyone is announced, thinks and starts in one tick, which takes more room
 * than ordinary ticks will. It is given back as each of the two event logs comes free. */
static void trim_after_mass_spawn(World *world) {
    uint64_t births = world->state.birth_count - MIN(world->births_seen, world->state.birth_count);
    world->births_seen = world->state.birth_count;
    if (births >= MASS_SPAWN && births > world->state.stats.entities / 2) {
        world->ticks_to_trim = 2;
    } else if (world->ticks_to_trim) {
        world->ticks_to_trim--;
        deem_free_event_log(world, &world->next_events);
        for (uint32_t i = 0; i < world->worker_count; i++)
            deem_arena_free(&world->workers[i].results);
    }
}

static void clean_up(World *world) {
    deem_swap_event_logs(world);
    trim_after_mass_spawn(world);
    deem_recycle_slots(world);
    deem_sweep_texts(world);
    world->clamps.count = 0;
}

static void play_scenarios(World *world) {
    deem_play_scenarios(world);
    deem_release_despawned(world);
    deem_quadtrees_mend(&world->state.view);
}

static void sense(World *world, bool ignores_timers) {
    deem_update_doors(world);
    world->state.view.are_doors_current = true;
    deem_update_maps(world, ignores_timers);
    deem_sense_all(world, ignores_timers);
    deem_share_senses(world);
}

/* An agent whose goal turns out to have no plan, or to cost more than it hoped, decides again. */
static void plan(World *world, uint64_t new_requests) {
    deem_sweep_planners(world);
    PlanningBudget budget = deem_planning_budget(world, new_requests);
    while (deem_plan_round(world, &budget)) deem_think_again(world);
}

static void set_acting(World *world, bool is_acting) {
    const View *view = &world->state.view;
    world->is_acting = is_acting;
    if (view->loop_cache) view->loop_cache->is_time_moving = is_acting;
    outdate_loops_with(view, INPUT_TIME);
}

static void act(World *world) {
    world->state.view.are_doors_current = false;
    set_acting(world, true);
    deem_review_requests(world);
    deem_act_all(world);
    deem_end_walking(world);
    /* What acting has left for the others to notice. */
    deem_hear_signals(world);
    deem_learn_from_others(world);
    deem_run_deferred_despawns(world);
    set_acting(world, false);
}

/* Times the phases of one tick, and gives each a zone. */
typedef struct Stopwatch {
    TickPhase phase;
    void *zone;
    double began, seconds[TICK_PHASES];
} Stopwatch;

/* TICK_PHASES stands for none, before the first and after the last. */
static void go_to_phase(const World *world, Stopwatch *watch, TickPhase phase) {
    const double now = timing_start(world);
    if (watch->phase != TICK_PHASES) {
        watch->seconds[watch->phase] += now - watch->began;
        leave_zone(world, watch->zone);
    }
    watch->phase = phase;
    watch->began = now;
    if (phase != TICK_PHASES) watch->zone = enter_zone(world, phase_name(phase), "");
}

static void run_tick(World *world, double dt) {
    void *zone = enter_zone(world, "tick", "");
    Stopwatch watch = {TICK_PHASES};
    go_to_phase(world, &watch, TICK_UPKEEP);
    clean_up(world);
    world->is_ticking = true;
    play_scenarios(world);

    go_to_phase(world, &watch, TICK_SENSE);
    sense(world, false);

    go_to_phase(world, &watch, TICK_DECIDE);
    uint64_t earlier_requests = world->state.queued_count;
    deem_think_all(world);

    go_to_phase(world, &watch, TICK_PLAN);
    const uint64_t nodes_before = world->state.stats.nodes;
    plan(world, world->state.queued_count - earlier_requests);
    const uint64_t nodes = world->state.stats.nodes - nodes_before + world->way_budget.sensed;

    go_to_phase(world, &watch, TICK_ACT);
    deem_begin_walking(world, world->planning_budget - MIN(nodes, world->planning_budget));
    act(world);

    go_to_phase(world, &watch, TICK_UPKEEP);
    deem_apply_rates(world, dt);

    go_to_phase(world, &watch, TICK_PHASES);
    leave_zone(world, zone);
    for (int i = 0; world->is_timing && i < TICK_PHASES; i++) {
        world->phases[i].calls++;
        world->phases[i].seconds += watch.seconds[i];
        world->worst_phases[i] = MAX(world->worst_phases[i], watch.seconds[i]);
    }
    world->is_ticking = false;
    world->state.stats.ticks++;
    NOTIFY_OBSERVERS(world, noticed, MILESTONE_TICK);
}

deem_status deem_world_look(deem_world *world) {
    ApiCall api_call;
    deem_status status = deem_enter(world, FROM_GAME_ONLY, &api_call);
    if (status != DEEM_OK) return status;
    play_scenarios(world);
    sense(world, true);
    world->state.view.are_doors_current = false;
    return deem_leave(world, &api_call, DEEM_OK);
}

deem_status deem_world_tick(deem_world *world, double dt) {
    ApiCall api_call;
    deem_status status = deem_enter(world, FROM_GAME_ONLY, &api_call);
    if (status != DEEM_OK) return status;
    double now = world->state.view.time;
    if (dt >= 0 && now + dt <= MAX_TIME) {
        world->tick_start = now;
        world->tick_end = now + dt;
        run_tick(world, dt);
        world->tick_start = world->tick_end;
    } else {
        status = deem_refuse(world, DEEM_ERROR_ARGUMENT,
                             "a time step must not be negative, nor take time past 1e15 seconds");
    }
    return deem_leave(world, &api_call, status);
}

double deem_world_time(const deem_world *world) {
    return world ? world->state.view.time : 0;
}
