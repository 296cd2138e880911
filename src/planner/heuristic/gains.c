/* What each operator adds to each quantity. */
#include "planner/ground/classify.h"
#include "planner/heuristic/numeric_task.h"

/* Of pairs of a quantity and an operator that changes one of its fields. */
enum { MAX_PAIRS = 4000000 };

/* Less of a loss than the true one is still a bound, and keeps the solver's numbers in range. */
#define GREATEST_LOSS 4e9

typedef struct Delta {
    Interval bounds;
    double usual;
} Delta;

typedef struct GainFinder {
    NumericTask *numeric;
    Numbers *numbers;
    Delta **deltas;   /* for each field, once asked for: one for each writer */
    uint32_t *places; /* for each operator: its place in `found`, if it has one */
    ARRAY(Gain) found;
    uint64_t pairs;
} GainFinder;

static Gain *gain_of(GainFinder *finder, uint32_t op) {
    uint32_t *place = &finder->places[op];
    if (*place >= finder->found.count || finder->found.items[*place].op != op) {
        *place = finder->found.count;
        ARENA_PUSH(finder->numbers->arena, finder->found, (Gain){op});
    }
    return &finder->found.items[*place];
}

static const Delta *deltas_of(GainFinder *finder, uint32_t field) {
    Numbers *numbers = finder->numbers;
    if (finder->deltas[field]) return finder->deltas[field];
    Delta *delta = ARENA_RAW(numbers->arena, Delta, numbers->writers[field].count);
    finder->deltas[field] = delta;
    EACH (const FieldChange, writer, numbers->writers[field]) {
        delta->bounds =
            deem_change_delta(numbers, &numbers->task->operators.items[writer->op], writer->change);
        if (!deem_change_amount(numbers->task, writer->change, &delta->usual))
            delta->usual = delta->bounds.low == delta->bounds.high ? delta->bounds.low : NAN;
        delta++;
    }
    finder->numeric->effort += 6 * (uint64_t)numbers->writers[field].count;
    return finder->deltas[field];
}

static void find_for_sum(GainFinder *finder, Quantity *quantity) {
    EACH (const Coefficient, weight, quantity->sum) {
        const Interval amounts = deem_extent_of(finder->numbers, weight->index)->amounts;
        quantity->lowest += weight->value * (weight->value > 0 ? amounts.low : amounts.high);
        const Delta *delta = deltas_of(finder, weight->index);
        EACH (const FieldChange, writer, finder->numbers->writers[weight->index]) {
            Gain *gain = gain_of(finder, writer->op);
            gain->most +=
                weight->value * (weight->value > 0 ? delta->bounds.high : delta->bounds.low);
            gain->usual += weight->value * delta++->usual;
        }
        finder->pairs += finder->numbers->writers[weight->index].count;
    }
}

static bool implies(const Operator *op, const FieldTest *test) {
    EACH (const FieldTest, own, op->tests) {
        if (own->field != test->field) continue;
        if (own->low < test->low || own->high > test->high) return false;
        for (uint32_t code = own->low; test->set && code <= own->high; code++) {
            if (test_allows(own, code) && !test_allows(test, code)) return false;
        }
        return true;
    }
    return false;
}

static void find_for_test(GainFinder *finder, const FieldTest *test) {
    const Numbers *numbers = finder->numbers;
    EACH (const FieldChange, writer, numbers->writers[test->field]) {
        const Change *change = writer->change;
        const int after = change->kind != CHANGE_SET || test_allows(test, (uint32_t)change->amount);
        const int most = after - implies(&numbers->task->operators.items[writer->op], test);
        if (most) *gain_of(finder, writer->op) = (Gain){writer->op, .most = most, most};
    }
    finder->pairs += numbers->writers[test->field].count;
}

static void find_for_term(GainFinder *finder, const Quantity *quantity) {
    const Numbers *numbers = finder->numbers;
    Evaluator *evaluator = finder->numeric->evaluator;
    const bool has_one_field = term_field(&numbers->task->terms, quantity->term) < SEVERAL_FIELDS;
    const Indexes fields = deem_term_reads(&finder->numeric->modes->reads, quantity->term);
    EACH (const uint32_t, index, fields) {
        const Field *field = &numbers->task->fields.items[*index];
        EACH (const FieldChange, writer, numbers->writers[*index]) {
            if (has_one_field && writer->change->kind == CHANGE_SET) {
                evaluator_suppose(evaluator, field_value(field, (uint32_t)writer->change->amount));
                finder->pairs += 3;
                if (!quantity_now(evaluator, quantity)) continue;
            }
            *gain_of(finder, writer->op) = (Gain){writer->op, .most = 1, 1};
        }
        finder->pairs += numbers->writers[*index].count;
    }
}

static void keep_found(GainFinder *finder, uint32_t index) {
    Arena *arena = finder->numbers->arena;
    uint32_t kept = 0;
    EACH (Gain, gain, finder->found) {
        gain->quantity = index;
        gain->most = isnan(gain->most) ? INFINITY : MAX(gain->most, -GREATEST_LOSS);
        if (gain->most == 0 && (gain->usual == 0 || isnan(gain->usual))) continue;
        ARENA_PUSH(arena, finder->numeric->actions[gain->op].gains, *gain);
        finder->found.items[kept++] = *gain;
    }
    finder->found.count = kept;
    ARENA_KEEP(arena, finder->numeric->quantities.items[index].gains, finder->found);
    finder->numeric->effort += 2 + kept;
    finder->found.count = 0;
}

bool deem_gains_find(NumericTask *numeric, Numbers *numbers) {
    const Task *task = numbers->task;
    GainFinder finder = {numeric, numbers, ARENA_NEW(numbers->arena, Delta *, task->fields.count),
                         ARENA_NEW(numbers->arena, uint32_t, task->operators.count)};
    for (uint32_t i = 0; i < numeric->quantities.count && finder.pairs <= MAX_PAIRS; i++) {
        Quantity *quantity = &numeric->quantities.items[i];
        switch (quantity->kind) {
        case QUANTITY_SUM: find_for_sum(&finder, quantity); break;
        case QUANTITY_TEST: find_for_test(&finder, &quantity->test); break;
        case QUANTITY_TERM: find_for_term(&finder, quantity); break;
        }
        keep_found(&finder, i);
    }
    numeric->effort += finder.pairs / 3;
    return finder.pairs <= MAX_PAIRS;
}
