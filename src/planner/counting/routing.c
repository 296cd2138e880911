#include "planner/counting/routing.h"

enum { CHOICES = 4, EFFORT_OF_CHOOSING = 400000 };

static void prepare(Router *router) {
    const Program *program = router->program;
    const Task *task = router_task(router);
    Arena *arena = router->arena;
    router->spare = ARENA_RAW(arena, uint64_t, 3 * (size_t)task->words);
    router->costs = ARENA_NEW(arena, float *, task->operators.count);
    router->stamps = ARENA_NEW(arena, uint32_t, task->operators.count);
    router->is_switch = ARENA_NEW(arena, uint8_t, task->operators.count);
    for (uint32_t i = 0; i < task->operators.count; i++) {
        router->is_switch[i] = program->numeric->actions[i].is_possible &&
                               modes_switched(program->numeric->modes, &task->operators.items[i]);
        if (router->is_switch[i]) ARENA_PUSH(arena, router->switches, i);
    }
    for (int i = 0; i < 2; i++) {
        Tour *tour = i ? &router->trial : &router->settled;
        tour->state = ARENA_RAW(arena, uint64_t, task->words);
        tour->left = ARENA_NEW(arena, uint32_t, program->columns.count);
    }
    router->effort += task->operators.count;
}

static void set_out(Router *router) {
    const Program *program = router->program;
    Tour *tour = &router->settled;
    memcpy(tour->state, router->start, router_task(router)->words * sizeof *tour->state);
    sequence_clear(&tour->steps);
    tour->work_left = 0;
    tour->witness.count = router->columns.count = 0;
    memset(tour->left, 0, program->columns.count * sizeof *tour->left);
    memset(router->trial.left, 0, program->columns.count * sizeof *tour->left);
    EACH (const uint32_t, op, router->work->ops) {
        const uint32_t column = program->column_of[*op];
        if (program->columns.items[column].is_switch) continue;
        tour->left[column]++;
        tour->work_left += program->costs[column];
        if (router->is_careful) ARENA_PUSH(router->arena, tour->witness, column);
    }
    for (uint32_t i = program->columns.count; i--;) {
        if (tour->left[i]) ARENA_PUSH(router->arena, router->columns, i);
    }
    router->effort += program->columns.count / 4 + router->work->ops.count / 4;
    router->is_trying = false;
    router->choice = router->best_choice = 0;
    evaluator_enter(program->numeric->evaluator, tour->state);
    deem_tour_work(router, tour);
}

void deem_router_begin(Router *router, const Sequence *work, double ceiling) {
    if (!router->spare) prepare(router);
    router->work = work;
    router->ceiling = ceiling;
    router->best.cost = INFINITY;
    router->is_careful = false;
    router->choose_until = router->effort + EFFORT_OF_CHOOSING;
    set_out(router);
}

static void copy_settled(Router *router) {
    const Tour *from = &router->settled;
    Tour *to = &router->trial;
    memcpy(to->state, from->state, router_task(router)->words * sizeof *to->state);
    sequence_copy(router->arena, &to->steps, &from->steps);
    EACH (const uint32_t, column, router->columns) to->left[*column] = from->left[*column];
    to->work_left = from->work_left;
    to->witness.count = 0;
    EACH (const uint32_t, column, from->witness) ARENA_PUSH(router->arena, to->witness, *column);
    router->effort += 2 + (from->steps.ops.count + router->columns.count + from->witness.count) / 4;
}

static bool has_arrived(Router *router, const Tour *tour) {
    Evaluator *evaluator = router->program->numeric->evaluator;
    evaluator_enter(evaluator, tour->state);
    return meets_goal(evaluator, evaluator->task->moves, tour->state);
}

static bool go_to_stop(Router *router, Tour *tour, uint32_t choice) {
    if (!deem_tour_travel(router, tour, choice)) return false;
    if (!has_arrived(router, tour)) deem_tour_work(router, tour);
    return true;
}

static void end_trial(Router *router, bool has_succeeded) {
    const Sequence *steps = &router->trial.steps;
    if (has_succeeded && steps->ops.count > router->max_steps) {
        router->excess_length = steps->ops.count;
    } else if (has_succeeded && steps->cost < router->best.cost) {
        sequence_copy(router->arena, &router->best, steps);
        router->best_choice = router->choice;
    }
    router->is_trying = false;
    router->choice++;
}

static void go_on_with_trial(Router *router) {
    Tour *trial = &router->trial;
    if (has_arrived(router, trial)) {
        end_trial(router, true);
    } else if (!is_cheaper(trial->steps.cost + trial->work_left, router->best.cost) ||
               !go_to_stop(router, trial, 0)) {
        end_trial(router, false);
    }
}

bool deem_router_advance(Router *router) {
    if (router->is_trying) {
        go_on_with_trial(router);
        return true;
    }
    const bool has_none = isinf(router->best.cost);
    if (router->choice && has_none && !router->is_careful) {
        router->is_careful = true;
        set_out(router);
        return true;
    }
    if (router->choice && (router->effort > router->choose_until ||
                           (!has_none && router->best.cost > router->ceiling)))
        return false;
    if (router->choice < CHOICES) {
        copy_settled(router);
        router->is_trying = has_arrived(router, &router->trial) ||
                            go_to_stop(router, &router->trial, router->choice);
        if (!router->is_trying) router->choice = CHOICES;
        return true;
    }
    if (has_none || has_arrived(router, &router->settled) ||
        !go_to_stop(router, &router->settled, router->best_choice))
        return false;
    router->best_choice = 0;
    router->choice = 1;
    return true;
}
