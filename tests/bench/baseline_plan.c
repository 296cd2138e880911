#include "bench/baseline_plan.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_WORDS = 8, MAX_VARIABLES = 512 };

typedef struct {
    uint64_t mask[MAX_WORDS], value[MAX_WORDS];
} Facts;
typedef struct {
    uint64_t mask, value;
} Word;

static int words = 1, action_count, *costs;
static int word_of[MAX_VARIABLES], shift_of[MAX_VARIABLES], bits_of[MAX_VARIABLES];
static Word *needs, *effects; /* `words` entries an action */
static Facts start, goal;

static uint64_t *states, *heap; /* a heap entry is cost << 32 | node */
static uint32_t *best, *parent, *table;
static size_t node_count, node_room, table_size, heap_count, heap_room;

static void set_fact(Facts *facts, int variable, int value) {
    facts->mask[word_of[variable]] |= ((1ull << bits_of[variable]) - 1) << shift_of[variable];
    facts->value[word_of[variable]] |= (uint64_t)value << shift_of[variable];
}

static Facts pack(const Task *task, FactRun run) {
    Facts facts = {0};
    EACH (const Fact, fact, task_facts(task, run)) set_fact(&facts, fact->variable, fact->value);
    return facts;
}

static void lay_out(const Task *task) {
    if (task->variables.count > MAX_VARIABLES) die("the task has too many variables");
    int used = 0;
    words = 1;
    for (uint32_t v = 0; v < task->variables.count; v++) {
        int bits = 1;
        while (1 << bits < task->variables.items[v].size) bits++;
        if (used + bits > 64) words++, used = 0;
        if (words > MAX_WORDS) die("the task's states are too large");
        word_of[v] = words - 1, shift_of[v] = used, bits_of[v] = bits;
        used += bits;
    }
}

static void forget_searches(void) {
    free(states), free(heap), free(best), free(parent), free(table);
    states = heap = NULL;
    best = parent = table = NULL;
    node_room = heap_room = 0;
}

void baseline_plan_load(const Task *task) {
    forget_searches();
    lay_out(task);
    start = (Facts){0};
    for (uint32_t v = 0; v < task->variables.count; v++) {
        set_fact(&start, v, task->variables.items[v].start);
    }
    goal = pack(task, task->goal);
    action_count = task->moves.count;
    costs = resize(costs, action_count * sizeof *costs);
    needs = resize(needs, action_count * words * sizeof *needs);
    effects = resize(effects, action_count * words * sizeof *effects);
    for (int a = 0; a < action_count; a++) {
        const TaskMove *move = &task->moves.items[a];
        costs[a] = move->cost;
        Facts before = pack(task, move->before), after = pack(task, move->after);
        for (int w = 0; w < words; w++) {
            needs[a * words + w] = (Word){before.mask[w], before.value[w]};
            effects[a * words + w] = (Word){after.mask[w], after.value[w]};
        }
    }
}

static void push(uint64_t entry) {
    if (heap_count == heap_room) {
        heap_room = heap_room * 2 + 64;
        heap = resize(heap, heap_room * sizeof *heap);
    }
    size_t i = heap_count++;
    for (; i && heap[(i - 1) / 2] > entry; i = (i - 1) / 2) heap[i] = heap[(i - 1) / 2];
    heap[i] = entry;
}

static uint64_t pop(void) {
    uint64_t top = heap[0], last = heap[--heap_count];
    size_t i = 0;
    for (size_t child; (child = 2 * i + 1) < heap_count; i = child) {
        child += child + 1 < heap_count && heap[child + 1] < heap[child];
        if (heap[child] >= last) break;
        heap[i] = heap[child];
    }
    heap[i] = last;
    return top;
}

static uint32_t *slot_for(const uint64_t *state) {
    uint64_t hash = 0;
    for (int w = 0; w < words; w++) hash = (hash ^ hash >> 32 ^ state[w]) * 0x9e3779b97f4a7c15ull;
    for (size_t i = hash >> 36;; i++) {
        uint32_t *slot = &table[i & (table_size - 1)];
        if (!*slot) return slot;
        const uint64_t *other = &states[(*slot - 1) * (size_t)words];
        int w = 0;
        while (w < words && other[w] == state[w]) w++;
        if (w == words) return slot;
    }
}

static void rebuild_table(size_t size) {
    table_size = size;
    if (size / 2 > node_room) {
        node_room = size / 2;
        table = resize(table, size * sizeof *table);
        states = resize(states, node_room * words * sizeof *states);
        best = resize(best, node_room * sizeof *best);
        parent = resize(parent, node_room * sizeof *parent);
    }
    memset(table, 0, size * sizeof *table);
    for (size_t n = 0; n < node_count; n++) *slot_for(&states[n * words]) = n + 1;
}

static void reach(const uint64_t *state, uint32_t cost, uint32_t from) {
    if (node_count == table_size / 2) rebuild_table(table_size * 4);
    uint32_t *slot = slot_for(state);
    if (!*slot) {
        memcpy(&states[node_count * words], state, words * sizeof *state);
        *slot = ++node_count;
    } else if (best[*slot - 1] <= cost) {
        return;
    }
    best[*slot - 1] = cost, parent[*slot - 1] = from;
    push((uint64_t)cost << 32 | (*slot - 1));
}

long baseline_plan_search(long limit, long *expanded) {
    node_count = heap_count = 0, *expanded = 0;
    rebuild_table(64);
    reach(start.value, 0, 0);
    while (heap_count) {
        uint64_t entry = pop(), state[MAX_WORDS], next[MAX_WORDS];
        uint32_t node = (uint32_t)entry, cost = entry >> 32;
        if (cost != best[node]) continue;
        memcpy(state, &states[node * (size_t)words], words * sizeof *state);
        int w = 0;
        while (w < words && (state[w] & goal.mask[w]) == goal.value[w]) w++;
        if (w == words) return cost;
        if (++*expanded > limit) return BASELINE_GAVE_UP;
        for (int a = 0; a < action_count; a++) {
            const Word *need = &needs[a * words], *does = &effects[a * words];
            for (w = 0; w < words && (state[w] & need[w].mask) == need[w].value;) w++;
            if (w < words) continue;
            for (w = 0; w < words; w++) next[w] = (state[w] & ~does[w].mask) | does[w].value;
            reach(next, cost + costs[a], node);
        }
    }
    return BASELINE_NO_PLAN;
}
