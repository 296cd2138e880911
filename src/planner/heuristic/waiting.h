/* Operators that wait for a field to reach a code which one of their tests allows. One that waits
 * is not looked at again until that may be so, which keeps a fixpoint linear in the operators. */
#ifndef DEEM_PLANNER_HEURISTIC_WAITING_H
#define DEEM_PLANNER_HEURISTIC_WAITING_H

#include "base/heaps.h"
#include "base/lists.h"
#include "planner/ground/task.h"

typedef struct FieldWaiters {
    List for_any;      /* of an enumerable field: for any new code */
    List *for_code;    /* and for each one of its codes, or null */
    Heap above, below; /* of any other: for the codes to spread that way, the nearest first */
} FieldWaiters;

typedef struct Waiting {
    const Task *task;
    Arena *arena;
    FieldWaiters *fields;
    Lists lists;
    Heaps heaps;
    /* A ring of those to look at, which has each at most once. */
    uint32_t *ready;
    uint32_t room, first, count;
} Waiting;

/* All of `count` operators begin as ready, in order. */
Waiting deem_waiting_make(const Task *task, uint32_t count, Arena *arena);

/* For one that is neither ready nor waiting. `reached` is any code that the field has reached. */
void deem_waiting_add(Waiting *waiting, uint32_t op, const FieldTest *test, uint32_t reached);

/* Makes ready those that the field's reaching low..high may have freed. */
void deem_waiting_release(Waiting *waiting, uint32_t field, uint32_t low, uint32_t high);

static inline void waiting_make_ready(Waiting *waiting, uint32_t op) {
    uint32_t at = waiting->first + waiting->count++;
    waiting->ready[at < waiting->room ? at : at - waiting->room] = op;
}

/* There must be one. */
static inline uint32_t waiting_take_ready(Waiting *waiting) {
    uint32_t op = waiting->ready[waiting->first];
    if (++waiting->first == waiting->room) waiting->first = 0;
    waiting->count--;
    return op;
}

#endif
