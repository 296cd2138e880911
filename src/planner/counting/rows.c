/* The rows of the solver. */
#include "planner/counting/tree.h"

/* The solver cannot weigh numbers against each other that lie further apart than this. */
#define WIDEST_RATIO 1e10
#define MOST_UNITS 1e7

static Row add_row(Tree *tree, Coefficients sum) {
    bool has_loss = false;
    double divisor = 0, smallest = INFINITY, largest = 0;
    EACH (const Coefficient, term, sum) {
        has_loss |= term->value < 0;
        smallest = MIN(smallest, fabs(term->value));
        largest = MAX(largest, fabs(term->value));
    }
    if (isinf(largest) || largest > smallest * WIDEST_RATIO) return (Row){NO_INDEX, 1};
    EACH (const Coefficient, term, sum) divisor = common_divisor(fabs(term->value), divisor);
    const bool is_whole = divisor * 1024 >= smallest && divisor * MOST_UNITS >= largest;
    Row row = {0, !sum.count ? 1 : is_whole ? divisor : smallest, is_whole};
    Coefficient *units = ARENA_RAW(tree->ordering.scratch, Coefficient, sum.count);
    for (uint32_t i = 0; i < sum.count; i++)
        units[i] = (Coefficient){sum.items[i].index, sum.items[i].value / row.unit};
    row.variable = deem_simplex_add_row(&tree->lp, (Coefficients){units, sum.count},
                                        (Interval){has_loss ? -INFINITY : 0, INFINITY});
    return row;
}

static bool is_row_of(const Tree *tree, Row row, Coefficients sum) {
    const Coefficients own = tree->lp.rows.items[row.variable - tree->lp.width].sum;
    for (uint32_t i = 0; own.count == sum.count && i < sum.count; i++) {
        if (own.items[i].index != sum.items[i].index ||
            own.items[i].value != sum.items[i].value / row.unit)
            return false;
    }
    return own.count == sum.count;
}

Row deem_row_of_sum(Tree *tree, Coefficients sum) {
    uint64_t hash = 0;
    EACH (const Coefficient, term, sum) hash = hash_number(hash + term->index, term->value);
    tree->effort += 1 + sum.count / 2;
    const uint32_t known = map_get(&tree->rows_by_hash, hash);
    if (known != NO_INDEX && is_row_of(tree, tree->rows.items[known], sum))
        return tree->rows.items[known];
    const Row row = add_row(tree, sum);
    if (row.variable == NO_INDEX) return row;
    deem_map_put(tree->program->arena, &tree->rows_by_hash, hash, tree->rows.count);
    ARENA_PUSH(tree->program->arena, tree->rows, row);
    return row;
}

Row deem_row_of_balance(Tree *tree, uint32_t quantity) {
    const Balance *balance = &tree->program->balances[quantity];
    Row *row = &tree->balance_rows[quantity];
    if (row->unit) return *row;
    *row = balance->is_counted
               ? add_row(tree, (Coefficients){balance->gains.items, balance->gains.count})
               : (Row){NO_INDEX, 1};
    if (row->variable == NO_INDEX) return *row;
    LpVariable *variable = &tree->lp.variables.items[row->variable];
    variable->given = at_least(*row, balance->least - start_of(tree->program, quantity));
    variable->bounds = variable->given;
    return *row;
}

bool deem_rows_add_broken(Tree *tree) {
    const Program *program = tree->program;
    const uint32_t before = tree->lp.rows.count;
    EACH (const Coefficient, count, tree->counts) {
        EACH (const Coefficient, gain, program->columns.items[count->index].gains) {
            const double total = start_of(program, gain->index) + tree->totals[gain->index];
            if (total < program->balances[gain->index].least - 1e-9)
                deem_row_of_balance(tree, gain->index);
        }
    }
    return tree->lp.rows.count > before;
}
