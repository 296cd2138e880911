/* Assumptions narrow the ranges of nodes, and a search tries the alternatives that they leave. */
#include "lint/solver.h"

enum { MOST_BRANCHES = 256 };

/* Up to here, a float holds every int. */
#define EXACT_INTS 0x1p24

Solver deem_solver(const Model *model, Budget *budget, Outlook outlook) {
    return (Solver){model,
                    budget->arena,
                    budget,
                    outlook,
                    .known = {model},
                    .turns = 1,
                    .assumed = ARENA_NEW(budget->arena, Range, model->nodes.count)};
}

void deem_assumptions_return(Solver *solver, Checkpoint checkpoint) {
    while (solver->trail.count > checkpoint.trail) {
        const Undo *undo = &solver->trail.items[--solver->trail.count];
        if (!undo->orders) {
            solver->assumed[undo->key] = undo->range;
        } else if (undo->orders == NO_INDEX) {
            deem_map_remove(&solver->orders, undo->key);
        } else {
            deem_map_set(&solver->orders, undo->key, undo->orders);
        }
    }
    solver->facts.count = checkpoint.facts;
    solver->choices.count = checkpoint.choices;
}

static bool narrow(Solver *solver, Expr expr, Range range) {
    const Node *node = model_node(solver->model, expr);
    if (range_is_empty(range)) return false;
    if (node->op == OP_CONSTANT) return true;
    ARENA_PUSH(solver->arena, solver->trail, (Undo){expr, solver->assumed[expr]});
    solver->assumed[expr] = range;
    if (node->op != OP_TO_FLOAT) return true;
    Range whole = deem_estimate(solver, node->operands[0]);
    if (fabs(range.low) < EXACT_INTS) whole.low = MAX(whole.low, range.low);
    if (fabs(range.high) < EXACT_INTS) whole.high = MIN(whole.high, range.high);
    return narrow(solver, node->operands[0], deem_range_tighten(whole));
}

void deem_assume_range(Solver *solver, Expr expr, Range range) {
    narrow(solver, expr, range);
}

static bool narrow_side(Solver *solver, Expr side, uint32_t orders, Expr other, double step) {
    bool is_whole = is_whole_type(model_node(solver->model, side)->type);
    Range own = deem_estimate(solver, side);
    Range others = deem_estimate(solver, other);
    if (range_is_empty(own) || range_is_empty(others)) return false;
    return narrow(solver, side, deem_range_ordered(own, orders, others, is_whole, step));
}

static bool assume_order(Solver *solver, const Comparison *comparison, bool truth) {
    uint64_t key = comparison_key(comparison);
    uint32_t before = map_get(&solver->orders, key);
    uint32_t orders = before & ORDER_ANY & (truth ? comparison->accepts : ~comparison->accepts);
    if (!orders) return false;
    ARENA_PUSH(solver->arena, solver->trail, (Undo){key, .orders = before});
    deem_map_put(solver->arena, &solver->orders, key, orders);
    return narrow_side(solver, comparison->a, orders, comparison->b, comparison->step) &&
           narrow_side(solver, comparison->b, orders_mirrored(orders), comparison->a,
                       comparison->step);
}

static bool may_be(Solver *solver, Claim claim) {
    Range range = deem_estimate(solver, claim.expr);
    return range.low <= claim.truth && claim.truth <= range.high;
}

bool deem_assume(Solver *solver, Expr expr, bool truth) {
    const Node *node = model_node(solver->model, expr);
    Claim claim = {expr, truth};
    if (node->op == OP_NOT) return deem_assume(solver, node->operands[0], !truth);
    if (node->op == (truth ? OP_AND : OP_OR)) {
        return deem_assume(solver, node->operands[0], truth) &&
               deem_assume(solver, node->operands[1], truth);
    }
    if (!may_be(solver, claim)) return false;
    if (node->op == OP_AND || node->op == OP_OR) {
        ARENA_PUSH(solver->arena, solver->choices, claim);
        return true;
    }
    ARENA_PUSH(solver->arena, solver->facts, claim);
    Comparison comparison;
    if (!deem_comparison_of(solver->model, expr, &comparison)) {
        return narrow(solver, expr, whole_range(truth));
    }
    return assume_order(solver, &comparison, truth);
}

bool deem_assume_all(Solver *solver, Conditions conditions) {
    EACH (const Formula, line, conditions) {
        if (!deem_assume(solver, line->expr, true)) return false;
    }
    return true;
}

bool deem_assumptions_tighten(Solver *solver) {
    bool has_changed = true;
    for (uint32_t rounds = solver->facts.count; has_changed && rounds; rounds--) {
        has_changed = false;
        EACH (const Claim, fact, solver->facts) {
            Comparison comparison;
            if (!deem_comparison_of(solver->model, fact->expr, &comparison)) continue;
            const Range a = solver->assumed[comparison.a], b = solver->assumed[comparison.b];
            if (!assume_order(solver, &comparison, fact->truth)) return false;
            has_changed |= !same_range(a, solver->assumed[comparison.a]) ||
                           !same_range(b, solver->assumed[comparison.b]);
        }
    }
    return true;
}

/* A later assumption may have ruled out an earlier one. */
static bool facts_agree(Solver *solver) {
    for (uint32_t i = 0; i + 1 < solver->facts.count; i++) {
        if (!may_be(solver, solver->facts.items[i])) return false;
    }
    return true;
}

static bool search(Solver *solver, uint32_t choice) {
    if (choice == solver->choices.count) return facts_agree(solver);
    if (!solver->branches_left) return true;
    solver->branches_left--;
    Claim claim = solver->choices.items[choice];
    Checkpoint before = solver_checkpoint(solver);
    /* A chain leans left, so its right operand is the short one. */
    for (int side = 1; side >= 0; side--) {
        Expr operand = model_node(solver->model, claim.expr)->operands[side];
        bool agrees = deem_assume(solver, operand, claim.truth) && search(solver, choice + 1);
        deem_assumptions_return(solver, before);
        if (agrees) return true;
    }
    return false;
}

bool deem_assumptions_agree(Solver *solver) {
    solver->branches_left = MOST_BRANCHES;
    return search(solver, 0);
}

void deem_assumptions_drop(Solver *solver) {
    deem_assumptions_return(solver, (Checkpoint){0});
}

bool deem_may_hold(Solver *solver, Conditions conditions) {
    bool may_hold = deem_assume_all(solver, conditions) && deem_assumptions_agree(solver);
    deem_assumptions_drop(solver);
    return may_hold;
}

bool deem_may_fail(Solver *solver, Conditions conditions) {
    EACH (const Formula, line, conditions) {
        bool may_fail = deem_assume(solver, line->expr, false) && deem_assumptions_agree(solver);
        deem_assumptions_drop(solver);
        if (may_fail) return true;
    }
    return false;
}

bool deem_may_read(const Solver *solver, const Effect *effect, Range values) {
    budget_spend(solver->budget, solver->trail.count);
    EACH (const Undo, undo, solver->trail) {
        const Node *node = undo->orders ? NULL : model_node(solver->model, (Expr)undo->key);
        if (node && reads_destination(node, effect) &&
            range_is_empty(range_meet(solver->assumed[undo->key], values))) {
            return false;
        }
    }
    return true;
}
