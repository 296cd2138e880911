/* Keys that count only when an option is picked, on one that never is. */
#include "lint/agents.h"

typedef struct Keys {
    const char *names[6];
    uint32_t count;
} Keys;

static Keys futile_keys(const Review *review, const Ability *ability) {
    const Option *option = ability->option;
    const bool is_scored = review->linter->usages[option->definition].is_scored_by_run;
    Keys keys = {0};
    if (option->tier) keys.names[keys.count++] = "tier";
    if (option->priority.place.line && !is_scored) keys.names[keys.count++] = "priority";
    if (option->considerations.count && !is_scored) keys.names[keys.count++] = "considerations";
    /* A goal's also holds it to its plan. */
    if (!isnan(option->inertia) && !option->is_goal) keys.names[keys.count++] = "inertia";
    if (!option->rescores) keys.names[keys.count++] = "rescore";
    /* The game may command what the agent lists, and that takes its channels. */
    if (option->gives_channels && ability->is_inner) keys.names[keys.count++] = "channels";
    return keys;
}

static const char *keys_phrase(Linter *linter, Keys keys) {
    const char *phrase = PHRASE(linter, "`%s`", keys.names[0]);
    for (uint32_t i = 1; i < keys.count; i++)
        phrase =
            PHRASE(linter, "%s%s`%s`", phrase, i + 1 < keys.count ? ", " : " and ", keys.names[i]);
    return phrase;
}

static void check_keys(Review *review, const Ability *ability) {
    Linter *linter = review->linter;
    const Keys keys = futile_keys(review, ability);
    if (!keys.count) return;
    const char *role = ability->is_step ? "is only a step of plans" : "is only run";
    const char *remedy = ability->is_step ? "give it `use: both`; a plan goes by `cost`"
                                          : "put that on the option that runs it";
    deem_fault(
        review, ability,
        (Fault){RULE_FUTILE_KEY,
                PHRASE(linter, "%s, so its %s cannot count", role, keys_phrase(linter, keys)),
                PHRASE(linter, "remove what cannot count, or %s", remedy)});
}

void deem_review_keys(Review *review) {
    budget_spend(&review->linter->budget, review->type->abilities.count);
    EACH (const Ability, ability, review->type->abilities) {
        const bool is_used =
            ability->is_step || review->nesting.is_run[ability_index(review->type, ability)];
        if (is_used && !review->linter->usages[ability->option->definition].competes)
            check_keys(review, ability);
    }
}
