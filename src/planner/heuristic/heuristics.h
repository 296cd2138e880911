/* What is worked out about a task to steer its searches. None of it depends on the start, so it is
 * kept with the task. It is made only as a search proves hard enough to repay it. */
#ifndef DEEM_PLANNER_HEURISTIC_HEURISTICS_H
#define DEEM_PLANNER_HEURISTIC_HEURISTICS_H

#include "planner/ground/moves.h"
#include "planner/ground/rules.h"
#include "planner/heuristic/linear.h"

/* For a task with few states: the best operator in each. */
typedef struct Policy {
    const uint16_t *moves; /* indexed by the packed state; null if the task is too large */
} Policy;

enum { POLICY_AT_GOAL = 0xfffe, POLICY_DEAD_END = 0xffff };

Policy deem_policy_make(Evaluator *evaluator, Arena *arena, Arena *scratch);

/* One field's part in a linear or a tabled estimate. */
typedef struct Digit {
    uint32_t word, shift;
    uint64_t mask;
    uint32_t weight;
} Digit;

/* The cheapest way to the goal from each state of a few fields, with the others ignored. */
typedef struct PatternDatabase {
    SLICE(Digit) digits;
    const float *distances;
    uint64_t work;
    uint32_t uses; /* cases of rules that it was made from, of which four are worth a node */
} PatternDatabase;

/* Each unit by which a number is short of `target` is sure to cost `price`. */
typedef struct Potential {
    const Field *field;
    double target;
    double scale; /* from the stored number to units; negative for one that has to fall */
    double price;
    bool is_whole;      /* units come only whole */
    double least, most; /* of the shortfall, which is negative for a surplus that others can use */
} Potential;

typedef SLICE(Potential) Potentials;

/* Takes what the prices account for out of `costs`, which has one for each rule. */
Potentials deem_potentials_make(const Task *task, const Rules *rules, float *costs, Arena *arena,
                                Arena *scratch);

typedef ARRAY(Indexes) Patterns;

/* Sets of fields whose tables have about `entries` entries in all. */
Patterns deem_patterns_choose(const Task *task, const Rules *rules, uint32_t entries, Arena *arena,
                              Arena *scratch);

/* A table in the making, all of which lies in `scratch`. */
typedef struct Projection TableMaker;

/* Unless it `is_last`, the table takes what it accounts for out of `costs` when it is done. Then
 * the tables can be added up and still never overestimate. */
TableMaker *deem_table_begin(const Task *task, const Rules *rules, Indexes fields, float *costs,
                             bool is_last, uint32_t most_uses, Arena *scratch);

/* So far. A table that would have more than `most_uses` is given up, and holds only 0. */
uint32_t deem_table_uses(const TableMaker *maker);

/* False if it has paused, which it does only once the table's work is sure to be above `work`. */
bool deem_table_make(TableMaker *maker, uint64_t work, Arena *arena, PatternDatabase *table);

/* One estimate of the cost to come. A later level has larger tables. */
typedef struct Level {
    float *costs; /* null until it is begun */
    Potentials potentials;
    Patterns patterns;
    ARRAY(PatternDatabase) tables; /* those made so far */
} Level;

enum { MAX_LEVELS = 5 };

typedef struct Heuristics {
    bool has_policy, has_rules;
    bool has_begun_rules;
    Policy policy;
    Rules rules;
    Level levels[MAX_LEVELS];
} Heuristics;

/* Infinite for a state from which the goal cannot be reached. */
static ALWAYS_INLINE float level_estimate(const Level *level, const uint64_t *state,
                                          uint32_t words) {
    float total = 0;
    EACH (const PatternDatabase, table, level->tables) {
        uint32_t index = 0;
        for (uint32_t i = 0; i < table->digits.count; i++) {
            const Digit *digit = &table->digits.items[i];
            index += (uint32_t)(state[words == 1 ? 0 : digit->word] >> digit->shift & digit->mask) *
                     digit->weight;
        }
        total += table->distances[index];
    }
    if (!level->potentials.count) return total;
    double owed = 0;
    EACH (const Potential, price, level->potentials) {
        double units =
            (price->target - amount_in(price->field, code_in(price->field, state))) * price->scale;
        if (price->is_whole) units = ceil(units - 1e-6);
        owed += price->price * MAX(MIN(units, price->most), price->least);
    }
    return total + (float)MIN(MAX(owed, 0), 1e30);
}

#endif
