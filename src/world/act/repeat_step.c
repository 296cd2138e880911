/* The `repeat` step. */
#include "state/sets.h"
#include "world/act/steps.h"
#include "world/core/api.h"

/* The member that a `for` is at, or null if none is left. */
static LoopItem *present_item(const Run *run, uint32_t index) {
    const Nesting *nesting = run->track->nesting;
    for (uint32_t i = nesting->loop_items.count; i--;) {
        if (nesting->loop_items.items[i].step == index) return &nesting->loop_items.items[i];
    }
    return NULL;
}

static void drop_item(const Run *run, LoopItem *item) {
    Nesting *nesting = run->track->nesting;
    const LoopItem *end = nesting->loop_items.items + --nesting->loop_items.count;
    memmove(item, item + 1, (size_t)(end - item) * sizeof *item);
}

static void drop_items(const Run *run, uint32_t index) {
    for (LoopItem *item; (item = present_item(run, index)) != NULL;) drop_item(run, item);
}

static bool list_members(Run *run, uint32_t index) {
    const Step *step = step_at(run, index);
    Nesting *nesting = run->track->nesting;
    const uint32_t first = nesting->loop_items.count;
    note_any_reference(run->scope.view, run->slot);
    SetIterator cursor;
    deem_set_open(&cursor, &run->scope, step->set);
    while ((run->scope.members[0] = deem_set_next(&cursor))) {
        LoopItem item = {index, run->scope.members[0]};
        if (step->filter && !deem_evaluate_bool(&run->scope, step->filter)) continue;
        if (!deem_check_memory(run->world,
                               ARRAY_PUSH(&run->world->state.small, nesting->loop_items, item)))
            return false;
    }
    LoopItem *items = nesting->loop_items.items;
    for (uint32_t low = first, high = nesting->loop_items.count; low + 1 < high; low++, high--) {
        const LoopItem swapped = items[low];
        items[low] = items[high - 1];
        items[high - 1] = swapped;
    }
    return true;
}

/* Lets the steps of a pass see its member. */
static void show_member(Run *run, uint32_t index) {
    const LoopItem *item = present_item(run, index);
    run->track->action_arguments[step_at(run, index)->parameter_count] =
        word_value(item ? item->member : 0);
}

static bool has_pass_left(Run *run, uint32_t index) {
    const Step *step = step_at(run, index);
    if (step->amount) return run->track->steps[index].goal.i > 0;
    if (!step->set) return !deem_first_false(&run->scope, step->conditions);
    const bool has_entities = model_node(run->scope.view->model, step->set)->type == DEEM_ENTITY;
    LoopItem *item;
    while ((item = present_item(run, index)) &&
           (!item->member || (has_entities && is_gone(run->scope.view, item->member))))
        drop_item(run, item);
    return item != NULL;
}

static void end_pass(Run *run, uint32_t index) {
    const Step *step = step_at(run, index);
    StepState *state = &run->track->steps[index];
    memset(state + 1, 0, (step->end - index - 1) * sizeof *state);
    state->outcome = false;
    if (step->amount) state->goal.i--;
    LoopItem *item = step->set ? present_item(run, index) : NULL;
    if (item) drop_item(run, item);
}

/* Its state's `outcome` is set while a pass is under way. */
static Phase take_passes(Run *run, uint32_t index) {
    const Step *step = step_at(run, index);
    StepState *state = &run->track->steps[index];
    for (bool must_wait = false;;) {
        if (!state->outcome) {
            if (!has_pass_left(run, index)) return PHASE_SUCCEEDED;
            if (must_wait || run->world->steps_taken >= MOST_STEPS_A_TICK)
                return go_on_at(run, -INFINITY);
            state->outcome = true;
            state->until = run->now;
        }
        if (step->set) show_member(run, index);
        Phase phase = deem_run_in_order(run, index, PHASE_SUCCEEDED);
        if (phase != PHASE_SUCCEEDED) return phase;
        must_wait = !step->amount && !step->set && run->now <= state->until;
        end_pass(run, index);
    }
}

Phase deem_run_repeat(Run *run, uint32_t index) {
    const Step *step = step_at(run, index);
    StepState *state = &run->track->steps[index];
    if (state->phase == PHASE_WAITING) {
        run->scope.has_faulted = false;
        if (step->amount) state->goal = deem_evaluate(&run->scope, step->amount);
        if (run->scope.has_faulted) return fail(run, "times", "is given no number");
        if (step->set && !list_members(run, index)) {
            drop_items(run, index);
            return fail(run, "for", "has too many members");
        }
    }
    Phase phase = take_passes(run, index);
    if (phase != PHASE_RUNNING) drop_items(run, index);
    return phase;
}

/* The steps within it are stopped next. */
void deem_stop_repeat(Run *run, uint32_t index, deem_reason reason) {
    (void)reason;
    if (!step_at(run, index)->set) return;
    show_member(run, index);
    drop_items(run, index);
}
