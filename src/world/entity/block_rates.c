/* Finds out what a `rate` is for a whole block of entities at once. Scenery that a rate leaves
 * alone so costs nothing. */
#include "world/entity/rates.h"

typedef struct Probe {
    const Block *block;
    Scope scope; /* of any one entity in it */
    BlockRate *found;
} Probe;

static bool is_shared_input(const Probe *probe, uint32_t index) {
    const View *view = probe->scope.view;
    BlockRate *found = probe->found;
    if (index == VARIABLE_POSITION || found->input_count == MOST_RATE_INPUTS ||
        owns_page(&view->variables, probe->block, &view->model->variables.items[index]))
        return false;
    found->inputs[found->input_count++] = index;
    return true;
}

static bool is_alike(const Probe *probe, Expr expr) {
    const Model *model = probe->scope.view->model;
    const Node *node = model_node(model, expr);
    if (node->parameters) return false;
    if (!(node->traits & TRAIT_READS_AGENT)) return true;
    const bool is_own = model_node(model, node->operands[0])->op == OP_SELF;
    if (node->op == OP_VARIABLE && is_own) return is_shared_input(probe, node->subject);
    if (node->op == OP_HAS_TAG && is_own) {
        probe->found->tags |= (uint64_t)1 << node->subject % 64;
        return !(probe->block->stray_tags >> node->subject % 64 & 1);
    }
    bool is_so = is_pure_operation(node->op) || node->op == OP_COLUMN || node->op == OP_CURVE ||
                 node->op == OP_RECODE || node->op == OP_VARIABLE;
    for (uint32_t i = 0; is_so && i < operand_count(node); i++)
        is_so = is_alike(probe, node->operands[i]);
    return is_so;
}

/* Whether it is 0 or NaN for each, though not all that it reads may be alike. */
static bool is_idle_for_all(Probe *probe, Expr expr) {
    const Node *node = model_node(probe->scope.view->model, expr);
    const Expr *operands = node->operands;
    const BlockRate before = *probe->found;
    if (is_alike(probe, expr)) {
        const Value value = deem_evaluate(&probe->scope, expr);
        if (node->type == DEEM_FLOAT ? value.f == 0 : !value.u) return true;
        *probe->found = before;
        return false;
    }
    *probe->found = before;
    switch ((Op)node->op) {
    case OP_AND:
    case OP_MULTIPLY:
    case OP_FLOAT_MULTIPLY:
        return is_idle_for_all(probe, operands[0]) || is_idle_for_all(probe, operands[1]);
    case OP_TO_FLOAT:
    case OP_NEGATE:
    case OP_FLOAT_NEGATE:
    case OP_FLOAT_DIVIDE: return is_idle_for_all(probe, operands[0]);
    case OP_CHOOSE:
        if (is_alike(probe, operands[0]))
            return is_idle_for_all(probe,
                                   operands[deem_evaluate(&probe->scope, operands[0]).i ? 1 : 2]);
        return is_idle_for_all(probe, operands[0]) && is_idle_for_all(probe, operands[2]);
    default: return false;
    }
}

static bool holds_for(const View *view, const BlockRate *known, const Block *block) {
    for (uint32_t i = 0; i < known->input_count; i++) {
        if (owns_page(&view->variables, block, &view->model->variables.items[known->inputs[i]]))
            return false;
    }
    return (known->is_alike || known->is_idle) && !(known->tags & block->stray_tags);
}

void deem_find_block_rate(const World *world, const Variable *variable, const Block *block,
                          BlockRate *known) {
    if (holds_for(&world->state.view, known, block)) return;
    Probe probe = {block, scope_of(world, first_of_block(block), NULL), known};
    *known = (BlockRate){0};
    if (is_alike(&probe, variable->rate.expr)) {
        known->is_alike = true;
        known->rate = deem_evaluate_float(&probe.scope, variable->rate.expr);
        known->is_idle = known->rate == 0 || isnan(known->rate);
    } else {
        *known = (BlockRate){0};
        const bool is_idle = is_idle_for_all(&probe, variable->rate.expr);
        known->is_idle = is_idle;
    }
}
