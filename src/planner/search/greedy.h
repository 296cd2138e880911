/* A best-first search that looks only at how near the goal seems. It finds plans that are too long
 * for A*, and proves nothing. Later rounds begin again with more care, to find
 * a better plan or one that has few enough steps. */
#ifndef DEEM_PLANNER_SEARCH_GREEDY_H
#define DEEM_PLANNER_SEARCH_GREEDY_H

#include "planner/ground/sequence.h"
#include "planner/heuristic/relaxed_plan.h"
#include "planner/search/space.h"

/* They take turns, since each is misled by other things. */
typedef enum GreedyQueue {
    BY_PLAN,     /* the moves of the relaxed plan, by its cost */
    BY_COST,     /* all moves, by that cost */
    BY_NOVELTY,  /* the same, but first from states that have some quantity as no better one had */
    BY_DISTANCE, /* all moves, by the distance to the goal's numbers */
    GREEDY_QUEUES
} GreedyQueue;

/* Some of the search's `repeats`. */
typedef struct Leap {
    uint32_t first, count;
} Leap;

/* A state is estimated only when it is reached, so a queue holds a parent for all its children. */
typedef struct GreedyNode {
    Leap from_parent, plan;
    uint32_t steps;
    uint32_t planned_tried, next_op;
} GreedyNode;

/* Zeroed, with the first eight set, is ready for deem_greedy_advance. */
typedef struct Greedy {
    Evaluator *evaluator;
    Reach *reach;
    const uint64_t *start;
    Arena *arena;
    Space *space;
    uint32_t max_steps, max_nodes;
    Sequence *best; /* which it replaces with any cheaper plan */

    Numbers numbers;
    Modes modes;
    NumericTask numeric;
    Relaxation relaxation;
    ARRAY(GreedyNode) nodes;
    ARRAY(Repeat) repeats, left;
    Heap queues[GREEDY_QUEUES];
    int64_t turns[GREEDY_QUEUES];
    GreedyQueue queue;
    Ranked parent; /* from that queue, if one is being expanded */
    double lowest_cost;
    float *novelties; /* for each size of each quantity: the lowest cost that it was seen with */
    uint64_t *state, *next;
    double cost; /* of that state */

    uint32_t round;
    uint64_t round_ends_at;
    Sequence found; /* in this round; at an infinite cost until there is one */
    Sequence shorter;
    uint32_t kept_steps; /* of that plan: how many are known to be needed */
    uint64_t effort, expanded;
    uint64_t most_nodes; /* that any round has had */
} Greedy;

/* Does a short piece of work. False once there is no more. */
bool deem_greedy_advance(Greedy *greedy);

/* shortening.c: tries the plan without one more of its steps. False once all have been tried. */
bool deem_shorten_plan(Greedy *greedy);

/* From `state` and into it, which the evaluator must have entered. False if it does not apply. */
static inline bool greedy_step(Greedy *greedy, uint32_t op, float *cost) {
    const Task *task = greedy->evaluator->task;
    greedy->effort++;
    if (!has_needs(&task->moves->items[op], greedy->state) ||
        !take_move(greedy->evaluator, task->moves, op, greedy->state, task->words, greedy->next,
                   cost))
        return false;
    memcpy(greedy->state, greedy->next, task->words * sizeof *greedy->state);
    evaluator_enter(greedy->evaluator, greedy->state);
    greedy->effort += 2 + task->words / 4;
    return true;
}

static inline void greedy_enter(Greedy *greedy, const uint64_t *state) {
    memcpy(greedy->state, state, greedy->evaluator->task->words * sizeof *state);
    evaluator_enter(greedy->evaluator, greedy->state);
}

static inline bool greedy_is_at_goal(Greedy *greedy) {
    return meets_goal(greedy->evaluator, greedy->evaluator->task->moves, greedy->state);
}

#endif
