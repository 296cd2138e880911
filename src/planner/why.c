/* Explains a missing plan: the limit that was met, or the nearest state and what it lacks. */
#include "planner/why.h"

enum { MAX_STEPS_TOLD = 8, MAX_HELPERS_TOLD = 3, MAX_NODES_COMPARED = 1 << 20 };

void deem_why_add(Explainer *explainer, uint32_t depth, Place place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    WhyLine line = {depth, deem_arena_vformat(explainer->arena, format, arguments), place};
    va_end(arguments);
    ARENA_PUSH(explainer->arena, explainer->planner->progress.why, line);
}

typedef struct Shortfall {
    uint32_t unmet;
    double gap, cost;
} Shortfall;

static bool is_nearer(Shortfall a, Shortfall b) {
    if (a.unmet != b.unmet) return a.unmet < b.unmet;
    return a.gap != b.gap ? a.gap < b.gap : a.cost < b.cost;
}

static uint32_t find_nearest(Planner *planner) {
    const Space *space = &planner->forward;
    uint32_t nearest = 0;
    Shortfall least = {UINT32_MAX};
    for (uint32_t i = 0; i < MIN(space->count, MAX_NODES_COMPARED); i++) {
        Shortfall shortfall = {.cost = space_node(space, i)->cost};
        valuer_enter(&planner->valuer, space_node(space, i)->state);
        EACH (const Demand, demand, planner->progress.kept->task.goal_clause.demands) {
            double gap = deem_valuer_gap(&planner->valuer, demand->term);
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

static const char *way_to(Explainer *explainer, uint32_t node) {
    const Space *space = &explainer->planner->forward;
    const char *way = "";
    uint32_t length = 0;
    for (; node; node = space_node(space, node)->parent, length++) {
        if (length >= MAX_STEPS_TOLD) continue;
        const Clause *clause =
            explainer->task->operators.items[space_node(space, node)->move & ~IS_CLOSED].clause;
        way = deem_arena_format(explainer->arena, "`%s`%s%s",
                                deem_words_for_clause(explainer->task, clause, explainer->arena),
                                length ? ", " : "", way);
    }
    if (!length) return "is the start";
    if (length <= MAX_STEPS_TOLD) return deem_arena_format(explainer->arena, "comes after %s", way);
    return deem_arena_format(explainer->arena, "is %u steps away, ending with %s", length, way);
}

static bool holds_in(Explainer *explainer, Term term, const uint64_t *state) {
    valuer_enter(&explainer->planner->valuer, state);
    return valuer_holds(&explainer->planner->valuer, term);
}

static const char *values_in(Explainer *explainer, Term term, const uint64_t *state) {
    const char *text = "";
    Indexes fields = deem_why_fields(explainer, term);
    EACH (const uint32_t, index, fields) {
        const Field *field = &explainer->task->fields.items[*index];
        if (!field->is_kept ||
            (fields.count == 1 && field_variable(explainer->task, field)->type == DEEM_BOOL))
            continue;
        text = deem_arena_format(
            explainer->arena, "%s%s%s", text, *text ? ", " : ": ",
            deem_words_for_state(explainer->task, field, state, explainer->arena));
    }
    return text;
}

/* False if nothing stands in the operator's way there. */
static bool tell_obstacle(Explainer *explainer, const Operator *op, const uint64_t *state) {
    Planner *planner = explainer->planner;
    const char *name = deem_words_for_clause(explainer->task, op->clause, explainer->arena);
    EACH (const Demand, demand, op->clause->demands) {
        if (!demand->formula || holds_in(explainer, demand->term, state)) continue;
        deem_why_add(explainer, 2, demand->formula->place,
                     "`%s` could help, but there it lacks `%s`%s", name, demand->formula->text,
                     values_in(explainer, demand->term, state));
        return true;
    }
    uint64_t *next = arena_copy(explainer->arena, state, explainer->task->words, sizeof *state);
    float cost;
    valuer_enter(&planner->valuer, state);
    if (!deem_operator_apply(&planner->valuer, op, next, &cost)) return false;
    EACH (const Demand, demand, explainer->task->goal_clause.demands) {
        if (!holds_in(explainer, demand->term, state) || holds_in(explainer, demand->term, next))
            continue;
        deem_why_add(
            explainer, 2,
            explainer->task->type->abilities.items[op->clause->ability].option->label.place,
            "`%s` could help, but it undoes `%s`", name, demand->formula->text);
        return true;
    }
    return false;
}

static void tell_nearest(Explainer *explainer) {
    Planner *planner = explainer->planner;
    const Task *task = explainer->task;
    deem_forward_explore(planner);
    uint32_t nearest = find_nearest(planner);
    const uint64_t *state = space_node(&planner->forward, nearest)->state;
    deem_why_add(explainer, 0, (Place){0}, "the nearest state reached %s",
                 way_to(explainer, nearest));
    EACH (const Demand, demand, task->goal_clause.demands) {
        if (planner->progress.why.count > MAX_WHY_LINES || holds_in(explainer, demand->term, state))
            continue;
        deem_why_add(explainer, 1, demand->formula->place, "it still lacks `%s`%s",
                     demand->formula->text, values_in(explainer, demand->term, state));
        uint32_t told = 0;
        EACH (const Operator, op, task->operators) {
            if (told < MAX_HELPERS_TOLD && deem_why_may_help(explainer, op->clause, demand->term)) {
                told += tell_obstacle(explainer, op, state);
            }
        }
    }
}

static void explain_impossible(Explainer *explainer, const Option *goal) {
    if (deem_why_unreachable(explainer)) return;
    if (explainer->task->is_goal_false) {
        deem_why_add(explainer, 0, goal->label.place,
                     "the conditions of `%s` contradict each other", goal->label.text);
        return;
    }
    deem_why_add(explainer, 0, goal->label.place, "no order of actions meets %s of `%s`",
                 goal->conditions.count > 1 ? "all the conditions" : "the condition",
                 goal->label.text);
    tell_nearest(explainer);
}

static void explain_limit(Explainer *explainer) {
    const Planner *planner = explainer->planner;
    const PlannerSettings *settings = &planner->request.settings;
    const AgentType *type = explainer->task->type;
    if (planner->progress.limit == LIMIT_COMBINATIONS) {
        const Label *label = &type->abilities.items[explainer->task->too_big].option->label;
        deem_why_add(
            explainer, 0, label->place,
            "`%s` has too many parameter combinations; the limit is %d after its fixed conditions",
            label->text, MAX_COMBINATIONS);
        deem_why_add(
            explainer, 1, label->place,
            "narrow its `params`, for one with `nearest`, or split it into smaller actions");
    } else if (planner->progress.limit == LIMIT_STEPS) {
        deem_why_add(explainer, 0, type->label.place,
                     "the plan has %u steps, and `max_steps` is %u", planner->progress.length,
                     settings->max_steps);
    } else {
        deem_why_add(explainer, 0, type->label.place,
                     "the search gave up at %u states, and `max_nodes` is %u",
                     planner->forward.count, settings->max_nodes);
        tell_nearest(explainer);
    }
}

static void explain(Planner *planner, void *context) {
    const Option *goal = planner->goal;
    Explainer explainer = {planner, NULL, &planner->arena};
    (void)context;
    if (!planner->progress.kept) {
        deem_why_add(&explainer, 0, goal->label.place,
                     "there is nothing for a parameter of `%s` to be", goal->label.text);
        return;
    }
    explainer.task = &planner->progress.kept->task;
    /* Explaining adds terms, and counts as no work. */
    const uint64_t work = explainer.task->work;
    planner->result.outcome == DEEM_PLAN_LIMIT ? explain_limit(&explainer)
                                               : explain_impossible(&explainer, goal);
    explainer.task->work = work;
}

deem_status deem_planner_explain(Planner *planner, WhyLines *lines) {
    *lines = (WhyLines){0};
    if (planner->result.outcome != DEEM_PLAN_IMPOSSIBLE &&
        planner->result.outcome != DEEM_PLAN_LIMIT)
        return DEEM_OK;
    deem_status status =
        planner->progress.why.count ? DEEM_OK : deem_planner_attempt(planner, explain, NULL);
    if (status == DEEM_OK) *lines = planner->progress.why;
    return status;
}
