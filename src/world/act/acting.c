/* The phase in which agents act, one after another in the order of their creation. */
#include "world/act/act.h"
#include "world/entity/entities.h"

/* Runs ahead of the agents that act, to fetch what they will need. */
typedef struct Prefetcher {
    uint32_t next;
    Slot found[8];
    uint32_t count;
} Prefetcher;

/* An agent's head is fetched first, and what that points to a few agents later. */
static void prefetch_ahead(const World *world, Prefetcher *prefetcher, uint32_t end) {
    const State *state = &world->state;
    while (prefetcher->next < end &&
           !is_due(state->act_at[brain_of(&state->view, state->agents.items[prefetcher->next])],
                   world->tick_end))
        prefetcher->next++;
    Slot found = prefetcher->next < end ? state->agents.items[prefetcher->next++] : 0;
    const Agent *later = agent_of(world, found);
    for (size_t at = 0; later && at < sizeof *later + 63; at += 64)
        PREFETCH((const char *)later + at);
    prefetcher->found[prefetcher->count++ % COUNT_OF(prefetcher->found)] = found;
    const Agent *soon =
        agent_of(world, prefetcher->found[(prefetcher->count + COUNT_OF(prefetcher->found) / 2) %
                                          COUNT_OF(prefetcher->found)]);
    if (!soon) return;
    PREFETCH(soon->track.steps);
    PREFETCH(soon->track.steps + 2);
    PREFETCH(soon->track.arguments);
    PREFETCH(soon->track.action_arguments);
    PREFETCH(soon->track.nesting);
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

static void act_nested(Actor *actor) {
    const Extras *extras = actor->agent->extras;
    if (!extras->becomes) {
        deem_act_on_tracks(actor, NULL, 0);
        if (extras->parked) deem_drop_old_places(actor);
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
    if (actor.agent->is_paused) {
        stand_still(&actor);
    } else if (has_nesting(actor.track)) {
        act_nested(&actor);
    } else {
        deem_update_track(&actor);
        deem_run_track(&actor);
    }
    world->state.act_at[brain_of(&world->state.view, slot)] = actor.next_at;
    if (world->has_despawned_itself) {
        world->has_despawned_itself = false;
        deem_despawn(world, slot);
    }
    world->acting = 0;
}

void deem_act_all(World *world) {
    State *state = &world->state;
    /* Agents that are spawned meanwhile act from the next tick on. */
    const uint32_t count = state->agents.count;
    const double end = world->tick_end;
    Prefetcher prefetcher = {0};
    for (size_t i = 0; i < COUNT_OF(prefetcher.found); i++)
        prefetch_ahead(world, &prefetcher, count);
    for (uint32_t i = 0; i < count; i++) {
        Slot slot = state->agents.items[i];
        if (!is_due(state->act_at[brain_of(&state->view, slot)], end)) continue;
        prefetch_ahead(world, &prefetcher, count);
        deem_act(world, slot);
        state->view.time = world->tick_start;
    }
    state->view.time = end;
}
