/* What runs on one track: when it cannot go on, how far it comes in a tick, and what follows its
 * end. */
#include "state/inbox.h"
#include "state/space.h"
#include "world/act/steps.h"
#include "world/entity/entities.h"

static const Ending success = {DEEM_REASON_SUCCEEDED};

static const Formula *first_false(const Actor *actor, Conditions conditions,
                                  const Value *arguments) {
    if (!conditions.count) return NULL;
    Scope scope = deem_action_scope(actor->world, actor->track, arguments);
    return deem_first_false(&scope, conditions);
}

/* Agents that move would find a new way for such a `while` in every tick. Where all of a type would
 * take more than a quarter of the planning budget, they take turns. */
static bool is_put_off(const Actor *actor, const Formula *condition) {
    const State *state = &actor->world->state;
    const uint64_t agents = state->members[type_index_of(actor->view, actor->slot)].count;
    const uint64_t period = period_of_ways(agents * deem_count_ways(state->model, condition->expr),
                                           actor->world->planning_budget);
    return (agent_in(actor->view, actor->slot)->ordinal + state->stats.ticks) % period != 0;
}

static const Formula *first_broken(const Actor *actor, Conditions whiles, const Value *arguments) {
    if (!whiles.count || !has_walls(actor->view)) return first_false(actor, whiles, arguments);
    EACH (const Formula, condition, whiles) {
        if (!is_put_off(actor, condition) &&
            first_false(actor, (Conditions){condition, 1}, arguments))
            return condition;
    }
    return NULL;
}

/* Why an option cannot go on, if it cannot. */
static Ending find_fault(const Actor *actor, const Option *option, const Value *arguments,
                         unsigned spared) {
    if (!option) return (Ending){0};
    const unsigned let_go =
        option->fogged ? deem_unsensed_arguments(actor->view, actor->slot, option, arguments) &
                             ~actor->track->nesting->unsensed[option->is_goal]
                       : 0;
    for (uint32_t i = 0; i < option->parameters.count; i++) {
        const Parameter *parameter = &option->parameters.items[i];
        const bool is_dead = parameter->type == DEEM_ENTITY && is_gone(actor->view, arguments[i].u);
        if ((is_dead || let_go >> i & 1) && !(spared >> i & 1))
            return (Ending){DEEM_REASON_TARGET_LOST,
                            {parameter->label.text, is_dead ? "is gone" : "is no longer sensed"}};
    }
    const Formula *broken = first_broken(actor, option->whiles, arguments);
    return broken ? (Ending){DEEM_REASON_FAILED, {broken->text, "is false"}} : (Ending){0};
}

Ending deem_action_fault(const Actor *actor) {
    return find_fault(actor, running_action(actor), actor->track->action_arguments,
                      actor->track->spared);
}

Ending deem_goal_fault(const Actor *actor) {
    const Option *goal = running_goal(actor);
    const Value *arguments = actor->track->arguments;
    Ending fault = find_fault(actor, goal, arguments, actor->track->spared_by_goal);
    bool is_unasked = !fault.reason && goal && goal->is_on_request &&
                      !is_asked_for(actor->view, actor->slot, goal, arguments);
    return is_unasked
               ? (Ending){DEEM_REASON_INTERRUPTED, {goal->label.text, "is no longer asked for"}}
               : fault;
}

static const Formula *first_unmet(const Actor *actor) {
    /* An action goal's conditions only lead up to its action. */
    static const Formula undone = {.text = "done"};
    if (running_goal(actor)->is_action_goal) return &undone;
    return first_false(actor, running_goal(actor)->conditions, actor->track->arguments);
}

/* Ends the running action, once it has taken its exits, and moves its plan on. */
static void conclude_action(Actor *actor, Ending ending) {
    World *world = actor->world;
    Track *track = actor->track;
    if (!wind_down(actor, ending)) return;
    bool is_step = !track->is_in_default_action && running_goal(actor);
    bool ends_action_goal = running_action(actor)->is_on_request;
    deem_end_action(actor, ending);
    if (!is_step) return;
    GoalState *goal_state = track->goal_state;
    const Formula *unmet = first_unmet(actor);
    if (ends_action_goal) {
        deem_end_goal(world, track, ending);
    } else if (!unmet) {
        deem_end_goal(world, track, success);
    } else if (ending.reason != DEEM_REASON_SUCCEEDED || !goal_state->plan.length) {
        deem_drop_plan(world, track);
    } else if (++goal_state->step == goal_state->plan.length) {
        deem_end_goal(
            world, track,
            (Ending){DEEM_REASON_FAILED, {unmet->text, "is false at the end of the plan"}});
    } else {
        uint32_t ability = goal_state->plan.words.items[goal_state->step_at].u;
        goal_state->step_at += 1 + option_at(actor->type, ability)->parameters.count;
        deem_note_cost_left(world, track);
        if (has_nesting(track)) deem_replan_if_due(actor, true);
    }
}

void deem_stop_what_cannot_go_on(Actor *actor) {
    Track *track = actor->track;
    Ending fault = deem_goal_fault(actor);
    if (fault.reason) {
        /* The step is not to blame for its goal's `while`, so it gets no cooldown. */
        Ending of_step = fault;
        if (fault.reason == DEEM_REASON_FAILED) of_step.reason = DEEM_REASON_INTERRUPTED;
        if (!is_between_steps(actor)) {
            if (!wind_down(actor, of_step)) return;
            deem_end_action(actor, of_step);
        }
        deem_end_goal(actor->world, track, first_unmet(actor) ? fault : success);
        if (!track->nesting->is_called) wake(actor->world, actor->slot);
    }
    if (is_between_steps(actor) && !first_unmet(actor)) deem_end_goal(actor->world, track, success);
    fault = deem_action_fault(actor);
    if (fault.reason) conclude_action(actor, fault);
}

/* A lost target explains whatever else went wrong. */
static Ending failure(const Actor *actor, Cause cause) {
    Ending fault = deem_action_fault(actor);
    return fault.reason == DEEM_REASON_TARGET_LOST ? fault : (Ending){DEEM_REASON_FAILED, cause};
}

static Ending settle(const Actor *actor, const Run *run) {
    if (!run->has_unlocked) {
        Ending fault = deem_action_fault(actor);
        if (fault.reason) return fault;
    }
    Scope scope = run->scope;
    Value arguments[MAX_PARAMETERS];
    /* The request may have been passed on, and thanks are due to the one who did it. */
    if (run->helper) {
        copy_arguments(run->action, arguments, scope.arguments);
        arguments[0] = word_value(run->helper);
        scope.arguments = arguments;
    }
    const Effect *refused = deem_apply_effects(actor->world, scope, run->action->effects, 0);
    return refused ? failure(actor, (Cause){refused->text, "is refused"}) : success;
}

static bool is_watched(const Option *option) {
    return option->whiles.count || option->fogged;
}

static void run_action(Actor *actor) {
    const bool was_locked = lock_on(actor->type, actor->track) != NO_LOCK;
    Run run = deem_run_of(actor);
    Phase phase = run.action->steps.count ? deem_run_step(&run, 0) : PHASE_SUCCEEDED;
    actor->now = run.now;
    actor->has_unlocked = run.has_unlocked;
    if (phase == PHASE_SUCCEEDED || run.has_become) {
        conclude_action(actor, settle(actor, &run));
    } else if (phase == PHASE_FAILED) {
        conclude_action(actor, failure(actor, run.cause));
    } else {
        bool has_unlocked =
            run.has_unlocked || (was_locked && lock_on(actor->type, actor->track) == NO_LOCK);
        attend_at(actor, has_unlocked || is_watched(run.action) ? -INFINITY : run.next_at);
    }
}

void deem_run_track(Actor *actor) {
    Track *track = actor->track;
    if (track->action != NO_INDEX) {
        track->nesting->ending ? conclude_action(actor, (Ending){track->nesting->ending})
                               : run_action(actor);
        if (track->action == NO_INDEX) attend_at(actor, -INFINITY);
    }
    const Option *goal = running_goal(actor);
    if (goal && (track->action == NO_INDEX || is_watched(goal))) attend_at(actor, -INFINITY);
    if (goal && goal->replan_every) deem_replan_if_due(actor, false);
}
