#include "planner/heuristic/fact_pairs.h"

#include "base/lists.h"

enum { MAX_PAIRED_FACTS = 1024 };

/* Rules are numbered by their place in the order, and are taken in rounds. */
typedef struct Pairing {
    const Task *task;
    Hmax *hmax;
    uint64_t *due;   /* the rules that may add pairs */
    uint64_t *grown; /* the facts that have gained companions in this round */
    uint64_t *woken; /* and those whose readers were made due at once */
    List *readers;   /* for each fact, the rules whose tests fix it */
    Lists lists;
} Pairing;

/* The row past the last holds every fact that can hold at all. */
static uint32_t any_fact(const Hmax *hmax) {
    return hmax->fact_words * 64;
}

static uint64_t *companions_of(const Hmax *hmax, uint32_t fact) {
    return hmax->companions + (size_t)fact * hmax->fact_words;
}

bool deem_can_hold_together(const Hmax *hmax, FieldTests tests) {
    uint64_t *allowed = hmax->allowed;
    memcpy(allowed, companions_of(hmax, any_fact(hmax)), hmax->fact_words * sizeof *allowed);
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

/* True if that is news. */
static bool pair_with_allowed(const Pairing *pairing, uint32_t fact) {
    const Hmax *hmax = pairing->hmax;
    uint64_t *companions = companions_of(hmax, fact);
    bool is_news = false;
    for (uint32_t i = 0; i < hmax->fact_words; i++) {
        uint64_t fresh = hmax->allowed[i] & ~companions[i];
        is_news |= fresh != 0;
        pairing->grown[i] |= fresh;
        for (; fresh; fresh &= fresh - 1)
            bit_set(companions_of(hmax, i * 64 + lowest_bit(fresh)), fact);
        companions[i] |= hmax->allowed[i];
    }
    if (is_news) bit_set(pairing->grown, fact);
    uint64_t *possible = companions_of(hmax, any_fact(hmax));
    if (!bit_get(possible, fact)) bit_set(pairing->grown, any_fact(hmax));
    bit_set(possible, fact);
    return is_news;
}

static void wake_readers(const Pairing *pairing, uint32_t fact) {
    for (List left = pairing->readers[fact]; left;)
        bit_set(pairing->due, list_next(&pairing->lists, &left));
}

static void add_pairs(const Pairing *pairing, const Operator *rule) {
    Hmax *hmax = pairing->hmax;
    hmax->effort += 2;
    if (!deem_can_hold_together(hmax, rule->tests)) return;
    for (int pass = 0; pass < 2; pass++) {
        EACH (const Change, change, rule->changes) {
            const Field *field = &pairing->task->fields.items[change->field];
            uint32_t first = hmax->fields[change->field].first_fact;
            if (first == NO_INDEX) continue;
            uint32_t fact = first + held_code(field, change->amount);
            for (uint32_t code = 0; pass == 0 && code <= field->last; code++)
                bit_clear(hmax->allowed, first + code);
            bit_set(hmax->allowed, fact);
            if (pass == 0 || !pair_with_allowed(pairing, fact) || bit_get(pairing->woken, fact))
                continue;
            /* So that news runs down a whole chain in one round. */
            bit_set(pairing->woken, fact);
            wake_readers(pairing, fact);
        }
    }
}

static void number_facts(const Task *task, Hmax *hmax) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < task->fields.count; i++) {
        uint32_t *first = &hmax->fields[i].first_fact;
        if (*first == NO_INDEX) continue;
        *first = count + task->fields.items[i].last < MAX_PAIRED_FACTS ? count : NO_INDEX;
        if (*first != NO_INDEX) count += task->fields.items[i].last + 1;
    }
    hmax->fact_words = words_for(count);
}

static void pair_start(const Pairing *pairing) {
    const Hmax *hmax = pairing->hmax;
    for (uint32_t i = 0; i < pairing->task->fields.count; i++) {
        const FieldCosts *own = &hmax->fields[i];
        if (own->first_fact == NO_INDEX) continue;
        bit_set(hmax->allowed, own->first_fact + own->start);
        pair_with_allowed(pairing, own->first_fact + own->start);
    }
    memset(pairing->grown, 0, (hmax->fact_words + 1) * sizeof *pairing->grown);
}

static void enter_rule(Pairing *pairing, const Operator *rule, uint32_t place, Arena *arena) {
    const Hmax *hmax = pairing->hmax;
    bool sets_a_fact = false;
    EACH (const Change, change, rule->changes)
        sets_a_fact |= hmax->fields[change->field].first_fact != NO_INDEX;
    if (!sets_a_fact) return;
    bit_set(pairing->due, place);
    bool fixes_a_fact = false;
    EACH (const FieldTest, test, rule->tests) {
        uint32_t first = hmax->fields[test->field].first_fact;
        if (first == NO_INDEX || test->low != test->high) continue;
        list_push(arena, &pairing->lists, &pairing->readers[first + test->low], place);
        fixes_a_fact = true;
    }
    if (!fixes_a_fact) list_push(arena, &pairing->lists, &pairing->readers[any_fact(hmax)], place);
}

static void run_round(const Pairing *pairing, Operators rules, Indexes order) {
    for (uint32_t i = 0; i < words_for(order.count); i++) {
        for (uint64_t ahead = UINT64_MAX; pairing->due[i] & ahead;) {
            uint32_t bit = lowest_bit(pairing->due[i] & ahead);
            ahead = UINT64_MAX << bit << 1;
            bit_clear(pairing->due, i * 64 + bit);
            add_pairs(pairing, &rules.items[order.items[i * 64 + bit]]);
        }
    }
}

/* False if the round found nothing new. */
static bool end_round(const Pairing *pairing) {
    bool has_grown = false;
    for (uint32_t i = 0; i <= pairing->hmax->fact_words; i++) {
        has_grown |= pairing->grown[i] != 0;
        for (uint64_t left = pairing->grown[i]; left; left &= left - 1)
            wake_readers(pairing, i * 64 + lowest_bit(left));
        pairing->grown[i] = pairing->woken[i] = 0;
    }
    return has_grown;
}

void deem_pair_facts(const Task *task, Operators rules, Indexes order, Hmax *hmax, Arena *arena) {
    number_facts(task, hmax);
    const size_t words = hmax->fact_words, rows = (size_t)any_fact(hmax) + 1;
    hmax->companions = ARENA_NEW(arena, uint64_t, rows * words);
    hmax->allowed = ARENA_NEW(arena, uint64_t, words);
    Pairing pairing = {task,
                       hmax,
                       ARENA_NEW(arena, uint64_t, words_for(order.count)),
                       ARENA_NEW(arena, uint64_t, words + 1),
                       ARENA_NEW(arena, uint64_t, words + 1),
                       ARENA_NEW(arena, List, rows)};
    ARENA_RESERVE(arena, pairing.lists, (size_t)order.count + 1);
    pair_start(&pairing);
    for (uint32_t i = 0; i < order.count; i++)
        enter_rule(&pairing, &rules.items[order.items[i]], i, arena);
    do {
        run_round(&pairing, rules, order);
    } while (end_round(&pairing));
}
