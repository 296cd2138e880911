#include "model/writers.h"

static unsigned ways_between(double low, double high) {
    return (high <= 0 ? 0 : WAY_UP) | (low >= 0 ? 0 : WAY_DOWN);
}

/* The ways in which adding this moves a number. It looks only so deep, as nodes share parts. */
static unsigned signs_of(const Model *model, const Option *action, Expr expr, uint32_t depth) {
    const Node *node = model_node(model, expr);
    if (!depth) return BOTH_WAYS;
    switch (node->op) {
    case OP_CONSTANT: {
        double value = node->type == DEEM_FLOAT ? (double)node->constant.f : node->constant.i;
        return ways_between(value, value);
    }
    case OP_PARAMETER: {
        const Parameter *parameter = &action->parameters.items[node->subject];
        return parameter->domain == DOMAIN_RANGE ? ways_between(parameter->low, parameter->high)
                                                 : BOTH_WAYS;
    }
    case OP_TO_FLOAT: return signs_of(model, action, node->operands[0], depth - 1);
    case OP_CHOOSE:
        return signs_of(model, action, node->operands[1], depth - 1) |
               signs_of(model, action, node->operands[2], depth - 1);
    default: return BOTH_WAYS;
    }
}

static bool is_sum(const Variable *variable, const Effect *effect) {
    return (variable->type == DEEM_INT || variable->type == DEEM_FLOAT) &&
           (effect->assignment == ASSIGN_ADD || effect->assignment == ASSIGN_SUBTRACT);
}

static unsigned ways_of(const Model *model, const Option *action, const Effect *effect) {
    enum { DEPTH = 6 };
    if (!is_sum(&model->variables.items[effect->variable], effect)) return BOTH_WAYS;
    unsigned signs = signs_of(model, action, effect->value, DEPTH);
    if (!signs) return BOTH_WAYS;
    return effect->assignment == ASSIGN_ADD ? signs : opposite_ways(signs);
}

/* Ints and steps stop at their bounds, and the largest float absorbs anything below 1e30. */
static bool may_overflow(const Model *model, const Effect *effect) {
    const Variable *variable = &model->variables.items[effect->variable];
    const Node *value = model_node(model, effect->value);
    return is_sum(variable, effect) && variable->type == DEEM_FLOAT && !variable->step &&
           value->type == DEEM_FLOAT &&
           !(value->op == OP_CONSTANT && fabsf(value->constant.f) < 1e30f);
}

static void add_writes(Model *model, Writers *writers, uint32_t ability, const Option *action,
                       Effects effects) {
    EACH (const Effect, effect, effects) {
        uint32_t position = map_get(&writers->positions, effect->variable);
        if (position == NO_INDEX) {
            position = writers->variables.count;
            deem_map_put(&model->arena, &writers->positions, effect->variable, position);
            ARENA_PUSH(&model->arena, writers->variables, (VariableWriters){0});
        }
        VariableWriters *own = &writers->variables.items[position];
        StepWrite write = {ability, (uint8_t)ways_of(model, action, effect),
                           model_node(model, effect->owner)->op == OP_SELF};
        ARENA_PUSH(&model->arena, own->writes, write);
        own->may_overflow |= may_overflow(model, effect);
    }
}

Writers deem_writers_make(Model *model, const AgentType *type) {
    Writers writers = {0};
    for (uint32_t i = 0; i < type->abilities.count; i++) {
        if (!type->abilities.items[i].is_step) continue;
        const Option *action = type->abilities.items[i].option;
        add_writes(model, &writers, i, action, action->effects);
        add_writes(model, &writers, i, action, action->expects);
    }
    return writers;
}
