#include "planner/heuristic/hmax_mutex.h"

enum { MAX_PAIRED_FACTS = 1024 };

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

static bool lower_costs(const Task *task, Hmax *hmax, const Operator *rule) {
    float before = dearest_of(hmax, rule->tests);
    bool has_lowered = false;
    EACH (const Change, change, rule->changes) {
        const Field *field = &task->fields.items[change->field];
        float *costs = hmax->fields[change->field].costs;
        if (!costs || before == INFINITY) continue;
        for (uint32_t code = 0; code <= (change->kind == CHANGE_ADD ? field->cap : 0); code++) {
            float from = change->kind == CHANGE_ADD ? MAX(before, costs[code]) : before;
            if (from == INFINITY) continue;
            has_lowered |= lower(&costs[held_code(field, code + change->amount)],
                                 MIN(from + rule->cost, 1e36f));
        }
    }
    return has_lowered;
}

static uint64_t *companions_of(const Hmax *hmax, uint32_t fact) {
    return hmax->companions + (size_t)fact * hmax->fact_words;
}

/* Leaves in `allowed` the facts that can hold with all those that the tests fix. */
static bool can_hold_together(const Hmax *hmax, FieldTests tests) {
    uint64_t *allowed = hmax->allowed;
    memcpy(allowed, companions_of(hmax, hmax->fact_words * 64), hmax->fact_words * sizeof *allowed);
    EACH (const FieldTest, test, tests) {
        uint32_t first = hmax->fields[test->field].first_fact;
        if (first == NO_INDEX || test->low != test->high) continue;
        const uint64_t *companions = companions_of(hmax, first + test->low);
        for (uint32_t i = 0; i < hmax->fact_words; i++) allowed[i] &= companions[i];
    }
    EACH (const FieldTest, test, tests) {
        uint32_t first = hmax->fields[test->field].first_fact;
        bool is_possible = first == NO_INDEX;
        for (uint32_t code = test->low; !is_possible && code <= test->high; code++) {
            is_possible = bit_get(allowed, first + code);
        }
        if (!is_possible) return false;
    }
    return true;
}

static bool pair_with_allowed(const Hmax *hmax, uint32_t fact) {
    uint64_t *companions = companions_of(hmax, fact);
    bool is_news = false;
    for (uint32_t i = 0; i < hmax->fact_words; i++) {
        for (uint64_t fresh = hmax->allowed[i] & ~companions[i]; fresh; fresh &= fresh - 1) {
            bit_set(companions_of(hmax, i * 64 + lowest_bit(fresh)), fact);
            is_news = true;
        }
        companions[i] |= hmax->allowed[i];
    }
    /* The row past the last holds every fact that can hold at all. */
    bit_set(companions_of(hmax, hmax->fact_words * 64), fact);
    return is_news;
}

static bool add_pairs(const Task *task, const Hmax *hmax, const Operator *rule) {
    if (!can_hold_together(hmax, rule->tests)) return false;
    bool is_news = false;
    for (int pass = 0; pass < 2; pass++) {
        EACH (const Change, change, rule->changes) {
            const Field *field = &task->fields.items[change->field];
            uint32_t first = hmax->fields[change->field].first_fact;
            if (first == NO_INDEX) continue;
            uint32_t fact = first + held_code(field, change->amount);
            for (uint32_t code = 0; pass == 0 && code <= field->last; code++)
                bit_clear(hmax->allowed, first + code);
            bit_set(hmax->allowed, fact);
            if (pass == 1) is_news |= pair_with_allowed(hmax, fact);
        }
    }
    return is_news;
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

static void begin_pairs(const Task *task, Hmax *hmax, Arena *arena) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < task->fields.count; i++) {
        uint32_t *first = &hmax->fields[i].first_fact;
        if (*first == NO_INDEX) continue;
        *first = count + task->fields.items[i].last < MAX_PAIRED_FACTS ? count : NO_INDEX;
        if (*first != NO_INDEX) count += task->fields.items[i].last + 1;
    }
    hmax->fact_words = words_for(count);
    hmax->companions =
        ARENA_NEW(arena, uint64_t, ((size_t)hmax->fact_words * 64 + 1) * hmax->fact_words);
    hmax->allowed = ARENA_NEW(arena, uint64_t, hmax->fact_words);
    for (const FieldCosts *own = hmax->fields; own < hmax->fields + task->fields.count; own++) {
        if (own->first_fact == NO_INDEX) continue;
        bit_set(hmax->allowed, own->first_fact + own->start);
        pair_with_allowed(hmax, own->first_fact + own->start);
    }
}

Hmax deem_hmax_make(const Task *task, const Rules *rules, const uint64_t *start, Arena *arena) {
    Hmax hmax = {ARENA_RAW(arena, FieldCosts, task->fields.count)};
    begin_fields(task, rules, start, &hmax, arena);
    begin_pairs(task, &hmax, arena);
    bool has_changed = true;
    for (uint32_t pass = 0; has_changed; pass++) {
        has_changed = false;
        for (uint32_t n = 0; n < rules->items.count; n++) {
            const Operator *rule = &rules->items.items[pass % 2 ? rules->items.count - 1 - n : n];
            has_changed |= lower_costs(task, &hmax, rule);
            has_changed |= add_pairs(task, &hmax, rule);
        }
        hmax.effort += 4 * (uint64_t)rules->items.count;
    }
    return hmax;
}

float deem_hmax_distance(const Hmax *hmax, FieldTests tests) {
    return can_hold_together(hmax, tests) ? dearest_of(hmax, tests) : INFINITY;
}
