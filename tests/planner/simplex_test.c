/* Holds the solver against the corners of small programs, as bounds come and go. */
#include "planner/solver/simplex.h"
#include "support/author.h"
#include "support/test.h"

enum { ROWS = 4, CHANGES = 12 };

typedef struct Line {
    double x, y, at;
} Line;

static bool is_within(const Simplex *lp, const Line *sums, double x, double y) {
    for (uint32_t i = 0; i < lp->variables.count; i++) {
        const double value = sums[i].x * x + sums[i].y * y;
        const Interval bounds = lp->variables.items[i].bounds;
        if (value < bounds.low - 1e-9 || value > bounds.high + 1e-9) return false;
    }
    return true;
}

/* With two variables that are never negative, a cheapest solution lies where two bounds cross. */
static double cheapest_corner(const Simplex *lp, const Line *sums) {
    Line lines[2 * (2 + ROWS)] = {{0}};
    for (uint32_t i = 0; i < 2 * lp->variables.count; i++) {
        const Interval bounds = lp->variables.items[i / 2].bounds;
        lines[i] = (Line){sums[i / 2].x, sums[i / 2].y, i % 2 ? bounds.high : bounds.low};
    }
    double least = INFINITY;
    for (const Line *a = lines; a < lines + 2 * (size_t)lp->variables.count; a++) {
        for (const Line *b = lines; b < a; b++) {
            const double cross = a->x * b->y - a->y * b->x;
            if (cross == 0 || isinf(a->at) || isinf(b->at)) continue;
            const double x = (a->at * b->y - a->y * b->at) / cross;
            const double y = (a->x * b->at - a->at * b->x) / cross;
            if (is_within(lp, sums, x, y)) least = MIN(least, lp->costs[0] * x + lp->costs[1] * y);
        }
    }
    return least;
}

static double roll(Random *random, int32_t low, int32_t high) {
    return low + (int32_t)random_below(random, (uint32_t)(high - low + 1));
}

static Interval any_bounds(Random *random) {
    const double at = roll(random, -6, 12);
    return random_below(random, 3) ? (Interval){at, INFINITY} : (Interval){-INFINITY, at + 6};
}

static uint32_t try_program(Random *random, Arena *arena) {
    const double costs[] = {roll(random, 0, 5), roll(random, 0, 5)};
    Line sums[2 + ROWS] = {{1, 0}, {0, 1}};
    Simplex lp;
    deem_simplex_begin(&lp, costs, 2, arena);
    uint32_t solved = 0;
    for (int change = 0; change < CHANGES; change++) {
        if (lp.rows.count < ROWS) {
            Line *sum = &sums[lp.variables.count];
            *sum = (Line){roll(random, -3, 5), roll(random, -3, 5)};
            const Coefficient terms[] = {{0, sum->x}, {1, sum->y}};
            deem_simplex_add_row(&lp, (Coefficients){terms, 2},
                                 change % 2 ? any_bounds(random) : (Interval){-INFINITY, INFINITY});
        }
        if (!random_below(random, 2)) deem_simplex_relax(&lp);
        simplex_narrow(&lp, random_below(random, lp.variables.count), any_bounds(random));
        LpStatus status = LP_PAUSED;
        while (status == LP_PAUSED) status = deem_simplex_solve(&lp);
        const double least = cheapest_corner(&lp, sums);
        ck_assert_int_eq(status, isinf(least) ? LP_INFEASIBLE : LP_OPTIMAL);
        if (isinf(least)) continue;
        ck_assert_double_eq_tol(lp.bound, least, 1e-6);
        ck_assert(is_within(&lp, sums, simplex_value(&lp, 0), simplex_value(&lp, 1)));
        solved++;
    }
    return solved;
}

TEST(the_solver_finds_the_cheapest_corner_or_proves_that_there_is_none) {
    enum { PROGRAMS = 400 };
    jmp_buf escape;
    Arena arena = {.escape = &escape};
    Random random = {first_seed()};
    uint32_t solved = 0;
    for (int i = 0; i < PROGRAMS; i++, arena_reset(&arena)) solved += try_program(&random, &arena);
    ck_assert_uint_gt(solved, PROGRAMS * CHANGES / 4);
    ck_assert_uint_lt(solved, PROGRAMS * CHANGES * 9 / 10);
    deem_arena_free(&arena);
}
