/* Operators in the form that is quickest to try, and an index of those that a state may allow. */
#ifndef DEEM_PLANNER_MOVES_H
#define DEEM_PLANNER_MOVES_H

#include "planner/valuer.h"

/* Some bits of one word of a state. */
typedef struct Bits {
    uint64_t mask, value;
    uint32_t word;
    uint32_t move; /* in an index, the operator that needs them */
} Bits;

typedef struct Move {
    uint64_t keep, put; /* what it does to the first word, as far as that is setting codes */
    float cost;
    bool is_plain;  /* it needs only its bits in the index, and does only that */
    bool is_packed; /* it needs only `needs`, and does only `puts` */
    uint32_t need_count, put_count;
    const Bits *needs, *puts;
} Move;

/* Operators that need one code of a field, by that code. */
typedef struct Shelf {
    uint32_t word, shift;
    uint64_t mask;
    const uint32_t *starts; /* into `index`; one for each code, and one more */
} Shelf;

struct Moves {
    const Move *items; /* one for each operator */
    const Bits *index;
    uint32_t unshelved; /* how many at the start of `index` are tried in every state */
    ARRAY(Shelf) shelves;
    Move goal;
};

const Moves *deem_moves_make(const Task *task, Arena *arena, Arena *scratch);

/* The valuer must have entered the state. */
bool deem_operator_applies(Valuer *valuer, const Operator *op);

/* `next` holds a copy of the valuer's state. False if the operator does not apply after all. */
bool deem_operator_apply(Valuer *valuer, const Operator *op, uint64_t *next, float *cost);

static ALWAYS_INLINE uint32_t sift(const Bits *from, const Bits *end, const uint64_t *state,
                                   uint32_t words, uint32_t *found, uint32_t count) {
    for (; from < end; from++) {
        found[count] = from->move;
        count += (state[words == 1 ? 0 : from->word] & from->mask) == from->value;
    }
    return count;
}

/* Lists the operators that may apply. `found` needs room for all of them, and one more. */
static ALWAYS_INLINE uint32_t moves_in(const Moves *moves, const uint64_t *state, uint32_t words,
                                       uint32_t *found) {
    const Bits *index = moves->index;
    uint32_t count = sift(index, index + moves->unshelved, state, words, found, 0);
    EACH (const Shelf, shelf, moves->shelves) {
        const uint32_t *start =
            shelf->starts + (state[words == 1 ? 0 : shelf->word] >> shelf->shift & shelf->mask);
        count = sift(index + start[0], index + start[1], state, words, found, count);
    }
    return count;
}

static ALWAYS_INLINE bool has_needs(const Move *move, const uint64_t *state) {
    for (const Bits *need = move->needs; need < move->needs + move->need_count; need++) {
        if ((state[need->word] & need->mask) != need->value) return false;
    }
    return true;
}

/* Takes an operator that moves_in listed, from the state that the valuer has entered. */
static ALWAYS_INLINE bool take_move(Valuer *valuer, const Moves *moves, uint32_t index,
                                    const uint64_t *state, uint32_t words, uint64_t *next,
                                    float *cost) {
    const Move *move = &moves->items[index];
    *cost = move->cost;
    for (uint32_t i = 1; i < words; i++) next[i] = state[i];
    next[0] = (state[0] & move->keep) | move->put;
    if (move->is_plain) return true;
    if (!has_needs(move, state)) return false;
    if (!move->is_packed)
        return deem_operator_apply(valuer, &valuer->task->operators.items[index], next, cost);
    for (const Bits *put = move->puts; put < move->puts + move->put_count; put++) {
        next[put->word] = (next[put->word] & ~put->mask) | put->value;
    }
    return true;
}

static ALWAYS_INLINE bool meets_goal(Valuer *valuer, const Moves *moves, const uint64_t *state) {
    return has_needs(&moves->goal, state) &&
           (moves->goal.is_packed || deem_operator_applies(valuer, &valuer->task->goal));
}

#endif
