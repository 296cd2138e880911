#include "planner/heuristic/waiting.h"

Waiting deem_waiting_make(const Task *task, uint32_t count, Arena *arena) {
    Waiting waiting = {task,
                       arena,
                       ARENA_NEW(arena, FieldWaiters, task->fields.count),
                       .ready = ARENA_RAW(arena, uint32_t, count),
                       .room = count,
                       .count = count};
    ARENA_RESERVE(arena, waiting.lists, count);
    for (uint32_t i = 0; i < count; i++) waiting.ready[i] = i;
    return waiting;
}

void deem_waiting_add(Waiting *waiting, uint32_t op, const FieldTest *test, uint32_t reached) {
    const Field *field = &waiting->task->fields.items[test->field];
    FieldWaiters *waiters = &waiting->fields[test->field];
    if (!is_enumerable(field)) {
        bool is_above = test->low > reached;
        heap_push(waiting->arena, &waiting->heaps, is_above ? &waiters->above : &waiters->below,
                  is_above ? test->low : ~test->high, op);
    } else if (test->low == test->high && field->last > 1) {
        if (!waiters->for_code)
            waiters->for_code = ARENA_NEW(waiting->arena, List, (size_t)field->last + 1);
        list_push(waiting->arena, &waiting->lists, &waiters->for_code[test->low], op);
    } else {
        list_push(waiting->arena, &waiting->lists, &waiters->for_any, op);
    }
}

static void release_list(Waiting *waiting, List *list) {
    while (*list) waiting_make_ready(waiting, list_next(&waiting->lists, list));
}

static void release_heap(Waiting *waiting, Heap *heap, uint32_t most) {
    while (*heap && heap_top(&waiting->heaps, *heap)->key <= most)
        waiting_make_ready(waiting, heap_pop(&waiting->heaps, heap));
}

void deem_waiting_release(Waiting *waiting, uint32_t field, uint32_t low, uint32_t high) {
    FieldWaiters *waiters = &waiting->fields[field];
    release_list(waiting, &waiters->for_any);
    for (uint32_t code = low; waiters->for_code && code <= high; code++)
        release_list(waiting, &waiters->for_code[code]);
    release_heap(waiting, &waiters->above, high);
    release_heap(waiting, &waiters->below, ~low);
}
