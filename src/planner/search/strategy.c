/* Which way to search, and when to work out better estimates.
 *
 * Every request begins with no estimate at all. Each time its search has grown several times over,
 * it spends about as much again on larger tables. So no request pays for machinery that is much
 * larger than its own problem. Those moments depend on counts alone, never on what is kept from
 * earlier requests or on how the work is sliced. */
#include "planner/heuristic/reachability.h"
#include "planner/search/search.h"

enum {
    FIRST_REVIEW = 24,    /* expansions, beside a share of the operators */
    FIRST_ENTRIES = 1024, /* of the first level's tables */
    PATIENCE = 8,         /* how many times longer to wait for tables that seem unlikely to pay */
    GROWTH = 8,           /* of both, from one level to the next */
    FIRST_TRIAL = 768,    /* expansions after which `auto` may try searching backward */
    TRIAL_SHARE = 16,
    BYTES_OF_USE = 320,
    PIECE_OF_TABLE = 1024, /* in nodes */
    BYTES_OF_MAKING = 48   /* for each entry of a table */
};

/* Does a piece of making them. False if that was not the last: the caller then changes nothing, and
 * so comes here again. Rules that are kept from an earlier request are paid for in the same pieces.
 */
static bool has_rules(Planner *planner) {
    Progress *progress = &planner->progress;
    KeptTask *kept = progress->kept;
    Heuristics *heuristics = &kept->heuristics;
    if (progress->has_rules) return true;
    if (!heuristics->has_begun_rules) {
        arena_reset(&planner->scratch);
        progress->rule_maker = deem_rules_begin(&kept->task, &kept->arena, &planner->scratch);
        heuristics->has_begun_rules = true;
    }
    const uint64_t due = progress->rules_paid + PIECE_OF_TASK;
    if (!heuristics->has_rules)
        heuristics->has_rules = deem_rules_go_on(progress->rule_maker, due, &heuristics->rules);
    progress->has_rules = heuristics->has_rules && heuristics->rules.work <= due;
    if (progress->has_rules) return true;
    progress->rules_paid = due;
    progress->effort += (uint64_t)PIECE_OF_TASK * EFFORT_OF_NODE;
    return false;
}

static const Rules *rules_of(const Planner *planner) {
    return &planner->progress.kept->heuristics.rules;
}

static uint64_t effort_of_last_rules(const Planner *planner) {
    return (rules_of(planner)->work - planner->progress.rules_paid) * EFFORT_OF_NODE;
}

static bool follow_policy(Planner *planner) {
    Progress *progress = &planner->progress;
    KeptTask *kept = progress->kept;
    if (!kept->heuristics.has_policy) {
        kept->heuristics.policy =
            deem_policy_make(&planner->evaluator, &kept->arena, &planner->scratch);
        kept->heuristics.has_policy = true;
    }
    const uint16_t *best = kept->heuristics.policy.moves;
    if (!best || planner->request.settings.max_nodes >> kept->task.bits == 0) return false;
    uint64_t state = progress->start[0];
    if (best[state] == POLICY_DEAD_END) {
        finish_without_plan(planner, LIMIT_NONE);
        return true;
    }
    uint32_t *path = ARENA_RAW(&planner->arena, uint32_t, (size_t)1 << kept->task.bits);
    float *costs = ARENA_RAW(&planner->arena, float, (size_t)1 << kept->task.bits);
    uint32_t length = 0;
    for (uint64_t next; best[state] != POLICY_AT_GOAL; state = next, length++) {
        path[length] = best[state];
        evaluator_enter(&planner->evaluator, &state);
        take_move(&planner->evaluator, kept->task.moves, best[state], &state, 1, &next,
                  &costs[length]);
    }
    evaluator_enter(&planner->evaluator, NULL);
    planner->result.expanded = length;
    deem_finish_with_plan(planner, (Indexes){path, length}, costs, true);
    return true;
}

bool deem_is_proved_impossible(Planner *planner) {
    Progress *progress = &planner->progress;
    if (progress->reach) return false;
    const Task *task = &progress->kept->task;
    progress->reach =
        deem_reach_make(task, task->operators, progress->start_values, &planner->arena);
    progress->effort += progress->reach->effort;
    if (deem_reach_allows(progress->reach, &task->goal)) return false;
    finish_without_plan(planner, LIMIT_NONE);
    return true;
}

static bool begin_backward(Planner *planner, uint32_t max_nodes) {
    Progress *progress = &planner->progress;
    if (!rules_of(planner)->can_regress) return false;
    progress->activity = GO_BACKWARD;
    /* Where forward was asked for, going backward serves only to prove that there is no plan. */
    if (planner->request.settings.direction != DEEM_DIRECTION_FORWARD)
        planner->result.direction = DEEM_DIRECTION_BACKWARD;
    if (!deem_is_proved_impossible(planner)) deem_backward_begin(planner, max_nodes);
    return true;
}

static void choose_first_way(Planner *planner) {
    const PlannerSettings *settings = &planner->request.settings;
    if (settings->direction == DEEM_DIRECTION_BACKWARD) {
        planner->progress.activity = CHOOSE_WAY;
        if (!has_rules(planner)) return;
        planner->progress.effort += effort_of_last_rules(planner);
        if (begin_backward(planner, settings->max_nodes)) return;
    }
    planner->progress.activity = GO_FORWARD;
    if (settings->heuristic != HEURISTIC_AUTO || !follow_policy(planner))
        deem_forward_begin(planner, settings->max_nodes);
}

void deem_strategy_begin(Planner *planner) {
    Progress *progress = &planner->progress;
    const Task *task = &progress->kept->task;
    const PlannerSettings *settings = &planner->request.settings;
    progress->review_at = FIRST_REVIEW + task->operators.count / 4;
    progress->trial_at = FIRST_TRIAL;
    if (task->is_goal_false) {
        if (settings->direction == DEEM_DIRECTION_BACKWARD)
            planner->result.direction = settings->direction;
        finish_without_plan(planner, LIMIT_NONE);
        return;
    }
    choose_first_way(planner);
}

static uint32_t entries_of_level(uint32_t level) {
    uint32_t entries = FIRST_ENTRIES;
    while (level--) entries *= GROWTH;
    return entries;
}

static bool has_room_for_level(Planner *planner, uint32_t number) {
    const uint64_t earlier = planner->progress.memory.table_making;
    return (sizeof(float) + BYTES_OF_MAKING) * (uint64_t)entries_of_level(number) <=
           deem_memory_left(planner) + earlier;
}

static void begin_level(Planner *planner, uint32_t number) {
    KeptTask *kept = planner->progress.kept;
    Level *level = &kept->heuristics.levels[number];
    const Rules *rules = rules_of(planner);
    planner->progress.effort +=
        (number ? 0 : effort_of_last_rules(planner)) + 4 * (uint64_t)rules->items.count;
    planner->progress.activity = MAKE_TABLES;
    planner->progress.tables_made = 0;
    MemoryCount *memory = &planner->progress.memory;
    memory->tables += sizeof(float) * ((uint64_t)entries_of_level(number) + rules->items.count);
    memory->table_making = BYTES_OF_MAKING * (uint64_t)entries_of_level(number);
    /* Large tables are counted at once, at a point that the amount of work tells from others. */
    if (number > 1) {
        planner->progress.effort += EFFORT_OF_NODE;
        memory->count_at = 0;
    }
    if (level->costs) return;
    arena_reset(&planner->scratch);
    level->costs = ARENA_RAW(&kept->arena, float, rules->items.count);
    for (uint32_t i = 0; i < rules->items.count; i++) level->costs[i] = rules->items.items[i].cost;
    level->potentials =
        deem_potentials_make(&kept->task, rules, level->costs, &kept->arena, &planner->scratch);
    level->patterns = deem_patterns_choose(&kept->task, rules, entries_of_level(number),
                                           &kept->arena, &planner->scratch);
}

/* A level is taken up only if it thinks more of the start than the last one did. */
static void take_up_level(Planner *planner, const Level *level) {
    Progress *progress = &planner->progress;
    uint32_t words = planner->forward.words;
    float before = progress->level ? level_estimate(progress->level, progress->start, words) : 0;
    float after = level_estimate(level, progress->start, words);
    progress->activity = GO_FORWARD;
    /* The search has got this far without them, so tables that see much less are of little use. */
    double reached = planner->forward.queue.count ? space_next_total(&planner->forward) : 0;
    uint32_t patience = progress->kept->task.is_reusable ? PATIENCE : PATIENCE * PATIENCE;
    bool is_promising = after > before && after >= 0.6 * reached;
    if (progress->reviews < MAX_LEVELS) {
        progress->review_at +=
            (uint64_t)entries_of_level(progress->reviews) / GROWTH * (is_promising ? 1 : patience);
    }
    if (after == INFINITY) {
        finish_without_plan(planner, LIMIT_NONE);
    } else if (after >= before && after >= 0.3 * reached) {
        progress->level = level;
        deem_forward_requeue(planner);
        progress->effort += 2 * (uint64_t)planner->forward.count;
    }
}

/* Makes at least this much of the level's next table, if there is that much. */
static void fill_table(Planner *planner, Level *level, uint64_t work) {
    Progress *progress = &planner->progress;
    KeptTask *kept = progress->kept;
    const uint32_t index = level->tables.count;
    if (!progress->table_maker) {
        arena_reset(&planner->scratch);
        progress->table_maker = deem_table_begin(
            &kept->task, &kept->heuristics.rules, level->patterns.items[index], level->costs,
            index + 1 == level->patterns.count,
            (uint32_t)MIN(planner->request.memory / 2 / BYTES_OF_USE, 1u << 30), &planner->scratch);
    }
    PatternDatabase table;
    if (!deem_table_make(progress->table_maker, work, &kept->arena, &table)) return;
    ARENA_PUSH(&kept->arena, level->tables, table);
    progress->table_maker = NULL;
}

/* A table that is kept from an earlier request is paid for in the same pieces. */
static void make_table(Planner *planner) {
    Progress *progress = &planner->progress;
    Level *level = &progress->kept->heuristics.levels[progress->reviews - 1];
    const uint32_t index = progress->tables_made;
    if (index == level->patterns.count) {
        take_up_level(planner, level);
        return;
    }
    const uint64_t paid = progress->table_paid, due = paid + PIECE_OF_TABLE;
    if (index == level->tables.count) fill_table(planner, level, due);
    const uint64_t whole =
        index < level->tables.count ? level->tables.items[index].work : UINT64_MAX;
    progress->effort += (MIN(whole, due) - paid) * EFFORT_OF_NODE;
    const uint32_t uses = progress->table_maker ? deem_table_uses(progress->table_maker)
                                                : level->tables.items[index].uses;
    progress->memory.table_uses =
        MAX(progress->memory.table_uses, BYTES_OF_USE * MIN(uses, 4 * due));
    progress->table_paid = whole > due ? due : 0;
    progress->tables_made += whole <= due;
}

static void review(Planner *planner) {
    Progress *progress = &planner->progress;
    const bool is_first = !progress->has_reviewed;
    progress->has_reviewed = true;
    if (deem_is_proved_impossible(planner)) return;
    if (planner->request.settings.heuristic != HEURISTIC_AUTO ||
        (!is_half_way(progress) && !has_room_for_level(planner, progress->reviews))) {
        progress->review_at = UINT64_MAX;
    } else if (is_first && !progress->kept->task.is_reusable) {
        /* Tables that will not be kept have to pay for themselves within this one search. */
        progress->review_at *= (uint64_t)PATIENCE * PATIENCE;
    } else if (has_rules(planner)) {
        if (progress->reviews + 1 == MAX_LEVELS) progress->review_at = UINT64_MAX;
        begin_level(planner, progress->reviews++);
    }
}

/* Tables cannot hold a number without bounds, and forward it may make the space endless. */
static bool has_open_counter(const Task *task) {
    EACH (const Field, field, task->fields) {
        if (field->is_kept && field->coding == CODING_WHOLE && field->cap >= SMALL_FIELD)
            return true;
    }
    return false;
}

static bool has_checks(Operators operators) {
    EACH (const Operator, op, operators) {
        if (op->checks.count) return true;
    }
    return false;
}

/* Gives a backward search a share of the nodes that the forward one has had. Conditions that stay
 * terms would make its subgoals too dear. */
static bool try_backward(Planner *planner) {
    Progress *progress = &planner->progress;
    if (planner->request.settings.direction == DEEM_DIRECTION_BACKWARD ||
        progress->tried_at == planner->forward.count)
        return false;
    progress->tried_at = planner->forward.count;
    const Rules *rules = rules_of(planner);
    return !has_checks(rules->items) && !has_checks(rules->goals) &&
           begin_backward(planner, planner->forward.count / TRIAL_SHARE);
}

/* So that `auto` solves whatever `backward` does. */
static bool go_all_the_way_back(Planner *planner) {
    const PlannerSettings *settings = &planner->request.settings;
    if (settings->direction == DEEM_DIRECTION_FORWARD ||
        settings->direction == DEEM_DIRECTION_BACKWARD || planner->progress.has_gone_back)
        return false;
    planner->progress.has_gone_back = true;
    return begin_backward(planner, settings->max_nodes);
}

static void turn_from_full(Planner *planner) {
    const Progress *progress = &planner->progress;
    const PlannerSettings *settings = &planner->request.settings;
    const bool is_open = has_open_counter(&progress->kept->task);
    if ((is_open || settings->direction != DEEM_DIRECTION_FORWARD) && !has_rules(planner)) return;
    if (go_all_the_way_back(planner) ||
        (!progress->has_gone_back && is_open && try_backward(planner)))
        return;
    finish_without_plan(planner,
                        planner->forward.limit < settings->max_nodes ? LIMIT_MEMORY : LIMIT_NODES);
}

static void go_forward(Planner *planner, uint64_t until_effort) {
    Progress *progress = &planner->progress;
    const Task *task = &progress->kept->task;
    Stop stop = progress->is_full ? STOP_FULL
                                  : deem_forward_run(planner, until_effort,
                                                     MIN(progress->review_at, progress->trial_at));
    if (stop == STOP_EXHAUSTED) finish_without_plan(planner, LIMIT_NONE);
    progress->is_full = stop == STOP_FULL;
    if (progress->is_full && !deem_is_proved_impossible(planner)) turn_from_full(planner);
    if (stop != STOP_PAUSED) return;
    if (planner->result.expanded >= progress->trial_at) {
        const bool is_worth_trying =
            has_open_counter(task) || planner->result.expanded > (uint64_t)FIRST_TRIAL * GROWTH;
        if (is_worth_trying && !has_rules(planner)) return;
        progress->trial_at *= (uint64_t)GROWTH * GROWTH;
        if (is_worth_trying) try_backward(planner);
    } else if (planner->result.expanded >= progress->review_at) {
        review(planner);
    }
}

/* Backward, a search may meet no end of subgoals that no real state is in. Then forward decides. */
static void go_backward(Planner *planner, uint64_t until_effort) {
    Progress *progress = &planner->progress;
    Stop stop = deem_backward_run(planner, until_effort);
    if (stop == STOP_EXHAUSTED) finish_without_plan(planner, LIMIT_NONE);
    if (stop == STOP_PAUSED || planner->result.outcome != DEEM_PLAN_SEARCHING) return;
    planner->result.direction = DEEM_DIRECTION_FORWARD;
    progress->activity = GO_FORWARD;
    if (progress->has_searched) return;
    progress->review_at += planner->result.expanded;
    deem_forward_begin(planner, planner->request.settings.max_nodes);
}

void deem_strategy_advance(Planner *planner, uint64_t until_effort) {
    switch (planner->progress.activity) {
    case GO_FORWARD: go_forward(planner, until_effort); break;
    case GO_BACKWARD: go_backward(planner, until_effort); break;
    case MAKE_TABLES: make_table(planner); break;
    case CHOOSE_WAY: choose_first_way(planner); break;
    }
}
