#include "planner/heuristic/hmax_mutex.h"

#include "planner/heuristic/fact_pairs.h"
#include "planner/heuristic/waiting.h"

static float distance_to(const FieldCosts *field, const FieldTest *test) {
    if (field->costs) {
        float least = INFINITY;
        for (uint32_t code = test->low; code <= test->high; code++)
            least = MIN(least, field->costs[code]);
        return least;
    }
    if (field->start >= test->low && field->start <= test->high) return 0;
    float by_steps = field->start < test->low ? (float)(test->low - field->start) * field->rise
                                              : (float)(field->start - test->high) * field->fall;
    bool can_step = (field->start < test->low ? field->rise : field->fall) < INFINITY;
    return MIN(can_step ? MIN(by_steps, 1e36f) : INFINITY, field->cheapest_set);
}

static float dearest_of(const Hmax *hmax, FieldTests tests) {
    float dearest = 0;
    EACH (const FieldTest, test, tests) {
        float distance = distance_to(&hmax->fields[test->field], test);
        dearest = MAX(dearest, distance);
    }
    return dearest;
}

static bool lower(float *known, float cost) {
    if (cost >= *known) return false;
    *known = cost;
    return true;
}

/* The addition of a rule that has been taken, at a cost of `before` to get there. */
typedef struct Sum {
    int64_t amount;
    float before, cost;
} Sum;

typedef struct Offer {
    uint32_t field, code;
} Offer;

/* Dijkstra's algorithm on the codes of the enumerable fields. A rule is taken once each of its
 * tests allows a code whose cost is settled. */
typedef struct Costing {
    const Task *task;
    Hmax *hmax;
    Operators rules;
    Waiting waiting;
    uint32_t *tests_passed; /* of each rule */
    List *sums;             /* of each field, as places in `all_sums` */
    ARRAY(Sum) all_sums;
    ARRAY(Offer) offers;
    Heap queue;            /* of offers, by cost */
    float limit;           /* costs up to this are settled */
    ARRAY(uint32_t) taken; /* the rules, in that order */
} Costing;

static void offer(Costing *costing, uint32_t field, int64_t unheld, float cost) {
    Arena *arena = costing->waiting.arena;
    uint32_t code = held_code(&costing->task->fields.items[field], unheld);
    cost = MIN(cost, 1e36f);
    if (!lower(&costing->hmax->fields[field].costs[code], cost)) return;
    /* The bits of floats that are not negative sort as the floats do. */
    heap_push(arena, &costing->waiting.heaps, &costing->queue, float_value(cost).u,
              costing->offers.count);
    ARENA_PUSH(arena, costing->offers, (Offer){field, code});
}

static void offer_sum(Costing *costing, uint32_t field, uint32_t code, const Sum *sum) {
    float from = costing->hmax->fields[field].costs[code];
    if (from <= costing->limit)
        offer(costing, field, code + sum->amount, MAX(from, sum->before) + sum->cost);
}

static void take_change(Costing *costing, const Change *change, float before, float cost) {
    if (change->kind != CHANGE_ADD) {
        offer(costing, change->field, change->amount, before + cost);
        return;
    }
    Arena *arena = costing->waiting.arena;
    const Sum sum = {change->amount, before, cost};
    list_push(arena, &costing->waiting.lists, &costing->sums[change->field],
              costing->all_sums.count);
    ARENA_PUSH(arena, costing->all_sums, sum);
    for (uint32_t code = 0; code <= costing->task->fields.items[change->field].cap; code++)
        offer_sum(costing, change->field, code, &sum);
}

static void try_rule(Costing *costing, uint32_t index) {
    Hmax *hmax = costing->hmax;
    const Operator *rule = &costing->rules.items[index];
    hmax->effort += 2;
    for (uint32_t *passed = &costing->tests_passed[index]; *passed < rule->tests.count; ++*passed) {
        const FieldTest *test = &rule->tests.items[*passed];
        const FieldCosts *field = &hmax->fields[test->field];
        if (!field->costs || distance_to(field, test) <= costing->limit) continue;
        deem_waiting_add(&costing->waiting, index, test, field->start);
        return;
    }
    float before = dearest_of(hmax, rule->tests);
    if (before == INFINITY) return;
    ARENA_PUSH(costing->waiting.arena, costing->taken, index);
    EACH (const Change, change, rule->changes) {
        if (hmax->fields[change->field].costs) take_change(costing, change, before, rule->cost);
    }
}

static void settle_cheapest(Costing *costing) {
    Waiting *waiting = &costing->waiting;
    costing->limit = word_value(heap_top(&waiting->heaps, costing->queue)->key).f;
    const Offer next = costing->offers.items[heap_pop(&waiting->heaps, &costing->queue)];
    if (costing->hmax->fields[next.field].costs[next.code] < costing->limit) return;
    deem_waiting_release(waiting, next.field, next.code, next.code);
    for (List left = costing->sums[next.field]; left;) {
        offer_sum(costing, next.field, next.code,
                  &costing->all_sums.items[list_next(&waiting->lists, &left)]);
    }
}

/* Returns the rules that can ever be taken, each after those that it needs. */
static Indexes find_costs(const Task *task, Operators rules, Hmax *hmax, Arena *arena) {
    Costing costing = {task,
                       hmax,
                       rules,
                       deem_waiting_make(task, rules.count, arena),
                       ARENA_NEW(arena, uint32_t, rules.count),
                       ARENA_NEW(arena, List, task->fields.count)};
    ARENA_RESERVE(arena, costing.taken, rules.count);
    ARENA_RESERVE(arena, costing.offers, rules.count);
    ARENA_RESERVE(arena, costing.waiting.heaps, rules.count);
    while (costing.waiting.count || costing.queue) {
        if (costing.waiting.count) {
            try_rule(&costing, waiting_take_ready(&costing.waiting));
        } else {
            settle_cheapest(&costing);
        }
    }
    return (Indexes){costing.taken.items, costing.taken.count};
}

static void begin_fields(const Task *task, const Rules *rules, const uint64_t *start, Hmax *hmax,
                         Arena *arena) {
    for (uint32_t i = 0; i < task->fields.count; i++) {
        const Field *field = &task->fields.items[i];
        FieldCosts *own = &hmax->fields[i];
        *own = (FieldCosts){code_in(field, start), NULL, INFINITY, INFINITY, INFINITY, NO_INDEX};
        if (!field->is_kept || !is_enumerable(field)) continue;
        own->first_fact = 0;
        own->costs = ARENA_RAW(arena, float, (size_t)field->last + 1);
        for (uint32_t code = 0; code <= field->last; code++)
            own->costs[code] = code == own->start ? 0 : INFINITY;
    }
    EACH (const Operator, rule, rules->items) {
        EACH (const Change, change, rule->changes) {
            FieldCosts *own = &hmax->fields[change->field];
            if (change->kind == CHANGE_SET) {
                lower(&own->cheapest_set, rule->cost);
            } else {
                lower(change->amount > 0 ? &own->rise : &own->fall,
                      rule->cost / fabsf((float)change->amount));
                own->first_fact = NO_INDEX;
            }
        }
    }
}

Hmax deem_hmax_make(const Task *task, const Rules *rules, const uint64_t *start, Arena *arena) {
    Hmax hmax = {ARENA_RAW(arena, FieldCosts, task->fields.count)};
    begin_fields(task, rules, start, &hmax, arena);
    deem_pair_facts(task, rules->items, find_costs(task, rules->items, &hmax, arena), &hmax, arena);
    return hmax;
}

float deem_hmax_distance(const Hmax *hmax, FieldTests tests) {
    return deem_can_hold_together(hmax, tests) ? dearest_of(hmax, tests) : INFINITY;
}
