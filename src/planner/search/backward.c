/* A* from the goal. A node is a subgoal: for each field a lowest and a highest code, and one term
 * for what cannot be said that way. The search ends at a subgoal that the start meets. */
#include "planner/heuristic/hmax_mutex.h"
#include "planner/heuristic/reachability.h"
#include "planner/search/search.h"

/* A search gives up on going backward past these, the second for each node that it is allowed. */
enum { MAX_NEW_TERMS = 100000, EFFORT_OF_SUBGOAL = 256 };

enum { ANCESTORS_COMPARED = 12, BYTES_OF_COSTING = 256 /* for each rule and each field */ };

typedef struct Regression {
    Planner *planner;
    Task *task;
    const Rules *rules;
    Hmax hmax;
    uint32_t words; /* of a subgoal: its lows, its highs and its term */
    uint32_t term_limit;
    uint64_t *current, *next;
    FieldTest *tests;      /* room for one a field */
    Replacement *effects;  /* likewise */
    uint32_t parent, rule; /* how `next` is reached */
    double cost;
    uint64_t effort_limit;
    bool is_full;
    bool is_expanding; /* `parent`, from `rule` on */
} Regression;

static FieldTest bounds_in(const Regression *regression, const uint64_t *subgoal, uint32_t index) {
    const Field *field = &regression->task->fields.items[index];
    return (FieldTest){index, code_in(field, subgoal),
                       code_in(field, subgoal + regression->task->words)};
}

static void set_bounds(const Regression *regression, uint64_t *subgoal, FieldTest bounds) {
    const Field *field = &regression->task->fields.items[bounds.field];
    put_code(field, subgoal, bounds.low);
    put_code(field, subgoal + regression->task->words, bounds.high);
}

static bool has_codes(const Field *field) {
    return field->is_kept && field->coding != CODING_VEC3;
}

static FieldTests tests_of(const Regression *regression, const uint64_t *subgoal) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < regression->task->fields.count; i++) {
        const Field *field = &regression->task->fields.items[i];
        if (!has_codes(field)) continue;
        FieldTest bounds = regression->tests[count] = bounds_in(regression, subgoal, i);
        count += bounds.low > field->floor || bounds.high < field->cap;
    }
    return (FieldTests){regression->tests, count};
}

/* The reach knows every code, also those that a state holds as the field's floor or cap. */
static bool is_within_reach(const Regression *regression, FieldTests tests, Term rest) {
    Reach *reach = regression->planner->progress.reach;
    EACH (const FieldTest, test, tests) {
        const Field *field = &regression->task->fields.items[test->field];
        FieldTest whole = {test->field, test->low == field->floor ? 0 : test->low,
                           test->high == field->cap ? field->last : test->high};
        if (!deem_reach_passes(reach, &whole)) return false;
    }
    reach_suppose(reach, tests);
    return reach_may_hold(reach, rest);
}

static bool lies_within(const Regression *regression, const uint64_t *inner,
                        const uint64_t *outer) {
    Term term = (Term)outer[regression->words - 1];
    if (term != TERM_TRUE && term != inner[regression->words - 1]) return false;
    for (uint32_t i = 0; i < regression->task->fields.count; i++) {
        if (!has_codes(&regression->task->fields.items[i])) continue;
        FieldTest narrow = bounds_in(regression, inner, i);
        FieldTest wide = bounds_in(regression, outer, i);
        if (narrow.low < wide.low || narrow.high > wide.high) return false;
    }
    return true;
}

/* Any state that meets such a subgoal already meets one that is nearer to the goal. */
static bool asks_more_than_ancestor(const Regression *regression) {
    uint32_t at = regression->parent;
    for (int i = 0; i < ANCESTORS_COMPARED && at != NO_INDEX; i++) {
        const SpaceNode *ancestor = space_node(&regression->planner->backward, at);
        if (lies_within(regression, regression->next, ancestor->state)) return true;
        at = ancestor->parent;
    }
    return false;
}

/* A bound that no state within reach can break says nothing, and keeping it would only make
 * subgoals differ without end. */
static void drop_idle_bounds(Regression *regression) {
    const Span *spans = regression->planner->progress.reach->spans;
    for (uint32_t i = 0; i < regression->task->fields.count; i++) {
        const Field *field = &regression->task->fields.items[i];
        if (!has_codes(field) || field->last < 2) continue;
        FieldTest bounds = bounds_in(regression, regression->next, i);
        if (bounds.low <= spans[i].low) bounds.low = field->floor;
        if (bounds.high >= spans[i].high) bounds.high = field->cap;
        set_bounds(regression, regression->next, bounds);
    }
}

static void add_subgoal(Regression *regression) {
    drop_idle_bounds(regression);
    Planner *planner = regression->planner;
    const uint64_t *subgoal = regression->next;
    planner->progress.effort += 4 + regression->task->fields.count / 2;
    FieldTests tests = tests_of(regression, subgoal);
    float remaining = deem_hmax_distance(&regression->hmax, tests);
    if (remaining == INFINITY || asks_more_than_ancestor(regression) ||
        !is_within_reach(regression, tests, (Term)subgoal[regression->words - 1]))
        return;
    Space *space = &planner->backward;
    uint32_t index =
        space_reach(space, subgoal, regression->words, state_hash(subgoal, regression->words));
    regression->is_full |= index == NO_INDEX;
    if (index == NO_INDEX || regression->cost >= space_node(space, index)->cost) return;
    *space_node(space, index) = (SpaceNode){regression->cost, regression->parent, regression->rule};
    const PlannerSettings *settings = &planner->request.settings;
    remaining =
        settings->heuristic == HEURISTIC_NONE ? 0 : MIN(remaining * settings->weight, 1e38f);
    space_push(space, index, queue_key(regression->cost, remaining));
}

/* A test that has holes makes one subgoal for each run of codes. */
static void add_narrowed(Regression *regression, FieldTests tests) {
    if (!tests.count) {
        add_subgoal(regression);
        return;
    }
    const FieldTest *test = tests.items;
    const FieldTest before = bounds_in(regression, regression->next, test->field);
    const uint32_t high = MIN(before.high, test->high);
    for (uint64_t low = MAX(before.low, test->low); low <= high && !regression->is_full; low++) {
        if (!test_allows(test, (uint32_t)low)) continue;
        FieldTest run = {test->field, (uint32_t)low, test->set ? (uint32_t)low : high};
        while (run.high < high && test_allows(test, run.high + 1)) run.high++;
        set_bounds(regression, regression->next, run);
        add_narrowed(regression, (FieldTests){test + 1, tests.count - 1});
        low = run.high;
    }
    set_bounds(regression, regression->next, before);
}

static void add_with_conditions(Regression *regression, const Operator *op, Term rest) {
    for (uint32_t i = op->checks.count; i--;) {
        rest = term_of(&regression->task->terms, OP_AND, DEEM_BOOL, op->checks.items[i], rest, 0);
    }
    regression->next[regression->words - 1] = rest;
    const Terms *terms = &regression->task->terms;
    regression->is_full |= terms->nodes.count > regression->term_limit || terms->is_too_deep;
    add_narrowed(regression, op->tests);
}

typedef enum Bearing { BEARS_NOT, BEARS_WELL, BEARS_ILL } Bearing;

/* Turns the bounds on a field after a change into those before it. */
static Bearing regress_change(const Field *field, const Change *change, FieldTest *bounds) {
    bool has_floor = bounds->low > field->floor;
    bool has_cap = bounds->high < field->cap;
    if (!has_floor && !has_cap) return BEARS_NOT;
    if (change->kind == CHANGE_SET) {
        bool is_met = test_allows(bounds, held_code(field, change->amount));
        *bounds = (FieldTest){bounds->field, field->floor, field->cap};
        return is_met ? BEARS_WELL : BEARS_ILL;
    }
    int64_t low = has_floor ? bounds->low - change->amount : field->floor;
    int64_t high = has_cap ? bounds->high - change->amount : field->cap;
    if (low > field->cap || high < field->floor) return BEARS_ILL;
    *bounds = (FieldTest){bounds->field, held_code(field, low), held_code(field, high)};
    return (change->amount > 0 ? has_floor : has_cap) ? BEARS_WELL : BEARS_NOT;
}

static Term regress_term(Regression *regression, const Operator *rule, Term term) {
    if (term == TERM_TRUE) return term;
    for (uint32_t i = 0; i < rule->changes.count; i++) {
        regression->effects[i] =
            (Replacement){rule->changes.items[i].field, rule->changes.items[i].term};
    }
    Arena *scratch = &regression->planner->scratch;
    arena_reset(scratch);
    Rewriter rewriter = {
        &regression->task->terms, {regression->effects, rule->changes.count}, scratch};
    term = deem_term_rewrite(&rewriter, term);
    regression->planner->progress.effort += 4 * (uint64_t)rewriter.done.count;
    return term;
}

static void regress(Regression *regression, const Operator *rule) {
    bool helps = false;
    memcpy(regression->next, regression->current, regression->words * sizeof(uint64_t));
    EACH (const Change, change, rule->changes) {
        FieldTest bounds = bounds_in(regression, regression->next, change->field);
        Bearing bearing =
            regress_change(&regression->task->fields.items[change->field], change, &bounds);
        if (bearing == BEARS_ILL) return;
        helps |= bearing == BEARS_WELL;
        set_bounds(regression, regression->next, bounds);
    }
    Term after = (Term)regression->current[regression->words - 1];
    Term before = regress_term(regression, rule, after);
    if (helps || before != after) add_with_conditions(regression, rule, before);
}

void deem_backward_begin(Planner *planner, uint32_t max_nodes) {
    Progress *progress = &planner->progress;
    Arena *arena = &planner->arena;
    Task *task = &progress->kept->task;
    const Rules *rules = &progress->kept->heuristics.rules;
    uint32_t words = 2 * task->words + 1;
    /* It takes the place of any earlier one. */
    const uint64_t earlier =
        progress->regression ? MAX(progress->memory.backward, deem_backward_bytes(planner)) : 0;
    progress->regression = NULL;
    progress->memory.backward = 0;
    deem_allot_memory(planner, &planner->backward);
    progress->memory.backward = earlier;
    Regression *regression = progress->regression = ARENA_RAW(arena, Regression, 1);
    *regression = (Regression){planner,
                               task,
                               rules,
                               deem_hmax_make(task, rules, progress->start, arena),
                               words,
                               task->terms.nodes.count + MAX_NEW_TERMS,
                               ARENA_NEW(arena, uint64_t, words),
                               ARENA_NEW(arena, uint64_t, words),
                               ARENA_RAW(arena, FieldTest, task->fields.count + 1),
                               ARENA_RAW(arena, Replacement, task->fields.count),
                               NO_INDEX};
    progress->effort += regression->hmax.effort;
    const uint64_t fact_words = regression->hmax.fact_words;
    progress->memory.backward_setups +=
        BYTES_OF_COSTING * ((uint64_t)rules->items.count + task->fields.count) +
        512 * fact_words * (fact_words + 2);
    /* Terms that this search adds would be there for the next one, and count toward its limit. */
    EACH (const Operator, rule, rules->items) progress->kept->is_kept &= !rule->checks.count;
    EACH (const Operator, goal, rules->goals) progress->kept->is_kept &= !goal->checks.count;
    regression->effort_limit = progress->effort + (uint64_t)EFFORT_OF_SUBGOAL * MAX(max_nodes, 16);

    deem_space_begin(&planner->backward, words, max_nodes);
    for (uint32_t i = 0; i < task->fields.count; i++) {
        const Field *field = &task->fields.items[i];
        if (has_codes(field))
            set_bounds(regression, regression->next, (FieldTest){i, field->floor, field->cap});
    }
    EACH (const Operator, goal, rules->goals) add_with_conditions(regression, goal, TERM_TRUE);
}

uint64_t deem_backward_bytes(const Planner *planner) {
    const Regression *regression = planner->progress.regression;
    const uint32_t new_terms =
        regression->task->terms.nodes.count - (regression->term_limit - MAX_NEW_TERMS);
    return deem_space_bytes(&planner->backward) + BYTES_OF_TERM * (uint64_t)new_terms;
}

static bool is_met_at_start(const Regression *regression, const uint64_t *subgoal) {
    Planner *planner = regression->planner;
    FieldTests tests = tests_of(regression, subgoal);
    EACH (const FieldTest, test, tests) {
        if (!test_allows(test, regression->hmax.fields[test->field].start)) return false;
    }
    evaluator_enter(&planner->evaluator, planner->progress.start);
    return evaluator_holds(&planner->evaluator, (Term)subgoal[regression->words - 1]);
}

static void take_plan(const Regression *regression, const SpaceNode *first) {
    Planner *planner = regression->planner;
    uint32_t length = 0;
    for (const SpaceNode *node = first; node->parent != NO_INDEX; length++)
        node = space_node(&planner->backward, node->parent);
    uint32_t *path = ARENA_RAW(&planner->arena, uint32_t, length);
    float *costs = ARENA_RAW(&planner->arena, float, length);
    for (uint32_t i = 0; i < length; i++, first = space_node(&planner->backward, first->parent)) {
        uint32_t rule = first->move & ~IS_CLOSED;
        path[i] = regression->rules->operators[rule];
        costs[i] = regression->rules->items.items[rule].cost;
    }
    deem_finish_with_plan(planner, (Indexes){path, length}, costs,
                          promises_cheapest(&planner->request.settings));
}

/* A subgoal of many fields and rules takes several pieces of work. */
static void expand_on(Regression *regression) {
    const Planner *planner = regression->planner;
    const Operators *rules = &regression->rules->items;
    const double cost_so_far = space_node(&planner->backward, regression->parent)->cost;
    const uint64_t until = planner->progress.effort + (uint64_t)PIECE_OF_TASK * EFFORT_OF_NODE;
    for (; regression->rule < rules->count && planner->progress.effort < until;
         regression->rule++) {
        regression->cost = cost_so_far + rules->items[regression->rule].cost;
        regress(regression, &rules->items[regression->rule]);
    }
    regression->is_expanding = regression->rule < rules->count;
}

Stop deem_backward_run(Planner *planner, uint64_t until_effort) {
    Regression *regression = planner->progress.regression;
    Space *space = &planner->backward;
    const Operators *rules = &regression->rules->items;
    while (!regression->is_full && planner->progress.effort < regression->effort_limit) {
        if (planner->progress.effort >= until_effort) return STOP_PAUSED;
        if (regression->is_expanding) {
            expand_on(regression);
            continue;
        }
        if (!space->queue.count) return STOP_EXHAUSTED;
        regression->parent = space_pop(space);
        SpaceNode *node = space_node(space, regression->parent);
        if (node->move & IS_CLOSED) continue;
        node->move |= IS_CLOSED;
        if (is_met_at_start(regression, node->state)) {
            if (planner->result.direction == DEEM_DIRECTION_BACKWARD) take_plan(regression, node);
            return STOP_FOUND;
        }
        memcpy(regression->current, node->state, regression->words * sizeof(uint64_t));
        planner->result.expanded++;
        planner->progress.effort += EFFORT_OF_NODE + rules->count / 2;
        regression->rule = 0;
        expand_on(regression);
    }
    return STOP_FULL;
}
