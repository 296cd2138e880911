#include "planner/solver/simplex.h"

#define FEASIBLE_WITHIN 1e-7
#define LEAST_PIVOT 1e-7
#define NOISE 1e-11

enum {
    CELLS_AN_EFFORT = 16,
    EFFORT_OF_SLICE = 4096,
    PIVOTS_BEFORE_REFRESH = 4000,
    MAX_WIDENINGS = 3,
    MAX_IDLE = 4
};

static void fill_cells(Simplex *lp, LpRow *row) {
    memset(row->cells, 0, lp->width * sizeof *row->cells);
    row->is_parked = false;
    row->idle = 0;
    EACH (const Coefficient, term, lp->rows.items[row->basic - lp->width].sum) {
        const LpVariable *column = &lp->variables.items[term->index];
        if (!column->is_basic) {
            row->cells[column->place] += term->value;
            continue;
        }
        const double *cells = lp->rows.items[column->place].cells;
        for (uint32_t j = 0; j < lp->width; j++) row->cells[j] += term->value * cells[j];
        lp->effort += lp->width / CELLS_AN_EFFORT;
    }
    lp->effort += 2 + lp->width / CELLS_AN_EFFORT;
}

static void add_up(Simplex *lp, uint32_t variable) {
    const Coefficients sum = lp->rows.items[variable - lp->width].sum;
    double value = 0;
    EACH (const Coefficient, term, sum) value += term->value * simplex_value(lp, term->index);
    lp->variables.items[variable].value = value;
    lp->effort += sum.count / 8;
}

/* With every column at its lower bound and every row basic, no reduced cost is negative. */
static void refresh(Simplex *lp) {
    for (uint32_t j = 0; j < lp->width; j++) {
        LpVariable *column = &lp->variables.items[j];
        *column = (LpVariable){column->given, column->bounds, column->bounds.low, false, j};
        lp->nonbasic[j] = j;
        lp->reduced_costs[j] = lp->costs[j];
    }
    for (uint32_t i = 0; i < lp->rows.count; i++) {
        LpVariable *own = &lp->variables.items[lp->width + i];
        *own = (LpVariable){own->given, own->bounds, 0, true, i};
        lp->rows.items[i].basic = lp->width + i;
        lp->rows.items[i].is_parked = true;
    }
    lp->pivots = lp->pivots_now = 0;
}

void deem_simplex_begin(Simplex *lp, const double *costs, uint32_t width, Arena *arena) {
    *lp = (Simplex){arena, width, costs, .cutoff = INFINITY};
    lp->nonbasic = ARENA_RAW(arena, uint32_t, width);
    lp->nonzeros = ARENA_RAW(arena, uint32_t, width);
    lp->reduced_costs = ARENA_RAW(arena, double, width);
    lp->residuals = ARENA_NEW(arena, double, width);
    ARENA_RESERVE(arena, lp->variables, 2 * (size_t)width);
    for (uint32_t j = 0; j < width; j++)
        ARENA_PUSH(arena, lp->variables, (LpVariable){{0, INFINITY}, {0, INFINITY}});
    refresh(lp);
}

uint32_t deem_simplex_add_row(Simplex *lp, Coefficients sum, Interval bounds) {
    LpRow row = {
        .cells = ARENA_RAW(lp->arena, double, lp->width), lp->variables.count, .is_parked = true};
    ARENA_KEEP(lp->arena, row.sum, sum);
    lp->coefficient_count += sum.count;
    ARENA_PUSH(lp->arena, lp->variables, (LpVariable){bounds, bounds, 0, true, lp->rows.count});
    ARENA_PUSH(lp->arena, lp->rows, row);
    add_up(lp, row.basic);
    lp->effort += 4;
    return row.basic;
}

void deem_simplex_relax(Simplex *lp) {
    EACH (LpVariable, variable, lp->variables) variable->bounds = variable->given;
    lp->is_solving = false;
}

static void move_nonbasic(Simplex *lp, uint32_t column, double by) {
    lp->variables.items[lp->nonbasic[column]].value += by;
    EACH (const LpRow, row, lp->rows) {
        if (!row->is_parked) lp->variables.items[row->basic].value += row->cells[column] * by;
    }
    lp->effort += lp->rows.count / 8;
}

/* A variable whose bound has gone stands some way off, and further if that still matters. */
static double resting_place(const LpVariable *variable, double reduced_cost, double reach) {
    const Interval bounds = variable->bounds;
    const double far = reach * (1 + fabs(variable->value));
    if (reduced_cost > NOISE)
        return isinf(bounds.low) ? MIN(variable->value, bounds.high) - far : bounds.low;
    if (reduced_cost < -NOISE)
        return isinf(bounds.high) ? MAX(variable->value, bounds.low) + far : bounds.high;
    if (variable->value == bounds.high || (isinf(bounds.low) && !isinf(bounds.high)))
        return bounds.high;
    return isinf(bounds.low) ? variable->value : bounds.low;
}

/* True if any has moved. */
static bool place_nonbasic(Simplex *lp, double reach) {
    bool has_moved = false;
    for (uint32_t j = 0; j < lp->width; j++) {
        LpVariable *variable = &lp->variables.items[lp->nonbasic[j]];
        const double place = resting_place(variable, lp->reduced_costs[j], reach);
        if (place == variable->value) continue;
        move_nonbasic(lp, j, place - variable->value);
        variable->value = place;
        has_moved = true;
    }
    lp->effort += lp->variables.count / 4;
    return has_moved;
}

static bool begin_solving(Simplex *lp) {
    EACH (const LpVariable, variable, lp->variables) {
        if (variable->bounds.low > variable->bounds.high + FEASIBLE_WITHIN) return false;
    }
    if (lp->pivots > PIVOTS_BEFORE_REFRESH) refresh(lp);
    EACH (LpRow, row, lp->rows) row->is_parked |= row->basic >= lp->width && ++row->idle > MAX_IDLE;
    place_nonbasic(lp, 1);
    lp->widenings = 0;
    lp->was_fresh = !lp->pivots;
    lp->pivots_now = 0;
    return lp->is_solving = true;
}

/* Bland's rule, which takes the lowest variable, is slow but never cycles. */
static bool may_be_cycling(const Simplex *lp) {
    return lp->pivots_now > 2 * lp->variables.count;
}

static double excess_of(const LpVariable *variable) {
    const Interval bounds = variable->bounds;
    const double excess = MAX(bounds.low - variable->value, variable->value - bounds.high);
    return excess > FEASIBLE_WITHIN + 1e-13 * fabs(variable->value) ? excess : 0;
}

/* True if any parked row is out of bounds. */
static bool take_up_broken(Simplex *lp) {
    bool has_some = false;
    EACH (LpRow, row, lp->rows) {
        if (!row->is_parked) continue;
        add_up(lp, row->basic);
        if (excess_of(&lp->variables.items[row->basic]) == 0) continue;
        fill_cells(lp, row);
        has_some = true;
    }
    return has_some;
}

static double squared_length(Simplex *lp, const double *cells) {
    double sums[4] = {1};
    uint32_t j = 0;
    for (; j + 4 <= lp->width; j += 4) {
        for (int i = 0; i < 4; i++) sums[i] += cells[j + i] * cells[j + i];
    }
    for (; j < lp->width; j++) sums[0] += cells[j] * cells[j];
    lp->effort += lp->width / CELLS_AN_EFFORT / 2;
    return sums[0] + sums[1] + sums[2] + sums[3];
}

/* The steepest edge: the row that is furthest out for its length. */
static uint32_t choose_leaving(Simplex *lp) {
    uint32_t chosen = NO_INDEX;
    double worst = 0;
    EACH (const LpRow, row, lp->rows) {
        double excess = row->is_parked ? 0 : excess_of(&lp->variables.items[row->basic]);
        if (excess == 0) continue;
        excess *= excess;
        if (excess > worst) excess /= squared_length(lp, row->cells);
        if (may_be_cycling(lp) ? row->basic < chosen : excess > worst) {
            chosen = row->basic;
            worst = excess;
        }
    }
    return chosen;
}

/* Harris's test: of those whose ratio is as good as the least, the largest pivot. `sign` is the way
 * that the leaving variable must go. */
static uint32_t choose_entering(Simplex *lp, const double *cells, double sign) {
    uint32_t count = 0;
    double allowed = INFINITY;
    for (uint32_t j = 0; j < lp->width; j++) {
        if (fabs(cells[j]) < LEAST_PIVOT) continue;
        const LpVariable *variable = &lp->variables.items[lp->nonbasic[j]];
        const bool must_rise = cells[j] * sign > 0;
        if (variable->value == (must_rise ? variable->bounds.high : variable->bounds.low)) continue;
        if (lp->reduced_costs[j] * (must_rise ? 1 : -1) < -1e-9) continue;
        lp->nonzeros[count++] = j;
        allowed = MIN(allowed, (fabs(lp->reduced_costs[j]) + NOISE) / fabs(cells[j]));
    }
    uint32_t chosen = NO_INDEX;
    for (const uint32_t *j = lp->nonzeros; j < lp->nonzeros + count; j++) {
        if (fabs(lp->reduced_costs[*j]) / fabs(cells[*j]) > allowed) continue;
        if (chosen == NO_INDEX || (may_be_cycling(lp) ? lp->nonbasic[*j] < lp->nonbasic[chosen]
                                                      : fabs(cells[*j]) > fabs(cells[chosen])))
            chosen = *j;
    }
    return chosen;
}

static double denoised(double cell) {
    return fabs(cell) < NOISE ? 0 : cell;
}

static void substitute(Simplex *lp, double *restrict cells, uint32_t column,
                       const double *restrict by, uint32_t count) {
    const double factor = cells[column];
    cells[column] = 0;
    if (4 * count > lp->width) {
        for (uint32_t j = 0; j < lp->width; j++) cells[j] = denoised(cells[j] + factor * by[j]);
    } else {
        for (const uint32_t *j = lp->nonzeros; j < lp->nonzeros + count; j++)
            cells[*j] = denoised(cells[*j] + factor * by[*j]);
    }
    lp->effort += 1 + MIN(count / 8, lp->width / 32);
}

static void pivot(Simplex *lp, LpRow *row, uint32_t column, double target) {
    LpVariable *leaving = &lp->variables.items[row->basic];
    const uint32_t entering = lp->nonbasic[column];
    const double inverse = 1 / row->cells[column];
    move_nonbasic(lp, column, (target - leaving->value) * inverse);
    row->cells[column] = -1;
    uint32_t count = 0;
    for (uint32_t j = 0; j < lp->width; j++) {
        row->cells[j] *= -inverse;
        lp->nonzeros[count] = j;
        count += row->cells[j] != 0;
    }
    EACH (LpRow, other, lp->rows) {
        if (other != row && !other->is_parked && other->cells[column] != 0)
            substitute(lp, other->cells, column, row->cells, count);
    }
    substitute(lp, lp->reduced_costs, column, row->cells, count);
    lp->variables.items[entering].is_basic = true;
    lp->variables.items[entering].place = leaving->place;
    *leaving = (LpVariable){leaving->given, leaving->bounds, target, false, column};
    lp->nonbasic[column] = row->basic;
    row->basic = entering;
    row->idle = 0;
    lp->pivots++;
    lp->pivots_now++;
    lp->effort += 2 + lp->variables.count / 6;
}

static double least_product(double factor, Interval bounds, double noise) {
    const double bound = factor > 0 ? bounds.low : bounds.high;
    return isinf(bound) && fabs(factor) <= noise ? 0 : factor * bound;
}

/* Any multipliers of the rows give a lower bound, whatever errors the tableau has gathered. They
 * are taken from `cells` times `sign`. With a `basic` variable, the bound is on 0 instead of the
 * cost, and one above 0 proves that there is no solution. */
static double checked_bound(Simplex *lp, const double *cells, double sign, uint32_t basic) {
    double bound = 0, scale = 0;
    for (uint32_t j = 0; j < lp->width; j++)
        lp->residuals[j] = basic == NO_INDEX ? lp->costs[j] : 0;
    for (uint32_t i = 0; i < lp->rows.count; i++) {
        const LpVariable *own = &lp->variables.items[lp->width + i];
        const double multiplier = sign * (lp->width + i == basic ? -1
                                          : own->is_basic        ? 0
                                                                 : cells[own->place]);
        lp->rows.items[i].multiplier = multiplier;
        const double share = least_product(multiplier, own->bounds, 1e-9);
        if (multiplier == 0 || (share == 0 && fabs(multiplier) <= 1e-9)) continue;
        bound += share;
        EACH (const Coefficient, term, lp->rows.items[i].sum) {
            lp->residuals[term->index] -= multiplier * term->value;
            scale = MAX(scale, fabs(multiplier * term->value));
        }
        lp->effort += lp->rows.items[i].sum.count / 8;
    }
    for (uint32_t j = 0; j < lp->width; j++)
        bound += least_product(lp->residuals[j], lp->variables.items[j].bounds, 1e-10 * scale);
    lp->effort += lp->variables.count / 6;
    return bound;
}

static double cost_now(const Simplex *lp) {
    double cost = 0;
    for (uint32_t j = 0; j < lp->width; j++) cost += lp->costs[j] * simplex_value(lp, j);
    return cost;
}

static LpStatus check_optimum(Simplex *lp) {
    const double cost = cost_now(lp);
    lp->bound = checked_bound(lp, lp->reduced_costs, 1, NO_INDEX);
    return fabs(lp->bound - cost) <= 1e-7 * fabs(cost) + 1e-9 ? LP_OPTIMAL : LP_UNSTABLE;
}

static LpStatus iterate(Simplex *lp) {
    const uint32_t basic = choose_leaving(lp);
    if (basic == NO_INDEX) return take_up_broken(lp) ? LP_PAUSED : check_optimum(lp);
    if (lp->cutoff < INFINITY && cost_now(lp) >= lp->cutoff) {
        lp->bound = checked_bound(lp, lp->reduced_costs, 1, NO_INDEX);
        if (lp->bound >= lp->cutoff) return LP_TOO_DEAR;
    }
    if (lp->pivots_now > 16 * lp->variables.count) return LP_UNSTABLE;
    const LpVariable *leaving = &lp->variables.items[basic];
    LpRow *row = &lp->rows.items[leaving->place];
    const bool is_short = leaving->value < leaving->bounds.low;
    const uint32_t column = choose_entering(lp, row->cells, is_short ? 1 : -1);
    if (column == NO_INDEX) {
        const double proof = checked_bound(lp, row->cells, is_short ? -1 : 1, basic);
        return proof > FEASIBLE_WITHIN / 2 ? LP_INFEASIBLE : LP_UNSTABLE;
    }
    pivot(lp, row, column, is_short ? leaving->bounds.low : leaving->bounds.high);
    return LP_PAUSED;
}

LpStatus deem_simplex_solve(Simplex *lp) {
    if (!lp->is_solving && !begin_solving(lp)) return LP_INFEASIBLE;
    LpStatus status = LP_PAUSED;
    for (const uint64_t until = lp->effort + EFFORT_OF_SLICE; !status && lp->effort < until;) {
        status = iterate(lp);
        if (status != LP_UNSTABLE || lp->was_fresh) continue;
        status = LP_PAUSED;
        if (lp->widenings++ < MAX_WIDENINGS && place_nonbasic(lp, 8)) continue;
        refresh(lp);
        lp->was_fresh = true;
    }
    lp->is_solving = status == LP_PAUSED;
    return status;
}
