/* The parts of the search that move many numbers at once, by NLopt's SLSQP. Its variables are the
 * changes as shares of their ranges. Slopes come from a try beside each, all judged together. */
#include "questions/tuner.h"

#ifdef DEEM_HAS_NLOPT

#include <nlopt.h>

#include "base/attempt.h"

#define NUDGE 1e-3

/* What counts as met: a lead, and a score's distance from the one that is expected. */
#define LEAST_LEAD 1e-3
#define SCORE_SLACK 2e-4

enum { LESSENING_STEPS = 16, CLOSING_STEPS = 24 };

/* The last two have the tests as constraints. */
typedef enum Aim { AIM_DESCEND, AIM_CLOSE_IN, AIM_LESSEN } Aim;

typedef struct Problem {
    Tuner *tuner;
    nlopt_opt optimiser;
    Attempt from, here, best;
    Attempt *beside; /* null unless they were judged for `here` */
    ARRAY(uint32_t) free;
    const double *x;
    bool wants_slopes, lacks_memory;
    Aim aim;
} Problem;

static double place_of(const Problem *problem, uint32_t i, double x) {
    const Dial *dial = &problem->tuner->dials.items[problem->free.items[i]];
    return dial_snap(dial, dial->from + x * dial->range);
}

static bool is_better(const Problem *problem, const Attempt *attempt) {
    const Attempt *best = &problem->best;
    if (problem->aim == AIM_LESSEN) return !attempt->failing && attempt->change < best->change;
    return (!attempt->failing && best->failing) ||
           (attempt->loss < best->loss && (best->failing || !attempt->failing));
}

static void judge_point(void *context) {
    Problem *problem = context;
    Tuner *tuner = problem->tuner;
    const uint32_t count = problem->free.count;
    Attempt here = deem_attempt_like(tuner, &problem->from);
    for (uint32_t i = 0; i < count; i++)
        here.at[problem->free.items[i]] = place_of(problem, i, problem->x[i]);
    const bool is_known = !memcmp(here.at, problem->here.at, tuner->dials.count * sizeof(double));
    if (is_known && (problem->beside || !problem->wants_slopes)) return;
    Attempt *batch = ARENA_RAW(tuner->arena, Attempt, count + 1);
    batch[0] = is_known ? problem->here : here;
    for (uint32_t i = 0; problem->wants_slopes && i < count; i++) {
        const Dial *dial = &tuner->dials.items[problem->free.items[i]];
        batch[i + 1] = deem_attempt_like(tuner, &here);
        double *at = &batch[i + 1].at[problem->free.items[i]];
        const double nudge = MAX(dial->range * NUDGE, dial->is_whole);
        *at += *at + nudge > dial->high ? -nudge : nudge;
    }
    deem_tuner_judge(tuner, batch + is_known, (problem->wants_slopes ? count + 1 : 1) - is_known);
    problem->here = batch[0];
    problem->beside = problem->wants_slopes ? batch + 1 : NULL;
    if (is_better(problem, batch)) problem->best = batch[0];
}

/* No jump may pass through NLopt. */
static bool visit(Problem *problem, const double *x, bool wants_slopes) {
    problem->x = x;
    problem->wants_slopes = wants_slopes;
    problem->lacks_memory =
        problem->lacks_memory || !deem_attempt(problem->tuner->arena, judge_point, problem);
    if (problem->lacks_memory || is_stopped(problem->tuner) ||
        (problem->aim != AIM_LESSEN && !problem->best.failing))
        nlopt_force_stop(problem->optimiser);
    return !problem->lacks_memory;
}

/* Of one term. A jump, as where a condition turns, is no slope. */
static double slope_of(const Problem *problem, uint32_t i, uint32_t test) {
    const uint32_t dial = problem->free.items[i];
    const double rise = problem->beside[i].terms[test] - problem->here.terms[test];
    const double run = (problem->beside[i].at[dial] - problem->here.at[dial]) /
                       problem->tuner->dials.items[dial].range;
    return fabs(rise) < 0.4 ? rise / run : 0;
}

static double squared_loss(unsigned count, const double *x, double *slopes, void *context) {
    Problem *problem = context;
    for (unsigned i = 0; slopes && i < count; i++) slopes[i] = 0;
    if (!visit(problem, x, slopes != NULL)) return 0;
    double sum = 0;
    for (uint32_t test = 0; test < problem->tuner->term_count; test++) {
        const double term = problem->here.terms[test];
        const double miss = test < problem->tuner->tests.count ? MAX(term + WANTED_LEAD, 0) : term;
        sum += miss * miss;
        for (unsigned i = 0; slopes && i < count; i++)
            slopes[i] += 2 * miss * slope_of(problem, i, test);
    }
    return sum;
}

/* Each variable keeps its sign, so this is a straight line. */
static double total_change(unsigned count, const double *x, double *slopes, void *context) {
    const Problem *problem = context;
    double sum = 0;
    for (unsigned i = 0; i < count; i++) {
        const uint32_t dial = problem->free.items[i];
        const double sign =
            problem->from.at[dial] < problem->tuner->dials.items[dial].from ? -1 : 1;
        if (slopes) slopes[i] = sign;
        sum += sign * x[i];
    }
    return sum;
}

static double squared_step(unsigned count, const double *x, double *slopes, void *context) {
    const Problem *problem = context;
    double sum = 0;
    for (unsigned i = 0; i < count; i++) {
        const uint32_t index = problem->free.items[i];
        const Dial *dial = &problem->tuner->dials.items[index];
        const double step = x[i] - (problem->from.at[index] - dial->from) / dial->range;
        if (slopes) slopes[i] = step;
        sum += step * step / 2;
    }
    return sum;
}

/* One for each term, and then one more for each score, which must not be too low either. */
static void constraints(unsigned rows, double *result, unsigned count, const double *x,
                        double *slopes, void *context) {
    Problem *problem = context;
    const Tuner *tuner = problem->tuner;
    const bool is_judged = visit(problem, x, slopes != NULL);
    for (unsigned row = 0; row < rows; row++) {
        const bool is_floor = row >= tuner->term_count;
        const uint32_t term = is_floor ? row - tuner->term_count + tuner->tests.count : row;
        const double sign = is_floor ? -1 : 1;
        result[row] = sign * problem->here.terms[term] +
                      (term < tuner->tests.count ? LEAST_LEAD : -SCORE_SLACK);
        for (unsigned i = 0; slopes && i < count; i++)
            slopes[row * count + i] = is_judged ? sign * slope_of(problem, i, term) : 0;
    }
}

static const nlopt_func objectives[] = {
    [AIM_DESCEND] = squared_loss, [AIM_CLOSE_IN] = squared_step, [AIM_LESSEN] = total_change};

static Attempt solve(Problem *problem, uint32_t steps) {
    Tuner *tuner = problem->tuner;
    const uint32_t count = problem->free.count;
    if (!count || is_stopped(tuner)) return problem->best;
    double *x = ARENA_RAW(tuner->arena, double, 3 * (size_t)count), *low = x + count,
           *high = low + count;
    for (uint32_t i = 0; i < count; i++) {
        const Dial *dial = &tuner->dials.items[problem->free.items[i]];
        x[i] = (problem->from.at[problem->free.items[i]] - dial->from) / dial->range;
        low[i] = MIN((dial->low - dial->from) / dial->range, x[i]);
        high[i] = MAX((dial->high - dial->from) / dial->range, x[i]);
        if (problem->aim == AIM_LESSEN && x[i] > 0) low[i] = MAX(low[i], 0);
        if (problem->aim == AIM_LESSEN && x[i] < 0) high[i] = MIN(high[i], 0);
    }
    nlopt_opt optimiser = problem->optimiser = nlopt_create(NLOPT_LD_SLSQP, count);
    if (!optimiser) deem_arena_fail(tuner->arena);
    nlopt_set_lower_bounds(optimiser, low);
    nlopt_set_upper_bounds(optimiser, high);
    nlopt_set_maxeval(optimiser, (int)steps);
    nlopt_set_ftol_rel(optimiser, 1e-4);
    nlopt_set_min_objective(optimiser, objectives[problem->aim], problem);
    if (problem->aim != AIM_DESCEND)
        nlopt_add_inequality_mconstraint(optimiser, 2 * tuner->term_count - tuner->tests.count,
                                         constraints, problem, NULL);
    /* However it ends, the best point that was judged stands. */
    double value;
    nlopt_optimize(optimiser, x, &value);
    nlopt_destroy(optimiser);
    if (problem->lacks_memory) deem_arena_fail(tuner->arena);
    return problem->best;
}

Attempt deem_descend(Tuner *tuner, Attempt from, uint32_t steps) {
    Problem problem = {tuner, NULL, from, from, from};
    for (uint32_t i = 0; i < tuner->dials.count; i++) ARENA_PUSH(tuner->arena, problem.free, i);
    from = solve(&problem, steps);
    if (!from.failing) return from;
    problem = (Problem){tuner, NULL, from, from, from, .free = problem.free, .aim = AIM_CLOSE_IN};
    return solve(&problem, CLOSING_STEPS);
}

Attempt deem_lessen(Tuner *tuner, Attempt from) {
    Problem problem = {tuner, NULL, from, from, from, .aim = AIM_LESSEN};
    for (uint32_t i = 0; i < tuner->dials.count; i++) {
        if (from.at[i] != tuner->dials.items[i].from) ARENA_PUSH(tuner->arena, problem.free, i);
    }
    return problem.free.count > 1 ? solve(&problem, LESSENING_STEPS) : from;
}

bool deem_has_optimiser(void) {
    return true;
}

#else

Attempt deem_descend(Tuner *tuner, Attempt from, uint32_t steps) {
    (void)tuner;
    (void)steps;
    return from;
}

Attempt deem_lessen(Tuner *tuner, Attempt from) {
    (void)tuner;
    return from;
}

bool deem_has_optimiser(void) {
    return false;
}

#endif
