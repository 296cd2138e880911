#include "model/domain.h"

#include "base/order.h"
#include "model/operations.h"
#include "model/tables.h"

typedef ARRAY(Value) Values;

static bool has_all_tags(const View *view, Slot slot, Indexes tags) {
    EACH (const uint32_t, tag, tags) {
        if (!view_has_tag(view, slot, *tag)) return false;
    }
    return view->is_alive[slot];
}

static Values tagged_entities(const View *view, Indexes tags, Arena *arena) {
    const Slots *rarest = &view->entities;
    EACH (const uint32_t, tag, tags) {
        if (view->tagged[*tag].count < rarest->count) rarest = &view->tagged[*tag];
    }
    Values values = {ARENA_RAW(arena, Value, rarest->count)};
    EACH (const Slot, slot, *rarest) {
        if (has_all_tags(view, *slot, tags)) values.items[values.count++] = word_value(*slot);
    }
    return values;
}

static Values sensed_entities(const Scope *scope, const Parameter *parameter, Arena *arena) {
    const Sense *sense = view_sense(scope->view, scope->self, parameter->sensor);
    Values values = {ARENA_RAW(arena, Value, sense ? sense->held.count : 0)};
    if (!sense) return values;
    EACH (const Percept, percept, sense->held) {
        if (has_all_tags(scope->view, percept->entity, parameter->tags)) {
            values.items[values.count++] = word_value(percept->entity);
        }
    }
    return values;
}

static Values listed_values(const View *view, const Parameter *parameter, Arena *arena) {
    Scope scope = {view};
    Values values = {ARENA_RAW(arena, Value, parameter->values.count)};
    EACH (const Expr, expr, parameter->values) {
        Value value = deem_evaluate(&scope, *expr);
        bool is_gone = model_node(view->model, *expr)->op == OP_NAMED_ENTITY && !value.u;
        if (!is_gone) values.items[values.count++] = value;
    }
    return values;
}

typedef struct Wanted {
    Scope scope;
    const Parameter *parameter;
    Arena *arena;
    Values values;
    Map seen;
} Wanted;

static void want(Wanted *wanted, const Need *need, const Value *arguments) {
    wanted->scope.arguments = arguments;
    wanted->scope.has_faulted = false;
    Value value = need->value ? deem_evaluate(&wanted->scope, need->value) : int_value(need->truth);
    uint64_t key = arguments_key(&value, 1);
    if (wanted->scope.has_faulted || map_get(&wanted->seen, key) != NO_INDEX) return;
    deem_map_put(wanted->arena, &wanted->seen, key, 0);
    ARENA_PUSH(wanted->arena, wanted->values, value);
}

/* A need such as `at == tree` asks for each value that its one parameter can take. */
static void want_each(Wanted *wanted, const Need *need, const Option *option, unsigned named) {
    uint32_t index = lowest_bit(named);
    const Parameter *parameter = &option->parameters.items[index];
    if (named != 1u << index || parameter->domain == DOMAIN_WANTED) return;
    Candidates candidates = deem_domain_collect(&wanted->scope, parameter, NULL, wanted->arena);
    Value arguments[MAX_PARAMETERS];
    for (uint32_t i = 0; i < MIN(candidates.count, MAX_COMBINATIONS + 1); i++) {
        arguments[index] = candidate_at(&candidates, i);
        want(wanted, need, arguments);
    }
}

static void sort_by_birth(const View *view, Values values, Arena *arena) {
    Ranked *ranks = ARENA_RAW(arena, Ranked, values.count);
    for (uint32_t i = 0; i < values.count; i++) {
        ranks[i] = (Ranked){view->births[values.items[i].u], values.items[i].u};
    }
    deem_sort_ranked(ranks, values.count);
    for (uint32_t i = 0; i < values.count; i++) values.items[i].u = ranks[i].item;
}

static Values wanted_values(const Scope *scope, const Parameter *parameter, const OpenGoal *goal,
                            Arena *arena) {
    const View *view = scope->view;
    const AgentType *type = type_of(view, scope->self);
    Wanted wanted = {*scope, parameter, arena};
    ARENA_RESERVE(arena, wanted.values, 8);
    EACH (const Need, need, type->tables->needs) {
        if (need->variable != parameter->wanted) continue;
        const Option *option = type->abilities.items[need->ability].option;
        unsigned named = model_node(view->model, need->value)->parameters;
        if (goal && option->is_goal) {
            if (need->ability == goal->ability) want(&wanted, need, goal->arguments);
        } else if (named) {
            want_each(&wanted, need, option, named);
        } else {
            want(&wanted, need, NULL);
        }
    }
    if (parameter->type == DEEM_ENTITY) sort_by_birth(view, wanted.values, arena);
    return wanted.values;
}

static void drop_hidden(const Scope *scope, const Parameter *parameter, Values *values) {
    Slot self = scope->self;
    uint32_t kept = 0;
    EACH (const Value, value, *values) {
        Slot claimant = parameter->claims ? scope->view->claimants[value->u] : 0;
        bool is_self = value->u == self && parameter->domain == DOMAIN_ENTITIES;
        if (!is_self && (!claimant || claimant == self)) values->items[kept++] = *value;
    }
    values->count = kept;
}

/* Of two at one distance the older stays, and those that stay keep their order. */
static void keep_nearest(const Scope *scope, uint32_t nearest, Values *values, Arena *arena) {
    const View *view = scope->view;
    Vec3 here = position_of(view, scope->self);
    Ranked *ranks = ARENA_RAW(arena, Ranked, values->count);
    for (uint32_t i = 0; i < values->count; i++) {
        Slot slot = values->items[i].u;
        float distance = slot ? distance_between(here, position_of(view, slot)) : INFINITY;
        ranks[i] = (Ranked){float_value(distance).u, i};
    }
    deem_select_lowest(ranks, values->count, nearest);
    for (uint32_t i = 0; i < nearest; i++) ranks[i].rank = ranks[i].item;
    deem_sort_ranked(ranks, nearest);
    for (uint32_t i = 0; i < nearest; i++) values->items[i] = values->items[ranks[i].item];
    values->count = nearest;
}

static Candidates range_of(const Parameter *parameter) {
    int64_t count = (int64_t)parameter->high - parameter->low + 1;
    return (Candidates){NULL, (uint32_t)MIN(MAX(count, 0), UINT32_MAX), parameter->low};
}

static Values common_values(const View *view, const Parameter *parameter, Arena *arena) {
    return parameter->domain == DOMAIN_VALUES ? listed_values(view, parameter, arena)
                                              : tagged_entities(view, parameter->tags, arena);
}

Candidates deem_domain_common(const View *view, const Parameter *parameter, Arena *arena) {
    if (parameter->domain == DOMAIN_RANGE) return range_of(parameter);
    Values values = common_values(view, parameter, arena);
    return (Candidates){values.items, values.count};
}

Candidates deem_domain_collect(Scope *scope, const Parameter *parameter, const OpenGoal *goal,
                               Arena *arena) {
    if (parameter->domain == DOMAIN_RANGE) return range_of(parameter);
    Values values;
    if (parameter->domain == DOMAIN_WANTED) {
        values = wanted_values(scope, parameter, goal, arena);
    } else if (parameter->domain == DOMAIN_ENTITIES && parameter->sensor != NO_INDEX) {
        values = sensed_entities(scope, parameter, arena);
    } else {
        values = common_values(scope->view, parameter, arena);
    }
    if (parameter->type == DEEM_ENTITY) drop_hidden(scope, parameter, &values);
    if (parameter->nearest && values.count > parameter->nearest) {
        ArenaMark mark = arena_mark(arena);
        keep_nearest(scope, parameter->nearest, &values, arena);
        arena_rewind(arena, mark);
    }
    return (Candidates){values.items, values.count};
}
