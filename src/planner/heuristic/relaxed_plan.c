#include "planner/heuristic/relaxed_plan.h"

#define MOST_REPEATS 1e9

typedef struct RelaxedNeed {
    Need need;
    ARRAY(uint32_t) users;
    double cost, repeats;
    uint32_t supporter;
    bool is_closed, is_planned;
} RelaxedNeed;

typedef struct RelaxedAction {
    Indexes needs;
    SLICE(Gain) gains; /* those that may help */
    double cost, repeats;
    uint32_t unmet, turn; /* the second is its place in the order of becoming possible */
} RelaxedAction;

typedef struct RelaxedQuantity {
    ARRAY(uint32_t) needs;
} RelaxedQuantity;

static const Task *task_of(const Relaxation *relaxation) {
    return relaxation->numeric->evaluator->task;
}

static uint32_t find_need(Relaxation *relaxation, const Need *need) {
    RelaxedQuantity *quantity = &relaxation->quantities[need->quantity];
    EACH (const uint32_t, known, quantity->needs) {
        if (relaxation->needs.items[*known].need.aim == need->aim) return *known;
    }
    ARENA_PUSH(relaxation->arena, quantity->needs, relaxation->needs.count);
    ARENA_PUSH(relaxation->arena, relaxation->needs, (RelaxedNeed){*need});
    return relaxation->needs.count - 1;
}

static void add_action(Relaxation *relaxation, Needs needs, const Gain *gains, uint32_t count) {
    uint32_t *indexes = ARENA_RAW(relaxation->arena, uint32_t, needs.count);
    for (uint32_t i = 0; i < needs.count; i++) {
        indexes[i] = find_need(relaxation, &needs.items[i]);
        ARENA_PUSH(relaxation->arena, relaxation->needs.items[indexes[i]].users,
                   relaxation->actions.count);
    }
    ARENA_PUSH(relaxation->arena, relaxation->actions,
               (RelaxedAction){{indexes, needs.count}, {gains, count}});
    relaxation->effort += 4 + 2 * needs.count + count;
}

void deem_relaxation_begin(Relaxation *relaxation, const NumericTask *numeric, Arena *arena) {
    const Quantity *quantities = numeric->quantities.items;
    *relaxation = (Relaxation){numeric, arena};
    relaxation->quantities = ARENA_NEW(arena, RelaxedQuantity, numeric->quantities.count);
    relaxation->values = ARENA_RAW(arena, double, numeric->quantities.count);
    const uint32_t count = task_of(relaxation)->operators.count;
    for (const NumericAction *action = numeric->actions; action < numeric->actions + count;
         action++) {
        Gain *helpful = ARENA_RAW(arena, Gain, action->gains.count);
        uint32_t kept = 0;
        EACH (const Gain, gain, action->gains) {
            if (gain->most > 0 && !(gain->usual <= 0) && !quantities[gain->quantity].ways.count)
                helpful[kept++] = *gain;
        }
        add_action(relaxation, action->needs, helpful, kept);
        relaxation->step_weight += action->cost / count;
    }
    if (!relaxation->step_weight) relaxation->step_weight = 1;
    add_action(relaxation, numeric->goal, NULL, 0);
    for (uint32_t i = 0; i < numeric->quantities.count; i++) {
        const Gain gain = {NO_INDEX, i, 1, 1};
        EACH (const Needs, way, quantities[i].ways)
            add_action(relaxation, *way, arena_copy(arena, &gain, 1, sizeof gain), 1);
    }
}

static double weight_of(Relaxation *relaxation, uint32_t action) {
    if (action >= task_of(relaxation)->operators.count) return 0;
    const Operator *op = &task_of(relaxation)->operators.items[action];
    if (!op->cost_term) return relaxation->step_weight + op->cost;
    const float cost = deem_evaluator_value(relaxation->numeric->evaluator, op->cost_term).f;
    relaxation->effort += 3;
    return relaxation->step_weight + (cost > 0 && cost < INFINITY ? cost : 0);
}

/* Clears `can_repeat` if the operator only sets what the quantity is made of. */
static double gain_now(Relaxation *relaxation, const Gain *gain, bool *can_repeat) {
    Evaluator *evaluator = relaxation->numeric->evaluator;
    const Coefficients sum = relaxation->numeric->quantities.items[gain->quantity].sum;
    double total = 0;
    *can_repeat = sum.count > 1;
    EACH (const Change, change, evaluator->task->operators.items[gain->op].changes) {
        EACH (const Coefficient, weight, sum) {
            if (weight->index != change->field) continue;
            const Field *field = &evaluator->task->fields.items[change->field];
            const Value after = deem_evaluator_value(evaluator, change->term);
            total += weight->value * (amount_in(field, field_code(field, after)) -
                                      amount_in(field, code_in(field, evaluator->state)));
            *can_repeat |= change->kind != CHANGE_SET;
            relaxation->effort += 3;
        }
    }
    return total;
}

/* What adds nothing now may add something later, as when a rate has yet to be raised. */
static double repeats_for(double lacked, double gain, bool can_repeat) {
    if (gain >= lacked && gain > 0) return 1;
    if (!can_repeat) return INFINITY;
    return MIN(gain > 0 ? ceil(lacked / gain - 1e-6) : 2 * (lacked + 1) - gain, MOST_REPEATS);
}

static void enable(Relaxation *relaxation, uint32_t index, uint32_t *turn) {
    RelaxedAction *action = &relaxation->actions.items[index];
    action->turn = ++*turn;
    double weight = -1;
    relaxation->effort += action->gains.count / 3;
    EACH (const Gain, gain, action->gains) {
        double amount = gain->usual;
        bool can_repeat = true;
        relaxation->effort += relaxation->quantities[gain->quantity].needs.count / 4;
        EACH (const uint32_t, at, relaxation->quantities[gain->quantity].needs) {
            RelaxedNeed *need = &relaxation->needs.items[*at];
            if (need->cost <= action->cost) continue;
            if (weight < 0) weight = weight_of(relaxation, index);
            if (isnan(amount)) amount = gain_now(relaxation, gain, &can_repeat);
            const double repeats = repeats_for(need->need.aim - relaxation->values[gain->quantity],
                                               amount, can_repeat);
            const double cost = action->cost + repeats * weight;
            if (!(cost < need->cost)) continue;
            need->cost = cost;
            need->repeats = repeats;
            need->supporter = index;
            heap_add(relaxation->arena, &relaxation->open, (Ranked){rank_of(cost), *at});
            relaxation->effort += 2;
        }
    }
}

static void read_state(Relaxation *relaxation) {
    const NumericTask *numeric = relaxation->numeric;
    for (uint32_t i = 0; i < numeric->quantities.count; i++) {
        const Quantity *quantity = &numeric->quantities.items[i];
        relaxation->values[i] = quantity_now(numeric->evaluator, quantity);
        relaxation->effort += quantity->kind == QUANTITY_TERM ? 3 : quantity->sum.count / 2;
    }
    EACH (RelaxedAction, action, relaxation->actions) {
        action->cost = action->repeats = 0;
        action->unmet = 0;
    }
    EACH (RelaxedNeed, need, relaxation->needs) {
        const double aim = need->need.aim;
        need->is_closed = relaxation->values[need->need.quantity] >= aim - 1e-7 * fabs(aim);
        need->is_planned = need->is_closed;
        need->cost = need->is_closed ? 0 : INFINITY;
        if (need->is_closed) continue;
        EACH (const uint32_t, user, need->users) relaxation->actions.items[*user].unmet++;
        relaxation->effort += need->users.count / 4;
    }
    relaxation->effort += (relaxation->actions.count + relaxation->needs.count) / 2;
}

static bool explore(Relaxation *relaxation, const RelaxedAction *goal) {
    uint32_t turn = 0;
    relaxation->open.count = 0;
    for (uint32_t i = 0; i < relaxation->actions.count; i++) {
        if (!relaxation->actions.items[i].unmet) enable(relaxation, i, &turn);
    }
    while (goal->unmet && relaxation->open.count) {
        RelaxedNeed *need = &relaxation->needs.items[heap_take(&relaxation->open).item];
        if (need->is_closed) continue;
        need->is_closed = true;
        EACH (const uint32_t, user, need->users) {
            RelaxedAction *action = &relaxation->actions.items[*user];
            action->cost = MIN(action->cost + need->cost, 1e200);
            if (!--action->unmet) enable(relaxation, *user, &turn);
        }
    }
    return !goal->unmet;
}

double deem_relaxed_plan(Relaxation *relaxation) {
    const uint32_t goal = task_of(relaxation)->operators.count;
    RelaxedAction *actions = relaxation->actions.items;
    read_state(relaxation);
    relaxation->plan.count = relaxation->chosen.count = 0;
    if (!explore(relaxation, &actions[goal])) return INFINITY;
    ARENA_PUSH(relaxation->arena, relaxation->pending, goal);
    while (relaxation->pending.count) {
        const Indexes needs = actions[relaxation->pending.items[--relaxation->pending.count]].needs;
        EACH (const uint32_t, at, needs) {
            RelaxedNeed *need = &relaxation->needs.items[*at];
            if (need->is_planned) continue;
            need->is_planned = true;
            RelaxedAction *supporter = &actions[need->supporter];
            if (!supporter->repeats)
                ARENA_PUSH(relaxation->arena, relaxation->pending, need->supporter);
            if (!supporter->repeats && need->supporter < goal)
                ARENA_PUSH(relaxation->arena, relaxation->chosen,
                           (Ranked){supporter->turn, need->supporter});
            supporter->repeats = MAX(supporter->repeats, MAX(need->repeats, 1));
        }
    }
    deem_sort_ranked(relaxation->chosen.items, relaxation->chosen.count);
    double total = 0;
    EACH (const Ranked, chosen, relaxation->chosen) {
        const double repeats = actions[chosen->item].repeats;
        ARENA_PUSH(relaxation->arena, relaxation->plan, (Repeat){chosen->item, (uint32_t)repeats});
        total += repeats * weight_of(relaxation, chosen->item);
    }
    relaxation->effort += 3 * (uint64_t)relaxation->chosen.count;
    return total;
}

static double distance_to(const Relaxation *relaxation, Needs needs) {
    double total = 0;
    EACH (const Need, need, needs) {
        const Quantity *quantity = &relaxation->numeric->quantities.items[need->quantity];
        double lacked = MAX(need->aim - relaxation->values[need->quantity], 0);
        for (uint32_t i = 0; lacked > 0 && i < quantity->ways.count; i++) {
            const double way = distance_to(relaxation, quantity->ways.items[i]);
            lacked = i ? MIN(lacked, way) : way;
        }
        total += lacked;
    }
    return total;
}

double deem_goal_distance(const Relaxation *relaxation) {
    return distance_to(relaxation, relaxation->numeric->goal);
}
