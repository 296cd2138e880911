#include "planner/ground/window.h"

#include "base/order.h"
#include "model/operations.h"

typedef struct Known {
    float distance; /* plus 1; 0 until it has been asked for */
    bool is_inside;
} Known;

typedef struct Window {
    Travel travel;
    Vec3 origin;
    bool is_open;
    ARRAY(Known) known; /* by slot */
    ARRAY(const Parameter *) admitted;
} Window;

static Value stored(Binder *binder, uint32_t variable, Slot owner) {
    return deem_facts_ask(binder->context->facts, (Question){ASK_STORED, variable, owner}, NULL)
        .value;
}

/* Entities may be spawned while a task is being made. */
static Known *known_of(Binder *binder, Slot entity) {
    Window *window = binder->window;
    if (entity >= window->known.count) {
        ARENA_RESERVE(binder->context->scratch, window->known, MAX((size_t)entity + 1, 256));
        memset(window->known.items + window->known.count, 0,
               (window->known.room - window->known.count) * sizeof(Known));
        window->known.count = window->known.room;
    }
    return &window->known.items[entity];
}

static float distance_to(Binder *binder, Slot entity) {
    if (!entity) return INFINITY;
    Known *known = known_of(binder, entity);
    if (known->distance == 0) {
        const float distance =
            distance_between(binder->window->origin, stored(binder, VARIABLE_POSITION, entity).v);
        known->distance = distance >= 0 ? distance + 1 : 1;
    }
    return known->distance - 1;
}

static bool is_large(const Binder *binder, Candidates domain) {
    return domain.count / WINDOW_GROWTH > binder->task->window;
}

static bool have_one_domain(const Parameter *a, const Parameter *b) {
    if (a->domain != DOMAIN_ENTITIES || b->domain != DOMAIN_ENTITIES || a->sensor != b->sensor ||
        a->nearest != b->nearest || a->claims != b->claims || a->is_sensed != b->is_sensed ||
        a->is_helper || b->is_helper || a->tags.count != b->tags.count)
        return false;
    return !a->tags.count ||
           !memcmp(a->tags.items, b->tags.items, a->tags.count * sizeof(uint32_t));
}

static bool reads_only_arguments(const Binder *binder, Expr expr) {
    const Node *node = model_node(binder->model, expr);
    if (node->op == OP_CONSTANT || node->op == OP_PARAMETER) return true;
    if (!is_pure_operation(node->op) && node->op != OP_VARIABLE && node->op != OP_HAS_TAG)
        return false;
    for (int i = 0; i < 3; i++) {
        if (node->operands[i] && !reads_only_arguments(binder, node->operands[i])) return false;
    }
    return true;
}

static bool is_about_only(const Binder *binder, Expr condition, uint32_t parameter) {
    return model_node(binder->model, condition)->parameters == 1u << parameter &&
           reads_only_arguments(binder, condition);
}

/* False for a rock that is mined out. Some action may fill it, so a proof cannot pass it over. */
static bool is_ready(Binder *binder, const Option *action, uint32_t parameter, Value entity) {
    Value arguments[MAX_PARAMETERS] = {0};
    arguments[parameter] = entity;
    binder->task->work++;
    EACH (const Formula, condition, action->requires) {
        const Question question = {ASK_VALUE, condition->expr};
        if (is_about_only(binder, condition->expr, parameter) &&
            !deem_facts_ask(binder->context->facts, question, arguments).value.i)
            return false;
    }
    return true;
}

/* Each domain brings its own nearest, so a walk to any place can still lead to the one far mill. */
static void admit(Binder *binder, const Option *action, uint32_t index) {
    const Parameter *parameter = &action->parameters.items[index];
    Window *window = binder->window;
    Arena *scratch = binder->context->scratch;
    bool is_choosy = false;
    EACH (const Formula, condition, action->requires)
        is_choosy |=
            binder->task->takes_any_window && is_about_only(binder, condition->expr, index);
    EACH (const Parameter *, earlier, window->admitted) {
        if (!is_choosy && have_one_domain(*earlier, parameter)) return;
    }
    if (!is_choosy) ARENA_PUSH(scratch, window->admitted, parameter);
    const Candidates domain = deem_facts_domain(binder->context->facts, parameter, NULL);
    Ranked *ranks = ARENA_RAW(scratch, Ranked, domain.count);
    const uint32_t kept = is_large(binder, domain) ? binder->task->window : domain.count;
    for (uint32_t i = 0; i < domain.count; i++)
        ranks[i] = (Ranked){float_value(distance_to(binder, domain.items[i].u)).u, i};
    binder->task->work += domain.count / 4;
    uint32_t left = kept;
    for (uint32_t at = 0, batch = kept; left && at < domain.count; at += batch, batch *= 2) {
        batch = MIN(batch, domain.count - at);
        if (at + batch < domain.count) deem_select_lowest(ranks + at, domain.count - at, batch);
        if (is_choosy) deem_sort_ranked(ranks + at, batch);
        for (uint32_t i = at; left && i < at + batch; i++) {
            const Value entity = domain.items[ranks[i].item];
            if (is_choosy && kept < domain.count && !is_ready(binder, action, index, entity))
                continue;
            known_of(binder, entity.u)->is_inside = true;
            left--;
        }
    }
}

static void admit_named(Binder *binder, Expr expr) {
    const Node *node = model_node(binder->model, expr);
    if (node->op == OP_CONSTANT || !(node->traits & TRAIT_READS_WORLD)) return;
    if (node->op == OP_NAMED_ENTITY) {
        const Answer entity =
            deem_facts_ask(binder->context->facts, (Question){ASK_VALUE, expr}, NULL);
        known_of(binder, entity.value.u)->is_inside = true;
    }
    for (int i = 0; i < 3; i++) admit_named(binder, node->operands[i]);
}

static void admit_for_goal(Binder *binder) {
    const Task *task = binder->task;
    const Option *goal = task->type->abilities.items[task->goal_ability].option;
    for (uint32_t i = 0; i < goal->parameters.count; i++) {
        if (goal->parameters.items[i].type == DEEM_ENTITY)
            known_of(binder, task->goal_clause.arguments[i].u)->is_inside = true;
    }
    EACH (const Formula, condition, goal->conditions) admit_named(binder, condition->expr);
}

static void open_window(Binder *binder) {
    const Task *task = binder->task;
    Arena *scratch = binder->context->scratch;
    Window *window = binder->window = ARENA_NEW(scratch, Window, 1);
    window->travel = deem_travel_of(binder);
    if (window->travel.rate == 0 && !task->takes_any_window) return;
    const uint32_t from = window->travel.from;
    const Slot place = from == NO_INDEX ? 0 : stored(binder, from, OWN_SLOT).u;
    window->origin = stored(binder, VARIABLE_POSITION, place ? place : OWN_SLOT).v;
    window->is_open = true;
    known_of(binder, task->view->slot_count - 1);
    admit_for_goal(binder);
    for (uint32_t ability = 0; ability < task->type->abilities.count; ability++) {
        const Option *action = task->type->abilities.items[ability].option;
        for (uint32_t i = 0; binder->is_relevant[ability] && i < action->parameters.count; i++) {
            if (action->parameters.items[i].type != DEEM_ENTITY) continue;
            uint32_t held;
            deem_travel_covers(binder, &window->travel, action, i, &held);
            if (held != NO_INDEX)
                known_of(binder, stored(binder, held, OWN_SLOT).u)->is_inside = true;
            admit(binder, action, i);
        }
    }
}

Candidates deem_window_filter(Binder *binder, const Option *action, uint32_t parameter,
                              Candidates all) {
    Task *task = binder->task;
    if (!task->window || action->parameters.items[parameter].type != DEEM_ENTITY ||
        !is_large(binder, all))
        return all;
    if (!binder->window) open_window(binder);
    Window *window = binder->window;
    uint32_t held;
    if (!window->is_open || !deem_travel_covers(binder, &window->travel, action, parameter, &held))
        return all;
    ARRAY(Value) inside = {0};
    double nearest = INFINITY;
    for (uint32_t i = 0; i < all.count; i++) {
        if (known_of(binder, all.items[i].u)->is_inside) {
            ARENA_PUSH(binder->context->scratch, inside, all.items[i]);
        } else {
            const float distance = distance_to(binder, all.items[i].u);
            nearest = MIN(nearest, distance);
        }
    }
    if (inside.count == all.count) return all;
    /* Distances are floats, and are rounded. */
    const double way = (nearest - 1e-6) * (1 - 1e-4) - window->travel.reach;
    const double far_cost = way > 0 && window->travel.rate > 0 ? way * window->travel.rate : 0;
    task->far_cost = task->left_out ? MIN(task->far_cost, far_cost) : far_cost;
    task->left_out += all.count - inside.count;
    task->work += all.count / 16;
    return (Candidates){inside.items, inside.count};
}
