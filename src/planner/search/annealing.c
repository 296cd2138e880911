#include "planner/search/annealing.h"

enum {
    MAX_OPERATORS = 4096,
    MAX_DEPTH = 64, /* of recipes that need others */
    MAX_ENTRIES = 256,
    ROUNDS = 2,      /* one from nothing, and one from the best plan */
    MAX_ROUNDS = 24, /* while there is no plan */
    TRIALS_AN_OPERATOR = 100,
    EFFORT_A_NODE = 2 /* of a round, for each of `max_nodes` */
};

/* How much dearer a change may make the plan at first, and what a fault costs, as shares of it. */
#define HEAT 0.04
#define PENALTY 0.06

static const NumericTask *numeric_of(const Annealing *annealing) {
    return annealing->runner.numeric;
}

static uint32_t roll(Annealing *annealing, uint32_t count) {
    return random_below(&annealing->random, count);
}

static bool is_switch(const NumericTask *numeric, uint32_t index) {
    const Operator *op = &numeric->evaluator->task->operators.items[index];
    return only_switches(numeric->modes, op);
}

static bool can_supply(const NumericTask *numeric, const uint32_t *recipes, Needs needs) {
    EACH (const Need, need, needs) {
        if (recipes[need->quantity] == NO_INDEX &&
            numeric->quantities.items[need->quantity].start < need->least)
            return false;
    }
    return true;
}

/* Each quantity gets the first recipe within reach, so that few lead round in a circle. */
static void choose_first_recipes(Annealing *annealing) {
    const NumericTask *numeric = numeric_of(annealing);
    uint32_t *recipes = annealing->kept.recipes;
    for (uint32_t i = 0; i < numeric->quantities.count; i++)
        recipes[i] = numeric->quantities.items[i].ways.count ? 0 : NO_INDEX;
    bool has_grown = true;
    for (int depth = 0; depth < MAX_DEPTH && has_grown; depth++) {
        has_grown = false;
        EACH (const uint32_t, op, annealing->ops) {
            if (!can_supply(numeric, recipes, numeric->actions[*op].needs)) continue;
            EACH (const Gain, gain, numeric->actions[*op].gains) {
                if (gain->most <= 0 || recipes[gain->quantity] != NO_INDEX) continue;
                recipes[gain->quantity] = *op;
                has_grown = true;
            }
        }
        annealing->runner.effort += annealing->ops.count;
    }
}

static void copy_agenda(Annealing *annealing, Agenda *to, const Agenda *from) {
    const uint32_t count = numeric_of(annealing)->quantities.count;
    to->entries.count = 0;
    EACH (const Repeat, entry, from->entries)
        ARENA_PUSH(annealing->runner.arena, to->entries, *entry);
    memcpy(to->recipes, from->recipes, count * sizeof *to->recipes);
    annealing->runner.effort += 4 + count / 16 + from->entries.count / 4;
}

static void insert(Annealing *annealing, uint32_t at, Repeat entry) {
    Agenda *agenda = &annealing->changed;
    ARENA_PUSH(annealing->runner.arena, agenda->entries, entry);
    Repeat *place = agenda->entries.items + at;
    memmove(place + 1, place, (agenda->entries.count - 1 - at) * sizeof *place);
    *place = entry;
}

static Repeat take_out(Annealing *annealing, uint32_t at) {
    Agenda *agenda = &annealing->changed;
    Repeat *place = agenda->entries.items + at;
    const Repeat entry = *place;
    memmove(place, place + 1, (--agenda->entries.count - at) * sizeof *place);
    return entry;
}

static void change_recipe(Annealing *annealing) {
    const NumericTask *numeric = numeric_of(annealing);
    const uint32_t index = roll(annealing, numeric->quantities.count);
    const Quantity *quantity = &numeric->quantities.items[index];
    if (quantity->ways.count) {
        annealing->changed.recipes[index] = roll(annealing, quantity->ways.count);
        return;
    }
    const uint32_t first = roll(annealing, MAX(quantity->gains.count, 1));
    for (uint32_t i = 0; i < quantity->gains.count; i++) {
        const Gain *gain = &quantity->gains.items[(first + i) % quantity->gains.count];
        if (gain->most <= 0 || gain->op == annealing->changed.recipes[index]) continue;
        annealing->changed.recipes[index] = gain->op;
        return;
    }
}

static void change_agenda(Annealing *annealing) {
    enum { ADD, CHANGE_RECIPE, DROP, MOVE, ADD_TIMES, TAKE_TIMES, CHANGES };
    const uint32_t count = annealing->changed.entries.count;
    const uint32_t at = roll(annealing, MAX(count, 1));
    const uint32_t change = roll(annealing, count ? CHANGES : DROP);
    const uint32_t times = 1 + roll(annealing, 1u << roll(annealing, 5));
    if (change == CHANGE_RECIPE) {
        change_recipe(annealing);
    } else if (change == ADD && count < MAX_ENTRIES) {
        const uint32_t op = annealing->ops.items[roll(annealing, annealing->ops.count)];
        insert(annealing, roll(annealing, count + 1), (Repeat){op, times});
    } else if (change == MOVE) {
        const Repeat entry = take_out(annealing, at);
        insert(annealing, roll(annealing, count), entry);
    } else if (change == ADD_TIMES) {
        annealing->changed.entries.items[at].times += times;
    } else if (change == TAKE_TIMES && annealing->changed.entries.items[at].times > times) {
        annealing->changed.entries.items[at].times -= times;
    } else {
        take_out(annealing, at);
    }
}

static double try_agenda(Annealing *annealing, const Agenda *agenda, double ceiling) {
    AgendaRunner *runner = &annealing->runner;
    const double cost = deem_agenda_run(runner, agenda, annealing->penalty, ceiling);
    if (!runner->faults && is_cheaper(cost, annealing->best->cost))
        sequence_copy(runner->arena, annealing->best, &runner->steps);
    return cost;
}

static void list_best_plan(Annealing *annealing) {
    Agenda *agenda = &annealing->kept;
    agenda->entries.count = 0;
    EACH (const uint32_t, op, annealing->best->ops) {
        Repeat *last =
            agenda->entries.count ? &agenda->entries.items[agenda->entries.count - 1] : NULL;
        if (last && last->op == *op) {
            last->times++;
        } else if (!is_switch(numeric_of(annealing), *op)) {
            ARENA_PUSH(annealing->runner.arena, agenda->entries, (Repeat){*op, 1});
        }
    }
}

static void begin_round(Annealing *annealing) {
    const bool has_plan = !isinf(annealing->best->cost);
    annealing->trials = 0;
    annealing->round_began_at = annealing->runner.effort;
    if (!annealing->round) {
        choose_first_recipes(annealing);
        const double cost = try_agenda(annealing, &annealing->kept, INFINITY);
        annealing->penalty = PENALTY * (has_plan ? annealing->best->cost : isinf(cost) ? 1 : cost);
    } else if (has_plan) {
        list_best_plan(annealing);
        annealing->penalty = PENALTY * annealing->best->cost;
    } else {
        annealing->penalty = annealing->penalty * 1.25 + 1e-3;
    }
    annealing->cost = try_agenda(annealing, &annealing->kept, INFINITY);
}

static bool begin(Annealing *annealing) {
    const NumericTask *numeric = numeric_of(annealing);
    const uint32_t count = numeric->evaluator->task->operators.count;
    Arena *arena = annealing->runner.arena;
    for (uint32_t i = 0; numeric->actions && count <= MAX_OPERATORS && i < count; i++) {
        if (numeric->actions[i].is_possible) ARENA_PUSH(arena, annealing->ops, i);
    }
    if (!annealing->ops.count || !numeric->quantities.count) return false;
    annealing->kept.recipes = ARENA_RAW(arena, uint32_t, numeric->quantities.count);
    annealing->changed.recipes = ARENA_RAW(arena, uint32_t, numeric->quantities.count);
    begin_round(annealing);
    return true;
}

bool deem_annealing_advance(Annealing *annealing) {
    if (!annealing->ops.count) return begin(annealing);
    const double by_effort = (double)(annealing->runner.effort - annealing->round_began_at) /
                             EFFORT_A_NODE / annealing->max_nodes;
    const double by_trials =
        (double)annealing->trials++ / TRIALS_AN_OPERATOR / annealing->ops.count;
    const double done = MAX(by_effort, by_trials);
    if (done >= 1) {
        const bool has_just_found = annealing->had_no_plan && !isinf(annealing->best->cost);
        annealing->had_no_plan = isinf(annealing->best->cost);
        annealing->round++;
        if (!has_just_found && annealing->round >= (annealing->had_no_plan ? MAX_ROUNDS : ROUNDS))
            return false;
        begin_round(annealing);
        return true;
    }
    copy_agenda(annealing, &annealing->changed, &annealing->kept);
    do change_agenda(annealing);
    while (!roll(annealing, 3));
    const double heat = HEAT * (1 - done) * roll(annealing, 1024) / 1024;
    const double cost = try_agenda(annealing, &annealing->changed, annealing->cost * (1 + heat));
    if (isinf(cost)) return true;
    const Agenda kept = annealing->kept;
    annealing->kept = annealing->changed;
    annealing->changed = kept;
    annealing->cost = cost;
    return true;
}
