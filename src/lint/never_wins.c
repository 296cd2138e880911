/* Options that never score or never win, and agents that may have none. */
#include <float.h>

#include "lint/agents.h"
#include "utility/kernels.h"

/* Scores must differ by this share before a bound is trusted. */
#define MARGIN 1e-4

typedef struct Contender {
    const Ability *ability;
    float least, most;
    bool is_bounded;
    bool is_filled; /* it is no group, or one that always has an option */
} Contender;

typedef struct Contest {
    Review *review;
    Cell *lows, *highs; /* for each consideration of one option */
    Lanes *lanes;
    Contender *contenders; /* for each ability */
} Contest;

static float combined(const Contest *contest, const Cell *scores, uint32_t count, double priority) {
    for (uint32_t i = 0; i < count; i++) contest->lanes[i] = (Lanes){&scores[i]};
    Cell factor = {.f = (float)MIN(priority, FLT_MAX)};
    Cell score;
    deem_kernels_scalar.combine(contest->review->type->combine, contest->lanes, count,
                                (Lanes){&factor}, &score, 1);
    return score.f;
}

static void fault_zero(Review *review, const Ability *ability, Cause cause, const char *help) {
    if (ability->is_step || is_default(review->type, ability) ||
        review->nesting.is_run[ability_index(review->type, ability)])
        return;
    deem_fault(review, ability,
               (Fault){RULE_NEVER_PICKED, "always scores 0, so it is never picked", help, {cause}});
}

/* Bounds the score where the option may start, as every way of combining rises with each part. */
static void bound_score(const Contest *contest, Contender *contender) {
    Review *review = contest->review;
    Linter *linter = review->linter;
    const Option *option = contender->ability->option;
    deem_assume_all(&linter->solver, option->requires);
    Range priority = deem_estimate(&linter->solver, option->priority.expr);
    if (priority.high <= 0) {
        fault_zero(review, contender->ability,
                   (Cause){option->priority.place, "this is never above 0"},
                   "raise its `priority`, or take it from the agent");
    }
    for (uint32_t i = 0; i < option->considerations.count; i++) {
        const Consideration *part =
            &linter->model->considerations.items[option->considerations.items[i]];
        Range scores = deem_score_range(linter, part);
        contest->lows[i].f = (float)MIN(scores.low, 1);
        contest->highs[i].f = (float)MAX(scores.high, 0);
        if (scores.high > 0) continue;
        fault_zero(review, contender->ability,
                   (Cause){part->label.place, option->requires.count
                                                  ? "this scores 0 whenever the option may start"
                                                  : "this always scores 0"},
                   "one score of 0 drops an option: change that consideration's curve or bookends");
    }
    deem_assumptions_drop(&linter->solver);
    contender->least = combined(contest, contest->lows, option->considerations.count, priority.low);
    contender->most =
        combined(contest, contest->highs, option->considerations.count, priority.high);
}

static void check_may_be_unmet(Review *review, const Ability *goal) {
    Solver *solver = &review->linter->solver;
    const Option *option = goal->option;
    if (!option->requires.count) return;
    EACH (const Formula, line, option->conditions) {
        bool may_be_unmet = deem_assume_all(solver, option->requires) &&
                            deem_assume(solver, line->expr, false) &&
                            deem_assumptions_agree(solver);
        deem_assumptions_drop(solver);
        if (may_be_unmet) return;
    }
    deem_fault(review, goal,
               (Fault){RULE_NEVER_PICKED,
                       "is met whenever it may start, so it is never picked",
                       "`requires` says when to begin, and `conditions` what to bring about",
                       {{option->requires.items->place, "it starts only with this"},
                        {option->conditions.items->place, "which makes this true"}}});
}

static const Contender *contender_for(const Contest *contest, const Competitor *competitor);

static bool is_always_there(const Contest *contest, const Competitor *competitor) {
    const Contender *contender = contender_for(contest, competitor);
    return contender->least > 0 && contender->is_filled &&
           deem_is_always_ready(contest->review->linter, contender->ability, competitor);
}

/* A group's score is its own, times that of one of its options. */
static void bound_group(const Contest *contest, Contender *group) {
    float least = INFINITY;
    float most = 0;
    EACH (const Competitor, competitor, group->ability->selector->competitors) {
        const Contender *inner = contender_for(contest, competitor);
        least = MIN(least, inner->least > 0 ? inner->least : FLT_MIN);
        most = MAX(most, inner->most);
        group->is_filled |= is_always_there(contest, competitor);
    }
    group->least = group->least > 0 ? MAX(group->least * least, FLT_MIN) : 0;
    if (group->most > 0) group->most *= most;
}

static const Contender *contender_for(const Contest *contest, const Competitor *competitor) {
    Review *review = contest->review;
    Contender *contender = &contest->contenders[competitor->ability];
    budget_spend(&review->linter->budget, 1);
    if (contender->is_bounded) return contender;
    const Ability *ability = competing(review->type, competitor);
    *contender = (Contender){ability, 0, INFINITY, true, !ability->selector};
    if (is_faulted(review, ability)) return contender;
    review->linter->solver.option = ability->option;
    if (ability->option->is_goal && !review->nesting.is_run[competitor->ability])
        check_may_be_unmet(review, ability);
    bound_score(contest, contender);
    if (ability->selector) bound_group(contest, contender);
    return contender;
}

/* Of an option that is always there, and never fails. */
typedef struct Champion {
    const Contender *contender;
    const Competitor *competitor;
} Champion;

typedef ARRAY(Champion) Champions;

/* `a` is written after `b`. */
static bool is_stronger(const Selector *selector, const Contender *a, const Contender *b) {
    int32_t tier = a->ability->option->tier;
    if (tier != b->ability->option->tier) return tier > b->ability->option->tier;
    return selector->select != SELECT_FIRST && a->least > b->least;
}

/* The strongest for each set of channels. */
static Champions find_champions(const Contest *contest, const Selector *selector) {
    Linter *linter = contest->review->linter;
    /* An option that takes no time rests, and groups and `first` use that to let others in. */
    const bool minds_rests =
        selector->select == SELECT_FIRST || selector != &contest->review->type->tables->selector;
    Champions champions = {0};
    EACH (const Competitor, competitor, selector->competitors) {
        const Champion next = {contender_for(contest, competitor), competitor};
        const Option *option = next.contender->ability->option;
        if (may_end_in_failure(option) || !is_always_there(contest, competitor)) continue;
        if (minds_rests && !deem_has_step(option, STEP_TAKES_TIME)) continue;
        Champion *held = NULL;
        budget_spend(&linter->budget, champions.count);
        EACH (Champion, champion, champions) {
            if (champion->contender->ability->option->channels == option->channels) held = champion;
        }
        if (!held) {
            ARENA_PUSH(&linter->arena, champions, next);
        } else if (is_stronger(selector, next.contender, held->contender)) {
            *held = next;
        }
    }
    return champions;
}

/* Then whatever sets the champion aside does the same to the option. */
static bool needs_its_channels(const Selector *selector, const Option *option,
                               const Option *champion) {
    return selector->is_once || (champion->channels && !(champion->channels & ~option->channels));
}

/* Why it always loses, and what to give the winner. The note is null if it does not. */
typedef struct Defeat {
    const char *note, *remedy;
} Defeat;

static Defeat defeat_by(Linter *linter, const Selector *selector, const Contender *contender,
                        const Contender *champion, bool is_later) {
    const Option *option = contender->ability->option;
    const Option *rival = champion->ability->option;
    if (option->tier < rival->tier)
        return (Defeat){"this is always there to be picked, in a higher tier",
                        "`requires`, a `cooldown` or a lower `tier`"};
    if (option->tier > rival->tier) return (Defeat){0};
    if (selector->select == SELECT_FIRST && is_later)
        return (Defeat){
            "this is always there to be picked, and `select: first` comes to it earlier",
            "`requires`, a `cooldown` or a later place"};
    bool loses_tie = is_later && !option->considerations.count && !is_group(option) &&
                     !rival->considerations.count && contender->most <= champion->least;
    if (selector->select != SELECT_MAX_SCORE ||
        !(loses_tie || contender->most * (1 + MARGIN) < champion->least))
        return (Defeat){0};
    return (Defeat){PHRASE(linter, "this always scores at least %s, and `%s` at most %s%s",
                           deem_rounded_text(champion->least).text, option->label.text,
                           deem_rounded_text(contender->most).text,
                           contender->most == champion->least ? "; a tie goes to the earlier" : ""),
                    "considerations, a `cooldown` or a lower `priority`"};
}

static void check_may_win(const Contest *contest, const Selector *selector,
                          const Competitor *competitor, const Champion *champion) {
    Review *review = contest->review;
    Linter *linter = review->linter;
    const Contender *contender = contender_for(contest, competitor);
    const Ability *ability = contender->ability;
    const Option *rival = champion->contender->ability->option;
    if (contender == champion->contender || has_other_use(review, ability) ||
        is_faulted(review, ability) || !needs_its_channels(selector, ability->option, rival))
        return;
    const Defeat defeat = defeat_by(linter, selector, contender, champion->contender,
                                    champion->competitor < competitor);
    if (!defeat.note) return;
    const bool is_in_group = selector != &review->type->tables->selector;
    deem_fault(review, ability,
               (Fault){RULE_NEVER_WINS,
                       PHRASE(linter, "can never beat `%s`", rival->label.text),
                       PHRASE(linter, "give `%s` %s%s", rival->label.text, defeat.remedy,
                              is_in_group ? "" : ", or make it the `default_action`"),
                       {{rival->label.place, defeat.note}},
                       rival});
}

static void check_selector(const Contest *contest, const Selector *selector) {
    const Champions champions = find_champions(contest, selector);
    /* A rehearsal goes on to the next option when anything later fails. */
    if (selector->is_once && contest->review->type->tables->has_lookahead) return;
    EACH (const Competitor, competitor, selector->competitors) {
        EACH (const Champion, champion, champions)
            check_may_win(contest, selector, competitor, champion);
    }
}

static bool gives_orders(const Option *option) {
    EACH (const Step, step, option->steps) {
        if (step->kind == STEP_ROLES) return true;
    }
    return false;
}

/* A squad waits for its moment, and a helper to be asked. An agent that is there for one goal is
 * meant to be done with it. */
static bool is_meant_to_wait(const AgentType *type) {
    uint32_t goals = 0;
    bool works_with_others = false;
    if (type->members) return true;
    EACH (const Ability, ability, type->abilities) {
        const Option *option = ability->option;
        if (!ability->competes || ability->is_offered) continue;
        if (option->is_on_request || gives_orders(option)) {
            works_with_others = true;
        } else if (!needs_search(option) || goals++) {
            return false;
        }
    }
    return goals || works_with_others;
}

/* The options that have yet to be dropped: those left of a selector's, and then the outer ones. */
typedef struct Standing {
    const Competitor *next, *end;
    const struct Standing *outer;
} Standing;

static Standing all_of(const Selector *selector, const Standing *outer) {
    const Competitor *first = selector->competitors.items;
    return (Standing){first, first + selector->competitors.count, outer};
}

/* Looks for a state in which every option is dropped. When it runs out of tries, there may be one.
 */
typedef struct Lull {
    const Contest *contest;
    Solver *solver;
    bool *is_steady; /* for each ability: only conditions can drop it */
    uint32_t tries_left;
} Lull;

/* The conditions of which any one drops an option: its `requires`, and then a group's `while`. */
static uint32_t gate_count(const Option *option) {
    return option->requires.count + (is_group(option) ? option->whiles.count : 0);
}

static bool assume_shut(Solver *solver, const Option *option, uint32_t gate) {
    const uint32_t count = option->requires.count;
    solver->option = option;
    return deem_assume(
        solver,
        (gate < count ? option->requires.items[gate] : option->whiles.items[gate - count]).expr,
        false);
}

static bool may_drop_all(Lull *lull, Standing rest) {
    Solver *solver = lull->solver;
    while (rest.next != rest.end && !lull->is_steady[rest.next->ability]) rest.next++;
    if (!lull->tries_left) return true;
    lull->tries_left--;
    if (rest.next == rest.end)
        return rest.outer ? may_drop_all(lull, *rest.outer)
                          : deem_assumptions_tighten(solver) && deem_assumptions_agree(solver);
    const Ability *ability = competing(lull->contest->review->type, rest.next++);
    const Checkpoint before = solver_checkpoint(solver);
    for (uint32_t gate = 0; gate < gate_count(ability->option); gate++) {
        if (assume_shut(solver, ability->option, gate) && may_drop_all(lull, rest)) return true;
        deem_assumptions_return(solver, before);
    }
    return ability->selector && may_drop_all(lull, all_of(ability->selector, &rest));
}

/* Options with one way to be dropped go first, as they leave nothing to try. */
static bool assume_only_ways(const Lull *lull, const Selector *selector) {
    EACH (const Competitor, competitor, selector->competitors) {
        const Contender *contender = &lull->contest->contenders[competitor->ability];
        const Option *option = contender->ability->option;
        if (lull->is_steady[competitor->ability] && contender->is_filled &&
            gate_count(option) == 1 && !assume_shut(lull->solver, option, 0))
            return false;
    }
    return deem_assumptions_tighten(lull->solver);
}

/* No option need be there at all times, if their conditions cover every case between them. */
static bool may_have_lull(const Contest *contest) {
    enum { MOST_TRIES = 256 };
    Linter *linter = contest->review->linter;
    const AgentType *type = contest->review->type;
    Lull lull = {contest, &linter->solver, ARENA_NEW(&linter->arena, bool, type->abilities.count),
                 MOST_TRIES};
    EACH (const Selector *, selector, contest->review->nesting.selectors) {
        EACH (const Competitor, competitor, (*selector)->competitors) {
            const Contender *contender = contender_for(contest, competitor);
            lull.is_steady[competitor->ability] =
                contender->least > 0 && !contender->ability->option->parameters.count &&
                deem_needs_only_conditions(linter, contender->ability, competitor);
        }
    }
    const Selector *own = &type->tables->selector;
    const bool is_so = assume_only_ways(&lull, own) && may_drop_all(&lull, all_of(own, NULL));
    deem_assumptions_drop(&linter->solver);
    return is_so;
}

static void report_idle(Linter *linter, const AgentType *type) {
    Diagnostic *found = deem_lint_report(linter, RULE_MAY_IDLE, type->label.place,
                                         "`%s` can be left with nothing to do", type->label.text);
    HELP(linter, found, "give it a `default_action`, which runs when no option is left");
}

void deem_review_scores(Review *review) {
    Linter *linter = review->linter;
    const AgentType *type = review->type;
    uint32_t most = 0;
    EACH (const Ability, ability, type->abilities)
        most = MAX(most, ability->option->considerations.count);
    Contest contest = {review, ARENA_RAW(&linter->arena, Cell, most),
                       ARENA_RAW(&linter->arena, Cell, most),
                       ARENA_RAW(&linter->arena, Lanes, most),
                       ARENA_NEW(&linter->arena, Contender, type->abilities.count)};
    EACH (const Selector *, selector, review->nesting.selectors)
        check_selector(&contest, *selector);
    bool is_always_busy = type->default_ability != NO_INDEX;
    EACH (const Competitor, competitor, type->tables->selector.competitors)
        is_always_busy = is_always_busy || is_always_there(&contest, competitor);
    if (!is_always_busy && !is_meant_to_wait(type) &&
        deem_lint_level(linter, RULE_MAY_IDLE) != LEVEL_OFF && may_have_lull(&contest))
        report_idle(linter, type);
}
