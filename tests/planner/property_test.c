/* Holds every way of searching against brute force, on generated problems. */
#include <stdio.h>

#include "planner/families.h"
#include "planner/oracle.h"
#include "planner/rig.h"
#include "state/format.h"
#include "support/test.h"
#include "world/core/tools.h"

enum { ROUNDS = 6, BATCHES = 4, LONG_PLAN = 3, SPARE_NODES = 1000, MAX_STEPS = 100000 };

typedef struct Way {
    const char *heuristic;
    deem_direction direction;
    float weight;
    deem_quality quality;
    Methods only;
} Way;

static const Way ways[] = {
    {"auto", DEEM_DIRECTION_AUTO, 1},         {"auto", DEEM_DIRECTION_BACKWARD, 1},
    {"auto", DEEM_DIRECTION_FORWARD, 1},      {"none", DEEM_DIRECTION_FORWARD, 1},
    {"none", DEEM_DIRECTION_BACKWARD, 1},     {"auto", DEEM_DIRECTION_AUTO, 1.5f},
    {"auto", DEEM_DIRECTION_BACKWARD, 3},     {"unmet", DEEM_DIRECTION_FORWARD, 1},
    {"unmet", DEEM_DIRECTION_BACKWARD, 2},    {"distance", DEEM_DIRECTION_AUTO, 1},
    {"distance", DEEM_DIRECTION_BACKWARD, 1}, {"wild", DEEM_DIRECTION_AUTO, 1},
    {"wild", DEEM_DIRECTION_BACKWARD, 1},
};

static const Way numeric_ways[] = {
    {"none", DEEM_DIRECTION_FORWARD, 1, DEEM_QUALITY_CHEAPEST, ONLY_COUNTING},
    {"none", DEEM_DIRECTION_FORWARD, 1, DEEM_QUALITY_GOOD, ONLY_COUNTING},
    {"none", DEEM_DIRECTION_FORWARD, 1, DEEM_QUALITY_GOOD, ONLY_GREEDY},
    {"auto", DEEM_DIRECTION_AUTO, 1, DEEM_QUALITY_GOOD},
};

/* So that a family cannot drift into problems that test nothing. */
typedef struct Tally {
    uint32_t problems, long_plans, impossible, large;
    uint32_t proved_by_counting, refuted_by_counting, found_greedily; /* the first and last: long */
} Tally;

typedef struct Trial {
    Author author;
    const Family *family;
    bool is_numeric; /* so every problem is tried in the numeric ways, and not only some */
    Rig rig;
    deem_search_desc request;
    int goal;
    Verdict truth;
    Tally tally;
} Trial;

static void show_world(const Trial *trial) {
    const View *view = deem_world_view(trial->rig.world);
    char text[8192];
    Writer writer = deem_writer(text, sizeof text);
    EACH (const Slot, slot, view->entities) {
        deem_write(&writer, handle_of(view, *slot) == trial->request.agent ? "# self " : "# ");
        deem_format_entity(&writer, view, handle_of(view, *slot));
        EACH (const Variable, variable, view->model->variables) {
            deem_value value;
            deem_world_get(trial->rig.world, handle_of(view, *slot), variable->label.name, &value);
            deem_write_format(&writer, " %s=", variable->label.text);
            deem_format_value(&writer, view, &value);
        }
        deem_write(&writer, "\n");
    }
    (void)fputs(text, stderr);
}

static void reject(const Trial *trial, const deem_plan *plan, const char *fault) {
    show_world(trial);
    author_fail(&trial->author,
                "%s; g%d, direction %u, heuristic %s, weight %g, quality %u, methods %u: "
                "outcome %u, direction %u, cost %g, bound %g "
                "[%.300s]; by brute force, outcome %u, cost %g, %u states",
                fault, trial->goal, trial->request.direction, trial->request.heuristic,
                trial->request.weight, trial->request.quality, trial->rig.only, plan->outcome,
                plan->direction, plan->cost, plan->bound, rig_steps(&trial->rig),
                trial->truth.outcome, trial->truth.cost, trial->truth.states);
}

static const char *fault_of_found(const Trial *trial, const deem_plan *plan) {
    const deem_search_desc *request = &trial->request;
    const char *fault = oracle_fault(trial->rig.world, request, trial->rig.search);
    if (fault || trial->truth.outcome != DEEM_PLAN_FOUND) return fault;
    bool is_bounded = !strcmp(request->heuristic, "auto") || !strcmp(request->heuristic, "none");
    is_bounded &= request->quality != DEEM_QUALITY_GOOD;
    if (plan->is_cheapest ? plan->bound != plan->cost : plan->bound >= plan->cost)
        return "the bound does not fit the cost";
    if (is_bounded && request->weight == 1 && !plan->is_cheapest) return "it promises too little";
    double allowed = trial->truth.cost * (plan->is_cheapest ? 1 : request->weight);
    if ((is_bounded || plan->is_cheapest) && plan->cost > allowed * (1 + 1e-5)) {
        return "the plan costs too much";
    }
    return NULL;
}

static const char *fault_of(const Trial *trial, const deem_plan *plan) {
    const Verdict *truth = &trial->truth;
    if (plan->outcome != DEEM_PLAN_FOUND && !plan->why_count) return "it does not say why";
    if (truth->outcome == DEEM_PLAN_FOUND && plan->bound > truth->cost * (1 + 1e-6))
        return "a plan costs less than the bound";
    if (plan->outcome == DEEM_PLAN_LIMIT) {
        if (trial->rig.only != ALL_METHODS) return NULL;
        /* A rough estimate may lead off into an endless space, past a plan that is near. */
        bool may_stray = truth->outcome == DEEM_PLAN_FOUND &&
                         (trial->request.weight > 1 || !strchr("an", *trial->request.heuristic));
        return truth->outcome == DEEM_PLAN_LIMIT || may_stray ? NULL : "it gave up";
    }
    bool is_backward = plan->direction == DEEM_DIRECTION_BACKWARD;
    if (trial->request.direction == DEEM_DIRECTION_FORWARD && is_backward) return "it ran backward";
    if (trial->request.direction == DEEM_DIRECTION_BACKWARD && trial->family->regresses &&
        !is_backward && truth->outcome != DEEM_PLAN_LIMIT) {
        return "it ran forward";
    }
    if (plan->outcome == DEEM_PLAN_FOUND) return fault_of_found(trial, plan);
    return truth->outcome == DEEM_PLAN_FOUND ? "there is a plan" : NULL;
}

static uint64_t digest_of(const Rig *rig, const deem_plan *plan) {
    uint64_t digest = hash_add(deem_name_of(rig_steps(rig)), plan->expanded);
    digest = hash_add(digest, deem_name_of(rig_why(rig)));
    digest = hash_add(digest, (uint64_t)MIN(plan->bound * 1024, 1e18));
    return hash_add(digest, plan->outcome * 4 + plan->direction);
}

/* The rig's search has served every earlier request. A new one, in slices, must do just the same.
 */
static void try_way(Trial *trial, const Way *way) {
    trial->request.direction = way->direction;
    trial->request.heuristic = way->heuristic;
    trial->request.weight = way->weight;
    trial->request.quality = way->quality;
    trial->rig.only = way->only;
    deem_plan plan = rig_plan(&trial->rig, trial->request);
    const bool is_long = plan.outcome == DEEM_PLAN_FOUND && plan.step_count >= LONG_PLAN;
    trial->tally.proved_by_counting += way == numeric_ways && is_long;
    trial->tally.refuted_by_counting += way == numeric_ways && plan.outcome == DEEM_PLAN_IMPOSSIBLE;
    trial->tally.found_greedily += way->only == ONLY_GREEDY && is_long;
    const char *fault = fault_of(trial, &plan);
    if (fault) reject(trial, &plan, fault);
    if (author_roll(&trial->author, 0, 1)) return;

    Rig fresh = trial->rig;
    ASSERT_OK(deem_search_create(fresh.world, &fresh.search));
    uint32_t slice = 1u << author_roll(&trial->author, 0, 8);
    deem_plan again = rig_plan_sliced(&fresh, trial->request, slice);
    if (digest_of(&fresh, &again) != digest_of(&trial->rig, &plan)) {
        (void)fprintf(stderr, "# fresh, after %u nodes: %s\n", (unsigned)again.expanded,
                      rig_steps(&fresh));
        (void)fputs(rig_why(&fresh), stderr);
        (void)fprintf(stderr, "# used, after %u nodes\n%s", (unsigned)plan.expanded,
                      rig_why(&trial->rig));
        reject(trial, &plan, "a fresh, sliced search differs");
    }
    deem_search_destroy(fresh.search);
}

static void stir_world(Trial *trial) {
    Author *author = &trial->author;
    const View *view = deem_world_view(trial->rig.world);
    if (!author_roll(author, 0, 3)) trial->request.agent = rig_spawn(&trial->rig);
    for (int32_t left = author_roll(author, 1, 12); left; left--) {
        Slot other = view->entities.items[random_below(&author->random, view->entities.count)];
        uint32_t variable = random_below(&author->random, view->model->variables.count);
        author_stir(author, trial->rig.world,
                    author_roll(author, 0, 2) ? trial->request.agent : handle_of(view, other),
                    variable);
    }
}

/* Most random goals are met at once or never, so every other round looks for a longer plan. */
static void pose_problem(Trial *trial, bool wants_long_plan) {
    for (int tries = wants_long_plan ? GOAL_COUNT : 1; tries; tries--) {
        trial->goal = (trial->goal + wants_long_plan) % GOAL_COUNT;
        trial->request.goal = deem_name_of((char[]){'g', (char)('0' + trial->goal), '\0'});
        trial->truth = oracle_solve(trial->rig.world, &trial->request, trial->family->max_states);
        if (trial->truth.steps >= LONG_PLAN) return;
    }
}

static void try_problem(Trial *trial) {
    bool is_known = trial->truth.outcome != DEEM_PLAN_LIMIT;
    trial->request.max_nodes = is_known ? 2 * trial->truth.states + SPARE_NODES : SPARE_NODES;
    if (is_known && trial->family->regresses) trial->request.max_nodes = 0;
    for (int i = 0; i < 2; i++) try_way(trial, &ways[i]);
    trial->tally.problems++;
    trial->tally.long_plans += trial->truth.steps >= LONG_PLAN;
    trial->tally.impossible += trial->truth.outcome == DEEM_PLAN_IMPOSSIBLE;
    trial->tally.large += is_known && trial->truth.states >= 1000;
    for (int i = 0; i < 2; i++) {
        try_way(trial, &ways[author_roll(&trial->author, 2, COUNT_OF(ways) - 1)]);
    }
    if (!trial->request.max_nodes) trial->request.max_nodes = 2 * trial->truth.states + SPARE_NODES;
    if (!trial->is_numeric && trial->tally.problems % 3 != 1) return;
    /* The projects of a seed stay the same however many ways are tried. */
    const Random random = trial->author.random;
    for (size_t i = 0; i < COUNT_OF(numeric_ways); i++) try_way(trial, &numeric_ways[i]);
    trial->author.random = random;
}

static Tally try_family(const Family *family, int batch, int projects) {
    static Trial trial;
    trial.family = family;
    trial.is_numeric =
        family == &recipes || family == &workshops || family == &sums || family == &recipe_tables;
    trial.tally = (Tally){0};
    deem_registry *registry = problem_registry(family);
    for (int i = 0; i < projects; i++) {
        author_begin(&trial.author, first_seed() + (uint64_t)(batch * projects + i));
        trial.goal = 0;
        write_problem(&trial.author, family);
        trial.rig = rig_open(registry, trial.author.text);
        trial.request = rig_request(&trial.rig, (deem_search_desc){.max_steps = MAX_STEPS});
        for (int round = 0; round < ROUNDS; round++) {
            pose_problem(&trial, round % 2 == 0);
            try_problem(&trial);
            stir_world(&trial);
        }
        rig_close(&trial.rig);
    }
    deem_registry_destroy(registry);
    return trial.tally;
}

static void try_small(const Family *family, int batch) {
    Tally tally = try_family(family, batch, 25);
    ck_assert_uint_gt(tally.long_plans, 0);
    ck_assert_uint_gt(tally.impossible, 0);
}

static void try_large(const Family *family, int batch) {
    ck_assert_uint_gt(try_family(family, batch, 5).large, 0);
}

static void try_numeric(const Family *family, int batch) {
    Tally tally = try_family(family, batch, 25);
    ck_assert_uint_gt(tally.proved_by_counting, 0);
    ck_assert_uint_gt(tally.refuted_by_counting, 0);
    ck_assert_uint_gt(tally.found_greedily, 0);
}

TEST_ROUNDS(recipes_are_counted_exactly, 2 * BATCHES) {
    try_numeric(&recipes, _i);
}

TEST_ROUNDS(recipes_from_a_table_are_counted_exactly, BATCHES) {
    try_numeric(&recipe_tables, _i);
}

TEST_ROUNDS(keys_and_loops_see_imagined_values, BATCHES) {
    try_small(&keys_and_loops, _i);
}

TEST_ROUNDS(walks_between_workshops_are_routed, BATCHES) {
    try_numeric(&workshops, _i);
}

TEST_ROUNDS(sums_of_numbers_are_counted_exactly, BATCHES) {
    try_numeric(&sums, _i);
}

TEST_ROUNDS(plain_conditions_are_regressed, BATCHES) {
    try_small(&plain_conditions, _i);
}

TEST_ROUNDS(constant_effects_are_planned_both_ways, BATCHES) {
    try_small(&constant_effects, _i);
}

TEST_ROUNDS(every_type_and_operator_is_planned_with, BATCHES) {
    try_small(&every_operator, _i);
}

TEST_ROUNDS(arithmetic_is_exact_in_endless_spaces, BATCHES) {
    try_small(&arithmetic, _i);
}

TEST_ROUNDS(paths_follow_entity_variables_as_they_change, BATCHES) {
    try_small(&entity_paths, _i);
}

TEST_ROUNDS(methods_see_what_they_say_they_read, BATCHES) {
    try_small(&with_methods, _i);
}

TEST_ROUNDS(tables_of_many_switches_never_overestimate, 2) {
    try_large(&many_switches, _i);
}

TEST_ROUNDS(prices_of_goods_never_overestimate, 2) {
    try_large(&crafting, _i);
}

TEST_ROUNDS(tables_of_places_and_loads_never_overestimate, 2) {
    try_large(&hauling, _i);
}
