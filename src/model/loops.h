/* What is worked out once about the loops of a model. */
#ifndef DEEM_MODEL_LOOPS_H
#define DEEM_MODEL_LOOPS_H

#include "model/model.h"

/* Fills in the `shared_loops` of the model and of each variable. */
void deem_survey_loops(Model *model);

/* True if a loop may find its result by searching outward, which skips and reorders members. */
static inline bool searches_outward(const Model *model, const Node *loop) {
    return loop->op == OP_NEAREST && model_node(model, loop->operands[0])->op == OP_TAGGED &&
           !(loop->traits & (TRAIT_MAY_FAULT | TRAIT_RANDOM));
}

/* What a set other than OP_NEAR is of: an owner of keys, a row, a squad or who senses. NO_EXPR if
 * that is the agent or nothing. */
static inline Expr set_owner(const Node *set) {
    return set->operands[set->op == OP_SENSED ? 2 : 0];
}

#endif
