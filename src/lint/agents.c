#include "lint/agents.h"

#include "base/hash.h"
#include "lint/offers.h"
#include "lint/supply.h"

void deem_fault(Review *review, const Ability *ability, Fault fault) {
    if (is_faulted(review, ability)) return;
    mark_faulted(review, ability);
    fault.type = review->type;
    fault.ability = ability;
    budget_spend(&review->linter->budget, sizeof fault);
    ARENA_PUSH(&review->linter->arena, review->faults, fault);
}

static void review_type(Review *review, Reach *reach, const AgentType *type) {
    Linter *linter = review->linter;
    review->type = type;
    review->nesting = deem_nesting_of(linter, type);
    EACH (const Ability, ability, type->abilities) {
        if (variant_of(linter, ability->option)->is_contradictory) mark_faulted(review, ability);
    }
    deem_review_sensors(review);
    deem_review_lessons(review);
    deem_reach_enter(reach, type);
    deem_review_conditions(review, reach);
    deem_review_plans(review, reach);
    deem_review_dead_ends(review, reach);
    deem_review_groups(review, reach);
    deem_reach_leave(reach, type);
    deem_review_scores(review);
    deem_review_calls(review);
    deem_review_costs(review);
    deem_review_dithering(review);
    deem_review_movers(review);
    deem_review_rehearsals(review);
    deem_review_keys(review);
}

static void report_fault(Linter *linter, const Fault *fault, bool is_for_all) {
    const Label *label = &fault->ability->option->label;
    Diagnostic *found = is_for_all ? deem_lint_report(linter, fault->rule, label->place, "`%s` %s",
                                                      label->text, fault->claim)
                                   : deem_lint_report(linter, fault->rule, fault->ability->place,
                                                      "for `%s`, `%s` %s", fault->type->label.text,
                                                      label->text, fault->claim);
    for (size_t i = 0; i < COUNT_OF(fault->causes); i++) {
        const Cause *cause = &fault->causes[i];
        if (cause->note && cause->place.line)
            RELATE(linter, found, cause->place, "%s", cause->note);
    }
    HELP(linter, found, "%s", fault->help);
    if (fault->rival) caused_by(found, hash_add(fault->rival->label.name, fault->rule));
}

static uint64_t key_of(const Fault *fault) {
    return hash_add(fault->ability->option->definition, fault->rule);
}

/* A type often inherits an option, or has it from an object, that only others have a use for,
 * which does no harm. */
static bool matters_alone(Linter *linter, const Fault *fault) {
    if (fault->ability->is_offered) return false;
    return fault->rule == RULE_UNREACHABLE_GOAL || fault->rule == RULE_MISSING_SENSOR ||
           !deem_is_inherited(linter, fault->type, fault->ability);
}

static void report_faults(const Review *review, const uint32_t *holders) {
    Linter *linter = review->linter;
    Map counts = {0};
    EACH (const Fault, fault, review->faults) {
        uint32_t count = map_get(&counts, key_of(fault));
        deem_map_put(&linter->arena, &counts, key_of(fault), count == NO_INDEX ? 1 : count + 1);
    }
    EACH (const Fault, fault, review->faults) {
        uint32_t definition = fault->ability->option->definition;
        uint32_t count = map_get(&counts, key_of(fault));
        bool is_for_its_type = fault->rule == RULE_MISSING_SENSOR && !fault->ability->is_offered;
        if (count == holders[definition] && !is_for_its_type) {
            report_fault(linter, fault, true);
            deem_map_remove(&counts, key_of(fault));
        } else if (count != NO_INDEX && matters_alone(linter, fault)) {
            report_fault(linter, fault, false);
        }
    }
}

void deem_lint_agents(Linter *linter) {
    const Model *model = linter->model;
    Reach reach = deem_reach(linter);
    Review review = {
        linter, .faulted = ARENA_NEW(&linter->arena, const AgentType *, model->options.count),
        .planned = ARENA_NEW(&linter->arena, Planned, model->variables.count),
        .sensor_holders = ARENA_NEW(&linter->arena, const AgentType *, model->sensors.count),
        .wanted_values = deem_wanted_values(linter)};
    uint32_t *holders = ARENA_NEW(&linter->arena, uint32_t, model->options.count);
    for (uint32_t i = 0; i < model->agents.count; i++) {
        if (linter->is_abstract[i]) continue;
        const AgentType *type = &model->agents.items[i];
        EACH (const Ability, ability, type->abilities)
            holders[ability->option->definition] += !ability->option->is_action_goal;
        review_type(&review, &reach, type);
    }
    report_faults(&review, holders);
    Market market = deem_market(linter, &reach);
    deem_lint_requests(&market);
    deem_lint_objects(&market);
    deem_lint_onlookers(&market);
    if (reach.supply) deem_lint_shortages(reach.supply);
}
