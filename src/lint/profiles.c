/* Profiles, and entries of them, that change nothing. */
#include "lint/linter.h"

typedef enum Weight { WEIGHT_EMPTY, WEIGHT_SAME_VALUES, WEIGHT_MATTERS } Weight;

/* For each profile, as its variable holds it. Operands come before their nodes, so one pass finds
 * the choices whose two sides are alike. */
static Weight *weigh_profiles(Linter *linter) {
    const Model *model = linter->model;
    Weight *weights = ARENA_NEW(&linter->arena, Weight, model->profiles.count + 1);
    Expr *simplest = ARENA_RAW(&linter->arena, Expr, model->nodes.count);
    for (Expr expr = 0; expr < model->nodes.count; expr++) {
        const Node *node = model_node(model, expr);
        uint32_t profile = deem_deciding_profile(model, node);
        simplest[expr] = expr;
        if (profile == NO_INDEX) continue;
        bool are_alike = simplest[node->operands[1]] == simplest[node->operands[2]];
        if (are_alike) simplest[expr] = simplest[node->operands[1]];
        weights[profile] = MAX(weights[profile], are_alike ? WEIGHT_SAME_VALUES : WEIGHT_MATTERS);
    }
    return weights;
}

static bool reads_a_profile(const Model *model, const Symbol *symbol) {
    return symbol->kind == SYMBOL_VARIABLE && symbol->role == ROLE_REFERENCE &&
           is_profile_variable(model, model_find(model, NAME_VARIABLE, symbol->name));
}

/* An expression may ask for a profile by name, which is reason enough to have it. */
static void weigh_mentions(const Linter *linter, Weight *weights) {
    bool is_read = false;
    EACH (const Symbol, symbol, linter->load->symbols)
        is_read |= reads_a_profile(linter->model, symbol);
    EACH (const Symbol, symbol, linter->load->symbols) {
        if (is_read && symbol->kind == SYMBOL_PROFILE && symbol->role == ROLE_REFERENCE)
            weights[model_find(linter->model, NAME_PROFILE, symbol->name) + 1] = WEIGHT_MATTERS;
    }
}

static void check_priority(Linter *linter, const Symbol *entry) {
    const Model *model = linter->model;
    const Usage *usage = &linter->usages[model_find(model, NAME_ACTION, entry->name)];
    if (!usage->is_listed || usage->competes ||
        model_find(model, NAME_GOAL, entry->name) != NO_INDEX)
        return;
    Diagnostic *found = deem_lint_report(
        linter, RULE_FUTILE_PROFILE, entry->place,
        "`%s` never competes by score, so its priority does not count", entry->text);
    HELP(linter, found,
         "to change what plans make of a step, write its `cost` with a constant and change that");
}

void deem_lint_profiles(Linter *linter) {
    const Model *model = linter->model;
    if (!model->profiles.count) return;
    Weight *weights = weigh_profiles(linter);
    weigh_mentions(linter, weights);
    for (uint32_t i = 0; i < model->profiles.count; i++) {
        const Label *label = &model->profiles.items[i].label;
        if (weights[i + 1] == WEIGHT_MATTERS) continue;
        bool is_empty = weights[i + 1] == WEIGHT_EMPTY;
        Diagnostic *found =
            deem_lint_report(linter, RULE_FUTILE_PROFILE, label->place, "the profile `%s` %s",
                             label->text, is_empty ? "is empty" : "changes nothing");
        HELP(linter, found, "%s, or remove it: `none` stands for no profile",
             is_empty ? "give it `constants` or `priorities`"
                      : "give it other values than the definitions have");
    }
    EACH (const Symbol, symbol, linter->load->symbols) {
        if (symbol->kind == SYMBOL_ACTION && symbol->role == ROLE_WRITE)
            check_priority(linter, symbol);
    }
}
