#include "planner/heuristic/modes.h"

static bool is_set_several_ways(const Numbers *numbers, uint32_t index) {
    if (!numbers->writers[index].count) return false;
    if (numbers->task->fields.items[index].coding == CODING_VEC3) return true;
    const int64_t first = numbers->writers[index].items[0].change->amount;
    bool has_another = false;
    EACH (const FieldChange, writer, numbers->writers[index]) {
        if (writer->change->kind != CHANGE_SET) return false;
        has_another |= writer->change->amount != first;
    }
    return has_another;
}

/* A flag that only work sets, as when a furnace is lit and burns out, is a resource. */
static bool has_switch(const Modes *modes, const Numbers *numbers, uint32_t index) {
    const Task *task = numbers->task;
    if (field_variable(task, &task->fields.items[index])->type != DEEM_BOOL) return true;
    EACH (const FieldChange, writer, numbers->writers[index]) {
        const Operator *op = &task->operators.items[writer->op];
        if (writer->change->amount && only_switches(modes, op)) return true;
    }
    return false;
}

static bool needs_only_modes(Modes *modes, const Operator *op) {
    EACH (const FieldTest, test, op->tests) {
        if (!modes->kinds[test->field]) return false;
    }
    EACH (const Term, check, op->checks) {
        const Indexes fields = deem_term_reads(&modes->reads, *check);
        EACH (const uint32_t, field, fields) {
            if (!modes->kinds[*field]) return false;
        }
    }
    return true;
}

Modes deem_modes_find(const Numbers *numbers) {
    const Task *task = numbers->task;
    const uint32_t count = task->fields.count;
    Modes modes = {ARENA_RAW(numbers->arena, uint8_t, count), .reads = {task, numbers->arena}};
    for (uint32_t i = 0; i < count; i++)
        modes.kinds[i] = is_set_several_ways(numbers, i) ? GUARDED_MODE : NOT_A_MODE;
    for (uint32_t i = 0; i < count; i++) {
        if (modes.kinds[i] && !has_switch(&modes, numbers, i)) modes.kinds[i] = NOT_A_MODE;
    }
    for (uint32_t i = 0; i < count; i++) {
        bool is_free = modes.kinds[i];
        for (uint32_t at = 0; is_free && at < numbers->writers[i].count; at++) {
            const uint32_t op = numbers->writers[i].items[at].op;
            is_free = needs_only_modes(&modes, &task->operators.items[op]);
        }
        if (is_free) modes.kinds[i] = FREE_MODE;
        modes.has_kind[modes.kinds[i]] = true;
    }
    return modes;
}

ModeKind deem_mode_of_term(Modes *modes, Term term) {
    ModeKind kind = NOT_A_MODE;
    const Indexes fields = deem_term_reads(&modes->reads, term);
    EACH (const uint32_t, field, fields) kind = MAX(kind, modes->kinds[*field]);
    return kind;
}
