#include "lint/nesting.h"

static void note_selector(Linter *linter, Nesting *nesting, const Selector *selector) {
    budget_spend(&linter->budget, selector->competitors.count);
    EACH (const Competitor, competitor, selector->competitors) {
        nesting->ways[competitor->ability]++;
        nesting->is_nested[competitor->ability] |= nesting->selectors.count != 0;
    }
    ARENA_PUSH(&linter->arena, nesting->selectors, selector);
}

Nesting deem_nesting_of(Linter *linter, const AgentType *type) {
    const uint32_t count = type->abilities.count;
    Nesting nesting = {type, .ways = ARENA_NEW(&linter->arena, uint32_t, count),
                       .is_nested = ARENA_NEW(&linter->arena, bool, count),
                       .is_run = ARENA_NEW(&linter->arena, bool, count)};
    note_selector(linter, &nesting, &type->tables->selector);
    for (uint32_t i = 0; i < count; i++) {
        const Ability *ability = &type->abilities.items[i];
        nesting.ways[i] += (uint32_t)ability->is_step + (i == type->default_ability);
        if (ability->selector) note_selector(linter, &nesting, ability->selector);
        EACH (const Step, step, ability->option->steps) {
            if (step->kind != STEP_RUN) continue;
            const uint32_t callee = callee_of(type, step);
            nesting.ways[callee]++;
            nesting.is_nested[callee] = nesting.is_run[callee] = true;
        }
    }
    return nesting;
}

bool deem_has_step(const Option *option, unsigned flags) {
    EACH (const Step, step, option->steps) {
        if (step_kind_has(step->kind, flags)) return true;
    }
    return false;
}

typedef struct Walk {
    Linter *linter;
    const AgentType *type;
    Closure *closure;
    AbilityFilter *accepts;
    void *context;
} Walk;

static void meet(const Walk *walk, uint32_t index) {
    if (map_get(&walk->closure->seen, index) != NO_INDEX) return;
    const Ability *ability = &walk->type->abilities.items[index];
    budget_spend(&walk->linter->budget,
                 16 + ability->option->steps.count + ability->option->options.count);
    deem_map_put(&walk->linter->arena, &walk->closure->seen, index, 0);
    if (!walk->accepts || walk->accepts(walk->context, ability))
        ARENA_PUSH(&walk->linter->arena, walk->closure->abilities, ability);
}

void deem_close_over(Linter *linter, const AgentType *type, Closure *closure, uint32_t ability,
                     AbilityFilter *accepts, void *context) {
    const Walk walk = {linter, type, closure, accepts, context};
    uint32_t next = closure->abilities.count;
    for (meet(&walk, ability); next < closure->abilities.count; next++) {
        const Ability *outer = closure->abilities.items[next];
        EACH (const Step, step, outer->option->steps) {
            if (step->kind == STEP_RUN) meet(&walk, callee_of(type, step));
        }
        if (!outer->selector) continue;
        EACH (const Competitor, inner, outer->selector->competitors) meet(&walk, inner->ability);
    }
}

bool deem_needs_only_conditions(Linter *linter, const Ability *ability,
                                const Competitor *competitor) {
    const Option *option = linter->solver.option = ability->option;
    for (uint32_t i = 0; i < option->parameters.count; i++) {
        if (competitor->given[i] == NOT_GIVEN || option->parameters.items[i].claims) return false;
    }
    return !needs_search(option) && !ability->tries_effects &&
           range_is(deem_estimate(&linter->solver, option->cooldown.expr), 0);
}

bool deem_is_always_ready(Linter *linter, const Ability *ability, const Competitor *competitor) {
    const Option *option = ability->option;
    return deem_needs_only_conditions(linter, ability, competitor) &&
           !deem_may_fail(&linter->solver, option->requires) &&
           !(is_group(option) && deem_may_fail(&linter->solver, option->whiles));
}

bool deem_always_scores(Linter *linter, const Option *option) {
    linter->solver.option = option;
    EACH (const uint32_t, index, option->considerations) {
        if (deem_score_range(linter, &linter->model->considerations.items[*index]).low <= 0)
            return false;
    }
    return deem_estimate(&linter->solver, option->priority.expr).low > 0;
}

bool deem_lasts(Linter *linter, const AgentType *type, const Ability *ability) {
    if (!ability->selector || ability->selector->is_once) return false;
    EACH (const Competitor, competitor, ability->selector->competitors) {
        const Ability *inner = competing(type, competitor);
        budget_spend(&linter->budget, 1 + inner->option->steps.count);
        if (!may_end_in_failure(inner->option) && deem_is_always_ready(linter, inner, competitor) &&
            deem_always_scores(linter, inner->option))
            return true;
    }
    return false;
}
