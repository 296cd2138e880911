/* Why whole counts may have no order: a column pays for its own ingredients with what it gives
 * back, as a cake returns the buckets that its milk came in.
 *
 * What runs before the first run of a column, or before the last, must meet that column's needs
 * with no more than the plan's counts. If a small linear program shows that it cannot, its proof
 * puts a price on each quantity, and any plan with that column must earn more at those prices. */
#include "planner/counting/tree.h"

typedef struct Prefix {
    Tree *tree;
    Simplex lp;            /* with a column for each of the solution's */
    ARRAY(uint32_t) rows;  /* their quantities */
    uint32_t *variable_of; /* for each quantity, or 0 */
    uint8_t *can_run;      /* for each column of the program */
} Prefix;

static uint32_t variable_for(Prefix *prefix, uint32_t quantity) {
    const Program *program = prefix->tree->program;
    if (prefix->variable_of[quantity]) return prefix->variable_of[quantity];
    CoefficientList sum = {0};
    bool is_bounded = true;
    for (uint32_t i = 0; i < prefix->lp.width; i++) {
        const Column *column = &program->columns.items[prefix->tree->counts.items[i].index];
        EACH (const Coefficient, gain, column->gains) {
            if (gain->index != quantity) continue;
            is_bounded &= gain->value < 1e6;
            ARENA_PUSH(prefix->lp.arena, sum, (Coefficient){i, MIN(gain->value, 1e6)});
        }
    }
    prefix->lp.effort += prefix->lp.width / 2;
    ARENA_PUSH(prefix->lp.arena, prefix->rows, quantity);
    const double least = program->balances[quantity].floor - start_of(program, quantity);
    return prefix->variable_of[quantity] =
               deem_simplex_add_row(&prefix->lp, (Coefficients){sum.items, sum.count},
                                    (Interval){is_bounded ? least : -INFINITY, INFINITY});
}

/* Marks the columns that come within reach without this one. */
static void reach_without(Prefix *prefix, uint32_t left_out) {
    const Program *program = prefix->tree->program;
    Arena *scratch = prefix->lp.arena;
    const ArenaMark mark = arena_mark(scratch);
    uint32_t *lacks = ARENA_RAW(scratch, uint32_t, program->columns.count);
    uint32_t *order = ARENA_RAW(scratch, uint32_t, program->columns.count), count = 0;
    uint8_t *is_made = ARENA_NEW(scratch, uint8_t, program->numeric->quantities.count);
    for (uint32_t i = 0; i < program->columns.count; i++) {
        prefix->can_run[i] = false;
        lacks[i] = program->columns.items[i].lacks + (i == left_out);
        if (!lacks[i]) order[count++] = i;
    }
    for (uint32_t at = 0; at < count; at++) {
        prefix->can_run[order[at]] = true;
        EACH (const Coefficient, gain, program->columns.items[order[at]].gains) {
            if (gain->value < 0 || is_made[gain->index]) continue;
            is_made[gain->index] = true;
            EACH (const uint32_t, waiting, program->balances[gain->index].waiting) {
                if (!--lacks[*waiting]) order[count++] = *waiting;
            }
        }
    }
    prefix->lp.effort += program->columns.count;
    arena_rewind(scratch, mark);
}

static bool is_impossible_before(Prefix *prefix, uint32_t at, bool is_last) {
    const Program *program = prefix->tree->program;
    const Coefficient *counts = prefix->tree->counts.items;
    reach_without(prefix, is_last ? NO_INDEX : counts[at].index);
    deem_simplex_relax(&prefix->lp);
    for (uint32_t i = 0; i < prefix->lp.width; i++) {
        const double most = prefix->can_run[counts[i].index] ? counts[i].value : 0;
        simplex_narrow(&prefix->lp, i,
                       is_last && i == at ? (Interval){most - 1, most - 1} : (Interval){0, most});
    }
    EACH (const Need, need, program->columns.items[counts[at].index].needs) {
        simplex_narrow(&prefix->lp, variable_for(prefix, need->quantity),
                       (Interval){need->least - start_of(program, need->quantity), INFINITY});
    }
    LpStatus status = LP_PAUSED;
    while (status == LP_PAUSED) status = deem_simplex_solve(&prefix->lp);
    return status == LP_INFEASIBLE;
}

/* The prices are only a guess until here: any that are not negative give a true row. */
static bool branch_on_prices(Prefix *prefix, uint32_t column, bool is_last) {
    Tree *tree = prefix->tree;
    const Program *program = tree->program;
    double *earnings = ARENA_NEW(prefix->lp.arena, double, program->columns.count), least = 0;
    for (uint32_t i = 0; i < prefix->rows.count; i++) {
        const uint32_t quantity = prefix->rows.items[i];
        const double price = prefix->lp.rows.items[i].multiplier;
        if (price < 1e-9) continue;
        const double needed = least_needed(program->columns.items[column].needs, quantity);
        least +=
            price * (MAX(needed, program->balances[quantity].floor) - start_of(program, quantity));
        EACH (const Coefficient, gain, program->balances[quantity].gains)
            earnings[gain->index] += price * gain->value;
    }
    CoefficientList sum = {0};
    double earned = 0;
    for (uint32_t i = 0; i < program->columns.count; i++) {
        const bool is_own = is_last && i == column;
        if (!prefix->can_run[i] || (is_own ? fabs(earnings[i]) : earnings[i]) < 1e-11) continue;
        ARENA_PUSH(prefix->lp.arena, sum, (Coefficient){i, earnings[i]});
        earned += earnings[i] * simplex_value(&tree->lp, i);
        if (is_own) least += earnings[i];
    }
    least -= 1e-7 * (1 + fabs(least));
    if (!(earned < least - 1e-4)) return false;
    const Row row = deem_row_of_sum(tree, (Coefficients){sum.items, sum.count});
    if (row.variable == NO_INDEX) return false;
    const uint32_t runs = deem_branch_add(tree, tree->at, column, (Interval){1, INFINITY});
    deem_branch_add_child(tree, runs, row.variable, at_least(row, least));
    deem_branch_add_child(tree, tree->at, column, (Interval){0, 0});
    return true;
}

bool deem_branch_on_prefix(Tree *tree) {
    enum { MAX_COLUMNS = 256 };
    const Program *program = tree->program;
    Arena *scratch = tree->ordering.scratch;
    const uint32_t width = tree->counts.count;
    if (width > MAX_COLUMNS) return false;
    Prefix prefix = {
        tree, .variable_of = ARENA_NEW(scratch, uint32_t, program->numeric->quantities.count),
        ARENA_RAW(scratch, uint8_t, program->columns.count)};
    double *costs = ARENA_RAW(scratch, double, width);
    for (uint32_t i = 0; i < width; i++) costs[i] = 1;
    deem_simplex_begin(&prefix.lp, costs, width, scratch);
    EACH (const Coefficient, count, tree->counts) {
        EACH (const Coefficient, gain, program->columns.items[count->index].gains)
            variable_for(&prefix, gain->index);
    }
    bool has_branched = false;
    for (uint32_t i = 2 * width; i-- && !has_branched;) {
        const Coefficient count = tree->counts.items[i / 2];
        const bool is_last = !(i % 2);
        has_branched = count.value > 0.5 + is_last &&
                       is_impossible_before(&prefix, i / 2, is_last) &&
                       branch_on_prices(&prefix, count.index, is_last);
    }
    tree->effort += prefix.lp.effort;
    return has_branched;
}
