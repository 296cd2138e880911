/* The tree of an action's steps. */
#include "world/act/steps.h"
#include "model/visit.h"
#include "state/call.h"
#include "world/act/act.h"
#include "world/core/api.h"
#include "world/core/events.h"
#include "world/entity/entities.h"
#include "world/intent/intent.h"
#include "world/level/level.h"
#include "world/sense/percepts.h"
#include "world/sense/sense.h"
#include "world/social/requests.h"

static void stop_range(Run *run, uint32_t first, uint32_t end, deem_reason reason);

Run deem_run_of(const Actor *actor) {
    Track *track = actor->track;
    Run run = {actor->world,
               actor->slot,
               actor->agent,
               track,
               running_action(actor),
               deem_action_scope(actor->world, track, track->action_arguments),
               actor->now,
               actor->deadline,
               INFINITY};
    run.scope.nodes = &actor->world->way_budget.used;
    return run;
}

Actor deem_actor_in(const Run *run) {
    const View *view = run->scope.view;
    return (Actor){run->world, view,     run->slot,     run->agent, type_of(view, run->slot),
                   run->track, run->now, run->deadline, INFINITY};
}

void deem_catch_up(Run *run, const Actor *actor) {
    run->now = actor->now;
    run->next_at = MIN(run->next_at, actor->next_at);
    run->has_unlocked |= actor->has_unlocked;
}

void deem_stop_steps(const Actor *actor, uint32_t first, uint32_t end, deem_reason reason) {
    Run run = deem_run_of(actor);
    if (run.action) stop_range(&run, first, end, reason);
}

/* What was kept waiting by a lock gets its turn before the next step begins. */
static bool should_yield(Run *run, uint32_t next) {
    if (!run->has_unlocked || run->track->steps[next].phase != PHASE_WAITING) return false;
    run->has_unlocked = false;
    const Actor actor = deem_actor_in(run);
    return deem_is_overdue(&actor);
}

Phase deem_run_in_order(Run *run, uint32_t index, Phase goes_on) {
    EACH_CHILD_STEP (child, run->action, index) {
        if (should_yield(run, child)) return go_on_at(run, -INFINITY);
        Phase phase = deem_run_step(run, child);
        if (phase != goes_on) return phase;
    }
    return goes_on;
}

/* The child that ends a `race`, or fails a `together`. */
typedef struct Winner {
    uint32_t child; /* 0 while there is none */
    Phase phase;
    Cause cause;
} Winner;

/* It ends only when what it has cut off has taken its exits. */
static Phase await_losers(Run *run, uint32_t index, double deadline) {
    Actor actor = deem_actor_in(run);
    actor.deadline = deadline;
    bool have_left =
        deem_stop_children(&actor, index, step_at(run, index)->end, DEEM_REASON_INTERRUPTED);
    deem_catch_up(run, &actor);
    return have_left ? run->track->steps[index].outcome : PHASE_RUNNING;
}

static Phase run_at_once(Run *run, uint32_t index, bool is_race) {
    StepState *state = &run->track->steps[index];
    if (state->outcome) {
        run->cause = (Cause){is_race ? "race" : "together", "failed"};
        return await_losers(run, index, run->deadline);
    }
    View *view = &run->world->state.view;
    const double began = run->now;
    const double deadline = run->deadline;
    const double time_seen = view->time;
    double latest = run->now;
    Winner winner = {0};
    bool is_any_running = false;
    /* Waits go first, so that the other steps get no further than a time-out lets them. */
    for (int pass = 0; pass < 2; pass++) {
        EACH_CHILD_STEP (child, run->action, index) {
            if ((run->action->steps.items[child].kind == STEP_WAIT) != (pass == 0)) continue;
            run->now = began;
            view->time = time_seen;
            Phase phase =
                is_cut_off(run->agent, run->track) ? PHASE_RUNNING : deem_run_step(run, child);
            is_any_running |= phase == PHASE_RUNNING;
            latest = MAX(latest, run->now);
            if (phase == PHASE_RUNNING || (!is_race && phase == PHASE_SUCCEEDED)) continue;
            if (!winner.child || run->now < run->deadline || child < winner.child) {
                winner = (Winner){child, phase, run->cause};
                run->deadline = run->now;
            }
        }
    }
    double ended_at = winner.child ? run->deadline : latest;
    run->deadline = deadline;
    run_until(run, latest);
    run->now = ended_at;
    if (!winner.child) return is_any_running ? PHASE_RUNNING : PHASE_SUCCEEDED;
    stop_range(run, index + 1, run->action->steps.items[index].end, DEEM_REASON_INTERRUPTED);
    run->cause = winner.cause;
    if (!run->track->nesting->children) return winner.phase;
    state->outcome = (uint8_t)winner.phase;
    return await_losers(run, index, run->now);
}

Phase deem_pass_time(Run *run, StepState *state, double seconds) {
    if (state->phase == PHASE_WAITING) {
        if (isnan(seconds)) return fail(run, "wait", "is given no number");
        state->until = run->now + MAX(seconds, 0);
    }
    if (!is_due(state->until, run->deadline)) return go_on_at(run, state->until);
    run_until(run, state->until);
    return PHASE_SUCCEEDED;
}

static Phase deem_run_despawn(Run *run, uint32_t index) {
    Slot entity = deem_evaluate(&run->scope, step_at(run, index)->subject).u;
    World *world = run->world;
    if (entity && entity == world->acting) {
        world->has_despawned_itself = true;
    } else if (entity && run->slot != world->acting) {
        /* An exit that is taken outside of the agent's turn. */
        deem_check_memory(world, ARRAY_PUSH(&world->allocator, world->deferred_despawns,
                                            handle_of(run->scope.view, entity)));
    } else if (entity) {
        deem_spare_target(run->world, run->track, entity);
        deem_despawn(run->world, entity);
    }
    return PHASE_SUCCEEDED;
}

static Phase deem_run_emit(Run *run, uint32_t index) {
    const Step *step = step_at(run, index);
    Slot target = first_entity(run->action, run->track->action_arguments);
    const View *view = run->scope.view;
    deem_value values[MAX_PARAMETERS];
    run->scope.has_faulted = false;
    for (uint32_t i = 0; i < step->arguments.count; i++) {
        const Node *node = model_node(view->model, step->arguments.items[i]);
        values[i] = deem_value_export(view, node->type, node->enumeration,
                                      deem_evaluate(&run->scope, step->arguments.items[i]));
    }
    if (run->scope.has_faulted) return fail(run, "emit", "is given no value");
    deem_post_step_event(run->world, run->track,
                         (deem_event){.kind = DEEM_EVENT_EMIT,
                                      .target = handle_of(view, target),
                                      .name = step->signal.name,
                                      .text = step->signal.text,
                                      .args = values,
                                      .arg_count = step->arguments.count});
    deem_note_signal(run->world, run->slot, step->signal.name);
    return PHASE_SUCCEEDED;
}

static Phase deem_run_spawn(Run *run, uint32_t index) {
    const Step *step = step_at(run, index);
    World *world = run->world;
    if (deem_spawn_all(world, &step->spawns, 1, &run->scope) == DEEM_OK) return PHASE_SUCCEEDED;
    deem_warn(world, step->place, run->slot, "`spawn` fails: %s", world->error);
    return fail(run, "spawn", "is refused");
}

static Phase deem_run_set(Run *run, uint32_t index) {
    const Step *step = step_at(run, index);
    const Effect *refused = deem_apply_effects(run->world, run->scope, step->effects, 0);
    return refused ? fail(run, refused->text, "is refused") : PHASE_SUCCEEDED;
}

static Phase deem_run_check(Run *run, uint32_t index) {
    const Step *step = step_at(run, index);
    const Formula *unmet = deem_first_false(&run->scope, step->conditions);
    return unmet ? fail(run, unmet->text, "is false") : PHASE_SUCCEEDED;
}

static Phase deem_run_wait(Run *run, uint32_t index) {
    StepState *state = &run->track->steps[index];
    bool is_new = state->phase == PHASE_WAITING;
    return deem_pass_time(
        run, state, is_new ? deem_evaluate_float(&run->scope, step_at(run, index)->amount) : 0);
}

static Phase deem_run_forget(Run *run, uint32_t index) {
    deem_forget(run->world, run->slot, deem_evaluate(&run->scope, step_at(run, index)->subject).u);
    return PHASE_SUCCEEDED;
}

static Phase deem_run_sequence(Run *run, uint32_t index) {
    /* A lock holds from its first step on. */
    run->track->steps[index].phase = PHASE_RUNNING;
    return deem_run_in_order(run, index, PHASE_SUCCEEDED);
}

static Phase deem_run_first_of(Run *run, uint32_t index) {
    StepState *states = run->track->steps;
    if (states[index].phase == PHASE_WAITING && deem_follows_script(run, index)) {
        const Value *choice = deem_next_choice(run, index);
        if (!choice) return fail(run, "first_of", OFF_SCRIPT);
        EACH_CHILD_STEP (child, run->action, index) {
            if (child != choice->words[2]) states[child].phase = PHASE_FAILED;
        }
    }
    return deem_run_in_order(run, index, PHASE_FAILED);
}

static Phase deem_run_together(Run *run, uint32_t index) {
    return run_at_once(run, index, false);
}

static Phase deem_run_race(Run *run, uint32_t index) {
    return run_at_once(run, index, true);
}

static void deem_stop_requests(Run *run, uint32_t index, deem_reason reason) {
    (void)reason;
    deem_drop_requests(run->world, run->slot, request_step(run->track, index));
}

#define deem_stop_nothing NULL
#define STEP_CODE(name, id, read, run, stop, flags) [id] = {deem_run_##run, deem_stop_##stop},

static const struct {
    Phase (*run)(Run *run, uint32_t index);
    void (*stop)(Run *run, uint32_t index, deem_reason reason);
} step_code[] = {STEP_KINDS(STEP_CODE)};

static void stop_range(Run *run, uint32_t first, uint32_t end, deem_reason reason) {
    for (uint32_t i = first; i < end; i++) {
        StepState *state = &run->track->steps[i];
        if (state->phase != PHASE_RUNNING) continue;
        state->phase = PHASE_FAILED;
        StepKind kind = step_at(run, i)->kind;
        if (step_code[kind].stop) step_code[kind].stop(run, i, reason);
    }
}

typedef struct WayCheck {
    const Model *model;
    bool has_any;
} WayCheck;

static void check_for_ways(void *context, Expr expr) {
    WayCheck *check = context;
    check->has_any |= deem_count_ways(check->model, expr) != 0;
}

/* A step with a `path_length` waits for its share of the budget, as a move does. An exit cannot. */
static NEVER_INLINE bool waits_for_ways(Run *run, uint32_t index) {
    WayCheck check = {run->scope.view->model};
    deem_visit_step(step_at(run, index), check_for_ways, &check);
    return check.has_any && run->slot == run->world->acting && !run->track->nesting->is_exiting &&
           !deem_may_search(run->world, run->slot);
}

Phase deem_run_step(Run *run, uint32_t index) {
    StepState *state = &run->track->steps[index];
    if (state->phase > PHASE_RUNNING) return state->phase;
    if (state->phase == PHASE_WAITING && has_walls(run->scope.view) && waits_for_ways(run, index))
        return go_on_at(run, -INFINITY);
    run->world->steps_taken += state->phase == PHASE_WAITING;
    state->phase = (uint8_t)step_code[step_at(run, index)->kind].run(run, index);
    if (run->scope.warnings)
        deem_warn_of_evaluation(run->world, &run->scope, run->action->steps.items[index].place);
    if (run->action->steps.items[index].kind == STEP_LOCKED && state->phase != PHASE_RUNNING) {
        run->has_unlocked = true;
    }
    return state->phase;
}
