/* Drops the operators and fields that cannot matter to the goal, and packs the rest into words. */
#include "base/lists.h"
#include "planner/ground/task.h"

/* What the conditions that matter ask of a field. */
typedef struct Interest {
    bool is_read; /* by a term, so every value counts */
    bool is_tested;
    bool wants_more, wants_less;
    uint64_t wanted;      /* for a small field: a bit for each code that some test allows */
    uint32_t least, most; /* below the one and above the other, no test tells codes apart */
    bool rises, falls;
    bool is_due;       /* more has been asked of it since its writers were looked at */
    uint32_t next_due; /* the field that is due after it, or NO_INDEX */
    uint32_t writers;  /* the first that is not yet known to help, or NO_INDEX */
} Interest;

/* A change, in the list of those of its field. */
typedef struct FieldWriter {
    const Change *change;
    uint32_t op, next;
} FieldWriter;

typedef struct Pruner {
    Task *task;
    Arena *scratch;
    Interest *interests;
    uint64_t *seen;
    uint8_t *is_useful; /* one for each operator */
    FieldWriter *writers;
    uint32_t first_due;
    List *unread_fields; /* of each variable; null until a method is met */
    Lists lists;
    uint64_t looks;
} Pruner;

static void make_due(Pruner *pruner, uint32_t field) {
    Interest *interest = &pruner->interests[field];
    if (interest->is_due || interest->writers == NO_INDEX) return;
    interest->is_due = true;
    interest->next_due = pruner->first_due;
    pruner->first_due = field;
}

static void note_read(Pruner *pruner, uint32_t field) {
    pruner->interests[field].is_read = true;
    make_due(pruner, field);
}

static void list_fields(Pruner *pruner) {
    const Task *task = pruner->task;
    pruner->unread_fields = ARENA_NEW(pruner->scratch, List, task->view->model->variables.count);
    for (uint32_t i = 0; i < task->fields.count; i++) {
        list_push(pruner->scratch, &pruner->lists,
                  &pruner->unread_fields[task->fields.items[i].variable], i);
    }
}

static void note_leaf(void *context, const Node *leaf) {
    Pruner *pruner = context;
    Task *task = pruner->task;
    if (leaf->op == OP_FIELD) {
        note_read(pruner, leaf->subject);
        return;
    }
    task->calls_methods = true;
    task->asks_for_ways |= leaf->op == OP_PATH_LENGTH;
    if (leaf->op != OP_METHOD) return;
    EACH (const uint32_t, variable, task->view->model->methods.items[leaf->subject].reads) {
        if (!pruner->unread_fields) list_fields(pruner);
        List *unread = &pruner->unread_fields[*variable];
        while (*unread) note_read(pruner, list_next(&pruner->lists, unread));
    }
}

static void note_term(Pruner *pruner, Term term) {
    deem_term_visit_leaves(&pruner->task->terms, term, pruner->seen, note_leaf, pruner);
}

static void note_test(Pruner *pruner, const FieldTest *test) {
    Interest *interest = &pruner->interests[test->field];
    uint32_t last = pruner->task->fields.items[test->field].last;
    const Interest before = *interest;
    interest->is_tested = true;
    interest->wants_more |= test->low > 0 || test->set;
    interest->wants_less |= test->high < last || test->set;
    interest->most = MAX(
        interest->most, test->high < last || test->set ? MIN(test->high, last - 1) + 1 : test->low);
    interest->least =
        MIN(interest->least, test->low > 0 || test->set ? MAX(test->low, 1) - 1 : test->high);
    if (last < 64) {
        interest->wanted |= UINT64_MAX << test->low & UINT64_MAX >> (63 - test->high) &
                            (test->set ? test->set[0] : UINT64_MAX);
    }
    /* Each of these changes only a few times, so the writers are looked at only as often. */
    if (!before.is_tested || interest->wanted != before.wanted ||
        interest->wants_more != before.wants_more || interest->wants_less != before.wants_less)
        make_due(pruner, test->field);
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

static void take_in_helpers(Pruner *pruner, Interest *interest) {
    for (uint32_t *link = &interest->writers; *link != NO_INDEX; pruner->looks++) {
        FieldWriter *writer = &pruner->writers[*link];
        if (!may_help(pruner, writer->change)) {
            link = &writer->next;
            continue;
        }
        *link = writer->next;
        if (writer->change->kind == CHANGE_TERM) note_term(pruner, writer->change->term);
        if (pruner->is_useful[writer->op]) continue;
        pruner->is_useful[writer->op] = true;
        note_operator(pruner, &pruner->task->all.items[writer->op]);
    }
}

static void list_writers(Pruner *pruner) {
    const Task *task = pruner->task;
    size_t total = 0;
    for (uint32_t i = 0; i < task->all.count; i++) total += task->all.items[i].changes.count;
    pruner->writers = ARENA_RAW(pruner->scratch, FieldWriter, total);
    uint32_t count = 0;
    for (uint32_t i = 0; i < task->all.count; i++) {
        EACH (const Change, change, task->all.items[i].changes) {
            Interest *interest = &pruner->interests[change->field];
            pruner->writers[count] = (FieldWriter){change, i, interest->writers};
            interest->writers = count++;
            if (change->kind == CHANGE_SET) continue;
            interest->rises |= change->kind == CHANGE_TERM || change->amount > 0;
            interest->falls |= change->kind == CHANGE_TERM || change->amount < 0;
        }
    }
}

static void find_useful(Pruner *pruner) {
    const Task *task = pruner->task;
    for (uint32_t i = 0; i < task->fields.count; i++)
        pruner->interests[i] = (Interest){.least = UINT32_MAX, .writers = NO_INDEX};
    list_writers(pruner);
    for (uint32_t i = 0; i < task->fields.count && task->keeps_all_fields; i++)
        note_read(pruner, i);
    if (task->is_goal_false) return;
    note_operator(pruner, &task->goal);
    while (pruner->first_due != NO_INDEX) {
        Interest *interest = &pruner->interests[pruner->first_due];
        pruner->first_due = interest->next_due;
        interest->is_due = false;
        take_in_helpers(pruner, interest);
    }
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

/* Most operators lose none of their changes, and share them. */
static Operator with_kept_changes(const Task *task, Operator op, Arena *arena) {
    uint32_t count = 0;
    EACH (const Change, change, op.changes) count += task->fields.items[change->field].is_kept;
    if (count == op.changes.count) return op;
    Change *kept = ARENA_RAW(arena, Change, count);
    count = 0;
    EACH (const Change, change, op.changes) {
        if (task->fields.items[change->field].is_kept) kept[count++] = *change;
    }
    op.changes.items = kept;
    op.changes.count = count;
    return op;
}

void deem_task_prune(Task *task, const TaskContext *context) {
    Arena *scratch = context->scratch;
    Pruner pruner = {task,
                     scratch,
                     ARENA_RAW(scratch, Interest, task->fields.count),
                     ARENA_NEW(scratch, uint64_t, words_for(task->terms.nodes.count)),
                     ARENA_NEW(scratch, uint8_t, task->all.count),
                     .first_due = NO_INDEX};
    find_useful(&pruner);
    task->work += pruner.looks / LOOKS_OF_NODE;
    lay_out(task, pruner.interests);
    ARENA_RESERVE(context->arena, task->operators, task->all.count);
    for (uint32_t i = 0; i < task->all.count; i++) {
        if (!pruner.is_useful[i]) continue;
        task->operators.items[task->operators.count++] =
            with_kept_changes(task, task->all.items[i], context->arena);
    }
}
