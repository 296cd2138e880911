/* Calls that never return: endless recursion, and steps that wait for what never succeeds,
 * as a `become` does not. */
#include "lint/agents.h"

/* How steps can end. A walk that is blocked does not count, as nobody relies on that. */
enum { SUCCEEDS = 1, STOPS = 2, BECOMES = 4, ENDS_EITHER_WAY = SUCCEEDS | STOPS };

typedef struct Endings {
    Review *review;
    bool sees_only_calls; /* as if every repeat and every group came to an end */
    uint8_t *of_abilities;
} Endings;

static unsigned ending_of(const Endings *endings, const Ability *ability, uint32_t index);

static unsigned ending_of_all(const Endings *endings, const Ability *ability, uint32_t index) {
    const bool is_in_order = ability->option->steps.items[index].kind != STEP_TOGETHER;
    unsigned all = SUCCEEDS;
    EACH_CHILD_STEP (child, ability->option, index) {
        if (is_in_order && !(all & SUCCEEDS)) break;
        const unsigned own = ending_of(endings, ability, child);
        all = (all & own & SUCCEEDS) | ((all | own) & (STOPS | BECOMES));
    }
    return all;
}

static unsigned ending_of_any(const Endings *endings, const Ability *ability, uint32_t index) {
    unsigned any = 0;
    EACH_CHILD_STEP (child, ability->option, index) any |= ending_of(endings, ability, child);
    return any;
}

static unsigned ending_of(const Endings *endings, const Ability *ability, uint32_t index) {
    const Review *review = endings->review;
    const Step *step = &ability->option->steps.items[index];
    budget_spend(&review->linter->budget, 1);
    switch (step->kind) {
    case STEP_SEQUENCE:
    case STEP_LOCKED:
    case STEP_TOGETHER: return ending_of_all(endings, ability, index);
    case STEP_FIRST_OF:
    case STEP_RACE: return ending_of_any(endings, ability, index);
    case STEP_REPEAT: {
        const unsigned pass = ending_of_all(endings, ability, index);
        if (!is_endless_repeat(step)) return pass | SUCCEEDS;
        return endings->sees_only_calls ? pass : pass & (STOPS | BECOMES);
    }
    case STEP_RUN: return endings->of_abilities[callee_of(review->type, step)];
    case STEP_OPTIONS:
        return !endings->sees_only_calls && deem_lasts(review->linter, review->type, ability)
                   ? STOPS
                   : ENDS_EITHER_WAY;
    case STEP_MOVE_TO: return SUCCEEDS;
    case STEP_BECOME: return BECOMES;
    default: return step_kind_has(step->kind, STEP_MAY_FAIL) ? ENDS_EITHER_WAY : SUCCEEDS;
    }
}

static bool may_be_refused(Linter *linter, const Ability *ability) {
    const Option *option = linter->solver.option = ability->option;
    EACH (const Parameter, parameter, option->parameters) {
        if (parameter->domain != DOMAIN_GIVEN || parameter->type == DEEM_ENTITY) return true;
    }
    return option->has_lookahead || option->requires.count || option->whiles.count ||
           !range_is(deem_estimate(&linter->solver, option->cooldown.expr), 0);
}

static unsigned ending_of_ability(const Endings *endings, const Ability *ability) {
    const Option *option = ability->option;
    if (option->is_goal) return ENDS_EITHER_WAY;
    return (option->steps.count ? ending_of(endings, ability, 0) : SUCCEEDS) |
           (becomes_another(option) ? BECOMES : 0) |
           (may_be_refused(endings->review->linter, ability) ? STOPS : 0);
}

/* Nothing ends until it is shown to. Inner abilities stand last, so they are looked at first. */
static Endings find_endings(Review *review, bool sees_only_calls) {
    const AgentType *type = review->type;
    Endings endings = {review, sees_only_calls,
                       ARENA_NEW(&review->linter->arena, uint8_t, type->abilities.count)};
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        budget_spend(&review->linter->budget, type->abilities.count);
        for (uint32_t i = type->abilities.count; i--;) {
            const unsigned ending = ending_of_ability(&endings, &type->abilities.items[i]);
            has_changed |= ending != endings.of_abilities[i];
            endings.of_abilities[i] = (uint8_t)ending;
        }
    }
    return endings;
}

static const Step *first_endless_run(const Endings *endings, uint32_t ability) {
    const AgentType *type = endings->review->type;
    const Option *option = type->abilities.items[ability].option;
    budget_spend(&endings->review->linter->budget, option->steps.count);
    EACH (const Step, step, option->steps) {
        if (step->kind == STEP_RUN && !endings->of_abilities[callee_of(type, step)]) return step;
    }
    return NULL;
}

/* Those that only lead into a circle are not to blame for it. */
static void check_recursion(const Endings *endings, uint32_t ability) {
    Review *review = endings->review;
    const AgentType *type = review->type;
    uint32_t at = ability;
    for (uint32_t left = type->abilities.count; left && !endings->of_abilities[at]; left--) {
        const Step *run = first_endless_run(endings, at);
        at = callee_of(type, run);
        if (at != ability) continue;
        deem_fault(review, &type->abilities.items[ability],
                   (Fault){RULE_ENDLESS_CALL,
                           "always leads back to itself, until it fails at 256 levels",
                           "give it a way to end, as with `requires` and `first_of`, or write the "
                           "loop as a `repeat`",
                           {{run->place, "this runs it again"}}});
        return;
    }
}

static void fault_dead_step(Review *review, const Ability *ability, const Step *become,
                            const Step *dead) {
    deem_fault(review, ability,
               (Fault){RULE_DEAD_STEP,
                       "has steps after a `become`",
                       "put them before it, or give them to the new type",
                       {{become->place, "this changes the agent's type, which ends every action"},
                        {dead->place, "so this is never taken"}}});
}

static void check_branches(Review *review, const Ability *ability, uint32_t index) {
    const Step *steps = ability->option->steps.items;
    EACH_CHILD_STEP (child, ability->option, index) {
        if (steps[child].kind == STEP_BECOME && child + 1 < steps[index].end)
            fault_dead_step(review, ability, &steps[child], &steps[child + 1]);
    }
}

static void check_sequence(const Endings *endings, const Ability *ability, uint32_t index) {
    Review *review = endings->review;
    const Step *steps = ability->option->steps.items;
    EACH_CHILD_STEP (child, ability->option, index) {
        const Step *step = &steps[child];
        if (step->end == steps[index].end) return;
        const unsigned ending = ending_of(endings, ability, child);
        if (ending & SUCCEEDS) continue;
        if (ending & BECOMES) {
            fault_dead_step(review, ability, step, &steps[step->end]);
            return;
        }
        deem_fault(review, ability,
                   (Fault){RULE_ENDLESS_CALL,
                           "has steps that are never reached",
                           "give the first an end, put it in a `race`, or move what follows to "
                           "`on_exit`",
                           {{step->place, "this never succeeds"},
                            {steps[step->end].place, "so this is never taken"}}});
        return;
    }
}

static void check_steps(const Endings *endings, const Ability *ability) {
    const Option *option = ability->option;
    for (uint32_t i = 0; i < option->steps.count; i++) {
        const StepKind kind = option->steps.items[i].kind;
        if (kind == STEP_SEQUENCE || kind == STEP_LOCKED || kind == STEP_REPEAT)
            check_sequence(endings, ability, i);
        if (kind == STEP_FIRST_OF) check_branches(endings->review, ability, i);
    }
    if (!option->exit_step || ending_of(endings, ability, option->exit_step)) return;
    deem_fault(endings->review, ability,
               (Fault){RULE_ENDLESS_CALL,
                       "has an `on_exit` that never ends, so what replaces it waits 60 seconds",
                       "give those steps an end, or put them in a `race` with a `wait`",
                       {{option->steps.items[option->exit_step].place, "these never end"}}});
}

void deem_review_calls(Review *review) {
    const AgentType *type = review->type;
    if (!type->tables->is_nested) return;
    const Endings calls = find_endings(review, true);
    const Endings all = find_endings(review, false);
    for (uint32_t i = 0; i < type->abilities.count; i++) {
        check_recursion(&calls, i);
        if (calls.of_abilities[i]) check_steps(&all, &type->abilities.items[i]);
    }
}
