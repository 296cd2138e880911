/* Operators in order, with what each costs where it stands. */
#ifndef DEEM_PLANNER_GROUND_SEQUENCE_H
#define DEEM_PLANNER_GROUND_SEQUENCE_H

#include "base/arena.h"

typedef struct Sequence {
    ARRAY(uint32_t) ops;
    ARRAY(float) costs;
    double cost; /* infinite where it stands for the lack of a plan */
} Sequence;

static inline void sequence_add(Arena *arena, Sequence *sequence, uint32_t op, float cost) {
    ARENA_PUSH(arena, sequence->ops, op);
    ARENA_PUSH(arena, sequence->costs, cost);
    sequence->cost += cost;
}

static inline void sequence_clear(Sequence *sequence) {
    sequence->ops.count = sequence->costs.count = 0;
    sequence->cost = 0;
}

static inline void sequence_copy(Arena *arena, Sequence *to, const Sequence *from) {
    sequence_clear(to);
    ARENA_RESERVE(arena, to->ops, from->ops.count);
    ARENA_RESERVE(arena, to->costs, from->ops.count);
    for (uint32_t i = 0; i < from->ops.count; i++)
        sequence_add(arena, to, from->ops.items[i], from->costs.items[i]);
}

/* Costs are floats, so two that differ by less than this share are the same. */
#define COST_TOLERANCE 2e-7

static inline bool is_cheaper(double cost, double than) {
    return cost < than * (1 - COST_TOLERANCE);
}

#endif
