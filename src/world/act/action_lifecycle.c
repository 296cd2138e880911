/* How actions begin and end. Whatever begins here ends here, once. */
#include "world/act/act.h"
#include "world/act/steps.h"
#include "world/core/events.h"
#include "world/entity/entities.h"

void deem_begin_action(const Actor *actor, uint32_t ability, const Value *arguments,
                       bool is_in_default_action) {
    World *world = actor->world;
    Track *track = actor->track;
    const Option *action = option_at(actor->type, ability);
    if (is_in_default_action) deem_set_claims(actor->view, actor->slot, false);
    outdate_loops_with(actor->view, INPUT_DOING);
    set_action(track, actor->type, ability, arguments);
    note_arguments(actor->view, actor->slot, action, arguments);
    track->is_in_default_action = is_in_default_action;
    track->spared = 0;
    if (is_in_default_action) track->default_action_since = (uint32_t)world->state.stats.ticks;
    if (is_in_default_action) deem_set_claims(actor->view, actor->slot, true);
    if (has_nesting(track)) {
        track->nesting->unsensed[0] =
            deem_unsensed_arguments(actor->view, actor->slot, action, arguments);
        if (action->resume) deem_take_up_place(actor);
        note_track_changed(actor->view, track);
    }
    world->state.stats.actions++;
    deem_post_option_event(world, track, (deem_event){.kind = DEEM_EVENT_START}, action, arguments);
}

/* There is nothing to put right on an entity that is gone. */
static void tidy_up(const Actor *actor, const Option *action) {
    EACH (const Effect, effect, action->finally) {
        Scope scope = deem_action_scope(actor->world, actor->track, actor->track->action_arguments);
        if (!effect->owner || effect->set || deem_evaluate(&scope, effect->owner).u)
            deem_apply_state(actor->world, scope, (Effects){effect, 1}, 0);
    }
}

static void forget_action(Nesting *nesting) {
    nesting->ending = 0;
    nesting->ending_detail = nesting->move_number = 0;
    nesting->is_exiting = false;
    nesting->loop_items.count = nesting->pool.count = 0;
    if (!nesting->rehearsal) return;
    nesting->rehearsal->has_script = false;
    nesting->rehearsal->script.count = nesting->rehearsal->script_at = 0;
}

void deem_end_action(const Actor *actor, Ending ending) {
    World *world = actor->world;
    Track *track = actor->track;
    const uint32_t ability = track->action;
    if (ability == NO_INDEX) return;
    const Option *action = option_at(actor->type, ability);
    if (has_nesting(track)) ending = deem_cut_exits_short(actor, ending);
    deem_stop_steps(actor, 0, action->steps.count, ending.reason);
    tidy_up(actor, action);
    world->ending_count++;
    deem_post_end_event(world, track, DEEM_EVENT_STOP, action, track->action_arguments, ending);

    bool is_option = !track->is_in_default_action && track->running == ability;
    uint32_t began_in = track->is_in_default_action ? track->default_action_since : track->began_in;
    deem_note_end(world, track, ability, track->action_arguments, ending.reason,
                  (is_option || track->is_in_default_action) &&
                      began_in == (uint32_t)world->state.stats.ticks);
    /* Even a plan's step, which may have outlasted its plan. */
    deem_set_claims(actor->view, actor->slot, false);
    track->action = NO_INDEX;
    track->is_in_default_action = false;
    outdate_loops_with(actor->view, INPUT_DOING);
    if (has_nesting(track)) {
        forget_action(track->nesting);
        note_track_changed(actor->view, track);
    }
    deem_set_claims(actor->view, actor->slot, true);
    if (is_option) deem_clear_option(world, track, ending.reason);
    if (ending.reason != DEEM_REASON_INTERRUPTED && !track->nesting->is_called)
        wake(world, actor->slot);
}

void deem_end_track(const Actor *actor, Ending ending) {
    deem_end_action(actor, ending);
    deem_end_goal(actor->world, actor->track, ending);
}

void deem_demote_to_default_action(const Actor *actor) {
    Track *track = actor->track;
    track->is_in_default_action = true;
    track->default_action_since = track->began_in;
    deem_clear_option(actor->world, track, DEEM_REASON_INTERRUPTED);
}

void deem_stop_all_steps(World *world, deem_reason reason) {
    for (uint32_t i = 0; i < world->state.agents.count; i++) {
        Agent *agent = agent_of(world, world->state.agents.items[i]);
        if (!agent) continue;
        EACH_TRACK (Track, track, agent) {
            const Actor actor = deem_actor_of(world, track);
            if (track->action != NO_INDEX)
                deem_stop_steps(&actor, 0, running_action(&actor)->steps.count, reason);
        }
    }
    world->deferred_despawns.count = 0;
}
