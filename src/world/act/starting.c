/* How a track takes up its pick, the next step of its plan or the default action, and what holds
 * that up. */
#include "state/inbox.h"
#include "world/act/actor.h"

int64_t deem_find_lock(const AgentType *type, const Track *track) {
    if (track->action == NO_INDEX || track->nesting->ending) return NO_LOCK;
    const Option *action = option_at(type, track->action);
    int64_t lock = NO_LOCK;
    for (uint32_t i = 0; i < action->steps.count; i++) {
        const Step *step = &action->steps.items[i];
        if (step->kind == STEP_LOCKED && track->steps[i].phase == PHASE_RUNNING)
            lock = MAX(lock, step->yields_to);
    }
    EACH_SIBLING (const Track, child, track->nesting->children) {
        int64_t inner = deem_find_lock(type, child);
        lock = MAX(lock, inner);
    }
    return lock;
}

/* The game's command stands above every tier, though not above a lock that yields to none. */
static bool breaks_lock(const Actor *actor, int64_t lock) {
    const Track *track = actor->track;
    if (lock == NO_LOCK) return true;
    if (track->pending >= PENDING_STOP || deem_is_replanning(actor->world, track)) return false;
    return (track->is_pending_commanded ? INT32_MAX
                                        : option_at(actor->type, track->pending)->tier) >= lock;
}

/* Whether what `track` waits for would take the place of what `other` runs. */
static bool displaces(const AgentType *type, const Track *track, const Track *other) {
    if (other == track || other->nesting->step != track->nesting->step ||
        track->pending >= PENDING_STOP)
        return false;
    const Option *pick = option_at(type, track->pending);
    return other->running != NO_INDEX && are_rivals(pick, option_at(type, other->running));
}

bool deem_is_overdue(const Actor *actor) {
    for (Track *track = actor->track; track; track = track->nesting->parent) {
        if (track->nesting->ending || lock_on(actor->type, track) != NO_LOCK) return false;
        const Actor own = actor_for(actor, track);
        EACH_SIBLING (const Track, other, first_track(actor->agent, track->nesting->parent)) {
            if ((other == track || displaces(actor->type, other, track)) &&
                deem_is_pending_ready(actor->type, other))
                return true;
        }
        if (deem_action_fault(&own).reason || deem_goal_fault(&own).reason) return true;
    }
    return false;
}

Obstacle deem_obstacle_to(const Actor *actor, uint32_t ability, const Value *arguments,
                          const Captures *captures, unsigned ignored) {
    const Option *option = option_at(actor->type, ability);
    deem_drop drop = view_cooldown(actor->view, actor->slot, ability, arguments, ignored);
    if (!drop && !is_available(actor->view, actor->slot, option, arguments))
        drop = DEEM_DROP_NO_ARGUMENTS;
    if (drop) return (Obstacle){drop, ability, arguments};
    Scope scope = scope_of(actor->world, actor->slot, arguments);
    scope.captures = captures;
    const Track *parked =
        option->resume ? deem_parked_track(actor->view, actor->slot, ability) : NULL;
    const bool goes_on = parked && same_arguments(option, parked->action_arguments, arguments);
    const Formula *unmet = goes_on ? NULL : deem_first_false(&scope, option->requires);
    if (!unmet && is_group(option)) unmet = deem_first_false(&scope, option->whiles);
    return (Obstacle){unmet ? DEEM_DROP_REQUIRES : DEEM_DROP_NONE, ability, arguments, unmet};
}

static Obstacle obstacle_to_pending(const Actor *actor) {
    const Track *track = actor->track;
    const uint32_t pending = track->pending;
    const Value *arguments = track->pending_arguments;
    const Option *goal = option_at(actor->type, pending);
    const unsigned ignored =
        track->nesting->is_called || track->is_pending_commanded ? IGNORES_RETRY : 0;
    if (!goal->is_goal) return deem_obstacle_to(actor, pending, arguments, NULL, ignored);
    const GoalState *goal_state = track->goal_state;
    const Captures *captures = deem_plan_request_of(actor->world, track).captures;
    const bool is_replanning = deem_is_replanning(actor->world, track);
    if (ignored && !is_replanning && !is_available(actor->view, actor->slot, goal, arguments))
        return (Obstacle){DEEM_DROP_NO_ARGUMENTS, pending, arguments};
    EACH_PLAN_STEP (step, actor->type, goal_state->proposal, 0) {
        if (!is_available(actor->view, actor->slot, option_at(actor->type, step->u), step + 1))
            return (Obstacle){DEEM_DROP_NO_ARGUMENTS, step->u, step + 1};
    }
    Scope scope = scope_of(actor->world, actor->slot, arguments);
    scope.captures = captures;
    /* The goal may have come true during the search. */
    if (!goal->is_action_goal && !deem_first_false(&scope, goal->conditions))
        return (Obstacle){DEEM_DROP_MET, pending, arguments};
    if (goal->is_on_request && !is_asked_for(actor->view, actor->slot, goal, arguments))
        return (Obstacle){DEEM_DROP_UNASKED, pending, arguments};
    Obstacle obstacle = is_replanning
                            ? (Obstacle){0}
                            : deem_obstacle_to(actor, pending, arguments, captures, ignored);
    const Value *first = goal_state->proposal.words.items;
    return obstacle.drop ? obstacle : deem_obstacle_to(actor, first->u, first + 1, captures, 0);
}

/* True if the default action is the very option that the agent has now picked. */
static bool is_already_doing_it(const Actor *actor) {
    const Track *track = actor->track;
    return track->is_in_default_action && track->action == track->pending &&
           same_arguments(running_action(actor), track->action_arguments, track->pending_arguments);
}

static void start_step(const Actor *actor) {
    const GoalState *goal_state = actor->track->goal_state;
    const Value *step = goal_state->plan.words.items + goal_state->step_at;
    deem_begin_action(actor, step->u, step + 1, false);
}

static void stop_for_nothing(Actor *actor) {
    Track *track = actor->track;
    /* An option that is also the default action simply goes on as that. */
    if (track == &actor->agent->track && track->action == actor->type->default_ability &&
        track->action != NO_INDEX && !running_goal(actor))
        deem_demote_to_default_action(actor);
    if (!track->is_in_default_action && !deem_stop_track(actor, INTERRUPTION)) return;
    deem_end_goal(actor->world, track, INTERRUPTION);
    deem_set_pending(actor->world, track, NO_INDEX, NULL);
}

static bool is_held_by_rival(const Actor *actor) {
    const Track *track = actor->track;
    EACH_SIBLING (const Track, other, first_track(actor->agent, track->nesting->parent)) {
        if (displaces(actor->type, track, other) &&
            (other->nesting->ending || !breaks_lock(actor, lock_on(actor->type, other))))
            return true;
    }
    return false;
}

/* Ends what is in the way of the pick. False while some of that is still leaving. */
static bool make_way(Actor *actor, bool carries_on) {
    Track *track = actor->track;
    bool is_free = true;
    EACH_SIBLING (Track, other,
                  has_nesting(track) ? first_track(actor->agent, track->nesting->parent) : NULL) {
        Actor rival = actor_for(actor, other);
        if (displaces(actor->type, track, other)) is_free &= deem_stop_track(&rival, INTERRUPTION);
    }
    if (!carries_on && track->action != NO_INDEX) {
        if (!wind_down(actor, INTERRUPTION)) return false;
        deem_end_action(actor, INTERRUPTION);
    }
    if (!deem_is_replanning(actor->world, track)) deem_end_goal(actor->world, track, INTERRUPTION);
    return is_free;
}

/* A group that only a lock keeps from ending starts nothing more. */
static bool is_in_failing_group(const Actor *actor) {
    for (const Track *track = actor->track; track->nesting->parent && !track->nesting->is_called;
         track = track->nesting->parent) {
        const Actor group = actor_for(actor, track->nesting->parent);
        if (deem_action_fault(&group).reason) return true;
    }
    return false;
}

/* Another agent has claimed what this one picked, since it did. */
static bool has_lost_claim(const Actor *actor, Obstacle obstacle) {
    const Track *track = actor->track;
    if (obstacle.drop != DEEM_DROP_NO_ARGUMENTS || obstacle.ability != track->pending ||
        track->nesting->is_called || track->is_pending_commanded)
        return false;
    const Option *option = option_at(actor->type, track->pending);
    const Scope scope = {actor->view, actor->slot, obstacle.arguments};
    for (uint32_t i = 0; i < option->parameters.count; i++) {
        const Parameter *parameter = &option->parameters.items[i];
        if (parameter->claims && actor->view->is_alive[obstacle.arguments[i].u] &&
            is_claimed_away(&scope, parameter, obstacle.arguments[i].u))
            return true;
    }
    return false;
}

static void switch_to_pending(Actor *actor) {
    World *world = actor->world;
    Track *track = actor->track;
    if (has_nesting(track) &&
        (is_held_by_rival(actor) || is_in_failing_group(actor) ||
         (is_seeking_better_plan(world, track) && !deem_takes_better_plan(actor))))
        return;
    const bool carries_on = is_already_doing_it(actor);
    Obstacle obstacle = carries_on ? (Obstacle){0} : obstacle_to_pending(actor);
    if (!obstacle.drop) {
        /* What ends for it may write what it requires. */
        const bool may_write =
            has_nesting(track) || (running_action(actor) && running_action(actor)->finally.count);
        const uint64_t endings = world->ending_count;
        if (!make_way(actor, carries_on) || is_cut_off(actor->agent, track)) return;
        if (!carries_on && may_write && world->ending_count != endings)
            obstacle = obstacle_to_pending(actor);
    }
    if (obstacle.drop) {
        const bool is_beaten = has_lost_claim(actor, obstacle);
        deem_give_up_pending(world, track, obstacle);
        world->has_lost_claim |= is_beaten;
        return;
    }
    deem_start_pending(world, track);
    if (carries_on) {
        track->is_in_default_action = false;
        track->began_in = track->default_action_since;
    } else if (running_goal(actor)) {
        start_step(actor);
    } else {
        deem_begin_action(actor, track->running, track->arguments, false);
    }
}

static void go_on_with_plan(const Actor *actor) {
    Track *track = actor->track;
    const GoalState *goal_state = track->goal_state;
    const Value *step = goal_state->plan.words.items + goal_state->step_at;
    if (!deem_obstacle_to(actor, step->u, step + 1, captures_of(track), 0).drop &&
        deem_plan_cost_now(actor->world, track, &goal_state->plan, goal_state->step_at, false) <
            INFINITY) {
        start_step(actor);
    } else {
        deem_drop_plan(actor->world, track);
    }
}

static void start_default(const Actor *actor) {
    const uint32_t ability = actor->type->default_ability;
    const Value *no_arguments = actor->track->action_arguments;
    /* An agent that is about to think does not start something only to drop it. */
    if (ability == NO_INDEX ||
        (actor->world->state.think_flags[actor->slot] & (IS_WOKEN | IS_DORMANT)))
        return;
    if (!deem_obstacle_to(actor, ability, no_arguments, NULL, 0).drop)
        deem_begin_action(actor, ability, no_arguments, true);
}

static void start_something(Actor *actor) {
    Track *track = actor->track;
    if (deem_is_pending_ready(actor->type, track))
        track->pending == PENDING_STOP ? stop_for_nothing(actor) : switch_to_pending(actor);
    bool has_plan = running_goal(actor) && track->goal_state->plan.length;
    /* A plan may have broken while the agent was waiting for something that came to nothing. */
    if (!has_plan && is_between_steps(actor)) deem_drop_plan(actor->world, track);
    if (track->action != NO_INDEX || is_cut_off(actor->agent, track)) return;
    if (has_plan) {
        go_on_with_plan(actor);
    } else if (track == &actor->agent->track && !deem_is_pending_ready(actor->type, track)) {
        start_default(actor);
    }
}

void deem_start_on_track(Actor *actor) {
    if (actor->track->nesting->ending) return;
    const int64_t lock = lock_on(actor->type, actor->track);
    if (lock != NO_LOCK &&
        !(deem_is_pending_ready(actor->type, actor->track) && breaks_lock(actor, lock)))
        return;
    const uint64_t started = actor->world->state.stats.actions;
    start_something(actor);
    /* A `while` counts from the first tick on. */
    if (actor->world->state.stats.actions != started && !actor->track->nesting->ending)
        deem_stop_what_cannot_go_on(actor);
}

void deem_update_track(Actor *actor) {
    if (!actor->track->nesting->ending && lock_on(actor->type, actor->track) == NO_LOCK)
        deem_stop_what_cannot_go_on(actor);
    deem_start_on_track(actor);
}
