/* A* from the start. */
#include "planner/search/search.h"

/* How many states an explanation looks at, if the search itself kept too few. */
enum { EXPLORED_NODES = 2048 };

enum { BATCH_OF_MOVES = 64, CACHED_NODES = 1 << 15 };

static ALWAYS_INLINE float estimate(Planner *planner, const uint64_t *state, uint32_t words) {
    const Level *level = planner->progress.level;
    const PlannerSettings *settings = &planner->request.settings;
    if (level) {
        float plain = level_estimate(level, state, words);
        return plain < INFINITY ? MIN(plain * settings->weight, 1e38f) : plain;
    }
    return settings->heuristic > HEURISTIC_NONE ? deem_rough_estimate(planner, state) : 0;
}

static ALWAYS_INLINE void enqueue(Planner *planner, uint32_t index, SpaceNode *node,
                                  uint32_t words) {
    float remaining = estimate(planner, node->state, words);
    if (remaining < INFINITY) {
        space_push(&planner->forward, index, queue_key(node->cost, remaining));
    } else {
        node->move |= IS_CLOSED;
    }
}

void deem_forward_begin(Planner *planner, uint32_t max_nodes) {
    Progress *progress = &planner->progress;
    const Task *task = &progress->kept->task;
    size_t room = (size_t)task->operators.count + 1;
    progress->successors = (Successors){
        ARENA_RAW(&planner->arena, uint32_t, room), ARENA_RAW(&planner->arena, float, room),
        ARENA_RAW(&planner->arena, uint64_t, room),
        ARENA_RAW(&planner->arena, uint64_t, (MIN(room, BATCH_OF_MOVES) + 1) * task->words)};
    Space *space = &planner->forward;
    progress->asked_node = progress->asked_moves = 0;
    progress->has_searched = false;
    deem_allot_memory(planner, space);
    progress->has_searched = true;
    deem_space_begin(space, task->words, max_nodes);
    space_reach(space, progress->start, task->words, state_hash(progress->start, task->words));
    space_node(space, 0)->cost = 0;
    enqueue(planner, 0, space_node(space, 0), task->words);
}

void deem_forward_requeue(Planner *planner) {
    Space *space = &planner->forward;
    deem_space_empty_queue(space);
    for (uint32_t i = 0; i < space->count; i++) {
        SpaceNode *node = space_node(space, i);
        if (!(node->move & IS_CLOSED)) enqueue(planner, i, node, space->words);
    }
}

static void take_plan(Planner *planner, uint32_t goal) {
    const Space *space = &planner->forward;
    const Operator *operators = planner->progress.kept->task.operators.items;
    uint32_t length = 0;
    for (uint32_t at = goal; at; at = space_node(space, at)->parent) length++;
    uint32_t *path = ARENA_RAW(&planner->arena, uint32_t, length);
    float *costs = ARENA_RAW(&planner->arena, float, length);
    uint32_t step = length;
    for (const SpaceNode *node = space_node(space, goal); step--;
         node = space_node(space, node->parent)) {
        const Operator *op = &operators[path[step] = node->move & ~IS_CLOSED];
        costs[step] = op->cost;
        if (!op->cost_term) continue;
        evaluator_enter(&planner->evaluator, space_node(space, node->parent)->state);
        costs[step] = deem_evaluator_value(&planner->evaluator, op->cost_term).f;
    }
    deem_finish_with_plan(planner, (Indexes){path, length}, costs,
                          promises_cheapest(&planner->request.settings));
}

/* Successors are worked out first and looked up after, so that their cache misses overlap. */
static ALWAYS_INLINE bool expand_some(Planner *planner, uint32_t parent, const uint64_t *state,
                                      uint32_t *moves, uint32_t move_count, uint32_t words) {
    Space *space = &planner->forward;
    const Moves *all_moves = planner->progress.kept->task.moves;
    const Successors next = planner->progress.successors;
    const double cost_so_far = space_node_of(space, words, parent)->cost;
    uint64_t *states = next.states + words;
    uint32_t count = 0;
    evaluator_enter(&planner->evaluator, state);
    for (uint32_t i = 0; i < move_count; i++) {
        uint64_t *successor = states + (size_t)count * words;
        if (!take_move(&planner->evaluator, all_moves, moves[i], state, words, successor,
                       &next.costs[count]))
            continue;
        uint64_t hash = next.hashes[count] = state_hash(successor, words);
        PREFETCH(&space->table[hash & space->table_mask]);
        moves[count++] = moves[i];
    }
    for (uint32_t i = 0; space->count > CACHED_NODES && i < count; i++) {
        uint32_t first = space->table[next.hashes[i] & space->table_mask] & space->table_mask;
        PREFETCH(space_node_of(space, words, first - (first != 0)));
    }
    /* An estimate that may be too high would reopen states without end. */
    const bool reopens = promises_cheapest(&planner->request.settings);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t index = space_reach(space, states + (size_t)i * words, words, next.hashes[i]);
        if (index == NO_INDEX) return false;
        SpaceNode *node = space_node_of(space, words, index);
        double cost = cost_so_far + next.costs[i];
        if (cost >= node->cost || (!reopens && (node->move & IS_CLOSED))) continue;
        *node = (SpaceNode){cost, parent, moves[i]};
        enqueue(planner, index, node, words);
    }
    return true;
}

/* One expansion may need thousands of ways. Their lengths are remembered, so they can be asked for
 * beforehand, a few in each tick. Returns true once all are known. */
static NEVER_INLINE bool ask_for_ways(Planner *planner, uint64_t until_effort) {
    Progress *progress = &planner->progress;
    const Task *task = &progress->kept->task;
    const uint32_t index = space_peek(&planner->forward);
    const SpaceNode *node = space_node(&planner->forward, index);
    if (node->move & IS_CLOSED) return true;
    evaluator_enter(&planner->evaluator, node->state);
    if (!task->is_goal_false && meets_goal(&planner->evaluator, task->moves, node->state))
        return true;
    if (index != progress->asked_node) progress->asked_moves = 0;
    progress->asked_node = index;
    const Successors next = progress->successors;
    const uint32_t count = moves_in(task->moves, node->state, task->words, next.moves);
    while (progress->asked_moves < count && progress->effort < until_effort)
        take_move(&planner->evaluator, task->moves, next.moves[progress->asked_moves++],
                  node->state, task->words, next.states, next.costs);
    return progress->effort < until_effort;
}

static ALWAYS_INLINE Stop run(Planner *planner, uint64_t until_effort, uint64_t until_expanded,
                              uint32_t words) {
    Progress *progress = &planner->progress;
    Space *space = &planner->forward;
    const Task *task = &progress->kept->task;
    uint64_t *state = progress->successors.states;
    uint32_t *moves = progress->successors.moves;
    const uint32_t effort_of_node = EFFORT_OF_NODE + task->moves->filter_count / 8 + words / 2;
    while (progress->effort < until_effort && planner->result.expanded < until_expanded) {
        if (!space->queue.count) return STOP_EXHAUSTED;
        if (task->asks_for_ways && !ask_for_ways(planner, until_effort)) break;
        uint32_t index = space_pop(space);
        SpaceNode *node = space_node_of(space, words, index);
        if (node->move & IS_CLOSED) continue;
        node->move |= IS_CLOSED;
        for (uint32_t i = 0; i < words; i++) state[i] = node->state[i];
        evaluator_enter(&planner->evaluator, state);
        if (!task->is_goal_false && meets_goal(&planner->evaluator, task->moves, state)) {
            if (planner->result.outcome == DEEM_PLAN_SEARCHING) take_plan(planner, index);
            return STOP_FOUND;
        }
        uint32_t count = moves_in(task->moves, state, words, moves);
        planner->result.expanded++;
        progress->effort += effort_of_node + (uint64_t)(2 + words / 8) * count;
        for (uint32_t at = 0; at < count; at += BATCH_OF_MOVES) {
            if (!expand_some(planner, index, state, moves + at, MIN(count - at, BATCH_OF_MOVES),
                             words)) {
                progress->full_at =
                    space_node(space, index)->cost + estimate(planner, state, words);
                return STOP_FULL;
            }
        }
    }
    return STOP_PAUSED;
}

Stop deem_forward_run(Planner *planner, uint64_t until_effort, uint64_t until_expanded) {
    uint32_t words = planner->forward.words;
    return words == 1 ? run(planner, until_effort, until_expanded, 1)
                      : run(planner, until_effort, until_expanded, words);
}

double deem_forward_bound(const Planner *planner) {
    /* Estimates are sums of floats, which may have been rounded up. */
    const double rounding = 1 - 1e-5;
    const Progress *progress = &planner->progress;
    const PlannerSettings *settings = &planner->request.settings;
    if (!progress->has_searched || !promises_cheapest(settings) || !planner->forward.queue.count ||
        progress->limit == LIMIT_STEPS)
        return 0;
    const double next = space_next_total(&planner->forward);
    const double bound = rounding * (progress->is_full ? MIN(next, progress->full_at) : next);
    double grain = 0;
    EACH (const Operator, op, progress->kept->task.operators) {
        if (op->cost_term) return bound;
        if (op->cost != grain) grain = common_divisor(op->cost, grain);
    }
    return grain > 1e-4 * bound ? grain * ceil(bound / grain) : bound;
}

void deem_forward_explore(Planner *planner) {
    Progress *progress = &planner->progress;
    /* A limit that another method ran into may have left this space all but empty. */
    const uint32_t wanted = MIN(EXPLORED_NODES, planner->request.settings.max_nodes);
    if (progress->has_searched && planner->forward.count >= wanted) return;
    const uint64_t expanded = planner->result.expanded;
    progress->level = NULL;
    planner->request.settings.heuristic = HEURISTIC_NONE;
    deem_forward_begin(planner, wanted);
    deem_forward_run(planner, UINT64_MAX, UINT64_MAX);
    planner->result.expanded = expanded;
}
