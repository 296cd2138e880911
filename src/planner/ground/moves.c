#include "planner/ground/moves.h"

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
    move.is_plain = move.is_packed && move.put_count == 1 && puts[0].word == 0;
    if (move.is_plain) {
        move.keep = ~puts[0].mask;
        move.put = puts[0].value;
    }
    return move;
}

enum { NIBBLES_OF_WORD = 64 / NIBBLE, NIBBLE_MASK = (1 << NIBBLE) - 1 };

/* Numbers the nibbles that some move needs, from 1, and returns how many there are. */
static uint32_t number_filters(const Move *moves, uint32_t count, uint32_t *filter_at) {
    uint32_t filter_count = 0;
    for (const Move *move = moves; move < moves + count; move++) {
        for (const Bits *need = move->needs; need < move->needs + move->need_count; need++) {
            for (uint64_t left = need->mask; left;) {
                uint32_t nibble = lowest_bit(left) / NIBBLE;
                uint32_t *at = &filter_at[need->word * NIBBLES_OF_WORD + nibble];
                if (!*at) *at = ++filter_count;
                left &= ~((uint64_t)NIBBLE_MASK << nibble * NIBBLE);
            }
        }
    }
    return filter_count;
}

/* The first rows of a filter hold, for each bit and each value of it, the moves that it rules out.
 */
static void note_need(const Bits *need, uint32_t move, Filter *filters, const uint32_t *filter_at) {
    for (uint64_t left = need->mask; left; left &= left - 1) {
        uint32_t bit = lowest_bit(left);
        Filter *filter = &filters[filter_at[need->word * NIBBLES_OF_WORD + bit / NIBBLE] - 1];
        filter->word = need->word;
        filter->shift = bit - bit % NIBBLE;
        bit_set(filter->allowed[bit % NIBBLE * 2 + !(need->value >> bit & 1)], move);
    }
}

static void finish_filter(Filter *filter) {
    uint64_t ruled_out[2 * NIBBLE][BLOCK_WORDS];
    memcpy(ruled_out, filter->allowed, sizeof ruled_out);
    for (uint32_t value = 0; value <= NIBBLE_MASK; value++) {
        for (int i = 0; i < BLOCK_WORDS; i++) {
            uint64_t out = 0;
            for (uint32_t bit = 0; bit < NIBBLE; bit++)
                out |= ruled_out[bit * 2 + (value >> bit & 1)][i];
            filter->allowed[value][i] = ~out;
        }
    }
}

/* `filter_at` is all zeros, and is left so. */
static void make_block(MoveBlock *block, const Move *moves, uint32_t count, uint32_t *filter_at,
                       Arena *arena) {
    block->filters.count = number_filters(moves, count, filter_at);
    Filter *filters = ARENA_NEW(arena, Filter, block->filters.count);
    for (uint32_t i = 0; i < count; i++) {
        bit_set(block->all, i);
        for (uint32_t at = 0; at < moves[i].need_count; at++)
            note_need(&moves[i].needs[at], i, filters, filter_at);
    }
    for (Filter *filter = filters; filter < filters + block->filters.count; filter++) {
        finish_filter(filter);
        filter_at[filter->word * NIBBLES_OF_WORD + filter->shift / NIBBLE] = 0;
    }
    block->filters.items = filters;
}

const Moves *deem_moves_make(const Task *task, Arena *arena, Arena *scratch) {
    Moves *moves = ARENA_NEW(arena, Moves, 1);
    Move *items = ARENA_RAW(arena, Move, task->operators.count);
    for (uint32_t i = 0; i < task->operators.count; i++)
        items[i] = move_for(task, &task->operators.items[i], arena);
    moves->items = items;
    if (!task->is_goal_false) moves->goal = move_for(task, &task->goal, arena);
    uint32_t count = (task->operators.count + BLOCK_MOVES - 1) / BLOCK_MOVES;
    MoveBlock *blocks = ARENA_NEW(arena, MoveBlock, count);
    uint32_t *filter_at = ARENA_NEW(scratch, uint32_t, (size_t)task->words * NIBBLES_OF_WORD);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t first = i * BLOCK_MOVES;
        make_block(&blocks[i], items + first, MIN(task->operators.count - first, BLOCK_MOVES),
                   filter_at, arena);
        moves->filter_count += blocks[i].filters.count;
    }
    moves->blocks.items = blocks;
    moves->blocks.count = count;
    return moves;
}

bool deem_operator_applies(Evaluator *evaluator, const Operator *op) {
    const Field *fields = evaluator->task->fields.items;
    EACH (const FieldTest, test, op->tests) {
        if (!test_allows(test, code_in(&fields[test->field], evaluator->state))) return false;
    }
    EACH (const Term, check, op->checks) {
        if (!evaluator_holds(evaluator, *check)) return false;
    }
    return true;
}

bool deem_operator_apply(Evaluator *evaluator, const Operator *op, uint64_t *next, float *cost) {
    if (!deem_operator_applies(evaluator, op)) return false;
    if (op->cost_term) {
        *cost = deem_evaluator_value(evaluator, op->cost_term).f + 0.0f;
        if (evaluator->has_faulted || !(*cost >= 0 && *cost < INFINITY)) return false;
    }
    EACH (const Change, change, op->changes) {
        const Field *field = &evaluator->task->fields.items[change->field];
        if (change->kind == CHANGE_TERM) {
            Value value = deem_evaluator_value(evaluator, change->term);
            if (evaluator->has_faulted) return false;
            put_value(field, next, value);
        } else {
            int64_t old = change->kind == CHANGE_ADD ? code_in(field, evaluator->state) : 0;
            put_code(field, next, held_code(field, old + change->amount));
        }
    }
    return true;
}
