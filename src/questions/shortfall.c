/* How far an option is from being picked, as a number that a search can follow. */
#include "base/maths.h"
#include "questions/knobs.h"
#include "state/sets.h"

enum { MOST_MEMBERS = 48 };

/* What a dropped option starts from. Each leaves room for 1 more. */
enum { SCORES_ZERO = 1, FAILS_CONDITIONS = 2, IS_NOT_THERE = 3, IS_IN_DROPPED_GROUP = 4 };

static double distance_to(Scope *scope, Expr expr, bool wanted);

/* `all` is taken as an `and` of its members, and `any` as an `or`. */
static double distance_of_loop(Scope *scope, const Node *loop, bool wanted) {
    double sum = 0, least = INFINITY;
    SetIterator cursor;
    deem_set_open(&cursor, scope, loop->operands[0]);
    for (uint32_t i = 0, member; i < MOST_MEMBERS && (member = deem_set_next(&cursor)); i++) {
        scope->members[loop->subject] = member;
        if (loop->operands[2] && !deem_evaluate_bool(scope, loop->operands[2])) continue;
        const double distance = distance_to(scope, loop->operands[1], wanted);
        sum += distance;
        least = MIN(least, distance);
    }
    return least == INFINITY ? 2 : MAX((loop->op == OP_ALL) == wanted ? sum : least, 1);
}

static double distance_to(Scope *scope, Expr expr, bool wanted) {
    const Node *node = model_node(scope->view->model, expr);
    if (deem_evaluate_bool(scope, expr) == wanted) return 0;
    if (node->op == OP_NOT) return distance_to(scope, node->operands[0], !wanted);
    if (node->op == OP_AND || node->op == OP_OR) {
        double a = distance_to(scope, node->operands[0], wanted);
        double b = distance_to(scope, node->operands[1], wanted);
        return (node->op == OP_AND) == wanted ? a + b : MIN(a, b);
    }
    if (node->op == OP_ALL || node->op == OP_ANY) return distance_of_loop(scope, node, wanted);
    if (!is_comparison(node)) return 2;
    double a = deem_evaluate_number(scope, node->operands[0]);
    double b = deem_evaluate_number(scope, node->operands[1]);
    return 1 + squash(fabs(a - b) / (1 + MIN(fabs(a), fabs(b))));
}

double deem_distance_to_truth(Scope *scope, Expr condition) {
    return distance_to(scope, condition, true);
}

/* Without arguments, each part that names one counts as 1. */
static double distance_of_one(Scope *scope, Expr expr) {
    const Node *node = model_node(scope->view->model, expr);
    if (scope->arguments || !node->parameters) return distance_to(scope, expr, true);
    if (node->op != OP_AND) return 1;
    return distance_of_one(scope, node->operands[0]) + distance_of_one(scope, node->operands[1]);
}

static double distance_of_all(Scope *scope, Conditions conditions) {
    double sum = 0;
    EACH (const Formula, condition, conditions) sum += distance_of_one(scope, condition->expr);
    return sum;
}

static double distance_from_zero(const Option *option, const Account *account) {
    double sum = account->priority > 0 ? 0 : 1 + squash(-account->priority);
    for (uint32_t i = 0; account->readings && i < option->considerations.count; i++) {
        const Reading *reading = &account->readings[i];
        if (reading->score > 0) continue;
        double width = reading->high > reading->low ? reading->high - reading->low : 1;
        double beyond = MAX(reading->low - reading->input, reading->input - reading->low - width);
        sum += 1 + (beyond > 0 ? squash(beyond / width) : 0);
    }
    return sum;
}

static double shortfall_of_dropped(const Scorer *scorer, const Entry *entry,
                                   const Account *account) {
    const Option *option = option_at(type_of(scorer->view, scorer->agent), entry->ability);
    Scope scope = {scorer->view, scorer->agent, entry->arguments};
    switch (account->dropped) {
    case DEEM_DROP_NO_OPTIONS: return SCORES_ZERO;
    case DEEM_DROP_ZERO: return SCORES_ZERO + squash(distance_from_zero(option, account));
    case DEEM_DROP_MET: return FAILS_CONDITIONS;
    case DEEM_DROP_REQUIRES: {
        double whiles = is_group(option) ? distance_of_all(&scope, option->whiles) : 0;
        return FAILS_CONDITIONS + squash(distance_of_all(&scope, option->requires) + whiles);
    }
    default: return IS_NOT_THERE + squash(distance_of_all(&scope, option->requires));
    }
}

/* Like the logarithm of their ratio near 1, and the same on every machine. */
static double gap_between(double own, double rival) {
    return (rival - own) / sqrt(own * rival);
}

static double shortfall_among_rivals(const Scorer *scorer, const Entry *own, const Target *target) {
    const AgentType *type = type_of(scorer->view, scorer->agent);
    const Option *option = option_at(type, own->ability);
    const bool goes_by_order = selector_of(scorer)->select == SELECT_FIRST;
    double behind = 0, lead = 1;
    EACH (const Entry, rival, scorer->entries) {
        const Option *other = option_at(type, rival->ability);
        if (rival == own || !(rival->score > 0) || other->tier < option->tier ||
            !are_rivals(option, other) || deem_target_fits(target, other, rival->arguments))
            continue;
        if (other->tier > option->tier || (goes_by_order && rival->position < own->position)) {
            behind += 1 + squash(rival->score);
        } else if (!goes_by_order || rival->position == own->position) {
            double gap = gap_between(own->score, rival->score);
            behind += MAX(gap, 0);
            lead = MIN(lead, -gap);
        }
    }
    return behind > 0 ? squash(behind) : -lead;
}

static double shortfall_of_none(const Scorer *scorer, const Target *target) {
    const AgentType *type = type_of(scorer->view, scorer->agent);
    double sum = 0;
    EACH (const Entry, entry, scorer->entries) {
        if (target->is_fallback && !(option_at(type, entry->ability)->channels & MAIN_CHANNEL))
            continue;
        sum += entry->score > 0 ? 1 + squash(entry->score) : 0;
    }
    return sum ? squash(sum) : -1;
}

double deem_shortfall(const Scorer *traced, const Target *target) {
    if (!target->name) return shortfall_of_none(traced, target);
    const AgentType *type = type_of(traced->view, traced->agent);
    double least = INFINITY;
    for (uint32_t i = 0; i < traced->entries.count; i++) {
        const Entry *entry = &traced->entries.items[i];
        const Ability *ability = &type->abilities.items[entry->ability];
        const bool is_it = deem_target_fits(target, ability->option, entry->arguments);
        if (!is_it && !deem_group_holds(type, ability, target->name)) continue;
        const Account *account = &traced->accounts.items[i];
        double own = account->dropped ? shortfall_of_dropped(traced, entry, account)
                                      : shortfall_among_rivals(traced, entry, target);
        double inner = is_it          ? -INFINITY
                       : entry->inner ? deem_shortfall(entry->inner, target)
                                      : IS_IN_DROPPED_GROUP + MAX_GROUP_DEPTH;
        least = MIN(least, own > 0 && inner > 0 ? own + inner : MAX(own, inner));
    }
    return least < INFINITY ? least : IS_NOT_THERE + 1;
}
