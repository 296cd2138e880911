/* The state that a search came nearest to its goal in, and what stood in the way there. */
#include "planner/explain/why.h"

enum { MAX_STEPS_TOLD = 8, MAX_HELPERS_TOLD = 3, MAX_DEPTH = 8, MAX_NODES_COMPARED = 1 << 20 };

typedef struct Shortfall {
    uint32_t unmet;
    double gap, cost;
} Shortfall;

static bool is_nearer(Shortfall a, Shortfall b) {
    if (a.unmet != b.unmet) return a.unmet < b.unmet;
    return a.gap != b.gap ? a.gap < b.gap : a.cost < b.cost;
}

uint32_t deem_find_nearest(Planner *planner) {
    deem_forward_explore(planner);
    const Space *space = &planner->forward;
    uint32_t nearest = 0;
    Shortfall least = {UINT32_MAX};
    for (uint32_t i = 0; i < MIN(space->count, MAX_NODES_COMPARED); i++) {
        Shortfall shortfall = {.cost = space_node(space, i)->cost};
        evaluator_enter(&planner->evaluator, space_node(space, i)->state);
        EACH (const Demand, demand, planner->progress.kept->task.goal_clause.demands) {
            double gap = deem_evaluator_gap(&planner->evaluator, demand->term);
            shortfall.unmet += gap > 0;
            shortfall.gap += gap;
            if (shortfall.unmet > least.unmet) break;
        }
        if (!is_nearer(shortfall, least)) continue;
        least = shortfall;
        nearest = i;
    }
    return nearest;
}

static uint32_t move_to(const Space *space, uint32_t node) {
    return space_node(space, node)->move & ~IS_CLOSED;
}

/* Its last few steps, with each run of one step told once. */
static const char *way_to(Explainer *explainer, uint32_t node) {
    const Space *space = &explainer->planner->forward;
    const Task *task = explainer->task;
    Arena *arena = explainer->arena;
    const char *way = "";
    uint32_t length = 0, runs = 0;
    while (node) {
        const uint32_t move = move_to(space, node);
        uint32_t times = 0;
        for (; node && move_to(space, node) == move; node = space_node(space, node)->parent)
            times++;
        length += times;
        if (++runs > MAX_STEPS_TOLD) continue;
        way = deem_arena_format(
            arena, "`%s`%s%s%s",
            deem_words_for_clause(task, task->operators.items[move].clause, arena),
            times > 1 ? deem_arena_format(arena, " %u times", times) : "", runs > 1 ? ", " : "",
            way);
    }
    if (!length) return "is the start";
    if (runs <= MAX_STEPS_TOLD) return deem_arena_format(arena, "comes after %s", way);
    return deem_arena_format(arena, "is %u steps away, ending with %s", length, way);
}

static bool holds_in(Explainer *explainer, Term term, const uint64_t *state) {
    evaluator_enter(&explainer->planner->evaluator, state);
    return evaluator_holds(&explainer->planner->evaluator, term);
}

static const char *values_in(Explainer *explainer, Term term, const uint64_t *state) {
    const char *text = "";
    Subjects fields = deem_why_subjects(explainer, (Lack){term});
    EACH (const Subject, subject, fields) {
        const Field *field = &explainer->task->fields.items[subject->field];
        if (!field->is_kept ||
            (fields.count == 1 && field_variable(explainer->task, field)->type == DEEM_BOOL))
            continue;
        text = deem_arena_format(
            explainer->arena, "%s%s%s", text, *text ? ", " : ": ",
            deem_words_for_state(explainer->task, field, state, explainer->arena));
    }
    return text;
}

static void tell_helpers(Explainer *explainer, uint32_t depth, Term lacking, const uint64_t *state);

/* False if nothing stands in the operator's way there. */
static bool tell_obstacle(Explainer *explainer, uint32_t depth, const Operator *op, Term lacking,
                          const uint64_t *state) {
    Planner *planner = explainer->planner;
    const char *name = deem_words_for_clause(explainer->task, op->clause, explainer->arena);
    EACH (const Demand, demand, op->clause->demands) {
        if (!demand->formula || holds_in(explainer, demand->term, state)) continue;
        deem_why_add(explainer, depth, demand->formula->place,
                     "`%s` could help, but there it lacks `%s`%s", name, demand->formula->text,
                     values_in(explainer, demand->term, state));
        tell_helpers(explainer, depth + 1, demand->term, state);
        return true;
    }
    uint64_t *next = arena_copy(explainer->arena, state, explainer->task->words, sizeof *state);
    Place place = explainer->task->type->abilities.items[op->clause->ability].option->label.place;
    float cost;
    evaluator_enter(&planner->evaluator, state);
    if (!deem_operator_apply(&planner->evaluator, op, next, &cost)) return false;
    EACH (const Demand, demand, explainer->task->goal_clause.demands) {
        if (!holds_in(explainer, demand->term, state) || holds_in(explainer, demand->term, next))
            continue;
        deem_why_add(explainer, depth, place, "`%s` could help, but it undoes `%s`", name,
                     demand->formula->text);
        return true;
    }
    const char *values = values_in(explainer, lacking, next);
    if (depth > 2 || holds_in(explainer, lacking, next) || !*values) return false;
    deem_why_add(explainer, depth, place, "nor is it met after `%s`%s", name, values);
    return true;
}

static void tell_helpers(Explainer *explainer, uint32_t depth, Term lacking,
                         const uint64_t *state) {
    if (depth > MAX_DEPTH || explainer->planner->progress.why.count > MAX_WHY_LINES ||
        map_get(&explainer->visited, lacking) != NO_INDEX) {
        return;
    }
    deem_map_put(explainer->arena, &explainer->visited, lacking, 0);
    uint32_t left = depth > 2 ? 1 : MAX_HELPERS_TOLD;
    EACH (const Operator, op, explainer->task->operators) {
        if (left && deem_why_may_help(explainer, op->clause, lacking))
            left -= tell_obstacle(explainer, depth, op, lacking, state);
    }
}

void deem_why_nearest(Explainer *explainer) {
    Planner *planner = explainer->planner;
    const Task *task = explainer->task;
    uint32_t nearest = deem_find_nearest(planner);
    const uint64_t *state = space_node(&planner->forward, nearest)->state;
    deem_why_add(explainer, 0, (Place){0}, "the nearest state reached %s",
                 way_to(explainer, nearest));
    EACH (const Demand, demand, task->goal_clause.demands) {
        if (planner->progress.why.count > MAX_WHY_LINES || holds_in(explainer, demand->term, state))
            continue;
        deem_why_add(explainer, 1, demand->formula->place, "it still lacks `%s`%s",
                     demand->formula->text, values_in(explainer, demand->term, state));
        tell_helpers(explainer, 2, demand->term, state);
    }
}
