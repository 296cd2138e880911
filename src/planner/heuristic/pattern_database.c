/* Fills one pattern's table, by Dijkstra's method from the goal backward. */
#include "planner/heuristic/heuristics.h"

/* One way for a rule to change the pattern's fields, as seen from the state after it. A state is
 * known by its index, and also as bits, for matching. */
typedef struct Shift {
    uint64_t mask, value; /* what the state after it has */
    int32_t back;         /* from that state's index to the one before */
    float cost;
    uint32_t shelf, shelf_cap; /* its field with the most codes, and the code after */
    float needed;              /* the most that any distance falls along it */
} Shift;

typedef struct ShiftUse {
    uint32_t rule, shift;
} ShiftUse;

typedef struct Column {
    const Field *field;
    uint32_t weight, bit, first_shelf;
    uint64_t mask;
    const FieldTest *test; /* of the rule at hand */
    const Change *change;
} Column;

/* A radix heap: distances only rise, so an entry can be filed by the highest bit in which it
 * differs from the last one taken. */
typedef struct Waiting {
    uint32_t distance, state;
} Waiting;

typedef struct RadixHeap {
    Arena *arena;
    ARRAY(Waiting) buckets[32];
    uint32_t last;
} RadixHeap;

typedef struct Projection {
    Arena *scratch;
    ARRAY(Column) columns, shelving; /* all, and those that have shifts on their shelves */
    uint32_t *column_of;             /* for each field, its column plus 1 */
    uint32_t size, shelf_count;
    ARRAY(Shift) shifts;
    ARRAY(ShiftUse) uses;
    Map known_shifts;
    Shift *shelved;
    uint32_t *shelf_starts, *shelved_at;
    uint64_t *bits;          /* of each state */
    uint64_t work, pause_at; /* in 128ths of a node */

    float *costs, *distances;
    uint32_t *found;
    const Task *task;
    const Rules *rules;
    uint32_t next_rule, most_uses;
    RadixHeap heap;
    bool is_last;
    uint32_t next_state; /* to take needed costs from */
} Projection;

static void add_shift(Projection *projection, uint32_t rule, Shift shift) {
    uint64_t key = hash_add(scramble(shift.mask) + shift.value, (uint32_t)shift.back);
    uint32_t index = map_get(&projection->known_shifts, key);
    if (index == NO_INDEX) {
        index = projection->shifts.count;
        deem_map_put(projection->scratch, &projection->known_shifts, key, index);
        ARENA_PUSH(projection->scratch, projection->shifts, shift);
    }
    Shift *known = &projection->shifts.items[index];
    known->cost = MIN(known->cost, shift.cost);
    ARENA_PUSH(projection->scratch, projection->uses, (ShiftUse){rule, index});
}

static void add_cases(Projection *projection, uint32_t rule, uint32_t at, Shift shift) {
    if (projection->uses.count > projection->most_uses) return;
    const Column *column = projection->columns.items + at;
    for (; at < projection->columns.count && !column->test && !column->change; at++) column++;
    if (at == projection->columns.count) {
        if (shift.back) add_shift(projection, rule, shift);
        return;
    }
    const Field *field = column->field;
    const Change *change = column->change;
    FieldTest test = column->test ? *column->test : (FieldTest){.high = field->cap};
    /* A test that would multiply the cases past reason is let pass, which only lowers the estimate.
     */
    if (!change && test.low < test.high && projection->uses.count > 8 * projection->size + 4096) {
        add_cases(projection, rule, at + 1, shift);
        return;
    }
    for (uint32_t before = MAX(test.low, field->floor); before <= MIN(test.high, field->cap);
         before++) {
        if (!test_allows(&test, before)) continue;
        uint32_t after =
            change ? held_code(field, (change->kind == CHANGE_ADD ? before : 0) + change->amount)
                   : before;
        Shift narrowed = shift;
        narrowed.mask |= column->mask << column->bit;
        narrowed.value |= (uint64_t)after << column->bit;
        narrowed.back += ((int32_t)before - (int32_t)after) * (int32_t)column->weight;
        if (field->cap > narrowed.shelf_cap) {
            narrowed.shelf = column->first_shelf + after;
            narrowed.shelf_cap = field->cap;
        }
        add_cases(projection, rule, at + 1, narrowed);
    }
}

static bool point_columns_at(Projection *projection, const Operator *op) {
    bool changes_any = false;
    EACH (Column, column, projection->columns) {
        column->test = NULL;
        column->change = NULL;
    }
    EACH (const Change, change, op->changes) {
        uint32_t column = projection->column_of[change->field];
        if (column) projection->columns.items[column - 1].change = change;
        changes_any |= column != 0;
    }
    EACH (const FieldTest, test, op->tests) {
        uint32_t column = projection->column_of[test->field];
        if (column) projection->columns.items[column - 1].test = test;
    }
    return changes_any;
}

static void lay_out(Projection *projection, const Task *task, Indexes fields) {
    projection->column_of = ARENA_NEW(projection->scratch, uint32_t, task->fields.count);
    projection->columns.items = ARENA_RAW(projection->scratch, Column, fields.count);
    projection->size = 1;
    uint32_t bit = 0;
    EACH (const uint32_t, index, fields) {
        const Field *field = &task->fields.items[*index];
        projection->columns.items[projection->columns.count++] =
            (Column){field, projection->size, bit, projection->shelf_count, field->mask};
        projection->column_of[*index] = projection->columns.count;
        projection->size *= field->cap + 1;
        projection->shelf_count += field->cap + 1;
        bit += bit_width(field->cap);
    }
}

static void shelve(Projection *projection) {
    uint32_t *starts = projection->shelf_starts =
        ARENA_NEW(projection->scratch, uint32_t, projection->shelf_count + 2);
    projection->shelved = ARENA_RAW(projection->scratch, Shift, projection->shifts.count);
    projection->shelved_at = ARENA_RAW(projection->scratch, uint32_t, projection->shifts.count);
    EACH (const Shift, shift, projection->shifts) starts[shift->shelf + 2]++;
    for (uint32_t i = 2; i < projection->shelf_count + 2; i++) starts[i] += starts[i - 1];
    for (uint32_t i = 0; i < projection->shifts.count; i++) {
        const Shift *shift = &projection->shifts.items[i];
        projection->shelved[projection->shelved_at[i] = starts[shift->shelf + 1]++] = *shift;
    }
    EACH (const Column, column, projection->columns) {
        if (starts[column->first_shelf] < starts[column->first_shelf + column->field->cap + 1])
            ARENA_PUSH(projection->scratch, projection->shelving, *column);
    }
}

/* Lists every state's bits, and starts the distances at 0 for the goal's states and infinity else.
 */
static void list_states(Projection *projection, float *distances) {
    uint64_t *bits = projection->bits = ARENA_RAW(projection->scratch, uint64_t, projection->size);
    bits[0] = 0;
    distances[0] = 0;
    EACH (const Column, column, projection->columns) {
        for (uint32_t code = column->field->cap + 1; code--;) {
            float penalty = !column->test || test_allows(column->test, code) ? 0 : INFINITY;
            for (uint32_t i = 0; i < column->weight; i++) {
                bits[code * column->weight + i] = bits[i] | (uint64_t)code << column->bit;
                distances[code * column->weight + i] = distances[i] + penalty;
            }
        }
    }
}

static uint32_t shifts_into(Projection *projection, uint32_t state, uint32_t *found) {
    const uint64_t bits = projection->bits[state];
    const Shift *shelved = projection->shelved;
    uint32_t count = 0;
    uint32_t tries = 0;
    EACH (const Column, column, projection->shelving) {
        const uint32_t *start =
            projection->shelf_starts + column->first_shelf + (bits >> column->bit & column->mask);
        for (uint32_t i = start[0]; i < start[1]; i++) {
            found[count] = i;
            count += (bits & shelved[i].mask) == shelved[i].value;
        }
        tries += start[1] - start[0] + 4;
    }
    projection->work += tries + 4 * count;
    return count;
}

static void heap_push(RadixHeap *heap, Waiting entry) {
    uint32_t bucket = bit_width(entry.distance ^ heap->last);
    ARENA_PUSH(heap->arena, heap->buckets[bucket], entry);
}

static bool heap_pop(RadixHeap *heap, Waiting *entry) {
    uint32_t at = 0;
    while (at < COUNT_OF(heap->buckets) && !heap->buckets[at].count) at++;
    if (at == COUNT_OF(heap->buckets)) return false;
    if (at) {
        heap->last = UINT32_MAX;
        EACH (const Waiting, waiting, heap->buckets[at])
            heap->last = MIN(heap->last, waiting->distance);
        EACH (const Waiting, waiting, heap->buckets[at]) heap_push(heap, *waiting);
        heap->buckets[at].count = 0;
    }
    *entry = heap->buckets[0].items[--heap->buckets[0].count];
    return true;
}

/* False if it has paused. */
static bool find_distances(Projection *projection) {
    float *distances = projection->distances;
    uint32_t *found = projection->found;
    for (Waiting entry; projection->work < projection->pause_at;) {
        if (!heap_pop(&projection->heap, &entry)) return true;
        float distance = distances[entry.state];
        if (float_value(distance).u != entry.distance) continue;
        uint32_t count = shifts_into(projection, entry.state, found);
        for (uint32_t i = 0; i < count; i++) {
            const Shift *shift = &projection->shelved[found[i]];
            uint32_t before = entry.state + (uint32_t)shift->back;
            /* Far short of infinity, so that the tables' sum is never taken for a dead end. */
            float via = MIN(distance + shift->cost, 1e36f);
            if (via >= distances[before]) continue;
            distances[before] = via;
            heap_push(&projection->heap, (Waiting){float_value(via).u, before});
        }
    }
    return false;
}

/* Leaves to later tables all of each cost that this one does not need for its distances. False if
 * it has paused. */
static bool take_needed_costs(Projection *projection) {
    const float *distances = projection->distances;
    float *costs = projection->costs;
    uint32_t *found = projection->found;
    for (uint32_t state = projection->next_state; state < projection->size; state++) {
        if (projection->work >= projection->pause_at) {
            projection->next_state = state;
            return false;
        }
        if (distances[state] == INFINITY) continue;
        uint32_t count = shifts_into(projection, state, found);
        for (uint32_t i = 0; i < count; i++) {
            Shift *shift = &projection->shelved[found[i]];
            shift->needed =
                MAX(shift->needed, distances[state + (uint32_t)shift->back] - distances[state]);
        }
    }
    float needed = 0;
    EACH (const ShiftUse, use, projection->uses) {
        needed = MAX(needed, projection->shelved[projection->shelved_at[use->shift]].needed);
        if (use + 1 != use_end && use[1].rule == use->rule) continue;
        costs[use->rule] = MAX(costs[use->rule] - needed, 0);
        needed = 0;
    }
    return true;
}

TableMaker *deem_table_begin(const Task *task, const Rules *rules, Indexes fields, float *costs,
                             bool is_last, uint32_t most_uses, Arena *scratch) {
    Projection *projection = ARENA_RAW(scratch, Projection, 1);
    *projection = (Projection){scratch, .costs = costs, .task = task, rules,
                               0,       most_uses,      {scratch},    is_last};
    lay_out(projection, task, fields);
    return projection;
}

uint32_t deem_table_uses(const TableMaker *maker) {
    return maker->uses.count;
}

/* False if it has paused. */
static bool find_shifts(Projection *projection, uint64_t work) {
    const Operators *rules = &projection->rules->items;
    for (uint32_t i = projection->next_rule; i < rules->count; projection->next_rule = ++i) {
        if (projection->uses.count / 4 >= work) return false;
        if (point_columns_at(projection, &rules->items[i]))
            add_cases(projection, i, 0, (Shift){.cost = projection->costs[i]});
    }
    return true;
}

static void begin_distances(Projection *projection) {
    Arena *scratch = projection->scratch;
    shelve(projection);
    projection->distances = ARENA_RAW(scratch, float, projection->size);
    projection->found = ARENA_RAW(scratch, uint32_t, (size_t)projection->shifts.count + 1);
    point_columns_at(projection, &projection->task->goal);
    list_states(projection, projection->distances);
    for (uint32_t i = 0; i < projection->size; i++) {
        if (projection->distances[i] == 0) heap_push(&projection->heap, (Waiting){0, i});
    }
}

static uint64_t work_of(const Projection *projection) {
    return projection->work / 128 + projection->uses.count / 4 +
           projection->rules->items.count / 8 + 1;
}

bool deem_table_make(TableMaker *maker, uint64_t work, Arena *arena, PatternDatabase *table) {
    Projection *projection = maker;
    if (!find_shifts(projection, work)) return false;
    const uint32_t uses = projection->uses.count;
    if (uses > projection->most_uses) {
        *table = (PatternDatabase){{0}, ARENA_NEW(arena, float, 1), work_of(projection), uses};
        return true;
    }
    if (!projection->distances) begin_distances(projection);
    projection->pause_at = 128 * (work - MIN(work, uses / 4));
    if (!find_distances(projection) || (!projection->is_last && !take_needed_costs(projection)))
        return false;
    const uint32_t count = projection->columns.count;
    Digit *digits = ARENA_RAW(arena, Digit, count);
    for (uint32_t i = 0; i < count; i++) {
        const Column *column = &projection->columns.items[i];
        digits[i] =
            (Digit){column->field->word, column->field->shift, column->mask, column->weight};
    }
    *table =
        (PatternDatabase){{digits, count},
                          arena_copy(arena, projection->distances, projection->size, sizeof(float)),
                          work_of(projection),
                          uses};
    return true;
}
