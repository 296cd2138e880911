/* The expectations `status`, `cost`, `steps` and `plan`. */
#include "host/testing/trial.h"
#include "host/text/decision_text.h"
#include "host/text/plan_text.h"

enum { STEPS_SHOWN = 12, REASONS_SHOWN = 4 };

static const char *outcome_text(Arena *arena, const PlanText *route) {
    if (route->plan.outcome == DEEM_PLAN_FOUND) {
        return deem_arena_format(arena, "the plan is: %s",
                                 deem_plan_text_line(arena, route->steps, STEPS_SHOWN));
    }
    Texts parts = {0};
    ARENA_PUSH(arena, parts,
               deem_arena_format(arena, "the status is %s", outcome_word(route->plan.outcome)));
    for (uint32_t i = 0; i < MIN(route->why.count, REASONS_SHOWN); i++) {
        ARENA_PUSH(arena, parts, route->why.items[i].text);
    }
    return deem_join(arena, parts, "; ");
}

/* A cost is a sum of floats, so its error grows with it. */
static bool is_same_cost(double cost, double expected) {
    return fabs(cost - expected) <= MAX(1e-3, 1e-6 * fabs(expected));
}

static void check_steps(Trial *trial, const PlanText *route, const char *outcome) {
    const Expectations *expect = &trial->test->expect;
    for (uint32_t i = 0; i < expect->plan.count; i++) {
        const Mention *expected = &expect->plan.items[i];
        if (i < route->steps.count && deem_mention_fits(expected, &route->steps.items[i].call)) {
            continue;
        }
        deem_trial_fail(trial, expected->place, "expected %s as step %u, but %s", expected->text,
                        (unsigned)i + 1, outcome);
        return;
    }
    if (route->steps.count == expect->plan.count) return;
    deem_trial_fail(trial, expect->plan_place, "expected the plan to end after %u step%s, but %s",
                    (unsigned)expect->plan.count, plural(expect->plan.count), outcome);
}

static void check_found(Trial *trial, const PlanText *route, const char *outcome) {
    const Expectations *expect = &trial->test->expect;
    Arena *arena = trial->inspector.arena;
    if (is_expected(expect->cost_place) && !is_same_cost(route->plan.cost, expect->cost)) {
        deem_trial_fail(trial, expect->cost_place, "expected a cost of %s, but it is %s; %s",
                        deem_number_brief(arena, expect->cost),
                        deem_number_brief(arena, route->plan.cost), outcome);
        note_miss(trial, fabs(route->plan.cost - expect->cost) / MAX(expect->cost, 1));
    }
    if (is_expected(expect->steps_place) && route->steps.count != expect->steps) {
        deem_trial_fail(trial, expect->steps_place, "expected %u step%s, but it takes %u; %s",
                        (unsigned)expect->steps, plural(expect->steps),
                        (unsigned)route->steps.count, outcome);
    }
    if (is_expected(expect->plan_place)) check_steps(trial, route, outcome);
}

/* Gives each `_` the value that scores best. */
static bool fill_wildcards(Inspector *inspector, Mention *goal) {
    Choices choices;
    if (!deem_inspector_decide(inspector, &choices)) return false;
    const Choice *best = NULL;
    EACH (const Choice, choice, choices.all) {
        if (deem_mention_fits(goal, &choice->call) &&
            (!best || choice->option.score > best->option.score))
            best = choice;
    }
    if (!best) return deem_inspector_fail(inspector, "no arguments fit `%s`", goal->text);
    goal->arguments.items = best->call.args.items;
    return true;
}

bool deem_trial_plan(Trial *trial) {
    const Test *test = trial->test;
    const Expectations *expect = &test->expect;
    Inspector *inspector = &trial->inspector;
    deem_search_desc desc = {0};
    PlanText route;
    Mention goal = test->goal;
    if ((goal.wildcards && !fill_wildcards(inspector, &goal)) ||
        !deem_plan_text_request(inspector, &goal, &desc) ||
        !deem_inspector_check(inspector, deem_search_start(inspector->search, &desc)) ||
        !deem_inspector_check(inspector, deem_search_advance(inspector->search, 0, NULL)) ||
        !deem_plan_text_read(inspector, &test->goal, &route)) {
        return false;
    }
    const char *outcome = outcome_text(inspector->arena, &route);
    bool has_status = is_expected(expect->status_place);
    bool needs_plan = !has_status || is_expected(expect->cost_place) ||
                      is_expected(expect->steps_place) || is_expected(expect->plan_place);
    if (has_status && route.plan.outcome != expect->status) {
        deem_trial_fail(trial, expect->status_place, "expected the status %s, but %s",
                        outcome_word(expect->status), outcome);
    } else if (route.plan.outcome == DEEM_PLAN_FOUND) {
        check_found(trial, &route, outcome);
    } else if (needs_plan) {
        deem_trial_fail(trial, test->goal.place, "expected a plan, but %s", outcome);
    }
    return true;
}
