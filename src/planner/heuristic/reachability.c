#include "planner/heuristic/reachability.h"

#include "planner/heuristic/waiting.h"

/* A bound that has moved this often is taken to move for ever. */
enum { GROWTHS_BEFORE_WIDENING = 4 };

/* A field that has had its readers worked out again this often is taken to reach every code, so
 * that no term is worked out without end. A small field cannot grow as often. */
enum { ROUNDS_BEFORE_WIDENING = SMALL_FIELD };

/* The operators that pass their tests, and may do more once a field has grown. */
typedef struct Readers {
    List operators;
    uint32_t rounds;
    bool has_grown;
} Readers;

typedef struct Standing {
    uint32_t tests_passed;
    bool is_reader; /* it is among the readers of its fields */
    bool is_idle;   /* until one of those grows */
} Standing;

typedef struct Spread {
    Reach *reach;
    Waiting waiting;
    Standing *standings; /* one for each operator */
    Readers *readers;    /* one for each field */
    ARRAY(uint32_t) grown;
    uint32_t *last_readers; /* for each term: the last operator found to read it, plus 1 */
} Spread;

bool deem_reach_passes(const Reach *reach, const FieldTest *test) {
    const Span *span = &reach->spans[test->field];
    uint32_t low = MAX(test->low, span->low);
    uint32_t high = MIN(test->high, span->high);
    if (!span->set) return low <= high;
    for (uint32_t code = low; code <= high; code++) {
        if (bit_get(span->set, code) && test_allows(test, code)) return true;
    }
    return false;
}

static inline bool may_pass_checks(Reach *reach, const Operator *op) {
    reach_suppose(reach, op->tests);
    EACH (const Term, check, op->checks) {
        if (!reach_may_hold(reach, *check)) return false;
    }
    return true;
}

bool deem_reach_allows(Reach *reach, const Operator *op) {
    EACH (const FieldTest, test, op->tests) {
        if (!deem_reach_passes(reach, test)) return false;
    }
    return may_pass_checks(reach, op);
}

Span deem_reach_span(const Reach *reach, uint32_t field) {
    Span span = reach->spans[field];
    EACH (const FieldTest, test, reach->given) {
        if (test->field != field) continue;
        span.low = MAX(span.low, test->low);
        span.high = MIN(span.high, test->high);
    }
    return span;
}

static void include(Spread *spread, uint32_t field, uint32_t low, uint32_t high) {
    Span *span = &spread->reach->spans[field];
    bool is_news = low < span->low || high > span->high;
    span->low = MIN(span->low, low);
    span->high = MAX(span->high, high);
    for (uint32_t code = low; span->set && code <= high; code++) {
        is_news |= !bit_get(span->set, code);
        bit_set(span->set, code);
    }
    if (!is_news) return;
    deem_waiting_release(&spread->waiting, field, low, high);
    Readers *readers = &spread->readers[field];
    if (!readers->operators || readers->has_grown) return;
    readers->has_grown = true;
    ARENA_PUSH(spread->reach->arena, spread->grown, field);
}

static void include_code(Spread *spread, uint32_t field, uint32_t code) {
    const uint64_t *set = spread->reach->spans[field].set;
    if (!set || !bit_get(set, code)) include(spread, field, code, code);
}

/* The operator may be repeated for as long as its own test on the field lets it. */
static void include_sums(Spread *spread, const Operator *op, const Change *change) {
    const Reach *reach = spread->reach;
    const Field *field = &reach->task->fields.items[change->field];
    Span from = deem_reach_span(reach, change->field);
    FieldTest allowed = {.high = field->last};
    EACH (const FieldTest, test, op->tests) {
        if (test->field == change->field) allowed = *test;
    }
    int64_t low = (change->amount > 0 ? from.low : allowed.low) + change->amount;
    int64_t high = (change->amount > 0 ? allowed.high : from.high) + change->amount;
    include(spread, change->field, (uint32_t)MAX(MIN(low, field->last), 0),
            (uint32_t)MAX(MIN(high, field->last), 0));
}

static void include_results(Spread *spread, const Change *change) {
    Reach *reach = spread->reach;
    const Field *field = &reach->task->fields.items[change->field];
    Span *span = &reach->spans[change->field];
    if (field->coding == CODING_VEC3) return;
    Range range = deem_reach_range(reach, change->term);
    uint32_t low = range.is_known ? field_code(field, range.low) : 0;
    uint32_t high = range.is_known ? field_code(field, range.high) : field->last;
    if (!span->set && (low < span->low || high > span->high) &&
        ++span->growths > GROWTHS_BEFORE_WIDENING) {
        low = low < span->low ? 0 : low;
        high = high > span->high ? field->last : high;
    }
    include(spread, change->field, low, high);
}

static void add_reader(Spread *spread, uint32_t op, uint32_t field) {
    list_push(spread->reach->arena, &spread->waiting.lists, &spread->readers[field].operators, op);
}

static void add_reader_of_term(Spread *spread, uint32_t op, Term term) {
    const Terms *terms = &spread->reach->task->terms;
    uint32_t field = term_field(terms, term);
    if (field < SEVERAL_FIELDS) add_reader(spread, op, field);
    if (field != SEVERAL_FIELDS || asks_the_world(term_node(terms, term)->op)) return;
    if (!spread->last_readers)
        spread->last_readers = ARENA_NEW(spread->reach->arena, uint32_t, terms->nodes.count);
    if (spread->last_readers[term] == op + 1) return;
    spread->last_readers[term] = op + 1;
    for (int i = 0; i < 3; i++) add_reader_of_term(spread, op, term_node(terms, term)->operands[i]);
}

/* A sum takes a wide field as far as it can go at once, but may leave holes in a small one. */
static void add_reader_of_changes(Spread *spread, uint32_t index, const Operator *op) {
    EACH (const Change, change, op->changes) {
        if (change->kind == CHANGE_TERM) add_reader_of_term(spread, index, change->term);
        if (change->kind == CHANGE_ADD && spread->reach->spans[change->field].set)
            add_reader(spread, index, change->field);
    }
}

static void try_operator(Spread *spread, uint32_t index, const Operator *op) {
    Reach *reach = spread->reach;
    Standing *standing = &spread->standings[index];
    reach->effort++;
    for (; standing->tests_passed < op->tests.count; standing->tests_passed++) {
        const FieldTest *test = &op->tests.items[standing->tests_passed];
        if (deem_reach_passes(reach, test)) continue;
        deem_waiting_add(&spread->waiting, index, test, reach->spans[test->field].low);
        return;
    }
    if (!standing->is_reader) {
        EACH (const Term, check, op->checks) add_reader_of_term(spread, index, *check);
        add_reader_of_changes(spread, index, op);
    }
    standing->is_reader = standing->is_idle = true;
    if (!may_pass_checks(reach, op)) return;
    EACH (const Change, change, op->changes) {
        switch (change->kind) {
        case CHANGE_SET: include_code(spread, change->field, (uint32_t)change->amount); break;
        case CHANGE_ADD: include_sums(spread, op, change); break;
        case CHANGE_TERM: include_results(spread, change); break;
        }
    }
}

static void wake_readers(Spread *spread, uint32_t field) {
    Readers *readers = &spread->readers[field];
    if (++readers->rounds == ROUNDS_BEFORE_WIDENING)
        include(spread, field, 0, spread->reach->task->fields.items[field].last);
    readers->has_grown = false;
    for (List left = readers->operators; left;) {
        uint32_t op = list_next(&spread->waiting.lists, &left);
        if (!spread->standings[op].is_idle) continue;
        spread->standings[op].is_idle = false;
        waiting_make_ready(&spread->waiting, op);
    }
}

/* Terms are worked out again only when all else is done, so that one round takes in many growths.
 */
static void spread_from_start(Reach *reach, Operators operators) {
    Arena *arena = reach->arena;
    Spread spread = {reach, deem_waiting_make(reach->task, operators.count, arena),
                     ARENA_NEW(arena, Standing, operators.count),
                     ARENA_NEW(arena, Readers, reach->task->fields.count)};
    while (spread.waiting.count) {
        uint32_t index = waiting_take_ready(&spread.waiting);
        try_operator(&spread, index, &operators.items[index]);
        if (spread.waiting.count) continue;
        EACH (const uint32_t, field, spread.grown) wake_readers(&spread, *field);
        spread.grown.count = 0;
    }
}

Reach *deem_reach_make(const Task *task, Operators operators, const Value *start, Arena *arena) {
    Reach *reach = ARENA_NEW(arena, Reach, 1);
    *reach = (Reach){task, ARENA_RAW(arena, Span, task->fields.count), .arena = arena};
    for (uint32_t i = 0; i < task->fields.count; i++) {
        const Field *field = &task->fields.items[i];
        uint32_t code = start_code(field, start[i]);
        reach->spans[i] = (Span){code, code};
        if (!is_enumerable(field)) continue;
        reach->spans[i].set = ARENA_NEW(arena, uint64_t, words_for(field->last + 1));
        bit_set(reach->spans[i].set, code);
    }
    spread_from_start(reach, operators);
    return reach;
}
