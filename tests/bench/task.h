/* A planning task in the plain form that the baseline takes: variables with a few values each, and
 * moves that need some values and set others. */
#ifndef DEEM_BENCH_TASK_H
#define DEEM_BENCH_TASK_H

#include "bench/fixture.h"

typedef struct TaskVariable {
    int size, start;
} TaskVariable;

typedef struct Fact {
    int variable, value;
} Fact;

/* A part of a task's `facts`. */
typedef struct FactRun {
    uint32_t first, count;
} FactRun;

typedef struct TaskMove {
    int cost;
    FactRun before, after;
} TaskMove;

/* Zeroed is empty. */
typedef struct Task {
    ARRAY(TaskVariable) variables;
    ARRAY(Fact) facts;
    ARRAY(TaskMove) moves;
    FactRun goal;
} Task;

typedef SLICE(Fact) FactSlice;

static inline FactSlice task_facts(const Task *task, FactRun run) {
    return (FactSlice){run.count ? task->facts.items + run.first : NULL, run.count};
}

/* `run` is empty, or the last one added to. */
void task_add_fact(Task *task, FactRun *run, int variable, int value);

void task_free(Task *task);

/* A file of integers: the number of variables, each one's size, each one's start value, the goal,
 * the number of moves, then each move's cost, needs and effects. The goal, needs and effects are
 * each a count followed by that many pairs of variable and value. */
Task task_read(const char *path);

/* The end of every project that is planned: the agent `solver` has these actions and the goal
 * `solve`. */
#define SOLVER(actions)                                                    \
    "agents:\n  solver:\n    actions: [" actions "]\n    goals: [solve]\n" \
    "    planner: {max_steps: 5000, max_nodes: 20000000}\n"

Text task_definitions(const Task *task);

#endif
