#include "planner/search/greedy.h"

enum {
    SIZES = 32,  /* that novelty tells apart */
    BOOST = 200, /* turns that the relaxed plan's moves get for each step of progress */
};

/* What a round with no plan in hand may spend, for each of `max_nodes`, and what one with a plan
 * may spend beside twice all that went before. */
enum { EFFORT_A_NODE = 500, EFFORT_OF_BETTERING = 60000, MOST_BETTERING = 10000000 };

static const struct {
    double weight; /* of the cost so far */
    bool repeats;  /* an operator may be taken as often as the relaxed plan has it, as one move */
} ROUNDS[] = {{0, true}, {0, false}, {0.3, true}};

static void take_plan(Greedy *greedy, uint32_t goal) {
    ARRAY(uint32_t) path = {0};
    for (uint32_t at = goal; at; at = space_node(greedy->space, at)->parent)
        ARENA_PUSH(greedy->arena, path, at);
    sequence_clear(&greedy->found);
    greedy_enter(greedy, greedy->start);
    while (path.count) {
        const Leap leap = greedy->nodes.items[path.items[--path.count]].from_parent;
        for (uint32_t i = leap.first; i < leap.first + leap.count; i++) {
            const Repeat repeat = greedy->repeats.items[i];
            float cost;
            for (uint32_t n = 0; n < repeat.times && greedy_step(greedy, repeat.op, &cost); n++)
                sequence_add(greedy->arena, &greedy->found, repeat.op, cost);
        }
    }
    if (!greedy_is_at_goal(greedy)) greedy->found.cost = INFINITY;
}

static bool is_novel(Greedy *greedy, float cost) {
    bool is_new = false;
    for (uint32_t i = 0; i < greedy->numeric.quantities.count; i++) {
        const double change =
            greedy->relaxation.values[i] - greedy->numeric.quantities.items[i].start;
        const uint32_t size =
            bit_width((uint32_t)MIN(ceil(fabs(change)), (1 << (SIZES / 2 - 1)) - 1));
        float *lowest = &greedy->novelties[(size_t)i * SIZES + 2 * size + (change < 0)];
        if (*lowest && *lowest <= cost) continue;
        *lowest = cost;
        is_new = true;
    }
    greedy->effort += greedy->numeric.quantities.count / 4;
    return is_new;
}

static void estimate(Greedy *greedy, uint32_t index) {
    const uint64_t before = greedy->relaxation.effort;
    const double cost = deem_relaxed_plan(&greedy->relaxation);
    greedy->effort += 16 + greedy->relaxation.effort - before;
    greedy->expanded++;
    if (isinf(cost)) return;
    greedy->nodes.items[index].plan = (Leap){greedy->repeats.count, greedy->relaxation.plan.count};
    EACH (const Repeat, repeat, greedy->relaxation.plan)
        ARENA_PUSH(greedy->arena, greedy->repeats, *repeat);
    if (cost < greedy->lowest_cost) greedy->turns[BY_PLAN] -= BOOST;
    greedy->lowest_cost = MIN(greedy->lowest_cost, cost);
    const double spent = space_node(greedy->space, index)->cost +
                         greedy->nodes.items[index].steps * greedy->relaxation.step_weight;
    const uint64_t rank = rank_of(cost + ROUNDS[greedy->round].weight * spent);
    const uint64_t is_known = !is_novel(greedy, (float)MIN(cost + 1, 1e38));
    const uint64_t ranks[] = {rank, rank, is_known << 63 | rank,
                              rank_of(deem_goal_distance(&greedy->relaxation))};
    for (int i = 0; i < (greedy->round ? BY_DISTANCE : GREEDY_QUEUES); i++)
        heap_add(greedy->arena, &greedy->queues[i], (Ranked){ranks[i], index});
}

/* Adds the state that the repeats from `first` on have led to. False if the space is full. */
static bool arrive(Greedy *greedy, uint32_t parent, uint32_t first, uint32_t steps) {
    Space *space = greedy->space;
    const uint32_t count = space->count;
    if (!is_cheaper(greedy->cost, greedy->best->cost)) {
        greedy->repeats.count = first;
        return true;
    }
    const uint32_t index =
        space_reach(space, greedy->state, space->words, state_hash(greedy->state, space->words));
    greedy->effort += 4;
    if (index != count) {
        greedy->repeats.count = first;
        return index != NO_INDEX;
    }
    *space_node(space, index) = (SpaceNode){greedy->cost, parent};
    ARENA_PUSH(greedy->arena, greedy->nodes,
               (GreedyNode){{first, greedy->repeats.count - first}, .steps = steps});
    if (greedy_is_at_goal(greedy)) {
        take_plan(greedy, index);
    } else if (steps < greedy->max_steps) {
        estimate(greedy, index);
    }
    return true;
}

/* Returns how often it could be done. */
static uint32_t run_repeat(Greedy *greedy, Repeat repeat, uint32_t *steps) {
    uint32_t times = 0;
    for (float cost; times < repeat.times && *steps < greedy->max_steps &&
                     greedy_step(greedy, repeat.op, &cost);) {
        times++;
        greedy->cost += cost;
        ++*steps;
        if (greedy_is_at_goal(greedy)) break;
    }
    if (times) ARENA_PUSH(greedy->arena, greedy->repeats, (Repeat){repeat.op, times});
    return times;
}

/* Does as much of the relaxed plan as can really be done. */
static void look_ahead(Greedy *greedy, Leap plan, uint32_t *steps) {
    greedy->left.count = 0;
    for (uint32_t i = 0; i < plan.count; i++)
        ARENA_PUSH(greedy->arena, greedy->left, greedy->repeats.items[plan.first + i]);
    for (uint32_t before = NO_INDEX; before != *steps;) {
        before = *steps;
        EACH (Repeat, repeat, greedy->left) {
            const uint32_t times = run_repeat(greedy, *repeat, steps);
            if (times && greedy_is_at_goal(greedy)) return;
            repeat->times -= times;
        }
    }
}

/* The whole plan comes first, and then each of its operators: all its repeats, and once. */
static bool take_planned(Greedy *greedy, GreedyNode *node, uint32_t *steps) {
    while (*steps == node->steps && node->planned_tried <= 2 * node->plan.count) {
        const uint32_t at = node->planned_tried++;
        if (!at) {
            if (!greedy->round) look_ahead(greedy, node->plan, steps);
            continue;
        }
        const Repeat repeat = greedy->repeats.items[node->plan.first + (at - 1) / 2];
        if (at % 2 == 0 || (repeat.times > 1 && ROUNDS[greedy->round].repeats))
            run_repeat(greedy, (Repeat){repeat.op, at % 2 ? repeat.times : 1}, steps);
    }
    return *steps != node->steps;
}

static bool take_any(Greedy *greedy, GreedyNode *node, uint32_t *steps) {
    const Task *task = greedy->evaluator->task;
    const uint32_t first = node->next_op;
    while (*steps == node->steps && node->next_op < task->operators.count) {
        const uint32_t op = node->next_op++;
        if (has_needs(&task->moves->items[op], greedy->state))
            run_repeat(greedy, (Repeat){op, 1}, steps);
    }
    greedy->effort += (node->next_op - first) / 8;
    return *steps != node->steps;
}

static bool choose_parent(Greedy *greedy) {
    GreedyQueue queue = GREEDY_QUEUES;
    for (GreedyQueue i = BY_PLAN; i < GREEDY_QUEUES; i++) {
        if (greedy->queues[i].count &&
            (queue == GREEDY_QUEUES || greedy->turns[i] < greedy->turns[queue]))
            queue = i;
    }
    if (queue == GREEDY_QUEUES) return false;
    greedy->queue = queue;
    greedy->parent = heap_take(&greedy->queues[queue]);
    return true;
}

/* The first round goes on with any child that seems better, and later ones look at them all. */
static bool expand(Greedy *greedy) {
    if (greedy->parent.item == NO_INDEX && !choose_parent(greedy)) return false;
    const Ranked parent = greedy->parent;
    const uint32_t first = greedy->repeats.count;
    GreedyNode *node = &greedy->nodes.items[parent.item];
    uint32_t steps = node->steps;
    greedy->effort += 6;
    greedy->cost = space_node(greedy->space, parent.item)->cost;
    greedy_enter(greedy, space_node(greedy->space, parent.item)->state);
    const bool has_child = take_planned(greedy, node, &steps) ||
                           (greedy->queue != BY_PLAN && take_any(greedy, node, &steps));
    if (!has_child || !greedy->round) greedy->parent.item = NO_INDEX;
    if (!has_child) return true;
    if (!greedy->round) heap_add(greedy->arena, &greedy->queues[greedy->queue], parent);
    greedy->turns[greedy->queue]++;
    return arrive(greedy, parent.item, first, steps);
}

static void begin_round(Greedy *greedy) {
    const uint64_t patience = isinf(greedy->best->cost)
                                  ? EFFORT_A_NODE * ((uint64_t)greedy->max_nodes + 1024)
                                  : MIN(EFFORT_OF_BETTERING + 2 * greedy->effort, MOST_BETTERING);
    greedy->round_ends_at = greedy->effort + patience;
    greedy->found.cost = greedy->lowest_cost = INFINITY;
    greedy->nodes.count = greedy->repeats.count = greedy->kept_steps = 0;
    for (int i = 0; i < GREEDY_QUEUES; i++) greedy->turns[i] = greedy->queues[i].count = 0;
    memset(greedy->novelties, 0, sizeof(float) * SIZES * greedy->numeric.quantities.count);
    deem_space_begin(greedy->space, greedy->evaluator->task->words, greedy->max_nodes);
    greedy_enter(greedy, greedy->start);
    greedy->cost = 0;
    greedy->parent.item = NO_INDEX;
    arrive(greedy, 0, 0, 0);
}

static bool begin(Greedy *greedy) {
    const Task *task = greedy->evaluator->task;
    Arena *arena = greedy->arena;
    greedy->numbers =
        deem_numbers_make(greedy->reach, greedy->start, horizon_for(greedy->max_steps), arena);
    greedy->modes = deem_modes_find(&greedy->numbers);
    greedy->numeric =
        deem_numeric_task_make(&greedy->numbers, &greedy->modes, MODE_KINDS, greedy->evaluator);
    greedy->effort += greedy->numeric.effort + 4 * (uint64_t)task->operators.count;
    if (!greedy->numeric.actions) return false;
    deem_relaxation_begin(&greedy->relaxation, &greedy->numeric, arena);
    greedy->effort += greedy->relaxation.effort;
    greedy->novelties = ARENA_RAW(arena, float, (size_t)greedy->numeric.quantities.count *SIZES);
    greedy->state = ARENA_RAW(arena, uint64_t, task->words);
    greedy->next = ARENA_RAW(arena, uint64_t, task->words);
    begin_round(greedy);
    return true;
}

bool deem_greedy_advance(Greedy *greedy) {
    if (!greedy->numbers.task) return begin(greedy);
    if (greedy->effort < greedy->round_ends_at &&
        (isinf(greedy->found.cost) ? expand(greedy) : deem_shorten_plan(greedy)))
        return true;
    if (is_cheaper(greedy->found.cost, greedy->best->cost))
        sequence_copy(greedy->arena, greedy->best, &greedy->found);
    if (++greedy->round == COUNT_OF(ROUNDS)) return false;
    begin_round(greedy);
    return true;
}
