/* Operators in the form that is quickest to try, and an index of those that a state may allow. */
#ifndef DEEM_PLANNER_GROUND_MOVES_H
#define DEEM_PLANNER_GROUND_MOVES_H

#include "planner/ground/evaluate.h"

/* Some bits of one word of a state. */
typedef struct Bits {
    uint64_t mask, value;
    uint32_t word;
} Bits;

typedef struct Move {
    uint64_t keep, put; /* what it does to the first word, if it is plain */
    float cost;
    bool is_packed; /* it needs only `needs`, and does only `puts` */
    bool is_plain;  /* and those are all in the first word */
    uint32_t need_count, put_count;
    const Bits *needs, *puts;
} Move;

enum { BLOCK_WORDS = 4, BLOCK_MOVES = 64 * BLOCK_WORDS, NIBBLE = 4 };

/* For each value of four bits of a state, the moves of one block that those bits allow. */
typedef struct Filter {
    uint64_t allowed[1 << NIBBLE][BLOCK_WORDS];
    uint32_t word, shift;
} Filter;

typedef struct MoveBlock {
    uint64_t all[BLOCK_WORDS];
    SLICE(Filter) filters; /* only for the bits that some move of the block needs */
} MoveBlock;

struct Moves {
    const Move *items; /* one for each operator */
    SLICE(MoveBlock) blocks;
    uint32_t filter_count;
    Move goal;
};

const Moves *deem_moves_make(const Task *task, Arena *arena, Arena *scratch);

/* The evaluator must have entered the state. */
bool deem_operator_applies(Evaluator *evaluator, const Operator *op);

/* `next` holds a copy of the evaluator's state. False if the operator does not apply after all. */
bool deem_operator_apply(Evaluator *evaluator, const Operator *op, uint64_t *next, float *cost);

/* Lists the operators whose `needs` the state has, in order. `found` needs room for all of them,
 * and one more. */
static ALWAYS_INLINE uint32_t moves_in(const Moves *moves, const uint64_t *state, uint32_t words,
                                       uint32_t *found) {
    uint32_t count = 0;
    for (uint32_t at = 0; at < moves->blocks.count; at++) {
        const MoveBlock *block = &moves->blocks.items[at];
        uint64_t left[BLOCK_WORDS];
        for (int i = 0; i < BLOCK_WORDS; i++) left[i] = block->all[i];
        const Filter *end = block->filters.items + block->filters.count;
        for (const Filter *filter = block->filters.items; filter < end; filter++) {
            const uint64_t *allowed =
                filter->allowed[state[words == 1 ? 0 : filter->word] >> filter->shift &
                                ((1 << NIBBLE) - 1)];
            for (int i = 0; i < BLOCK_WORDS; i++) left[i] &= allowed[i];
        }
        for (uint32_t i = 0; i < BLOCK_WORDS; i++) {
            uint32_t first = at * BLOCK_MOVES + i * 64;
            uint64_t word = left[i];
            /* The first two are taken whether they are there or not, which needs no guess. */
            for (int taken = 0; taken < 2; taken++, word &= word - 1) {
                found[count] = first + lowest_bit(word | (uint64_t)1 << 63);
                count += word != 0;
            }
            for (; word; word &= word - 1) found[count++] = first + lowest_bit(word);
        }
    }
    return count;
}

static ALWAYS_INLINE bool has_needs(const Move *move, const uint64_t *state) {
    for (const Bits *need = move->needs; need < move->needs + move->need_count; need++) {
        if ((state[need->word] & need->mask) != need->value) return false;
    }
    return true;
}

/* Takes an operator that moves_in listed, from the state that the evaluator has entered. */
static ALWAYS_INLINE bool take_move(Evaluator *evaluator, const Moves *moves, uint32_t index,
                                    const uint64_t *state, uint32_t words, uint64_t *next,
                                    float *cost) {
    const Move *move = &moves->items[index];
    *cost = move->cost;
    for (uint32_t i = 1; i < words; i++) next[i] = state[i];
    next[0] = (state[0] & move->keep) | move->put;
    if (move->is_plain) return true;
    if (!move->is_packed)
        return deem_operator_apply(evaluator, &evaluator->task->operators.items[index], next, cost);
    for (const Bits *put = move->puts; put < move->puts + move->put_count; put++) {
        next[put->word] = (next[put->word] & ~put->mask) | put->value;
    }
    return true;
}

static ALWAYS_INLINE bool meets_goal(Evaluator *evaluator, const Moves *moves,
                                     const uint64_t *state) {
    return has_needs(&moves->goal, state) &&
           (moves->goal.is_packed || deem_operator_applies(evaluator, &evaluator->task->goal));
}

#endif
