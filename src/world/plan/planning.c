/* The phase in which agents plan. They queue for a few search slots, and the tick's budget is dealt
 * out among the search slots in rounds, so a long search neither blocks short ones nor starves. */
#include "world/core/api.h"
#include "world/core/events.h"
#include "world/core/meters.h"
#include "world/core/workers.h"
#include "world/intent/intent.h"
#include "world/plan/plan.h"
#include "world/plan/rehearsal.h"

enum { LEAST_ALLOWANCE = 64, NODES_OF_REQUEST = 2 };

static void fill_search_slot(World *world, SearchSlot *search_slot) {
    State *state = &world->state;
    for (; !search_slot->agent && state->queue_head < state->queue.count; state->queue_head++) {
        Track *track = deem_queued_track(world, state->queue.items[state->queue_head]);
        if (track && !deem_assign_search_slot(world, search_slot, track)) return;
    }
}

static bool is_rehearsing(const World *world, const SearchSlot *search_slot) {
    return !option_at(type_of_track(world, search_slot->track), search_slot->track->pending)
                ->is_goal;
}

static const PlanResult *result_of(const World *world, const SearchSlot *search_slot) {
    return is_rehearsing(world, search_slot) ? &search_slot->rehearsed.result
                                             : deem_planner_result(search_slot->planner);
}

static RehearsalRequest rehearsal_request_of(const World *world, const SearchSlot *search_slot) {
    const Rehearsal *rehearsal = search_slot->track->nesting->rehearsal;
    return (RehearsalRequest){deem_plan_request_of(world, search_slot->track),
                              search_slot->planner,
                              rehearsal->seed,
                              {rehearsal->path.items, rehearsal->path.count},
                              rehearsal->nodes,
                              search_slot->allowance,
                              rehearsal->is_at_limit};
}

static void rehearse_a_while(Worker *worker, SearchSlot *search_slot) {
    RehearsalRequest request = rehearsal_request_of(worker->world, search_slot);
    search_slot->status = DEEM_ERROR_MEMORY;
    search_slot->rehearsed = (Rehearsed){{DEEM_PLAN_IDLE}};
    search_slot->rehearsed = deem_rehearse(worker, &request, &worker->results);
    search_slot->status = DEEM_OK;
}

static void plan_a_while(Worker *worker, SearchSlot *search_slot) {
    if (!search_slot->has_begun) {
        PlanRequest request = deem_plan_request_of(worker->world, search_slot->track);
        request.meters = meters_of(worker);
        search_slot->status = deem_planner_start(search_slot->planner, &request);
    }
    uint64_t done = deem_planner_result(search_slot->planner)->work - search_slot->work;
    if (search_slot->status == DEEM_OK && done < search_slot->allowance) {
        deem_planner_set_meters(search_slot->planner, meters_of(worker));
        search_slot->status =
            deem_planner_step(search_slot->planner, search_slot->allowance - done);
    }
}

static void search_a_while(Worker *worker, void *context, uint32_t index) {
    SearchSlot *search_slot = ((SearchSlot **)context)[index];
    double began = timing_start(worker->world);
    is_rehearsing(worker->world, search_slot) ? rehearse_a_while(worker, search_slot)
                                              : plan_a_while(worker, search_slot);
    timing_stop(worker, METER_PLAN, type_index_of(&worker->world->state.view, search_slot->agent),
                began, !search_slot->has_begun);
}

static bool add_step(World *world, Track *track, const PlannedStep *step) {
    Plan *plan = &track->goal_state->proposal;
    const Option *action = option_at(type_of_track(world, track), step->ability);
    uint32_t end = plan->words.count + 1 + action->parameters.count;
    if (!ARRAY_RESERVE(&world->state.small, plan->words, end))
        return deem_check_memory(world, false);
    Value *head = plan->words.items + plan->words.count;
    *head = plan_step_head(step->ability, step->cost);
    copy_arguments(action, head + 1, step->arguments);
    plan->words.count = end;
    plan->length++;
    return true;
}

static bool propose_plan(World *world, Track *track, const Option *goal, const PlanResult *result) {
    EACH (const PlannedStep, step, result->steps) {
        if (!add_step(world, track, step)) return false;
    }
    PlannedStep last =
        goal->is_action_goal
            ? deem_last_step_of_action_goal(world, track->slot, goal, track->pending_arguments)
            : (PlannedStep){0};
    track->goal_state->proposal.cost = (float)(result->cost + last.cost);
    return !goal->is_action_goal || add_step(world, track, &last);
}

static bool propose_script(World *world, Rehearsal *rehearsal, const Rehearsed *rehearsed) {
    if (!deem_check_memory(world, ARRAY_RESERVE(&world->state.small, rehearsal->proposal,
                                                rehearsed->script.count)))
        return false;
    EACH (const Value, word, rehearsed->script)
        rehearsal->proposal.items[rehearsal->proposal.count++] = *word;
    return rehearsal->is_ready = true;
}

static void keep_path(World *world, Rehearsal *rehearsal, const Rehearsed *rehearsed) {
    rehearsal->nodes = rehearsed->result.work;
    rehearsal->is_at_limit = rehearsed->is_at_limit;
    rehearsal->path.count = 0;
    if (!deem_check_memory(
            world, ARRAY_RESERVE(&world->state.small, rehearsal->path, rehearsed->path.count)))
        return;
    EACH (const uint32_t, alternative, rehearsed->path)
        rehearsal->path.items[rehearsal->path.count++] = *alternative;
}

static bool think_again(World *world, Slot slot) {
    if (world->state.think_flags[slot] & IS_DORMANT) return false;
    /* Only a round's last few can be of the same agent. */
    for (uint32_t i = 1; i <= MIN(world->rethinkers.count, SEARCH_SLOTS); i++) {
        if (world->rethinkers.items[world->rethinkers.count - i] == slot) return true;
    }
    return deem_check_memory(world, ARRAY_PUSH(&world->allocator, world->rethinkers, slot));
}

static void explain_rehearsal(Worker *worker, void *context, uint32_t unused) {
    (void)unused;
    const SearchSlot *search_slot = context;
    RehearsalRequest request = rehearsal_request_of(worker->world, search_slot);
    request = (RehearsalRequest){request.plan, request.planner, request.seed,
                                 .allowance = UINT64_MAX, .explains = true};
    WhyLines why = deem_rehearse(worker, &request, &worker->results).why;
    NOTIFY_OBSERVERS(worker->world, found_no_way, search_slot->track, why);
}

static Cause tell_of_no_plan(World *world, SearchSlot *search_slot) {
    const Track *track = search_slot->track;
    const Option *option = option_at(type_of_track(world, track), track->pending);
    Cause cause = {.verdict = result_of(world, search_slot)->outcome == DEEM_PLAN_LIMIT
                                  ? SEARCH_GAVE_UP
                              : option->is_goal ? "no plan can reach it"
                                                : "there is no way through it"};
    deem_post_end_event(world, track, DEEM_EVENT_NO_PLAN, option, track->pending_arguments,
                        (Ending){0, cause});
    if (option->is_goal) {
        NOTIFY_OBSERVERS(world, found_no_plan, track->slot, search_slot->planner);
    } else if (world->observers) {
        deem_run_on_tick_thread(world, explain_rehearsal, search_slot);
    }
    return cause;
}

/* A running group ends before the agent thinks, if this leaves it nothing to do. */
static bool ends_its_group(World *world, const Track *track) {
    const Track *group = track->nesting->parent;
    return group && track->nesting->step != NO_INDEX &&
           (!is_deciding(type_of_track(world, track), group) ||
            !deem_group_has_option(world, group));
}

static void give_up(World *world, SearchSlot *search_slot) {
    Track *track = search_slot->track;
    const Cause cause = tell_of_no_plan(world, search_slot);
    const bool is_called = track->nesting->is_called;
    Cooldown *cooldown =
        is_called
            ? NULL
            : deem_add_cooldown(
                  world, track->slot, track->pending, track->pending_arguments, DEEM_DROP_RETRY,
                  option_at(type_of_track(world, track), track->pending)->retry_after);
    /* However short the retry, the goal stays out until the agent has found something to do. */
    if (cooldown) cooldown->is_pinned = true;
    bool was_running = deem_is_replanning(world, track);
    deem_set_pending(world, track, NO_INDEX, NULL);
    /* A step that is still leaving ends first, and the goal then plans once more. */
    if (was_running && !track->nesting->ending)
        deem_end_goal(world, track, (Ending){DEEM_REASON_FAILED, cause});
    if (track->nesting->parent) track->nesting->outcome = DEEM_REASON_FAILED;
    if (is_called) return;
    if (!cooldown || ends_its_group(world, track) || !think_again(world, track->slot))
        wake(world, track->slot);
}

/* With no steps, the goal came true while it was in the queue. */
static void conclude_as_met(World *world, Track *track) {
    if (!deem_is_replanning(world, track)) {
        deem_give_up_pending(world, track,
                             (Obstacle){DEEM_DROP_MET, track->pending, track->pending_arguments});
        return;
    }
    deem_set_pending(world, track, NO_INDEX, NULL);
    if (!track->nesting->ending) deem_end_goal(world, track, (Ending){DEEM_REASON_SUCCEEDED});
}

static void conclude(World *world, SearchSlot *search_slot) {
    Track *track = search_slot->track;
    const Slot slot = track->slot;
    const Ability *ability = &type_of_track(world, track)->abilities.items[track->pending];
    const Option *option = ability->option;
    const PlanResult *result = result_of(world, search_slot);
    const bool is_found = result->outcome == DEEM_PLAN_FOUND;
    const bool is_met =
        is_found && option->is_goal && !result->steps.count && !option->is_action_goal;
    const bool has_plan = is_seeking_better_plan(world, track);
    deem_leave_queue(world, track);
    note_any_reference(&world->state.view, slot);
    attend_soon(&world->state, slot);
    const bool has_memory = deem_check_memory(world, search_slot->status == DEEM_OK);
    if (has_plan && (!is_found || is_met)) {
        deem_set_pending(world, track, NO_INDEX, NULL);
    } else if (has_memory && !is_found) {
        give_up(world, search_slot);
    } else if (has_memory && is_met) {
        conclude_as_met(world, track);
    } else if (!has_memory || !(option->is_goal ? propose_plan(world, track, option, result)
                                                : propose_script(world, track->nesting->rehearsal,
                                                                 &search_slot->rehearsed))) {
        deem_set_pending(world, track, NO_INDEX, NULL);
        wake(world, slot);
    } else if (!ability->weighs_cost || has_plan) {
        deem_unpin_cooldowns(world, slot);
    } else if (deem_cache_plan_cost(world, track, track->goal_state->proposal.cost)) {
        think_again(world, slot);
    }
}

/* Returns the work done, which is 0 if nobody is waiting. */
static uint64_t run_round(World *world, uint64_t budget) {
    State *state = &world->state;
    SearchSlot *search_slots[SEARCH_SLOTS];
    uint32_t count = 0;
    bool may_share = true;
    uint32_t most = (uint32_t)MIN(MAX(budget / LEAST_ALLOWANCE, 1), SEARCH_SLOTS);
    for (uint32_t i = 0; i < SEARCH_SLOTS && count < most; i++) {
        SearchSlot *search_slot = &world->search_slots[state->next_search_slot];
        state->next_search_slot = (state->next_search_slot + 1) % SEARCH_SLOTS;
        fill_search_slot(world, search_slot);
        if (!search_slot->agent) continue;
        search_slots[count++] = search_slot;
        may_share &= type_of(&state->view, search_slot->agent)->tables->is_thread_safe;
    }
    for (uint32_t i = 0; i < count; i++) search_slots[i]->allowance = MAX(budget / count, 1);
    deem_parallel_for(world, search_a_while, search_slots, count, may_share);

    uint64_t done = 0;
    for (uint32_t i = 0; i < count; i++) {
        SearchSlot *search_slot = search_slots[i];
        /* What another search came to may have taken its track away. */
        if (!search_slot->agent) continue;
        const PlanResult *result = result_of(world, search_slot);
        done += result->work > search_slot->work ? result->work - search_slot->work : 1;
        state->stats.searches += !search_slot->has_begun;
        search_slot->has_begun = true;
        search_slot->work = result->work;
        if (result->outcome != DEEM_PLAN_SEARCHING) {
            conclude(world, search_slot);
        } else if (is_rehearsing(world, search_slot)) {
            keep_path(world, search_slot->track->nesting->rehearsal, &search_slot->rehearsed);
        }
    }
    return done;
}

uint64_t deem_planning_budget(const World *world, uint64_t new_requests) {
    /* Taking a request in is work too, so a tick in which thousands ask searches less. */
    uint64_t budget = world->planning_budget;
    return budget - MIN(NODES_OF_REQUEST * new_requests, budget - (budget + 7) / 8);
}

bool deem_plan_round(World *world, uint64_t *budget) {
    if (!*budget || !world->state.stats.planning) return false;
    uint64_t done = run_round(world, *budget);
    world->state.stats.nodes += done;
    *budget = done && done < *budget ? *budget - done : 0;
    return true;
}
