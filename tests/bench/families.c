#include "bench/families.h"

#include "base/random.h"
#include "bench/baseline_plan.h"

static FactRun random_facts(Task *task, Random *random, uint32_t least, uint32_t most) {
    FactRun run = {0};
    uint64_t used = 0;
    for (uint32_t count = least + random_below(random, most - least + 1); run.count < count;) {
        uint32_t variable = random_below(random, task->variables.count);
        if (used >> variable & 1) continue;
        used |= UINT64_C(1) << variable;
        task_add_fact(task, &run, variable, random_below(random, 2));
    }
    return run;
}

static Task draw_task(const Family *family, Random *random) {
    Task task = {0};
    for (uint32_t i = 0; i < family->bools; i++) {
        PUSH(task.variables, (TaskVariable){2, random_below(random, 2)});
    }
    for (uint32_t i = 0; i < family->moves; i++) {
        TaskMove move = {.cost = 1 + random_below(random, 9)};
        move.before = random_facts(&task, random, 1, 3);
        move.after = random_facts(&task, random, 1, 3);
        PUSH(task.moves, move);
    }
    task.goal = random_facts(&task, random, 2, 4);
    return task;
}

static bool fits(const Task *task, const Family *family) {
    long expanded;
    baseline_plan_load(task);
    long cost = baseline_plan_search(family->most_expanded, &expanded);
    return expanded >= family->least_expanded &&
           (family->is_solvable ? cost >= 0 : cost == BASELINE_NO_PLAN);
}

static bool has_reachable_parts(const Task *task, const Family *family) {
    Family any_size = {.most_expanded = family->most_expanded, .is_solvable = true};
    Task part = *task;
    for (uint32_t i = 0; i < task->goal.count; i++) {
        part.goal = (FactRun){task->goal.first + i, 1};
        if (!fits(&part, &any_size)) return false;
    }
    return true;
}

Task random_task(const Family *family, uint64_t seed) {
    Random random = random_stream(seed, family->is_solvable);
    bool wants_reachable_parts = !family->is_solvable && seed % 2 == 0;
    for (;;) {
        Task task = draw_task(family, &random);
        if (fits(&task, family) && (!wants_reachable_parts || has_reachable_parts(&task, family))) {
            return task;
        }
        task_free(&task);
    }
}

static void add_disc_move(Task *task, int disc, int from, int to) {
    TaskMove move = {.cost = 1};
    task_add_fact(task, &move.before, disc, from);
    for (int smaller = 0; smaller < disc; smaller++) {
        task_add_fact(task, &move.before, smaller, 3 - from - to);
    }
    task_add_fact(task, &move.after, disc, to);
    PUSH(task->moves, move);
}

Task hanoi_task(int discs) {
    Task task = {0};
    for (int disc = 0; disc < discs; disc++) {
        PUSH(task.variables, (TaskVariable){3, 0});
        task_add_fact(&task, &task.goal, disc, 2);
    }
    for (int disc = 0; disc < discs; disc++) {
        for (int from = 0; from < 3; from++) {
            add_disc_move(&task, disc, from, (from + 1) % 3);
            add_disc_move(&task, disc, from, (from + 2) % 3);
        }
    }
    return task;
}

Text hanoi_definitions(int discs) {
    Text yaml = text_of_file(BENCH_FILE("hanoi.yaml"));
    for (int disc = 1; disc <= discs; disc++) {
        text_add(&yaml, "  disc%d: {tags: [base, disc], state: {size: %d, clear: %s, on: ", disc,
                 disc, disc == 1 ? "true" : "false");
        if (disc < discs) text_add(&yaml, "disc%d}}\n", disc + 1);
    }
    text_add(&yaml, "rod_a}}\n");
    text_add(&yaml, "goals:\n  solve:\n    conditions:\n");
    for (int disc = 1; disc < discs; disc++) {
        text_add(&yaml, "      - disc%d.on == disc%d\n", disc, disc + 1);
    }
    text_add(&yaml, "      - disc%d.on == rod_c\n" SOLVER("move"), discs);
    return yaml;
}

Task switches_task(int count) {
    Task task = {0};
    for (int i = 0; i < count; i++) {
        PUSH(task.variables, (TaskVariable){2, 0});
        task_add_fact(&task, &task.goal, i, 1);
    }
    for (int i = 0; i < count; i++) {
        TaskMove move = {.cost = 1};
        task_add_fact(&task, &move.before, i, 0);
        task_add_fact(&task, &move.after, i, 1);
        PUSH(task.moves, move);
    }
    return task;
}
