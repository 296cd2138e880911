/* Explains a missing plan: the proof that there is none, or the limit that was met. */
#include "planner/explain/why.h"

#include "base/number.h"
#include "planner/counting/counting.h"

void deem_why_add(Explainer *explainer, uint32_t depth, Place place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    WhyLine line = {depth, deem_arena_vformat(explainer->arena, format, arguments), place};
    va_end(arguments);
    ARENA_PUSH(explainer->arena, explainer->planner->progress.why, line);
}

static void tell_shortages(Explainer *explainer) {
    enum { MAX_TOLD = 3 };
    const Counting *counting = explainer->planner->progress.portfolio.counting;
    for (uint32_t i = 0; counting && i < MIN(counting->shortages.count, MAX_TOLD); i++) {
        const Shortage shortage = counting->shortages.items[i];
        const Field *field = &explainer->task->fields.items[shortage.field];
        const Place place = field_variable(explainer->task, field)->label.place;
        const char *name = deem_words_for_field(explainer->task, field, explainer->arena);
        if (shortage.others) {
            deem_why_add(explainer, 1, place, "`%s` and %u more like it would run out", name,
                         shortage.others);
        } else {
            deem_why_add(explainer, 1, place, "`%s` would run out", name);
        }
    }
}

static void explain_impossible(Explainer *explainer, const Option *goal) {
    if (deem_why_unreachable(explainer)) return;
    if (explainer->task->is_goal_false) {
        deem_why_add(explainer, 0, goal->label.place,
                     "the conditions of `%s` contradict each other", goal->label.text);
        deem_why_conflict(explainer, 1, &explainer->task->goal_clause);
        return;
    }
    deem_why_add(explainer, 0, goal->label.place, "no order of actions meets %s of `%s`",
                 goal->conditions.count > 1 ? "all the conditions" : "the condition",
                 goal->label.text);
    tell_shortages(explainer);
    deem_why_nearest(explainer);
}

/* Numbers that nothing bounds are the usual reason for a search without end. */
static void tell_runaways(Explainer *explainer) {
    enum { MAX_TOLD = 3, MAX_SAMPLES = 4096, WIDE = 100 };
    const Task *task = explainer->task;
    deem_forward_explore(explainer->planner);
    const Space *space = &explainer->planner->forward;
    uint32_t told = 0;
    EACH (const Field, field, task->fields) {
        const Variable *variable = field_variable(task, field);
        if (told == MAX_TOLD || !field->is_kept || is_enumerable(field) ||
            field->coding == CODING_VEC3 || (isfinite(variable->min) && isfinite(variable->max)))
            continue;
        uint32_t low = UINT32_MAX, high = 0;
        for (uint32_t i = 0; i < space->count; i += 1 + space->count / MAX_SAMPLES) {
            low = MIN(low, code_in(field, space_node(space, i)->state));
            high = MAX(high, code_in(field, space_node(space, i)->state));
        }
        const uint32_t start = code_in(field, space_node(space, 0)->state);
        const bool has_sunk = isinf(variable->min) && start - low > WIDE && low > field->floor;
        const bool has_soared = isinf(variable->max) && high - start > WIDE && high < field->cap;
        if (!has_sunk && !has_soared) continue;
        told++;
        deem_why_add(explainer, 1, variable->label.place,
                     "`%s` kept %s; with %s there would be fewer states",
                     deem_words_for_field(task, field, explainer->arena),
                     !has_sunk    ? "rising"
                     : has_soared ? "rising and falling"
                                  : "falling",
                     !has_sunk    ? "a `max`"
                     : has_soared ? "a `min` and a `max`"
                                  : "a `min`");
    }
}

static void suggest_good(Explainer *explainer) {
    const Planner *planner = explainer->planner;
    const Place place = explainer->task->type->label.place;
    const double found = planner->progress.portfolio.best.cost;
    if (planner->request.settings.quality == DEEM_QUALITY_GOOD ||
        planner->progress.limit == LIMIT_COMBINATIONS || planner->progress.limit == LIMIT_ANY_STEPS)
        return;
    /* A plan that is merely good is no shorter. */
    if (planner->progress.limit == LIMIT_STEPS && isinf(found)) return;
    if (isinf(found)) {
        deem_why_add(explainer, 0, place,
                     "with `quality: good` the planner looks for a good plan, not the cheapest");
        return;
    }
    deem_why_add(explainer, 0, place,
                 "there is a plan that costs %s, and none costs less than %s; with `quality: good` "
                 "the planner takes it without proof that it is the cheapest",
                 deem_fixed_text(found, 2).text, deem_fixed_text(planner->result.bound, 2).text);
}

/* A limit that the request has changed stands in no file. */
static Place place_of_limit(const Explainer *explainer, bool is_of_nodes) {
    const PlannerSettings *asked = &explainer->planner->request.settings;
    const AgentType *type = explainer->task->type;
    bool is_own = is_of_nodes ? asked->max_nodes == type->planner.max_nodes
                              : asked->max_steps == type->planner.max_steps;
    return is_own ? type->label.place : (Place){0};
}

static void explain_length(Explainer *explainer) {
    const Progress *progress = &explainer->planner->progress;
    const PlannerSettings *settings = &explainer->planner->request.settings;
    const bool is_by_nodes =
        progress->limit == LIMIT_ANY_STEPS && settings->max_nodes <= settings->max_steps;
    const char *key = is_by_nodes ? "max_nodes" : "max_steps";
    const uint32_t limit = is_by_nodes ? settings->max_nodes : settings->max_steps;
    const Place place = place_of_limit(explainer, is_by_nodes);
    if (progress->limit == LIMIT_STEPS) {
        deem_why_add(explainer, 0, place, "the plan has %u steps, and `max_steps` is %u",
                     (uint32_t)progress->length, limit);
    } else {
        deem_why_add(explainer, 0, place, "no plan has %s `%s`, which is %u",
                     is_by_nodes ? "fewer steps than" : "as few steps as", key, limit);
        if (progress->length > 0)
            deem_why_add(explainer, 1, place,
                         "if there is a longer one, the cheapest takes about %s",
                         deem_fixed_text(progress->length, 0).text);
    }
    deem_why_add(explainer, 1, place, "raise `%s`, or give the goal a nearer aim", key);
}

static void explain_limit(Explainer *explainer) {
    const Planner *planner = explainer->planner;
    const PlannerSettings *settings = &planner->request.settings;
    const AgentType *type = explainer->task->type;
    if (planner->progress.limit == LIMIT_COMBINATIONS && explainer->task->terms.is_too_deep) {
        const Label *label = &type->abilities.items[explainer->task->too_big].option->label;
        deem_why_add(explainer, 0, label->place,
                     "`%s` has too many effects that build on one another, or a loop over too many "
                     "members; split it into smaller actions, or narrow the loop",
                     label->text);
    } else if (planner->progress.limit == LIMIT_COMBINATIONS) {
        const Label *label = &type->abilities.items[explainer->task->too_big].option->label;
        deem_why_add(
            explainer, 0, label->place,
            "`%s` has too many parameter combinations; the limit is %d after its fixed conditions",
            label->text, MAX_COMBINATIONS);
        deem_why_add(
            explainer, 1, label->place,
            "narrow its `params`, for one with `nearest`, or split it into smaller actions");
    } else if (planner->progress.limit == LIMIT_STEPS ||
               planner->progress.limit == LIMIT_ANY_STEPS) {
        explain_length(explainer);
    } else {
        deem_why_add(explainer, 0, place_of_limit(explainer, true),
                     "the search gave up at %u states, which is its `max_nodes`",
                     settings->max_nodes);
        tell_runaways(explainer);
        deem_why_nearest(explainer);
    }
    suggest_good(explainer);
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
    deem_why_walls(&explainer);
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
