/* Reads from the proof that a program has no solution which stocks it leans on. */
#include "planner/counting/counting.h"

static void add_shortage(Counting *counting, uint32_t quantity) {
    const Quantity *stock = &counting->numeric.quantities.items[quantity];
    if (stock->kind == QUANTITY_TERM || stock->sum.count > 1) return;
    const uint32_t field = stock->sum.count ? stock->sum.items[0].index : stock->test.field;
    const Field *fields = counting->evaluator->task->fields.items;
    EACH (Shortage, known, counting->shortages) {
        if (fields[known->field].variable != fields[field].variable) continue;
        known->others += known->field != field;
        return;
    }
    ARENA_PUSH(counting->arena, counting->shortages, (Shortage){field});
}

static void add_limits_of(Counting *counting, const Column *column) {
    EACH (const uint32_t, op, column->members) {
        EACH (const Gain, gain, counting->numeric.actions[*op].gains) {
            const Balance *balance = &counting->program.balances[gain->quantity];
            if (gain->most < 0 && !balance->is_counted &&
                !isinf(least_needed(counting->numeric.actions[*op].needs, gain->quantity)))
                add_shortage(counting, gain->quantity);
        }
    }
}

void deem_shortages_find(Counting *counting) {
    const Tree *tree = &counting->tree;
    const Program *program = &counting->program;
    if (tree->has_split) return;
    for (uint32_t i = 0; i < counting->numeric.quantities.count; i++) {
        const Row row = tree->balance_rows[i];
        if (row.unit != 0 && row.variable != NO_INDEX &&
            tree->lp.rows.items[row.variable - tree->lp.width].multiplier > 1e-9 &&
            start_of(program, i) > program->balances[i].least)
            add_shortage(counting, i);
    }
    for (uint32_t i = 0; i < program->columns.count; i++) {
        if (tree->lp.residuals[i] < -1e-9) add_limits_of(counting, &program->columns.items[i]);
    }
}
