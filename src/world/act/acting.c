/* The phase in which agents act, one after another in the order of their creation. */
#include "world/act/act.h"
#include "world/core/meters.h"
#include "world/entity/entities.h"
#include "world/intent/intent.h"

/* Runs ahead of the agents that take a whole turn, to fetch what they will need. */
typedef struct Prefetcher {
    uint32_t next;
    Slot found[8];
    uint32_t count;
} Prefetcher;

/* An agent's head is fetched first, and what that points to a few agents later. */
static void prefetch_ahead(const World *world, Prefetcher *prefetcher, uint32_t end) {
    const State *state = &world->state;
    Slot found = 0;
    while (!found && prefetcher->next < end) {
        const Slot slot = state->agents.items[prefetcher->next++];
        const uint32_t brain = brain_of(&state->view, slot);
        if (is_due(state->act_at[brain], world->tick_end) && !state->cruises[brain].speed)
            found = slot;
    }
    prefetch_agent(&state->view, found);
    const size_t room = COUNT_OF(prefetcher->found);
    prefetcher->found[prefetcher->count++ % room] = found;
    prefetch_tracks(&state->view, prefetcher->found[(prefetcher->count + room / 2) % room]);
}

Actor deem_actor_of(World *world, Track *track) {
    const View *view = &world->state.view;
    if (!world->acting) world->steps_taken = 0;
    return (Actor){world,
                   view,
                   track->slot,
                   agent_in(view, track->slot),
                   type_of(view, track->slot),
                   track,
                   view->time,
                   view->time,
                   INFINITY};
}

void deem_go_on_becoming(Actor *actor) {
    if (!deem_stop_all_tracks(actor, INTERRUPTION)) return;
    if (social_of(actor->view, actor->slot)) deem_drop_parked(actor->world, actor->slot);
    deem_change_type(actor->world, actor->slot, actor->agent->extras->becomes - 1);
    attend_at(actor, -INFINITY);
}

static void shift_cooldowns(Cooldown *cooldowns, uint32_t count, double now, double seconds) {
    for (uint32_t i = 0; i < count; i++) {
        if (!is_due(cooldowns[i].until, now)) cooldowns[i].until += seconds;
    }
}

static void shift_track(const Actor *actor, Track *track, double seconds) {
    if (track->action != NO_INDEX)
        deem_shift_steps(actor->view->model, option_at(actor->type, track->action), track->steps,
                         seconds);
    if (!has_nesting(track)) return;
    track->nesting->exit_by += seconds;
    track->nesting->replan_at += seconds;
    track->nesting->parked_at += seconds;
}

/* For a paused agent, all that it waits for moves on with the time. */
static void stand_still(Actor *actor) {
    const double seconds = actor->deadline - actor->now;
    Agent *agent = actor->agent;
    EACH_TRACK (Track, track, agent) shift_track(actor, track, seconds);
    shift_cooldowns(agent->memory.cooldowns.items, agent->memory.cooldowns.count, actor->now,
                    seconds);
    attend_at(actor, -INFINITY);
    if (!agent->extras) return;
    EACH_SIBLING (Track, parked, agent->extras->parked) shift_track(actor, parked, seconds);
    shift_cooldowns(agent->extras->other_cooldowns.items, agent->extras->other_cooldowns.count,
                    actor->now, seconds);
}

/* One who loses a second claim in a row chooses again at once. If a crowd that wants the same
 * things waited for the next tick each time, only one a tick would get anything. */
static bool has_decided_anew(World *world, Slot slot) {
    if (!world->has_lost_claim) return false;
    world->has_lost_claim = false;
    const bool is_second = world->state.think_flags[slot] & HAS_LOST_CLAIM;
    world->state.think_flags[slot] |= HAS_LOST_CLAIM;
    return is_second && !world->has_despawned_itself && deem_decide_at_once(world, slot);
}

/* Its other tracks have had their time already. */
static void start_anew(Actor *actor) {
    if (actor->agent->extras->becomes) return;
    actor->now = actor->deadline;
    deem_act_on_tracks(actor, NULL, 0);
}

static void act_nested(Actor *actor) {
    const Extras *extras = actor->agent->extras;
    if (!extras->becomes) {
        deem_act_on_tracks(actor, NULL, 0);
        if (extras->parked) deem_drop_old_places(actor);
        if (has_decided_anew(actor->world, actor->slot)) start_anew(actor);
        /* The tick's time is used up. */
        actor->deadline = actor->now;
    }
    if (extras->becomes && !actor->world->has_despawned_itself) deem_go_on_becoming(actor);
    if (actor->view->running[brain_of(actor->view, actor->slot)].u == RUNNING_IS_STALE)
        deem_publish_running(actor->view, actor->slot);
}

void deem_act(World *world, Slot slot) {
    Actor actor = deem_actor_of(world, &agent_of(world, slot)->track);
    actor.deadline = world->tick_end;
    world->acting = slot;
    world->cruise.speed = 0;
    world->has_lost_claim = false;
    /* A nested agent may be another by the end of its turn. */
    const bool is_nested = has_nesting(actor.track);
    if (actor.agent->is_paused) {
        stand_still(&actor);
    } else if (is_nested) {
        act_nested(&actor);
    } else {
        deem_update_track(&actor);
        if (has_decided_anew(world, slot)) deem_start_on_track(&actor);
        deem_run_track(&actor);
    }
    const uint32_t brain = brain_of(actor.view, slot);
    world->state.act_at[brain] = actor.next_at;
    world->state.cruises[brain] =
        world->cruise.speed && !is_nested ? deem_cruise_after_turn(&actor) : (Cruise){0};
    if (world->has_despawned_itself) {
        world->has_despawned_itself = false;
        deem_despawn(world, slot);
    }
    world->acting = 0;
}

static void take_untimed_turn(World *world, Slot slot) {
    if (deem_cruise(world, slot)) return;
    deem_act(world, slot);
    world->state.view.time = world->tick_start;
}

/* The turn counts for the action that the agent comes to, or else for the one that it had. */
static NEVER_INLINE void take_timed_turn(World *world, Slot slot) {
    const View *view = &world->state.view;
    const AgentType *type = type_of(view, slot);
    uint32_t action = deem_innermost_track(type, agent_in(view, slot))->action;
    const double began = deem_clock();
    take_untimed_turn(world, slot);
    const double seconds = deem_clock() - began;
    add_to_meter(world->workers, METER_ACT, (uint32_t)(type - view->model->agents.items), seconds,
                 1);
    if (agent_in(view, slot) && type_of(view, slot) == type) {
        const uint32_t now = deem_innermost_track(type, agent_in(view, slot))->action;
        if (now != NO_INDEX) action = now;
    }
    if (action != NO_INDEX)
        add_to_meter(world->workers, METER_RUN, option_at(type, action)->definition, seconds, 1);
}

void deem_take_turn(World *world, Slot slot) {
    world->is_timing ? take_timed_turn(world, slot) : take_untimed_turn(world, slot);
}

static void take_turns_in_order(World *world) {
    const State *state = &world->state;
    /* Agents that are spawned meanwhile act from the next tick on. */
    const uint32_t count = state->agents.count;
    const double end = world->tick_end;
    enum { CACHED_TURNS = 2048, CACHED_AGENTS = 16384, AHEAD = 12 };
    const bool has_cold_leaves = count > CACHED_AGENTS && state->model->populations.count;
    const bool may_glide = deem_may_glide(world);
    Prefetcher prefetcher = {count > CACHED_TURNS ? 0 : count};
    for (size_t i = 0; i < COUNT_OF(prefetcher.found); i++)
        prefetch_ahead(world, &prefetcher, count);
    for (uint32_t i = 0; i < count; i++) {
        const Slot slot = state->agents.items[i];
        const uint32_t brain = brain_of(&state->view, slot);
        if (!is_due(state->act_at[brain], end)) continue;
        const uint32_t next =
            may_glide && state->cruises[brain].speed ? deem_glide(world, i, count) : i;
        if (next > i) {
            i = next - 1;
            continue;
        }
        if (has_cold_leaves && i + AHEAD < count)
            deem_quadtrees_prefetch(&state->view, state->agents.items[i + AHEAD]);
        if (!state->cruises[brain].speed) prefetch_ahead(world, &prefetcher, count);
        deem_take_turn(world, slot);
    }
}

void deem_act_all(World *world) {
    if (!deem_share_turns(world)) take_turns_in_order(world);
    world->state.view.time = world->tick_end;
}
