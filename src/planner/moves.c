#include "planner/moves.h"

/* A shelf costs a mispredicted branch, which is worth about this many tries. */
enum { SHELF_COST = 10, MAX_SHELF_CODES = 1 << 16 };

static bool is_one_code(const Field *field, const FieldTest *test) {
    return test->low == MIN(test->high, field->cap) && !test->set;
}

static uint32_t add_bits(Bits *list, uint32_t count, const Field *field, uint32_t code) {
    uint32_t at = 0;
    while (at < count && list[at].word != field->word) at++;
    if (at == count) list[count++] = (Bits){.word = field->word};
    list[at].mask |= field->mask << field->shift;
    list[at].value |= (uint64_t)code << field->shift;
    return count;
}

static Move move_for(const Task *task, const Operator *op, Arena *arena) {
    Bits *needs = ARENA_RAW(arena, Bits, MIN(op->tests.count, task->words));
    Bits *puts = ARENA_RAW(arena, Bits, MIN(op->changes.count, task->words));
    Move move = {UINT64_MAX, 0, op->cost, .needs = needs, .puts = puts};
    move.is_packed = !op->checks.count && !op->cost_term;
    EACH (const FieldTest, test, op->tests) {
        const Field *field = &task->fields.items[test->field];
        move.is_packed &= is_one_code(field, test);
        if (is_one_code(field, test))
            move.need_count = add_bits(needs, move.need_count, field, test->low);
    }
    EACH (const Change, change, op->changes) {
        const Field *field = &task->fields.items[change->field];
        move.is_packed &= change->kind == CHANGE_SET;
        if (change->kind != CHANGE_SET) continue;
        move.put_count = add_bits(puts, move.put_count, field, held_code(field, change->amount));
    }
    move.is_plain =
        move.is_packed && move.need_count < 2 && move.put_count == 1 && puts[0].word == 0;
    if (move.is_plain) {
        move.keep = ~puts[0].mask;
        move.put = puts[0].value;
    }
    return move;
}

/* The test on the field with the most codes, among the fields that `gains` allows. */
static const FieldTest *key_of(const Task *task, const Operator *op, const float *gains) {
    const FieldTest *key = NULL;
    uint32_t most = 0;
    EACH (const FieldTest, test, op->tests) {
        const Field *field = &task->fields.items[test->field];
        if (field->cap > most && field->cap < MAX_SHELF_CODES && is_one_code(field, test) &&
            (!gains || gains[test->field] > SHELF_COST)) {
            key = test;
            most = field->cap;
        }
    }
    return key;
}

/* For each field, how many tries a shelf would save in the average state. */
static float *weigh_shelves(const Task *task, Arena *scratch) {
    float *gains = ARENA_NEW(scratch, float, task->fields.count);
    EACH (const Operator, op, task->operators) {
        const FieldTest *key = key_of(task, op, NULL);
        if (key) gains[key->field] += 1 - 1 / (1 + (float)task->fields.items[key->field].cap);
    }
    return gains;
}

static void make_index(const Task *task, Moves *moves, Arena *arena, Arena *scratch) {
    const float *gains = weigh_shelves(task, scratch);
    uint32_t **starts = ARENA_NEW(scratch, uint32_t *, task->fields.count);
    uint32_t **ends = ARENA_RAW(scratch, uint32_t *, task->operators.count);
    for (uint32_t i = 0; i < task->operators.count; i++) {
        const FieldTest *key = key_of(task, &task->operators.items[i], gains);
        if (key && !starts[key->field]) {
            starts[key->field] =
                ARENA_NEW(arena, uint32_t, task->fields.items[key->field].mask + 2);
        }
        ends[i] = key ? &starts[key->field][key->low] : &moves->unshelved;
        ++*ends[i];
    }
    uint32_t unshelved = moves->unshelved;
    uint32_t total = unshelved;
    for (uint32_t i = 0; i < task->fields.count; i++) {
        const Field *field = &task->fields.items[i];
        if (!starts[i]) continue;
        for (uint64_t code = 0; code < field->mask + 2; code++)
            starts[i][code] = total += starts[i][code];
        ARENA_PUSH(arena, moves->shelves,
                   (Shelf){field->word, field->shift, field->mask, starts[i]});
    }
    /* Filling each run from its end leaves the ends where the runs start. */
    Bits *index = ARENA_RAW(arena, Bits, total);
    for (uint32_t i = task->operators.count; i--;) {
        const Move *move = &moves->items[i];
        Bits *entry = &index[--*ends[i]];
        *entry = move->need_count ? move->needs[0] : (Bits){0};
        entry->move = i;
    }
    moves->index = index;
    moves->unshelved = unshelved;
}

const Moves *deem_moves_make(const Task *task, Arena *arena, Arena *scratch) {
    Moves *moves = ARENA_NEW(arena, Moves, 1);
    Move *items = ARENA_RAW(arena, Move, task->operators.count);
    for (uint32_t i = 0; i < task->operators.count; i++)
        items[i] = move_for(task, &task->operators.items[i], arena);
    moves->items = items;
    if (!task->is_goal_false) moves->goal = move_for(task, &task->goal, arena);
    make_index(task, moves, arena, scratch);
    return moves;
}

bool deem_operator_applies(Valuer *valuer, const Operator *op) {
    const Field *fields = valuer->task->fields.items;
    EACH (const FieldTest, test, op->tests) {
        if (!test_allows(test, code_in(&fields[test->field], valuer->state))) return false;
    }
    EACH (const Term, check, op->checks) {
        if (!valuer_holds(valuer, *check)) return false;
    }
    return true;
}

bool deem_operator_apply(Valuer *valuer, const Operator *op, uint64_t *next, float *cost) {
    if (!deem_operator_applies(valuer, op)) return false;
    if (op->cost_term) {
        *cost = deem_valuer_value(valuer, op->cost_term).f + 0.0f;
        if (valuer->has_faulted || !(*cost >= 0 && *cost < INFINITY)) return false;
    }
    EACH (const Change, change, op->changes) {
        const Field *field = &valuer->task->fields.items[change->field];
        if (change->kind == CHANGE_TERM) {
            Value value = deem_valuer_value(valuer, change->term);
            if (valuer->has_faulted) return false;
            put_value(field, next, value);
        } else {
            int64_t old = change->kind == CHANGE_ADD ? code_in(field, valuer->state) : 0;
            put_code(field, next, held_code(field, old + change->amount));
        }
    }
    return true;
}
