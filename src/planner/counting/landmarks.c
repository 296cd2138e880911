/* Landmarks: sets of columns without which something that is needed stays out of reach. One of each
 * must run at least once, however little of it the sums ask for.
 *
 * Columns are let in from the most used to the least. Each that would bring everything within reach
 * is kept out, and those make a landmark that the solution has little of. */
#include "planner/counting/tree.h"

enum { IS_ASKED = 1, IS_IN_GOAL = 2, IS_REACHED = 4 };

typedef struct Finder {
    const Program *program;
    uint8_t *marks;  /* for each quantity */
    uint32_t *lacks; /* for each column; one more while it is kept out */
    uint32_t *reached, reached_count;
    uint32_t missing; /* of what is asked */
    uint64_t steps;
} Finder;

static void ask(Finder *finder, Needs needs, uint8_t marks) {
    EACH (const Need, need, needs) {
        if (start_of(finder->program, need->quantity) >= need->least) continue;
        finder->missing += !finder->marks[need->quantity];
        finder->marks[need->quantity] |= marks;
    }
}

static void run(Finder *finder, uint32_t column) {
    EACH (const Coefficient, gain, finder->program->columns.items[column].gains) {
        if (gain->value < 0 || finder->marks[gain->index] & IS_REACHED) continue;
        finder->missing -= finder->marks[gain->index] & IS_ASKED;
        finder->marks[gain->index] |= IS_REACHED;
        finder->reached[finder->reached_count++] = gain->index;
    }
    finder->steps += 3;
}

/* False, with nothing changed, if that brings all that is asked within reach. */
static bool let_in(Finder *finder, uint32_t column) {
    const Balance *balances = finder->program->balances;
    if (--finder->lacks[column]) return true;
    const uint32_t first = finder->reached_count;
    uint32_t next = first;
    for (run(finder, column); finder->missing && next < finder->reached_count; next++) {
        EACH (const uint32_t, waiting, balances[finder->reached[next]].waiting) {
            if (!--finder->lacks[*waiting]) run(finder, *waiting);
        }
        finder->steps += balances[finder->reached[next]].waiting.count;
    }
    if (finder->missing) return true;
    while (finder->reached_count > first) {
        const uint32_t quantity = finder->reached[--finder->reached_count];
        finder->marks[quantity] &= (uint8_t)~IS_REACHED;
        finder->missing += finder->marks[quantity] & IS_ASKED;
        if (finder->reached_count >= next) continue;
        EACH (const uint32_t, waiting, balances[quantity].waiting) finder->lacks[*waiting]++;
    }
    finder->lacks[column]++;
    return false;
}

static bool find_landmark(Tree *tree, Finder *finder, CoefficientList *landmark) {
    Arena *scratch = tree->ordering.scratch;
    Ranked *order = ARENA_RAW(scratch, Ranked, tree->counts.count);
    for (uint32_t i = 0; i < tree->counts.count; i++) {
        const Coefficient count = tree->counts.items[i];
        order[i] = (Ranked){(uint64_t)(MAX(1 - count.value, 0) * 1e6), count.index};
    }
    deem_sort_ranked(order, tree->counts.count);
    uint8_t *is_kept_out = ARENA_NEW(scratch, uint8_t, tree->lp.width);
    double total = 0;
    for (const Ranked *next = order; next < order + tree->counts.count; next++) {
        is_kept_out[next->item] = !let_in(finder, next->item);
        total += is_kept_out[next->item] ? simplex_value(&tree->lp, next->item) : 0;
        if (total > 0.95) return false;
    }
    for (uint32_t i = 0; i < tree->lp.width; i++) {
        if (is_kept_out[i] || (simplex_value(&tree->lp, i) < 1e-7 && !let_in(finder, i)))
            ARENA_PUSH(scratch, *landmark, (Coefficient){i, 1});
    }
    return true;
}

bool deem_add_landmark(Tree *tree) {
    const Program *program = tree->program;
    Arena *scratch = tree->ordering.scratch;
    const uint32_t count = program->numeric->quantities.count;
    Finder finder = {program, ARENA_NEW(scratch, uint8_t, count),
                     ARENA_RAW(scratch, uint32_t, tree->lp.width),
                     ARENA_RAW(scratch, uint32_t, count)};
    ask(&finder, program->numeric->goal, IS_ASKED | IS_IN_GOAL);
    for (uint32_t i = 0; i < tree->lp.width; i++) {
        finder.lacks[i] = program->columns.items[i].lacks + 1;
        if (tree->lp.variables.items[i].bounds.low >= 1)
            ask(&finder, program->columns.items[i].needs, IS_ASKED);
    }
    CoefficientList landmark = {0};
    const bool is_found = finder.missing && find_landmark(tree, &finder, &landmark);
    tree->effort += 8 + tree->lp.width / 4 + 2 * (uint64_t)tree->counts.count + finder.steps / 4;
    if (!is_found) return false;
    const Row row = deem_row_of_sum(tree, (Coefficients){landmark.items, landmark.count});
    EACH (const Need, need, program->numeric->goal) {
        if (finder.marks[need->quantity] == (IS_ASKED | IS_IN_GOAL))
            tree->lp.variables.items[row.variable].given.low = 1;
    }
    deem_tree_narrow(tree, row.variable, (Interval){1, INFINITY});
    return true;
}
