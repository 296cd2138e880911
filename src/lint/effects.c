/* Effects that change nothing, or whose value the variable cannot hold. */
#include "lint/linter.h"

static bool assigns_itself(const Model *model, const Effect *effect) {
    const Node *value = model_node(model, effect->value);
    return effect->assignment == ASSIGN_SET && reads_variable(value) &&
           value->subject == effect->variable && value->operands[0] == effect->owner;
}

static void check_fits(Linter *linter, const Effect *effect, const Variable *variable,
                       double value) {
    Range declared = linter->declared[effect->variable];
    if (variable->type == DEEM_INT) value = trunc(value);
    if (value >= declared.low && value <= declared.high) return;
    Diagnostic *found =
        deem_lint_report(linter, RULE_FUTILE_EFFECT, effect->place,
                         "`%s` cannot hold this value, so it is clamped", variable->label.text);
    RELATE(linter, found, variable->label.place, "`%s` is %s", variable->label.text,
           deem_numbers_phrase(linter, declared));
    HELP(linter, found, "write `%s`, or widen the variable's bounds",
         deem_double_text(value < declared.low ? variable->min : variable->max).text);
}

/* An int is cut toward zero, so it takes no small gain; a stepped float is rounded. */
static void check_is_felt(Linter *linter, const Effect *effect, const Variable *variable,
                          double gain) {
    bool is_cut = variable->type == DEEM_INT && gain > 0 && gain < 1 && variable->min >= 0;
    if (gain == 0 || (!is_cut && fabs(gain) >= variable->step * 0.499)) return;
    Diagnostic *found = deem_lint_report(linter, RULE_FUTILE_EFFECT, effect->place,
                                         "this is too little to change `%s`", variable->label.text);
    RELATE(linter, found, variable->label.place, "`%s` moves in steps of %s", variable->label.text,
           deem_double_text(is_cut ? 1 : variable->step).text);
    HELP(linter, found, "%s",
         is_cut ? "make it a `float`, or add whole numbers"
                : "give it a finer `step`, or change it by more");
}

static void check_effect(Linter *linter, const Effect *effect) {
    const Variable *variable = &linter->model->variables.items[effect->variable];
    const Node *node = model_node(linter->model, effect->value);
    budget_spend(&linter->budget, 1);
    if (assigns_itself(linter->model, effect)) {
        Diagnostic *found =
            deem_lint_report(linter, RULE_FUTILE_EFFECT, effect->place,
                             "this gives `%s` the value that it has", variable->label.text);
        HELP(linter, found, "correct one side, or remove it");
    }
    if (node->op != OP_CONSTANT || (variable->type != DEEM_INT && variable->type != DEEM_FLOAT)) {
        return;
    }
    Range value = deem_constant_range(node->type, node->constant);
    if (value.low != value.high) return;
    if (effect->assignment == ASSIGN_SET) {
        check_fits(linter, effect, variable, value.low);
    } else if (effect->assignment <= ASSIGN_SUBTRACT) {
        check_is_felt(linter, effect, variable,
                      effect->assignment == ASSIGN_ADD ? value.low : -value.low);
    }
}

static void check_effects(Linter *linter, Effects effects) {
    EACH (const Effect, effect, effects) check_effect(linter, effect);
}

void deem_lint_effects(Linter *linter) {
    EACH (const Variant, variant, linter->variants) {
        const Option *option = variant->option;
        check_effects(linter, option->effects);
        check_effects(linter, option->expects);
        check_effects(linter, option->finally);
        EACH (const Step, step, option->steps) check_effects(linter, step->effects);
    }
}
