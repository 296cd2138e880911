#include "planner/counting/tree.h"

enum { MAX_CELLS = 1 << 22, MAX_FAILURES = 16, LONGEST_PLUNGE = 256 };

void deem_tree_begin(Tree *tree) {
    const Program *program = tree->program;
    const uint32_t count = program->numeric->quantities.count;
    deem_simplex_begin(&tree->lp, program->costs, program->columns.count, program->arena);
    tree->balance_rows = ARENA_NEW(program->arena, Row, count);
    tree->totals = ARENA_NEW(program->arena, double, count);
    tree->too_long = INFINITY;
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
    tree->branches.count = tree->open.count = 0;
    ARENA_PUSH(program->arena, tree->branches, (Branch){NO_INDEX, NO_INDEX});
    tree->at = tree->plunge = tree->failures = 0;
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
    const double own = tree->at == NO_INDEX ? INFINITY : tree->branches.items[tree->at].bound;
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

static void give_up_branch(Tree *tree) {
    tree->given_up = MIN(tree->given_up, tree->branches.items[tree->at].bound);
}

/* Going straight on finds a plan soon, and taking the lowest bound proves one soon. */
static void go_on_to_children(Tree *tree) {
    const double bound = tree->branches.items[tree->at].bound;
    const double lowest = MIN(lowest_open(tree), bound);
    const bool plunges = tree->children.count && ++tree->plunge < LONGEST_PLUNGE &&
                         bound <= lowest + (tree->ceiling - lowest) / 4;
    for (uint32_t i = plunges; i < tree->children.count; i++)
        keep_open(tree, tree->children.items[i]);
    tree->at = NO_INDEX;
    if (plunges) enter(tree, tree->children.items[0]);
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
    tree->too_long = deem_tree_bound(tree);
    tree->steps_over = ceil(length - 1e-6);
}

static TreeNews try_solution(Tree *tree) {
    ARRAY(Chore) chores = {0};
    const ArenaMark mark = arena_mark(tree->ordering.scratch);
    double cost = 0;
    EACH (const Coefficient, count, tree->counts) {
        const Chore chore = {count->index, (uint32_t)round(count->value)};
        cost += chore.count * tree->program->costs[chore.column];
        if (chore.count &&
            !(tree->ordering.skips_modes && tree->program->columns.items[chore.column].is_switch))
            ARENA_PUSH(tree->ordering.scratch, chores, chore);
    }
    const bool is_ordered =
        deem_ordering_find(&tree->ordering, (Chores){chores.items, chores.count});
    arena_rewind(tree->ordering.scratch, mark);
    if (!is_ordered || is_cheaper(tree->branches.items[tree->at].bound, cost)) give_up_branch(tree);
    if (!is_ordered) {
        if (++tree->failures == MAX_FAILURES) return TREE_HAS_ENDED;
        deem_branch_around(tree);
        go_on_to_children(tree);
        return TREE_GOES_ON;
    }
    tree->ceiling = MIN(tree->ceiling, cost);
    tree->at = NO_INDEX;
    if (tree->ordering.order.cost >= tree->best.cost) return TREE_GOES_ON;
    sequence_copy(tree->program->arena, &tree->best, &tree->ordering.order);
    return TREE_HAS_IMPROVED;
}

static double rounded_bound(const Tree *tree) {
    const double bound = MAX(tree->lp.bound, 0), grain = tree->program->grain;
    return grain > 1e-6 * bound ? grain * MAX(ceil(bound / grain * (1 - 1e-9) - 1e-6), 0) : bound;
}

static TreeNews examine(Tree *tree) {
    Branch *branch = &tree->branches.items[tree->at];
    branch->bound = MAX(branch->bound, rounded_bound(tree));
    if (!is_cheaper(branch->bound, tree->ceiling)) {
        tree->at = NO_INDEX;
        return TREE_GOES_ON;
    }
    const double length = read_solution(tree);
    if (deem_rows_add_broken(tree)) return TREE_GOES_ON;
    /* Whole counts may be fewer than these, so a solution that is a little too long is branched. */
    const bool is_hopeless = !tree->steps_over && length > 2.0 * tree->max_steps + 64;
    tree->children.count = 0;
    if (!is_hopeless && deem_branch(tree)) {
        go_on_to_children(tree);
    } else if (length > tree->max_steps + 0.5) {
        limit_steps(tree, length);
    } else {
        return try_solution(tree);
    }
    return TREE_GOES_ON;
}

static bool is_too_large(const Tree *tree) {
    return tree->branches.count > tree->max_branches ||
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
        if (!is_cheaper(lowest_open(tree), tree->ceiling)) {
            tree->open.count = 0;
            return TREE_HAS_ENDED;
        }
        tree->plunge = 0;
        enter(tree, ~heap_take(&tree->open).item);
    }
    const LpStatus status = deem_simplex_solve(&tree->lp);
    if (status == LP_OPTIMAL) return examine(tree);
    if (status == LP_UNSTABLE) give_up_branch(tree);
    if (status != LP_PAUSED) tree->at = NO_INDEX;
    return TREE_GOES_ON;
}
