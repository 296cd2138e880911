#include "planner/counting/program.h"

typedef struct Usage {
    ARRAY(uint32_t) waiting; /* the operators that need more of it than there is at the start */
    uint32_t needers, lowerers, raisers;
    bool is_wanted;
} Usage;

typedef struct Builder {
    Program *program;
    const NumericTask *numeric;
    const Task *task;
    Arena *scratch;
    Usage *usages;
    uint8_t *is_useful;
    ARRAY(uint32_t) wanted, order;
    Map by_hash;
} Builder;

static void want(Builder *builder, Needs needs, bool is_goal) {
    EACH (const Need, need, needs) {
        Usage *usage = &builder->usages[need->quantity];
        Balance *balance = &builder->program->balances[need->quantity];
        const bool is_new = !usage->is_wanted;
        balance->most_needed = is_new ? need->least : MAX(balance->most_needed, need->least);
        /* What the goal needs is never one operator's own. */
        usage->needers += is_goal ? 2 : 1;
        usage->is_wanted = true;
        if (is_new) ARENA_PUSH(builder->scratch, builder->wanted, need->quantity);
        if (!is_new || !is_goal) continue;
        EACH (const Needs, way, builder->numeric->quantities.items[need->quantity].ways)
            want(builder, *way, true);
    }
}

static void find_useful(Builder *builder) {
    const NumericTask *numeric = builder->numeric;
    want(builder, numeric->goal, true);
    for (uint32_t at = 0; at < builder->wanted.count; at++) {
        EACH (const Gain, gain, numeric->quantities.items[builder->wanted.items[at]].gains) {
            if (gain->most <= 0 || builder->is_useful[gain->op]) continue;
            builder->is_useful[gain->op] = true;
            want(builder, numeric->actions[gain->op].needs, false);
        }
    }
}

/* Lists the useful operators as they come within reach, which leaves out those that never do. */
static void put_in_order(Builder *builder) {
    const uint32_t count = builder->task->operators.count;
    uint32_t *unmet = ARENA_NEW(builder->scratch, uint32_t, count);
    for (uint32_t op = 0; op < count; op++) {
        if (!builder->is_useful[op]) continue;
        EACH (const Need, need, builder->numeric->actions[op].needs) {
            if (start_of(builder->program, need->quantity) >= need->least) continue;
            ARENA_PUSH(builder->scratch, builder->usages[need->quantity].waiting, op);
            unmet[op]++;
        }
        if (!unmet[op]) ARENA_PUSH(builder->scratch, builder->order, op);
    }
    for (uint32_t at = 0; at < builder->order.count; at++) {
        EACH (const Gain, gain, builder->numeric->actions[builder->order.items[at]].gains) {
            Usage *usage = &builder->usages[gain->quantity];
            usage->lowerers += gain->most < 0;
            usage->raisers += gain->most > 0;
            if (gain->most <= 0 || usage->raisers > 1) continue;
            EACH (const uint32_t, op, usage->waiting) {
                if (!--unmet[*op]) ARENA_PUSH(builder->scratch, builder->order, *op);
            }
        }
    }
}

/* A quantity ends no lower than where the last operator to lower it can have left it. */
static void bound_quantities(Builder *builder) {
    Program *program = builder->program;
    const Quantity *quantities = builder->numeric->quantities.items;
    EACH (const uint32_t, index, builder->wanted) {
        Balance *balance = &program->balances[*index];
        balance->least = quantities[*index].start;
        const Usage *usage = &builder->usages[*index];
        balance->is_counted =
            usage->lowerers || usage->raisers || balance->least < balance->most_needed;
    }
    EACH (const uint32_t, op, builder->order) {
        const NumericAction *action = &builder->numeric->actions[*op];
        program->limits[*op] = INFINITY;
        EACH (const Gain, gain, action->gains) {
            const Usage *usage = &builder->usages[gain->quantity];
            if (gain->most >= 0 || !usage->is_wanted) continue;
            const Quantity *quantity = &quantities[gain->quantity];
            Balance *balance = &program->balances[gain->quantity];
            const double needed = least_needed(action->needs, gain->quantity);
            balance->least = MIN(balance->least, MAX(needed, quantity->lowest) + gain->most);
            if (usage->needers > 1 || usage->lowerers > 1 || usage->raisers || isinf(needed))
                continue;
            balance->is_counted = false;
            const double limit = floor((balance->least - quantity->start) / gain->most + 1e-6);
            program->limits[*op] = MIN(program->limits[*op], limit);
        }
    }
    EACH (const uint32_t, index, builder->wanted)
        program->balances[*index].floor = program->balances[*index].least;
    EACH (const Need, need, builder->numeric->goal) {
        Balance *balance = &program->balances[need->quantity];
        balance->least = MAX(balance->least, need->least);
    }
}

/* Of what is never used up, more than is ever needed is of no use. */
static Column column_for(Builder *builder, uint32_t op) {
    const Program *program = builder->program;
    const NumericAction *action = &builder->numeric->actions[op];
    const Operator *changer = &builder->task->operators.items[op];
    Coefficient *gains = ARENA_RAW(program->arena, Coefficient, action->gains.count);
    Need *needs = ARENA_RAW(program->arena, Need, action->needs.count);
    Column column = {.gains = {gains}, {needs}, .group = NO_INDEX};
    column.is_switch = only_switches(builder->numeric->modes, changer);
    EACH (const Gain, gain, action->gains) {
        const Balance *balance = &program->balances[gain->quantity];
        const Usage *usage = &builder->usages[gain->quantity];
        column.runs_out |= gain->most < 0 && usage->is_wanted && !usage->raisers;
        if (!balance->is_counted || gain->most == 0) continue;
        const double lacked = balance->most_needed - start_of(program, gain->quantity);
        const bool is_capped = lacked > 0 && !usage->lowerers;
        gains[column.gains.count++] =
            (Coefficient){gain->quantity, is_capped ? MIN(gain->most, lacked) : gain->most};
    }
    EACH (const Need, need, action->needs) {
        if (program->balances[need->quantity].is_counted) needs[column.needs.count++] = *need;
    }
    return column;
}

static bool are_alike(const Column *a, const Column *b) {
    if (a->gains.count != b->gains.count || a->needs.count != b->needs.count ||
        a->is_switch != b->is_switch)
        return false;
    for (uint32_t i = 0; i < a->gains.count; i++) {
        const Coefficient own = a->gains.items[i], other = b->gains.items[i];
        if (own.index != other.index || own.value != other.value) return false;
    }
    EACH (const Need, need, a->needs) {
        if (least_needed(b->needs, need->quantity) != need->least) return false;
    }
    return true;
}

static uint32_t find_column(Builder *builder, const Column *column, double cost) {
    Program *program = builder->program;
    uint64_t hash = hash_number(0, cost);
    EACH (const Coefficient, gain, column->gains) hash += hash_number(gain->index, gain->value);
    EACH (const Need, need, column->needs) hash += hash_number(~need->quantity, need->least);
    for (uint32_t known; (known = map_get(&builder->by_hash, hash)) != NO_INDEX; hash++) {
        if (program->costs[known] == cost && are_alike(&program->columns.items[known], column))
            return known;
    }
    const uint32_t index = program->columns.count;
    deem_map_put(builder->scratch, &builder->by_hash, hash, index);
    ARENA_PUSH(program->arena, program->columns, *column);
    program->costs[index] = cost;
    program->grain = common_divisor(cost, program->grain);
    EACH (const Coefficient, gain, column->gains) {
        ARENA_PUSH(program->arena, program->balances[gain->index].gains,
                   (Coefficient){index, gain->value});
    }
    EACH (const Need, need, column->needs) {
        if (start_of(program, need->quantity) >= need->least) continue;
        ARENA_PUSH(program->arena, program->balances[need->quantity].waiting, index);
        program->columns.items[index].lacks++;
    }
    return index;
}

Program deem_program_make(const NumericTask *numeric, Arena *arena, Arena *scratch) {
    const Task *task = numeric->evaluator->task;
    const uint32_t count = task->operators.count;
    Program program = {numeric, arena};
    program.balances = ARENA_NEW(arena, Balance, numeric->quantities.count);
    program.limits = ARENA_NEW(arena, double, count);
    program.column_of = ARENA_RAW(arena, uint32_t, count);
    for (uint32_t op = 0; op < count; op++) program.column_of[op] = NO_INDEX;
    Builder builder = {&program, numeric, task, scratch};
    builder.usages = ARENA_NEW(scratch, Usage, numeric->quantities.count);
    builder.is_useful = ARENA_NEW(scratch, uint8_t, count);
    find_useful(&builder);
    put_in_order(&builder);
    bound_quantities(&builder);
    program.costs = ARENA_RAW(arena, double, builder.order.count);
    ARENA_RESERVE(arena, program.columns, builder.order.count);
    EACH (const uint32_t, op, builder.order) {
        const Column column = column_for(&builder, *op);
        const uint32_t index = find_column(&builder, &column, numeric->actions[*op].cost);
        ARENA_PUSH(arena, program.columns.items[index].members, *op);
        program.column_of[*op] = index;
    }
    program.effort = count + 16 * (uint64_t)builder.order.count;
    return program;
}
