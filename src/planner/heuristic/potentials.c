/* An estimate for numbers: what a unit of each is sure to cost, counting what goes into making it.
 *
 * The prices are chosen so that no rule makes more than it uses up and costs. Then what the goal
 * needs, less what is at hand, is worth no more than any plan. */
#include "planner/ground/classify.h"
#include "planner/heuristic/heuristics.h"

enum { MAX_PRICED = 64, MAX_ROUNDS = 16 };

/* A number, seen from the side on which more is better. */
typedef struct Good {
    const Field *field;
    uint32_t index;
    double sign;
    double target; /* the least that there can be of it at the end */
    bool is_leftover;
    bool is_ingredient; /* some rule makes another good out of it */
    double grain;       /* every gain is a multiple of this; 0 if there is none */
    double price;
} Good;

typedef ARRAY(Good) Goods;

static FieldTest test_on(const Operator *op, const Good *good) {
    EACH (const FieldTest, test, op->tests) {
        if (test->field == good->index) return *test;
    }
    return (FieldTest){good->index, 0, good->field->last};
}

static double least_of(const Good *good, FieldTest test) {
    uint32_t code = held_code(good->field, good->sign > 0 ? test.low : test.high);
    return good->sign * amount_in(good->field, code);
}

/* The most that a rule can add to a good; negative for what it is sure to use up. */
static double gain_of(const Task *task, const Operator *rule, const Good *good) {
    EACH (const Change, change, rule->changes) {
        if (change->field != good->index) continue;
        double before = least_of(good, test_on(rule, good));
        double amount;
        if (change->kind == CHANGE_SET) {
            return good->sign * amount_in(good->field, held_code(good->field, change->amount)) -
                   before;
        }
        if (!deem_change_amount(task, change, &amount)) return INFINITY;
        amount *= good->sign;
        if (good->field->coding == CODING_WHOLE) amount = ceil(amount);
        return MAX(amount, least_of(good, (FieldTest){.high = good->field->last}) - before);
    }
    return 0;
}

static void add_goods(const Task *task, const Operator *op, Goods *goods) {
    EACH (const FieldTest, test, op->tests) {
        const Field *field = &task->fields.items[test->field];
        bool is_known = goods->count == MAX_PRICED;
        EACH (const Good, good, *goods) is_known |= good->field == field;
        if (is_known || !is_number(task, field)) continue;
        Good good = {field, test->field, test->low > 0 ? 1 : -1};
        good.target = least_of(&good, test_on(&task->goal, &good));
        goods->items[goods->count++] = good;
    }
}

static double worth_of(Goods goods, const double *gains, bool counts_gains) {
    double worth = 0;
    for (uint32_t i = 0; i < goods.count; i++) {
        if (goods.items[i].price > 0 && (gains[i] > 0) == counts_gains)
            worth += goods.items[i].price * fabs(gains[i]);
    }
    return worth;
}

/* Raises one price as far as every rule can bear. That only makes room for the others to rise. */
static bool raise_price(Goods goods, uint32_t at, const double *gains, const float *costs,
                        uint32_t rule_count) {
    double rise = INFINITY;
    for (uint32_t i = 0; i < rule_count; i++, gains += goods.count) {
        if (gains[at] <= 0) continue;
        double margin = costs[i] + worth_of(goods, gains, false) - worth_of(goods, gains, true);
        rise = MIN(rise, margin / gains[at]);
    }
    if (!(rise > 1e-9 * goods.items[at].price && rise < INFINITY)) return false;
    goods.items[at].price += rise;
    return true;
}

/* A good that the goal does not ask for ends no lower than it is now, or than some rule leaves it.
 */
static void bound_leftovers(const Task *task, const Rules *rules, Good *good) {
    double lowest = INFINITY;
    EACH (const Operator, rule, rules->items) {
        EACH (const Change, change, rule->changes) {
            if (change->field != good->index) continue;
            double amount = -INFINITY;
            if (change->kind == CHANGE_SET) amount = gain_of(task, rule, good);
            if (change->kind != CHANGE_SET && deem_change_amount(task, change, &amount)) {
                amount = good->field->coding == CODING_WHOLE ? floor(amount * good->sign)
                                                             : amount * good->sign;
                if (amount >= 0) continue;
            } else if (change->kind != CHANGE_SET) {
                amount = -INFINITY;
            }
            lowest = MIN(lowest, least_of(good, test_on(rule, good)) + amount);
        }
    }
    good->is_leftover = lowest > good->target &&
                        good->target == least_of(good, (FieldTest){.high = good->field->last});
    if (good->is_leftover) good->target = lowest;
}

/* With no bound in sight, all that is at hand would count against the estimate. */
static bool has_useful_target(const Good *good) {
    return fabs(good->target) < 0x1p30;
}

static void survey_gains(Goods goods, uint32_t at, double *gains, uint32_t rule_count) {
    Good *good = &goods.items[at];
    for (const double *row = gains; row < gains + (size_t)rule_count * goods.count;
         row += goods.count) {
        for (uint32_t other = 0; row[at] < 0 && other < goods.count; other++)
            good->is_ingredient |= row[other] > 0;
    }
    for (double *gain = gains + at; gain < gains + (size_t)rule_count * goods.count;
         gain += goods.count) {
        if (!good->is_ingredient) *gain = MAX(*gain, 0);
        if (*gain < INFINITY) good->grain = common_divisor(fabs(*gain), good->grain);
    }
}

static Potential price_of(const Good *good) {
    /* Each addition to a float may round up a little. */
    double slack = good->field->coding == CODING_FLOAT ? fabs(good->target) * 0x1p-23 : 0;
    bool has_grain = !good->is_leftover && good->grain > 1024 * slack;
    double unit = has_grain ? good->grain : 1;
    return (Potential){good->field,
                       good->sign * good->target,
                       good->sign / (unit + (has_grain ? slack : 0)),
                       good->price * unit,
                       has_grain,
                       good->is_ingredient ? -INFINITY : 0,
                       good->is_leftover ? 0 : INFINITY};
}

Potentials deem_potentials_make(const Task *task, const Rules *rules, float *costs, Arena *arena,
                                Arena *scratch) {
    Goods goods = {ARENA_RAW(scratch, Good, MAX_PRICED)};
    add_goods(task, &task->goal, &goods);
    if (!goods.count) return (Potentials){0};
    EACH (const Operator, rule, rules->items) add_goods(task, rule, &goods);
    EACH (Good, good, goods) bound_leftovers(task, rules, good);
    uint32_t rule_count = rules->items.count;
    double *gains = ARENA_RAW(scratch, double, (size_t)rule_count *goods.count);
    double *gain = gains;
    EACH (const Operator, rule, rules->items) {
        EACH (const Good, good, goods) *gain++ = gain_of(task, rule, good);
    }
    for (uint32_t i = 0; i < goods.count; i++) survey_gains(goods, i, gains, rule_count);
    bool has_risen = true;
    for (uint32_t round = 0; has_risen && round < MAX_ROUNDS; round++) {
        has_risen = false;
        for (uint32_t i = 0; i < goods.count; i++) {
            if (has_useful_target(&goods.items[i]))
                has_risen |= raise_price(goods, i, gains, costs, rule_count);
        }
    }
    for (uint32_t i = 0; i < rule_count; i++, gains += goods.count) {
        double made = worth_of(goods, gains, true) - worth_of(goods, gains, false);
        costs[i] = (float)MAX(costs[i] - MAX(made, 0), 0);
    }
    Potential *prices = ARENA_RAW(arena, Potential, goods.count);
    uint32_t count = 0;
    EACH (const Good, good, goods) {
        if (good->price > 0) prices[count++] = price_of(good);
    }
    return (Potentials){prices, count};
}
