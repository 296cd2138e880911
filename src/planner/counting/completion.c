/* Makes a plan of counts that are too few, or not whole, or go round in a circle. What they cannot
 * supply when it is asked for is made by the recipe that is cheapest from nothing. */
#include "base/heap.h"
#include "planner/counting/ordering.h"

/* How much dearer a recipe counts as, if it cannot be repeated for ever. */
#define LAST_RESORT 1e6

/* A column that is being worked towards, for the sake of a need. */
typedef struct Request {
    uint32_t column;
    const Need *need;
    bool is_counted;
} Request;

typedef struct Completer {
    Ordering *ordering;
    const Program *program;
    double *left;          /* for each column */
    uint8_t *is_requested; /* for each column */
    ARRAY(Request) requests;
} Completer;

static void offer_recipe(const Program *program, uint32_t column, double price, double *prices,
                         uint32_t *recipes, Heap *open, Arena *scratch) {
    EACH (const Coefficient, gain, program->columns.items[column].gains) {
        const double each = price / MIN(gain->value, 2);
        if (gain->value < 0 || (recipes[gain->index] != NO_INDEX && each >= prices[gain->index]))
            continue;
        prices[gain->index] = each;
        recipes[gain->index] = column;
        heap_add(scratch, open, (Ranked){rank_of(each), gain->index});
    }
}

/* A recipe is settled before any that needs its product, so following them comes to an end. */
static const uint32_t *choose_recipes(Ordering *ordering) {
    const Program *program = ordering->program;
    const uint32_t count = program->numeric->quantities.count;
    Arena *scratch = ordering->scratch;
    uint32_t *recipes =
        memset(ARENA_RAW(ordering->arena, uint32_t, count), 0xff, 4 * (size_t)count);
    double *prices = ARENA_NEW(scratch, double, count);
    double *costs = arena_copy(scratch, program->costs, program->columns.count, sizeof *costs);
    uint32_t *lacks = ARENA_RAW(scratch, uint32_t, program->columns.count);
    Heap open = {0};
    for (uint32_t i = 0; i < program->columns.count; i++) {
        if (program->columns.items[i].runs_out) costs[i] = (costs[i] + 1) * LAST_RESORT;
        lacks[i] = program->columns.items[i].lacks;
        if (!lacks[i]) offer_recipe(program, i, costs[i], prices, recipes, &open, scratch);
    }
    while (open.count) {
        const uint32_t quantity = heap_take(&open).item;
        const double price = prices[quantity];
        if (price < 0) continue;
        prices[quantity] = -1;
        EACH (const uint32_t, column, program->balances[quantity].waiting) {
            const double needed = least_needed(program->columns.items[*column].needs, quantity);
            costs[*column] =
                MIN(costs[*column] + price * (needed - start_of(program, quantity)), 1e200);
            if (!--lacks[*column])
                offer_recipe(program, *column, costs[*column], prices, recipes, &open, scratch);
        }
    }
    ordering->effort += 4 * (uint64_t)program->columns.count;
    return recipes;
}

static Request request_for(Completer *completer, const Need *lack) {
    const Program *program = completer->program;
    const Coefficients makers = {program->balances[lack->quantity].gains.items,
                                 program->balances[lack->quantity].gains.count};
    Request request = {completer->ordering->recipes[lack->quantity], lack};
    completer->ordering->effort += 2 + makers.count / 8;
    EACH (const Coefficient, gain, makers) {
        if (gain->value < 0 || completer->left[gain->index] < 1e-6 ||
            completer->is_requested[gain->index])
            continue;
        if (!first_unmet(program->numeric, program->columns.items[gain->index].needs, false))
            return (Request){gain->index, lack, true};
        if (!request.is_counted) request = (Request){gain->index, lack, true};
    }
    return request;
}

/* NO_INDEX at the goal, and where nothing makes what is lacking. */
static uint32_t next_column(Completer *completer) {
    const Program *program = completer->program;
    while (completer->requests.count <= 4 * program->columns.count) {
        const uint32_t count = completer->requests.count;
        const Request top = count ? completer->requests.items[count - 1] : (Request){NO_INDEX};
        completer->ordering->effort += 2;
        if (count && (is_met_now(program->numeric, top.need) ||
                      (top.is_counted && completer->left[top.column] < 1e-6))) {
            completer->is_requested[top.column] &= !top.is_counted;
            completer->requests.count--;
            continue;
        }
        const Need *lack = first_unmet(
            program->numeric,
            count ? program->columns.items[top.column].needs : program->numeric->goal, false);
        if (!lack) return top.column;
        const Request request = request_for(completer, lack);
        if (request.column == NO_INDEX) break;
        completer->is_requested[request.column] |= request.is_counted;
        ARENA_PUSH(completer->ordering->scratch, completer->requests, request);
    }
    return NO_INDEX;
}

bool deem_ordering_complete(Ordering *ordering, Coefficients counts, uint32_t max_steps) {
    const Program *program = ordering->program;
    const uint32_t words = program->numeric->evaluator->task->words;
    Arena *scratch = ordering->scratch;
    if (!ordering->recipes) ordering->recipes = choose_recipes(ordering);
    Completer completer = {ordering, program, ARENA_NEW(scratch, double, program->columns.count),
                           ARENA_NEW(scratch, uint8_t, program->columns.count)};
    double length = 0;
    EACH (const Coefficient, count, counts) length += completer.left[count->index] = count->value;
    uint64_t *state = ARENA_RAW(scratch, uint64_t, 3 * (size_t)words);
    memcpy(state, ordering->start, words * sizeof *state);
    sequence_clear(&ordering->order);
    while (ordering->order.ops.count <= MIN(max_steps, 8 * length + 256)) {
        evaluator_enter(program->numeric->evaluator, state);
        const uint32_t column = next_column(&completer);
        if (column == NO_INDEX) return deem_ordering_is_at_goal(ordering, state);
        float cost;
        const uint32_t op = deem_ordering_run(ordering, column, state + words, &cost);
        if (op == NO_INDEX && completer.left[column] < 1e-6) return false;
        if (op == NO_INDEX) {
            completer.left[column] = 0;
            continue;
        }
        completer.left[column]--;
        sequence_add(ordering->arena, &ordering->order, op, cost);
        memcpy(state, state + words, words * sizeof *state);
    }
    return false;
}
