#include "planner/counting/tree.h"

enum { MAX_CELLS = 1 << 22, MAX_FAILURES = 16, LONGEST_PLUNGE = 256 };

void deem_tree_begin(Tree *tree) {
    const Program *program = tree->program;
    const uint32_t count = program->numeric->quantities.count;
    deem_simplex_begin(&tree->lp, program->costs, program->columns.count, program->arena);
    tree->balance_rows = ARENA_NEW(program->arena, Row, count);
    tree->totals = ARENA_NEW(program->arena, double, count);
    tree->excess_cost = INFINITY;
    deem_tree_restart(tree, NULL, INFINITY);
}

void deem_tree_restart(Tree *tree, const uint8_t *is_banned, double ceiling) {
    const Program *program = tree->program;
    for (uint32_t i = 0; i < program->columns.count; i++) {
        double *limit = &tree->lp.variables.items[i].given.high;
        *limit = 0;
        EACH (const uint32_t, op, program->columns.items[i].members)
            *limit += is_banned && is_banned[*op] ? 0 : program->limits[*op];
    }
    deem_simplex_relax(&tree->lp);
    tree->effort += program->columns.count / 2;
    tree->branches.count = tree->open.count = tree->children.count = 0;
    ARENA_PUSH(program->arena, tree->branches, (Branch){NO_INDEX, NO_INDEX});
    tree->at = tree->plunge = tree->failures = 0;
    tree->complete_at = 0;
    tree->ceiling = ceiling;
    tree->given_up = tree->best.cost = INFINITY;
}

/* Of equals the newest comes first, so that the search goes deep among them. */
static void keep_open(Tree *tree, uint32_t branch) {
    heap_add(tree->program->arena, &tree->open,
             (Ranked){rank_of(tree->branches.items[branch].bound), ~branch});
}

static double lowest_open(const Tree *tree) {
    return tree->open.count ? tree->branches.items[~tree->open.items[0].item].bound : INFINITY;
}

double deem_tree_bound(const Tree *tree) {
    double own = tree->at == NO_INDEX ? INFINITY : tree->branches.items[tree->at].bound;
    EACH (const uint32_t, child, tree->children) own = MIN(own, tree->branches.items[*child].bound);
    return MIN(MIN(own, lowest_open(tree)), MIN(tree->given_up, tree->ceiling));
}

static void enter(Tree *tree, uint32_t index) {
    tree->at = index;
    deem_simplex_relax(&tree->lp);
    tree->effort += tree->lp.variables.count / 8;
    for (const Branch *branch = &tree->branches.items[index]; branch->parent != NO_INDEX;
         branch = &tree->branches.items[branch->parent], tree->effort++) {
        if (branch->variable != NO_INDEX)
            simplex_narrow(&tree->lp, branch->variable, branch->within);
    }
}

void deem_tree_narrow(Tree *tree, uint32_t variable, Interval within) {
    const Branch branch = {tree->at, variable, within, tree->branches.items[tree->at].bound};
    tree->at = tree->branches.count;
    ARENA_PUSH(tree->program->arena, tree->branches, branch);
    simplex_narrow(&tree->lp, variable, within);
}

static void give_up_branch(Tree *tree) {
    tree->given_up = MIN(tree->given_up, tree->branches.items[tree->at].bound);
}

static void set_children_aside(Tree *tree) {
    EACH (const uint32_t, child, tree->children) keep_open(tree, *child);
    tree->children.count = 0;
}

/* Going straight on finds a plan soon, and taking the lowest bound proves one soon. */
static uint32_t choose_next(Tree *tree) {
    const double bound =
        tree->children.count ? tree->branches.items[tree->children.items[0]].bound : 0;
    const double lowest = MIN(lowest_open(tree), bound);
    if (tree->children.count && ++tree->plunge < LONGEST_PLUNGE &&
        bound <= lowest + (tree->ceiling - lowest) / 4) {
        const uint32_t first = tree->children.items[0];
        memmove(tree->children.items, tree->children.items + 1,
                --tree->children.count * sizeof first);
        return first;
    }
    set_children_aside(tree);
    tree->plunge = 0;
    return is_cheaper(lowest_open(tree), tree->ceiling) ? ~heap_take(&tree->open).item : NO_INDEX;
}

/* Returns the length of the solution. */
static double read_solution(Tree *tree) {
    const Column *columns = tree->program->columns.items;
    EACH (const Coefficient, count, tree->counts) {
        EACH (const Coefficient, gain, columns[count->index].gains) tree->totals[gain->index] = 0;
    }
    tree->counts.count = 0;
    double length = 0;
    for (uint32_t i = 0; i < tree->lp.width; i++) {
        const double count = simplex_value(&tree->lp, i);
        if (count < 1e-7) continue;
        ARENA_PUSH(tree->program->arena, tree->counts, (Coefficient){i, count});
        EACH (const Coefficient, gain, columns[i].gains)
            tree->totals[gain->index] += count * gain->value;
        length += count;
    }
    tree->effort += 8 + tree->lp.width / 8 + tree->counts.count;
    return length;
}

static void limit_steps(Tree *tree, double length) {
    Coefficient *all = ARENA_RAW(tree->ordering.scratch, Coefficient, tree->lp.width);
    for (uint32_t i = 0; i < tree->lp.width; i++) all[i] = (Coefficient){i, 1};
    deem_simplex_add_row(&tree->lp, (Coefficients){all, tree->lp.width},
                         (Interval){-INFINITY, tree->max_steps});
    tree->excess_cost = deem_tree_bound(tree);
    tree->excess_length = ceil(length - 1e-6);
}

static bool take_order(Tree *tree) {
    const Sequence *order = &tree->ordering.order;
    if (order->cost >= tree->best.cost || order->ops.count > tree->max_steps) return false;
    tree->ceiling = MIN(tree->ceiling, order->cost);
    sequence_copy(tree->program->arena, &tree->best, order);
    return true;
}

static bool complete_solution(Tree *tree) {
    const Coefficients counts = {tree->counts.items, tree->counts.count};
    return deem_ordering_complete(&tree->ordering, counts, tree->max_steps) && take_order(tree);
}

static bool try_solution(Tree *tree) {
    ARRAY(Chore) list = {0};
    EACH (const Coefficient, count, tree->counts) {
        const Chore chore = {count->index, (uint32_t)round(count->value)};
        if (chore.count) ARENA_PUSH(tree->ordering.scratch, list, chore);
    }
    const Chores chores = {list.items, list.count};
    const double bound = tree->branches.items[tree->at].bound;
    bool is_ordered = deem_ordering_find(&tree->ordering, chores, false), has_improved = false;
    if (!is_ordered) {
        has_improved = complete_solution(tree);
        if (!is_cheaper(bound, tree->ceiling) || deem_branch_on_prefix(tree)) return has_improved;
        /* A search for an order is dear, so it waits until no other branch may do better. */
        if (is_cheaper(lowest_open(tree), bound)) {
            keep_open(tree, tree->at);
            return has_improved;
        }
        is_ordered = deem_ordering_find(&tree->ordering, chores, true);
    }
    if (is_ordered) has_improved |= take_order(tree);
    if (is_cheaper(bound, tree->ceiling)) give_up_branch(tree);
    if (!is_ordered) {
        tree->failures++;
        deem_branch_around(tree);
    }
    return has_improved;
}

static double rounded_bound(const Tree *tree) {
    const double bound = MAX(tree->lp.bound, 0), grain = tree->program->grain;
    return grain > 1e-6 * bound ? grain * MAX(ceil(bound / grain * (1 - 1e-9) - 1e-6), 0) : bound;
}

/* The least bound that rounds up to the ceiling. */
static double cutoff_of(const Tree *tree) {
    const double grain = tree->program->grain;
    if (!(grain > 1e-4 * tree->ceiling)) return tree->ceiling;
    return grain * (ceil(tree->ceiling / grain - 1e-6) - 0.999);
}

static TreeNews examine(Tree *tree) {
    Branch *branch = &tree->branches.items[tree->at];
    branch->bound = MAX(branch->bound, rounded_bound(tree));
    if (!is_cheaper(branch->bound, tree->ceiling)) {
        tree->at = NO_INDEX;
        return TREE_GOES_ON;
    }
    const double length = read_solution(tree);
    if (deem_rows_add_broken(tree) || deem_add_landmark(tree)) return TREE_GOES_ON;
    /* Whole counts may be fewer than these, so a solution that is a little too long is branched. */
    const bool is_hopeless = !tree->excess_length && length > 2.0 * tree->max_steps + 64;
    bool has_improved = false;
    set_children_aside(tree);
    if (!is_hopeless && deem_branch(tree)) {
        if (tree_effort(tree) >= tree->complete_at) {
            const uint64_t before = tree_effort(tree);
            has_improved = complete_solution(tree);
            tree->complete_at = tree_effort(tree) + 4 * (tree_effort(tree) - before);
        }
        tree->at = NO_INDEX;
    } else if (length > tree->max_steps + 0.5) {
        limit_steps(tree, length);
    } else {
        has_improved = try_solution(tree);
        tree->at = NO_INDEX;
    }
    return has_improved ? TREE_HAS_IMPROVED : TREE_GOES_ON;
}

static bool is_too_large(const Tree *tree) {
    return tree->branches.count > tree->max_branches || tree->failures >= MAX_FAILURES ||
           (uint64_t)tree->lp.rows.count * tree->lp.width > MAX_CELLS;
}

TreeNews deem_tree_advance(Tree *tree) {
    arena_reset(tree->ordering.scratch);
    if (is_too_large(tree)) return TREE_HAS_ENDED;
    while (tree->goal_rows < tree->program->numeric->goal.count) {
        deem_row_of_balance(tree, tree->program->numeric->goal.items[tree->goal_rows++].quantity);
        if (is_too_large(tree)) return TREE_HAS_ENDED;
    }
    if (tree->at == NO_INDEX) {
        const uint32_t next = choose_next(tree);
        if (next == NO_INDEX) {
            tree->open.count = 0;
            return TREE_HAS_ENDED;
        }
        enter(tree, next);
    }
    tree->lp.cutoff = cutoff_of(tree);
    const LpStatus status = deem_simplex_solve(&tree->lp);
    if (status != LP_PAUSED)
        deem_branch_learn(tree, status == LP_OPTIMAL ? tree->lp.bound : tree->ceiling);
    if (status == LP_OPTIMAL) return examine(tree);
    if (status == LP_UNSTABLE) give_up_branch(tree);
    if (status != LP_PAUSED) tree->at = NO_INDEX;
    return TREE_GOES_ON;
}
