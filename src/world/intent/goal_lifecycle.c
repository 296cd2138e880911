/* How picks are taken up, and how plans and goals end. Whatever begins here ends here, once. */
#include "world/core/events.h"
#include "world/core/timers.h"
#include "world/intent/intent.h"
#include "world/social/learning.h"
#include "world/social/requests.h"

Scope deem_action_scope(const World *world, const Track *track, const Value *arguments) {
    /* Having captures, if only empty ones, tells an action's effects from those of a state. */
    static const Captures none;
    return (Scope){&world->state.view,
                   track->slot,
                   arguments,
                   track->goal_state ? captures_of(track) : &none,
                   &agent_of(world, track->slot)->memory.random,
                   .meters = meters_of(world->workers)};
}

uint16_t deem_unsensed_arguments(const View *view, Slot agent, const Option *option,
                                 const Value *arguments) {
    uint16_t unsensed = 0;
    for (uint64_t left = option->fogged; left; left &= left - 1) {
        uint32_t i = lowest_bit(left);
        if (!view_percept(view, agent, option->parameters.items[i].sensor, arguments[i].u))
            unsensed |= (uint16_t)(1u << i);
    }
    return unsensed;
}

static void rest(World *world, Slot slot, uint32_t ability, const Value *arguments) {
    State *state = &world->state;
    double seconds = think_period(&state->view, type_of(&state->view, slot), slot);
    if (seconds <= 0) return;
    const Cooldown *cooldown =
        deem_add_cooldown(world, slot, ability, arguments, DEEM_DROP_RESTING, seconds);
    /* A timer that would fire just too soon would make the rest twice as long. */
    double dt = world->tick_end - world->tick_start;
    if (cooldown && state->think_at[brain_of(&state->view, slot)] < cooldown->until &&
        state->think_at[brain_of(&state->view, slot)] >= cooldown->until - 2 * dt) {
        state->think_at[brain_of(&state->view, slot)] = cooldown->until;
    }
}

/* What `run` carries out is not held back for having failed. What a script takes is, or the next
 * rehearsal would take it again. */
static bool waits_to_retry(const World *world, const Track *track, uint32_t ability) {
    const Nesting *nesting = track->nesting;
    return !nesting->is_called || ability != track->running ||
           option_at(type_of_track(world, track), nesting->parent->action)
                   ->steps.items[nesting->step]
                   .kind == STEP_OPTIONS;
}

void deem_note_end(World *world, Track *track, uint32_t ability, const Value *arguments,
                   deem_reason reason, bool is_fleeting) {
    const View *view = &world->state.view;
    const Slot slot = track->slot;
    const Option *option = option_at(type_of(view, slot), ability);
    uint32_t clock = type_of(view, slot)->abilities.items[ability].clock;
    if (clock != NO_INDEX) memory_of(view, slot)->ended_at[clock] = view->time;
    if (reason != DEEM_REASON_SUCCEEDED && reason != DEEM_REASON_FAILED) return;
    Scope scope = deem_action_scope(world, track, arguments);
    float cooldown = deem_evaluate_float(&scope, option->cooldown.expr);
    if (cooldown > 0)
        deem_add_cooldown(world, slot, ability, arguments, DEEM_DROP_COOLDOWN, cooldown);
    if (reason == DEEM_REASON_FAILED && option->retry_after > 0 &&
        waits_to_retry(world, track, ability))
        deem_add_cooldown(world, slot, ability, arguments, DEEM_DROP_RETRY, option->retry_after);
    /* What is done on request cannot repeat unless it is asked for again. */
    if (is_fleeting && !option->is_on_request && !track->nesting->is_called)
        rest(world, slot, ability, arguments);
    if (!option->is_goal && (option->learning || view->model->has_onlookers))
        deem_learn_from_own(world, slot, option, arguments, reason == DEEM_REASON_SUCCEEDED);
}

void deem_clear_option(World *world, Track *track, deem_reason reason) {
    const View *view = &world->state.view;
    deem_set_claims(view, track->slot, false);
    track->running = NO_INDEX;
    track->starting_score = 0;
    track->spared_by_goal = 0;
    track->is_commanded = false;
    if (track->nesting->parent) track->nesting->outcome = (uint8_t)reason;
    if (track->goal_state) {
        track->goal_state->captures.count = 0;
        clear_plan(track->goal_state);
    }
    note_track_changed(view, track);
    outdate_loops_with(view, INPUT_DOING);
    deem_set_claims(view, track->slot, true);
}

void deem_end_goal(World *world, Track *track, Ending ending) {
    const deem_reason reason = ending.reason;
    if (track->running == NO_INDEX) return;
    if (deem_is_replanning(world, track)) deem_set_pending(world, track, NO_INDEX, NULL);
    const Option *goal = option_at(type_of_track(world, track), track->running);
    deem_post_end_event(world, track, DEEM_EVENT_GOAL_END, goal, track->arguments, ending);
    if (goal->is_on_request) deem_settle_requests(world, track->slot, reason);
    deem_note_end(world, track, track->running, track->arguments, reason,
                  track->began_in == (uint32_t)world->state.stats.ticks);
    deem_clear_option(world, track, reason);
    if (reason != DEEM_REASON_INTERRUPTED && !track->nesting->is_called) wake(world, track->slot);
}

void deem_drop_plan(World *world, Track *track) {
    const View *view = &world->state.view;
    deem_set_claims(view, track->slot, false);
    clear_plan(track->goal_state);
    deem_set_claims(view, track->slot, true);
    if (track->pending == NO_INDEX)
        deem_set_pending(world, track, track->running, track->arguments);
}

static void adopt_plan(World *world, Track *track, const Option *goal) {
    GoalState *goal_state = track->goal_state;
    clear_plan(goal_state);
    Plan emptied = goal_state->plan;
    goal_state->plan = goal_state->proposal;
    goal_state->proposal = emptied;
    if (goal->replan_every) track->nesting->replan_at = world->state.view.time + goal->replan_every;
    deem_note_cost_left(world, track);
    deem_event details = {.kind = DEEM_EVENT_PLAN,
                          .step_count = goal_state->plan.length,
                          .cost = goal_state->plan.cost};
    deem_post_option_event(world, track, details, goal, track->arguments);
}

static void adopt_script(Rehearsal *rehearsal) {
    Script emptied = rehearsal->script;
    rehearsal->script = rehearsal->proposal;
    rehearsal->proposal = emptied;
    rehearsal->script_at = 0;
    rehearsal->has_script = rehearsal->is_ready;
}

static void take_up_option(World *world, Track *track, const Option *option) {
    const View *view = &world->state.view;
    track->running = track->pending;
    world->state.think_flags[track->slot] &= (uint8_t)~HAS_LOST_CLAIM;
    outdate_loops_with(view, INPUT_DOING);
    copy_arguments(option, track->arguments, track->pending_arguments);
    track->starting_score = track->pending_score;
    track->is_commanded = track->is_pending_commanded;
    track->began_in = (uint32_t)world->state.stats.ticks;
    if (option->is_goal) {
        Captures emptied = track->goal_state->captures;
        track->goal_state->captures = track->goal_state->pending_captures;
        track->goal_state->pending_captures = emptied;
    }
    if (option->fogged)
        track->nesting->unsensed[1] =
            deem_unsensed_arguments(view, track->slot, option, track->arguments);
    if (option->has_lookahead) adopt_script(track->nesting->rehearsal);
    if (option->is_on_request) deem_accept_requests(world, track->slot);
    EACH_SIBLING (Track, early, track->nesting->children) {
        if (early->nesting->step == NO_INDEX) early->nesting->step = options_step(option);
    }
}

void deem_start_pending(World *world, Track *track) {
    const View *view = &world->state.view;
    const Option *option = option_at(type_of(view, track->slot), track->pending);
    deem_set_claims(view, track->slot, false);
    if (track->running == NO_INDEX) take_up_option(world, track, option);
    if (option->is_goal) adopt_plan(world, track, option);
    deem_set_claims(view, track->slot, true);
    deem_set_pending(world, track, NO_INDEX, NULL);
}
