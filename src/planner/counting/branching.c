/* What may be wrong with a solution: it meets the goal in none of its ways, it uses what it could
 * never have begun to make, or its counts are not whole. */
#include "planner/counting/tree.h"

enum { SPLITS_TO_LEARN_FROM = 8 };

uint32_t deem_branch_add(Tree *tree, uint32_t parent, uint32_t variable, Interval within) {
    tree->has_split = true;
    const Branch branch = {parent, variable, within, tree->branches.items[parent].bound};
    ARENA_PUSH(tree->program->arena, tree->branches, branch);
    return tree->branches.count - 1;
}

void deem_branch_add_child(Tree *tree, uint32_t parent, uint32_t variable, Interval within) {
    const uint32_t child = deem_branch_add(tree, parent, variable, within);
    ARENA_PUSH(tree->program->arena, tree->children, child);
}

static void add_child(Tree *tree, uint32_t variable, Interval within) {
    deem_branch_add_child(tree, tree->at, variable, within);
}

static double shortfall_of_way(Tree *tree, Needs way) {
    double shortfall = 0;
    EACH (const Need, need, way) {
        const Row row = deem_row_of_balance(tree, need->quantity);
        if (row.variable == NO_INDEX) continue;
        const double least =
            at_least(row, need->least - start_of(tree->program, need->quantity)).low;
        shortfall += MAX(least - simplex_value(&tree->lp, row.variable) - 1e-6, 0);
    }
    tree->effort += way.count;
    return shortfall;
}

static bool branch_on_ways(Tree *tree, const Quantity *quantity) {
    uint32_t nearest = 0;
    double least = INFINITY;
    for (uint32_t i = 0; i < quantity->ways.count && least > 0; i++) {
        const double shortfall = shortfall_of_way(tree, quantity->ways.items[i]);
        if (shortfall < least) nearest = i;
        least = MIN(least, shortfall);
    }
    for (uint32_t i = 0; i < quantity->ways.count && least > 0; i++) {
        uint32_t child = tree->at;
        EACH (const Need, need, quantity->ways.items[(nearest + i) % quantity->ways.count]) {
            const Row row = deem_row_of_balance(tree, need->quantity);
            const double wanted = need->least - start_of(tree->program, need->quantity);
            child = deem_branch_add(tree, child, row.variable, at_least(row, wanted));
        }
        ARENA_PUSH(tree->program->arena, tree->children, child);
    }
    return tree->children.count;
}

/* The columns of a solution that can never run first: each lacks something that only they make. */
typedef struct Deadlock {
    Tree *tree;
    double *made;  /* for each quantity: by the columns that can run */
    double *asked; /* for each quantity: the least that `needs` ask of it, if any does */
    uint8_t *is_asked;
    ARRAY(uint32_t) stuck;
    ARRAY(Need) needs; /* some that the stuck ones lack, with all that those wait for */
} Deadlock;

static bool is_lacking(const Deadlock *deadlock, const Need *need) {
    const double start = start_of(deadlock->tree->program, need->quantity);
    return deadlock->made[need->quantity] < (need->least - start) * (1 - 1e-5) - 1e-9;
}

static bool is_blocked(const Deadlock *deadlock, const Column *column) {
    EACH (const Need, need, column->needs) {
        if (deadlock->is_asked[need->quantity] && need->least >= deadlock->asked[need->quantity])
            return true;
    }
    return false;
}

static const Need *lack_of(const Deadlock *deadlock, const Column *column) {
    EACH (const Need, need, column->needs) {
        if (is_lacking(deadlock, need)) return need;
    }
    return NULL;
}

static void find_stuck(Deadlock *deadlock) {
    Tree *tree = deadlock->tree;
    const Column *columns = tree->program->columns.items;
    EACH (const Coefficient, count, tree->counts)
        ARENA_PUSH(tree->ordering.scratch, deadlock->stuck, count->index);
    for (uint32_t before = 0; before != deadlock->stuck.count;) {
        before = deadlock->stuck.count;
        deadlock->stuck.count = 0;
        tree->effort += before;
        for (uint32_t i = 0; i < before; i++) {
            const uint32_t index = deadlock->stuck.items[i];
            if (lack_of(deadlock, &columns[index])) {
                deadlock->stuck.items[deadlock->stuck.count++] = index;
                continue;
            }
            EACH (const Coefficient, gain, columns[index].gains)
                deadlock->made[gain->index] +=
                    MAX(gain->value, 0) * simplex_value(&tree->lp, index);
        }
    }
}

static bool makes_what_is_asked(const Deadlock *deadlock, const Column *column) {
    EACH (const Coefficient, gain, column->gains) {
        if (gain->value > 0 && deadlock->is_asked[gain->index]) return true;
    }
    return false;
}

/* Begins with one need, and adds one for each stuck column that would help to meet them. */
static void close_over(Deadlock *deadlock, const Need *next) {
    const Column *columns = deadlock->tree->program->columns.items;
    EACH (const Need, need, deadlock->needs) deadlock->is_asked[need->quantity] = false;
    deadlock->needs.count = 0;
    while (next) {
        if (!deadlock->is_asked[next->quantity])
            ARENA_PUSH(deadlock->tree->ordering.scratch, deadlock->needs, *next);
        deadlock->is_asked[next->quantity] = true;
        deadlock->asked[next->quantity] = next->least;
        deadlock->tree->effort += 1 + deadlock->stuck.count / 2;
        next = NULL;
        for (uint32_t i = 0; i < deadlock->stuck.count && !next; i++) {
            const Column *column = &columns[deadlock->stuck.items[i]];
            if (makes_what_is_asked(deadlock, column) && !is_blocked(deadlock, column))
                next = lack_of(deadlock, column);
        }
    }
}

static void choose_needs(Deadlock *deadlock) {
    enum { MAX_TRIED = 24 };
    const Column *columns = deadlock->tree->program->columns.items;
    const Need *best = NULL;
    uint32_t fewest = UINT32_MAX;
    for (uint32_t i = 0; i < MIN(deadlock->stuck.count, MAX_TRIED) && fewest > 1; i++) {
        const Need *lack = lack_of(deadlock, &columns[deadlock->stuck.items[i]]);
        close_over(deadlock, lack);
        if (deadlock->needs.count < fewest) best = lack;
        fewest = MIN(fewest, deadlock->needs.count);
    }
    close_over(deadlock, best);
}

/* Either no column with one of those needs runs, or the first to run has its need met by others.
 * This is what makes a plan pay for its tools. */
static bool branch_on_deadlock(Tree *tree) {
    const Program *program = tree->program;
    Arena *scratch = tree->ordering.scratch;
    const uint32_t count = program->numeric->quantities.count;
    Deadlock deadlock = {tree, ARENA_NEW(scratch, double, count), ARENA_RAW(scratch, double, count),
                         ARENA_NEW(scratch, uint8_t, count)};
    tree->effort += count / 16;
    find_stuck(&deadlock);
    if (!deadlock.stuck.count) return false;
    choose_needs(&deadlock);
    CoefficientList sum = {0};
    EACH (const Need, need, deadlock.needs) {
        const double lacked = deadlock.asked[need->quantity] - start_of(program, need->quantity);
        sum.count = 0;
        EACH (const Coefficient, gain, program->balances[need->quantity].gains) {
            if (gain->value > 0 && !is_blocked(&deadlock, &program->columns.items[gain->index]))
                ARENA_PUSH(scratch, sum, (Coefficient){gain->index, MIN(gain->value, lacked)});
        }
        if (!sum.count) continue;
        const Row row = deem_row_of_sum(tree, (Coefficients){sum.items, sum.count});
        add_child(tree, row.variable, at_least(row, lacked));
    }
    sum.count = 0;
    for (uint32_t i = 0; i < program->columns.count; i++) {
        if (is_blocked(&deadlock, &program->columns.items[i]))
            ARENA_PUSH(scratch, sum, (Coefficient){i, 1});
    }
    tree->effort += program->columns.count / 4;
    const Row row = deem_row_of_sum(tree, (Coefficients){sum.items, sum.count});
    add_child(tree, row.variable, (Interval){-INFINITY, 0});
    return true;
}

static bool is_whole(double count) {
    return fabs(count - round(count)) < 1e-6;
}

static PseudoCost *pseudo_cost_of(Tree *tree, uint32_t variable) {
    while (tree->pseudo_costs.count <= variable)
        ARENA_PUSH(tree->program->arena, tree->pseudo_costs, (PseudoCost){0});
    return &tree->pseudo_costs.items[variable];
}

void deem_branch_learn(Tree *tree, double cost) {
    Branch *branch = &tree->branches.items[tree->at];
    if (branch->step == 0 || isinf(cost)) return;
    PseudoCost *learned[] = {pseudo_cost_of(tree, branch->variable), &tree->usual};
    for (int i = 0; i < 2; i++) {
        learned[i]->totals[branch->step > 0] +=
            MAX(cost - branch->before, 0) / MAX(fabs(branch->step), 0.05);
        learned[i]->counts[branch->step > 0]++;
    }
    branch->step = 0;
}

/* High if rounding either way is likely to raise the bound. */
static double promise_of(Tree *tree, uint32_t variable) {
    const PseudoCost *own = pseudo_cost_of(tree, variable);
    const double count = simplex_value(&tree->lp, variable);
    double promise = 1;
    for (int is_up = 0; is_up < 2; is_up++) {
        const PseudoCost *known = own->counts[is_up] ? own : &tree->usual;
        const double step = is_up ? ceil(count) - count : count - floor(count);
        promise *= MAX(step * known->totals[is_up] / MAX(known->counts[is_up], 1), 1e-6);
    }
    return promise;
}

/* Rounding up comes first, as making more than is needed seldom does harm. */
static void split(Tree *tree, uint32_t variable) {
    const double count = simplex_value(&tree->lp, variable);
    for (int is_up = 1; is_up >= 0; is_up--) {
        const double whole = is_up ? ceil(count) : floor(count);
        add_child(tree, variable, (Interval){is_up ? whole : -INFINITY, is_up ? INFINITY : whole});
        tree->branches.items[tree->branches.count - 1].step = whole - count;
        tree->branches.items[tree->branches.count - 1].before = tree->lp.bound;
    }
}

/* The sum of the column's group if that is not whole, and else the column. */
static uint32_t variable_to_split(Tree *tree, uint32_t column) {
    Program *program = tree->program;
    if (!tree->has_groups) deem_program_group(program, tree->ordering.scratch);
    tree->has_groups = true;
    if (program->columns.items[column].group == NO_INDEX) return column;
    const CoefficientList members = program->groups.items[program->columns.items[column].group];
    double total = 0;
    EACH (const Coefficient, member, members) total += simplex_value(&tree->lp, member->index);
    tree->effort += members.count / 8;
    if (is_whole(total)) return column;
    return deem_row_of_sum(tree, (Coefficients){members.items, members.count}).variable;
}

/* At first, products come before what they are made of, whose counts follow from theirs. Once there
 * is something to go by, the most promising split does. */
static bool branch_on_fraction(Tree *tree) {
    const bool has_learned = tree->usual.counts[0] + tree->usual.counts[1] >= SPLITS_TO_LEARN_FROM;
    uint32_t chosen = NO_INDEX;
    double best = -1;
    for (uint32_t at = tree->counts.count; at--;) {
        const Coefficient count = tree->counts.items[at];
        if (is_whole(count.value)) continue;
        const uint32_t variable = variable_to_split(tree, count.index);
        const bool has_substitutes =
            variable == count.index && tree->program->columns.items[variable].group != NO_INDEX;
        const double promise = has_learned ? promise_of(tree, variable) : !has_substitutes;
        if (promise > best) chosen = variable;
        best = MAX(best, promise);
        if (!has_learned && !has_substitutes) break;
    }
    if (chosen != NO_INDEX) split(tree, chosen);
    return chosen != NO_INDEX;
}

bool deem_branch(Tree *tree) {
    const NumericTask *numeric = tree->program->numeric;
    EACH (const Need, need, numeric->goal) {
        if (branch_on_ways(tree, &numeric->quantities.items[need->quantity])) return true;
    }
    return branch_on_fraction(tree) || branch_on_deadlock(tree);
}

void deem_branch_around(Tree *tree) {
    const Coefficient shortage = tree->ordering.shortage;
    const Row row =
        shortage.index == NO_INDEX ? (Row){NO_INDEX} : deem_row_of_balance(tree, shortage.index);
    if (row.variable != NO_INDEX) {
        const double total = simplex_value(&tree->lp, row.variable) * row.unit;
        add_child(tree, row.variable, at_least(row, total + MAX(shortage.value, 1e-3 * row.unit)));
    }
    EACH (const Coefficient, count, tree->counts) {
        if (count->value > 0.5)
            add_child(tree, count->index, (Interval){0, round(count->value) - 1});
    }
}
