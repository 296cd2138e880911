/* Finds the actions that bear on a goal, before any is bound: those that write a variable which the
 * goal, or another such action, reads. */
#include "planner/ground/binder.h"

static void note_reads(Binder *binder, Expr expr) {
    const Node *node = model_node(binder->model, expr);
    if (!(node->traits & TRAIT_READS_WORLD) || node->op == OP_START) return;
    ExprMemo *memo = memo_of(binder, expr);
    if (memo->is_noted) return;
    memo->is_noted = true;
    if (node->op == OP_VARIABLE || node->op == OP_SHARED) binder->uses[node->subject] |= IS_READ;
    if (node->op == OP_LOCATE) binder->uses[VARIABLE_POSITION] |= IS_READ;
    if (node->op == OP_METHOD) {
        EACH (const uint32_t, variable, binder->model->methods.items[node->subject].reads) {
            binder->uses[*variable] |= IS_READ;
        }
    }
    for (int i = 0; i < 3; i++) note_reads(binder, node->operands[i]);
}

static void note_conditions(Binder *binder, Conditions conditions) {
    EACH (const Formula, condition, conditions) note_reads(binder, condition->expr);
}

static void note_effects(Binder *binder, Effects effects) {
    EACH (const Effect, effect, effects) {
        bool is_own = model_node(binder->model, effect->owner)->op == OP_SELF;
        binder->uses[effect->variable] |= is_own ? WRITTEN_ON_SELF : WRITTEN_ELSEWHERE;
        /* Whether a product or a new parent is refused depends on what the variable held. */
        if (effect->assignment >= ASSIGN_MULTIPLY || effect->variable == VARIABLE_PARENT)
            binder->uses[effect->variable] |= IS_READ;
        note_reads(binder, effect->owner);
        note_reads(binder, effect->value);
    }
}

static bool writes_what_is_read(const Binder *binder, Effects effects) {
    EACH (const Effect, effect, effects) {
        if (binder->uses[effect->variable] & IS_READ) return true;
    }
    return false;
}

void deem_find_relevant(Binder *binder) {
    const AgentType *type = binder->task->type;
    binder->uses = ARENA_NEW(binder->context->scratch, uint8_t, binder->model->variables.count);
    binder->is_relevant = ARENA_NEW(binder->context->scratch, uint8_t, type->abilities.count);
    note_conditions(binder, type->abilities.items[binder->task->goal_ability].option->conditions);
    bool has_grown = true;
    /* Each pass goes the other way, so that a chain is followed quickly however it is written. */
    for (uint32_t pass = 0; has_grown; pass++) {
        has_grown = false;
        for (uint32_t n = 0; n < type->abilities.count; n++) {
            uint32_t i = pass % 2 ? n : type->abilities.count - 1 - n;
            const Option *action = type->abilities.items[i].option;
            if (binder->is_relevant[i] || !type->abilities.items[i].is_step ||
                !(writes_what_is_read(binder, action->effects) ||
                  writes_what_is_read(binder, action->expects))) {
                continue;
            }
            has_grown = true;
            binder->is_relevant[i] = true;
            note_conditions(binder, action->requires);
            note_conditions(binder, action->whiles);
            note_reads(binder, action->cost.expr);
            note_effects(binder, action->effects);
            note_effects(binder, action->expects);
        }
    }
}
