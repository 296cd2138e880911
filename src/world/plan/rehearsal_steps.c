/* The instructions of a rehearsal that take more than a few words: calls, goals and repeats. */
#include "state/sets.h"
#include "world/plan/rehearser.h"

bool deem_reach_limit(Rehearser *rehearser, Place place, const char *limit, uint32_t value) {
    rehearser->is_at_limit = true;
    return deem_dead_end(rehearser, place, "it is past %s of %u", limit, value);
}

bool deem_imagine_effects(Rehearser *rehearser, Effects effects, const Value *arguments) {
    Scope scope = imagined_scope(rehearser, arguments);
    const Effect *refused = deem_draft_effects(&scope, effects, 0);
    return !refused || deem_dead_end(rehearser, refused->place, "`%s` is refused", refused->text);
}

bool deem_may_start(Rehearser *rehearser, const Instruction *start, const Value *arguments) {
    const uint32_t ability = start->ability;
    const Option *option = option_at(rehearser->type, ability);
    const Slot agent = rehearser->request->plan.agent;
    if (view_cooldown(rehearser->view, agent, ability, arguments,
                      start->is_option ? IGNORES_RESTING : IGNORES_RETRY))
        return deem_dead_end_at(rehearser, ability, arguments, option->label.place,
                                "is cooling down", NULL);
    if (!is_available(rehearser->view, agent, option, arguments))
        return deem_dead_end_at(rehearser, ability, arguments, option->label.place,
                                "is given what is gone or claimed", NULL);
    return option->is_goal || rehearser->frame->depth + start->depth < MAX_CALL_DEPTH ||
           deem_reach_limit(rehearser, option->label.place,
                            "the limit on actions within each other", MAX_CALL_DEPTH);
}

bool deem_has_imagined_option(Rehearser *rehearser, const Instruction *group) {
    const Value *arguments = arguments_at(rehearser, group);
    const Scorer outer = imagined_scorer(rehearser);
    Scorer within = deem_scorer_within(&outer, group->ability, arguments, NULL);
    within.is_tracing = false;
    return deem_has_option_left(&within) ||
           deem_dead_end_at(rehearser, group->ability, arguments,
                            option_at(rehearser->type, group->ability)->label.place,
                            "has no option that could start", NULL);
}

bool deem_imagine_arguments(Rehearser *rehearser, const Instruction *run) {
    const Indexes written = run->step->arguments;
    const Option *callee = option_at(rehearser->type, run->callee);
    Value *given = rehearser->frame->locals + run->target;
    Scope scope = imagined_scope(rehearser, arguments_at(rehearser, run));
    for (uint32_t i = 0; i < written.count; i++) given[i] = deem_evaluate(&scope, written.items[i]);
    if (scope.has_faulted)
        return deem_dead_end(rehearser, run->step->place, "`run` is given no value");
    if (written.count == callee->parameters.count) return true;
    Scorer scorer = imagined_scorer(rehearser);
    const Entry *best = deem_score_call(&scorer, run->callee, given, written.count);
    best ? copy_arguments(callee, given, best->arguments) : deem_note_dropped(rehearser, &scorer);
    return best != NULL;
}

/* The same whenever the rehearsal comes to this call by the same choices. */
static uint64_t key_of_call(const Rehearser *rehearser, uint32_t goal, const Value *arguments) {
    const uint32_t count = option_at(rehearser->type, goal)->parameters.count;
    uint64_t key = hash_add(scramble((uint64_t)goal << 32 | rehearser->call_count),
                            arguments_key(arguments, count));
    EACH (const ChoicePoint, point, rehearser->points) key = hash_add(key, point->taken);
    return key;
}

static void step_goal(Rehearser *rehearser, uint64_t until) {
    Planner *planner = rehearser->request->planner;
    const uint64_t done = deem_planner_result(planner)->work;
    if (done < until && deem_planner_step(planner, until - done) != DEEM_OK)
        deem_arena_fail(rehearser->scratch);
}

/* In a world that keeps changing, what is remembered may never be asked for again. */
static bool may_await_goal(const Rehearser *rehearser) {
    const RehearsalRequest *request = rehearser->request;
    return deem_planner_is_sealed(request->planner) &&
           request->goals->work <= 2 * (uint64_t)request->plan.settings.max_nodes &&
           deem_may_remember_goal(rehearser->type);
}

/* False if the search is left to go on. One that is past the rehearsal's `max_nodes` is cut off. */
static bool search_for_goal(Rehearser *rehearser, uint32_t goal, const Value *arguments) {
    enum { LEAST_WORK = 2048 };
    const RehearsalRequest *own = rehearser->request;
    PlanRequest request = {own->plan.agent,
                           goal,
                           arguments,
                           NULL,
                           own->plan.settings,
                           meters_of(rehearser->worker),
                           .draft = &rehearser->draft,
                           .memory = own->plan.memory};
    if (deem_planner_start(own->planner, &request) != DEEM_OK) deem_arena_fail(rehearser->scratch);
    const uint64_t max_nodes = own->plan.settings.max_nodes;
    const uint64_t most = max_nodes + 1 - MIN(rehearser->nodes, max_nodes);
    if (own->goals) {
        step_goal(rehearser, MIN(MAX(own->allowance, LEAST_WORK), most));
        if (deem_planner_result(own->planner)->work < most && may_await_goal(rehearser))
            return false;
    }
    step_goal(rehearser, most);
    return true;
}

static bool plan_goal(Rehearser *rehearser, uint32_t goal, const Value *arguments) {
    Planner *planner = rehearser->request->planner;
    const RehearsedGoals *goals = rehearser->request->goals;
    const PlanResult *result = deem_planner_result(planner);
    PlanResult recalled;
    if (goals && goals->words.count &&
        deem_recall_goal(goals, rehearser->type, key_of_call(rehearser, goal, arguments), &recalled,
                         rehearser->scratch)) {
        result = &recalled;
        if (!rehearser->replayed.count) rehearser->recalled_work += recalled.work;
    } else if (!search_for_goal(rehearser, goal, arguments)) {
        rehearser->awaited_goal = goal + 1;
        rehearser->awaited_call = key_of_call(rehearser, goal, arguments);
        return false;
    }
    rehearser->nodes += result->work;
    rehearser->is_at_limit |= result->outcome == DEEM_PLAN_LIMIT;
    bool has_plan = result->outcome == DEEM_PLAN_FOUND;
    if (!has_plan) deem_note_no_plan(rehearser, goal, arguments);
    for (uint32_t i = 0; has_plan && i < result->steps.count; i++) {
        const PlannedStep *step = &result->steps.items[i];
        const Option *action = option_at(rehearser->type, step->ability);
        const Value *kept = arena_copy(rehearser->scratch, step->arguments,
                                       action->parameters.count, sizeof(Value));
        has_plan = deem_imagine_effects(rehearser, action->effects, kept) &&
                   deem_imagine_effects(rehearser, action->expects, kept) &&
                   list_action(rehearser, step->ability, step->cost, kept);
    }
    deem_planner_cancel(planner);
    return has_plan;
}

static bool imagine_goal(Rehearser *rehearser, const Instruction *call, const Value *arguments) {
    const Option *goal = option_at(rehearser->type, call->ability);
    Scope scope = imagined_scope(rehearser, arguments);
    if (!deem_first_false(&scope, goal->conditions)) return true;
    if (!deem_may_start(rehearser, call, arguments)) return false;
    const Formula *unmet = deem_first_false(&scope, goal->requires);
    if (!unmet) unmet = deem_first_false(&scope, goal->whiles);
    return unmet ? deem_dead_end_at(rehearser, call->ability, arguments, unmet->place, "needs",
                                    unmet->text)
                 : plan_goal(rehearser, call->ability, arguments);
}

/* The same for two states, whatever the order of their writes. */
static uint64_t state_digest(const Rehearser *rehearser) {
    uint64_t digest = 0;
    EACH (const Write, write, rehearser->draft) {
        const Variable *variable = &rehearser->view->model->variables.items[write->variable];
        if (!same_value(write->stored,
                        view_stored_at(rehearser->view, variable, write->owner, write->key)))
            digest +=
                hash_add(scramble(cell_id(variable, write->variable, write->owner, write->key)),
                         arguments_key(&write->stored, 1));
    }
    return digest;
}

static bool meets_itself(const Option *action, const Frame *call) {
    for (const Frame *outer = call->caller; outer; outer = outer->caller) {
        if (outer->ability == call->ability && outer->state == call->state &&
            same_arguments(action, outer->locals, call->locals))
            return true;
    }
    return false;
}

static Frame *push_frame(Rehearser *rehearser, const Frame *head, uint32_t local_count) {
    Frame *frame = arena_take(rehearser->scratch, 1, sizeof *head + local_count * sizeof(Value));
    *frame = *head;
    return rehearser->frame = frame;
}

const Instruction *deem_imagine_call(Rehearser *rehearser, const Instruction *call,
                                     const Value *arguments, const Instruction *return_to) {
    const Ability *callee = &rehearser->type->abilities.items[call->ability];
    rehearser->nodes++;
    rehearser->call_count++;
    if (callee->option->is_goal) return imagine_goal(rehearser, call, arguments) ? return_to : NULL;
    if (!deem_may_start(rehearser, call, arguments)) return NULL;
    const Routine *routine = &rehearser->code->routines[call->ability];
    const Frame head = {rehearser->frame, return_to, call->ability,
                        rehearser->frame->depth + call->depth,
                        callee->may_recur ? state_digest(rehearser) : 0};
    Frame *frame = push_frame(rehearser, &head, routine->local_count);
    copy_arguments(callee->option, frame->locals, arguments);
    if (!callee->may_recur || !meets_itself(callee->option, frame))
        return instruction_at(rehearser, routine->entry);
    deem_dead_end_at(rehearser, call->ability, arguments, callee->option->label.place,
                     "leads back to itself with nothing changed", NULL);
    return NULL;
}

/* `left` says what is left of the repeat. */
static const Instruction *begin_pass(Rehearser *rehearser, const Instruction *repeat,
                                     const Frame *left) {
    Frame pass = *left;
    const Step *step = repeat->step;
    rehearser->frame = pass.caller;
    const Value *arguments = arguments_at(rehearser, repeat);
    Scope scope = imagined_scope(rehearser, arguments);
    if (step->conditions.count ? deem_first_false(&scope, step->conditions) != NULL
                               : !pass.passes_left--)
        return instruction_at(rehearser, repeat->target);
    rehearser->nodes++;
    Frame *frame = push_frame(rehearser, &pass, repeat->count);
    for (uint32_t i = 0; i < step->parameter_count; i++) frame->locals[i] = arguments[i];
    if (frame->members) frame->locals[step->parameter_count] = word_value(*frame->members++);
    return repeat + 1;
}

const Instruction *deem_imagine_repeat(Rehearser *rehearser, const Instruction *repeat) {
    const Step *step = repeat->step;
    Scope scope = imagined_scope(rehearser, arguments_at(rehearser, repeat));
    const int32_t times = step->amount ? deem_evaluate(&scope, step->amount).i : 0;
    if (scope.has_faulted) {
        deem_dead_end(rehearser, step->place, "`times` is given no number");
        return NULL;
    }
    ARRAY(uint32_t) members = {0};
    SetIterator cursor;
    if (step->set) deem_set_open(&cursor, &scope, step->set);
    while (step->set && (scope.members[0] = deem_set_next(&cursor))) {
        if (!step->filter || deem_evaluate_bool(&scope, step->filter))
            ARENA_PUSH(rehearser->scratch, members, scope.members[0]);
    }
    return begin_pass(rehearser, repeat,
                      &(Frame){rehearser->frame, NULL, NO_INDEX, rehearser->frame->depth,
                               .passes_left = step->set ? members.count : (uint32_t)MAX(times, 0),
                               members.items});
}

const Instruction *deem_imagine_next_pass(Rehearser *rehearser, const Instruction *repeat) {
    return begin_pass(rehearser, repeat, rehearser->frame);
}
