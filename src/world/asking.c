/* The step that ends an action with a `request`: it asks, and waits for the outcome. */
#include "world/society.h"

Duty deem_draft_duty(Run *run, uint32_t step, Slot helper, uint32_t option, Expr timeout,
                     Expr patience) {
    /* MAX takes its second operand for a NaN. */
    float seconds = deem_evaluate_float(&run->scope, patience);
    Duty duty = {helper, option, step, NO_INDEX, .patience = MAX(seconds, 0)};
    duty.answer_by = run->now + duty.patience;
    seconds = deem_evaluate_float(&run->scope, timeout);
    duty.done_by = run->now + MAX(seconds, 0);
    duty.arguments[0] = word_value(run->slot);
    return duty;
}

static const Duty *latest_of(const Ties *ties, uint32_t step) {
    const Duty *latest = NULL;
    EACH (const Duty, duty, ties->duties) {
        if (step_of_duty(duty) == step) latest = duty;
    }
    return latest;
}

static bool is_doing_a_favour(const View *view, Slot agent) {
    Inbox inbox = {view, agent};
    for (const Duty *duty; (duty = deem_inbox_next(&inbox)) != NULL;) {
        if (duty->is_favour) return true;
    }
    return false;
}

/* After a favour, the agent waits again for what it had asked, unless it now wants another thing.
 */
static bool resume_parked(Run *run, const Duty *wanted) {
    const View *view = run->scope.view;
    Ties *ties = run->agent->memory.ties;
    const Duty *parked = latest_of(ties, NO_INDEX);
    if (!parked || is_doing_a_favour(view, run->slot)) return false;
    if (!is_open(parked) || parked->option != wanted->option ||
        !deem_has_asked(ties, NO_INDEX, wanted->helper) ||
        !same_arguments(asked_option(view, wanted), parked->arguments, wanted->arguments)) {
        deem_drop_duties(run->world, run->slot, NO_INDEX);
        return false;
    }
    EACH (Duty, duty, ties->duties) {
        if (!duty->is_parked) continue;
        duty->step = wanted->step;
        duty->is_parked = false;
        review_anew(duty);
    }
    return true;
}

static bool ask(Run *run, uint32_t index) {
    const Petition *request = run->action->request;
    const Value *arguments = run->agent->action_arguments;
    Duty duty = deem_draft_duty(run, index, arguments[0].u, request->action, request->timeout,
                                request->patience);
    for (uint32_t i = 1; i < run->action->parameters.count; i++) duty.arguments[i] = arguments[i];
    return resume_parked(run, &duty) || deem_open_duty(run->world, run->slot, &duty, "");
}

Phase deem_run_request(Run *run, uint32_t index) {
    const Ties *ties = run->agent->memory.ties;
    const char *name =
        run->scope.view->model->options.items[run->action->request->action].label.text;
    if (!latest_of(ties, index) && !ask(run, index)) return fail(run, name, "cannot be asked for");
    const Duty *duty = latest_of(ties, index);
    if (is_open(duty)) return go_on_at(run, INFINITY);
    run_until(run, duty->done_by);
    run->helper = duty->helper;
    Phase phase =
        duty->standing == DUTY_DONE ? PHASE_SUCCEEDED : fail(run, name, deem_duty_verdict(duty));
    deem_drop_duties(run->world, run->slot, index);
    return phase;
}
