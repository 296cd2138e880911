/* The steps that run other actions and goals: `run`, and a group's options. And `become`, which
 * ends them all. */
#include "world/act/steps.h"
#include "world/core/api.h"
#include "world/core/workers.h"

/* Returns why the last of the step's tracks that ended did so, or 0. */
static deem_reason act_within(Run *run, uint32_t index) {
    Actor actor = deem_actor_in(run);
    deem_reason outcome = deem_act_on_tracks(&actor, run->track, index);
    deem_catch_up(run, &actor);
    return outcome;
}

/* What a step calls. */
typedef struct Callee {
    Run *run;
    uint32_t ability;
    Value arguments[MAX_PARAMETERS];
    uint32_t given;
    bool can_start;
} Callee;

static void check_callee(Worker *worker, void *context, uint32_t unused) {
    (void)unused;
    Callee *callee = context;
    Scorer scorer = scorer_of(worker, callee->run->slot);
    const Option *option = option_at(type_of(scorer.view, scorer.agent), callee->ability);
    if (callee->given == option->parameters.count) {
        Scorer within = deem_scorer_within(&scorer, callee->ability, callee->arguments, NULL);
        callee->can_start = deem_has_option_left(&within);
        return;
    }
    const Entry *best = deem_score_call(&scorer, callee->ability, callee->arguments, callee->given);
    if (best) copy_arguments(option, callee->arguments, best->arguments);
    callee->can_start = best != NULL;
}

static Phase refuse(Run *run, const Option *option, Obstacle obstacle) {
    if (obstacle.unmet) return fail(run, obstacle.unmet->text, "is false");
    return fail(run, option->label.text,
                obstacle.drop == DEEM_DROP_NO_ARGUMENTS ? "is given what is gone or claimed"
                                                        : "is cooling down");
}

static bool is_met(const Run *run, const Option *option, const Value *arguments) {
    Scope scope = scope_of(run->world, run->slot, arguments);
    return option->is_goal && !deem_first_false(&scope, option->conditions);
}

/* PHASE_RUNNING if it may start. */
static Phase check_call(Run *run, uint32_t index, Callee *callee) {
    const Actor actor = deem_actor_in(run);
    const Option *option = option_at(actor.type, callee->ability);
    if (callee->given < option->parameters.count) {
        deem_run_on_tick_thread(run->world, check_callee, callee);
        return callee->can_start ? PHASE_RUNNING
                                 : fail(run, option->label.text, "has no arguments to start with");
    }
    if (is_met(run, option, callee->arguments)) return PHASE_SUCCEEDED;
    const Obstacle obstacle =
        deem_obstacle_to(&actor, callee->ability, callee->arguments, NULL, IGNORES_RETRY);
    if (obstacle.drop) return refuse(run, option, obstacle);
    /* The rehearsal has found it an option. */
    if (!is_group(option) || (option->is_once && deem_follows_script(run, index)))
        return PHASE_RUNNING;
    deem_run_on_tick_thread(run->world, check_callee, callee);
    return callee->can_start ? PHASE_RUNNING
                             : fail(run, option->label.text, "has no option that could start");
}

static Phase begin_call(Run *run, uint32_t index, Callee *callee) {
    World *world = run->world;
    const AgentType *type = type_of_track(world, run->track);
    const Option *option = option_at(type, callee->ability);
    const Phase phase = check_call(run, index, callee);
    if (phase != PHASE_RUNNING) return phase;
    const bool is_too_deep = run->track->nesting->depth + 1 >= MAX_CALL_DEPTH;
    Track *track = is_too_deep ? NULL : deem_add_track(world, run->slot, run->track, index);
    if (!track) {
        if (world->failure == DEEM_OK)
            deem_warn(
                world, step_at(run, index)->place, run->slot,
                is_too_deep
                    ? "`%s` is not run: that is past the limit of %d actions within each other"
                    : "`%s` is not run: that is past the limit of %d actions at once",
                option->label.text, is_too_deep ? MAX_CALL_DEPTH : MAX_TRACKS);
        return fail(run, option->label.text,
                    is_too_deep ? "is nested too deep" : "is one action too many");
    }
    track->nesting->is_called = true;
    track->nesting->inherits_script = !option->is_goal && deem_follows_script(run, index);
    deem_set_pending(world, track, callee->ability, callee->arguments);
    if (!deem_is_pending_ready(type, track)) return PHASE_RUNNING;
    deem_start_pending(world, track);
    const Actor outer = deem_actor_in(run);
    const Actor inner = actor_for(&outer, track);
    deem_begin_action(&inner, track->running, track->arguments, false);
    return PHASE_RUNNING;
}

/* A call whose track was taken away, as by a reload, begins anew. */
static Phase follow_call(Run *run, uint32_t index) {
    const Track *track = track_of_step(run->track, index);
    const uint32_t ability = track->running != NO_INDEX ? track->running : track->pending;
    const Step *step = step_at(run, index);
    const Option *option =
        step->kind == STEP_RUN   ? &run->scope.view->model->options.items[step->callee]
        : ability < PENDING_STOP ? option_at(type_of_track(run->world, track), ability)
                                 : NULL;
    const deem_reason outcome = act_within(run, index);
    if (track_of_step(run->track, index) || is_cut_off(run->agent, run->track))
        return PHASE_RUNNING;
    if (!outcome) return go_on_at(run, -INFINITY);
    if (outcome == DEEM_REASON_SUCCEEDED) return PHASE_SUCCEEDED;
    return option ? fail(run, option->label.text, "failed") : fail(run, NULL, "its option failed");
}

static bool is_out_of_steps(const Run *run) {
    return run->world->steps_taken >= MOST_STEPS_A_TICK;
}

Phase deem_run_call_option(Run *run, uint32_t index) {
    const Track *track = track_of_step(run->track, index);
    if (track) {
        const bool was_ended =
            track->running == NO_INDEX && track->pending == NO_INDEX && track->action == NO_INDEX;
        const Phase phase = follow_call(run, index);
        if (!was_ended || phase != PHASE_RUNNING || is_cut_off(run->agent, run->track) ||
            track_of_step(run->track, index))
            return phase;
    }
    if (is_out_of_steps(run)) return go_on_at(run, -INFINITY);
    const Step *step = step_at(run, index);
    Callee callee = {
        run, map_get(&type_of_track(run->world, run->track)->tables->callees, step->callee)};
    run->scope.has_faulted = false;
    EACH (const Expr, argument, step->arguments)
        callee.arguments[callee.given++] = deem_evaluate(&run->scope, *argument);
    if (run->scope.has_faulted) return fail(run, "run", "is given no value");
    const Phase phase = begin_call(run, index, &callee);
    return phase == PHASE_RUNNING ? follow_call(run, index) : phase;
}

static Phase call_scripted_option(Run *run, uint32_t index) {
    const Value *choice = deem_next_choice(run, index);
    if (!choice) return fail(run, run->action->label.text, OFF_SCRIPT);
    const Option *option = option_at(type_of_track(run->world, run->track), choice->words[2]);
    Callee callee = {run, choice->words[2], .given = option->parameters.count};
    copy_arguments(option, callee.arguments, choice + 1);
    const Phase phase = begin_call(run, index, &callee);
    return phase == PHASE_RUNNING ? follow_call(run, index) : phase;
}

static void decide_now(Worker *worker, void *context, uint32_t unused) {
    (void)unused;
    Track *group = context;
    const Scorer outer = scorer_of(worker, group->slot);
    Scorer within = deem_scorer_within(&outer, group->action, group->action_arguments, group);
    const Decision *decision = deem_decide_within(&within, &worker->scratch);
    if (decision->draw)
        agent_of(worker->world, group->slot)->memory.random = decision->draw->random;
    deem_follow_decision(worker->world, group, decision);
}

/* No option runs, so it ends unless one could start. */
static Phase end_if_nothing_is_left(Run *run, uint32_t index, bool decides_itself) {
    if (deem_group_has_option(run->world, run->track))
        return decides_itself ? go_on_at(run, -INFINITY) : PHASE_RUNNING;
    if (run->action->is_once)
        return fail(run, run->action->label.text, "has no option that could start");
    return run->track->steps[index].outcome == DEEM_REASON_FAILED
               ? fail(run, NULL, "its last option failed")
               : PHASE_SUCCEEDED;
}

Phase deem_run_options(Run *run, uint32_t index) {
    Track *group = run->track;
    StepState *state = &group->steps[index];
    const bool is_once = run->action->is_once;
    /* A passive agent never thinks. */
    const bool decides_itself = is_once || run->agent->is_passive;
    const bool is_new = state->phase == PHASE_WAITING;
    if (is_new) note_track_changed(run->scope.view, group);
    state->phase = PHASE_RUNNING;
    if (!track_of_step(group, index) && (is_new || decides_itself)) {
        if (is_once && deem_follows_script(run, index)) return call_scripted_option(run, index);
        deem_run_on_tick_thread(run->world, decide_now, group);
    }
    if (is_once && track_of_step(group, index)) {
        const Phase phase = follow_call(run, index);
        if (phase != PHASE_RUNNING || track_of_step(group, index)) return phase;
    } else if (!is_once) {
        const deem_reason outcome = act_within(run, index);
        if (outcome) state->outcome = (uint8_t)outcome;
    }
    if (track_of_step(group, index) || is_cut_off(run->agent, run->track)) return PHASE_RUNNING;
    return end_if_nothing_is_left(run, index, decides_itself);
}

Phase deem_run_become(Run *run, uint32_t index) {
    run->agent->extras->becomes = step_at(run, index)->callee + 1;
    attend_soon(&run->world->state, run->slot);
    run->has_become = true;
    return go_on_at(run, -INFINITY);
}
