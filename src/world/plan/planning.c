/* The phase in which agents plan. They queue for a few search slots, and the tick's budget is dealt
 * out among the search slots in rounds. */
#include "world/core/api.h"
#include "world/core/events.h"
#include "world/core/meters.h"
#include "world/core/workers.h"
#include "world/plan/rehearsal.h"
#include "world/plan/scheduler.h"

enum { NODES_OF_REQUEST = 2 };

static const PlanResult *result_of(const World *world, const SearchSlot *search_slot) {
    if (search_slot->lead.is_on) return &search_slot->lead.told;
    return is_rehearsing(world, search_slot) ? &search_slot->rehearsed.result
                                             : deem_planner_result(search_slot->planner);
}

PlanRequest deem_request_in_slot(const World *world, const SearchSlot *search_slot) {
    PlanRequest request = deem_plan_request_of(world, search_slot->track);
    request.memory = UNITS_OF_ONE_SEARCH * deem_memory_unit(world);
    request.reads_in_steps = !search_slot->goals.is_searching;
    if (search_slot->goals.is_searching) {
        /* Only a restore asks for this, and has the arguments among the facts. */
        static const Value unknown[MAX_PARAMETERS];
        request.goal = search_slot->goals.goal;
        request.arguments = unknown;
    }
    request.has_failed_before = deem_has_failed_before(world, search_slot->track);
    return request;
}

static RehearsalRequest rehearsal_request_of(const World *world, const SearchSlot *search_slot) {
    const Rehearsal *rehearsal = search_slot->track->nesting->rehearsal;
    return (RehearsalRequest){deem_request_in_slot(world, search_slot),
                              search_slot->planner,
                              rehearsal->seed,
                              {rehearsal->path.items, rehearsal->path.count},
                              rehearsal->nodes,
                              search_slot->allowance,
                              rehearsal->is_at_limit,
                              .goals = &search_slot->goals};
}

static void rehearse_a_while(Worker *worker, SearchSlot *search_slot) {
    RehearsalRequest request = rehearsal_request_of(worker->world, search_slot);
    search_slot->status = DEEM_ERROR_MEMORY;
    search_slot->rehearsed = (Rehearsed){{DEEM_PLAN_IDLE}};
    search_slot->rehearsed = deem_rehearse(worker, &request, &worker->results);
    search_slot->status = DEEM_OK;
    if (!search_slot->rehearsed.awaited_goal) deem_trim_to_one_unit(worker->world, search_slot);
}

static void plan_a_while(Worker *worker, SearchSlot *search_slot) {
    const World *world = worker->world;
    if (search_slot->lead.is_on) {
        deem_lead_a_while(world, search_slot);
        return;
    }
    if (!search_slot->has_begun) {
        PlanRequest request = deem_request_in_slot(world, search_slot);
        request.meters = meters_of(worker);
        search_slot->status = deem_planner_start(search_slot->planner, &request);
    }
    const PlanResult *result = deem_planner_result(search_slot->planner);
    const uint64_t done = result->work - search_slot->work;
    if (result->outcome != DEEM_PLAN_SEARCHING || done >= search_slot->allowance) return;
    const PlanNeeds most = {search_slot->most_units * deem_memory_unit(world),
                            MAX(search_slot->piece, search_slot->allowance)};
    deem_planner_set_meters(search_slot->planner, meters_of(worker));
    search_slot->status =
        deem_planner_step_within(search_slot->planner, search_slot->allowance - done, most);
}

static void search_a_while(Worker *worker, void *context, uint32_t index) {
    const World *world = worker->world;
    SearchSlot *search_slot = ((SearchSlot **)context)[index];
    const Track *track = search_slot->track;
    const Option *option = option_at(type_of_track(world, track), track->pending);
    void *zone = enter_zone(world, "plan", option->label.text);
    const double began = timing_start(world);
    is_rehearsing(world, search_slot) ? rehearse_a_while(worker, search_slot)
                                      : plan_a_while(worker, search_slot);
    if (world->is_timing) {
        const double seconds = deem_clock() - began;
        const uint32_t type = type_index_of(&world->state.view, search_slot->agent);
        add_to_meter(worker, METER_PLAN, type, seconds, !search_slot->has_begun);
        add_to_meter(worker, METER_SEARCH, option->definition, seconds, !search_slot->has_begun);
    }
    leave_zone(world, zone);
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
        /* A restored search may know its end without having come to it. */
        if (world->observers) deem_planner_step(search_slot->planner, UINT64_MAX);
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
    if (search_slot->status == DEEM_OK) deem_note_setback(world, search_slot, is_found);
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

static void go_on(World *world, const Round *round, SearchSlot *search_slot) {
    deem_note_needs(world, search_slot);
    deem_consider_lead(world, search_slot);
    deem_review_band(world, round, search_slot);
}

static void await_goal(SearchSlot *search_slot) {
    search_slot->goals.is_searching = true;
    search_slot->goals.goal = search_slot->rehearsed.awaited_goal - 1;
    search_slot->goals.call = search_slot->rehearsed.awaited_call;
    search_slot->work = deem_planner_result(search_slot->planner)->work;
}

/* Has the rehearsal go on once the goal's search has ended, or is past what it could use. */
static void review_goal(World *world, SearchSlot *search_slot) {
    PlanResult result = *result_of(world, search_slot);
    const Track *track = search_slot->track;
    if (result.outcome == DEEM_PLAN_SEARCHING) {
        if (result.work <= type_of_track(world, track)->planner.max_nodes) return;
        result = (PlanResult){DEEM_PLAN_LIMIT, .work = result.work};
    }
    if (search_slot->status != DEEM_OK) return;
    if (!deem_remember_goal(world, search_slot, &result)) {
        search_slot->status = DEEM_ERROR_MEMORY;
        return;
    }
    deem_planner_cancel(search_slot->planner);
    deem_trim_to_one_unit(world, search_slot);
    search_slot->goals.is_searching = search_slot->lead.is_on = false;
    search_slot->piece = 0;
    search_slot->work = track->nesting->rehearsal->nodes;
}

/* Takes in what a search has done in its turn, and returns what that is worth. */
static uint64_t end_turn(World *world, const Round *round, SearchSlot *search_slot) {
    const PlanResult *result = result_of(world, search_slot);
    const bool was_rehearsing = is_rehearsing(world, search_slot);
    const uint64_t counted =
        search_slot->work + (was_rehearsing ? search_slot->rehearsed.recalled_work : 0);
    uint64_t done = result->work > counted ? result->work - counted : 1;
    /* One that begins in a later band has begun before. */
    world->state.stats.searches += !search_slot->has_begun && round->band == BAND_QUICK;
    search_slot->has_begun = true;
    search_slot->work = result->work;
    bool is_over = result->outcome != DEEM_PLAN_SEARCHING;
    if (was_rehearsing && search_slot->rehearsed.awaited_goal) {
        await_goal(search_slot);
        done += search_slot->work;
    } else if (search_slot->goals.is_searching) {
        review_goal(world, search_slot);
        is_over = search_slot->status != DEEM_OK;
    } else if (was_rehearsing && !is_over) {
        keep_path(world, search_slot->track->nesting->rehearsal, &search_slot->rehearsed);
    }
    is_over ? conclude(world, search_slot) : go_on(world, round, search_slot);
    return done;
}

/* Returns the work done. */
static uint64_t run_round(World *world, Round *round, PlanningBudget *budget) {
    State *state = &world->state;
    bool may_share = true, may_have_grown = false;
    for (uint32_t i = 0; i < round->count; i++)
        may_share &= type_of(&state->view, round->search_slots[i]->agent)->tables->is_thread_safe;
    deem_deal_memory(world, round);
    deem_parallel_for(world, search_a_while, round->search_slots, round->count, may_share);

    uint64_t done = 0;
    for (uint32_t i = 0; i < round->count; i++) {
        SearchSlot *search_slot = round->search_slots[i];
        /* What another search came to may have taken its track away. */
        if (!search_slot->agent) continue;
        done += end_turn(world, round, search_slot);
        may_have_grown |= search_slot->agent != 0;
    }
    if (may_have_grown) budget->closed |= deem_fit_searches(world);
    return done + deem_work_of_rethinking(world);
}

PlanningBudget deem_planning_budget(const World *world, uint64_t new_requests) {
    /* Taking a request in is work too, so a tick in which thousands ask searches less. */
    uint64_t budget = world->planning_budget;
    budget -= MIN(world->way_budget.sensed, budget / 2);
    budget -= MIN(NODES_OF_REQUEST * new_requests, budget - (budget + 7) / 8);
    return (PlanningBudget){budget, budget};
}

bool deem_plan_round(World *world, PlanningBudget *budget) {
    Round round;
    deem_tidy_planners(world);
    if (!budget->left || !world->state.stats.planning || !deem_form_round(world, budget, &round))
        return false;
    const uint64_t done = run_round(world, &round, budget);
    world->state.stats.nodes += done;
    /* A band that overshoots does not take from the share of the next. */
    const uint64_t spent = MIN(MAX(done, 1), round.is_share ? round.budget : budget->left);
    budget->spent[round.band] += spent;
    budget->left -= spent;
    return true;
}
