/* Solves a task with few states for all of them at once, so that a request only has to follow. */
#include "planner/heuristic/heuristics.h"

/* Within these, making the policy takes about as long as making the task did. */
enum { MAX_POLICY_BITS = 10, MAX_POLICY_TRIES = 8192 };

typedef struct Edge {
    uint16_t from, to, move;
    float cost;
} Edge;

typedef ARRAY(Edge) Edges;

typedef struct Outlook {
    double cost;
    uint32_t steps;
} Outlook;

static bool is_valid(const Task *task, const uint64_t *state) {
    EACH (const Field, field, task->fields) {
        if (field->is_kept && code_in(field, state) > field->cap) return false;
    }
    return true;
}

static void add_edges(Evaluator *evaluator, uint64_t state, uint32_t *found, Edges *edges) {
    const Moves *moves = evaluator->task->moves;
    uint32_t count = moves_in(moves, &state, 1, found);
    for (uint32_t i = 0; i < count; i++) {
        uint64_t next;
        float cost;
        if (take_move(evaluator, moves, found[i], &state, 1, &next, &cost) && next != state) {
            edges->items[edges->count++] =
                (Edge){(uint16_t)state, (uint16_t)next, (uint16_t)found[i], cost};
        }
    }
}

/* Bellman and Ford's passes, each the other way. Of two plans at one cost the shorter wins, and
 * then the one that begins with the earlier action. */
static void relax(Edges edges, Outlook *outlooks, uint16_t *best) {
    bool has_improved = true;
    for (uint32_t pass = 0; has_improved; pass++) {
        has_improved = false;
        for (uint32_t n = 0; n < edges.count; n++) {
            const Edge *edge = &edges.items[pass % 2 ? n : edges.count - 1 - n];
            Outlook via = {outlooks[edge->to].cost + edge->cost, outlooks[edge->to].steps + 1};
            Outlook *known = &outlooks[edge->from];
            bool is_better = via.cost != known->cost     ? via.cost < known->cost
                             : via.steps != known->steps ? via.steps < known->steps
                                                         : edge->move < best[edge->from];
            if (via.cost == INFINITY || !is_better) continue;
            *known = via;
            best[edge->from] = edge->move;
            has_improved = true;
        }
    }
}

Policy deem_policy_make(Evaluator *evaluator, Arena *arena, Arena *scratch) {
    const Task *task = evaluator->task;
    if (!task->is_reusable || task->calls_methods || task->bits > MAX_POLICY_BITS ||
        (uint64_t)task->operators.count << task->bits > MAX_POLICY_TRIES) {
        return (Policy){0};
    }
    uint32_t count = 1u << task->bits;
    uint16_t *best = ARENA_RAW(arena, uint16_t, count);
    Outlook *outlooks = ARENA_RAW(scratch, Outlook, count);
    uint32_t *found = ARENA_RAW(scratch, uint32_t, (size_t)task->operators.count + 1);
    Edges edges = {ARENA_RAW(scratch, Edge, (size_t)task->operators.count * count)};
    for (uint64_t state = 0; state < count; state++) {
        best[state] = POLICY_DEAD_END;
        outlooks[state] = (Outlook){INFINITY};
        if (!is_valid(task, &state)) continue;
        evaluator_enter(evaluator, &state);
        if (meets_goal(evaluator, task->moves, &state)) {
            best[state] = POLICY_AT_GOAL;
            outlooks[state].cost = 0;
        } else {
            add_edges(evaluator, state, found, &edges);
        }
    }
    evaluator_enter(evaluator, NULL);
    relax(edges, outlooks, best);
    return (Policy){best};
}
