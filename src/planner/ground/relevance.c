/* Finds the actions that bear on a goal, before any is bound: those that can move a variable in a
 * way that the goal, or another such action, may gain by.
 *
 * Take any other action out of a plan, and each number that is wanted one way only lies further
 * that way than it did, while all else that is read stays the same. So the plan still holds. */
#include "model/tables.h"
#include "planner/ground/binder.h"

typedef struct Finder {
    Binder *binder;
    const Writers *writers;
    uint32_t *found;         /* abilities, in the order in which they turned out to be relevant */
    ARRAY(uint32_t) one_way; /* the variables that had a write passed over */
    uint64_t looks;
} Finder;

static void want_variable(Finder *finder, uint32_t variable, unsigned ways) {
    Binder *binder = finder->binder;
    uint8_t *uses = &binder->uses[variable];
    if (!(ways & ~*uses)) return;
    const VariableWriters *writers = writers_of(finder->writers, variable);
    binder->written_count += writers && !*uses;
    *uses |= !writers || writers->may_overflow ? BOTH_WAYS : ways;
    if (!writers) return;
    finder->looks += writers->writes.count;
    bool has_passed_over = false;
    EACH (const StepWrite, write, writers->writes) {
        *uses |= write->is_own ? WRITTEN_ON_SELF : WRITTEN_ELSEWHERE;
        has_passed_over |= !(write->ways & *uses);
        if (!(write->ways & *uses) || binder->is_relevant[write->ability]) continue;
        binder->is_relevant[write->ability] = true;
        finder->found[binder->relevant_count++] = write->ability;
    }
    if (has_passed_over) ARENA_PUSH(binder->context->scratch, finder->one_way, variable);
}

static bool is_finite(const Node *node) {
    return node->op == OP_CONSTANT
               ? isfinite(node->constant.f)
               : node->op == OP_VARIABLE || node->op == OP_SHARED || node->op == OP_TO_FLOAT;
}

static unsigned ways_by_factor(const Node *factor, unsigned ways) {
    bool is_float = factor->type == DEEM_FLOAT;
    if (factor->op != OP_CONSTANT || (is_float && !isnormal(factor->constant.f))) return BOTH_WAYS;
    return (is_float ? factor->constant.f < 0 : factor->constant.i < 0) ? opposite_ways(ways)
                                                                        : ways;
}

/* The ways in which an operand may have to move for the node to move in `ways`. True is above
 * false. A fault or a NaN fails whichever way is wanted, so nothing that can bring one has a way.
 */
static unsigned ways_of_operand(const Model *model, const Node *node, uint32_t at, unsigned ways) {
    if (ways == BOTH_WAYS || (node->traits & TRAIT_MAY_FAULT)) return BOTH_WAYS;
    const Node *other = model_node(model, node->operands[!at]);
    switch (node->op) {
    case OP_AND:
    case OP_OR:
    case OP_TO_FLOAT:
    case OP_ADD:
    case OP_MIN:
    case OP_MAX:
    case OP_FLOAT_MIN:
    case OP_FLOAT_MAX:
    case OP_FLOOR:
    case OP_CEIL:
    case OP_ROUND: return ways;
    case OP_NOT:
    case OP_NEGATE:
    case OP_FLOAT_NEGATE: return opposite_ways(ways);
    case OP_LESS:
    case OP_LESS_EQUAL:
    case OP_FLOAT_LESS:
    case OP_FLOAT_LESS_EQUAL: return at ? ways : opposite_ways(ways);
    case OP_SUBTRACT: return at ? opposite_ways(ways) : ways;
    case OP_FLOAT_ADD:
    case OP_FLOAT_SUBTRACT:
    case OP_GAP:
        if (at == 2 || !(is_finite(other) || is_finite(model_node(model, node->operands[at]))))
            return BOTH_WAYS;
        return at && node->op != OP_FLOAT_ADD ? opposite_ways(ways) : ways;
    case OP_MULTIPLY:
    case OP_FLOAT_MULTIPLY: return ways_by_factor(other, ways);
    case OP_FLOAT_DIVIDE: return at ? BOTH_WAYS : ways_by_factor(other, ways);
    default: return BOTH_WAYS;
    }
}

static bool reads_the_state(const Node *node) {
    return (node->traits & TRAIT_READS_WORLD) && node->op != OP_START;
}

static void want(Finder *finder, Expr expr, unsigned ways) {
    const Model *model = finder->binder->model;
    const Node *node = model_node(model, expr);
    if (!reads_the_state(node)) return;
    ExprMemo *memo = memo_of(finder->binder, expr);
    bool is_variable = node->op == OP_VARIABLE || node->op == OP_SHARED;
    if (is_variable && node->type != DEEM_INT && node->type != DEEM_FLOAT) ways = BOTH_WAYS;
    if (!(ways & ~memo->wanted_ways)) return;
    memo->wanted_ways |= ways;
    if (is_variable) want_variable(finder, node->subject, ways);
    if (node->op == OP_LOCATE) want_variable(finder, VARIABLE_POSITION, BOTH_WAYS);
    if (node->op == OP_METHOD) {
        EACH (const uint32_t, variable, model->methods.items[node->subject].reads) {
            want_variable(finder, *variable, BOTH_WAYS);
        }
    }
    for (uint32_t i = 0, count = operand_count(node); i < count; i++) {
        if (reads_the_state(model_node(model, node->operands[i])))
            want(finder, node->operands[i], ways_of_operand(model, node, i, ways));
    }
}

/* Most costs, owners and amounts read nothing, and are spared the call. */
static inline void want_any_change(Finder *finder, Expr expr) {
    if (reads_the_state(model_node(finder->binder->model, expr))) want(finder, expr, BOTH_WAYS);
}

static void want_conditions(Finder *finder, Conditions conditions) {
    EACH (const Formula, condition, conditions) want(finder, condition->expr, WAY_UP);
}

static void want_inputs(Finder *finder, Effects effects) {
    EACH (const Effect, effect, effects) {
        /* Whether a product or a new parent is refused depends on what the variable held. */
        if (effect->assignment >= ASSIGN_MULTIPLY || effect->variable == VARIABLE_PARENT)
            want_variable(finder, effect->variable, BOTH_WAYS);
        want_any_change(finder, effect->owner);
        want_any_change(finder, effect->value);
    }
}

static void note_skipped(const Finder *finder, uint32_t variable) {
    Binder *binder = finder->binder;
    EACH (const StepWrite, write, writers_of(finder->writers, variable)->writes) {
        if (binder->is_relevant[write->ability]) continue;
        binder->uses[variable] |= write->is_own ? SKIPPED_ON_SELF : SKIPPED_ELSEWHERE;
    }
}

void deem_find_relevant(Binder *binder) {
    const AgentType *type = binder->task->type;
    Arena *scratch = binder->context->scratch;
    binder->uses = ARENA_NEW(scratch, uint8_t, binder->model->variables.count);
    binder->is_relevant = ARENA_NEW(scratch, uint8_t, type->abilities.count);
    Finder finder = {binder, &type->tables->writers,
                     ARENA_RAW(scratch, uint32_t, type->abilities.count)};
    want_conditions(&finder, type->abilities.items[binder->task->goal_ability].option->conditions);
    for (uint32_t next = 0; next < binder->relevant_count; next++) {
        const Option *action = type->abilities.items[finder.found[next]].option;
        want_conditions(&finder, action->requires);
        want_conditions(&finder, action->whiles);
        want_any_change(&finder, action->cost.expr);
        want_inputs(&finder, action->effects);
        want_inputs(&finder, action->expects);
    }
    EACH (const uint32_t, variable, finder.one_way) note_skipped(&finder, *variable);
    binder->task->work += finder.looks / LOOKS_OF_NODE;
}
