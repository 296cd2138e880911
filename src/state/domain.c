#include "state/domain.h"

#include "base/order.h"
#include "model/operations.h"
#include "model/populations.h"
#include "model/tables.h"
#include "state/claims.h"
#include "state/inbox.h"
#include "state/sets.h"
#include "state/space.h"

typedef ARRAY(Value) Values;

static Values tagged_entities(const View *view, Indexes tags, Arena *arena) {
    Slots rarest = view_rarest(view, tags);
    Values values = {ARENA_RAW(arena, Value, rarest.count)};
    EACH (const Slot, slot, rarest) {
        if (view_has_tags(view, *slot, tags)) values.items[values.count++] = word_value(*slot);
    }
    return values;
}

static Values sensed_entities(const Scope *scope, const Parameter *parameter, Arena *arena) {
    const Sense *sense = view_sense(scope->view, scope->self, parameter->sensor);
    Values values = {ARENA_RAW(arena, Value, sense ? sense->held.count : 0)};
    if (!sense) return values;
    EACH (const Percept, percept, sense->held) {
        if (view_has_tags(scope->view, percept->entity, parameter->tags)) {
            values.items[values.count++] = word_value(percept->entity);
        }
    }
    return values;
}

static void sort_by_birth(const View *view, Values values, Arena *arena) {
    Ranked *ranks = ARENA_RAW(arena, Ranked, values.count);
    for (uint32_t i = 0; i < values.count; i++) {
        ranks[i] = (Ranked){view->births[values.items[i].u], values.items[i].u};
    }
    deem_sort_ranked(ranks, values.count);
    for (uint32_t i = 0; i < values.count; i++) values.items[i].u = ranks[i].item;
}

static Values known_entities(const Scope *scope, const Parameter *parameter, Arena *arena) {
    const View *view = scope->view;
    uint32_t sensor_count = type_of(view, scope->self)->sensors.count;
    const Sense *senses = memory_of(view, scope->self)->senses;
    size_t most = 0;
    for (uint32_t i = 0; i < sensor_count; i++) most += senses[i].held.count;
    Values values = {ARENA_RAW(arena, Value, most)};
    bool is_in_order = true;
    uint64_t last_birth = 0;
    for (uint32_t i = 0; i < sensor_count; i++) {
        EACH (const Percept, percept, senses[i].held) {
            if (!view_has_tags(view, percept->entity, parameter->tags)) continue;
            values.items[values.count++] = word_value(percept->entity);
            if (sensor_count == 1) continue;
            is_in_order &= view->births[percept->entity] > last_birth;
            last_birth = view->births[percept->entity];
        }
    }
    if (is_in_order) return values;
    sort_by_birth(view, values, arena);
    uint32_t kept = 1;
    EACH (const Value, value, values) {
        if (value->u != values.items[kept - 1].u) values.items[kept++] = *value;
    }
    values.count = kept;
    return values;
}

/* The lattice is the world's, so a point stays the same option while its centre moves. */
static Values points_around(Scope *scope, const Parameter *parameter, Arena *arena) {
    double radius = deem_evaluate_float(scope, parameter->radius);
    double spacing = deem_evaluate_float(scope, parameter->spacing);
    Vec3 centre = deem_evaluate(scope, parameter->around).v;
    if (!(radius >= 0 && radius < INFINITY && spacing > 0) || scope->has_faulted ||
        !vec3_is_finite(centre))
        return (Values){0};
    spacing = MAX(spacing, radius / MAX_POINTS_A_RADIUS);
    uint32_t side = (uint32_t)(2 * radius / spacing) + 2;
    double west_column = floor((centre.x - radius) / spacing);
    const bool is_z_up = scope->view->model->is_z_up;
    const float depth = ground_depth(centre, is_z_up);
    double first_row = floor((depth - radius) / spacing);
    Values values = {ARENA_RAW(arena, Value, (size_t)side * side)};
    for (uint32_t row = 0; row < side; row++) {
        for (uint32_t column = 0; column < side; column++) {
            double x = (west_column + column) * spacing;
            double z = (first_row + row) * spacing;
            if (!((x - centre.x) * (x - centre.x) + (z - depth) * (z - depth) <= radius * radius))
                continue;
            Vec3 point =
                point_at((float)x + 0.0f, (float)z + 0.0f, height_of(centre, is_z_up), is_z_up);
            if (vec3_is_finite(point) && deem_put_around(scope->view, scope->self, centre, &point))
                values.items[values.count++] = vec3_value(point);
        }
    }
    return values;
}

static Values set_members(Scope *scope, Expr set, Arena *arena) {
    Values values = {ARENA_RAW(arena, Value, 4), 0, 4};
    SetIterator cursor;
    deem_set_open(&cursor, scope, set);
    for (uint32_t member; (member = deem_set_next(&cursor));)
        ARENA_PUSH(arena, values, word_value(member));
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
    if (named != 1u << index || parameter->domain == DOMAIN_WANTED || parameter->is_dependent)
        return;
    Candidates candidates = deem_domain_collect(&wanted->scope, parameter, NULL, wanted->arena);
    Value arguments[MAX_PARAMETERS];
    for (uint32_t i = 0; i < MIN(candidates.count, MAX_COMBINATIONS + 1); i++) {
        arguments[index] = candidate_at(&candidates, i);
        want(wanted, need, arguments);
    }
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

static bool is_offered(const Scope *scope, const Parameter *parameter, Slot entity) {
    if (entity == scope->self &&
        (parameter->domain == DOMAIN_ENTITIES || parameter->domain == DOMAIN_SET))
        return false;
    return (!parameter->is_helper ||
            deem_may_ask(scope->view, scope->self, entity, parameter->offer)) &&
           !is_claimed_away(scope, parameter, entity);
}

static void drop_hidden(const Scope *scope, const Parameter *parameter, Values *values) {
    uint32_t kept = 0;
    EACH (const Value, value, *values) {
        if (is_offered(scope, parameter, value->u)) values->items[kept++] = *value;
    }
    values->count = kept;
}

typedef struct Seeker {
    const Scope *scope;
    const Parameter *parameter;
} Seeker;

static bool admits(const NearSearch *search, const Neighbour *neighbour, float square) {
    (void)square;
    const Seeker *seeker = search->context;
    return is_offered(seeker->scope, seeker->parameter, neighbour->slot);
}

static Candidates nearest_entities(const Scope *scope, const Parameter *parameter,
                                   uint32_t population, Arena *arena) {
    const uint32_t room = MAX(MIN(parameter->nearest, population_size(scope->view, population)), 1);
    Value *values = ARENA_RAW(arena, Value, room);
    const ArenaMark mark = arena_mark(arena);
    NearSearch search = {position_of(scope->view, scope->self),
                         INFINITY,
                         BY_DISTANCE,
                         admits,
                         &(Seeker){scope, parameter},
                         ARENA_RAW(arena, Neighbour, room),
                         room};
    deem_search_population(scope->view, population, &search);
    for (uint32_t i = 0; i < search.count; i++) values[i] = word_value(search.found[i].slot);
    arena_rewind(arena, mark);
    return (Candidates){values, search.count};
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
    const uint32_t population = is_found_by_distance(parameter)
                                    ? deem_population_of(scope->view->model, parameter->tags)
                                    : NO_INDEX;
    if (population != NO_INDEX) return nearest_entities(scope, parameter, population, arena);
    Values values;
    if (parameter->domain == DOMAIN_WANTED) {
        values = wanted_values(scope, parameter, goal, arena);
    } else if (parameter->domain == DOMAIN_ENTITIES && parameter->sensor != NO_INDEX) {
        values = sensed_entities(scope, parameter, arena);
    } else if (parameter->domain == DOMAIN_ENTITIES && parameter->is_sensed) {
        values = known_entities(scope, parameter, arena);
    } else if (parameter->domain == DOMAIN_POINTS) {
        values = points_around(scope, parameter, arena);
    } else if (parameter->domain == DOMAIN_SET) {
        values = set_members(scope, parameter->set, arena);
    } else if (parameter->domain == DOMAIN_ASKER || parameter->domain == DOMAIN_GIVEN) {
        values = (Values){0};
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
