#include "planner/search/agenda.h"

/* What is being worked towards for the sake of a need: an operator, or one of the need's ways. */
typedef struct Pending {
    uint32_t op;
    Needs needs;
    const Need *need; /* null for an entry of the agenda, and for the goal */
} Pending;

/* Modes come last, since making the rest may lead elsewhere. A need that leads back to itself is
 * passed over. */
static const Need *next_lack(AgendaRunner *runner, const Agenda *agenda, Needs needs) {
    const Need *mode = NULL;
    runner->effort += 1 + needs.count / 2;
    EACH (const Need, need, needs) {
        const Quantity *quantity = &runner->numeric->quantities.items[need->quantity];
        if (runner->is_sought[need->quantity] || agenda->recipes[need->quantity] == NO_INDEX ||
            quantity_now(runner->numeric->evaluator, quantity) >= need->least)
            continue;
        if (!quantity->is_mode) return need;
        if (!mode) mode = need;
    }
    return mode;
}

static void drop_pending(AgendaRunner *runner) {
    const Need *need = runner->pending.items[--runner->pending.count].need;
    if (need) runner->is_sought[need->quantity] = false;
}

static void seek(AgendaRunner *runner, const Agenda *agenda, const Need *need) {
    const Quantity *quantity = &runner->numeric->quantities.items[need->quantity];
    const uint32_t recipe = agenda->recipes[need->quantity];
    runner->is_sought[need->quantity] = true;
    ARENA_PUSH(runner->arena, runner->pending,
               quantity->ways.count
                   ? (Pending){NO_INDEX, quantity->ways.items[recipe], need}
                   : (Pending){recipe, runner->numeric->actions[recipe].needs, need});
}

/* An entry of the agenda that cannot be done is left out, and any other step is forced. */
static bool take_step(AgendaRunner *runner, Pending pending) {
    Evaluator *evaluator = runner->numeric->evaluator;
    const Operator *op = &evaluator->task->operators.items[pending.op];
    const size_t size = evaluator->task->words * sizeof *runner->state;
    float cost = op->cost;
    runner->effort += 4 + 2 * op->checks.count + evaluator->task->words / 4;
    memcpy(runner->next, runner->state, size);
    if (!deem_operator_apply(evaluator, op, runner->next, &cost)) {
        const Operator forced = {.cost_term = op->cost_term, .changes = op->changes};
        if (!pending.need || !deem_operator_apply(evaluator, &forced, runner->next, &cost))
            return false;
        runner->faults++;
    }
    if (!memcmp(runner->state, runner->next, size)) return false;
    memcpy(runner->state, runner->next, size);
    evaluator_enter(evaluator, runner->state);
    sequence_add(runner->arena, &runner->steps, pending.op, cost);
    return true;
}

static bool is_at_goal(const AgendaRunner *runner) {
    Evaluator *evaluator = runner->numeric->evaluator;
    return meets_goal(evaluator, evaluator->task->moves, runner->state);
}

static bool is_too_dear(const AgendaRunner *runner, double penalty, double ceiling) {
    return runner->steps.cost + penalty * runner->faults > ceiling ||
           runner->steps.ops.count > runner->max_steps;
}

/* False if it could not be done. */
static bool carry_out(AgendaRunner *runner, const Agenda *agenda, Pending first, double penalty,
                      double ceiling) {
    bool is_going = true;
    ARENA_PUSH(runner->arena, runner->pending, first);
    while (runner->pending.count && is_going) {
        const Pending top = runner->pending.items[runner->pending.count - 1];
        if (top.need && is_met_now(runner->numeric, top.need)) {
            drop_pending(runner);
            continue;
        }
        const Need *lack = next_lack(runner, agenda, top.needs);
        if (lack) {
            seek(runner, agenda, lack);
            continue;
        }
        is_going = top.op != NO_INDEX && take_step(runner, top) &&
                   !is_too_dear(runner, penalty, ceiling) && !is_at_goal(runner);
        if (!top.need) drop_pending(runner);
    }
    while (runner->pending.count) drop_pending(runner);
    return is_going;
}

double deem_agenda_run(AgendaRunner *runner, const Agenda *agenda, double penalty, double ceiling) {
    const NumericTask *numeric = runner->numeric;
    const uint32_t words = numeric->evaluator->task->words;
    if (!runner->state) {
        runner->state = ARENA_RAW(runner->arena, uint64_t, words);
        runner->next = ARENA_RAW(runner->arena, uint64_t, words);
        runner->is_sought = ARENA_NEW(runner->arena, uint8_t, numeric->quantities.count);
    }
    memcpy(runner->state, runner->start, words * sizeof *runner->state);
    evaluator_enter(numeric->evaluator, runner->state);
    sequence_clear(&runner->steps);
    runner->faults = 0;
    EACH (const Repeat, entry, agenda->entries) {
        const Pending pending = {entry->op, numeric->actions[entry->op].needs};
        if (is_at_goal(runner) || is_too_dear(runner, penalty, ceiling)) break;
        for (uint32_t left = entry->times;
             left && carry_out(runner, agenda, pending, penalty, ceiling);)
            left--;
    }
    if (!is_at_goal(runner) && !is_too_dear(runner, penalty, ceiling))
        carry_out(runner, agenda, (Pending){NO_INDEX, numeric->goal}, penalty, ceiling);
    if (!is_at_goal(runner) || is_too_dear(runner, penalty, ceiling)) return INFINITY;
    return runner->steps.cost + penalty * runner->faults;
}
