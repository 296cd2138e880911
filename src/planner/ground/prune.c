/* Drops the operators and fields that cannot matter to the goal, and packs the rest into words. */
#include "planner/ground/task.h"

/* What the conditions that matter ask of a field. */
typedef struct Interest {
    bool is_read; /* by a term, so every value counts */
    bool is_tested;
    bool wants_more, wants_less;
    uint64_t wanted;      /* for a small field: a bit for each code that some test allows */
    uint32_t least, most; /* below the one and above the other, no test tells codes apart */
    bool rises, falls;
} Interest;

typedef struct Pruner {
    Task *task;
    Interest *interests;
    uint64_t *seen;
} Pruner;

static void note_leaf(void *context, const Node *leaf) {
    Pruner *pruner = context;
    Task *task = pruner->task;
    if (leaf->op == OP_FIELD) {
        pruner->interests[leaf->subject].is_read = true;
        return;
    }
    task->calls_methods = true;
    EACH (const uint32_t, variable, task->view->model->methods.items[leaf->subject].reads) {
        for (uint32_t i = 0; i < task->fields.count; i++) {
            pruner->interests[i].is_read |= task->fields.items[i].variable == *variable;
        }
    }
}

static void note_term(Pruner *pruner, Term term) {
    deem_term_visit_leaves(&pruner->task->terms, term, pruner->seen, note_leaf, pruner);
}

static void note_test(Pruner *pruner, const FieldTest *test) {
    Interest *interest = &pruner->interests[test->field];
    uint32_t last = pruner->task->fields.items[test->field].last;
    interest->is_tested = true;
    interest->wants_more |= test->low > 0 || test->set;
    interest->wants_less |= test->high < last || test->set;
    interest->most = MAX(
        interest->most, test->high < last || test->set ? MIN(test->high, last - 1) + 1 : test->low);
    interest->least =
        MIN(interest->least, test->low > 0 || test->set ? MAX(test->low, 1) - 1 : test->high);
    if (last >= 64) return;
    interest->wanted |= UINT64_MAX << test->low & UINT64_MAX >> (63 - test->high) &
                        (test->set ? test->set[0] : UINT64_MAX);
}

static void note_operator(Pruner *pruner, const Operator *op) {
    EACH (const FieldTest, test, op->tests) note_test(pruner, test);
    EACH (const Term, check, op->checks) note_term(pruner, *check);
    note_term(pruner, op->cost_term);
}

static bool matters(const Interest *interest) {
    return interest->is_read || interest->is_tested;
}

/* A change that only takes a field away from all that is asked of it is never needed. */
static bool may_help(const Pruner *pruner, const Change *change) {
    const Interest *interest = &pruner->interests[change->field];
    const Field *field = &pruner->task->fields.items[change->field];
    if (interest->is_read || !interest->is_tested) return interest->is_read;
    if (change->kind == CHANGE_ADD)
        return change->amount > 0 ? interest->wants_more : interest->wants_less;
    bool is_counted = interest->rises || interest->falls;
    return change->kind == CHANGE_TERM || field->last >= 64 || is_counted ||
           interest->wanted >> change->amount & 1;
}

static bool take_in(Pruner *pruner, const Operator *op, uint8_t *is_useful) {
    bool has_grown = false;
    for (uint32_t i = 0; i < op->changes.count && !*is_useful; i++) {
        has_grown = may_help(pruner, &op->changes.items[i]);
        *is_useful = has_grown;
    }
    if (has_grown) note_operator(pruner, op);
    if (!*is_useful) return false;
    EACH (const Change, change, op->changes) {
        if (change->kind != CHANGE_TERM || !matters(&pruner->interests[change->field]) ||
            term_field(&pruner->task->terms, change->term) == NO_INDEX ||
            bit_get(pruner->seen, change->term)) {
            continue;
        }
        note_term(pruner, change->term);
        has_grown = true;
    }
    return has_grown;
}

static uint8_t *find_useful(Pruner *pruner, Arena *scratch) {
    const Task *task = pruner->task;
    for (uint32_t i = 0; i < task->fields.count; i++) {
        pruner->interests[i] = (Interest){.is_read = task->keeps_all_fields, .least = UINT32_MAX};
    }
    EACH (const Operator, op, task->all) {
        EACH (const Change, change, op->changes) {
            if (change->kind == CHANGE_SET) continue;
            pruner->interests[change->field].rises |=
                change->kind == CHANGE_TERM || change->amount > 0;
            pruner->interests[change->field].falls |=
                change->kind == CHANGE_TERM || change->amount < 0;
        }
    }
    uint8_t *is_useful = ARENA_NEW(scratch, uint8_t, task->all.count);
    if (task->is_goal_false) return is_useful;
    note_operator(pruner, &task->goal);
    bool has_grown = true;
    for (uint32_t pass = 0; has_grown; pass++) {
        has_grown = false;
        for (uint32_t n = 0; n < task->all.count; n++) {
            uint32_t i = pass % 2 ? n : task->all.count - 1 - n;
            has_grown |= take_in(pruner, &task->all.items[i], &is_useful[i]);
        }
    }
    return is_useful;
}

/* A tally that is only ever added to need not be counted past the last threshold. That makes many
 * an endless space finite. */
static void bound_field(Field *field, const Interest *interest) {
    field->floor = 0;
    field->cap = field->last;
    if (field->coding != CODING_WHOLE || interest->is_read || interest->rises == interest->falls)
        return;
    if (interest->rises) field->cap = interest->most;
    if (interest->falls) field->floor = interest->least;
}

static void lay_out(Task *task, const Interest *interests) {
    uint32_t word = 0;
    uint32_t used = 0;
    for (uint32_t i = 0; i < task->fields.count; i++) {
        Field *field = &task->fields.items[i];
        field->is_kept = matters(&interests[i]);
        if (!field->is_kept || field->coding == CODING_VEC3) continue;
        bound_field(field, &interests[i]);
        uint32_t bits = bit_width(field->cap);
        if (used + bits > 64) {
            word++;
            used = 0;
        }
        field->word = word;
        field->shift = bits ? (uint8_t)used : 0;
        field->mask = ((uint64_t)1 << bits) - 1;
        used += bits;
    }
    task->words = word + 1;
    task->bits = word * 64 + used;
    EACH (Field, field, task->fields) {
        if (!field->is_kept || field->coding != CODING_VEC3) continue;
        field->word = task->words;
        task->words += 2;
        task->bits += 128;
    }
}

void deem_task_prune(Task *task, const TaskContext *context) {
    Pruner pruner = {task, ARENA_RAW(context->scratch, Interest, task->fields.count),
                     ARENA_NEW(context->scratch, uint64_t, words_for(task->terms.nodes.count))};
    const uint8_t *is_useful = find_useful(&pruner, context->scratch);
    lay_out(task, pruner.interests);
    ARENA_RESERVE(context->arena, task->operators, task->all.count);
    for (uint32_t i = 0; i < task->all.count; i++) {
        if (!is_useful[i]) continue;
        Operator op = task->all.items[i];
        Change *kept = ARENA_RAW(context->arena, Change, op.changes.count);
        op.changes.items = kept;
        EACH (const Change, change, task->all.items[i].changes) {
            if (task->fields.items[change->field].is_kept) *kept++ = *change;
        }
        op.changes.count = (uint32_t)(kept - op.changes.items);
        task->operators.items[task->operators.count++] = op;
    }
}
