/* Groups like recipes, such as sticks from oak and sticks from birch.
 *
 * A solver that is denied half a batch of one merely turns to the next. Branching on the sum of the
 * group rules that out at once. Any sum of counts is whole, so a poor grouping is only slow. */
#include "planner/counting/program.h"

enum { MAX_ROUNDS = 8, MAX_GAINS = 16 };

typedef struct Grouper {
    Program *program;
    uint32_t *parents; /* for each quantity: a union-find of those that stand in for each other */
    bool has_joined;
} Grouper;

static uint32_t kind_of(const Grouper *grouper, uint32_t quantity) {
    uint32_t *parents = grouper->parents;
    while (parents[quantity] != quantity) quantity = parents[quantity] = parents[parents[quantity]];
    return quantity;
}

/* Of what a column makes, and of how much of each thing it uses, but not of which. */
static uint64_t shape_of(const Grouper *grouper, const Column *column) {
    uint64_t hash = 0;
    EACH (const Coefficient, gain, column->gains)
        hash += hash_number(gain->value > 0 ? kind_of(grouper, gain->index) + 1 : 0, gain->value);
    return hash;
}

static bool uses_kind(const Grouper *grouper, const Column *column, uint32_t quantity) {
    EACH (const Coefficient, gain, column->gains) {
        if (kind_of(grouper, gain->index) == kind_of(grouper, quantity)) return true;
    }
    return false;
}

static void join_ingredients(Grouper *grouper, const Column *a, const Column *b) {
    if (a->gains.count > MAX_GAINS) return;
    EACH (const Coefficient, own, a->gains) {
        if (own->value > 0 || uses_kind(grouper, b, own->index)) continue;
        EACH (const Coefficient, other, b->gains) {
            if (other->value != own->value || uses_kind(grouper, a, other->index)) continue;
            grouper->parents[kind_of(grouper, own->index)] = kind_of(grouper, other->index);
            grouper->has_joined = true;
            break;
        }
    }
}

void deem_program_group(Program *program, Arena *scratch) {
    const uint32_t count = program->columns.count;
    Column *columns = program->columns.items;
    Grouper grouper = {program, ARENA_RAW(scratch, uint32_t, program->numeric->quantities.count),
                       true};
    for (uint32_t i = 0; i < program->numeric->quantities.count; i++) grouper.parents[i] = i;
    uint32_t *leaders = ARENA_RAW(scratch, uint32_t, count);
    Map by_shape = {0};
    for (int round = 0; round < MAX_ROUNDS && grouper.has_joined; round++) {
        grouper.has_joined = false;
        deem_map_clear(&by_shape);
        /* From products to raw materials, so that one round goes far. */
        for (uint32_t i = count; i--;) {
            const uint64_t shape = shape_of(&grouper, &columns[i]);
            leaders[i] = map_get(&by_shape, shape);
            if (leaders[i] == NO_INDEX) {
                deem_map_put(scratch, &by_shape, shape, i);
            } else {
                join_ingredients(&grouper, &columns[i], &columns[leaders[i]]);
            }
        }
        program->effort += 4 * (uint64_t)count;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (leaders[i] == NO_INDEX) continue;
        Column *leader = &columns[leaders[i]];
        if (leader->group == NO_INDEX) {
            leader->group = program->groups.count;
            ARENA_PUSH(program->arena, program->groups, (CoefficientList){0});
            ARENA_PUSH(program->arena, program->groups.items[leader->group],
                       (Coefficient){leaders[i], 1});
        }
        columns[i].group = leader->group;
        ARENA_PUSH(program->arena, program->groups.items[leader->group], (Coefficient){i, 1});
    }
}
