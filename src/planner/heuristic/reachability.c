#include "planner/heuristic/reachability.h"

/* A bound that has moved this often is taken to move for ever. */
enum { GROWTHS_BEFORE_WIDENING = 4 };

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

bool deem_reach_allows(Reach *reach, const Operator *op) {
    EACH (const FieldTest, test, op->tests) {
        if (!deem_reach_passes(reach, test)) return false;
    }
    reach_suppose(reach, op->tests);
    EACH (const Term, check, op->checks) {
        if (!reach_may_hold(reach, *check)) return false;
    }
    return true;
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

/* True if that is news. */
static bool include(Span *span, uint32_t low, uint32_t high) {
    bool is_news = low < span->low || high > span->high;
    span->low = MIN(span->low, low);
    span->high = MAX(span->high, high);
    for (uint32_t code = low; span->set && code <= high; code++) {
        is_news |= !bit_get(span->set, code);
        bit_set(span->set, code);
    }
    return is_news;
}

/* The operator may be repeated for as long as its own test on the field lets it. */
static bool include_sums(Reach *reach, const Operator *op, const Change *change) {
    const Field *field = &reach->task->fields.items[change->field];
    Span from = deem_reach_span(reach, change->field);
    FieldTest allowed = {.high = field->last};
    EACH (const FieldTest, test, op->tests) {
        if (test->field == change->field) allowed = *test;
    }
    int64_t low = (change->amount > 0 ? from.low : allowed.low) + change->amount;
    int64_t high = (change->amount > 0 ? allowed.high : from.high) + change->amount;
    return include(&reach->spans[change->field], (uint32_t)MAX(MIN(low, field->last), 0),
                   (uint32_t)MAX(MIN(high, field->last), 0));
}

static bool include_results(Reach *reach, const Change *change) {
    const Field *field = &reach->task->fields.items[change->field];
    Span *span = &reach->spans[change->field];
    if (field->coding == CODING_VEC3) return false;
    Range range = deem_reach_range(reach, change->term);
    uint32_t low = range.is_known ? field_code(field, range.low) : 0;
    uint32_t high = range.is_known ? field_code(field, range.high) : field->last;
    if (!span->set && (low < span->low || high > span->high) &&
        ++span->growths > GROWTHS_BEFORE_WIDENING) {
        low = low < span->low ? 0 : low;
        high = high > span->high ? field->last : high;
    }
    return include(span, low, high);
}

/* Sets `is_spent` if the operator can never add anything more. */
static bool apply(Reach *reach, const Operator *op, uint8_t *is_spent) {
    bool is_news = false;
    *is_spent = true;
    EACH (const Change, change, op->changes) {
        uint32_t code = (uint32_t)change->amount;
        *is_spent &= change->kind == CHANGE_SET;
        is_news |= change->kind == CHANGE_SET   ? include(&reach->spans[change->field], code, code)
                   : change->kind == CHANGE_ADD ? include_sums(reach, op, change)
                                                : include_results(reach, change);
    }
    return is_news;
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
    uint8_t *is_spent = ARENA_NEW(arena, uint8_t, operators.count);
    bool has_grown = true;
    for (uint32_t pass = 0; has_grown; pass++) {
        has_grown = false;
        for (uint32_t n = 0; n < operators.count; n++) {
            uint32_t i = pass % 2 ? operators.count - 1 - n : n;
            if (is_spent[i]) continue;
            reach->effort++;
            if (deem_reach_allows(reach, &operators.items[i]))
                has_grown |= apply(reach, &operators.items[i], &is_spent[i]);
        }
    }
    return reach;
}
